//! Which sectors of a vast mine have scenery. It begins round the ship, and only ever grows.

use winze_map::Level;
use winze_world::{CollisionMask, Flood, Gates, Place, SectorId, World};

/// A mine with more sectors than this is vast.
const MOST_BUILT_AT_ONCE: usize = 6000;

/// How well inside the covered part a sector lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Depth {
    Outside,
    /// It is built only for the light that it throws on the others. Its own lacks some.
    Fringe,
    /// It looks as it would if the whole mine were built.
    Finished,
    /// So does all that is likely to be seen from it for some seconds.
    Core,
}

/// How far each depth reaches, in units along the way. The fringe is wider than two bounces of light and a lamp's range.
const REACHES: [(Depth, f32); 3] =
    [(Depth::Core, 350.0), (Depth::Finished, 900.0), (Depth::Fringe, 1200.0)];

/// A depth for each sector. By default there are none, and the whole level is covered.
#[derive(Clone, Debug, Default)]
pub struct Coverage(Vec<Depth>);

/// An arena is one room, and is all in view.
pub(super) fn is_vast(level: &Level) -> bool {
    level.world().sector_count() > MOST_BUILT_AT_ONCE && level.layout().is_none()
}

impl Coverage {
    /// All of a level, unless it is vast.
    pub fn around(level: &Level, place: Place) -> Self {
        let count = if is_vast(level) { level.world().sector_count() } else { 0 };
        Self(vec![Depth::Outside; count]).widened(level.world(), &[place])
    }

    /// With these places in its core too.
    pub fn widened(&self, world: &World, places: &[Place]) -> Self {
        if self.is_whole() {
            return Self::default();
        }
        let (mut flood, mut depths) = (Flood::default(), self.0.clone());
        flood.clear(world);
        flood.add(
            world,
            places.iter().copied(),
            REACHES[2].1,
            &Gates::default(),
            CollisionMask::empty(),
        );
        for &sector in flood.reached() {
            let travelled = flood.arrival(sector).map_or(0.0, |arrival| arrival.travelled);
            let depth =
                REACHES.iter().find(|own| travelled <= own.1).map_or(Depth::Fringe, |own| own.0);
            depths[sector as usize] = depths[sector as usize].max(depth);
        }
        let is_most =
            depths.iter().filter(|&&depth| depth > Depth::Outside).count() * 2 > depths.len();
        if is_most { Self::default() } else { Self(depths) }
    }

    pub fn is_whole(&self) -> bool {
        self.0.is_empty()
    }

    fn depth(&self, sector: SectorId) -> Depth {
        self.0.get(sector as usize).copied().unwrap_or(Depth::Core)
    }

    pub(super) fn builds(&self, sector: SectorId) -> bool {
        self.depth(sector) >= Depth::Fringe
    }

    pub fn shows(&self, sector: SectorId) -> bool {
        self.depth(sector) >= Depth::Finished
    }

    pub fn has_in_core(&self, sector: SectorId) -> bool {
        self.depth(sector) == Depth::Core
    }

    pub(super) fn sectors(&self, world: &World) -> impl Iterator<Item = SectorId> + Clone {
        world.sector_ids().filter(|&sector| self.builds(sector))
    }
}
