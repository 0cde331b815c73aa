//! A dedicated server, and a guest who is a program.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::Serialize;
use winze_net::{Ending, Guest, Journal, Statistics, Ticket, transport};
use winze_platform::clock::Instant;
use winze_platform::{jobs, log, on_termination};
use winze_sim::game::{Game, Pilot};
use winze_sim::playthrough::replay::Entry;
use winze_sim::{Command, Rules};

use super::{HostArgs, JoinArgs, SharedArgs};
use crate::app::{self, Error, HashLog, Home, ReplayWriter, StoredKey};
use crate::cli::print_json;
use crate::cli::summary::PlayerSummary;

/// How long a guest sleeps between frames.
const FRAME: Duration = Duration::from_millis(5);

/// With nothing to draw, it need not roll back for every datagram, which is most of its work.
const TICKS_A_ROLLBACK: usize = 8;

/// A signal has asked the program to end.
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Serialize)]
struct Summary {
    ticks: u32,
    hash: String,
    players: Vec<PlayerSummary>,
    resyncs: u32,
    late_commands: f64,
    bytes_up: u64,
    bytes_down: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    join_ms: Option<f64>,
}

/// The files that are written as the game goes.
struct Records {
    hashes: Option<HashLog>,
    replay: Option<ReplayWriter>,
    start: Instant,
}

impl Records {
    fn create(args: &SharedArgs) -> Result<Self, Error> {
        on_termination(|| IS_INTERRUPTED.store(true, Ordering::Relaxed)).unwrap_or_else(app::warn);
        let replay = args.record.record.as_deref().map(ReplayWriter::create).transpose()?;
        Ok(Self { hashes: args.hash_log()?, replay, start: Instant::now() })
    }

    fn seconds(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    /// The chat goes to standard error. A file that cannot be written ends no game.
    fn take(&mut self, journal: &mut Journal) {
        let Journal { entries, hashes } = std::mem::take(journal);
        if let Some(Err(error)) = self.hashes.as_mut().map(|log| log.record(&hashes)) {
            app::warn(error);
            self.hashes = None;
        }
        for entry in entries {
            if let Entry::Chat(line) = &entry {
                app::print_unlogged(line);
            }
            self.replay
                .iter_mut()
                .try_for_each(|replay| replay.add(entry.clone()))
                .unwrap_or_else(app::warn);
        }
    }

    fn finish(
        mut self,
        game: &Game,
        ticks: u32,
        statistics: Statistics,
        join_ms: Option<f64>,
    ) -> Result<(), Error> {
        let summary = Summary {
            ticks,
            hash: format!("{:016x}", game.hash()),
            players: PlayerSummary::all(game),
            resyncs: statistics.resyncs,
            late_commands: statistics.late_fraction(),
            bytes_up: statistics.traffic.up,
            bytes_down: statistics.traffic.down,
            seconds: self.seconds(),
            join_ms,
        };
        self.replay.iter_mut().try_for_each(ReplayWriter::flush).and(print_json(&summary))
    }
}

pub fn host(args: &HostArgs) -> Result<(), Error> {
    log::enable_server_output();
    let mut server = args.serve(Rules::default())?;
    let mut records = Records::create(&args.shared)?;
    while jobs::block_on(server.run_once()) && !IS_INTERRUPTED.load(Ordering::Relaxed) {
        records.take(&mut server.host.journal);
    }
    server.close();
    let host = &mut server.host;
    records.take(&mut host.journal);
    records.finish(&host.playthrough.game, host.tick(), host.statistics(), None)
}

pub fn join(args: &JoinArgs, ticket: &Ticket) -> Result<(), Error> {
    let mut records = Records::create(&args.shared)?;
    let identity = args.shared.identity(args.watch);
    let stored_key = StoredKey::acquire(&Home::of_user(), Some(ticket), &identity.name)?;
    let link = transport::dial(ticket, args.shared.route(), &stored_key.secret_key)
        .map_err(Error::Input)?;
    let mut guest = Guest::new(args.impair(link), ticket.secret, identity);
    guest.batch = TICKS_A_ROLLBACK;
    // When he was first in the game: in milliseconds, and the tick.
    let (mut joined, mut pilot, mut differ_after) = (None::<(f64, u32)>, None, args.differ_after);
    while guest.ending().is_none() && !IS_INTERRUPTED.load(Ordering::Relaxed) {
        if let Some(arrival) = guest.take_arrival() {
            match jobs::block_on(arrival.open()) {
                Ok(playthrough) => guest.enter(playthrough),
                Err(cause) => guest.give_up(&cause),
            }
            pilot = None;
        }
        jobs::block_on(jobs::sleep(FRAME));
        guest.receive(records.seconds());
        while guest.is_due() {
            let command = guest.predicted().zip(guest.seat()).map_or_else(
                Command::default,
                |(game, seat)| {
                    let pilot =
                        pilot.get_or_insert_with(|| Pilot::new(args.pilot(), game.state(), seat));
                    pilot.command(game.level(), game.state(), seat)
                },
            );
            guest.advance(command);
        }
        guest.send();
        records.take(&mut guest.journal);

        if guest.is_in_game() {
            joined.get_or_insert((records.seconds() * 1e3, guest.tick()));
        }
        let played = joined.map(|(_, first)| u64::from(guest.tick().saturating_sub(first)));
        if differ_after.take_if(|after| played >= Some(*after)).is_some() {
            guest.spoil();
        }
        if args.shared.ticks.is_some_and(|limit| played >= Some(limit)) {
            break;
        }
    }
    let ending = guest.ending().cloned();
    let Some(confirmed) = guest.confirmed() else {
        return Err(Error::Input(ending.as_ref().map_or("interrupted", Ending::reason).into()));
    };
    records.finish(&confirmed.game, guest.tick(), guest.statistics(), joined.map(|(ms, _)| ms))?;
    let error = match ending {
        Some(Ending::Broken(cause)) => format!("the host is gone: {cause}"),
        Some(Ending::Dismissed(reason) | Ending::Unplayable(reason)) => reason,
        _ if joined.is_none() => {
            format!("the game ended before this guest was in it: {}", guest.describe_join_failure())
        }
        Some(Ending::Closed(reason)) => {
            app::print_error(reason);
            return Ok(());
        }
        None => return Ok(()),
    };
    Err(Error::Input(error))
}
