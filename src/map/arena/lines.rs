//! Lines over the grid: which cells one passes, and what stands in its way.

use glam::{IVec2, Vec2};

use super::{Layout, Obstacle};

/// How far rounding may put a body inside what it touches, in cells.
const SLACK: f32 = 1e-4;
/// A sight line is this wide, so that it cannot pass where two obstacles meet at a corner.
const HAIR: f32 = 2e-3;

impl Layout {
    /// The cells of Bresenham's line, widened by `radius`, from `start` onward. It steps along its
    /// longer axis; at each step it takes not one cell but all that the body's width may touch.
    #[inline]
    pub fn cells_along(start: Vec2, end: Vec2, radius: f32) -> impl Iterator<Item = IVec2> {
        let steep = (end.y - start.y).abs() > (end.x - start.x).abs();
        let [from, to] = [start, end].map(|p| if steep { Vec2::new(p.y, p.x) } else { p });
        let slope = if from.x == to.x { 0.0 } else { (to.y - from.y) / (to.x - from.x) };
        // Half of the line's height within one step, its width included.
        let reach = radius * (1.0 + slope * slope).sqrt() + slope.abs() / 2.0;
        let margin = radius.copysign(to.x - from.x);
        run(from.x - margin, to.x + margin).flat_map(move |step| {
            let middle = from.y + (step as f32 + 0.5 - from.x) * slope;
            let reach = reach.copysign(to.y - from.y);
            run(middle - reach, middle + reach).map(move |side| {
                if steep { IVec2::new(side, step) } else { IVec2::new(step, side) }
            })
        })
    }

    /// The first obstacle that a body of `radius` meets on a straight way.
    pub fn first_obstacle(&self, start: Vec2, end: Vec2, radius: f32) -> Option<&Obstacle> {
        Self::cells_along(start, end, radius)
            .filter_map(|cell| self.obstacle_at(cell))
            .find(|obstacle| obstacle.meets(start, end, radius - SLACK))
    }

    pub fn is_in_sight(&self, eye: Vec2, target: Vec2) -> bool {
        self.first_obstacle(eye, target, HAIR).is_none()
    }

    /// Whether a body of `radius`, which is less than a cell, can stand at a point.
    pub fn has_room(&self, point: Vec2, radius: f32) -> bool {
        let least = radius - SLACK;
        point.cmpge(Vec2::splat(least)).all()
            && point.cmple(self.size.as_vec2() - least).all()
            && self.first_obstacle(point, point, radius).is_none()
    }
}

/// The cells along one axis from the one that holds `first` to the one that holds `last`. A number
/// between -1 and 0 counts as in the first cell.
#[inline]
fn run(first: f32, last: f32) -> impl Iterator<Item = i32> {
    let (first, last) = (first as i32, last as i32);
    let step = if last < first { -1 } else { 1 };
    (0..(last - first).abs() + 1).map(move |count| first + count * step)
}
