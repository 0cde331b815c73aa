//! The bosses: their armour, their phases and their attacks.

use glam::{Vec3, vec3};
use serde::{Deserialize, Serialize};

use super::RobotKind::{self, Gunner, Rammer, Scout};

/// What a boss does besides firing its gun. Each is announced first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BossAttack {
    /// Rushes in a straight line, and bursts the rock where it strikes.
    Charge,
    /// A shell that cannot be shot down, and bursts where the ship was.
    Shell,
    /// A flat fan of bolts.
    Fan,
    /// A ring of homing missiles.
    Swarm,
    /// Throws mines round the ship.
    Mines,
}

#[derive(Debug)]
pub struct BossPhase {
    /// In turn.
    pub attacks: &'static [BossAttack],
    /// The wait between two of them.
    pub rest: f32,
    /// Released as the phase begins. They shield the boss while any of them lives.
    pub escort: &'static [RobotKind],
}

#[derive(Debug)]
pub struct BossTuning {
    /// What the HUD calls it.
    pub title: &'static str,
    /// The directions from its middle in which it has no armour. -z is ahead.
    pub vents: &'static [Vec3],
    /// Each takes an equal share of its hit points.
    pub phases: [BossPhase; 3],
}

#[derive(Debug)]
pub struct BossFightTuning {
    /// The fraction of a hit that gets through armour.
    pub armour: f32,
    /// A hit within the angle of this cosine from a vent, or from an open mouth, meets no armour.
    pub vent_cosine: f32,
    /// How long an attack is announced for, and for how much of the end of that its aim is fixed.
    pub warning: f32,
    pub fixed_aim: f32,
    /// How long it lies still afterwards, with its mouth open.
    pub recovery: f32,
    /// The longest that an escort shields it.
    pub shield_time: f32,
    pub charge_speed: f32,
    pub charge_time: f32,
    /// The bolts of a fan, and how far the outermost stray for each unit that they fly.
    pub fan: u8,
    pub fan_spread: f32,
    pub swarm: u8,
    /// The mines of a throw, and how far from the ship they come to rest.
    pub mines: u8,
    pub mine_spread: f32,
}

pub const BOSS_FIGHT: BossFightTuning = BossFightTuning {
    armour: 0.2,
    vent_cosine: 0.6,
    warning: 1.7,
    fixed_aim: 0.5,
    recovery: 2.2,
    shield_time: 14.0,
    charge_speed: 80.0,
    charge_time: 1.8,
    fan: 11,
    fan_spread: 0.55,
    swarm: 4,
    mines: 5,
    mine_spread: 26.0,
};

pub(super) const BORER: BossTuning = {
    use BossAttack::*;
    BossTuning {
        title: "the borer",
        vents: &[Vec3::Z],
        phases: [
            BossPhase { attacks: &[Charge, Shell], rest: 5.0, escort: &[] },
            BossPhase {
                attacks: &[Swarm, Charge, Shell],
                rest: 4.0,
                escort: &[Rammer, Gunner, Rammer],
            },
            BossPhase {
                attacks: &[Charge, Shell, Charge, Swarm],
                rest: 3.0,
                escort: &[Rammer, Gunner, Scout, Gunner],
            },
        ],
    }
};

pub(super) const WARDEN: BossTuning = {
    use BossAttack::*;
    BossTuning {
        title: "the warden",
        vents: &[vec3(1.0, 0.0, 0.0), vec3(-1.0, 0.0, 0.0)],
        phases: [
            BossPhase { attacks: &[Fan, Shell], rest: 4.5, escort: &[] },
            BossPhase {
                attacks: &[Mines, Fan, Shell],
                rest: 3.5,
                escort: &[Scout, Gunner, Gunner],
            },
            BossPhase {
                attacks: &[Fan, Swarm, Shell, Fan, Mines],
                rest: 2.5,
                escort: &[Gunner, Scout, Gunner, Gunner],
            },
        ],
    }
};
