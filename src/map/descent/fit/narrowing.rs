//! The last resort for a sector that cannot be split: one segment between its two ends.

use std::collections::{BTreeMap, BTreeSet};

use winze_world::math::area_vector;
use winze_world::{FaceId, SectorId};

use super::cubes::{Part, Piece, is_cube};
use crate::{Face, Map};

/// Plans one segment for a sector, and walls up the strips of its neighbours that then lead nowhere.
/// `culprits` are all the sectors that have no split. False if it has no two ends to join.
pub fn narrow(
    map: &Map,
    sector: SectorId,
    culprits: &BTreeSet<SectorId>,
    planned: &mut BTreeMap<SectorId, Vec<Piece>>,
) -> bool {
    let Some(ends) = ends(map, sector) else { return false };
    let quads = ends.map(|end| {
        let back = map.back_of(end);
        let corners = match back.filter(|back| !culprits.contains(&back.sector)) {
            Some(back) if planned.contains_key(&back.sector) => keep_widest(map, back, planned)?,
            // Both sides of a portal must choose alike.
            _ => largest_quad(map, map.face(back.map_or(end, |back| back.min(end))))?,
        };
        let mut face = map.face(end).clone();
        let kept = (0..face.corners.len()).filter(|&own| corners.contains(&face.corners[own]));
        face.keep_corners(&Vec::from_iter(kept));
        (face.corners.len() == 4).then_some((face, Some(end.face)))
    });
    let [Some(near), Some(far)] = quads else { return false };
    let (a, b) = (near.0.corners.clone(), far.0.corners.clone());
    let opposite = |turn: usize, corner: usize| b[(turn + 8 - corner) % 4];
    let span = |turn: usize| -> f32 {
        let at = |vertex: u32| map.vertices[vertex as usize];
        (0..4).map(|corner| at(a[corner]).distance_squared(at(opposite(turn, corner)))).sum()
    };
    let turn = (0..4).min_by(|&one, &other| span(one).total_cmp(&span(other))).unwrap_or(0);
    let sides = (0..4).map(|own| {
        rock(map, sector, [a[(own + 1) % 4], a[own], opposite(turn, own), opposite(turn, own + 1)])
    });
    let piece: Piece = [near, far].into_iter().chain(sides).collect();
    let is_sound = a.iter().all(|vertex| !b.contains(vertex)) && is_cube(&piece);
    planned.insert(sector, vec![piece]);
    is_sound
}

/// Its portals; or with only one, that and the face across from it. A switch would be lost.
fn ends(map: &Map, sector: SectorId) -> Option<[FaceId; 2]> {
    let (portals, walls): (Vec<_>, Vec<_>) =
        map.faces(sector).partition(|(_, face)| face.link.is_some());
    match portals[..] {
        _ if walls.iter().any(|(_, face)| face.trigger.is_some()) => None,
        [(near, face)] => Some([near, map.face_towards(sector, map.normal(face))]),
        [(near, _), (far, _)] => Some([near, far]),
        _ => None,
    }
}

fn area(map: &Map, corners: &[u32]) -> f32 {
    area_vector(&Vec::from_iter(corners.iter().map(|&own| map.vertices[own as usize]))).length()
}

/// Drops the corner that matters least until four are left.
fn largest_quad(map: &Map, face: &Face) -> Option<Vec<u32>> {
    let mut corners = face.corners.to_vec();
    while corners.len() > 4 {
        let without = (0..corners.len()).map(|own| [&corners[..own], &corners[own + 1..]].concat());
        corners = without.max_by(|a, b| area(map, a).total_cmp(&area(map, b)))?;
    }
    Some(corners)
}

/// Makes rock of all the strips of a portal but the widest, and gives the corners of that.
fn keep_widest(
    map: &Map,
    portal: FaceId,
    planned: &mut BTreeMap<SectorId, Vec<Piece>>,
) -> Option<Vec<u32>> {
    let parts = planned.get_mut(&portal.sector)?.iter_mut().flatten();
    let mut strips = Vec::from_iter(parts.filter(|part| part.1 == Some(portal.face)));
    // Area over girth, so that a long slit loses to an opening that a ship fits through.
    let width = |part: &Part| {
        let corners = map.corners(&part.0);
        let girth: f32 =
            winze_world::math::polygon::edges(&corners).map(|(a, b)| a.distance(b)).sum();
        area_vector(&corners).length() / girth
    };
    strips.sort_by(|a, b| width(a).total_cmp(&width(b)));
    let widest = strips.pop()?.0.corners.to_vec();
    for strip in strips {
        *strip = rock(map, portal.sector, strip.0.corners[..].try_into().ok()?);
    }
    Some(widest)
}

/// A new wall, of the material and the light of the sector's wall that faces most nearly as it does.
fn rock(map: &Map, sector: SectorId, corners: [u32; 4]) -> Part {
    let mut face = Face { corners: corners.into(), ..Face::default() };
    let likeness = |wall: &Face| map.normal(wall).dot(map.normal(&face));
    let walls = map.faces(sector).map(|(_, wall)| wall).filter(|wall| wall.link.is_none());
    if let Some(model) = walls.max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        face.surface = model.surface;
        face.light = model.light.iter().copied().cycle().take(4).collect();
    }
    (face, None)
}
