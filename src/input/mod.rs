//! Turns keys, mouse motion, sticks and buttons into commands.

mod action;
mod bindings;
mod controls;
mod key;
mod navigation;
mod pad;

pub use action::{Action, Context, Group};
pub use bindings::{Bindings, Device, Input, Slots};
pub use controls::{Controls, InputSettings};
pub use key::{Key, Keycaps};
pub use navigation::{Navigation, Repeater};
pub use pad::{Control, PadEvent, Pads, Response, Responses, Travel};

#[cfg(test)]
mod tests;
