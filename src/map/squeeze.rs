//! Slanted passages that are narrower than the ship, and that Descent lets it through all the same.
//!
//! Descent tests the ship only against the sides of the segments that it is in and about to enter. So it
//! passes wherever the openings are wide enough, though the walls between them lean closer together.

use winze_world::math::{nearest_on_segment, polygon};
use winze_world::{CollisionMask, Face, Gates, Place, SectorId};

use super::Level;
use crate::tuning::SHIP;

/// The ship's radius in such a passage, in units. The narrowest that people have flown is 8 wide.
const SQUEEZED: f32 = 3.9;
/// A body at rest keeps this far from the rock, besides its radius.
const MARGIN: f32 = 0.004;

impl Level {
    pub(crate) fn is_tight(&self, sector: SectorId) -> bool {
        self.tight_sectors().get(sector as usize) == Some(&true)
    }

    /// The radius with which the ship gets between two sectors.
    pub(crate) fn passing_radius(&self, sectors: [SectorId; 2]) -> f32 {
        if sectors.into_iter().any(|sector| self.is_tight(sector)) { SQUEEZED } else { SHIP.radius }
    }

    /// The radius with which a ship here meets rock. It grows again as there is room.
    pub fn ship_radius(&self, place: Place) -> f32 {
        if self.tight_sectors().is_empty() {
            return SHIP.radius;
        }
        let (world, reach) = (self.world(), SHIP.radius + MARGIN);
        let near =
            world.sectors_touched(place, reach + 2.0, &Gates::default(), CollisionMask::empty());
        match world.clearance(place, reach) {
            _ if near.into_iter().any(|sector| self.is_tight(sector)) => SQUEEZED,
            room if room < SHIP.radius => (room - MARGIN).max(SQUEEZED),
            _ => SHIP.radius,
        }
    }

    fn tight_sectors(&self) -> &[bool] {
        self.cache.tight_sectors.get_or_init(|| {
            if !self.ruleset().ships_fit_narrow_sectors {
                return Vec::new();
            }
            let sectors = self.world().sector_ids();
            let tight = Vec::from_iter(sectors.map(|sector| self.is_slanted_and_narrow(sector)));
            if tight.contains(&true) { tight } else { Vec::new() }
        })
    }

    fn is_slanted_and_narrow(&self, sector: SectorId) -> bool {
        let (world, centre) = (self.world(), self.world().centre(sector));
        let is_wide = |face: &&Face| {
            let is_clear =
                |(a, b)| nearest_on_segment(face.centre, a, b).distance(face.centre) >= SHIP.radius;
            face.link.is_some() && polygon::edges(world.corners(face)).all(is_clear)
        };
        let has_room = |radius| {
            let room = world.make_room(centre, radius, &Gates::default());
            room.is_some_and(|room| room.at.distance(centre.at) < SHIP.radius)
        };
        world.faces(sector).iter().filter(is_wide).count() >= 2
            && !has_room(SHIP.radius)
            && has_room(SQUEEZED)
    }
}
