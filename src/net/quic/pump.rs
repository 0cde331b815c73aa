//! Carries a link's packets over one of iroh's connections. The browser's `web/network` is built
//! from this file too.

use std::convert::Infallible;
use std::error::Error;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use iroh::endpoint::{
    Connection, ConnectionError, QuicTransportConfig, QuicTransportConfigBuilder, RecvStream,
    SendStream, VarInt,
};
use iroh::{Endpoint, EndpointAddr};
use n0_future::FutureExt;
use n0_future::time::{sleep, timeout};
use tokio::sync::mpsc;

use crate::link::{LARGEST_MESSAGE_TO_GUEST, Link, Packet, Traffic};

/// It never changes, so that another version gets far enough to be told why it is refused.
pub const ALPN: &[u8] = b"winze";
pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A Wi-Fi outage lasts up to 15 s, and reconnecting to a relay takes 2 s more.
const IDLE_TIMEOUT: Duration = Duration::from_secs(30);
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(1);
/// With a relay: the silence after which traffic moves from a direct path to the relay's. iroh's
/// default is 15 s. It sets the timeout of the relay's path itself, and never closes the last path.
const DIRECT_PATH_TIMEOUT: Duration = Duration::from_secs(3);
/// How long the last messages have to arrive.
const GRACE: Duration = Duration::from_secs(2);
/// The most packets that wait to be read, and messages to be written.
const INBOX: usize = 1024;
const OUTBOX: usize = 256;

type Fault = Box<dyn Error + Send + Sync>;

#[derive(Default)]
struct Shared {
    connection: OnceLock<Connection>,
    /// Why it has ended.
    end: OnceLock<String>,
}

pub struct QuicLink {
    shared: Arc<Shared>,
    inbox: mpsc::Receiver<Packet>,
    outbox: mpsc::Sender<Vec<u8>>,
}

/// The side of a [`QuicLink`] that waits on the network.
pub struct Pump {
    shared: Arc<Shared>,
    inbox: mpsc::Sender<Packet>,
    outbox: mpsc::Receiver<Vec<u8>>,
}

pub fn pair() -> (QuicLink, Pump) {
    let (shared, inbox, outbox) =
        (Arc::<Shared>::default(), mpsc::channel(INBOX), mpsc::channel(OUTBOX));
    let link = QuicLink { shared: Arc::clone(&shared), inbox: inbox.1, outbox: outbox.0 };
    (link, Pump { shared, inbox: inbox.0, outbox: outbox.1 })
}

/// A guest opens one stream, and the host none.
pub fn configure_transport(has_relay: bool) -> QuicTransportConfigBuilder {
    let config = QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(VarInt::from_u32(0))
        .max_concurrent_uni_streams(VarInt::from_u32(0))
        .max_idle_timeout(IDLE_TIMEOUT.try_into().ok())
        .keep_alive_interval(KEEP_ALIVE_INTERVAL)
        .default_path_keep_alive_interval(KEEP_ALIVE_INTERVAL)
        .datagram_receive_buffer_size(Some(64 << 10))
        // A command that has waited long is of no use.
        .datagram_send_buffer_size(8 << 10);
    if has_relay { config.default_path_max_idle_timeout(DIRECT_PATH_TIMEOUT) } else { config }
}

impl Link for QuicLink {
    fn send(&mut self, packet: Packet) {
        match packet {
            Packet::Datagram(bytes) => {
                if let Some(connection) = self.shared.connection.get() {
                    _ = connection.send_datagram(bytes.into());
                }
            }
            Packet::Message(bytes) => {
                if let Err(mpsc::error::TrySendError::Full(_)) = self.outbox.try_send(bytes) {
                    _ = self.shared.end.set("the other side does not keep up".into());
                }
            }
        }
    }

    fn receive(&mut self, _: f64) -> Result<Option<Packet>, String> {
        // Read first, so that no packet from before the end is missed.
        let end = self.shared.end.get();
        match self.inbox.try_recv() {
            Ok(packet) => Ok(Some(packet)),
            Err(_) => end.map_or(Ok(None), |cause| Err(cause.clone())),
        }
    }

    fn traffic(&self) -> Traffic {
        let stats = self.shared.connection.get().map(Connection::stats).unwrap_or_default();
        Traffic { up: stats.udp_tx.bytes, down: stats.udp_rx.bytes }
    }
}

impl Pump {
    pub fn fail(self, cause: impl ToString) {
        _ = self.shared.end.set(cause.to_string());
    }

    /// Connects to a host, and goes on until the link ends.
    pub async fn dial(self, endpoint: Endpoint, host: EndpointAddr) {
        let open = async {
            let connection = endpoint.connect(host, ALPN).await?;
            let stream = connection.open_bi().await?;
            Ok::<_, Fault>((connection, stream))
        };
        let unwanted = async {
            self.inbox.closed().await;
            Err("it is no longer wanted".into())
        };
        match timeout(CONNECT_TIMEOUT, open.or(unwanted)).await {
            Ok(Ok((connection, stream))) => {
                self.run(connection, stream, LARGEST_MESSAGE_TO_GUEST).await
            }
            Ok(Err(cause)) => self.fail(format!("the host cannot be reached: {cause}")),
            Err(_) => self.fail("the host does not answer"),
        }
        endpoint.close().await;
    }

    /// `largest` is the longest message that is taken, in bytes.
    pub async fn run(
        self,
        connection: Connection,
        (send, receive): (SendStream, RecvStream),
        largest: usize,
    ) {
        let Self { shared, inbox, outbox } = self;
        _ = shared.connection.set(connection.clone());
        let dropped = async {
            inbox.closed().await;
            sleep(GRACE).await;
            Err("it has been closed".into())
        };
        let Err(fault) = read_messages(receive, &inbox, largest)
            .or(write_messages(send, outbox))
            .or(dropped)
            .or(read_datagrams(&connection, &inbox))
            .await;
        _ = shared.end.set(match connection.close_reason() {
            Some(ConnectionError::TimedOut) => "the connection has fallen silent".into(),
            Some(ConnectionError::ApplicationClosed(_)) => "the connection has been closed".into(),
            _ => fault.to_string(),
        });
        connection.close(VarInt::from_u32(0), &[]);
    }
}

async fn read_datagrams(
    connection: &Connection,
    inbox: &mpsc::Sender<Packet>,
) -> Result<Infallible, Fault> {
    loop {
        _ = inbox.try_send(Packet::Datagram(connection.read_datagram().await?.into()));
    }
}

/// Each has its length before it, in four bytes.
async fn read_messages(
    mut stream: RecvStream,
    inbox: &mpsc::Sender<Packet>,
    largest: usize,
) -> Result<Infallible, Fault> {
    loop {
        let mut length = [0; 4];
        stream.read_exact(&mut length).await.map_err(|_| "the connection has been closed")?;
        let length = u32::from_le_bytes(length) as usize;
        if length > largest {
            return Err(format!("a message of {length} bytes is too long").into());
        }
        let mut message = vec![0; length];
        stream.read_exact(&mut message).await?;
        _ = inbox.send(Packet::Message(message)).await;
    }
}

async fn write_messages(
    mut stream: SendStream,
    mut outbox: mpsc::Receiver<Vec<u8>>,
) -> Result<Infallible, Fault> {
    while let Some(message) = outbox.recv().await {
        stream.write_all(&[&(message.len() as u32).to_le_bytes(), &message[..]].concat()).await?;
    }
    // The other side closes the connection once it has read to the end.
    stream.finish()?;
    std::future::pending().await
}
