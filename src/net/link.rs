//! All that a game asks of a transport.

#[derive(Clone, Debug, PartialEq)]
pub enum Packet {
    /// It may be lost, or overtaken.
    Datagram(Vec<u8>),
    /// Messages arrive whole and in order.
    Message(Vec<u8>),
}

/// In bytes.
pub const LARGEST_DATAGRAM: usize = 1000;
pub const LARGEST_MESSAGE_TO_HOST: usize = 1024;
pub const LARGEST_MESSAGE_TO_GUEST: usize = 64 << 20;

/// The payload of UDP that has been sent and received, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traffic {
    pub up: u64,
    pub down: u64,
}

/// A connection between the host and one guest. Nothing here waits. When it is dropped, the messages
/// that have been sent still get a moment to arrive.
pub trait Link: Send {
    fn send(&mut self, packet: Packet);

    /// The error says why the link has ended. `now` is the caller's time, in seconds.
    fn receive(&mut self, now: f64) -> Result<Option<Packet>, String>;

    fn traffic(&self) -> Traffic;
}
