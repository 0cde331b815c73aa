//! What a save holds of a mine. Sizes, strengths and all else that tuning or the map gives are left
//! out, and taken from them anew.

use glam::Vec3;
use strum::IntoEnumIterator;
use winze_map::tuning::{ARMS, Primary, RobotKind, SHIP, SUPPLY, Secondary};
use winze_map::{DoorState, Item, Key, Keys, Latch, Level, Pose, Thing};
use winze_world::{CollisionMask, FaceId, Place};

use super::{
    CarryOver, Generator, Inventory, Loot, LootPile, MineState, Objectives, Player, Reactor, Robot,
    Ship, Spawner,
};
use crate::{Archive, Collectible, PlayerId, Shot};

impl MineState {
    pub fn serialise(&mut self, level: &Level, archive: &mut Archive) {
        archive.count("tick", &mut self.tick);
        archive.field("random", &mut self.rng);
        archive.each("players", &mut self.players, Player::serialise);
        let can_go_on = self.has_lives_left()
            || self.players.iter().any(|player| player.is_flying() || player.is_away);
        archive.require("players", can_go_on || self.outcome().is_some(), "no ship is left to fly");
        let is_over = self.outcome().is_some();
        archive.require(
            "players",
            self.players.iter().all(|player| player.outcome.is_some() == is_over),
            "only some have an outcome",
        );
        self.objectives.serialise(archive);
        if let Some(guide_bot) = &mut self.guide_bot {
            archive.part("guide_bot", |archive| guide_bot.serialise(archive));
        }
        self.spawner.serialise(archive);
        self.doors.serialise(level, archive);
        self.loot.serialise(archive);

        let (start, kind, players) = (level.start(), RobotKind::Gunner, self.players.len());
        let robot = Robot::new(level, 0, kind.into(), &Thing::new(Item::Robot(kind), start), 0);
        archive.list(
            "robots",
            self.robots.wake_all(),
            || robot.clone(),
            |robot, archive| robot.serialise(level, players, archive),
        );
        let in_order = self.robots.is_sorted_by(|a, b| a.id < b.id);
        archive.require("robots", in_order, "are not in order of their ids");
        let reactor = || Reactor::new(level, Pose::new(start.place, Vec3::NEG_Z, Vec3::Y));
        archive.list("reactors", &mut self.reactors, reactor, |reactor, archive| {
            reactor.serialise(players, archive)
        });
        archive.list("shots", &mut self.shots, Shot::blank, |shot, archive| {
            shot.serialise(players, archive)
        });
    }
}

impl Player {
    fn serialise(&mut self, archive: &mut Archive) {
        archive.part("ship", |archive| self.ship.serialise(archive));
        archive.field("away", &mut self.is_away);
        archive.count("lives", &mut self.lives);
        archive.field("score", &mut self.score);
        archive.count("kills", &mut self.kills);
        archive.count("deaths", &mut self.deaths);
        archive.field("outcome", &mut self.outcome);
        archive.field("exit", &mut self.exit);
        archive.field("bonus_for_miners", &mut self.bonus.miners);
        archive.field("bonus_for_shields", &mut self.bonus.shields);
        archive.unless_default("earlier_visits", &mut self.earlier_visits);
        let rescued_miners = self.earlier_visits.map_or(0, |visits| visits.rescued_miners);
        archive.require("earlier_visits", rescued_miners <= u16::MAX.into(), "is out of range");
        archive.field("death", &mut self.death);
        archive.field("alert", &mut self.alert);
        archive.field("alarm_up", &mut self.is_alarm_up);
        archive.count("alarms", &mut self.alarms);
        archive.optional_place("last_wreck", &mut self.last_wreck);
        archive.numbers("sectors_seen", &mut self.explored.seen);
        archive.unless_default("looks_to_skip", &mut self.explored.pause);
    }
}

impl Objectives {
    fn serialise(&mut self, archive: &mut Archive) {
        serialise_keys(&mut self.keys, archive);
        archive.field("countdown", &mut self.countdown);
        archive.numbers("secrets_found", &mut self.secrets_found);
        archive.numbers("spent_triggers", &mut self.spent_triggers);
        archive.field("secret_closed", &mut self.is_secret_closed);
        for (name, faces) in
            [("broken_faces", &mut self.broken_faces), ("dark_faces", &mut self.dark_faces)]
        {
            archive.field(name, faces);
            faces.sort();
        }
        archive.count("route_revision", &mut self.route_revision);
    }
}

impl Spawner {
    fn serialise(&mut self, archive: &mut Archive) {
        archive.count("robots_made", &mut self.robots_made);
        archive.field("boss_scouts_left", &mut self.boss_scouts_left);
        archive.field("boss_scout_wait", &mut self.boss_scout_wait);
        archive.list(
            "generators",
            &mut self.generators,
            || Generator::new(0),
            |generator, archive| {
                archive.field("sector", &mut generator.sector);
                archive.require_sector("sector", generator.sector);
                archive.field("starts_left", &mut generator.starts_left);
                archive.field("to_make", &mut generator.to_make);
                archive.field("wait", &mut generator.wait);
                archive.field("rest", &mut generator.rest);
            },
        );
    }
}

impl LootPile {
    fn serialise(&mut self, archive: &mut Archive) {
        let blank = || Loot::new(Collectible::Miner, Place::default());
        archive.list("loot", &mut self.items, blank, Loot::serialise);
        archive.list(
            "respawning_loot",
            &mut self.respawning,
            || (blank(), 0.0),
            |(loot, seconds), archive| {
                loot.serialise(archive);
                archive.field("back_in", seconds);
            },
        );
    }
}

impl Loot {
    fn serialise(&mut self, archive: &mut Archive) {
        archive.field("item", &mut self.item);
        archive.unless_default("descent_id", &mut self.descent_id);
        archive.body(&mut self.body);
        archive.field("lifetime", &mut self.lifetime);
    }
}

impl Reactor {
    fn serialise(&mut self, players: usize, archive: &mut Archive) {
        archive.body(&mut self.body);
        archive.orientation("orientation", &mut self.orientation);
        archive.capped("hit_points", &mut self.hit_points, self.strength);
        archive.field("since_hit", &mut self.since_hit);
        serialise_attacker(&mut self.last_hit_by, players, archive);
        archive.field("reload", &mut self.reload);
    }
}

fn serialise_attacker(player: &mut PlayerId, players: usize, archive: &mut Archive) {
    archive.field("last_hit_by", player);
    archive.require("last_hit_by", *player < players, "there is no such player");
}

impl Robot {
    fn serialise(&mut self, level: &Level, players: usize, archive: &mut Archive) {
        archive.count("id", &mut self.id);
        let kinds = level.robot_kinds();
        let mut name = kinds[self.kind].name.clone();
        archive.field("kind", &mut name);
        match kinds.find(&name) {
            Some(kind) => self.kind = kind,
            None => {
                archive.require("kind", false, &format!("the level has no robot called `{name}`"))
            }
        }
        let tuning = &kinds[self.kind].tuning;
        if archive.has_read() {
            self.body.radius = tuning.radius;
            self.hit_points = tuning.hit_points;
        }
        archive.body(&mut self.body);
        archive.orientation("orientation", &mut self.orientation);
        archive.capped("hit_points", &mut self.hit_points, tuning.hit_points);
        archive.optional(
            "drops",
            &mut self.drops,
            || (Item::Hostage, 0),
            |drops, archive| {
                archive.field("item", &mut drops.0);
                archive.field("count", &mut drops.1);
            },
        );
        archive.unless_default("drops_id", &mut self.drops_id);
        archive.unless_default("stolen", &mut self.stolen);
        archive.unless_default("flees_for", &mut self.flees_for);
        archive.field("since_hit", &mut self.since_hit);
        serialise_attacker(&mut self.last_hit_by, players, archive);
        archive.part("mind", |archive| self.mind.serialise(archive));
        if let Some(boss) = tuning.boss {
            archive.field("phase", &mut self.boss.phase);
            archive.require("phase", self.boss.phase < boss.phases.len(), "is out of range");
            archive.field("escort", &mut self.boss.escort);
            archive.field("shielded_for", &mut self.boss.shielded_for);
        }
        archive.part("touch", |archive| self.touch.serialise(archive));
        let mut anchor = self.cached_planes.anchor();
        archive.optional_place("rock_surveyed_from", &mut anchor);
        if let Some(anchor) = anchor.filter(|_| archive.has_read()) {
            self.cached_planes.rebuild(level.world(), anchor, self.body.radius);
        }
        self.previous = (self.body.place, self.orientation);
    }
}

impl Ship {
    fn serialise(&mut self, archive: &mut Archive) {
        archive.body(&mut self.body);
        archive.orientation("orientation", &mut self.orientation);
        archive.field("spin", &mut self.spin);
        archive.capped("shields", &mut self.shields, SHIP.max_shields);
        archive.part("inventory", |archive| self.inventory.serialise(archive));
        archive.field("gun_wait", &mut self.guns.primary);
        archive.field("missile_wait", &mut self.guns.secondary);
        archive.field("flare_wait", &mut self.guns.flare);
        archive.capped("charge", &mut self.guns.charge, 1.0);
        archive.field("miners", &mut self.miners);
        archive.require("miners", self.miners <= u16::MAX.into(), "is out of range");
        archive.capped("afterburner", &mut self.afterburner, 1.0);
        archive.field("boosting", &mut self.is_boosting);
        archive.field("headlight", &mut self.headlight);
        archive.field("cloaked_for", &mut self.cloaked_for);
        archive.field("invulnerable_for", &mut self.invulnerable_for);
        archive.field("wrecked_for", &mut self.wrecked_for);
        archive.field("since_burn", &mut self.since_burn);
        archive.field("since_refusal", &mut self.since_refusal);
        self.store_previous_pose();
    }
}

impl Inventory {
    fn serialise(&mut self, archive: &mut Archive) {
        archive.capped("energy", &mut self.energy, SUPPLY.max_energy);
        let mut guns: Vec<Primary> =
            Primary::iter().filter(|&gun| self.guns[gun as usize]).collect();
        archive.field("guns", &mut guns);
        for gun in Primary::iter() {
            self.guns[gun as usize] = guns.contains(&gun);
        }
        archive.field("laser_upgrades", &mut self.laser_level);
        archive.field("quad", &mut self.quad);
        archive.field("rounds", &mut self.rounds);
        self.laser_level = self.laser_level.min(ARMS.laser_upgrades);
        self.rounds = self.rounds.min(ARMS.max_rounds);
        archive.part("missiles", |archive| {
            for (kind, count) in Secondary::iter().zip(&mut self.missiles) {
                archive.field(kind.into(), count);
                *count = kind.launcher().most.min(*count);
            }
        });
        archive.field("gun", &mut self.primary);
        archive.field("missile", &mut self.secondary);
        archive.field("tuned_afterburner", &mut self.tuned_afterburner);
        archive.field("free_headlight", &mut self.free_headlight);
    }
}

impl CarryOver {
    pub fn serialise(&mut self, archive: &mut Archive) {
        archive.part("inventory", |archive| self.inventory.serialise(archive));
        archive.capped("shields", &mut self.shields, SHIP.max_shields);
        archive.count("lives", &mut self.lives);
        self.lives = self.lives.max(1);
        archive.field("score", &mut self.score);
    }
}

pub(super) fn serialise_keys(keys: &mut Keys, archive: &mut Archive) {
    let mut held: Vec<Key> =
        [Key::Blue, Key::Red, Key::Gold].into_iter().filter(|&key| keys.has(key)).collect();
    archive.field("keys", &mut held);
    for key in held {
        keys.add(key);
    }
}

/// Lists the gates that are not as they were at the start. Each goes by one of its faces, because
/// the gates' numbers are no part of the map.
pub(super) fn serialise_gates<T: Copy + PartialEq>(
    level: &Level,
    gates: &mut [T],
    at_start: impl Fn(DoorState) -> T,
    archive: &mut Archive,
    list: impl Fn(&mut T, &mut Archive),
) {
    let sides = level.world().gates();
    let is_changed = |&gate: &usize| gates[gate] != at_start(level.door_defs()[gate].initial);
    let mut changed: Vec<FaceId> =
        (0..sides.len()).filter(is_changed).map(|gate| sides[gate][0]).collect();
    archive.list(
        "gates",
        &mut changed,
        || FaceId { sector: 0, face: 0 },
        |face, archive| match archive.face(face).and_then(|face| level.gate_side(face)) {
            Some((gate, _)) => list(&mut gates[gate as usize], archive),
            None => archive.require("face", false, "has no door or wall in it"),
        },
    );
}

pub(super) fn serialise_door_state(state: &mut DoorState, archive: &mut Archive) {
    const STOPPED: [(&str, CollisionMask); 6] = [
        ("light", CollisionMask::LIGHT),
        ("sight", CollisionMask::SIGHT),
        ("sound", CollisionMask::SOUND),
        ("shots", CollisionMask::SHOTS),
        ("bodies", CollisionMask::BODIES),
        ("one_way", CollisionMask::ONE_WAY),
    ];
    archive.field::<[Latch; 2]>("latches", &mut state.latches);
    archive.field("held_open", &mut state.held_open);
    archive.part("stops", |archive| {
        state.stops = STOPPED.into_iter().fold(CollisionMask::empty(), |all, (name, mask)| {
            let mut is_stopped = state.stops.intersects(mask);
            archive.field(name, &mut is_stopped);
            if is_stopped { all.union(mask) } else { all }
        });
    });
}
