//! All that a mind is told, and what it makes of it.

use glam::Vec2;
use serde::Serialize;
use winze_map::tuning::{TACTICS, TICK};

use super::Stance;

/// One tick's knowledge of his own body, and whatever he sees or hears of the other's.
#[derive(Clone, Copy, Debug)]
pub struct Senses {
    pub stance: Stance,
    /// His walking speed.
    pub speed: f32,
    pub reload: f32,
    pub was_hit: bool,
    pub sighting: Option<Sighting>,
    pub noise: Option<Vec2>,
    /// Whether that noise is a shot.
    pub gunfire: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub at: Vec2,
    /// The part of the body to aim at: its middle, or else what sticks out.
    pub showing: Vec2,
    pub velocity: Vec2,
}

/// Where the other was last perceived.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Belief {
    pub at: Vec2,
    pub was_seen: bool,
    /// The seconds since he last perceived the other, and since he first did.
    pub age: f32,
    pub held_for: f32,
    /// The seconds since he last heard him fire.
    pub since_shot: f32,
    /// Where the other has been keeping to, and for how many seconds.
    pub(super) camp: (Vec2, f32),
}

impl Belief {
    pub fn update(belief: &mut Option<Self>, senses: &Senses) {
        if let Some(belief) = belief {
            belief.age += TICK;
            belief.held_for += TICK;
            belief.since_shot += TICK;
            belief.camp.1 += TICK;
        }
        let Some(at) = senses.sighting.map(|sighting| sighting.at).or(senses.noise) else { return };
        let camp = belief
            .map(|belief| belief.camp)
            .filter(|(camp, _)| camp.distance(at) < TACTICS.camp_radius);
        *belief = Some(Self {
            at,
            was_seen: senses.sighting.is_some(),
            age: 0.0,
            held_for: belief.map_or(0.0, |belief| belief.held_for),
            since_shot: if senses.gunfire {
                0.0
            } else {
                belief.map_or(f32::MAX, |belief| belief.since_shot)
            },
            camp: camp.unwrap_or((at, 0.0)),
        });
    }

    /// How long the other is known to have stayed in one place.
    pub(super) fn camped_for(&self) -> f32 {
        self.camp.1 - self.age
    }
}
