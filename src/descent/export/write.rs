//! The bytes of a level: its header, its mine, and the tables of its game data.

use glam::{Vec2, Vec3};
use unicode_normalization::UnicodeNormalization;
use winze_map::descent::{Edition, Wall};
use winze_map::{Face, Map, Pose, Role, Sector};
use winze_world::FaceId;
use xxhash_rust::xxh3::xxh3_64;

use super::records;
use crate::segments::{HAS_KIND, NO_WALL, OUTSIDE, ROLES, SOLID};
use crate::{DEFAULT_COUNTDOWN, DESCENT_2_COUNTDOWN, SIGNATURE, game_data};

/// Of a level's title, in bytes.
pub const LONGEST_TITLE: usize = 35;
/// Where the game data has a name that no engine uses. It holds our checksum.
const MARK: std::ops::Range<usize> = 8..23;

/// Little-endian fields, one after another.
#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend(bytes);
        self
    }

    pub fn zeros(&mut self, count: usize) -> &mut Self {
        self.bytes(&vec![0; count])
    }

    /// Its low 16 bits.
    pub fn short(&mut self, value: impl Into<i64>) -> &mut Self {
        self.bytes(&value.into().to_le_bytes()[..2])
    }

    pub fn int(&mut self, value: impl Into<i64>) -> &mut Self {
        self.bytes(&value.into().to_le_bytes()[..4])
    }

    pub fn fixed(&mut self, value: f32) -> &mut Self {
        self.int((value * 65536.0).round() as i32)
    }

    /// Turned left-handed.
    pub fn vector(&mut self, Vec3 { x, y, z }: Vec3) -> &mut Self {
        self.fixed(x).fixed(y).fixed(-z)
    }

    pub fn face(&mut self, id: FaceId) -> &mut Self {
        self.short(id.sector).short(id.face)
    }
}

/// Right, up and forward. Those of a level of Descent's are kept to the bit, if they are nearly square.
pub fn axes(pose: &Pose) -> [Vec3; 3] {
    let Pose { forward, up, .. } = *pose;
    let is_square = [forward.length() - 1.0, up.length() - 1.0, forward.dot(up)]
        .iter()
        .all(|off| off.abs() < 0.1);
    let [up, forward] = if is_square {
        [up, forward]
    } else {
        [Vec3::Y, Vec3::NEG_Z].map(|own| pose.orientation() * own)
    };
    [forward.cross(up), up, forward]
}

/// Encodes `character` in Latin-1, with ASCII in place of typographic punctuation.
fn encode_character(character: char) -> Option<u8> {
    match character {
        '‘' | '’' | '‚' => Some(b'\''),
        '“' | '”' | '„' => Some(b'"'),
        '–' | '—' => Some(b'-'),
        _ => u8::try_from(character).ok(),
    }
}

/// Returns the first character that [`dos_text`] replaces by `?`.
pub fn find_unencodable_character(text: &str) -> Option<char> {
    text.nfc().find(|&character| encode_character(character).is_none())
}

/// Text as the games can show it: in one byte a letter, and no longer than `most`.
pub fn dos_text(text: &str, most: usize) -> Vec<u8> {
    text.nfc().take(most).map(|character| encode_character(character).unwrap_or(b'?')).collect()
}

/// The map has been translated.
pub fn level(map: &Map, edition: Edition) -> Vec<u8> {
    let walled = map.all_faces().filter_map(|(id, face)| Some((id, Wall::of(face)?)));
    let walls: Vec<(FaceId, Wall)> = walled.collect();
    let (settings, mine) = (settings(map, edition), mine(map, edition, &walls));
    let mine_at = 16 + settings.len() + if edition.is_descent_2() { 0 } else { 4 };
    let game_at = mine_at + mine.len();
    let game = game_data(map, edition, &walls, game_at);
    let version = match edition {
        Edition::Descent1 | Edition::Shareware => 1,
        Edition::Demo => 5,
        Edition::Descent2 => 7,
    };
    let mut file = Writer::default();
    file.bytes(SIGNATURE).int(version).int(mine_at as u32).int(game_at as u32);
    if !edition.is_descent_2() {
        // The hostages' text, of which there is none, would begin at the file's end.
        file.int((game_at + game.len()) as u32);
    }
    file.bytes(&settings).bytes(&mine).bytes(&game);
    let mark = mark(&file.0);
    file.0[game_at..][MARK].copy_from_slice(&mark);
    file.0
}

fn mark(unmarked: &[u8]) -> Vec<u8> {
    format!("winze {:08x}\0", xxh3_64(unmarked) as u32).into_bytes()
}

/// Whether a level is just as Winze wrote it, and so holds no work of a person's.
pub fn is_as_written(bytes: &[u8]) -> bool {
    let game_at =
        bytes.get(12..).and_then(<[u8]>::first_chunk).map_or(0, |&own| u32::from_le_bytes(own));
    let mut unmarked = bytes.to_vec();
    let Some(field) = unmarked.get_mut(game_at as usize..).and_then(|game| game.get_mut(MARK))
    else {
        return false;
    };
    let found = field.to_vec();
    field.fill(0);
    found == mark(&unmarked)
}

/// The part of the header that Descent II added.
fn settings(map: &Map, edition: Edition) -> Vec<u8> {
    let mut out = Writer::default();
    if edition.is_descent_2() {
        let palette =
            map.origin.as_ref().map(|origin| &origin.palette[..]).filter(|own| !own.is_empty());
        let countdown = map.countdown.filter(|&own| own != DESCENT_2_COUNTDOWN);
        out.bytes(&dos_text(palette.unwrap_or("groupa.256"), 12)).bytes(b"\n");
        out.int(countdown.map_or(DEFAULT_COUNTDOWN, |own| (own[4].round() as i32).max(1)));
        out.int(map.reactor_strength.map_or(-1, |own| (own.round() as i32).max(1)));
    }
    if edition == Edition::Descent2 {
        let flickers = Vec::from_iter(
            map.all_faces().filter_map(|(id, face)| Some((id, face.skin.as_ref()?.flicker?))),
        );
        out.int(flickers.len() as u32);
        for (id, flicker) in flickers {
            out.face(id).int(flicker.pattern).int(0).fixed(flicker.seconds_per_bit);
        }
        let pose = map.secret_return.or(map.start).unwrap_or(Pose::new(
            Default::default(),
            Vec3::NEG_Z,
            Vec3::Y,
        ));
        let [right, up, forward] = axes(&pose);
        out.int(pose.place.sector).vector(right).vector(forward).vector(up);
    }
    out.0
}

fn mine(map: &Map, edition: Edition, walls: &[(FaceId, Wall)]) -> Vec<u8> {
    let (mut out, mut extras) = (Writer(vec![0]), Writer::default());
    let is_wide = edition == Edition::Shareware;
    for count in [map.vertices.len(), map.sectors.len()] {
        _ = if is_wide { out.int(count as u32) } else { out.short(count as u32) };
    }
    for &vertex in &map.vertices {
        out.vector(vertex);
    }
    let (mut generators, mut stations) = (0.., 0..);
    for (id, sector) in (0..).zip(&map.sectors) {
        let kind = ROLES.iter().find(|own| own.1 == sector.role).map_or(0, |own| own.0);
        let kind = sector.special.filter(|_| kind == 0).unwrap_or(kind);
        let generator =
            (sector.role == Role::Generator).then(|| generators.next()).flatten().unwrap_or(-1_i16);
        let station =
            (sector.role != Role::Plain).then(|| stations.next()).flatten().unwrap_or(0_i16);
        let special = [kind, generator as u8, station as u8, 0];
        let wall_of =
            |face: u32| walls.binary_search_by_key(&FaceId { sector: id, face }, |own| own.0).ok();
        segment(&mut out, sector, edition, special, [0, 1, 2, 3, 4, 5].map(wall_of));
        if edition == Edition::Descent2 {
            extras.bytes(&special).fixed(sector.light.unwrap_or(1.0));
        }
    }
    [out.0, extras.0].concat()
}

fn segment(
    out: &mut Writer,
    sector: &Sector,
    edition: Edition,
    special: [u8; 4],
    walls: [Option<usize>; 6],
) {
    let is_wide = edition == Edition::Shareware;
    let child = |face: &Face| {
        face.link.map_or(if face.skin.is_some() { SOLID } else { OUTSIDE }, |own| own as i16)
    };
    let children = Vec::from_iter(sector.faces.iter().map(child));
    let mask = |is_set: &dyn Fn(usize) -> bool| {
        (0..6).map(|side| u8::from(is_wide || is_set(side)) << side).sum::<u8>()
    };
    let has_kind = edition != Edition::Descent2 && (is_wide || special[0] != 0);
    let (linked, walled) =
        (mask(&|side| children[side] != SOLID), mask(&|side| walls[side].is_some()));
    let in_mask = |mask: u8| (0..6).filter(move |side| mask >> side & 1 == 1);

    let (mut links, mut corners) = (Writer::default(), Writer::default());
    in_mask(linked).for_each(|side| _ = links.short(children[side]));
    for &vertex in sector.faces[5].corners.iter().chain(sector.faces[4].corners.iter().rev()) {
        corners.short(vertex);
    }
    let special = if has_kind { &special[..] } else { &[] };
    out.0.extend((!is_wide).then_some(linked | (u8::from(has_kind) * HAS_KIND)));
    match edition {
        Edition::Demo => out.bytes(special).bytes(&corners.0).bytes(&links.0),
        _ => out.bytes(&links.0).bytes(&corners.0).bytes(special),
    };
    if edition != Edition::Descent2 {
        out.short((sector.light.unwrap_or(1.0) * 4096.0).round() as u16);
    }
    out.0.extend((!is_wide).then_some(walled));
    out.0.extend(in_mask(walled).map(|side| walls[side].map_or(NO_WALL, |own| own as u8)));
    for (face, wall) in sector.faces.iter().zip(walls) {
        if face.link.is_none() || wall.is_some() {
            side(out, face, is_wide);
        }
    }
}

fn side(out: &mut Writer, face: &Face, is_wide: bool) {
    const UNITS_IN_REPEAT: f32 = 2048.0;
    let Some(skin) = &face.skin else { return };
    let overlay = skin.overlay & 0x3fff | u16::from(skin.turns) << 14;
    out.short(skin.base & 0x7fff | u16::from(overlay != 0 && !is_wide) << 15);
    if overlay != 0 || is_wide {
        out.short(overlay);
    }
    // The file holds 16 repeats each way. Whole ones can be taken off unseen.
    let fits = skin.uvs.iter().all(|uv| uv.min_element() >= -16.0 && uv.max_element() < 16.0);
    let shift = if fits { Vec2::ZERO } else { (skin.uvs.iter().sum::<Vec2>() / 4.0).round() };
    for (corner, &uv) in skin.uvs.iter().enumerate().rev() {
        let (uv, light) =
            (((uv - shift) * UNITS_IN_REPEAT).round(), face.light.get(corner).unwrap_or(&1.0));
        out.short(uv.x as i16).short(uv.y as i16).short((light * 32768.0).round() as u16);
    }
}

/// `start` is where it will be in the file. DXX-Rebirth reads the tables one after another.
fn game_data(map: &Map, edition: Edition, walls: &[(FaceId, Wall)], start: usize) -> Vec<u8> {
    let is_descent_2 = edition.is_descent_2();
    // Each with the size of a record as the games had it in memory.
    let mut tables = vec![
        (records::objects(map, edition), 264),
        (records::walls(map, walls), 24),
        (Vec::new(), 16),
        (records::triggers(map, edition), if is_descent_2 { 52 } else { 54 }),
        (Vec::new(), 0),
        (vec![records::reactor_targets(map)], 42),
        (records::generators(map, edition), if is_descent_2 { 20 } else { 16 }),
    ];
    if is_descent_2 {
        tables.extend(records::dimming(map).into_iter().zip([6, 8]));
    }
    let mut names = Writer(dos_text(&map.title, LONGEST_TITLE));
    names.bytes(if is_descent_2 { b"\n" } else { b"\0" }).short(0);
    let header_size = 35 + 12 * tables.len();
    let mut offset = start + header_size + names.0.len();
    let mut out = Writer::default();
    out.short(game_data::SIGNATURE)
        .short(if is_descent_2 { 31 } else { 25 })
        .int(header_size as u32);
    out.zeros(MARK.len()).int(0).int(offset as u32).int(0);
    for (records, size) in &tables {
        out.int(offset as u32).int(records.len() as u32).int(*size);
        offset += records.iter().map(Vec::len).sum::<usize>();
    }
    out.bytes(&names.0).0.extend(tables.into_iter().flat_map(|(records, _)| records.concat()));
    out.0
}
