//! Hosts and guests over links in memory, in simulated time.

mod guards;
mod identity;
mod play;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use winze_map::generate::generate;
use winze_mission::Mission;
use winze_platform::jobs::block_on;
use winze_sim::game::{Game, Pilot, PilotKind};
use winze_sim::playthrough::Playthrough;
use winze_sim::{Command, Event, Mode, Rules};

use super::protocol::{self, Greeting, ToGuest, ToHost};
use super::*;

const SECRET: [u8; 16] = [7; 16];
/// In seconds.
const FRAME: f64 = 1.0 / 120.0;

/// What a test can do to a link, and sees of it.
#[derive(Default)]
struct Wire {
    is_cut: bool,
    /// Of the datagrams to the guest.
    bytes_down: usize,
}

struct Tapped(Box<dyn Link>, Arc<Mutex<Wire>>);

impl Link for Tapped {
    fn send(&mut self, packet: Packet) {
        if !(self.1.lock().unwrap().is_cut && matches!(packet, Packet::Datagram(_))) {
            self.0.send(packet);
        }
    }

    fn receive(&mut self, now: f64) -> Result<Option<Packet>, String> {
        loop {
            let (packet, mut wire) = (self.0.receive(now)?, self.1.lock().unwrap());
            match &packet {
                Some(Packet::Datagram(_)) if wire.is_cut => continue,
                Some(Packet::Datagram(bytes)) => wire.bytes_down += bytes.len(),
                _ => {}
            }
            return Ok(packet);
        }
    }

    fn traffic(&self) -> Traffic {
        self.0.traffic()
    }
}

struct Person {
    guest: Guest,
    wire: Arc<Mutex<Wire>>,
    joined_at: f64,
    /// With no kind of pilot, he holds `command`.
    kind: Option<PilotKind>,
    pilot: Option<Pilot>,
    command: Command,
    /// His program gets no frames.
    is_frozen: bool,
    shown_events: Vec<Event>,
}

impl Person {
    fn frame(&mut self, now: f64) {
        let guest = &mut self.guest;
        guest.receive(now - self.joined_at);
        if let Some(arrival) = guest.take_arrival() {
            guest.enter(block_on(arrival.open()).unwrap());
            self.pilot = None;
        }
        while guest.is_due() {
            let (game, seat) = (guest.predicted().unwrap(), guest.seat().unwrap_or(0));
            let command = self.kind.map_or(self.command, |kind| {
                let pilot = self.pilot.get_or_insert_with(|| Pilot::new(kind, game.state(), seat));
                pilot.command(game.level(), game.state(), seat)
            });
            self.shown_events.extend(guest.advance(command));
        }
        guest.send();
    }

    fn game(&self) -> &Game {
        &self.guest.confirmed().unwrap().game
    }

    fn heard(&self) -> Vec<String> {
        let chat = |entry: &Entry| {
            if let Entry::Chat(line) = entry { Some(line.to_string()) } else { None }
        };
        self.guest.journal.entries.iter().filter_map(chat).collect()
    }

    fn reason(&self) -> &str {
        self.guest.ending().map_or("", Ending::reason)
    }
}

struct Party {
    host: Host,
    people: Vec<Person>,
    now: f64,
    /// For those who join from now on: the round trip in seconds, and the loss.
    impairment: (f64, f32),
    /// Fills the key of the next link, and is then incremented.
    next_key_byte: u8,
}

impl Party {
    fn new(mission: Mission, mode: Mode, bots: usize) -> Self {
        Self::under(mission, Rules::default().in_mode(mode, seats_in(mode)), bots)
    }

    fn under(mission: Mission, rules: Rules, bots: usize) -> Self {
        let playthrough = Playthrough::start(mission, None, rules).unwrap();
        let host = block_on(Host::new(playthrough, bots, LARGEST_MESSAGE_TO_GUEST)).unwrap();
        Self { host, people: Vec::new(), now: 0.0, impairment: (0.15, 0.05), next_key_byte: 0 }
    }

    /// The guest's end of a new link.
    fn connect(&mut self) -> Box<dyn Link> {
        let [own, hosts] = pair();
        self.host.accept(Box::new(hosts), PlayerKey([self.next_key_byte; 32]), SECRET);
        self.next_key_byte += 1;
        Box::new(own)
    }

    fn join_as(&mut self, identity: Identity, secret: [u8; 16], kind: Option<PilotKind>) -> usize {
        let ((round_trip, loss), wire) = (self.impairment, Arc::<Mutex<Wire>>::default());
        let link = Impaired::new(self.connect(), round_trip, loss, self.people.len() as u64);
        self.people.push(Person {
            guest: Guest::new(
                Box::new(Tapped(Box::new(link), Arc::clone(&wire))),
                secret,
                identity,
            ),
            wire,
            joined_at: self.now,
            kind,
            pilot: None,
            command: Command::IDLE,
            is_frozen: false,
            shown_events: Vec::new(),
        });
        self.people.len() - 1
    }

    fn join(&mut self, name: &str, kind: Option<PilotKind>) -> usize {
        self.join_as(Identity { name: name.into(), ..Identity::default() }, SECRET, kind)
    }

    /// Joins with the key of an earlier link, or with a new one. Returns the index in `people`.
    fn join_with_key(&mut self, key_byte: u8, name: &str) -> usize {
        let next_key_byte = std::mem::replace(&mut self.next_key_byte, key_byte);
        let index = self.join(name, None);
        self.next_key_byte = self.next_key_byte.max(next_key_byte);
        index
    }

    fn frame(&mut self) {
        self.now += FRAME;
        block_on(self.host.update(self.now, u32::MAX));
        self.people
            .iter_mut()
            .filter(|person| !person.is_frozen)
            .for_each(|person| person.frame(self.now));
    }

    fn run(&mut self, seconds: f64) {
        (0..(seconds / FRAME) as u32).for_each(|_| self.frame());
    }

    fn run_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let limit = self.now + 200.0;
        while !is_so(self) {
            assert!(self.now < limit, "it has not come about");
            self.frame();
        }
    }

    fn game(&self) -> &Game {
        &self.host.playthrough.game
    }

    /// The ticks at which a person's hash is not the host's. He must have one for one of the last two seconds.
    fn differences(&self, person: usize) -> Vec<u32> {
        let (hosts, own) = (
            BTreeMap::from_iter(self.host.journal.hashes.clone()),
            &self.people[person].guest.journal.hashes,
        );
        assert!(own.last().unwrap().0 + 128 > self.host.tick(), "he has fallen behind");
        own.iter().filter(|(tick, hash)| hosts[tick] != *hash).map(|(tick, _)| *tick).collect()
    }
}

fn shipped(name: &str) -> Mission {
    Mission::open(name).unwrap()
}

fn small_mine() -> Mission {
    Mission::of_text("/home/somebody/small.mine", generate(3, 40, 10, &mut |_| ()).to_text(), None)
}
