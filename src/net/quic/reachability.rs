//! Selects the relay and the addresses that a host's ticket names.

use std::net::{IpAddr, SocketAddr};

use iroh::{Endpoint, RelayUrl};
use n0_future::time::timeout;

use super::generate_random_bytes;
use super::pump::CONNECT_TIMEOUT;
use crate::Ticket;

/// The maximum number of addresses in a ticket.
const MAX_ADDRESSES: usize = 6;

/// `relays` are those that `endpoint` is configured with. Only the one in the ticket is retained,
/// because iroh periodically moves to the fastest, and then disconnects from the previous one.
pub async fn create_ticket(endpoint: &Endpoint, relays: Vec<RelayUrl>) -> Result<Ticket, String> {
    if !relays.is_empty() {
        timeout(CONNECT_TIMEOUT, endpoint.online()).await.map_err(|_| {
            let urls = Vec::from_iter(relays.iter().map(ToString::to_string));
            format!("the relay {} does not answer", urls.join(", "))
        })?;
    }
    let address = endpoint.addr();
    let home_relay = address.relay_urls().next();
    for relay in relays.iter().filter(|&relay| home_relay.is_some_and(|home| home != relay)) {
        endpoint.remove_relay(relay).await;
    }
    let addresses = Vec::from_iter(address.ip_addrs().copied());
    Ok(Ticket {
        key: *address.id.as_bytes(),
        secret: generate_random_bytes()?,
        addresses: select_addresses(addresses, &list_default_route_ips()),
        relay: home_relay.map(ToString::to_string),
    })
}

/// Returns the addresses of the interfaces that have a default route. A VPN may add a second one.
fn list_default_route_ips() -> Vec<IpAddr> {
    (netdev::get_interfaces().iter())
        .filter(|interface| interface.default || interface.gateway.is_some())
        .flat_map(netdev::Interface::ip_addrs)
        .collect()
}

/// Returns at most [`MAX_ADDRESSES`]: the IPv4 addresses among `default_route_ips`, one global IPv6
/// address, the IPv4 addresses that are not private, and then the rest. iroh sorts `addresses`
/// numerically, so those of containers and VPNs would otherwise displace the local network's.
pub(super) fn select_addresses(
    mut addresses: Vec<SocketAddr>,
    default_route_ips: &[IpAddr],
) -> Vec<SocketAddr> {
    let is_default = |ip: &IpAddr| default_route_ips.contains(ip);
    // Global unicast addresses are allocated from 2000::/3.
    let global_ipv6 = (addresses.iter().map(SocketAddr::ip))
        .filter(|ip| matches!(ip, IpAddr::V6(ip) if ip.segments()[0] >> 13 == 1))
        .min_by_key(|ip| !is_default(ip));
    addresses.sort_by_key(|address| match address.ip() {
        ip @ IpAddr::V4(_) if is_default(&ip) => 0,
        ip if Some(ip) == global_ipv6 => 1,
        IpAddr::V4(ip) if !ip.is_private() && !ip.is_link_local() => 2,
        _ => 3,
    });
    addresses.truncate(MAX_ADDRESSES);
    addresses
}
