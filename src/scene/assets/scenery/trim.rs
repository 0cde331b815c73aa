//! Hides the edges where unlike materials meet: with a steel strip beside anything built, and with a
//! ledge of stone along a shore.

use glam::Vec3;
use winze_map::{Colour, Face, Level, Material, Pose, Prop, PropKind};
use winze_platform::jobs;
use winze_world::math::polygon;
use winze_world::{FaceId, Place, SectorId};

use super::{Coverage, Piece};
use crate::assets::Model;

/// No shorter edge gets trim, nor one of a face that is narrower, in units.
const SHORTEST: f32 = 5.0;
/// The most sectors that are followed round one edge.
const MAX_AROUND: usize = 6;
/// Faces whose normals have a greater dot product than this lie nearly in one plane.
const FLUSH: f32 = 0.8;
const STEEL: Colour = Colour(0x70_7074);

/// Each piece, and the sector of the other face that it lies on.
pub async fn find(level: &Level, coverage: &Coverage) -> Vec<(Piece, SectorId)> {
    let world = level.world();
    let of_sector = |sector| {
        let rock = world.numbered_faces(sector).filter(|(_, face)| face.link.is_none());
        rock.flat_map(move |(id, face)| {
            polygon::edges(world.corners(face)).filter_map(move |edge| {
                let other = beyond_edge(level, id, edge)
                    .filter(|other| (id.sector, id.face) < (other.sector, other.face))?;
                Some((piece(level, [id, other], edge)?, other.sector))
            })
        })
        .collect::<Vec<_>>()
    };
    jobs::map(Vec::from_iter(coverage.sectors(world)), of_sector)
        .await
        .into_iter()
        .flatten()
        .collect()
}

/// The rock that meets a face along one of its edges, in its own sector or through open portals.
fn beyond_edge(level: &Level, mut from: FaceId, (start, end): (Vec3, Vec3)) -> Option<FaceId> {
    let world = level.world();
    for _ in 0..MAX_AROUND {
        let (id, face) = world.numbered_faces(from.sector).find(|&(id, face)| {
            id != from && polygon::edges(world.corners(face)).any(|edge| edge == (end, start))
        })?;
        match face.link {
            None => return Some(id),
            Some(back) if face.gate.is_none() => from = back,
            Some(_) => return None,
        }
    }
    None
}

fn is_liquid(face: &Face) -> bool {
    matches!(face.surface.material, Material::Lava | Material::Water)
}

fn piece(level: &Level, sides: [FaceId; 2], (start, end): (Vec3, Vec3)) -> Option<Piece> {
    let [own, other] = sides.map(|side| level.map().face(side));
    let [own_shape, other_shape] = sides.map(|side| level.world().face(side));
    let is_built = |face: &Face| !face.surface.material.is_raw() && !is_liquid(face);
    let is_flush = own_shape.normal.dot(other_shape.normal) > FLUSH;
    let juts = !is_flush && own_shape.normal.dot(other_shape.centre - start) < 0.0;
    let differs = own.surface.material != other.surface.material
        || own.surface.picture != other.surface.picture;
    let width = |centre: Vec3| 2.0 * (centre - start).reject_from(end - start).length();
    let narrowest = width(own_shape.centre).min(width(other_shape.centre));
    if start.distance(end).min(narrowest) < SHORTEST {
        return None;
    }

    let centre = level.world().centre(sides[0].sector);
    let place = Place { at: start.midpoint(end).move_towards(centre.at, 0.1), ..centre };
    let pose = Pose::new(place, end - start, own_shape.normal + other_shape.normal);
    // An arena's walls are cover, and must end where they seem to.
    let thickness = if level.layout().is_some() { 0.45 } else { (narrowest / 16.0).min(1.0) };
    let prop = |kind, size: [f32; 2], colour| {
        let size = (Vec3::new(size[0], size[1], 0.0) * thickness).with_z(start.distance(end));
        Piece::of(&Prop { kind, pose, size, colour })
    };
    let strip =
        || Piece { mesh: Model::Trim.into(), ..prop(PropKind::Girder, [2.4, 2.0], Some(STEEL)) };
    match [own, other].map(is_built) {
        [true, true] => (juts || (differs && is_flush)).then(strip),
        [true, false] | [false, true] => Some(strip()),
        [false, false] if is_liquid(own) == is_liquid(other) => None,
        [false, false] => {
            let stone = own.surface.stone_colour().or(other.surface.stone_colour());
            Some(prop(PropKind::Outcrop, [7.0, 3.0], stone))
        }
    }
}
