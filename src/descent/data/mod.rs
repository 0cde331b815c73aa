//! Reads the pictures, models, sounds and tables of Descent and Descent II, for a player who owns them.
//!
//! `docs/descent-data.md` says which file holds what, and gives the limits.

mod bitmaps;
mod figures;
mod loading;
mod models;
mod replacements;
mod samples;
mod tables;
mod text_table;

use std::sync::Arc;

use glam::Vec2;
use winze_map::descent::Edition;

pub use bitmaps::{Bitmap, CUT, HOLE, Palette};
pub use loading::{USUAL_PALETTE, is_data_file, is_shareware_pig, validate_data_file};
pub use models::{Angles, MAX_PARTS, Model, Paint};
pub use replacements::{EXTRA_EXTENSIONS, HAM_SIGNATURE, is_extra};
pub use samples::Sample;

/// The most records in any one table. The games have at most 2,620.
const MAX_RECORDS: usize = 8192;
/// Of the five figures that a table has for the difficulties, the one that is used.
const MIDDLE: usize = 2;

/// Rest, alert, firing, recoil and flinch.
pub const POSES: usize = 5;

/// One edition's tables, and all that they name. Any number in them may name nothing.
#[derive(Clone, Debug, Default)]
pub struct GameData {
    /// `None` if it holds only what a mission brings.
    pub edition: Option<Edition>,
    pub palette: Option<Arc<Palette>>,
    /// Counted from 1, as the tables do.
    pub bitmaps: Vec<Option<Arc<Bitmap>>>,
    pub textures: Vec<Texture>,
    pub sprites: Vec<Animation>,
    pub effects: Vec<Effect>,
    pub doors: Vec<DoorClip>,
    pub robots: Vec<Option<Robot>>,
    /// Each a part of a model, and how it is turned.
    pub joints: Vec<(usize, Angles)>,
    pub weapons: Vec<Weapon>,
    pub powerups: Vec<Powerup>,
    pub models: Vec<Option<Arc<Model>>>,
    /// A model's textures are a run of `skin_pointers`, each of which names one of `skins`, which names a bitmap.
    pub skins: Vec<usize>,
    pub skin_pointers: Vec<usize>,
    /// Each one's model.
    pub reactors: Vec<Option<usize>>,
    /// The sample of each sound.
    pub sounds: Vec<Option<usize>>,
    pub samples: Vec<Option<Arc<Sample>>>,
    /// What was damaged, each with its file.
    pub problems: Vec<String>,
    /// The indexes that [`put`] has rejected in the file that is being read.
    pub rejected_indexes: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Texture {
    pub bitmap: usize,
    pub harms: bool,
    /// The texture that a shot makes of it.
    pub broken: Option<usize>,
    /// In repeats a second.
    pub drift: Vec2,
}

#[derive(Clone, Debug, Default)]
pub struct Animation {
    pub bitmaps: Vec<usize>,
    /// For all of them.
    pub seconds: f32,
    pub sound: Option<usize>,
}

/// An animation that stands in for a texture, or for a model's skin.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    pub animation: Animation,
    pub texture: Option<usize>,
    pub skin: Option<usize>,
    /// The effect that is shown once the reactor is gone.
    pub critical: Option<usize>,
    pub broken: Option<usize>,
}

/// A door or a blastable wall.
#[derive(Clone, Debug, Default)]
pub struct DoorClip {
    /// From shut to open.
    pub textures: Vec<usize>,
    /// Of opening, and of shutting.
    pub sounds: [Option<usize>; 2],
    /// Its frames take the place of the base texture, and not of the overlay.
    pub is_base: bool,
    pub is_secret: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Robot {
    pub model: Option<usize>,
    pub weapon: Option<usize>,
    pub drops: Option<winze_map::descent::Drop>,
    pub strength: f32,
    pub score: u32,
    pub mass: f32,
    pub view_cosine: [f32; 5],
    pub reload: [f32; 5],
    pub turn_time: [f32; 5],
    pub speed: [f32; 5],
    pub standoff: [f32; 5],
    pub burst: [u8; 5],
    pub job: winze_map::descent::Job,
    /// On seeing the ship, and on being destroyed.
    pub sounds: [Option<usize>; 2],
    /// For each pose, runs of `joints`.
    pub joint_lists: [Vec<std::ops::Range<usize>>; POSES],
}

#[derive(Clone, Debug, Default)]
pub struct Weapon {
    pub damage: [f32; 5],
    pub speed: [f32; 5],
    pub blast_radius: f32,
    pub homes: bool,
    pub firing_sound: Option<usize>,
    pub wall_sound: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Powerup {
    pub sprite: Option<usize>,
    pub sound: Option<usize>,
    pub radius: f32,
}

impl GameData {
    /// The index in `textures` for a texture of a level whose edition is `source`.
    pub fn find_texture_index(&self, source: Edition, texture: u16) -> Option<usize> {
        let (edition, texture) = (self.edition?, texture % source.texture_count());
        if edition == source {
            return Some(texture.into());
        }
        if let Some((door, frame)) = source.door_frame(texture) {
            return self.doors.get(usize::from(door))?.textures.get(usize::from(frame)).copied();
        }
        edition.convert_texture(source, texture).map(usize::from)
    }

    pub fn bitmap(&self, number: usize) -> Option<&Arc<Bitmap>> {
        self.bitmaps.get(number)?.as_ref()
    }

    pub fn robot(&self, id: u8) -> Option<&Robot> {
        self.robots.get(usize::from(id))?.as_ref()
    }

    pub fn model(&self, number: usize) -> Option<&Arc<Model>> {
        self.models.get(number)?.as_ref()
    }

    pub fn sample(&self, sound: usize) -> Option<&Arc<Sample>> {
        self.samples.get((*self.sounds.get(sound)?)?)?.as_ref()
    }

    pub fn effect_on(&self, texture: usize) -> Option<&Effect> {
        self.effects.iter().find(|effect| effect.texture == Some(texture))
    }

    /// The first frame, if it is animated.
    pub fn texture_bitmap(&self, texture: usize) -> Option<&Arc<Bitmap>> {
        self.bitmap(*self.texture_frames(texture)?.bitmaps.first()?)
    }

    pub fn texture_frames(&self, texture: usize) -> Option<Animation> {
        Some(frames(self.effect_on(texture), self.textures.get(texture)?.bitmap))
    }

    /// What a shot makes of a texture, if it breaks.
    pub fn broken(&self, texture: usize) -> Option<usize> {
        let of_effect = self.effect_on(texture).and_then(|effect| effect.broken);
        of_effect.or(self.textures.get(texture)?.broken)
    }

    /// One of a model's textures.
    pub fn skin_frames(&self, model: &Model, number: usize) -> Option<Animation> {
        let skin = *self.skin_pointers.get(model.first_skin + number)?;
        let effect = self.effects.iter().find(|effect| effect.skin == Some(skin));
        Some(frames(effect, *self.skins.get(skin)?))
    }

    /// How each part of a robot is turned in each pose.
    pub fn poses(&self, robot: &Robot, model: &Model) -> [[Angles; MAX_PARTS]; POSES] {
        let mut poses = model.poses;
        for (pose, lists) in poses.iter_mut().zip(&robot.joint_lists) {
            let joints = lists.iter().filter_map(|list| self.joints.get(list.clone())).flatten();
            for &(part, angles) in joints.filter(|(part, _)| (1..MAX_PARTS).contains(part)) {
                pose[part] = angles;
            }
        }
        poses
    }

    /// Keeps what is wrong with a file, and goes on without that part.
    fn note<T>(&mut self, file: &str, read: Result<T, impl std::fmt::Display>) -> Option<T> {
        /// A file that is rubbish would otherwise give thousands.
        const MAX_PROBLEMS: usize = 8;
        match (&read, self.problems.len()) {
            (Err(cause), ..MAX_PROBLEMS) => self.problems.push(format!("{file}: {cause}")),
            (Err(cause), MAX_PROBLEMS) => {
                self.problems.push(format!("{file}: {cause}; any further problems are not listed"))
            }
            _ => {}
        }
        read.ok()
    }

    fn add_problem(&mut self, file: &str, message: String) {
        self.note(file, Err::<(), _>(message));
    }

    /// Adds one problem for the records of `file` that [`put`] has rejected, if there are any.
    fn report_rejected_records(&mut self, file: &str) {
        let indexes = std::mem::take(&mut self.rejected_indexes);
        if let Some(&first) = indexes.first() {
            let (count, first) = (indexes.len(), first.cast_signed());
            let message = format!(
                "{count} of its records are left out: index {first} is outside the limit of 0..{MAX_RECORDS}"
            );
            self.add_problem(file, message);
        }
    }
}

fn frames(effect: Option<&Effect>, bitmap: usize) -> Animation {
    let moving = effect.map(|effect| &effect.animation).filter(|all| !all.bitmaps.is_empty());
    moving.cloned().unwrap_or(Animation { bitmaps: vec![bitmap], ..Animation::default() })
}

/// Puts a record in a table, which grows to hold it. A `number` past the limit is added to `rejected_indexes`.
fn put<T: Default>(
    table: &mut Vec<T>,
    number: usize,
    record: T,
    rejected_indexes: &mut Vec<usize>,
) {
    if number < MAX_RECORDS {
        table.resize_with(table.len().max(number + 1), T::default);
        table[number] = record;
    } else {
        rejected_indexes.push(number);
    }
}

#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
