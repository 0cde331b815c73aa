//! Games over a network. `docs/network.md` explains the method.
//!
//! The [`Host`] puts the players' commands in order, and sends each tick to every [`Guest`]. A guest
//! steps those ticks in a confirmed game, and guesses ahead of it in another. The host's own player
//! is a guest too, over a link in memory. Nothing here reads the clock, but for what is in `quic`.

mod guest;
mod host;
mod impaired;
mod link;
mod memory;
mod protocol;
mod ticket;
#[cfg(all(feature = "network", any(unix, windows)))]
#[path = "quic/mod.rs"]
pub mod transport;
#[cfg(not(all(feature = "network", any(unix, windows))))]
#[path = "no_quic.rs"]
pub mod transport;

pub use guest::{Ending, Guest};
pub use host::{Host, Order};
pub use impaired::Impaired;
pub use link::{LARGEST_MESSAGE_TO_GUEST, Link, Packet, Traffic};
pub use memory::pair;
pub use protocol::{Identity, seats_in};
pub use ticket::Ticket;

use winze_sim::playthrough::replay::Entry;

/// The public key that identifies a player. The transport's handshake proves that the guest has the
/// secret key, so a host that learns this cannot use it elsewhere. It has no `Debug`, to keep it out of logs.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerKey(pub [u8; 32]);

/// What a transport may use.
#[derive(Clone, Debug, Default)]
pub struct Route {
    /// Only this address, and not all of the machine's.
    pub bind: Option<std::net::SocketAddr>,
    /// A URL, or `public` for the relays of iroh's makers.
    pub relay: Option<String>,
}

/// What a host or a guest has to tell, until it is taken.
#[derive(Default)]
pub struct Journal {
    pub entries: Vec<Entry>,
    /// Of the ticks that are a multiple of [`protocol::HASH_INTERVAL`].
    pub hashes: Vec<(u32, u64)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    pub traffic: Traffic,
    /// Reloads after a hash has differed.
    pub resyncs: u32,
    /// Of the commands that were wanted of guests, those that missed their tick.
    pub late_commands: u32,
    pub commands: u32,
}

impl Statistics {
    pub fn late_fraction(&self) -> f64 {
        f64::from(self.late_commands) / f64::from(self.commands.max(1))
    }
}

#[cfg(test)]
mod tests;
