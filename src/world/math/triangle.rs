use glam::Vec3;

use super::{nearest_on_segment, ray_meets_sphere};

/// A triangle whose corners run anticlockwise seen from the side that its normal points to.
#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    /// Anticlockwise as seen from the front.
    pub corners: [Vec3; 3],
    /// A unit vector that points to the front.
    pub normal: Vec3,
}

impl Triangle {
    /// Thinner than this, in units, a triangle's normal is rounding noise.
    const THINNEST: f32 = 1e-3;

    /// `None` when the corners lie in a line.
    pub fn new(corners: [Vec3; 3]) -> Option<Self> {
        let [a, b, c] = corners;
        let doubled_area = (b - a).as_dvec3().cross((c - a).as_dvec3());
        let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
        (doubled_area.length() as f32 > longest * Self::THINNEST)
            .then(|| Self { corners, normal: doubled_area.normalize().as_vec3() })
    }

    fn edges(&self) -> [(Vec3, Vec3); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }

    /// Distance from the triangle's plane, positive in front.
    #[inline]
    pub fn height(&self, point: Vec3) -> f32 {
        self.normal.dot(point - self.corners[0])
    }

    /// Whether `point` lies straight above or below the triangle.
    fn covers(&self, point: Vec3) -> bool {
        self.edges().iter().all(|&(a, b)| (b - a).cross(point - a).dot(self.normal) >= 0.0)
    }

    /// How far inside the nearest edge `point` lies, seen along the normal; negative outside.
    #[inline]
    pub fn inset(&self, point: Vec3) -> f32 {
        let inset =
            |(a, b): (Vec3, Vec3)| (b - a).cross(point - a).dot(self.normal) / a.distance(b);
        self.edges().map(inset).into_iter().fold(f32::INFINITY, f32::min)
    }

    /// Returns the point of the triangle that is nearest to `point`.
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        if self.covers(point) {
            return point - self.normal * self.height(point);
        }
        let [a, b, c] = self.edges().map(|(a, b)| nearest_on_segment(point, a, b));
        let nearer = |p: Vec3, q: Vec3| {
            if p.distance_squared(point) <= q.distance_squared(point) { p } else { q }
        };
        nearer(nearer(a, b), c)
    }

    /// The nearest point, if it is less than `radius` from `centre`.
    #[inline]
    pub fn nearest_within(&self, centre: Vec3, radius: f32) -> Option<Vec3> {
        if self.height(centre).abs() >= radius {
            return None;
        }
        Some(self.nearest(centre)).filter(|point| point.distance_squared(centre) < radius * radius)
    }

    /// Where the line `origin + t * motion` passes the plane from front to back, as `t`, and the
    /// [`inset`](Self::inset) of that point.
    #[inline]
    pub fn crossing(&self, origin: Vec3, motion: Vec3) -> Option<(f32, f32)> {
        let closing = -self.normal.dot(motion);
        (closing > 1e-9).then(|| {
            let t = self.height(origin) / closing;
            (t, self.inset(origin + motion * t))
        })
    }

    fn sweep_plane(&self, centre: Vec3, motion: Vec3, radius: f32) -> Option<f32> {
        let start = self.height(centre);
        let end = start + self.normal.dot(motion);
        if start.min(end) > radius || start.max(end) < -radius {
            return None;
        }
        Some(if start.abs() <= radius { 0.0 } else { (start.abs() - radius) / (start - end).abs() })
    }

    /// The quick part of [`sweep`](Self::sweep), which finds no touch on an edge or a corner.
    #[inline]
    pub fn sweep_inside(&self, centre: Vec3, motion: Vec3, radius: f32) -> Option<f32> {
        self.sweep_plane(centre, motion, radius)
            .filter(|&fraction| self.covers(centre + motion * fraction))
    }

    /// The fraction of `motion`, 0 to 1, after which a sphere first touches either side.
    pub fn sweep(&self, centre: Vec3, motion: Vec3, radius: f32) -> Option<f32> {
        let reaches_plane = self.sweep_plane(centre, motion, radius)?;
        if self.covers(centre + motion * reaches_plane) {
            return Some(reaches_plane);
        }
        // The whole triangle lies behind the plane through its nearest point.
        let (away, distance) = (centre - self.nearest(centre)).normalize_and_length();
        if distance + away.dot(motion).min(0.0) > radius {
            return None;
        }
        let rim = self.edges().into_iter().flat_map(|(a, b)| {
            [
                ray_meets_sphere(centre - a, motion, radius),
                sweep_edge(centre - a, b - a, motion, radius),
            ]
        });
        rim.flatten().reduce(f32::min)
    }
}

/// Seen along an edge, the cylinder round it is a circle.
fn sweep_edge(offset: Vec3, edge: Vec3, motion: Vec3, radius: f32) -> Option<f32> {
    let fraction = ray_meets_sphere(offset.reject_from(edge), motion.reject_from(edge), radius)?;
    let along = (offset + motion * fraction).dot(edge);
    (0.0..=edge.length_squared()).contains(&along).then_some(fraction)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    #[test]
    fn a_sweep_stops_where_small_steps_first_touch() {
        let mut rng = Rng::new(1, 0);
        let mut touches = 0;
        for _ in 0..2000 {
            let Some(triangle) = Triangle::new([(); 3].map(|()| rng.in_cube() * 10.0)) else {
                continue;
            };
            let (centre, motion) = (rng.in_cube() * 12.0, rng.in_cube() * 25.0);
            let gap = |fraction: f32| {
                let point = centre + motion * fraction;
                triangle.nearest(point).distance(point) - 3.0
            };
            let touch = triangle.sweep(centre, motion, 3.0);
            if let Some(fraction) = touch {
                touches += 1;
                assert!(gap(fraction) < 1e-3);
            }
            if touch != Some(0.0) {
                assert!(
                    (0..=100).all(|step| gap(touch.unwrap_or(1.0) * step as f32 / 100.0) > -1e-3)
                );
            }
        }
        assert!(touches > 100);
    }
}
