//! Shots in flight, and the harm that they do.

use glam::Vec3;
use smallvec::SmallVec;
use winze_map::tuning::{ARMS, ShotKind, TICK};
use winze_world::{Body, CollisionMask, Contact, Place, math};

use super::broad_phase::BroadPhase;
use super::flight::try_door;
use super::objectives::set_listed;
use super::tick::Triggered;
use super::{Doors, Objectives, Player, Reactor, Robots, TickContext};
use crate::{Cause, Event, Mode, Owner, PlayerId, Rules, Shot, ShotEnd};

/// A missile steers for what it sees within this many units, and the angle of this cosine from its nose.
const HOMING_RANGE: f32 = 300.0;
const HOMING_COSINE: f32 = 0.5;
/// How near the middle of a mine or missile a bolt must pass to set it off, in units.
const FRAGILE_RADIUS: f32 = 2.2;
/// How far a splitter's slivers stray from their targets at first, for each unit that they fly.
const SLIVER_SCATTER: f32 = 0.35;

/// The most shots that may outlive the built-in lifetime of their kind. A file of kinds can give a
/// weapon an unlimited lifetime, and its shots would otherwise accumulate.
pub(super) const MAX_OVERDUE_SHOTS: usize = 256;

/// What a shot can hit, by its index.
#[derive(Clone, Copy)]
enum Target {
    Ship(PlayerId),
    Robot(usize),
    Reactor(usize),
    /// A mine or a missile.
    Shot(usize),
}

/// The parts of the mine that shots can reach.
pub(super) struct Combat<'a> {
    pub shots: &'a mut Vec<Shot>,
    pub players: &'a mut [Player],
    pub robots: &'a mut Robots,
    pub reactors: &'a mut [Reactor],
    pub doors: &'a mut Doors,
    pub objectives: &'a mut Objectives,
    pub broad_phase: &'a BroadPhase,
    /// The switches that are hit are added to this.
    pub triggered: &'a mut Triggered,
}

/// Whether a shot of this owner's is meant for a player. Those of friends pass through him.
fn is_hostile(rules: &Rules, owner: Owner, player: PlayerId) -> bool {
    owner.player().is_none_or(|shooter| rules.are_rivals(shooter, player))
}

impl Combat<'_> {
    pub fn fly_shots(&mut self, tick: &mut TickContext) {
        for index in 0..self.shots.len() {
            let mut shot = self.shots[index];
            if shot.is_spent() {
                continue;
            }
            self.steer_missile(tick, &mut shot);
            let end = self.fly(tick, &mut shot);
            self.shots[index] = shot;
            if let Some(end) = end {
                self.land(tick, index, end);
            }
        }
        self.shots.retain(|shot| !shot.is_spent());
        self.remove_excess_shots();
    }

    /// Removes the oldest overdue shots beyond [`MAX_OVERDUE_SHOTS`]. `shots` is in order of firing.
    fn remove_excess_shots(&mut self) {
        let is_overdue = |shot: &Shot| shot.age > shot.weapon.tuning().lifetime;
        let overdue_count = self.shots.iter().filter(|shot| is_overdue(shot)).count();
        let excess_count = overdue_count.saturating_sub(MAX_OVERDUE_SHOTS);
        self.shots.extract_if(.., |shot| is_overdue(shot)).take(excess_count).for_each(drop);
    }

    /// The robots and reactors whose bodies come within `reach` of a point, whatever is between.
    fn machines_near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = (Target, Body)> {
        let robots = self
            .broad_phase
            .near(point, reach)
            .map(|index| (Target::Robot(index), self.robots[index].body));
        robots.chain(
            self.reactor_targets()
                .filter(move |(_, body)| body.place.at.distance(point) < reach + body.radius),
        )
    }

    fn reactor_targets(&self) -> impl Iterator<Item = (Target, Body)> {
        self.reactors
            .iter()
            .enumerate()
            .map(|(index, reactor)| (Target::Reactor(index), reactor.body))
    }

    /// What a homing shot may steer for, if it has a line of sight. A robot's has no limit to its range.
    fn homing_targets(
        &self,
        rules: &Rules,
        shot: &Shot,
        range: f32,
    ) -> impl Iterator<Item = Place> {
        let (owner, at) = (shot.owner, shot.place.at);
        let is_players = owner.player().is_some();
        let machines = is_players.then(|| self.machines_near(at, range)).into_iter().flatten();
        let ships = self.players.iter().filter(move |player| {
            player.is_visible()
                && is_hostile(rules, owner, player.id)
                && (!is_players || player.ship.body.place.at.distance(at) < range)
        });
        machines.map(|(_, body)| body.place).chain(ships.map(|player| player.ship.body.place))
    }

    /// A missile has its own eye, and cheats no more than a robot does.
    fn steer_missile(&self, tick: &TickContext, shot: &mut Shot) {
        let rate = shot.tuning(tick.level).homing;
        if rate == 0.0 {
            return;
        }
        let cosine = |place: &Place| {
            (place.at - shot.place.at).normalize_or_zero().dot(shot.velocity.normalize_or_zero())
        };
        let is_seen = |place: &Place| {
            cosine(place) > HOMING_COSINE
                && tick.world().sight_exact(shot.place, *place, self.doors.gates())
        };
        let seen = self.homing_targets(&tick.rules, shot, HOMING_RANGE).filter(is_seen);
        if let Some(target) = seen.max_by_key(|place| cosine(place).to_bits()) {
            let turn = math::turn_between(shot.velocity, target.at - shot.place.at)
                .clamp_length_max(rate.to_radians() * TICK);
            shot.velocity = math::rotation(turn) * shot.velocity;
        }
    }

    fn fly(&self, tick: &TickContext, shot: &mut Shot) -> Option<ShotEnd<Target>> {
        let Shot { owner, weapon, pierced, .. } = *shot;
        let (is_players, tuning) = (owner.player().is_some(), shot.tuning(tick.level));
        let ships = self
            .players
            .iter()
            .filter(|player| player.is_flying() && is_hostile(&tick.rules, owner, player.id))
            .map(|player| (Target::Ship(player.id), player.ship.body));
        // The robots' mines let them pass. Their other shots stop at one, and do it no harm.
        let robots = self
            .broad_phase
            .along(shot.place.at, shot.velocity * TICK, tuning.radius + tuning.proximity_radius)
            .filter(|&index| {
                let id = self.robots[index].id;
                (is_players || !weapon.is_mine())
                    && owner != Owner::Robot(id)
                    && pierced != Some(id)
            })
            .map(|index| (Target::Robot(index), self.robots[index].body));
        let bodies = ships.chain(robots).chain(self.reactor_targets().filter(|_| is_players)).map(
            |(target, body)| {
                (target, Body { radius: body.radius + tuning.proximity_radius, ..body })
            },
        );

        // A player can shoot down the missiles and mines that are meant for him.
        let others = if is_players { &self.shots[..] } else { &[] };
        let fragile = others
            .iter()
            .enumerate()
            .filter(|(_, other)| {
                other.weapon.can_be_shot_down()
                    && !other.is_spent()
                    && owner
                        .player()
                        .is_some_and(|player| is_hostile(&tick.rules, other.owner, player))
            })
            .map(|(index, other)| {
                (
                    Target::Shot(index),
                    Body { place: other.place, velocity: other.velocity, radius: FRAGILE_RADIUS },
                )
            });
        shot.fly(tick.level, self.doors.gates(), bodies.chain(fragile))
    }

    fn land(&mut self, tick: &mut TickContext, index: usize, end: ShotEnd<Target>) {
        let shot = self.shots[index];
        self.shots[index].spend();
        let (tuning, heading) = (shot.tuning(tick.level), shot.velocity.normalize_or_zero());
        match end {
            ShotEnd::Target(Target::Shot(other)) => self.land(tick, other, ShotEnd::Expired),
            ShotEnd::Target(Target::Robot(_)) if shot.owner.player().is_none() => {
                tick.emit(Event::ShotImpact {
                    place: shot.place,
                    normal: -heading,
                    weapon: shot.weapon,
                });
            }
            ShotEnd::Target(target) if tuning.damage > 0.0 => {
                self.damage(tick, target, &shot, tuning.damage * shot.power, heading * tuning.push);
                if let (ShotKind::Charge, Target::Robot(robot)) = (shot.weapon, target) {
                    self.shots[index] = Shot {
                        pierced: Some(self.robots[robot].id),
                        power: shot.power * ARMS.pierce,
                        ..shot
                    };
                }
            }
            ShotEnd::Solid(contact) => {
                self.hit_wall(tick, &shot, contact);
                // A flare sticks to rock, and a mine that drifts against any wall waits there.
                let is_rock =
                    contact.face.is_none_or(|face| tick.world().face(face).link.is_none());
                if shot.weapon.is_mine() || (shot.weapon == ShotKind::Flare && is_rock) {
                    self.shots[index] = Shot { velocity: Vec3::ZERO, ..shot };
                    return;
                }
            }
            ShotEnd::Target(_) | ShotEnd::Expired => {}
        }
        if shot.weapon.explodes() {
            self.explode(tick, &shot);
        }
    }

    fn hit_wall(&mut self, tick: &mut TickContext, shot: &Shot, contact: Contact) {
        if shot.weapon.is_mine() {
            return;
        }
        tick.emit(Event::ShotImpact {
            place: shot.place,
            normal: contact.normal,
            weapon: shot.weapon,
        });
        let (Owner::Player(player), Some(face)) = (shot.owner, contact.face) else { return };
        try_door(tick, &mut self.players[player], face, self.doors, self.objectives);
        self.doors.damage_wall(tick.level, face, shot.tuning(tick.level).damage * shot.power);
        if tick.level.map().face(face).breaks()
            && set_listed(&mut self.objectives.broken_faces, face, true)
        {
            tick.emit(Event::OverlayBroken { place: shot.place });
        }
        if tick.level.is_switch(face) {
            self.triggered.push((player, face));
        }
    }

    /// `push` is the velocity that it would give to a body of the ship's mass.
    fn damage(
        &mut self,
        tick: &mut TickContext,
        target: Target,
        shot: &Shot,
        damage: f32,
        push: Vec3,
    ) {
        let from = -push.normalize_or(shot.velocity.normalize_or_zero());
        let shooter = shot.owner.player();
        match (target, shooter) {
            (Target::Ship(id), _) => {
                let scale = if tick.rules.mode == Mode::Dogfight {
                    1.0
                } else {
                    tick.rules.difficulty().damage
                };
                self.players[id].ship.body.velocity += push;
                self.players[id].hurt(
                    tick,
                    damage * scale,
                    from,
                    Cause::Shot(shot.weapon, shot.owner),
                );
                if shooter == Some(id) {
                    return;
                }
            }
            (Target::Robot(index), Some(by)) => {
                let robot = &mut self.robots[index];
                let exposure = tick
                    .tuning(robot.kind)
                    .boss
                    .map_or(1.0, |boss| robot.exposure(boss, shot.place.at));
                robot.take_hit(tick, by, damage * exposure, push);
                if shot.weapon.is_mine() {
                    robot.feel(tick, by, shot.place.at, from);
                } else {
                    robot.come_under_fire(tick, by, shot);
                }
                // It glances off armour as it would off rock.
                if exposure < 1.0 {
                    return tick.emit(Event::ShotImpact {
                        place: shot.place,
                        normal: from,
                        weapon: shot.weapon,
                    });
                }
            }
            (Target::Reactor(index), Some(by)) => {
                let reactor = &mut self.reactors[index];
                reactor.hit_points -= damage;
                reactor.since_hit = 0.0;
                reactor.last_hit_by = by;
            }
            _ => return,
        }
        if let Some(by) = shooter {
            tick.emit(Event::EnemyHit { place: shot.place, normal: from, by });
        }
    }

    /// A blast fades with distance, and goes through portals but never through rock. A player's own
    /// can hurt him, but not his friends.
    fn explode(&mut self, tick: &mut TickContext, shot: &Shot) {
        let (world, tuning, centre, owner) =
            (tick.world(), shot.tuning(tick.level), shot.place, shot.owner);
        let (reach, damage) = (tuning.blast_radius, tuning.blast_damage * shot.power);
        tick.emit(Event::Blast { place: centre, radius: reach, owner });

        let machines = self.machines_near(centre.at, reach).filter(|_| owner.player().is_some());
        let ships = self.players.iter().filter(|player| {
            player.is_flying()
                && (owner == Owner::Player(player.id) || is_hostile(&tick.rules, owner, player.id))
        });
        let caught: SmallVec<[_; 32]> = machines
            .chain(ships.map(|player| (Target::Ship(player.id), player.ship.body)))
            .collect();
        for (target, body) in caught {
            let (away, distance) = (body.place.at - centre.at).normalize_and_length();
            let fraction = (1.0 - (distance - body.radius - tuning.radius) / reach).min(1.0);
            if fraction > 0.0
                && world.line_is_clear(centre, body.place, self.doors.gates(), CollisionMask::SHOTS)
            {
                self.damage(tick, target, shot, damage * fraction, away * tuning.push * fraction);
            }
        }

        if owner.player().is_some() {
            for sector in
                world.sectors_touched(centre, reach / 2.0, self.doors.gates(), CollisionMask::SHOTS)
            {
                for (id, face) in world.numbered_faces(sector) {
                    if face.centre.distance(centre.at) < reach {
                        self.doors.damage_wall(tick.level, id, damage);
                    }
                }
            }
        }
        if shot.weapon == ShotKind::Splitter {
            self.split(tick, shot);
        }
    }

    /// The slivers share out the enemies in view, and fly off at random if there are none.
    fn split(&mut self, tick: &mut TickContext, shot: &Shot) {
        let (world, centre) = (tick.world(), shot.place);
        let seen: SmallVec<[Place; 32]> = self
            .homing_targets(&tick.rules, shot, HOMING_RANGE / 2.0)
            .filter(|&target| world.sight_exact(centre, target, self.doors.gates()))
            .collect();
        for sliver in 0..ARMS.slivers {
            let towards = seen
                .get(sliver % seen.len().max(1))
                .map_or(Vec3::ZERO, |target| (target.at - centre.at).normalize_or_zero());
            let aim = towards + tick.rng.direction() * SLIVER_SCATTER;
            self.shots.push(Shot::fired(
                tick.level,
                ShotKind::Sliver,
                shot.owner,
                centre,
                Vec3::ZERO,
                aim,
            ));
        }
    }
}
