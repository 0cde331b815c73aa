use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, vec2};

/// The cross-section of a room or tunnel: a convex polygon round the origin, with its floor level.
#[derive(Clone, Debug)]
pub struct Outline(pub(super) Vec<Vec2>);

impl Outline {
    /// Four sides.
    pub fn rectangle(width: f32, height: f32) -> Self {
        let (x, y) = (width / 2.0, height / 2.0);
        Self(vec![vec2(-x, -y), vec2(x, -y), vec2(x, y), vec2(-x, y)])
    }

    /// Eight sides: a rectangle with `bevel` units cut from each end of each side.
    pub fn bevelled(width: f32, height: f32, bevel: f32) -> Self {
        let (x, y) = (width / 2.0, height / 2.0);
        let half =
            [vec2(bevel - x, -y), vec2(x - bevel, -y), vec2(x, bevel - y), vec2(x, y - bevel)];
        Self([half, half.map(|corner| -corner)].concat())
    }

    /// A regular polygon of at least three sides, with its corners at `radius`.
    pub fn regular(sides: usize, radius: f32) -> Self {
        let sides = sides.clamp(3, super::SHAPE_LIMIT);
        let corner = |index: usize| {
            let angle = (TAU * index as f32 - PI) / sides as f32 - FRAC_PI_2;
            vec2(libm::cosf(angle), libm::sinf(angle)) * radius
        };
        Self((0..sides).map(corner).collect())
    }

    /// Anticlockwise.
    pub(super) fn corners(&self) -> &[Vec2] {
        &self.0
    }
}
