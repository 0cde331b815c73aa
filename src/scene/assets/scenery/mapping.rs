//! Lays a texture on a face.

use glam::{Vec2, Vec3};
use winze_map::alignment::{Layer, Uvs};
use winze_map::{Face, Map};
use winze_world::math::area_vector;

use crate::assets::textures::{Look, Mapping};

/// A flat projection: `uv = (point · axes) * scale + offset`, with v a quarter turn anticlockwise
/// from u as seen from inside.
pub struct Projection {
    axes: [Vec3; 2],
    scale: Vec2,
    offset: Vec2,
}

impl Projection {
    pub fn onto(face: &[Vec3], mapping: Mapping) -> Self {
        let normal = area_vector(face).normalize_or(Vec3::Y);
        let tangent = match mapping {
            // Faces that lie alike get one frame, so rock runs on unbroken from one to the next.
            Mapping::Natural(_) if normal.y.abs() > 0.75 => Vec3::X.reject_from_normalized(normal),
            Mapping::Natural(_) => Vec3::Y.cross(normal),
            Mapping::Whole | Mapping::Posters(_) | Mapping::Sign(_) | Mapping::Banner(..) => {
                upright_edge(face, normal)
            }
            Mapping::Crosswise(_) => normal.cross(first_edge(face, normal)),
            _ => first_edge(face, normal),
        };
        let tangent = tangent.normalize_or(normal.any_orthonormal_vector());
        let axes = [tangent, normal.cross(tangent)];
        let flat = || face.iter().map(|&corner| Vec2::from(axes.map(|axis| axis.dot(corner))));
        let (low, high) = (flat().fold(Vec2::MAX, Vec2::min), flat().fold(Vec2::MIN, Vec2::max));
        let size = (high - low).max(Vec2::splat(0.01));

        let centred = |scale: Vec2| (scale, 0.5 - (low + high) / 2.0 * scale);
        let from_corner = |repeats: Vec2| (repeats / size, -low * repeats / size);
        let (scale, offset) = match mapping {
            Mapping::Natural(period) => (Vec2::splat(period.recip()), -(low / period).floor()),
            // Panels come in halves. A face that is too narrow for one shows a part of it.
            Mapping::Panels(period) => {
                let halves = size / period * 2.0;
                from_corner(
                    halves.map(|count| if count < 0.8 { count } else { count.round() }) / 2.0,
                )
            }
            Mapping::Lengthwise(widest) | Mapping::Crosswise(widest) => {
                let period = size.y / (size.y / size.x.min(widest)).ceil();
                let (scale, middle) = centred(Vec2::splat(period.recip()));
                (scale, middle.with_y(-low.y / period))
            }
            Mapping::Posters(period) => from_corner((size / period).round().max(Vec2::ONE)),
            Mapping::Whole => from_corner(Vec2::ONE),
            Mapping::Fixture(largest) | Mapping::Sign(largest) => {
                centred(Vec2::splat(size.min_element().min(largest).recip()))
            }
            Mapping::Banner(largest, aspect) => {
                let shape = Vec2::new(aspect, 1.0) / aspect.sqrt();
                centred((shape * (size / shape).min_element().min(largest)).recip())
            }
        };
        Self { axes, scale, offset }
    }

    pub fn uv(&self, point: Vec3) -> Vec2 {
        Vec2::from(self.axes.map(|axis| axis.dot(point))) * self.scale + self.offset
    }

    pub fn tangent(&self) -> Vec3 {
        self.axes[0]
    }
}

/// How a layer of a face lies unless it is aligned. `None` if the face has no such layer.
pub fn usual_uvs(map: &Map, face: &Face, layer: Layer) -> Option<Uvs> {
    let surface = if layer == Layer::Decal { face.decal? } else { face.surface };
    let image = surface.picture.and_then(|number| map.pictures[usize::from(number)].image.as_ref());
    let look = image
        .map_or(Look::of(surface), |image| Look::of_picture(layer == Layer::Decal, image.aspect));
    let corners = map.corners(face);
    let projection = Projection::onto(&corners, look.mapping);
    Some(corners.iter().map(|&corner| projection.uv(corner)).collect())
}

/// Averaged with the opposite edge, so that a twisted face leans no more one way than the other.
fn first_edge(face: &[Vec3], normal: Vec3) -> Vec3 {
    let opposite = if let [_, _, c, d] = face { c - d } else { Vec3::ZERO };
    (face[1] - face[0] + opposite).reject_from_normalized(normal)
}

/// Of the longest edge's direction and its three quarter turns, the one that leaves v most nearly up.
fn upright_edge(face: &[Vec3], normal: Vec3) -> Vec3 {
    let edges = winze_world::math::polygon::edges(face)
        .map(|(a, b)| (b - a).reject_from_normalized(normal));
    let along = edges.max_by_key(|edge| edge.length_squared().to_bits()).unwrap_or(Vec3::X);
    let rise = |u: &Vec3| normal.cross(*u).dot(Vec3::new(0.01, 1.0, -0.02));
    let turns = [along, normal.cross(along), -along, -normal.cross(along)];
    turns.into_iter().max_by(|a, b| rise(a).total_cmp(&rise(b))).unwrap_or(along)
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;
    use winze_map::Material;

    use super::*;
    use crate::assets::textures::Look;

    /// A door or an opening is one picture, whatever its shape.
    #[test]
    fn no_other_texture_is_stretched_on_a_face_of_any_shape() {
        for mapping in Material::iter()
            .map(|material| Look::of(material.into()).mapping)
            .filter(|&own| own != Mapping::Whole)
        {
            for [width, length] in
                [[20.0, 20.0], [2.0, 90.0], [90.0, 3.0], [7.0, 31.0], [150.0, 40.0]]
            {
                let face =
                    [Vec3::ZERO, Vec3::X * width, Vec3::new(width, length, 0.0), Vec3::Y * length];
                let scale = Projection::onto(&face, mapping).scale;
                assert!(
                    scale.max_element() / scale.min_element() < 1.6,
                    "{mapping:?} on {width} by {length}"
                );
            }
        }
    }
}
