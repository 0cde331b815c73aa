//! The things that a pilot has to do, and where he can do them from.

use std::borrow::Cow;

use winze_world::{CollisionMask, FaceId, Flood, Gates, Place, SectorId};

use super::Situation;
use crate::tuning::{PICKUP_RADIUS, SHIP};
use crate::{Key, Level};

/// How far away a pilot may have to shoot from, in units.
const LONGEST_SHOT: f32 = 300.0;
/// The distance that he likes to shoot from, and what each unit more or less counts as in flight.
const GOOD_RANGE: f32 = 30.0;
const OFF_RANGE_COST: f32 = 1.5;
/// The last units of a line of fire need no width: a switch is on a wall.
pub(super) const TARGET_ROOM: f32 = 10.0;
/// What a line of fire counts as if it is too narrow for both guns or has a door in it, in units.
const NARROW_COST: f32 = 3000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Objective {
    Key(Key),
    /// The robot that has a key.
    Carrier(Key),
    /// A trigger to fly through, and one to shoot.
    Trigger(u32),
    Switch(u32),
    /// A door that is locked on the pilot's side, and opens to a shot at this face, which is its back.
    DoorsBack(FaceId),
    Reactor,
    Boss,
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    Fetch(Objective, Place),
    Shoot(Objective, Place),
    Cross(Objective, FaceId),
}

impl Goal {
    pub fn objective(self) -> Objective {
        let (Self::Fetch(objective, _) | Self::Shoot(objective, _) | Self::Cross(objective, _)) =
            self;
        objective
    }

    pub fn place(self, level: &Level) -> Place {
        match self {
            Self::Fetch(_, place) | Self::Shoot(_, place) => place,
            Self::Cross(_, face) => {
                Place { sector: face.sector, at: level.world().face(face).centre }
            }
        }
    }

    /// The sectors whose ways and gates decide whether the ship can do it.
    pub(super) fn vicinity(self, level: &Level) -> Vec<SectorId> {
        let around = |place, reach, mask| {
            level.world().sectors_touched(place, reach, &level.waypoints().gates, mask).into_vec()
        };
        match self {
            Self::Cross(_, face) => vec![face.sector],
            Self::Fetch(_, place) => around(place, GOOD_RANGE, CollisionMask::BODIES),
            Self::Shoot(_, place) => around(place, LONGEST_SHOT, CollisionMask::SHOTS),
        }
    }

    /// The places where the ship can do it, each with how much worse than the best it is, in units.
    pub fn positions(self, level: &Level, situation: &Situation) -> Vec<(Place, f32)> {
        let (world, waypoints) = (level.world(), level.waypoints());
        let room_at = |place| world.make_room(place, SHIP.radius, &waypoints.gates);
        let berths = |sector| list_ship_positions(level, sector);
        match self {
            Self::Cross(_, face) => {
                let point = waypoints.point(face).filter(|_| situation.admits(level, face));
                point.map(|at| (Place { sector: face.sector, at }, 0.0)).into_iter().collect()
            }
            Self::Fetch(objective, target) => {
                // A robot comes out to fight, so it is enough to get near.
                let reach = if matches!(objective, Objective::Carrier(_)) {
                    GOOD_RANGE
                } else {
                    SHIP.radius + PICKUP_RADIUS
                };
                let near =
                    world.sectors_touched(target, reach, &waypoints.gates, CollisionMask::BODIES);
                let places = room_at(target).into_iter().chain(near.into_iter().flat_map(berths));
                let gates = situation.gates();
                let reaches = |place: &Place| {
                    place.at.distance(target.at) < reach
                        && world.line_is_clear(*place, target, &gates, CollisionMask::BODIES)
                };
                places
                    .filter(reaches)
                    .map(|place| (place, place.at.distance(target.at) * 3.0))
                    .collect()
            }
            Self::Shoot(_, target) => {
                let (gates, mut flood) = (situation.gates(), Flood::default());
                flood.fill(world, target, LONGEST_SHOT, &waypoints.gates, CollisionMask::SHOTS);
                let places = flood.reached().iter().flat_map(|&sector| berths(sector));
                let rate = |place: Place| {
                    let line = target.at.move_towards(place.at, TARGET_ROOM) - place.at;
                    let is_narrow = world
                        .sweep(place, line, SHIP.gun[0] + 1.0, &gates, CollisionMask::SHOTS)
                        .is_some();
                    let off_range =
                        (place.at.distance(target.at) - GOOD_RANGE).abs() * OFF_RANGE_COST;
                    (place, off_range + if is_narrow { NARROW_COST } else { 0.0 })
                };
                places
                    .filter(|&place| {
                        can_shoot(level, situation, Cow::Borrowed(&gates), place, target)
                    })
                    .map(rate)
                    .collect()
            }
        }
    }
}

/// Sample positions where the ship fits: the ungated portals of `sector`, and its centre.
pub(super) fn list_ship_positions(level: &Level, sector: SectorId) -> impl Iterator<Item = Place> {
    let (world, waypoints) = (level.world(), level.waypoints());
    // In a gate, it would be ambiguous which side of it the ship is on.
    let ungated_faces = world.numbered_faces(sector).filter(|(_, face)| face.gate.is_none());
    let portal_points = ungated_faces.filter_map(move |(face, _)| waypoints.point(face));
    let centre = world.make_room(world.centre(sector), SHIP.radius, &waypoints.gates);
    portal_points.map(move |at| Place { sector, at }).chain(centre)
}

/// Whether shots get there, perhaps once earlier ones have opened the doors on the way.
fn can_shoot(
    level: &Level,
    situation: &Situation,
    mut gates: Cow<Gates>,
    from: Place,
    target: Place,
) -> bool {
    while !level.world().line_is_clear(from, target, &gates, CollisionMask::SHOTS) {
        let end = level.world().trace(from, target.at, &gates, CollisionMask::SHOTS);
        let face = end
            .stopped_by
            .map(|face| FaceId { sector: end.sector, face })
            .filter(|&face| situation.admits(level, face));
        match face.and_then(|face| level.gate_side(face)) {
            Some((gate, _)) if gates.stops(gate, CollisionMask::SHOTS) => {
                gates.to_mut().set(gate, CollisionMask::empty())
            }
            _ => return false,
        }
    }
    true
}

/// Every trigger that can still fire and that may open something.
pub fn triggers<'a>(level: &'a Level, situation: &'a Situation) -> impl Iterator<Item = Goal> + 'a {
    level.map().all_faces().filter_map(|(id, face)| {
        let number = face
            .trigger
            .filter(|&number| !situation.spent[number as usize] && !level.is_exit(id))?;
        level.map().triggers[number as usize].actions.iter().find(|action| action.opens()).map(
            |_| {
                if level.is_switch(id) {
                    Goal::Shoot(Objective::Switch(number), level.in_front_of(id))
                } else {
                    Goal::Cross(Objective::Trigger(number), id)
                }
            },
        )
    })
}

/// Every door that opens from one side only.
pub fn backs_of_doors<'a>(
    level: &'a Level,
    situation: &'a Situation,
) -> impl Iterator<Item = Goal> + 'a {
    let sides = level.world().gates().iter().flat_map(|&[one, other]| [[one, other], [other, one]]);
    sides.filter_map(|[front, back]| {
        let (gate, _) = level.gate_side(back)?;
        let is_one_way = !situation.admits(level, front) && situation.admits(level, back);
        (is_one_way && level.door_def(gate).is_door)
            .then(|| Goal::Shoot(Objective::DoorsBack(back), level.in_front_of(back)))
    })
}
