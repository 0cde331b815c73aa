//! The inspector's rows. Each shows one property of many things, and gives the action that sets it for all.

use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::{Event, Key, Ui};
use winze_map::{Colour, text};

use super::painting::{channels, packed};
use crate::action::EditorAction;
use crate::edit::{Edit, Refusal};
use crate::viewport::Aim;

const LABEL_WIDTH: f32 = 84.0;
const ROW_HEIGHT: f32 = 18.0;
/// Stands for a value that is not the same in all that is selected.
const MIXED: &str = "mixed";

pub struct Form<'a> {
    pub ui: &'a mut Ui,
    pub actions: &'a mut Vec<EditorAction>,
}

/// The first value, and whether any other differs from it. `None` if there are none, and the row is then left out.
fn summary<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Option<(T, bool)> {
    let mut values = values.into_iter();
    let first = values.next()?;
    let is_mixed = values.any(|own| own != first);
    Some((first, is_mixed))
}

/// Marks a number field whose text has been edited since it gained the focus.
#[derive(Clone)]
struct HasTyped;

/// Returns whether the text of the field `id` has been edited, in this frame or an earlier one.
fn track_typing(ui: &Ui, id: egui::Id) -> bool {
    let edits_text = |event: &Event| {
        matches!(
            event,
            Event::Text(_)
                | Event::Paste(_)
                | Event::Cut
                | Event::Ime(egui::ImeEvent::Commit(_))
                | Event::Key { key: Key::Backspace | Key::Delete, pressed: true, .. }
        )
    };
    let had_focus = ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id));
    if had_focus && ui.input(|input| input.events.iter().any(edits_text)) {
        ui.data_mut(|data| _ = data.insert_temp(id, HasTyped));
    }
    ui.data(|data| data.get_temp::<HasTyped>(id).is_some())
}

/// A field of text. Gives what has been typed, once the typing is over and unless Esc has ended it.
pub fn typed(ui: &mut Ui, id: egui::Id, value: &str, hint: &str, rows: usize) -> Option<String> {
    let (unsent, is_cancelled) = (
        ui.data(|data| data.get_temp::<String>(id)),
        ui.input(|input| input.key_pressed(Key::Escape)),
    );
    let mut text = unsent.clone().unwrap_or_else(|| value.into());
    let field = if rows > 1 {
        egui::TextEdit::multiline(&mut text).desired_rows(rows)
    } else {
        egui::TextEdit::singleline(&mut text)
    };
    let hint = egui::RichText::new(hint).italics().color(egui::Color32::from_gray(95));
    let response = ui.add(field.id(id).hint_text(hint).desired_width(ui.available_width()));
    let is_changed = unsent.is_some() || response.changed();
    if response.has_focus() && is_changed {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    (is_changed && !is_cancelled).then_some(text)
}

/// The items of a list that has been typed, with commas or spaces between them.
pub fn list<T>(text: &str, parse: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, Refusal> {
    text.split(|own: char| own == ',' || own.is_whitespace())
        .filter(|own| !own.is_empty())
        .map(parse)
        .collect()
}

pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|own| own.to_string())).join(", ")
}

impl Form<'_> {
    pub fn heading(&mut self, text: &str) {
        super::heading(self.ui, text);
    }

    pub fn row(&mut self, label: &str, add: impl FnOnce(&mut Form)) {
        self.ui.horizontal(|ui| {
            let (area, _) =
                ui.allocate_exact_size(egui::vec2(LABEL_WIDTH, ROW_HEIGHT), egui::Sense::hover());
            let (font, colour) =
                (egui::TextStyle::Body.resolve(ui.style()), ui.visuals().text_color());
            ui.painter().text(area.left_center(), egui::Align2::LEFT_CENTER, label, font, colour);
            ui.push_id(label, |ui| add(&mut Form { ui, actions: self.actions }));
        });
    }

    pub fn button(&mut self, name: &str, action: impl Into<EditorAction>, help: &str) {
        super::button(self.ui, self.actions, name, action, help);
    }

    /// A number to drag or to type, by itself. `step` is what a point of dragging adds.
    pub fn drag(
        &mut self,
        values: impl IntoIterator<Item = f32>,
        (range, step): (RangeInclusive<f32>, f32),
        set: impl Fn(f32) -> Edit,
    ) {
        let Some((mut value, is_mixed)) = summary(values) else { return };
        let decimals = if step < 0.1 { 2 } else { usize::from(step < 1.0) };
        // On losing the focus, the field parses its text even if that is only the rounded value.
        let id = self.ui.next_auto_id();
        let (has_typed, is_submitted) = (track_typing(self.ui, id), Cell::new(false));
        let parse = |text: &str| {
            let number = text.trim().replace('−', "-").parse().ok().filter(|_| has_typed);
            is_submitted.set(number.is_some());
            number
        };
        let field = egui::DragValue::new(&mut value)
            .custom_parser(parse)
            .range(range)
            .clamp_existing_to_range(false)
            .speed(step);
        let field = field.max_decimals(decimals).update_while_editing(false).prefix(if is_mixed {
            "~"
        } else {
            ""
        });
        let response = self.ui.add(field);
        if is_submitted.get() || !(response.has_focus() || response.lost_focus()) {
            self.ui.data_mut(|data| data.remove::<HasTyped>(id));
        }
        if value.is_finite() && (response.changed() || (is_mixed && is_submitted.get())) {
            self.actions.push(EditorAction::Adjust(set(value)));
        }
    }

    pub fn number(
        &mut self,
        label: &str,
        values: impl IntoIterator<Item = f32>,
        scale: (RangeInclusive<f32>, f32),
        set: impl Fn(f32) -> Edit,
    ) {
        let values = Vec::from_iter(values);
        if !values.is_empty() {
            self.row(label, |form| form.drag(values, scale, set));
        }
    }

    /// Several numbers in one row. `set` is told which has changed.
    pub fn numbers<const N: usize>(
        &mut self,
        label: &str,
        values: impl IntoIterator<Item = [f32; N]>,
        scale: (RangeInclusive<f32>, f32),
        set: impl Fn(usize, f32) -> Edit,
    ) {
        let values = Vec::from_iter(values);
        if !values.is_empty() {
            self.row(label, |form| {
                form.ui.spacing_mut().item_spacing.x = 3.0;
                form.ui.spacing_mut().interact_size.x = 30.0;
                (0..N).for_each(|which| {
                    form.drag(values.iter().map(|own| own[which]), scale.clone(), |value| {
                        set(which, value)
                    })
                });
            });
        }
    }

    /// A box to tick, by itself.
    pub fn tick(
        &mut self,
        name: &str,
        values: impl IntoIterator<Item = bool>,
        set: impl Fn(bool) -> Edit,
    ) {
        if let Some((mut is_on, is_mixed)) = summary(values) {
            let is_changed = self
                .ui
                .add(egui::Checkbox::new(&mut is_on, name).indeterminate(is_mixed))
                .changed();
            self.actions.extend(is_changed.then(|| set(is_on).into()));
        }
    }

    /// A number that may be left out. `usual` is where it starts from.
    pub fn optional(
        &mut self,
        label: &str,
        values: impl IntoIterator<Item = Option<f32>>,
        usual: f32,
        scale: (RangeInclusive<f32>, f32),
        set: impl Fn(Option<f32>) -> Edit,
    ) {
        let values = Vec::from_iter(values);
        if !values.is_empty() {
            self.row(label, |form| {
                form.tick("", values.iter().map(Option::is_some), |is_on| {
                    set(is_on.then_some(usual))
                });
                form.drag(values.iter().flatten().copied(), scale, |value| set(Some(value)));
            });
        }
    }

    /// With `is_optional`, it has a box to tick.
    pub fn colour(
        &mut self,
        label: &str,
        values: impl IntoIterator<Item = Option<Colour>>,
        is_optional: bool,
        set: impl Fn(Option<Colour>) -> Edit,
    ) {
        let values = Vec::from_iter(values);
        if !values.is_empty() {
            self.row(label, |form| {
                let ticks = values.iter().map(Option::is_some).filter(|_| is_optional);
                form.tick("", ticks, |is_on| set(is_on.then_some(Colour(0xb0_9468))));
                if let Some(&colour) = values.iter().flatten().next() {
                    let mut own = channels(colour);
                    let is_changed = form.ui.color_edit_button_srgb(&mut own).changed()
                        && packed(own) != colour.0;
                    form.actions.extend(
                        is_changed.then(|| EditorAction::Adjust(set(Some(Colour(packed(own)))))),
                    );
                    let digits = values.iter().flatten().map(|own| format!("{:06x}", own.0));
                    form.field(digits, "ffb040", 1, |typed| {
                        Ok(set(Some(text::colour(typed.trim().trim_start_matches('#'))?)))
                    });
                }
            });
        }
    }

    /// A list to choose from, by itself.
    pub fn menu<T: PartialEq, A: Into<EditorAction>>(
        &mut self,
        values: impl IntoIterator<Item = T>,
        options: impl IntoIterator<Item = T>,
        name: impl Fn(&T) -> String,
        set: impl Fn(T) -> A,
    ) {
        let Some((value, is_mixed)) = summary(values) else { return };
        let shown = if is_mixed { MIXED.into() } else { name(&value) };
        let menu =
            egui::ComboBox::from_id_salt("menu").selected_text(shown).height(420.0).truncate();
        menu.width(self.ui.available_width()).show_ui(self.ui, |ui| {
            for option in options {
                if ui.selectable_label(!is_mixed && option == value, name(&option)).clicked() {
                    self.actions.push(set(option).into());
                }
            }
        });
    }

    pub fn choice<T: PartialEq, A: Into<EditorAction>>(
        &mut self,
        label: &str,
        values: impl IntoIterator<Item = T>,
        options: impl IntoIterator<Item = T>,
        name: impl Fn(&T) -> String,
        set: impl Fn(T) -> A,
    ) {
        let values = Vec::from_iter(values);
        if !values.is_empty() {
            self.row(label, |form| form.menu(values, options, name, set));
        }
    }

    /// A field of text, by itself.
    pub fn field<A: Into<EditorAction>>(
        &mut self,
        values: impl IntoIterator<Item = String>,
        hint: &str,
        rows: usize,
        set: impl FnOnce(&str) -> Result<A, Refusal>,
    ) {
        let Some((value, is_mixed)) = summary(values) else { return };
        let (value, hint) = if is_mixed { ("", MIXED) } else { (&value[..], hint) };
        let text = typed(self.ui, self.ui.make_persistent_id(hint), value, hint, rows);
        self.actions
            .extend(text.map(|text| set(&text).map_or_else(EditorAction::Refuse, Into::into)));
    }

    pub fn text<A: Into<EditorAction>>(
        &mut self,
        label: &str,
        values: impl IntoIterator<Item = String>,
        hint: &str,
        set: impl FnOnce(&str) -> Result<A, Refusal>,
    ) {
        self.row(label, |form| form.field(values, hint, 1, set));
    }

    /// The button that lets clicks in the view add to a list. `present` is what they are for now.
    pub fn aim(&mut self, aim: Aim, present: Option<Aim>) {
        let (is_on, help) = (
            present == Some(aim),
            "Each click in the view then adds one, or takes it out. Esc ends that",
        );
        let response = self.ui.add(egui::Button::new("Pick").selected(is_on)).on_hover_text(help);
        self.actions.extend(response.clicked().then(|| EditorAction::Aim((!is_on).then_some(aim))));
    }
}
