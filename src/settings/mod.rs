//! What the player has chosen, and the text of the file that keeps it.

mod options;
mod read;
mod write;

use std::path::Path;

use winze_net::Identity;
use winze_scene::{Comfort, DEFAULT_FOV, Quality, Volumes};
use winze_sim::Rules;

use crate::input::InputSettings;

pub use options::{AXIS_OPTIONS, OPTIONS, Section, Setting, SettingValue};

const VERSION: i64 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// Of the file, until [`migrate`](Self::migrate) has brought them up to date.
    version: i64,
    pub input_settings: InputSettings,
    pub comfort: Comfort,
    pub volumes: Volumes,
    pub display: Display,
    /// For the next new game; its seed is not kept.
    pub rules: Rules,
    /// The next flight teaches the controls, and the next question about the pitch is still to come.
    pub lessons: bool,
    pub ask_about_pitch: bool,
    pub captions: bool,
    /// The ghost of the best time is shown in its mine.
    pub ghost: bool,
    pub network: Network,
    pub descent: Descent,
}

/// What is done with the data of a player who owns Descent or Descent II.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Descent {
    /// Either may be empty, and either may hold either game.
    pub folders: [String; 2],
    /// Its figures are used, but not its pictures, models and sounds.
    pub keeps_our_look: bool,
    pub smooths_pictures: bool,
}

impl Descent {
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.folders.iter().filter(|folder| !folder.is_empty()).map(Path::new)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Network {
    pub name: String,
    /// `None` leaves it to the host.
    pub colour: Option<u8>,
    pub is_open_locally: bool,
    /// The addresses of the player's own relay, and of the browser's game. Either may be empty.
    pub relay: String,
    pub site: String,
}

impl Network {
    pub fn identity(&self, only_watches: bool) -> Identity {
        Identity { name: self.name.clone(), colour: self.colour, only_watches }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Display {
    /// Vertical, in degrees.
    pub fov: f32,
    pub brightness: f32,
    pub ui_scale: f32,
    pub fullscreen: bool,
    pub vsync: bool,
    pub low_latency: bool,
    /// In frames a second; 0 is none.
    pub frame_cap: f32,
    /// The picture's size as a fraction of the window's. The HUD is always drawn in full.
    pub render_scale: f32,
    /// `None` leaves it to the adapter.
    pub quality: Option<Quality>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            input_settings: InputSettings::default(),
            comfort: Comfort::default(),
            volumes: Volumes::default(),
            display: Display {
                fov: DEFAULT_FOV,
                brightness: 1.0,
                ui_scale: 1.0,
                fullscreen: false,
                vsync: true,
                low_latency: false,
                frame_cap: 0.0,
                render_scale: 1.0,
                quality: None,
            },
            rules: Rules::default(),
            lessons: true,
            ask_about_pitch: true,
            captions: false,
            ghost: true,
            network: Network { name: "Pilot".into(), ..Network::default() },
            descent: Descent::default(),
        }
    }
}

impl Settings {
    /// On X11, the Winze that wrote version 1 counted each motion of the mouse twice. Its
    /// sensitivity is doubled there, so that the mouse feels the same.
    pub fn migrate(&mut self, is_x11: bool) {
        if self.version == 1 && is_x11 {
            self.input_settings.sensitivity =
                (self.input_settings.sensitivity * 2.0).min(options::SENSITIVITY.most);
        }
        self.version = VERSION;
    }
}

#[cfg(test)]
mod tests;
