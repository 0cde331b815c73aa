//! Links over iroh, on a desktop. Each endpoint has a thread of its own.

mod lan;
mod listener;
mod pump;
mod reachability;
#[cfg(test)]
mod tests;
mod window;

use std::sync::Mutex;

use iroh::dns::{self, DnsResolver};
use iroh::endpoint::{Builder, NetReportConfig, QuicTransportConfigBuilder, presets};
use iroh::{Endpoint, EndpointAddr, EndpointId, RelayMode, RelayUrl, SecretKey, TransportAddr};
use winze_platform::jobs::{self, Job};

use super::{Link, PlayerKey, Route, Ticket};

pub use lan::{Advertisement, Search};
pub use listener::Listener;

static THREADS: Mutex<Vec<Job<()>>> = Mutex::new(Vec::new());

/// Queries only the system's name servers. iroh's default falls back on three public services.
fn configure_dns_resolver() -> dns::Builder {
    DnsResolver::builder().with_system_defaults().disable_fallback()
}

impl Route {
    fn get_relay_mode(&self) -> Result<RelayMode, String> {
        Ok(match self.relay.as_deref() {
            None => RelayMode::Disabled,
            Some("public") => RelayMode::Default,
            Some(url) => RelayMode::custom([relay_url(url)?]),
        })
    }

    /// The endpoint resolves only the names of relays, and maps no port.
    fn builder(&self, transport: QuicTransportConfigBuilder) -> Result<Builder, String> {
        let mut report = NetReportConfig::default();
        report.captive_portal_check = false;
        let builder = Endpoint::builder(presets::Minimal)
            .relay_mode(self.get_relay_mode()?)
            .net_report_config(report)
            .transport_config(transport.build());
        match self.bind {
            Some(address) => builder
                .clear_ip_transports()
                .bind_addr(address)
                .map_err(|cause| format!("{address}: {cause}")),
            None => Ok(builder),
        }
    }

    async fn open(&self, builder: Builder) -> Result<Endpoint, String> {
        let place = self.bind.map_or("the network".into(), |address| address.to_string());
        builder
            .dns_resolver(configure_dns_resolver().build())
            .bind()
            .await
            .map_err(|cause| format!("{place} cannot be used: {cause:#}"))
    }
}

fn relay_url(text: &str) -> Result<RelayUrl, String> {
    let url = text.parse().ok().filter(|url: &RelayUrl| ["http", "https"].contains(&url.scheme()));
    url.ok_or_else(|| {
        format!(
            "the relay \"{}\" is neither `public` nor an address such as https://relay.example",
            text.escape_debug()
        )
    })
}

/// Runs `work` on a thread that [`finish`] waits for.
fn spawn(work: impl Future<Output = ()> + Send + 'static) -> Result<(), String> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|cause| format!("the network cannot be used: {cause}"))?;
    let job = jobs::spawn(async move || runtime.block_on(work));
    if let Ok(mut threads) = THREADS.lock() {
        threads.retain(|thread| !thread.is_finished());
        threads.push(job);
    }
    Ok(())
}

/// Lets the links and listeners that have been dropped say their farewells, before the program ends.
pub fn finish() {
    for thread in THREADS.lock().map(|mut threads| threads.split_off(0)).unwrap_or_default() {
        thread.join();
    }
}

/// The link can be used at once, and says so if the host cannot be reached. The host's relay is used
/// only if `route` has one. The handshake proves `secret_key` without revealing it.
pub fn dial(ticket: &Ticket, route: Route, secret_key: &[u8; 32]) -> Result<Box<dyn Link>, String> {
    let id = EndpointId::from_bytes(&ticket.key).map_err(|_| "the ticket has no host's key")?;
    let relay =
        ticket.relay.as_deref().filter(|_| route.relay.is_some()).map(relay_url).transpose()?;
    let transport = pump::configure_transport(relay.is_some());
    let direct = ticket.addresses.iter().copied().map(TransportAddr::Ip);
    let host = EndpointAddr::from_parts(id, direct.chain(relay.map(TransportAddr::Relay)));
    let builder = route.builder(transport)?.secret_key(SecretKey::from_bytes(secret_key));
    let (link, pump) = pump::pair();
    spawn(async move {
        match route.open(builder).await {
            Ok(endpoint) => pump.dial(endpoint, host).await,
            Err(cause) => pump.fail(cause),
        }
    })?;
    Ok(Box::new(link))
}

pub fn generate_random_bytes<const LENGTH: usize>() -> Result<[u8; LENGTH], String> {
    let mut bytes = [0; LENGTH];
    getrandom::fill(&mut bytes)
        .map_err(|error| format!("the system's random number generator failed: {error}"))?;
    Ok(bytes)
}

/// Returns the key that a host sees when [`dial`] is given `secret_key`.
pub fn derive_player_key(secret_key: &[u8; 32]) -> PlayerKey {
    PlayerKey(*SecretKey::from_bytes(secret_key).public().as_bytes())
}
