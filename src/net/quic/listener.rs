//! Accepts guests' connections.

use std::net::IpAddr;
use std::sync::{Arc, mpsc};

use iroh::Endpoint;
use iroh::endpoint::{Incoming, IncomingAddr, VarInt};
use n0_future::FutureExt;
use n0_future::time::timeout;
use tokio::sync::{Semaphore, oneshot};
use tokio::task::JoinHandle;

use super::pump::{self, ALPN, CONNECT_TIMEOUT};
use super::reachability::create_ticket;
use super::{spawn, window};
use crate::link::LARGEST_MESSAGE_TO_HOST;
use crate::{Link, PlayerKey, Route, Ticket};

/// Established connections, including those that the host has rejected and that are closing.
const MAX_CONNECTIONS: u32 = 1024;
/// Connections that have not opened their stream yet. One more evicts one of these.
pub(super) const MAX_HANDSHAKES: usize = 64;
/// From this many handshakes on, a client must first prove its address by a QUIC Retry, so that
/// packets with forged addresses evict nobody.
const RETRY_THRESHOLD: usize = MAX_HANDSHAKES / 2;

/// A link, and the key that its handshake has proved.
type AuthenticatedLink = (Box<dyn Link>, PlayerKey);

/// An IPv4 address or an IPv6 /64 prefix. `None` stands for all relayed connections.
type Source = Option<u64>;

/// Accepts connections until it is dropped.
pub struct Listener {
    pub ticket: Ticket,
    links: mpsc::Receiver<AuthenticatedLink>,
    _is_open: oneshot::Sender<()>,
}

impl Listener {
    /// Blocks until the relay of `route` has answered, if there is one.
    pub fn open(route: Route) -> Result<Self, String> {
        let transport = pump::configure_transport(route.relay.is_some())
            .max_concurrent_bidi_streams(VarInt::from_u32(1))
            .stream_receive_window(VarInt::from_u32(8 * LARGEST_MESSAGE_TO_HOST as u32))
            .congestion_controller_factory(Arc::new(window::FixedWindow));
        let relays = route.get_relay_mode()?.relay_map();
        let builder = route.builder(transport)?.alpns(vec![ALPN.into()]);
        let (opened, accepted, closed) = (mpsc::channel(), mpsc::channel(), oneshot::channel());
        spawn(async move {
            let endpoint = match route.open(builder).await {
                Ok(endpoint) => endpoint,
                Err(error) => return drop(opened.0.send(Err(error))),
            };
            _ = opened.0.send(create_ticket(&endpoint, relays.urls()).await);
            let permits = Arc::new(Semaphore::new(MAX_CONNECTIONS as usize));
            let accept = accept_connections(&endpoint, &permits, accepted.0);
            async { _ = closed.1.await }.or(accept).await;
            // The links that are still open have their last messages to send.
            _ = timeout(CONNECT_TIMEOUT / 4, permits.acquire_many(MAX_CONNECTIONS)).await;
            _ = timeout(CONNECT_TIMEOUT / 4, endpoint.close()).await;
        })?;
        let ticket = opened.1.recv().map_err(|_| "the network cannot be used")??;
        Ok(Self { ticket, links: accepted.1, _is_open: closed.0 })
    }

    pub fn accept(&self) -> Option<AuthenticatedLink> {
        self.links.try_recv().ok()
    }
}

async fn accept_connections(
    endpoint: &Endpoint,
    permits: &Arc<Semaphore>,
    links: mpsc::Sender<AuthenticatedLink>,
) {
    // Oldest first.
    let mut handshakes: Vec<(Source, JoinHandle<Option<()>>)> = Vec::new();
    while let Some(incoming) = endpoint.accept().await {
        handshakes.retain(|(_, task)| !task.is_finished());
        if needs_retry(handshakes.len(), incoming.remote_addr_validated()) {
            _ = incoming.retry();
            continue;
        }
        let sources = Vec::from_iter(handshakes.iter().map(|&(source, _)| source));
        if let Some(index) = find_handshake_to_evict(&sources) {
            handshakes.remove(index).1.abort();
        }
        let source = get_source(&incoming.remote_addr());
        let task = tokio::spawn(complete_handshake(incoming, Arc::clone(permits), links.clone()));
        handshakes.push((source, task));
    }
}

pub(super) fn needs_retry(handshake_count: usize, is_address_validated: bool) -> bool {
    handshake_count >= RETRY_THRESHOLD && !is_address_validated
}

/// At [`MAX_HANDSHAKES`], returns the index of the oldest handshake of the source that has the most.
pub(super) fn find_handshake_to_evict(sources: &[Source]) -> Option<usize> {
    if sources.len() < MAX_HANDSHAKES {
        return None;
    }
    // Of equal maxima, `max_by_key` returns the last.
    (0..sources.len())
        .rev()
        .max_by_key(|&index| sources.iter().filter(|&&source| source == sources[index]).count())
}

fn get_source(address: &IncomingAddr) -> Source {
    let IncomingAddr::Ip(address) = address else { return None };
    Some(match address.ip().to_canonical() {
        IpAddr::V4(ip) => ip.to_bits().into(),
        IpAddr::V6(ip) => (ip.to_bits() >> 64) as u64,
    })
}

/// Sends the link to `links`, and spawns its pump, which holds one of `permits`.
async fn complete_handshake(
    incoming: Incoming,
    permits: Arc<Semaphore>,
    links: mpsc::Sender<AuthenticatedLink>,
) -> Option<()> {
    let open = async {
        let connection = incoming.await.ok()?;
        let stream = connection.accept_bi().await.ok()?;
        Some((connection, stream))
    };
    let (connection, stream) = timeout(CONNECT_TIMEOUT, open).await.ok()??;
    let permit = permits.try_acquire_owned().ok()?;
    let (link, pump) = pump::pair();
    links.send((Box::new(link), PlayerKey(*connection.remote_id().as_bytes()))).ok()?;
    tokio::spawn(async move {
        pump.run(connection, stream, LARGEST_MESSAGE_TO_HOST).await;
        drop(permit);
    });
    Some(())
}
