//! The bays, round a corner from a room, where packs sleep until they are called.

use glam::Vec3;
use winze_world::SectorId;
use winze_world::math::Sphere;

use super::{Generator, PATIENCE};
use crate::build::{Lining, MOUTH, Outline};
use crate::{Material, Surface};

pub const DEN_SECTORS: usize = 7;
/// As in the campaign, a den's mouth has the colour of a call.
const DEN_LIGHT: Surface = Material::Strip.tinted(0xa0_60ff);
const BAY_RADIUS: f32 = 36.0;

impl Generator {
    /// Shares them out over all rooms but the first, from the last back.
    pub(super) fn dig_dens(&mut self, count: usize) {
        let rooms = self.rooms.len() - 1;
        for den in 0..count.min(rooms * 2) {
            let room = rooms - den * rooms / count.min(rooms * 2);
            if let Some(bay) = (0..PATIENCE).find_map(|_| self.dig_den(room)) {
                self.rooms[room].dens.push(bay);
            }
        }
    }

    fn dig_den(&mut self, room: usize) -> Option<SectorId> {
        let port = self.port(room, 1, |_, _| 0.0)?;
        let (tunnel, bay) = self.attempt(&[port], 0, |this| {
            let lining =
                Lining::new(Material::Floor, Material::Ribs.tinted(0x68_6478), Material::Pipes);
            let mut tunnel = this.map.dig(port, lining).ok()?;
            tunnel
                .reshape(&Outline::bevelled(26.0, 22.0, 6.0), MOUTH)
                .ok()?
                .extrude(14.0, 1)
                .ok()?;
            tunnel.bend(this.rng.direction(), 84.0, 30.0, 3).ok()?;
            tunnel
                .reshape(&Outline::bevelled(46.0, 36.0, 6.0), MOUTH)
                .ok()?
                .extrude(38.0, 1)
                .ok()?;
            let dug: Vec<_> = tunnel.sectors().collect();
            for (index, way) in [(1, Vec3::X), (1, Vec3::NEG_X), (DEN_SECTORS - 1, Vec3::Y)] {
                let (sector, orientation) = dug[index];
                this.map.decorate(this.map.face_towards(sector, orientation * way), DEN_LIGHT);
            }
            let tunnel: Vec<SectorId> = dug.into_iter().map(|(sector, _)| sector).collect();
            let bay = Sphere { radius: BAY_RADIUS, ..this.sphere(*tunnel.last()?) };
            (this.is_clear(&tunnel, room, None) && this.claims.is_free(bay, None))
                .then_some((tunnel, bay))
        })?;
        for &sector in &tunnel {
            self.claims.add(self.sphere(sector), None);
        }
        self.claims.add(bay, None);
        tunnel.last().copied()
    }
}
