//! The map document: the `.mine` and `.arena` formats, kinds, building operations, the generator and the checker.
//!
//! A [`Map`] is the document that a file holds. A [`Level`] is a map made ready to play.

pub mod alignment;
mod arena;
pub mod attachment_plan;
pub mod attachments;
pub mod base64_text;
mod beat;
pub mod build;
mod check;
mod comments;
mod decode;
pub mod descent;
mod door;
mod error;
pub mod files;
pub mod generate;
mod kind;
mod kinds;
mod level;
pub mod limits;
mod links;
mod material;
pub mod names;
mod oversights;
mod parts;
pub mod pictures;
mod problem;
mod prop;
mod prop_index;
mod raster;
pub mod reach;
mod reading;
mod repair;
mod ruleset;
mod secrets;
mod squeeze;
mod starts;
pub mod text;
pub mod tuning;
mod weld;

use glam::Vec3;
use smallvec::SmallVec;
use winze_world::{FaceId, Place, SectorId};

use reading::expect_id;

pub use crate::tuning::{Habit, RobotKind};
pub use arena::Layout;
pub use arena::{BERTH, Obstacle, Theme, has_grid};
pub use beat::Route;
pub use check::Report;
pub use comments::{Comments, is_as_written, with_checksum};
pub use decode::{decode, detect_encoding, find_encoding_guess};
pub(crate) use door::DoorDef;
pub use door::{DoorState, Keys, Latch};
pub use error::MapError;
pub use error::printable;
pub use kind::FileKind;
pub use kinds::{KindsFile, Variant};
pub use level::{Extras, Level, LevelMedia};
pub use limits::COORDINATE as COORDINATE_LIMIT;
pub(crate) use limits::SHAPE as SHAPE_LIMIT;
pub use material::{Colour, Material, Surface};
pub use parts::Role;
pub use parts::{Action, Barrier, BarrierKind, Item, Key, Lamp, Pickup, Pose, Thing, Trigger};
pub use problem::{Location, MAX_ERRORS, Problem, ProblemKind, Severity};
pub use prop::{Prop, PropKind};
pub use reading::{FaceInfo, IdError, RayHit};
pub use ruleset::Ruleset;

/// A mine as a file holds it. [`build`] has the operations that change one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    pub title: String,
    pub vertices: Vec<Vec3>,
    pub sectors: Vec<Sector>,
    pub start: Option<Pose>,
    /// Where the second and later players start in co-op.
    pub coop_starts: Vec<Pose>,
    /// Where ships start in a dogfight, besides `start`.
    pub dogfight_starts: Vec<Pose>,
    /// Where the player comes back in from a secret level.
    pub secret_return: Option<Pose>,
    pub things: Vec<Thing>,
    pub lamps: Vec<Lamp>,
    pub props: Vec<Prop>,
    pub triggers: Vec<Trigger>,
    /// The barriers that open when the reactor is destroyed.
    pub reactor_opens: Vec<FaceId>,
    /// Seconds from the reactor's end to the mine's, at each difficulty; `None` is the usual.
    pub countdown: Option<[f32; 5]>,
    pub reactor_strength: Option<f32>,
    /// The seconds that a good flight takes.
    pub par: Option<f32>,
    /// The distance at which the dark hides half of what no lamp lights, in units.
    pub gloom: Option<f32>,
    pub pictures: Vec<pictures::Picture>,
    pub kinds_file: Option<KindsFile>,
    /// The game whose limits the editor keeps it within.
    pub keeps_to: Option<descent::Edition>,
    /// The Descent level that it came from, which selects its [`Ruleset`].
    pub origin: Option<descent::Origin>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sector {
    pub faces: Vec<Face>,
    pub role: Role,
    /// The robots that a generator makes.
    pub makes: Vec<RobotKind>,
    /// The number of each of them, as in a [`Variant`], or nothing.
    pub makes_ids: Vec<u8>,
    /// The light on objects here as the author set it; 1 is full brightness.
    pub light: Option<f32>,
    /// A kind of segment of Descent's that has no role here, such as a goal for flags.
    pub special: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Face {
    /// Vertex numbers, anticlockwise seen from inside.
    pub corners: SmallVec<[u32; 4]>,
    /// The sector beyond, if this is a portal.
    pub link: Option<SectorId>,
    pub surface: Surface,
    /// Drawn over the surface, fitted to the face.
    pub decal: Option<Surface>,
    /// Each corner's brightness as the author set it, or nothing; 1 is full brightness.
    pub light: SmallVec<[f32; 4]>,
    pub alignment: Option<Box<alignment::Alignment>>,
    pub barrier: Option<Barrier>,
    /// Fires when the player flies out through this face, or shoots the switch on it.
    pub trigger: Option<u32>,
    pub skin: Option<Box<descent::Skin>>,
}

impl Face {
    #[inline]
    pub fn turn_round(&mut self) {
        self.corners.reverse();
        self.light.reverse();
        self.uv_lists().for_each(|uvs| uvs.reverse());
    }

    /// Starts the loop of corners at another corner.
    pub fn start_at(&mut self, corner: usize) {
        self.corners.rotate_left(corner);
        if !self.light.is_empty() {
            self.light.rotate_left(corner);
        }
        self.uv_lists().for_each(|uvs| uvs.rotate_left(corner));
    }

    /// Whether a shot breaks its overlay.
    #[inline]
    pub fn breaks(&self) -> bool {
        self.skin.as_ref().is_some_and(|skin| skin.breaks)
    }
}

impl Map {
    /// An empty map.
    #[inline]
    pub fn new(title: &str) -> Self {
        Self { title: title.to_owned(), ..Self::default() }
    }

    /// The name that the player is shown.
    #[inline]
    pub fn title(&self) -> &str {
        &self.title
    }

    /// How many sectors there are.
    #[inline]
    pub fn sector_count(&self) -> usize {
        self.sectors.len()
    }

    /// The robots, pickups and the like.
    pub fn things(&self) -> impl Iterator<Item = &Thing> {
        self.things.iter()
    }

    /// The mean of a sector's corners. Panics on a bad id: see [`check_sector`](Self::check_sector).
    #[track_caller]
    pub fn centre(&self, sector: SectorId) -> Place {
        expect_id(self.check_sector(sector));
        let corners: Vec<Vec3> = self.outlines(sector).into_iter().flatten().collect();
        Place { sector, at: winze_world::math::mean(&corners) }
    }

    /// Where each object, prop and lamp is.
    pub fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        let poses = self
            .things
            .iter_mut()
            .map(|thing| &mut thing.pose)
            .chain(self.props.iter_mut().map(|prop| &mut prop.pose))
            .chain(&mut self.start)
            .chain(&mut self.coop_starts)
            .chain(&mut self.dogfight_starts)
            .chain(&mut self.secret_return);
        poses.map(|pose| &mut pose.place).chain(self.lamps.iter_mut().map(|lamp| &mut lamp.place))
    }

    /// Renames the faces that triggers, the reactor and other faces act on, and forgets those that get no name.
    pub fn retarget(&mut self, rename: impl Fn(FaceId) -> Option<FaceId>) {
        for targets in self
            .triggers
            .iter_mut()
            .map(|trigger| &mut trigger.targets)
            .chain([&mut self.reactor_opens])
        {
            *targets = targets.iter().copied().filter_map(&rename).collect();
        }
        for skin in self.faces_mut().filter_map(|face| face.skin.as_mut()) {
            skin.opens_with = skin.opens_with.and_then(&rename);
            skin.dims.retain_mut(|(face, _)| rename(*face).map(|new| *face = new).is_some());
        }
    }

    pub fn faces_mut(&mut self) -> impl Iterator<Item = &mut Face> {
        self.sectors.iter_mut().flat_map(|sector| &mut sector.faces)
    }

    #[inline]
    pub fn face(&self, id: FaceId) -> &Face {
        &self.sectors[id.sector as usize].faces[id.face as usize]
    }

    #[inline]
    pub fn face_mut(&mut self, id: FaceId) -> &mut Face {
        &mut self.sectors[id.sector as usize].faces[id.face as usize]
    }

    #[inline]
    pub fn has_face(&self, id: FaceId) -> bool {
        self.sectors.get(id.sector as usize).is_some_and(|s| (id.face as usize) < s.faces.len())
    }

    pub fn faces(&self, sector: SectorId) -> impl Iterator<Item = (FaceId, &Face)> {
        let faces = (0..).zip(&self.sectors[sector as usize].faces);
        faces.map(move |(face, content)| (FaceId { sector, face }, content))
    }

    pub fn all_faces(&self) -> impl Iterator<Item = (FaceId, &Face)> {
        (0..self.sectors.len() as SectorId).flat_map(|sector| self.faces(sector))
    }

    pub fn corners(&self, face: &Face) -> SmallVec<[Vec3; 4]> {
        face.corners.iter().map(|&vertex| self.vertices[vertex as usize]).collect()
    }

    /// The corners of each of a sector's faces.
    pub fn outlines(&self, sector: SectorId) -> Vec<SmallVec<[Vec3; 4]>> {
        self.faces(sector).map(|(_, face)| self.corners(face)).collect()
    }
}
