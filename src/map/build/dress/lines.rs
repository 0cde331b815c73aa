//! What runs on from face to face across a room: a gallery round its walls, a track over its floor,
//! and strings of lamps from doorway to doorway. Each follows the line where a plane cuts the rock.

use glam::Vec3;
use winze_world::Place;
use winze_world::math::{Plane, mean, polygon};

use super::landmarks::Space;
use super::{Dresser, Site, Wall};
use crate::PropKind::{self, *};
use crate::{Pose, Prop};

/// A gallery lies this far above the sill of the doorway that it serves, in units.
const ABOVE_SILL: f32 = 3.0;
/// A shorter cut gets no prop, in units.
const SHORTEST: f32 = 6.0;
/// The most strings of lamps in a room.
const MAX_STRINGS: usize = 4;

/// The middle of a way out of a room, and the height of its lowest corner.
pub struct Doorway {
    pub middle: Vec3,
    sill: f32,
    is_in_wall: bool,
}

impl Dresser<'_> {
    /// From the lowest up.
    pub(super) fn doorways(&self, site: &Site) -> Vec<Doorway> {
        let faces = site.sectors.iter().flat_map(|&sector| self.map.faces(sector));
        let leaves = |beyond| {
            site.sectors.binary_search(&beyond).is_err()
                && !self.map.faces(beyond).any(|(id, _)| self.is_disguised(id))
        };
        let mut doorways: Vec<Doorway> = faces
            .filter(|(_, face)| face.link.is_some_and(leaves))
            .map(|(_, face)| {
                let corners = self.map.corners(face);
                let sill = corners.iter().map(|corner| corner.y).fold(f32::MAX, f32::min);
                Doorway {
                    middle: mean(&corners),
                    sill,
                    is_in_wall: self.map.normal(face).y.abs() < 0.5,
                }
            })
            .collect();
        doorways.sort_by(|a, b| a.sill.total_cmp(&b.sill));
        doorways
    }

    /// The ends of the line where a plane cuts a face.
    pub(super) fn cut(&self, wall: &Wall, plane: Plane) -> Option<[Vec3; 2]> {
        let corners = self.map.corners(self.map.face(wall.id));
        let mut crossings = polygon::edges(&corners).filter_map(|(a, b)| {
            let (from, to) = (plane.height(a), plane.height(b));
            ((from < 0.0) != (to < 0.0)).then(|| a.lerp(b, from / (from - to)))
        });
        let ends = [crossings.next()?, crossings.next()?];
        (wall.is_firm() && ends[0].distance(ends[1]) > SHORTEST).then_some(ends)
    }

    /// Props end to end along a line on a wall. A catwalk's length is its width.
    fn lay(&self, kind: PropKind, wall: &Wall, [start, end]: [Vec3; 2]) -> Vec<Prop> {
        let (model, line) = (wall.prop(kind, [0.5; 2]), end - start);
        let (lift, axis) =
            (model.pose.place.at - wall.point([0.5; 2]), if kind == Catwalk { 0 } else { 2 });
        let pieces = (line.length() / model.size[axis]).round().clamp(1.0, 8.0);
        let piece = |piece: u8| {
            let at = start + line * (f32::from(piece) + 0.5) / pieces + lift;
            let place = Place {
                at: at.move_towards(self.map.centre(wall.id.sector).at, 0.2),
                ..model.pose.place
            };
            let out = wall.normal.reject_from(line);
            let pose = if kind == Catwalk {
                Pose::new(place, Vec3::Y, out.with_y(0.0))
            } else {
                Pose::new(place, line, out)
            };
            let mut size = model.size;
            size[axis] = line.length() / pieces + 0.4;
            Prop { pose, size, ..model }
        };
        (0..pieces as u8).map(piece).collect()
    }

    /// Level with a doorway that is well off the floor. Gives the height of its deck.
    pub(super) fn add_gallery(&mut self, walls: &[Wall], doorways: &[Doorway]) -> Option<f32> {
        let heights = || walls.iter().map(|wall| wall.point([0.5; 2]).y);
        let (low, high) = (heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max));
        let served =
            doorways.iter().find(|doorway| doorway.is_in_wall && doorway.sill > low + 15.0);
        let height =
            served.map_or((low + high) / 2.0 + ABOVE_SILL, |doorway| doorway.sill + ABOVE_SILL);
        let level = Plane::through(Vec3::Y * height, Vec3::Y);
        for wall in walls.iter().filter(|wall| wall.normal.y.abs() < 0.6 && wall.is_bare) {
            let Some(line) = self.cut(wall, level) else { continue };
            self.lay(Catwalk, wall, line)
                .into_iter()
                .for_each(|catwalk| self.add_lit(catwalk, self.decor.warm));
            if self.rng.chance(0.25) {
                self.add_ladder(walls, wall, mean(&line));
            }
        }
        (low < high).then_some(height)
    }

    /// Down from a point of a wall, for as long as there is wall.
    fn add_ladder(&mut self, walls: &[Wall], wall: &Wall, top: Vec3) {
        let plane = Plane::through(top, wall.normal.cross(Vec3::Y).normalize());
        let below = walls
            .iter()
            .filter(|other| other.normal.dot(wall.normal) > 0.6 && other.normal.y < 0.75);
        let mut cuts: Vec<_> =
            below.filter_map(|other| Some((other, self.cut(other, plane)?))).collect();
        let mut from = top;
        while let Some(next) = cuts.iter().position(|(_, [a, b])| {
            winze_world::math::nearest_on_segment(from, *a, *b).distance(from) < 3.0
                && a.y.min(b.y) < from.y - 1.0
        }) {
            let (other, [a, b]) = cuts.swap_remove(next);
            let foot = if a.y < b.y { a } else { b };
            self.lay(Ladder, other, [from, foot]).into_iter().for_each(|ladder| self.add(ladder));
            from = foot;
        }
    }

    /// In a built room, one line of pipes runs round under the roof.
    pub(super) fn add_mains(&mut self, walls: &[Wall], gallery: f32) {
        let level = Plane::through(Vec3::Y * (gallery + 13.0), Vec3::Y);
        for wall in
            walls.iter().filter(|wall| wall.normal.y.abs() < 0.6 && wall.is_bare && !wall.is_raw())
        {
            let pipes = self.cut(wall, level).map(|line| self.lay(Pipes, wall, line));
            pipes.into_iter().flatten().for_each(|pipe| self.add(pipe));
        }
    }

    /// Right across the floor, from the lowest doorway past the landmark, with a few carts on it.
    pub(super) fn add_track(
        &mut self,
        walls: &[Wall],
        doorways: &[Doorway],
        landmark: Vec3,
        space: &mut Space,
    ) {
        let Some(doorway) = doorways.iter().find(|doorway| doorway.is_in_wall) else { return };
        let Some(aside) = (landmark - doorway.middle).cross(Vec3::Y).try_normalize() else {
            return;
        };
        for wall in walls.iter().filter(|wall| wall.normal.y > 0.75) {
            let Some(line) = self.cut(wall, Plane::through(doorway.middle, aside)) else {
                continue;
            };
            for rails in self.lay(Rails, wall, line) {
                self.add(rails);
                let mut cart = Prop::new(Cart, rails.pose);
                cart.pose.place.at += wall.normal * 1.1;
                if self.rng.chance(0.35) && space.claim(&cart) {
                    self.add(cart);
                }
            }
        }
    }

    /// From the middle of the roof to each doorway, so that any of them leads a pilot out.
    pub(super) fn add_strings(&mut self, walls: &[Wall], doorways: &[Doorway], middle: Vec3) {
        for doorway in doorways.iter().filter(|doorway| doorway.is_in_wall).take(MAX_STRINGS) {
            let Some(way) = (doorway.middle - middle).with_y(0.0).try_normalize() else { continue };
            let plane = Plane::through(doorway.middle, way.cross(Vec3::Y));
            for wall in walls.iter().filter(|wall| wall.normal.y < 0.3) {
                let is_on_the_way = |line: &[Vec3; 2]| {
                    mean(line).y > doorway.middle.y
                        && (mean(line) - middle).dot(way) > 0.0
                        && wall.normal.dot(way) < 0.5
                };
                let cables = self
                    .cut(wall, plane)
                    .filter(is_on_the_way)
                    .map(|line| self.lay(Cables, wall, line));
                cables.into_iter().flatten().for_each(|cable| self.add_lit(cable, self.decor.warm));
            }
        }
    }
}
