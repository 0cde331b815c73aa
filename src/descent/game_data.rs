//! The game data's tables: triggers and generators here, and the larger ones in `objects` and `walls`.

use winze_map::descent::textures::Textures;
use winze_map::descent::walls::Wall;
use winze_map::descent::{Figures, ids, walls};
use winze_map::{Map, Role, Trigger};
use winze_world::FaceId;

use super::bytes::{Fault, Reader, Record};
use super::objects;
use super::segments::Walled;

pub const SIGNATURE: u16 = 0x6705;
const VERSIONS: std::ops::RangeInclusive<u16> = 22..=32;
/// A trigger's flags in Descent II.
pub const SILENT: u8 = 1;
pub const ONCE: u8 = 2;
pub const DISABLED: u8 = 4;

struct Table {
    offset: i32,
    count: i32,
    record_size: i32,
}

impl Table {
    fn read(file: &mut Reader) -> Result<Self, Fault> {
        Ok(Self { offset: file.i32()?, count: file.i32()?, record_size: file.i32()? })
    }

    /// Reads each record, which is at least `least` bytes long. An empty table's offset is rubbish.
    fn records<T>(
        &self,
        file: &Reader,
        part: &'static str,
        least: usize,
        mut record: impl FnMut(&mut Reader) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        if self.count == 0 || self.offset == -1 {
            return Ok(Vec::new());
        }
        let mut file = file.at(self.offset, part)?;
        (0..file.room_for(self.count, "records", least)?).map(|_| record(&mut file)).collect()
    }
}

pub fn read(
    file: &mut Reader,
    walled: &Walled,
    figures: &Figures,
    map: &mut Map,
) -> Result<(), Fault> {
    let textures = Textures::of(map, figures);
    let start = file.clone();
    if file.u16()? != SIGNATURE {
        return Err(start.fault("its signature is missing"));
    }
    let version = file.u16()?;
    if !VERSIONS.contains(&version) {
        return Err(
            start.fault(format!("version {version} belongs to neither Descent 1 nor Descent 2"))
        );
    }
    file.skip(31)?;
    let mut table = || Table::read(file);
    let (objects, walls, _moving_doors, triggers) = (table()?, table()?, table()?, table()?);
    let (_links, reactor_targets, generators) = (table()?, table()?, table()?);
    let dimming = if version >= 29 { Some((table()?, table()?)) } else { None };
    map.title = file.line()?;

    objects.records(file, "the objects", objects::COMMON_SIZE, |file| {
        objects::read(file, version, textures.edition, figures, map)
    })?;
    map.triggers =
        triggers.records(file, "the triggers", 52, |file| read_trigger(file, version, map))?;
    let walls = walls.records(file, "the walls", 24, read_wall)?;
    let mut faces_of_walls = [None; 256];
    for &(face, number) in walled {
        faces_of_walls[number].get_or_insert(face);
    }
    for &(face, number) in walled {
        let Some(&(wall, partner)) = walls.get(number) else { continue };
        wall.put_on(face, textures, map);
        if let Some(skin) = &mut map.face_mut(face).skin {
            skin.opens_with = partner.and_then(|own| faces_of_walls.get(own).copied().flatten());
        }
    }
    // Only Descent's engines use these, so a level whose tables are damaged is still played.
    if let Some((lamps, changes)) = dimming {
        let _ = read_dimming(file, &lamps, &changes, map);
    }
    let opened = reactor_targets.records(file, "the reactor's triggers", 42, |file| {
        let count = file.i16()?;
        read_targets(file, count.into(), map)
    })?;
    map.reactor_opens = opened.concat();

    let long =
        if (26..=30).contains(&version) { generators.record_size == 20 } else { version > 26 };
    let made = generators.records(file, "the generators", 16, |file| {
        let low = u64::from(file.i32()? as u32);
        let high = if long { u64::from(file.i32()? as u32) } else { 0 };
        file.skip(12)?;
        Ok(low | high << 32)
    })?;
    // A record's own segment number is often wrong. The game deals them out in order.
    let generators = map.sectors.iter_mut().filter(|sector| sector.role == Role::Generator);
    for (sector, robots) in generators.zip(made) {
        let made = (0..64).filter(|id| robots & (1 << id) != 0);
        sector.makes_ids = made.map(|id| ids::wrapped(textures.edition, id)).collect();
        sector.makes =
            sector.makes_ids.iter().map(|&id| ids::robot(id, figures.robot(id))).collect();
    }
    Ok(())
}

/// How much light each face loses when a lamp goes out.
fn read_dimming(file: &Reader, lamps: &Table, changes: &Table, map: &mut Map) -> Result<(), Fault> {
    let face = |record: Record| FaceId { sector: record.u16(0).into(), face: record.u8(2).into() };
    let changes = changes.records(file, "the changes of light", 8, |file| {
        file.record(8).map(|own| (face(own), [4, 5, 6, 7].map(|at| own.u8(at))))
    })?;
    let lamps = lamps.records(file, "the lamps", 6, |file| {
        file.record(6).map(|own| (face(own), own.u8(3), own.u16(4)))
    })?;
    for (lamp, count, first) in lamps {
        let own = changes.iter().skip(first.into()).take(count.into());
        let dims = own.copied().filter(|&(lit, _)| map.has_face(lit)).collect();
        if map.has_face(lamp)
            && let Some(skin) = &mut map.face_mut(lamp).skin
        {
            skin.dims = dims;
        }
    }
    Ok(())
}

fn read_trigger(file: &mut Reader, version: u16, map: &Map) -> Result<Trigger, Fault> {
    // The first game has a bit for "once only" too, and ignores it.
    let (actions, count, amount);
    let mut flags = 0;
    if version >= 31 {
        let head = file.take(4)?;
        (actions, flags, count) =
            (ids::numbered_action(head[0]).into_iter().collect(), head[1], head[2].into());
        amount = file.fixed()?;
        file.skip(4)?;
    } else {
        let bits;
        if version == 30 {
            (bits, count) = (file.u16()?, i32::from(file.take(2)?[0]));
            amount = file.fixed()?;
            file.skip(4)?;
        } else {
            file.skip(1)?;
            (bits, amount) = (file.u16()?, file.fixed()?);
            file.skip(5)?;
            count = file.i16()?.into();
        }
        actions = ids::flagged_actions(bits);
    }
    let amount = if actions.iter().any(|action| action.has_amount()) { amount } else { 0.0 };
    let [once, is_disabled, is_silent] = [ONCE, DISABLED, SILENT].map(|bit| flags & bit != 0);
    let targets = read_targets(file, count, map)?;
    Ok(Trigger { actions, once, is_disabled, is_silent, amount, targets, message: String::new() })
}

/// Ten segments, then ten sides. Targets that are no longer in the mine are dropped.
fn read_targets(file: &mut Reader, count: i32, map: &Map) -> Result<Vec<FaceId>, Fault> {
    let numbers = (0..20).map(|_| file.u16().map(u32::from)).collect::<Result<Vec<_>, _>>()?;
    let targets = (0..count.clamp(0, 10) as usize).map(|index| {
        // A generator's side is ignored, and so may be rubbish.
        let side = numbers[10 + index];
        FaceId { sector: numbers[index], face: if side < 6 { side } else { 0 } }
    });
    Ok(targets.filter(|&target| map.has_face(target)).collect())
}

/// Also gives the number of the wall that opens with it.
fn read_wall(file: &mut Reader) -> Result<(Wall, Option<usize>), Fault> {
    let wall = file.record(24)?;
    let [kind, flags, trigger, animation, key, opacity] =
        [16, 17, 19, 20, 21, 23].map(|at| wall.u8(at));
    let opacity = if kind == walls::CLOAKED { opacity } else { 0 };
    Ok((
        Wall { strength: wall.fixed(8), kind, flags, trigger, animation, key, opacity },
        wall.index32(12),
    ))
}
