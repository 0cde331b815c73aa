//! Draws a page: a dark column on the left, with the game still showing beside it.

use glam::{Vec2, Vec4, vec2};

use super::layout::{FIGURE_WIDTH, HELP_LINES, LINE, LineSize, MARGIN, MenuLayout, Scrolled};
use super::{Cursor, Page, Row, Style, Widget};
use crate::input::Device;
use crate::ui::canvas::{Align, CAUTION, Canvas, INK, QUIET};
use crate::ui::emblems::draw_wordmark;
use crate::ui::text::{text_width, wrap};

impl<D> Page<D> {
    pub fn draw(&self, canvas: &mut Canvas, cursor: &Cursor) {
        let (corner, layout) = (canvas.corner(), MenuLayout::of(self, canvas.corner()));
        let (width, edge) = (layout.right - layout.left, layout.right + MARGIN * 0.7);
        let opacity = match self.style {
            Style::Title => 0.86,
            Style::Reading => 0.992,
            _ => 0.965,
        };
        canvas.plate(vec2(layout.left - MARGIN, -corner.y), vec2(edge, corner.y), opacity);
        for x in [layout.left - MARGIN - 1.0, edge] {
            canvas.fill(vec2(x, -corner.y), vec2(x + 1.0, corner.y), self.colour.with_w(0.25));
        }
        let (first_line, first_row) = cursor.first_shown(self.style);
        self.draw_heading(canvas, &layout, first_line);

        let shown = self.rows.iter().enumerate().skip(first_row).take(layout.room);
        for (place, (index, row)) in shown.enumerate() {
            let column = (cursor.row() == Some(index)).then_some(cursor.column);
            row.draw(canvas, &layout, layout.y(place), column);
        }
        if layout.scrolled.hidden() > 0 {
            let Scrolled { count, room, top, bottom } = layout.scrolled;
            let y = |index: usize| top + (bottom - top) * index as f32 / count as f32;
            let (x, first) = (layout.right + 16.0, first_line + first_row);
            canvas.fill(vec2(x + 1.0, top), vec2(x + 2.0, bottom), QUIET.with_w(0.5));
            canvas.fill(vec2(x, y(first)), vec2(x + 3.0, y(first + room) + 2.0), INK);
        }

        let row = cursor.row().and_then(|row| self.rows.get(row));
        let colour = if row.is_some_and(|row| row.is_warning) { WARNING } else { HELP };
        let help = wrap(row.map_or("", |row| &row.help), width, LINE.font_size, HELP_LINES);
        for (line, text) in help.iter().enumerate() {
            let at = vec2(layout.left, layout.bottom + 16.0 + LINE.spacing * line as f32);
            canvas.text(text, at, Align::Left, LINE.font_size, colour);
        }
        let keys = self.keys(canvas.legend.device, row, &layout);
        canvas.fitted(
            &keys,
            vec2(layout.left, corner.y.min(canvas.hud_corner().y) - 24.0),
            Align::Left,
            8.5,
            width,
            QUIET,
        );
        if let Some(side) = &self.side {
            side.draw(canvas, vec2(edge + 22.0, layout.top));
        }
    }

    fn draw_heading(&self, canvas: &mut Canvas, layout: &MenuLayout, first_line: usize) {
        let (at, width) = (vec2(layout.left, layout.heading_y), layout.right - layout.left);
        let below = if self.style == Style::Title {
            draw_wordmark(canvas, at, 60.0, self.colour);
            52.0
        } else {
            canvas.fitted(&self.heading, at, Align::Left, 24.0, width, self.colour);
            27.0
        };
        // A shaft that joins two levels.
        let (rule, step) = (at + Vec2::Y * below, vec2(width * 0.62, 0.0));
        let points = [rule, rule + step, rule + step + Vec2::splat(6.0), rule + vec2(width, 6.0)];
        canvas.path(&points.map(|point| point - Vec2::Y * 3.0), 1.6, CAUTION);
        let LineSize { spacing, font_size: height } = layout.preface_line;
        let colour = if self.style == Style::Reading { INK } else { HELP };
        let shown = layout.preface.iter().skip(first_line).take(layout.preface_room);
        for (line, text) in shown.enumerate() {
            let at = rule + Vec2::Y * (14.0 + spacing * (line as f32 + 0.5));
            canvas.prose(text, at, height, width, colour);
        }
    }

    fn keys(&self, device: Device, row: Option<&Row<D>>, layout: &MenuLayout) -> String {
        let (accept, back, clear) = match device {
            Device::Keyboard => ("ENTER", "ESC", "DELETE"),
            Device::Pad => ("A", "B", "X"),
        };
        let main = match row.map(|row| &row.widget) {
            None => return String::new(),
            Some(_) if self.style == Style::Reading && layout.scrolled.hidden() > 0 => {
                return format!("UP, DOWN: SCROLL   {accept}: GO ON");
            }
            Some(_) if self.rows.len() == 1 => return String::new(),
            Some(Widget::Choice(_) | Widget::Slider { .. }) => "LEFT, RIGHT: CHANGE".into(),
            Some(Widget::Slots(_)) => format!(
                "{accept}: BIND   {clear}{}: CLEAR",
                if device == Device::Pad { "" } else { ", RIGHT CLICK" }
            ),
            Some(_) => format!("{accept}: CHOOSE"),
        };
        if self.style == Style::Title { main } else { format!("{main}   {back}: BACK") }
    }
}

const HELP: Vec4 = Vec4::new(0.46, 0.66, 0.73, 1.0);
const WARNING: Vec4 = Vec4::new(1.0, 0.25, 0.16, 1.0);

impl<D> Row<D> {
    /// `column` is the cursor's, if that is on this row.
    fn draw(&self, canvas: &mut Canvas, layout: &MenuLayout, y: f32, column: Option<usize>) {
        let MenuLayout { left, right, values, row_height, .. } = *layout;
        let (height, half) = ((row_height * 0.42).min(13.5), row_height / 2.0 - 1.5);
        let colour = match column {
            Some(_) => CAUTION.lerp(Vec4::ONE, 0.12),
            None if self.is_warning => WARNING,
            None if self.on_choose.is_some() => INK,
            None => HELP,
        };
        if column.is_some() {
            canvas.fill(
                vec2(left - 18.0, y - half),
                vec2(right + 8.0, y + half),
                CAUTION.with_w(0.035),
            );
            canvas.fill(vec2(left - 18.0, y - half), vec2(left - 14.0, y + half), CAUTION);
        }
        let (middle, room) = (vec2((values + right) / 2.0, y), right - values);
        let label_end = match &self.widget {
            Widget::Heading => {
                canvas.fitted(
                    &self.label,
                    vec2(left, y + 3.0),
                    Align::Left,
                    9.0,
                    right - left,
                    CAUTION.lerp(QUIET, 0.35),
                );
                let start = vec2(left + text_width(&self.label, 9.0), y + 3.0);
                let gap = if self.label.is_empty() { 0.0 } else { 12.0 };
                return canvas.fill(
                    vec2((start.x + gap).min(right), start.y),
                    vec2(right, y + 4.0),
                    QUIET.with_w(0.3),
                );
            }
            Widget::Plain(value) => {
                let (small, ink) =
                    if self.on_choose.is_some() { (9.5, HELP) } else { (height.min(12.0), INK) };
                let label = text_width(&self.label, height).min((right - left) * 0.5);
                let room = right - left - label - 16.0;
                canvas.fitted(value, vec2(right, y), Align::Right, small, room, ink);
                right - text_width(value, small).min(room)
            }
            Widget::Columns([first, second]) => {
                let (width, end) = (right - left, right - 96.0);
                canvas.fitted(second, vec2(right, y), Align::Right, 9.5, 86.0, HELP);
                canvas.fitted(first, vec2(end, y), Align::Right, 9.5, width * 0.3, HELP);
                end - text_width(first, 9.5).min(width * 0.3)
            }
            Widget::Choice(value) => {
                canvas.fitted(value, middle, Align::Centre, height.min(12.0), room - 40.0, colour);
                for (x, way) in [(values, 6.0), (right, -6.0)] {
                    let arrow = [vec2(x + way, y - 5.0), vec2(x, y), vec2(x + way, y + 5.0)];
                    canvas.path(&arrow, 1.5, if column.is_some() { CAUTION } else { QUIET });
                }
                values
            }
            Widget::Slider { fraction, text } => {
                let track = layout.track();
                let knob = track.x + (track.y - track.x) * fraction;
                canvas.fill(vec2(track.x, y - 0.7), vec2(track.y, y + 0.7), QUIET.with_w(0.6));
                canvas.fill(vec2(track.x, y - 1.5), vec2(knob, y + 1.5), colour);
                canvas.lines([[vec2(knob - 2.0, y + 6.0), vec2(knob + 2.0, y - 6.0)]], 3.5, colour);
                canvas.fitted(
                    text,
                    vec2(right, y),
                    Align::Right,
                    11.0,
                    FIGURE_WIDTH - 12.0,
                    colour,
                );
                values
            }
            Widget::Slots(slots) => {
                for (index, (name, clashes)) in slots.iter().enumerate() {
                    let (at, extent) = (
                        middle + Vec2::X * room * (index as f32 - 0.5) / 2.0,
                        vec2(room / 4.0 - 4.0, half - 1.0),
                    );
                    let is_chosen = column == Some(index);
                    canvas.fill(
                        at - extent,
                        at + extent,
                        if is_chosen { CAUTION.with_w(0.13) } else { INK.with_w(0.012) },
                    );
                    let ink = if is_chosen {
                        Vec4::ONE
                    } else if *clashes {
                        WARNING
                    } else {
                        INK
                    };
                    let text = if *clashes { format!("! {name}") } else { name.clone() };
                    canvas.fitted(&text, at, Align::Centre, 10.0, extent.x * 2.0 - 10.0, ink);
                }
                values
            }
            Widget::Meter(reading, shaped) => {
                let x = |value: f32| middle.x + value * room / 2.0;
                canvas.fill(vec2(values, y - 0.5), vec2(right, y + 0.5), QUIET.with_w(0.6));
                canvas.fill(
                    vec2(x(shaped.min(0.0)) - 0.5, y - 4.0),
                    vec2(x(shaped.max(0.0)) + 0.5, y + 4.0),
                    colour,
                );
                canvas.lines(
                    [[vec2(x(*reading), y - 7.0), vec2(x(*reading), y + 7.0)]],
                    1.5,
                    Vec4::ONE,
                );
                values
            }
            Widget::Typing => {
                let text = format!("{}_", self.label);
                return canvas.fitted(
                    &text,
                    vec2(left, y),
                    Align::Left,
                    height,
                    right - left,
                    colour,
                );
            }
        };
        let room = label_end - left - if label_end < right { 14.0 } else { 0.0 };
        canvas.fitted(&self.label, vec2(left, y), Align::Left, height, room, colour);
    }
}
