//! Endpoints and relays on loopback.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use iroh::{RelayConfig, RelayMap};
use iroh_relay::server::{self, Server, ServerConfig};

use super::listener::{MAX_HANDSHAKES, find_handshake_to_evict, needs_retry};
use super::reachability::{create_ticket, select_addresses};
use super::*;
use crate::Packet;

const LOOPBACK: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0);
const LOOPBACK_ROUTE: Route = Route { bind: Some(LOOPBACK), relay: None };

fn create_runtime() -> tokio::runtime::Runtime {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap()
}

fn get_host_address(listener: &Listener) -> EndpointAddr {
    let ticket = &listener.ticket;
    EndpointAddr::new(EndpointId::from_bytes(&ticket.key).unwrap())
        .with_ip_addr(ticket.addresses[0])
}

async fn bind_endpoint(relay_mode: RelayMode) -> Endpoint {
    let builder = LOOPBACK_ROUTE.builder(pump::configure_transport(false)).unwrap();
    LOOPBACK_ROUTE.open(builder.relay_mode(relay_mode)).await.unwrap()
}

/// Sends a first message on `link`, and returns the host's end with the key that it has authenticated.
async fn wait_for_accept(listener: &Listener, link: &mut dyn Link) -> (Box<dyn Link>, PlayerKey) {
    link.send(Packet::Message(Vec::new()));
    loop {
        link.receive(0.0).unwrap();
        if let Some(accepted) = listener.accept() {
            return accepted;
        }
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

async fn connect_guest(listener: &Listener, secret_key: &[u8; 32]) -> PlayerKey {
    let mut link = dial(&listener.ticket, LOOPBACK_ROUTE, secret_key).unwrap();
    wait_for_accept(listener, &mut *link).await.1
}

/// Returns once each end has received `count` packets. Panics if the connection ends first.
async fn exchange_datagrams(links: &mut [Box<dyn Link>; 2], count: usize) {
    let mut received_counts = [0; 2];
    while received_counts.iter().any(|&received_count| received_count < count) {
        for (link, received_count) in links.iter_mut().zip(&mut received_counts) {
            link.send(Packet::Datagram(vec![0]));
            *received_count += std::iter::from_fn(|| link.receive(0.0).unwrap()).count();
        }
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

/// Connects to `host` on a runtime of its own. While that is not polled, the guest is silent, as after a crash.
fn start_guest(
    listener: &Listener,
    builder: Builder,
    host: EndpointAddr,
) -> (tokio::runtime::Runtime, [Box<dyn Link>; 2]) {
    let runtime = create_runtime();
    let links = runtime.block_on(async {
        let builder = builder.secret_key(SecretKey::from_bytes(&[1; 32]));
        let (mut link, pump) = pump::pair();
        tokio::spawn(pump.dial(LOOPBACK_ROUTE.open(builder).await.unwrap(), host));
        let (host_link, _) = wait_for_accept(listener, &mut link).await;
        [Box::new(link) as Box<dyn Link>, host_link]
    });
    (runtime, links)
}

#[test]
fn restarted_guest_connects_while_its_previous_connection_is_open() {
    let listener = Listener::open(LOOPBACK_ROUTE).unwrap();
    let _guests = [(); 2].map(|()| {
        let builder = LOOPBACK_ROUTE.builder(pump::configure_transport(false)).unwrap();
        let (runtime, mut links) = start_guest(&listener, builder, get_host_address(&listener));
        runtime.block_on(exchange_datagrams(&mut links, 50));
        (links, runtime)
    });
}

#[test]
fn listener_reports_public_key_of_guest_secret_key() {
    let listener = Listener::open(LOOPBACK_ROUTE).unwrap();
    create_runtime().block_on(async {
        let public_key = connect_guest(&listener, &[1; 32]).await;
        assert!(public_key == derive_player_key(&[1; 32]));
        // What a host learns of a guest does not authenticate as that guest.
        assert!(connect_guest(&listener, &public_key.0).await != public_key);
    });
}

#[test]
fn admits_guest_while_idle_connections_fill_handshake_slots() {
    let listener = Listener::open(LOOPBACK_ROUTE).unwrap();
    create_runtime().block_on(async {
        let endpoint = bind_endpoint(RelayMode::Disabled).await;
        let host = get_host_address(&listener);
        let mut idle_connections = Vec::new();
        for _ in 0..MAX_HANDSHAKES {
            idle_connections.push(endpoint.connect(host.clone(), pump::ALPN).await.unwrap());
        }
        assert!(connect_guest(&listener, &[1; 32]).await == derive_player_key(&[1; 32]));
        idle_connections[0].closed().await;
        endpoint.close().await;
    });
}

#[test]
fn requires_retry_under_load_and_evicts_oldest_handshake_of_busiest_source() {
    let retries = [(0, false), (40, true), (40, false)]
        .map(|(handshake_count, is_validated)| needs_retry(handshake_count, is_validated));
    assert_eq!(retries, [false, false, true]);
    let mut sources = vec![Some(2); MAX_HANDSHAKES];
    sources[..2].copy_from_slice(&[Some(1), None]);
    assert_eq!(find_handshake_to_evict(&sources), Some(2));
    assert_eq!(find_handshake_to_evict(&sources[1..]), None);
}

#[test]
fn retains_only_relay_that_ticket_names() {
    create_runtime().block_on(async {
        let (mut servers, mut configs) = (Vec::new(), Vec::new());
        for _ in 0..2 {
            let mut config = ServerConfig::default();
            config.relay = Some(server::RelayConfig::new(LOOPBACK));
            let server = Server::spawn(config).await.unwrap();
            let url = relay_url(&format!("http://{}", server.http_addr().unwrap())).unwrap();
            configs.push(RelayConfig::new(url, None));
            servers.push(server);
        }
        // The endpoint shares this map.
        let relays = RelayMap::from_iter(configs);
        let endpoint = bind_endpoint(RelayMode::Custom(relays.clone())).await;
        let ticket = create_ticket(&endpoint, relays.urls()).await.unwrap();
        assert_eq!(relays.urls::<Vec<_>>(), [relay_url(&ticket.relay.unwrap()).unwrap()]);
        endpoint.close().await;
    });
}

#[test]
fn selects_default_route_and_one_global_ipv6_address_first() {
    let parse_address = |text: &str| SocketAddr::new(text.parse().unwrap(), 7117);
    let containers = (17..24).map(|subnet| format!("172.{subnet}.0.1"));
    let others = ["192.168.1.4", "203.0.113.9", "2001:db8::1", "2001:db8:1::4", "fd00::1"];
    let addresses = containers.chain(others.map(Into::into)).map(|text| parse_address(&text));
    let default_route_ips = ["192.168.1.4", "2001:db8:1::4"].map(|text| parse_address(text).ip());
    let expected =
        ["192.168.1.4", "2001:db8:1::4", "203.0.113.9", "172.17.0.1", "172.18.0.1", "172.19.0.1"];
    assert_eq!(
        select_addresses(addresses.collect(), &default_route_ips),
        expected.map(parse_address)
    );
}

/// iroh's configurations expose their values only through `Debug`.
#[test]
fn configures_timeouts_for_outages_and_disables_dns_fallback() {
    for (has_relay, path_timeout) in [(false, "15s"), (true, "3s")] {
        let config = format!("{:?}", pump::configure_transport(has_relay));
        for expected in [
            " max_idle_timeout: Some(30000)",
            &format!("default_path_max_idle_timeout: Some({path_timeout})"),
            "default_path_keep_alive_interval: Some(1s)",
        ] {
            assert!(config.contains(expected), "{expected}: {config}");
        }
    }
    assert!(format!("{:?}", configure_dns_resolver()).contains("fallback_mode: Never"));
}
