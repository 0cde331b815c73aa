//! A robot's body: its engines and its gun. What it decides is in [`mind`](super::mind).

use glam::{Quat, Vec3};
use serde::Serialize;
use winze_map::tuning::{BossAttack, Habit, KindId, LONGEST_SIGHT, RobotTuning, TICK};
use winze_map::{Item, Keys, Level, Pickup, Thing};
use winze_world::math::Rng;
use winze_world::{Body, CachedPlanes, CollisionMask, Gates, Place};

use super::boss::BossBody;
use super::broad_phase::BroadPhase;
use super::mind::{Belief, Intent, Mind, Proximity, Senses, Source};
use super::{Doors, Player, Robots, TickContext, perception, thief};
use crate::{Event, Owner, PlayerId, Shot};

/// The fraction of the gap to its wanted velocity that a robot closes in a tick.
const AGILITY: f32 = 0.06;
/// Below this speed, a robot that wants to rest does.
const REST_SPEED: f32 = 0.05;
/// How near its line of fire a peer may be, in units.
const FIRE_MARGIN: f32 = 1.5;

/// The fraction of the angle to where it wants to face that a robot turns in a tick, if it is quick enough.
const TURN_RESPONSE: f32 = 0.2;
/// Where a shot leaves a body, as a fraction of its radius.
pub(super) const MUZZLE: f32 = 0.8;

/// In a mine with more robots than this, guards and workers are not turned where no ship is near.
/// Their gaze follows the clock, so it has caught up long before a ship is in their range.
const CROWD: usize = 500;
/// How near that is, in units.
const WATCHED_RANGE: f32 = 1.5 * LONGEST_SIGHT;

#[derive(Clone, Debug, Serialize)]
pub struct Robot {
    pub id: u32,
    pub kind: KindId,
    pub body: Body,
    pub orientation: Quat,
    pub hit_points: f32,
    /// What it leaves when destroyed, and how many.
    pub drops: Option<(Item, u8)>,
    /// Descent's id for that.
    pub(super) drops_id: Option<u8>,
    /// A thief's takings, and the seconds for which it still runs with them.
    pub(super) stolen: Vec<Pickup>,
    pub(super) flees_for: f32,
    /// Where it was a tick ago, for drawing between ticks.
    #[serde(skip)]
    pub previous: (Place, Quat),
    /// Seconds since it was last hit.
    pub since_hit: f32,
    pub(super) last_hit_by: PlayerId,
    pub mind: Mind,
    pub boss: BossBody,
    pub(super) touch: Proximity,
    pub(super) cached_planes: CachedPlanes,
}

impl Robot {
    pub fn new(level: &Level, id: u32, kind: KindId, thing: &Thing, seed: u64) -> Self {
        let (tuning, orientation) = (&level.robot_kinds()[kind].tuning, thing.pose.orientation());
        let place = level.world().make_room(thing.pose.place, tuning.radius, level.gates());
        let (place, facing) = (place.unwrap_or(thing.pose.place), orientation * Vec3::NEG_Z);
        let habit = tuning.resolve_habit(thing.habit);
        let beat = if habit == Habit::Patrol {
            level.patrol(thing.route, place, facing, tuning)
        } else {
            Vec::new()
        };

        Self {
            id,
            kind,
            body: Body { place, velocity: Vec3::ZERO, radius: tuning.radius },
            orientation,
            hit_points: tuning.hit_points,
            drops: thing.drops,
            drops_id: thing.ids.dropped,
            stolen: Vec::new(),
            flees_for: 0.0,
            previous: (place, orientation),
            since_hit: f32::MAX,
            last_hit_by: 0,
            mind: Mind::new(place, facing, habit, beat, Rng::new(seed, u64::from(id) + 1)),
            boss: BossBody::default(),
            touch: Proximity::default(),
            cached_planes: CachedPlanes::default(),
        }
    }

    pub fn forward(&self) -> Vec3 {
        self.orientation * Vec3::NEG_Z
    }

    /// A player's shot has hit it, or has gone by in its view.
    pub(super) fn come_under_fire(&mut self, tick: &TickContext, by: PlayerId, shot: &Shot) {
        let mut belief =
            Belief::firsthand(Source::Fire, Some(by), shot.place.at, Vec3::ZERO, tick.number);
        belief.bearing = Some(-shot.velocity.normalize_or(Vec3::X));
        self.mind.come_under_fire(belief, self.body.place, tick.tuning(self.kind));
    }

    /// A player's ship or mine has struck it at `point`, coming from `direction`.
    pub(super) fn feel(&mut self, tick: &TickContext, by: PlayerId, point: Vec3, direction: Vec3) {
        let blow = Belief::firsthand(Source::Noise, Some(by), point, Vec3::ZERO, tick.number);
        self.mind.feel(blow, direction, self.body.place, tick.tuning(self.kind));
    }

    /// `push` is the velocity that the hit would give to a body of the ship's mass.
    pub(super) fn take_hit(&mut self, tick: &TickContext, by: PlayerId, damage: f32, push: Vec3) {
        self.hit_points -= damage;
        self.body.velocity += push / tick.tuning(self.kind).mass;
        self.since_hit = 0.0;
        self.last_hit_by = by;
    }

    /// Whether it stands and knows nothing, so that a tick could at most turn it.
    fn is_at_post(&self, tuning: &RobotTuning) -> bool {
        self.body.velocity == Vec3::ZERO
            && self.mind.stays_put()
            && self.touch == Proximity::default()
            && self.since_hit == f32::MAX
            && self.flees_for == 0.0
            && self.hit_points > 0.0
            && tuning.boss.is_none()
    }

    fn opens_doors(&self, tuning: &RobotTuning) -> bool {
        tuning.can_open_doors(self.mind.habit())
    }

    fn fly(&mut self, level: &Level, wanted: Vec3, doors: &mut Doors) {
        let opens_doors = self.opens_doors(&level.robot_kinds()[self.kind].tuning);
        let Self { body, touch, cached_planes, .. } = self;
        body.velocity = body.velocity.lerp(wanted, AGILITY);
        if wanted == Vec3::ZERO && body.velocity.length() < REST_SPEED {
            body.velocity = Vec3::ZERO;
            return;
        }
        if cached_planes.slide(level.world(), body, TICK, |normal| touch.rock = Some(normal)) {
            return;
        }
        // A robot has no keys, and opens only the doors that need none.
        if let Some(face) = doors.slide(level, body, |contact, _| touch.rock = Some(contact.normal))
            && opens_doors
        {
            doors.push(level, face, Keys::default());
        }
    }

    fn turn_to(&mut self, direction: Vec3, tuning: &RobotTuning) {
        let forward = self.forward();
        // The sine of the angle stands for the angle, up to a quarter turn.
        let axis = forward.cross(direction);
        let turn = if forward.dot(direction) > 0.0 {
            axis
        } else {
            axis.normalize_or(self.orientation * Vec3::Y)
        };
        let step =
            (turn * TURN_RESPONSE).clamp_length_max(tuning.turn_rate.to_radians() * TICK) / 2.0;
        self.orientation =
            (Quat::from_xyzw(step.x, step.y, step.z, 1.0) * self.orientation).normalize();
    }
}

impl Robots {
    pub(super) fn wake_all_unless_crowded(&mut self) {
        if self.len() <= CROWD {
            (0..self.len()).for_each(|index| self.wake(index));
        }
    }
}

pub(super) fn wake_watched(robots: &mut Robots, players: &[Player], broad_phase: &BroadPhase) {
    if robots.len() > CROWD {
        let ships = players.iter().map(|player| player.ship.body.place.at);
        ships
            .flat_map(|ship| broad_phase.near(ship, WATCHED_RANGE))
            .for_each(|index| robots.wake(index));
    }
}

/// Leaves out of later ticks the robots that they would not change, until something does.
pub(super) fn let_rest(tick: &TickContext, robots: &mut Robots) {
    let is_crowded = robots.len() > CROWD;
    robots.rest_if(|robot| {
        robot.is_at_post(tick.tuning(robot.kind))
            && robot.previous.0 == robot.body.place
            && (is_crowded || !robot.mind.looks_about())
            && robot.previous.1 == robot.orientation
    });
}

/// Each mind is told what its body feels, and the body does what it wants. Those that want to fire
/// are added to `wanted_shots`, and bosses that attack to `attacks`.
pub(super) fn think_and_move(
    tick: &TickContext,
    robots: &mut Robots,
    players: &[Player],
    doors: &mut Doors,
    wanted_shots: &mut Vec<(usize, Vec3)>,
    attacks: &mut Vec<(usize, BossAttack, Vec3)>,
) {
    let is_crowded = robots.len() > CROWD;
    let is_watched = |at: Vec3| {
        players.iter().any(|player| player.ship.body.place.at.distance(at) < WATCHED_RANGE)
    };
    robots.for_each_awake(|index, robot| {
        robot.previous = (robot.body.place, robot.orientation);
        if is_crowded
            && robot.is_at_post(tick.tuning(robot.kind))
            && !is_watched(robot.body.place.at)
        {
            return;
        }
        robot.since_hit += TICK;
        thief::take_heart(robot);
        let (touch, tuning) = (robot.touch, tick.tuning(robot.kind));
        robot.touch = Proximity { crowding: touch.crowding, ..Proximity::default() };
        let senses = Senses {
            tick: tick.number,
            place: robot.body.place,
            forward: robot.forward(),
            touch,
            is_at_grate: robot.mind.direct_goal().is_some_and(|goal| {
                perception::is_at_grate(
                    tick.level,
                    doors.gates(),
                    robot.body.place,
                    goal,
                    robot.opens_doors(tuning),
                )
            }),
            phase: robot.boss.phase,
        };
        let Intent { velocity, face, fire, attack } =
            robot.mind.think(&senses, tuning, tick.rules.difficulty());
        if let Some(direction) = face {
            robot.turn_to(direction, tuning);
        }
        robot.fly(tick.level, velocity, doors);
        if let Some(aim) = fire {
            wanted_shots.push((index, aim));
        }
        attacks.extend(attack.map(|(attack, target)| (index, attack, target)));
    });
}

/// Robots fire once all have moved, unless a peer is in the way.
pub(super) fn fire(
    tick: &mut TickContext,
    robots: &mut Robots,
    wanted_shots: &mut Vec<(usize, Vec3)>,
    broad_phase: &BroadPhase,
    gates: &Gates,
    shots: &mut Vec<Shot>,
) {
    let world = tick.world();
    for (index, velocity) in wanted_shots.drain(..) {
        let robot = &robots[index];
        let (Some(weapon), Some(target)) = (tick.tuning(robot.kind).weapon, robot.mind.belief())
        else {
            continue;
        };
        let (place, aim) = (robot.body.place, velocity.normalize_or_zero());
        let tuning = tick.tuning(robot.kind);
        let longest_flight = tuning.shot.speed * tuning.shot.lifetime;
        let line = aim * target.at.distance(place.at).min(longest_flight);
        let muzzle = aim * robot.body.radius * MUZZLE;
        let is_in_the_way = |peer: usize| {
            peer != index
                && world.line_is_clear(place, robots[peer].body.place, gates, CollisionMask::SHOTS)
        };
        if broad_phase.along(place.at + muzzle, line, FIRE_MARGIN).any(is_in_the_way) {
            robots[index].touch.line_blocked = true;
            continue;
        }
        // A robot too large for its room may have its gun in the rock, or beyond a door.
        if world.trace(place, place.at + muzzle, gates, CollisionMask::SHOTS).stopped_by.is_none() {
            let owner = Owner::Robot(robot.id);
            let shot = Shot {
                velocity,
                variant: tuning.weapon_variant,
                power: tuning.shot_power.unwrap_or(1.0),
                ..Shot::fired(tick.level, weapon, owner, place, muzzle, aim)
            };
            tick.emit(Event::Fired { place: shot.place, weapon, owner });
            shots.push(shot);
        }
    }
}
