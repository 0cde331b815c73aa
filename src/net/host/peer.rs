//! The host's side of one link, and the limits on what comes over it.

use std::ops::Range;

use winze_sim::game::sanitize_chat;
use winze_sim::{PlayerId, packing};

use super::queue::CommandQueue;
use crate::link::{LARGEST_DATAGRAM, LARGEST_MESSAGE_TO_HOST};
use crate::protocol::{
    self, COMMANDS_REPEATED, Echo, Greeting, GuestDatagram, HISTORY, ToGuest, ToHost,
};
use crate::{Link, Packet, PlayerKey};

/// How long a link may stay open without a greeting, in seconds.
const GREETING_TIME: f64 = 10.0;
const NONSENSE: &str = "your Winze has sent what this one cannot read";

/// A token bucket.
pub struct Allowance {
    left: f64,
    most: f64,
    per_second: f64,
    refilled_at: f64,
}

impl Allowance {
    fn new(most: f64, per_second: f64) -> Self {
        Self { left: most, most, per_second, refilled_at: 0.0 }
    }

    pub fn spend(&mut self, amount: f64, now: f64) -> bool {
        self.left = self.most.min(self.left + (now - self.refilled_at) * self.per_second);
        self.refilled_at = now;
        let is_allowed = self.left >= amount;
        self.left -= if is_allowed { amount } else { 0.0 };
        is_allowed
    }
}

pub struct Peer {
    pub link: Box<dyn Link>,
    pub key: PlayerKey,
    opened_at: f64,
    /// What he must know to be let in.
    secret: [u8; 16],
    /// `None` until he has been let in.
    pub name: Option<String>,
    pub seat: Option<PlayerId>,
    pub queue: CommandQueue,
    pub echo: Option<Echo>,
    pub needs_state: bool,
    /// Set when the link is to be dropped.
    pub end: Option<Disconnection>,
    packets: Allowance,
    pub chat: Allowance,
    resent_ticks: Allowance,
    pub states: Allowance,
}

pub struct Disconnection {
    /// For the log.
    pub cause: String,
    /// Follows the guest's name in the chat. Empty if the other guests are not notified.
    pub announcement: &'static str,
}

/// Where the host has got to.
#[derive(Clone, Copy)]
pub struct Moment {
    /// In seconds.
    pub now: f64,
    pub epoch: u32,
    /// The next to be sealed, and the host's clock in milliseconds.
    pub tick: u32,
    pub clock: u64,
}

impl Peer {
    pub fn new(link: Box<dyn Link>, key: PlayerKey, secret: [u8; 16], now: f64) -> Self {
        Self {
            link,
            key,
            secret,
            opened_at: now,
            name: None,
            seat: None,
            queue: CommandQueue::default(),
            echo: None,
            needs_state: false,
            end: None,
            // A guest sends 32 a second. After an outage, a relay may deliver those of 30 s at once.
            packets: Allowance::new(1280.0, 128.0),
            chat: Allowance::new(5.0, 1.0),
            resent_ticks: Allowance::new(HISTORY.into(), 128.0),
            states: Allowance::new(3.0, 0.5),
        }
    }

    /// Whether he has been let in, and has not gone.
    pub fn is_guest(&self) -> bool {
        self.name.is_some() && self.end.is_none()
    }

    pub fn tell(&mut self, message: &ToGuest) {
        self.link.send(Packet::Message(protocol::encode(message)));
    }

    /// `reason` is sent to this guest, and `announcement` to the others.
    pub fn dismiss(&mut self, reason: &str, announcement: &'static str) {
        if self.end.is_none() {
            self.tell(&ToGuest::Farewell(reason.into()));
            self.mark_ended(reason, announcement);
        }
    }

    /// `cause` may contain text from the guest.
    fn mark_ended(&mut self, cause: &str, announcement: &'static str) {
        self.end = Some(Disconnection { cause: sanitize_chat(cause), announcement });
    }

    /// Takes in his datagrams, up to his next message.
    pub fn next_message(&mut self, moment: Moment) -> Option<ToHost> {
        while self.end.is_none() {
            let packet = match self.link.receive(moment.now) {
                Ok(Some(packet)) => packet,
                Ok(None) if self.name.is_some() || moment.now < self.opened_at + GREETING_TIME => {
                    break;
                }
                result => {
                    let error = result.err();
                    self.mark_ended(error.as_deref().unwrap_or("greeting timeout"), "has left");
                    break;
                }
            };
            match self.read(packet, moment) {
                Ok(None) => {}
                Ok(message) => return message,
                Err(reason) => self.dismiss(&reason, "has been cut off"),
            }
        }
        None
    }

    fn read(&mut self, packet: Packet, moment: Moment) -> Result<Option<ToHost>, String> {
        if !self.packets.spend(1.0, moment.now) {
            return Err("your Winze has sent too much".into());
        }
        match packet {
            // It may have overtaken the greeting.
            Packet::Datagram(_) if self.name.is_none() => Ok(None),
            Packet::Datagram(bytes) => {
                self.take_datagram(&bytes, moment).map(|()| None).ok_or(NONSENSE.into())
            }
            Packet::Message(bytes) => {
                if self.name.is_none() {
                    check_greeting(&bytes, &self.secret)?;
                }
                let message = protocol::decode(&bytes).filter(|message| {
                    bytes.len() <= LARGEST_MESSAGE_TO_HOST
                        && matches!(message, ToHost::Hello(..)) == self.name.is_none()
                });
                message.map(Some).ok_or(NONSENSE.into())
            }
        }
    }

    fn take_datagram(&mut self, bytes: &[u8], moment: Moment) -> Option<()> {
        let datagram: GuestDatagram =
            protocol::decode(bytes).filter(|_| bytes.len() <= LARGEST_DATAGRAM)?;
        let ticks = packing::unpack(&datagram.commands, 1, COMMANDS_REPEATED)?;
        self.echo = Some(Echo { sent_at: datagram.sent_at, arrived_at: moment.clock });
        if datagram.epoch == moment.epoch && self.seat.is_some() {
            self.queue.add(datagram.first_tick, ticks.iter().map(|tick| tick[0]), moment.tick);
        }
        Some(())
    }

    /// Whether he may have these ticks again.
    pub fn may_resend(&mut self, ticks: &Range<u32>, now: f64) -> bool {
        self.resent_ticks.spend(ticks.len() as f64, now)
    }
}

/// Without the secret he learns nothing, not even the version.
fn check_greeting(bytes: &[u8], secret: &[u8; 16]) -> Result<(), String> {
    let ((_, greeting), _) =
        postcard::take_from_bytes::<(u8, Greeting)>(bytes).map_err(|_| NONSENSE)?;
    // Every byte is compared, so that the time taken says nothing.
    if greeting.secret.iter().zip(secret).fold(0, |differs, (a, b)| differs | (a ^ b)) != 0 {
        Err("that is not the ticket to this game".into())
    } else if greeting.version != protocol::version() {
        Err(format!(
            "the host has Winze {}, and you have {}. Both need the same",
            protocol::version(),
            greeting.version
        ))
    } else {
        Ok(())
    }
}
