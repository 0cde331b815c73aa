//! The games on the local network, by multicast DNS.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use data_encoding::HEXLOWER;
use mdns_sd::{Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};
use winze_sim::game::sanitize_chat;

use crate::Ticket;

const SERVICE: &str = "_winze._udp.local.";
const MAX_LISTED: usize = 32;
/// A record holds 255 bytes, and a character takes up to four.
const LONGEST_TITLE: usize = 60;

/// Its thread ends when it is dropped.
struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        _ = self.0.shutdown();
    }
}

fn refusal(cause: mdns_sd::Error) -> String {
    format!("the local network cannot be used: {cause}")
}

/// Gives a game's ticket to everyone on the local network, until it is dropped.
pub struct Advertisement {
    _daemon: Daemon,
}

impl Advertisement {
    pub fn new(ticket: &Ticket, title: &str) -> Result<Self, String> {
        let address = ticket.addresses.iter().find(|address| address.is_ipv4());
        let port = address.ok_or("this machine is on no local network")?.port();
        // Whoever finds it has the addresses from the answer.
        let bare = Ticket { addresses: Vec::new(), relay: None, ..ticket.clone() };
        let title = String::from_iter(title.chars().take(LONGEST_TITLE));
        let name = format!("winze-{}", HEXLOWER.encode(&ticket.key[..8]));
        let fields = [("ticket", bare.to_string()), ("title", title)];
        let service =
            ServiceInfo::new(SERVICE, &name, &format!("{name}.local."), (), port, &fields[..]);
        let daemon = Daemon(ServiceDaemon::new().map_err(refusal)?);
        daemon.0.register(service.map_err(refusal)?.enable_addr_auto()).map_err(refusal)?;
        Ok(Self { _daemon: daemon })
    }
}

/// Asks the local network for games, until it is dropped.
pub struct Search {
    events: Receiver<ServiceEvent>,
    /// Titles and tickets, by the names of their services.
    games: BTreeMap<String, (String, Ticket)>,
    _daemon: Daemon,
}

impl Search {
    pub fn new() -> Result<Self, String> {
        let daemon = Daemon(ServiceDaemon::new().map_err(refusal)?);
        let events = daemon.0.browse(SERVICE).map_err(refusal)?;
        Ok(Self { events, games: BTreeMap::new(), _daemon: daemon })
    }

    /// Those that have answered so far.
    pub fn games(&mut self) -> Vec<(String, Ticket)> {
        for event in self.events.try_iter() {
            match event {
                ServiceEvent::ServiceResolved(service) if self.games.len() < MAX_LISTED => {
                    self.games.extend(
                        game_of(&service).map(|game| (service.get_fullname().into(), game)),
                    );
                }
                ServiceEvent::ServiceRemoved(_, name) => _ = self.games.remove(&name),
                _ => {}
            }
        }
        self.games.values().cloned().collect()
    }
}

/// An answer that names an address beyond the local network is not followed there.
fn game_of(service: &ResolvedService) -> Option<(String, Ticket)> {
    let ticket: Ticket = service.get_property_val_str("ticket")?.parse().ok()?;
    let near = service
        .get_addresses_v4()
        .into_iter()
        .filter(|ip| ip.is_private() || ip.is_link_local() || ip.is_loopback());
    let addresses = Vec::from_iter(near.map(|ip| SocketAddr::from((ip, service.get_port()))));
    let title = sanitize_chat(service.get_property_val_str("title")?);
    (!addresses.is_empty()).then_some((title, Ticket { addresses, relay: None, ..ticket }))
}
