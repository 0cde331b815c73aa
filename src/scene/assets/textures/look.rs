use glam::Vec3;
use winze_map::{Colour, Material, Surface};

/// How a texture is laid on a face. Sizes are in units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mapping {
    /// Repeats at this period, whatever the face.
    Natural(f32),
    /// Repeats at about this period, so as to end at the face's edges.
    Panels(f32),
    /// Repeats upright, a whole number of times.
    Posters(f32),
    /// Once over the whole face, upright.
    Whole,
    /// A decal that runs along the face, or across it, and is at most this wide.
    Lengthwise(f32),
    Crosswise(f32),
    /// A decal in the middle of the face, along it, and at most this large.
    Fixture(f32),
    /// A square decal in the middle of the face, upright, and at most this large.
    Sign(f32),
    /// The same, with as much area, and this many times as wide as high.
    Banner(f32, f32),
}

impl Mapping {
    /// For walls that are seen from an arm's length.
    pub fn finer(self) -> Self {
        match self {
            Self::Natural(period) => Self::Natural(period * 0.55),
            Self::Panels(_) => Self::Panels(winze_map::tuning::CELL),
            other => other,
        }
    }

    pub fn is_for_decals(self) -> bool {
        matches!(
            self,
            Self::Lengthwise(_)
                | Self::Crosswise(_)
                | Self::Fixture(_)
                | Self::Sign(_)
                | Self::Banner(..)
        )
    }
}

/// A surface's appearance, apart from its texture. Colours are linear.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub mapping: Mapping,
    pub colour: Vec3,
    pub glow: Vec3,
    /// What its stains are.
    pub stain: Vec3,
    /// Each from 0 to 1. Metal's glints have its own colour.
    pub gloss: f32,
    pub metal: f32,
    /// Repeats a second that the texture moves by.
    pub flow: f32,
    /// The power and range of the light that it casts.
    pub light: Option<(f32, f32)>,
}

const RUST: Colour = Colour(0x78_5038);

/// Walls lose this much of their hue, so that the lights' colours show on them.
const PALING: f32 = 0.3;

/// A colour moved a fraction of the way to the grey that is as bright.
pub fn paled(colour: Vec3, fraction: f32) -> Vec3 {
    colour.lerp(Vec3::splat(colour.dot(Vec3::new(0.3, 0.55, 0.15))), fraction)
}

impl Look {
    /// Whether it is rock or ice, as it was hewn.
    pub fn is_raw(&self) -> bool {
        matches!(self.mapping, Mapping::Natural(_)) && self.flow == 0.0
    }

    /// `aspect` is its width over its height.
    pub fn of_picture(is_decal: bool, aspect: f32) -> Self {
        let mapping = if is_decal { Mapping::Banner(16.0, aspect) } else { Mapping::Posters(20.0) };
        Self { mapping, colour: Vec3::splat(0.7), ..Self::of(Material::Concrete.into()) }
    }

    /// A surface's own colour replaces its glow's if it has one, and otherwise its paint's.
    pub fn of(surface: Surface) -> Self {
        use Mapping::{Crosswise, Fixture, Lengthwise, Natural, Panels, Sign, Whole};
        let own = |usual: u32| surface.colour.unwrap_or(Colour(usual)).linear();
        let plain = |mapping, colour: u32, gloss| Self {
            mapping,
            colour: paled(own(colour), PALING),
            glow: Vec3::ZERO,
            stain: RUST.linear(),
            gloss,
            metal: f32::from(!matches!(mapping, Natural(_))),
            flow: 0.0,
            light: None,
        };
        let lit = |mapping, colour: u32, glow: u32, brightness: f32, light| Self {
            colour: Colour(colour).linear(),
            glow: own(glow) * brightness,
            light,
            ..plain(mapping, colour, 0.55)
        };
        let stained =
            |look: Self, tint: [f32; 3]| Self { stain: look.colour * Vec3::from(tint), ..look };
        let stone = surface.stone_colour().map_or(0, |colour| colour.0);
        match surface.material {
            Material::Rock => stained(plain(Natural(40.0), stone, 0.6), [1.25, 0.85, 0.55]),
            Material::Strata => stained(plain(Natural(44.0), stone, 0.25), [0.8, 0.58, 0.48]),
            Material::Basalt => stained(plain(Natural(36.0), stone, 0.75), [1.2, 0.8, 0.6]),
            Material::Granite => stained(plain(Natural(28.0), stone, 0.45), [0.75, 0.85, 0.7]),
            Material::Ice => stained(plain(Natural(36.0), stone, 1.15), [3.2, 1.8, 1.35]),
            Material::Plating | Material::Invisible => plain(Panels(14.0), 0x86_8c94, 0.75),
            Material::Concrete => Self {
                metal: 0.0,
                ..stained(plain(Panels(16.0), 0x98_948c, 0.35), [0.45, 0.4, 0.3])
            },
            Material::Floor => plain(Panels(10.0), 0x78_7a7c, 0.85),
            // In brown light, brown ribs would look like the staves of a barrel.
            Material::Ribs => {
                let look = plain(Panels(16.0), 0x7c_868f, 0.7);
                Self { colour: paled(look.colour, 0.5), ..look }
            }
            Material::Pipes => plain(Panels(14.0), 0x8c_8880, 0.95),
            Material::Grate => plain(Panels(10.0), 0x90_9498, 0.6),
            Material::Hazard => plain(Crosswise(20.0), 0xf0_b828, 0.2),
            Material::Vent => plain(Fixture(14.0), 0x90_9498, 0.5),
            Material::BrokenLamp => plain(Fixture(14.0), 0x70_7478, 0.5),
            Material::Ore => lit(Natural(44.0), stone, 0x30_f0d0, 2.6, Some((0.3, 45.0))),
            Material::Veins => lit(Natural(26.0), stone, 0xd0_40ff, 2.5, Some((0.3, 40.0))),
            Material::Rubble => lit(Natural(30.0), stone, 0xff_a040, 0.5, None),
            Material::Embers => lit(Natural(44.0), stone, 0xff_7020, 2.0, Some((0.25, 36.0))),
            Material::Lava => Self {
                flow: 0.012,
                gloss: 0.0,
                ..lit(Natural(60.0), 0x48_3430, 0xff_6c14, 3.4, Some((1.0, 110.0)))
            },
            Material::Water => Self {
                flow: 0.03,
                gloss: 1.0,
                ..lit(Natural(40.0), 0x40_6478, 0x50_b8ff, 0.3, Some((0.16, 45.0)))
            },
            Material::Daylight => lit(Whole, 0, 0x98_c8ff, 3.0, Some((3.0, 120.0))),
            Material::Circuit => lit(Panels(14.0), 0x58_6068, 0x40_ff90, 1.5, Some((0.3, 30.0))),
            Material::Energy => lit(Panels(14.0), 0x80_7458, 0xff_d040, 2.0, Some((0.6, 40.0))),
            Material::Door => {
                Self { gloss: 0.6, ..lit(Whole, 0xb0_b0b0, 0xc8_e8ff, 2.5, Some((0.45, 30.0))) }
            }
            Material::ForceField => {
                Self { flow: 0.15, ..lit(Panels(14.0), 0, 0x50_90ff, 1.2, Some((0.8, 40.0))) }
            }
            Material::Sparks => Self { flow: 0.3, ..lit(Panels(14.0), 0, 0xff_d850, 2.5, None) },
            Material::Lamp => lit(Fixture(10.0), 0x88_8c90, 0xff_e0b0, 2.0, Some((2.0, 56.0))),
            Material::Strip => lit(Lengthwise(16.0), 0x70_7478, 0xe0_f0ff, 2.3, Some((1.5, 44.0))),
            Material::Screen => lit(Sign(16.0), 0x78_7c80, 0x50_e0ff, 1.8, Some((0.3, 24.0))),
            Material::Switch => lit(Sign(10.0), 0x90_9498, 0xff_4030, 3.0, None),
            Material::Arrow => lit(Fixture(12.0), 0x50_5450, 0x50_ff70, 2.0, Some((0.4, 24.0))),
            Material::Exit => lit(Sign(16.0), 0x38_4038, 0x50_ff70, 3.0, Some((1.2, 50.0))),
        }
    }
}
