//! Props: the machines, fittings and rocks that furnish a mine. The kinds' names are those of the
//! `.mine` format.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3, vec3};
use strum::{EnumIter, EnumString, IntoStaticStr, VariantNames};
use winze_world::math::Sphere;

use super::{Colour, Pose, limits};

/// What a [`Prop`] is. `docs/mine-format.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[allow(missing_docs, reason = "each is named for what it looks like")]
pub enum PropKind {
    Support,
    Timbers,
    Girder,
    Truss,
    Rails,
    Cables,
    Pipes,
    Duct,
    Conveyor,
    Catwalk,
    Ladder,
    Sign,
    Beacon,
    Floodlight,
    Fan,
    Chains,
    Console,
    Cradle,
    Cutter,
    Stack,
    Racks,
    Cribbing,
    Furnace,
    Barrels,
    Crates,
    Rubble,
    Outcrop,
    Stalactites,
    Crystals,
    Cart,
    Boulder,
    Spire,
    Tank,
    Pump,
    Transformer,
    Gantry,
    Drill,
    Headframe,
    Excavator,
    Crusher,
    Geode,
    Ladle,
}

/// One convex part of what a prop stops things with, at the prop's natural size.
#[derive(Clone, Copy)]
struct Collider {
    sides: u8,
    /// The middle of its foot.
    foot: Vec3,
    size: Vec3,
    /// The width of its top, as a fraction of its foot's.
    taper: f32,
}

const fn block(foot: [f32; 3], size: [f32; 3], taper: f32) -> Collider {
    Collider { sides: 4, foot: Vec3::from_array(foot), size: Vec3::from_array(size), taper }
}

const fn drum(foot: [f32; 3], size: [f32; 3], taper: f32) -> Collider {
    Collider { sides: 8, ..block(foot, size, taper) }
}

impl PropKind {
    /// Its width, its height from what it stands on, and its length, in units, unless it is told otherwise.
    pub fn natural_size(self) -> Vec3 {
        Vec3::from(match self {
            Self::Support | Self::Girder => [2.4, 2.0, 20.0],
            Self::Timbers => [2.6, 2.6, 20.0],
            Self::Truss => [4.0, 4.0, 20.0],
            Self::Rails => [8.0, 1.2, 20.0],
            Self::Cables => [3.0, 3.5, 20.0],
            Self::Pipes => [6.0, 3.0, 20.0],
            Self::Duct => [4.0, 4.0, 20.0],
            Self::Conveyor => [6.0, 3.6, 20.0],
            Self::Catwalk => [24.0, 4.0, 9.0],
            Self::Ladder => [4.0, 1.6, 20.0],
            Self::Sign => [8.0, 1.0, 4.5],
            Self::Beacon => [2.2, 1.6, 4.6],
            Self::Floodlight => [6.0, 10.0, 6.0],
            Self::Fan => [18.0, 3.6, 18.0],
            Self::Chains => [5.0, 14.0, 5.0],
            Self::Console => [10.0, 2.6, 9.0],
            Self::Cutter => [22.0, 4.2, 14.0],
            Self::Cradle => [14.0, 4.0, 14.0],
            Self::Stack | Self::Racks | Self::Cribbing | Self::Furnace => [10.0, 1.0, 30.0],
            Self::Barrels => [7.0, 4.0, 7.0],
            Self::Crates => [9.0, 4.4, 9.0],
            Self::Rubble => [12.0, 3.0, 12.0],
            Self::Outcrop => [9.0, 3.6, 20.0],
            Self::Stalactites => [14.0, 9.0, 14.0],
            Self::Crystals => [7.0, 6.0, 7.0],
            Self::Cart => [6.0, 6.0, 10.0],
            Self::Boulder => [22.0, 9.0, 22.0],
            Self::Spire => [14.0, 28.0, 14.0],
            Self::Tank => [16.0, 26.0, 16.0],
            Self::Pump => [14.0, 16.0, 26.0],
            Self::Transformer => [15.0, 15.0, 10.0],
            Self::Gantry => [8.0, 6.0, 30.0],
            Self::Drill => [22.0, 44.0, 22.0],
            Self::Headframe => [20.0, 46.0, 20.0],
            Self::Excavator => [16.0, 34.0, 46.0],
            Self::Crusher => [26.0, 30.0, 26.0],
            Self::Geode => [28.0, 32.0, 28.0],
            Self::Ladle => [22.0, 36.0, 22.0],
        })
    }

    fn colliders(self) -> &'static [Collider] {
        const BASE: [f32; 3] = [0.0, -2.0, 0.0];
        match self {
            Self::Cart => const { &[block(BASE, [5.6, 7.6, 9.0], 1.0)] },
            Self::Boulder => const { &[drum(BASE, [21.0, 10.0, 21.0], 0.5)] },
            Self::Spire => const { &[drum(BASE, [12.0, 28.0, 12.0], 0.1)] },
            Self::Tank => const { &[drum(BASE, [14.5, 26.0, 14.5], 1.0)] },
            Self::Pump => const { &[drum(BASE, [13.0, 15.0, 25.0], 0.8)] },
            Self::Transformer => const { &[block(BASE, [14.0, 12.5, 9.0], 1.0)] },
            Self::Gantry => const { &[block([0.0; 3], [7.6, 3.0, 30.0], 1.0)] },
            Self::Drill => const { &[drum(BASE, [17.0, 44.0, 17.0], 0.45)] },
            Self::Headframe => const { &[block(BASE, [16.0, 44.0, 16.0], 0.45)] },
            Self::Excavator => {
                const {
                    &[
                        block([0.0, -2.0, 11.0], [15.0, 19.0, 22.0], 0.8),
                        drum([0.0, 11.0, -11.0], [6.0, 21.0, 22.0], 0.8),
                    ]
                }
            }
            Self::Crusher => const { &[drum(BASE, [22.0, 30.0, 22.0], 1.0)] },
            Self::Geode => const { &[drum(BASE, [22.0, 29.0, 22.0], 0.25)] },
            Self::Ladle => const { &[drum([0.0, 19.0, 0.0], [18.0, 16.0, 18.0], 0.75)] },
            _ => &[],
        }
    }

    /// Whether it stops ships, robots, shots, sight and lamplight.
    pub fn is_solid(self) -> bool {
        !self.colliders().is_empty()
    }

    pub fn is_stone(self) -> bool {
        matches!(
            self,
            Self::Boulder | Self::Outcrop | Self::Rubble | Self::Spire | Self::Stalactites
        )
    }

    /// Whether it is drawn round the nearest portal of its sector, whatever that portal's shape.
    pub fn lines_a_portal(self) -> bool {
        matches!(self, Self::Support | Self::Timbers)
    }
}

/// A prop stands on its pose's place, and rises from there along the pose's up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    pub kind: PropKind,
    pub pose: Pose,
    pub size: Vec3,
    pub colour: Option<Colour>,
}

impl Prop {
    /// At its natural size, and in its usual colour.
    pub fn new(kind: PropKind, pose: Pose) -> Self {
        Self { kind, pose, size: kind.natural_size(), colour: None }
    }

    /// The same at another width, height and length, each held to the range that a file allows.
    #[must_use]
    pub fn with_size(self, size: Vec3) -> Self {
        let (least, most) = limits::PROP_SIZE.into_inner();
        Self { size: size.map(|side| if side > least { side.min(most) } else { least }), ..self }
    }

    /// The same with another colour of paint, stone or light.
    #[must_use]
    pub fn with_colour(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// What it is.
    pub fn kind(&self) -> PropKind {
        self.kind
    }

    /// Where it stands, and which way it faces.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Its width, height and length, in units.
    pub fn size(&self) -> Vec3 {
        self.size
    }

    /// `None` is its kind's own.
    pub fn colour(&self) -> Option<Colour> {
        self.colour
    }

    /// From its kind's own axes and natural size to the world.
    pub fn transform(&self) -> Affine3A {
        let scale = self.size / self.kind.natural_size();
        Affine3A::from_scale_rotation_translation(
            scale,
            self.pose.orientation(),
            self.pose.place.at,
        )
    }

    pub fn bounds(&self) -> Sphere {
        let centre = self.pose.place.at + self.pose.orientation() * Vec3::Y * self.size.y / 2.0;
        Sphere { centre, radius: self.size.length() / 2.0 }
    }

    /// The corners round the foot and round the top of each solid part, anticlockwise from above.
    pub(crate) fn solid_parts(&self) -> impl Iterator<Item = [Vec<Vec3>; 2]> + '_ {
        self.kind.colliders().iter().map(|&Collider { sides, foot, size, taper }| {
            let (transform, step) = (self.transform(), TAU / f32::from(sides));
            [(0.0, 1.0), (size.y, taper)].map(|(height, girth)| {
                let corner = |index: u8| {
                    let (sin, cos) = libm::sincosf(step * (f32::from(index) + 0.5));
                    let out = vec3(sin, 0.0, cos) * size * girth / 2.0 / libm::cosf(step / 2.0);
                    transform.transform_point3(foot + out.with_y(height))
                };
                (0..sides).map(corner).collect()
            })
        })
    }
}
