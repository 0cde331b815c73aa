//! Where the ship fits through each portal.

use std::collections::BTreeMap;

use glam::Vec3;
use smallvec::SmallVec;
use winze_platform::jobs;
use winze_world::math::polygon;
use winze_world::{Body, CollisionMask, FaceId, Gates, Place, SectorId, World};

use crate::Level;
use crate::tuning::SHIP;

/// The ship is tried against a narrow portal in this many pushes.
const PUSH_COUNT: usize = 10;
/// In world units.
const PUSH_LENGTH: f32 = 0.75;

/// How far the ship may seem to cut into a prop as it passes, in units.
const GRAZE: f32 = 0.2;
/// In one sector. A box has 72.
const MAX_TURNING_POINTS: usize = 200;

#[derive(Debug)]
pub struct PortalWaypoints {
    /// For each face of each sector.
    points: Vec<SmallVec<[Option<Vec3>; 6]>>,
    /// For each sector, whether a prop stands in the straight way between two of its points.
    is_cluttered: Vec<bool>,
    /// The points of the portals that are closed only because props separate them from the others.
    separated_points: BTreeMap<FaceId, Vec3>,
    /// The gates once all that can ever be opened is open.
    pub gates: Gates,
}

impl PortalWaypoints {
    pub async fn new(level: &Level) -> Self {
        let (world, gates) = (level.world(), level.gates_opened());
        let mut points: Vec<SmallVec<[Option<Vec3>; 6]>> = Vec::with_capacity(world.sector_count());
        for sector in world.sector_ids() {
            let own = world.numbered_faces(sector).map(|(id, face)| match face.link? {
                back if back.sector < sector => points[back.sector as usize][back.face as usize],
                back => {
                    let radius = level.passing_radius([sector, back.sector]);
                    fit(world, &gates, id, radius).or_else(|| fit(world, &gates, back, radius))
                }
            });
            points.push(own.collect());
            jobs::checkpoint().await;
        }
        let is_cluttered = vec![false; world.sector_count()];
        let mut waypoints = Self { points, is_cluttered, separated_points: BTreeMap::new(), gates };
        for sector in world.sector_ids() {
            if world.has_obstacles(sector) {
                waypoints.heed_obstacles(world, sector);
            } else {
                waypoints.heed_waist(level, sector);
            }
            jobs::checkpoint().await;
        }
        waypoints
    }

    /// Props may cut a sector in parts. Only the portals of the part with the most stay open.
    fn heed_obstacles(&mut self, world: &World, sector: SectorId) {
        let portals = self.open_portals(world, sector);
        let mut points: Vec<Vec3> = portals.iter().map(|&(_, point)| point).collect();
        let Some(parts) = self.group_points(world, sector, &mut points) else { return };
        self.is_cluttered[sector as usize] = true;
        self.keep_largest_part(world, &portals, &parts[..portals.len()]);
    }

    /// Returns `None` if the ship can fly straight between all `points` of `sector`. Otherwise it
    /// appends turning points to them, and returns the number of the connected part of each.
    pub(super) fn group_points(
        &self,
        world: &World,
        sector: SectorId,
        points: &mut Vec<Vec3>,
    ) -> Option<Vec<usize>> {
        let list_pairs = |count| (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        if list_pairs(points.len())
            .all(|(a, b)| passes_props(world, sector, [points[a], points[b]]))
        {
            return None;
        }
        points.extend(turning_points(world, &self.gates, sector));
        let mut parts: Vec<usize> = (0..points.len()).collect();
        for (a, b) in list_pairs(points.len()) {
            let (kept, merged) = (parts[a], parts[b]);
            if kept != merged && passes_props(world, sector, [points[a], points[b]]) {
                parts.iter_mut().filter(|part| **part == merged).for_each(|part| *part = kept);
            }
        }
        Some(parts)
    }

    /// A sector may be too narrow between two portals that are wide enough, as when it is slanted.
    fn heed_waist(&mut self, level: &Level, sector: SectorId) {
        let (world, radius) = (level.world(), level.passing_radius([sector; 2]));
        let portals = self.open_portals(world, sector);
        let [(first, from), (_, to)] = portals[..] else { return };
        let middle = Place { sector, at: from.midpoint(to) };
        if world.clearance(middle, radius) >= radius {
            return;
        }
        let pushes_through = |from: Vec3, to: Vec3| {
            let mut body = Body { place: Place { sector, at: from }, velocity: Vec3::ZERO, radius };
            (0..2 * (from.distance(to) / PUSH_LENGTH) as usize + PUSH_COUNT).any(|_| {
                body.velocity = (to - body.place.at).clamp_length_max(PUSH_LENGTH);
                world.slide(&mut body, 1.0, &self.gates, |_, _| ());
                body.place.at.distance(to) < radius
            })
        };
        let has_room = || {
            let room = world.make_room(middle, radius, &self.gates);
            room.is_some_and(|room| room.at.distance(middle.at) < from.distance(to) / 4.0)
        };
        if !(has_room() || pushes_through(from, to) || pushes_through(to, from)) {
            self.close(world, first);
        }
    }

    fn open_portals(&self, world: &World, sector: SectorId) -> SmallVec<[(FaceId, Vec3); 6]> {
        world
            .numbered_faces(sector)
            .filter_map(|(face, _)| Some((face, self.point(face)?)))
            .collect()
    }

    fn close(&mut self, world: &World, face: FaceId) {
        for side in world.face(face).link.into_iter().chain([face]) {
            self.points[side.sector as usize][side.face as usize] = None;
        }
    }

    /// `parts` numbers the part that each portal is in.
    fn keep_largest_part(&mut self, world: &World, portals: &[(FaceId, Vec3)], parts: &[usize]) {
        let largest =
            parts.iter().max_by_key(|&part| parts.iter().filter(|&own| own == part).count());
        for (&(face, point), _) in
            portals.iter().zip(parts).filter(|&(_, part)| Some(part) != largest)
        {
            let sides = world.face(face).link.into_iter().chain([face]);
            self.separated_points.extend(sides.map(|side| (side, point)));
            self.close(world, face);
        }
    }

    #[inline]
    pub fn is_cluttered(&self, sector: SectorId) -> bool {
        self.is_cluttered[sector as usize]
    }

    pub(super) fn list_separated_portals(&self) -> impl Iterator<Item = FaceId> {
        self.separated_points.keys().copied()
    }

    /// As [`point`](Self::point), but also for a portal that props separate from the others.
    pub(super) fn get_any_point(&self, face: FaceId) -> Option<Vec3> {
        self.point(face).or_else(|| self.separated_points.get(&face).copied())
    }

    /// Whether a sphere of `radius` passes `portal` once all that can open is open.
    pub fn fits(&self, world: &World, portal: FaceId, radius: f32) -> bool {
        let face = world.face(portal);
        let fits_side = |side| fit(world, &self.gates, side, radius).is_some();
        !face.is_shut(&self.gates, CollisionMask::BODIES)
            && ((radius <= SHIP.radius && self.point(portal).is_some())
                || face.link.is_some_and(|back| fits_side(portal) || fits_side(back)))
    }

    /// Where the ship's centre can be as it passes a face; `None` for rock, or too narrow a portal.
    #[inline]
    pub fn point(&self, face: FaceId) -> Option<Vec3> {
        self.points[face.sector as usize][face.face as usize]
    }
}

/// Whether the ship can fly along `line` within `sector`, as far as its props go.
pub(super) fn passes_props(world: &World, sector: SectorId, line: [Vec3; 2]) -> bool {
    world.passes_obstacles(sector, line, SHIP.radius - GRAZE)
}

/// Places all over a sector where the ship fits, by which it might get round a prop.
fn turning_points(world: &World, gates: &Gates, sector: SectorId) -> Vec<Vec3> {
    let centre = world.centre(sector);
    let outlying = world.faces(sector).iter().flat_map(|face| {
        polygon::edges(world.corners(face))
            .flat_map(|(a, b)| [a, a.midpoint(b), a.midpoint(face.centre)])
    });
    let spots = outlying.map(|point| Place { at: centre.at.lerp(point, 0.8), ..centre });
    let free =
        spots.take(MAX_TURNING_POINTS).filter_map(|spot| world.make_room(spot, SHIP.radius, gates));
    free.filter(|place| place.sector == sector).map(|place| place.at).collect()
}

/// A portal that is narrower than the ship will do, if there is room beside it.
fn fit(world: &World, gates: &Gates, id: FaceId, radius: f32) -> Option<Vec3> {
    let face = world.face(id);
    let (inside, beyond) = (world.centre(id.sector), face.link?.sector);
    let rim = polygon::edges(world.corners(face)).flat_map(|(a, b)| [a, a.midpoint(b)]);
    let off_centre =
        rim.flat_map(|point| [0.5, 0.85].map(|fraction| face.centre.lerp(point, fraction)));
    [face.centre].into_iter().chain(off_centre).find_map(|spot| {
        let place = world.make_room(Place { at: spot, ..inside }, radius, gates)?;
        if place.at == spot {
            return Some(spot);
        }
        let (way, goal) = match place.sector {
            sector if sector == id.sector => (-face.normal, beyond),
            sector if sector == beyond => (face.normal, id.sector),
            _ => return None,
        };
        let mut body = Body { place, velocity: Vec3::ZERO, radius };
        (0..PUSH_COUNT).find_map(|_| {
            body.velocity = way * PUSH_LENGTH;
            world.slide(&mut body, 1.0, gates, |_, _| ());
            (body.place.sector == goal).then_some(body.place.at)
        })
    })
}
