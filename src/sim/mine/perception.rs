//! What robots learn of the ships: by seeing one, by hearing a noise, or from a peer. Besides this, a
//! mind is told only of what hits or touches its own body.

use glam::Vec3;
use winze_map::Level;
use winze_map::tuning::{LONGEST_SIGHT, RobotTuning, ShotKind};
use winze_world::{
    CollisionMask, Flood, GateId, Gates, Place, SectorId, SightBatch, SightCounts, World,
};

use super::broad_phase::BroadPhase;
use super::calls::Calls;
use super::mind::{Approach, Belief, Source, Stimulus, USUAL_WAYPOINTS, Waypoints};
use super::{Player, Robot, Robots, TickContext};
use crate::{Event, Flocking, Noise, PlayerId, Shot, SightRule};

/// How far past the middle of a portal a robot aims, in units.
const OVERSHOOT: f32 = 3.0;
/// A shot that passes a robot by no more than this many units gives its shooter away.
const NEAR_MISS: f32 = 30.0;
/// A robot notices a shot from this far, in units.
const DODGE_RANGE: f32 = 70.0;

/// A robot that sees several ships picks the nearest, but counts its present target as this many
/// times as far off, so that it does not dither between two.
const TARGET_LOYALTY: f32 = 0.5;

/// Working memory, which is no part of the state.
#[derive(Clone, Debug, Default)]
pub struct Perception {
    sight: SightBatch,
    /// The robots that may perceive one ship or noise, by their index, and where each is.
    candidates: Vec<usize>,
    eyes: Vec<Place>,
    /// A robot's index, the bits of how far off it counts a ship that it sees, and whose that is.
    sightings: Vec<(usize, u32, PlayerId)>,
    flood: Flood,
    calls: Calls,
}

impl Robot {
    pub(super) fn has_in_range(&self, tuning: &RobotTuning, point: Vec3) -> bool {
        let range = self.mind.attention(tuning).sight_range;
        point.distance_squared(self.body.place.at) <= range * range
    }

    /// Whether a point is in its range and its view cone, whatever is between.
    pub(super) fn has_in_view(&self, tuning: &RobotTuning, point: Vec3) -> bool {
        let offset = point - self.body.place.at;
        self.has_in_range(tuning, point)
            && offset.dot(self.forward())
                >= self.mind.attention(tuning).view_cosine * offset.length()
    }
}

/// The openings that a sound has come through to a sector, and then its source.
pub(super) fn way_to_source(
    world: &World,
    flood: &Flood,
    sector: SectorId,
    source: Place,
    most: usize,
) -> Waypoints {
    let beyond = |portal| {
        let face = world.face(portal);
        Some(Place { sector: face.link?.sector, at: face.centre - face.normal * OVERSHOOT })
    };
    let mut waypoints: Waypoints =
        flood.way_back(world, sector).take(most).map_while(beyond).collect();
    if waypoints.len() < most {
        waypoints.push(source);
    }
    waypoints.reverse();
    waypoints
}

impl Perception {
    pub(super) fn run(
        &mut self,
        tick: &mut TickContext,
        robots: &mut Robots,
        players: &[Player],
        shots: &[Shot],
        broad_phase: &BroadPhase,
        gates: &Gates,
    ) {
        self.hear_noises(tick, robots, broad_phase, gates);
        self.look_for_ships(tick, robots, players, broad_phase, gates);
        watch_shots(tick, robots, shots, broad_phase, gates);
        if tick.rules.flocking != Flocking::Off {
            self.calls.run(tick, robots, broad_phase, gates);
        }
    }

    pub(super) fn sight_counts(&self) -> SightCounts {
        self.sight.counts
    }

    fn hear_noises(
        &mut self,
        tick: &TickContext,
        robots: &mut Robots,
        broad_phase: &BroadPhase,
        gates: &Gates,
    ) {
        for Noise { place, range, by } in tick.events.iter().filter_map(Event::noise) {
            let belief = Belief::firsthand(Source::Noise, by, place.at, Vec3::ZERO, tick.number);
            let earshot =
                |robot: &Robot| range * robot.mind.attention(tick.tuning(robot.kind)).hearing;
            self.candidates.clear();
            self.candidates.extend(
                broad_phase
                    .near(place.at, range)
                    .filter(|&index| robots[index].mind.accepts(&belief)),
            );
            if self.candidates.is_empty() {
                continue;
            }
            self.flood.fill(tick.world(), place, range, gates, CollisionMask::SOUND);
            for &index in &self.candidates {
                let (here, tuning) = (robots[index].body.place, tick.tuning(robots[index].kind));
                if self
                    .flood
                    .arrival(here.sector)
                    .is_some_and(|arrival| arrival.distance_to(here.at) <= earshot(&robots[index]))
                {
                    let waypoints = way_to_source(
                        tick.world(),
                        &self.flood,
                        here.sector,
                        place,
                        USUAL_WAYPOINTS,
                    );
                    robots[index].mind.hear(
                        Stimulus { belief, waypoints, approach: Approach::Shortest },
                        here,
                        tuning,
                    );
                }
            }
        }
    }

    /// Each robot picks a target among the ships that it sees. Unseen ships play no part in that.
    fn look_for_ships(
        &mut self,
        tick: &mut TickContext,
        robots: &mut Robots,
        players: &[Player],
        broad_phase: &BroadPhase,
        gates: &Gates,
    ) {
        self.find_sightings(tick, robots, players, broad_phase, gates);
        let sightings = &self.sightings;
        robots.for_each_awake(|index, robot| {
            if robot.mind.sees() && sightings.binary_search_by_key(&index, |own| own.0).is_err() {
                robot.mind.see_nothing(robot.body.place, tick.tuning(robot.kind));
            }
        });
        for &(index, _, player) in sightings {
            let (robot, ship) = (&mut robots[index], &players[player].ship.body);
            let sighting = Belief::firsthand(
                Source::Sight,
                Some(player),
                ship.place.at,
                ship.velocity,
                tick.number,
            );
            if robot.mind.see(sighting, tick.tuning(robot.kind), tick.rules.difficulty()) {
                tick.emit(Event::RobotSpotted {
                    place: robot.body.place,
                    kind: robot.kind,
                    player,
                });
            }
        }
    }

    /// Leaves one sighting for each robot that sees a ship, in order.
    fn find_sightings(
        &mut self,
        tick: &TickContext,
        robots: &[Robot],
        players: &[Player],
        broad_phase: &BroadPhase,
        gates: &Gates,
    ) {
        let Self { sight, candidates, eyes, sightings, .. } = self;
        let test = match tick.rules.sight {
            SightRule::Exact => SightBatch::robots,
            SightRule::Spheres => SightBatch::spheres,
        };
        sight.counts = SightCounts::default();
        sightings.clear();
        for player in players.iter().filter(|player| player.is_visible()) {
            let ship = player.ship.body.place;
            let faces_it = |&index: &usize| {
                robots[index].has_in_view(tick.tuning(robots[index].kind), ship.at)
            };
            candidates.clear();
            candidates.extend(broad_phase.near(ship.at, LONGEST_SIGHT).filter(faces_it));
            eyes.clear();
            eyes.extend(candidates.iter().map(|&index| robots[index].body.place));
            let answers = test(sight, tick.world(), eyes, ship, gates);
            for (&index, _) in candidates.iter().zip(answers).filter(|(_, sees)| **sees) {
                let robot = &robots[index];
                let loyalty =
                    if robot.mind.target() == Some(player.id) { TARGET_LOYALTY } else { 1.0 };
                sightings.push((
                    index,
                    (robot.body.place.at.distance(ship.at) * loyalty).to_bits(),
                    player.id,
                ));
            }
        }
        sightings.sort_unstable();
        sightings.dedup_by_key(|own| own.0);
    }
}

/// A robot that is fighting dodges the players' shots that are about to hit it. Any other that sees
/// one go by learns which way it came from.
fn watch_shots(
    tick: &TickContext,
    robots: &mut Robots,
    shots: &[Shot],
    broad_phase: &BroadPhase,
    gates: &Gates,
) {
    for shot in shots {
        let Some(by) = shot.owner.player() else { continue };
        if shot.weapon.is_mine() || shot.velocity == Vec3::ZERO {
            continue;
        }
        let heading = shot.velocity.normalize_or_zero();
        for index in broad_phase.along(shot.place.at, heading * DODGE_RANGE, 0.0) {
            let robot = &robots[index];
            if robot.mind.sees()
                && robot.has_in_view(tick.tuning(robot.kind), shot.place.at)
                && robot.body.place.at.distance(shot.place.at) < DODGE_RANGE
                && tick.world().sight_exact(robot.body.place, shot.place, gates)
            {
                let miss = (robot.body.place.at - shot.place.at).reject_from_normalized(heading);
                robots[index].touch.dodge_direction =
                    Some(miss.normalize_or(heading.any_orthonormal_vector()));
            }
        }
        // A flare is only a light, and a missile that turns may have come from anywhere.
        if shot.weapon == ShotKind::Flare || shot.tuning(tick.level).homing > 0.0 {
            continue;
        }
        for index in broad_phase.near(shot.place.at, NEAR_MISS) {
            let (robot, tuning) = (&robots[index], tick.tuning(robots[index].kind));
            if !robot.mind.sees()
                && !robot.mind.is_dormant(tuning)
                && robot.has_in_view(tuning, shot.place.at)
                && tick.world().sight_exact(robot.body.place, shot.place, gates)
            {
                robots[index].come_under_fire(tick, by, shot);
            }
        }
    }
}

/// Whether a robot `here` has come up to a grate, and the place that it wants to reach is behind that. To
/// one that cannot open doors, a shut door is the same.
pub(super) fn is_at_grate(
    level: &Level,
    gates: &Gates,
    here: Place,
    goal: Vec3,
    opens_doors: bool,
) -> bool {
    /// How far ahead it looks, in units.
    const REACH: f32 = 25.0;
    let world = level.world();
    let is_grate = |gate: GateId| {
        let bars = if level.door_def(gate).is_door {
            !opens_doors
        } else {
            !gates.stops(gate, CollisionMask::SIGHT)
        };
        bars && gates.stops(gate, CollisionMask::BODIES)
    };
    let is_behind_grate = (world.faces(here.sector).iter())
        .any(|face| face.gate.is_some_and(is_grate) && face.normal.dot(goal - face.centre) < 0.0);
    let ahead = || here.at.move_towards(goal, REACH);
    is_behind_grate && world.trace(here, ahead(), gates, CollisionMask::BODIES).stopped_by.is_some()
}
