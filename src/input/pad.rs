//! Gamepads and joysticks: their controls, what those read now, and how that is shaped.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

/// What any standard gamepad has. Right and up are positive.
const PAD_AXES: [&str; 6] =
    ["left-x", "left-y", "right-x", "right-y", "left-trigger", "right-trigger"];
#[rustfmt::skip]
const PAD_BUTTONS: [&str; 15] = [
    "a", "b", "x", "y", "left-bumper", "right-bumper", "left-stick", "right-stick",
    "select", "start", "mode", "dpad-up", "dpad-down", "dpad-left", "dpad-right",
];

/// An axis or a button.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Control {
    /// A joystick's name. It is empty for a standard gamepad, any of which will do.
    device: String,
    /// One of a gamepad's, or else `axis-N` or `button-N`.
    part: String,
}

impl Control {
    pub fn of_pad(part: &str) -> Self {
        Self { device: String::new(), part: part.into() }
    }

    pub fn numbered(device: &str, is_axis: bool, number: u32) -> Self {
        let kind = if is_axis { "axis" } else { "button" };
        Self { device: device.into(), part: format!("{kind}-{number}") }
    }

    pub fn pad_axes() -> impl Iterator<Item = Self> {
        PAD_AXES.into_iter().map(Self::of_pad)
    }

    pub fn is_axis(&self) -> bool {
        self.part.starts_with("axis-") || PAD_AXES.contains(&self.part.as_str())
    }

    /// Its name, if it is a standard gamepad's.
    pub fn pad_part(&self) -> Option<&str> {
        self.device.is_empty().then_some(&self.part)
    }

    /// The name of its device, unless that is a standard gamepad.
    pub fn joystick(&self) -> Option<&str> {
        (!self.device.is_empty()).then_some(&self.device)
    }

    pub fn label(&self) -> String {
        let short: String = self.device.chars().take(9).collect();
        let twin = self.device.rsplit_once(" #").map_or("", |(_, number)| number);
        // On Windows every joystick has the same name, and only its product's number differs.
        let product = self.device.rsplit_once(':').and_then(|(_, rest)| rest.split_once(']'));
        let short = product.map_or(short.clone(), |(product, _)| {
            format!("{} {product}", short.split(" [").next().unwrap_or_default().trim_end())
        });
        format!("{short}{twin} {}", self.part.replace('-', " ")).trim().to_ascii_uppercase()
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.pad_part() {
            Some(part) => f.write_str(part),
            None => write!(f, "{}: {}", self.device, self.part),
        }
    }
}

impl FromStr for Control {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (device, part) = text.rsplit_once(':').unwrap_or(("", text));
        let part = part.trim().to_ascii_lowercase();
        let number = part.strip_prefix("axis-").or(part.strip_prefix("button-"));
        let is_known = number.is_some_and(|number| number.parse::<u32>().is_ok())
            || (device.is_empty() && PAD_AXES.iter().chain(&PAD_BUTTONS).any(|&own| own == part));
        is_known.then(|| Self { device: device.trim().into(), part }).ok_or(())
    }
}

/// The part of an axis that works an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Travel {
    Positive,
    Negative,
    /// From one end to the other, for a throttle or a pedal that rests at an end.
    Whole,
}

/// How an axis answers the hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Response {
    /// The fraction of its travel that does nothing. What is left still reaches 1.
    pub dead_zone: f32,
    /// 1 is straight, and more is gentler near the middle.
    pub curve: f32,
    pub inverted: bool,
}

impl Response {
    pub fn default_for(control: &Control) -> Self {
        let (dead_zone, curve) = match control.pad_part() {
            Some("right-x" | "right-y") => (0.12, 1.8),
            Some("left-x" | "left-y") => (0.15, 1.0),
            _ => (0.04, 1.0),
        };
        Self { dead_zone, curve, inverted: false }
    }

    /// For a reading from -1 to 1.
    pub fn shape(&self, reading: f32) -> f32 {
        let beyond = ((reading.abs() - self.dead_zone) / (1.0 - self.dead_zone)).clamp(0.0, 1.0);
        libm::powf(beyond, self.curve).copysign(if self.inverted { -reading } else { reading })
    }

    /// From 0 to 1.
    pub fn fraction(&self, reading: f32, travel: Travel) -> f32 {
        match travel {
            Travel::Positive => self.shape(reading).max(0.0),
            Travel::Negative => (-self.shape(reading)).max(0.0),
            Travel::Whole => {
                let from_rest = (1.0 + if self.inverted { -reading } else { reading }) / 2.0;
                Self { inverted: false, ..*self }.shape(from_rest)
            }
        }
    }
}

/// The axes whose response the player has changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Responses(pub BTreeMap<Control, Response>);

impl Responses {
    pub fn of(&self, control: &Control) -> Response {
        self.0.get(control).copied().unwrap_or_else(|| Response::default_for(control))
    }
}

/// Each device has a number of its own while it is plugged in.
#[derive(Clone, Debug, PartialEq)]
pub enum PadEvent {
    Connected { device: usize, name: String },
    Disconnected { device: usize },
    Moved { device: usize, control: Control, reading: f32 },
}

/// What is plugged in, and what it reads.
#[derive(Clone, Debug, Default)]
pub struct Pads {
    names: BTreeMap<usize, String>,
    readings: BTreeMap<Control, BTreeMap<usize, f32>>,
}

impl Pads {
    pub fn handle_event(&mut self, event: &PadEvent) {
        match event {
            PadEvent::Connected { device, name } => _ = self.names.insert(*device, name.clone()),
            PadEvent::Disconnected { device } => {
                self.names.remove(device);
                self.readings.retain(|_, devices| {
                    devices.remove(device);
                    !devices.is_empty()
                });
            }
            PadEvent::Moved { device, control, reading } if reading.is_finite() => {
                let devices = self.readings.entry(control.clone()).or_default();
                devices.insert(*device, reading.clamp(-1.0, 1.0));
            }
            PadEvent::Moved { .. } => {}
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.values().map(String::as_str)
    }

    /// Of several gamepads, the one that is pushed furthest counts. `None` until one has reported.
    pub fn reading(&self, control: &Control) -> Option<f32> {
        self.readings.get(control)?.values().copied().max_by(|a, b| a.abs().total_cmp(&b.abs()))
    }

    /// Those that have reported.
    pub fn axes(&self) -> impl Iterator<Item = &Control> {
        self.readings.keys().filter(|control| control.is_axis())
    }
}
