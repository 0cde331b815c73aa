//! Puts pickups in a generated mine, richer the deeper they lie.

use glam::Vec3;
use winze_world::{Place, SectorId};

use super::{Generator, KEYS, tidy};
use crate::build::{Lining, rounded};
use crate::{Item, Material, Pickup, Pose, Thing};

const ARMS: [Pickup; 10] = {
    use Pickup::*;
    [Laser, RapidGun, RocketPack, Spread, Laser, HomingPack, QuadLaser, Plasma, Laser, Splitter]
};
const SUPPLIES: [Pickup; 8] = {
    use Pickup::*;
    [Shield, Shield, Shield, Energy, Energy, Energy, Ammo, Rocket]
};
const TREASURES: [Pickup; 8] = {
    use Pickup::*;
    [Life, HeavyMissile, Invulnerability, Cloak, Charge, Splitter, Mines, FullMap]
};

impl Generator {
    fn put(&mut self, item: Item, sector: SectorId) {
        let centre = self.map.centre(sector);
        let place = tidy(Place { at: centre.at + self.rng.in_ball() * 2.5, ..centre });
        let forward =
            rounded((self.rng.direction() * Vec3::new(1.0, 0.3, 1.0)).normalize_or(Vec3::X));
        self.map.things.push(Thing::new(item, Pose::new(place, forward, Vec3::Y)));
    }

    fn put_in_room(&mut self, item: Item, room: usize) {
        let sector = self.rooms[room].chamber.sector(self.rng.in_cube() * 0.7);
        self.put(item, sector);
    }

    pub(super) fn put_treasure(&mut self, sector: SectorId) {
        let treasure = TREASURES[self.rng.below(TREASURES.len())];
        self.put(Item::Pickup(treasure), sector);
    }

    pub(super) fn stock(&mut self, reactor: usize, robots: usize) {
        let place = tidy(self.map.centre(self.rooms[reactor].chamber.sector(Vec3::ZERO)));
        self.map.things.push(Thing::new(Item::Reactor, Pose::new(place, Vec3::NEG_Z, Vec3::Y)));
        let mut order: Vec<usize> = (0..self.rooms.len()).collect();
        order.sort_by_key(|&room| (self.rooms[room].zone, self.rooms[room].depth.to_bits()));
        self.put_keys(&order);
        for (rank, &room) in order.iter().enumerate() {
            let arms =
                |rank: usize| rank * ARMS.len() / order.len().clamp(ARMS.len() / 2, 2 * ARMS.len());
            for arm in arms(rank)..arms(rank + 1) {
                self.put_in_room(Item::Pickup(ARMS[arm % ARMS.len()]), room);
            }
            for _ in
                0..1 + self.rooms[room].dens.len() + self.rooms[room].chamber.sectors().len() / 20
            {
                let supply = SUPPLIES[self.rng.below(SUPPLIES.len())];
                self.put_in_room(Item::Pickup(supply), room);
            }
            if room > 0 && self.rooms[room].neighbours.len() == 1 && room != reactor {
                self.put_in_room(Item::Hostage, room);
            }
            if let Some(&sector) = self.rooms[room].tunnels.last().filter(|_| rank % 6 == 3) {
                self.map.make_recharge_room(sector);
                self.map.reline(sector, Lining::all(Material::Energy));
            }
        }
        self.put_robots(&order, robots);
    }

    /// Each key lies in the zone before its door, at the deepest dead end that does not lead there.
    fn put_keys(&mut self, order: &[usize]) {
        for (zone, &(_, key)) in KEYS.iter().enumerate() {
            let rooms = &self.rooms;
            let leads_on =
                |room: usize| rooms[room].neighbours.iter().any(|&next| rooms[next].zone > zone);
            let hiding = order
                .iter()
                .filter(|&&room| rooms[room].zone == zone)
                .max_by_key(|&&room| !leads_on(room));
            if let Some(&room) = hiding.filter(|_| rooms.iter().any(|room| room.zone > zone)) {
                self.put_in_room(Item::Pickup(key), room);
            }
        }
    }
}
