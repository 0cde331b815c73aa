mod records;
mod replay;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use winze_platform::clock::Instant;
use winze_platform::on_termination;
use winze_sim::Command;
use winze_sim::game::{Game, PilotKind};
use winze_sim::playthrough::replay::Entry;
use winze_sim::playthrough::{Next, Playthrough, save};

use super::args::{self, MapArgs, PlayerArgs, RecordArgs, RoundArgs, RuleArgs};
use super::pipe::Pipe;
use super::summary::{RunTally, Summary};
use super::{outputs, print_json};
use crate::app::{self, Error, saves};
use records::Records;

#[derive(clap::Args)]
#[command(mut_arg("map", |map| map.required(false).required_unless_present_any(["load", "replay"])))]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    round: RoundArgs,
    #[command(flatten)]
    players: PlayerArgs,
    /// Who plays. Several go to the players in turn, and the last to all the rest [default: auto; with --load, whoever was playing]
    #[arg(long, value_enum, value_delimiter = ',')]
    pilot: Vec<PilotArg>,
    /// Go on with a saved game. It holds its own map and rules, which are used whatever else is given
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Save the game at the end
    #[arg(long, value_name = "FILE", value_parser = outputs::save_file)]
    save: Option<PathBuf>,
    #[command(flatten)]
    record: RecordArgs,
    /// Play this replay to its end. It holds its own maps, rules and commands
    #[arg(long, value_name = "FILE", conflicts_with_all = [
        "MapArgs", "RuleArgs", "RoundArgs", "PlayerArgs", "pilot", "load", "save", "record", "all_levels", "ticks",
    ])]
    replay: Option<PathBuf>,
    /// Only go to this moment of the replay
    #[arg(long, value_name = "SECONDS", requires = "replay", conflicts_with_all = ["trace", "wav"], value_parser = args::ticks)]
    seek: Option<u64>,
    /// Go on through the whole mission, and print a line for each level
    #[arg(long, conflicts_with = "round")]
    all_levels: bool,
    /// Stop after this much game time in all [default: 900 in each level]
    #[arg(long = "seconds", value_name = "SECONDS", value_parser = args::ticks)]
    ticks: Option<u64>,
    /// Write a line of JSON for each tick to this file
    #[arg(long, value_name = "FILE", value_parser = outputs::output)]
    trace: Option<PathBuf>,
    /// Write what the player would hear to this file
    #[arg(long, value_name = "FILE.wav", value_parser = outputs::output)]
    wav: Option<PathBuf>,
    /// Leave the music, the hum and the engine out of that
    #[arg(long, requires = "wav")]
    effects_only: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum PilotArg {
    /// Flies to the exit and fights on the way, or fights the other players
    Auto,
    /// Presses keys at random
    Random,
    /// Does nothing
    Idle,
    /// In an arena, runs straight at the opponent and fires whenever it can
    Rush,
    /// Another program flies the first player: each tick, it is given a line of the trace and answers with a command
    Pipe,
}

const USUAL_TICKS: u64 = 900 * winze_map::tuning::TICKS_PER_SECOND as u64;

/// A signal has asked the run to end.
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn run(args: &Args) -> Result<(), Error> {
    if let Some(path) = &args.replay {
        return replay::run(args, path);
    }
    let mut playthrough = match &args.load {
        Some(path) => saves::read(path)?,
        None => {
            let mut playthrough = args.map.playthrough(args.rules.rules(), args.all_levels)?;
            args.players.apply(&mut playthrough, &args.map)?;
            args.round.apply(&mut playthrough.game, &args.map)?;
            playthrough
        }
    };
    seat_pilots(&args.pilot, &mut playthrough.game)?;
    if args.load.is_none() {
        args.rules.warn_of_ignored(&playthrough.game);
    } else if args.map.is_given() || args.rules.is_given() || args.players.is_given() {
        app::print_error("the save's own map and rules are used");
    }
    outputs::check(
        [&args.save, &args.trace, &args.wav, &args.record.record].into_iter().flatten(),
        playthrough.campaign.mission.sources(),
    )?;
    if let Some(path) = &args.wav {
        outputs::warn_of_other_ending(path, "wav");
    }
    let mut records = Records::create(args, playthrough.game.rules().seed)?;
    if args.save.is_some() {
        on_termination(|| IS_INTERRUPTED.store(true, Ordering::Relaxed)).unwrap_or_else(app::warn);
    }

    // Whatever ends the run, the game is saved as far as it has got.
    let played = play_levels(args, &mut playthrough, &mut records);
    let recorded = records.finish();
    if let Some(path) = &args.save {
        let summary = save::Summary::of(&playthrough.game);
        saves::write(path, &playthrough, summary)?;
    }
    played.and(recorded)
}

/// Gives each player the pilot that is asked for. One that a save holds goes on, unless another kind is asked for.
fn seat_pilots(asked: &[PilotArg], game: &mut Game) -> Result<(), Error> {
    let seats = if game.has_opponent() { 1 } else { game.player_count() };
    if asked.len() > seats {
        return Err(Error::Input(format!(
            "--pilot: {} are given, for {seats} to be flown; see --players",
            asked.len()
        )));
    }
    if asked.iter().skip(1).any(|&pilot| pilot == PilotArg::Pipe) {
        return Err(Error::Input("--pilot: only the first player can be flown by the pipe".into()));
    }
    for player in 0..seats {
        let kind = match asked.get(player).or(asked.last()) {
            Some(PilotArg::Pipe) if player == 0 => None,
            Some(PilotArg::Auto) => Some(PilotKind::Auto),
            Some(PilotArg::Random) => Some(PilotKind::Random),
            Some(PilotArg::Idle) => Some(PilotKind::Idle),
            Some(PilotArg::Rush) if game.duel().is_none() => {
                return Err(Error::Input(
                    "--pilot: rush needs an arena, and this is a mine".into(),
                ));
            }
            Some(PilotArg::Rush) => Some(PilotKind::Rush),
            Some(PilotArg::Pipe) | None => game.pilot_kind(player).or(Some(PilotKind::Auto)),
        };
        if kind != game.pilot_kind(player) {
            game.set_pilot(player, kind);
        }
    }
    Ok(())
}

/// Prints a line for each level that is played.
fn play_levels(
    args: &Args,
    playthrough: &mut Playthrough,
    records: &mut Records,
) -> Result<(), Error> {
    let mut pipe = (args.pilot.first() == Some(&PilotArg::Pipe)).then(Pipe::default);
    let writes_files =
        [&args.save, &args.trace, &args.wav, &args.record.record].iter().any(|file| file.is_some());
    let (mut printed, mut ticks_left) = (Ok(()), HashMap::new());
    loop {
        // A level that is come back to gets no more time, so that every run ends.
        let level = args.ticks.is_none().then_some(playthrough.campaign.number);
        let ticks_left = ticks_left.entry(level).or_insert(args.ticks.unwrap_or(USUAL_TICKS));
        let summary = play(args, playthrough, ticks_left, pipe.as_mut(), records)?;
        printed = printed.and_then(|()| print_json(&summary));
        if printed.is_err() && !writes_files {
            break;
        }
        let goes_on =
            args.all_levels && playthrough.next() == Next::Mine && playthrough.next_mine();
        for error in playthrough.campaign.skipped.drain(..) {
            app::print_error(format!("skipped {error}"));
        }
        if !goes_on {
            break;
        }
    }
    printed
}

/// Plays one mine, or an arena's rounds.
fn play(
    args: &Args,
    playthrough: &mut Playthrough,
    ticks_left: &mut u64,
    mut pipe: Option<&mut Pipe>,
    records: &mut Records,
) -> Result<Summary, Error> {
    let mut tally = RunTally::default();
    records.start(playthrough)?;
    loop {
        if playthrough.next() == Next::Round && args.round.round.is_none() {
            playthrough.next_round(None);
            records.start(playthrough)?;
        }
        let game = &mut playthrough.game;
        if *ticks_left == 0 || game.outcome().is_some() {
            break;
        }
        if IS_INTERRUPTED.load(Ordering::Relaxed) {
            return Err(Error::Input(format!(
                "interrupted at tick {}, where the game is saved",
                game.tick()
            )));
        }
        let command = match &mut pipe {
            Some(pipe) => pipe.exchange(game)?,
            None => Some(Command::default()),
        };
        let Some(command) = command else { break };
        *ticks_left -= 1;
        let start = Instant::now();
        let commands = playthrough.step_with(|game| game.gather_commands(&command));
        let game = &playthrough.game;
        tally.add_tick(game, start.elapsed());
        records.add(|| Entry::Tick(Box::new(commands)))?;
        records.add_tick(game)?;
    }

    records.flush_trace()?;
    Ok(tally.summary(&playthrough.game))
}
