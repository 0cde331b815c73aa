use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4};
use winze_scene::assets::Picture;
use winze_scene::{Frame, Inset, OverlayItem};

use super::Legend;
use super::text::{is_right_to_left, place_glyphs, shortened, text_width};

/// The least size of a canvas, in its own units. The window's shape decides which is exceeded.
const LEAST_SIZE: Vec2 = Vec2::new(900.0, 720.0);

/// On a wider window, the HUD and the menus keep to a middle part of this shape.
const WIDEST_HUD: f32 = 2.0;
/// Text that does not fit is made smaller, down to this height, and then cut short.
const SMALLEST_TEXT: f32 = 7.5;

/// A label at the window's edge runs off it, rather than shrink to less than this.
const SHORTEST_ROOM: f32 = 300.0;

pub const INK: Vec4 = Vec4::new(0.62, 0.9, 0.95, 1.0);
pub const QUIET: Vec4 = Vec4::new(0.36, 0.52, 0.6, 1.0);
pub const GOOD: Vec4 = Vec4::new(0.15, 1.0, 0.4, 1.0);
pub const CAUTION: Vec4 = Vec4::new(1.0, 0.55, 0.08, 1.0);
pub const DANGER: Vec4 = Vec4::new(1.0, 0.1, 0.05, 1.0);
const SHADOW: Vec4 = Vec4::new(0.0, 0.002, 0.005, 0.93);

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// How much of a text lies left of its anchor.
    pub(super) fn fraction(self) -> f32 {
        self as u8 as f32 / 2.0
    }
}

/// What drawing the interface needs: the screen's size, the scale, and the names of the player's keys.
pub struct UiContext {
    /// In pixels, and never 0.
    pub size: UVec2,
    pub ui_scale: f32,
    pub legend: Legend,
}

impl UiContext {
    pub fn new(size: UVec2) -> Self {
        Self { size, ui_scale: 1.0, legend: Legend::default() }
    }

    pub fn aspect(&self) -> f32 {
        self.size.x as f32 / self.size.y as f32
    }

    fn scale(&self) -> f32 {
        (self.size.as_vec2() / LEAST_SIZE).min_element() * self.ui_scale
    }

    /// Where a pixel of the window lies on the canvas.
    pub fn locate(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.size.as_vec2() / 2.0) / self.scale()
    }

    /// The canvas's bottom right corner.
    pub fn corner(&self) -> Vec2 {
        self.locate(self.size.as_vec2())
    }

    pub fn canvas<'a>(&'a self, frame: &'a mut Frame) -> Canvas<'a> {
        Canvas { frame, legend: &self.legend, pixels: self.size.as_vec2(), scale: self.scale() }
    }
}

/// Draws over a frame, in units that scale with the window, from its middle and with y down.
pub struct Canvas<'a> {
    frame: &'a mut Frame,
    pub(super) legend: &'a Legend,
    pixels: Vec2,
    scale: f32,
}

pub(super) fn hud_corner(corner: Vec2) -> Vec2 {
    corner.with_x(corner.x.min(corner.y * WIDEST_HUD))
}

fn edge_colour(colour: Vec4) -> Vec4 {
    SHADOW.with_w(SHADOW.w * colour.w * colour.w)
}

impl Canvas<'_> {
    /// The bottom right corner.
    pub(super) fn corner(&self) -> Vec2 {
        self.pixels / self.scale / 2.0
    }

    /// The same, of the part that the eye can take in.
    pub(super) fn hud_corner(&self) -> Vec2 {
        hud_corner(self.corner())
    }

    /// Darkens a rectangle, for text to stand on.
    pub(super) fn plate(&mut self, top_left: Vec2, bottom_right: Vec2, opacity: f32) {
        self.fill(top_left, bottom_right, SHADOW.with_w(opacity));
    }

    pub(super) fn inset(&mut self, picture: &Arc<Picture>, top_left: Vec2, size: Vec2) {
        let corner = (top_left * self.scale + self.pixels / 2.0).round();
        self.frame.inset =
            Some(Inset { picture: Arc::clone(picture), corner, size: (size * self.scale).round() });
    }

    /// One line of text that takes no more than `room`.
    pub(super) fn fitted(
        &mut self,
        text: &str,
        at: Vec2,
        align: Align,
        height: f32,
        room: f32,
        colour: Vec4,
    ) {
        let text = shortened(text, room, SMALLEST_TEXT.min(height));
        let height = height * (room / text_width(&text, height)).clamp(0.1, 1.0);
        let start = at + Vec2::new(-text_width(&text, height) * align.fraction(), height / 2.0);
        let glyphs = place_glyphs(&text, self.pixel(start), height * self.scale, self.edge_width());
        // All the edges come first, so that none covers the letter before it.
        let edges = glyphs.iter().map(|glyph| (glyph.origin, &glyph.edge, edge_colour(colour)));
        let bodies = glyphs.iter().map(|glyph| (glyph.origin, &glyph.body, colour));
        for (origin, image, colour) in edges.chain(bodies) {
            self.frame.overlay.push(OverlayItem::Glyph {
                origin,
                image: Arc::clone(image),
                colour,
            });
        }
    }

    /// One line of a paragraph that is `width` wide. It begins at the side that its script does.
    pub(super) fn prose(&mut self, line: &str, left: Vec2, height: f32, width: f32, colour: Vec4) {
        if is_right_to_left(line) {
            self.fitted(line, left + Vec2::X * width, Align::Right, height, width, colour)
        } else {
            self.fitted(line, left, Align::Left, height, width, colour)
        }
    }

    fn pixel(&self, point: Vec2) -> Vec2 {
        point * self.scale + self.pixels / 2.0
    }

    /// Of the dark edge round lines and letters, in pixels.
    fn edge_width(&self) -> f32 {
        (self.scale * 1.4).max(1.0)
    }

    fn push(&mut self, ends: [Vec2; 2], radius: f32, colour: Vec4) {
        let ends = ends.map(|point| self.pixel(point));
        self.frame.overlay.push(OverlayItem::Line { ends, radius, colour });
    }

    pub(super) fn fill(&mut self, top_left: Vec2, bottom_right: Vec2, colour: Vec4) {
        let corners = [top_left, bottom_right].map(|point| self.pixel(point));
        self.frame.overlay.push(OverlayItem::Rectangle { corners, colour });
    }

    pub(super) fn fill_all(&mut self, colour: Vec4) {
        self.fill(-self.corner(), self.corner(), colour);
    }

    /// Lines with a dark edge, which keeps them legible over lamps and lava.
    pub(super) fn lines(
        &mut self,
        lines: impl IntoIterator<Item = [Vec2; 2]>,
        width: f32,
        colour: Vec4,
    ) {
        let lines: Vec<[Vec2; 2]> = lines.into_iter().collect();
        let radius = (width * self.scale / 2.0).max(0.55);
        for (radius, colour) in
            [(radius + self.edge_width(), edge_colour(colour)), (radius, colour)]
        {
            for &line in lines.iter() {
                self.push(line, radius, colour);
            }
        }
    }

    /// The thinnest line, with no dark edge, for where there are thousands.
    pub(super) fn hairline(&mut self, line: [Vec2; 2], colour: Vec4) {
        self.push(line, 0.5, colour);
    }

    pub(super) fn path(&mut self, points: &[Vec2], width: f32, colour: Vec4) {
        self.lines(points.windows(2).map(|pair| [pair[0], pair[1]]), width, colour);
    }

    /// Part of a circle, between two angles in radians clockwise from the right.
    pub(super) fn arc(
        &mut self,
        centre: Vec2,
        radius: f32,
        [from, to]: [f32; 2],
        width: f32,
        colour: Vec4,
    ) {
        let steps = ((to - from).abs() * radius.sqrt()).ceil().max(1.0);
        let point = |step: u32| {
            centre + Vec2::from_angle(from + (to - from) * step as f32 / steps) * radius
        };
        self.path(&(0..=steps as u32).map(point).collect::<Vec<_>>(), width, colour);
    }

    /// One line of text whose middle is at `at.y`. What is too long for the window is made smaller.
    pub(super) fn text(&mut self, text: &str, at: Vec2, align: Align, height: f32, colour: Vec4) {
        self.fitted(text, at, align, height, self.room_at(at, align), colour);
    }

    fn room_at(&self, at: Vec2, align: Align) -> f32 {
        let half_width = self.corner().x * 0.97;
        let room = match align {
            Align::Left => half_width - at.x,
            Align::Centre => 2.0 * (half_width - at.x.abs()),
            Align::Right => half_width + at.x,
        };
        room.max(SHORTEST_ROOM)
    }

    /// Short text on a dark plate, for where the picture behind it is busy.
    pub(super) fn plated(&mut self, text: &str, at: Vec2, align: Align, height: f32, colour: Vec4) {
        let room = self.room_at(at, align);
        let length = text_width(&shortened(text, room, SMALLEST_TEXT), height).min(room);
        let left = at.x - length * align.fraction();
        if !text.is_empty() {
            let margin = height * 0.85;
            self.fill(
                Vec2::new(left - margin / 2.0, at.y - margin),
                Vec2::new(left + length + margin / 2.0, at.y + margin),
                SHADOW.with_w(0.8 * colour.w),
            );
        }
        self.text(text, at, align, height, colour);
    }

    pub(super) fn centred(&mut self, text: &str, y: f32, height: f32, colour: Vec4) {
        self.text(text, Vec2::new(0.0, y), Align::Centre, height, colour);
    }
}
