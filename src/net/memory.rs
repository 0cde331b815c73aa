//! A link within one program.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use super::{Link, Packet, Traffic};

pub struct MemoryLink {
    outbox: Sender<Packet>,
    inbox: Receiver<Packet>,
}

pub fn pair() -> [MemoryLink; 2] {
    let (there, back) = (channel(), channel());
    [MemoryLink { outbox: there.0, inbox: back.1 }, MemoryLink { outbox: back.0, inbox: there.1 }]
}

impl Link for MemoryLink {
    fn send(&mut self, packet: Packet) {
        _ = self.outbox.send(packet);
    }

    fn receive(&mut self, _: f64) -> Result<Option<Packet>, String> {
        match self.inbox.try_recv() {
            Err(TryRecvError::Disconnected) => Err("the connection has been closed".into()),
            received => Ok(received.ok()),
        }
    }

    fn traffic(&self) -> Traffic {
        Traffic::default()
    }
}
