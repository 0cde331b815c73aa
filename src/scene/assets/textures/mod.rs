//! Textures, painted by code. They are grey: a [`Look`] gives each surface its colours.

mod finishes;
mod fittings;
mod look;
mod metal;
mod natural;
mod noise;
mod paint;
mod rocks;

use std::sync::Arc;
use std::sync::OnceLock;

use glam::Vec2;
use winze_map::Material;
use winze_map::pictures::Image;
use winze_platform::jobs;

use super::Handle;
use paint::Painted;

pub use finishes::Finish;
pub use look::{Look, Mapping, paled};

/// The width and height of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fineness {
    Coarse = 256,
    Fine = 512,
}

/// What a pattern is at one point.
#[derive(Clone, Copy, Debug)]
struct Texel {
    /// Brightness as the eye sees it, from 0 to 1.
    shade: f32,
    /// Relief, as a fraction of the texture's width.
    height: f32,
    /// From 0 to 1.
    glow: f32,
    /// 0 is a hole, and 1 solid.
    cover: f32,
    /// 0.5 is its material's usual.
    roughness: f32,
    /// How much of its paint has given way to rust, lichen or another mineral, from 0 to 1.
    stain: f32,
}

impl Texel {
    const HOLE: Self = Self { cover: 0.0, ..Self::new(0.2, 0.0) };

    const fn new(shade: f32, height: f32) -> Self {
        Self { shade, height, glow: 0.0, cover: 1.0, roughness: 0.5, stain: 0.0 }
    }

    fn finished(self, roughness: f32, stain: f32) -> Self {
        Self { roughness, stain, ..self }
    }

    fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }
}

fn pattern(material: Material) -> fn(Vec2) -> Texel {
    match material {
        Material::Rock => rocks::slate,
        Material::Strata => rocks::strata,
        Material::Basalt => rocks::basalt,
        Material::Granite => rocks::granite,
        Material::Ice => natural::ice,
        Material::Ore | Material::Veins => natural::ore,
        Material::Rubble => natural::rubble,
        Material::Lava => natural::lava,
        Material::Embers => natural::embers,
        Material::Water => natural::water,
        Material::Daylight => natural::daylight,
        Material::Plating | Material::Invisible => metal::plating,
        Material::Concrete => metal::concrete,
        Material::Floor => metal::floor,
        Material::Ribs => metal::ribs,
        Material::Pipes => metal::pipes,
        Material::Circuit | Material::Energy => metal::circuit,
        Material::Door => metal::door,
        Material::Grate => metal::grate,
        Material::ForceField => fittings::force_field,
        Material::Sparks => fittings::sparks,
        Material::Lamp | Material::BrokenLamp => fittings::lamp,
        Material::Strip => fittings::strip,
        Material::Vent => fittings::vent,
        Material::Hazard => fittings::hazard,
        Material::Screen => fittings::screen,
        Material::Switch => fittings::switch,
        Material::Arrow => fittings::arrow,
        Material::Exit => fittings::exit,
    }
}

/// A material's colour in even light, and its cover, at a point of one repeat. It needs no painting.
pub fn sample(material: Material, uv: Vec2) -> glam::Vec4 {
    let (texel, look) = (pattern(material)(uv), Look::of(material.into()));
    let paint = look.colour.lerp(look.stain, texel.stain) * texel.shade * texel.shade * 2.5;
    (paint + look.glow * texel.glow * 0.5).extend(texel.cover)
}

/// A texture is painted when it is first asked for, and kept.
pub struct Texture {
    source: Source,
    /// Coarse and fine.
    painted: [OnceLock<Painted>; 2],
}

enum Source {
    Pattern(fn(Vec2) -> Texel),
    Image(Arc<Image>),
}

impl From<Material> for Handle<Texture> {
    fn from(material: Material) -> Self {
        Self::at(material as usize)
    }
}

impl From<Finish> for Handle<Texture> {
    fn from(finish: Finish) -> Self {
        Self::at(<Material as strum::IntoEnumIterator>::iter().len() + finish as usize)
    }
}

impl Texture {
    pub(super) fn of_finish(finish: Finish) -> Self {
        Self { source: Source::Pattern(finish.pattern()), painted: Default::default() }
    }

    pub(super) fn of_material(material: Material) -> Self {
        Self { source: Source::Pattern(pattern(material)), painted: Default::default() }
    }

    pub(super) fn of_image(image: Arc<Image>) -> Self {
        Self { source: Source::Image(image), painted: Default::default() }
    }

    /// The width of what it shows, over its height.
    pub fn aspect(&self) -> f32 {
        if let Source::Image(image) = &self.source { image.aspect } else { 1.0 }
    }

    fn slot(&self, fineness: Fineness) -> &OnceLock<Painted> {
        &self.painted[usize::from(fineness == Fineness::Fine)]
    }

    pub fn painted(&self, fineness: Fineness) -> &Painted {
        jobs::block_on(self.painted_async(fineness))
    }

    pub async fn painted_async(&self, fineness: Fineness) -> &Painted {
        if let Some(painted) = self.slot(fineness).get() {
            return painted;
        }
        let painted = match &self.source {
            Source::Pattern(pattern) => paint::paint(*pattern, fineness as usize).await,
            Source::Image(image) => paint::paint_picture(image, fineness as usize).await,
        };
        self.slot(fineness).get_or_init(|| painted)
    }

    pub fn is_painted(&self, fineness: Fineness) -> bool {
        self.slot(fineness).get().is_some()
    }
}
