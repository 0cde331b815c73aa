//! What the checker has found.

use egui::{RichText, Ui};
use winze_map::Location;
use winze_world::FaceId;

use crate::action::EditorAction;
use crate::console::{BAD, GOOD};
use crate::pick::Pick;
use crate::workshop::Workshop;

const MAX_LISTED: usize = 40;

impl Workshop {
    pub(super) fn show_problems(&self, ui: &mut Ui, actions: &mut Vec<EditorAction>) {
        ui.add_space(4.0);
        let Some(report) = &self.checker.report else {
            ui.label("Checking");
            return;
        };
        let colour = if report.finishable || report.dogfight_only { GOOD } else { BAD };
        ui.label(RichText::new(format!("It {}", report.describe_verdict())).color(colour));
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for problem in report.problems.iter().take(MAX_LISTED) {
                let (text, Location { sector, face, .. }) = (&problem.message, problem.location);
                match sector.map(|sector| {
                    face.map_or(Pick::Sector(sector), |face| Pick::Face(FaceId { sector, face }))
                }) {
                    Some(pick) => actions.extend(
                        ui.add(egui::Button::new(text).wrap())
                            .on_hover_text("Fly there")
                            .clicked()
                            .then_some(EditorAction::Visit(pick)),
                    ),
                    None => _ = ui.label(text),
                }
            }
        });
    }
}
