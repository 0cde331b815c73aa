//! What runs along a tunnel, and what stands in it now and then.

use glam::Vec3;
use winze_world::math::{area_vector, polygon};
use winze_world::{FaceId, SectorId};

use super::{DEN_VIOLET, Dresser, Site, Wall};
use crate::PropKind::{self, *};
use crate::tuning::SHIP;
use crate::{Material, Pose, Prop};

/// The least distances between two supports and between two beacons, in units.
const SUPPORT_SPACING: f32 = 17.0;
const BEACON_SPACING: f32 = 58.0;
/// A sector flares if one of its ends has this many times the other's area.
const FLARE: f32 = 1.4;

/// One sector of a tunnel.
struct Section {
    /// The way in from the sectors that were dug before it, and the way on.
    back: FaceId,
    front: Option<FaceId>,
    /// In order round it, from the floor. Each runs from back to front.
    sides: Vec<Wall>,
    length: f32,
}

/// What one tunnel has from end to end.
struct Services {
    on_floor: PropKind,
    on_wall: PropKind,
    /// Where it is raw rock, it has timbers and tracks. Otherwise that is left as a cave.
    is_worked: bool,
}

impl Section {
    /// The side that is a fraction of the way round from the floor.
    fn side(&self, round: f32) -> &Wall {
        &self.sides[(round * self.sides.len() as f32).round() as usize % self.sides.len()]
    }
}

impl Dresser<'_> {
    pub(super) fn dress_tunnel(&mut self, site: &Site) {
        let services = Services {
            on_floor: self.pick(&[Rails, Rails, Rails, Conveyor]),
            on_wall: self.pick(&[Pipes, Pipes, Duct]),
            is_worked: self.rng.chance(0.75),
        };
        // A dark mine keeps its dark.
        let beacon_spacing = BEACON_SPACING * if self.map.gloom.is_some() { 2.0 } else { 1.0 };
        let (mut floor, mut since_support, mut since_beacon) = (None, 0.0, beacon_spacing * 0.6);
        for &sector in &site.sectors {
            let is_mouth = self.dress_mouth(site, sector);
            let Some(section) = self.section(sector, floor) else { continue };
            floor = Some(section.sides[0].id.face);
            let is_cave = !services.is_worked && section.side(0.25).is_raw();
            let frame = if section.side(0.25).is_raw() { Timbers } else { Support };
            if self.dens.binary_search(&sector).is_ok() {
                self.dress_den(&section);
            } else if is_mouth || self.is_flared(&section) {
                since_support = 0.0;
                // The track runs on, where that is not too steep.
                let floor = section.side(0.0);
                if services.on_floor == Rails && !is_cave && floor.is_firm() && floor.normal.y > 0.7
                {
                    floor.run(Rails, 0.5).for_each(|prop| self.add(prop));
                }
            } else {
                since_support += section.length;
                let door = section.front.filter(|&front| self.map.face(front).barrier.is_some());
                if let Some(front) =
                    door.or(section.front.filter(|_| !is_cave && since_support > SUPPORT_SPACING))
                {
                    self.frame(front, if door.is_some() { Support } else { frame });
                    since_support = 0.0;
                }
                self.lay_services(site, &section, &services, is_cave);
                self.add_clutter(&section);
                since_beacon += section.length;
                if since_beacon > beacon_spacing && self.add_light(site, &section, is_cave) {
                    since_beacon = 0.0;
                }
            }
            if section.front.is_none() {
                self.dress_dead_end(&section);
            }
        }
    }

    /// `None` for a sector that is not shaped like a length of tunnel, or that hides a secret.
    /// Where nothing else shows which side is the floor, it is the face with the number `floor`.
    fn section(&self, sector: SectorId, floor: Option<u32>) -> Option<Section> {
        let mut portals: Vec<_> =
            self.map.faces(sector).filter_map(|(id, face)| Some((face.link?, id))).collect();
        portals.sort_unstable_by_key(|&(beyond, _)| beyond);
        let &(_, back) = portals.first()?;
        if portals.iter().any(|&(_, portal)| self.is_disguised(portal)) {
            return None;
        }
        let rim = self.map.corners(self.map.face(back));
        let rock = self
            .map
            .faces(sector)
            .filter(|(_, face)| face.link.is_none() && face.corners.len() == 4);
        let mut sides: Vec<Wall> = rock
            .filter_map(|(id, face)| {
                let corners = self.map.corners(face);
                let first = polygon::edges(&corners)
                    .position(|(a, b)| rim.contains(&a) && rim.contains(&b))?;
                Some(Wall::new(self.map, id, first))
            })
            .collect();
        let merit = |wall: &Wall| {
            let is_paved = wall.surface.material == Material::Floor || wall.is_liquid();
            2.0 + wall.normal.y
                + 3.0 * f32::from(is_paved)
                + 0.7 * f32::from(floor == Some(wall.id.face))
        };
        let lowest = (0..sides.len()).max_by_key(|&side| merit(&sides[side]).to_bits())?;
        sides.rotate_left(lowest);
        let length = sides.iter().map(|side| side.size().y).sum::<f32>() / sides.len() as f32;
        let front = portals.get(1).map(|&(_, portal)| portal);
        (sides.len() > 2).then_some(Section { back, front, sides, length })
    }

    fn is_flared(&self, section: &Section) -> bool {
        let area = |portal| area_vector(&self.map.corners(self.map.face(portal))).length();
        section.front.is_some_and(|front| {
            !(1.0 / FLARE..FLARE).contains(&(area(section.back) / area(front)))
        })
    }

    /// Where a tunnel meets a room, a frame, a lit sign and two lamps show the way out of that. False
    /// for any other sector, and for the way to a secret.
    fn dress_mouth(&mut self, site: &Site, sector: SectorId) -> bool {
        let portals = || self.map.faces(sector).filter_map(|(id, face)| Some((id, face.link?)));
        let Some((doorway, room)) =
            portals().find(|(_, beyond)| site.sectors.binary_search(beyond).is_err())
        else {
            return false;
        };
        if portals().any(|(portal, _)| self.is_disguised(portal)) {
            return false;
        }
        let mut walls: Vec<Wall> = (self.map.faces(sector).filter(|(_, face)| face.link.is_none()))
            .map(|(id, _)| Wall::upright(self.map, id))
            .filter(|wall| wall.is_firm() && !wall.has_switch)
            .collect();
        portals()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|(portal, _)| self.frame(portal, Support));
        // The sign goes overhead, and the lamps on the sides.
        let inward = self.map.normal(self.map.face(doorway));
        let across = inward.cross(Vec3::Y).normalize_or(Vec3::X);
        for (kind, facing) in [(Sign, inward.cross(across)), (Beacon, across), (Beacon, -across)] {
            let merit = |&index: &usize| {
                (3.0 + walls[index].normal.dot(facing)
                    + walls[index].size().min_element().min(10.0) * 0.1)
                    .to_bits()
            };
            let Some(wall) =
                (0..walls.len()).max_by_key(merit).map(|index| walls.swap_remove(index))
            else {
                break;
            };
            let prop = wall.prop(kind, [0.5; 2]);
            let forward = inward.reject_from_normalized(wall.normal);
            self.add_lit(
                Prop { pose: Pose { forward, ..prop.pose }, ..prop },
                self.accents[room as usize],
            );
        }
        true
    }

    fn lay_services(&mut self, site: &Site, section: &Section, services: &Services, is_cave: bool) {
        let (floor, low_wall, high_wall) =
            (section.side(0.0), section.side(0.14), section.side(0.63));
        if high_wall.is_firm() {
            for cable in high_wall.run(Cables, if high_wall.is_bare { 0.5 } else { 0.12 }) {
                self.add_lit(cable, self.decor.warm);
            }
        }
        if is_cave {
            return;
        }
        if floor.is_firm() && floor.size().x > 9.0 && floor.surface.material != Material::Pipes {
            let is_level = floor.normal.y > 0.5 || floor.surface.material == Material::Floor;
            let kind = if is_level { services.on_floor } else { Ladder };
            // Rails leave room between them for an arrow on the floor.
            if floor.is_bare || kind == Rails {
                floor.run(kind, 0.5).for_each(|prop| self.add(prop));
            }
            if kind == Rails && floor.normal.y > 0.9 && self.rng.chance(0.2) {
                self.add_cart(floor);
            }
        }
        if low_wall.is_firm() && low_wall.is_bare && low_wall.id != floor.id {
            low_wall.run(services.on_wall, 0.5).for_each(|prop| self.add(prop));
        }
        let side = section.side(0.75);
        if side.is_bare && side.is_firm() && side.size().min_element() > 9.0 && self.rng.chance(0.3)
        {
            let kind = if side.is_raw() { Cutter } else { self.pick(&[Console, Fan]) };
            let colour = if kind == Cutter { self.decor.paint } else { site.accent };
            self.add_lit(side.turned().fitted(kind, 0.8), colour);
        }
    }

    /// Only where a ship that keeps to the middle passes over it.
    fn add_cart(&mut self, floor: &Wall) {
        let (mut cart, middle) = (floor.prop(Rails, [0.5; 2]), self.map.centre(floor.id.sector).at);
        cart.pose.place.at += floor.normal * 0.9;
        let cart = Prop::new(Cart, cart.pose).with_size(Cart.natural_size() * 0.75);
        let headroom = (middle - cart.pose.place.at).dot(floor.normal) - cart.size.y;
        if headroom > SHIP.radius + 0.5
            && floor.size().y > 15.0
            && !self.occupants.contains_key(&floor.id.sector)
        {
            self.add(cart);
        }
    }

    fn add_clutter(&mut self, section: &Section) {
        for wall in section.sides.iter().filter(|wall| wall.is_raw() && wall.is_bare) {
            let kind = match wall.normal.y {
                ..-0.7 if self.rng.chance(0.35) => Stalactites,
                0.3.. if self.rng.chance(0.3) => Rubble,
                _ if self.rng.chance(0.2) => Outcrop,
                _ => continue,
            };
            let scale = (wall.size().min_element() / kind.natural_size().z).min(1.0);
            let prop = self.scatter(kind, wall, scale);
            self.add(Prop { size: prop.size.with_y(prop.size.y.min(5.5)), ..prop });
        }
        let floor = section.side(0.0);
        if floor.is_firm()
            && floor.normal.y > 0.85
            && floor.size().min_element() > 17.0
            && self.rng.chance(0.3)
        {
            let (kind, across) = (self.pick(&[Barrels, Crates, Rubble]), self.pick(&[0.06, 0.94]));
            let prop = floor.prop(kind, [across, 0.5]);
            self.add(Prop { size: prop.size * 0.8, ..prop });
        }
    }

    fn add_light(&mut self, site: &Site, section: &Section, is_cave: bool) -> bool {
        let round = self.pick(&[0.25, 0.86, 0.38]);
        let wall = section.side(round);
        if wall.is_firm() && wall.is_bare {
            self.add_lit(
                wall.prop(if is_cave { Crystals } else { Beacon }, [0.5, 0.3]),
                site.accent,
            );
        }
        wall.is_firm() && wall.is_bare
    }

    /// Cradles for the robots that sleep there.
    fn dress_den(&mut self, section: &Section) {
        for wall in section.sides.iter().filter(|wall| wall.is_bare) {
            if wall.size().min_element() > 14.0 {
                self.add_lit(wall.fitted(Cradle, 1.5), DEN_VIOLET);
            } else {
                wall.run(Pipes, 0.5).for_each(|prop| self.add(prop));
            }
        }
        let roof = section.sides.iter().find(|wall| wall.normal.y < -0.8);
        for across in roof.map_or(&[][..], |_| &[0.15, 0.85]) {
            let chains = roof.map(|roof| roof.prop(Chains, [*across, 0.8]));
            chains
                .into_iter()
                .for_each(|chains| self.add(Prop { size: chains.size * 0.7, ..chains }));
        }
    }

    fn dress_dead_end(&mut self, section: &Section) {
        let (sector, way_in) = (section.back.sector, self.map.normal(self.map.face(section.back)));
        let end = Wall::upright(self.map, self.map.face_towards(sector, way_in));
        if end.is_bare && end.is_firm() && self.map.face(end.id).link.is_none() {
            let (kind, colour) = match self.dens.binary_search(&sector) {
                Ok(_) => (Fan, DEN_VIOLET),
                Err(_) if end.is_raw() => (Crystals, self.decor.cold),
                Err(_) => (Console, self.decor.cold),
            };
            let prop = end.fitted(kind, 1.4);
            self.add_lit(Prop { size: prop.size.max(Vec3::ONE), ..prop }, colour);
        }
    }
}
