//! What is drawn over the mine: outlines, objects and wires.

use egui::{Align2, Color32, FontId, Painter, Pos2, Stroke};
use glam::Vec3;
use winze_map::{BarrierKind, Colour, Item, Level, Map, Material, Pose};
use winze_scene::assets::scenery::key_colour;
use winze_world::{FaceId, Place};

use super::cutaway::Cutaway;
use super::orbit::Lens;
use crate::console::{AMBER, BAD, GOOD, INK, QUIET};
use crate::edit::Numbered;
use crate::pick::{Mode, Pick};

const PORTAL: Color32 = Color32::from_rgb(70, 190, 255);
const SECRET: Color32 = Color32::from_rgb(255, 235, 120);
pub const WIRE: Color32 = Color32::from_rgb(210, 130, 255);
/// Only this many sectors are outlined: those nearest to what the camera turns about.
const MAX_OUTLINED: usize = 250;
/// The same, when the mapper has asked for the edges.
const MAX_EDGED: usize = 1500;

pub struct Marks<'a> {
    pub painter: &'a Painter,
    pub lens: &'a Lens,
    pub map: &'a Map,
    pub level: &'a Level,
    pub cutaway: &'a Cutaway,
}

/// Paled, so that it can be read.
fn shown(colour: Colour) -> Color32 {
    let [_, red, green, blue] = colour.0.to_be_bytes().map(|channel| channel.max(110));
    Color32::from_rgb(red, green, blue)
}

pub fn item_name(map: &Map, (item, number): Numbered) -> &str {
    match item {
        Item::Robot(kind) => map.variant_name((kind, number)),
        Item::Pickup(pickup) => pickup.into(),
        Item::Hostage => "miner",
        Item::Reactor => "reactor",
        Item::Mine => "proximity mine",
    }
}

impl Marks<'_> {
    pub fn line(&self, start: Vec3, end: Vec3, stroke: Stroke) {
        if let Some(line) = self.lens.line(start, end) {
            self.painter.line_segment(line, stroke);
        }
    }

    pub fn label(&self, at: Pos2, text: &str, colour: Color32) {
        let galley = self.painter.layout_no_wrap(text.into(), FontId::proportional(12.0), colour);
        let area = Align2::LEFT_CENTER.anchor_size(at + egui::vec2(13.0, -12.0), galley.size());
        self.painter.rect_filled(area.expand(2.0), 0.0, Color32::from_black_alpha(200));
        self.painter.galley(area.min, galley, colour);
    }

    pub fn outline(&self, pick: Pick, colour: Color32, width: f32) {
        let corner = |vertex: u32| self.map.vertices[vertex as usize];
        for (a, b) in pick.edges(self.map).into_iter().filter(|(a, b)| a != b) {
            self.line(corner(a), corner(b), Stroke::new(width, colour));
        }
        match (pick, self.lens.point(pick.centre(self.map))) {
            (Pick::Face(face), _) => {
                let corners: Option<Vec<Pos2>> = self
                    .map
                    .corners(self.map.face(face))
                    .iter()
                    .map(|&corner| self.lens.point(corner))
                    .collect();
                self.painter.extend(corners.map(|corners| {
                    egui::Shape::convex_polygon(
                        corners,
                        colour.gamma_multiply(0.06 * width),
                        Stroke::NONE,
                    )
                }));
            }
            (Pick::Vertex(_), Some(at)) => _ = self.painter.circle_filled(at, 2.5 + width, colour),
            (_, Some(at)) if pick.place(self.map).is_some() => {
                _ = self.painter.circle_stroke(at, 13.0, Stroke::new(width, colour))
            }
            _ => {}
        }
    }

    /// An arrow the way that something faces.
    pub fn facing(&self, pose: Pose, stroke: Stroke) {
        if let Some([root, tip]) =
            self.lens.line(pose.place.at, pose.place.at + pose.orientation() * Vec3::NEG_Z * 11.0)
        {
            self.painter.arrow(root, tip - root, stroke);
        }
    }

    /// Lines through the plane that `normal` stands on at `centre`, `step` units apart or a multiple of that.
    pub fn grid(&self, centre: Vec3, normal: usize, step: f32) {
        const LINES: i32 = 40;
        let least = self.lens.units_per_point(centre) * 14.0;
        let multiples =
            (0..7).flat_map(|power| [1.0, 2.0, 5.0].map(|own| own * 10_f32.powi(power)));
        let step = multiples.map(|own| own * step).find(|&own| own >= least).unwrap_or(least);
        let (middle, [one, other]) =
            ((centre / step).round(), [1, 2].map(|own| (normal + own) % 3));
        for (across, along) in [(one, other), (other, one)] {
            for line in -LINES..=LINES {
                let (cell, reach) =
                    (middle + Vec3::AXES[across] * line as f32, Vec3::AXES[along] * LINES as f32);
                let alpha = if cell[across] == 0.0 {
                    90
                } else if cell[across] % 5.0 == 0.0 {
                    50
                } else {
                    24
                };
                self.line(
                    (cell - reach) * step,
                    (cell + reach) * step,
                    Stroke::new(1.0, Color32::from_white_alpha(alpha)),
                );
            }
        }
        let corner = self.painter.clip_rect().left_bottom() + egui::vec2(-6.0, 0.0);
        self.label(corner, &format!("a square is {step} units"), QUIET);
    }

    pub fn sectors(&self, mode: Mode, near: Vec3, shows_edges: bool) {
        let world = self.level.world();
        let mut shown: Vec<u32> = world
            .sector_ids()
            .filter(|&id| {
                self.cutaway.shows(self.level, id)
                    && self.lens.camera.may_see(world.sector(id).bounds)
            })
            .collect();
        shown.sort_by_cached_key(|&id| world.centre(id).at.distance(near).to_bits());
        let faint = Stroke::new(
            1.0,
            Color32::from_white_alpha(
                if shows_edges || matches!(mode, Mode::Edge | Mode::Vertex) { 60 } else { 14 },
            ),
        );
        for (id, face) in shown
            .into_iter()
            .take(if shows_edges { MAX_EDGED } else { MAX_OUTLINED })
            .flat_map(|sector| self.map.faces(sector))
        {
            let dots = self
                .map
                .corners(face)
                .into_iter()
                .filter(|_| mode == Mode::Vertex)
                .filter_map(|corner| self.lens.point(corner));
            for at in dots {
                _ = self.painter.rect_filled(
                    egui::Rect::from_center_size(at, egui::Vec2::splat(4.0)),
                    0.0,
                    INK,
                )
            }
            let is_portal = mode == Mode::Portal && face.link > Some(id.sector);
            for (a, b) in
                winze_world::math::polygon::edges(&face.corners).filter(|(a, b)| is_portal || a < b)
            {
                self.line(
                    self.map.vertices[a as usize],
                    self.map.vertices[b as usize],
                    if is_portal { Stroke::new(1.0, PORTAL) } else { faint },
                );
            }
        }
    }

    /// Robots and pickups are named only when they can be picked. The landmarks always are.
    pub fn objects(&self, mode: Mode) {
        let (level, mut labelled) = (self.level, Vec::<Pos2>::new());
        let is_shown = |place: Place| self.cutaway.shows(level, place.sector);
        let middle =
            |face: FaceId| Place { sector: face.sector, at: level.world().face(face).centre };
        let mut mark = |place: Place, name: &str, colour: Color32| {
            let Some(spot) = self
                .lens
                .point(place.at)
                .filter(|spot| is_shown(place) && self.painter.clip_rect().contains(*spot))
            else {
                return;
            };
            self.painter.circle(spot, 3.5, colour, Stroke::new(1.0, Color32::BLACK));
            if !name.is_empty()
                && labelled
                    .iter()
                    .all(|other| (other.x - spot.x).abs() > 70.0 || (other.y - spot.y).abs() > 17.0)
            {
                labelled.push(spot);
                self.label(spot, name, colour);
            }
        };
        for pick in
            Mode::Object.all(self.map).into_iter().filter(|pick| !matches!(pick, Pick::Thing(_)))
        {
            if let Some(pose) = pick.pose(self.map).filter(|pose| is_shown(pose.place)) {
                mark(
                    pose.place,
                    &if mode == Mode::Object || pick == Pick::Start {
                        pick.name()
                    } else {
                        String::new()
                    },
                    INK,
                );
                self.facing(pose, Stroke::new(2.0, INK));
            }
        }
        for exit in level.exits() {
            mark(
                middle(exit),
                if level.is_secret_exit(exit) { "secret exit" } else { "exit" },
                GOOD,
            );
        }
        for &[side, back] in level.world().gates() {
            let Some((face, barrier)) = [side, back]
                .into_iter()
                .find_map(|own| Some((self.map.face(own), self.map.face(own).barrier?)))
            else {
                continue;
            };
            let key = barrier.key.or(self.map.face(back).barrier.and_then(|own| own.key));
            let looks_solid = face.surface.material != Material::Door
                && !face.surface.passes_light()
                && !barrier.open;
            let secret = match barrier.kind {
                BarrierKind::Door => "secret door",
                BarrierKind::Illusion => "illusion",
                BarrierKind::Blastable => "loose rock",
                BarrierKind::Wall => "solid wall",
            };
            match key {
                Some(key) => mark(
                    middle(side),
                    &format!("{} door", <&str>::from(key)),
                    shown(key_colour(key)),
                ),
                None if looks_solid && is_shown(middle(side)) => {
                    mark(middle(side), secret, SECRET);
                    self.outline(Pick::Face(side), SECRET, 1.0);
                }
                None if mode == Mode::Portal => mark(middle(side), barrier.kind.into(), PORTAL),
                None => {}
            }
        }
        for thing in &self.map.things {
            let (is_robot, key) = (matches!(thing.item, Item::Robot(_)), thing.item.key());
            if mode == Mode::Object || key.is_some() || thing.item == Item::Reactor {
                let colour =
                    key.map_or(if is_robot { BAD } else { AMBER }, |key| shown(key_colour(key)));
                mark(thing.pose.place, item_name(self.map, (thing.item, thing.ids.own)), colour);
            }
            if is_robot && is_shown(thing.pose.place) {
                self.facing(thing.pose, Stroke::new(1.2, BAD));
            }
        }
        for prop in self.map.props.iter().filter(|_| mode == Mode::Prop) {
            mark(prop.pose.place, "", AMBER);
        }
        for lamp in &self.map.lamps {
            mark(lamp.place, if mode == Mode::Object { "lamp" } else { "" }, shown(lamp.colour));
        }
    }

    pub fn wires(&self) {
        let level = self.level;
        let (middle, stroke) =
            (|face: FaceId| level.world().face(face).centre, Stroke::new(1.5, WIRE));
        for (id, trigger) in self
            .map
            .all_faces()
            .filter_map(|(id, face)| Some((id, &self.map.triggers[face.trigger? as usize])))
            .filter(|(id, trigger)| !trigger.ends_level() && self.cutaway.shows(level, id.sector))
        {
            for &target in trigger.targets.iter() {
                self.line(middle(id), middle(target), stroke);
            }
            self.outline(Pick::Face(id), WIRE, 1.0);
        }
        for guardian in level.guardians().take(1) {
            for &target in &self.map.reactor_opens {
                self.line(guardian.pose.place.at, middle(target), stroke);
            }
        }
    }
}
