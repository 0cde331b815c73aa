//! Everything that the mixer is told.

use glam::Vec3;
use strum::EnumIter;

use crate::assets::{Clip, Handle};

/// A sound that matters, in words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Caption {
    pub text: &'static str,
    /// Where it seems to come from: its source, or the opening that it came through.
    pub from: Vec3,
    pub is_threat: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub sound: Handle<Clip>,
    /// From 0 to 1.
    pub loudness: f32,
    /// From -1, left, to 1, right.
    pub pan: f32,
    /// 1 is the sound as it was made, and 2 an octave higher.
    pub pitch: f32,
    /// How much of its treble has been lost on the way, from 0 to 1.
    pub muffle: f32,
    pub caption: Option<Caption>,
}

impl Cue {
    /// From where the player is.
    pub fn new(sound: impl Into<Handle<Clip>>, loudness: f32, pitch: f32) -> Self {
        Self { sound: sound.into(), loudness, pan: 0.0, pitch, muffle: 0.0, caption: None }
    }
}

/// What the music is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumIter)]
pub enum Tension {
    #[default]
    Exploring,
    Hunted,
    Countdown,
    Duel,
}

/// What is heard all the time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ambience {
    /// The mean distance to the walls, in units.
    pub room: f32,
    /// 1 is full thrust along one axis. `None` where there is no ship.
    pub thrust: Option<f32>,
    pub tension: Tension,
}
