//! What is drawn over a level from the bird's eye. Marks show through rock.

mod automap;
pub mod duel;
mod robots;

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3, Vec4, vec2};
use winze_scene::player_colour;
use winze_sim::PlayerId;
use winze_sim::game::{Game, PlayerView};
use winze_world::math::polygon;
use winze_world::{Camera, CollisionMask, Face, SectorId, View};

use super::canvas::{Align, CAUTION, Canvas, GOOD};
use super::player_name;
use super::text::text_width;

pub const SECTOR: Vec4 = Vec4::new(0.75, 0.8, 0.85, 1.0);
pub const PORTAL: Vec4 = Vec4::new(0.1, 0.75, 1.0, 1.0);
pub const SPHERE: Vec4 = Vec4::new(1.0, 0.8, 0.25, 1.0);
pub const DRAWN: Vec4 = GOOD;
pub const CONE: Vec4 = Vec4::new(1.0, 0.95, 0.5, 1.0);

/// Marks nearer above each other than this on the canvas get one label between them.
const LABEL_HEIGHT: f32 = 17.0;
/// A sector whose sphere has a smaller radius on the canvas is too small to outline.
const SMALLEST_SECTOR: f32 = 2.0;
/// How far the edges of the player's view are drawn, in units.
const VIEW_LENGTH: f32 = 45.0;
const NEAREST: f32 = 1.0;

/// Draws the game's space on a canvas.
pub struct Projector<'a, 'canvas> {
    canvas: &'a mut Canvas<'canvas>,
    camera: &'a Camera,
    projection: Mat3,
    game: &'a Game,
    viewer: PlayerView<'a>,
    ceiling: f32,
    labelled: Vec<Vec2>,
    /// The corners of what no text may run under.
    pub panels: Vec<[Vec2; 2]>,
}

impl<'a, 'canvas> Projector<'a, 'canvas> {
    pub fn new(
        canvas: &'a mut Canvas<'canvas>,
        camera: &'a Camera,
        viewer: &PlayerView<'a>,
        ceiling: f32,
    ) -> Self {
        Self {
            canvas,
            camera,
            projection: camera.projection(),
            game: viewer.game,
            viewer: *viewer,
            ceiling,
            labelled: Vec::new(),
            panels: Vec::new(),
        }
    }

    fn in_view_space(&self, point: Vec3) -> Vec3 {
        self.projection * (point - self.camera.place.at)
    }

    fn flatten(&self, view: Vec3) -> Vec2 {
        vec2(view.x, -view.y) / view.z * self.canvas.corner()
    }

    pub(super) fn point(&self, point: Vec3) -> Option<Vec2> {
        Some(self.in_view_space(point))
            .filter(|view| view.z > NEAREST)
            .map(|view| self.flatten(view))
    }

    /// The part of a line that is in front of the camera.
    fn line(&self, start: Vec3, end: Vec3) -> Option<[Vec2; 2]> {
        let (a, b) = (self.in_view_space(start), self.in_view_space(end));
        winze_world::math::in_front(a, b, NEAREST).map(|ends| ends.map(|end| self.flatten(end)))
    }

    /// A sector's bounding sphere, as a middle and a radius.
    fn disc(&self, sector: SectorId) -> Option<(Vec2, f32)> {
        let bounds = self.game.level().world().sector(sector).bounds;
        let view =
            Some(self.in_view_space(bounds.centre)).filter(|view| view.z > bounds.radius * 1.2)?;
        Some((
            self.flatten(view),
            bounds.radius / view.z / self.camera.tan_half_fov.y * self.canvas.corner().y,
        ))
    }

    fn is_cut_away(&self, sector: SectorId) -> bool {
        self.game.level().world().centre(sector).at.y > self.ceiling
    }

    fn visible_sectors(&self) -> Vec<SectorId> {
        let world = self.game.level().world();
        let large = |sector| self.disc(sector).is_none_or(|(_, radius)| radius > SMALLEST_SECTOR);
        world
            .sector_ids()
            .filter(|&s| {
                !self.is_cut_away(s) && self.camera.may_see(world.sector(s).bounds) && large(s)
            })
            .collect()
    }

    /// True if a label here covers no earlier one.
    fn claim(&mut self, at: Vec2, width: f32) -> bool {
        let free = self
            .labelled
            .iter()
            .all(|&other| (other - at).abs().cmpgt(vec2(width, LABEL_HEIGHT)).any());
        self.labelled.extend(free.then_some(at));
        free
    }

    fn outline(&mut self, face: &Face, colour: Vec4) {
        for (a, b) in polygon::edges(self.game.level().world().corners(face)) {
            if let Some(line) = self.line(a, b) {
                self.canvas.hairline(line, colour);
            }
        }
    }

    fn dashes(&mut self, start: Vec3, end: Vec3, colour: Vec4) {
        let Some([a, b]) = self.line(start, end) else { return };
        let count = (a.distance(b) / 10.0).clamp(1.0, 200.0).round();
        self.canvas.lines(
            (0..count as u32)
                .map(|dash| [0.0, 0.5].map(|part| a.lerp(b, (dash as f32 + part) / count))),
            1.3,
            colour,
        );
    }

    fn cross(&mut self, point: Vec3, colour: Vec4) {
        if let Some(spot) = self.point(point) {
            self.canvas.lines(
                [vec2(6.0, 6.0), vec2(6.0, -6.0)].map(|arm| [spot - arm, spot + arm]),
                2.2,
                colour,
            );
        }
    }

    /// The nearest middle for a text of this half size that is on the canvas, and under no panel.
    fn in_the_clear(&self, middle: Vec2, half: Vec2) -> Vec2 {
        let limit = (self.canvas.corner() * 0.97 - half).max(Vec2::ZERO);
        let middle = middle.clamp(-limit, limit);
        let covers = |[low, high]: &&[Vec2; 2], at: Vec2| {
            (at + half).cmpgt(*low).all() && (at - half).cmplt(*high).all()
        };
        let is_free = |at: &Vec2| !self.panels.iter().any(|panel| covers(&panel, *at));
        let beside = self.panels.iter().flat_map(|[low, high]| {
            [
                middle.with_x(low.x - half.x),
                middle.with_x(high.x + half.x),
                middle.with_y(high.y + half.y),
            ]
        });
        let free = beside.chain([middle]).filter(|at| at.abs().cmple(limit).all()).filter(is_free);
        free.min_by_key(|at| at.distance(middle).to_bits()).unwrap_or(middle)
    }

    /// Text that is left out where it would not be seen whole.
    fn note(&mut self, text: &str, at: Vec2, align: Align, height: f32, colour: Vec4) {
        let half = half_size(text, height);
        let middle = at + Vec2::X * half.x * (1.0 - 2.0 * align.fraction());
        if self.in_the_clear(middle, half) == middle {
            self.canvas.plated(text, middle, Align::Centre, height, colour);
        }
    }

    /// Text on a leader line, which moves to where it can be read.
    fn label(&mut self, at: Vec2, text: &str, colour: Vec4) {
        const HEIGHT: f32 = 12.0;
        if at.abs().cmpgt(self.canvas.corner()).any() {
            return;
        }
        let half = half_size(text, HEIGHT);
        let middle = self.in_the_clear(at + vec2(34.0 + half.x, -26.0), half);
        let end = at.clamp(middle - half, middle + half);
        self.canvas.path(&[at.move_towards(end, 14.0), end], 1.4, colour);
        self.canvas.plated(text, middle, Align::Centre, HEIGHT, colour);
        self.panels.push([middle - half, middle + half]);
    }

    pub fn sectors(&mut self) {
        let (world, sectors) = (self.game.level().world(), self.visible_sectors());
        for face in sectors.iter().flat_map(|&sector| world.faces(sector)) {
            self.outline(face, SECTOR.with_w(0.06));
        }
        for sector in sectors {
            if let Some(at) = self.point(world.centre(sector).at).filter(|&at| self.claim(at, 46.0))
            {
                self.note(&sector.to_string(), at, Align::Centre, 8.0, SECTOR);
            }
        }
        self.labelled.clear();
    }

    /// Open portals are blue, and those that block sight just now are orange.
    pub fn portals(&mut self) {
        for sector in self.visible_sectors() {
            let faces = self.game.level().world().faces(sector).iter();
            for face in faces.filter(|face| face.link.is_some_and(|link| link.sector > sector)) {
                let open = face.passage(self.game.gates(), CollisionMask::SIGHT).is_some();
                self.outline(face, if open { PORTAL.with_w(0.5) } else { CAUTION });
            }
        }
    }

    pub fn spheres(&mut self) {
        for sector in self.visible_sectors() {
            let Some((centre, radius)) = self.disc(sector) else { continue };
            let rim: Vec<Vec2> = (0..28)
                .map(|step| centre + Vec2::from_angle(step as f32 * TAU / 28.0) * radius)
                .collect();
            for (a, b) in polygon::edges(&rim) {
                self.canvas.hairline([a, b], SPHERE.with_w(0.3));
            }
        }
    }

    pub fn view(&mut self, cockpit: &Camera, view: &View) {
        for face in view.sectors_drawn().flat_map(|sector| self.game.level().world().faces(sector))
        {
            self.outline(face, DRAWN.with_w(0.45));
        }
        let far = SQUARE.map(|side| {
            cockpit.place.at
                + cockpit.orientation
                    * (cockpit.tan_half_fov * side).extend(-1.0).normalize()
                    * VIEW_LENGTH
        });
        let edges = polygon::edges(&far)
            .flat_map(|(a, b)| [self.line(a, b), self.line(cockpit.place.at, a)]);
        let edges: Vec<_> = edges.flatten().collect();
        self.canvas.lines(edges, 1.3, Vec4::ONE);
    }

    /// A ring round a player, with an arrow for the way that he faces.
    fn player(&mut self, id: PlayerId, place: Vec3, forward: Vec3) {
        let colour = if id == self.viewer.id {
            Vec4::ONE
        } else {
            player_colour(&self.viewer, id).extend(1.0)
        };
        let Some(at) = self.point(place) else { return };
        self.canvas.arc(at, 14.0, [0.0, TAU], 2.2, colour);
        if let Some(way) = self.point(place + forward).and_then(|nose| (nose - at).try_normalize())
        {
            let wing = way.perp() * 6.0;
            self.canvas.path(
                &[at + way * 17.0 + wing, at + way * 26.0, at + way * 17.0 - wing],
                2.2,
                colour,
            );
        }
        self.note(
            &player_name(&self.viewer, id),
            at + vec2(0.0, -40.0),
            Align::Centre,
            12.0,
            colour,
        );
    }
}

/// Of a text with its plate.
fn half_size(text: &str, height: f32) -> Vec2 {
    vec2(text_width(text, height) / 2.0 + height * 0.6, height)
}

const SQUARE: [Vec2; 4] = [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0), vec2(-1.0, 1.0)];
