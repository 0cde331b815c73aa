//! The arena's soldiers. Lengths are in cells, unless they say otherwise.

use serde::Serialize;
use strum::{EnumCount, EnumIter, IntoEnumIterator};

use super::Difficulty;

/// The side of a cell, in units.
pub const CELL: f32 = 10.0;
/// From floor to ceiling, in units.
pub const ARENA_HEIGHT: f32 = 30.0;

/// The highest round that can be asked for.
pub const LAST_ROUND: u32 = 10_000;
/// The rounds that win a duel between two players, unless they choose otherwise.
pub const ROUNDS_TO_WIN: u32 = 5;

#[derive(Clone, Copy, Debug)]
pub struct Footstep {
    pub length: f32,
    pub heard_within: f32,
}

/// A time is drawn at random from between these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TimeRange {
    pub min: f32,
    pub max: f32,
}

impl TimeRange {
    pub const NONE: Self = Self { min: 0.0, max: 0.0 };
}

#[derive(Debug)]
pub struct SoldierTuning {
    pub radius: f32,
    /// The height of his eyes, in units.
    pub eye: f32,
    /// The cosine of the angle from straight ahead to the edge of his view.
    pub view_cosine: f32,
    /// Running, as a multiple of walking.
    pub run: f32,
    /// The fraction of the way to the speed that he wants that he gets in a tick.
    pub grip: f32,
    /// The rate of turning by key.
    pub turn_rate: f32,
    pub walking_step: Footstep,
    pub running_step: Footstep,
    /// How far a shot is heard.
    pub shot_noise: f32,
    /// How far a shot at a full run may stray, for each cell that it flies.
    pub running_scatter: f32,
}

pub const SOLDIER: SoldierTuning = SoldierTuning {
    radius: 0.3,
    eye: 13.7,
    view_cosine: 0.35,
    run: 1.7,
    grip: 0.2,
    turn_rate: 140.0,
    walking_step: Footstep { length: 1.05, heard_within: 4.5 },
    running_step: Footstep { length: 1.45, heard_within: 12.0 },
    shot_noise: 60.0,
    running_scatter: 0.07,
};

/// What an experience point can buy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Stat {
    Power,
    FireRate,
    Health,
    Speed,
}

/// How many points have gone to each [`Stat`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Points(pub [u32; Stat::COUNT]);

impl Points {
    /// Dealt out in turn, from the first statistic on.
    pub fn spent_evenly(count: u32) -> Self {
        Self([3, 2, 1, 0].map(|ahead| (count + ahead) / 4))
    }

    /// The first of those with the fewest points.
    pub fn scarcest(self) -> Stat {
        Stat::iter().min_by_key(|&stat| self.0[stat as usize]).unwrap_or(Stat::Power)
    }

    pub fn plus(mut self, stat: Stat) -> Self {
        self.0[stat as usize] += 1;
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Stats {
    /// The damage of a hit.
    pub power: f32,
    /// The wait between shots.
    pub reload: f32,
    pub health: f32,
    /// At a walk.
    pub speed: f32,
}

/// Rises from 0 towards 1, and is half way at `half`.
fn levelling_off(steps: f32, half: f32) -> f32 {
    steps / (steps + half)
}

impl Stats {
    pub fn of_player(Points(points): Points) -> Self {
        let [power, fire_rate, health, speed] = points.map(|count| count as f32);
        Self {
            power: 25.0 + 3.0 * power,
            reload: 2.8 / (1.0 + 0.35 * fire_rate),
            health: 100.0 + 14.0 * health,
            speed: 2.4 + 6.0 * levelling_off(speed, 11.0),
        }
    }

    pub fn of_opponent(round: u32, difficulty: &Difficulty) -> Self {
        let won = round.saturating_sub(1) as f32;
        Self {
            power: (26.0 + 1.7 * won) * difficulty.damage,
            reload: 2.4 * difficulty.reload / (1.0 + 0.07 * won),
            health: 105.0 + 7.0 * won,
            speed: 2.2 + 2.4 * levelling_off(won, 24.0),
        }
    }
}

/// How well the opponent fights. Nothing here changes what he knows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Skill {
    /// From perceiving the other to acting on it.
    pub reaction: f32,
    /// How long he shows that he is about to fire.
    pub wind_up: f32,
    /// The standard deviation of his aim at a target that stands still.
    pub spread: f32,
    /// At one that moves across, he is also off by as far as it gets in about this time.
    pub slip: f32,
    /// He still fires, and so wastes the shot, this long after he has lost sight of the other.
    pub snap_shot: f32,
    /// The least and the most time that he hides for, if his rifle is ready.
    pub hiding: TimeRange,
    /// How often he leans out in vain before he goes to look.
    pub looks: u32,
    /// How long he lets the other camp.
    pub patience: f32,
}

#[derive(Debug)]
pub struct AutopilotTuning {
    /// The least and the most time from first sight to a shot.
    pub aim_time: TimeRange,
    /// As in [`Skill`].
    pub spread: f32,
    pub slip: f32,
    /// How far along the opponent's wind-up it sees what is coming.
    pub beam_noticed: f32,
    /// With more than this left of its reload, it takes cover then.
    pub outdrawn: f32,
    /// The distance that it likes.
    pub range: f32,
}

pub const AUTOPILOT: AutopilotTuning = AutopilotTuning {
    aim_time: TimeRange { min: 0.4, max: 0.9 },
    spread: 1.3,
    slip: 0.06,
    beam_noticed: 0.5,
    outdrawn: 0.5,
    range: 6.0,
};

impl Skill {
    pub fn of_opponent(round: u32, difficulty: &Difficulty) -> Self {
        let won = round.saturating_sub(1) as f32;
        let practice = levelling_off(won, 10.0);
        let between = |first: f32, best: f32| first + (best - first) * practice;
        // These are 1 at the middle difficulty.
        let (slow, shaky) = (0.35 + difficulty.reaction, 0.4 + difficulty.scatter * 10.0);
        Self {
            reaction: between(0.45, 0.28) * slow,
            wind_up: between(0.7, 0.5) * slow,
            spread: between(1.5, 0.7) * shaky,
            slip: 0.095 / (1.0 + 0.16 * won) * shaky,
            snap_shot: between(0.2, 0.01),
            hiding: TimeRange { min: 0.3, max: between(2.0, 0.9) },
            looks: 2,
            patience: between(10.0, 6.0),
        }
    }
}

#[derive(Debug)]
pub struct Tactics {
    /// Nearer than this he flees; nearer than `near` he stops and shoots; beyond `far` he closes in.
    pub too_near: f32,
    pub near: f32,
    pub far: f32,
    /// After this long in view without a shot, he turns and fights wherever he is.
    pub harried: f32,
    /// So he does for `opening` after the other's shot, if he has known of him for `engaged`.
    pub opening: f32,
    pub engaged: f32,
    /// One who has pressed on from too near, or come faster than `rushing_speed`, for this long is
    /// rushing him. He then fires whenever he can, with this fraction of his wind-up.
    pub rushed: f32,
    pub rushing_speed: f32,
    pub hurried_wind_up: f32,
    /// How often in a row he lets himself be driven from cover.
    pub most_flanked: u32,
    /// The fraction of his wind-up that a hit undoes.
    pub flinch: f32,
    /// The chance that he leans out on the other side than the last time.
    pub change_sides: f32,
    /// Staying within this of one spot is camping.
    pub camp_radius: f32,
    /// The least and the most time for each.
    pub watching: TimeRange,
    pub recovering: TimeRange,
    pub looking_about: TimeRange,
    pub pausing: TimeRange,
}

pub const TACTICS: Tactics = Tactics {
    too_near: 2.5,
    near: 6.0,
    far: 13.0,
    harried: 1.5,
    opening: 1.2,
    engaged: 3.0,
    rushed: 0.9,
    rushing_speed: 3.3,
    hurried_wind_up: 0.65,
    most_flanked: 2,
    flinch: 0.25,
    change_sides: 0.6,
    camp_radius: 2.5,
    watching: TimeRange { min: 0.9, max: 2.2 },
    recovering: TimeRange { min: 0.1, max: 0.55 },
    looking_about: TimeRange { min: 1.8, max: 2.4 },
    pausing: TimeRange { min: 0.0, max: 0.9 },
};
