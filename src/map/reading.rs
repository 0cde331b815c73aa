//! What a map tool can ask of a map and a level. Every id is checked where it is given.

use glam::Vec3;
use winze_world::{CollisionMask, FaceId, Place, SectorId};

use super::{Barrier, Face, Lamp, Level, Map, Pose, Surface, Trigger};

/// A sector or a face that the map does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IdError {
    /// The map has fewer sectors.
    #[error("there is no sector {0}")]
    NoSuchSector(SectorId),
    /// The sector has fewer faces.
    #[error("sector {} has no face {}", .0.sector, .0.face)]
    NoSuchFace(FaceId),
}

/// One face of a map.
#[derive(Clone, Copy)]
pub struct FaceInfo<'a> {
    map: &'a Map,
    id: FaceId,
    face: &'a Face,
}

/// Where a line is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The point, and the last sector that the line was in.
    pub place: Place,
    /// The rock or the barrier that stops it.
    pub face: FaceId,
    /// From the line's start, in units.
    pub distance: f32,
}

/// For the functions that were released with no way to return an error.
#[track_caller]
pub(super) fn expect_id<T, E: std::fmt::Display>(checked: Result<T, E>) -> T {
    match checked {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

impl Map {
    /// An error unless the map has this sector.
    pub fn check_sector(&self, sector: SectorId) -> Result<(), IdError> {
        if (sector as usize) < self.sectors.len() {
            Ok(())
        } else {
            Err(IdError::NoSuchSector(sector))
        }
    }

    /// An error unless the map has this face.
    pub fn check_face(&self, face: FaceId) -> Result<(), IdError> {
        self.check_sector(face.sector)?;
        if self.has_face(face) { Ok(()) } else { Err(IdError::NoSuchFace(face)) }
    }

    /// One face.
    pub fn face_info(&self, id: FaceId) -> Result<FaceInfo<'_>, IdError> {
        self.check_face(id)?;
        Ok(FaceInfo { map: self, id, face: self.face(id) })
    }

    /// A sector's faces, in the order of their numbers.
    pub fn faces_of(
        &self,
        sector: SectorId,
    ) -> Result<impl Iterator<Item = FaceInfo<'_>>, IdError> {
        self.check_sector(sector)?;
        Ok(self.faces(sector).map(|(id, face)| FaceInfo { map: self, id, face }))
    }

    /// The sector beyond each of a sector's portals, whatever stands in them.
    pub fn neighbours(&self, sector: SectorId) -> Result<impl Iterator<Item = SectorId>, IdError> {
        Ok(self.faces_of(sector)?.filter_map(|face| face.link()))
    }

    /// The points of light. Glowing faces are not among them.
    pub fn lamps(&self) -> impl Iterator<Item = &Lamp> {
        self.lamps.iter()
    }

    /// The machines, fittings and rocks that furnish it.
    pub fn props(&self) -> impl Iterator<Item = &super::Prop> {
        self.props.iter()
    }

    /// In the order of their numbers.
    pub fn triggers(&self) -> impl Iterator<Item = &Trigger> {
        self.triggers.iter()
    }

    /// Where the second and later players start in co-op.
    pub fn coop_starts(&self) -> impl Iterator<Item = Pose> {
        self.coop_starts.iter().copied()
    }

    /// Where ships start in a dogfight, besides the level's own start.
    pub fn dogfight_starts(&self) -> impl Iterator<Item = Pose> {
        self.dogfight_starts.iter().copied()
    }
}

impl<'a> FaceInfo<'a> {
    /// Its sector and its number.
    pub fn id(&self) -> FaceId {
        self.id
    }

    /// Anticlockwise, seen from inside its sector.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> + use<'a> {
        self.map.corners(self.face).into_iter()
    }

    /// Of length 1, pointing into its sector.
    pub fn normal(&self) -> Vec3 {
        self.map.normal(self.face)
    }

    /// The sector beyond, if it is a portal.
    pub fn link(&self) -> Option<SectorId> {
        self.face.link
    }

    /// The same portal's face in the sector beyond.
    pub fn back(&self) -> Option<FaceId> {
        self.map.back_of(self.id)
    }

    /// That of its rock, or of its barrier.
    pub fn surface(&self) -> Surface {
        self.face.surface
    }

    /// What is drawn over the surface.
    pub fn decal(&self) -> Option<Surface> {
        self.face.decal
    }

    /// This side of the door or wall that stands in it.
    pub fn barrier(&self) -> Option<Barrier> {
        self.face.barrier
    }

    /// What fires when the ship flies out through it, or shoots the switch on it.
    pub fn trigger(&self) -> Option<&'a Trigger> {
        self.map.triggers.get(self.face.trigger? as usize)
    }
}

impl Level {
    /// Follows the line from `from` to `to` through the portals, and gives what first blocks sight,
    /// with every door as it is at the start. `None` if nothing does. It passes through props.
    pub fn ray_hit(&self, from: Place, to: Vec3) -> Result<Option<RayHit>, IdError> {
        self.map().check_sector(from.sector)?;
        let trace = self.world().trace(from, to, self.gates(), CollisionMask::SIGHT);
        Ok(trace.stopped_by.map(|face| RayHit {
            place: Place { sector: trace.sector, at: from.at.lerp(to, trace.fraction) },
            face: FaceId { sector: trace.sector, face },
            distance: from.at.distance(to) * trace.fraction,
        }))
    }
}
