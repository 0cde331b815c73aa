//! Turns what gilrs reports into named controls.

use std::collections::BTreeMap;

use gilrs::{Axis, Button};
use winze_map::printable;

use crate::app::desktop::Desktop;
use crate::input::{Control, PadEvent};

/// For each of a hat's axes, its negative end and its positive: the name that it has on a gamepad,
/// and the number that it has on a joystick, which is Linux's for that key of a D-pad.
const HAT: [[(&str, u32); 2]; 2] =
    [[("dpad-left", 546), ("dpad-right", 547)], [("dpad-down", 545), ("dpad-up", 544)]];

/// What gilrs knows of a device.
#[derive(Clone, Copy, Default)]
pub struct Description<'a> {
    pub name: &'a str,
    /// Its vendor and its product.
    pub model: Option<(u16, u16)>,
    /// It is in SDL's database of gamepads.
    pub is_listed: bool,
    /// On Windows, this marks what the system itself knows to be a gamepad.
    pub has_nil_uuid: bool,
    /// Its mapping has an A button and a right stick.
    pub has_pad_layout: bool,
}

impl Description<'_> {
    /// gilrs gives a gamepad's layout to any device that it does not know. Only browsers and Linux's
    /// drivers number their controls by meaning, so that the guess can be trusted.
    fn is_standard(&self, desktop: Desktop) -> bool {
        let is_guess_sound = match desktop {
            Desktop::X11 | Desktop::Wayland | Desktop::Browser => true,
            Desktop::Windows => self.has_nil_uuid,
            Desktop::MacOs => false,
        };
        self.has_pad_layout && (self.is_listed || is_guess_sound)
    }
}

/// What gilrs takes a control for.
#[derive(Clone, Copy)]
pub enum Part {
    Axis(Axis),
    Button(Button),
}

#[derive(Default)]
struct Device {
    /// A joystick's controls are bound by this. It is empty for a standard gamepad.
    name: String,
    /// Which ends of its hat's axes are pressed.
    hat: [[bool; 2]; 2],
}

pub struct Devices {
    desktop: Desktop,
    /// The joysticks' names that the settings use.
    bound: Vec<String>,
    connected: BTreeMap<usize, Device>,
}

impl Devices {
    pub fn new(desktop: Desktop, bound: Vec<String>) -> Self {
        Self { desktop, bound, connected: BTreeMap::new() }
    }

    pub fn connect(&mut self, device: usize, description: &Description) -> PadEvent {
        self.connected.remove(&device);
        let plain = printable(description.name.trim());
        let (name, own) = if description.is_standard(self.desktop) {
            (plain, String::new())
        } else {
            let name = self.joystick_name(&plain, description.model);
            (name.clone(), name)
        };
        self.connected.insert(device, Device { name: own, ..Device::default() });
        PadEvent::Connected { device, name }
    }

    /// Unlike devices may share a name, so the model is added, unless the settings know the device
    /// without it. Twins are numbered.
    fn joystick_name(&self, plain: &str, model: Option<(u16, u16)>) -> String {
        let first_free = |name: &str| {
            let numbered = (2..).map(|count| format!("{name} #{count}"));
            let is_free = |name: &String| self.connected.values().all(|other| other.name != *name);
            [name.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
        };
        match (first_free(plain), model) {
            (name, Some((vendor, product))) if !self.bound.contains(&name) => {
                first_free(&format!("{plain} [{vendor:04x}:{product:04x}]"))
            }
            (name, _) => name,
        }
    }

    pub fn disconnect(&mut self, device: usize) -> PadEvent {
        self.connected.remove(&device);
        PadEvent::Disconnected { device }
    }

    /// `code` is the system's number for the control.
    pub fn moved(&mut self, device: usize, part: Part, code: u32, reading: f32) -> Vec<PadEvent> {
        let (desktop, own) = (self.desktop, self.connected.entry(device).or_default());
        let is_standard = own.name.is_empty();
        let is_linux = matches!(desktop, Desktop::X11 | Desktop::Wayland);
        // On Linux the upper half of a code only says whether it is an axis.
        let number = if is_linux { code & 0xffff } else { code };
        let numbered = |is_axis| Control::numbered(&own.name, is_axis, number);
        let (control, reading) = match part {
            Part::Axis(axis @ (Axis::DPadX | Axis::DPadY)) => {
                return own.move_hat(device, usize::from(axis == Axis::DPadY), reading);
            }
            // These are the triggers of a gamepad that is not listed. They rest at -1.
            Part::Axis(axis @ (Axis::LeftZ | Axis::RightZ)) if is_standard && is_linux => {
                let name = if axis == Axis::LeftZ { "left-trigger" } else { "right-trigger" };
                (Control::of_pad(name), (reading + 1.0) / 2.0)
            }
            Part::Axis(axis) => {
                let name = axis_name(axis).filter(|_| is_standard);
                (name.map_or_else(|| numbered(true), Control::of_pad), reading)
            }
            // gilrs has taken a joystick's axis for a trigger, which would be half pulled at rest.
            Part::Button(_) if !is_standard && is_axis_code(desktop, code) => {
                (numbered(true), reading * 2.0 - 1.0)
            }
            Part::Button(button) => {
                let name = button_name(button).filter(|_| is_standard);
                (name.map_or_else(|| numbered(false), Control::of_pad), reading)
            }
        };
        vec![PadEvent::Moved { device, control, reading }]
    }
}

impl Device {
    /// Makes buttons of a hat's axis. Where one is let go as another is pressed, that comes first.
    fn move_hat(&mut self, device: usize, axis: usize, reading: f32) -> Vec<PadEvent> {
        let (now, mut events) = ([reading < -0.5, reading > 0.5], Vec::new());
        for end in if now[0] { [1, 0] } else { [0, 1] } {
            if self.hat[axis][end] != now[end] {
                let (name, number) = HAT[axis][end];
                let control = if self.name.is_empty() {
                    Control::of_pad(name)
                } else {
                    Control::numbered(&self.name, false, number)
                };
                events.push(PadEvent::Moved { device, control, reading: now[end].into() });
            }
        }
        self.hat[axis] = now;
        events
    }
}

/// The upper half of a code is the kind of event on Linux and Windows, and HID's usage page on macOS.
fn is_axis_code(desktop: Desktop, code: u32) -> bool {
    let axis_kinds: &[u32] = match desktop {
        Desktop::X11 | Desktop::Wayland => &[3],
        Desktop::Windows | Desktop::MacOs => &[1, 2],
        Desktop::Browser => &[],
    };
    axis_kinds.contains(&(code >> 16))
}

fn axis_name(axis: Axis) -> Option<&'static str> {
    Some(match axis {
        Axis::LeftStickX => "left-x",
        Axis::LeftStickY => "left-y",
        Axis::RightStickX => "right-x",
        Axis::RightStickY => "right-y",
        _ => return None,
    })
}

fn button_name(button: Button) -> Option<&'static str> {
    Some(match button {
        Button::South => "a",
        Button::East => "b",
        Button::West => "x",
        Button::North => "y",
        Button::LeftTrigger => "left-bumper",
        Button::RightTrigger => "right-bumper",
        Button::LeftTrigger2 => "left-trigger",
        Button::RightTrigger2 => "right-trigger",
        Button::LeftThumb => "left-stick",
        Button::RightThumb => "right-stick",
        Button::Select => "select",
        Button::Start => "start",
        Button::Mode => "mode",
        Button::DPadUp => "dpad-up",
        Button::DPadDown => "dpad-down",
        Button::DPadLeft => "dpad-left",
        Button::DPadRight => "dpad-right",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAD: Description = Description {
        name: "Pad",
        model: Some((1, 2)),
        is_listed: true,
        has_nil_uuid: false,
        has_pad_layout: true,
    };
    const UNLISTED: Description = Description { is_listed: false, ..PAD };
    const STICK: Description = Description { name: "Stick", has_pad_layout: false, ..UNLISTED };

    fn with(desktop: Desktop, descriptions: &[Description]) -> Devices {
        let mut devices = Devices::new(desktop, Vec::new());
        for (device, description) in descriptions.iter().enumerate() {
            devices.connect(device, description);
        }
        devices
    }

    fn moved(
        devices: &mut Devices,
        device: usize,
        part: Part,
        code: u32,
        readings: &[f32],
    ) -> Vec<String> {
        let events =
            readings.iter().flat_map(|&reading| devices.moved(device, part, code, reading));
        let text = |event| match event {
            PadEvent::Moved { control, reading, .. } => format!("{control} {reading}"),
            other => panic!("{other:?}"),
        };
        events.map(text).collect()
    }

    #[test]
    fn a_hat_pressed_released_and_pressed_again_gives_those_three_events() {
        let devices = &mut with(Desktop::X11, &[PAD, STICK]);
        let [across, up] = [Axis::DPadX, Axis::DPadY].map(Part::Axis);
        assert_eq!(
            moved(devices, 0, up, 0, &[1.0, 0.0, 1.0]),
            ["dpad-up 1", "dpad-up 0", "dpad-up 1"]
        );
        assert_eq!(
            moved(devices, 0, across, 0, &[1.0, -1.0]),
            ["dpad-right 1", "dpad-right 0", "dpad-left 1"]
        );
        assert_eq!(
            moved(devices, 1, up, 0, &[-1.0, 0.0]),
            ["Stick [0001:0002]: button-545 1", "Stick [0001:0002]: button-545 0"]
        );
    }

    #[test]
    fn a_centred_axis_of_an_unknown_device_pulls_no_trigger_on_windows_or_macos() {
        let trigger = Part::Button(Button::RightTrigger2);
        for desktop in [Desktop::Windows, Desktop::MacOs] {
            let devices = &mut with(desktop, &[UNLISTED, PAD]);
            assert_eq!(
                moved(devices, 0, trigger, 0x1_0004, &[0.5]),
                ["Pad [0001:0002]: axis-65540 0"]
            );
            assert_eq!(moved(devices, 1, trigger, 0x1_0004, &[0.5]), ["right-trigger 0.5"]);
        }
        let known_to_windows =
            &mut with(Desktop::Windows, &[Description { has_nil_uuid: true, ..UNLISTED }]);
        assert_eq!(moved(known_to_windows, 0, trigger, 0x1_0004, &[1.0]), ["right-trigger 1"]);
    }

    #[test]
    fn the_z_axes_of_an_unlisted_gamepad_on_linux_are_its_triggers() {
        let (devices, part) =
            (&mut with(Desktop::Wayland, &[UNLISTED, STICK]), Part::Axis(Axis::RightZ));
        assert_eq!(
            moved(devices, 0, part, 0x3_0005, &[-1.0, 1.0]),
            ["right-trigger 0", "right-trigger 1"]
        );
        assert_eq!(moved(devices, 1, part, 0x3_0005, &[-1.0]), ["Stick [0001:0002]: axis-5 -1"]);
    }

    #[test]
    fn joysticks_go_by_their_model_twins_by_number_and_one_that_is_bound_by_its_bare_name() {
        let other = Description { model: Some((1, 0xb10a)), ..STICK };
        let mut devices = with(Desktop::X11, &[PAD, STICK, other, STICK]);
        let name = |devices: &mut Devices, device| {
            moved(devices, device, Part::Axis(Axis::LeftStickY), 1, &[1.0]).concat()
        };
        assert_eq!(
            [0, 1, 2, 3].map(|device| name(&mut devices, device)),
            [
                "left-y 1",
                "Stick [0001:0002]: axis-1 1",
                "Stick [0001:b10a]: axis-1 1",
                "Stick [0001:0002] #2: axis-1 1"
            ]
        );
        let control: Control = "Stick [0001:b10a]: axis-1".parse().unwrap();
        assert_eq!(
            (control.joystick(), &control.label()[..]),
            (Some("Stick [0001:b10a]"), "STICK B10A AXIS 1")
        );

        devices.bound.push("Stick".into());
        devices.disconnect(1);
        devices.connect(4, &STICK);
        assert_eq!(name(&mut devices, 4), "Stick: axis-1 1");
    }
}
