//! A level's own look and sound, from the data of a player who owns Descent. Whatever that lacks
//! is `None` here, and is then drawn or heard as ours.

mod atlas;
mod meshes;

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use winze_descent::data::{GameData, Model, Sample};
use winze_map::Level;
use winze_map::descent::{Edition, ids};
use winze_map::tuning::DescentRobot;
use winze_mission::Library;
use winze_platform::jobs;
use winze_sim::Collectible;

use super::sounds::signal::RATE;
use super::{Assets, Clip, Handle, Mesh, SoundGroup, Table};
use atlas::{AtlasBuilder, Fit};

pub use atlas::{Atlas, Reel};
pub use meshes::PosedVertex;

const HOSTAGE_SPRITE: usize = 33;
const HOSTAGE_RADIUS: f32 = 5.0;
/// The samples are as loud as they can be, and ours are not.
const SAMPLE_GAIN: f32 = 0.6;

pub struct DescentAssets {
    pub data: GameData,
    pub atlas: Atlas,
    /// By the level's own numbers.
    walls: HashMap<u16, WallPicture>,
    doors: HashMap<u8, Vec<Reel>>,
    powerups: HashMap<u8, Sprite>,
    hostage: Option<Sprite>,
    /// By id: each whole, and as a wreck.
    reactors: HashMap<u8, (Handle<Mesh>, Option<Handle<Mesh>>)>,
    clips: Vec<Option<Handle<Clip>>>,
}

#[derive(Clone, Copy, Debug)]
pub struct WallPicture {
    pub whole: Reel,
    /// Once the reactor is gone, and once it has been shot.
    pub critical: Option<Reel>,
    pub broken: Option<Reel>,
    /// In repeats a second.
    pub drift: Vec2,
}

#[derive(Clone, Copy)]
pub struct Sprite {
    pub mesh: Handle<Mesh>,
    pub radius: f32,
}

impl DescentAssets {
    pub fn wall(&self, texture: u16) -> Option<WallPicture> {
        self.walls.get(&texture).copied()
    }

    /// From shut to open, and whether they take the place of the base texture.
    pub fn door(&self, animation: u8) -> Option<(&[Reel], bool)> {
        Some((self.doors.get(&animation)?, self.data.doors[usize::from(animation)].is_base))
    }

    /// `id` is the powerup's own, where that is known.
    pub fn sprite(&self, item: Collectible, id: Option<u8>) -> Option<Sprite> {
        let Collectible::Pickup(pickup) = item else { return self.hostage };
        self.powerups.get(&id.or_else(|| ids::of_pickup(pickup))?).copied()
    }

    pub fn reactor(&self, id: Option<u8>) -> Option<(Handle<Mesh>, Option<Handle<Mesh>>)> {
        let is_descent_2 = self.data.edition.is_some_and(Edition::is_descent_2);
        self.reactors.get(&id.filter(|_| is_descent_2).unwrap_or(0)).copied()
    }

    pub fn clip(&self, sound: usize) -> Option<Handle<Clip>> {
        *self.clips.get(sound)?
    }
}

struct Builder<'a> {
    data: &'a GameData,
    /// The level's, which may not be the data's.
    edition: Edition,
    atlas: AtlasBuilder,
    meshes: &'a mut Table<Mesh>,
}

impl Assets {
    /// The same as [`of_level`](Self::of_level), but for what the library has for a level of Descent's.
    pub async fn with_library(level: &Level, library: Option<&Arc<Library>>) -> Self {
        let mut assets = Self::of_level(level);
        let Some((origin, library)) = level.origin().zip(library) else { return assets };
        assets.library = Some(Arc::clone(library));
        let Some(data) = library.data_for(origin.edition, &origin.palette) else { return assets };
        jobs::checkpoint().await;
        let data = (*data).clone().with(&level.media().extras, origin.edition);
        let Some(palette) = data.palette.clone() else { return assets };

        let (atlas, meshes) = (AtlasBuilder::default(), &mut assets.meshes);
        let mut builder = Builder { data: &data, edition: origin.edition, atlas, meshes };
        let (mut walls, mut doors) = (HashMap::new(), HashMap::new());
        for skin in level.map().all_faces().filter_map(|(_, face)| face.skin.as_deref()) {
            for texture in [skin.base, skin.overlay] {
                walls.entry(texture).or_insert_with(|| builder.wall(texture));
            }
            if let Some(animation) = skin.animation {
                doors.entry(animation).or_insert_with(|| builder.door(animation));
            }
        }
        for (own, def) in assets.robots.iter_mut().zip(level.robot_kinds().iter()) {
            if let Some(mesh) = def.descent.and_then(|robot| builder.robot(robot)) {
                (own.mesh, own.is_descents) = (mesh, true);
            }
            jobs::checkpoint().await;
        }
        let powerups = (0..=u8::MAX).zip(&data.powerups).filter_map(|(id, powerup)| {
            Some((id, builder.sprite(powerup.sprite?, powerup.radius.clamp(0.5, 10.0))?))
        });
        let powerups = powerups.collect();
        let hostage = builder.sprite(HOSTAGE_SPRITE, HOSTAGE_RADIUS);
        let reactors = (0..=u8::MAX).zip(&data.reactors);
        let reactors =
            reactors.filter_map(|(id, &model)| Some((id, builder.reactor(model?)?))).collect();
        let atlas = builder.atlas.paint(&palette).await;

        let clip = |sound| data.sample(sound).map(|sample| assets.sounds.add(clip_of(sample)));
        let clips = (0..data.sounds.len().min(256)).map(clip).collect();
        let (walls, doors) = (without_gaps(walls), without_gaps(doors));
        let descent =
            DescentAssets { data, atlas, walls, doors, powerups, hostage, reactors, clips };
        Self { descent: Some(Arc::new(descent)), ..assets }
    }

    /// Whether they are what [`with_library`](Self::with_library) would give.
    pub fn suit(&self, level: &Level, library: Option<&Arc<Library>>) -> bool {
        self.library.as_ref().map(Arc::as_ptr) == level.origin().and(library).map(Arc::as_ptr)
    }
}

fn without_gaps<K: Eq + std::hash::Hash, T>(all: HashMap<K, Option<T>>) -> HashMap<K, T> {
    all.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

impl Builder<'_> {
    /// By the data's own number.
    fn texture(&mut self, number: usize) -> Option<Reel> {
        self.atlas.add(self.data, &self.data.texture_frames(number)?, Fit::Tiled)
    }

    fn wall(&mut self, texture: u16) -> Option<WallPicture> {
        let (data, number) = (self.data, self.data.find_texture_index(self.edition, texture)?);
        let critical = data.effect_on(number).and_then(|effect| data.effects.get(effect.critical?));
        Some(WallPicture {
            whole: self.texture(number)?,
            critical: critical
                .and_then(|effect| self.atlas.add(data, &effect.animation, Fit::Tiled)),
            broken: data.broken(number).and_then(|broken| self.texture(broken)),
            drift: data.textures[number].drift,
        })
    }

    fn door(&mut self, animation: u8) -> Option<Vec<Reel>> {
        let textures = &self.data.doors.get(usize::from(animation))?.textures;
        let frames: Option<Vec<Reel>> =
            textures.iter().map(|&number| self.texture(number)).collect();
        frames.filter(|frames| !frames.is_empty())
    }

    fn robot(&mut self, own: DescentRobot) -> Option<Handle<Mesh>> {
        let robot = self.data.robot(own.id)?;
        let model = self.data.model(robot.model?).filter(|model| !model.polygons.is_empty())?;
        let cover = own.texture.and_then(|texture| self.wall(texture)).map(|picture| picture.whole);
        let mesh = meshes::of_model(
            self.data,
            &mut self.atlas,
            model,
            &self.data.poses(robot, model),
            cover,
        );
        Some(self.meshes.add(mesh))
    }

    fn reactor(&mut self, number: usize) -> Option<(Handle<Mesh>, Option<Handle<Mesh>>)> {
        let (data, whole) = (self.data, self.data.model(number)?);
        let mut add = |model: &Model| {
            // The wreck is drawn at the whole one's scale.
            let model = Model { radius: whole.radius, ..model.clone() };
            self.meshes.add(meshes::of_model(
                data,
                &mut self.atlas,
                &model,
                &Default::default(),
                None,
            ))
        };
        Some((add(whole), whole.dead.and_then(|dead| data.model(dead)).map(|dead| add(dead))))
    }

    fn sprite(&mut self, number: usize, radius: f32) -> Option<Sprite> {
        let mesh = meshes::of_sprite(self.data, &mut self.atlas, self.data.sprites.get(number)?)?;
        Some(Sprite { mesh: self.meshes.add(mesh), radius })
    }
}

fn clip_of(sample: &Arc<Sample>) -> Clip {
    /// In seconds. It is made on the device's thread.
    const LONGEST: usize = 20;
    let sample = Arc::clone(sample);
    Clip::new(SoundGroup::Effect, move || {
        let step = sample.rate as f32 / RATE as f32;
        let value =
            |at: usize| sample.values.get(at).map_or(0.0, |&own| f32::from(own) / 128.0 - 1.0);
        let length = (sample.values.len() as f32 / step) as usize;
        let take = (0..length.clamp(2, LONGEST * RATE as usize)).map(|index| {
            let at = index as f32 * step;
            let (before, after) = (value(at as usize), value(at as usize + 1));
            (before + (after - before) * at.fract()) * SAMPLE_GAIN
        });
        vec![take.collect()]
    })
}
