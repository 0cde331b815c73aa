//! The portal engine: convex sectors, the portals between them, and every question about space.
//!
//! Sectors may overlap, so a position alone says nothing. Every query starts from a [`Place`] and
//! goes on through portals. `docs/engine.md` explains the methods.
//!
//! This crate knows nothing of the game. [`World::new`] takes the faces, and `examples/two_rooms.rs`
//! shows sight, the visible set and collision.

#![warn(missing_docs)]

mod cached_planes;
mod compile;
mod flood;
mod gates;
mod hull;
pub mod math;
mod obstacles;
mod overlap;
mod ray;
mod reach;
pub mod shape;
mod sight;
mod sight_batch;
mod slide;
mod sphere_flood;
mod sweep;
mod two_ended;
mod validation;
mod view;
mod visited;
mod wavefront;
mod windows;

use std::ops::Range;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::math::{Sphere, Triangle};

pub use cached_planes::CachedPlanes;
pub use compile::FaceOutline;
pub use flood::Flood;
pub use gates::Gates;
pub use gates::{CollisionMask, GateId};
pub use sight_batch::SightBatch;
pub use sight_batch::SightCounts;
pub use slide::Body;
pub use sweep::Contact;
pub use validation::GeometryError;
pub use view::{Camera, View};
pub use visited::VisitedSet;

/// A sector's number, counted from 0.
pub type SectorId = u32;

/// A point, and the sector that it is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The sector that holds the point.
    pub sector: SectorId,
    /// The point, in world units.
    pub at: Vec3,
}

/// One face of one sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FaceId {
    /// The sector that the face bounds.
    pub sector: SectorId,
    /// Which of that sector's faces it is, counted from 0.
    pub face: u32,
}

/// A run of items in one of the world's arrays.
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    start: u32,
    end: u32,
}

impl Span {
    fn append<T>(array: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = array.len() as u32;
        array.extend(items);
        Self { start, end: array.len() as u32 }
    }

    /// The same items, once `count` others have been put before them.
    fn after(self, count: usize) -> Self {
        Self { start: self.start + count as u32, end: self.end + count as u32 }
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A convex polyhedron whose faces are rock or portals.
#[derive(Debug)]
pub struct Sector {
    /// The one sphere that drawing and sight both cull with.
    pub bounds: Sphere,
    /// The mean of the corners.
    pub centre: Vec3,
    /// Planes alone cannot tell where a line leaves: it is concave, or a portal shares a plane.
    irregular: bool,
    /// Its planes cut off parts of it.
    concave: bool,
    /// Some portal of it has a gate.
    gated: bool,
    /// One of those is not flat.
    folded_gate: bool,
    faces: Span,
    links: Span,
    overlaps: Span,
    obstacles: Span,
}

/// Corners run anticlockwise seen from inside the sector, so normals point inward.
#[derive(Debug)]
pub struct Face {
    /// The face on the other side, if this one is a portal.
    pub link: Option<FaceId>,
    /// The gate in its portal, if there is one.
    pub gate: Option<GateId>,
    /// What its gate stops from this side only, as a window does that is clear from the other.
    pub one_way: CollisionMask,
    /// The mean of its corners.
    pub centre: Vec3,
    /// The mean over its triangles.
    pub normal: Vec3,
    /// The corner from which the surface that is drawn and hit fans out.
    pub surface_apex: usize,
    /// The corners lie in no one plane.
    folded: bool,
    corners: Span,
    /// The face folded outward, so that its sector is convex.
    hull: Span,
    /// What is drawn and hit: the hull's triangles, or a gate's, which both its sides share.
    surface: Span,
}

/// The fixed geometry of a level.
#[derive(Debug, Default)]
pub struct World {
    sectors: Vec<Sector>,
    faces: Vec<Face>,
    corners: Vec<Vec3>,
    triangles: Vec<Triangle>,
    hulls: hull::Hulls,
    /// What each portal leads to, and its gate: all that a flood needs, close together.
    links: Vec<(SectorId, Option<GateId>)>,
    overlaps: Vec<SectorId>,
    /// The two sides of each gate.
    gates: Vec<[FaceId; 2]>,
    obstacles: Vec<obstacles::Obstacle>,
    /// The numbers of the obstacles that reach into each sector.
    reaching: Vec<u32>,
}

impl World {
    /// How many sectors there are. Queries panic on a sector number that is not below this.
    #[inline]
    pub fn sector_count(&self) -> usize {
        self.sectors.len()
    }

    /// The mean of a sector's corners, which lies inside it.
    #[inline]
    pub fn centre(&self, sector: SectorId) -> Place {
        Place { sector, at: self.sector(sector).centre }
    }

    /// The triangles of a sector's rock, anticlockwise seen from inside.
    pub fn rock(&self, sector: SectorId) -> impl Iterator<Item = [Vec3; 3]> + '_ {
        let rock = self.faces(sector).iter().filter(|face| face.link.is_none());
        rock.flat_map(|face| self.surface(face)).map(|triangle| triangle.corners)
    }

    /// In place of the widest that the processor has.
    #[cfg(any(test, feature = "testing"))]
    pub fn use_instructions(&mut self, instructions: pulp::Arch) {
        self.hulls.instructions = instructions;
    }

    /// Returns the ids of all sectors.
    #[inline]
    pub fn sector_ids(&self) -> Range<SectorId> {
        0..self.sectors.len() as SectorId
    }

    /// Returns the compiled form of `sector`.
    #[inline]
    pub fn sector(&self, sector: SectorId) -> &Sector {
        &self.sectors[sector as usize]
    }

    /// Returns the faces of `sector`, indexed by [`FaceId::face`].
    #[inline]
    pub fn faces(&self, sector: SectorId) -> &[Face] {
        &self.faces[self.sector(sector).faces.range()]
    }

    /// Returns the faces of `sector`, each with its id.
    pub fn numbered_faces(&self, sector: SectorId) -> impl Iterator<Item = (FaceId, &Face)> {
        (0..).zip(self.faces(sector)).map(move |(face, shape)| (FaceId { sector, face }, shape))
    }

    /// The sectors that `mask` can go on to now, or come from.
    pub fn neighbours<'a>(
        &'a self,
        sector: SectorId,
        gates: &'a Gates,
        mask: CollisionMask,
    ) -> impl Iterator<Item = SectorId> + 'a {
        let links = self.links[self.sector(sector).links.range()].iter();
        links
            .filter(move |(_, gate)| !gate.is_some_and(|gate| gates.stops(gate, mask)))
            .map(|&(beyond, _)| beyond)
    }

    /// Returns the compiled form of the face `id`.
    #[inline]
    pub fn face(&self, id: FaceId) -> &Face {
        &self.faces(id.sector)[id.face as usize]
    }

    /// Returns the corners of `face`, anticlockwise as seen from inside its sector.
    #[inline]
    pub fn corners(&self, face: &Face) -> &[Vec3] {
        &self.corners[face.corners.range()]
    }

    /// Returns the triangles of `face` that are drawn and collided with.
    #[inline]
    pub fn surface(&self, face: &Face) -> &[Triangle] {
        &self.triangles[face.surface.range()]
    }

    fn hull(&self, face: &Face) -> &[Triangle] {
        &self.triangles[face.hull.range()]
    }

    /// Returns the two faces of each gate, indexed by [`GateId`].
    pub fn gates(&self) -> &[[FaceId; 2]] {
        &self.gates
    }

    /// Sets [`Face::one_way`] for the two faces of `gate`, in the order of [`gates`](Self::gates).
    pub fn set_one_way(&mut self, gate: GateId, masks: [CollisionMask; 2]) {
        for (side, mask) in self.gates[gate as usize].into_iter().zip(masks) {
            let first = self.sector(side.sector).faces.start;
            self.faces[(first + side.face) as usize].one_way = mask;
        }
    }

    /// The sectors that share space with this one, beyond the sliver of a folded portal.
    #[inline]
    pub fn overlapping(&self, sector: SectorId) -> &[SectorId] {
        &self.overlaps[self.sector(sector).overlaps.range()]
    }

    /// A sphere round the whole level.
    #[inline]
    pub fn bounds(&self) -> Sphere {
        Sphere::around(&self.corners)
    }

    /// Returns the corners of every face. A vertex that several faces share is repeated.
    #[inline]
    pub fn all_corners(&self) -> &[Vec3] {
        &self.corners
    }
}

impl Face {
    fn beyond(&self) -> hull::Beyond {
        self.link.map_or(hull::Beyond::ROCK, |link| hull::Beyond::open(link.sector))
    }

    /// The sector beyond, if `mask` can get there now.
    #[inline]
    pub fn passage(&self, gates: &Gates, mask: CollisionMask) -> Option<SectorId> {
        self.link.filter(|_| !self.is_shut(gates, mask)).map(|link| link.sector)
    }

    /// Whether it has a gate that stops `mask` from this side now.
    #[inline]
    pub fn is_shut(&self, gates: &Gates, mask: CollisionMask) -> bool {
        let mask = if self.one_way.intersects(mask) { mask | CollisionMask::ONE_WAY } else { mask };
        self.gate.is_some_and(|gate| gates.stops(gate, mask))
    }
}
