//! The four editions of the two games, and how their texture numbers stand to each other.

use strum::{EnumString, IntoStaticStr, VariantNames};

/// The names are those of the `.mine` format.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum Edition {
    #[strum(serialize = "1")]
    Descent1,
    #[strum(serialize = "1-shareware")]
    Shareware,
    #[strum(serialize = "2")]
    Descent2,
    #[strum(serialize = "2-demo")]
    Demo,
}

/// The doors of the full first game: each animation's number, first texture and count of frames.
/// Descent II has the same ones, 64 textures later.
#[rustfmt::skip]
const DOORS: [(u8, u16, u16); 24] = [
    (0, 371, 5), (1, 376, 11), (3, 387, 12), (4, 399, 14), (5, 413, 6), (6, 419, 5), (7, 424, 12),
    (9, 436, 8), (10, 444, 15), (11, 459, 13), (12, 472, 14), (13, 486, 6), (14, 492, 8), (15, 500, 8),
    (16, 508, 7), (17, 515, 6), (18, 521, 8), (19, 529, 7), (20, 536, 7), (21, 543, 7), (22, 550, 13),
    (23, 563, 7), (24, 570, 7), (25, 577, 7),
];
const DOORS_LATER_IN_DESCENT_2: u16 = 64;
/// Past this one, the count of frames is not known to be the same in Descent II.
const LAST_SHARED_DOOR: u8 = 18;
/// The animations that the shareware has. Each of the others takes one number there.
const SHAREWARE_DOORS: [u8; 13] = [1, 3, 4, 6, 10, 11, 13, 15, 17, 18, 19, 23, 25];

impl Edition {
    pub fn title(self) -> &'static str {
        match self {
            Self::Descent1 => "Descent",
            Self::Shareware => "Descent's shareware",
            Self::Descent2 => "Descent II",
            Self::Demo => "Descent II's demo",
        }
    }

    pub fn is_descent_2(self) -> bool {
        matches!(self, Self::Descent2 | Self::Demo)
    }

    /// The ending of its levels' files.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Descent1 => "rdl",
            Self::Shareware => "sdl",
            Self::Descent2 => "rl2",
            Self::Demo => "sl2",
        }
    }

    pub fn of_file(name: &str) -> Option<Self> {
        let all = [Self::Descent1, Self::Shareware, Self::Descent2, Self::Demo];
        all.into_iter().find(|own| own.ending() == crate::files::extension(name))
    }

    pub fn full_game(self) -> Self {
        if self.is_descent_2() { Self::Descent2 } else { Self::Descent1 }
    }

    /// The texture that the full game shows a door of the first game's with, while it is shut.
    pub fn first_frame(self, animation: u8) -> u16 {
        let first = DOORS.iter().find(|door| door.0 == animation).unwrap_or(&DOORS[0]).1;
        first + if self.is_descent_2() { DOORS_LATER_IN_DESCENT_2 } else { 0 }
    }

    /// The games take a texture's number modulo this.
    pub fn texture_count(self) -> u16 {
        match self {
            Self::Descent1 => 584,
            Self::Shareware => 501,
            Self::Descent2 => 910,
            Self::Demo => 720,
        }
    }

    /// The number that the full game has for a texture. For the demo's doors it is only that of some door.
    pub fn in_full_game(self, texture: u16) -> u16 {
        match (self, texture % self.texture_count()) {
            (Self::Demo, number @ 348..=386) => number + 4,
            (Self::Demo, number @ 387..=419) => number + 12,
            (Self::Demo, number @ 420..) => number + 15,
            (Self::Shareware, number) if let Some((door, frame)) = self.door_frame(number) => {
                DOORS.iter().find(|own| own.0 == door).map_or(number, |own| own.1 + frame)
            }
            (_, number) => number,
        }
    }

    /// The number that this edition has for a texture of `source`. `None` for a door's frame, which
    /// only the data can map.
    pub fn convert_texture(self, source: Self, texture: u16) -> Option<u16> {
        let full = source.in_full_game(texture);
        let first_door = if source.is_descent_2() { 440 } else { DOORS[0].1 };
        let own = (full.saturating_sub(15)..=full).find(|&own| self.in_full_game(own) == full);
        own.filter(|_| full < first_door)
    }

    /// The animation that a texture is a frame of, and which frame, as far as that is known without the data.
    pub fn door_frame(self, texture: u16) -> Option<(u8, u16)> {
        let (mut first, last_door) = match self {
            Self::Descent1 | Self::Shareware => (DOORS[0].1, u8::MAX),
            Self::Descent2 => (DOORS[0].1 + DOORS_LATER_IN_DESCENT_2, LAST_SHARED_DOOR),
            Self::Demo => return None,
        };
        DOORS.iter().take_while(|own| own.0 <= last_door).find_map(|&(door, _, frames)| {
            let is_there = self != Self::Shareware || SHAREWARE_DOORS.contains(&door);
            let frames = if is_there { frames } else { 1 };
            let frame = texture.checked_sub(first).filter(|&frame| frame < frames);
            first += frames;
            frame.map(|frame| (door, frame))
        })
    }
}

/// How many frames a door's or a blastable wall's animation has.
pub fn frames_of(animation: Option<u8>) -> u16 {
    DOORS.iter().find(|door| Some(door.0) == animation).map_or(DOORS[0].2, |door| door.2)
}
