//! Cuts faces into the four-cornered patches that are drawn.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use winze_map::alignment::{Layer, UvPlane, Uvs};
use winze_map::{Face, Level, Material, Surface};
use winze_world::math::Triangle;
use winze_world::{CollisionMask, FaceId, GateId};

use super::bulges::{self, Bulges};
use super::pictured::{self, Coat, Pictures};
use super::{Scenery, key_colour, mapping};
use crate::assets::textures::{Fineness, Look, Mapping};

/// The triangles (0, 1, 2) and (0, 2, 3). A patch that is one triangle repeats a corner. The layout
/// matches `shaders/walls.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Patch {
    /// Each corner's position, and its texture's u.
    corners: [Vec4; 4],
    /// How each corner may bulge, and its texture's v.
    bulges: [Vec4; 4],
    /// With the texture's layer.
    normal: Vec4,
    /// The colour of its stains, and how much of it is metal. For Descent's pictures, their drift.
    stain: Vec4,
    /// The way that u runs, and how glossy the surface is.
    tangent: Vec4,
    /// The surface's colour, and how fast its texture flows.
    colour: Vec4,
    /// Its glow's colour, and 1 for a decal.
    glow: Vec4,
    /// The first and last texel of its tile in the lightmap.
    pub(super) tile: Vec4,
    /// Where u starts and how far it runs across the whole face, which is what a door slides by.
    /// The third number is 1 if the texture repeats, and 0.5 if only along v. The fourth is the sector.
    extent: Vec4,
    /// The depth of a built surface's texture, how high a raw one's middle may bulge, 1 for a mapper's picture, and 1 for Descent's.
    relief: Vec4,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Opaque,
    /// A grate or a decal.
    Pierced,
    /// A glow that hides nothing.
    Veil,
    /// An opening to the outside.
    Sky,
}

/// When and how a patch is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub pass: Pass,
    pub gate: Option<GateId>,
    pub is_raw: bool,
    /// Its place in [`Scenery::changing`].
    pub changing: Option<u32>,
}

/// A patch that shows Descent's pictures, or a lamp of ours that can go out.
#[derive(Clone, Copy, Debug)]
pub struct Changing {
    pub face: FaceId,
    pub pictures: Option<Pictures>,
}

/// The part of a face that one or two patches cover, and that one tile of the lightmap lights.
pub(super) struct Quad {
    pub face: FaceId,
    /// Which of the face's corners it has.
    pub corner_numbers: [usize; 4],
    pub corners: [Vec3; 4],
    normals: [Vec3; 2],
    /// That of its surface, in linear light.
    pub colour: Vec3,
    pub patches: std::ops::Range<usize>,
}

/// Interpolates over a quad's two triangles as the rasteriser does.
pub(super) fn across<T>(corners: [T; 4], at: Vec2) -> T
where
    T: Copy + std::ops::Add<Output = T> + std::ops::Mul<f32, Output = T>,
{
    let (high, low) = (at.max_element(), at.min_element());
    corners[0] * (1.0 - high)
        + corners[if at.x >= at.y { 1 } else { 3 }] * (high - low)
        + corners[2] * low
}

/// The least u on a face, and how far u runs from there.
fn u_extent(uvs: &[Vec2]) -> (f32, f32) {
    let least = uvs.iter().map(|uv| uv.x).fold(f32::MAX, f32::min);
    (least, uvs.iter().map(|uv| uv.x - least).fold(1e-6, f32::max))
}

impl Patch {
    pub(super) fn is_pictured(&self) -> bool {
        self.relief.w == 1.0
    }

    /// `uvs` are those of all the face's corners.
    fn pictured(quad: &Quad, uvs: &[Vec2], pictures: Pictures, is_decal: bool) -> Self {
        let own = quad.corner_numbers.map(|number| uvs[number]);
        let (u_start, u_length) = u_extent(uvs);
        Self {
            corners: std::array::from_fn(|i| quad.corners[i].extend(own[i].x)),
            bulges: own.map(|uv| Vec3::ZERO.extend(uv.y)),
            normal: (quad.normals[0] + quad.normals[1]).normalize_or(quad.normals[0]).extend(0.0),
            stain: Vec4::from((pictures.base.map_or(Vec2::ZERO, |base| base.drift), Vec2::ZERO)),
            glow: Vec4::W * f32::from(is_decal),
            extent: Vec4::new(u_start, u_length, 1.0, quad.face.sector as f32),
            relief: Vec4::W,
            ..Self::default()
        }
    }

    /// At a corner of raw rock it leans to its neighbours', so that a cave is lit as if it were round.
    pub(super) fn rounded_normal(&self, corner: usize) -> Vec3 {
        (self.bulges[corner].truncate() + self.normal.truncate() * 0.6).normalize()
    }
}

impl Quad {
    pub fn point(&self, spot: Vec2) -> Vec3 {
        across(self.corners, spot)
    }

    pub fn extent(&self) -> Vec2 {
        let [a, b, c, d] = self.corners;
        Vec2::new(a.distance(b).max(d.distance(c)), a.distance(d).max(b.distance(c)))
    }

    /// `point` runs from 0 to 1 both ways, from corner 0 to corner 2.
    pub fn normal(&self, point: Vec2) -> Vec3 {
        self.normals[usize::from(point.x < point.y)]
    }
}

impl Scenery {
    /// Once the textures are painted, gives each patch the depth of its own.
    pub(super) fn set_reliefs(&mut self) {
        for patch in &mut self.patches {
            let texture = &self.assets.textures[self.layers[patch.normal.w as usize]];
            patch.relief.x *= texture.painted(Fineness::Coarse).depth;
        }
    }

    pub(super) fn add_face(
        &mut self,
        level: &Level,
        id: FaceId,
        face: &Face,
        bulges: &Bulges,
        quads: &mut Vec<Quad>,
    ) {
        let shape = level.world().face(id);
        let (corners, ours) = (level.world().corners(shape), layers(level, id, face));
        let layers = pictured::coats(self.assets.descent.as_deref(), face, &ours);
        for step in (1..corners.len() - 1).step_by(2).filter(|_| !layers.is_empty()) {
            let last = (step + 2).min(corners.len() - 1);
            let corner_numbers =
                [0, step, step + 1, last].map(|step| (shape.surface_apex + step) % corners.len());
            let [a, b, c, d] = corner_numbers.map(|number| corners[number]);
            let [first, second] =
                [[a, b, c], [a, c, d]].map(|corners| Triangle::new(corners).map(|t| t.normal));
            let Some(either) = first.or(second) else { continue };
            let normals = [first, second].map(|normal| normal.unwrap_or(either));
            let patches = self.patches.len()..self.patches.len() + layers.len();
            let colour = match layers[0].0 {
                Coat::Descents(Pictures { base: Some(base), .. }) => base.whole.mean_colour,
                _ => Look::of(ours.first().map_or(face.surface, |own| own.0)).colour,
            };
            let quad =
                Quad { face: id, corner_numbers, corners: [a, b, c, d], normals, colour, patches };
            for (depth, &(coat, pass)) in layers.iter().enumerate() {
                let (mut patch, pictures) = match coat {
                    Coat::Ours(surface) => (
                        self.patch(
                            &quad,
                            (face, corners),
                            surface,
                            depth > 0,
                            level.layout().is_some(),
                        ),
                        None,
                    ),
                    Coat::Descents(pictures) => {
                        let uvs = face.skin.as_ref().map_or(&[][..], |skin| &skin.uvs);
                        (Patch::pictured(&quad, uvs, pictures, depth > 0), Some(pictures))
                    }
                };
                let changing =
                    (pictures.is_some() || self.switched_faces.contains(&id)).then(|| {
                        self.changing.push(Changing { face: id, pictures });
                        self.changing.len() as u32 - 1
                    });
                let is_raw = bulges::is_raw(face) && self.assets.descent.is_none();
                for (bulge, corner) in patch.bulges.iter_mut().zip(quad.corners).filter(|_| is_raw)
                {
                    *bulge = bulges.at(corner).extend(bulge.w);
                }
                patch.relief.y =
                    if is_raw && step + 2 == last { bulges.height_on(corners) } else { 0.0 };
                self.patches.push(patch);
                self.usages.push(Usage { pass, gate: shape.gate, is_raw, changing });
            }
            quads.push(quad);
        }
    }

    fn patch(
        &mut self,
        quad: &Quad,
        (face, corners): (&Face, &[Vec3]),
        surface: Surface,
        is_decal: bool,
        on_foot: bool,
    ) -> Patch {
        let picture = self.assets.picture_on(surface);
        let look = picture.map_or(Look::of(surface), |own| {
            Look::of_picture(is_decal, self.assets.textures[own].aspect())
        });
        let texture = picture.unwrap_or(surface.material.into());
        let layer = self.layers.iter().position(|&known| known == texture).unwrap_or_else(|| {
            self.layers.push(texture);
            self.layers.len() - 1
        });
        // A lamp or a grate that is a face's material is drawn as a decal, and lies as its surface.
        let is_own_decal = is_decal
            && face.decal == Some(surface)
            && (face.link.is_some() || !Look::of(face.surface).mapping.is_for_decals());
        let usual = || {
            mapping::Projection::onto(
                corners,
                if on_foot { look.mapping.finer() } else { look.mapping },
            )
        };
        let aligned = face
            .aligned(if is_own_decal { Layer::Decal } else { Layer::Surface })
            .filter(|_| is_decal || surface.material == face.surface.material);
        let (all_uvs, tangent): (Uvs, Vec3) = match aligned {
            Some(uvs) => (
                uvs.clone(),
                UvPlane::fit(corners, uvs).gradients[0].normalize_or(usual().tangent()),
            ),
            None => {
                let projection = usual();
                (
                    corners.iter().map(|&corner| projection.uv(corner)).collect(),
                    projection.tangent(),
                )
            }
        };
        let uvs: [Vec2; 4] = quad.corner_numbers.map(|number| all_uvs[number]);
        let (u_start, u_length) = u_extent(&all_uvs);
        let repeats = match look.mapping {
            Mapping::Natural(_) | Mapping::Panels(_) | Mapping::Posters(_) => 1.0,
            Mapping::Lengthwise(_) | Mapping::Crosswise(_) => 0.5,
            _ => 0.0,
        };
        Patch {
            corners: std::array::from_fn(|i| quad.corners[i].extend(uvs[i].x)),
            bulges: uvs.map(|uv| Vec3::ZERO.extend(uv.y)),
            normal: (quad.normals[0] + quad.normals[1])
                .normalize_or(quad.normals[0])
                .extend(layer as f32),
            stain: look.stain.extend(look.metal),
            relief: Vec4::new(
                f32::from(!matches!(look.mapping, Mapping::Natural(_))),
                0.0,
                f32::from(picture.is_some()),
                0.0,
            ),
            tangent: tangent.extend(look.gloss),
            colour: look.colour.extend(look.flow),
            glow: look.glow.extend(f32::from(u8::from(is_decal))),
            extent: Vec4::new(u_start, u_length, repeats, quad.face.sector as f32),
            ..Patch::default()
        }
    }
}

/// What is drawn on a face, from the bottom up.
fn layers(level: &Level, id: FaceId, face: &Face) -> Vec<(Surface, Pass)> {
    let shape = level.world().face(id);
    let (mut base, mut decal) = (face.surface, face.decal);
    if let Some(back) = shape.link.map(|link| level.map().face(link)) {
        // Authors may give a barrier one side only, or make one side clear. Each side is drawn as what it stops.
        let hides = shape.gate.is_some_and(|gate| {
            (level.door_def(gate).initial.stops | shape.one_way).intersects(CollisionMask::LIGHT)
        });
        let stands = |side: &&Face| {
            side.barrier.is_some_and(|barrier| !barrier.open)
                && side.surface.passes_light() != hides
        };
        let Some(side) = [face, back].into_iter().find(stands).or(face.barrier.map(|_| face))
        else {
            return Vec::new();
        };
        (base, decal) = (side.surface, side.decal);
        if base.material == Material::Door {
            let key = side.barrier.and_then(|barrier| barrier.key);
            decal = decal.or(level.is_exit(id).then(|| Material::Exit.into()));
            base.colour = base.colour.or(key.map(key_colour));
        }
    }
    let pass = match base.material {
        Material::Invisible if shape.link.is_some() => return Vec::new(),
        Material::Grate if shape.link.is_some() => Pass::Pierced,
        _ if shape.link.is_some() && base.picture.is_some() && base.is_see_through() => {
            Pass::Pierced
        }
        Material::Lava | Material::Water
            if shape.link.is_some() && base.is_see_through() && level.origin().is_some() =>
        {
            Pass::Veil
        }
        Material::ForceField | Material::Sparks if shape.link.is_some() => Pass::Veil,
        Material::Daylight => Pass::Sky,
        Material::Grate => {
            (base, decal) = (Material::Plating.tinted(0x5c_6068), Some(base));
            Pass::Opaque
        }
        _ if Look::of(base).mapping.is_for_decals() => {
            (base, decal) = (Material::Plating.into(), Some(base));
            Pass::Opaque
        }
        _ => Pass::Opaque,
    };
    [(base, pass)].into_iter().chain(decal.map(|decal| (decal, Pass::Pierced))).collect()
}
