//! Finds the sectors that share space, which a depth buffer alone would draw wrongly.

use glam::Vec3;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{RTree, RTreeObject};
use smallvec::SmallVec;
use winze_platform::jobs;

use super::{SectorId, Span, World};
use crate::math::{Plane, Triangle, polygon};

/// Sectors that reach less far into each other than this, in units, only touch.
const TOUCH: f32 = 0.01;

/// A sector whose box meets more than this many is not tested against each, which could take hours.
const MAX_RIVALS: usize = 400;

impl World {
    pub(super) async fn find_overlaps(&mut self) {
        let boxes =
            jobs::map(self.sector_ids(), |id| GeomWithData::new(self.inner_box(id), id)).await;
        let index = RTree::bulk_load(boxes.clone());
        let near = |id: SectorId| {
            index
                .locate_in_envelope_intersecting(boxes[id as usize].envelope())
                .map(|other| other.data)
        };
        let planes = |id| -> SmallVec<[Plane; 20]> {
            self.faces(id).iter().flat_map(|face| self.planes(face)).collect()
        };
        let rivals = |own: SectorId| {
            let clipper = &mut Clipper::default();
            let others: SmallVec<[SectorId; 32]> = near(own).take(MAX_RIVALS + 1).collect();
            let own_planes = planes(own);
            let overlaps = |&other: &SectorId| {
                other > own
                    && (self.intrudes(other, own, &own_planes, clipper)
                        || self.intrudes(own, other, &planes(other), clipper))
            };
            (others.len() <= MAX_RIVALS)
                .then(|| others.into_iter().filter(overlaps).collect::<Vec<_>>())
        };
        let later: Vec<Option<Vec<SectorId>>> = jobs::map(self.sector_ids(), rivals).await;
        let (mut lists, any_is_crowded) = (vec![Vec::new(); later.len()], later.contains(&None));
        for (own, rivals) in (0..).zip(&later) {
            // One that is its own rival is clipped in every view.
            if rivals.is_none()
                || (any_is_crowded && near(own).any(|other| later[other as usize].is_none()))
            {
                lists[own as usize].push(own);
            }
            for &other in rivals.iter().flatten() {
                lists[own as usize].push(other);
                lists[other as usize].push(own);
            }
        }
        for (sector, list) in self.sectors.iter_mut().zip(lists) {
            sector.overlaps = Span::append(&mut self.overlaps, list);
        }
    }

    fn sector_corners(&self, sector: SectorId) -> impl Iterator<Item = Vec3> + '_ {
        self.faces(sector).iter().flat_map(|face| self.corners(face)).copied()
    }

    /// The bounding box, shrunk so that boxes that only touch do not meet.
    fn inner_box(&self, sector: SectorId) -> Rectangle<[f32; 3]> {
        let low = self.sector_corners(sector).fold(Vec3::MAX, Vec3::min) + TOUCH / 2.0;
        let high = self.sector_corners(sector).fold(Vec3::MIN, Vec3::max) - TOUCH / 2.0;
        Rectangle::from_corners(low.to_array(), high.to_array())
    }

    /// Whether part of `guest` lies inside `host`, whose planes are given.
    fn intrudes(
        &self,
        guest: SectorId,
        host: SectorId,
        planes: &[Plane],
        clipper: &mut Clipper,
    ) -> bool {
        let apart = |plane: &Plane| self.sector_corners(guest).all(|c| plane.height(c) <= TOUCH);
        if self.sector(host).concave {
            // Its planes do not bound it. Clipping too much costs time, never a wrong picture.
            return true;
        }
        if planes.is_empty() || planes.iter().any(apart) {
            return false;
        }
        if self.hulls.depth(host, self.sector(guest).centre) > TOUCH {
            return true;
        }
        // Between sectors that meet at a corner, portals may cross in their slivers; rock may not.
        let adjoining =
            self.sector_corners(guest).any(|a| self.sector_corners(host).any(|b| a == b));
        let faces = self.faces(guest).iter().filter(|face| !adjoining || face.link.is_none());
        faces
            .flat_map(|face| self.hull(face))
            .any(|triangle| clipper.is_partly_inside(triangle, planes))
    }
}

#[derive(Default)]
struct Clipper {
    polygon: Vec<Vec3>,
    spare: Vec<Vec3>,
}

impl Clipper {
    fn is_partly_inside(&mut self, triangle: &Triangle, planes: &[Plane]) -> bool {
        self.polygon.clear();
        self.polygon.extend(triangle.corners);
        planes.iter().all(|plane| {
            // Two walls in one plane and facing one way fight over the same pixels.
            let coincide = plane.normal.dot(triangle.normal) > 0.9999;
            let depth = if coincide { -TOUCH } else { TOUCH };
            polygon::clip(&self.polygon, |point| plane.height(point) - depth, &mut self.spare);
            std::mem::swap(&mut self.polygon, &mut self.spare);
            self.polygon.len() >= 3
        })
    }
}
