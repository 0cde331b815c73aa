//! Makes a link worse, for trials.

use std::collections::VecDeque;

use winze_world::math::Rng;

use super::{Link, Packet, Traffic};

/// Delays every packet, and loses some of the datagrams.
pub struct Impaired {
    link: Box<dyn Link>,
    /// Each way, in seconds.
    delay: f64,
    loss: f32,
    rng: Rng,
    now: f64,
    /// With the time at which each is due.
    outgoing: VecDeque<(f64, Packet)>,
    incoming: VecDeque<(f64, Packet)>,
}

impl Impaired {
    /// `round_trip` is in seconds, and `loss` is a fraction, each way.
    pub fn new(link: Box<dyn Link>, round_trip: f64, loss: f32, seed: u64) -> Self {
        let (delay, rng) = (round_trip / 2.0, Rng::new(seed, 0));
        Self { link, delay, loss, rng, now: 0.0, outgoing: [].into(), incoming: [].into() }
    }

    fn pass(&mut self, packet: Packet) -> Option<(f64, Packet)> {
        let is_lost = matches!(packet, Packet::Datagram(_)) && self.rng.chance(self.loss);
        (!is_lost).then_some((self.now + self.delay, packet))
    }
}

impl Link for Impaired {
    fn send(&mut self, packet: Packet) {
        let passed = self.pass(packet);
        self.outgoing.extend(passed);
    }

    fn receive(&mut self, now: f64) -> Result<Option<Packet>, String> {
        self.now = now;
        while let Some((_, packet)) = self.outgoing.pop_front_if(|waiting| waiting.0 <= now) {
            self.link.send(packet);
        }
        loop {
            match self.link.receive(now) {
                Ok(Some(packet)) => {
                    let passed = self.pass(packet);
                    self.incoming.extend(passed);
                }
                Err(cause) if self.incoming.is_empty() => return Err(cause),
                _ => {
                    return Ok(self
                        .incoming
                        .pop_front_if(|waiting| waiting.0 <= now)
                        .map(|due| due.1));
                }
            }
        }
    }

    fn traffic(&self) -> Traffic {
        self.link.traffic()
    }
}
