//! What a player may turn down or up in the picture and the sound.

use crate::assets::SoundGroup;

/// Each number runs from 0, off, to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comfort {
    pub bob: f32,
    pub bank: f32,
    pub shake: f32,
    pub flashes: f32,
    /// Whether the ship's canopy and guns are in view.
    pub canopy: bool,
}

impl Comfort {
    pub const FULL: Self = Self { bob: 1.0, bank: 1.0, shake: 1.0, flashes: 1.0, canopy: true };
}

impl Default for Comfort {
    fn default() -> Self {
        Self::FULL
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Quality {
    /// For software drivers
    Plain,
    /// For old adapters
    Low,
    /// For integrated graphics
    Medium,
    /// For a graphics card
    High,
}

impl Quality {
    /// Whether its shaders apply gamma even where the target could. A software adapter is slow to do
    /// that, and slower to blend in such a target.
    pub fn encodes_itself(self) -> bool {
        self == Self::Plain
    }
}

/// Each runs from 0, off, to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub master: f32,
    pub effects: f32,
    pub voices: f32,
    pub signals: f32,
    pub ambience: f32,
    pub music: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, effects: 1.0, voices: 1.0, signals: 1.0, ambience: 1.0, music: 0.8 }
    }
}

impl Volumes {
    pub fn of(&self, group: SoundGroup) -> f32 {
        match group {
            SoundGroup::Effect => self.effects,
            SoundGroup::Voice => self.voices,
            SoundGroup::Ambience => self.ambience,
            SoundGroup::Signal => self.signals,
        }
    }
}
