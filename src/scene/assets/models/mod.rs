//! Models, built by code. Each looks along -z and, but for a soldier's parts, fits a sphere of radius
//! about 1.

mod bosses;
mod cockpit;
mod craft;
mod fixtures;
mod hill;
mod mesh;
pub mod props;
mod robots;
mod shapes;
pub mod soldier;

use glam::{Vec3, vec3};
use strum::EnumIter;
use winze_map::tuning::RobotKind;
use winze_world::math::smoothstep;

use super::Handle;
use mesh::MeshBuilder;

pub use cockpit::GUN_MUZZLE;
pub use mesh::Vertex;

#[derive(Default)]
pub struct Mesh {
    /// Triangles, three vertices each.
    pub vertices: Vec<Vertex>,
    /// The same for one of Descent's, which has only these.
    pub posed: Vec<super::descent::PosedVertex>,
    /// A point just in front of a robot's eye.
    pub eye: Vec3,
    /// In the headlight.
    pub casts_shadow: bool,
}

impl Mesh {
    /// The same with another colour on its tinted parts.
    pub fn repainted(&self, colour: winze_map::Colour) -> Self {
        let vertices = self.vertices.iter().map(|vertex| vertex.repainted(colour)).collect();
        Self { vertices, posed: Vec::new(), ..*self }
    }
}

/// The built-in meshes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Model {
    Scout,
    Gunner,
    Rammer,
    Heavy,
    Ambusher,
    MineLayer,
    Boss,
    Warden,
    Reactor,
    Miner,
    BlueKey,
    RedKey,
    GoldKey,
    Gun,
    Canister,
    Charm,
    Missile,
    Mine,
    Ship,
    /// The ship from inside, for a view that spans -1 to 1 both ways at a distance of 1.
    Canopy,
    /// The right one of the two that are seen from there, with its mounting at the origin.
    ShipGun,
    Shield,
    Shard,
    Torso,
    Head,
    Thigh,
    Shin,
    /// Both arms, as they hold the rifle.
    Arms,
    Rifle,
    /// Closes one cell of an obstacle from above.
    Lid,
    /// A strip of steel for where two walls meet, as long as a girder.
    Trim,
    /// The outside of a mine, whose mouth is at the origin and faces +z.
    Hill,
}

impl From<Model> for Handle<Mesh> {
    fn from(model: Model) -> Self {
        Self::at(model as usize)
    }
}

impl Model {
    pub fn of_robot(kind: RobotKind) -> Self {
        match kind {
            RobotKind::Scout | RobotKind::Guide => Self::Scout,
            RobotKind::Gunner => Self::Gunner,
            RobotKind::Rammer => Self::Rammer,
            RobotKind::Heavy => Self::Heavy,
            RobotKind::Boss => Self::Boss,
            RobotKind::Warden => Self::Warden,
            RobotKind::Ambusher => Self::Ambusher,
            RobotKind::MineLayer => Self::MineLayer,
        }
    }

    fn eye(self) -> Vec3 {
        match self {
            Self::Heavy => vec3(0.0, 0.12, -0.72),
            Self::Ambusher | Self::Scout => vec3(0.0, 0.0, -0.66),
            _ => vec3(0.0, 0.04, -0.78),
        }
    }

    pub(super) fn build(self) -> Mesh {
        let mut mesh = MeshBuilder::default();
        match self {
            Self::Scout => robots::scout(&mut mesh),
            Self::Gunner => robots::gunner(&mut mesh),
            Self::Rammer => robots::rammer(&mut mesh),
            Self::Heavy => robots::heavy(&mut mesh),
            Self::Ambusher => robots::ambusher(&mut mesh),
            Self::MineLayer => robots::mine_layer(&mut mesh),
            Self::Boss => bosses::borer(&mut mesh),
            Self::Warden => bosses::warden(&mut mesh),
            Self::Reactor => fixtures::reactor(&mut mesh),
            Self::Miner => fixtures::miner(&mut mesh),
            Self::BlueKey => fixtures::key(&mut mesh, 10),
            Self::RedKey => fixtures::key(&mut mesh, 3),
            Self::GoldKey => fixtures::key(&mut mesh, 4),
            Self::Gun => fixtures::gun(&mut mesh),
            Self::Canister => fixtures::canister(&mut mesh),
            Self::Charm => fixtures::charm(&mut mesh),
            Self::Missile => craft::missile(&mut mesh),
            Self::Mine => craft::mine(&mut mesh),
            Self::Ship => craft::ship(&mut mesh),
            Self::Canopy => cockpit::canopy(&mut mesh),
            Self::ShipGun => cockpit::gun(&mut mesh),
            Self::Shield => craft::shield(&mut mesh),
            Self::Shard => craft::shard(&mut mesh),
            Self::Lid => craft::lid(&mut mesh),
            Self::Trim => {
                mesh.hull(Vec3::ZERO, 6, &[[-10.0, 0.9, 0.9], [10.0, 0.9, 0.9]], mesh::LIVERY)
            }
            Self::Hill => hill::hill(&mut mesh),
            Self::Torso => soldier::torso(&mut mesh),
            Self::Head => soldier::head(&mut mesh),
            Self::Thigh => soldier::thigh(&mut mesh),
            Self::Shin => soldier::shin(&mut mesh),
            Self::Arms => soldier::arms(&mut mesh),
            Self::Rifle => soldier::rifle(&mut mesh),
        }
        let is_robot = (self as u8) < Self::Reactor as u8;
        let grain = match self {
            Self::Boss | Self::Warden | Self::Reactor => 0.45,
            Self::Torso | Self::Head | Self::Thigh | Self::Shin | Self::Canopy => 0.3,
            Self::Arms | Self::Rifle => 0.13,
            Self::Hill => 0.12,
            Self::Trim => 4.0,
            _ => 0.8,
        };
        // What lies deep among a robot's parts is in their shade.
        let exposure = |at: Vec3| {
            if is_robot { 0.45 + 0.55 * smoothstep(0.35, 0.8, at.length()) } else { 1.0 }
        };
        Mesh {
            vertices: mesh.into_vertices(grain, |at| (exposure(at), 0.5 + at.z / 18.0)),
            eye: self.eye(),
            casts_shadow: is_robot || matches!(self, Self::Reactor | Self::Miner | Self::Ship),
            ..Mesh::default()
        }
    }
}
