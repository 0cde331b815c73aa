//! Where several ships start. A map's own starts come first, and more are found where it has too few.

use glam::Vec3;
use winze_world::{CollisionMask, Place, SectorId, math};

use super::reach::{FlowField, Situation};
use super::{Keys, Level, Pose};
use crate::tuning::{MAX_PLAYERS, SHIP};

/// The least distance between two starts that are found, in units.
const SPACING: f32 = SHIP.radius * 2.2;
/// A dogfight has at least this many starts, so that a new ship can be put far from its rivals.
const FEWEST_DOGFIGHT_STARTS: usize = 6;
/// Starts are looked for in this many sectors, the nearest to the entrance. In a vast mine, ships
/// that were spread over all of it would never meet.
const SECTORS_SEARCHED: usize = 300;
/// How far a ship that is given a start looks for an open view, in units.
const OUTLOOK: f32 = 200.0;

impl Level {
    /// In a mine with no room for more, several players share a start.
    pub fn coop_start(&self, player: usize) -> Pose {
        if player == 0 {
            return self.start();
        }
        let starts = self.cache.coop_starts.get_or_init(|| self.find_coop_starts());
        starts[player % starts.len()]
    }

    /// At least one for each player, if the mine has the room.
    pub fn dogfight_starts(&self, players: usize) -> &[Pose] {
        let starts = self.cache.dogfight_starts.get_or_init(|| self.find_dogfight_starts());
        let wanted = players.max(FEWEST_DOGFIGHT_STARTS).max(1 + self.map().dogfight_starts.len());
        &starts[..wanted.min(starts.len())]
    }

    /// The level's start, and those of `more` where the ship fits and no other is already.
    fn given_starts(&self, more: &[Pose]) -> Vec<Pose> {
        let mut starts = vec![self.start()];
        for pose in more {
            if let Some(place) = self.room_for_ship(pose.place)
                && is_free(&starts, place)
            {
                starts.push(Pose { place, ..*pose });
            }
        }
        starts
    }

    fn room_for_ship(&self, place: Place) -> Option<Place> {
        self.world().make_room(place, SHIP.radius, self.gates())
    }

    /// The sectors that a ship with these keys can fly to from the start, the nearest first.
    fn reachable_sectors(&self, keys: Keys) -> Vec<SectorId> {
        let situation = Situation { keys, ..Situation::at_start(self) };
        let field = FlowField::outward(self, self.start().place, |face| {
            situation.crossing_cost(self, face)
        });
        let distance = |sector| field.distance(self.world().centre(sector));
        let mut sectors: Vec<SectorId> =
            self.world().sector_ids().filter(|&sector| distance(sector).is_some()).collect();
        sectors.sort_by_key(|&sector| distance(sector).map(f32::to_bits));
        sectors.truncate(SECTORS_SEARCHED);
        sectors
    }

    /// Close behind and beside the first ship, facing as it does.
    fn find_coop_starts(&self) -> Vec<Pose> {
        let (world, first) = (self.world(), self.start());
        let mut starts = self.given_starts(&self.map().coop_starts);
        let anchors =
            self.reachable_sectors(Keys::default()).into_iter().map(|sector| world.centre(sector));
        for anchor in [first.place].into_iter().chain(anchors) {
            for side in [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::Y, Vec3::NEG_Y] {
                if starts.len() >= MAX_PLAYERS {
                    return starts;
                }
                let offset = first.orientation() * side * (SPACING + 0.1);
                let is_open = world
                    .sweep(anchor, offset, SHIP.radius, self.gates(), CollisionMask::BODIES)
                    .is_none();
                if is_open
                    && world.gates_crossed(anchor, anchor.at + offset).is_empty()
                    && let Some(place) =
                        self.room_for_ship(world.move_through_portals(anchor, anchor.at + offset))
                    && is_free(&starts, place)
                {
                    starts.push(Pose { place, ..first });
                }
            }
        }
        starts
    }

    /// Each further start is as far as it can be from all before it.
    fn find_dogfight_starts(&self) -> Vec<Pose> {
        let mut starts = self.given_starts(&self.map().dogfight_starts);
        let centres =
            self.reachable_sectors(Keys::ALL).into_iter().map(|sector| self.world().centre(sector));
        let spots: Vec<Place> = centres.filter_map(|centre| self.room_for_ship(centre)).collect();
        while starts.len() < MAX_PLAYERS {
            let furthest = spots.iter().max_by_key(|&&spot| gap(&starts, spot).to_bits());
            let Some(&place) = furthest.filter(|&&spot| is_free(&starts, spot)) else { break };
            starts.push(self.facing_open_space(place));
        }
        // A mine of a few large sectors has more room than it has centres.
        for pose in self.find_coop_starts() {
            if starts.len() < MAX_PLAYERS && is_free(&starts, pose.place) {
                starts.push(pose);
            }
        }
        starts
    }

    /// Looks through the portal that has the longest view.
    fn facing_open_space(&self, place: Place) -> Pose {
        let world = self.world();
        let portals = world.faces(place.sector).iter().filter(|face| face.link.is_some());
        let directions = portals.filter_map(|face| (face.centre - place.at).try_normalize());
        let view = |&direction: &Vec3| {
            world
                .trace(place, place.at + direction * OUTLOOK, self.gates(), CollisionMask::SIGHT)
                .fraction
                .to_bits()
        };
        let forward = directions.max_by_key(view).unwrap_or(Vec3::NEG_Z);
        Pose::new(place, forward, math::facing(forward, Vec3::Y) * Vec3::Y)
    }
}

/// The distance to the nearest start.
fn gap(starts: &[Pose], place: Place) -> f32 {
    starts.iter().map(|start| start.place.at.distance(place.at)).fold(f32::MAX, f32::min)
}

fn is_free(starts: &[Pose], place: Place) -> bool {
    gap(starts, place) >= SPACING
}
