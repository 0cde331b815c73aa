//! Edits that dig, or that move what has been dug.

use glam::{Affine3A, Quat, Vec2, Vec3};
use winze_map::build::{BuildError, Lining, MOUTH, Outline, Shape, Tunnel, rounded};
use winze_map::{Colour, Face, Lamp, Map, Material, Pose};
use winze_world::math::mean;
use winze_world::{FaceId, SectorId};

use super::{Outcome, Refusal, aligning, refusal, some};
use crate::pick::{self, Mode, Pick};

#[derive(Clone, Debug)]
pub struct Extrusion {
    /// Along its middle, in units.
    pub length: f32,
    /// In degrees, to the right and upward. A tunnel that bends does not twist.
    pub bend: Vec2,
    pub twist: f32,
    /// The cross-section to change to first, if any.
    pub outline: Option<Outline>,
    pub has_lamp: bool,
}

/// New rock is like the floor, walls and roof of the sector that it is dug from.
fn lining_of(map: &Map, sector: SectorId) -> Lining {
    let like = |merit: fn(f32) -> f32| {
        let rock = map.faces(sector).map(|(_, face)| face).filter(|face| face.link.is_none());
        let best = rock.max_by(|a, b| merit(map.normal(a).y).total_cmp(&merit(map.normal(b).y)));
        best.map(|face| face.surface)
            .filter(|surface| surface.material != Material::Daylight)
            .unwrap_or_default()
    };
    Lining::new(like(|lift| lift), like(|lift| -lift.abs()), like(|lift| -lift))
}

pub(super) fn dig(map: &mut Map, wall: FaceId) -> Result<Tunnel<'_>, Refusal> {
    map.dig(wall, lining_of(map, wall.sector)).map_err(refusal)
}

/// Hangs a lamp in every third sector, from the last one back.
fn light(map: &mut Map, dug: &[(SectorId, Quat)]) {
    for &(sector, orientation) in dug.iter().rev().step_by(3) {
        let roof = map.face_towards(sector, orientation * Vec3::Y);
        if map.face(roof).link.is_none() {
            map.decorate(roof, Material::Lamp);
        }
    }
}

pub fn extrude(map: &mut Map, picks: &[Pick], extrusion: &Extrusion) -> Outcome {
    let Extrusion { length, bend, twist, ref outline, has_lamp } = *extrusion;
    let (degrees, walls) = (bend.length(), some(pick::faces(picks), "select a wall to dig from")?);
    let steps =
        (length / 24.0).max(degrees / 23.0).max(twist.abs() / 18.0).ceil().max(1.0) as usize;
    let dig_one = |wall| {
        let mut tunnel = dig(map, wall)?;
        let shaped =
            outline.iter().try_for_each(|outline| tunnel.reshape(outline, MOUTH).map(drop));
        let dug = shaped.and_then(|()| {
            if degrees > 0.5 {
                tunnel.bend(bend.extend(0.0), degrees, length / degrees.to_radians(), steps)
            } else {
                tunnel.twist(twist, length, steps)
            }
        });
        let tunnel = dug.map_err(refusal)?;
        let dug = Vec::from_iter(tunnel.sectors().filter(|_| has_lamp));
        light(tunnel.map(), &dug);
        Ok(Pick::Face(tunnel.end()))
    };
    walls.into_iter().map(dig_one).collect()
}

pub fn add_room(map: &mut Map, picks: &[Pick], shape: &Shape, at: Vec3) -> Outcome {
    let lining = if matches!(shape, Shape::Block(_)) {
        Lining::new(Material::Floor, Material::Plating, Material::Pipes)
    } else {
        Lining::all(Material::Rock)
    };
    let room = match pick::faces(picks)[..] {
        [wall] => {
            let rise = -map.normal(map.face(wall)).y;
            dig(map, wall)?.open_into(
                shape,
                lining,
                if rise.abs() > 0.7 { Vec3::NEG_Y * rise.signum() } else { Vec3::Z },
            )
        }
        _ => map.chamber(at.round(), 0.0, shape, lining),
    };
    let room = room.map_err(refusal)?;
    let (place, reach) = (
        map.centre(room.sector([0.0, 0.3, 0.0])),
        room.point(Vec3::ONE).distance(room.point(Vec3::ZERO)),
    );
    map.add_lamp(Lamp::new(place, Colour(0xff_e0b0), 1.3, (reach * 1.3).round().max(60.0)))
        .map_err(refusal)?;
    Ok(vec![Pick::Face(room.wall(Vec3::NEG_Z))])
}

pub fn join(map: &mut Map, picks: &[Pick]) -> Outcome {
    let [from, to] = pick::faces(picks)[..] else {
        return Err("select two walls to join: Shift adds the second".into());
    };
    let (first, size) = (map.sectors.len() as SectorId, |face| {
        winze_world::math::area_vector(&map.corners(map.face(face))).length()
    });
    // The tunnel has the cross-section of the smaller.
    let (from, to) = if size(from) <= size(to) { (from, to) } else { (to, from) };
    let dug = map.connect(from, to, lining_of(map, from.sector)).map_err(|error| match error {
        BuildError::NotConvex(_) => {
            "no tunnel fits between these walls. Extrude one of them towards the other first".into()
        }
        other => refusal(other),
    })?;
    light(map, &dug);
    Ok((first..map.sectors.len() as SectorId).map(Pick::Sector).collect())
}

/// What is in a selected sector goes with it.
pub fn transform(map: &mut Map, picks: &[Pick], motion: Affine3A) -> Result<(), Refusal> {
    let picks = some(picks, "select something to move")?;
    let moved = pick::vertices(map, picks);
    aligning::hold_still(map, &moved, |at| motion.transform_point3(at));
    for vertex in moved {
        map.vertices[vertex as usize] =
            rounded(motion.transform_point3(map.vertices[vertex as usize]));
    }
    let goes = |pick: Pick, sector| picks.contains(&pick) || picks.contains(&Pick::Sector(sector));
    for pick in [Mode::Object, Mode::Prop].map(|mode| mode.all(map)).concat() {
        if let Some(pose) = pick.pose_mut(map).filter(|pose| goes(pick, pose.place.sector)) {
            let [forward, up] = [pose.forward, pose.up]
                .map(|way| rounded(motion.transform_vector3(way).normalize_or(way)));
            pose.place.at = rounded(motion.transform_point3(pose.place.at));
            *pose = Pose::mended(pose.place, forward, up);
        }
    }
    for (_, lamp) in map
        .lamps
        .iter_mut()
        .enumerate()
        .filter(|(index, lamp)| goes(Pick::Lamp(*index), lamp.place.sector))
    {
        lamp.place.at = rounded(motion.transform_point3(lamp.place.at));
    }
    Ok(())
}

pub fn mirror(map: &mut Map, picks: &[Pick], axis: usize) -> Result<(), Refusal> {
    let sectors = some(pick::sectors(map, picks), "select the sectors to mirror")?;
    if sectors
        .iter()
        .flat_map(|&sector| map.faces(sector))
        .any(|(_, face)| face.link.is_some_and(|beyond| !sectors.contains(&beyond)))
    {
        return Err(
            "these sectors are joined to others. Copy and paste them, and mirror the copy".into()
        );
    }
    let picks: Vec<Pick> = sectors.iter().copied().map(Pick::Sector).collect();
    let middle = mean(&picks.iter().map(|pick| pick.centre(map)).collect::<Vec<_>>()).round();
    let flip = Affine3A::from_scale(Vec3::ONE - 2.0 * Vec3::AXES[axis]);
    transform(
        map,
        &picks,
        Affine3A::from_translation(middle) * flip * Affine3A::from_translation(-middle),
    )?;
    for sector in sectors {
        // Each keeps its first edge, which its texture goes by.
        let turn = |face: &mut Face| {
            face.turn_round();
            face.start_at(face.corners.len() - 2)
        };
        map.sectors[sector as usize].faces.iter_mut().for_each(turn);
    }
    Ok(())
}
