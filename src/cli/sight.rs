use std::hint::black_box;
use std::io::{self, Write};
use std::time::Duration;

use glam::Vec3;
use winze_map::Level;
use winze_platform::clock::Instant;
use winze_world::{Place, SightBatch};

use super::args::{self, MapArgs};
use super::{percentile, print_json, questions};
use crate::app::Error;

/// `--time` goes on until it has reached both of these.
const MIN_DURATION: Duration = Duration::from_millis(200);
const MIN_ROUNDS: usize = 5;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// The portal walk
    Exact,
    /// The chain of bounding spheres, whose "clear" is often wrong
    Spheres,
    /// The code that robots see by, without their range and view cone
    Robot,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// Which test answers
    #[arg(long, value_enum, default_value_t = Method::Exact)]
    method: Method,
    /// Answer the whole set several times, and print only the median time for a line
    #[arg(long)]
    time: bool,
}

struct Oracle<'a> {
    level: &'a Level,
    method: Method,
    batch: SightBatch,
    eyes: Vec<Place>,
    answers: Vec<bool>,
}

impl Oracle<'_> {
    /// Lines that follow each other and have one target are answered together, as a tick's are.
    fn answer(&mut self, lines: &[[Place; 2]]) -> &[bool] {
        let (world, gates) = (self.level.world(), self.level.gates());
        let test = match self.method {
            Method::Exact => return self.batch.exact(world, lines, gates),
            Method::Spheres => SightBatch::spheres,
            Method::Robot => SightBatch::robots,
        };
        self.answers.clear();
        for run in lines.chunk_by(|a, b| a[1] == b[1]) {
            self.eyes.clear();
            self.eyes.extend(run.iter().map(|[eye, _]| eye));
            self.answers.extend(test(&mut self.batch, world, &self.eyes, run[0][1], gates));
        }
        &self.answers
    }
}

pub fn run(args: &Args) -> Result<(), Error> {
    let level = args.map.load(0)?;
    let mut oracle = Oracle {
        level: &level,
        method: args.method,
        batch: SightBatch::default(),
        eyes: Vec::new(),
        answers: Vec::new(),
    };
    let mut lines = questions(|words| parse(&level, words));
    if !args.time {
        let mut out = io::stdout().lock();
        return lines
            .try_for_each(|line| Ok(writeln!(out, "{}", u8::from(oracle.answer(&[line?])[0]))?));
    }

    let lines = lines.collect::<Result<Vec<_>, _>>()?;
    if lines.is_empty() {
        return Err(Error::Input("standard input: there are no lines to time".into()));
    }
    let (start, mut rounds) = (Instant::now(), Vec::new());
    while start.elapsed() < MIN_DURATION || rounds.len() < MIN_ROUNDS {
        let round = Instant::now();
        black_box(oracle.answer(black_box(&lines)));
        rounds.push(round.elapsed().as_nanos() as f64 / lines.len() as f64);
    }
    print_json(&serde_json::json!({ "ns_per_query": percentile(&mut rounds, 0.5) }))
}

fn parse(level: &Level, words: &[&str]) -> Result<[Place; 2], String> {
    let place = |words: &[&str]| {
        let sector = words[0].parse().map_err(|_| {
            format!("expected a sector's number, found \"{}\"", words[0].escape_debug())
        })?;
        let at = Vec3::new(
            args::coordinate(words[1])?,
            args::coordinate(words[2])?,
            args::coordinate(words[3])?,
        );
        Ok::<_, String>(Place { sector: args::check_sector(level, sector)?, at })
    };
    match words.len() {
        8 => Ok([place(&words[..4])?, place(&words[4..])?]),
        count => Err(format!(
            "expected SECTOR X Y Z SECTOR X Y Z, which is 8 numbers, and found {count}"
        )),
    }
}
