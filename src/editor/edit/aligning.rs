//! Edits that line up the pictures on faces, and that keep them in place through other edits.

use std::collections::{BTreeSet, VecDeque};

use glam::{Quat, Vec2, Vec3};
use winze_map::alignment::{Layer, UvPlane, Uvs};
use winze_map::{Face, Map, limits};
use winze_scene::assets::scenery::usual_uvs;
use winze_scene::assets::textures::{Look, Mapping};
use winze_world::FaceId;
use winze_world::math::{self, polygon};

use super::{Refusal, some};
use crate::pick::{self, Pick};

#[derive(Clone, Copy, Debug)]
#[cfg_attr(test, derive(strum::VariantNames, strum::IntoStaticStr))]
pub enum Align {
    /// These are as in a [`Placement`]. The number is 0 for across, and 1 for up.
    Offset(usize, f32),
    Scale(usize, f32),
    Turn(f32),
    Flip(bool),
    /// One repeat fills the face. A decal keeps its shape.
    Fit,
    /// The first selected face's picture runs on over the others; or, with no others, over its
    /// neighbours of the same surface.
    Carry,
    /// As `Carry`, and one repeat then fills all the selected faces together.
    Span,
    Reset,
}

/// How a picture lies, beside how it usually would on its face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// In repeats, to its right and upward.
    pub offset: Vec2,
    /// 2 is twice as large.
    pub scale: Vec2,
    /// In degrees, anticlockwise.
    pub turn: f32,
    pub is_flipped: bool,
}

/// Of a face of Descent's, those of its texture.
fn uvs_of(map: &Map, face: &Face, layer: Layer) -> Option<Uvs> {
    let of_skin = || {
        Some(
            face.skin
                .as_ref()
                .filter(|_| layer == Layer::Surface)?
                .uvs
                .iter()
                .map(|uv| uv.with_y(-uv.y))
                .collect(),
        )
    };
    let usual = usual_uvs(map, face, layer)?;
    Some(face.aligned(layer).cloned().or_else(of_skin).unwrap_or(usual))
}

/// To a ten-thousandth of a repeat, which keeps files short.
fn tidy(uv: Vec2) -> Vec2 {
    let limit = Vec2::splat(limits::COORDINATE);
    ((uv * 1e4).round() / 1e4).clamp(-limit, limit) + 0.0
}

fn store(face: &mut Face, layer: Layer, uvs: &[Vec2]) {
    if let Some(skin) = face.skin.as_mut().filter(|_| layer == Layer::Surface) {
        skin.uvs = uvs.iter().map(|uv| tidy(uv.with_y(-uv.y))).collect();
    }
    face.align(layer, uvs.iter().map(|&uv| tidy(uv)).collect());
}

pub fn is_drawn(face: &Face) -> bool {
    face.link.is_none() || face.barrier.is_some()
}

/// `None` if the face has no such layer.
pub fn placement(map: &Map, id: FaceId, layer: Layer) -> Option<Placement> {
    let face = Some(map.face(id)).filter(|face| is_drawn(face))?;
    let (corners, normal) = (map.corners(face), map.normal(face));
    let [usual, own] = [usual_uvs(map, face, layer)?, uvs_of(map, face, layer)?]
        .map(|uvs| UvPlane::fit(&corners, &uvs));
    let ([_, usual_up], [across, up]) = (usual.gradients, own.gradients);
    let lengths =
        |plane: UvPlane| Vec2::from(plane.gradients.map(Vec3::length)).max(Vec2::splat(1e-6));
    let shown = |value: Vec2| (value * 100.0).round() / 100.0 + 0.0;
    Some(Placement {
        offset: shown(usual.centre_uv - own.centre_uv),
        scale: shown(lengths(usual) / lengths(own)),
        turn: (libm::atan2f(usual_up.cross(up).dot(normal), usual_up.dot(up)).to_degrees() * 10.0)
            .round()
            / 10.0
            + 0.0,
        is_flipped: across.cross(up).dot(normal) < 0.0,
    })
}

pub fn align(map: &mut Map, picks: &[Pick], layer: Layer, align: Align) -> Result<(), Refusal> {
    let faces = picks
        .iter()
        .flat_map(|pick| pick.faces(map))
        .filter(|&id| placement(map, id, layer).is_some());
    let request = if layer == Layer::Decal {
        "select walls that have a decal"
    } else {
        "select walls or doors"
    };
    let faces: Vec<FaceId> = some(faces.collect(), request)?;
    if let Align::Carry = align {
        return carry(map, faces[0], &pick::faces(picks), layer);
    }
    if let Align::Span = align {
        if faces.len() > 1 {
            carry(map, faces[0], &faces, layer)?;
        }
        let all = Vec::from_iter(faces.iter().filter_map(|&id| uvs_of(map, map.face(id), layer)));
        let fit = fitting(&Vec::from_iter(all.iter().flatten().copied()), layer);
        for (&id, uvs) in faces.iter().zip(all) {
            store(map.face_mut(id), layer, &Vec::from_iter(uvs.into_iter().map(&fit)));
        }
        return Ok(());
    }
    for id in faces {
        match aligned(map, id, layer, align) {
            Some(uvs) => store(map.face_mut(id), layer, &uvs),
            None => map.face_mut(id).align(layer, Uvs::new()),
        }
    }
    Ok(())
}

/// `None` leaves it as it usually lies.
fn aligned(map: &Map, id: FaceId, layer: Layer, align: Align) -> Option<Uvs> {
    let (face, now) = (map.face(id), placement(map, id, layer)?);
    let (corners, uvs) = (map.corners(face), uvs_of(map, face, layer)?);
    let (plane, usual) =
        (UvPlane::fit(&corners, &uvs), UvPlane::fit(&corners, &usual_uvs(map, face, layer)?));
    let about_centre = |factor: Vec2| {
        uvs.iter().map(|&uv| plane.centre_uv + (uv - plane.centre_uv) * factor).collect()
    };
    Some(match align {
        Align::Offset(axis, repeats) => {
            let step = Vec2::AXES[axis] * ((usual.centre_uv - plane.centre_uv)[axis] - repeats);
            uvs.iter().map(|&uv| uv + step).collect()
        }
        Align::Scale(axis, times) => {
            let mut factor = Vec2::ONE;
            factor[axis] =
                usual.gradients[axis].length() / plane.gradients[axis].length().max(1e-6) / times;
            about_centre(factor)
        }
        Align::Flip(is_flipped) => {
            about_centre(Vec2::new(if is_flipped == now.is_flipped { 1.0 } else { -1.0 }, 1.0))
        }
        Align::Turn(degrees) => {
            let (back, middle) = (
                math::rotation(map.normal(face) * (now.turn - degrees).to_radians()),
                math::mean(&corners),
            );
            corners.iter().map(|&corner| plane.uv(middle + back * (corner - middle))).collect()
        }
        Align::Fit => uvs.iter().copied().map(fitting(&uvs, layer)).collect(),
        Align::Reset | Align::Carry | Align::Span => return None,
    })
}

/// What makes one repeat fill these coordinates. A decal keeps its shape.
fn fitting(uvs: &[Vec2], layer: Layer) -> impl Fn(Vec2) -> Vec2 + use<> {
    let (low, high) =
        uvs.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &uv| (low.min(uv), high.max(uv)));
    let span =
        if layer == Layer::Decal { Vec2::splat((high - low).min_element()) } else { high - low };
    move |uv| (uv - low.midpoint(high)) / span.max(Vec2::splat(1e-4)) + 0.5
}

/// Each face is folded flat about the edge that it shares with one that has the picture already.
fn carry(map: &mut Map, source: FaceId, selected: &[FaceId], layer: Layer) -> Result<(), Refusal> {
    let original = map.face(source).clone();
    let shared_corner = |map: &Map, one: FaceId, other: FaceId| {
        let edges = Vec::from_iter(polygon::edges(&map.face(other).corners));
        polygon::edges(&map.face(one).corners)
            .find(|&(a, b)| edges.contains(&(b, a)))
            .map(|(a, _)| map.vertices[a as usize])
    };
    let is_neighbour = |&(id, face): &(FaceId, &Face)| {
        face.surface == original.surface && shared_corner(map, source, id).is_some()
    };
    let mut waiting: BTreeSet<FaceId> = match selected {
        [] | [_] => map.all_faces().filter(is_neighbour).map(|own| own.0).collect(),
        _ => selected.iter().copied().collect(),
    };
    waiting.retain(|&id| id != source && is_drawn(map.face(id)));
    let (count, mut done) = (waiting.len(), VecDeque::from([source]));
    while let Some(from) = done.pop_front() {
        let (face, normal) = (map.face(from), map.normal(map.face(from)));
        let plane = UvPlane::fit(&map.corners(face), &uvs_of(map, face, layer).unwrap_or_default());
        for (to, hinge) in Vec::from_iter(
            waiting.iter().filter_map(|&to| Some((to, shared_corner(map, from, to)?))),
        ) {
            let unfold = Quat::from_rotation_arc(map.normal(map.face(to)), normal);
            let uvs: Uvs = map
                .corners(map.face(to))
                .iter()
                .map(|&at| plane.uv(hinge + unfold * (at - hinge)))
                .collect();
            match layer {
                Layer::Decal => map.set_decal(to, original.decal),
                Layer::Surface if map.face(to).surface != original.surface => {
                    map.paint(to, original.surface)
                }
                Layer::Surface => {}
            }
            store(map.face_mut(to), layer, &uvs);
            waiting.remove(&to);
            done.push_back(to);
        }
    }
    match waiting.len() < count {
        true => Ok(()),
        false => {
            Err("select the wall that is lined up, and then with Shift the walls beside it".into())
        }
    }
}

/// Writes down how a face's layers lie now, so that a change of its shape leaves them there. Raw rock
/// lies by the world's axes anyway. With `only_pictures`, panels and fittings are left to fit the new shape.
pub fn pin(map: &mut Map, id: FaceId, only_pictures: bool) {
    for layer in [Layer::Surface, Layer::Decal] {
        let face = map.face(id);
        let surface = if layer == Layer::Decal { face.decal } else { Some(face.surface) };
        let needs_it = surface.is_some_and(|own| match only_pictures {
            true => own.picture.is_some() && layer == Layer::Surface,
            false => !matches!(Look::of(own).mapping, Mapping::Natural(_)),
        });
        if let Some(uvs) = usual_uvs(map, face, layer)
            .filter(|_| needs_it && is_drawn(face) && face.aligned(layer).is_none())
        {
            map.face_mut(id).align(layer, uvs.into_iter().map(tidy).collect());
        }
    }
}

/// To be called before vertices move. A face that moves as a whole takes its pictures along. One that
/// is stretched shows more of them, or less.
pub fn hold_still(map: &mut Map, moved: &BTreeSet<u32>, destination: impl Fn(Vec3) -> Vec3) {
    let touched =
        map.all_faces().filter(|(_, face)| face.corners.iter().any(|own| moved.contains(own)));
    for id in Vec::from_iter(touched.map(|own| own.0)) {
        pin(map, id, true);
        let (corners, vertices) = (map.corners(map.face(id)), map.face(id).corners.clone());
        let is_stretched = !vertices.iter().all(|own| moved.contains(own));
        for uvs in map.face_mut(id).uv_lists().filter(|_| is_stretched) {
            let plane = UvPlane::fit(&corners, uvs);
            for ((uv, &at), _) in
                uvs.iter_mut().zip(&corners).zip(&vertices).filter(|own| moved.contains(own.1))
            {
                *uv = tidy(*uv + plane.change(destination(at) - at));
            }
        }
    }
}
