//! Cuts a sector in two by a plane through its middle.

use std::collections::BTreeMap;

use glam::Vec3;
use winze_map::build::rounded;
use winze_map::{Face, Map, Sector};
use winze_world::math::{Plane, mean, polygon};
use winze_world::{FaceId, SectorId};

use super::{Outcome, Refusal, some};
use crate::pick::{self, Pick};

/// A corner this near the plane, in units, is taken to lie in it.
const ON_PLANE: f32 = 0.1;

pub fn split(map: &mut Map, picks: &[Pick], across: Option<Vec3>) -> Outcome {
    let mut halves = Vec::new();
    for sector in some(pick::sectors(map, picks), "select a sector to split")? {
        let plane =
            Plane::through(map.centre(sector).at, across.unwrap_or_else(|| length_of(map, sector)));
        halves.extend([sector, cut(map, sector, plane)?].map(Pick::Sector));
    }
    Ok(halves)
}

/// The way between the two faces that are furthest apart, with portals counting for more.
fn length_of(map: &Map, sector: SectorId) -> Vec3 {
    let faces: Vec<(Vec3, f32)> = map
        .faces(sector)
        .map(|(_, face)| (mean(&map.corners(face)), if face.link.is_some() { 3.0 } else { 1.0 }))
        .collect();
    let spans = faces.iter().flat_map(|a| faces.iter().map(move |b| (a.0 - b.0) * a.1 * b.1));
    spans.max_by_key(|span| span.length().to_bits()).unwrap_or_default().normalize_or(Vec3::X)
}

/// What lies in front of the plane keeps the sector's number. Gives the number of the rest.
fn cut(map: &mut Map, sector: SectorId, plane: Plane) -> Result<SectorId, Refusal> {
    add_corners(map, sector, plane);
    let (new, mut halves, mut renamed) =
        (map.sectors.len() as SectorId, [Vec::new(), Vec::new()], Vec::new());
    let backs: Vec<Option<FaceId>> = map.faces(sector).map(|(id, _)| map.back_of(id)).collect();
    for (face, back) in map.sectors[sector as usize].faces.clone().into_iter().zip(backs) {
        let parts = divide(map, &face, plane);
        if parts.iter().all(Option::is_some)
            && (face.barrier.is_some() || back.is_some_and(|back| map.face(back).barrier.is_some()))
        {
            return Err(format!(
                "that would cut a door of sector {sector} in two. Split it another way"
            ));
        }
        if let Some(back) = back {
            let linked = divide(map, map.face(back), plane).into_iter().zip([sector, new]);
            let mut linked = linked.filter_map(|(part, to)| Some(Face { link: Some(to), ..part? }));
            *map.face_mut(back) = linked.next().ok_or("that would cut along a portal")?;
            map.sectors[back.sector as usize].faces.extend(linked);
        }
        let half = usize::from(parts[0].is_none());
        renamed.push(FaceId { sector: [sector, new][half], face: halves[half].len() as u32 });
        for (faces, part) in halves.iter_mut().zip(parts) {
            faces.extend(part);
        }
    }
    // The edges of the front half that no other of its faces runs back along go round the cut.
    let edges: Vec<(u32, u32)> =
        halves[0].iter().flat_map(|face: &Face| polygon::edges(&face.corners)).collect();
    let rim: BTreeMap<u32, u32> =
        edges.iter().filter(|&&(a, b)| !edges.contains(&(b, a))).map(|&(a, b)| (b, a)).collect();
    let corners: Vec<u32> =
        std::iter::successors(rim.keys().next().copied(), |corner| rim.get(corner).copied())
            .take(rim.len())
            .collect();
    if corners.len() < 3
        || rim.get(&corners[corners.len() - 1]) != corners.first()
        || corners[1..].contains(&corners[0])
    {
        return Err(format!("sector {sector} cannot be cut cleanly that way"));
    }
    let [mut front, mut back] = halves;
    back.push(Face {
        corners: corners.iter().rev().copied().collect(),
        link: Some(sector),
        ..Face::default()
    });
    front.push(Face { corners: corners.into(), link: Some(new), ..Face::default() });
    map.sectors[sector as usize].faces = front;
    map.sectors.push(Sector { faces: back, ..map.sectors[sector as usize].clone() });
    map.retarget(|face| {
        if face.sector == sector { renamed.get(face.face as usize).copied() } else { Some(face) }
    });
    for place in
        map.places_mut().filter(|place| place.sector == sector && plane.height(place.at) < 0.0)
    {
        place.sector = new;
    }
    Ok(new)
}

/// Gives each edge that crosses the plane a corner there, in every face that has that edge.
fn add_corners(map: &mut Map, sector: SectorId, plane: Plane) {
    let mut crossings = BTreeMap::new();
    for (a, b) in Pick::Sector(sector).edges(map) {
        let [from, to] = [a, b].map(|vertex| map.vertices[vertex as usize]);
        if plane.height(from) > ON_PLANE && plane.height(to) < -ON_PLANE {
            let (fraction, vertex) = (
                plane.height(from) / (plane.height(from) - plane.height(to)),
                map.vertices.len() as u32,
            );
            map.vertices.push(rounded(from.lerp(to, fraction)));
            crossings.extend([((a, b), (vertex, fraction)), ((b, a), (vertex, 1.0 - fraction))]);
        }
    }
    let crossed = map.all_faces().filter(|(_, face)| {
        polygon::edges(&face.corners).any(|edge| crossings.contains_key(&edge))
    });
    for id in Vec::from_iter(crossed.map(|(id, _)| id)) {
        super::aligning::pin(map, id, false);
        let face = map.face_mut(id);
        for (index, edge) in
            Vec::from_iter(polygon::edges(&face.corners)).into_iter().enumerate().rev()
        {
            if let Some(&(vertex, fraction)) = crossings.get(&edge) {
                face.insert_corner(index, vertex, fraction);
            }
        }
    }
}

/// The parts of a face in front of the plane, and behind it.
fn divide(map: &Map, face: &Face, plane: Plane) -> [Option<Face>; 2] {
    [1.0, -1.0].map(|side| {
        let height = |index: usize| plane.height(map.vertices[face.corners[index] as usize]) * side;
        let kept = || (0..face.corners.len()).filter(|&index| height(index) >= -ON_PLANE);
        (kept().any(|index| height(index) > ON_PLANE) && kept().count() >= 3).then(|| {
            let mut part = face.clone();
            part.keep_corners(&Vec::from_iter(kept()));
            part
        })
    })
}
