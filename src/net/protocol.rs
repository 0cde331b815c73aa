//! What a host and a guest say to each other.
//!
//! Ticks are counted from the opening of the game, through all its levels. The commands of tick `n`
//! lead from the state `n` to the state `n + 1`. An epoch is one level or round.

use std::ops::Range;
use std::sync::LazyLock;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use winze_map::tuning::{MAX_PLAYERS, TICKS_PER_SECOND};
use winze_maps as shipped;
use winze_sim::game::{ChatLine, Game, Roster, simulation_id};
use winze_sim::{Command, Commands, Mode, packing};
use xxhash_rust::xxh3::Xxh3;

/// It is raised with any change to this file.
const PROTOCOL: u32 = 2;
/// Each side sends a datagram once in this many ticks.
pub const SEND_INTERVAL: u32 = 2;
/// The most commands in a guest's datagram, so that each is sent four times.
pub const COMMANDS_REPEATED: usize = 8;
pub const HASH_INTERVAL: u32 = 64;
/// How many ticks the host keeps to send again.
pub const HISTORY: u32 = 30 * TICKS_PER_SECOND;

pub fn seats_in(mode: Mode) -> usize {
    match mode {
        Mode::Solo => 1,
        Mode::Coop => 8,
        Mode::Dogfight => MAX_PLAYERS,
        Mode::Duel => 2,
    }
}

/// Two programs play together only if this is the same. It covers the shipped mines, which are not sent.
pub fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        let mut digest = Xxh3::with_seed(simulation_id() ^ u64::from(PROTOCOL));
        for line in shipped::all_mines().flat_map(|mine| mine.1().lines()) {
            digest.update(line.as_bytes());
        }
        format!("{} ({:08x})", env!("CARGO_PKG_VERSION"), digest.digest() as u32)
    });
    &VERSION
}

/// How a guest requests to appear. Only its [`PlayerKey`](super::PlayerKey) identifies it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    /// `None` leaves it to the host.
    pub colour: Option<u8>,
    /// He wants no seat.
    pub only_watches: bool,
}

/// In every version a guest's first message begins with a 0 and a [`Greeting`].
#[derive(Debug, Serialize, Deserialize)]
pub enum ToHost {
    Hello(Greeting, Identity),
    Chat(String),
    /// These ticks have been lost on the way.
    Resend {
        epoch: u32,
        ticks: Range<u32>,
    },
    /// A hash has differed.
    Reload {
        epoch: u32,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Greeting {
    pub secret: [u8; 16],
    pub version: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ToGuest {
    /// The last message, with the reason. It is the same in every version.
    Farewell(String),
    /// The mission is deflated JSON.
    Welcome {
        seat: Option<u8>,
        mission: Vec<u8>,
    },
    /// The snapshot is too.
    State {
        epoch: u32,
        tick: u32,
        snapshot: Vec<u8>,
    },
    Ticks(Ticks),
    Roster(Roster),
    Chat(ChatLine),
    /// The new [`CoopGroup::id`](winze_sim::game::CoopGroup::id).
    GroupId(u64),
    /// The last message of a game that has ended normally, with the reason.
    GameEnded(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct GuestDatagram {
    /// By the guest's clock, in milliseconds.
    pub sent_at: u64,
    pub epoch: u32,
    pub first_tick: u32,
    pub commands: Vec<u8>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct HostDatagram {
    pub ticks: Ticks,
    pub echo: Option<Echo>,
    /// The guest's own, as in [`Statistics`](super::Statistics).
    pub late_commands: u32,
    pub commands: u32,
}

/// When the guest's last datagram was sent by his clock, and when it arrived by the host's, in
/// milliseconds. The host's clock is 0 at its first tick.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Echo {
    pub sent_at: u64,
    pub arrived_at: u64,
}

/// A tick that the host has stepped, and that will never change.
#[derive(Clone, Debug)]
pub struct Sealed {
    pub commands: Commands,
    /// Of the state that it leads to, once in [`HASH_INTERVAL`] ticks.
    pub hash: Option<u64>,
}

/// Sealed ticks in a row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ticks {
    pub epoch: u32,
    pub first: u32,
    players: u8,
    commands: Vec<u8>,
    hashes: Vec<u64>,
}

impl Ticks {
    pub fn pack<'a>(
        epoch: u32,
        first: u32,
        ticks: impl Iterator<Item = &'a Sealed> + Clone,
    ) -> Self {
        Self {
            epoch,
            first,
            players: ticks.clone().next().map_or(0, |tick| tick.commands.len() as u8),
            commands: packing::pack(ticks.clone().map(|tick| &tick.commands[..])),
            hashes: ticks.filter_map(|tick| tick.hash).collect(),
        }
    }

    /// Each with its number. `None` for what `pack` cannot have made.
    pub fn unpack(&self) -> Option<Vec<(u32, Sealed)>> {
        let players = Some(self.players.into()).filter(|&players| players <= MAX_PLAYERS)?;
        let ticks = packing::unpack(&self.commands, players, HISTORY as usize)?;
        let (numbers, mut hashes) =
            (self.first..self.first.checked_add(HISTORY)?, self.hashes.iter());
        let seal = |(number, commands): (u32, Commands)| {
            let is_hashed = (number + 1).is_multiple_of(HASH_INTERVAL);
            let hash = if is_hashed { Some(*hashes.next()?) } else { None };
            Some((number, Sealed { commands, hash }))
        };
        numbers.zip(ticks).map(seal).collect()
    }
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("it is plain data")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(value)
}

/// Until both duellists are there, each can only look about.
pub fn hold_duel(game: &Game, commands: &mut [Command]) {
    if game.roster.awaits_duellist(game.rules().mode) {
        for command in commands {
            *command = Command { look: command.look, turn: command.turn, ..Command::default() };
        }
    }
}
