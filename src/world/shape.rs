//! How a loop of corners becomes triangles, and how far from convex a sector is.

use glam::Vec3;
use smallvec::SmallVec;

use crate::math::{Plane, Triangle, area_vector, mean};

/// Corners this near one plane, in units, make a flat face.
const FLATNESS: f32 = 0.004;

/// The one plane of a flat face; `None` for a folded or collapsed one.
#[inline]
pub fn flat_plane(corners: &[Vec3]) -> Option<Plane> {
    let normal = area_vector(corners).try_normalize()?;
    let centre = mean(corners);
    let flat = corners.iter().all(|&corner| normal.dot(corner - centre).abs() <= FLATNESS / 4.0);
    flat.then(|| Plane::through(centre, normal))
}

/// The corner to fan triangles from, so that the face bulges out of its sector.
#[inline]
pub fn outward_apex(corners: &[Vec3]) -> usize {
    best_apex(corners, flat_plane(corners).is_some())
}

/// The same, where it is known whether the face is `flat`.
pub(super) fn best_apex(corners: &[Vec3], flat: bool) -> usize {
    if corners.len() == 3 {
        return 0;
    }
    let normal = area_vector(corners);

    // A flat face with a notch must be cut from the notch, or a triangle turns over. Of a folded
    // face's fans, the one that encloses the most volume is the convex one.
    let merit = |apex: usize| {
        let triangles = fan_corners(corners, apex).map(|[a, b, c]| ((b - a).cross(c - a), a));
        if flat {
            triangles.map(|(area, _)| area.dot(normal).min(0.0)).sum::<f32>()
        } else {
            triangles.map(|(area, a)| area.dot(corners[0] - a)).sum()
        }
    };
    let distinct_fans = if corners.len() == 4 { 2 } else { corners.len() };
    let rated = (0..distinct_fans).rev().map(|apex| (apex, merit(apex)));
    rated.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(apex, _)| apex)
}

/// Returns the triangle fan of the polygon `corners` about the corner at index `apex`.
pub fn fan_corners(corners: &[Vec3], apex: usize) -> impl Iterator<Item = [Vec3; 3]> + '_ {
    let corner = move |step: usize| corners[(apex + step) % corners.len()];
    (1..corners.len() - 1).map(move |step| [corner(0), corner(step), corner(step + 1)])
}

/// The fan's triangles, but for those that have collapsed to a line.
pub fn fan(corners: &[Vec3], apex: usize) -> impl Iterator<Item = Triangle> + '_ {
    fan_corners(corners, apex).filter_map(Triangle::new)
}

/// A sector's shape, with every face folded outward. Both figures are in units.
#[derive(Clone, Copy, Debug)]
pub struct Soundness {
    /// How far the worst corner lies behind one of the sector's own planes.
    pub concavity: f32,
    /// The least distance from a plane to the corner furthest in front of it.
    pub thickness: f32,
}

impl Soundness {
    /// Measures the sector whose faces have these corners.
    pub fn of(faces: &[impl AsRef<[Vec3]>]) -> Self {
        let faces = || faces.iter().map(AsRef::as_ref);
        let corners: SmallVec<[Vec3; 64]> = faces().flatten().copied().collect();
        Self::of_hull(faces().flat_map(|face| fan(face, outward_apex(face))), &corners)
    }

    pub(super) fn of_hull(triangles: impl Iterator<Item = Triangle>, corners: &[Vec3]) -> Self {
        let (mut concavity, mut thickness) = (0.0_f32, None::<f32>);
        for triangle in triangles {
            let (mut low, mut high) = (0.0, 0.0);
            // `min` and `max` take several times as long, for their care with NaN.
            for height in corners.iter().map(|&corner| triangle.height(corner)) {
                low = if height < low { height } else { low };
                high = if height > high { height } else { high };
            }
            concavity = concavity.max(-low);
            thickness = Some(thickness.map_or(high, |least| least.min(high)));
        }
        Self { concavity, thickness: thickness.unwrap_or(0.0) }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn a_bent_floor_sags_rather_than_humps() {
        for lifted in 0..4 {
            let mut floor = [
                vec3(0.0, 0.0, 0.0),
                vec3(0.0, 0.0, 9.0),
                vec3(9.0, 0.0, 9.0),
                vec3(9.0, 0.0, 0.0),
            ];
            floor[lifted].y = 2.0;
            for triangle in fan(&floor, outward_apex(&floor)) {
                assert!(floor.iter().all(|&corner| triangle.height(corner) > -1e-5));
            }
        }
    }

    #[test]
    fn a_flat_dart_is_cut_from_its_notch() {
        let dart =
            [vec3(0.0, 0.0, 0.0), vec3(5.0, 2.0, 0.0), vec3(10.0, 0.0, 0.0), vec3(5.0, 9.0, 0.0)];
        assert_eq!(outward_apex(&dart), 1);
    }
}
