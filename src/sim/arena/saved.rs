//! What a save holds of a round, and what a replay's track does. The soldiers' statistics follow from the round and the points.

use strum::IntoEnumIterator;
use winze_map::Layout;
use winze_map::tuning::{LAST_ROUND, Stat};
use winze_world::Place;

use super::{Bullet, Duel, Soldier, Standing};
use crate::track::{Table, Track};
use crate::{Archive, Row, Shot};

impl Duel {
    pub fn serialise(&mut self, layout: &Layout, archive: &mut Archive) {
        archive.field("round", &mut self.round);
        archive.require("round", (1..=LAST_ROUND * 10).contains(&self.round), "is out of range");
        let mut standings = self.players.each_ref().map(|player| player.standing);
        archive.each("standings", &mut standings, Standing::serialise);
        if archive.has_read() {
            *self = Self::new(layout, self.rules, self.round, standings);
        }
        archive.count("tick", &mut self.tick);
        archive.field("random", &mut self.rng);
        archive.each("players", &mut self.players, |player, archive| {
            archive.field("outcome", &mut player.outcome);
            player.soldier.serialise(layout, archive);
        });
        let blank = || Bullet { shot: Shot::blank(), origin: Place::default() };
        archive.list("bullets", &mut self.bullets, blank, |bullet, archive| {
            bullet.shot.serialise(2, archive);
            archive.place("origin", &mut bullet.origin);
        });
    }

    pub fn track(&mut self, layout: &Layout, track: &mut Track) {
        for (id, player) in (0..).zip(&mut self.players) {
            track.row(Table::Players, id, |row| {
                player.soldier.track(layout, row);
                row.count(&mut player.standing.kills);
                row.count(&mut player.standing.deaths);
                row.word(&mut player.outcome);
            });
        }
    }
}

impl Standing {
    fn serialise(&mut self, archive: &mut Archive) {
        archive.part("points", |archive| {
            for (stat, points) in Stat::iter().zip(&mut self.points.0) {
                archive.count(stat.into(), points);
            }
        });
        archive.count("kills", &mut self.kills);
        archive.count("deaths", &mut self.deaths);
    }
}

impl Soldier {
    fn serialise(&mut self, layout: &Layout, archive: &mut Archive) {
        archive.field("at", &mut self.stance.at);
        archive.require(
            "at",
            layout.is_floor(self.stance.at.floor().as_ivec2()),
            "is off the floor",
        );
        archive.field("yaw", &mut self.stance.yaw);
        archive.field("pitch", &mut self.stance.pitch);
        archive.field("velocity", &mut self.velocity);
        archive.capped("health", &mut self.health, self.stats.health);
        archive.capped("reload", &mut self.reload, self.stats.reload);
        archive.field("steps", &mut self.steps);
        archive.field("noise", &mut self.noise);
        archive.field("since_shot", &mut self.since_shot);
        archive.field("since_hit", &mut self.since_hit);
        archive.capped("aim", &mut self.aim_progress, 1.0);
        archive.field("relaxed", &mut self.is_relaxed);
        archive.count("shots", &mut self.shots);
        archive.count("hits", &mut self.hits);
        self.previous = self.stance;
    }

    fn track(&mut self, layout: &Layout, row: &mut Row) {
        const STEP: f32 = 1.0 / 256.0;
        let mut stance = self.stance;
        row.smooth(&mut stance.at.x, STEP);
        row.smooth(&mut stance.at.y, STEP);
        row.angle(&mut stance.yaw);
        row.angle(&mut stance.pitch);
        if row.elapsed().is_some() && layout.is_floor(stance.at.floor().as_ivec2()) {
            (self.previous, self.stance) = (self.stance, stance);
        }
        for figure in [&mut self.velocity.x, &mut self.velocity.y, &mut self.steps] {
            row.smooth(figure, STEP);
        }
        for figure in [&mut self.health, &mut self.reload, &mut self.aim_progress] {
            row.amount(figure, STEP);
        }
        row.timer(&mut self.since_shot, 4.0);
        row.timer(&mut self.since_hit, 4.0);
        row.flag(&mut self.is_relaxed);
    }
}
