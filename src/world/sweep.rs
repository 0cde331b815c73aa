//! Spheres against rock: the first touch of a moving one, and the room round a still one.

use glam::Vec3;
use smallvec::{SmallVec, smallvec};

use super::obstacles::STOPPED;
use super::{CollisionMask, Face, FaceId, Gates, Place, SectorId, World};
use crate::math::Triangle;

/// A sphere's touch on rock, a shut gate or an obstacle.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// The fraction of the motion before the touch, 0 to 1.
    pub fraction: f32,
    /// The point of contact on the surface.
    pub point: Vec3,
    /// From the point to the sphere's centre.
    pub normal: Vec3,
    /// `None` on an obstacle.
    pub face: Option<FaceId>,
}

impl Contact {
    fn new(triangle: &Triangle, centre: Vec3, fraction: f32, face: Option<FaceId>) -> Self {
        let point = triangle.nearest(centre);
        // Straight above the triangle, its own normal is free of the rounding in `point`.
        let away = (centre - point).normalize_or(triangle.normal);
        let normal = if away.dot(triangle.normal) > 0.999_999 { triangle.normal } else { away };
        Self { fraction, point, normal, face }
    }
}

impl World {
    /// The first thing that a moving sphere runs into, at any speed. Only the rock of sectors whose
    /// portals the sphere touches on the way counts. What it touches and is leaving does not.
    pub fn sweep(
        &self,
        from: Place,
        motion: Vec3,
        radius: f32,
        gates: &Gates,
        mask: CollisionMask,
    ) -> Option<Contact> {
        let mut first: Option<Contact> = None;
        let mut met: SmallVec<[(SectorId, f32); 32]> = smallvec![(from.sector, 0.0)];
        let mut next = 0;
        while let Some(&(sector, reached)) = met.get(next) {
            next += 1;
            if first.is_some_and(|first| first.fraction < reached) {
                continue;
            }
            let mut meet = |triangle: &Triangle, face| {
                let Some(fraction) = triangle.sweep(from.at, motion, radius) else { return };
                let centre = from.at + motion * fraction;
                // Rock seen from behind belongs to a room that only shares this space.
                if first.is_none_or(|first| fraction < first.fraction)
                    && triangle.height(centre) > 0.0
                {
                    let contact = Contact::new(triangle, centre, fraction, face);
                    if contact.normal.dot(motion) < -1e-6 {
                        first = Some(contact);
                    }
                }
            };
            if mask.intersects(STOPPED) {
                for triangle in self.obstacle_triangles(sector, [from.at, from.at + motion], radius)
                {
                    meet(triangle, None);
                }
            }
            for (id, face) in self.numbered_faces(sector) {
                if let Some(beyond) = face.passage(gates, mask) {
                    if met.iter().all(|&(known, _)| known != beyond) {
                        let fraction = self.sweep_portal(face, from.at, motion, radius);
                        met.extend(fraction.map(|fraction| (beyond, fraction)));
                    }
                    continue;
                }
                for triangle in self.surface(face) {
                    meet(triangle, Some(id));
                }
            }
        }
        first
    }

    /// The fraction of the motion after which the sphere is partly beyond a portal.
    fn sweep_portal(&self, face: &Face, centre: Vec3, motion: Vec3, radius: f32) -> Option<f32> {
        let far_fold = self.far_fold(face).map_or(&[][..], |back| self.hull(back));
        let folds = || self.hull(face).iter().chain(far_fold);
        if face.folded && folds().all(|triangle| triangle.height(centre) >= 0.0) {
            return Some(0.0);
        }
        // No part of a flat portal is touched sooner than its plane.
        let inside = folds()
            .filter(|_| !face.folded)
            .find_map(|triangle| triangle.sweep_inside(centre, motion, radius));
        inside.or_else(|| {
            folds().filter_map(|triangle| triangle.sweep(centre, motion, radius)).reduce(f32::min)
        })
    }

    /// The nearest rock, or gate or obstacle that stops `mask`, within `radius` of a place.
    pub fn nearest_solid(
        &self,
        centre: Place,
        radius: f32,
        gates: &Gates,
        mask: CollisionMask,
    ) -> Option<Contact> {
        let heeds_obstacles = mask.intersects(STOPPED);
        if let Some(way_out) = self.way_out_of_obstacle(centre).filter(|_| heeds_obstacles) {
            return Some(way_out);
        }
        let (mut nearest, mut within) = (None, radius);
        for sector in self.sectors_touched(centre, radius, gates, mask) {
            let mut meet = |triangle: &Triangle, face| {
                if let Some(point) = triangle.nearest_within(centre.at, within) {
                    within = point.distance(centre.at);
                    nearest = Some(Contact::new(triangle, centre.at, 0.0, face));
                }
            };
            if heeds_obstacles {
                for triangle in self.obstacle_triangles(sector, [centre.at; 2], radius) {
                    meet(triangle, None);
                }
            }
            for (id, face) in self.numbered_faces(sector) {
                if face.passage(gates, mask).is_some() {
                    continue;
                }
                for triangle in self.surface(face) {
                    meet(triangle, Some(id));
                }
            }
        }
        nearest
    }

    /// The distance from a place to the nearest rock, or `limit` if that is less.
    #[inline]
    pub fn clearance(&self, place: Place, limit: f32) -> f32 {
        let nearest = self.nearest_solid(place, limit, &Gates::default(), CollisionMask::empty());
        nearest.map_or(limit, |contact| contact.point.distance(place.at))
    }

    /// The distance from a place to the nearest rock or gate, open or shut, or `limit` if that is less.
    pub fn clearance_with_gates(&self, place: Place, limit: f32) -> f32 {
        let mut room = limit;
        for sector in self.sectors_touched(place, limit, &Gates::default(), CollisionMask::empty())
        {
            let solid =
                self.faces(sector).iter().filter(|face| face.link.is_none() || face.gate.is_some());
            for triangle in solid.flat_map(|face| self.surface(face)) {
                room = triangle
                    .nearest_within(place.at, room)
                    .map_or(room, |point| point.distance(place.at));
            }
        }
        room
    }

    /// A place near `start` where a sphere is clear of rock, obstacles and shut gates, found by pushing it
    /// out of whatever it touches. `None` where the space is too narrow.
    pub fn make_room(&self, start: Place, radius: f32, gates: &Gates) -> Option<Place> {
        const SPARE: f32 = 0.02;
        let mut place = start;
        for _ in 0..32 {
            let Some(contact) =
                self.nearest_solid(place, radius + SPARE, gates, CollisionMask::BODIES)
            else {
                return Some(place);
            };
            place = self.move_through_portals(
                place,
                contact.point + contact.normal * (radius + 2.0 * SPARE),
            );
        }
        None
    }
}
