//! Validates the faces that a caller supplies, before they are compiled.

use winze_platform::jobs;

use crate::{FaceId, FaceOutline, SectorId, World};

/// The reason why [`World::new`] rejected its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GeometryError {
    /// The sector, and its number of faces.
    #[error("sector {0} has {1} faces, expected at least 4")]
    TooFewFaces(SectorId, usize),
    /// The face, and its number of corners.
    #[error("face {} of sector {} has {} corners, expected at least 3", .0.face, .0.sector, .1)]
    TooFewCorners(FaceId, usize),
    /// A corner of the face has a coordinate that is NaN or infinite.
    #[error("face {} of sector {} has a corner that is not finite", .0.face, .0.sector)]
    NonFiniteCorner(FaceId),
    /// The face, and the face that it links to.
    #[error(
        "face {} of sector {} links to face {} of sector {}, which must be in another sector, link back, and have the same corners and `gated`",
        .0.face, .0.sector, .1.face, .1.sector
    )]
    UnmatchedPortal(FaceId, FaceId),
}

impl World {
    /// Compiles `sectors`, each a list of faces. A sector's id is its index.
    pub fn new(sectors: &[Vec<FaceOutline>]) -> Result<Self, GeometryError> {
        for (sector, faces) in (0..).zip(sectors) {
            if faces.len() < 4 {
                return Err(GeometryError::TooFewFaces(sector, faces.len()));
            }
            for (face, outline) in (0..).zip(faces) {
                validate_face(sectors, FaceId { sector, face }, outline)?;
            }
        }
        Ok(jobs::block_on(Self::compile(sectors.len(), |id| sectors[id as usize].clone())).0)
    }
}

fn validate_face(
    sectors: &[Vec<FaceOutline>],
    id: FaceId,
    outline: &FaceOutline,
) -> Result<(), GeometryError> {
    if outline.corners.len() < 3 {
        return Err(GeometryError::TooFewCorners(id, outline.corners.len()));
    }
    if !outline.corners.iter().all(|corner| corner.is_finite()) {
        return Err(GeometryError::NonFiniteCorner(id));
    }
    let Some(link) = outline.link else { return Ok(()) };
    let back = sectors.get(link.sector as usize).and_then(|faces| faces.get(link.face as usize));
    let is_matched = back.is_some_and(|back| {
        link.sector != id.sector
            && back.link == Some(id)
            && back.gated == outline.gated
            && outline.corners.iter().all(|corner| back.corners.contains(corner))
    });
    if is_matched { Ok(()) } else { Err(GeometryError::UnmatchedPortal(id, link)) }
}
