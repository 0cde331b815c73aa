//! The kinds of robot, and how far their calls and noises carry.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr, VariantNames};

use super::bosses::{BORER, WARDEN};
use super::{Attention, BossTuning, HABITS, Habit, Kinds, ShotKind, ShotTuning};

/// How far noises carry along the way through open portals.
#[derive(Debug)]
pub struct NoiseTuning {
    pub shot: f32,
    pub blast: f32,
}

pub const NOISE: NoiseTuning = NoiseTuning { shot: 90.0, blast: 130.0 };

#[derive(Debug)]
pub struct FlockTuning {
    /// How far a call carries along the way through open portals.
    pub call_range: f32,
    /// How long a robot takes to pass on a peer's word.
    pub relay_time: f32,
    /// A sighting this old is passed on no more.
    pub stale: f32,
    /// A robot that has just lost the player accepts only a report that is this much newer than its own.
    pub news: f32,
    /// How far a call carries by a second way, round to the ship's other side.
    pub flank_range: f32,
    /// Hunters that are this near and in view of each other are a pack, and stay one for `pack_time`.
    pub pack_range: f32,
    pub pack_time: f32,
    /// A robot that answers a call waits this far along its way from the ship, unless the ship is
    /// faster than `fleeing_speed`.
    pub gather_range: f32,
    pub fleeing_speed: f32,
    /// All that wait rush together, once in this many ticks. One that has come the short way
    /// first waits `least_wait`, for those that go round.
    pub rush_interval: u64,
    pub least_wait: f32,
    /// How far round its best guess a pack spreads its fire, as a fraction of the ship's flight meanwhile.
    pub spread: f32,
    /// Multiplies the distance that a robot likes.
    pub standoff: f32,
    /// The speed of a pack's bolts, as a multiple of a fast ship's, at a lead of 1.
    pub overtaking: f32,
}

pub const FLOCK: FlockTuning = FlockTuning {
    call_range: 280.0,
    relay_time: 0.5,
    stale: 6.0,
    news: 0.5,
    flank_range: 480.0,
    pack_range: 90.0,
    pack_time: 4.0,
    gather_range: 170.0,
    fleeing_speed: 48.0,
    rush_interval: 128,
    least_wait: 1.0,
    spread: 0.6,
    standoff: 0.75,
    overtaking: 1.7,
};

/// No robot sees further.
pub const LONGEST_SIGHT: f32 = 300.0;

/// What a robot does with word of the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumIter, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Tactic {
    #[default]
    Hunt,
    /// Waits in the dark until he is near.
    Ambush,
    /// Runs, and fires behind it.
    Flee,
}

/// The kinds of robot. The names are those of the `.mine` format.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumIter,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum RobotKind {
    /// Frail and far-sighted; it calls quickly, from afar.
    Scout,
    /// Fires short bursts from middle range.
    Gunner,
    /// Has no gun, and charges.
    Rammer,
    /// Slow and tough, with homing missiles.
    Heavy,
    /// Lies in wait, and fires long bursts from close by.
    Ambusher,
    /// Flees, and drops mines behind it.
    MineLayer,
    /// A boring machine, which charges. Its end starts the countdown, as a reactor's does.
    Boss,
    /// Descent II's friendly robot, which leads the way. It takes part only in a level of Descent's.
    Guide,
    /// A boss that keeps its distance, and fills the room with bolts and mines.
    Warden,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RobotTuning {
    pub hit_points: f32,
    pub radius: f32,
    /// As a multiple of the ship's.
    pub mass: f32,
    pub speed: f32,
    /// Its speed in a pack.
    pub chase_speed: f32,
    pub turn_rate: f32,
    pub sight_range: f32,
    /// The cosine of the angle from straight ahead to the edge of its view.
    pub view_cosine: f32,
    /// How near to the player it likes to be.
    pub standoff: f32,
    /// `None` for one that rams.
    pub weapon: Option<ShotKind>,
    /// The number of that weapon, if a file of kinds has added it.
    pub weapon_variant: Option<u8>,
    /// What it aims by.
    pub shot: ShotTuning,
    /// Multiplies the damage of its weapon, for one of Descent's.
    pub shot_power: Option<f32>,
    /// Shots in a burst.
    pub burst: u8,
    /// The wait after a burst, or after a ram.
    pub reload: f32,
    pub ram_damage: f32,
    pub tactic: Tactic,
    /// From first sight until its call goes out; `None` for one that never calls.
    pub call_time: Option<f32>,
    /// The fraction of its speed at which it dodges.
    pub nimbleness: f32,
    pub boss: Option<&'static BossTuning>,
    /// `None` goes by its hit points.
    pub score: Option<u32>,
    /// One whose habit is to flee or to snipe does, whatever its kind.
    pub opens_doors: bool,
    /// Its ram takes the ship's weapons, and does no harm.
    pub steals: bool,
}

impl RobotTuning {
    /// The habit that a robot of this kind starts with, if the map gives it `habit`.
    #[inline]
    pub fn resolve_habit(&self, habit: Habit) -> Habit {
        if self.boss.is_some() || self.steals { Habit::Normal } else { habit }
    }

    #[inline]
    pub fn can_open_doors(&self, habit: Habit) -> bool {
        self.opens_doors || matches!(habit, Habit::Flee | Habit::Snipe)
    }

    pub fn get_tactic(&self, habit: Habit) -> Tactic {
        match habit {
            Habit::Hide => Tactic::Ambush,
            Habit::Flee => Tactic::Flee,
            _ => self.tactic,
        }
    }

    /// Its senses while it is neither asleep, at work nor lying in wait.
    pub fn get_attention(&self, habit: Habit) -> Attention {
        /// An ambusher that has sprung sees this many times as far.
        const SPRUNG_SIGHT: f32 = 2.5;
        let sight_scale = match habit {
            _ if self.tactic == Tactic::Ambush => SPRUNG_SIGHT,
            Habit::Snipe => HABITS.sniper_sight,
            _ => 1.0,
        };
        Attention {
            sight_range: (self.sight_range * sight_scale).min(LONGEST_SIGHT),
            view_cosine: self.view_cosine,
            hearing: 1.0,
        }
    }
}

impl RobotKind {
    #[inline]
    pub fn is_boss(self) -> bool {
        self.boss().is_some()
    }

    pub(super) fn boss(self) -> Option<&'static BossTuning> {
        match self {
            Self::Boss => Some(&BORER),
            Self::Warden => Some(&WARDEN),
            _ => None,
        }
    }

    /// As it is built in. A level may have other figures for it.
    #[inline]
    pub fn tuning(self) -> &'static RobotTuning {
        &Kinds::built_in().robots[self.into()].tuning
    }
}
