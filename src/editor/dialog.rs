//! The questions that the editor asks.

use egui::{Key, Ui};

use super::console::AMBER;
use super::panels::{choice, keyed};
use super::toolbar::Toolbar;
use super::{Request, SaveRequest, help};

/// What the name of a file is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errand {
    SaveAs,
    Open,
    Pack,
    /// With whether a `.hog` and a list are written too.
    ToDescent(bool),
}

/// A button's label, and its request.
pub type Answer = (&'static str, Request);

pub enum Dialog {
    /// The name as it is typed, and whether a file of that name has been found.
    File(Errand, String, bool),
    Unsaved,
    Question {
        text: String,
        /// The answer that Enter gives. It never overwrites a file.
        default_answer: Option<Answer>,
        other_answers: Vec<Answer>,
    },
    /// Asks for the `kind_replacements` of `request`, among `defined_kinds`.
    UnknownKinds {
        request: SaveRequest,
        defined_kinds: Vec<String>,
    },
    /// Warnings or errors that do not fit in the status line.
    Report {
        heading: String,
        lines: Vec<String>,
    },
    Help,
}

/// The most maps that Open offers. Any other is typed, or browsed for.
const MAX_OFFERED: usize = 200;
/// In points.
const MAX_LIST_HEIGHT: f32 = 440.0;

impl Toolbar {
    pub(super) fn ask(&mut self, ui: &Ui, requests: &mut Vec<Request>) {
        let Some(dialog) = &mut self.dialog else { return };
        let has_default = !matches!(dialog, Dialog::Question { default_answer: None, .. });
        let modal = egui::Modal::new(egui::Id::unique("question")).show(ui.ctx(), |ui| {
            ui.set_width(if matches!(dialog, Dialog::Help | Dialog::Report { .. }) {
                760.0
            } else {
                560.0
            });
            let answers = match dialog {
                Dialog::File(errand, name, exists) => {
                    let mut answers = vec![ask_name(ui, errand, name, exists)];
                    if *errand == Errand::Open {
                        egui::ScrollArea::vertical()
                            .max_height(260.0)
                            .auto_shrink([false, true])
                            .show(ui, |ui| {
                                for (shown, path) in self.nearby.iter().take(MAX_OFFERED) {
                                    if ui.selectable_label(name == path, shown).clicked() {
                                        name.clone_from(path);
                                    }
                                }
                            });
                    }
                    answers.extend(
                        (!self.is_in_browser)
                            .then(|| ("Browse", Request::Browse(*errand, name.clone()))),
                    );
                    answers
                }
                Dialog::Unsaved => {
                    ui.label("There are changes that have not been saved.");
                    vec![("Save", Request::Save), ("Close without saving", Request::Abandon)]
                }
                Dialog::Question { text, default_answer, other_answers } => {
                    show_scrolled(ui, text.lines());
                    default_answer.iter().chain(&*other_answers).cloned().collect()
                }
                Dialog::UnknownKinds { request, defined_kinds } => {
                    ui.label("The mine would not open: it uses robot kinds that are not defined.");
                    egui::ScrollArea::vertical().max_height(MAX_LIST_HEIGHT).show(ui, |ui| {
                        for (unknown, replacement) in &mut request.kind_replacements {
                            ui.horizontal(|ui| {
                                ui.label(format!("Replace \"{unknown}\" with"));
                                choice(
                                    ui,
                                    unknown,
                                    replacement,
                                    defined_kinds.clone(),
                                    String::clone,
                                );
                            });
                        }
                    });
                    vec![("Replace and save", Request::ContinueSave(request.clone()))]
                }
                Dialog::Report { heading, lines } => {
                    ui.label(egui::RichText::new(&*heading).color(AMBER));
                    show_scrolled(ui, lines.iter().map(String::as_str));
                    Vec::new()
                }
                Dialog::Help => {
                    help::show(ui);
                    Vec::new()
                }
            };
            ui.add_space(6.0);
            let (is_entered, way_out) = (
                ui.input(|input| input.key_pressed(Key::Enter)),
                if answers.is_empty() { "Close" } else { "Cancel" },
            );
            ui.horizontal(|ui| {
                let shown = answers.into_iter().enumerate().map(|(index, (name, request))| {
                    let is_default = has_default && index == 0;
                    (keyed(ui, name, if is_default { "Enter" } else { "" }).clicked()
                        || (is_default && is_entered))
                        .then_some(request)
                });
                let answer = shown.fold(None, Option::or);
                (keyed(ui, way_out, "Esc").clicked() || answer.is_some()).then_some(answer)
            })
            .inner
        });
        let is_help_over =
            matches!(dialog, Dialog::Help) && ui.input(|input| input.key_pressed(Key::F1));
        if modal.should_close() || is_help_over || modal.inner.is_some() {
            requests.extend(modal.inner.flatten());
            self.dialog = None;
        }
    }
}

fn show_scrolled<'a>(ui: &mut Ui, lines: impl Iterator<Item = &'a str>) {
    let area = egui::ScrollArea::vertical().max_height(MAX_LIST_HEIGHT).auto_shrink([false, true]);
    area.show(ui, |ui| lines.for_each(|line| _ = ui.label(line)));
}

/// Gives the answer that Enter stands for.
fn ask_name(ui: &mut Ui, errand: &mut Errand, name: &mut String, exists: &mut bool) -> Answer {
    let (question, verb) = match errand {
        _ if *exists => ("A file of that name is there already.", "Replace it"),
        Errand::SaveAs => ("Save as", "Save"),
        Errand::Open => ("Open a mine, an arena, a mission or a level of Descent's", "Open"),
        Errand::Pack => ("Save, and pack the mission with all that it needs as", "Pack"),
        Errand::ToDescent(_) => {
            ("Write the mine for Descent (.rdl) or Descent II (.rl2) as", "Write")
        }
    };
    ui.label(question);
    let field = ui.add(egui::TextEdit::singleline(name).desired_width(f32::INFINITY));
    field.request_focus();
    *exists &= !field.changed();
    if let Errand::ToDescent(has_archive) = errand {
        ui.checkbox(has_archive, "Also a .hog of the mission's levels, and its list");
    }
    (verb, Request::File(*errand, name.clone(), *exists))
}
