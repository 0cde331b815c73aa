//! What a save holds of a mind. Its skill follows from the round, and is left out.

use glam::Vec2;

use super::{Belief, Mind, PathFollower};
use crate::Archive;

impl Mind {
    pub fn serialise(&mut self, archive: &mut Archive) {
        archive.field("random", &mut self.rng);
        archive.field("intent", &mut self.intent);
        archive.field("busy_for", &mut self.busy_for);
        archive.field("wait", &mut self.wait);
        self.path.serialise(archive);
        Belief::serialise(&mut self.belief, archive);
        archive.field("cover_line", &mut self.cover_line);
        archive.field("watched_for", &mut self.watched_for);
        archive.field("sees", &mut self.sees);
        archive.field("readiness", &mut self.readiness);
        archive.field("aim_error", &mut self.error);
        archive.field("wind_up", &mut self.wind_up);
        archive.field("side", &mut self.side);
        archive.count("empty_looks", &mut self.empty_looks);
        archive.count("times_flanked", &mut self.times_flanked);
        archive.field("harried_for", &mut self.harried_for);
        archive.field("rushed_for", &mut self.rushed_for);
        archive.field("interrupted_cover", &mut self.interrupted);
        archive.field("marked", &mut self.is_marked);
        archive.field("pressed_at", &mut self.pressed_at);
    }
}

impl PathFollower {
    pub fn serialise(&mut self, archive: &mut Archive) {
        archive.field("route", &mut self.points);
        archive.field("next_way_point", &mut self.next);
    }
}

impl Belief {
    pub fn serialise(belief: &mut Option<Self>, archive: &mut Archive) {
        let blank = || Self {
            at: Vec2::ZERO,
            was_seen: false,
            age: 0.0,
            held_for: 0.0,
            since_shot: f32::MAX,
            camp: (Vec2::ZERO, 0.0),
        };
        archive.optional("belief", belief, blank, |belief, archive| {
            archive.field("at", &mut belief.at);
            archive.field("seen", &mut belief.was_seen);
            archive.field("age", &mut belief.age);
            archive.field("held_for", &mut belief.held_for);
            archive.field("since_shot", &mut belief.since_shot);
            archive.field("camp", &mut belief.camp.0);
            archive.field("camped_for", &mut belief.camp.1);
        });
    }
}
