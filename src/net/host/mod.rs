//! The host: it seals each tick on time, whoever is late, and tells everyone.

mod admission;
mod levels;
mod peer;
mod queue;
mod slots;

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use winze_map::tuning::TICK;
use winze_platform::storage;
use winze_sim::game::{ChatLine, PilotKind, sanitize_chat};
use winze_sim::playthrough::replay::Entry;
use winze_sim::playthrough::{Playthrough, deflated};
use winze_sim::{Command, Mode, PlayerId, SeatChange};

use super::link::LARGEST_DATAGRAM;
use super::protocol::{
    self, HASH_INTERVAL, HISTORY, HostDatagram, SEND_INTERVAL, Sealed, Ticks, ToGuest, ToHost,
};
use super::{Journal, Link, Packet, PlayerKey, Statistics};
use admission::AccessList;
use peer::{Disconnection, Moment, Peer};
use slots::PlayerSlots;

/// After a longer stall than this, in seconds, the game slows rather than leaps.
const LONGEST_STALL: f64 = 0.25;
/// The least time between two snapshots, in seconds. All who are waiting get the same one.
const SNAPSHOT_INTERVAL: f64 = 0.25;
/// The most links that have yet to greet.
const MAX_STRANGERS: usize = 32;

/// What the host's own player can do that a guest cannot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Remove(PlayerId),
    /// Whether to refuse all but those who have had a seat.
    Lock(bool),
}

pub struct Host {
    pub playthrough: Playthrough,
    pub journal: Journal,
    /// As a guest is sent it.
    mission: Vec<u8>,
    /// In bytes.
    max_message_size: usize,
    peers: Vec<Peer>,
    slots: PlayerSlots,
    access: AccessList,
    epoch: u32,
    /// The next to be sealed.
    tick: u32,
    /// The last ticks of this epoch.
    history: VecDeque<Sealed>,
    /// The ticks since the level or the round was decided.
    over_for: u32,
    /// The caller's time, and what that was at the first tick but for stalls, in seconds.
    now: f64,
    began_at: f64,
    next_snapshot_at: f64,
    /// Without the peers who are still there.
    statistics: Statistics,
}

impl Host {
    /// The playthrough's rules give the mode and the number of seats. The caller's time begins at 0.
    /// Fails if the mission cannot be sent to a guest in a message of `max_message_size` bytes.
    pub async fn new(
        playthrough: Playthrough,
        bots: usize,
        max_message_size: usize,
    ) -> Result<Self, String> {
        let slot_count = playthrough.game.player_count();
        let mission = &playthrough.campaign.mission;
        let subject = "the mission with its textures and music";
        let packed = pack_payload(subject, &mission.pack_for_guest(), max_message_size).await;
        let mut host = Self {
            mission: packed.map_err(|error| {
                format!("{}: too large to send to a guest: {error}", mission.name())
            })?,
            max_message_size,
            playthrough,
            journal: Journal::default(),
            peers: Vec::new(),
            slots: PlayerSlots::new(slot_count, bots),
            access: AccessList::default(),
            epoch: 0,
            tick: 0,
            history: VecDeque::new(),
            over_for: 0,
            now: 0.0,
            began_at: 0.0,
            next_snapshot_at: 0.0,
            statistics: Statistics::default(),
        };
        (0..slot_count).for_each(|slot| host.update_pilot(slot));
        host.begin_epoch();
        host.publish_roster();
        Ok(host)
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn statistics(&self) -> Statistics {
        self.peers.iter().fold(self.statistics, counted_in)
    }

    /// `key` is what the handshake of `link` has proved. The guest must also send `secret`.
    pub fn accept(&mut self, link: Box<dyn Link>, key: PlayerKey, secret: [u8; 16]) {
        let mut strangers = self.peers.iter_mut().rev().filter(|peer| peer.name.is_none());
        if let Some(oldest) = strangers.nth(MAX_STRANGERS - 1) {
            oldest.dismiss("too many are trying to join", "");
        }
        self.peers.push(Peer::new(link, key, secret, self.now));
    }

    /// Does all that is due at `now`, in seconds, but seals no tick from `last_tick` on.
    pub async fn update(&mut self, now: f64, last_tick: u32) {
        let due = |host: &Self| host.began_at + f64::from(host.tick) * f64::from(TICK);
        self.now = now;
        self.began_at += (now - due(self) - LONGEST_STALL).max(0.0);
        let clock = ((now.min(due(self)) - self.began_at) * 1e3) as u64;
        for peer in 0..self.peers.len() {
            let moment = Moment { now, epoch: self.epoch, tick: self.tick, clock };
            while let Some(message) = self.peers[peer].next_message(moment) {
                self.handle(peer, message);
            }
        }
        self.drop_ended_peers();
        self.restore_bots();
        while due(self) <= now && self.tick < last_tick {
            self.seal();
        }
        if self.over_for >= levels::interval(&self.playthrough) {
            levels::go_on(&mut self.playthrough).await;
            self.begin_epoch();
        }
        self.send_states().await;
    }

    /// Tells every guest that the game is over, and why.
    pub fn close(&mut self, reason: &str) {
        let last = ToGuest::Ticks(self.ticks(self.tick.saturating_sub(HASH_INTERVAL)..self.tick));
        self.broadcast(&last);
        self.broadcast(&ToGuest::GameEnded(reason.into()));
        tracing::info!(tick = self.tick, "game closed");
        self.statistics = self.statistics();
        for mut peer in self.peers.drain(..).filter(|peer| !peer.is_guest()) {
            peer.dismiss(reason, "");
        }
    }

    fn handle(&mut self, index: usize, message: ToHost) {
        let (peer, now) = (&mut self.peers[index], self.now);
        match message {
            ToHost::Hello(_, identity) => {
                if let Err(reason) = self.admit_peer(index, &identity) {
                    self.peers[index].dismiss(reason, "");
                }
            }
            ToHost::Chat(text) => {
                let line = ChatLine { speaker: peer.name.clone(), text: sanitize_chat(&text) };
                if !line.text.is_empty() && peer.chat.spend(1.0, now) {
                    self.say(line);
                }
            }
            ToHost::Resend { epoch, .. } | ToHost::Reload { epoch } if epoch != self.epoch => {}
            ToHost::Resend { ticks, .. } => {
                let is_kept = ticks.start >= self.tick - self.history.len() as u32;
                if is_kept && peer.may_resend(&ticks, now) {
                    let ticks = self.ticks(ticks);
                    self.peers[index].tell(&ToGuest::Ticks(ticks));
                } else {
                    peer.needs_state = true;
                }
            }
            ToHost::Reload { .. } => {
                if !peer.needs_state {
                    tracing::warn!(
                        slot = peer.seat,
                        tick = self.tick,
                        "guest's state hash differs"
                    );
                    self.statistics.resyncs += 1;
                }
                peer.needs_state = true;
            }
        }
    }

    fn broadcast(&mut self, message: &ToGuest) {
        self.peers.iter_mut().filter(|peer| peer.is_guest()).for_each(|peer| peer.tell(message));
    }

    fn say(&mut self, line: ChatLine) {
        self.broadcast(&ToGuest::Chat(line.clone()));
        self.journal.entries.push(Entry::Chat(line));
    }

    fn drop_ended_peers(&mut self) {
        for peer in Vec::from_iter(self.peers.extract_if(.., |peer| peer.end.is_some())) {
            self.statistics = counted_in(self.statistics, &peer);
            let Some(Disconnection { cause, announcement }) = peer.end else { continue };
            let Some(name) = peer.name else {
                tracing::warn!(cause, "connection rejected");
                continue;
            };
            tracing::info!(name, slot = peer.seat, cause, "guest has left");
            if !announcement.is_empty() {
                self.say(ChatLine { speaker: None, text: format!("{name} {announcement}") });
            }
        }
    }

    /// Gives `slot` a pilot if it is a bot's, and otherwise none.
    fn update_pilot(&mut self, slot: PlayerId) {
        let game = &mut self.playthrough.game;
        // In an arena only the opponent's mind goes by what it perceives.
        let kind = if game.duel().is_some() { PilotKind::Opponent } else { PilotKind::Auto };
        game.set_pilot(slot, self.slots.is_bot(slot).then_some(kind));
    }

    /// Each person is away until he has loaded the level.
    fn begin_epoch(&mut self) {
        (self.epoch, self.over_for) = (self.epoch + 1, 0);
        self.history.clear();
        let game = &mut self.playthrough.game;
        (0..game.player_count()).for_each(|seat| game.set_away(seat, !self.slots.is_bot(seat)));
        for peer in &mut self.peers {
            peer.queue.reset();
            peer.needs_state = peer.is_guest();
        }
        self.journal.entries.push(Entry::Start(Box::new(self.playthrough.clone()), 0));
    }

    fn publish_roster(&mut self) {
        if *self.playthrough.game.roster != self.slots.roster {
            let roster = Arc::new(self.slots.roster.clone());
            self.broadcast(&ToGuest::Roster(self.slots.roster.clone()));
            self.journal.entries.push(Entry::Roster(Arc::clone(&roster)));
            self.playthrough.game.roster = roster;
        }
    }

    fn seal(&mut self) {
        let mut commands = self.playthrough.game.gather_commands(&Command::default());
        for (seat, command) in commands.iter_mut().enumerate() {
            let peer = self.peers.iter_mut().find(|peer| peer.seat == Some(seat));
            let is_present = match peer {
                Some(peer) => {
                    *command = peer.queue.take(self.tick);
                    peer.queue.is_active()
                }
                None => self.slots.is_bot(seat),
            };
            if let Some(occupant) = &mut self.slots.roster.seats[seat] {
                occupant.is_present = is_present;
            }
            let game = &self.playthrough.game;
            command.seat_change = match (is_present, game.is_away(seat)) {
                _ if game.rules().mode == Mode::Duel => None,
                (true, _) if std::mem::take(&mut self.slots.needs_new_ship[seat]) => {
                    Some(SeatChange::Join)
                }
                (true, true) => Some(SeatChange::Return),
                (false, false) => Some(SeatChange::Leave),
                _ => None,
            };
        }
        self.publish_roster();
        protocol::hold_duel(&self.playthrough.game, &mut commands);
        let commands = self.playthrough.step_with(|_| commands);
        let game = &self.playthrough.game;
        self.tick += 1;
        self.over_for += u32::from(game.outcome().is_some());
        let hash = self.tick.is_multiple_of(HASH_INTERVAL).then(|| game.hash());
        self.journal.hashes.extend(hash.map(|hash| (self.tick, hash)));
        self.journal.entries.push(Entry::Tick(Box::new(commands.clone())));
        if self.history.len() == HISTORY as usize {
            self.history.pop_front();
        }
        self.history.push_back(Sealed { commands, hash });
        if self.tick.is_multiple_of(SEND_INTERVAL) {
            self.send_ticks();
        }
    }

    /// As many of them as are kept.
    fn ticks(&self, wanted: Range<u32>) -> Ticks {
        let oldest = self.tick - self.history.len() as u32;
        let first = wanted.start.clamp(oldest, self.tick);
        let kept = self.history.range((first - oldest) as usize..);
        Ticks::pack(self.epoch, first, kept.take(wanted.end.saturating_sub(first) as usize))
    }

    /// Each tick goes out twice, if there is room, so that one lost datagram costs nothing.
    fn send_ticks(&mut self) {
        /// What a datagram needs beside its ticks, in bytes.
        const OVERHEAD: usize = 40;
        let last = |count: u32| self.ticks(self.tick.saturating_sub(count)..self.tick);
        let fits = |ticks: &Ticks| protocol::encode(ticks).len() + OVERHEAD <= LARGEST_DATAGRAM;
        let ticks =
            Some(last(2 * SEND_INTERVAL)).filter(fits).unwrap_or_else(|| last(SEND_INTERVAL));
        for peer in self.peers.iter_mut().filter(|peer| peer.is_guest()) {
            peer.link.send(Packet::Datagram(protocol::encode(&HostDatagram {
                ticks: ticks.clone(),
                echo: peer.echo.take(),
                late_commands: peer.queue.late,
                commands: peer.queue.wanted,
            })));
        }
    }

    async fn send_states(&mut self) {
        if self.now < self.next_snapshot_at {
            return;
        }
        let (now, mut state) = (self.now, None);
        for peer in self.peers.iter_mut().filter(|peer| peer.needs_state && peer.is_guest()) {
            if !peer.states.spend(1.0, now) {
                continue;
            }
            if state.is_none() {
                let game = self.playthrough.game.unpiloted();
                let snapshot = Playthrough { game, ..self.playthrough.clone() }.snapshot();
                let packed = async {
                    pack_payload("the game's state", &snapshot?, self.max_message_size).await
                }
                .await;
                let (epoch, tick) = (self.epoch, self.tick);
                state = Some(packed.map(|snapshot| ToGuest::State { epoch, tick, snapshot }));
                self.next_snapshot_at = now + SNAPSHOT_INTERVAL;
            }
            state.iter().for_each(|state| match state {
                Ok(message) => peer.tell(message),
                Err(error) => peer.dismiss(&error.to_string(), "has been cut off"),
            });
            peer.needs_state = false;
        }
    }
}

/// Serialises `value` for a message, within the limits of the guest's reader. `subject` names it in the error.
async fn pack_payload(
    subject: &str,
    value: &impl Serialize,
    max_message_size: usize,
) -> io::Result<Vec<u8>> {
    /// An upper bound on the other bytes of the message.
    const HEADER_SIZE: usize = 32;
    let bytes = deflated::try_from_value(subject, value).await?;
    let message_size = (bytes.len() + HEADER_SIZE) as u64;
    storage::check_size(&format!("{subject}, compressed,"), message_size, max_message_size as u64)?;
    Ok(bytes)
}

fn counted_in(mut statistics: Statistics, peer: &Peer) -> Statistics {
    let traffic = peer.link.traffic();
    statistics.traffic.up += traffic.up;
    statistics.traffic.down += traffic.down;
    statistics.late_commands = statistics.late_commands.saturating_add(peer.queue.late);
    statistics.commands = statistics.commands.saturating_add(peer.queue.wanted);
    statistics
}
