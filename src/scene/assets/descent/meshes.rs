//! Descent's models and sprites, as meshes that are drawn from the atlas.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use winze_descent::data::{Angles, Animation, GameData, MAX_PARTS, Model, POSES, Paint};
use winze_world::math::mean;

use super::atlas::{AtlasBuilder, Fit, Reel, sprite_extent};
use crate::assets::Mesh;

/// Of Descent's five poses, those that are shown: rest, alert, firing and flinch.
const SHOWN_POSES: [usize; 4] = [0, 1, 2, 4];
/// For a texture that the data lacks.
const PLAIN: Vec3 = Vec3::splat(0.45);
const UNLIT: f32 = 1.0;
const ENGINE: f32 = 2.0;

/// The layout matches `shaders/posed.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct PosedVertex {
    /// Where it is in each shown pose. Their fourth numbers are u, v, its first tile or 0, and its count of frames.
    poses: [Vec4; 4],
    /// The middle of its part, which that flies apart with; and its frames a second.
    middle: Vec4,
    /// In sRGB, for one with no tile; and whether it is unlit, or an engine.
    colour: Vec4,
}

impl PosedVertex {
    fn new(positions: [Vec3; 4], uv: Vec2, middle: Vec3, reel: Reel, colour: Vec3) -> Self {
        let fourth = [uv.x, uv.y, reel.first.into(), reel.frames.max(1).into()];
        Self {
            poses: std::array::from_fn(|pose| positions[pose].extend(fourth[pose])),
            middle: middle.extend(reel.frames_a_second),
            colour: colour.extend(if reel.is_unlit { UNLIT } else { 0.0 }),
        }
    }
}

/// It is scaled to a radius of 1. `cover` takes the place of all its textures.
pub fn of_model(
    data: &GameData,
    atlas: &mut AtlasBuilder,
    model: &Model,
    poses: &[[Angles; MAX_PARTS]; POSES],
    cover: Option<Reel>,
) -> Mesh {
    let place =
        |pose: usize, part, point| model.posed(&poses[pose], part, point) / model.radius.max(0.1);
    let middles = Vec::from_iter((0..model.parts.len()).map(|part| {
        let corners =
            model.polygons.iter().filter(|own| own.part == part).flat_map(|own| &own.corners);
        mean(&Vec::from_iter(corners.map(|corner| place(0, part, corner.0))))
    }));
    let mut posed = Vec::new();
    for polygon in &model.polygons {
        let (reel, colour) = match polygon.paint {
            Paint::Skin(number) => {
                let own = || atlas.add(data, &data.skin_frames(model, number)?, Fit::Tiled);
                (cover.or_else(own).unwrap_or_default(), PLAIN)
            }
            Paint::Colour(bits) => (
                Reel::default(),
                Vec3::from([10, 5, 0].map(|shift| f32::from(bits >> shift & 31))) / 31.0,
            ),
        };
        let fan = (2..polygon.corners.len()).flat_map(|last| [0, last - 1, last]);
        posed.extend(fan.map(|corner| {
            let (point, uv) = polygon.corners[corner];
            let positions = SHOWN_POSES.map(|pose| place(pose, polygon.part, point));
            let mut vertex = PosedVertex::new(positions, uv, middles[polygon.part], reel, colour);
            if polygon.is_engine {
                vertex.colour.w = ENGINE;
            }
            vertex
        }));
    }
    let central = posed
        .iter()
        .map(|vertex| vertex.poses[0].truncate())
        .filter(|at| at.truncate().length() < 0.4);
    let nose = central.map(|at| at.z).fold(-0.4, f32::min);
    Mesh { posed, eye: Vec3::Z * nose, ..Mesh::default() }
}

/// A square that faces +z. The picture's longer side runs from -1 to 1.
pub fn of_sprite(data: &GameData, atlas: &mut AtlasBuilder, animation: &Animation) -> Option<Mesh> {
    let reel = atlas.add(data, animation, Fit::Sprite)?;
    let extent = sprite_extent(data.bitmap(animation.bitmaps[0])?);
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from);
    let posed = [0, 1, 2, 0, 2, 3].map(|corner| {
        let uv = 0.5 + corners[corner] * Vec2::new(0.499, -0.499) * extent;
        PosedVertex::new([corners[corner].extend(0.0); 4], uv, Vec3::ZERO, reel, PLAIN)
    });
    Some(Mesh { posed: posed.into(), ..Mesh::default() })
}
