//! Lets each event be seen and heard once, however often its tick is played again.

use std::mem::{Discriminant, discriminant};

use glam::Vec3;
use winze_sim::{Event, Owner};

/// An event that a correction has moved by more ticks than this is another event.
const DRIFT: u32 = 16;
/// The same in units, for one that is nobody's.
const REACH: f32 = 30.0;

#[derive(Default)]
pub struct Ledger {
    /// What has been shown on a guess, and has not yet been confirmed.
    guessed: Vec<Guess>,
    /// What has yet to be shown.
    pub fresh: Vec<Event>,
}

struct Guess {
    likeness: Likeness,
    tick: u32,
    /// It has come up since the last rollback.
    has_recurred: bool,
}

/// What stays the same about an event when its tick is played a little differently.
#[derive(Clone, Copy)]
struct Likeness {
    kind: Discriminant<Event>,
    owner: Option<Owner>,
    at: Vec3,
}

impl Likeness {
    /// `None` for news that cannot be taken back, and so waits for the host.
    fn of(event: Event) -> Option<Self> {
        use Event::*;
        let (owner, at) = match event {
            ShipDestroyed { .. }
            | SoldierFell { .. }
            | ReactorDestroyed { .. }
            | Escaped { .. } => return None,
            Told(..) | Announced(_) => return None,
            Fired { owner, .. } | Blast { owner, .. } => (Some(owner), Vec3::ZERO),
            EnemyHit { by: player, .. }
            | Tracer { by: player, .. }
            | PlayerHurt { player, .. }
            | ShipBumped { player, .. }
            | ShipSpawned { player, .. }
            | Collected { player, .. }
            | Recharging { player, .. }
            | AfterburnerLit { player }
            | RifleFired { player, .. }
            | RifleReady { player }
            | TakingAim { player, .. }
            | Footfall { player, .. } => (Some(Owner::Player(player)), Vec3::ZERO),
            ShotImpact { place, .. }
            | RobotDestroyed { place, .. }
            | RobotSpotted { place, .. }
            | RobotCalling { place, .. }
            | DoorOpening { place }
            | DoorShutting { place }
            | WallBroken { place }
            | BossWarning { place, .. }
            | SwitchThrown { place }
            | OverlayBroken { place }
            | RobotMade { place } => (None, place.at),
            KeyDropped | Alarm { .. } => (None, Vec3::ZERO),
        };
        Some(Self { kind: discriminant(&event), owner, at })
    }
}

impl Ledger {
    /// The nearest guess in time that this event can be.
    fn find(&self, likeness: Likeness, tick: u32) -> Option<usize> {
        let is_like = |guess: &Guess| {
            (guess.likeness.kind, guess.likeness.owner) == (likeness.kind, likeness.owner)
                && guess.likeness.at.distance(likeness.at) < REACH
                && guess.tick.abs_diff(tick) <= DRIFT
                && !guess.has_recurred
        };
        let like = (0..self.guessed.len()).filter(|&index| is_like(&self.guessed[index]));
        like.min_by_key(|&index| self.guessed[index].tick.abs_diff(tick))
    }

    /// To be called before the ticks from `tick` on are confirmed or guessed again.
    pub fn rewind(&mut self, tick: u32) {
        self.guessed.retain(|guess| guess.tick + DRIFT >= tick);
        self.guessed.iter_mut().for_each(|guess| guess.has_recurred = false);
    }

    pub fn confirm(&mut self, tick: u32, event: Event) {
        match Likeness::of(event).and_then(|likeness| self.find(likeness, tick)) {
            Some(index) => _ = self.guessed.swap_remove(index),
            None => self.fresh.push(event),
        }
    }

    pub fn guess(&mut self, tick: u32, event: Event) {
        let Some(likeness) = Likeness::of(event) else { return };
        let guess = Guess { likeness, tick, has_recurred: true };
        match self.find(likeness, tick) {
            Some(index) => self.guessed[index] = guess,
            None => {
                self.guessed.push(guess);
                self.fresh.push(event);
            }
        }
    }
}
