//! The two tests of whether one place can be seen from another.

use std::collections::{BTreeMap, VecDeque};

use super::sphere_flood::{Offset, Spoke};
use super::{CollisionMask, Gates, Place, SectorId, VisitedSet, World};

impl World {
    /// The exact test: follows the line out of each sector through its nearest plane, until it
    /// ends or meets rock, a shut door or a solid prop.
    #[inline]
    pub fn sight_exact(&self, eye: Place, target: Place, gates: &Gates) -> bool {
        self.line_is_clear(eye, target, gates, CollisionMask::SIGHT)
    }

    /// The sphere chain: whether the line touches the bounding sphere of every sector along some
    /// linked chain from the eye's sector to the target's. Its "no" is always right; its "yes" is
    /// often wrong.
    pub fn sight_spheres(
        &self,
        eye: Place,
        target: Place,
        gates: &Gates,
        visited: &mut VisitedSet,
    ) -> bool {
        visited.reset(self.sectors.len());
        visited.mark(eye.sector);
        visited.pending.push(eye.sector);
        let spoke = Spoke::new(eye.at - target.at);
        while let Some(sector) = visited.pending.pop() {
            if sector == target.sector {
                return true;
            }
            for beyond in self.neighbours(sector, gates, CollisionMask::SIGHT) {
                if visited.mark(beyond)
                    && spoke.touches(Offset::new(self.sector(beyond).bounds, target.at))
                {
                    visited.pending.push(beyond);
                }
            }
        }
        false
    }

    /// The answer that a robot gets: the chain, with its "yes" confirmed by the exact test. In play,
    /// a [`SightBatch`](super::SightBatch) gives the same for all of a ship's watchers at once.
    #[inline]
    pub fn sight_robot(
        &self,
        eye: Place,
        target: Place,
        gates: &Gates,
        visited: &mut VisitedSet,
    ) -> bool {
        self.sight_spheres(eye, target, gates, visited) && self.sight_exact(eye, target, gates)
    }

    /// The sectors of a whole chain from the eye to the target. Where there is none: those on the
    /// shortest way between them, as far as the first that the line misses or a door shuts off,
    /// and then that one.
    pub fn explain_chain(
        &self,
        eye: Place,
        target: Place,
        gates: &Gates,
    ) -> (Vec<SectorId>, Option<SectorId>) {
        let linked = |from: SectorId, to: SectorId| {
            self.line_touches_sphere(eye, target, to)
                && self.neighbours(from, gates, CollisionMask::SIGHT).any(|beyond| beyond == to)
        };
        let way = |allowed: &dyn Fn(SectorId, SectorId) -> bool| {
            let (mut came_from, mut queue) =
                (BTreeMap::from([(eye.sector, None)]), VecDeque::from([eye.sector]));
            while let Some(sector) =
                queue.pop_front().filter(|_| !came_from.contains_key(&target.sector))
            {
                for beyond in self
                    .neighbours(sector, gates, CollisionMask::empty())
                    .filter(|&beyond| allowed(sector, beyond))
                {
                    came_from.entry(beyond).or_insert_with(|| {
                        queue.push_back(beyond);
                        Some(sector)
                    });
                }
            }
            came_from.get(&target.sector)?;
            let backward: Vec<_> =
                std::iter::successors(Some(target.sector), |sector| came_from[sector]).collect();
            Some(backward.into_iter().rev().collect::<Vec<_>>())
        };
        let mut way = way(&linked)
            .or_else(|| way(&|_, _| true))
            .unwrap_or_else(|| vec![eye.sector, target.sector]);
        let whole = 1 + way.windows(2).take_while(|pair| linked(pair[0], pair[1])).count();
        let broken = way.get(whole).copied();
        way.truncate(whole);
        (way, broken)
    }

    fn line_touches_sphere(&self, eye: Place, target: Place, sector: SectorId) -> bool {
        Spoke::new(eye.at - target.at).touches(Offset::new(self.sector(sector).bounds, target.at))
    }
}
