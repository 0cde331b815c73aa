//! Moving about a menu. These controls are fixed, so that no binding can lock a player out.

use super::{Action, Control, Key, Pads};

/// Seconds before a held direction repeats.
const REPEAT_DELAY: f32 = 0.4;
/// Seconds between its repeats.
const REPEAT_INTERVAL: f32 = 0.08;
/// How far a stick must be pushed.
const PUSHED: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Navigation {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Accept,
    Back,
    /// Empties a binding, or deletes a save.
    Clear,
}

impl Navigation {
    pub fn of_key(key: Key) -> Option<Self> {
        Some(match key {
            Key::Up | Key::W => Self::Up,
            Key::Down | Key::S | Key::Tab => Self::Down,
            Key::Left | Key::A => Self::Left,
            Key::Right | Key::D => Self::Right,
            Key::PageUp | Key::Home => Self::PageUp,
            Key::PageDown | Key::End => Self::PageDown,
            Key::Enter | Key::NumEnter | Key::Space => Self::Accept,
            Key::Escape | Key::RightButton | Key::BackButton => Self::Back,
            Key::Delete | Key::Backspace => Self::Clear,
            _ => return None,
        })
    }

    /// What the gamepads are holding.
    pub fn of_pads(pads: &Pads) -> Vec<Self> {
        let controls = [
            ("a", 1.0, Self::Accept),
            ("b", 1.0, Self::Back),
            ("start", 1.0, Self::Back),
            ("x", 1.0, Self::Clear),
            ("dpad-up", 1.0, Self::Up),
            ("dpad-down", 1.0, Self::Down),
            ("dpad-left", 1.0, Self::Left),
            ("dpad-right", 1.0, Self::Right),
            ("left-bumper", 1.0, Self::PageUp),
            ("right-bumper", 1.0, Self::PageDown),
            ("left-y", 1.0, Self::Up),
            ("left-y", -1.0, Self::Down),
            ("left-x", -1.0, Self::Left),
            ("left-x", 1.0, Self::Right),
        ];
        let is_held = |&(part, sign, _): &(&str, f32, Self)| {
            pads.reading(&Control::of_pad(part)).is_some_and(|reading| reading * sign > PUSHED)
        };
        controls.into_iter().filter(is_held).map(|(.., navigation)| navigation).collect()
    }

    /// A joystick has no fixed layout, so it works menus by what it is bound to.
    pub fn of_joystick(action: Action) -> Option<Self> {
        Some(match action {
            Action::PitchUp => Self::Up,
            Action::PitchDown => Self::Down,
            Action::TurnLeft => Self::Left,
            Action::TurnRight => Self::Right,
            Action::Fire => Self::Accept,
            Action::Missile | Action::Menu => Self::Back,
            _ => return None,
        })
    }

    pub fn repeats(self) -> bool {
        !matches!(self, Self::Accept | Self::Back | Self::Clear)
    }
}

/// Does for a gamepad what the system does for a held key.
#[derive(Default)]
pub struct Repeater {
    held: Vec<Navigation>,
    /// What is being repeated, and the seconds until it next is.
    running: Option<(Navigation, f32)>,
}

impl Repeater {
    /// Gives what has just been pressed.
    pub fn hold(&mut self, now: Vec<Navigation>) -> Option<Navigation> {
        let pressed = now.iter().copied().find(|navigation| !self.held.contains(navigation));
        let repeating =
            pressed.filter(|pressed| pressed.repeats()).map(|pressed| (pressed, REPEAT_DELAY));
        self.running = repeating.or(self.running).filter(|(running, _)| now.contains(running));
        self.held = now;
        pressed
    }

    /// What is held now is not repeated.
    pub fn stop(&mut self) {
        self.running = None;
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn advance(&mut self, seconds: f32) -> Option<Navigation> {
        let (navigation, seconds_left) = self.running.as_mut()?;
        *seconds_left -= seconds;
        (*seconds_left <= 0.0).then(|| {
            *seconds_left = REPEAT_INTERVAL;
            *navigation
        })
    }
}
