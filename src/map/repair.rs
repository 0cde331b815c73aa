//! Mends the faults that real levels have, and says what was done.

use glam::Vec3;
use winze_platform::jobs::parallel::*;
use winze_world::math::{Rng, area_vector, mean};
use winze_world::shape::Soundness;
use winze_world::{CollisionMask, FaceId, Flood, Gates, Place, SectorId, World};

use super::links::alignment;
use super::{Face, Map, Pose, Problem, ProblemKind};
use crate::tuning::SHIP;

/// Corners further apart than this, in units, are worth a warning when they are welded.
const VISIBLE_GAP: f32 = 0.01;
/// Sides further apart than this are different faces, and welding them would wreck their sectors.
const WIDEST_WELD: f32 = 1.0;
const NOTABLY_CONCAVE: f32 = 0.1;
const FLAT: f32 = 0.01;
/// After this many faults, no more stray objects are looked for in every sector.
const MAX_SEARCHES: usize = 500;

/// Turns round the sectors whose faces look outward. One that is linked to a sound sector is left
/// alone: it is a piece of tunnel folded back on itself, and its portals fit as they are.
pub fn inside_out_sectors(map: &mut Map, warnings: &mut Vec<Problem>) {
    let is_inside_out = |sector: SectorId| {
        let centre = map.centre(sector).at;
        let cones = map
            .outlines(sector)
            .into_iter()
            .map(|face| area_vector(&face).dot(centre - mean(&face)) / 3.0);
        cones.sum::<f32>() < -1.0
    };
    let fits_sound_sector = |(id, face): (FaceId, &Face)| {
        let back = map.back_of(id).filter(|back| !is_inside_out(back.sector));
        back.and_then(|back| alignment(&map.corners(face), &map.corners(map.face(back))))
            .is_some_and(|(_, gap)| gap <= WIDEST_WELD)
    };
    let all = (0..map.sectors.len() as SectorId).into_par_iter();
    let turned: Vec<SectorId> =
        all.filter(|&s| is_inside_out(s) && !map.faces(s).any(fits_sound_sector)).collect();
    for &sector in &turned {
        map.sectors[sector as usize].faces.iter_mut().for_each(Face::turn_round);
    }
    if !turned.is_empty() {
        let cause = "corners should run anticlockwise as seen from inside";
        let message =
            format!("{} inside out ({cause}); the faces were turned round", name_sectors(&turned));
        warnings.push(Problem::warning(ProblemKind::BadShape, message).in_sector(turned[0]));
    }
}

/// Makes both sides of every portal the same loop of corners, so that there is no crack to see or
/// fly through. A portal that cannot be made so becomes rock.
pub fn portals(map: &mut Map, warnings: &mut Vec<Problem>) {
    let linked: Vec<FaceId> =
        map.all_faces().filter(|(_, f)| f.link.is_some()).map(|(id, _)| id).collect();
    let pair = |map: &Map, id: FaceId| {
        let back = map.back_of(id).filter(|&back| map.back_of(back) == Some(id))?;
        Some((back, alignment(&map.corners(map.face(id)), &map.corners(map.face(back)))?))
    };
    let is_seamless = |&id: &FaceId| pair(map, id).is_some_and(|(_, (_, gap))| gap == 0.0);
    if linked.par_iter().all(is_seamless) {
        return;
    }
    // Moving a corner can open a gap in a portal that was welded earlier.
    for _ in 0..4 {
        let mut moved = false;
        for &id in &linked {
            let Some((back, (shift, gap))) = pair(map, id).filter(|&(back, (_, gap))| {
                id.sector < back.sector && gap > 0.0 && gap <= WIDEST_WELD
            }) else {
                continue;
            };
            let (front, behind) = (map.corners(map.face(id)), map.face(back).corners.clone());
            for (index, &corner) in front.iter().enumerate() {
                map.vertices[behind[(shift + front.len() - index) % front.len()] as usize] = corner;
            }
            moved = true;
            if gap > VISIBLE_GAP {
                let message = format!(
                    "the two sides of the portal between sectors {} and {} were up to {gap:.2} u apart; they were joined",
                    id.sector, back.sector
                );
                warnings.push(Problem::warning(ProblemKind::BadPortal, message).on_face(id));
            }
        }
        if !moved {
            break;
        }
    }
    let broken: Vec<FaceId> = linked
        .into_iter()
        .filter(|&id| pair(map, id).is_none_or(|(_, (_, gap))| gap > VISIBLE_GAP))
        .collect();
    for id in broken {
        let light = map.sectors[id.sector as usize].light;
        let face = map.face_mut(id);
        face.light = light.into_iter().cycle().take(face.corners.len()).collect();
        let beyond = face.link.take().unwrap_or_default();
        face.barrier = None;
        let message = format!(
            "face {} of sector {} leads to sector {beyond}, which has no matching face; it was walled up",
            id.face, id.sector
        );
        warnings.push(Problem::warning(ProblemKind::BadPortal, message).on_face(id));
    }
}

/// Such sectors need no change: the engine walks them triangle by triangle.
pub fn note_odd_sectors(soundnesses: &[Soundness], warnings: &mut Vec<Problem>) {
    let (mut flat, mut concave) = (Vec::new(), Vec::new());
    for (sector, soundness) in (0..).zip(soundnesses) {
        if soundness.thickness < FLAT {
            flat.push(sector);
        } else if soundness.concavity > NOTABLY_CONCAVE {
            concave.push(sector);
        }
    }
    for (sectors, fault) in [(flat, "flat or collapsed"), (concave, "not convex")] {
        if !sectors.is_empty() {
            let message = format!("{} {fault}", name_sectors(&sectors));
            warnings.push(Problem::warning(ProblemKind::BadShape, message).in_sector(sectors[0]));
        }
    }
}

pub fn name_sectors(sectors: &[SectorId]) -> String {
    const MAX_NAMED: usize = 8;
    let named: Vec<String> = sectors.iter().take(MAX_NAMED).map(ToString::to_string).collect();
    match sectors.len() {
        1 => format!("sector {} is", named[0]),
        count if count <= MAX_NAMED => format!("sectors {} are", named.join(", ")),
        count => format!("sectors {} and {} more are", named.join(", "), count - MAX_NAMED),
    }
}

/// Puts a place that lies outside its sector into a sector that holds it, or failing that in the
/// middle of its own.
pub fn misplaced(world: &World, place: &mut Place, what: &str, warnings: &mut Vec<Problem>) {
    let (stated, Vec3 { x, y, z }) = (place.sector, place.at);
    let exists = (stated as usize) < world.sector_count();
    if exists && world.holds(stated, place.at) {
        return;
    }
    let fallback = world.centre(if exists { stated } else { 0 });
    let walked = Some(world.move_through_portals(fallback, place.at))
        .filter(|end| exists && end.at == place.at);
    let holder = walked.map(|end| end.sector).or_else(|| {
        let near = |&sector: &SectorId| {
            let bounds = world.sector(sector).bounds;
            bounds.centre.distance(place.at) <= bounds.radius
        };
        world
            .sector_ids()
            .take_while(|_| warnings.len() < MAX_SEARCHES)
            .filter(near)
            .find(|&sector| world.holds(sector, place.at))
    });
    *place = holder.map_or(fallback, |sector| Place { sector, ..*place });
    let remedy = if holder.is_some() { "it is in" } else { "it was moved to the middle of" };
    let message = format!(
        "the {what} at {x} {y} {z} is outside its sector, {stated}; {remedy} sector {}",
        place.sector
    );
    warnings.push(Problem::warning(ProblemKind::Misplaced, message).in_sector(place.sector));
}

/// Moves the start to the nearest place where the ship fits. False if there is none.
pub fn cramped_start(
    world: &World,
    gates: &Gates,
    start: &mut Pose,
    warnings: &mut Vec<Problem>,
) -> bool {
    let wanted = start.place;
    let room = |place: Place| world.make_room(place, SHIP.radius, gates);
    let found = room(wanted).or_else(|| {
        let mut flood = Flood::default();
        flood.fill(world, wanted, f32::MAX, gates, CollisionMask::empty());
        let mut sectors = flood.reached().to_vec();
        let distance = |sector: SectorId| flood.arrival(sector).map(|way| way.travelled.to_bits());
        sectors.sort_by_key(|&sector| distance(sector));
        let mut rng = Rng::new(0, 0);
        sectors.into_iter().find_map(|sector| {
            let centre = world.centre(sector);
            let reach = world.sector(sector).bounds.radius;
            let offsets =
                std::iter::once(Vec3::ZERO).chain((0..8).map(|_| rng.in_ball() * reach / 2.0));
            offsets
                .map(|offset| world.move_through_portals(centre, centre.at + offset))
                .find_map(room)
        })
    });
    if let Some(place) = found.filter(|&place| place != wanted) {
        start.place = place;
        let message = format!(
            "the start is too cramped for the ship; it was moved {:.2} u, into sector {}",
            place.at.distance(wanted.at),
            place.sector
        );
        warnings.push(Problem::warning(ProblemKind::BadStart, message).in_sector(place.sector));
    }
    found.is_some()
}
