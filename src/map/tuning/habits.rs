//! What robots do while they know of no ship, and how that bears on their senses.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr, VariantNames};

/// How a robot spends its time. The names are those of the `.mine` format.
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
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Habit {
    /// Waits at its post.
    #[default]
    Normal,
    /// A guard. It looks from side to side, and a noise turns it but does not draw it away.
    Still,
    /// Lies in wait, as an ambusher does.
    Hide,
    /// Runs, as a mine-layer does.
    Flee,
    /// Sees further, and fights from further off.
    Snipe,
    /// Flies to and fro along the way that it faces.
    Patrol,
    /// Searches for longer where it has lost a ship.
    Follow,
    /// Cuts at the rock that it faces, and notices little else.
    Work,
    /// Wakes to a call, a hit, a blast close by, or a ship that nearly touches it.
    Sleep,
}

/// What a robot that is busy, asleep or hiding can perceive.
#[derive(Clone, Copy, Debug)]
pub struct Attention {
    /// It sees no further than this.
    pub sight_range: f32,
    /// As in `RobotTuning`.
    pub view_cosine: f32,
    /// The fraction of a noise's range from which it hears it.
    pub hearing: f32,
}

#[derive(Debug)]
pub struct HabitTuning {
    pub asleep: Attention,
    pub at_work: Attention,
    pub hiding: Attention,
    /// Multiply a sniper's range of sight, and the distance that it likes.
    pub sniper_sight: f32,
    pub sniper_standoff: f32,
    /// Multiplies the time that a follower searches for.
    pub follower_search: f32,
    /// The longest that a patrol's beat is, and the fraction of its speed at which it flies that.
    pub beat_length: f32,
    pub patrol_speed: f32,
    /// How far a guard looks to each side, for each unit ahead, and the time from side to side and back.
    pub guard_sweep: f32,
    pub guard_period: f32,
}

pub const HABITS: HabitTuning = HabitTuning {
    asleep: Attention { sight_range: 20.0, view_cosine: -1.0, hearing: 0.3 },
    at_work: Attention { sight_range: 120.0, view_cosine: 0.5, hearing: 0.6 },
    hiding: Attention { sight_range: 55.0, view_cosine: -0.8, hearing: 1.0 },
    sniper_sight: 1.5,
    sniper_standoff: 2.0,
    follower_search: 2.5,
    beat_length: 260.0,
    patrol_speed: 0.55,
    guard_sweep: 0.9,
    guard_period: 9.0,
};
