//! Makes each sector a segment of Descent's, which has six sides of four corners.
//!
//! A tunnel whose ends have an even count of corners is cut lengthwise into strips. The cuts run on
//! through each portal, until they end in rock or on the edges of a four-cornered face. That leaves
//! wedges in a tunnel's mouth, which get a sixth side by a slight ridge along their rock.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use winze_world::math::{area_vector, mean, polygon};
use winze_world::{FaceId, SectorId};

use super::MAX_TARGETS;
use super::narrowing::narrow;
use crate::descent::SIDES;
use crate::{Action, Face, Map, Role, Sector};

/// In units. With no ridge, three corners would lie in a line, and Descent could find no normal.
const RIDGE: f32 = 0.3;
/// In units. How far from the walls a thing is put that they have closed in on.
const CLEARANCE: f32 = 4.0;

type Edge = (u32, u32);
/// Two vertices of a face that no edge joins.
type Chord = [u32; 2];
/// A face, and the number of the face that it is or is a part of. A cut has none.
pub type Part = (Face, Option<u32>);
/// The faces of one segment.
pub type Piece = Vec<Part>;

/// Gives the sectors that were narrowed, or those that stand in the way. Each sector's faces are then
/// in the order of Descent's sides, and their corners in the reverse of Descent's.
pub fn make_cubes(map: &mut Map) -> Result<Vec<SectorId>, Vec<SectorId>> {
    let mut narrowed = Vec::new();
    if map.sectors.iter().any(|sector| sides_of(&sector.faces).is_none()) {
        map.weld();
        let (mut pieces, culprits) = plan(map);
        let hopeless: Vec<_>;
        (narrowed, hopeless) =
            culprits.iter().partition(|&&sector| narrow(map, sector, &culprits, &mut pieces));
        if !hopeless.is_empty() {
            return Err(hopeless);
        }
        replace(map, pieces);
        narrowed.iter().for_each(|&sector| draw_in(map, sector));
    }
    let orders = Vec::from_iter(map.sectors.iter().filter_map(|sector| sides_of(&sector.faces)));
    for (sector, order) in map.sectors.iter_mut().zip(&orders) {
        let turned = |&(face, start): &(usize, usize)| {
            let mut face = sector.faces[face].clone();
            face.start_at(start);
            face
        };
        sector.faces = order.iter().map(turned).collect();
    }
    map.retarget(|id| {
        let side = orders[id.sector as usize].iter().position(|own| own.0 == id.face as usize)?;
        Some(FaceId { face: side as u32, ..id })
    });
    Ok(narrowed)
}

/// For each of Descent's sides, the face that it is and the corner that it starts at. A sector that
/// has come from Descent keeps its order.
fn sides_of(faces: &[Face]) -> Option<[(usize, usize); 6]> {
    if faces.len() != 6 || faces.iter().any(|face| face.corners.len() != 4) {
        return None;
    }
    let in_file = |face: usize, start: usize| {
        [3, 2, 1, 0].map(|step| faces[face].corners[(start + step) % 4])
    };
    let attempt = |front: usize, turns: usize, keeps_order: bool| {
        let (far, near) = (in_file(4, turns % 4), in_file(front, turns / 4));
        let corners = [near[3], near[2], near[1], near[0], far[0], far[1], far[2], far[3]];
        let mut order = [(0, 0); 6];
        for (side, wanted) in SIDES.iter().enumerate() {
            let mut choices = (0..24).map(|choice| (choice / 4, choice % 4));
            order[side] = choices.find(|&(face, start)| {
                (face == side || !keeps_order)
                    && order[..side].iter().all(|taken| taken.0 != face)
                    && in_file(face, start) == wanted.map(|corner| corners[corner])
            })?;
        }
        Some(order)
    };
    let in_order = (0..16).find_map(|turns| attempt(5, turns, true));
    in_order.or_else(|| (0..24).find_map(|choice| attempt(choice / 4, choice % 4 * 4, false)))
}

pub fn is_cube(piece: &Piece) -> bool {
    sides_of(&Vec::from_iter(piece.iter().map(|part| part.0.clone()))).is_some()
}

/// The pieces of each sector that is no segment as it is, and the sectors that have none.
fn plan(map: &Map) -> (BTreeMap<SectorId, Vec<Piece>>, BTreeSet<SectorId>) {
    let mut planned = BTreeMap::<SectorId, Option<Vec<Piece>>>::new();
    for (id, face) in
        map.all_faces().filter(|(_, face)| face.corners.len() > 4 && face.corners.len() % 2 == 0)
    {
        if !planned.contains_key(&id.sector) {
            let chains = strips(map, face).into_iter().map(|chords| chain(map, id, chords));
            let best =
                chains.min_by_key(|chain| chain.values().filter(|own| own.is_none()).count());
            for (sector, pieces) in best.unwrap_or_default() {
                // Two runs of cuts would cross in it.
                planned.entry(sector).and_modify(|own| *own = None).or_insert(pieces);
            }
        }
    }
    for (id, _) in (0..).zip(&map.sectors).filter(|(_, sector)| sides_of(&sector.faces).is_none()) {
        planned.entry(id).or_insert_with(|| pieces(map, id, &[]));
    }
    let culprits = planned.iter().filter(|own| own.1.is_none()).map(|own| *own.0).collect();
    (planned.into_iter().filter_map(|(sector, own)| Some((sector, own?))).collect(), culprits)
}

/// Each way of cutting a face into parallel strips. The one with the roomiest strip comes first.
fn strips(map: &Map, face: &Face) -> Vec<Vec<Chord>> {
    let count = face.corners.len();
    let rung = |start: usize, step: usize| {
        [start + count - step, start + 1 + step].map(|own| face.corners[own % count])
    };
    let room = |start: usize, step: usize| {
        let ([a, b], [d, c]) = (rung(start, step), rung(start, step + 1));
        let corners = [a, b, c, d].map(|vertex| map.vertices[vertex as usize]);
        area_vector(&corners).length()
            / polygon::edges(&corners).map(|(a, b)| a.distance(b)).sum::<f32>()
    };
    let mut starts = Vec::from_iter(0..count / 2);
    starts.sort_by_key(|&start| {
        std::cmp::Reverse((0..count / 2 - 1).map(|step| room(start, step).to_bits()).max())
    });
    starts
        .into_iter()
        .map(|start| (1..count / 2 - 1).map(|step| rung(start, step)).collect())
        .collect()
}

/// Follows the cuts from a face both ways. A sector that cannot take them has `None`.
fn chain(map: &Map, start: FaceId, chords: Vec<Chord>) -> BTreeMap<SectorId, Option<Vec<Piece>>> {
    let (mut chain, mut cut) = (BTreeMap::new(), BTreeMap::<FaceId, BTreeSet<Chord>>::new());
    let unordered =
        |chords: &[Chord]| BTreeSet::from_iter(chords.iter().map(|&[a, b]| [a.min(b), a.max(b)]));
    let mut waiting = Vec::from_iter(
        map.back_of(start).into_iter().chain([start]).map(|id| (id, chords.clone())),
    );
    while let Some((id, chords)) = waiting.pop() {
        if let Some(pieces) = chain.get_mut(&id.sector) {
            // A loop of tunnel has come round to its start, and must not have twisted on the way.
            if cut.get(&id) != Some(&unordered(&chords)) {
                *pieces = None;
            }
            continue;
        }
        let cuts: Option<Vec<[u32; 4]>> =
            chords.iter().map(|&chord| cut_from(map, id, chord)).collect();
        let pieces = cuts.as_ref().and_then(|cuts| pieces(map, id.sector, cuts));
        let far_chords = Vec::from_iter(
            cuts.iter().flatten().filter(|_| pieces.is_some()).map(|own| [own[3], own[2]]),
        );
        for (other, face) in map.faces(id.sector).filter(|&(other, _)| other != id) {
            let own = Vec::from_iter(
                far_chords.iter().copied().filter(|&chord| ends_of(face, chord).is_some()),
            );
            cut.insert(other, unordered(&own));
            waiting.extend(map.back_of(other).filter(|_| !own.is_empty()).map(|back| (back, own)));
        }
        cut.insert(id, unordered(&chords));
        chain.insert(id.sector, pieces);
    }
    chain
}

/// The corners of the cut that starts at a chord, and runs along the edges that leave its face there.
fn cut_from(map: &Map, id: FaceId, [a, b]: Chord) -> Option<[u32; 4]> {
    let beyond = |vertex: u32| {
        let edges = map.faces(id.sector).flat_map(|(_, face)| polygon::edges(&face.corners));
        let mut leaving =
            edges.filter(|&(from, to)| from == vertex && !map.face(id).corners.contains(&to));
        leaving.next().filter(|_| leaving.next().is_none()).map(|(_, to)| to)
    };
    Some([a, b, beyond(b)?, beyond(a)?])
}

/// Which of a face's corners a chord joins, if it is one of that face's.
fn ends_of(face: &Face, chord: Chord) -> Option<[usize; 2]> {
    let [a, b] = chord.map(|vertex| face.corners.iter().position(|&own| own == vertex));
    let (first, last) = (a?.min(b?), a?.max(b?));
    (last - first > 1 && last - first < face.corners.len() - 1).then_some([first, last])
}

fn divide(parts: &mut Vec<Part>, chord: Chord) {
    let Some((index, [first, last])) =
        parts.iter().enumerate().find_map(|(index, part)| Some((index, ends_of(&part.0, chord)?)))
    else {
        return;
    };
    let (mut other, count) = (parts[index].clone(), parts[index].0.corners.len());
    parts[index].0.keep_corners(&Vec::from_iter(first..=last));
    other.0.keep_corners(&Vec::from_iter((last..count).chain(0..=first)));
    parts.push(other);
}

/// What the cuts leave of a sector, if each piece is a segment or a wedge that can be made one.
fn pieces(map: &Map, sector: SectorId, cuts: &[[u32; 4]]) -> Option<Vec<Piece>> {
    let mut parts: Vec<Part> =
        map.faces(sector).map(|(id, face)| (face.clone(), Some(id.face))).collect();
    for &[a, b, c, d] in cuts {
        divide(&mut parts, [a, b]);
        divide(&mut parts, [c, d]);
    }
    let has_edge = |corners: &[u32], edge| polygon::edges(corners).any(|own| own == edge);
    let is_cut = |(a, b)| cuts.iter().any(|cut| has_edge(cut, (a, b)) || has_edge(cut, (b, a)));
    let mut pieces = Vec::new();
    while let Some(first) = parts.pop() {
        let (mut piece, mut done) = (vec![first], 0);
        while let Some((face, _)) = piece.get(done) {
            let edges = Vec::from_iter(polygon::edges(&face.corners).filter(|&edge| !is_cut(edge)));
            piece.extend(parts.extract_if(.., |part| {
                edges.iter().any(|&(a, b)| has_edge(&part.0.corners, (b, a)))
            }));
            done += 1;
        }
        for corners in cuts.iter().flat_map(|&[a, b, c, d]| [[a, b, c, d], [b, a, d, c]]) {
            if piece[..done].iter().any(|part| has_edge(&part.0.corners, (corners[1], corners[0])))
            {
                piece.push((
                    Face { corners: corners.into(), link: Some(sector), ..Face::default() },
                    None,
                ));
            }
        }
        pieces.push(
            Some(piece).filter(|piece| is_cube(piece) || ridged(piece, u32::MAX - 1).is_some())?,
        );
    }
    Some(pieces)
}

/// A wedge as a segment. Also gives the rock that it has divided, and the edges whose middles are
/// the two new vertices, of which `vertex` is the first.
fn ridged(wedge: &Piece, vertex: u32) -> Option<(Piece, &Face, [Edge; 2])> {
    let is_rock = |face: &&Face, corners| face.link.is_none() && face.corners.len() == corners;
    let faces = || wedge.iter().map(|part| &part.0);
    let rock = faces().find(|face| is_rock(face, 4))?;
    let is_on_triangle = |&(a, b): &(u32, u32)| {
        faces()
            .any(|face| is_rock(&face, 3) && polygon::edges(&face.corners).any(|own| own == (b, a)))
    };
    let edges: [_; 2] =
        Vec::from_iter(polygon::edges(&rock.corners).filter(is_on_triangle)).try_into().ok()?;
    let mut piece = wedge.clone();
    for ((a, b), vertex) in edges.into_iter().zip([vertex, vertex + 1]) {
        for (face, _) in &mut piece {
            let corner =
                polygon::edges(&face.corners).position(|own| own == (a, b) || own == (b, a));
            corner.into_iter().for_each(|corner| face.insert_corner(corner, vertex, 0.5));
        }
    }
    divide(&mut piece, [vertex, vertex + 1]);
    is_cube(&piece).then_some((piece, rock, edges))
}

/// The largest piece of a sector keeps its number.
fn replace(map: &mut Map, planned: BTreeMap<SectorId, Vec<Piece>>) {
    let (mut renamed, mut families) = (BTreeMap::<FaceId, Vec<FaceId>>::new(), BTreeMap::new());
    for (sector, mut pieces) in planned {
        for piece in &mut pieces {
            if let Some((cube, rock, edges)) = ridged(piece, map.vertices.len() as u32) {
                let middles =
                    edges.map(|(a, b)| map.vertices[a as usize].midpoint(map.vertices[b as usize]));
                let lift = map.normal(rock) * -RIDGE;
                map.vertices.extend(middles.map(|middle| middle + lift));
                *piece = cube;
            }
        }
        let volume = |piece: &Piece| -> f32 {
            piece
                .iter()
                .map(|part| map.corners(&part.0))
                .map(|face| -area_vector(&face).dot(mean(&face)))
                .sum()
        };
        pieces.sort_by(|a, b| volume(b).total_cmp(&volume(a)));
        let whole = Sector { faces: Vec::new(), ..map.sectors[sector as usize].clone() };
        let further = (map.sectors.len() as SectorId..).take(pieces.len() - 1);
        let family: Vec<SectorId> = [sector].into_iter().chain(further).collect();
        let role = if whole.role == Role::Recharge { whole.role } else { Role::Plain };
        map.sectors.resize(
            map.sectors.len() + pieces.len() - 1,
            Sector { role, light: whole.light, ..Sector::default() },
        );
        map.sectors[sector as usize] = whole;
        for (&own, piece) in family.iter().zip(pieces) {
            for (face, (part, old)) in (0..).zip(piece) {
                old.into_iter().for_each(|old| {
                    renamed
                        .entry(FaceId { sector, face: old })
                        .or_default()
                        .push(FaceId { sector: own, face })
                });
                map.sectors[own as usize].faces.push(part);
            }
        }
        families.insert(sector, family);
    }
    relink(map);
    rewire(map, &renamed);
    let places = Vec::from_iter(map.places_mut().map(|place| *place));
    let homes = Vec::from_iter(places.iter().map(|place| {
        let family = families.get(&place.sector).into_iter().flatten().copied();
        family
            .max_by(|&a, &b| depth(map, a, place.at).total_cmp(&depth(map, b, place.at)))
            .unwrap_or(place.sector)
    }));
    map.places_mut().zip(homes).for_each(|(place, sector)| place.sector = sector);
}

/// How far a point is inside a sector, in units.
fn depth(map: &Map, sector: SectorId, at: Vec3) -> f32 {
    let heights =
        map.faces(sector).map(|(_, face)| map.normal(face).dot(at - mean(&map.corners(face))));
    heights.fold(f32::MAX, f32::min)
}

/// Moves what is in a sector towards its middle, until it is clear of the walls.
fn draw_in(map: &mut Map, sector: SectorId) {
    let (places, centre) =
        (Vec::from_iter(map.places_mut().map(|place| *place)), map.centre(sector).at);
    let moved = Vec::from_iter(places.iter().map(|place| {
        let mut way = (0..8).map(|step| place.at.lerp(centre, step as f32 / 8.0));
        way.find(|&at| place.sector != sector || depth(map, sector, at) >= CLEARANCE)
            .unwrap_or(centre)
    }));
    map.places_mut().zip(moved).for_each(|(place, at)| place.at = at);
}

/// Two portals that have the same vertices lead to each other.
fn relink(map: &mut Map) {
    let mut portals = BTreeMap::<BTreeSet<u32>, Vec<FaceId>>::new();
    for (id, face) in map.all_faces().filter(|(_, face)| face.link.is_some()) {
        portals.entry(face.corners.iter().copied().collect()).or_default().push(id);
    }
    for [front, back] in portals.into_values().filter_map(|pair| <[FaceId; 2]>::try_from(pair).ok())
    {
        map.face_mut(front).link = Some(back.sector);
        map.face_mut(back).link = Some(front.sector);
    }
}

/// What acted on a door acts on all its strips; or, if they are too many, on the widest.
fn rewire(map: &mut Map, renamed: &BTreeMap<FaceId, Vec<FaceId>>) {
    let all_strips = |targets: &[FaceId]| {
        Vec::from_iter(
            targets.iter().flat_map(|target| renamed.get(target).cloned().unwrap_or(vec![*target])),
        )
    };
    let of_trigger = map.triggers.iter().map(|trigger| {
        match trigger.actions.contains(&Action::StartGenerators) {
            true => trigger.targets.iter().map(|&own| FaceId { face: 0, ..own }).collect(),
            false => all_strips(&trigger.targets),
        }
    });
    let lists = Vec::from_iter(of_trigger.chain([all_strips(&map.reactor_opens)]));
    map.retarget(|face| Some(renamed.get(&face).map_or(face, |strips| strips[0])));
    let widest =
        map.triggers.iter_mut().map(|trigger| &mut trigger.targets).chain([&mut map.reactor_opens]);
    for (widest, all) in widest.zip(lists).filter(|(_, all)| all.len() <= MAX_TARGETS) {
        *widest = all;
    }
}
