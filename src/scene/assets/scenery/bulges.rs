//! Decides how far, and which way, raw rock may bulge into the room at each corner.
//!
//! The bulges are only drawn: collision, sight and `--ids` keep the flat faces.

use glam::Vec3;
use rustc_hash::FxHashMap;
use winze_map::{Face, Level};
use winze_world::math::polygon;

use super::Coverage;
use crate::assets::textures::Look;

/// In units. It is under half the ship's radius, so nothing that flies is seen to touch it.
pub const HIGHEST_BULGE: f32 = 2.3;
/// An arena's walls are cover, and must be where they seem.
const HIGHEST_IN_ARENA: f32 = 0.7;
/// As a fraction of the shortest edge that is near.
const STEEPEST: f32 = 0.2;

/// By default there are none.
#[derive(Default)]
pub struct Bulges {
    /// By the bits of each corner's position, so that faces which meet agree.
    corners: FxHashMap<[u32; 3], Vec3>,
    highest: f32,
}

pub fn is_raw(face: &Face) -> bool {
    face.link.is_none() && face.decal.is_none() && Look::of(face.surface).is_raw()
}

fn key(corner: Vec3) -> [u32; 3] {
    (corner + 0.0).to_array().map(f32::to_bits)
}

impl Bulges {
    pub fn of(level: &Level, coverage: &Coverage) -> Self {
        let highest = if level.layout().is_some() { HIGHEST_IN_ARENA } else { HIGHEST_BULGE };
        let (world, mut bulges) = (level.world(), Self { corners: FxHashMap::default(), highest });
        let shown = || {
            coverage
                .sectors(world)
                .flat_map(|sector| level.map().faces(sector))
                .filter(|(_, face)| face.link.is_none() || face.barrier.is_some())
                .map(|(id, face)| (face, world.face(id)))
        };
        // The sum of the normals of the faces that meet at each corner, and the least of their heights.
        let mut meetings: FxHashMap<[u32; 3], (Vec3, f32)> = FxHashMap::default();
        for (face, shape) in shown() {
            let height = if is_raw(face) { bulges.height_on(world.corners(shape)) } else { 0.0 };
            for &corner in world.corners(shape) {
                let meeting = meetings.entry(key(corner)).or_insert((Vec3::ZERO, height));
                *meeting = (meeting.0 + shape.normal, meeting.1.min(height));
            }
        }
        bulges.corners.extend(
            meetings
                .into_iter()
                .filter(|(_, (_, height))| *height > 0.0)
                .map(|(corner, (way, height))| (corner, way.normalize_or_zero() * height)),
        );
        for (_, shape) in shown().filter(|(face, _)| is_raw(face)) {
            for &corner in world.corners(shape) {
                let bulge = bulges.corners.get_mut(&key(corner));
                if let Some(bulge) =
                    bulge.filter(|bulge| bulge.dot(shape.normal) <= 0.25 * bulge.length())
                {
                    *bulge = Vec3::ZERO;
                }
            }
        }
        bulges
    }

    /// How high the middle of a raw face may bulge.
    pub fn height_on(&self, corners: &[Vec3]) -> f32 {
        polygon::edges(corners).map(|(a, b)| a.distance(b) * STEEPEST).fold(self.highest, f32::min)
    }

    /// Nothing where a corner also belongs to metal, or where no way leads out of all its faces.
    pub fn at(&self, corner: Vec3) -> Vec3 {
        self.corners.get(&key(corner)).copied().unwrap_or_default()
    }
}
