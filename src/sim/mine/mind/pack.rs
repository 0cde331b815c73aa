//! What a robot does because it is not alone: it chases faster, goes round, and waits for the rush.

use glam::Vec3;
use serde::Serialize;
use winze_map::tuning::{FLOCK, RobotTuning};

use super::{AiState, Belief, Context, Intent, Mind};

/// A way that passes within this many units of the ship is taken to end there, though the caller is beyond.
const IN_THE_OPEN: f32 = 50.0;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Pack {
    /// For how much longer it counts on the peers that it last heard or saw.
    pub seconds_left: f32,
    /// Its way-points are a second way, which it keeps to.
    pub is_flanking: bool,
    /// It waits only once in a hunt.
    pub has_gathered: bool,
}

impl Mind {
    /// It has heard a peer's call, or sees one hunting beside it.
    pub fn join_pack(&mut self) {
        self.pack.seconds_left = FLOCK.pack_time;
    }

    pub fn is_in_pack(&self) -> bool {
        self.pack.seconds_left > 0.0
    }

    pub fn is_flanking(&self) -> bool {
        self.pack.is_flanking
            && matches!(self.state, AiState::Follow | AiState::Gather)
            && !self.waypoints.is_empty()
    }

    /// Whether a call would be the start of a hunt for it.
    pub fn is_free(&self) -> bool {
        matches!(self.state, AiState::Idle | AiState::Return)
    }

    pub(super) fn top_speed(&self, tuning: &RobotTuning) -> f32 {
        if self.is_in_pack() { tuning.chase_speed } else { tuning.speed }
    }

    /// Stops short of a ship that it has been called to, unless that is getting away.
    pub(super) fn gather_if_near(&mut self, context: &Context, report: &Belief) {
        let is_due = self.state == AiState::Follow
            && !self.pack.has_gathered
            && report.bearing.is_none()
            && report.velocity.length() < FLOCK.fleeing_speed
            && way_to(context.senses.place.at, self.waypoints(), report.at) < FLOCK.gather_range;
        if is_due {
            self.pack.has_gathered = true;
            self.patience = if self.is_flanking() { 0.0 } else { FLOCK.least_wait };
            self.state = AiState::Gather;
        }
    }

    /// The robots' clocks agree, so those on every side set off in one tick.
    pub(super) fn gather(&mut self, context: &Context, report: &Belief) -> Intent {
        let here = context.senses.place;
        let is_time =
            self.patience <= 0.0 && context.senses.tick.is_multiple_of(FLOCK.rush_interval);
        if is_time || report.velocity.length() > FLOCK.fleeing_speed {
            self.start_moving(AiState::Follow, here, context.tuning);
        }
        let ahead = self.waypoints().next().unwrap_or(report.at);
        Intent { face: (ahead - here.at).try_normalize(), ..Intent::default() }
    }
}

fn way_to(mut at: Vec3, waypoints: impl Iterator<Item = Vec3>, ship: Vec3) -> f32 {
    let mut length = 0.0;
    for next in waypoints {
        if at.distance(ship) < IN_THE_OPEN {
            break;
        }
        length += at.distance(next);
        at = next;
    }
    length + at.distance(ship)
}
