//! Sends each of a gamepad's buttons and axes to the game or to the topmost menu.

use super::Shell;
use super::events::GUARD_TIME;
use super::pages::Screen;
use crate::input::{Device, Input, Navigation, PadEvent, Travel};

/// How far an axis must move from where it was to be bound, and to show that a gamepad is in use.
const DELIBERATE: f32 = 0.6;

impl Shell {
    /// True if the picture may have changed.
    pub fn pad(&mut self, event: &PadEvent) -> bool {
        let actions = self.input.controls.pad(&self.settings.input_settings, event);
        let navigation = self.menus.repeater.hold(Navigation::of_pads(&self.input.controls.pads));
        let (control, reading) = match event {
            PadEvent::Moved { control, reading, .. } => (control, *reading),
            PadEvent::Connected { name, .. } => {
                self.tell(format!("Plugged in: {name}"), false);
                return true;
            }
            PadEvent::Disconnected { .. } => {
                self.tell("A controller has been unplugged", false);
                if self.input.device == Device::Pad {
                    self.pause();
                }
                return true;
            }
        };
        if !self.input.has_focus || self.is_loading_game() || self.is_editing() {
            self.menus.repeater.stop();
            return false;
        }
        let is_deliberate = !actions.is_empty() || navigation.is_some();
        self.input.device = if is_deliberate { Device::Pad } else { self.input.device };
        match self.menus.screens.last_mut().map(|(screen, _)| screen) {
            None => {
                self.menus.repeater.stop();
                self.act(&actions);
            }
            Some(Screen::Capture { device: Device::Pad, at_rest, .. }) => {
                let may_rest_anywhere = control.is_axis() && control.pad_part().is_none();
                let rest = *at_rest.entry(control.clone()).or_insert(if may_rest_anywhere {
                    reading
                } else {
                    0.0
                });
                let travel = match reading {
                    _ if may_rest_anywhere && rest < -0.8 => Travel::Whole,
                    0.0.. => Travel::Positive,
                    _ => Travel::Negative,
                };
                // Letting go of what opened this screen binds nothing, and frees it to be bound.
                if reading.abs() < 0.2 && travel != Travel::Whole {
                    at_rest.insert(control.clone(), 0.0);
                } else if (reading - rest).abs() > DELIBERATE {
                    self.bind(Input::Pad(control.clone(), travel));
                    self.menus.repeater.stop();
                }
            }
            Some(screen) => {
                let shows_axes = matches!(screen, Screen::Axes | Screen::Axis(_));
                let of_joystick = || actions.iter().copied().find_map(Navigation::of_joystick);
                let navigation =
                    if control.pad_part().is_some() { navigation } else { of_joystick() };
                // An axis that is being tried out must not move the cursor.
                match navigation.filter(|_| !(shows_axes && control.is_axis())) {
                    Some(navigation)
                        if self.menus.age > GUARD_TIME
                            || !self.menus.screens[0].0.comes_unasked() =>
                    {
                        self.navigate(navigation)
                    }
                    _ if navigation.is_some() => self.menus.repeater.stop(),
                    _ => {}
                }
                return shows_axes || is_deliberate;
            }
        }
        true
    }
}
