//! A level's fixed geometry as the renderer keeps it: four-cornered patches, furniture, and their light.

mod bounce;
mod bulges;
mod coverage;
mod dimming;
mod furniture;
mod lamps;
mod lighting;
mod lightmap;
mod mapping;
mod patches;
mod pictured;
mod refiner;
mod trim;

use std::collections::BTreeSet;
use std::sync::Arc;

use strum::IntoEnumIterator;
use winze_map::{Key, Level};
use winze_platform::jobs;
use winze_world::{FaceId, Place, SectorId, World};

use super::progress::{LoadStage, Progress};
use super::textures::{Fineness, Finish};
use super::{Assets, Handle, Texture};
use bulges::Bulges;
use patches::Quad;

pub use bulges::HIGHEST_BULGE;
pub use coverage::Coverage;
pub use dimming::Dimmer;
pub use furniture::{Furniture, Piece};
pub use lamps::{Emitter, Source};
pub use lighting::Probe;
pub use lightmap::Lightmap;
pub use mapping::usual_uvs;
pub use patches::{Changing, Pass, Patch, Usage};
pub use pictured::Pictures;
pub use refiner::Refiner;

/// How much of its light a level's scenery has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightDetail {
    /// Quickly made, for the editor.
    None,
    /// With about a ninth of the texels, to start a game sooner.
    Coarse,
    Full,
}

pub struct Scenery {
    pub detail: LightDetail,
    pub coverage: Coverage,
    pub patches: Vec<Patch>,
    pub lightmap: Lightmap,
    pub furniture: Furniture,
    pub assets: Arc<Assets>,
    /// The models' finishes, and then the textures in use. A patch's layer is its texture's place here.
    pub layers: Vec<Handle<Texture>>,
    /// Each switch, and its trigger.
    pub switches: Vec<(FaceId, u32)>,
    usages: Vec<Usage>,
    /// Of the few patches that do not always look the same.
    pub changing: Vec<Changing>,
    switched_faces: BTreeSet<FaceId>,
    dimmers: Vec<Dimmer>,
    /// Where each sector's patches start, and where the last one's end.
    starts: Vec<u32>,
    /// The static light on things in each sector.
    probes: Vec<Probe>,
    /// In the order of their sectors.
    lamps: Vec<Source>,
}

impl Scenery {
    #[cfg(any(test, feature = "testing"))]
    pub fn new(level: &Level, progress: &Progress) -> Self {
        jobs::block_on(Self::build(level, LightDetail::Full, progress))
    }

    #[cfg(any(test, feature = "testing"))]
    pub fn unlit(level: &Level) -> Self {
        jobs::block_on(Self::build(level, LightDetail::None, &Progress::default()))
    }

    /// In our own look.
    pub async fn build(level: &Level, detail: LightDetail, progress: &Progress) -> Self {
        Self::with_assets(level, Arc::new(Assets::of_level(level)), detail, progress).await
    }

    pub async fn with_assets(
        level: &Level,
        assets: Arc<Assets>,
        detail: LightDetail,
        progress: &Progress,
    ) -> Self {
        Self::covering(level, Coverage::default(), assets, detail, progress).await
    }

    pub async fn covering(
        level: &Level,
        coverage: Coverage,
        assets: Arc<Assets>,
        detail: LightDetail,
        progress: &Progress,
    ) -> Self {
        Self::make(
            level,
            coverage,
            assets,
            Finish::iter().map(Into::into).collect(),
            detail,
            progress,
        )
        .await
    }

    /// The same, with more of a vast mine. Its textures are as fine as these, and keep their layers.
    pub async fn widened(&self, level: &Level, places: &[Place]) -> Self {
        let (coverage, assets) =
            (self.coverage.widened(level.world(), places), Arc::clone(&self.assets));
        let wider = Self::make(
            level,
            coverage,
            assets,
            self.layers.clone(),
            self.detail,
            &Progress::default(),
        )
        .await;
        if self.textures().all(|texture| texture.is_painted(Fineness::Fine)) {
            wider.paint(Fineness::Fine, |_| ()).await;
        }
        wider
    }

    async fn make(
        level: &Level,
        coverage: Coverage,
        assets: Arc<Assets>,
        layers: Vec<Handle<Texture>>,
        detail: LightDetail,
        progress: &Progress,
    ) -> Self {
        // Descent's walls are flat, and meet as their author made them.
        let is_plain = assets.descent.is_some();
        let lamps =
            if detail == LightDetail::None { Vec::new() } else { lamps::find(level, &coverage) };
        jobs::checkpoint().await;
        let mut scenery = Self {
            detail,
            patches: Vec::new(),
            lightmap: Lightmap::default(),
            assets,
            layers,
            furniture: Furniture::of(level, &coverage, !is_plain).await,
            switches: level
                .map()
                .all_faces()
                .filter_map(|(id, face)| Some((id, face.trigger.filter(|_| level.is_switch(id))?)))
                .collect(),
            usages: Vec::new(),
            changing: Vec::new(),
            switched_faces: dimming::switched_faces(level),
            dimmers: Vec::new(),
            starts: vec![0],
            probes: Vec::new(),
            lamps,
            coverage,
        };
        scenery.lamps.sort_by_key(|lamp| lamp.place.sector);
        jobs::checkpoint().await;
        let (mut quads, bulges) = (
            Vec::new(),
            if is_plain { Bulges::default() } else { Bulges::of(level, &scenery.coverage) },
        );
        for sector in level.world().sector_ids() {
            if scenery.coverage.builds(sector) {
                for (id, face) in level.map().faces(sector) {
                    scenery.add_face(level, id, face, &bulges, &mut quads);
                }
                jobs::checkpoint().await;
            }
            scenery.starts.push(scenery.patches.len() as u32);
        }
        drop(bulges);
        scenery.match_stones(level);
        scenery.bake(level, &quads, progress).await;
        if detail != LightDetail::None {
            scenery.dimmers = dimming::find(level, &quads, &scenery.switched_faces).await;
        }
        let count = scenery.layers.len();
        scenery
            .paint(Fineness::Coarse, |done| progress.report(LoadStage::Painting, done, count))
            .await;
        scenery.set_reliefs();
        scenery
    }

    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.layers.iter().map(|&handle| &self.assets.textures[handle])
    }

    /// Paints the textures in use. `report` is told how many are done.
    pub async fn paint(&self, fineness: Fineness, report: impl Fn(usize)) {
        for (done, texture) in (1..).zip(self.textures()) {
            texture.painted_async(fineness).await;
            report(done);
        }
    }

    pub fn lamps_in(&self, sector: SectorId) -> impl Iterator<Item = &Source> {
        let first = self.lamps.partition_point(|lamp| lamp.place.sector < sector);
        self.lamps[first..].iter().take_while(move |lamp| lamp.place.sector == sector)
    }

    pub fn dimmers_in(&self, sector: SectorId) -> impl Iterator<Item = &Dimmer> {
        let first = self.dimmers.partition_point(|dimmer| dimmer.sector < sector);
        self.dimmers[first..].iter().take_while(move |dimmer| dimmer.sector == sector)
    }

    pub fn patches_of(&self, sector: SectorId) -> impl Iterator<Item = (u32, Usage)> + '_ {
        (self.starts[sector as usize]..self.starts[sector as usize + 1])
            .map(|patch| (patch, self.usages[patch as usize]))
    }

    pub fn light_in(&self, sector: SectorId) -> Probe {
        self.probes[sector as usize]
    }

    /// The same, blended with the neighbours', so that it does not jump as something moves.
    pub fn light_at(&self, world: &World, place: Place) -> Probe {
        let neighbours = world
            .faces(place.sector)
            .iter()
            .filter_map(|face| Some(face.link.filter(|_| face.gate.is_none())?.sector));
        let weighed = neighbours.chain([place.sector]).map(|sector| {
            (
                self.light_in(sector),
                (world.centre(sector).at.distance_squared(place.at) + 60.0).powi(-2),
            )
        });
        Probe::blend(weighed)
    }
}

pub fn key_colour(key: Key) -> winze_map::Colour {
    winze_map::Colour(match key {
        Key::Blue => 0x40_78ff,
        Key::Red => 0xff_3828,
        Key::Gold => 0xff_c830,
    })
}
