//! The way that a patrol flies. With no route, it follows from where the robot stands and faces.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;
use rustc_hash::FxHashMap;
use winze_world::{CollisionMask, FaceId, Place, SectorId};

use super::{Keys, Level, Thing};
use crate::tuning::{HABITS, RobotTuning};

/// The way to each stop of a route is looked for in this many sectors, the nearest first.
const SECTORS_SEARCHED: usize = 500;
/// A beat takes no turn that is sharper than the angle of this cosine.
const SHARPEST_TURN: f32 = 0.2;
/// Bounds a beat among very small sectors.
const MAX_PLACES: usize = 24;

/// The sectors that a patrol visits in turn, before it turns back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Route([Option<SectorId>; Route::MAX_STOPS]);

impl Route {
    pub const MAX_STOPS: usize = 8;

    pub fn of(stops: &[SectorId]) -> Result<Self, String> {
        match stops.len() {
            ..=Self::MAX_STOPS => Ok(Self(std::array::from_fn(|stop| stops.get(stop).copied()))),
            _ => Err(format!("a route has at most {} sectors", Self::MAX_STOPS)),
        }
    }

    pub fn stops(self) -> impl DoubleEndedIterator<Item = SectorId> {
        self.0.into_iter().flatten()
    }

    pub fn is_empty(self) -> bool {
        self.0[0].is_none()
    }

    /// It leaves out the stops that get no number.
    pub fn renumbered(self, renumber: impl Fn(SectorId) -> Option<SectorId>) -> Self {
        let mut stops = self.stops().filter_map(renumber);
        Self(std::array::from_fn(|_| stops.next()))
    }
}

impl Level {
    /// The places that a patrol flies through, from its post on. It ends before a stop that it cannot get to.
    pub fn patrol(
        &self,
        route: Route,
        post: Place,
        facing: Vec3,
        robot: &RobotTuning,
    ) -> Vec<Place> {
        if route.is_empty() {
            return self.beat(post, facing, robot.radius);
        }
        let (world, mut places, mut here) = (self.world(), vec![post], post.sector);
        for stop in route.stops() {
            let Some(portals) = self.way_for_robot(here, stop, robot.opens_doors) else { break };
            for portal in portals {
                let back = world.face(portal).link.unwrap_or(portal);
                places.extend([self.in_front_of(back), world.centre(back.sector)]);
            }
            here = stop;
        }
        places
    }

    /// The [`patrol`](Self::patrol) of the placed robot `thing`.
    pub(super) fn get_patrol(&self, thing: &Thing, robot: &RobotTuning) -> Vec<Place> {
        self.patrol(thing.route, thing.pose.place, thing.pose.orientation() * Vec3::NEG_Z, robot)
    }

    /// The faces that a robot flies out through on its way along `patrol`, in order.
    pub(super) fn list_patrol_portals(&self, patrol: &[Place]) -> Vec<FaceId> {
        let find_portal = |leg: &[Place]| {
            self.find_portal([leg[0].sector, leg[1].sector], [leg[0].at, leg[1].at])
        };
        patrol.windows(2).filter_map(find_portal).collect()
    }

    /// The faces that a robot flies out through on the shortest way between two sectors.
    fn way_for_robot(
        &self,
        from: SectorId,
        to: SectorId,
        opens_doors: bool,
    ) -> Option<Vec<FaceId>> {
        let world = self.world();
        let admits = |face| {
            self.gate_side(face).is_none_or(|(gate, side)| {
                let door = &self.door_def(gate).initial;
                !door.stops_at_rest().intersects(CollisionMask::BODIES)
                    || (opens_doors && door.latches[side].yields_to(Keys::default()))
            })
        };
        let mut entered_by = FxHashMap::<SectorId, Option<FaceId>>::default();
        let mut frontier = BinaryHeap::from([Reverse((0, from, None))]);
        while !entered_by.contains_key(&to) {
            let Reverse((distance, sector, portal)) =
                frontier.pop().filter(|_| entered_by.len() < SECTORS_SEARCHED)?;
            if entered_by.contains_key(&sector) {
                continue;
            }
            entered_by.insert(sector, portal);
            for (id, face) in world.numbered_faces(sector) {
                if let Some(back) = face.link.filter(|_| admits(id)) {
                    let step = world.centre(sector).at.distance(world.centre(back.sector).at);
                    frontier.push(Reverse((
                        (f32::from_bits(distance) + step).to_bits(),
                        back.sector,
                        Some(id),
                    )));
                }
            }
        }
        let mut way = Vec::from_iter(std::iter::successors(entered_by[&to], |portal| {
            entered_by[&portal.sector]
        }));
        way.reverse();
        Some(way)
    }

    /// The post, and then the middle of each sector that lies most nearly straight on, for as long
    /// as a body of this radius gets there with no door to open.
    pub fn beat(&self, post: Place, facing: Vec3, radius: f32) -> Vec<Place> {
        let (world, gates) = (self.world(), self.gates());
        let (mut beat, mut here, mut heading, mut length) = (vec![post], post, facing, 0.0);
        while length < HABITS.beat_length && beat.len() < MAX_PLACES {
            let straightness = |next: &Place| (next.at - here.at).normalize_or_zero().dot(heading);
            let is_open = |next: &Place| {
                beat.iter().all(|known| known.sector != next.sector)
                    && straightness(next) > SHARPEST_TURN
                    && world
                        .sweep(here, next.at - here.at, radius, gates, CollisionMask::BODIES)
                        .is_none()
            };
            let onward = world
                .neighbours(here.sector, gates, CollisionMask::BODIES)
                .map(|sector| world.centre(sector));
            let Some(next) = onward.filter(is_open).max_by_key(|next| straightness(next).to_bits())
            else {
                break;
            };
            length += next.at.distance(here.at);
            heading = (next.at - here.at).normalize_or(heading);
            here = next;
            beat.push(next);
        }
        beat
    }
}
