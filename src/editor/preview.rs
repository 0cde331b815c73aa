//! The mine as the editor draws it, which follows the edits in a job.

use std::sync::Arc;

use winze_map::Level;
use winze_mission::Library;
use winze_platform::IS_BROWSER;
use winze_platform::jobs::{self, Job};
use winze_scene::assets::{Assets, LightDetail, Progress, Refiner, Scenery};
use winze_scene::{Frame, SceneBuilder, Shading};
use winze_sim::game::Game;

use super::viewport::Viewport;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Style {
    pub is_lit: bool,
    /// A level of Descent's is shown with its owner's data.
    pub has_descents_look: bool,
}

type Shown = (Game, SceneBuilder, Style);

pub struct Preview {
    pub style: Style,
    pub library: Option<Arc<Library>>,
    shown: Option<Shown>,
    preparing: Option<Job<Shown>>,
    refiner: Refiner,
}

impl Preview {
    pub fn new() -> Self {
        let style = Style { is_lit: false, has_descents_look: true };
        Self { style, library: None, shown: None, preparing: None, refiner: Refiner::default() }
    }

    pub fn is_busy(&self) -> bool {
        self.preparing.is_some()
    }

    pub fn compose(&mut self, level: &Arc<Level>, viewport: &Viewport, frame: &mut Frame) {
        let (style, library) =
            (self.style, self.library.clone().filter(|_| self.style.has_descents_look));
        let is_current = |(game, _, own): &Shown| Arc::ptr_eq(game.level(), level) && *own == style;
        if self.preparing.is_none() && !self.shown.as_ref().is_some_and(is_current) {
            let detail =
                if style.is_lit && !IS_BROWSER { LightDetail::Full } else { LightDetail::None };
            let (level, library) = (Arc::clone(level), library.clone());
            self.preparing = Some(jobs::spawn(async move || {
                let assets = Arc::new(Assets::with_library(&level, library.as_ref()).await);
                let scenery =
                    Scenery::with_assets(&level, assets, detail, &Progress::default()).await;
                (Game::new(level, Default::default()), SceneBuilder::new(Arc::new(scenery)), style)
            }));
        }
        // A browser cannot wait, and shows the mine as it was until then.
        if let Some(job) = self.preparing.take_if(|job| !IS_BROWSER || job.is_finished()) {
            self.shown = job.join();
        }
        let Some((game, scene, _)) = &mut self.shown else { return *frame = Frame::default() };
        if style.is_lit {
            self.refiner.refine(game.level(), library.as_ref(), &mut scene.scenery);
        }
        let (world, mut camera) = (game.level().world(), viewport.lens.camera);
        let mut sectors =
            world.sector_ids().filter(|_| style.is_lit && viewport.orbit.elevation.is_none());
        // From inside, it is the very picture that a pilot would see.
        if let Some(sector) = sectors.find(|&sector| world.holds(sector, camera.place.at)) {
            camera.place.sector = sector;
            return scene.compose(&game.view(0), camera, false, 1.0, frame);
        }
        let shading = if style.is_lit { Shading::Lamplit } else { Shading::Fullbright };
        scene.hidden.clone_from(&viewport.cutaway.hidden);
        scene.compose_birds_eye(
            &game.view(0),
            camera,
            viewport.cutaway.ceiling,
            shading,
            1.0,
            frame,
        );
    }
}
