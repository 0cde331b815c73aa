//! How a soldier thinks. He is handed the arena's layout and his [`Senses`], and gives back the
//! same commands as a player. Nothing here can name the other soldier.

mod path_follower;
mod plans;
mod saved;
mod senses;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use winze_map::Layout;
use winze_map::tuning::{CELL, SOLDIER, ShotKind, Skill, TACTICS, TICK};
use winze_world::math::Rng;

use super::cover::{self, Cover};
use super::route::Route;
use super::soldier::{Stance, wrapped, yaw_of};
use crate::Command;

pub use path_follower::PathFollower;
pub use plans::random_position;
pub use senses::{Belief, Senses, Sighting};

/// The height that he aims at, in units.
const CHEST: f32 = 10.6;
/// How fast he forgets a rush, beside how fast he recognises one.
const RUSH_FADE: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
pub enum Intent {
    /// Walks to random places.
    Roam,
    /// Runs to cover.
    Cover,
    Hide,
    /// Steps out of cover to look for a shot.
    Lean,
    /// Stands, and is about to fire.
    Aim,
    /// Has just fired, and stands a moment longer.
    Recover,
    /// Runs from a threat that is too near.
    Flee,
    /// Keeps moving while he reloads, where there is no cover.
    Dodge,
    /// Runs to cover that is nearer to the threat, or on its flank.
    Press,
    /// Walks to where he last perceived the threat, and looks about.
    Check,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mind {
    skill: Skill,
    rng: Rng,
    intent: Intent,
    /// The seconds that he has had this intent, and that he will linger where it takes him.
    busy_for: f32,
    wait: f32,
    path: PathFollower,
    belief: Option<Belief>,

    cover_line: Option<[Vec2; 3]>,
    /// Grows while he sees the other, and fades when he does not.
    watched_for: f32,
    sees: bool,
    /// How far along his aim is, from 0 to 1, and how far off it will be, in standard deviations.
    readiness: f32,
    error: f32,
    /// How long this shot's wind-up is.
    wind_up: f32,
    /// The side that he last leaned out on: 1 or -1.
    side: f32,
    /// How often in a row he has leaned out and seen nobody.
    empty_looks: u32,
    /// How often in a row he has had to leave a hiding place.
    times_flanked: u32,
    /// The seconds that he has spent in view without firing back.
    harried_for: f32,
    /// Grows while the other runs at him or is too near, and fades slowly.
    rushed_for: f32,
    /// The cover that he had leaned out of, or was pressing on to, when he stopped to fire.
    interrupted: Option<[Vec2; 3]>,
    /// He has been hit since he last left cover, so the other knows where he comes out.
    is_marked: bool,
    /// How long the other had been camping when he last pressed him.
    pressed_at: f32,
}

impl Mind {
    pub fn new(skill: Skill, rng: Rng) -> Self {
        Self {
            skill,
            rng,
            intent: Intent::Roam,
            busy_for: 0.0,
            wait: 0.0,
            path: PathFollower::default(),
            belief: None,
            cover_line: None,
            watched_for: 0.0,
            sees: false,
            readiness: 0.0,
            error: 0.0,
            wind_up: skill.wind_up,
            side: 1.0,
            empty_looks: 0,
            times_flanked: 0,
            harried_for: 0.0,
            rushed_for: 0.0,
            interrupted: None,
            is_marked: false,
            pressed_at: 0.0,
        }
    }

    pub fn intent(&self) -> Intent {
        self.intent
    }

    pub fn belief(&self) -> Option<Belief> {
        self.belief
    }

    pub fn sees(&self) -> bool {
        self.sees
    }

    /// From 0 to 1 as he comes to fire.
    pub fn aim_progress(&self) -> f32 {
        self.readiness.min(1.0)
    }

    /// The way-points of the route that he is on, or has just finished.
    pub fn route(&self) -> &[Vec2] {
        self.path.route()
    }

    /// The threat as he chose his cover, the centre of that cover, and the hiding place.
    pub fn cover_line(&self) -> Option<[Vec2; 3]> {
        self.cover_line
    }

    pub fn think(&mut self, layout: &Layout, senses: &Senses) -> Command {
        Belief::update(&mut self.belief, senses);
        self.sees = senses.sighting.is_some();
        self.is_marked |= senses.was_hit;
        self.watched_for = (self.watched_for + if self.sees { TICK } else { -TICK })
            .clamp(0.0, self.skill.reaction + 0.3);
        self.harried_for = (self.harried_for + if self.sees { TICK } else { -TICK / 2.0 }).max(0.0);
        self.watch_for_rush(senses);
        self.busy_for += TICK;
        if self.path.has_arrived() {
            self.wait -= TICK;
        }
        // What he has only just perceived, he has yet to take in.
        let threat = self.belief.filter(|belief| belief.held_for >= self.skill.reaction);
        self.decide(layout, senses, threat);

        let run =
            matches!(self.intent, Intent::Cover | Intent::Flee | Intent::Press | Intent::Dodge);
        let way = self.path.steer(
            layout,
            senses.stance.at,
            senses.speed * if run { SOLDIER.run } else { 1.0 },
        );
        let wanted = self.gaze(senses, threat, way);
        let fire = self.intent == Intent::Aim
            && self.take_aim(senses, wrapped(wanted.y - senses.stance.yaw));
        if fire {
            self.follow_through();
        }
        Command { run, ..senses.stance.command(wanted, way, fire) }
    }

    /// The pitch and yaw that he wants.
    fn gaze(&self, senses: &Senses, threat: Option<Belief>, way: Vec2) -> Vec2 {
        let Stance { at, yaw, .. } = senses.stance;
        let ahead = if way == Vec2::ZERO { yaw } else { yaw_of(way) };
        let Some(threat) = threat else {
            // Something has caught his eye.
            if self.sees {
                return Vec2::new(0.0, yaw);
            }
            let glance = if way == Vec2::ZERO {
                0.12 * self.side
            } else {
                0.6 * libm::sinf(self.busy_for * 1.9)
            };
            return Vec2::new(0.0, ahead + glance);
        };
        match (self.intent, senses.sighting) {
            (Intent::Aim, Some(sighting)) => {
                sights_on(at, sighting, self.error, self.skill.spread, self.skill.slip)
            }
            (Intent::Check, None) if self.path.has_arrived() => {
                Vec2::new(0.0, yaw + 0.22 * self.side)
            }
            (Intent::Check, None) if threat.at.distance(at) < 1.5 => Vec2::new(0.0, ahead),
            _ => Vec2::new(0.0, yaw_of(threat.at - at)),
        }
    }

    /// True when the shot goes off. `off` is how far he still has to turn, in radians.
    fn take_aim(&mut self, senses: &Senses, off: f32) -> bool {
        self.readiness += TICK / self.wind_up;
        if senses.was_hit && !self.is_rushed() {
            self.readiness = (self.readiness - TACTICS.flinch).max(TICK);
        }
        // A shot that was nearly ready still goes off at a target that has just slipped away.
        let just_gone =
            self.belief.is_some_and(|belief| belief.was_seen && belief.age < self.skill.snap_shot);
        let is_sure = just_gone && self.watched_for >= self.skill.reaction;
        self.readiness >= 1.0 && is_sure && off.abs() < 0.25 && senses.reload <= TICK
    }

    fn watch_for_rush(&mut self, senses: &Senses) {
        let is_coming = senses.sighting.is_some_and(|other| {
            let (towards, distance) = (senses.stance.at - other.at).normalize_and_length();
            other.velocity.dot(towards)
                > if distance < TACTICS.too_near { 0.0 } else { TACTICS.rushing_speed }
        });
        let change = if is_coming { TICK } else { -TICK * RUSH_FADE };
        self.rushed_for = (self.rushed_for + change).clamp(0.0, 2.0 * TACTICS.rushed);
    }

    fn is_rushed(&self) -> bool {
        self.rushed_for > TACTICS.rushed
    }

    fn has_noticed(&self) -> bool {
        self.sees && self.watched_for >= self.skill.reaction
    }
}

/// The pitch and yaw of a shot that is off by `error` standard deviations. [`Skill`] explains the rest.
pub fn sights_on(at: Vec2, sighting: Sighting, error: f32, spread: f32, slip: f32) -> Vec2 {
    let flight = sighting.showing.distance(at) * CELL / ShotKind::Rifle.tuning().speed;
    let offset = sighting.showing + sighting.velocity * (flight + TICK) - at;
    let distance = offset.length().max(0.1);
    let crossing = offset.perp_dot(sighting.velocity).abs() / distance;
    let deviation = spread.to_radians() + crossing * slip / distance;
    Vec2::new(
        libm::atan2f(CHEST - SOLDIER.eye, distance * CELL),
        yaw_of(offset) + error * deviation,
    )
}
