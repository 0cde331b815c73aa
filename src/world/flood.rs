//! How something that turns corners, such as sound, spreads from portal to portal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::{CollisionMask, FaceId, Gates, Place, SectorId, VisitedSet, World};

/// How it got to a sector.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// Which source it came from, counted in the order that they were added.
    pub source: u32,
    /// The sector's own face that it came in by; `None` where it began.
    pub through: Option<FaceId>,
    /// The middle of that face, or the source itself.
    pub from: Vec3,
    /// The length of the way from the source to `from`, in units.
    pub travelled: f32,
}

impl Arrival {
    /// The length of the whole way from the source to a point in this sector.
    #[inline]
    pub fn distance_to(&self, point: Vec3) -> f32 {
        self.travelled + self.from.distance(point)
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// From the earliest source that got here.
    first: Arrival,
    /// From the nearest source so far. A later one goes on only where it is nearer.
    nearest: Arrival,
}

/// The shortest ways out from one source, or from several in order of rank.
#[derive(Clone, Debug, Default)]
pub struct Flood {
    visited: VisitedSet,
    entries: Vec<Entry>,
    reached: Vec<SectorId>,
    sources: u32,
    /// Distances are never negative, so their bits sort as they do.
    frontier: BinaryHeap<Reverse<(u32, SectorId)>>,
}

impl Flood {
    /// Starts afresh from one source.
    #[inline]
    pub fn fill(
        &mut self,
        world: &World,
        source: Place,
        range: f32,
        gates: &Gates,
        mask: CollisionMask,
    ) {
        self.clear(world);
        self.add(world, [source], range, gates, mask);
    }

    /// Keeps the sources that are added from here on out of a sector. Every point in it is infinitely far.
    #[inline]
    pub fn close(&mut self, sector: SectorId) {
        let shut = Arrival { source: 0, through: None, from: Vec3::INFINITY, travelled: 0.0 };
        self.visited.mark(sector);
        self.entries[sector as usize] = Entry { first: shut, nearest: shut };
    }

    /// Removes all sources and arrivals, and sizes the flood for `world`.
    #[inline]
    pub fn clear(&mut self, world: &World) {
        let nowhere = Arrival { source: 0, through: None, from: Vec3::ZERO, travelled: 0.0 };
        self.visited.reset(world.sector_count());
        self.entries.resize(world.sector_count(), Entry { first: nowhere, nearest: nowhere });
        self.reached.clear();
        self.sources = 0;
    }

    /// Adds sources of equal rank. A sector keeps the nearest of the first that reach it.
    pub fn add(
        &mut self,
        world: &World,
        sources: impl IntoIterator<Item = Place>,
        range: f32,
        gates: &Gates,
        mask: CollisionMask,
    ) {
        let rank = self.sources;
        for Place { sector, at } in sources {
            self.offer(
                sector,
                Arrival { source: self.sources, through: None, from: at, travelled: 0.0 },
                rank,
            );
            self.sources += 1;
        }
        while let Some(Reverse((travelled, sector))) = self.frontier.pop() {
            let arrival = self.entries[sector as usize].nearest;
            if arrival.travelled.to_bits() != travelled {
                continue;
            }
            for face in world.faces(sector) {
                let Some(beyond) = face.passage(gates, mask) else { continue };
                let travelled = arrival.distance_to(face.centre);
                if travelled <= range {
                    self.offer(
                        beyond,
                        Arrival { through: face.link, from: face.centre, travelled, ..arrival },
                        rank,
                    );
                }
            }
        }
    }

    /// `rank` is the number of the first source of the present rank.
    fn offer(&mut self, sector: SectorId, arrival: Arrival, rank: u32) {
        let entry = &mut self.entries[sector as usize];
        if self.visited.mark(sector) {
            self.reached.push(sector);
        } else if entry.nearest.travelled <= arrival.travelled {
            return;
        } else if entry.first.source < rank {
            entry.nearest = arrival;
            return self.frontier.push(Reverse((arrival.travelled.to_bits(), sector)));
        }
        *entry = Entry { first: arrival, nearest: arrival };
        self.frontier.push(Reverse((arrival.travelled.to_bits(), sector)));
    }

    /// Returns how the flood entered `sector`, or `None` if it did not reach it.
    #[inline]
    pub fn arrival(&self, sector: SectorId) -> Option<&Arrival> {
        self.visited.is_marked(sector).then(|| &self.entries[sector as usize].first)
    }

    /// The portals that lead from a sector back towards a source.
    pub fn way_back<'a>(
        &'a self,
        world: &'a World,
        sector: SectorId,
    ) -> impl Iterator<Item = FaceId> + 'a {
        let portal = |sector: SectorId| self.arrival(sector)?.through;
        std::iter::successors(portal(sector), move |&face| portal(world.face(face).link?.sector))
    }

    /// Returns the sectors that the flood has reached.
    #[inline]
    pub fn reached(&self) -> &[SectorId] {
        &self.reached
    }
}
