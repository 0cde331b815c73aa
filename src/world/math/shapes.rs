use glam::Vec3;

/// The points where `normal · p = offset`. The normal has length 1.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    /// A unit vector.
    pub normal: Vec3,
    /// The dot product of `normal` with any point of the plane.
    pub offset: f32,
}

impl Plane {
    /// Returns the plane through `point`. `normal` must be a unit vector.
    #[inline]
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    /// Positive on the side that the normal points to.
    #[inline]
    pub fn height(&self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }
}

/// A bounding or collision sphere.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sphere {
    /// In world units.
    pub centre: Vec3,
    /// In world units.
    pub radius: f32,
}

impl Sphere {
    /// A sphere round all the points, within a few percent of the smallest.
    pub fn around(points: &[Vec3]) -> Self {
        let from = |centre: Vec3| {
            let distance = |point: &&Vec3| point.distance_squared(centre).to_bits();
            let furthest = points.iter().max_by_key(distance).copied().unwrap_or(centre);
            (Self { centre, radius: furthest.distance(centre) }, furthest)
        };
        // Ever smaller steps towards the furthest point close in on the best centre.
        let (mut best, mut furthest) = from(mean(points));
        let mut trial = best;
        for step in 4..24 {
            (trial, furthest) = from(trial.centre.lerp(furthest, 1.0 / step as f32));
            if trial.radius < best.radius {
                best = trial;
            }
        }
        best
    }
}

/// Returns the arithmetic mean of `points`.
#[inline]
pub fn mean(points: &[Vec3]) -> Vec3 {
    let Some(&first) = points.first() else { return Vec3::ZERO };
    first + points.iter().map(|&point| point - first).sum::<Vec3>() / points.len() as f32
}

/// A loop's area times its normal, which points to the side from which it runs anticlockwise.
#[inline]
pub fn area_vector(corners: &[Vec3]) -> Vec3 {
    let fan = corners.windows(2).map(|edge| (edge[0] - corners[0]).cross(edge[1] - corners[0]));
    fan.sum::<Vec3>() / 2.0
}

/// Returns the point between `start` and `end` that is nearest to `point`.
#[inline]
pub fn nearest_on_segment(point: Vec3, start: Vec3, end: Vec3) -> Vec3 {
    let along = end - start;
    let fraction = (point - start).dot(along) / along.length_squared().max(1e-12);
    start + along * fraction.clamp(0.0, 1.0)
}

/// The fraction of `motion`, 0 to 1, after which a point that starts at `offset` from a sphere's
/// centre first lies in the sphere.
pub fn ray_meets_sphere(offset: Vec3, motion: Vec3, radius: f32) -> Option<f32> {
    let excess = offset.length_squared() - radius * radius;
    if excess <= 0.0 {
        return Some(0.0);
    }
    let closing = -offset.dot(motion);
    let discriminant = closing * closing - motion.length_squared() * excess;
    if closing <= 0.0 || discriminant < 0.0 {
        return None;
    }
    // This form of the smaller root loses no digits when the point starts near the surface.
    Some(excess / (closing + discriminant.sqrt())).filter(|&fraction| fraction <= 1.0)
}

/// The part of a line whose z is at least `near`.
pub fn in_front(a: Vec3, b: Vec3, near: f32) -> Option<[Vec3; 2]> {
    let cut = |own: Vec3, other: Vec3| {
        if own.z < near { own.lerp(other, (near - own.z) / (other.z - own.z)) } else { own }
    };
    (a.z.max(b.z) > near).then(|| [cut(a, b), cut(b, a)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_of_points_does_not_drag_the_sphere_off_centre() {
        let mut points = vec![Vec3::X * 10.0; 7];
        points.push(Vec3::X * -10.0);
        let sphere = Sphere::around(&points);
        assert!((10.0..10.5).contains(&sphere.radius), "{sphere:?}");
    }

    #[test]
    fn a_ray_meets_a_sphere_at_its_near_side() {
        assert_eq!(ray_meets_sphere(Vec3::X * 5.0, Vec3::X * -8.0, 1.0), Some(0.5));
        assert_eq!(ray_meets_sphere(Vec3::X * 5.0, Vec3::X * -3.0, 1.0), None);
        assert_eq!(ray_meets_sphere(Vec3::X * 5.0, Vec3::X, 1.0), None);
    }
}
