//! Edits that take sectors and objects out of a mine, or put copies in.

use std::collections::BTreeSet;

use glam::Vec3;
use winze_map::alignment::{Layer, Uvs};
use winze_map::build::rounded;
use winze_map::{Face, Lamp, Map, Pose, Prop, Thing};
use winze_world::{FaceId, SectorId};

use super::furnishing::free_spot;
use super::{Outcome, Setting, some};
use crate::pick::{self, Pick};

/// Between a pasted piece and the rest of the mine, in units.
const GAP: f32 = 80.0;

/// Drops the items of a list that are not `kept`, and gives each old number's new one.
fn renumber<T>(list: &mut Vec<T>, kept: &BTreeSet<u32>) -> Vec<Option<u32>> {
    let mut numbers = vec![None; list.len()];
    for (new, &old) in (0..).zip(kept) {
        numbers[old as usize] = Some(new);
    }
    let mut is_kept = numbers.iter().map(Option::is_some);
    list.retain(|_| is_kept.next() == Some(true));
    numbers
}

fn wall_up(map: &mut Map, id: FaceId) {
    let like =
        map.faces(id.sector).find(|(_, face)| face.link.is_none()).map(|(_, face)| face.surface);
    let face = map.face_mut(id);
    *face = Face {
        corners: face.corners.clone(),
        surface: like.unwrap_or_default(),
        ..Face::default()
    };
}

/// Leaves only these sectors, closed off from what is gone.
fn keep_only(map: &mut Map, kept: &BTreeSet<SectorId>) {
    let cut_off =
        map.all_faces().filter(|(_, face)| face.link.is_some_and(|beyond| !kept.contains(&beyond)));
    for id in cut_off.map(|(id, _)| id).collect::<Vec<_>>() {
        wall_up(map, id);
    }
    map.things.retain(|thing| kept.contains(&thing.pose.place.sector));
    map.lamps.retain(|lamp| kept.contains(&lamp.place.sector));
    map.props.retain(|prop| kept.contains(&prop.pose.place.sector));
    for pose in [&mut map.start, &mut map.secret_return] {
        pose.take_if(|pose| !kept.contains(&pose.place.sector));
    }
    for starts in [&mut map.coop_starts, &mut map.dogfight_starts] {
        starts.retain(|pose| kept.contains(&pose.place.sector));
    }
    let numbers = renumber(&mut map.sectors, kept);
    for face in map.faces_mut() {
        face.link = face.link.and_then(|beyond| numbers[beyond as usize]);
    }
    for place in map.places_mut() {
        place.sector = numbers[place.sector as usize].unwrap_or(0);
    }
    for thing in &mut map.things {
        thing.route = thing.route.renumbered(|stop| numbers[stop as usize]);
    }
    map.retarget(|face| Some(FaceId { sector: numbers[face.sector as usize]?, ..face }));

    let used = map.all_faces().flat_map(|(_, face)| face.corners.clone()).collect();
    let numbers = renumber(&mut map.vertices, &used);
    for corner in map.faces_mut().flat_map(|face| &mut face.corners) {
        *corner = numbers[*corner as usize].unwrap_or(0);
    }
    drop_unused_triggers(map);
}

pub(super) fn drop_unused_triggers(map: &mut Map) {
    let used: BTreeSet<u32> = map.all_faces().filter_map(|(_, face)| face.trigger).collect();
    let numbers = renumber(&mut map.triggers, &used);
    for face in map.faces_mut() {
        face.trigger = face.trigger.and_then(|trigger| numbers[trigger as usize]);
    }
}

/// A face loses its door, trigger and decal. A portal that has none of them is walled up.
pub fn delete(map: &mut Map, picks: &[Pick]) -> Outcome {
    let picks = some(picks, "select something to delete")?;
    if picks.iter().any(|pick| matches!(pick, Pick::Edge(..) | Pick::Vertex(_) | Pick::Start)) {
        return Err("an edge, a vertex or the start cannot be deleted, only moved".into());
    }
    for id in pick::faces(picks) {
        let sides = [Some(id), map.back_of(id)].into_iter().flatten();
        let is_bare = sides
            .clone()
            .map(|side| map.face(side))
            .all(|face| face.barrier.is_none() && face.trigger.is_none());
        for side in sides.filter(|_| map.face(id).link.is_some()).collect::<Vec<_>>() {
            if is_bare { wall_up(map, side) } else { strip(map.face_mut(side)) }
        }
        strip(map.face_mut(id));
    }
    keep_objects(map, |pick| !picks.contains(&pick));
    let others =
        (0..map.sectors.len() as SectorId).filter(|&own| !picks.contains(&Pick::Sector(own)));
    keep_only(map, &some(others.collect(), "a mine needs at least one sector")?);
    map.start = map.start.or_else(|| Some(Pose::new(map.centre(0), Vec3::NEG_Z, Vec3::Y)));
    Ok(if pick::faces(picks).len() == picks.len() { picks.to_vec() } else { Vec::new() })
}

fn keep_objects(map: &mut Map, is_kept: impl Fn(Pick) -> bool) {
    fn keep<T>(list: &mut Vec<T>, is_kept: impl Fn(usize) -> bool) {
        let mut numbers = 0..;
        list.retain(|_| numbers.next().is_some_and(&is_kept));
    }
    keep(&mut map.things, |own| is_kept(Pick::Thing(own)));
    keep(&mut map.lamps, |own| is_kept(Pick::Lamp(own)));
    keep(&mut map.props, |own| is_kept(Pick::Prop(own)));
    keep(&mut map.coop_starts, |own| is_kept(Pick::CoopStart(own)));
    keep(&mut map.dogfight_starts, |own| is_kept(Pick::DogfightStart(own)));
    map.secret_return.take_if(|_| !is_kept(Pick::SecretReturn));
}

fn strip(face: &mut Face) {
    (face.barrier, face.trigger, face.decal) = (None, None, None);
    face.align(Layer::Decal, Uvs::new());
    if face.link.is_some() {
        (face.skin, face.alignment) = (None, None);
    } else if let Some(skin) = &mut face.skin {
        (skin.overlay, skin.turns, skin.breaks, skin.wall) = (0, 0, false, None);
    }
}

/// Objects that are selected by themselves make a piece with no sectors.
pub fn copy(map: &Map, picks: &[Pick]) -> Result<Map, super::Refusal> {
    let mut piece = map.clone();
    if !picks.is_empty() && picks.iter().all(|pick| pick.place(map).is_some()) {
        keep_objects(&mut piece, |pick| picks.contains(&pick));
        let Map { things, lamps, props, kinds_file, .. } = piece;
        some(
            0..things.len() + lamps.len() + props.len(),
            "a start cannot be copied: place another",
        )?;
        return Ok(Map { things, lamps, props, kinds_file, ..Map::default() });
    }
    keep_only(
        &mut piece,
        &some(pick::sectors(map, picks), "select the objects or the sectors to copy")?,
    );
    Ok(piece)
}

pub fn paste(map: &mut Map, picks: &[Pick], piece: &Map) -> Outcome {
    let mut piece = piece.clone();
    if piece.kinds_file != map.kinds_file {
        super::settings::set(&mut piece, &Setting::Kinds(map.kinds_file.clone()))?;
    }
    if piece.sectors.is_empty() {
        paste_objects(map, picks, piece)
    } else {
        Ok(paste_sectors(map, piece))
    }
}

/// They go in each selected sector, and a prop on each selected wall.
fn paste_objects(map: &mut Map, picks: &[Pick], piece: Map) -> Outcome {
    let mut pasted = Vec::new();
    for sector in
        some(pick::sectors(map, picks), "select the sector to paste them in, or one of its walls")?
    {
        for &thing in &piece.things {
            let place = free_spot(map, sector, Some((thing.item, thing.ids.own)));
            let route = thing.route.renumbered(|stop| map.check_sector(stop).ok().map(|()| stop));
            pasted.push(Pick::Thing(map.things.len()));
            map.things.push(Thing { pose: Pose { place, ..thing.pose }, route, ..thing });
        }
        for &lamp in &piece.lamps {
            pasted.push(Pick::Lamp(map.lamps.len()));
            map.lamps.push(Lamp { place: free_spot(map, sector, None), ..lamp });
        }
    }
    for &prop in &piece.props {
        for face in some(pick::faces(picks), "select the wall that the prop is to stand on")? {
            pasted.push(Pick::Prop(map.props.len()));
            map.props.push(Prop { pose: map.prop_on(face, prop.kind).pose, ..prop });
        }
    }
    Ok(pasted)
}

/// It goes to the right of all that is level with it.
fn paste_sectors(map: &mut Map, mut piece: Map) -> Vec<Pick> {
    let (low, high) = piece
        .vertices
        .iter()
        .fold((Vec3::MAX, Vec3::MIN), |(low, high), &at| (low.min(at), high.max(at)));
    let beside = map.vertices.iter().filter(|at| {
        (at.clamp(low - GAP / 2.0, high + GAP / 2.0) - **at).with_x(0.0) == Vec3::ZERO
    });
    let shift =
        Vec3::X * (beside.fold(low.x - GAP, |edge, at| edge.max(at.x)) + GAP - low.x).round();
    let (vertices, sectors, triggers) =
        (map.vertices.len() as u32, map.sectors.len() as SectorId, map.triggers.len() as u32);
    let pictures: Vec<Option<u8>> =
        piece.pictures.iter().map(|picture| map.adopt_picture(picture).ok()?.picture).collect();
    for face in piece.faces_mut() {
        for corner in face.corners.iter_mut() {
            *corner += vertices;
        }
        (face.link, face.trigger) = (
            face.link.map(|beyond| beyond + sectors),
            face.trigger.map(|trigger| trigger + triggers),
        );
        for surface in face.decal.iter_mut().chain([&mut face.surface]) {
            surface.picture = surface.picture.and_then(|old| pictures[usize::from(old)])
        }
    }
    for place in piece.places_mut() {
        (place.sector, place.at) = (place.sector + sectors, rounded(place.at + shift))
    }
    for thing in &mut piece.things {
        thing.route = thing.route.renumbered(|stop| Some(stop + sectors));
    }
    piece.retarget(|face| Some(FaceId { sector: face.sector + sectors, ..face }));
    map.vertices.extend(piece.vertices.iter().map(|&at| rounded(at + shift)));
    map.sectors.extend(piece.sectors);
    map.things.extend(piece.things);
    map.lamps.extend(piece.lamps);
    map.props.extend(piece.props);
    map.triggers.extend(piece.triggers);
    map.reactor_opens.extend(piece.reactor_opens);
    (sectors..map.sectors.len() as SectorId).map(Pick::Sector).collect()
}
