//! All that can pass between a robot's body and its mind.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use winze_map::tuning::BossAttack;
use winze_world::Place;

use crate::PlayerId;

/// The most way-points that a robot makes out: of a sound's shortest way, and of a second one.
pub const USUAL_WAYPOINTS: usize = 18;
pub const MAX_WAYPOINTS: usize = 32;

/// Where knowledge of the player came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Sight,
    /// Another robot's sighting.
    Peer,
    /// Anything heard or bumped into.
    Noise,
    /// A shot that hit it, or that it saw go by.
    Fire,
}

/// Where a ship, or a noise that a player made, was last perceived. It is never a guess.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Belief {
    /// Whose ship it is about. `None` for a noise that is no one player's.
    pub about: Option<PlayerId>,
    pub at: Vec3,
    /// How he was moving, if he was seen.
    pub velocity: Vec3,
    /// Set if only his shot was at that place: the direction that it came from.
    pub bearing: Option<Vec3>,
    /// When he was perceived there. Passing a report on never makes it newer.
    pub tick: u64,
    pub source: Source,
    pub told_by: Option<u32>,
    /// How many robots the report has passed through.
    pub hops: u32,
}

impl Belief {
    pub fn firsthand(
        source: Source,
        about: Option<PlayerId>,
        at: Vec3,
        velocity: Vec3,
        tick: u64,
    ) -> Self {
        Self { about, at, velocity, bearing: None, tick, source, told_by: None, hops: 0 }
    }

    /// The same report, as robot `id` passes it on.
    pub fn told_by(self, id: u32) -> Self {
        Self { source: Source::Peer, told_by: Some(id), hops: self.hops.saturating_add(1), ..self }
    }
}

/// Points to fly through, the next one last. Each is reached on entering its sector.
pub type Waypoints = SmallVec<[Place; USUAL_WAYPOINTS]>;

/// A call, a signal or a noise, and the openings that it came through.
pub struct Stimulus {
    pub belief: Belief,
    pub waypoints: Waypoints,
    pub approach: Approach,
}

/// What kind of way the way-points of a [`Stimulus`] are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Approach {
    Shortest,
    /// A second one, which goes round.
    Flank,
    /// It leads through a grate that is close by.
    Barred,
}

/// What is close to a robot in one tick, and bears on its steering.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Proximity {
    /// The normal of rock that it is rubbing on.
    pub rock: Option<Vec3>,
    /// Away from the robots that are too near, and longer the nearer they are.
    pub crowding: Vec3,
    /// The way out of the path of a shot that it sees coming.
    pub dodge_direction: Option<Vec3>,
    /// It held its fire, because a peer was in the way.
    pub line_blocked: bool,
}

/// What a robot knows in each tick of its own body, and of what is close to it.
pub struct Senses {
    pub tick: u64,
    pub place: Place,
    pub forward: Vec3,
    pub touch: Proximity,
    /// A grate close ahead bars its way to where it believes the ship is.
    pub is_at_grate: bool,
    /// A boss's, counted from 0.
    pub phase: usize,
}

/// What a mind wants of its body for one tick.
#[derive(Default)]
pub struct Intent {
    pub velocity: Vec3,
    pub face: Option<Vec3>,
    /// The velocity of a shot.
    pub fire: Option<Vec3>,
    /// What a boss unleashes, and the offset to its target.
    pub attack: Option<(BossAttack, Vec3)>,
}
