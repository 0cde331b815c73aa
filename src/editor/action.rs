//! What the mapper can ask for, and the key for each.

use egui::{KeyboardShortcut, Modifiers};
use glam::Vec2;
use strum::IntoEnumIterator;
use winze_mission::list::List;

use super::edit::Edit;
use super::panels::Tab;
use super::pick::{Mode, Pick};
use super::viewport::{Aim, Elevation, Tool};

#[derive(Clone, Debug)]
pub enum EditorAction {
    Mode(Mode),
    Tool(Tool),
    /// Bending this way.
    Dig(Vec2),
    AddRoom,
    Join,
    Split(Option<usize>),
    Mirror(usize),
    Copy,
    Paste,
    Delete,
    Paint,
    Decorate,
    Sample,
    Robot,
    Item,
    Door,
    /// The door of the key that is chosen as the item.
    KeyDoor,
    Lamp,
    Start,
    Exit,
    SelectAll,
    SelectNone,
    Frame,
    FrameAll,
    /// Selects it, and flies there.
    Visit(Pick),
    /// Puts the keys in the field that asks what to visit.
    GoTo,
    /// `None` is the view in perspective.
    View(Option<Elevation>),
    NextView,
    Hide,
    Isolate,
    ShowAll,
    /// Begins or ends the picking of something in the view.
    Aim(Option<Aim>),
    Aimed(Pick),
    Tab(Tab),
    Edit(Edit),
    /// The same, for a value that may be dragged.
    Adjust(Edit),
    Mission(List),
    /// What was typed cannot be used.
    Refuse(String),
}

/// Those with a modifier come first, because a plain key also answers with Shift held.
pub fn shortcuts() -> Vec<(KeyboardShortcut, EditorAction)> {
    use egui::Key::*;
    let (ctrl, shift) = (Modifiers::COMMAND, Modifiers::SHIFT);
    let modified = [
        (ctrl, C, EditorAction::Copy),
        (ctrl, V, EditorAction::Paste),
        (ctrl, A, EditorAction::SelectAll),
        (ctrl, G, EditorAction::GoTo),
        (shift, O, EditorAction::KeyDoor),
        (shift, H, EditorAction::Isolate),
    ];
    let plain = [
        (E, EditorAction::Dig(Vec2::ZERO)),
        (ArrowLeft, EditorAction::Dig(Vec2::NEG_X)),
        (ArrowRight, EditorAction::Dig(Vec2::X)),
        (ArrowUp, EditorAction::Dig(Vec2::Y)),
        (ArrowDown, EditorAction::Dig(Vec2::NEG_Y)),
        (N, EditorAction::AddRoom),
        (J, EditorAction::Join),
        (K, EditorAction::Split(None)),
        (Delete, EditorAction::Delete),
        (P, EditorAction::Paint),
        (U, EditorAction::Decorate),
        (Y, EditorAction::Sample),
        (B, EditorAction::Robot),
        (I, EditorAction::Item),
        (O, EditorAction::Door),
        (L, EditorAction::Lamp),
        (X, EditorAction::Exit),
        (Escape, EditorAction::SelectNone),
        (C, EditorAction::Frame),
        (Home, EditorAction::FrameAll),
        (V, EditorAction::NextView),
        (H, EditorAction::Hide),
        (End, EditorAction::ShowAll),
    ];
    let modes = [Num1, Num2, Num3, Num4, Num5, Num6, Num7]
        .into_iter()
        .zip(Mode::iter().map(EditorAction::Mode));
    let tools = [M, T, G].into_iter().zip(Tool::iter().map(EditorAction::Tool));
    let plain = plain
        .into_iter()
        .chain(modes)
        .chain(tools)
        .map(|(key, action)| (Modifiers::NONE, key, action));
    modified
        .into_iter()
        .chain(plain)
        .map(|(modifiers, key, action)| (KeyboardShortcut::new(modifiers, key), action))
        .collect()
}

/// With Cmd for Ctrl on a Mac.
pub fn shortcut_name(modifiers: Modifiers, key: egui::Key) -> String {
    let shortcut = KeyboardShortcut::new(modifiers, key);
    shortcut.format(&egui::ModifierNames::NAMES, cfg!(target_os = "macos")).replace("Delete", "Del")
}

impl EditorAction {
    pub fn key_name(&self) -> String {
        let is_it = |other: &Self| match (self, other) {
            (Self::Mode(a), Self::Mode(b)) => a == b,
            (Self::Tool(a), Self::Tool(b)) => a == b,
            (Self::Split(a), Self::Split(b)) => a == b,

            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        };
        let shortcut = shortcuts().into_iter().find(|(_, action)| is_it(action));
        shortcut.map_or(String::new(), |(shortcut, _)| {
            shortcut_name(shortcut.modifiers, shortcut.logical_key)
        })
    }
}

impl From<Edit> for EditorAction {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}
