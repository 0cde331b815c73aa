//! Refuses an edit that would break a sector, or go beyond the game that a mine keeps to.

use std::collections::HashSet;

use glam::Vec3;
use winze_map::build::TOLERANCE;
use winze_map::descent::fit;
use winze_map::{Map, limits};
use winze_world::SectorId;
use winze_world::math::polygon;
use winze_world::shape::Soundness;

use super::Refusal;

const SHORTEST_EDGE: f32 = 0.05;

fn fingerprint(map: &Map, sector: SectorId) -> u64 {
    let corners: Vec<Vec3> = map.faces(sector).flat_map(|(_, face)| map.corners(face)).collect();
    xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&corners))
}

/// A sector that an imported level came with is held only to getting no worse.
pub fn check_sectors(old: &Map, new: &Map) -> Result<(), Refusal> {
    limits::check(new, new.all_faces().count())?;
    let known: HashSet<u64> =
        (0..old.sectors.len() as SectorId).map(|sector| fingerprint(old, sector)).collect();
    for sector in (0..new.sectors.len() as SectorId)
        .filter(|&sector| !known.contains(&fingerprint(new, sector)))
    {
        let faces = new.outlines(sector);
        let shape = Soundness::of(&faces);
        let before = || {
            ((sector as usize) < old.sectors.len()).then(|| Soundness::of(&old.outlines(sector)))
        };
        let fault =
            if faces.len() > limits::SHAPE || faces.iter().any(|face| face.len() > limits::SHAPE) {
                format!("have more than {} faces, or corners to a face", limits::SHAPE)
            } else if !faces
                .iter()
                .flatten()
                .all(|corner| corner.abs().cmple(Vec3::splat(limits::COORDINATE)).all())
            {
                format!("lie more than {} units from the origin", limits::COORDINATE)
            } else if shape.thickness < TOLERANCE
                && before().is_none_or(|before| before.thickness >= TOLERANCE)
            {
                "be flat or inside out".into()
            } else if shape.concavity > TOLERANCE
                && before().is_none_or(|before| shape.concavity > before.concavity + 0.01)
            {
                format!("be dented by {:.1} units, and a sector must be convex", shape.concavity)
            } else if faces
                .iter()
                .flat_map(|face| polygon::edges(face))
                .any(|(a, b)| a.distance(b) < SHORTEST_EDGE)
            {
                "have two corners in one place".into()
            } else {
                continue;
            };
        let name = if (sector as usize) < old.sectors.len() {
            format!("sector {sector}")
        } else {
            "a new sector".into()
        };
        return Err(format!("{name} would {fault}"));
    }
    Ok(())
}

/// A mine that has begun to keep to a game is held only to getting no worse.
pub fn check_descent(old: &Map, new: &Map) -> Result<(), Refusal> {
    let Some(edition) = new.keeps_to.filter(|_| new.keeps_to == old.keeps_to) else {
        return Ok(());
    };
    let now = fit::problems(new, edition);
    let before = if now.is_empty() { Vec::new() } else { fit::problems(old, edition) };
    let added = now.iter().find(|own| !before.contains(own)).filter(|_| now.len() > before.len());
    added.map_or(Ok(()), |own| {
        Err(format!("the mine keeps to {}: {}", edition.title(), own.message))
    })
}
