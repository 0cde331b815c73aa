//! `sim --replay`.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use winze_platform::clock::Instant;
use winze_platform::jobs;
use winze_sim::playthrough::replay::{Note, Playback, Replay};

use super::{Args, Records, RunTally, Summary, outputs, print_json};
use crate::app::{self, Error, replays};

#[derive(Serialize)]
struct ReplaySummary {
    #[serde(flatten)]
    summary: Summary,
    /// From opening the level to being there.
    #[serde(skip_serializing_if = "Option::is_none")]
    seek_ms: Option<f64>,
}

fn open(replay: &Arc<Replay>, tick: u32) -> Result<Playback, Error> {
    let stage = jobs::block_on(replay.stage(tick)).map_err(Error::Input)?;
    Playback::new(Arc::clone(replay), stage.game.level(), tick).map_err(Error::Input)
}

pub fn run(args: &Args, path: &Path) -> Result<(), Error> {
    let start = Instant::now();
    let replay = Arc::new(replays::read(path)?);
    replay.damage.iter().for_each(|cause| app::warn(format!("{cause}; it plays up to there")));
    if args.seek > Some(replay.ticks().into()) {
        app::warn(format!("{}: ends before that, at tick {}", replay.name, replay.ticks()));
    }
    outputs::check([&args.trace, &args.wav].into_iter().flatten(), &[path.into()])?;
    let mut playback = open(&replay, args.seek.unwrap_or(0).min(replay.ticks().into()) as u32)?;
    let seek_ms = args.seek.map(|_| start.elapsed().as_secs_f64() * 1e3);

    let (mut records, mut tally) =
        (Records::create(args, playback.game().rules().seed)?, RunTally::default());
    while args.seek.is_none() && playback.tick() < replay.ticks() && playback.astray_at().is_none()
    {
        let (next, start) = (playback.tick() + 1, Instant::now());
        if playback.reaches(next) {
            playback.seek(next).map_err(Error::Input)?;
        } else {
            playback = open(&replay, next)?;
        }
        tally.add_tick(playback.game(), start.elapsed());
        records.add_tick(playback.game())?;
    }
    records.finish()?;
    if let Some(tick) = playback.astray_at() {
        return Err(Error::Input(format!(
            "{}: has gone astray by tick {tick}: its commands do not lead to the game that was recorded. `winze replay` still shows that",
            replay.name
        )));
    }

    let mut game = playback.game().clone();
    for (_, note) in replay.notes().into_iter().filter(|note| note.0 <= playback.tick()) {
        if let Note::Roster(roster) = note {
            game.roster = Arc::new(roster);
        }
    }
    tally.ticks = playback.tick().into();
    let mut summary = tally.summary(&game);
    if !playback.is_exact() {
        app::warn(format!(
            "{}: was recorded by other rules, so its track is played, which has no hash",
            replay.name
        ));
        summary.hash = None;
    }
    print_json(&ReplaySummary { summary, seek_ms })
}
