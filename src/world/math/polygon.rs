//! Convex polygons. Flat ones run anticlockwise, and a line `(a, b, c)` keeps `ax + by + c >= 0`.

use std::ops::{Add, Mul, Sub};

use glam::{Vec2, Vec3};

/// Replaces `kept` with the part of `polygon` where `height` is not negative.
pub fn clip<P>(polygon: &[P], height: impl Fn(P) -> f32, kept: &mut Vec<P>)
where
    P: Copy + Add<Output = P> + Sub<Output = P> + Mul<f32, Output = P>,
{
    kept.clear();
    let Some(&last) = polygon.last() else { return };
    let (mut previous, mut previous_height) = (last, height(last));
    for &corner in polygon {
        let corner_height = height(corner);
        if previous_height * corner_height < 0.0 {
            let fraction = previous_height / (previous_height - corner_height);
            kept.push(previous + (corner - previous) * fraction);
        }
        if corner_height >= 0.0 {
            kept.push(corner);
        }
        (previous, previous_height) = (corner, corner_height);
    }
}

/// Each item with the one after it, and the last with the first.
pub fn edges<P: Copy>(polygon: &[P]) -> impl Iterator<Item = (P, P)> + '_ {
    let following = polygon.iter().skip(1).chain(polygon.first());
    polygon.iter().copied().zip(following.copied())
}

/// Returns the signed area, which is positive if `polygon` runs anticlockwise.
#[inline]
pub fn area(polygon: &[Vec2]) -> f32 {
    let fan = polygon.windows(2).map(|edge| (edge[0] - polygon[0]).perp_dot(edge[1] - polygon[0]));
    fan.sum::<f32>() / 2.0
}

/// The lines along a polygon's edges, scaled to give distances. Edges shorter than `shortest` are
/// left out, because their direction is mostly rounding.
pub fn bounding_lines(polygon: &[Vec2], shortest: f32) -> impl Iterator<Item = Vec3> + '_ {
    edges(polygon).filter(move |(a, b)| a.distance(*b) > shortest).map(|(a, b)| {
        let inward = (b - a).perp().normalize();
        inward.extend(-inward.dot(a))
    })
}

/// Replaces `hull` with the convex hull of `points`, which it reorders.
pub fn convex_hull(points: &mut [Vec2], hull: &mut Vec<Vec2>) {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    hull.clear();
    let mut chain = |run: &mut dyn Iterator<Item = &Vec2>| {
        let floor = hull.len();
        for &point in run {
            while let [.., a, b] = hull[floor..]
                && (b - a).perp_dot(point - b) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
    };
    chain(&mut points.iter());
    chain(&mut points.iter().rev());
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    const SQUARE: [Vec2; 4] = [vec2(0.0, 0.0), vec2(2.0, 0.0), vec2(2.0, 2.0), vec2(0.0, 2.0)];

    #[test]
    fn clipping_through_corners_leaves_a_triangle() {
        let mut kept = Vec::new();
        clip(&SQUARE, |point| point.x - point.y, &mut kept);
        assert_eq!((kept.len(), area(&kept)), (3, 2.0));
    }

    #[test]
    fn a_hull_drops_inner_and_repeated_points() {
        let mut points = [&SQUARE[..], &SQUARE[..], &[vec2(1.0, 1.0), vec2(1.0, 0.0)]].concat();
        let mut hull = Vec::new();
        convex_hull(&mut points, &mut hull);
        assert_eq!(hull, SQUARE);
    }
}
