//! What stands on a room's floor, and hangs from its walls and roof.

use glam::Vec3;
use winze_world::math::mean;

use super::landmarks::Space;
use super::{Dresser, Site, Wall};
use crate::PropKind::*;
use crate::{Colour, Material, Prop};

/// About how much wall there is to each handful of props, in units.
const PLOT: f32 = 34.0;
/// A room with more faces of rock than this has a second landmark.
const GREAT_ROOM: usize = 45;
const ORE_TEAL: Colour = Colour(0x30_f0d0);
const VEIN_MAGENTA: Colour = Colour(0xd0_40ff);

impl Dresser<'_> {
    pub(super) fn dress_room(&mut self, site: &Site) {
        let rock = site.sectors.iter().flat_map(|&sector| self.map.faces(sector));
        let walls: Vec<Wall> = rock
            .filter(|(_, face)| face.link.is_none() && face.surface.material != Material::Daylight)
            .map(|(id, _)| Wall::upright(self.map, id))
            .collect();
        let mut space = Space::of(self, site);
        let doorways = self.doorways(site);
        let middle = mean(
            &site.sectors.iter().map(|&sector| self.map.centre(sector).at).collect::<Vec<_>>(),
        );
        let taken = self.add_landmark(site, &walls, middle, &mut space);
        let landmark =
            self.props.last().filter(|_| taken.is_some()).map_or(middle, |prop| prop.pose.place.at);
        if walls.len() > GREAT_ROOM {
            self.add_landmark(site, &walls, middle * 2.0 - landmark, &mut space);
        }
        let gallery = self.add_gallery(&walls, &doorways);
        if let Some(height) = gallery {
            self.add_gantry(&walls, height, &mut space);
            self.add_mains(&walls, height);
        }
        self.add_track(&walls, &doorways, landmark, &mut space);
        self.add_strings(&walls, &doorways, middle);
        for wall in walls.iter().filter(|wall| wall.is_bare && Some(wall.id) != taken) {
            let plots =
                (wall.size().element_product() / (PLOT * PLOT)).round().clamp(1.0, 3.0) as u8;
            // The gallery and the pipes over it leave its middle free.
            let is_free =
                gallery.is_none_or(|height| (wall.point([0.5; 2]).y - height - 6.0).abs() > 15.0);
            match wall.normal.y {
                _ if wall.size().min_element() < 10.0 => {}
                _ if wall.is_liquid() => self.dress_pool(wall, &mut space),
                _ if !wall.is_firm() => {}
                0.75.. => (0..plots).for_each(|_| self.dress_floor(site, wall, &mut space)),
                ..-0.6 => self.dress_roof(site, wall, &mut space),
                _ if wall.is_raw() => self.dress_rock_face(site, wall, is_free, &mut space),
                _ => self.dress_built_wall(site, wall, is_free),
            }
        }
    }

    /// A solid one, if there is room for it.
    fn try_add(&mut self, prop: Prop, space: &mut Space) -> bool {
        let fits = space.claim(&prop);
        if fits {
            self.add(prop);
        }
        fits
    }

    fn dress_pool(&mut self, wall: &Wall, space: &mut Space) {
        if self.rng.chance(0.35) {
            let kind = self.pick(&[Spire, Boulder, Rubble]);
            let prop = self.scatter(kind, wall, 0.7).with_colour(Colour(0x58_5454));
            self.try_add(prop, space);
        }
    }

    fn dress_floor(&mut self, site: &Site, wall: &Wall, space: &mut Space) {
        if self.rng.chance(0.5) {
            let kinds: &[_] = if wall.is_raw() {
                &[Spire, Boulder, Spire, Pump]
            } else {
                &[Tank, Pump, Transformer]
            };
            let (kind, scale) = (self.pick(kinds), self.rng.between(0.55, 0.85));
            let mut prop = self.scatter(kind, wall, scale);
            prop.pose.up = Vec3::Y;
            prop.pose.forward.y = 0.0;
            prop.colour = prop.colour.or((kind == Pump).then_some(self.decor.paint));
            self.try_add(prop, space);
        }
        let kinds: &[_] = if wall.is_raw() {
            &[Rubble, Rubble, Crates, Floodlight]
        } else {
            &[Barrels, Crates, Crates, Floodlight]
        };
        let kind = self.pick(kinds);
        let prop = self.scatter(kind, wall, 1.0);
        let is_on_track = |other: &Prop| {
            other.kind == Rails && other.pose.place.at.distance(prop.pose.place.at) < 13.0
        };
        match kind {
            _ if self
                .props
                .iter()
                .rev()
                .take_while(|other| site.sectors.contains(&other.pose.place.sector))
                .any(is_on_track) => {}
            Floodlight if self.map.gloom.is_some() => {}
            Floodlight => self.add_lit(prop, site.accent),
            _ => self.add(prop),
        }
    }

    fn dress_roof(&mut self, site: &Site, wall: &Wall, space: &mut Space) {
        let hang = |mut prop: Prop| {
            (prop.pose.up, prop.pose.forward.y) = (Vec3::NEG_Y, 0.0);
            prop
        };
        if wall.is_raw() {
            let (kind, scale) =
                (self.pick(&[Stalactites, Stalactites, Spire]), self.rng.between(0.6, 1.0));
            let prop = hang(self.scatter(kind, wall, scale));
            self.try_add(prop, space);
        } else {
            wall.run(Truss, 0.15).for_each(|prop| self.add(prop));
            if self.rng.chance(0.3) {
                self.add_lit(wall.fitted(Fan, 1.1), site.accent);
            } else {
                wall.run(Duct, 0.7).for_each(|prop| self.add(prop));
            }
        }
        if self.rng.chance(0.25) {
            let chains = hang(self.scatter(Chains, wall, 1.0));
            self.add(chains);
        }
    }

    fn dress_rock_face(&mut self, site: &Site, wall: &Wall, is_free: bool, space: &mut Space) {
        let scale = (wall.size().min_element() / PLOT).min(1.3);
        let vein = match wall.surface.material {
            Material::Ore => Some(wall.surface.colour.unwrap_or(ORE_TEAL)),
            Material::Veins => Some(wall.surface.colour.unwrap_or(VEIN_MAGENTA)),
            _ => self.rng.chance(0.06).then_some(site.accent),
        };
        if let Some(colour) = vein {
            // In a corner, clear of any cutter.
            let crystals =
                wall.prop(Crystals, [self.pick(&[0.12, 0.88]), self.pick(&[0.15, 0.85])]);
            self.add_lit(Prop { size: crystals.size * 1.3, ..crystals }, colour);
        }
        if is_free
            && wall.normal.y.abs() < 0.6
            && self.rng.chance(if vein.is_some() { 0.7 } else { 0.2 })
        {
            self.add_lit(wall.fitted(Cutter, 1.25), self.decor.paint);
        } else if is_free && self.rng.chance(0.6) {
            let boulder = self.scatter(Boulder, wall, scale);
            if !(self.rng.chance(0.45) && self.try_add(boulder, space)) {
                // Ledges lie level, like the beds of the rock.
                let along = self.rng.between(0.3, 0.7);
                let ledge = wall.turned().prop(Outcrop, [along, 0.5]);
                self.add(Prop {
                    size: ledge.size * Vec3::new(1.5 * scale, 1.3, 1.5 * scale),
                    ..ledge
                });
            }
        }
    }

    fn dress_built_wall(&mut self, site: &Site, wall: &Wall, is_free: bool) {
        let column = wall.prop(Girder, [0.03, 0.5]);
        self.add(Prop { size: Vec3::new(3.2, 2.6, wall.size().y), ..column });
        if is_free && self.rng.chance(0.5) {
            let kind = self.pick(&[Fan, Console]);
            self.add_lit(wall.fitted(kind, 1.0), site.accent);
        }
    }
}
