//! Turns the state of a duel into what one soldier can tell of it.

use glam::Vec2;
use winze_map::Layout;
use winze_map::tuning::SOLDIER;

use super::cover::outline;
use super::mind::{Senses, Sighting};
use super::soldier::Soldier;

/// Half the width of what shows of a body, in cells.
const SHOULDER: f32 = 0.22;
/// At this distance, in cells, he feels the other without seeing him.
const TOUCH: f32 = 0.7;

pub fn senses(layout: &Layout, own: &Soldier, other: &Soldier) -> Senses {
    let (eye, body) = (own.stance.at, other.stance.at);
    let distance = eye.distance(body);
    let is_ahead = (body - eye).dot(own.stance.forward()) >= distance * SOLDIER.view_cosine;
    let showing = is_ahead.then(|| {
        outline(body, eye, SHOULDER).into_iter().find(|&part| layout.is_in_sight(eye, part))
    });
    Senses {
        stance: own.stance,
        speed: own.stats.speed,
        reload: own.reload,
        was_hit: own.since_hit == 0.0,
        sighting: showing.flatten().map(|showing| Sighting {
            at: body,
            showing,
            velocity: other.velocity,
        }),
        gunfire: distance < other.noise && other.since_shot == 0.0,
        noise: (distance < other.noise.max(TOUCH)).then(|| heard_at(body)),
    }
}

/// The ear tells no more than the cell.
pub fn heard_at(source: Vec2) -> Vec2 {
    source.floor() + 0.5
}
