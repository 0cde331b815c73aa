//! When a robot passes its report on.

use serde::Serialize;
use winze_map::tuning::{FLOCK, RobotTuning, TICK};

use super::{Belief, Mind, Source, seconds_between};

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Call {
    /// For how many seconds it has had a sighting that is worth passing on.
    pub seconds: f32,
    /// How long this call takes to make.
    pub delay: f32,
}

impl Mind {
    /// A sighting or a line of fire, its own or a peer's, that is not yet stale.
    pub(super) fn fresh_report(&self, tick: u64) -> Option<&Belief> {
        self.belief.as_ref().filter(|report| {
            report.source != Source::Noise && seconds_between(report.tick, tick) < FLOCK.stale
        })
    }

    /// Goes on with a call for one tick. True at the moment that one begins.
    pub fn advance_call(&mut self, tick: u64, tuning: &RobotTuning) -> bool {
        let Some((source, call_time)) =
            self.fresh_report(tick).map(|report| report.source).zip(tuning.call_time)
        else {
            self.call = Call::default();
            return false;
        };
        let begins = self.call.seconds == 0.0;
        if begins {
            self.call.delay = if source == Source::Peer { FLOCK.relay_time } else { call_time };
        }
        self.call.seconds += TICK;
        begins
    }

    /// How far it is with a call that has yet to go out, from 0 to 1.
    pub fn call_progress(&self) -> Option<f32> {
        (self.call.seconds > 0.0 && self.call.seconds < self.call.delay)
            .then(|| self.call.seconds / self.call.delay)
    }

    /// For how many seconds its call has been going out.
    pub fn calling_for(&self) -> Option<f32> {
        (self.call.seconds > 0.0)
            .then_some(self.call.seconds - self.call.delay)
            .filter(|&seconds| seconds >= 0.0)
    }

    /// What it tells a peer that asks where the player is.
    pub fn answer(&self, tick: u64) -> Option<&Belief> {
        self.calling_for().and(self.fresh_report(tick))
    }
}
