//! What a click selects, and how the mine is viewed.

use egui::Ui;
use strum::IntoEnumIterator;

use super::form::typed;
use super::{button, choice, heading, switches};
use crate::action::EditorAction;
use crate::pick::{Mode, Pick};
use crate::viewport::{Elevation, Tool};
use crate::workshop::Workshop;

impl Workshop {
    pub(super) fn show_selecting(&mut self, ui: &mut Ui, actions: &mut Vec<EditorAction>) {
        heading(ui, "SELECT");
        let (mode, tool) = (self.viewport.mode, self.viewport.tool);
        switches(
            ui,
            actions,
            Mode::iter().map(|own| (own.into(), own == mode, EditorAction::Mode(own))),
        );
        switches(
            ui,
            actions,
            Tool::iter().map(|own| (own.into(), own == tool, EditorAction::Tool(own))),
        );
        ui.horizontal(|ui| {
            ui.label("Snap to");
            let steps = [None, Some(1.0), Some(2.0), Some(5.0), Some(10.0), Some(20.0)];
            choice(ui, "snap", &mut self.viewport.snap, steps, |snap| {
                snap.map_or("nothing".into(), |step| format!("{step} units, 15°"))
            });
        });
        ui.horizontal(|ui| {
            button(
                ui,
                actions,
                "Go to",
                EditorAction::GoTo,
                "A sector by its number, a face as 12/3, or object 4, lamp 4 or prop 4",
            );
            let field = ui.make_persistent_id("destination");
            if std::mem::take(&mut self.panels.wants_destination) {
                ui.memory_mut(|memory| memory.request_focus(field));
            }
            let text = typed(ui, field, "", "12, 12/3, object 4", 1)
                .filter(|text| !text.trim().is_empty());
            actions.extend(text.map(|text| {
                Pick::named(self.draft.map(), &text)
                    .map_or_else(EditorAction::Refuse, EditorAction::Visit)
            }));
        });
    }

    pub(super) fn show_viewing(&mut self, ui: &mut Ui, actions: &mut Vec<EditorAction>) {
        heading(ui, "VIEW");
        let (viewport, style) = (&mut self.viewport, &mut self.preview.style);
        let now = viewport.orbit.elevation;
        switches(
            ui,
            actions,
            Elevation::iter().map(|own| {
                (
                    own.into(),
                    now == Some(own),
                    EditorAction::View(Some(own).filter(|_| now != Some(own))),
                )
            }),
        );
        ui.horizontal(|ui| {
            button(
                ui,
                actions,
                "Next",
                EditorAction::NextView,
                "From the top, the front, the side, and in perspective",
            );
            button(ui, actions, "Selection", EditorAction::Frame, "Flies to what is selected");
            button(
                ui,
                actions,
                "All",
                EditorAction::FrameAll,
                "Flies back until the whole mine is in view",
            );
        });
        ui.checkbox(&mut viewport.shows_edges, "Edges");
        ui.checkbox(&mut viewport.shows_grid, "Grid");
        ui.checkbox(&mut style.is_lit, "The game's own light").on_hover_text(
            "Each edit then takes longer. Zoom into a tunnel to see it as a pilot will",
        );
        if self.preview.library.is_some() && self.draft.map().origin.is_some() {
            ui.checkbox(&mut style.has_descents_look, "Descent's own pictures");
        }
        heading(ui, "HIDE");
        ui.horizontal_wrapped(|ui| {
            button(ui, actions, "Hide", EditorAction::Hide, "The selected sectors");
            button(
                ui,
                actions,
                "Isolate",
                EditorAction::Isolate,
                "Hides all but the selected sectors",
            );
            button(
                ui,
                actions,
                "Show all",
                EditorAction::ShowAll,
                "Brings back all that is hidden or cut away",
            );
        });
        let (bounds, ceiling) =
            (self.draft.level().world().bounds(), &mut viewport.cutaway.ceiling);
        let (bottom, top) = (bounds.centre.y - bounds.radius, bounds.centre.y + bounds.radius);
        let mut height = ceiling.min(top);
        if ui
            .add(
                egui::Slider::new(&mut height, bottom..=top)
                    .show_value(false)
                    .text("cut away above"),
            )
            .changed()
        {
            *ceiling = if height >= top { f32::INFINITY } else { height };
        }
    }
}
