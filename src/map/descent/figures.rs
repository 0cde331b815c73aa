//! What the games' data, and a mission's own, say about play. It travels with saves, replays and
//! network games, so that they agree where that data is not.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Figures {
    pub robots: Vec<RobotType>,
    /// The bits of each texture's [`TextureTraits`].
    #[serde(with = "crate::base64_text")]
    pub textures: Vec<u8>,
    /// For each animation of a door.
    pub secret_doors: Vec<bool>,
    pub reactor_radii: Vec<Option<f32>>,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct TextureTraits: u8 {
        /// The data has it.
        const KNOWN = 1;
        const HOLES = 2;
        /// As an overlay, it has holes through the base too.
        const CUTS = 4;
        const HARMS = 8;
        const BREAKS = 16;
    }
}

/// One of Descent's robots, at the middle difficulty. Lengths are in units, and times in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RobotType {
    pub id: u8,
    pub job: Job,
    pub strength: f32,
    pub score: u32,
    /// `None` if its model cannot be had.
    pub radius: Option<f32>,
    /// The ship's is 4.
    pub mass: f32,
    pub speed: f32,
    /// For a quarter turn.
    pub turn_time: f32,
    pub view_cosine: f32,
    pub standoff: f32,
    pub reload: f32,
    pub burst: u8,
    /// `None` if its weapon cannot be had.
    pub gun: Option<Gun>,
    pub drops: Option<Drop>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Job {
    #[default]
    Shoots,
    Claws,
    Boss,
    Thief,
    Guide,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gun {
    pub damage: f32,
    pub speed: f32,
    pub explodes: bool,
    pub homes: bool,
}

/// What a type of robot may leave, unless the level says what it does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drop {
    pub is_robot: bool,
    pub id: u8,
    /// It leaves from 1 to this many.
    pub most: u8,
    /// In sixteenths.
    pub chance: u8,
}

impl Drop {
    const MOST: u8 = 16;

    /// `None` if it would never leave anything.
    pub fn new(is_robot: bool, id: u8, most: u8, chance: u8) -> Option<Self> {
        (most.cast_signed() > 0 && chance.cast_signed() > 0).then(|| Self {
            is_robot,
            id,
            most: most.min(Self::MOST),
            chance: chance.min(16),
        })
    }
}

impl Job {
    /// The first whose flag is set.
    pub fn first_of(flags: impl IntoIterator<Item = (Self, u8)>) -> Self {
        flags.into_iter().find(|&(_, flag)| flag != 0).map_or(Self::Shoots, |(job, _)| job)
    }
}

impl RobotType {
    /// The same, with nothing that play cannot bear.
    pub fn within_limits(self) -> Self {
        Self {
            strength: self.strength.clamp(1.0, 32_767.0),
            score: self.score.min(32_767),
            radius: self.radius.map(|radius| radius.clamp(0.5, 40.0)),
            mass: self.mass.clamp(0.25, 1000.0),
            speed: self.speed.clamp(0.0, 200.0),
            turn_time: self.turn_time.clamp(0.1, 10.0),
            view_cosine: self.view_cosine.clamp(-1.0, 0.95),
            standoff: self.standoff.clamp(0.0, 250.0),
            reload: self.reload.clamp(0.2, 60.0),
            burst: self.burst.clamp(1, 20),
            gun: self.gun.map(|gun| Gun {
                damage: gun.damage.clamp(0.0, 1000.0),
                speed: gun.speed.clamp(5.0, 500.0),
                ..gun
            }),
            drops: self.drops.and_then(|own| Drop::new(own.is_robot, own.id, own.most, own.chance)),
            ..self
        }
    }
}

impl Figures {
    pub fn robot(&self, id: u8) -> Option<&RobotType> {
        self.robots.iter().find(|robot| robot.id == id)
    }

    /// `None` where the data does not say.
    pub fn traits(&self, texture: u16) -> Option<TextureTraits> {
        let traits = TextureTraits::from_bits_truncate(*self.textures.get(usize::from(texture))?);
        traits.contains(TextureTraits::KNOWN).then_some(traits)
    }
}
