//! Reads and writes the levels, archives and mission lists of Descent and Descent II.
//!
//! Their space is left-handed. Negating z, and reversing each side's corners, gives ours. Segment
//! numbers become sector numbers, and side numbers face numbers.

pub mod archive;
pub mod briefing;
mod bytes;
pub mod data;
pub mod export;
mod game_data;
pub mod mission_list;
mod objects;
pub mod resources;
mod segments;
#[cfg(any(test, feature = "testing"))]
pub mod testing;

use bytes::{Fault, Reader};
use winze_map::descent::{Edition, Figures, Flicker, Origin};
use winze_map::{Action, FileKind, Map, Pose, Problem, ProblemKind};
use winze_world::{FaceId, Place};

const SIGNATURE: &[u8] = b"LVLP";
const NEWEST_VERSION: i32 = 8;
const NEWEST_XL_VERSION: i32 = 27;
/// The countdown that stands for "by the difficulty".
const DEFAULT_COUNTDOWN: i32 = 30;
const DESCENT_2_COUNTDOWN: [f32; 5] = [90.0, 60.0, 45.0, 35.0, 30.0];

pub fn is_level(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub fn is_level_name(name: &str) -> bool {
    FileKind::of_name(name) == Some(FileKind::DescentLevel)
}

/// Also gives what was wrong with the level, and has been mended.
pub fn read_level(bytes: &[u8], figures: &Figures) -> Result<(Map, Vec<Problem>), Fault> {
    let Header { mut map, version, mut mine, mut game_data, flickers } = read_header(bytes)?;
    let walled = segments::read(&mut mine, version, figures, &mut map)?;
    game_data::read(&mut game_data, &walled, figures, &mut map)?;
    for (face, flicker) in flickers {
        if map.has_face(face)
            && let Some(skin) = &mut map.face_mut(face).skin
        {
            skin.flicker = Some(flicker);
        }
    }
    let warning = mend_secret_return(&mut map);
    Ok((map, Vec::from_iter(warning)))
}

/// Which data a level is for, from its header alone.
pub fn origin_of(bytes: &[u8]) -> Option<Origin> {
    read_header(bytes).ok()?.map.origin
}

/// A segment that is not there is rubbish in most levels, and matters only where there is a secret exit.
fn mend_secret_return(map: &mut Map) -> Option<Problem> {
    let bad = map.secret_return.take_if(|pose| pose.place.sector as usize >= map.sectors.len())?;
    map.triggers.iter().find(|trigger| trigger.actions.contains(&Action::SecretExit))?;
    map.secret_return = Some(map.start?);
    let message = format!(
        "the way back from the secret level is in segment {}, which is not there; the ship comes back to the start",
        bad.place.sector.cast_signed()
    );
    Some(Problem::warning(ProblemKind::BadId, message))
}

struct Header<'a> {
    map: Map,
    version: i32,
    mine: Reader<'a>,
    game_data: Reader<'a>,
    flickers: Vec<(FaceId, Flicker)>,
}

fn read_header(bytes: &[u8]) -> Result<Header<'_>, Fault> {
    let mut file = Reader::new(bytes, "the header");
    if !is_level(bytes) {
        return Err(file.fault("this is not a Descent level, which starts with LVLP"));
    }
    file.skip(SIGNATURE.len())?;
    let version = file.i32()?;
    if !(1..=NEWEST_VERSION).contains(&version) {
        let what =
            if (1..=NEWEST_XL_VERSION).contains(&version) { "a D2X-XL level" } else { "unknown" };
        return Err(file.fault(format!(
            "level version {version} is {what}; only Descent 1 and 2 levels (versions 1 to {NEWEST_VERSION}) can be read"
        )));
    }
    let (mine_offset, game_offset) = (file.i32()?, file.i32()?);

    let (mut map, mut palette) = (Map::default(), String::new());
    let flickers = read_settings(&mut file, version, &mut map, &mut palette)?;
    let mine = file.at(mine_offset, "the mine")?;
    let edition = match version {
        1 if segments::is_wide(&mine) => Edition::Shareware,
        1 => Edition::Descent1,
        5 => Edition::Demo,
        _ => Edition::Descent2,
    };
    // It names a file, and stands as one word in a `.mine`.
    palette.retain(|letter| letter.is_ascii_alphanumeric() || "._-".contains(letter));
    map.origin = Some(Origin { palette: palette.to_ascii_lowercase(), ..Origin::new(edition) });
    Ok(Header { map, version, mine, game_data: file.at(game_offset, "the game data")?, flickers })
}

/// The rest of the header, which grew with each version. Gives the lamps that flicker.
fn read_settings(
    file: &mut Reader,
    version: i32,
    map: &mut Map,
    palette: &mut String,
) -> Result<Vec<(FaceId, Flicker)>, Fault> {
    if version >= 8 {
        file.skip(7)?;
    }
    if version <= 4 {
        let _hostage_text_offset = file.i32()?;
    }
    if version >= 2 {
        *palette = file.line()?;
        map.countdown = Some(DESCENT_2_COUNTDOWN);
    }
    if version >= 3 {
        let seconds = file.i32()?;
        if seconds > 0 && seconds != DEFAULT_COUNTDOWN {
            // The author's figure is for the hardest difficulty, and each easier one adds half of it.
            map.countdown = Some([3.0, 2.5, 2.0, 1.5, 1.0].map(|times| seconds as f32 * times));
        }
    }
    if version >= 4 {
        let strength = file.i32()?;
        map.reactor_strength = (strength > 0).then_some(strength as f32);
    }
    let mut flickers = Vec::new();
    if version >= 7 {
        let count = file.count("flickering lights", 16)?;
        flickers.extend(file.records(count, 16)?.map(|light| {
            let face = FaceId { sector: light.u16(0).into(), face: light.u16(2).into() };
            let (pattern, seconds_per_bit) = (light.i32(4) as u32, light.fixed(12).abs());
            (face, Flicker { pattern, seconds_per_bit })
        }));
    }
    if version >= 6 {
        let sector = file.i32()? as u32;
        let (_right, forward, up) = (file.vector()?, file.vector()?, file.vector()?);
        // The file gives no position; `segments` fills in the segment's centre.
        map.secret_return = Some(Pose::mended(Place { sector, ..Place::default() }, forward, up));
    }
    Ok(flickers)
}
