//! What a replay's track holds of a mine. All else is as at the last keyframe.

use winze_map::tuning::{RobotKind, TICK, TICKS_PER_SECOND};
use winze_map::{Item, Key, Level, Thing};
use winze_world::World;

use super::{Loot, MineState, Player, Reactor, Robot};
use crate::track::{Table, Track, by_index};
use crate::{Collectible, Owner, Row, Shot};

/// The steps of shields, energy and hit points, and of times in seconds.
const POINT_STEP: f32 = 0.25;
const TIME_STEP: f32 = 1.0 / 16.0;
/// A hit, or a shot's youth, shows for no longer than this, in seconds.
const SHOWN_FOR: f32 = 2.0;

impl MineState {
    pub fn track(&mut self, level: &Level, track: &mut Track) {
        track.row(Table::Level, 0, |row| {
            row.optional(&mut self.objectives.countdown, 0.0, |left, row| {
                row.amount(left, TIME_STEP)
            });
            for key in [Key::Blue, Key::Red, Key::Gold] {
                let mut is_held = self.objectives.keys.has(key);
                row.flag(&mut is_held);
                if is_held {
                    self.objectives.keys.add(key);
                }
            }
        });
        for (id, player) in (0..).zip(&mut self.players) {
            track.row(Table::Players, id, |row| player.track(row));
        }
        self.doors.track(track);

        let (start, kind, players) = (level.start(), RobotKind::Gunner, self.players.len());
        let robot =
            |id| Robot::new(level, id, kind.into(), &Thing::new(Item::Robot(kind), start), 0);
        let list = |robot: &mut Robot, row: &mut Row| robot.track(level, row);
        track.list(Table::Robots, self.robots.wake_all(), |robot| robot.id, robot, list);
        let reactor = |_| Reactor::new(level, start);
        track.list(Table::Reactors, &mut self.reactors, by_index(), reactor, |reactor, row| {
            row.place(&mut reactor.body.place);
            row.orientation(&mut reactor.orientation);
            row.amount(&mut reactor.hit_points, POINT_STEP);
            row.timer(&mut reactor.since_hit, SHOWN_FOR);
        });
        let loot = |_| Loot::new(Collectible::Miner, start.place);
        track.list(Table::Loot, &mut self.loot.items, by_index(), loot, |loot, row| {
            row.word(&mut loot.item);
            let mut at_frame = loot.body.place;
            row.count(&mut at_frame.sector);
            row.vector(&mut at_frame.at, 0.125);
            if (at_frame.sector as usize) < level.world().sector_count() {
                loot.body.place = at_frame;
            }
        });
        let list = |shot: &mut Shot, row: &mut Row| track_shot(level.world(), players, shot, row);
        track.list(Table::Shots, &mut self.shots, by_birth(self.tick), |_| Shot::blank(), list);
    }
}

/// Ids for shots, from the tick that each was fired in and its place among those of that tick.
fn by_birth(tick: u64) -> impl FnMut(&Shot) -> u32 {
    let mut next = 0;
    move |shot| {
        let birth = tick.saturating_sub((shot.age * TICKS_PER_SECOND as f32) as u64) as u32;
        let id = (birth << 8).max(next);
        next = id.wrapping_add(1);
        id
    }
}

/// It goes on by its own velocity, since its id may be another's in the next frame.
fn track_shot(world: &World, players: usize, shot: &mut Shot, row: &mut Row) {
    let mut at_frame = shot.place;
    row.count(&mut at_frame.sector);
    row.vector(&mut at_frame.at, 0.125);
    row.vector(&mut shot.velocity, 0.5);
    row.timer(&mut shot.age, SHOWN_FOR);
    row.word(&mut shot.weapon);
    row.word(&mut shot.owner);
    row.amount(&mut shot.power, 0.125);
    let Some(seconds) = row.elapsed() else { return };
    if shot.owner.player().is_some_and(|player| player >= players) {
        shot.owner = Owner::Level;
    }
    if (at_frame.sector as usize) < world.sector_count() {
        let after =
            |seconds| world.move_through_portals(at_frame, at_frame.at + shot.velocity * seconds);
        (shot.previous, shot.place) = (after(seconds - TICK), after(seconds));
    }
}

impl Player {
    /// The pose comes first, where a ghost looks for it.
    fn track(&mut self, row: &mut Row) {
        let ship = &mut self.ship;
        if row.elapsed().is_some() {
            ship.store_previous_pose();
        }
        ship.body.velocity = row.place(&mut ship.body.place).unwrap_or(ship.body.velocity);
        row.orientation(&mut ship.orientation);
        row.smooth(&mut ship.spin.y, 1.0 / 32.0);
        row.amount(&mut ship.shields, POINT_STEP);
        row.amount(&mut ship.inventory.energy, 1.0);
        row.amount(&mut ship.afterburner, 1.0 / 32.0);
        row.amount(&mut ship.guns.charge, 1.0 / 32.0);
        row.amount(&mut ship.cloaked_for, TIME_STEP);
        row.amount(&mut ship.invulnerable_for, TIME_STEP);
        row.optional(&mut ship.wrecked_for, 0.0, |since, row| row.timer(since, 60.0));
        for flag in [&mut ship.is_boosting, &mut ship.headlight, &mut self.is_away] {
            row.flag(flag);
        }
        for count in [&mut self.kills, &mut self.deaths, &mut self.score, &mut self.lives] {
            row.count(count);
        }
        row.word(&mut ship.inventory.primary);
        row.word(&mut ship.inventory.secondary);
        row.word(&mut self.alert);
        row.word(&mut self.exit);
        row.word(&mut self.outcome);
        row.count(&mut ship.inventory.rounds);
        ship.inventory.missiles.iter_mut().for_each(|count| row.count(count));
        if row.elapsed().is_some() {
            self.death = None;
        }
    }
}

impl Robot {
    fn track(&mut self, level: &Level, row: &mut Row) {
        let (kinds, before) = (level.robot_kinds(), (self.body.place, self.orientation));
        self.body.velocity = row.place(&mut self.body.place).unwrap_or(self.body.velocity);
        row.orientation(&mut self.orientation);
        let mut name = kinds[self.kind].name.clone();
        row.word(&mut name);
        row.amount(&mut self.hit_points, POINT_STEP);
        row.timer(&mut self.since_hit, SHOWN_FOR);
        self.mind.track(row);
        row.count(&mut self.boss.phase);
        row.amount(&mut self.boss.shielded_for, 1.0);
        if row.elapsed().is_some() {
            self.kind = kinds.find(&name).unwrap_or(self.kind);
            let tuning = &kinds[self.kind].tuning;
            self.body.radius = tuning.radius;
            self.boss.phase =
                self.boss.phase.min(tuning.boss.map_or(0, |boss| boss.phases.len() - 1));
            let is_new = before.0.at.distance(self.body.place.at) > tuning.radius;
            self.previous = if is_new { (self.body.place, self.orientation) } else { before };
        }
    }
}
