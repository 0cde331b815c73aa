//! In place of `quic`, in a browser and in a build without the feature `network`. A game can be hosted
//! only for bots here, and a browser joins through `web/network.js`.

use super::{Link, PlayerKey, Route, Ticket};

const ABSENT: &str = if winze_platform::IS_BROWSER {
    "a browser can join a game, but others cannot reach one in it"
} else {
    "this Winze was built without the feature `network`"
};

pub struct Listener {
    pub ticket: Ticket,
}

impl Listener {
    pub fn open(_: Route) -> Result<Self, String> {
        Err(ABSENT.into())
    }

    pub fn accept(&self) -> Option<(Box<dyn Link>, PlayerKey)> {
        None
    }
}

pub enum Advertisement {}

impl Advertisement {
    pub fn new(_: &Ticket, _: &str) -> Result<Self, String> {
        Err(ABSENT.into())
    }
}

pub enum Search {}

impl Search {
    pub fn new() -> Result<Self, String> {
        Err(ABSENT.into())
    }

    pub fn games(&mut self) -> Vec<(String, Ticket)> {
        match *self {}
    }
}

pub fn finish() {}

/// A game that is hosted here has only one person, so any key identifies him.
pub fn derive_player_key(_: &[u8; 32]) -> PlayerKey {
    PlayerKey::default()
}

#[cfg(not(all(target_family = "wasm", feature = "browser")))]
pub fn dial(_: &Ticket, _: Route, _: &[u8; 32]) -> Result<Box<dyn Link>, String> {
    Err(ABSENT.into())
}

#[cfg(not(all(target_family = "wasm", feature = "browser")))]
pub fn generate_random_bytes<const LENGTH: usize>() -> Result<[u8; LENGTH], String> {
    Err(ABSENT.into())
}

#[cfg(all(target_family = "wasm", feature = "browser"))]
pub use browser::{dial, generate_random_bytes};

#[cfg(all(target_family = "wasm", feature = "browser"))]
mod browser {
    use winze_platform::page::network;

    use super::*;
    use crate::{Packet, Traffic};

    /// By its number in the page.
    struct PageLink(u32);

    pub fn generate_random_bytes<const LENGTH: usize>() -> Result<[u8; LENGTH], String> {
        let mut bytes = [0; LENGTH];
        network::fill_random(&mut bytes);
        Ok(bytes)
    }

    pub fn dial(ticket: &Ticket, _: Route, secret_key: &[u8; 32]) -> Result<Box<dyn Link>, String> {
        let lack = "a browser reaches a host only through a relay, and this game has none. Ask the host to use one";
        let relay = ticket.get_browser_relay().ok_or(lack)?;
        Ok(Box::new(PageLink(network::dial(&ticket.key, &relay, secret_key))))
    }

    impl Link for PageLink {
        fn send(&mut self, packet: Packet) {
            let (kind, bytes) = match packet {
                Packet::Datagram(bytes) => (0, bytes),
                Packet::Message(bytes) => (1, bytes),
            };
            network::send(self.0, &[vec![kind], bytes].concat());
        }

        fn receive(&mut self, _: f64) -> Result<Option<Packet>, String> {
            match network::receive(self.0).as_deref() {
                Some([0, bytes @ ..]) => Ok(Some(Packet::Datagram(bytes.into()))),
                Some([_, bytes @ ..]) => Ok(Some(Packet::Message(bytes.into()))),
                _ => network::ending(self.0).map_or(Ok(None), Err),
            }
        }

        fn traffic(&self) -> Traffic {
            Traffic::default()
        }
    }

    impl Drop for PageLink {
        fn drop(&mut self) {
            network::hang_up(self.0);
        }
    }
}
