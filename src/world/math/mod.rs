//! Planes, triangles, clipping, rotations and seeded random numbers.
//!
//! Space is right-handed with y up. Whatever has an orientation looks along its own -z, with +x to
//! its right. Transcendental functions come from `libm`, which gives the same bits everywhere.

pub mod polygon;
mod rng;
mod shapes;
mod triangle;

use glam::{Mat3, Quat, Vec2, Vec3};

pub use rng::Rng;
pub use shapes::{
    Plane, Sphere, area_vector, in_front, mean, nearest_on_segment, ray_meets_sphere,
};
pub use triangle::Triangle;

/// The rotation about `turn` by its length in radians.
pub fn rotation(turn: Vec3) -> Quat {
    let angle = turn.length();
    if angle < 1e-9 {
        return Quat::IDENTITY;
    }
    let (sin, cos) = libm::sincosf(angle / 2.0);
    let axis = turn * (sin / angle);
    Quat::from_xyzw(axis.x, axis.y, axis.z, cos)
}

/// The orientation that looks along `forward` with its top as near `up` as can be.
///
/// Any input gives a proper rotation: a useless `forward` means -z, and a useless `up` any roof.
pub fn facing(forward: Vec3, up: Vec3) -> Quat {
    let forward = forward.normalize_or(Vec3::NEG_Z);
    let across = forward.cross(up.normalize_or(Vec3::Y));
    let right = if across.length_squared() > 1e-6 {
        across.normalize()
    } else {
        forward.any_orthonormal_vector()
    };
    Quat::from_mat3(&Mat3::from_cols(right, right.cross(forward), -forward)).normalize()
}

/// The shortest turn from direction `from` to direction `to`, as an axis scaled by radians.
#[inline]
pub fn turn_between(from: Vec3, to: Vec3) -> Vec3 {
    let axis = from.cross(to);
    let angle = libm::atan2f(axis.length(), from.dot(to));
    let fallback = || from.normalize_or(Vec3::X).any_orthonormal_vector();
    axis.try_normalize().unwrap_or_else(fallback) * angle
}

/// The point of a line in the plane that is nearest to `point`.
#[inline]
pub fn nearest_on_line(point: Vec2, start: Vec2, end: Vec2) -> Vec2 {
    nearest_on_segment(point.extend(0.0), start.extend(0.0), end.extend(0.0)).truncate()
}

/// Rises smoothly from 0 at `low` to 1 at `high`.
#[inline]
pub fn smoothstep(low: f32, high: f32, x: f32) -> f32 {
    let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn facing_looks_where_it_is_told() {
        let turned = facing(Vec3::X * 3.0, Vec3::new(1.0, 0.0, 1.0));
        assert!((turned * Vec3::NEG_Z).abs_diff_eq(Vec3::X, 1e-6));
        assert!((turned * Vec3::Y).abs_diff_eq(Vec3::Z, 1e-6));
    }

    #[test]
    fn singular_axes_still_give_a_rotation() {
        for (forward, up) in [(Vec3::ZERO, Vec3::ZERO), (Vec3::Y, Vec3::Y), (Vec3::NAN, Vec3::X)] {
            assert!(facing(forward, up).is_normalized());
        }
    }

    #[test]
    fn a_turn_between_opposites_is_half_a_circle() {
        let turned = rotation(turn_between(Vec3::X, Vec3::NEG_X)) * Vec3::X;
        assert!(turned.abs_diff_eq(Vec3::NEG_X, 1e-6));
    }
}
