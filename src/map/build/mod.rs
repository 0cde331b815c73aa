//! Building operations. Each leaves a valid map, or fails and leaves the map as it was.
//!
//! A bad sector or face number is a [`BuildError`]. The few functions that return no `Result` panic on
//! one, at the caller's line, and each has a `try_` form that does not.

mod cavern;
mod chamber;
mod checked;
mod dress;
mod furnish;
mod join;
mod outline;
mod tunnel;

use glam::Vec3;
use winze_world::math::area_vector;
use winze_world::shape::Soundness;
use winze_world::{FaceId, SectorId};

use super::reading::expect_id;
use super::{COORDINATE_LIMIT, Face, Map, SHAPE_LIMIT, Sector, Surface};
use crate::IdError;

pub use cavern::{Cavern, CavernPlan};
pub use chamber::MOUTH;
pub use chamber::{Chamber, Shape};
pub use dress::Decor;
pub use outline::Outline;
pub use tunnel::Tunnel;

/// The most that a new sector may be concave by, and the least that it may be thick, in units.
pub const TOLERANCE: f32 = 0.1;

/// Why a building operation was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The face to dig from or join to is a portal already.
    #[error("face {} of sector {} is already a portal", .0.face, .0.sector)]
    AlreadyPortal(FaceId),
    /// The new sector would be concave, flat or inside out.
    #[error("sector {0} would not be convex: use a gentler curve, more room or more steps")]
    NotConvex(SectorId),
    /// The new sector would be beyond the format's limits.
    #[error("sector {0} would have too many faces or corners, or lie too far from the origin")]
    BeyondLimits(SectorId),
    /// The two faces of a join have different numbers of corners.
    #[error("a face of {0} corners cannot be joined to one of {1}: reshape one first")]
    CornersDiffer(usize, usize),
    /// Something was placed outside the sector that it names.
    #[error("{1} is outside sector {0}")]
    Outside(SectorId, Vec3),
    /// A sector or a face was named that the map does not have.
    #[error(transparent)]
    BadId(IdError),
    /// The map has as many starts as a file may hold.
    #[error("a mine may have at most {} further starts", super::limits::STARTS)]
    TooManyStarts,
}

/// The surfaces that new rock gets.
#[derive(Clone, Copy, Debug)]
pub struct Lining {
    floor: Surface,
    walls: Surface,
    ceiling: Surface,
}

impl Lining {
    /// Floor, walls and ceiling that differ, so that a pilot can tell which way is up.
    pub fn new(
        floor: impl Into<Surface>,
        walls: impl Into<Surface>,
        ceiling: impl Into<Surface>,
    ) -> Self {
        Self { floor: floor.into(), walls: walls.into(), ceiling: ceiling.into() }
    }

    /// One surface all round.
    pub fn all(surface: impl Into<Surface>) -> Self {
        let surface = surface.into();
        Self::new(surface, surface, surface)
    }

    /// `lift` is how far the face looks up, from -1 to 1.
    fn surface(&self, lift: f32) -> Surface {
        match lift {
            0.85.. => self.floor,
            ..-0.85 => self.ceiling,
            _ => self.walls,
        }
    }
}

impl Map {
    /// Adds a closed room: `outline` drawn out along z to `length`, round `centre`.
    pub fn room(
        &mut self,
        centre: Vec3,
        outline: &Outline,
        length: f32,
        lining: Lining,
    ) -> Result<SectorId, BuildError> {
        self.atomically(|map| {
            let [near, far] = [0.5, -0.5].map(|end| {
                map.add_vertices(outline.corners().iter().map(|c| centre + c.extend(end * length)))
            });
            map.add_sector(prism(&near, &far), lining, Vec3::Y)
        })
    }

    /// The face of a sector that lies most squarely in a direction from its middle.
    #[track_caller]
    pub fn face_towards(&self, sector: SectorId, direction: Vec3) -> FaceId {
        expect_id(self.check_sector(sector));
        let facing = |face: &Face| -self.normal(face).dot(direction);
        let best = self.faces(sector).max_by(|a, b| facing(a.1).total_cmp(&facing(b.1)));
        best.map_or(FaceId { sector, face: 0 }, |(id, _)| id)
    }

    /// Points into the face's sector.
    pub fn normal(&self, face: &Face) -> Vec3 {
        area_vector(&self.corners(face)).normalize_or(Vec3::Z)
    }

    /// Rounded to a thousandth of a unit, which keeps files short.
    fn add_vertices(&mut self, positions: impl IntoIterator<Item = Vec3>) -> Vec<u32> {
        let first = self.vertices.len() as u32;
        self.vertices.extend(positions.into_iter().map(rounded));
        (first..self.vertices.len() as u32).collect()
    }

    fn add_sector(
        &mut self,
        loops: Vec<Vec<u32>>,
        lining: Lining,
        up: Vec3,
    ) -> Result<SectorId, BuildError> {
        let id = self.sectors.len() as SectorId;
        let in_range = |&vertex: &u32| {
            self.vertices[vertex as usize].abs().cmple(Vec3::splat(COORDINATE_LIMIT)).all()
        };
        if loops.len() > SHAPE_LIMIT || !loops.iter().flatten().all(in_range) {
            return Err(BuildError::BeyondLimits(id));
        }
        let faces = loops.into_iter().map(|corners| {
            let face = Face { corners: corners.into(), ..Face::default() };
            Face { surface: lining.surface(self.normal(&face).dot(up)), ..face }
        });
        self.sectors.push(Sector { faces: faces.collect(), ..Sector::default() });
        let soundness = Soundness::of(&self.outlines(id));
        if soundness.concavity > TOLERANCE || soundness.thickness < TOLERANCE {
            return Err(BuildError::NotConvex(id));
        }
        Ok(id)
    }

    fn link(&mut self, a: FaceId, b: FaceId) {
        for (side, other) in [(a, b), (b, a)] {
            let face = self.face_mut(side);
            *face =
                Face { corners: face.corners.clone(), link: Some(other.sector), ..Face::default() };
        }
    }

    /// What [`go_back`](Self::go_back) needs, if nothing but these faces is changed and the rest added to.
    pub fn checkpoint(&self, faces: &[FaceId]) -> Checkpoint {
        let faces = faces.iter().map(|&id| (id, self.face(id).clone())).collect();
        Checkpoint {
            vertices: self.vertices.len(),
            sectors: self.sectors.len(),
            triggers: self.triggers.len(),
            faces,
        }
    }

    pub fn go_back(&mut self, checkpoint: Checkpoint) {
        self.vertices.truncate(checkpoint.vertices);
        self.sectors.truncate(checkpoint.sectors);
        self.triggers.truncate(checkpoint.triggers);
        for (id, face) in checkpoint.faces {
            *self.face_mut(id) = face;
        }
    }

    /// Runs an operation that only adds, and takes back what it added if it fails.
    fn atomically<T>(
        &mut self,
        operation: impl FnOnce(&mut Self) -> Result<T, BuildError>,
    ) -> Result<T, BuildError> {
        let before = self.checkpoint(&[]);
        operation(self).inspect_err(|_| self.go_back(before))
    }
}

pub struct Checkpoint {
    vertices: usize,
    sectors: usize,
    triggers: usize,
    faces: Vec<(FaceId, Face)>,
}

pub fn rounded(position: Vec3) -> Vec3 {
    // Adding zero turns a negative zero into a plain one.
    (position * 1000.0).round() / 1000.0 + 0.0
}

/// The faces between two rings, both anticlockwise as seen looking from `near` to `far`. The first
/// face is the near end and the second the far end.
fn prism(near: &[u32], far: &[u32]) -> Vec<Vec<u32>> {
    let sides = (0..near.len()).map(|i| {
        let next = (i + 1) % near.len();
        vec![near[i], near[next], far[next], far[i]]
    });
    ends(near, far).into_iter().chain(sides).collect()
}

fn ends(near: &[u32], far: &[u32]) -> [Vec<u32>; 2] {
    [near.iter().rev().copied().collect(), far.to_vec()]
}
