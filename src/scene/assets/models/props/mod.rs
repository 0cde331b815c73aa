//! The props' meshes and colours. Each is built in units, at its kind's natural size, standing on
//! y = 0. What is below that keeps it from floating over uneven rock.

mod cladding;
mod fittings;
mod landmarks;
mod machines;
mod rocks;
mod services;

use glam::{Vec3, vec3};
use strum::IntoEnumIterator;
use winze_map::PropKind::{self, *};
use winze_map::{Colour, Prop};
use winze_world::math::smoothstep;

use super::mesh::MeshBuilder;
use super::{Mesh, Model};
use crate::assets::Handle;
use crate::assets::textures::paled;

const WORK_LIGHT: Colour = Colour(0xff_d8a0);

/// A prop's colours and its light, in linear light.
pub struct PropLook {
    pub tint: Vec3,
    pub glow: Vec3,
    pub light: Option<PropLight>,
}

pub struct PropLight {
    /// In its kind's own axes, outside its solid parts.
    pub at: Vec3,
    pub power: f32,
    /// In units.
    pub range: f32,
}

impl From<PropKind> for Handle<Mesh> {
    fn from(kind: PropKind) -> Self {
        // Sharing a mesh saves a draw call.
        let kind = if kind == Support { Girder } else { kind };
        Self::at(Model::iter().len() + kind as usize)
    }
}

impl PropLook {
    /// A prop's own colour is that of its lights if they are what it is for, and else of its paint.
    pub fn of(prop: &Prop) -> Self {
        let own = |usual| prop.colour.unwrap_or(Colour(usual));
        let painted = |usual| (own(usual), WORK_LIGHT);
        let lit = |paint, usual| (Colour(paint), own(usual));
        let (tint, glow) = match prop.kind {
            Support | Girder => painted(0x78_6c64),
            Pipes | Duct | Tank | Transformer => painted(0x88_9498),
            Barrels | Cart => painted(0xa8_5430),
            Crates | Stack => painted(0x50_7888),
            Rubble | Outcrop | Stalactites | Boulder | Spire => painted(0x8c_8884),
            Cables | Catwalk | Beacon | Sign | Floodlight => lit(0x88_8474, 0xff_b060),
            Fan | Console | Racks => lit(0x78_8488, 0x70_c8ff),
            Crystals | Geode => lit(0x60_5c60, 0x30_f0d0),
            Cradle => lit(0x68_6478, 0xa0_60ff),
            Furnace => lit(0x68_605c, 0xff_6820),
            Ladle => (own(0xd0_9428), Colour(0xff_6c14)),
            Ladder | Truss => painted(0x88_8474),
            _ => painted(0xb8_8838),
        };
        let light = |at: [f32; 3], power, range| Some(PropLight { at: at.into(), power, range });
        let light = match prop.kind {
            Cables => light([0.0, 4.0, 0.0], 1.5, 16.0),
            Sign => light([0.0, 7.0, -8.0], 2.2, 36.0),
            Cutter => light([0.0, 6.0, 0.0], 1.8, 30.0),
            Beacon => light([0.0, 4.5, 0.0], 2.3, 38.0),
            Floodlight => light([0.0, 10.0, -3.0], 2.4, 52.0),
            Crystals => light([0.0, 6.0, 0.0], 1.5, 30.0),
            Catwalk => light([0.0, 5.0, -4.0], 1.5, 26.0),
            Fan | Cradle => light([0.0, 5.0, 0.0], 0.7, 28.0),
            Furnace => light([0.0, 4.0, 8.0], 1.4, 26.0),
            Geode => light([0.0, 33.0, 0.0], 2.6, 80.0),
            Ladle => light([0.0, 15.0, 0.0], 2.8, 70.0),
            Drill | Headframe | Crusher => light([0.0, 22.0, -17.0], 2.0, 56.0),
            Excavator => light([11.0, 22.0, -4.0], 2.0, 56.0),
            _ => None,
        };
        // Paint has faded, and stone is as pale as the walls that it lies on.
        Self { tint: paled(tint.linear(), 0.3), glow: glow.linear(), light }
    }
}

/// The two points between which a kind's light is blended, in its own axes.
pub fn probes(kind: PropKind) -> [Vec3; 2] {
    let size = kind.natural_size();
    let (middle, axis) = (vec3(0.0, size.y * 0.5, 0.0), Vec3::AXES[size.max_position()]);
    [-0.45, 0.45].map(|end| (middle + axis * size * end).max(vec3(f32::MIN, 1.8, f32::MIN)))
}

pub(in crate::assets) fn build(kind: PropKind) -> Mesh {
    let mut mesh = MeshBuilder::default();
    let shape: fn(&mut MeshBuilder) = match kind {
        Support | Girder => services::girder,
        Timbers => services::timber,
        Truss => services::truss,
        Rails => services::rails,
        Cables => services::cables,
        Pipes => services::pipes,
        Duct => services::duct,
        Conveyor => services::conveyor,
        Ladder => services::ladder,
        Catwalk => fittings::catwalk,
        Sign => fittings::sign,
        Beacon => fittings::beacon,
        Floodlight => fittings::floodlight,
        Fan => fittings::fan,
        Chains => fittings::chains,
        Console => fittings::console,
        Cradle => fittings::cradle,
        Cutter => machines::cutter,
        Stack => cladding::stack,
        Racks => cladding::racks,
        Cribbing => cladding::cribbing,
        Furnace => cladding::furnace,
        Barrels => machines::barrels,
        Crates => machines::crates,
        Cart => machines::cart,
        Tank => machines::tank,
        Pump => machines::pump,
        Transformer => machines::transformer,
        Gantry => machines::gantry,
        Rubble => rocks::rubble,
        Outcrop => rocks::outcrop,
        Stalactites => rocks::stalactites,
        Crystals => rocks::crystals,
        Boulder => rocks::boulder,
        Spire => rocks::spire,
        Geode => rocks::geode,
        Drill => landmarks::drill,
        Headframe => landmarks::headframe,
        Excavator => landmarks::excavator,
        Crusher => landmarks::crusher,
        Ladle => landmarks::ladle,
    };
    shape(&mut mesh);
    let ([first, second], shade) = (probes(kind), (kind.natural_size().y * 0.6).min(4.0));
    // Stone darkens at its foot as the wall does round it, so that the two seem one.
    let foot = if kind.is_stone() { 0.15 } else { 0.45 };
    let lighting = |at: Vec3| {
        let along = (at - first).dot(second - first) / first.distance_squared(second);
        (foot + (1.0 - foot) * smoothstep(0.0, shade, at.y), along)
    };
    Mesh {
        vertices: mesh.into_vertices(4.0, lighting),
        casts_shadow: kind.is_solid() || matches!(kind, Chains | Stalactites),
        ..Mesh::default()
    }
}
