//! Makes a kind of robot for each of Descent's types that a level uses. Their minds stay ours.

use std::collections::BTreeSet;

use super::{Drop, Figures, Origin, RobotType, ids};
use crate::tuning::{
    DescentRobot, RobotDef, RobotKinds, RobotTuning, SHIP, ShotKind, ShotTuning, Tactic,
};
use crate::{Item, Map, RobotKind};

const SHIP_MASS: f32 = 4.0;
/// Our minds need a robot that can move a little, in units a second.
const SLOWEST: f32 = 4.0;
/// A pack's speed, as a multiple of the robot's own.
const CHASE: f32 = 1.5;
/// Of the strength in its record, what a boss of Descent II has at the middle difficulty.
const BOSS_SHARE: f32 = 6.0 / 8.0;
/// Without figures, a thief has this many hit points and this speed.
const THIEF_STRENGTH: f32 = 150.0;
const THIEF_SPEED: f32 = 70.0;
/// In one level. Further ones are the nearest of ours.
const MAX_KINDS: usize = 1000;

impl Origin {
    pub fn robot(&self, id: u8) -> Option<&RobotType> {
        self.robots.iter().find(|robot| robot.id == id)
    }

    /// What a type of robot leaves by itself. `None` if that is not known.
    pub fn own_drop(&self, id: u8) -> Option<Option<Drop>> {
        self.robot(id).map(|robot| robot.drops).or_else(|| ids::usual_drop(id))
    }

    pub fn dropped_item(&self, drop: Drop) -> Item {
        if drop.is_robot {
            Item::Robot(ids::robot(drop.id, self.robot(drop.id)))
        } else {
            Item::Pickup(ids::pickup(drop.id))
        }
    }

    fn tuning(&self, kind: RobotKind, id: u8) -> RobotTuning {
        let (figures, mut tuning) = (self.robot(id), *kind.tuning());
        if ids::is_thief(id, figures) && !kind.is_boss() {
            tuning = RobotTuning {
                steals: true,
                hit_points: THIEF_STRENGTH,
                speed: THIEF_SPEED,
                chase_speed: THIEF_SPEED,
                turn_rate: tuning.turn_rate,
                nimbleness: 1.0,
                call_time: None,
                ..*RobotKind::Rammer.tuning()
            };
        }
        tuning.opens_doors =
            tuning.steals || id == ids::SUPERVISOR || tuning.tactic == Tactic::Flee;
        figures.map_or(tuning, |figures| self.with_figures(tuning, figures))
    }

    fn with_figures(&self, ours: RobotTuning, figures: &RobotType) -> RobotTuning {
        let (radius, speed) = (figures.radius.unwrap_or(ours.radius), figures.speed.max(SLOWEST));
        let share = match (ours.boss, ours.steals) {
            (Some(_), _) if self.edition.is_descent_2() => BOSS_SHARE,
            (_, true) => (self.number.min(24) + 7) as f32 / 8.0,
            _ => 1.0,
        };
        let body = RobotTuning {
            hit_points: figures.strength * share,
            score: Some(figures.score),
            radius,
            mass: figures.mass / SHIP_MASS,
            speed,
            chase_speed: speed * CHASE,
            ..ours
        };
        // A boss fights as ours do, and announces its attacks.
        if ours.boss.is_some() {
            return body;
        }
        let mut tuning = RobotTuning {
            turn_rate: 90.0 / figures.turn_time,
            view_cosine: figures.view_cosine,
            reload: figures.reload,
            burst: figures.burst,
            ..body
        };
        if let Some(gun) = figures.gun.filter(|_| ours.weapon.is_some_and(|own| !own.is_mine())) {
            let weapon = match gun {
                _ if gun.homes => ShotKind::Missile,
                _ if gun.explodes => ShotKind::RobotRocket,
                _ if gun.damage < ShotKind::Dart.tuning().damage + 1.0 => ShotKind::Dart,
                _ => ShotKind::Bolt,
            };
            tuning.weapon = Some(weapon);
            let usual = *weapon.tuning();
            tuning.shot_power = Some(gun.damage / (usual.damage + usual.blast_damage));
            tuning.shot = ShotTuning { speed: gun.speed, ..usual };
            tuning.standoff = figures.standoff + radius + SHIP.radius;
        }
        tuning
    }
}

impl Map {
    /// Each robot that the map places, drops or makes, and that has an id.
    fn descent_robots(&self) -> impl Iterator<Item = (RobotKind, DescentRobot)> {
        let things = self.things.iter().flat_map(|thing| {
            let dropped = thing.drops.map(|(item, _)| (item, thing.ids.dropped, None));
            [(thing.item, thing.ids.own, thing.ids.texture)].into_iter().chain(dropped)
        });
        let made =
            self.sectors.iter().flat_map(|sector| sector.makes.iter().zip(&sector.makes_ids));
        let made = made.map(|(&kind, &id)| (Item::Robot(kind), Some(id), None));
        things.chain(made).filter_map(|(item, id, texture)| match item {
            Item::Robot(kind) => Some((kind, DescentRobot { id: id?, texture })),
            _ => None,
        })
    }

    /// Keeps the figures of what the level uses, unless it has its own.
    pub fn adopt_figures(&mut self, figures: &Figures) {
        let mut wanted = Vec::from_iter(self.descent_robots().map(|(_, robot)| robot.id));
        let Some(origin) = &mut self.origin else { return };
        let mut seen = BTreeSet::new();
        while let Some(id) = wanted.pop() {
            if seen.insert(id) {
                let new = figures.robot(id).filter(|_| origin.robot(id).is_none());
                origin.robots.extend(new.map(|robot| robot.within_limits()));
                let dropped = origin.own_drop(id).flatten().filter(|drop| drop.is_robot);
                wanted.extend(dropped.map(|drop| drop.id));
            }
        }
        origin.robots.sort_by_key(|robot| robot.id);
        for thing in &mut self.things {
            if thing.item == Item::Reactor && origin.reactor_radius.is_none() {
                // The first game has one reactor, whatever the id.
                let id = thing.ids.own.filter(|_| origin.edition.is_descent_2()).unwrap_or(0);
                let radius = figures.reactor_radii.get(usize::from(id)).copied().flatten();
                origin.reactor_radius = radius.map(|radius| radius.clamp(1.0, 40.0));
            }
            // The checker must know of a key that a type always drops.
            let own = thing.ids.own.filter(|_| matches!(thing.item, Item::Robot(_)));
            if let Some(drop) = own.and_then(|id| origin.own_drop(id)?)
                && drop.chance == 16
                && thing.drops.is_none()
                && origin.dropped_item(drop).key().is_some()
            {
                (thing.drops, thing.ids.dropped) =
                    (Some((origin.dropped_item(drop), 1)), Some(drop.id));
            }
        }
    }

    /// Ours, and then those of the map's file of kinds or Descent's.
    pub fn robot_kinds(&self) -> RobotKinds {
        let mut kinds = self.kinds().robots.clone();
        let Some(origin) = &self.origin else { return kinds };
        let mut wanted = Vec::from_iter(self.descent_robots());
        let mut defined = 0;
        while let Some((archetype, robot)) = wanted.pop() {
            if kinds.of_descent(archetype, robot).is_some() || defined == MAX_KINDS {
                continue;
            }
            defined += 1;
            let texture = robot.texture.map_or(String::new(), |texture| format!("-{texture}"));
            kinds.define(RobotDef {
                name: format!("{}-{}{texture}", <&str>::from(archetype), robot.id),
                descent: Some(robot),
                ..RobotDef::of(archetype, origin.tuning(archetype, robot.id))
            });
            if let Some(drop) = origin.own_drop(robot.id).flatten()
                && let Item::Robot(kind) = origin.dropped_item(drop)
            {
                wanted.push((kind, DescentRobot { id: drop.id, texture: None }));
            }
        }
        kinds
    }
}
