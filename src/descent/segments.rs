//! The mine: vertices, and segments of eight corners and six sides.

use glam::Vec2;
use winze_map::descent::textures::Textures;
use winze_map::descent::{Edition, Figures, SIDES, Skin};
use winze_map::{Face, Map, Material, Role, Sector};
use winze_world::FaceId;

use super::bytes::{Fault, Reader};

pub const SOLID: i16 = -1;
/// The mouth of the exit tunnel.
pub const OUTSIDE: i16 = -2;
pub const NO_WALL: u8 = 255;
/// The mask bit that announces a segment's kind.
pub const HAS_KIND: u8 = 0x40;
pub const ROLES: [(u8, Role); 4] =
    [(0, Role::Plain), (1, Role::Recharge), (3, Role::Reactor), (4, Role::Generator)];

/// Each side that has a wall, and that wall's number.
pub type Walled = Vec<(FaceId, usize)>;

#[derive(Clone, Copy)]
struct SegmentFormat<'a> {
    version: i32,
    /// Descent 1's shareware stores every field, with no masks.
    wide: bool,
    textures: Textures<'a>,
}

/// Where the narrow layout has its segment count, the wide one has a count's empty high half.
pub fn is_wide(mine: &Reader) -> bool {
    mine.clone().record(5).is_ok_and(|counts| counts.u16(3) == 0)
}

pub fn read(
    file: &mut Reader,
    version: i32,
    figures: &Figures,
    map: &mut Map,
) -> Result<Walled, Fault> {
    file.skip(1)?;
    let textures = Textures::of(map, figures);
    let wide = textures.edition == Edition::Shareware;
    let mut count = || if wide { file.i32() } else { file.u16().map(i32::from) };
    let (vertex_count, segment_count) = (count()?, count()?);
    for _ in 0..file.room_for(vertex_count, "vertices", 12)? {
        map.vertices.push(file.vector()?);
    }

    let layout = SegmentFormat { version, wide, textures };
    let segment_count = file.room_for(segment_count, "segments", 18)?;
    let mut walled = Walled::new();
    for _ in 0..segment_count {
        let sector = read_segment(file, layout, segment_count, map, &mut walled)?;
        map.sectors.push(sector);
    }
    if version >= 6 {
        for sector in &mut map.sectors {
            (sector.role, sector.special) = read_role(file)?;
            sector.light = Some(file.fixed()?.max(0.0));
        }
    }
    if let Some(mut pose) =
        map.secret_return.filter(|pose| (pose.place.sector as usize) < segment_count)
    {
        pose.place = map.centre(pose.place.sector);
        map.secret_return = Some(pose);
    }
    Ok(walled)
}

fn read_segment(
    file: &mut Reader,
    layout: SegmentFormat,
    segment_count: usize,
    map: &Map,
    walled: &mut Walled,
) -> Result<Sector, Fault> {
    let segment = map.sectors.len();
    let mut sector = Sector::default();
    let mask = if layout.wide { 0x7f } else { file.u8()? };
    let has_kind = mask & HAS_KIND != 0;

    let (children, corners);
    if layout.version == 5 {
        if has_kind {
            (sector.role, sector.special) = read_role(file)?;
        }
        corners = read_corners(file, segment, map.vertices.len())?;
        children = read_children(file, mask, segment, segment_count)?;
    } else {
        children = read_children(file, mask, segment, segment_count)?;
        corners = read_corners(file, segment, map.vertices.len())?;
        if has_kind && layout.version == 1 {
            (sector.role, sector.special) = read_role(file)?;
        }
    }
    if layout.version <= 5 {
        sector.light = Some(f32::from(file.u16()?) / 4096.0);
    }

    let wall_mask = if layout.wide { 0x3f } else { file.u8()? };
    let mut walls = [NO_WALL; 6];
    for side in (0..6).filter(|side| wall_mask & (1 << side) != 0) {
        walls[side] = file.u8()?;
    }

    for side in 0..6 {
        let mut face = Face {
            corners: SIDES[side].iter().map(|&corner| corners[corner]).collect(),
            link: u32::try_from(children[side]).ok(),
            ..Face::default()
        };
        if children[side] == SOLID || walls[side] != NO_WALL {
            read_face(file, layout, &mut face)?;
        }
        if children[side] == OUTSIDE {
            (face.surface, face.decal, face.skin) = (Material::Daylight.into(), None, None);
        }
        if walls[side] != NO_WALL {
            walled.push((FaceId { sector: segment as u32, face: side as u32 }, walls[side].into()));
        }
        face.turn_round();
        // Descent folds a portal along the diagonal from its lowest vertex; we, from its first.
        if face.link.is_some() {
            face.start_at((0..4).min_by_key(|&corner| face.corners[corner]).unwrap_or(0));
        }
        sector.faces.push(face);
    }
    Ok(sector)
}

/// The kind, and three bytes that the game works out anew.
fn read_role(file: &mut Reader) -> Result<(Role, Option<u8>), Fault> {
    let kind = file.take(4)?[0];
    Ok(ROLES
        .iter()
        .find(|own| own.0 == kind)
        .map_or((Role::Plain, Some(kind)), |own| (own.1, None)))
}

fn read_children(
    file: &mut Reader,
    mask: u8,
    segment: usize,
    count: usize,
) -> Result<[i16; 6], Fault> {
    let mut children = [SOLID; 6];
    for side in (0..6).filter(|side| mask & (1 << side) != 0) {
        let child = file.i16()?;
        if child < OUTSIDE || i32::from(child) >= count as i32 {
            return Err(
                file.fault(format!("segment {segment} links to segment {child} of {count}"))
            );
        }
        children[side] = child;
    }
    Ok(children)
}

fn read_corners(file: &mut Reader, segment: usize, count: usize) -> Result<[u32; 8], Fault> {
    let mut corners = [0; 8];
    for corner in &mut corners {
        *corner = u32::from(file.u16()?);
        if *corner as usize >= count {
            return Err(file.fault(format!("segment {segment} names vertex {corner} of {count}")));
        }
    }
    Ok(corners)
}

fn read_face(file: &mut Reader, layout: SegmentFormat, face: &mut Face) -> Result<(), Fault> {
    let base = file.u16()?;
    let overlay = if layout.wide || base & 0x8000 != 0 { file.u16()? } else { 0 };
    let (base, overlay, turns) = (base & 0x7fff, overlay & 0x3fff, (overlay >> 14) as u8);
    let breaks = layout.textures.breaks(overlay);
    let mut skin = Skin { base, overlay, turns, breaks, ..Skin::default() };
    (face.surface, face.decal) = layout.textures.surfaces(base, overlay);
    for corner in file.records(4, 6)? {
        skin.uvs.push(Vec2::new(corner.i16(0).into(), corner.i16(2).into()) / 2048.0);
        face.light.push(f32::from(corner.u16(4)) / 32768.0);
    }
    face.skin = Some(Box::new(skin));
    Ok(())
}
