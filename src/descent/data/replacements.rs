//! The pictures, sounds and robots that a mission brings in place of the game's.

use std::sync::Arc;

use winze_map::Extras;
use winze_map::descent::Edition;
use winze_map::files::extension;

use super::super::bytes::{Fault, Reader, Record};
use super::bitmaps::{self, Palette};
use super::models::{self, Model};
use super::tables::{self, JOINT_SIZE, ROBOT_SIZE, WEAPON_SIZE};
use super::{GameData, MAX_RECORDS, put};
use crate::data::loading::read_descent_1_pig;

/// Starts a mission's `.ham` in the format of Descent II 1.2. The earlier format has no header.
pub const HAM_SIGNATURE: &[u8] = b"MAHX";

/// The extensions of the replacement files that have a level's name, in the order in which they are applied.
pub const EXTRA_EXTENSIONS: [&str; 5] = ["pg1", "dtx", "pog", "hxm", "hx1"];

pub fn is_extra(name: &str) -> bool {
    let ending = extension(name);
    EXTRA_EXTENSIONS.contains(&&*ending) || ["ham", "256"].contains(&&*ending)
}

impl GameData {
    /// The same with a mission's replacements, for a level of this edition.
    pub fn with(mut self, extras: &Extras, edition: Edition) -> Self {
        // The editions number their bitmaps and models differently, but their robots alike.
        let fits = self.edition.is_none_or(|own| own == edition);
        for (name, bytes) in &extras.0 {
            let read = self.apply_extra(name, bytes, fits);
            self.note(name, read);
            self.report_rejected_records(name);
        }
        self
    }

    pub(super) fn apply_extra(
        &mut self,
        name: &str,
        bytes: &[u8],
        fits: bool,
    ) -> Result<(), Fault> {
        match extension(name).as_str() {
            "hxm" | "hx1" => self.replace_robots(name, bytes, fits),
            "ham" => self.add_robots(name, bytes, fits),
            "256" => Palette::read(bytes).map(|palette| self.palette = Some(palette.into())),
            _ if bytes.starts_with(b"DPOG") => self.replace_bitmaps(name, bytes, fits),
            _ => self.replace_by_name(name, bytes),
        }
    }

    /// Adds a problem unless the rest of `file` is only the zero counts of empty lists.
    fn report_incompatible_models(&mut self, name: &str, file: &mut Reader) -> Result<(), Fault> {
        if file.take(file.remaining())?.iter().any(|&byte| byte != 0) {
            let message =
                "its models are left out: they were made for another edition of the game's data";
            self.add_problem(name, message.into());
        }
        Ok(())
    }

    fn replace_bitmaps(&mut self, name: &str, bytes: &[u8], fits: bool) -> Result<(), Fault> {
        for (number, bitmap) in bitmaps::read_pog(bytes)? {
            if let Some(bitmap) = self.note(name, bitmap).filter(|_| fits && number > 0) {
                put(&mut self.bitmaps, number, Some(Arc::new(bitmap)), &mut self.rejected_indexes);
            }
        }
        let misfit = "is left out: it was made for another edition of the game's data";
        self.note(name, if fits { Ok(()) } else { Err(misfit) });
        Ok(())
    }

    fn replace_by_name(&mut self, name: &str, bytes: &[u8]) -> Result<(), Fault> {
        let (bitmaps, samples) = read_descent_1_pig(bytes)?;
        let mut unknown_names = Vec::new();
        for bitmap in bitmaps {
            let Some(new) = self.note(name, bitmap) else { continue };
            match self.bitmaps.iter_mut().flatten().find(|old| old.name == new.name) {
                Some(old) => *old = Arc::new(new),
                None => unknown_names.push(new.name),
            }
        }
        for sample in samples {
            let Some(new) = self.note(name, sample) else { continue };
            match self.samples.iter_mut().flatten().find(|old| old.name == new.name) {
                Some(old) => *old = Arc::new(new),
                None => unknown_names.push(new.name),
            }
        }
        // Without the game's data there is nothing to replace.
        if let Some(first) = unknown_names.first().filter(|_| self.edition.is_some()) {
            let count = unknown_names.len();
            let message = format!(
                "{count} of its replacements are left out: the game's data has no \"{first}\""
            );
            self.add_problem(name, message);
        }
        Ok(())
    }

    /// Where the numbers do not fit, a robot keeps the body of the one that it replaces.
    fn put_robot(&mut self, id: usize, mut robot: Option<super::Robot>, fits: bool) {
        if let Some(robot) = robot.as_mut().filter(|_| !fits) {
            let old = self.robots.get(id).cloned().flatten().unwrap_or_default();
            (robot.model, robot.joint_lists) = (old.model, old.joint_lists);
        }
        put(&mut self.robots, id, robot, &mut self.rejected_indexes);
    }

    /// Five lists, each entry of which starts with the number that it replaces.
    fn replace_robots(&mut self, name: &str, bytes: &[u8], fits: bool) -> Result<(), Fault> {
        let mut file = Reader::new(bytes, "the robots");
        file.signature("HMX!")?;
        file.skip(4)?;
        let list =
            |file: &mut Reader<'_>, what, size: usize, each: &mut dyn FnMut(usize, Record)| {
                for entry in file.counted(what, 4 + size, MAX_RECORDS)? {
                    each(entry.index32(0).unwrap_or(usize::MAX), entry.after(4));
                }
                Ok::<_, Fault>(())
            };
        list(&mut file, "robots", ROBOT_SIZE, &mut |id, record| {
            self.put_robot(id, tables::robot(record), fits)
        })?;
        if !fits {
            return self.report_incompatible_models(name, &mut file);
        }
        list(&mut file, "joints", JOINT_SIZE, &mut |number, record| {
            put(&mut self.joints, number, tables::joint(record), &mut self.rejected_indexes)
        })?;
        let mut budget = models::MAX_WORK_IN_FILE;
        for _ in 0..file.count_up_to("models", models::HEADER_SIZE, MAX_RECORDS)? {
            let (number, header) = (file.i32()? as usize, file.record(models::HEADER_SIZE)?);
            let model = Model::of_header(header, &file, &mut budget);
            file.skip(models::code_length(header))?;
            let dead = file.record(8)?.index32(4);
            if let Some(model) = self.note(name, model) {
                put(
                    &mut self.models,
                    number,
                    Some(Arc::new(Model { dead, ..model })),
                    &mut self.rejected_indexes,
                );
            }
        }
        for table in [&mut self.skins, &mut self.skin_pointers] {
            // The first game's files may end a list early.
            if file.remaining() > 0 {
                list(&mut file, "skins", 2, &mut |number, record| {
                    put(table, number, tables::number(record), &mut self.rejected_indexes)
                })?;
            }
        }
        Ok(())
    }

    /// Each list is numbered on from the full Descent II's.
    fn add_robots(&mut self, name: &str, bytes: &[u8], fits: bool) -> Result<(), Fault> {
        let mut file = Reader::new(bytes, "the robots");
        file.skip(if bytes.starts_with(HAM_SIGNATURE) { 8 } else { 0 })?;
        for (number, record) in (62..).zip(file.counted("weapons", WEAPON_SIZE, MAX_RECORDS)?) {
            put(&mut self.weapons, number, tables::full_weapon(record), &mut self.rejected_indexes);
        }
        for (id, record) in (66..).zip(file.counted("robots", ROBOT_SIZE, MAX_RECORDS)?) {
            self.put_robot(id, tables::robot(record), fits);
        }
        if !fits {
            return self.report_incompatible_models(name, &mut file);
        }
        for (number, record) in (1145..).zip(file.counted("joints", JOINT_SIZE, MAX_RECORDS)?) {
            put(&mut self.joints, number, tables::joint(record), &mut self.rejected_indexes);
        }
        self.add_models(name, &mut file, 166)?;
        for (table, first) in [(&mut self.skins, 422), (&mut self.skin_pointers, 502)] {
            for (number, record) in (first..).zip(file.counted("skins", 2, MAX_RECORDS)?) {
                put(table, number, tables::number(record), &mut self.rejected_indexes);
            }
        }
        Ok(())
    }
}
