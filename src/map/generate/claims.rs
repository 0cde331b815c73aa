//! The space that has been dug, so that nothing new runs through it.

use std::collections::HashMap;

use glam::IVec3;
use winze_world::math::Sphere;

const CELL: f32 = 160.0;

/// Spheres by the cells that they reach. Each has the number of its room, if it is one.
#[derive(Default)]
pub struct Claims(HashMap<IVec3, Vec<(Sphere, Option<usize>)>>);

fn cells(sphere: Sphere) -> impl Iterator<Item = IVec3> {
    let [low, high] = [-sphere.radius, sphere.radius]
        .map(|reach| ((sphere.centre + reach) / CELL).floor().as_ivec3());
    (low.x..=high.x).flat_map(move |x| {
        (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| IVec3::new(x, y, z)))
    })
}

pub fn touch(a: Sphere, b: Sphere) -> bool {
    a.centre.distance(b.centre) < a.radius + b.radius
}

impl Claims {
    pub fn add(&mut self, sphere: Sphere, room: Option<usize>) {
        for cell in cells(sphere) {
            self.0.entry(cell).or_default().push((sphere, room));
        }
    }

    /// Whether a sphere touches nothing but the room `except`.
    pub fn is_free(&self, sphere: Sphere, except: Option<usize>) -> bool {
        self.near(sphere)
            .all(|&(other, room)| (room.is_some() && room == except) || !touch(sphere, other))
    }

    /// One may come several times.
    pub fn rooms_near(&self, sphere: Sphere) -> impl Iterator<Item = usize> {
        self.near(sphere).filter_map(|claim| claim.1)
    }

    fn near(&self, sphere: Sphere) -> impl Iterator<Item = &(Sphere, Option<usize>)> {
        cells(sphere).filter_map(|cell| self.0.get(&cell)).flatten()
    }
}
