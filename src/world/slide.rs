//! Moves a round body through the world, sliding along whatever it meets.

use glam::Vec3;
use serde::Serialize;
use smallvec::SmallVec;

use super::{CollisionMask, Contact, Gates, Place, World};

/// Sweeps use a sphere this much too large, in units, so rounding never lets the true one in.
const PADDING: f32 = 0.004;
/// A body stops this much further, in units, from what it meets. Sliding on at that height, it
/// clears the seams between the triangles of a wall.
const SKIN: f32 = 0.01;
/// A body that has met this many surfaces in one step is in a corner, and rests there.
const MAX_CONTACTS: usize = 6;

/// A moving sphere.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Body {
    /// Its centre.
    pub place: Place,
    /// Units a second.
    pub velocity: Vec3,
    /// In world units.
    pub radius: f32,
}

impl World {
    /// Moves a body for `seconds`. `on_contact` is told of each touch, with the speed into it.
    pub fn slide(
        &self,
        body: &mut Body,
        seconds: f32,
        gates: &Gates,
        mut on_contact: impl FnMut(&Contact, f32),
    ) {
        let start = body.place;
        let wanted = body.velocity;
        let mut walls: SmallVec<[Vec3; MAX_CONTACTS]> = SmallVec::new();
        let mut time_left = seconds;
        let mut lift = Vec3::ZERO;
        while walls.len() < MAX_CONTACTS && body.velocity != Vec3::ZERO {
            let motion = body.velocity * time_left + lift;
            let padded = body.radius + PADDING;
            let Some(contact) =
                self.sweep(body.place, motion, padded, gates, CollisionMask::BODIES)
            else {
                body.place = self.move_through_portals(body.place, body.place.at + motion);
                break;
            };
            on_contact(&contact, -contact.normal.dot(body.velocity));
            let closing = -contact.normal.dot(motion);
            let fraction = (contact.fraction - SKIN / closing).max(0.0);
            body.place = self.move_through_portals(body.place, body.place.at + motion * fraction);
            time_left *= 1.0 - fraction;

            // What is missing of the skin is regained as part of the next, equally checked, sweep.
            let height = contact.normal.dot(body.place.at - contact.point) - padded;
            lift = lift * (1.0 - fraction) + contact.normal * (SKIN - height).clamp(1e-4, SKIN);
            walls.push(contact.normal);
            body.velocity = nearest_allowed(wanted, &walls);
        }
        if !self.overlapping(body.place.sector).is_empty()
            || !self.overlapping(start.sector).is_empty()
        {
            self.refuse_sudden_rock(body, start);
        }
    }

    /// Where rooms overlap, touching a portal can bring rock that is already inside the sphere
    /// into play. No sweep sees that coming, so the step is taken back.
    fn refuse_sudden_rock(&self, body: &mut Body, start: Place) {
        let room = self.clearance(body.place, body.radius);
        if room < body.radius && room < self.clearance(start, body.radius) {
            body.place = start;
            body.velocity = Vec3::ZERO;
        }
    }
}

/// The velocity nearest to `wanted` that leads into none of the walls: along one of them, along
/// the crease of two, or none at all.
pub(super) fn nearest_allowed(wanted: Vec3, walls: &[Vec3]) -> Vec3 {
    let along_one = walls.iter().map(|&wall| wanted.reject_from_normalized(wall));
    let along_two = walls.iter().enumerate().flat_map(|(index, a)| {
        let creases = walls[..index].iter().filter_map(|&b| a.cross(b).try_normalize());
        creases.map(move |crease| wanted.project_onto_normalized(crease))
    });
    let tolerance = -1e-5 * wanted.length();
    std::iter::once(wanted)
        .chain(along_one)
        .chain(along_two)
        .filter(|velocity| walls.iter().all(|wall| wall.dot(*velocity) >= tolerance))
        .max_by_key(|velocity| velocity.length_squared().to_bits())
        .unwrap_or(Vec3::ZERO)
}
