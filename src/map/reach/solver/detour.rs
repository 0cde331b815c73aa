//! Whether the ship can fly round a prop that blocks a portal.

use winze_world::{FaceId, SectorId};

use super::geometry::find_paths;
use crate::Level;
use crate::tuning::SHIP;

/// The longest path that counts as flying round a prop, in units.
const MAX_DETOUR: f32 = 250.0;

impl Level {
    /// Whether the sectors on both sides of `portal` are connected by a short path without it. A
    /// sector that a prop fills stands for its neighbours.
    pub(crate) fn has_detour(&self, portal: FaceId) -> bool {
        let (world, waypoints) = (self.world(), self.waypoints());
        let is_open = |face| waypoints.point(face).is_some();
        let is_filled = |sector: SectorId| {
            let room = world.make_room(world.centre(sector), SHIP.radius, &waypoints.gates);
            room.is_none_or(|room| room.sector != sector)
                && !world.numbered_faces(sector).any(|(face, _)| is_open(face))
        };
        let mut ends = Vec::new();
        for side in world.face(portal).link.into_iter().chain([portal]) {
            if is_filled(side.sector) {
                let neighbours = world.faces(side.sector).iter().filter_map(|face| face.link);
                ends.extend(
                    neighbours.map(|back| back.sector).filter(|&sector| !is_filled(sector)),
                );
            } else {
                ends.push(side.sector);
            }
        }
        let Some(&start) = ends.first() else { return true };
        let paths = find_paths(self, world.centre(start), MAX_DETOUR, is_open);
        ends.iter().all(|&end| paths.iter().any(|path| path.end.sector == end))
    }
}
