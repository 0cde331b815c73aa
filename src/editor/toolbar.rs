//! What both kinds of map have round them: the bar of files, and the line of news.

use egui::{Key, KeyboardShortcut, Modifiers, RichText, Ui};

use super::action::shortcut_name;
use super::console::{AMBER, BAD, GOOD, INK};
use super::history::HistoryStep;
use super::panels::keyed;
use super::{Dialog, Document, Errand, Request};

const MINE_HINT: &str = "Click selects, Shift adds, a drag draws a box.   Right drag turns, middle drag slides, the wheel zooms; W A S D R F fly.   E and the arrows dig.   F1 has every key.";

#[derive(Default)]
pub struct Toolbar {
    /// The file's name.
    pub caption: String,
    /// The maps that Open offers: each one's name, and its path.
    pub nearby: Vec<(String, String)>,
    pub dialog: Option<Dialog>,
    pub is_in_browser: bool,
    /// With whether it is bad.
    pub news: (String, bool),
}

impl Toolbar {
    pub fn tell(&mut self, text: impl ToString, is_bad: bool) {
        self.news = (text.to_string(), is_bad);
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        has_keys: bool,
        requests: &mut Vec<Request>,
    ) {
        let (ctrl, shift, is_mine) =
            (Modifiers::COMMAND, Modifiers::SHIFT, matches!(document, Document::Mine(_)));
        let is_free = self.dialog.is_none();
        let pressed = |modifiers, key| {
            is_free
                && (has_keys || key == Key::S)
                && ui.input_mut(|input| {
                    input.consume_shortcut(&KeyboardShortcut::new(modifiers, key))
                })
        };
        let is_in_browser = self.is_in_browser;
        // A browser keeps Ctrl+N and Ctrl+Q for itself.
        let files = [
            ("New mine", (!is_in_browser).then_some((ctrl, Key::N)), Request::New(false), true),
            ("New arena", None, Request::New(true), true),
            ("Open", Some((ctrl, Key::O)), Request::AskName(Errand::Open), true),
            ("Save as", Some((ctrl | shift, Key::S)), Request::AskName(Errand::SaveAs), true),
            ("Download", Some((ctrl, Key::D)), Request::Download, is_in_browser),
            ("Pack", Some((ctrl, Key::P)), Request::AskName(Errand::Pack), is_mine),
            (
                "Write for Descent",
                Some((ctrl, Key::E)),
                Request::AskName(Errand::ToDescent(false)),
                is_mine,
            ),
            ("Close", (!is_in_browser).then_some((ctrl, Key::Q)), Request::Close, true),
        ];
        let files = Vec::from_iter(files.into_iter().filter(|own| own.3));
        requests.extend(
            files
                .iter()
                .filter(|own| own.1.is_some_and(|(modifiers, key)| pressed(modifiers, key)))
                .map(|own| own.2.clone()),
        );
        let [save, redo, also_redo, undo, from_start, play, help] = [
            (ctrl, Key::S),
            (ctrl, Key::Y),
            (ctrl | shift, Key::Z),
            (ctrl, Key::Z),
            (shift, Key::F2),
            (Modifiers::NONE, Key::F2),
            (Modifiers::NONE, Key::F1),
        ]
        .map(|(modifiers, key)| pressed(modifiers, key));
        egui::Panel::top("toolbar").show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new("WINZE").color(AMBER).extra_letter_spacing(3.0));
                ui.menu_button("File", |ui| {
                    for (name, keys, request, _) in files {
                        let keys = keys
                            .map(|(modifiers, key)| shortcut_name(modifiers, key))
                            .unwrap_or_default();
                        requests.extend(keyed(ui, name, &keys).clicked().then_some(request));
                    }
                });
                requests.extend(
                    (keyed(ui, "Save", &shortcut_name(ctrl, Key::S)).clicked() || save)
                        .then_some(Request::Save),
                );
                for (name, participle, key, is_pressed, way) in [
                    ("Undo", "Undone", &shortcut_name(ctrl, Key::Z), undo, HistoryStep::Undo),
                    (
                        "Redo",
                        "Redone",
                        &shortcut_name(ctrl, Key::Y),
                        redo || also_redo,
                        HistoryStep::Redo,
                    ),
                ] {
                    if keyed(ui, name, key).clicked() || is_pressed {
                        let news = match document.step(way) {
                            Some(label) => format!("{participle}: {label}"),
                            None => format!("There is nothing to {}", name.to_lowercase()),
                        };
                        self.tell(news, false);
                    }
                }
                requests.extend(
                    (keyed(ui, if is_mine { "Play from here" } else { "Play" }, "F2").clicked()
                        || play)
                        .then_some(Request::Play(true)),
                );
                requests.extend(
                    ((is_mine && keyed(ui, "from the start", "Shift+F2").clicked()) || from_start)
                        .then_some(Request::Play(false)),
                );
                if keyed(ui, "Keys", "F1").clicked() || help {
                    self.dialog = Some(Dialog::Help);
                }
                ui.add(egui::Label::new(RichText::new(&self.caption).color(INK)).truncate());
            });
        });
        egui::Panel::bottom("news").show(ui, |ui| match &self.news {
            (text, _) if text.is_empty() => {
                ui.label(if is_mine { MINE_HINT } else { "Drag to paint." })
            }
            (text, is_bad) => ui.label(RichText::new(text).color(if *is_bad { BAD } else { GOOD })),
        });
        // A name that is being typed is taken as it stands.
        if !requests.is_empty() {
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        self.ask(ui, requests);
    }
}
