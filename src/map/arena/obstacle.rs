//! Columns and straight walls.

use glam::{BVec2, IVec2, Vec2};

use super::{cells_between, index, is_within};

/// A rectangle of whole cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    pub centre: Vec2,
    /// From the centre to the corner with the greatest x and y.
    pub half: Vec2,
}

impl Obstacle {
    /// In order round it, each moved out by `margin` along both axes.
    #[inline]
    pub fn corners(&self, margin: f32) -> [Vec2; 4] {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|side| self.centre + Vec2::from(side) * (self.half + margin))
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        cells_between((self.centre - self.half).as_ivec2(), (self.centre + self.half).as_ivec2())
    }

    /// The point of it that is nearest to `point`.
    #[inline]
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        point.clamp(self.centre - self.half, self.centre + self.half)
    }

    /// Whether the line from `start` to `end` comes nearer to it than `radius`.
    pub fn meets(&self, start: Vec2, end: Vec2, radius: f32) -> bool {
        let motion = end - start;
        // Times the line's length: how far to one side of the endless line it lies.
        let aside = motion.perp_dot(self.centre - start).abs() - motion.perp().abs().dot(self.half);
        if aside > 0.0 && aside * aside >= radius * radius * motion.length_squared() {
            return false;
        }
        let gap = ((start + end) / 2.0 - self.centre).abs() - motion.abs() / 2.0 - self.half;
        if aside <= 0.0 && gap.max_element() <= 0.0 {
            return true;
        }
        let is_near = |a: Vec2, b: Vec2| a.distance_squared(b) < radius * radius;
        [start, end].into_iter().any(|tip| is_near(tip, self.nearest(tip)))
            || self.corners(0.0).into_iter().any(|corner| {
                is_near(corner, winze_world::math::nearest_on_line(corner, start, end))
            })
    }
}

/// Covers the solid cells with rectangles, each the larger of two that start at its first cell.
pub fn split(size: IVec2, solid: &[bool]) -> Vec<Obstacle> {
    let (mut left, mut obstacles) = (solid.to_vec(), Vec::new());
    for low in cells_between(IVec2::ZERO, size) {
        if !left[index(size, low)] {
            continue;
        }
        let grown = |mut high: IVec2, way: IVec2| {
            let strip = |high| IVec2::select(BVec2::new(way.x > 0, way.y > 0), high, low);
            let is_left = |cell| is_within(size, cell) && left[index(size, cell)];
            while cells_between(strip(high), high + way).all(is_left) {
                high += way;
            }
            high
        };
        let [tall, wide] = [[IVec2::Y, IVec2::X], [IVec2::X, IVec2::Y]]
            .map(|[first, then]| grown(grown(low + 1, first), then));
        let high = std::cmp::max_by_key(tall, wide, |&high| (high - low).element_product());
        for cell in cells_between(low, high) {
            left[index(size, cell)] = false;
        }
        let half = (high - low).as_vec2() / 2.0;
        obstacles.push(Obstacle { centre: low.as_vec2() + half, half });
    }
    obstacles
}
