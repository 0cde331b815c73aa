//! The map editor. It is told of keys and time, draws itself, and asks for what only the program
//! round it can do: saving, playing and closing.

mod action;
mod attachment_cache;
mod checker;
mod console;
mod dialog;
mod draft;
mod edit;
mod folder;
mod grid;
mod help;
mod history;
mod mission_merge;
mod panels;
mod pick;
mod preview;
mod save_request;
mod test_flight;
mod toolbar;
mod viewport;
mod workshop;

use std::collections::HashSet;
use std::sync::Arc;

pub use console::Console;
use glam::UVec2;
use winze_map::{Level, Map};
use winze_mission::list::List;
use winze_platform::IS_BROWSER;
use winze_scene::Frame;

use draft::Draft;
use edit::{Edit, Refusal};
use grid::{Grid, Plan};
use history::HistoryStep;

pub use dialog::{Dialog, Errand};
pub use folder::Folder;
pub use mission_merge::merge_lists;
pub use save_request::{SaveRequest, SaveRisk};
pub use test_flight::TestFlight;
pub use toolbar::Toolbar;
pub use workshop::Workshop;

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Save,
    /// Brings up the question of a file's name.
    AskName(Errand),
    /// The same in the system's own dialog, which starts from this name.
    Browse(Errand, String),
    /// With `true`, the user has agreed to replace an existing file.
    File(Errand, String, bool),
    /// Continues a save after a question has been answered.
    ContinueSave(SaveRequest),
    /// An arena, with `true`.
    New(bool),
    /// Takes what is in the file. That can be undone.
    Reload,
    /// The same, for the mission file.
    ReloadMission,
    /// From the camera, with `true`.
    Play(bool),
    /// Hands the map to the browser, as a file.
    Download,
    Close,
    /// Closes, and forgets what has not been saved.
    Abandon,
}

pub enum Document {
    Mine(Box<Workshop>),
    Arena(Box<Grid>),
}

impl Document {
    pub fn blank(is_arena: bool) -> Self {
        if is_arena {
            Self::Arena(Box::new(Grid::blank()))
        } else {
            Self::Mine(Box::new(Workshop::new(Draft::blank())))
        }
    }

    pub fn of(level: Level) -> Self {
        match level.layout() {
            Some(layout) => Self::Arena(Box::new(Grid::new(Plan::of(layout)))),
            None => Self::Mine(Box::new(Workshop::new(Draft::of(level)))),
        }
    }

    /// Of its kind of file.
    pub fn ending(&self) -> &'static str {
        if matches!(self, Self::Mine(_)) { "mine" } else { "arena" }
    }

    /// `None` for an arena.
    pub fn map(&self) -> Option<&Map> {
        if let Self::Mine(workshop) = self { Some(workshop.draft.map()) } else { None }
    }

    /// Whether `level` looks like an edited copy of it.
    pub fn resembles(&self, level: &Level) -> bool {
        let corners = |map: &Map| -> HashSet<[u32; 3]> {
            map.vertices.iter().map(|at| at.to_array().map(f32::to_bits)).collect()
        };
        match self {
            Self::Mine(workshop) => {
                let (own, other) = (corners(workshop.draft.map()), corners(level.map()));
                2 * own.intersection(&other).count() >= own.len().min(other.len())
            }
            Self::Arena(grid) => {
                level.layout().is_some_and(|layout| layout.title() == grid.plan.title)
            }
        }
    }

    pub fn revision(&self) -> u64 {
        match self {
            Self::Mine(workshop) => workshop.draft.history.revision,
            Self::Arena(grid) => grid.history.revision,
        }
    }

    /// Whether `revision` is the current one or an ancestor of it.
    pub fn includes_revision(&self, revision: u64) -> bool {
        match self {
            Self::Mine(workshop) => workshop.draft.history.includes_revision(revision),
            Self::Arena(grid) => grid.history.includes_revision(revision),
        }
    }

    /// Returns the edited list of the mission that the mine is in.
    pub fn get_mission(&self) -> Option<&List> {
        if let Self::Mine(workshop) = self { workshop.draft.mission.as_ref() } else { None }
    }

    pub fn to_text(&self) -> String {
        match self {
            Self::Mine(workshop) => workshop.draft.map().to_text(),
            Self::Arena(grid) => grid.plan.to_text(),
        }
    }

    /// Returns the mine as it is played, declaring any kinds file that it inherits from its
    /// mission. Returns `None` for an arena.
    pub fn to_standalone_map(&self, starts_at_camera: bool) -> Option<Map> {
        let Self::Mine(workshop) = self else { return None };
        let mut map = if starts_at_camera {
            workshop.starting_at_camera()
        } else {
            workshop.draft.map().clone()
        };
        if let Some(file) = &mut map.kinds_file {
            file.is_inherited = false;
        }
        Some(map)
    }

    /// As an edit, which Undo calls `label`.
    pub fn replace(&mut self, level: &Level, label: &str) -> Result<(), Refusal> {
        match (self, level.layout()) {
            (Self::Mine(workshop), None) => workshop
                .draft
                .apply_with_label(&Edit::Replace(Arc::new(Draft::tidied(level))), label),
            (Self::Arena(grid), Some(layout)) => {
                grid.change(label, |plan| *plan = Plan::of(layout))
            }
            _ => Err("it is now another kind of map".into()),
        }
    }

    /// `None` for an arena.
    pub fn workshop(&mut self) -> Option<&mut Workshop> {
        if let Self::Mine(workshop) = self { Some(workshop) } else { None }
    }

    fn step(&mut self, way: HistoryStep) -> Option<String> {
        match self {
            Self::Mine(workshop) => workshop.draft.step(way),
            Self::Arena(grid) => grid.step(way),
        }
    }
}

pub struct Editor {
    pub document: Document,
    pub console: Console,
    pub toolbar: Toolbar,
    /// At the end of the last run, a field or a list had the keys. The Esc that ends that is for it alone.
    was_typing: bool,
}

impl Editor {
    pub fn new(document: Document) -> Self {
        Self { document, console: Console::new(), toolbar: Toolbar::default(), was_typing: false }
    }

    /// Whether it needs frames though nothing happens.
    pub fn is_moving(&self) -> bool {
        self.console.is_moving()
            || matches!(&self.document, Document::Mine(workshop) if workshop.is_moving())
    }

    /// Takes in the keys that have come, after `seconds` have passed.
    pub fn advance(&mut self, size: UVec2, ui_scale: f32, seconds: f32) -> Vec<Request> {
        let (Self { document, console, toolbar, was_typing }, mut requests) = (self, Vec::new());
        let held = console.held.clone();
        // A browser compiles code when it first runs, and all the panels are too much for one frame.
        let is_warming_up = IS_BROWSER && console.panels.is_none();
        console.run(size, ui_scale, seconds, |ui| {
            let is_escaping = *was_typing && ui.input(|input| input.key_pressed(egui::Key::Escape));
            let is_typing = ui.ctx().text_edit_focused() || toolbar.dialog.is_some() || is_escaping;
            toolbar.show(ui, document, !is_typing, &mut requests);
            if is_warming_up {
                return ui.ctx().request_repaint();
            }
            let outcome = match document {
                Document::Mine(workshop) => {
                    workshop.show(ui, (!is_typing).then_some(&held), seconds)
                }
                Document::Arena(grid) => grid.show(ui, !is_typing),
            };
            match outcome {
                Some(Ok(())) => toolbar.tell("", false),
                Some(Err(refusal)) => toolbar.tell(format!("Not done: {refusal}"), true),
                None => return,
            }
            ui.ctx().request_repaint();
        });
        *was_typing =
            console.context.text_edit_focused() || egui::Popup::is_any_open(&console.context);
        requests
    }

    pub fn compose(&mut self, frame: &mut Frame) {
        match &mut self.document {
            Document::Mine(workshop) => workshop.compose(frame),
            Document::Arena(_) => *frame = Frame::default(),
        }
        frame.panels.clone_from(&self.console.panels);
    }
}

#[cfg(test)]
mod tests;
