//! The names of the edits, for the messages of Undo and Redo.

use super::{Edit, Setting};

impl Edit {
    /// Returns a noun phrase that follows "Undone:".
    pub fn get_label(&self) -> &'static str {
        match self {
            Self::Extrude(_) => "extrusion",
            Self::Transform(_) => "move, rotation or scaling",
            Self::Split(_) => "split",
            Self::Delete => "deletion",
            Self::AddRoom(..) => "new room",
            Self::Join => "joining tunnel",
            Self::Paste(_) => "paste",
            Self::Mirror(_) => "mirroring",
            Self::Paint(_) => "paint",
            Self::Decorate(_) => "decal",
            Self::Align(..) => "texture alignment",
            Self::Place(_) => "new object",
            Self::Lamp(_) => "lamp",
            Self::Prop(_) => "new prop",
            Self::Dress => "dressing with props",
            Self::Start(..) => "start position",
            Self::Exit => "exit",
            Self::Bar(..) => "door or barrier",
            Self::SwitchedDoor(_) => "secret door and switch",
            Self::Role(..) => "sector role",
            Self::Wire(_) | Self::WireReactor => "wiring",
            Self::Set(_) => "change of a property of the selection",
            Self::SetTrigger(_) => "change of a trigger",
            Self::SetMine(Setting::Title(_)) => "change of the mine's title",
            Self::SetMine(Setting::Par(_)) => "change of the par time",
            Self::SetMine(Setting::Gloom(_)) => "change of the gloom distance",
            Self::SetMine(Setting::KeepTo(_)) => "change of the target game",
            Self::SetMine(Setting::Kinds(_)) => "change of the mine's kinds file",
            Self::SetMine(
                Setting::Countdown(_) | Setting::ReactorStrength(_) | Setting::ReactorOpens(_),
            ) => "change of the reactor",
            Self::Replace(_) => "replacement of the mine",
        }
    }
}
