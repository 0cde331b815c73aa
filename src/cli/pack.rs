use std::path::PathBuf;

use winze_map::{ProblemKind, files};
use winze_mission::Mission;

use super::outputs;
use crate::app::{self, Error, Shipment};

#[derive(clap::Args)]
pub struct Args {
    /// A .mission, or any other mine or list of levels
    mission: PathBuf,
    /// The file to write
    #[arg(long, value_name = "FILE.zip", value_parser = zip_file)]
    out: PathBuf,
}

fn zip_file(text: &str) -> Result<PathBuf, String> {
    if files::extension(text) == "zip" {
        Ok(text.into())
    } else {
        Err("the name must end in .zip".into())
    }
}

pub fn run(args: &Args) -> Result<(), Error> {
    let mission = Mission::open(&args.mission)?;
    let shipment = Shipment::pack(&mission, &args.out)?;
    for (index, name) in mission.names().enumerate() {
        let problems = mission.load(index)?.check().problems.into_iter();
        let grave = problems.filter(|own| own.kind == ProblemKind::Unfinishable);
        for problem in grave.chain(mission.unreached_secret(index)) {
            app::warn(format!("{name}: {}", problem.message));
        }
    }
    outputs::ship(&shipment, &mission)
}
