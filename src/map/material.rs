use std::sync::LazyLock;

use glam::Vec3;
use strum::{EnumIter, EnumString, IntoStaticStr, VariantNames};

/// What a surface is made of. The names are those of the `.mine` format.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr, VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[allow(missing_docs, reason = "each is named for what it looks like")]
pub enum Material {
    #[default]
    Rock,
    Strata,
    Basalt,
    Granite,
    Ice,
    Ore,
    Rubble,
    Plating,
    Concrete,
    Floor,
    Ribs,
    Pipes,
    Lava,
    Embers,
    Water,
    Circuit,
    Veins,
    Energy,
    Daylight,
    Door,
    Grate,
    ForceField,
    Sparks,
    Invisible,
    Lamp,
    BrokenLamp,
    Strip,
    Vent,
    Hazard,
    Screen,
    Switch,
    Arrow,
    Exit,
}

impl Material {
    /// Whether it is rock or ice, as it was hewn.
    #[inline]
    pub fn is_raw(self) -> bool {
        Surface::from(self).stone_colour().is_some()
    }

    /// Whether what is behind it shows when it is drawn in a portal.
    pub(crate) fn is_transparent(self) -> bool {
        matches!(self, Self::Grate | Self::ForceField | Self::Sparks | Self::Invisible)
    }
}

/// A colour as `0xRRGGBB` in sRGB, the way that paint programs give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

impl Colour {
    pub fn linear(self) -> Vec3 {
        let [_, channels @ ..] = self.0.to_be_bytes();
        static LINEAR: LazyLock<[f32; 256]> =
            LazyLock::new(|| std::array::from_fn(|value| libm::powf(value as f32 / 255.0, 2.2)));
        Vec3::from(channels.map(|channel| LINEAR[usize::from(channel)]))
    }
}

/// How a face looks, and what it does. It does what its material usually does, unless it is told
/// otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Surface {
    pub material: Material,
    pub colour: Option<Colour>,
    /// One of the map's pictures, which is drawn in place of the material.
    pub picture: Option<u8>,
    /// These two are `None` where the material decides.
    pub burns: Option<bool>,
    pub see_through: Option<bool>,
}

impl Material {
    /// This material in another colour, given as `0xRRGGBB`.
    pub const fn tinted(self, colour: u32) -> Surface {
        Surface {
            material: self,
            colour: Some(Colour(colour)),
            picture: None,
            burns: None,
            see_through: None,
        }
    }
}

impl From<Material> for Surface {
    fn from(material: Material) -> Self {
        Self { material, colour: None, picture: None, burns: None, see_through: None }
    }
}

impl Surface {
    /// What it looks like. A surface that shows a picture counts as concrete.
    #[inline]
    pub fn material(self) -> Material {
        self.material
    }

    /// `None` is the material's own.
    #[inline]
    pub fn colour(self) -> Option<Colour> {
        self.colour
    }

    /// `None` unless it is raw. Where a seam glows in it, its own colour is the glow's and not this.
    pub fn stone_colour(self) -> Option<Colour> {
        let tinted = |usual| self.colour.unwrap_or(Colour(usual));
        Some(match self.material {
            Material::Rock => tinted(0x8c_8f98),
            Material::Strata => tinted(0xa0_8464),
            Material::Basalt => tinted(0x70_747c),
            Material::Granite => tinted(0x98_948e),
            Material::Ice => tinted(0x80_b4d4),
            Material::Ore => Colour(0x80_7464),
            Material::Veins => Colour(0x68_6068),
            Material::Rubble => Colour(0xa8_9480),
            Material::Embers => Colour(0x50_4848),
            _ => return None,
        })
    }

    /// Whether it hurts a ship that touches it.
    #[inline]
    pub fn burns(self) -> bool {
        self.burns.unwrap_or(matches!(self.material, Material::Lava | Material::ForceField))
    }

    /// Whether robots see and hear through a barrier of it, and shots pass a wall of it.
    #[inline]
    pub fn is_see_through(self) -> bool {
        self.see_through.unwrap_or(self.material.is_transparent())
    }

    /// The same look, burning or not.
    #[must_use]
    #[inline]
    pub fn with_burning(self, burns: bool) -> Self {
        Self { burns: Some(burns), ..self }
    }

    /// The same look, see-through or not.
    #[must_use]
    #[inline]
    pub fn with_see_through(self, is_see_through: bool) -> Self {
        Self { see_through: Some(is_see_through), ..self }
    }

    /// Whether the camera and lamplight pass a barrier of it. Holes would show a void if they did not.
    #[inline]
    pub fn passes_light(self) -> bool {
        self.material.is_transparent() || self.is_see_through()
    }
}
