//! Sounds, synthesised by code.

mod lasting;
pub mod signal;
mod synth;
mod voices;

use std::sync::{Arc, LazyLock};

use strum::{EnumIter, IntoEnumIterator};
use winze_map::tuning::RobotKind;

use super::Handle;

/// Mono samples at [`signal::RATE`].
pub type Take = Arc<[f32]>;

/// A sound, in one take or several. It is made when it is first asked for.
pub struct Clip {
    pub group: SoundGroup,
    takes: LazyLock<Vec<Take>, Box<dyn FnOnce() -> Vec<Take> + Send>>,
}

/// Each group has its own volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundGroup {
    Effect,
    Voice,
    Ambience,
    /// For the player alone, so it has no echo and always the same pitch.
    Signal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, strum::VariantArray)]
pub enum Utterance {
    Spot,
    Call,
    Lose,
    /// To a call.
    Answer,
    /// As it waits for its pack, or for the ship.
    Mutter,
    Flee,
}

/// The built-in sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Sound {
    Laser,
    Gun,
    Spread,
    Plasma,
    Charge,
    Launch,
    Flare,
    RobotShot,
    Dart,
    RockHit,
    MetalHit,
    Explosion,
    Hurt,
    Bump,
    DoorOpen,
    DoorShut,
    Forge,
    Pickup,
    Escape,
    Klaxon,
    /// A call about the ship has gone out; and its hunters have given up.
    Alarm,
    AllClear,
    /// A boss announces an attack.
    WindUp,
    Refusal,
    Rifle,
    Bolt,
    Aim,
    Step,
    BodyHit,
    Fall,
    /// A sleeper wakes; a robot takes aim.
    PowerUp,
    Servo,
    /// These last, and are played over and over.
    Cutter,
    Thruster,
    Grind,
    Thump,
    Hum,
    Wind,
    Drip,
    /// A menu's.
    Blip,
    #[strum(disabled)]
    Voice(RobotKind, Utterance),
}

impl Sound {
    pub fn all() -> impl Iterator<Item = Self> {
        let voice = |kind| Utterance::iter().map(move |what| Self::Voice(kind, what));
        Self::iter().chain(RobotKind::iter().flat_map(voice))
    }

    fn group(self) -> SoundGroup {
        match self {
            Self::Voice(..) | Self::Aim | Self::PowerUp | Self::Servo => SoundGroup::Voice,
            Self::Pickup
            | Self::Escape
            | Self::Klaxon
            | Self::Alarm
            | Self::AllClear
            | Self::Refusal
            | Self::Blip => SoundGroup::Signal,
            Self::Grind | Self::Thump | Self::Hum | Self::Wind | Self::Drip => SoundGroup::Ambience,
            _ => SoundGroup::Effect,
        }
    }
}

impl From<Sound> for Handle<Clip> {
    fn from(sound: Sound) -> Self {
        Self::at(Sound::all().take_while(|&earlier| earlier != sound).count())
    }
}

impl Clip {
    /// `make` gives at least one take.
    pub fn new(group: SoundGroup, make: impl FnOnce() -> Vec<Take> + Send + 'static) -> Self {
        Self { group, takes: LazyLock::new(Box::new(make)) }
    }

    pub(super) fn synthesised(sound: Sound) -> Self {
        Self::new(sound.group(), move || {
            (0..synth::takes(sound)).map(|take| synth::make(sound, take).into()).collect()
        })
    }

    pub fn takes(&self) -> &[Take] {
        &self.takes
    }
}
