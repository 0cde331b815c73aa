//! The sphere chain for up to 64 lines that end at one place, as a single flood from there.
//!
//! A set of lines is a mask with a bit for each. A sector passes on to its neighbour those of its
//! lines that touch the neighbour's sphere, and each sphere is tested once, against all lines.

use glam::Vec3;
use pulp::Simd;

use super::{CollisionMask, Gates, Place, SectorId, World};
use crate::math::Sphere;

pub(super) const MAX_LINES: usize = 64;
const HALF: usize = MAX_LINES / 2;
/// The bit of each line in a half.
const BITS: [u32; HALF] = {
    let (mut bits, mut line) = ([0; HALF], 0);
    while line < HALF {
        (bits[line], line) = (1 << line, line + 1);
    }
    bits
};
/// The share of a squared distance that rounding may lose. It is given to the sphere, so that a
/// line that touches one is never missed.
const ROUNDING: f32 = 1e-6;

/// A line from the target, as a unit vector and a length.
#[derive(Clone, Copy)]
pub(super) struct Spoke(Vec3, f32);

/// A sphere, as seen from the target.
#[derive(Clone, Copy)]
pub(super) struct Offset {
    centre: Vec3,
    /// The squared distance to the centre, less the squared radius.
    power: f32,
}

impl Spoke {
    #[inline(always)]
    pub fn new(offset: Vec3) -> Self {
        // glam's `length` goes through `libm`, whose square root is assembly that stalls vector code.
        let length = offset.length_squared().sqrt();
        Self(offset * (length + f32::MIN_POSITIVE).recip(), length)
    }

    #[inline(always)]
    pub fn touches(self, sphere: Offset) -> bool {
        let along = self.0.dot(sphere.centre);
        let nearest = if along < self.1 { along } else { self.1 };
        let nearest = if nearest > 0.0 { nearest } else { 0.0 };
        nearest * (along + along - nearest) >= sphere.power
    }
}

impl Offset {
    #[inline(always)]
    pub fn new(sphere: Sphere, target: Vec3) -> Self {
        let centre = sphere.centre - target;
        let power = centre.length_squared() * (1.0 - ROUNDING) - sphere.radius * sphere.radius;
        Self { centre, power }
    }
}

/// The x, y, z and length of each spoke.
#[repr(align(64))]
struct Spokes([[f32; MAX_LINES]; 4]);

impl Spokes {
    #[inline(always)]
    fn new(eyes: &[Place], target: Vec3) -> Self {
        let mut rows = [[0.0; MAX_LINES]; 4];
        let [x, y, z, lengths] = &mut rows;
        for (line, eye) in eyes.iter().take(MAX_LINES).enumerate() {
            [x[line], y[line], z[line]] = (eye.at - target).to_array();
        }
        for line in 0..MAX_LINES {
            let Spoke(way, length) = Spoke::new(Vec3::new(x[line], y[line], z[line]));
            [x[line], y[line], z[line], lengths[line]] = [way.x, way.y, way.z, length];
        }
        Self(rows)
    }

    /// [`Spoke::touches`], step for step, for the 32 spokes from `first` on.
    #[inline(always)]
    fn touching<S: Simd>(&self, simd: S, first: usize, sphere: Offset) -> u64 {
        let row = |row: usize| S::as_simd_f32s(&self.0[row][first..first + HALF]).0;
        let (x, y, z, lengths) = (row(0), row(1), row(2), row(3));
        let (centre, power) = (sphere.centre, simd.splat_f32s(sphere.power));
        let (centre_x, centre_y, centre_z) =
            (simd.splat_f32s(centre.x), simd.splat_f32s(centre.y), simd.splat_f32s(centre.z));
        let (none, mut mask) = (simd.splat_u32s(0), simd.splat_u32s(0));
        for (index, &bits) in S::as_simd_u32s(&BITS).0.iter().enumerate() {
            let along =
                simd.add_f32s(simd.mul_f32s(x[index], centre_x), simd.mul_f32s(y[index], centre_y));
            let along = simd.add_f32s(along, simd.mul_f32s(z[index], centre_z));
            let nearest = simd.max_f32s(simd.min_f32s(along, lengths[index]), simd.splat_f32s(0.0));
            let gained =
                simd.mul_f32s(nearest, simd.sub_f32s(simd.add_f32s(along, along), nearest));
            mask = simd.or_u32s(
                mask,
                simd.select_u32s(simd.less_than_or_equal_f32s(power, gained), bits, none),
            );
        }
        bytemuck::cast_slice(&[mask]).iter().fold(0_u32, |all, lane: &u32| all | lane).into()
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    /// The flood that the rest is true of.
    stamp: u64,
    /// The lines that touch the sector's sphere, and have yet to get there.
    awaited: u64,
    arrived: u64,
    /// Those that have arrived, and have yet to be passed on.
    fresh: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct SphereFlood {
    marks: Vec<Mark>,
    stamp: u64,
    queue: Vec<SectorId>,
    /// How many the last flood tested.
    pub spheres: u32,
}

impl SphereFlood {
    /// The mask of the eyes that have a chain to the target. There are from 1 to [`MAX_LINES`].
    pub fn run(&mut self, world: &World, gates: &Gates, eyes: &[Place], target: Place) -> u64 {
        self.marks.resize(world.sector_count(), Mark::default());
        self.stamp += 1;
        world.hulls.instructions.dispatch(Query { flood: self, world, gates, eyes, target })
    }
}

struct Query<'a> {
    flood: &'a mut SphereFlood,
    world: &'a World,
    gates: &'a Gates,
    eyes: &'a [Place],
    target: Place,
}

impl pulp::WithSimd for Query<'_> {
    type Output = u64;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> u64 {
        let Self { flood, world, gates, eyes, target } = self;
        let (marks, queue, stamp) = (&mut flood.marks[..], &mut flood.queue, flood.stamp);
        let spokes = Spokes::new(eyes, target.at);
        let all = u64::MAX >> (MAX_LINES - eyes.len());

        marks[target.sector as usize] = Mark { stamp, awaited: 0, arrived: all, fresh: all };
        queue.clear();
        queue.push(target.sector);
        let (mut next, mut spheres) = (0, 0);
        // Breadth first, so that most of a sector's lines have arrived before they are passed on.
        while let Some(&sector) = queue.get(next) {
            next += 1;
            let lines = std::mem::take(&mut marks[sector as usize].fresh);
            for &(beyond, gate) in &world.links[world.sector(sector).links.range()] {
                if gate.is_some_and(|gate| gates.stops(gate, CollisionMask::SIGHT)) {
                    continue;
                }
                let mark = &mut marks[beyond as usize];
                if mark.stamp != stamp {
                    let sphere = Offset::new(world.sector(beyond).bounds, target.at);
                    let mut awaited = spokes.touching(simd, 0, sphere);
                    if eyes.len() > HALF {
                        awaited |= spokes.touching(simd, HALF, sphere) << HALF;
                    }
                    *mark = Mark { stamp, awaited, arrived: 0, fresh: 0 };
                    spheres += 1;
                }
                let passing = lines & mark.awaited;
                if (passing != 0) & (mark.fresh == 0) {
                    queue.push(beyond);
                }
                mark.awaited ^= passing;
                mark.arrived |= passing;
                mark.fresh |= passing;
            }
        }
        flood.spheres = spheres;
        let mut chained = 0;
        for (line, eye) in eyes.iter().enumerate() {
            let mark = &marks[eye.sector as usize];
            chained |= mark.arrived & u64::from(mark.stamp == stamp) << line;
        }
        chained
    }
}
