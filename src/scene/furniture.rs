//! Adds the props and trim of the sectors in view to a frame.

use glam::Vec3;
use winze_map::PropKind;
use winze_world::SectorId;
use winze_world::math::Rng;

use super::builder::{DrawContext, FrameBuilder, ModelParams};
use crate::assets::scenery::{Furniture, Piece};

/// What is further off than this many times its own radius is left out, as is a strip that is
/// further off than this many times its width.
const RADII_AWAY: f32 = 45.0;
const WIDTHS_AWAY: f32 = 110.0;

/// A camera with a narrower field of view than this is treated as orthographic.
const AXIS_VIEW_MAX_TAN_HALF_FOV: f32 = 0.05;
/// A wall counts as edge-on within this cosine between its normal and the view direction.
const EDGE_ON_COSINE: f32 = 0.1;
/// As a fraction of half the view's height: about one pixel.
const MIN_APPARENT_RADIUS: f32 = 0.002;

/// Kept between the eye and a piece that is not solid, in units.
const HEADROOM: f32 = 1.8;

/// Working memory: each piece in view, with each sector that it is seen in.
#[derive(Default)]
pub struct VisibleFurniture(Vec<(u32, SectorId)>);

fn is_worth_drawing(builder: &FrameBuilder, piece: &Piece) -> bool {
    let bounds = piece.bounds();
    let distance = bounds.centre.distance(builder.camera.place.at) - bounds.radius;
    distance < (bounds.radius * RADII_AWAY).min(piece.size.x * WIDTHS_AWAY)
        && builder.camera.may_see(bounds)
}

/// The fraction of its height that a piece keeps. One that does not stop the ship shrinks back
/// towards its wall as the eye comes near, so that the eye is never inside it.
fn ducking(piece: &Piece, eye: Vec3) -> f32 {
    let local = piece.orientation.conjugate() * (eye - piece.place.at);
    let aside = (local.abs() - piece.size / 2.0).with_y(0.0).max(Vec3::ZERO).length();
    let allowed = (local.y - HEADROOM).max(aside * 2.0 - HEADROOM);
    if piece.is_solid { 1.0 } else { (allowed / piece.size.y).clamp(0.2, 1.0) }
}

fn add_piece(builder: &mut FrameBuilder, draw: DrawContext, piece: &Piece) {
    let [near, far] = piece.light;
    let light = crate::assets::scenery::Probe { way: near.way.midpoint(far.way), ..near };
    let params = ModelParams {
        scale: piece.scale * Vec3::new(1.0, ducking(piece, builder.camera.place.at), 1.0),
        far_light: far.colour,
        tint: piece.tint,
        stone_layer: piece.stone_layer,
        emphasis: piece.emphasis,
        phase: piece.place.at.element_sum() % 10.0,
        ..ModelParams::new(piece.mesh, piece.orientation, 1.0, light, piece.glow)
    };
    builder.add_model(draw, piece.place.at, params);
    if piece.mesh == PropKind::Cutter.into() {
        add_sparks(builder, draw, piece);
    } else if [PropKind::Crystals, PropKind::Geode].map(Into::into).contains(&piece.mesh) {
        builder.add_glow(draw, piece.bounds().centre, piece.size.x * 0.8, piece.glow * 0.3);
    }
}

/// They fly from along a cutter's drum, and fall.
fn add_sparks(builder: &mut FrameBuilder, draw: DrawContext, cutter: &Piece) {
    const SPARKS: u64 = 12;
    for spark in 0..SPARKS {
        let life = builder.frame.seconds * 1.4 + spark as f32 / SPARKS as f32;
        let (mut rng, age) = (Rng::new(life as u64, spark), life.fract());
        let start = cutter.place.at
            + cutter.orientation * (Vec3::new(rng.between(-9.0, 9.0), 1.0, 1.0) * cutter.scale);
        let throw = cutter.orientation * (rng.in_ball() + Vec3::Y) * 5.0;
        let [tail, head] = [age - 0.08, age].map(|age| start + (throw - Vec3::Y * 9.0 * age) * age);
        builder.add_streak(draw, tail, head, 0.14, Vec3::new(3.0, 1.4, 0.3) * (1.0 - age));
    }
}

impl VisibleFurniture {
    pub fn add(&mut self, builder: &mut FrameBuilder, furniture: &Furniture) {
        let Some(view) = builder.view else { return add_from_outside(builder, furniture) };
        self.0.clear();
        for reached in view.reached() {
            self.0.extend(furniture.within(reached.sector).map(|piece| (piece, reached.sector)));
        }
        self.0.sort_unstable();
        for run in self.0.chunk_by(|a, b| a.0 == b.0) {
            let piece = &furniture.pieces[run[0].0 as usize];
            if !is_worth_drawing(builder, piece) {
                continue;
            }
            // Its own sector comes first, because it takes that one's lights.
            let mut sectors: smallvec::SmallVec<[SectorId; 8]> =
                run.iter().map(|&(_, sector)| sector).collect();
            sectors.sort_unstable_by_key(|&sector| sector != piece.place.sector);
            if let Some(draw) = builder.cull_sectors(&sectors) {
                add_piece(builder, draw, piece);
            }
        }
    }
}

/// What stands on a wall that faces away vanishes with that wall.
fn add_from_outside(builder: &mut FrameBuilder, furniture: &Furniture) {
    let camera = builder.camera;
    // The editor's axis views put a narrow camera far away, and see some walls edge-on.
    let is_axis_view = camera.tan_half_fov.y < AXIS_VIEW_MAX_TAN_HALF_FOV;
    for piece in &furniture.pieces {
        let to_camera = camera.place.at - piece.place.at;
        let facing = (piece.orientation * Vec3::Y).dot(to_camera.normalize_or_zero());
        let is_visible = if is_axis_view {
            let (bounds, half_height) =
                (piece.bounds(), to_camera.length() * camera.tan_half_fov.y);
            facing > -EDGE_ON_COSINE
                && bounds.radius > half_height * MIN_APPARENT_RADIUS
                && camera.may_see(bounds)
        } else {
            facing > 0.0 && is_worth_drawing(builder, piece)
        };
        if is_visible && let Some(draw) = builder.cull_sectors(&[piece.place.sector]) {
            add_piece(builder, draw, piece);
        }
    }
}
