//! A body on foot: either player's.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};
use serde::Serialize;
use winze_map::Layout;
use winze_map::tuning::{SOLDIER, Stats, TICK};
use winze_world::{Body, Place, math};

use crate::Command;

/// How far up or down he can look, in radians.
const STEEPEST: f32 = 1.45;
/// The fraction of the angle to where it wants to look that a program turns in a tick, and the most,
/// in radians.
const TURN_RESPONSE: f32 = 0.2;
const FASTEST_TURN: f32 = 7.0 * TICK;
/// The spheres that shots hit, from the shins to the head: each one's height and radius, in units.
const SPHERES: [(f32, f32); 6] =
    [(2.0, 2.1), (4.4, 2.1), (6.8, 2.3), (9.0, 2.5), (11.0, 2.6), (13.8, 1.5)];

/// Where he stands and looks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Stance {
    pub at: Vec2,
    /// In radians to the left of straight up the grid.
    pub yaw: f32,
    /// In radians above level.
    pub pitch: f32,
}

/// The same angle, from -π to π.
pub fn wrapped(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}

/// The yaw that looks along a direction on the grid.
pub fn yaw_of(direction: Vec2) -> f32 {
    libm::atan2f(-direction.x, -direction.y)
}

impl Stance {
    pub fn forward(&self) -> Vec2 {
        let (sin, cos) = libm::sincosf(self.yaw);
        Vec2::new(-sin, -cos)
    }

    pub fn orientation(&self) -> Quat {
        math::rotation(Vec3::Y * self.yaw) * math::rotation(Vec3::X * self.pitch)
    }

    /// Turned by the mouse.
    pub fn looked(self, look: Vec2) -> Self {
        Self {
            yaw: wrapped(self.yaw + look.y),
            pitch: (self.pitch + look.x).clamp(-STEEPEST, STEEPEST),
            ..self
        }
    }

    /// Turns towards a pitch and yaw as a hand on a mouse would, and moves along `way` on the grid.
    pub fn command(&self, wanted: Vec2, way: Vec2, fire: bool) -> Command {
        let off = Vec2::new(wanted.x - self.pitch, wrapped(wanted.y - self.yaw));
        let look = if fire { off } else { (off * TURN_RESPONSE).clamp_length_max(FASTEST_TURN) };
        let forward = self.looked(look).forward();
        let thrust = Vec3::new(way.dot(forward.perp()), 0.0, -way.dot(forward));
        Command { thrust, look, fire, ..Command::default() }
    }

    pub fn eye(&self, layout: &Layout) -> Place {
        layout.place(self.at, SOLDIER.eye)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Soldier {
    pub stance: Stance,
    /// A tick ago, but for the mouse's turn, which has been shown already.
    #[serde(skip)]
    pub previous: Stance,
    /// In cells a second.
    pub velocity: Vec2,
    pub stats: Stats,
    pub health: f32,
    /// The seconds until he can fire again.
    pub reload: f32,
    /// How many steps he has taken, and what part of the next.
    pub steps: f32,
    /// How far the noise that he made in the last tick carries, in cells.
    pub noise: f32,
    pub since_shot: f32,
    pub since_hit: f32,
    /// As in his last [`Command`].
    pub aim_progress: f32,
    pub is_relaxed: bool,
    pub shots: u32,
    pub hits: u32,
}

impl Soldier {
    pub fn new(at: Vec2, facing: Vec2, stats: Stats) -> Self {
        let stance = Stance { at, yaw: yaw_of(facing), pitch: 0.0 };
        Self {
            stance,
            previous: stance,
            velocity: Vec2::ZERO,
            stats,
            health: stats.health,
            reload: 0.0,
            steps: 0.0,
            noise: 0.0,
            since_shot: f32::MAX,
            since_hit: f32::MAX,
            aim_progress: 0.0,
            is_relaxed: false,
            shots: 0,
            hits: 0,
        }
    }

    pub fn is_down(&self) -> bool {
        self.health <= 0.0
    }

    /// Gives the health that he has lost, or would have lost if he were not protected.
    pub fn take_hit(&mut self, power: f32, is_protected: bool) -> f32 {
        self.since_hit = 0.0;
        if is_protected {
            return power;
        }
        let damage = power.min(self.health);
        self.health -= damage;
        damage
    }

    pub fn is_running(&self) -> bool {
        self.velocity.length() > self.stats.speed * 1.15
    }

    /// How far a shot fired now may stray, for each unit that it flies.
    pub fn unsteadiness(&self) -> f32 {
        let pace = self.velocity.length() / (self.stats.speed * SOLDIER.run);
        SOLDIER.running_scatter * pace * pace * pace
    }

    pub fn spheres(&self, layout: &Layout) -> impl Iterator<Item = Body> {
        SPHERES.into_iter().map(|(height, radius)| Body {
            place: layout.place(self.stance.at, height),
            velocity: Vec3::ZERO,
            radius,
        })
    }

    /// Turns and moves for one tick. `other` is where the other soldier stands. True at a footfall.
    pub fn walk(&mut self, layout: &Layout, command: &Command, other: Option<Vec2>) -> bool {
        self.previous = self.stance.looked(command.look);
        self.stance =
            self.previous.looked(command.turn.truncate() * SOLDIER.turn_rate.to_radians() * TICK);
        self.reload = (self.reload - TICK).max(0.0);
        (self.since_shot, self.since_hit) = (self.since_shot + TICK, self.since_hit + TICK);

        let forward = self.stance.forward();
        let wanted =
            (forward.perp() * command.thrust.x - forward * command.thrust.z).clamp_length_max(1.0);
        let pace = self.stats.speed * if command.run { SOLDIER.run } else { 1.0 };
        let start = self.stance.at;
        self.stance.at =
            slide(layout, start, self.velocity.lerp(wanted * pace, SOLDIER.grip) * TICK, other);
        self.velocity = (self.stance.at - start) / TICK;

        let step = if self.is_running() { SOLDIER.running_step } else { SOLDIER.walking_step };
        let before = self.steps;
        self.steps += start.distance(self.stance.at) / step.length;
        let footfall = self.steps.floor() > before.floor();
        self.noise = if footfall { step.heard_within } else { 0.0 };
        footfall
    }
}

/// Moves, and is pushed out of whatever that puts him in, which leaves the part of the motion that
/// runs along it. A tick's motion is always less than his radius.
fn slide(layout: &Layout, start: Vec2, motion: Vec2, other: Option<Vec2>) -> Vec2 {
    let away = |at: Vec2, from: Vec2, least: f32| {
        if at.distance_squared(from) < least * least {
            from + (at - from).normalize_or(Vec2::X) * least
        } else {
            at
        }
    };
    let radius = SOLDIER.radius;
    let neighbour =
        other.filter(|other| (other.as_ivec2() - start.as_ivec2()).abs().max_element() <= 1);
    let mut at =
        neighbour.map_or(start + motion, |other| away(start + motion, other, 2.0 * radius));
    // Faces come before corners, so that he does not catch on the seam between two obstacles.
    for by_faces in [true, false] {
        for obstacle in layout.obstacles_around(start) {
            let nearest = obstacle.nearest(at);
            if nearest.cmpeq(at).any() == by_faces {
                at = away(at, nearest, radius);
            }
        }
    }
    at = at.clamp(Vec2::splat(radius), layout.size().as_vec2() - radius);
    let is_wedged = neighbour.is_some_and(|other| at.distance(other) < 2.0 * radius - 1e-3);
    if is_wedged || !layout.has_room(at, radius) { start } else { at }
}
