//! What a save holds of a mind, and what a replay's track does.

use glam::Vec3;

use super::aim::MAX_SAMPLES;
use super::{Belief, MAX_WAYPOINTS, Mind, Proximity, Source};
use crate::Archive;
use crate::Row;

impl Mind {
    pub fn serialise(&mut self, archive: &mut Archive) {
        archive.field("state", &mut self.state);
        archive.field("random", &mut self.rng);
        let blank = || Belief::firsthand(Source::Noise, None, Vec3::ZERO, Vec3::ZERO, 0);
        archive.optional("belief", &mut self.belief, blank, |belief, archive| {
            archive.field("about", &mut belief.about);
            archive.field("at", &mut belief.at);
            archive.field("velocity", &mut belief.velocity);
            archive.field("bearing", &mut belief.bearing);
            archive.require(
                "bearing",
                belief.bearing.is_none_or(Vec3::is_normalized),
                "is not a direction",
            );
            archive.count("tick", &mut belief.tick);
            archive.field("source", &mut belief.source);
            archive.field("told_by", &mut belief.told_by);
            archive.count("hops", &mut belief.hops);
        });
        archive.field("sees", &mut self.sees);
        archive.field("calling_for", &mut self.call.seconds);
        archive.field("call_delay", &mut self.call.delay);
        archive.field("way", &mut self.waypoints);
        archive.require("way", self.waypoints.len() <= MAX_WAYPOINTS, "is too long");
        archive.field("patience", &mut self.patience);
        archive.field("reload", &mut self.reload);
        archive.field("fired_in_burst", &mut self.fired_in_burst);
        for (name, urge) in [("wander", &mut self.wander), ("swerve", &mut self.swerve)] {
            archive.field(name, &mut urge.direction);
            archive.field(&format!("{name}_seconds"), &mut urge.seconds_left);
        }
        archive.field("headway", &mut self.headway_at);
        archive.field("headway_seconds", &mut self.since_headway);
        archive.field("trail", &mut self.trail);
        archive.require("trail", !self.trail.is_empty(), "lacks the robot's post");
        archive.field("post_facing", &mut self.post_facing);
        let routine = &mut self.routine;
        archive.field("habit", &mut routine.habit);
        archive.field("beat", &mut routine.beat);
        archive.field("beat_next", &mut routine.next);
        archive.require("beat_next", routine.next < routine.beat.len().max(1), "is out of range");
        archive.field("in_pack_for", &mut self.pack.seconds_left);
        archive.field("flanking", &mut self.pack.is_flanking);
        archive.field("has_gathered", &mut self.pack.has_gathered);
        archive.field("track", &mut self.track.velocities);
        archive.require("track", self.track.velocities.len() <= MAX_SAMPLES, "is too long");
        archive.part("boss", |archive| {
            archive.field("stage", &mut self.boss.stage);
            archive.field("seconds", &mut self.boss.seconds);
            archive.count("attacks_made", &mut self.boss.attacks_made);
            archive.field("aim", &mut self.boss.aim);
            archive.field("has_struck", &mut self.boss.has_struck);
        });
    }

    pub fn track(&mut self, row: &mut Row) {
        row.word(&mut self.state);
        row.flag(&mut self.sees);
        row.flag(&mut self.pack.is_flanking);
        row.word(&mut self.routine.habit);
        let blank = Belief::firsthand(Source::Noise, None, Vec3::ZERO, Vec3::ZERO, 0);
        row.optional(&mut self.belief, blank, |belief, row| {
            row.word(&mut belief.about);
            row.word(&mut belief.source);
            row.word(&mut belief.told_by);
            row.vector(&mut belief.at, 1.0);
        });
        row.smooth(&mut self.call.seconds, 1.0 / 16.0);
        row.amount(&mut self.call.delay, 1.0 / 16.0);
        row.word(&mut self.boss.stage);
        row.amount(&mut self.boss.seconds, 1.0 / 16.0);
        row.vector(&mut self.boss.aim, 1.0);
        if row.elapsed().is_some() {
            self.waypoints.clear();
        }
    }
}

impl Proximity {
    pub fn serialise(&mut self, archive: &mut Archive) {
        archive.field("rock", &mut self.rock);
        archive.field("crowding", &mut self.crowding);
        archive.field("escape", &mut self.dodge_direction);
        archive.field("line_blocked", &mut self.line_blocked);
    }
}
