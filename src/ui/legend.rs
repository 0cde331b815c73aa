//! The names of the player's own bindings, for every hint that mentions one.

use strum::IntoEnumIterator;

use crate::input::{Action, Bindings, Device, Keycaps};

pub struct Legend {
    /// The device that the player last touched.
    pub device: Device,
    names: Vec<String>,
}

impl Default for Legend {
    fn default() -> Self {
        Self::new(&Bindings::default(), &Keycaps::default(), Device::Keyboard)
    }
}

impl Legend {
    pub fn new(bindings: &Bindings, keycaps: &Keycaps, device: Device) -> Self {
        let name = |action| {
            let mut inputs =
                bindings.slots(action, device).iter().flatten().chain(bindings.inputs(action));
            inputs.next().map_or("NO KEY".into(), |input| input.label(keycaps))
        };
        Self { device, names: Action::iter().map(name).collect() }
    }

    pub fn name(&self, action: Action) -> &str {
        &self.names[action as usize]
    }

    /// Several that go together. All the ways of one stick are named as that stick.
    pub fn names(&self, actions: &[Action]) -> String {
        let names: Vec<&str> = actions.iter().map(|&action| self.name(action)).collect();
        let is_all =
            |stick: &&str| names.len() == 4 && names.iter().all(|name| name.starts_with(stick));
        let are_letters = names.iter().all(|name| name.len() == 1);
        match ["LEFT STICK", "RIGHT STICK"].into_iter().find(is_all) {
            Some(stick) => stick.into(),
            None if names == ["UP", "DOWN", "LEFT", "RIGHT"] => "ARROWS".into(),
            None => names.join(if are_letters { " " } else { ", " }),
        }
    }

    pub fn flying(&self) -> String {
        self.names(&[Action::Forward, Action::SlideLeft, Action::Back, Action::SlideRight])
    }

    pub fn walking(&self) -> String {
        self.names(&[Action::WalkForward, Action::StepLeft, Action::WalkBack, Action::StepRight])
    }

    pub fn turning(&self) -> String {
        self.or_mouse([Action::PitchUp, Action::PitchDown, Action::TurnLeft, Action::TurnRight])
    }

    pub fn looking(&self) -> String {
        self.or_mouse([Action::LookUp, Action::LookDown, Action::LookLeft, Action::LookRight])
    }

    fn or_mouse(&self, actions: [Action; 4]) -> String {
        match self.device {
            Device::Keyboard => format!("MOUSE OR {}", self.names(&actions)),
            Device::Pad => self.names(&actions),
        }
    }

    /// What lists the keys: a gamepad gets there by the menu.
    pub fn help(&self) -> String {
        match self.device {
            Device::Keyboard => format!("{}: ALL KEYS", self.name(Action::Help)),
            Device::Pad => format!("{}: MENU", self.name(Action::Menu)),
        }
    }
}
