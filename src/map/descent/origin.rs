//! What a map keeps of the Descent level that it came from: enough for its rules and its own look.

use winze_world::FaceId;

use super::{Edition, RobotType, Wall};
use crate::alignment::Uvs;

#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub edition: Edition,
    /// The name of Descent II's palette file, or nothing.
    pub palette: String,
    /// Its place in its mission, from 1; or among the secret levels.
    pub number: u32,
    pub is_secret: bool,
    /// Those that the level uses, as far as some data has given them, in the order of their ids.
    pub robots: Vec<RobotType>,
    pub reactor_radius: Option<f32>,
}

impl Origin {
    pub fn new(edition: Edition) -> Self {
        let (palette, robots) = Default::default();
        Self { edition, palette, number: 1, is_secret: false, robots, reactor_radius: None }
    }

    /// Unless the level gives one.
    pub fn reactor_strength(&self) -> f32 {
        let step = match (self.is_secret, self.edition.is_descent_2()) {
            (false, _) => 50.0,
            (true, false) => 100.0,
            (true, true) => 150.0,
        };
        200.0 + step * self.number as f32
    }
}

/// A face's textures, by the numbers of its level's edition.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skin {
    pub base: u16,
    /// 0 for none.
    pub overlay: u16,
    /// The overlay's quarter turns.
    pub turns: u8,
    /// For each corner, in repeats. v runs down.
    pub uvs: Uvs,
    /// Of its door or blastable wall.
    pub animation: Option<u8>,
    /// A shot breaks its overlay.
    pub breaks: bool,
    pub flicker: Option<Flicker>,
    /// The rest has no part in play here, and is kept for when the level is written again.
    pub wall: Option<Wall>,
    /// The door that opens with this one.
    pub opens_with: Option<FaceId>,
    /// The faces that its lamp lights, and by how many 32nds at each corner, in the file's order.
    pub dims: Vec<(FaceId, [u8; 4])>,
}

/// A lamp that goes on and off by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flicker {
    /// From the highest bit down, over and over.
    pub pattern: u32,
    pub seconds_per_bit: f32,
}

impl Flicker {
    pub fn is_on(self, seconds: f32) -> bool {
        let step = (seconds / self.seconds_per_bit.max(0.02)) as u32;
        self.pattern.rotate_left(step % 32) >> 31 == 1
    }
}

/// A thing's numbers in its level. In a map with a file of kinds, a robot's is its place there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ids {
    /// Of a robot's type, a powerup or a reactor.
    pub own: Option<u8>,
    /// Of what it drops.
    pub dropped: Option<u8>,
    /// The texture that covers a robot in place of its own.
    pub texture: Option<u16>,
    /// A reactor's model, and a robot's behaviour, where its id and its habit do not tell them.
    pub model: Option<u8>,
    pub behaviour: Option<u8>,
}
