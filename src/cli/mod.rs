//! The `winze` command.

mod args;
#[cfg(feature = "window")]
mod bench;
mod check;
mod convert;
mod data;
mod diagnostics;
mod generate;
mod network;
mod outputs;
mod pack;
mod pipe;
#[cfg(feature = "window")]
mod play;
mod route;
mod settings;
#[cfg(feature = "window")]
mod shot;
mod sight;
mod sim;
mod summary;

use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use serde::Serialize;
use winze_maps as shipped;

use crate::app::Error;

const EXAMPLES: &str = "\
Examples:
  winze play descent.hog --level level02     Fly one level of a Descent archive
  winze arena crucible                       Duel in a shipped arena
  winze host smelter --bots 3 --open         Host a dogfight for the local network
  winze edit first.mine                      Begin a mine of your own
  winze generate --seed 7 --out seven.mine   Make a mine, then
  winze check seven.mine                     see that it can be finished
  winze shot fourfold --after 20 --out f.png Take a picture of the autopilot's flight
  winze completions bash > ~/.local/share/bash-completion/completions/winze";

/// A six-degrees-of-freedom shooter on a portal engine.
///
/// With no command, it opens the title menu.
#[derive(Parser)]
#[command(
    name = "winze",
    version,
    args_conflicts_with_subcommands = true,
    after_help = EXAMPLES
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The folder, .zip or .7z with Descent's or Descent II's own files, or `none` [default: as in the settings]
    #[arg(long, global = true, value_name = "FOLDER")]
    data: Option<std::path::PathBuf>,
    #[cfg(feature = "window")]
    #[command(flatten)]
    window: play::WindowArgs,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "window")]
    /// Fly a mine in a window
    Play(play::MineArgs),
    #[cfg(feature = "window")]
    /// Fight a rifle duel in a window
    Arena(play::ArenaArgs),
    #[cfg(feature = "window")]
    /// Make or change a mine or an arena in a window
    Edit(play::EditArgs),
    #[cfg(feature = "window")]
    /// Watch a replay in a window
    Replay(play::ReplayArgs),
    /// Host co-op, a dogfight or a duel, and print its ticket
    Host(network::HostArgs),
    /// Join a game by its ticket
    Join(network::JoinArgs),
    /// List the shipped maps, in playing order
    Maps {
        /// List the mines that are made for dogfights instead
        #[arg(long)]
        dogfight: bool,
    },
    /// Check every level of each map
    Check(check::Args),
    /// Answer sight lines, read from standard input as `SECTOR X Y Z SECTOR X Y Z`
    Sight(sight::Args),
    /// Answer `path X Y X Y` and `cover X Y X Y` in an arena, read from standard input
    Route(route::Args),
    #[cfg(feature = "window")]
    /// Draw one frame to a PNG file, with no window
    Shot(shot::Args),
    /// Play with no window or sound, as fast as possible
    Sim(sim::Args),
    /// Make a mine from a seed
    Generate(generate::Args),
    /// Write any mine in Winze's own format or in Descent's, keeping its sector numbers
    Convert(convert::Args),
    /// Put a mission's levels, pictures, music and kinds in one .zip, which any command opens
    Pack(pack::Args),
    #[cfg(feature = "window")]
    /// Draw a fixed flight with no window, and report frame times
    Bench(bench::Args),
    /// Print the settings that are in effect, and what is wrong in their file
    Settings(settings::Args),
    /// Print a script that makes a shell complete these commands
    Completions {
        /// The shell that it is for
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process's arguments name. The status is 0 for success, 1 for input
/// that cannot be used or a check that fails, and 2 for a wrong call.
pub fn run() -> ExitCode {
    // The commands need a console, so Windows opens one even for a player who only wants the title menu.
    #[cfg(all(windows, feature = "window"))]
    if std::env::args_os().len() == 1 {
        winze_platform::console::close_unshared_console();
    }
    let cli = Cli::parse();
    diagnostics::install();
    let succeeded = |result: Result<(), Error>| result.map(|()| ExitCode::SUCCESS);
    let chosen = cli.data.as_deref().map_or(Ok(()), data::choose);
    let result = match cli.command {
        _ if chosen.is_err() => succeeded(chosen),
        #[cfg(feature = "window")]
        None => succeeded(play::title(&cli.window)),
        #[cfg(not(feature = "window"))]
        None => {
            Err(Error::Input("this Winze was built without its window: see `winze --help`".into()))
        }
        Some(Command::Settings(args)) => settings::run(&args),
        #[cfg(feature = "window")]
        Some(Command::Play(args)) => succeeded(play::mine(&args)),
        #[cfg(feature = "window")]
        Some(Command::Arena(args)) => succeeded(play::arena(&args)),
        #[cfg(feature = "window")]
        Some(Command::Edit(args)) => succeeded(play::edit(&args)),
        #[cfg(feature = "window")]
        Some(Command::Replay(args)) => succeeded(play::replay(&args)),
        Some(Command::Host(args)) => succeeded(network::host(&args)),
        Some(Command::Join(args)) => succeeded(network::join(&args)),
        Some(Command::Route(args)) => succeeded(route::run(&args)),
        Some(Command::Completions { shell }) => succeeded(print_completions(shell)),
        Some(Command::Maps { dogfight }) => succeeded(list_maps(dogfight)),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Sight(args)) => succeeded(sight::run(&args)),
        #[cfg(feature = "window")]
        Some(Command::Shot(args)) => succeeded(shot::run(&args)),
        Some(Command::Sim(args)) => succeeded(sim::run(&args)),
        Some(Command::Generate(args)) => succeeded(generate::run(&args)),
        Some(Command::Convert(args)) => succeeded(convert::run(&args)),
        Some(Command::Pack(args)) => succeeded(pack::run(&args)),
        #[cfg(feature = "window")]
        Some(Command::Bench(args)) => succeeded(bench::run(&args)),
    };
    winze_net::transport::finish();
    result.unwrap_or_else(|error| {
        // A reader that has had enough, such as `head`, needs no message.
        if !matches!(&error, Error::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe) {
            for line in error.lines() {
                crate::app::print_error(line);
            }
        }
        ExitCode::FAILURE
    })
}

fn print_completions(shell: clap_complete::Shell) -> Result<(), Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "winze", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

fn list_maps(for_dogfights: bool) -> Result<(), Error> {
    let usual = [(shipped::MINES, "mine"), (shipped::ARENAS, "arena")];
    for (maps, kind) in
        if for_dogfights { &[(shipped::DOGFIGHT_MINES, "mine")][..] } else { &usual }
    {
        maps.iter().try_for_each(|(name, _)| writeln!(io::stdout(), "{name}\t{kind}"))?;
    }
    Ok(())
}

/// `None` at the end of standard input.
fn read_line() -> io::Result<Option<String>> {
    const LONGEST_LINE: usize = 4096;
    let mut line = String::new();
    match io::stdin().lock().take(LONGEST_LINE as u64 + 1).read_line(&mut line)? {
        0 => Ok(None),
        1..=LONGEST_LINE => Ok(Some(line)),
        _ => Err(io::Error::other(format!("is longer than {LONGEST_LINE} bytes"))),
    }
}

/// What `parse` makes of the words of each line of standard input that has any.
fn questions<T>(
    parse: impl Fn(&[&str]) -> Result<T, String>,
) -> impl Iterator<Item = Result<T, Error>> {
    (1..).zip(std::iter::from_fn(|| read_line().transpose())).filter_map(move |(number, line)| {
        let parsed = line.map_err(|error| error.to_string()).and_then(|line| {
            let words: Vec<&str> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
            (!words.is_empty()).then(|| parse(&words)).transpose()
        });
        parsed
            .map_err(|cause| Error::Input(format!("standard input: line {number}: {cause}")))
            .transpose()
    })
}

fn print_json(value: &impl Serialize) -> Result<(), Error> {
    let line = serde_json::to_string(value).map_err(io::Error::from)?;
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// The value that `fraction` of the others are at or below; 0 if there are none.
fn percentile(values: &mut [f64], fraction: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    let rank = (values.len() as f64 * fraction).ceil() as usize;
    values.get(rank.saturating_sub(1)).copied().unwrap_or(0.0)
}
