use std::path::PathBuf;

use winze_map::descent::Edition;
use winze_map::{files, limits, with_checksum};
use winze_platform::storage;

use super::args::MapArgs;
use super::outputs;
use crate::app::{self, Error, Shipment};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The file to write: a .mine; or an .rdl for Descent, or an .rl2 for Descent II
    #[arg(value_name = "FILE", value_parser = converted_file)]
    out: PathBuf,
    /// For Descent: also write a .hog of all the map's levels, and its mission list, under the same name
    #[arg(long)]
    hog: bool,
}

fn converted_file(text: &str) -> Result<PathBuf, String> {
    match Edition::of_file(text) {
        Some(_) => Ok(text.into()),
        None if files::extension(text) == "mine" => outputs::mine_file(text),
        None => Err("the name must end in .mine, .rdl or .rl2".into()),
    }
}

pub fn run(args: &Args) -> Result<(), Error> {
    let (mission, number) = args.map.open(0)?;
    let number = number.unwrap_or(0);
    if Edition::of_file(&files::name_of(&args.out)).is_some() {
        return outputs::ship(
            &Shipment::for_descent(&mission, number, &args.out, args.hog)?,
            &mission,
        );
    } else if args.hog {
        app::warn("--hog is ignored: it is for an .rdl or an .rl2");
    }
    outputs::check([&args.out], mission.sources())?;
    let level = mission.load(number)?;
    if level.layout().is_some() {
        return Err(args.map.refuse("is an arena, and only a mine can be converted").into());
    }
    // A level of Descent's is not subject to the limits of the `.mine` reader.
    limits::check(level.map(), level.map().all_faces().count())
        .map_err(|message| args.map.refuse(&format!("cannot be converted: {message}")))?;
    level
        .problems()
        .iter()
        .map(|problem| &problem.message)
        .chain(&mission.describe_list_content(number))
        .for_each(app::warn);
    let mut map = level.map().clone();
    app::copy_attachments(&mut map, &args.out)?.iter().for_each(app::warn);
    let text = with_checksum(mission.comments(number).restore(map.to_text(), Some(&map)));
    storage::replace_file(&args.out, text.as_bytes()).map_err(Error::writing(&args.out))?;
    Ok(())
}
