//! The steps by which a mine grows. Each either fits, or leaves nothing behind.

use std::ops::Range;

use glam::Vec3;
use winze_world::math::{Sphere, mean};
use winze_world::{FaceId, SectorId};

use super::claims::touch;
use super::forms::{RoomForm, TunnelForm};
use super::{Generator, Room};
use crate::build::{Chamber, Lining, MOUTH, Outline};
use crate::{Barrier, BarrierKind, Key, Material};

/// The sectors at a tunnel's end that may lie in the sphere round its room.
const DOORSTEP: usize = 4;
const TUNNEL_RADIUS: f32 = 18.0;
/// How far apart the middles of two rooms may be for a loop, in units.
const LONGEST_LOOP: f32 = 430.0;
pub const EXIT_SECTORS: usize = 3;

impl Generator {
    /// A free wall of a room: the best of a few by `merit`, which is given its middle and its way out.
    pub(super) fn port(
        &mut self,
        room: usize,
        tries: usize,
        merit: impl Fn(Vec3, Vec3) -> f32,
    ) -> Option<FaceId> {
        let (map, ports) = (&self.map, &mut self.rooms[room].ports);
        ports.retain(|&port| map.face(port).link.is_none());
        let picks = (0..tries.min(ports.len() * 3)).map(|_| ports[self.rng.below(ports.len())]);
        let rated = picks.map(|port| {
            (port, merit(mean(&map.corners(map.face(port))), -map.normal(map.face(port))))
        });
        rated.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(port, _)| port)
    }

    /// Keeps what `dig` does if that succeeds, and leaves `reserve` sectors of the mine's size.
    pub(super) fn attempt<T>(
        &mut self,
        walls: &[FaceId],
        reserve: usize,
        dig: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let before = self.map.checkpoint(walls);
        let dug = dig(self).filter(|_| self.map.sector_count() + reserve <= self.size);
        if dug.is_none() {
            self.map.go_back(before);
        }
        dug
    }

    pub(super) fn sphere(&self, sector: SectorId) -> Sphere {
        Sphere { centre: self.map.centre(sector).at, radius: TUNNEL_RADIUS }
    }

    pub(super) fn is_clear(&self, tunnel: &[SectorId], from: usize, to: Option<usize>) -> bool {
        let except = |index: usize| {
            if index < DOORSTEP.min(tunnel.len().div_ceil(2)) || to.is_none() {
                (index < DOORSTEP).then_some(from)
            } else {
                to.filter(|_| index + DOORSTEP >= tunnel.len())
            }
        };
        self.is_cramped
            || tunnel
                .iter()
                .enumerate()
                .skip(1)
                .all(|(index, &sector)| self.claims.is_free(self.sphere(sector), except(index)))
    }

    fn claim_tunnel(&mut self, tunnel: &[SectorId], room: usize) {
        for &sector in tunnel.iter().skip(1) {
            self.claims.add(self.sphere(sector), None);
        }
        self.rooms[room].tunnels.extend(tunnel.iter().skip(2));
    }

    fn bounds(&self, sectors: Range<SectorId>) -> Sphere {
        let corners: Vec<Vec3> =
            sectors.flat_map(|sector| self.map.outlines(sector)).flatten().collect();
        Sphere::around(&corners)
    }

    pub(super) fn add_room(
        &mut self,
        chamber: Chamber,
        form: &RoomForm,
        parent: Option<usize>,
        zone: usize,
        length: f32,
    ) -> usize {
        let (bounds, number) = (self.bounds(chamber.sectors()), self.rooms.len());
        self.claims.add(bounds, Some(number));
        form.dress(&mut self.map, &chamber, &self.theme, &mut self.rng);
        let depth = parent
            .map_or(0.0, |parent| self.rooms[parent].depth + self.rooms[parent].bounds.radius)
            + length
            + bounds.radius;
        let is_dry = |&wall: &FaceId| self.map.face(wall).surface != self.theme.pool;
        let ports = chamber.walls().filter(is_dry).collect();
        self.rooms.push(Room {
            chamber,
            bounds,
            ports,
            parent,
            zone,
            depth,
            tunnels: Vec::new(),
            dens: Vec::new(),
            neighbours: parent.into_iter().collect(),
        });
        if let Some(parent) = parent {
            self.rooms[parent].neighbours.push(number);
        }
        number
    }

    /// A tunnel from a room to a new one. Where that is in a later zone, it has that zone's door.
    pub(super) fn branch(
        &mut self,
        parent: usize,
        zone: usize,
        form: RoomForm,
        reserve: usize,
    ) -> Option<usize> {
        let (port, lining) =
            (self.port(parent, 1, |_, _| 0.0)?, TunnelForm::any(&self.theme, &mut self.rng));
        let key = (zone > self.rooms[parent].zone).then(|| super::KEYS[zone - 1].0);
        let (chamber, tunnel) = self.attempt(&[port], reserve, |this| {
            let mut tunnel = this.map.dig(port, lining.lining).ok()?;
            let door = tunnel.reshape(&lining.outline, MOUTH).ok()?.end();
            if !this.is_cramped {
                TunnelForm::wander(tunnel.extrude(24.0, 1).ok()?, &mut this.rng).ok()?;
            }
            let heading = tunnel.orientation() * Vec3::NEG_Z;
            let entry = if heading.y.abs() > 0.7 {
                Vec3::NEG_Y * heading.y.signum()
            } else {
                (this.rng.in_cube() * 0.5).with_z(1.0)
            };
            let chamber = tunnel.open_into(&form.shape, form.lining, entry).ok()?;
            lining.light(&mut tunnel);
            let tunnel: Vec<SectorId> = tunnel.sectors().map(|(sector, _)| sector).collect();
            let bounds = this.bounds(chamber.sectors());
            let mut far_end = tunnel.iter().rev().skip(DOORSTEP + 1);
            let has_room = this.claims.is_free(bounds, None)
                && !far_end.any(|&sector| touch(this.sphere(sector), bounds));
            this.hang_door(door, key);
            (this.is_cramped || (has_room && this.is_clear(&tunnel, parent, None)))
                .then_some((chamber, tunnel))
        })?;
        let room = self.add_room(chamber, &form, Some(parent), zone, tunnel.len() as f32 * 20.0);
        self.claim_tunnel(&tunnel, room);
        Some(room)
    }

    fn hang_door(&mut self, portal: FaceId, key: Option<Key>) {
        match key {
            Some(key) => self.map.bar(portal, Barrier::keyed(key), Material::Door),
            None if self.rng.chance(self.theme.built * 0.4) => {
                self.map.bar(portal, BarrierKind::Door, Material::Door)
            }
            None => {}
        }
    }

    /// A second way from a room to another of its zone.
    pub(super) fn close_loop(&mut self, room: usize, reserve: usize) -> Option<()> {
        let (Room { bounds, zone, neighbours, .. }, rooms) = (&self.rooms[room], &self.rooms);
        let is_fit = |&other: &usize| {
            other != room
                && rooms[other].zone == *zone
                && !neighbours.contains(&other)
                && rooms[other].bounds.centre.distance(bounds.centre) < LONGEST_LOOP
        };
        let near: Vec<usize> = self
            .claims
            .rooms_near(Sphere { radius: LONGEST_LOOP * 0.7, ..*bounds })
            .filter(is_fit)
            .collect();
        let other = *near.get(self.rng.below(near.len().max(1)))?;
        let [from, to] = [[room, other], [other, room]].map(|[own, far]| {
            let far = self.rooms[far].bounds.centre;
            self.port(own, 8, |at, out| out.dot((far - at).normalize_or_zero()))
        });
        let (from, to, form) = (from?, to?, TunnelForm::any(&self.theme, &mut self.rng));
        let tunnel = self.attempt(&[from, to], reserve, |this| {
            let mut tunnel = this.map.dig(from, form.lining).ok()?;
            form.light(tunnel.reshape(&form.outline, MOUTH).ok()?.lead_to(to).ok()?);
            let tunnel: Vec<SectorId> = tunnel.sectors().map(|(sector, _)| sector).collect();
            this.is_clear(&tunnel, room, Some(other)).then_some(tunnel)
        })?;
        self.claim_tunnel(&tunnel, room);
        self.rooms[room].neighbours.push(other);
        self.rooms[other].neighbours.push(room);
        Some(())
    }

    /// A dead end of exactly this many sectors, mostly hidden. Gives its last sector.
    pub(super) fn hide_cache(&mut self, room: usize, sectors: usize) -> Option<SectorId> {
        let (port, theme) = (self.port(room, 1, |_, _| 0.0)?, self.theme);
        let tunnel = self.attempt(&[port], 0, |this| {
            let mut tunnel = this.map.dig(port, theme.raw()).ok()?;
            tunnel.reshape(&Outline::regular(6, 14.0), MOUTH).ok()?.line(Lining::all(theme.vein));
            match this.rng.below(3) {
                0 => tunnel.bar(BarrierKind::Illusion, theme.wall()),
                1 => tunnel.bar(BarrierKind::Door, theme.wall()),
                _ => tunnel.bar(BarrierKind::Blastable, Material::Rubble),
            };
            tunnel
                .bend(this.rng.direction(), 14.0 * (sectors - 1) as f32, 70.0, sectors - 1)
                .ok()?;
            let tunnel: Vec<SectorId> = tunnel.sectors().map(|(sector, _)| sector).collect();
            this.is_clear(&tunnel, room, None).then_some(tunnel)
        })?;
        for &sector in tunnel.iter() {
            self.claims.add(self.sphere(sector), None);
        }
        tunnel.last().copied()
    }

    pub(super) fn dig_exit(&mut self, room: usize) -> Option<()> {
        let port = self.port(room, 1, |_, _| 0.0)?;
        let tunnel = self.attempt(&[port], 0, |this| {
            let mut tunnel = this.map.dig(port, Lining::all(Material::Concrete)).ok()?;
            let porch = tunnel.reshape(&Outline::bevelled(26.0, 22.0, 6.0), MOUTH).ok()?.end();
            tunnel.bar(Barrier::locked(), Material::Door.tinted(0x50_ff70)).exit();
            let outside = tunnel.extrude(50.0, EXIT_SECTORS - 1).ok()?.end();
            let tunnel: Vec<SectorId> = tunnel.sectors().map(|(sector, _)| sector).collect();
            this.map.paint(outside, Material::Daylight);
            for face in (2..this.map.faces(porch.sector).count() as u32)
                .map(|face| FaceId { face, ..porch })
            {
                if this.map.face(face).corners.len() == 4 {
                    this.map.decorate(face, Material::Strip.tinted(0x50_ff70));
                }
            }
            this.is_clear(&tunnel, room, None).then_some(tunnel)
        })?;
        for &sector in tunnel.iter() {
            self.claims.add(self.sphere(sector), None);
        }
        Some(())
    }
}
