//! What a robot does while it knows of no ship, and how alert it is.

use std::f32::consts::TAU;

use glam::Vec3;
use serde::Serialize;
use winze_map::tuning::{Attention, FLOCK, HABITS, Habit, RobotTuning, TICK, Tactic};
use winze_world::Place;

use super::travel::fly_along;
use super::{AiState, Context, Intent, Mind};

/// The fraction of its speed at which a robot at its post makes room for others.
const IDLE_SHUFFLE: f32 = 0.3;
/// One whose habit is to flee runs from a ship that is nearer than this, in units.
const FLEEING_DISTANCE: f32 = 130.0;
/// A patrol has reached a place of its beat from this many units, and turns back if that takes
/// longer than this many seconds.
const BEAT_TOLERANCE: f32 = 7.0;
const LEG_TIME: f32 = 8.0;
/// How far a worker's cutter wanders, for each unit ahead, and how fast, in radians a second.
const CUTTING_SWEEP: f32 = 0.3;
const CUTTING_RATE: f32 = 0.8;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Routine {
    pub habit: Habit,
    /// A patrol's way, and the index of the place that it is flying to. It is reversed at its end.
    pub beat: Vec<Place>,
    pub next: usize,
}

impl Routine {
    pub fn new(habit: Habit, beat: Vec<Place>) -> Self {
        Self { habit, beat, next: 0 }
    }
}

impl Mind {
    pub fn habit(&self) -> Habit {
        self.routine.habit
    }

    pub fn take_up(&mut self, habit: Habit) {
        self.routine.habit = habit;
    }

    /// Whether it is at this habit now.
    pub fn is_at(&self, habit: Habit) -> bool {
        self.state == AiState::Idle && self.habit() == habit
    }

    /// Whether it knows nothing, and its habit takes it nowhere.
    pub fn stays_put(&self) -> bool {
        let patrols = self.habit() == Habit::Patrol && self.routine.beat.len() > 1;
        self.state == AiState::Idle
            && self.belief.is_none()
            && !self.sees
            && self.calling_for().is_none()
            && !patrols
    }

    /// Whether its habit turns it.
    pub fn looks_about(&self) -> bool {
        matches!(self.habit(), Habit::Still | Habit::Patrol | Habit::Work)
    }

    pub(super) fn tactic(&self, tuning: &RobotTuning) -> Tactic {
        tuning.get_tactic(self.habit())
    }

    /// How near to a ship it likes to be.
    pub(super) fn standoff(&self, tuning: &RobotTuning) -> f32 {
        match self.habit() {
            Habit::Snipe => tuning.standoff * HABITS.sniper_standoff,
            Habit::Flee => tuning.sight_range.min(FLEEING_DISTANCE),
            _ if self.is_in_pack() && tuning.tactic != Tactic::Flee && tuning.boss.is_none() => {
                tuning.standoff * FLOCK.standoff
            }
            _ => tuning.standoff,
        }
    }

    /// Whether it is a guard that has yet to leave.
    pub(super) fn keeps_its_post(&self) -> bool {
        self.habit() == Habit::Still && matches!(self.state, AiState::Idle | AiState::Lurk)
    }

    /// Whether it is asleep, or an ambusher that has yet to spring. Its eye is then dark.
    pub fn is_dormant(&self, tuning: &RobotTuning) -> bool {
        self.is_at(Habit::Sleep) || self.lies_in_wait(tuning)
    }

    fn lies_in_wait(&self, tuning: &RobotTuning) -> bool {
        self.tactic(tuning) == Tactic::Ambush && matches!(self.state, AiState::Idle | AiState::Lurk)
    }

    /// How far and how wide it sees just now, and how well it hears.
    pub fn attention(&self, tuning: &RobotTuning) -> Attention {
        match self.habit() {
            _ if self.is_at(Habit::Sleep) => HABITS.asleep,
            _ if self.is_at(Habit::Work) => HABITS.at_work,
            _ if self.lies_in_wait(tuning) => HABITS.hiding,
            habit => tuning.get_attention(habit),
        }
    }

    pub(super) fn pass_time(&mut self, context: &Context) -> Intent {
        let (senses, ahead) = (context.senses, self.post_facing);
        // Its place sets it out of step with its neighbours.
        let seconds = || (senses.tick % (1 << 20)) as f32 * TICK + self.trail[0].at.element_sum();
        let side = || ahead.cross(Vec3::Y).normalize_or(Vec3::X);
        let face = match self.habit() {
            _ if self.lies_in_wait(context.tuning) => None,
            Habit::Patrol if self.routine.beat.len() > 1 => return self.patrol(context),
            Habit::Still | Habit::Patrol => {
                let swing = libm::sinf(seconds() * TAU / HABITS.guard_period);
                (ahead + side() * swing * HABITS.guard_sweep).try_normalize()
            }
            Habit::Work => {
                let (across, up) = libm::sincosf(seconds() * CUTTING_RATE);
                (ahead + (side() * across + side().cross(ahead) * up) * CUTTING_SWEEP)
                    .try_normalize()
            }
            _ => None,
        };
        Intent {
            velocity: senses.touch.crowding * context.tuning.speed * IDLE_SHUFFLE,
            face,
            ..Intent::default()
        }
    }

    fn patrol(&mut self, context: &Context) -> Intent {
        let (here, Routine { beat, next, .. }) = (context.senses.place, &mut self.routine);
        self.patience += TICK;
        let is_barred = self.patience > LEG_TIME;
        if is_barred || beat[*next].at.distance(here.at) < BEAT_TOLERANCE {
            if is_barred || *next + 1 == beat.len() {
                beat.reverse();
                *next = beat.len() - 1 - *next;
            }
            *next = (*next + 1).min(beat.len() - 1);
            self.patience = 0.0;
        }
        let intent =
            fly_along(beat[*next].at - here.at, context.tuning.speed * HABITS.patrol_speed);
        // Once it has given up a hunt, it comes back to where it left its beat.
        self.trail[0] = here;
        self.post_facing = context.senses.forward;
        Intent { velocity: self.avoid_obstacles(context, intent.velocity), ..intent }
    }
}
