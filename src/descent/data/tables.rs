//! The binary tables: those at the start of the full first game's PIG, and Descent II's HAM.

use std::sync::Arc;

use glam::Vec2;
use winze_map::descent::{Drop, Job};

use super::super::bytes::{Fault, Reader, Record};
use super::models::{self, Angles, Model, Paint};
use super::{
    Animation, DoorClip, Effect, GameData, MAX_RECORDS, Powerup, Robot, Texture, Weapon, put,
};

pub const ROBOT_SIZE: usize = 480;
pub const JOINT_SIZE: usize = 8;
pub const WEAPON_SIZE: usize = 125;
const DEMO_WEAPON_SIZE: usize = 118;
const SHIP_SIZE: usize = 132;
const NO_SAMPLE: u8 = 255;

impl GameData {
    /// Each of its arrays has a fixed length, whatever the count before it says.
    pub(super) fn read_descent_1_tables(&mut self, name: &str, pig: &[u8]) -> Result<(), Fault> {
        let mut file = Reader::new(pig, "the tables");
        file.skip(8)?;
        let bitmaps = file.records(800, 2)?;
        self.textures = (bitmaps.zip(file.records(800, 26)?))
            .map(|(bitmap, record)| Texture {
                bitmap: bitmap.u16(0).into(),
                harms: record.fixed(18) > 0.0,
                ..Texture::default()
            })
            .collect();
        self.sounds = sound_table(file.take(500)?);
        let mut table = |length, size| {
            let count = file.i32()?;
            file.records(length, size).map(|records| (count.max(0) as usize, records))
        };
        // The games never set the count of their sprites.
        self.sprites = table(70, 82)?.1.map(animation).collect();
        self.effects = counted(table(60, 130)?).map(effect).collect();
        self.doors = counted(table(30, 66)?).map(|record| door(record, 20)).collect();
        self.robots = counted(table(30, 486)?).map(descent_1_robot).collect();
        self.joints = table(600, JOINT_SIZE)?.1.map(joint).collect();
        self.weapons = table(30, 115)?.1.map(descent_1_weapon).collect();
        self.powerups = table(29, 16)?.1.map(powerup).collect();

        let mut models = self.read_models(name, &mut file)?;
        file.skip(160 + 85 * 4)?;
        for (model, dead) in models.iter_mut().zip(file.records(85, 4)?) {
            if let Some(model) = model {
                model.dead = dead.index32(0);
                self.resolve_colours(model);
            }
        }
        self.models = models.into_iter().map(|model| model.map(Arc::new)).collect();
        self.skins = file.records(210, 2)?.map(number).collect();
        self.skin_pointers = file.records(210, 2)?.map(number).collect();
        file.skip(SHIP_SIZE + 12 + 500 + 4)?;
        let (kinds, ids) = (file.take(100)?, file.take(100)?);
        const REACTOR: u8 = 4;
        let reactor = kinds.iter().position(|&kind| kind == REACTOR);
        self.reactors = vec![reactor.map(|entry| ids[entry].into())];
        Ok(())
    }

    /// These tables give a flat polygon's colour as an index into the palette.
    fn resolve_colours(&self, model: &mut Model) {
        let Some(palette) = &self.palette else { return };
        for polygon in &mut model.polygons {
            if let Paint::Colour(colour) = &mut polygon.paint {
                let channels = palette.0[usize::from(*colour % 256)];
                *colour = channels.iter().fold(0, |all, &one| all << 5 | u16::from(one >> 3));
            }
        }
    }

    /// Gives the offset of its sounds, if it is the demo's.
    pub(super) fn read_ham(&mut self, name: &str, bytes: &[u8]) -> Result<Option<i32>, Fault> {
        let mut file = Reader::new(bytes, "the tables");
        file.signature("HAM!")?;
        let sounds_offset = match file.i32()? {
            2 => Some(file.i32()?),
            3 => None,
            other => return Err(file.fault(format!("version {other} is unknown"))),
        };
        let count = file.count_up_to("textures", 22, MAX_RECORDS)?;
        let bitmaps = file.records(count, 2)?;
        self.textures = bitmaps.zip(file.records(count, 20)?).map(descent_2_texture).collect();
        let count = file.count_up_to("sounds", 2, MAX_RECORDS)?;
        self.sounds = sound_table(file.take(2 * count)?);
        let mut table = |what, size| file.counted(what, size, MAX_RECORDS);
        self.sprites = table("sprites", 82)?.map(animation).collect();
        self.effects = table("effects", 130)?.map(effect).collect();
        self.doors = table("doors", 126)?.map(|record| door(record, 50)).collect();
        self.robots = table("robots", ROBOT_SIZE)?.map(robot).collect();
        self.joints = table("joints", JOINT_SIZE)?.map(joint).collect();
        self.weapons = match sounds_offset {
            Some(_) => {
                table("weapons", DEMO_WEAPON_SIZE)?.map(|record| weapon(record, 48)).collect()
            }
            None => table("weapons", WEAPON_SIZE)?.map(full_weapon).collect(),
        };
        self.powerups = table("powerups", 16)?.map(powerup).collect();
        self.add_models(name, &mut file, 0)?;

        let _gauges = file.counted("gauges", 4, MAX_RECORDS)?;
        let count = file.count_up_to("skins", 4, MAX_RECORDS)?;
        self.skins = file.records(count, 2)?.map(number).collect();
        self.skin_pointers = file.records(count, 2)?.map(number).collect();
        file.skip(SHIP_SIZE)?;
        let _cockpits = file.counted("cockpits", 2, MAX_RECORDS)?;
        file.skip(4)?;
        let reactors = file.counted("reactors", 200, MAX_RECORDS)?;
        self.reactors = reactors.map(|reactor| reactor.index32(0)).collect();
        Ok(sounds_offset)
    }

    /// A count, the headers, and the code of each. A damaged one is noted, and the rest are kept.
    fn read_models(&mut self, name: &str, file: &mut Reader) -> Result<Vec<Option<Model>>, Fault> {
        let (mut models, mut budget) = (Vec::new(), models::MAX_WORK_IN_FILE);
        for header in file.counted("models", models::HEADER_SIZE, MAX_RECORDS)? {
            let (code, length) = (file.clone(), models::code_length(header));
            file.skip(length)?;
            let model = (length > 0).then(|| Model::of_header(header, &code, &mut budget));
            models.push(model.and_then(|model| self.note(name, model)));
        }
        Ok(models)
    }

    /// The same and then their wrecks, as Descent II has them. They are numbered from `first`.
    pub(super) fn add_models(
        &mut self,
        name: &str,
        file: &mut Reader,
        first: usize,
    ) -> Result<(), Fault> {
        let models = self.read_models(name, file)?;
        file.skip(4 * models.len())?;
        let wrecks = file.records(models.len(), 4)?;
        for (number, (model, dead)) in (first..).zip(models.into_iter().zip(wrecks)) {
            let model = model.map(|model| Arc::new(Model { dead: dead.index32(0), ..model }));
            put(&mut self.models, number, model, &mut self.rejected_indexes);
        }
        Ok(())
    }
}

fn counted<T>((count, records): (usize, impl Iterator<Item = T>)) -> impl Iterator<Item = T> {
    records.take(count)
}

pub fn number(record: Record) -> usize {
    record.u16(0).into()
}

/// Its second half is for machines that are short of memory.
fn sound_table(both: &[u8]) -> Vec<Option<usize>> {
    both[..both.len() / 2].iter().map(|&sample| sound(sample)).collect()
}

fn sound(byte: u8) -> Option<usize> {
    (byte != NO_SAMPLE).then_some(byte.into())
}

fn descent_2_texture((bitmap, record): (Record, Record)) -> Texture {
    const FORCE_FIELD: u8 = 4;
    Texture {
        bitmap: number(bitmap),
        harms: record.fixed(8) > 0.0 || record.u8(0) & FORCE_FIELD != 0,
        broken: record.index16(14),
        drift: Vec2::new(record.i16(16).into(), record.i16(18).into()) / 256.0,
    }
}

fn animation(record: Record) -> Animation {
    let frames = 0..record.index32(4).unwrap_or(0).min(30);
    Animation {
        bitmaps: frames.map(|frame| record.u16(18 + 2 * frame).into()).collect(),
        seconds: record.fixed(0),
        sound: record.index16(16),
    }
}

fn effect(record: Record) -> Effect {
    const ONLY_IN_PLACE_OF_ANOTHER: i32 = 1;
    let stands_alone = |_: &usize| record.i32(94) & ONLY_IN_PLACE_OF_ANOTHER == 0;
    Effect {
        animation: animation(record),
        texture: record.index16(90).filter(stands_alone),
        skin: record.index16(92).filter(stands_alone),
        critical: record.index32(98),
        broken: record.index32(102),
    }
}

fn door(record: Record, most_frames: usize) -> DoorClip {
    let (frames, rest) = (record.index16(4).unwrap_or(0), record.after(6 + 2 * most_frames));
    DoorClip {
        textures: (0..frames.min(most_frames))
            .map(|frame| record.u16(6 + 2 * frame).into())
            .collect(),
        sounds: [rest.index16(0), rest.index16(2)],
        is_base: rest.i16(4) & 4 != 0,
        is_secret: rest.i16(4) & 8 != 0,
    }
}

pub fn joint(record: Record) -> (usize, Angles) {
    (number(record), Angles::read(record.after(2)))
}

fn powerup(record: Record) -> Powerup {
    let radius = record.fixed(8);
    Powerup { sprite: record.index32(0).filter(|_| radius > 0.0), sound: record.index32(4), radius }
}

fn descent_1_weapon(record: Record) -> Weapon {
    Weapon {
        damage: record.five(45),
        speed: record.five(65),
        blast_radius: record.fixed(109),
        homes: record.u8(19) != 0,
        firing_sound: record.index16(5),
        wall_sound: record.index16(11),
    }
}

pub fn full_weapon(record: Record) -> Weapon {
    weapon(record, 53)
}

fn weapon(record: Record, damage_at: usize) -> Weapon {
    Weapon {
        damage: record.five(damage_at),
        speed: record.five(damage_at + 20),
        blast_radius: record.fixed(damage_at + 64),
        homes: record.u8(21) != 0,
        firing_sound: record.index16(8),
        wall_sound: record.index16(16),
    }
}

fn own_drop(record: Record) -> Option<Drop> {
    const ROBOT: u8 = 2;
    let [id, most, chance, kind] = [0, 1, 2, 3].map(|at| record.u8(at));
    Drop::new(kind == ROBOT, id, most, chance)
}

/// A row for each gun and one for the other parts, and in it a column for each pose.
fn joint_lists(record: Record, guns: usize) -> [Vec<std::ops::Range<usize>>; super::POSES] {
    std::array::from_fn(|pose| {
        let lists = (0..=guns.min(8)).map(|row| record.after(4 * (row * super::POSES + pose)));
        let run = |list: Record| Some(list.index16(2)?..list.index16(2)? + list.index16(0)?);
        lists.filter_map(run).collect()
    })
}

fn descent_1_robot(record: Record) -> Option<Robot> {
    Some(Robot {
        model: Some(record.index32(0)?),
        weapon: record.index16(120),
        drops: own_drop(record.after(122)),
        strength: record.fixed(134),
        score: record.i32(126).max(0) as u32,
        mass: record.fixed(138),
        view_cosine: record.five(146),
        reload: record.five(166),
        turn_time: record.five(186),
        speed: record.five(246),
        standoff: record.five(266),
        burst: std::array::from_fn(|difficulty| record.u8(286 + difficulty)),
        job: Job::first_of([(Job::Boss, record.u8(298)), (Job::Claws, record.u8(297))]),
        sounds: [sound(record.u8(299)), record.index16(118)],
        joint_lists: joint_lists(record.after(302), record.index32(4).unwrap_or(0)),
    })
}

/// Descent II's. `None` for one that this edition lacks.
pub fn robot(record: Record) -> Option<Robot> {
    let jobs = [
        (Job::Boss, 280),
        (Job::Guide, 281),
        (Job::Thief, 284),
        (Job::Claws, 275),
        (Job::Claws, 123),
    ];
    Some(Robot {
        model: Some(record.index32(0)?),
        weapon: record.u8(116).cast_signed().try_into().ok(),
        drops: own_drop(record.after(119)),
        strength: record.fixed(132),
        score: record.i16(124).max(0) as u32,
        mass: record.fixed(136),
        view_cosine: record.five(144),
        reload: record.five(164),
        turn_time: record.five(204),
        speed: record.five(224),
        standoff: record.five(244),
        burst: std::array::from_fn(|difficulty| record.u8(264 + difficulty)),
        job: Job::first_of(jobs.map(|(job, at)| (job, record.u8(at)))),
        sounds: [sound(record.u8(276)), record.index16(114)],
        joint_lists: joint_lists(record.after(296), record.u8(118).into()),
    })
}
