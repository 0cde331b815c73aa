//! A cheap way to slide, for bodies that come in hundreds.
//!
//! Round a point, a few planes fence off all the rock within reach. Until a body leaves that reach
//! it slides on the planes alone. They are a little more cautious than the rock at its edges, so the
//! ship, whose feel matters, never uses them.

use glam::{Vec3, Vec4};
use serde::Serialize;
use smallvec::SmallVec;

use super::slide::nearest_allowed;
use super::{Body, CollisionMask, Gates, Place, World};
use crate::math::Triangle;

/// How far a body may get from where its planes were found, in units.
const REACH: f32 = 3.0;
/// How far from the rock the planes keep a body, in units.
const MARGIN: f32 = 0.05;

/// The wall planes near one body, reused between ticks in place of a full sweep.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CachedPlanes {
    anchor: Option<Place>,
    /// The body's centre stays where `plane · (centre - anchor, 1)` is not negative.
    planes: SmallVec<[Vec4; 6]>,
    /// A gate is within reach. It may open or shut, which no plane can stand for.
    near_gate: bool,
}

impl CachedPlanes {
    /// Where its planes were found, from which they can be found again.
    #[inline]
    pub fn anchor(&self) -> Option<Place> {
        self.anchor
    }

    /// Moves a body for `seconds`, and tells `on_touch` the normal of any rock that it meets. False,
    /// with nothing done, where the body is too fast or near a gate, and needs [`World::slide`].
    pub fn slide(
        &mut self,
        world: &World,
        body: &mut Body,
        seconds: f32,
        mut on_touch: impl FnMut(Vec3),
    ) -> bool {
        let (wanted, at) = (body.velocity, body.place.at);
        let spare = REACH - wanted.length() * seconds;
        if spare <= 0.0 {
            return false;
        }
        let anchor = self.anchor.map(|place| place.at);
        let anchor = anchor.filter(|anchor| anchor.distance_squared(at) < spare * spare);
        let anchor = anchor.unwrap_or_else(|| self.rebuild(world, body.place, body.radius));
        if self.near_gate {
            return false;
        }
        let mut walls: SmallVec<[Vec3; 4]> = SmallVec::new();
        loop {
            let end = (at - anchor + body.velocity * seconds).extend(1.0);
            let crossed =
                |plane: &&Vec4| plane.dot(end) < 0.0 && plane.truncate().dot(body.velocity) < -1e-3;
            let Some(normal) = self.planes.iter().find(crossed).map(|plane| plane.truncate())
            else {
                break;
            };
            on_touch(normal);
            body.velocity = if walls.len() == walls.inline_size() {
                Vec3::ZERO
            } else {
                walls.push(normal);
                nearest_allowed(wanted, &walls)
            };
        }
        body.place = world.move_through_portals(body.place, at + body.velocity * seconds);
        true
    }

    /// The nearest triangle gives a plane, which also fences off all that lie behind it; and so on.
    pub fn rebuild(&mut self, world: &World, place: Place, radius: f32) -> Vec3 {
        let range = radius + REACH + MARGIN;
        let mut near: SmallVec<[(Vec3, &Triangle); 64]> = SmallVec::new();
        self.near_gate = false;
        for sector in world.sectors_touched(place, range, &Gates::default(), CollisionMask::empty())
        {
            // A body that has been put inside an obstacle is let out.
            let facing = world
                .obstacle_triangles(sector, [place.at; 2], range)
                .filter(|t| t.height(place.at) > 0.0);
            near.extend(
                facing.filter_map(|t| Some((place.at - t.nearest_within(place.at, range)?, t))),
            );
            for face in
                world.faces(sector).iter().filter(|face| face.link.is_none() || face.gate.is_some())
            {
                let before = near.len();
                near.extend(
                    world
                        .surface(face)
                        .iter()
                        .filter_map(|t| Some((place.at - t.nearest_within(place.at, range)?, t))),
                );
                self.near_gate |= face.gate.is_some() && near.len() > before;
            }
        }
        self.planes.clear();
        while let Some(nearest) =
            (0..near.len()).min_by_key(|&index| near[index].0.length_squared().to_bits())
        {
            let (offset, triangle) = near.swap_remove(nearest);
            let (normal, distance) = (offset.normalize_or(triangle.normal), offset.length());
            self.planes.push(normal.extend(distance - radius - MARGIN));
            let in_front = |corner: &Vec3| normal.dot(*corner - place.at) + distance > MARGIN / 2.0;
            near.retain(|(_, other)| other.corners.iter().any(in_front));
        }
        self.anchor = Some(place);
        place.at
    }
}
