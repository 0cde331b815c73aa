//! What lies within a distance of a place, going only through portals.

use glam::Vec3;
use smallvec::{SmallVec, smallvec};

use super::{CollisionMask, Face, GateId, Gates, Place, SectorId, World};

pub type Sectors = SmallVec<[SectorId; 48]>;

/// The most sectors that one sphere is followed into, which bounds the cost on any map.
const MAX_TOUCHED: usize = 1024;

impl World {
    /// The sectors that a sphere reaches through portals open to `mask`, its own first.
    pub fn sectors_touched(
        &self,
        centre: Place,
        radius: f32,
        gates: &Gates,
        mask: CollisionMask,
    ) -> Sectors {
        let mut touched: Sectors = smallvec![centre.sector];
        let mut next = 0;
        while let Some(&sector) = touched.get(next).filter(|_| touched.len() < MAX_TOUCHED) {
            next += 1;
            for face in self.faces(sector) {
                if let Some(beyond) = face.passage(gates, mask)
                    && !touched.contains(&beyond)
                    && self.touches_portal(face, centre.at, radius)
                {
                    touched.push(beyond);
                }
            }
        }
        touched
    }

    /// Whether a sphere is partly on each side of a gate.
    pub fn stands_in_gate(&self, gate: GateId, centre: Place, radius: f32) -> bool {
        let side = self.gates[gate as usize][0];
        let bounds = self.sector(side.sector).bounds;
        bounds.centre.distance(centre.at) < bounds.radius + radius
            && self.touches_portal(self.face(side), centre.at, radius)
            && self
                .sectors_touched(centre, radius, &Gates::default(), CollisionMask::empty())
                .contains(&side.sector)
    }

    /// The sectors on both sides of a folded portal share the sliver between its two folds, so a
    /// sphere that touches either fold, or lies between them, is in both.
    fn touches_portal(&self, face: &Face, centre: Vec3, radius: f32) -> bool {
        let touches = |side: &Face| {
            self.hull(side).iter().any(|triangle| triangle.nearest_within(centre, radius).is_some())
        };
        touches(face)
            || self.far_fold(face).is_some_and(|back| {
                let mut folds = self.hull(face).iter().chain(self.hull(back));
                touches(back) || folds.all(|triangle| triangle.height(centre) >= 0.0)
            })
    }

    /// The other side of a portal, if the portal is folded.
    pub(super) fn far_fold(&self, face: &Face) -> Option<&Face> {
        face.link.filter(|_| face.folded).map(|link| self.face(link))
    }
}
