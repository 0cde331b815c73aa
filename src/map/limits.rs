//! How much a map may hold. `docs/mine-format.md` lists these.

/// No coordinate may be further than this from 0, in units. Beyond it an `f32` is too coarse for
/// collision.
pub const COORDINATE: f32 = 32_768.0;
/// The most faces in a sector, and the most corners in a face.
pub const SHAPE: usize = 64;
pub const SECTORS: usize = 250_000;
pub const FACES: usize = 2_500_000;
pub const VERTICES: usize = 2_500_000;
/// Objects and lamps are counted apart.
pub const OBJECTS: usize = 100_000;
pub const PROPS: usize = 1_000_000;
/// Those that reach into it from its neighbours count too.
pub const PROPS_IN_SECTOR: usize = 500;
/// Of a prop's width, height and length, in units.
pub const PROP_SIZE: std::ops::RangeInclusive<f32> = 0.1..=400.0;
/// For co-op and dogfights together.
pub const STARTS: usize = 256;
pub const TRIGGERS: usize = 2_000;
/// Of a trigger's message, in characters.
pub const MESSAGE: usize = 240;
pub const PICTURES: usize = 64;
/// In pixels, each way.
pub const PICTURE_SIDE: u32 = 4096;
/// The levels of a mission.
pub const LEVELS: usize = 1000;
/// This and the next are totals for a `.zip` or `.7z` and the archives nested in it.
pub const ZIPPED_FILES: usize = 10_000;
/// In bytes, of all that is decompressed.
pub const UNZIPPED: u64 = 256 << 20;
/// The outermost archive counts as 1.
pub const MAX_ARCHIVE_DEPTH: usize = 4;

/// `faces` is how many the map has.
pub fn check(map: &super::Map, faces: usize) -> Result<(), String> {
    let counts = [
        (map.sectors.len(), SECTORS, "sectors"),
        (faces, FACES, "faces"),
        (map.vertices.len(), VERTICES, "vertices"),
        (map.things.len(), OBJECTS, "objects"),
        (map.coop_starts.len() + map.dogfight_starts.len(), STARTS, "further starts"),
        (map.lamps.len(), OBJECTS, "lamps"),
        (map.props.len(), PROPS, "props"),
        (map.triggers.len(), TRIGGERS, "triggers"),
    ];
    let exceeded = counts.into_iter().find(|(count, most, _)| count > most);
    exceeded.map_or(Ok(()), |(_, most, what)| Err(format!("a mine may have at most {most} {what}")))
}

/// A trigger's message as a map holds it.
pub fn message(text: &str) -> Result<String, String> {
    match super::printable(text).trim() {
        text if text.chars().count() <= MESSAGE => Ok(text.into()),
        _ => Err(format!("a message may have at most {MESSAGE} characters")),
    }
}
