use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use indicatif::{ProgressBar, ProgressStyle};
use winze_map::generate::{SIZES, default_robots, generate};
use winze_map::{limits, with_checksum};
use winze_platform::storage;

use super::outputs;
use crate::app::Error;

#[derive(clap::Args)]
pub struct Args {
    /// The same seed and sizes make the same mine
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many sectors it has, from 10 to 200,000
    #[arg(long, value_name = "N", default_value_t = 500,
          value_parser = RangedU64ValueParser::<usize>::new().range(*SIZES.start() as u64..=*SIZES.end() as u64))]
    sectors: usize,
    /// How many robots it has, up to 50,000 [default: one for 9 sectors]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(..=limits::OBJECTS as u64 / 2))]
    robots: Option<usize>,
    /// The file to write
    #[arg(long, value_name = "FILE.mine", value_parser = outputs::mine_file)]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<(), Error> {
    outputs::check([&args.out], &[])?;
    let style = ProgressStyle::with_template("digging {wide_bar} {pos}/{len} sectors");
    let bar = ProgressBar::new(args.sectors as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let robots = args.robots.unwrap_or(default_robots(args.sectors));
    let map = generate(args.seed, args.sectors, robots, &mut |dug| bar.set_position(dug as u64));
    let written = storage::replace_file(&args.out, with_checksum(map.to_text()).as_bytes());
    bar.finish_and_clear();
    written.map_err(Error::writing(&args.out))
}
