//! How the ship answers its controls.

use glam::{Quat, Vec2, Vec3};
use serde::Serialize;
use winze_map::Pose;
use winze_map::tuning::{SHIP, SUPPLY, TICK};
use winze_world::{Body, Place, math};

use super::Inventory;
use super::guns::Guns;
use crate::Command;

/// The afterburner lights only with this fraction in it, so that it does not stutter when empty.
const LEAST_BURN: f32 = 0.25;

#[derive(Clone, Debug, Serialize)]
pub struct Ship {
    pub body: Body,
    pub orientation: Quat,
    /// Radians a second about its own axes.
    pub spin: Vec3,
    pub shields: f32,
    pub inventory: Inventory,
    pub guns: Guns,
    pub miners: u32,
    /// How full the afterburner is, of 1, and whether it is burning.
    pub afterburner: f32,
    pub is_boosting: bool,
    pub headlight: bool,
    /// In seconds.
    pub cloaked_for: f32,
    pub invulnerable_for: f32,
    pub wrecked_for: Option<f32>,
    pub(super) since_burn: f32,
    pub(super) since_refusal: f32,
    /// Where it was a tick ago, for drawing between ticks.
    #[serde(skip)]
    pub previous: Place,
    /// The orientation a tick ago with the mouse's turn made, which must never be drawn late.
    #[serde(skip)]
    pub previous_orientation: Quat,
}

impl Ship {
    pub fn new(start: Pose) -> Self {
        Self {
            body: Body { place: start.place, velocity: Vec3::ZERO, radius: SHIP.radius },
            orientation: start.orientation(),
            spin: Vec3::ZERO,
            shields: SHIP.shields,
            inventory: Inventory::default(),
            guns: Guns::default(),
            miners: 0,
            afterburner: 1.0,
            is_boosting: false,
            headlight: false,
            cloaked_for: 0.0,
            invulnerable_for: 0.0,
            wrecked_for: None,
            since_burn: f32::MAX,
            since_refusal: f32::MAX,
            previous: start.place,
            previous_orientation: start.orientation(),
        }
    }

    pub fn forward(&self) -> Vec3 {
        self.orientation * Vec3::NEG_Z
    }

    /// An orientation after the mouse's turn.
    pub fn looked(orientation: Quat, look: Vec2) -> Quat {
        orientation * math::rotation(look.extend(0.0))
    }

    pub(super) fn store_previous_pose(&mut self) {
        (self.previous, self.previous_orientation) = (self.body.place, self.orientation);
    }

    /// The afterburner, the headlight, and all that wears off. True as the afterburner lights.
    pub(super) fn run_systems(&mut self, command: &Command) -> bool {
        let (burn_time, refill_time) = (SUPPLY.afterburner_time, SUPPLY.afterburner_refill_time);
        let was_boosting = self.is_boosting;
        self.is_boosting =
            command.run && self.afterburner > if was_boosting { 0.0 } else { LEAST_BURN };
        let refill = if self.inventory.tuned_afterburner { 2.0 } else { 1.0 } / refill_time;
        self.afterburner = (self.afterburner
            + TICK * if self.is_boosting { -1.0 / burn_time } else { refill })
        .clamp(0.0, 1.0);

        self.headlight = (self.headlight != command.headlight)
            && (self.inventory.energy > 0.0 || self.inventory.free_headlight);
        if self.headlight && !self.inventory.free_headlight {
            self.inventory.energy = (self.inventory.energy - SUPPLY.headlight * TICK).max(0.0);
        }
        for seconds in [&mut self.cloaked_for, &mut self.invulnerable_for] {
            *seconds = (*seconds - TICK).max(0.0);
        }
        (self.since_burn, self.since_refusal) = (self.since_burn + TICK, self.since_refusal + TICK);
        self.is_boosting && !was_boosting
    }

    /// Turns, and changes the velocity. The axes add up, so flying along three at once is fastest.
    pub(super) fn steer(&mut self, command: &Command) {
        self.previous_orientation = Self::looked(self.orientation, command.look);
        self.spin = self.spin.lerp(command.turn * SHIP.turn_rate.to_radians(), SHIP.turn_drag);
        let turn = self.spin + Vec3::Z * self.levelling(command);
        self.orientation = (self.previous_orientation * math::rotation(turn * TICK)).normalize();

        let thrust = if self.is_boosting { command.thrust.with_z(-2.0) } else { command.thrust };
        let thrust = self.orientation * thrust * SHIP.thrust;
        self.body.velocity = (self.body.velocity + thrust) * (1.0 - SHIP.drag);
    }

    /// While it flies forward, the ship rolls its roof to the nearest of the world's axes. The
    /// result is in radians a second.
    fn levelling(&self, command: &Command) -> f32 {
        if command.turn.z != 0.0 || command.thrust.z >= 0.0 {
            return 0.0;
        }
        let up = self.orientation * Vec3::Y;
        let axis = up.abs().max_position();
        let lean = (self.orientation * Vec3::NEG_X)[axis] * up[axis].signum();
        let limit = SHIP.levelling_rate.to_radians();
        (lean * 1.5).clamp(-limit, limit) * (1.0 - command.auto_level_off)
    }
}
