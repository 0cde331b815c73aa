//! Where a page's parts lie on the canvas.

use std::rc::Rc;

use glam::{Vec2, vec2};

use super::{Page, Style, Widget};
use crate::ui::canvas::hud_corner;
use crate::ui::text::{wrap, wrap_whole};

pub const MARGIN: f32 = 44.0;
/// In the canvas's units.
#[derive(Clone, Copy)]
pub struct LineSize {
    /// From one line to the next.
    pub spacing: f32,
    pub font_size: f32,
}

/// A line of the preface or the help.
pub const LINE: LineSize = LineSize { spacing: 18.0, font_size: 10.5 };
/// The same, on a page that is for reading.
const READING_LINE: LineSize = LineSize { spacing: 24.0, font_size: 12.0 };
const TALLEST_ROW: f32 = 38.0;
pub const HELP_LINES: usize = 3;
/// The room for a slider's figure.
pub const FIGURE_WIDTH: f32 = 66.0;

pub struct MenuLayout {
    pub left: f32,
    pub right: f32,
    pub heading_y: f32,
    pub preface: Rc<[String]>,
    /// The height of its lines and of their letters, and how many of them there is room for.
    pub preface_line: LineSize,
    pub preface_room: usize,
    pub scrolled: Scrolled,
    /// The top of the first row that is shown, and the foot of the last that could be.
    pub top: f32,
    pub bottom: f32,
    pub row_height: f32,
    /// How many rows there is room for.
    pub room: usize,
    /// Where the rows' values begin.
    pub values: f32,
}

/// The part of a page that scrolls: its rows, or the lines of a page that is for reading.
#[derive(Clone, Copy)]
pub struct Scrolled {
    /// How many there are, and how many can be shown.
    pub count: usize,
    pub room: usize,
    pub top: f32,
    pub bottom: f32,
}

impl Scrolled {
    /// How many are out of sight.
    pub fn hidden(self) -> usize {
        self.count.saturating_sub(self.room)
    }
}

impl MenuLayout {
    /// `corner` is the canvas's bottom right one.
    pub fn of<D>(page: &Page<D>, corner: Vec2) -> Self {
        let (corner, is_title) = (hud_corner(corner), page.style == Style::Title);
        let whole = 2.0 * (corner.x - MARGIN);
        let width = page.width.min(if page.side.is_some() { whole * 0.62 } else { whole });
        let heading_y = if is_title { corner.y * 0.12 + 72.0 } else { 62.0 } - corner.y;
        let under_heading = heading_y + if is_title { 70.0 } else { 40.0 };
        let is_reading = page.style == Style::Reading;
        let (preface_line, help_lines) =
            if is_reading { (READING_LINE, 0) } else { (LINE, HELP_LINES) };
        let bottom = corner.y - 52.0 - LINE.spacing * help_lines as f32;
        let (preface, preface_room) = if is_reading {
            let height = bottom - under_heading - 16.0 - TALLEST_ROW * page.rows.len() as f32;
            let lines = wrap_whole(&page.preface, width, preface_line.font_size);
            let room = lines.len().min(((height / preface_line.spacing) as usize).max(1));
            (lines, room)
        } else {
            let lines = wrap(&page.preface, width, preface_line.font_size, 12);
            let room = lines.len();
            (lines.into(), room)
        };
        let under_preface = under_heading + preface_line.spacing * preface_room as f32;
        let top = under_preface + if preface.is_empty() { 0.0 } else { 14.0 };
        let row_height = ((bottom - top) / page.rows.len() as f32).clamp(25.0, TALLEST_ROW);
        let room = (((bottom - top) / row_height + 0.01) as usize).max(1);
        let scrolled = if is_reading {
            Scrolled {
                count: preface.len(),
                room: preface_room,
                top: under_heading,
                bottom: under_preface,
            }
        } else {
            Scrolled { count: page.rows.len(), room, top, bottom }
        };
        let has_slots = page.rows.iter().any(|row| matches!(row.widget, Widget::Slots(_)));
        let left = MARGIN - corner.x;
        Self {
            left,
            right: left + width,
            heading_y,
            preface,
            preface_line,
            preface_room,
            scrolled,
            top,
            bottom,
            row_height,
            room,
            values: left + width * if has_slots { 0.36 } else { 0.52 },
        }
    }

    /// The middle of the row that is `place` from the top of those shown.
    pub fn y(&self, place: usize) -> f32 {
        self.top + self.row_height * (place as f32 + 0.5)
    }

    pub fn place_at(&self, point: Vec2) -> Option<usize> {
        let place = (point.y - self.top) / self.row_height;
        let is_within = (self.left - 20.0..self.right + 8.0).contains(&point.x);
        (is_within && (0.0..self.room as f32).contains(&place)).then_some(place as usize)
    }

    /// A slider's left and right ends.
    pub fn track(&self) -> Vec2 {
        vec2(self.values, self.right - FIGURE_WIDTH)
    }

    /// How far along the values a point is, from 0 to 1.
    pub fn along_values(&self, point: Vec2) -> f32 {
        (point.x - self.values) / (self.right - self.values)
    }
}
