//! Editing an arena, by painting its grid.

use egui::{Color32, Rect, Sense, Ui};
use glam::IVec2;
use strum::VariantNames;
use winze_map::{Layout, Theme};

use super::console::{BAD, GOOD, INK};
use super::edit::Refusal;
use super::history::{History, HistoryStep};
use super::panels::{self, choice, heading};

const BRUSHES: [(char, &str, egui::Key); 4] = [
    ('#', "Obstacle", egui::Key::Num1),
    ('.', "Floor", egui::Key::Num2),
    ('P', "The player's start", egui::Key::Num3),
    ('E', "The opponent's start", egui::Key::Num4),
];

#[derive(Clone, PartialEq)]
pub struct Plan {
    pub title: String,
    theme: &'static str,
    rows: Vec<Vec<char>>,
}

impl Plan {
    pub fn of(layout: &Layout) -> Self {
        let text = layout.to_text();
        let rows = text
            .lines()
            .filter(|line| !line.contains('='))
            .map(|row| row.chars().collect())
            .collect();
        Self { title: layout.title().into(), theme: Theme::VARIANTS[layout.theme() as usize], rows }
    }

    pub fn to_text(&self) -> String {
        let rows: String = self.rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
        format!("version = 1\ntitle = {}\ntheme = {}\n{rows}", self.title, self.theme)
    }

    fn size(&self) -> IVec2 {
        IVec2::new(self.rows[0].len() as i32, self.rows.len() as i32)
    }
}

/// An arena that is being edited. It is always one that can be played.
pub struct Grid {
    pub plan: Plan,
    pub history: History<Plan>,
    brush: char,
    /// Where the brush last was in this stroke, and whether the stroke has changed anything.
    stroke: Option<(IVec2, bool)>,
    title: String,
}

impl Grid {
    pub fn new(plan: Plan) -> Self {
        Self { plan, history: History::default(), brush: '#', stroke: None, title: String::new() }
    }

    pub fn blank() -> Self {
        let mut rows = vec![vec!['.'; 22]; 16];
        (rows[14][1], rows[1][20]) = ('P', 'E');
        Self::new(Plan { title: "A new arena".into(), theme: Theme::VARIANTS[0], rows })
    }

    pub fn step(&mut self, direction: HistoryStep) -> Option<String> {
        self.history.step(direction, |other| std::mem::swap(other, &mut self.plan))
    }

    /// All of one stroke is undone as one.
    pub fn change(&mut self, label: &str, change: impl FnOnce(&mut Plan)) -> Result<(), Refusal> {
        let mut plan = self.plan.clone();
        change(&mut plan);
        if plan != self.plan {
            if !['P', 'E'].iter().all(|start| plan.rows.iter().flatten().any(|cell| cell == start))
            {
                return Err("a start is there. Move it first".into());
            }
            Layout::from_text(&plan.to_text(), "")
                .map_err(|_| "the last gap between the two starts must stay open")?;
            let before = std::mem::replace(&mut self.plan, plan);
            match self.stroke.as_mut().map(|(_, has_changed)| std::mem::replace(has_changed, true))
            {
                Some(true) => self.history.touch(),
                _ => self.history.record(before, label),
            }
        }
        Ok(())
    }

    pub fn paint(&mut self, cell: IVec2, brush: char) -> Result<(), Refusal> {
        self.change("brush stroke", |plan| {
            for own in
                plan.rows.iter_mut().flatten().filter(|own| **own == brush && brush.is_alphabetic())
            {
                *own = '.';
            }
            plan.rows[cell.y as usize][cell.x as usize] = brush;
        })
    }

    pub fn show(&mut self, ui: &mut Ui, has_keys: bool) -> Option<Result<(), Refusal>> {
        let changed = egui::Panel::left("brushes")
            .exact_size(panels::WIDTH)
            .resizable(false)
            .show(ui, |ui| self.show_panel(ui, has_keys))
            .inner;
        egui::CentralPanel::default_margins().show(ui, |ui| self.show_cells(ui)).inner.or(changed)
    }

    fn show_panel(&mut self, ui: &mut Ui, has_keys: bool) -> Option<Result<(), Refusal>> {
        heading(ui, "BRUSH");
        for (brush, name, key) in BRUSHES {
            let button =
                egui::Button::new(name).shortcut_text(key.name()).selected(self.brush == brush);
            if ui.add_sized([200.0, 22.0], button).clicked()
                || (has_keys && ui.input(|input| input.key_pressed(key)))
            {
                self.brush = brush;
            }
        }
        ui.label("The right button paints floor.");
        heading(ui, "ARENA");
        let (mut theme, mut size, title) =
            (self.plan.theme, self.plan.size(), ui.text_edit_singleline(&mut self.title));
        choice(ui, "theme", &mut theme, Theme::VARIANTS.iter().copied(), |name| (*name).into());
        for (name, cells) in ["Width", "Height"].into_iter().zip(size.as_mut()) {
            ui.horizontal(|ui| {
                ui.label(format!("{name}: {cells}"));
                *cells = (*cells - i32::from(ui.button("-1").clicked())
                    + i32::from(ui.button("+1").clicked()))
                .clamp(1, 256);
            });
        }
        if !title.has_focus() && !title.lost_focus() {
            self.title.clone_from(&self.plan.title);
        }
        let title = if title.lost_focus() {
            winze_map::printable(self.title.trim())
        } else {
            self.plan.title.clone()
        };
        ((&title, theme, size) != (&self.plan.title, self.plan.theme, self.plan.size())).then(
            || {
                self.change("change of the arena's title, theme or size", |plan| {
                    (plan.title, plan.theme) = (title, theme);
                    plan.rows.resize(size.y as usize, Vec::new());
                    for row in plan.rows.iter_mut() {
                        row.resize(size.x as usize, '.');
                    }
                })
            },
        )
    }

    fn show_cells(&mut self, ui: &mut Ui) -> Option<Result<(), Refusal>> {
        let (size, room) = (self.plan.size(), ui.available_rect_before_wrap().shrink(12.0));
        let cells = egui::vec2(size.x as f32, size.y as f32);
        let side = (room.size() / cells).min_elem().min(60.0);
        let area = Rect::from_center_size(room.center(), cells * side);
        let (response, painter) =
            (ui.allocate_rect(area, Sense::CLICK | Sense::DRAG), ui.painter());
        for (y, x, &cell) in self
            .plan
            .rows
            .iter()
            .enumerate()
            .flat_map(|(y, row)| row.iter().enumerate().map(move |(x, cell)| (y, x, cell)))
        {
            let square = Rect::from_min_size(
                area.min + egui::vec2(x as f32, y as f32) * side,
                egui::Vec2::splat(side),
            );
            painter.rect_filled(
                square.shrink(side * 0.03),
                0.0,
                if cell == '#' { INK.gamma_multiply(0.7) } else { Color32::from_rgb(16, 34, 46) },
            );
            if cell.is_alphabetic() {
                painter.text(
                    square.center(),
                    egui::Align2::CENTER_CENTER,
                    cell,
                    egui::FontId::proportional((side * 0.8).max(8.0)),
                    if cell == 'P' { GOOD } else { BAD },
                );
            }
        }
        let Some(at) =
            response.interact_pointer_pos().filter(|_| response.is_pointer_button_down_on())
        else {
            self.stroke = None;
            return None;
        };
        let cell = IVec2::from(<[f32; 2]>::from((at - area.min) / side).map(|at| at as i32))
            .clamp(IVec2::ZERO, size - 1);
        let brush = if ui.input(|input| input.pointer.secondary_down()) { '.' } else { self.brush };
        let from = std::mem::replace(&mut self.stroke.get_or_insert((cell, false)).0, cell);
        let steps = (cell - from).abs().max_element().max(1);
        let passed = (1..=steps).map(|step| {
            from.as_vec2().lerp(cell.as_vec2(), step as f32 / steps as f32).round().as_ivec2()
        });
        // A cell that is refused does not end the stroke.
        Some(passed.filter_map(|cell| self.paint(cell, brush).err()).last().map_or(Ok(()), Err))
    }
}
