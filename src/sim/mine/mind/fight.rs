//! What a robot does with the player in view.

use winze_map::tuning::{Difficulty, RobotTuning};

use super::{AiState, Belief, BossStage, Context, Intent, Mind, TimedDirection};

/// Seconds between the shots of a burst.
const BURST_INTERVAL: f32 = 0.16;
/// How long before a shot the eye flares, in seconds.
const WARNING: f32 = 0.45;
/// A robot fires only at what is within the angle of this cosine from its nose.
const AIMED: f32 = 0.94;
/// After holding its fire for a peer, it tries again in this many seconds.
const RETRY: f32 = 0.3;
/// A rammer that is not ready draws back until it is this far off, in units.
const RUN_UP: f32 = 40.0;
/// Fractions of its speed: a rammer's as it draws back, and the least as it turns to charge.
const BACKING_SPEED: f32 = 0.3;
const TURNING_SPEED: f32 = 0.2;
/// A robot closes in at full speed from this many units beyond the distance that it likes.
const CLOSING_DISTANCE: f32 = 15.0;
/// Fractions of its speed: the most at which it retreats, and at which it sidesteps.
const RETREAT_SPEED: f32 = 0.6;
const SIDESTEP_SPEED: f32 = 0.55;

/// The fraction of a ship's velocity that a pack takes on.
const KEEPING_UP: f32 = 0.8;
/// One that flees does so at full speed once a ship is this many units too near.
const PANIC_DISTANCE: f32 = 30.0;
/// How far it weaves to the side as it flees, for each unit that it flies.
const WEAVE: f32 = 0.45;
/// The wait after a burst is between these multiples of the usual, so that a pack falls out of step.
const SHORTEST_PAUSE: f32 = 0.85;
const LONGEST_PAUSE: f32 = 1.15;

impl Mind {
    /// How near it is to firing, from 0 to 1.
    pub fn aim_progress(&self) -> f32 {
        if self.state == AiState::Attack { (1.0 - self.reload / WARNING).max(0.0) } else { 0.0 }
    }

    /// True if it is ready to ram, in which case it then backs off.
    pub fn ram(&mut self, tuning: &RobotTuning, difficulty: &Difficulty) -> bool {
        if self.boss.stage == BossStage::Charging {
            return !std::mem::replace(&mut self.boss.has_struck, true);
        }
        let ready = tuning.weapon.is_none() && self.state == AiState::Attack && self.reload == 0.0;
        if ready {
            self.reload = tuning.reload * difficulty.reload;
        }
        ready
    }

    pub(super) fn attack(&mut self, context: &Context, target: &Belief) -> Intent {
        let Context { senses, tuning, .. } = context;
        let offset = target.at - senses.place.at;
        let (distance, towards) = (offset.length(), offset.normalize_or(senses.forward));
        // Only a pack has the speed to keep up with a ship that runs.
        let top_speed = self.top_speed(tuning);
        let keeping_up =
            if self.is_in_pack() { target.velocity * KEEPING_UP } else { glam::Vec3::ZERO };
        if tuning.weapon.is_none() {
            // A rammer draws back between charges, and can only charge the way that it faces.
            let backs_off = self.reload > WARNING && distance < RUN_UP;
            let charge = if backs_off {
                -BACKING_SPEED
            } else {
                towards.dot(senses.forward).max(TURNING_SPEED)
            };
            return Intent {
                velocity: towards * top_speed * charge,
                face: Some(towards),
                ..Intent::default()
            };
        }
        if senses.touch.line_blocked {
            (self.reload, self.fired_in_burst) = (RETRY, 0);
            let direction =
                self.wander.direction.reject_from_normalized(towards).normalize_or_zero();
            self.swerve = TimedDirection { direction, seconds_left: RETRY };
        }

        let closing =
            ((distance - self.standoff(tuning)) / CLOSING_DISTANCE).clamp(-RETREAT_SPEED, 1.0);
        let sidestep = self.wander.direction.reject_from_normalized(towards)
            * SIDESTEP_SPEED
            * (1.0 - closing.max(0.0));
        let fires = self.reload == 0.0 && towards.dot(senses.forward) > AIMED;
        let fire = fires.then(|| {
            self.start_reload(context);
            self.aim(context, target, &tuning.shot)
        });
        Intent {
            velocity: (towards * closing * if closing > 0.0 { top_speed } else { tuning.speed }
                + sidestep * tuning.speed
                + keeping_up)
                .clamp_length_max(top_speed),
            face: Some(towards),
            fire,
            attack: None,
        }
    }

    /// Runs from where he was perceived, and drops a mine behind it now and then.
    pub(super) fn flee(&mut self, context: &Context, threat: &Belief) -> Intent {
        let offset = context.senses.place.at - threat.at;
        let away = offset.normalize_or(self.wander.direction);
        if !self.sees && self.patience <= 0.0 {
            self.give_up(context);
        }
        let urgency =
            ((self.standoff(context.tuning) - offset.length()) / PANIC_DISTANCE).clamp(0.0, 1.0);
        let fire = (self.reload == 0.0 && urgency > 0.0).then(|| {
            self.start_reload(context);
            -away * context.tuning.shot.speed
        });
        let heading = (away + self.wander.direction * WEAVE).normalize_or(away);
        Intent {
            velocity: heading * context.tuning.speed * urgency,
            face: Some(if urgency > 0.0 { heading } else { -away }),
            fire,
            attack: None,
        }
    }

    fn start_reload(&mut self, context: &Context) {
        self.fired_in_burst = self.fired_in_burst.wrapping_add(1) % context.tuning.burst;
        let pause = context.tuning.reload
            * context.difficulty.reload
            * self.rng.between(SHORTEST_PAUSE, LONGEST_PAUSE);
        self.reload = if self.fired_in_burst == 0 { pause } else { BURST_INTERVAL };
    }
}
