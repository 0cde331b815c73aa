//! A guest: it steps the ticks that the host has sealed, and guesses ahead of them.
//!
//! In each frame the caller does [`Guest::receive`]; [`Guest::advance`] for as long as
//! [`Guest::is_due`]; and [`Guest::send`]. If there is an [`Arrival`], he opens it for [`Guest::enter`].

mod arrival;
mod clock;
mod join_monitor;
mod ledger;
mod prediction;

use std::collections::BTreeMap;
use std::sync::Arc;

use winze_map::printable;
use winze_map::tuning::{TICK, TICKS_PER_SECOND};
use winze_platform::jobs;
use winze_sim::game::{CoopGroup, Game, LONGEST_CHAT, Roster, sanitize_chat};
use winze_sim::playthrough::Playthrough;
use winze_sim::playthrough::replay::Entry;
use winze_sim::{Command, Event, Mode, PlayerId, packing};

use super::protocol::{
    self, COMMANDS_REPEATED, Greeting, GuestDatagram, HISTORY, HostDatagram, Identity,
    SEND_INTERVAL, Sealed, Ticks, ToGuest, ToHost,
};
use super::{Journal, Link, Packet, Statistics};
use clock::Clock;
use join_monitor::JoinMonitor;
use prediction::Prediction;

pub use arrival::Arrival;

/// He guesses no further than this many ticks, and then waits.
const LONGEST_GUESS: u32 = TICKS_PER_SECOND;
/// The most packets that are read, and ticks that are confirmed, in one frame.
const PACKETS_A_FRAME: usize = 2048;
const TICKS_A_FRAME: usize = 256;
/// In seconds: how long lost ticks are waited for before they are asked for again, and a host that says nothing.
const ASK_AGAIN: f64 = 1.0;
const PATIENCE: f64 = 60.0;
const NONSENSE: &str = "the host has sent what this Winze cannot read";

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// The host has ended the game for everyone.
    Closed(String),
    /// The host has rejected or removed this guest.
    Dismissed(String),
    /// The link has too much lag or loss.
    Unplayable(String),
    Broken(String),
}

impl Ending {
    pub fn reason(&self) -> &str {
        let (Self::Closed(reason)
        | Self::Dismissed(reason)
        | Self::Unplayable(reason)
        | Self::Broken(reason)) = self;
        reason
    }
}

pub struct Guest {
    pub journal: Journal,
    /// How many sealed ticks wait before they are confirmed, and the guess is made again.
    pub batch: usize,
    link: Box<dyn Link>,
    seat: Option<PlayerId>,
    /// As the host has sent it.
    mission: Arc<Vec<u8>>,
    roster: Arc<Roster>,
    group_id: u64,
    join_monitor: JoinMonitor,
    epoch: u32,
    /// The next to be confirmed.
    tick: u32,
    /// Those from `tick` on that have come, each with its epoch.
    sealed: BTreeMap<u32, (u32, Sealed)>,
    arrival: Option<Arrival>,
    /// The game at `tick`. Until a new level has been entered, it is the old one.
    confirmed: Option<Playthrough>,
    /// `None` while a level is being loaded.
    prediction: Option<Prediction>,
    /// A hash has differed, and the host's state has yet to come.
    is_astray: bool,
    clock: Clock,
    /// In seconds.
    now: f64,
    heard_at: f64,
    sent_at: f64,
    /// The first tick that was last asked for again, and when.
    asked: Option<(u32, f64)>,
    unsent_commands: u32,
    statistics: Statistics,
    ending: Option<Ending>,
}

impl Guest {
    /// The caller's time begins at 0.
    pub fn new(link: Box<dyn Link>, secret: [u8; 16], identity: Identity) -> Self {
        let mut guest = Self {
            journal: Journal::default(),
            batch: 1,
            link,
            seat: None,
            mission: Arc::default(),
            roster: Arc::default(),
            group_id: 0,
            join_monitor: JoinMonitor::default(),
            epoch: 0,
            tick: 0,
            sealed: BTreeMap::new(),
            arrival: None,
            confirmed: None,
            prediction: None,
            is_astray: false,
            clock: Clock::default(),
            now: 0.0,
            heard_at: 0.0,
            sent_at: 0.0,
            asked: None,
            unsent_commands: 0,
            statistics: Statistics::default(),
            ending: None,
        };
        let greeting = Greeting { secret, version: protocol::version().into() };
        // The host validates the name. It is truncated here only to fit the message.
        let name = identity.name.chars().take(LONGEST_CHAT).collect();
        guest.tell(&ToHost::Hello(greeting, Identity { name, ..identity }));
        guest
    }

    /// `None` for one who only watches.
    pub fn seat(&self) -> Option<PlayerId> {
        self.seat
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn confirmed(&self) -> Option<&Playthrough> {
        self.confirmed.as_ref()
    }

    pub fn predicted(&self) -> Option<&Game> {
        self.prediction.as_ref().map(|prediction| &prediction.game)
    }

    /// Whether the host has begun to step his commands.
    pub fn is_in_game(&self) -> bool {
        let is_seated = |seat| self.roster.get(seat).is_some_and(|occupant| occupant.is_present);
        self.prediction.is_some() && self.clock.ticks().is_some() && self.seat.is_none_or(is_seated)
    }

    /// Returns why [`Self::is_in_game`] has not become true.
    pub fn describe_join_failure(&self) -> String {
        self.join_monitor.describe_failure()
    }

    /// Returns the confirmed co-op game as this player continues it alone. `None` for a spectator and
    /// in other modes.
    pub fn to_solo_playthrough(&self) -> Option<Playthrough> {
        let slot = self.seat?;
        let confirmed = self.confirmed.as_ref()?;
        let mut solo =
            (confirmed.game.rules().mode == Mode::Coop).then(|| confirmed.alone(slot))?;
        let partner_names = (self.roster.seats.iter().enumerate())
            .filter_map(|(index, occupant)| occupant.as_ref().filter(|_| index != slot))
            .filter(|occupant| !occupant.is_bot)
            .map(|occupant| occupant.name.clone())
            .collect();
        solo.campaign.coop_group = CoopGroup { id: self.group_id, partner_names };
        Some(solo)
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    pub fn statistics(&self) -> Statistics {
        Statistics { traffic: self.link.traffic(), ..self.statistics }
    }

    /// How many ticks ahead of the host's word he is.
    pub fn ticks_guessed(&self) -> u32 {
        self.prediction.as_ref().map_or(0, |prediction| prediction.own.len() as u32)
    }

    /// Whether the game stands still for want of the host's ticks.
    pub fn is_stalled(&self) -> bool {
        self.ticks_guessed() >= LONGEST_GUESS
    }

    pub fn say(&mut self, text: &str) {
        self.tell(&ToHost::Chat(sanitize_chat(text)));
    }

    fn tell(&mut self, message: &ToHost) {
        self.link.send(Packet::Message(protocol::encode(message)));
    }

    pub fn give_up(&mut self, cause: &str) {
        self.ending.get_or_insert_with(|| Ending::Broken(printable(cause)));
    }

    pub fn take_arrival(&mut self) -> Option<Arrival> {
        self.arrival.take()
    }

    /// `playthrough` is what the last arrival has opened as.
    pub fn enter(&mut self, playthrough: Playthrough) {
        if self.arrival.is_none() && self.replace_confirmed(playthrough) {
            self.prediction =
                self.confirmed.as_ref().map(|own| Prediction::new(&own.game, self.tick, self.seat));
            self.clock.restart();
        }
    }

    fn replace_confirmed(&mut self, mut playthrough: Playthrough) -> bool {
        if self.seat.is_some_and(|seat| seat >= playthrough.game.player_count()) {
            self.give_up(NONSENSE);
            return false;
        }
        playthrough.game.roster = Arc::clone(&self.roster);
        self.journal
            .entries
            .push(Entry::Start(Box::new(playthrough.clone()), self.seat.unwrap_or(0)));
        self.confirmed = Some(playthrough);
        true
    }

    /// Takes in what has come by `now`, in seconds, and puts the guess right.
    pub fn receive(&mut self, now: f64) {
        let frame_time = now - std::mem::replace(&mut self.now, now);
        for _ in 0..PACKETS_A_FRAME {
            match self.link.receive(now) {
                _ if self.ending.is_some() => break,
                Ok(Some(packet)) => self.read(packet).unwrap_or_else(|| self.give_up(NONSENSE)),
                Ok(None) => break,
                Err(cause) => self.give_up(&cause),
            }
        }
        if now - self.heard_at > PATIENCE {
            self.give_up("the host has stopped");
        }
        self.clock.advance(now);
        let (is_loaded, is_in_game) = (self.prediction.is_some(), self.is_in_game());
        if let Some(cause) = self.join_monitor.update(frame_time, is_loaded, is_in_game) {
            self.ending.get_or_insert(Ending::Unplayable(cause));
        }
        if self.sealed.len() >= self.batch || self.ending.is_some() {
            self.confirm();
        }
    }

    /// `None` for what no host would send.
    fn read(&mut self, packet: Packet) -> Option<()> {
        self.heard_at = self.now;
        let bytes = match packet {
            Packet::Message(bytes) => bytes,
            Packet::Datagram(bytes) => {
                let datagram: HostDatagram = protocol::decode(&bytes)?;
                datagram.echo.into_iter().for_each(|echo| self.clock.hear(echo));
                let round_trip = datagram.echo.map(|echo| self.now - echo.sent_at as f64 / 1e3);
                self.join_monitor.record_datagram(round_trip);
                self.statistics.late_commands = datagram.late_commands;
                self.statistics.commands = datagram.commands;
                return self.keep(&datagram.ticks);
            }
        };
        match protocol::decode(&bytes)? {
            ToGuest::Farewell(reason) => {
                self.ending = Some(Ending::Dismissed(sanitize_chat(&reason)))
            }
            ToGuest::GameEnded(reason) => {
                self.ending = Some(Ending::Closed(sanitize_chat(&reason)))
            }
            ToGuest::GroupId(group_id) => self.group_id = group_id,
            ToGuest::Welcome { seat, mission } if self.mission.is_empty() => {
                (self.seat, self.mission) = (seat.map(Into::into), Arc::new(mission));
            }
            ToGuest::Welcome { .. } => return None,
            ToGuest::State { epoch, tick, snapshot } => self.take_state(epoch, tick, snapshot)?,
            ToGuest::Ticks(ticks) => self.keep(&ticks)?,
            ToGuest::Roster(roster) => {
                self.roster = Arc::new(roster.tidied());
                self.journal.entries.push(Entry::Roster(Arc::clone(&self.roster)));
                if let Some(confirmed) = &mut self.confirmed {
                    confirmed.game.roster = Arc::clone(&self.roster);
                }
            }
            ToGuest::Chat(line) => self.journal.entries.push(Entry::Chat(line.tidied())),
        }
        Some(())
    }

    fn keep(&mut self, ticks: &Ticks) -> Option<()> {
        let wanted = ticks.unpack()?.into_iter().filter(|tick| tick.0 >= self.tick);
        self.sealed.extend(wanted.map(|(number, sealed)| (number, (ticks.epoch, sealed))));
        while self.sealed.len() > 2 * HISTORY as usize {
            self.sealed.pop_first();
        }
        Some(())
    }

    fn take_state(&mut self, epoch: u32, tick: u32, snapshot: Vec<u8>) -> Option<()> {
        let is_repair = epoch == self.epoch && self.prediction.is_some();
        (self.epoch, self.tick, self.is_astray) =
            (epoch, Some(tick).filter(|&tick| tick < 1 << 31)?, false);
        self.sealed = self.sealed.split_off(&tick);
        let arrival = Arrival {
            mission: Arc::clone(&self.mission),
            snapshot,
            earlier: self.confirmed.clone(),
        };
        if !is_repair {
            (self.arrival, self.prediction) = (Some(arrival), None);
            return Some(());
        }
        let (repaired, prediction) =
            (jobs::block_on(arrival.open()).ok()?, self.prediction.as_mut()?);
        let is_same_game = Arc::ptr_eq(repaired.game.level(), prediction.game.level())
            && repaired.game.rules().mode == prediction.game.rules().mode
            && repaired.game.player_count() == prediction.game.player_count();
        is_same_game.then_some(())?;
        prediction.ledger.rewind(tick);
        prediction.roll_back(&repaired.game, tick, None);
        self.replace_confirmed(repaired).then_some(())
    }

    fn confirm(&mut self) {
        let (Some(confirmed), Some(prediction)) = (&mut self.confirmed, &mut self.prediction)
        else {
            return;
        };
        let (first, was_astray, mut last) = (self.tick, self.is_astray, None);
        for _ in 0..TICKS_A_FRAME {
            let is_next = |(epoch, sealed): &(u32, Sealed)| {
                *epoch == self.epoch
                    && sealed.commands.len() == confirmed.game.player_count()
                    && !self.is_astray
            };
            let next = self
                .sealed
                .first_entry()
                .filter(|next| *next.key() == self.tick && is_next(next.get()));
            let Some((_, Sealed { commands, hash })) = next.map(|next| next.remove()) else {
                break;
            };
            if self.tick == first {
                prediction.ledger.rewind(first);
            }
            let commands = confirmed.step_with(|_| commands);
            let game = &confirmed.game;
            // What happened while he was loading, or stalled, is no news.
            if self.sealed.len() < LONGEST_GUESS as usize / 2 {
                game.events().iter().for_each(|&event| prediction.ledger.confirm(self.tick, event));
            }
            self.tick += 1;
            if let Some(hash) = hash {
                let own = game.hash();
                self.journal.hashes.push((self.tick, own));
                self.is_astray = own != hash;
            }
            self.journal.entries.push(Entry::Tick(Box::new(commands.clone())));
            last = Some(commands);
        }
        if last.is_some() {
            prediction.roll_back(&confirmed.game, self.tick, last);
        }
        if self.is_astray && !was_astray {
            self.statistics.resyncs += 1;
            self.tell(&ToHost::Reload { epoch: self.epoch });
        } else if !self.is_astray {
            self.ask_for_lost_ticks();
        }
    }

    fn ask_for_lost_ticks(&mut self) {
        let Some((&next, &(epoch, _))) = self.sealed.first_key_value() else { return };
        let has_asked =
            self.asked.is_some_and(|(tick, when)| tick == self.tick && self.now < when + ASK_AGAIN);
        if next > self.tick && epoch == self.epoch && !has_asked {
            self.asked = Some((self.tick, self.now));
            self.tell(&ToHost::Resend { epoch, ticks: self.tick..next });
        }
    }

    /// Whether it is time for his next command.
    pub fn is_due(&self) -> bool {
        let is_behind = |(own, clock): (&Prediction, f64)| f64::from(own.tick) <= clock;
        self.ending.is_none()
            && !self.is_stalled()
            && self.prediction.as_ref().zip(self.clock.ticks()).is_some_and(is_behind)
    }

    /// How far the moment lies between the last two ticks that he has guessed, from 0 to 1.
    pub fn alpha(&self) -> f32 {
        let since = |(own, clock): (&Prediction, f64)| clock + 1.0 - f64::from(own.tick);
        self.prediction.as_ref().zip(self.clock.ticks()).map_or(1.0, since).clamp(0.0, 1.0) as f32
    }

    /// Guesses one more tick, and gives the events that have not been shown yet.
    pub fn advance(&mut self, command: Command) -> Vec<Event> {
        let Some(prediction) = &mut self.prediction else { return Vec::new() };
        prediction.advance(Command { rule_change: None, seat_change: None, ..command.quantised() });
        self.unsent_commands += 1;
        let events = std::mem::take(&mut prediction.ledger.fresh);
        // In a long frame no command may be left out of its datagram.
        if self.unsent_commands as usize == COMMANDS_REPEATED / 2 {
            self.send();
        }
        events
    }

    /// Makes `shown` the game that is to be drawn.
    pub fn show(&self, shown: &mut Game) {
        self.prediction.iter().for_each(|prediction| prediction.show(shown));
    }

    /// While he has no commands to send, his datagrams still keep the clock.
    pub fn send(&mut self) {
        let is_overdue =
            self.now - self.sent_at > (f64::from(SEND_INTERVAL) + 0.5) * f64::from(TICK);
        if self.unsent_commands < SEND_INTERVAL && !is_overdue {
            return;
        }
        let (first_tick, commands) = match self.prediction.as_ref().filter(|_| self.seat.is_some())
        {
            Some(Prediction { own, tick, .. }) => {
                let count = own.len().min(COMMANDS_REPEATED);
                (
                    tick - count as u32,
                    packing::pack(own.range(own.len() - count..).map(std::slice::from_ref)),
                )
            }
            None => (0, Vec::new()),
        };
        let datagram = GuestDatagram {
            sent_at: (self.now * 1e3) as u64,
            epoch: self.epoch,
            first_tick,
            commands,
        };
        self.link.send(Packet::Datagram(protocol::encode(&datagram)));
        (self.sent_at, self.unsent_commands) = (self.now, 0);
    }

    /// For trials: makes his confirmed game differ from the host's.
    pub fn spoil(&mut self) {
        if let Some(Playthrough { game, .. }) = &mut self.confirmed {
            game.advance(&Command::default());
        }
    }
}
