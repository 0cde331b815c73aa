//! Textures, meshes, sounds and baked light. A frame or a cue names one by its [`Handle`] in the
//! level's [`Assets`], and the renderer and the mixer know no other names for them.

pub mod descent;
mod handle;
pub mod models;
mod picture;
mod progress;
pub mod scenery;
pub mod sounds;
pub mod textures;

use std::sync::{Arc, OnceLock};

use strum::{IntoEnumIterator, VariantArray};
use winze_map::tuning::KindId;
use winze_map::{Colour, Level, Material, PropKind, Surface};
use winze_mission::Library;
use winze_platform::jobs;

use textures::Finish;

pub use handle::{Handle, Table};
pub use models::{Mesh, Model};
pub use picture::Picture;
pub use progress::Progress;
pub use scenery::{LightDetail, Refiner, Scenery};
pub use sounds::{Clip, Sound, SoundGroup, Utterance};
pub use textures::Texture;

/// All that one level is drawn and heard with. Each table begins with the built-in assets, in the
/// order of [`Material`] and [`Finish`], of [`Model`] and [`PropKind`], and of [`Sound`], so those
/// convert to handles.
#[derive(Clone)]
pub struct Assets {
    pub textures: Table<Texture>,
    pub meshes: Table<Mesh>,
    pub sounds: Table<Clip>,
    /// For each of the level's robot kinds.
    robots: Vec<RobotAssets>,
    /// For each of the map's pictures; `None` for one that could not be read.
    pictures: Vec<Option<Handle<Texture>>>,
    pub descent: Option<Arc<descent::DescentAssets>>,
    /// Where that was looked for.
    library: Option<Arc<Library>>,
}

/// How one kind of robot looks and sounds.
#[derive(Clone, Copy)]
pub struct RobotAssets {
    pub mesh: Handle<Mesh>,
    /// That mesh is one of Descent's.
    pub is_descents: bool,
    voices: [Handle<Clip>; Utterance::VARIANTS.len()],
}

impl RobotAssets {
    pub fn voice(&self, utterance: Utterance) -> Handle<Clip> {
        self.voices[utterance as usize]
    }
}

impl Assets {
    pub fn built_in() -> &'static Self {
        jobs::block_on(Self::built_in_async())
    }

    pub async fn built_in_async() -> &'static Self {
        static BUILT_IN: OnceLock<Assets> = OnceLock::new();
        if let Some(assets) = BUILT_IN.get() {
            return assets;
        }
        let models = jobs::map(Vec::from_iter(Model::iter()), Model::build).await;
        let props = jobs::map(Vec::from_iter(PropKind::iter()), models::props::build).await;
        BUILT_IN.get_or_init(|| Assets {
            textures: Material::iter()
                .map(Texture::of_material)
                .chain(Finish::iter().map(Texture::of_finish))
                .collect(),
            meshes: models.into_iter().chain(props).collect(),
            sounds: Sound::all().map(Clip::synthesised).collect(),
            robots: Vec::new(),
            pictures: Vec::new(),
            descent: None,
            library: None,
        })
    }

    /// The built-in assets, and then those that the level brings.
    pub fn of_level(level: &Level) -> Self {
        let mut assets = Self::built_in().clone();
        for picture in &level.map().pictures {
            let texture = picture.image.clone().map(Texture::of_image);
            assets.pictures.push(texture.map(|texture| assets.textures.add(texture)));
        }
        for def in level.robot_kinds().iter() {
            let voices = std::array::from_fn(|what| {
                Sound::Voice(def.archetype, Utterance::VARIANTS[what]).into()
            });
            let model = Model::of_robot(def.model).into();
            let repainted = def.colour.map(|colour| assets.meshes[model].repainted(Colour(colour)));
            let mesh = repainted.map_or(model, |mesh| assets.meshes.add(mesh));
            assets.robots.push(RobotAssets { mesh, is_descents: false, voices });
        }
        assets
    }

    pub fn robot(&self, kind: KindId) -> &RobotAssets {
        &self.robots[kind.index()]
    }

    /// The texture of a surface's own picture, if it has one that could be read.
    pub fn picture_on(&self, surface: Surface) -> Option<Handle<Texture>> {
        *self.pictures.get(usize::from(surface.picture?))?
    }
}
