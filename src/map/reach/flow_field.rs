//! The shortest ways for the ship between some places and every sector.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;
use winze_world::{FaceId, Place, SectorId};

use super::Situation;
use crate::{Action, Level};

/// Added to a way for each trigger on it that shuts or locks something, in units.
const TRAP_PENALTY: f32 = 400.0;

/// Added for each sector on it where the ship may have to steer round a prop.
const CLUTTER_PENALTY: f32 = 60.0;

/// One sector's link in its way.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The portal, as the face that the ship flies out through; `None` at the way's own end.
    pub face: Option<FaceId>,
    /// Where the ship passes that portal, or else the place itself.
    pub point: Vec3,
    pub distance: f32,
}

#[derive(Clone, Debug, Default)]
pub struct FlowField {
    steps: Vec<Option<Step>>,
    /// The ways lead to the places, and not from them.
    inward: bool,
}

impl Situation {
    /// What passing a face adds to the length of a way, if the ship can. No way leads through an exit.
    pub fn crossing_cost(&self, level: &Level, face: FaceId) -> Option<f32> {
        let shuts = |action: &Action| {
            matches!(action, Action::CloseDoors | Action::LockDoors | Action::RestoreWalls)
        };
        let trigger =
            level.map().face(face).trigger.filter(|&trigger| !self.spent[trigger as usize]);
        let is_trap = trigger.is_some_and(|trigger| {
            level.map().triggers[trigger as usize].actions.iter().any(shuts)
        });
        let is_open = level.waypoints().point(face).is_some()
            && self.admits(level, face)
            && !level.is_exit(face);
        let clutter = f32::from(level.waypoints().is_cluttered(face.sector)) * CLUTTER_PENALTY;
        is_open.then_some(f32::from(is_trap) * TRAP_PENALTY + clutter)
    }
}

impl FlowField {
    pub fn outward(
        level: &Level,
        from: Place,
        crossing_cost: impl Fn(FaceId) -> Option<f32>,
    ) -> Self {
        Self::flood(level, &[(from, 0.0)], false, crossing_cost)
    }

    /// Each place has a length that is added to the ways to it.
    pub fn inward(
        level: &Level,
        to: &[(Place, f32)],
        crossing_cost: impl Fn(FaceId) -> Option<f32>,
    ) -> Self {
        Self::flood(level, to, true, crossing_cost)
    }

    /// A field that has reached only the sector of `from`. [`extend`](Self::extend) carries it on.
    pub(super) fn starting_at(level: &Level, from: Place) -> Self {
        Self::flood(level, &[(from, 0.0)], false, |_| None)
    }

    fn flood(
        level: &Level,
        ends: &[(Place, f32)],
        inward: bool,
        crossing_cost: impl Fn(FaceId) -> Option<f32>,
    ) -> Self {
        let mut field = Self { steps: vec![None; level.world().sector_count()], inward };
        for &(place, distance) in ends {
            field.offer(place.sector, Step { face: None, point: place.at, distance });
        }
        let mut sectors = Vec::from_iter(ends.iter().map(|(place, _)| place.sector));
        sectors.sort_unstable();
        sectors.dedup();
        field.extend(level, &sectors, crossing_cost, |_, _| ());
        field
    }

    /// Dijkstra's search, onward from those of `sectors` that have a way. `visit` is told of them, and
    /// of each whose way is new, after the sector before it. Distances are never negative, so their bits sort as they do.
    pub(super) fn extend(
        &mut self,
        level: &Level,
        sectors: &[SectorId],
        crossing_cost: impl Fn(FaceId) -> Option<f32>,
        mut visit: impl FnMut(SectorId, Step),
    ) {
        let (world, inward) = (level.world(), self.inward);
        let start = |&sector: &SectorId| {
            Some(Reverse((self.steps[sector as usize]?.distance.to_bits(), sector)))
        };
        let mut frontier = BinaryHeap::from_iter(sectors.iter().filter_map(start));
        while let Some(Reverse((bits, sector))) = frontier.pop() {
            let Some(step) =
                self.steps[sector as usize].filter(|step| step.distance.to_bits() == bits)
            else {
                continue;
            };
            visit(sector, step);
            for (own, shape) in world.numbered_faces(sector) {
                let Some(back) = shape.link else { continue };
                let face = if inward { back } else { own };
                let Some(crossing_cost) = crossing_cost(face) else { continue };
                let point = level.waypoints().point(face).unwrap_or(shape.centre);
                let distance = step.distance + step.point.distance(point) + crossing_cost;
                frontier
                    .extend(self.offer(back.sector, Step { face: Some(face), point, distance }));
            }
        }
    }

    fn offer(&mut self, sector: SectorId, step: Step) -> Option<Reverse<(u32, SectorId)>> {
        let best = &mut self.steps[sector as usize];
        best.is_none_or(|best| step.distance < best.distance).then(|| {
            *best = Some(step);
            Reverse((step.distance.to_bits(), sector))
        })
    }

    /// The length of a place's way, if it has one.
    pub fn distance(&self, place: Place) -> Option<f32> {
        let step = self.steps.get(place.sector as usize).copied().flatten()?;
        Some(step.distance + step.point.distance(place.at))
    }

    /// The steps from a sector to the end of its way. In an outward field they run backward.
    pub fn way<'a>(
        &'a self,
        level: &'a Level,
        sector: SectorId,
    ) -> impl Iterator<Item = Step> + 'a {
        std::iter::successors(self.steps.get(sector as usize).copied().flatten(), move |step| {
            let face = step.face?;
            let next =
                if self.inward { level.world().face(face).link?.sector } else { face.sector };
            self.steps[next as usize]
        })
    }
}
