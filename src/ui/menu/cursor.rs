//! Moves over a page by keys, a gamepad or the mouse, and says what has been done to a row.

use glam::Vec2;

use super::layout::{MenuLayout, Scrolled};
use super::{Page, Style, Widget};
use crate::input::Navigation;
use crate::ui::rounds::card_at;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// With the column that the cursor is in.
    Press(usize),
    Clear(usize),
    Step(i32),
    /// To a fraction of a slider's length.
    Slide(f32),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    /// `None` until it has been moved. It is then on the first row, or on no card.
    row: Option<usize>,
    pub(super) column: usize,
    /// The first row that is shown; or on a page that is for reading, the first line.
    scroll: usize,
    dragged: Option<Dragged>,
}

/// What the mouse is holding.
#[derive(Clone, Copy, Debug)]
enum Dragged {
    /// With its track's ends as fractions of the canvas's width, since it may be changing the scale.
    Slider(Vec2),
    Scrollbar,
}

/// Facts are passed over, unless that would leave some out of sight.
fn can_stop<D>(page: &Page<D>, layout: &MenuLayout, index: usize) -> bool {
    page.rows.get(index).is_some_and(|row| {
        row.on_choose.is_some()
            || (page.rows.len() > layout.room && matches!(row.widget, Widget::Plain(_)))
    })
}

impl Cursor {
    pub fn on(row: usize) -> Self {
        Self { row: Some(row), ..Self::default() }
    }

    /// As it was last put. [`settle`](Self::settle) makes that a row of the page.
    pub fn row(&self) -> Option<usize> {
        self.row
    }

    /// Keeps it on a row that can be chosen, and that row in sight, however the page has changed.
    pub fn settle<D>(&mut self, page: &Page<D>, corner: Vec2) {
        let (layout, count) = (MenuLayout::of(page, corner), page.rows.len());
        if page.style != Style::Cards {
            let wanted = self.row.unwrap_or(0).min(count);
            let mut near = (wanted..count).chain((0..wanted).rev());
            self.row = near.find(|&index| can_stop(page, &layout, index));
        }
        let row = self.row.unwrap_or(0);
        if page.style != Style::Reading {
            self.scroll = self.scroll.clamp((row + 1).saturating_sub(layout.room), row);
        }
        self.scroll = self.scroll.min(layout.scrolled.hidden());
    }

    /// The first line of the preface that is shown, and the first row.
    pub(super) fn first_shown(&self, style: Style) -> (usize, usize) {
        if style == Style::Reading { (self.scroll, 0) } else { (0, self.scroll) }
    }

    pub fn navigate<D>(
        &mut self,
        page: &Page<D>,
        corner: Vec2,
        navigation: Navigation,
    ) -> Option<Gesture> {
        let (layout, count) = (MenuLayout::of(page, corner), page.rows.len());
        let step = if matches!(navigation, Navigation::Left | Navigation::Up) { -1 } else { 1 };
        let leaf = layout.scrolled.room.max(2) as isize - 1;
        let lines = match navigation {
            Navigation::Up | Navigation::Down => step as isize,
            Navigation::PageUp => -leaf,
            Navigation::PageDown => leaf,
            _ => 0,
        };
        if page.style == Style::Reading && lines != 0 {
            self.scroll(page, corner, lines);
            return None;
        }
        let stops: Vec<usize> =
            (0..count).filter(|&index| can_stop(page, &layout, index)).collect();
        let present = stops.iter().position(|&stop| Some(stop) == self.row);
        let widget = self.row.and_then(|row| page.rows.get(row)).map(|row| &row.widget);
        let is_sideways = matches!(navigation, Navigation::Left | Navigation::Right);
        let next = match (navigation, widget) {
            (Navigation::Accept, Some(Widget::Slider { .. })) | (Navigation::Back, _) => {
                return None;
            }
            (Navigation::Accept, Some(Widget::Choice(_))) => return Some(Gesture::Step(1)),
            (Navigation::Accept, _) => return Some(Gesture::Press(self.column)),
            (Navigation::Clear, _) => return Some(Gesture::Clear(self.column)),
            (_, Some(Widget::Choice(_) | Widget::Slider { .. })) if is_sideways => {
                return Some(Gesture::Step(step));
            }
            _ if is_sideways && page.style != Style::Cards => {
                self.column = usize::from(step > 0);
                return None;
            }
            (Navigation::PageUp, _) => present?.saturating_sub(layout.room - 1),
            (Navigation::PageDown, _) => (present? + layout.room - 1).min(stops.len() - 1),
            _ => present
                .map_or(0, |index| (index as i32 + step).rem_euclid(stops.len() as i32) as usize),
        };
        self.row = stops.get(next).copied();
        // The row before is shown too, so that a heading is never just out of sight.
        self.scroll = self.scroll.min(self.row?.saturating_sub(1));
        self.settle(page, corner);
        None
    }

    pub fn scroll<D>(&mut self, page: &Page<D>, corner: Vec2, rows: isize) {
        let scrolled = MenuLayout::of(page, corner).scrolled;
        self.scroll = self.scroll.saturating_add_signed(rows).min(scrolled.hidden());
        if page.style != Style::Reading {
            self.row = self.row.map(|row| row.clamp(self.scroll, self.scroll + scrolled.room - 1));
        }
    }

    fn row_at<D>(&self, page: &Page<D>, layout: &MenuLayout, point: Vec2) -> Option<usize> {
        match page.style {
            Style::Cards => card_at(point).map(|stat| stat as usize),
            _ => Some(self.first_shown(page.style).1 + layout.place_at(point)?)
                .filter(|&row| can_stop(page, layout, row)),
        }
    }

    pub fn is_over_row<D>(&self, page: &Page<D>, corner: Vec2, point: Vec2) -> bool {
        self.row_at(page, &MenuLayout::of(page, corner), point).is_some()
    }

    /// The mouse has moved.
    pub fn point<D>(&mut self, page: &Page<D>, corner: Vec2, point: Vec2) -> Option<Gesture> {
        let layout = MenuLayout::of(page, corner);
        match self.dragged {
            Some(Dragged::Slider(track)) => {
                return Some(Gesture::Slide(
                    ((point.x / corner.x - track.x) / (track.y - track.x)).clamp(0.0, 1.0),
                ));
            }
            Some(Dragged::Scrollbar) => {
                let Scrolled { count, room, top, bottom } = layout.scrolled;
                let fraction = ((point.y - top) / (bottom - top)).clamp(0.0, 1.0);
                let wanted = (fraction * count as f32) as isize - room as isize / 2;
                self.scroll(page, corner, wanted - self.scroll as isize);
                return None;
            }
            None => {}
        }
        self.row = Some(self.row_at(page, &layout, point)?);
        self.column = usize::from(layout.along_values(point) > 0.5);
        None
    }

    pub fn click<D>(&mut self, page: &Page<D>, corner: Vec2, point: Vec2) -> Option<Gesture> {
        let layout = MenuLayout::of(page, corner);
        if point.x > layout.right + 8.0
            && point.x < layout.right + 30.0
            && layout.scrolled.hidden() > 0
        {
            self.dragged = Some(Dragged::Scrollbar);
            return self.point(page, corner, point);
        }
        let (row, along) = (self.row_at(page, &layout, point)?, layout.along_values(point));
        self.point(page, corner, point);
        match page.rows[row].widget {
            Widget::Slider { .. } if along < -0.05 => None,
            Widget::Slider { .. } => {
                self.dragged = Some(Dragged::Slider(layout.track() / corner.x));
                self.point(page, corner, point)
            }
            Widget::Choice(_) => {
                Some(Gesture::Step(if (-0.05..0.25).contains(&along) { -1 } else { 1 }))
            }
            _ => Some(Gesture::Press(self.column)),
        }
    }

    pub fn let_go(&mut self) {
        self.dragged = None;
    }
}
