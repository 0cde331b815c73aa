//! Which keys, buttons and axes work which actions.

use std::fmt;

use strum::{EnumCount, IntoEnumIterator};
use winze_platform::IS_BROWSER;

use super::{Action, Context, Control, Key, Keycaps, Travel};

/// Each has its own two bindings for every action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// With the mouse.
    #[default]
    Keyboard,
    /// Or a joystick.
    Pad,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Pad(Control, Travel),
}

pub type Slots = [Option<Input>; 2];

impl Input {
    /// Reads what `Display` writes.
    pub fn parse(device: Device, text: &str) -> Option<Self> {
        if device == Device::Keyboard {
            return text.trim().replace([' ', '_'], "-").parse().ok().map(Self::Key);
        }
        let endings = [("+", Travel::Positive), ("-", Travel::Negative), ("*", Travel::Whole)];
        let halved = endings
            .into_iter()
            .find_map(|(ending, travel)| Some((text.trim().strip_suffix(ending)?, travel)));
        let (name, travel) = halved.unwrap_or((text, Travel::Positive));
        let control: Control = name.parse().ok()?;
        (control.is_axis() == halved.is_some()).then_some(Self::Pad(control, travel))
    }

    fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Pad(a, Travel::Whole), Self::Pad(b, _))
            | (Self::Pad(a, _), Self::Pad(b, Travel::Whole)) => a == b,
            _ => self == other,
        }
    }

    pub fn label(&self, keycaps: &Keycaps) -> String {
        let (control, travel) = match self {
            Self::Key(key) => return keycaps.label(*key),
            Self::Pad(control, travel) => (control, *travel),
        };
        let stick = control.pad_part().and_then(|part| part.split_once('-'));
        let way = |ways: [&'static str; 2]| ways[usize::from(travel == Travel::Negative)];
        match (stick, travel) {
            (_, Travel::Whole) => format!("{}, ALL", control.label()),
            (Some((side, "x")), _) => format!("{side} STICK {}", way(["RIGHT", "LEFT"])),
            (Some((side, "y")), _) => format!("{side} STICK {}", way(["UP", "DOWN"])),
            (Some((side, "stick")), _) => format!("{side} STICK CLICK"),
            (Some((_, "trigger")), Travel::Positive) => control.label(),
            _ if control.is_axis() => format!("{} {}", control.label(), way(["+", "-"])),
            _ => control.label(),
        }
        .to_ascii_uppercase()
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(key) => f.write_str(key.into()),
            Self::Pad(control, _) if !control.is_axis() => write!(f, "{control}"),
            Self::Pad(control, travel) => {
                write!(f, "{control}{}", ["+", "-", "*"][*travel as usize])
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bindings([[Slots; 2]; Action::COUNT]);

impl Default for Bindings {
    fn default() -> Self {
        Self::usual(IS_BROWSER)
    }
}

impl Bindings {
    pub(super) fn usual(is_browser: bool) -> Self {
        let mut bindings = Self(std::array::from_fn(|_| Default::default()));
        for action in Action::iter() {
            let (keys, pad) = action.default_bindings(is_browser);
            bindings.0[action as usize] = [
                [0, 1].map(|slot| keys.get(slot).copied().map(Input::Key)),
                [Input::parse(Device::Pad, pad), None],
            ];
        }
        bindings
    }

    pub fn slots(&self, action: Action, device: Device) -> &Slots {
        &self.0[action as usize][device as usize]
    }

    pub fn slots_mut(&mut self, action: Action, device: Device) -> &mut Slots {
        &mut self.0[action as usize][device as usize]
    }

    pub fn inputs(&self, action: Action) -> impl Iterator<Item = &Input> {
        self.0[action as usize].iter().flatten().flatten()
    }

    /// The other actions that this input would work at the same time as `action`.
    pub fn clashes(&self, action: Action, input: &Input) -> Vec<Action> {
        let clashes = |&other: &Action| {
            other != action
                && self.inputs(other).any(|bound| bound.overlaps(input))
                && Context::iter()
                    .any(|context| action.works_in(context) && other.works_in(context))
        };
        Action::iter().filter(clashes).collect()
    }
}
