use super::SectorId;

/// Working memory for a flood over sectors. Reusing one makes the flood free of allocation, and
/// its cost independent of the size of the world.
#[derive(Clone, Debug, Default)]
pub struct VisitedSet {
    stamps: Vec<u32>,
    stamp: u32,
    /// Sectors that the flood has still to visit.
    pub(super) pending: Vec<SectorId>,
}

impl VisitedSet {
    /// Forgets every mark.
    #[inline]
    pub fn reset(&mut self, sector_count: usize) {
        if self.stamps.len() != sector_count || self.stamp == u32::MAX {
            self.stamps = vec![0; sector_count];
            self.stamp = 0;
        }
        self.stamp += 1;
        self.pending.clear();
    }

    /// True if the sector was not marked before.
    #[inline]
    pub fn mark(&mut self, sector: SectorId) -> bool {
        std::mem::replace(&mut self.stamps[sector as usize], self.stamp) != self.stamp
    }

    /// Whether `sector` has been marked since the last [`reset`](Self::reset).
    #[inline]
    pub fn is_marked(&self, sector: SectorId) -> bool {
        self.stamps.get(sector as usize) == Some(&self.stamp)
    }
}
