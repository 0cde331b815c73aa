//! The checks that need the whole file: that numbers name something, and that sectors are closed.

use smallvec::SmallVec;
use winze_platform::jobs::parallel::*;
use winze_world::math::polygon;
use winze_world::{FaceId, SectorId};

use super::words::Cause;
use crate::problem::MAX_ERRORS;
use crate::{Face, Map, Problem, ProblemKind};

/// The line that each part of a map was read from.
#[derive(Default)]
pub struct Lines {
    /// Each sector's line, and its faces' lines.
    pub sectors: Vec<(usize, Vec<usize>)>,
    pub places: Vec<(usize, SectorId)>,
    pub targets: Vec<(usize, FaceId)>,
}

/// Every fault. Shapes are looked at only once all the numbers are sound.
pub fn whole_map(map: &Map, lines: &Lines) -> Vec<Problem> {
    let line_of = |id: FaceId| lines.sectors[id.sector as usize].1[id.face as usize];
    let bad_id =
        |line: usize, cause: Cause| Problem::error(ProblemKind::BadId, cause).on_line(line);
    let mut errors = Vec::new();
    for (id, face) in map.all_faces() {
        if let Err(cause) = references(map, id, face) {
            errors.push(bad_id(line_of(id), cause).on_face(id));
        }
        if errors.len() > MAX_ERRORS {
            return errors;
        }
    }
    if errors.is_empty() {
        errors.par_extend(lines.sectors.par_iter().enumerate().filter_map(
            |(sector, &(line, _))| {
                let (face, cause) = closed(map, sector as SectorId).err()?;
                let problem = Problem::error(ProblemKind::BadShape, cause);
                Some(match face {
                    Some(face) => problem.on_line(line_of(face)).on_face(face),
                    None => problem.on_line(line).in_sector(sector as SectorId),
                })
            },
        ));
    }
    for &(line, sector) in &lines.places {
        if let Err(cause) = exists("sector", sector, map.sectors.len()) {
            errors.push(bad_id(line, cause));
        }
    }
    for &(line, target) in lines.targets.iter().filter(|(_, target)| !map.has_face(*target)) {
        errors.push(bad_id(line, format!("there is no face {}/{}", target.sector, target.face)));
    }
    errors
}

fn exists(what: &str, number: u32, count: usize) -> Result<(), Cause> {
    match count {
        _ if (number as usize) < count => Ok(()),
        0 => Err(format!("there is no {what} {number}: the file has none")),
        _ => Err(format!("there is no {what} {number}: the last is {}", count - 1)),
    }
}

fn references(map: &Map, id: FaceId, face: &Face) -> Result<(), Cause> {
    for &vertex in &face.corners {
        exists("vertex", vertex, map.vertices.len())?;
    }
    if let Some(trigger) = face.trigger {
        exists("trigger", trigger, map.triggers.len())?;
    }
    let Some(beyond) = face.link else { return Ok(()) };
    exists("sector", beyond, map.sectors.len())?;
    if beyond == id.sector {
        return Err("a face cannot lead to its own sector".into());
    }
    if !map.faces(beyond).any(|(_, back)| back.link == Some(id.sector)) {
        return Err(format!(
            "this face leads to sector {beyond}, but no face there has to={}",
            id.sector
        ));
    }
    Ok(())
}

/// Every edge must be run once in each direction.
fn closed(map: &Map, sector: SectorId) -> Result<(), (Option<FaceId>, Cause)> {
    // Nearly always the vertices' numbers pair off, and their positions need no comparing.
    let [forward, backward] = [0, 32].map(|turn| {
        let edges = map.faces(sector).flat_map(|(_, face)| polygon::edges(&face.corners));
        let mut keys: SmallVec<[u64; 64]> =
            edges.map(|(a, b)| (u64::from(a) << 32 | u64::from(b)).rotate_left(turn)).collect();
        keys.sort_unstable();
        keys
    });
    if forward == backward && map.faces(sector).count() >= 4 {
        return Ok(());
    }
    let outlines = map.outlines(sector);
    if outlines.len() < 4 {
        return Err((
            None,
            format!("sector {sector} has {} faces, and needs at least 4", outlines.len()),
        ));
    }
    let edges: Vec<_> = outlines.iter().flat_map(|corners| polygon::edges(corners)).collect();
    let unmatched = |(_, face): &(FaceId, &Face)| {
        let position = |vertex: u32| map.vertices[vertex as usize];
        let runs = |a: u32, b: u32| {
            edges.iter().filter(|&&edge| edge == (position(a), position(b))).count()
        };
        let lone = |&(a, b): &(u32, u32)| runs(a, b) > runs(b, a);
        polygon::edges(&face.corners).filter(lone).collect::<Vec<_>>()
    };
    // A face that is turned round or mistyped has more lone edges than its innocent neighbours.
    let worst =
        map.faces(sector).map(|face| (face.0, unmatched(&face))).max_by_key(|(_, lone)| lone.len());
    if let Some((id, lone)) = worst
        && let Some((a, b)) = lone.first()
    {
        let cause = format!(
            "sector {sector} is not closed: this face runs from vertex {a} to {b}, and no other runs back. \
             Is a face missing, doubled or turned round?"
        );
        return Err((Some(id), cause));
    }
    Ok(())
}
