//! A boss's body: its armour, its phases, its escort and its attacks. Its mind says when it attacks.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::Vec3;
use serde::Serialize;
use smallvec::SmallVec;
use winze_map::tuning::{BOSS_FIGHT, BossAttack, BossTuning, ShotKind, TICK};
use winze_map::{Item, Pickup};
use winze_world::{CollisionMask, Gates, math};

use super::mind::BossStage;
use super::robot::MUZZLE;
use super::{Robot, Robots, Spawner, TickContext};
use crate::{Event, Notice, Owner, Shot};

/// How far a swarm's missiles start off their target, for each unit that they fly.
const SWARM_SPREAD: f32 = 0.45;
/// The furthest that a mine is thrown, in units.
const LONGEST_THROW: f32 = 110.0;

#[derive(Clone, Debug, Default, Serialize)]
pub struct BossBody {
    /// Counted from 0.
    pub phase: usize,
    /// The ids of the robots that shield it, and the seconds until that ends anyway.
    pub escort: Range<u32>,
    pub shielded_for: f32,
}

impl Robot {
    /// The directions from its middle in which it can be hurt in full just now.
    pub fn weak_points(&self, tuning: &BossTuning) -> impl Iterator<Item = Vec3> {
        let mouth = (self.mind.boss_stage() == BossStage::Recovering).then_some(Vec3::NEG_Z);
        let all = tuning.vents.iter().copied().chain(mouth);
        all.filter(|_| self.boss.shielded_for == 0.0).map(|way| self.orientation * way)
    }

    /// The fraction of a hit at this point that hurts a boss.
    pub(super) fn exposure(&self, tuning: &BossTuning, point: Vec3) -> f32 {
        let side = (point - self.body.place.at).normalize_or_zero();
        if self.boss.shielded_for > 0.0 {
            0.0
        } else if self.weak_points(tuning).any(|way| way.dot(side) > BOSS_FIGHT.vent_cosine) {
            1.0
        } else {
            BOSS_FIGHT.armour
        }
    }
}

/// A boss that has lost a phase's share of its hit points releases the next escort.
pub(super) fn advance_phases(tick: &mut TickContext, spawner: &mut Spawner, robots: &mut Robots) {
    let bosses = robots.awake().filter(|(_, robot)| tick.tuning(robot.kind).boss.is_some());
    for index in SmallVec::<[usize; 4]>::from_iter(bosses.map(|(index, _)| index)) {
        let (robot, tuning) = (&robots[index], tick.tuning(robots[index].kind));
        let Some(BossTuning { phases, .. }) = tuning.boss else { continue };
        let (mut boss, place) = (robot.boss.clone(), robot.body.place);
        let has_escort = robots.iter().any(|peer| boss.escort.contains(&peer.id));
        boss.shielded_for = if has_escort { (boss.shielded_for - TICK).max(0.0) } else { 0.0 };

        let phases_lost = (1.0 - robot.hit_points / tuning.hit_points) * phases.len() as f32;
        if let Some(next) = phases.get(boss.phase + 1).filter(|_| phases_lost as usize > boss.phase)
        {
            let first = spawner.robots_made;
            for &kind in next.escort {
                spawner.spawn(tick, robots, kind, place);
            }
            // A long fight would otherwise leave the ship with no energy.
            for escort in robots.wake_all().iter_mut().filter(|robot| robot.id >= first) {
                escort.drops = Some((Item::Pickup(Pickup::Energy), 2));
            }
            boss = BossBody {
                phase: boss.phase + 1,
                escort: first..spawner.robots_made,
                shielded_for: BOSS_FIGHT.shield_time,
            };
            tick.emit(Event::Announced(Notice::BossShielded));
        }
        robots[index].boss = boss;
        if let Some((attack, 0.0, _)) = robots[index].mind.announced() {
            tick.emit(Event::BossWarning { place, attack });
        }
    }
}

/// Fires what each attack is made of.
pub(super) fn attack(
    tick: &mut TickContext,
    robots: &[Robot],
    attacks: &mut Vec<(usize, BossAttack, Vec3)>,
    gates: &Gates,
    shots: &mut Vec<Shot>,
) {
    let world = tick.world();
    for (index, attack, target) in attacks.drain(..) {
        let (body, owner) = (robots[index].body, Owner::Robot(robots[index].id));
        let ahead = target.normalize_or(robots[index].forward());
        // A boss may be too large for its room, and its gun must not be in the rock.
        let reach = ahead * body.radius * MUZZLE;
        let room =
            world.trace(body.place, body.place.at + reach, gates, CollisionMask::SHOTS).fraction;
        let shot = |weapon, aim| {
            Shot::fired(tick.level, weapon, owner, body.place, reach * room * MUZZLE, aim)
        };
        let around =
            |turns: f32| math::rotation(ahead * turns * TAU) * ahead.any_orthonormal_vector();
        let roll = tick.rng.unit();
        match attack {
            BossAttack::Charge | BossAttack::Shell => {
                let tuning = &tick.level.weapon(ShotKind::Shell, None).tuning;
                let fuse =
                    if attack == BossAttack::Shell { target.length() / tuning.speed } else { 0.0 };
                shots.push(Shot {
                    age: (tuning.lifetime - fuse).max(0.0),
                    ..shot(ShotKind::Shell, ahead)
                });
            }
            BossAttack::Fan => shots.extend((0..BOSS_FIGHT.fan).map(|bolt| {
                let stray = f32::from(bolt) / f32::from(BOSS_FIGHT.fan - 1) * 2.0 - 1.0;
                shot(ShotKind::Bolt, ahead + around(roll) * stray * BOSS_FIGHT.fan_spread)
            })),
            BossAttack::Swarm => shots.extend((0..BOSS_FIGHT.swarm).map(|missile| {
                let turns = roll + f32::from(missile) / f32::from(BOSS_FIGHT.swarm);
                shot(ShotKind::Missile, ahead + around(turns) * SWARM_SPREAD)
            })),
            BossAttack::Mines => shots.extend((0..BOSS_FIGHT.mines).map(|mine| {
                let turns = roll + f32::from(mine) / f32::from(BOSS_FIGHT.mines);
                let throw =
                    target.clamp_length_max(LONGEST_THROW) + around(turns) * BOSS_FIGHT.mine_spread;
                // Its drag brings it to rest at the end of the throw.
                let velocity =
                    throw * tick.level.weapon(ShotKind::RobotMine, None).tuning.drag / TICK;
                Shot { velocity, ..shot(ShotKind::RobotMine, ahead) }
            })),
        }
        if let Some(&Shot { place, weapon, .. }) = shots.last() {
            tick.emit(Event::Fired { place, weapon, owner });
        }
    }
}
