//! Noise and shapes for patterns. Noise repeats every 1 in both directions.

use glam::{FloatExt, IVec2, Vec2};
use winze_world::math::smoothstep;

/// A number from 0 to 1 for each cell.
pub fn hash(cell: IVec2, seed: u32) -> f32 {
    let mut bits =
        (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca77);
    bits = (bits ^ seed.wrapping_mul(0xc2b2_ae3d) ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 13).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise from 0 to 1, with `cells` bumps across and along.
pub fn smooth(uv: Vec2, cells: IVec2, seed: u32) -> f32 {
    let scaled = uv * cells.as_vec2();
    let (cell, within) = (scaled.floor().as_ivec2(), scaled.fract_gl());
    let blend = within * within * (3.0 - 2.0 * within);
    let low = cell.rem_euclid(cells);
    let high = IVec2::select((low + 1).cmpeq(cells), IVec2::ZERO, low + 1);
    let corner = |x, y| hash(IVec2::new(x, y), seed);
    let row = |y| corner(low.x, y).lerp(corner(high.x, y), blend.x);
    row(low.y).lerp(row(high.y), blend.y)
}

/// Three sizes of noise together, from 0 to 1.
pub fn cloud(uv: Vec2, cells: i32, seed: u32) -> f32 {
    let octave = |scale: i32| smooth(uv, IVec2::splat(cells * scale), seed + scale as u32);
    octave(1) * 0.55 + octave(2) * 0.28 + octave(5) * 0.17
}

/// Bends straight borders a little.
pub fn warped(uv: Vec2, cells: i32, amount: f32) -> Vec2 {
    uv + (Vec2::new(smooth(uv, IVec2::splat(cells), 7), smooth(uv, IVec2::splat(cells), 8)) - 0.5)
        * amount
}

/// The plane broken into shards round scattered points.
pub struct Shard {
    /// From the shard's point, in cells.
    pub offset: Vec2,
    /// Roughly the distance to its border, in cells.
    pub border: f32,
    cell: IVec2,
}

impl Shard {
    pub fn at(uv: Vec2, cells: i32, seed: u32) -> Self {
        let scaled = uv * cells as f32;
        let home = scaled.floor().as_ivec2();
        let shift = home.rem_euclid(IVec2::splat(cells)) - home;
        let (mut nearest, mut second) = ((f32::MAX, Vec2::ZERO, home), (f32::MAX, Vec2::ZERO));
        for step in 0..9 {
            let cell = home + IVec2::new(step % 3 - 1, step / 3 - 1);
            let wrapped = (cell + shift).map(|at| {
                if at < 0 {
                    at + cells
                } else if at >= cells {
                    at - cells
                } else {
                    at
                }
            });
            let offset =
                scaled - cell.as_vec2() - Vec2::new(hash(wrapped, seed), hash(wrapped, seed + 1));
            let distance = offset.length_squared();
            if distance < nearest.0 {
                (second, nearest) = ((nearest.0, nearest.1), (distance, offset, wrapped));
            } else if distance < second.0 {
                second = (distance, offset);
            }
        }
        let border = (second.0 - nearest.0) / (2.0 * second.1.distance(nearest.1));
        Self { offset: nearest.1, border, cell: nearest.2 }
    }

    /// A number from 0 to 1 that is the same all over the shard.
    pub fn random(&self, seed: u32) -> f32 {
        hash(self.cell, seed + 100)
    }

    /// The height of a plane that each shard tilts its own way, in cells.
    pub fn tilt(&self) -> f32 {
        self.offset.dot(Vec2::new(self.random(1), self.random(2)) * 2.0 - 1.0)
    }
}

/// How far inside a rectangle round the origin a point is; negative outside.
pub fn in_box(point: Vec2, half_size: Vec2) -> f32 {
    (half_size - point.abs()).min_element()
}

/// 1 where `depth` is positive and 0 where negative, with an edge a texel wide.
pub fn inside(depth: f32) -> f32 {
    smoothstep(-0.003, 0.003, depth)
}

/// From -0.5 to 0.5 across each of `count` repeats.
pub fn repeat(x: f32, count: f32) -> f32 {
    (x * count).rem_euclid(1.0) - 0.5
}
