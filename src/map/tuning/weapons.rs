//! Shots, and the ship's guns and launchers.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, EnumIter};

use super::Kinds;

/// A kind of shot.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumIter, strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum ShotKind {
    Laser,
    Bullet,
    Pellet,
    Plasma,
    Charge,
    Rocket,
    Seeker,
    ProximityMine,
    Splitter,
    /// What a splitter bursts into.
    Sliver,
    HeavyMissile,
    Flare,
    /// The kinds before this one are the ship's.
    Dart,
    Bolt,
    Missile,
    #[serde(rename = "mine")]
    #[strum(serialize = "mine")]
    RobotMine,
    /// A mine that the level's author laid.
    LaidMine,
    /// A boss's. It cannot be shot down.
    Shell,
    /// The arena's. Its damage is a statistic of whoever fires it.
    Rifle,
    /// A missile of one of Descent's robots that flies straight.
    RobotRocket,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ShotTuning {
    /// To what it hits.
    pub damage: f32,
    pub speed: f32,
    pub radius: f32,
    /// The speed that a hit gives to a body of the ship's mass.
    pub push: f32,
    pub lifetime: f32,
    /// How far its blast reaches, and the damage at the middle.
    pub blast_radius: f32,
    pub blast_damage: f32,
    /// How near to an enemy's hull a mine goes off.
    pub proximity_radius: f32,
    /// How fast it turns after an enemy that it can see.
    pub homing: f32,
    /// The fraction of its speed that it loses in a tick.
    pub drag: f32,
}

impl ShotKind {
    /// As it is built in. A level may have other figures for it.
    #[inline]
    pub fn tuning(self) -> &'static ShotTuning {
        &Kinds::built_in().weapons.get(self, None).tuning
    }

    /// Whether a robot can be armed with it.
    #[inline]
    pub fn is_robots(self) -> bool {
        !self.is_ships() && !matches!(self, Self::LaidMine | Self::Rifle)
    }

    #[inline]
    pub fn is_ships(self) -> bool {
        (self as u8) < Self::Dart as u8
    }

    pub fn explodes(self) -> bool {
        self.is_mine()
            || matches!(
                self,
                Self::Rocket
                    | Self::Seeker
                    | Self::Splitter
                    | Self::HeavyMissile
                    | Self::Missile
                    | Self::Shell
                    | Self::RobotRocket
            )
    }

    #[inline]
    pub fn can_be_shot_down(self) -> bool {
        self.explodes() && self != Self::Shell
    }

    #[inline]
    pub fn is_mine(self) -> bool {
        matches!(self, Self::ProximityMine | Self::RobotMine | Self::LaidMine)
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumIter, EnumCount,
)]
#[serde(rename_all = "kebab-case")]
pub enum Primary {
    #[default]
    Laser,
    Rapid,
    Spread,
    Plasma,
    Charge,
}

#[derive(Debug)]
pub struct Gun {
    pub name: &'static str,
    pub weapon: ShotKind,
    pub interval: f32,
    /// For each firing. The rapid gun takes a round of ammunition instead.
    pub energy: f32,
}

impl Primary {
    pub const fn gun(self) -> &'static Gun {
        match self {
            Self::Laser => {
                &Gun { name: "laser", weapon: ShotKind::Laser, interval: 0.25, energy: 0.4 }
            }
            Self::Rapid => {
                &Gun { name: "rapid gun", weapon: ShotKind::Bullet, interval: 0.05, energy: 0.0 }
            }
            Self::Spread => {
                &Gun { name: "spread", weapon: ShotKind::Pellet, interval: 0.2, energy: 0.5 }
            }
            Self::Plasma => {
                &Gun { name: "plasma", weapon: ShotKind::Plasma, interval: 0.15, energy: 0.7 }
            }
            Self::Charge => {
                &Gun { name: "charge", weapon: ShotKind::Charge, interval: 0.6, energy: 2.0 }
            }
        }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumIter,
    EnumCount,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Secondary {
    #[default]
    Rocket,
    Homing,
    Mine,
    Splitter,
    Heavy,
}

#[derive(Debug)]
pub struct Launcher {
    pub name: &'static str,
    pub weapon: ShotKind,
    pub interval: f32,
    /// The most that the ship carries.
    pub most: u16,
}

impl Secondary {
    pub const fn launcher(self) -> &'static Launcher {
        match self {
            Self::Rocket => {
                &Launcher { name: "rocket", weapon: ShotKind::Rocket, interval: 0.5, most: 20 }
            }
            Self::Homing => {
                &Launcher { name: "homing", weapon: ShotKind::Seeker, interval: 0.5, most: 12 }
            }
            Self::Mine => {
                &Launcher { name: "mine", weapon: ShotKind::ProximityMine, interval: 0.4, most: 12 }
            }
            Self::Splitter => {
                &Launcher { name: "splitter", weapon: ShotKind::Splitter, interval: 1.0, most: 5 }
            }
            Self::Heavy => {
                &Launcher { name: "heavy", weapon: ShotKind::HeavyMissile, interval: 1.5, most: 5 }
            }
        }
    }
}

#[derive(Debug)]
pub struct ArmsTuning {
    pub laser_upgrades: u8,
    /// The fraction of the laser's damage that each upgrade adds.
    pub laser_upgrade_bonus: f32,
    /// Each of a quad laser's four bolts, as a fraction of a twin's.
    pub quad: f32,
    /// With no energy the laser still fires, this many times as slowly.
    pub drained: f32,
    /// How far a bullet may stray and how far apart pellets fly, for each unit of their flight.
    pub bullet_scatter: f32,
    pub pellet_spread: f32,
    /// The time to a full charge.
    pub charge_time: f32,
    pub charge_energy_per_second: f32,
    /// Multiplies the damage of a full charge.
    pub full_charge_power: f32,
    /// The fraction of its power that a charge keeps after passing through a robot.
    pub pierce: f32,
    pub slivers: usize,
    pub flare_interval: f32,
    pub flare_energy: f32,
    /// What a rapid gun or a box of ammunition brings.
    pub rounds_per_pickup: u16,
    pub max_rounds: u16,
    /// How many missiles or mines a pack holds.
    pub pack: u16,
}

pub const ARMS: ArmsTuning = ArmsTuning {
    laser_upgrades: 3,
    laser_upgrade_bonus: 0.1,
    quad: 0.75,
    drained: 2.0,
    bullet_scatter: 0.012,
    pellet_spread: 0.075,
    charge_time: 1.5,
    charge_energy_per_second: 3.0,
    full_charge_power: 4.0,
    pierce: 0.75,
    slivers: 6,
    flare_interval: 0.3,
    flare_energy: 0.5,
    rounds_per_pickup: 250,
    max_rounds: 1000,
    pack: 4,
};
