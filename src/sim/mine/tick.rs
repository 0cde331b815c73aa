//! What the systems share during one tick, none of which is part of the state.

use glam::Vec3;
use winze_map::Level;
use winze_map::tuning::{BossAttack, KindId, RobotTuning};
use winze_world::math::Rng;
use winze_world::{FaceId, SightCounts, View, World};

use super::perception::Perception;
use super::separation::Separation;
use crate::{Event, PlayerId, Rules};

/// What most systems need during a tick.
pub(super) struct TickContext<'a> {
    pub level: &'a Level,
    pub rules: Rules,
    /// Counted from 1.
    pub number: u64,
    /// See [`Scratch::is_prediction`].
    pub is_prediction: bool,
    pub rng: &'a mut Rng,
    /// What has happened in this tick so far.
    pub events: &'a mut Vec<Event>,
}

impl<'a> TickContext<'a> {
    pub fn world(&self) -> &'a World {
        self.level.world()
    }

    pub fn tuning(&self, kind: KindId) -> &'a RobotTuning {
        &self.level.robot_kinds()[kind].tuning
    }

    pub fn emit(&mut self, event: Event) {
        self.events.push(event);
    }
}

/// The faces whose triggers are to fire, each with the player who crossed or shot it.
pub(super) type Triggered = Vec<(PlayerId, FaceId)>;

/// Working memory, kept between ticks only to save allocating. A clone starts empty.
#[derive(Debug, Default)]
pub struct Scratch {
    /// The tick is only a guess, and will be undone. No ship is destroyed in it, and no map is explored.
    pub is_prediction: bool,
    pub(super) perception: Perception,
    pub(super) separation: Separation,
    /// The robots that want to fire in this tick, by their index, and each shot's velocity.
    pub(super) robot_shots: Vec<(usize, Vec3)>,
    pub(super) boss_attacks: Vec<(usize, BossAttack, Vec3)>,
    pub(super) triggered: Triggered,
    pub(super) view: View,
}

impl Scratch {
    /// How much looking the robots did in the last tick.
    pub fn sight_counts(&self) -> SightCounts {
        self.perception.sight_counts()
    }
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}
