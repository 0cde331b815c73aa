//! The panels on either side of a mine. Each button stands for an [`EditorAction`], as its key does.

mod building;
mod faces;
mod form;
mod inspector;
mod mine;
mod mission;
mod overview;
mod painting;
mod placing;
mod problems;
mod testing;
mod thumbnails;

use egui::{RichText, Ui};
use strum::{IntoStaticStr, VariantNames};
use winze_map::alignment::Layer;

use super::action::EditorAction;
use super::console::AMBER;
use super::test_flight::TestFlight;
use super::workshop::Workshop;
use building::Building;
use form::Form;
use painting::Painting;
use placing::Placing;
use thumbnails::Thumbnails;

pub const WIDTH: f32 = 250.0;
const INSPECTOR_WIDTH: f32 = 290.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
pub enum Tab {
    Dig,
    Paint,
    Place,
    Props,
    View,
    Test,
    Selection,
    Mine,
    Mission,
}

const TOOL_TABS: [Tab; 6] = [Tab::Dig, Tab::Paint, Tab::Place, Tab::Props, Tab::View, Tab::Test];
const INSPECTOR_TABS: [Tab; 3] = [Tab::Selection, Tab::Mine, Tab::Mission];

/// What the panels remember.
#[derive(Default)]
pub struct Panels {
    /// The place of the open tab, on the left and on the right.
    open: [usize; 2],
    pub(super) building: Building,
    pub(super) painting: Painting,
    pub(super) placing: Placing,
    pub test_flight: TestFlight,
    thumbnails: Thumbnails,
    /// The one that the inspector lines up.
    layer: Layer,
    /// The one of the mission's that the inspector shows. `None` is the open mine.
    level: Option<usize>,
    pub(super) wants_destination: bool,
}

impl Panels {
    pub(super) fn open(&mut self, tab: Tab) {
        for (open, tabs) in self.open.iter_mut().zip([&TOOL_TABS[..], &INSPECTOR_TABS]) {
            *open = tabs.iter().position(|&own| own == tab).unwrap_or(*open);
        }
    }
}

fn all_named<T: std::str::FromStr + VariantNames>() -> impl Iterator<Item = T> {
    T::VARIANTS.iter().filter_map(|name| name.parse().ok())
}

/// Buttons of one width, three to a row. Each has its name, and whether it is on.
fn switches<'a>(
    ui: &mut Ui,
    actions: &mut Vec<EditorAction>,
    all: impl IntoIterator<Item = (&'a str, bool, EditorAction)>,
) {
    let width = (ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0;
    for row in Vec::from_iter(all).chunks(3) {
        ui.horizontal(|ui| {
            for (name, is_on, action) in row {
                let (button, key) = (egui::Button::new(*name).selected(*is_on), action.key_name());
                let button = if key.is_empty() { button } else { button.shortcut_text(key) };
                actions
                    .extend(ui.add_sized([width, 20.0], button).clicked().then(|| action.clone()));
            }
        });
    }
}

/// Gives the one that is open.
fn tabs(ui: &mut Ui, actions: &mut Vec<EditorAction>, all: &[Tab], open: usize) -> Tab {
    ui.add_space(6.0);
    switches(
        ui,
        actions,
        all.iter().map(|&tab| (tab.into(), tab == all[open], EditorAction::Tab(tab))),
    );
    all[open]
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(7.0);
    ui.label(RichText::new(text).color(AMBER).size(12.0).extra_letter_spacing(1.5));
    ui.separator();
}

/// A button with its key beside its name.
pub fn keyed(ui: &mut Ui, name: &str, key: &str) -> egui::Response {
    ui.add(if key.is_empty() {
        egui::Button::new(name)
    } else {
        egui::Button::new(name).shortcut_text(key)
    })
}

fn button(
    ui: &mut Ui,
    actions: &mut Vec<EditorAction>,
    name: &str,
    action: impl Into<EditorAction>,
    help: &str,
) {
    let action = action.into();
    actions.extend(
        keyed(ui, name, &action.key_name()).on_hover_text(help).clicked().then_some(action),
    );
}

pub fn choice<T: PartialEq>(
    ui: &mut Ui,
    salt: &str,
    value: &mut T,
    all: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> String,
) {
    egui::ComboBox::from_id_salt(salt).selected_text(name(value)).height(480.0).show_ui(ui, |ui| {
        for option in all {
            let text = name(&option);
            ui.selectable_value(value, option, text);
        }
    });
}

fn number(
    ui: &mut Ui,
    name: &str,
    value: &mut f32,
    range: std::ops::RangeInclusive<f32>,
    unit: &str,
) -> egui::Response {
    ui.label(name);
    let speed = (range.end() - range.start()) / 400.0;
    ui.add(
        egui::DragValue::new(value)
            .range(range)
            .speed(speed)
            .max_decimals(usize::from(speed < 0.1))
            .suffix(unit),
    )
}

impl Workshop {
    pub(super) fn show_panels(&mut self, ui: &mut Ui, actions: &mut Vec<EditorAction>) {
        egui::Panel::left("building").exact_size(WIDTH).resizable(false).show(ui, |ui| {
            self.show_selecting(ui, actions);
            ui.separator();
            let tab = tabs(ui, actions, &TOOL_TABS, self.panels.open[0]);
            egui::ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false).show(ui, |ui| {
                let Panels { building, painting, placing, thumbnails, test_flight, .. } =
                    &mut self.panels;
                match tab {
                    Tab::Paint => painting.show(ui, actions, &self.folder, thumbnails),
                    Tab::Place => placing.show(ui, actions, self.draft.map()),
                    Tab::Props => placing.show_props(ui, actions, thumbnails),
                    Tab::View => self.show_viewing(ui, actions),
                    Tab::Test => testing::show(ui, test_flight),
                    _ => building.show(ui, actions, self.join_refusal.as_deref()),
                }
            });
        });
        egui::Panel::right("inspector").exact_size(INSPECTOR_WIDTH).resizable(false).show(
            ui,
            |ui| {
                egui::Panel::bottom("check")
                    .exact_size(130.0)
                    .resizable(false)
                    .frame(egui::Frame::NONE)
                    .show(ui, |ui| self.show_problems(ui, actions));
                let tab = tabs(ui, actions, &INSPECTOR_TABS, self.panels.open[1]);
                egui::ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false).show(ui, |ui| {
                    let form = &mut Form { ui, actions };
                    match tab {
                        Tab::Mine => self.show_mine(form),
                        Tab::Mission => self.show_mission(form),
                        _ => self.show_selection(form),
                    }
                });
            },
        );
    }
}
