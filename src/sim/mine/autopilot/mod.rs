//! Flies one ship with a player's commands and nothing else: to the exit, or in a dogfight after rivals.
//!
//! A ship can fly one way and point another, so where it flies and what it shoots are decided apart.

mod rivals;
mod travel;

use glam::Vec3;
use winze_map::Level;
use winze_map::reach::{Goal, Objective};
use winze_map::tuning::{Primary, SHIP, Secondary, TICK, TimeRange};
use winze_world::math::{self, Rng};
use winze_world::{Body, CollisionMask, Place};

use super::{MineState, Navigator, Ship};
use crate::{Archive, Command, Mode, PlayerId, Selection};
use rivals::RivalSearch;

/// The fastest that it moves the mouse, in degrees a second.
const LOOK_RATE: f32 = 220.0;
/// The fraction of the angle to its target that it turns in a tick.
const TURN_RESPONSE: f32 = 0.25;
/// The thrust for each unit a second that its velocity is off by.
const THRUST_RESPONSE: f32 = 0.08;
/// It lights the afterburner only while it flies and thrusts within the angle of this cosine from its nose.
const ON_COURSE: f32 = 0.9;
/// In units a second: below the speed at which walls hurt; and its speed in the countdown.
const CRUISE: f32 = 42.0;
const DASH: f32 = 75.0;
/// It fights robots within this many units.
const ENGAGE_RANGE: f32 = 130.0;
/// The distance that it fights from, and how far off that it flies at full speed, in units.
const FIGHTING_RANGE: f32 = 55.0;
const RANGE_TOLERANCE: f32 = 30.0;
/// The fraction of its speed at which it dodges and closes in during a fight.
const FIGHTING_SPEED: f32 = 0.6;
/// Seconds of fighting with no kill, after which it flies on for as long.
const STALEMATE: f32 = 10.0;
/// How long it keeps dodging one way.
const JINK_TIME: TimeRange = TimeRange { min: 0.7, max: 1.3 };
/// It fires when its aim is within this many of the target's radii.
const AIM_TOLERANCE: f32 = 1.5;
/// The radius that it takes a door or a switch to have, in units.
const MARK_RADIUS: f32 = 2.0;
/// Within these distances a rocket is safe and likely to hit, in units.
const ROCKET_RANGE: std::ops::Range<f32> = 45.0..90.0;

#[derive(Clone, Debug)]
pub struct Autopilot {
    navigator: Navigator,
    rng: Rng,
    /// The way that it is dodging or wriggling, and the seconds until it picks another.
    jink: Vec3,
    jink_for: f32,
    /// Its count of kills, and the seconds of fighting since that last rose.
    kills: u32,
    fought_for: f32,
    /// The shortest that its way has been, and the seconds since.
    shortest_way: f32,
    stuck_for: f32,
    route_revision: u32,
    /// The pickup that it is after, for how long it has been, and those that it gave up on.
    detour: Vec3,
    detour_for: f32,
    given_up: Vec<Vec3>,
    rivals: RivalSearch,
}

/// What the autopilot looks at in one tick.
#[derive(Clone, Copy)]
struct Cockpit<'a> {
    level: &'a Level,
    mine: &'a MineState,
    player: PlayerId,
    ship: &'a Ship,
}

impl Cockpit<'_> {
    fn place(&self) -> Place {
        self.ship.body.place
    }

    fn is_counting_down(&self) -> bool {
        self.mine.objectives.countdown.is_some()
    }

    fn has_clear_line(&self, to: Place, mask: CollisionMask) -> bool {
        self.level.world().line_is_clear(self.place(), to, self.mine.doors.gates(), mask)
    }

    fn can_hit(&self, target: Place) -> bool {
        self.has_clear_line(target, CollisionMask::SHOTS)
    }

    /// The thrust that makes for `velocity`, and the mouse motion that turns the nose to `aim`.
    fn steer(&self, velocity: Vec3, aim: Vec3) -> Command {
        let (ship, to_local) = (self.ship, self.ship.orientation.inverse());
        let against_drag = velocity * SHIP.drag / SHIP.thrust;
        let thrust = to_local * (against_drag + (velocity - ship.body.velocity) * THRUST_RESPONSE);
        let turn = math::turn_between(Vec3::NEG_Z, to_local * aim.normalize_or(ship.forward()))
            .truncate()
            * TURN_RESPONSE;
        // It rolls upright, as far as there is an upright where its nose points.
        let up = (to_local * Vec3::Y).truncate();
        let roll = (libm::atan2f(-up.x, up.y) * up.length_squared()).clamp(-0.7, 0.7);
        let is_on_course = ship.body.velocity.normalize_or_zero().dot(ship.forward()) > ON_COURSE
            && thrust.z < -ON_COURSE;
        Command {
            thrust: thrust / thrust.abs().max_element().max(1.0),
            look: turn.clamp_length_max(LOOK_RATE.to_radians() * TICK),
            turn: Vec3::Z * roll,
            run: self.is_counting_down() && is_on_course,
            ..Command::default()
        }
    }
}

impl Autopilot {
    pub fn new(rng: Rng) -> Self {
        Self {
            navigator: Navigator::default(),
            rng,
            jink: Vec3::ZERO,
            jink_for: 0.0,
            kills: 0,
            fought_for: 0.0,
            shortest_way: f32::MAX,
            stuck_for: 0.0,
            route_revision: 0,
            detour: Vec3::ZERO,
            detour_for: 0.0,
            given_up: Vec::new(),
            rivals: RivalSearch::default(),
        }
    }

    pub fn serialise(&mut self, level: &Level, archive: &mut Archive) {
        self.navigator.serialise(level, archive);
        archive.field("random", &mut self.rng);
        archive.field("jink", &mut self.jink);
        archive.field("jink_for", &mut self.jink_for);
        archive.field("kills", &mut self.kills);
        archive.field("fought_for", &mut self.fought_for);
        archive.field("shortest_way", &mut self.shortest_way);
        archive.field("stuck_for", &mut self.stuck_for);
        archive.field("route_revision", &mut self.route_revision);
        archive.field("detour", &mut self.detour);
        archive.field("detour_for", &mut self.detour_for);
        archive.field("given_up", &mut self.given_up);
        archive.part("rivals", |archive| self.rivals.serialise(archive));
    }

    pub fn command(&mut self, level: &Level, mine: &MineState, player: PlayerId) -> Command {
        let cockpit = Cockpit { level, mine, player, ship: &mine.players[player].ship };
        self.jink_for -= TICK;
        if self.jink_for <= 0.0 {
            self.jink = self.rng.direction();
            self.jink_for = self.rng.between(JINK_TIME.min, JINK_TIME.max);
        }
        let enemy = if mine.rules.mode == Mode::Dogfight {
            self.seek_rival(cockpit)
        } else {
            self.navigator.update(level, mine, player);
            self.nearest_machine(cockpit)
        };
        let engaged = self.engage(cockpit, enemy);
        if engaged.is_some() || self.route_revision != mine.objectives.route_revision {
            self.route_revision = mine.objectives.route_revision;
            self.reset_progress();
        }
        let velocity = match engaged {
            Some(enemy) => self.circle(cockpit, enemy),
            None => self.fetch(cockpit).unwrap_or_else(|| self.travel(cockpit)),
        };
        match engaged.or_else(|| self.mark(cockpit)).or(enemy) {
            Some(rival)
                if mine.rules.mode == Mode::Dogfight
                    && enemy.is_some_and(|enemy| enemy.place == rival.place) =>
            {
                let command =
                    attack(cockpit, self.misjudge(cockpit, rival), velocity, engaged.is_some());
                if self.has_reacted(cockpit) {
                    command
                } else {
                    Command { fire: false, launch: false, ..command }
                }
            }
            Some(target) => attack(cockpit, target, velocity, engaged.is_some()),
            None => cockpit.steer(velocity, self.outlook(cockpit).unwrap_or(velocity)),
        }
    }

    /// The enemy that it stops to fight. It flies on in the countdown, and after a stalemate.
    fn engage(&mut self, cockpit: Cockpit, enemy: Option<Body>) -> Option<Body> {
        let kills = cockpit.mine.players[cockpit.player].kills;
        if self.kills != kills || self.fought_for > 2.0 * STALEMATE {
            self.kills = kills;
            self.fought_for = 0.0;
        }
        if enemy.is_some() || self.fought_for > STALEMATE {
            self.fought_for += TICK;
        }
        enemy.filter(|_| self.fought_for <= STALEMATE && !cockpit.is_counting_down())
    }

    /// The nearest robot that it can hit; or the reactor or a boss, but only once it is their turn.
    fn nearest_machine(&self, cockpit: Cockpit) -> Option<Body> {
        let (mine, kinds) = (cockpit.mine, cockpit.level.robot_kinds());
        let objective = self.navigator.goal().map(Goal::objective);
        let robots =
            mine.robots_near(cockpit.place().at, ENGAGE_RANGE).filter(|robot| match objective {
                Some(Objective::Boss) => true,
                Some(Objective::Carrier(key))
                    if robot.drops.is_some_and(|(item, _)| item.key() == Some(key)) =>
                {
                    true
                }
                _ => !kinds[robot.kind].is_boss(),
            });
        let reactors = mine.reactors.iter().filter(|_| objective == Some(Objective::Reactor));
        let distance = |body: &Body| body.place.at.distance(cockpit.place().at);
        robots
            .map(|robot| (robot.body, robot.id))
            .chain(reactors.map(|reactor| (reactor.body, u32::MAX)))
            .filter(|(body, _)| distance(body) < ENGAGE_RANGE && cockpit.can_hit(body.place))
            .min_by_key(|(body, id)| (distance(body).to_bits(), *id))
            .map(|(body, _)| body)
    }

    /// The door in its way, or else the switch or guardian that it has come to shoot.
    fn mark(&self, cockpit: Cockpit) -> Option<Body> {
        let place = self.shut_gate_ahead(cockpit).or_else(|| match self.navigator.goal()? {
            // From its station it fires even if a door is in the way, which opens that.
            Goal::Shoot(_, place) if self.has_arrived(cockpit) => Some(place),
            Goal::Shoot(Objective::Switch(_), place) if cockpit.can_hit(place) => Some(place),
            _ => None,
        })?;
        Some(Body { place, velocity: Vec3::ZERO, radius: MARK_RADIUS })
    }

    /// The velocity that dodges sideways and keeps its distance.
    fn circle(&self, cockpit: Cockpit, enemy: Body) -> Vec3 {
        let (towards, distance) = (enemy.place.at - cockpit.place().at).normalize_and_length();
        let dodge = self.jink.reject_from_normalized(towards).normalize_or_zero();
        let closing = ((distance - FIGHTING_RANGE) / RANGE_TOLERANCE).clamp(-1.0, FIGHTING_SPEED);
        (dodge * FIGHTING_SPEED + towards * closing) * CRUISE
    }
}

/// Aims ahead of the target, and fires once the nose is on it.
fn attack(cockpit: Cockpit, target: Body, velocity: Vec3, is_engaged: bool) -> Command {
    let (inventory, forward) = (&cockpit.ship.inventory, cockpit.ship.forward());
    let offset = target.place.at - cockpit.place().at;
    let aim = offset
        + target.velocity
            * (offset.length()
                / cockpit.level.weapon(inventory.primary.gun().weapon, None).tuning.speed);
    let miss = aim.reject_from_normalized(forward).length();
    let fire = aim.dot(forward) > 0.0 && miss < target.radius * AIM_TOLERANCE;
    let best_gun =
        [Primary::Plasma, Primary::Laser].into_iter().find(|&primary| inventory.can_fire(primary));
    let is_worth_a_rocket =
        is_engaged && target.radius >= SHIP.radius && ROCKET_RANGE.contains(&offset.length());
    Command {
        fire,
        launch: fire
            && is_worth_a_rocket
            && matches!(inventory.secondary, Secondary::Rocket | Secondary::Homing),
        select: best_gun.map(Selection::Primary),
        ..cockpit.steer(velocity, aim)
    }
}
