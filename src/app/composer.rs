use std::sync::Arc;

use glam::{UVec2, Vec2};
use winze_map::Level;
use winze_mission::Library;
use winze_platform::jobs;
use winze_scene::assets::scenery::Coverage;
use winze_scene::assets::{Assets, LightDetail, Progress, Scenery};
use winze_scene::{self as scene, Comfort, Frame, SceneBuilder, Shading};
use winze_sim::PlayerId;
use winze_sim::game::{Game, PlayerView};
use winze_world::Camera;

use crate::ui::{Canvas, Hud, Inspector, UiContext};

/// Makes frames, HUD included, for a window or for a file.
pub struct FrameComposer {
    pub frame: Frame,
    pub ui: UiContext,
    /// The player's vertical field of view, in degrees.
    pub fov: f32,
    pub comfort: Comfort,
}

/// What a game's events have left for one player to see.
pub struct ViewerState {
    pub viewer: PlayerId,
    pub scene: SceneBuilder,
    pub hud: Hud,
}

impl ViewerState {
    pub fn new(scenery: Arc<Scenery>, viewer: PlayerId) -> Self {
        Self { viewer, scene: SceneBuilder::new(scenery), hud: Hud::default() }
    }

    /// For pictures. It makes the scenery too, which takes a while.
    pub fn prepare(level: &Level, look: Option<&Arc<Library>>, viewer: PlayerId) -> Self {
        let (assets, progress) =
            (jobs::block_on(Assets::with_library(level, look)), Progress::default());
        let coverage = Coverage::around(level, level.start().place());
        let scenery =
            Scenery::covering(level, coverage, assets.into(), LightDetail::Full, &progress);
        let mut prepared = Self::new(Arc::new(jobs::block_on(scenery)), viewer);
        prepared.scene.streamer.always_waits = true;
        prepared
    }

    /// Takes in the last tick's events.
    pub fn take_events(&mut self, game: &Game) {
        let viewer = &game.view(self.viewer);
        self.scene.effects.take_events(viewer);
        self.hud.take_events(viewer);
    }

    /// Forgets all events, for a game that begins again.
    pub fn reset(&mut self) {
        *self = Self::new(Arc::clone(&self.scene.scenery), self.viewer);
    }
}

impl FrameComposer {
    pub fn new(size: UVec2, fov: f32) -> Self {
        Self { frame: Frame::default(), ui: UiContext::new(size), fov, comfort: Comfort::FULL }
    }

    pub fn player_camera(&self, viewer: &PlayerView, alpha: f32, look: Vec2) -> Camera {
        scene::player_camera(viewer, alpha, look, self.fov, self.ui.aspect(), self.comfort)
    }

    /// With `in_person`, the camera is the viewer's own.
    pub fn compose(
        &mut self,
        viewer_state: &mut ViewerState,
        game: &Game,
        camera: Camera,
        in_person: bool,
        alpha: f32,
    ) {
        viewer_state.scene.comfort = self.comfort;
        viewer_state.hud.flash_reduction = 1.0 - self.comfort.flashes;
        viewer_state.scene.compose(
            &game.view(viewer_state.viewer),
            camera,
            in_person,
            alpha,
            &mut self.frame,
        );
    }

    pub fn add_hud(&mut self, viewer_state: &ViewerState, game: &Game) {
        viewer_state.hud.draw(&mut self.canvas(), &game.view(viewer_state.viewer));
    }

    /// With `frame_ms`, the legend is drawn too.
    pub fn compose_birds_eye(
        &mut self,
        viewer_state: &mut ViewerState,
        game: &Game,
        inspector: &mut Inspector,
        alpha: f32,
        frame_ms: Option<f32>,
    ) {
        let viewer = &game.view(viewer_state.viewer);
        let camera = inspector.aim(viewer, self.ui.aspect());
        let cockpit = self.player_camera(viewer, alpha, Vec2::ZERO);
        viewer_state.scene.compose_birds_eye(
            viewer,
            camera,
            inspector.ceiling,
            Shading::Fullbright,
            alpha,
            &mut self.frame,
        );
        inspector.draw_marks(&mut self.canvas(), viewer, &camera, &cockpit, frame_ms);
    }

    pub fn canvas(&mut self) -> Canvas<'_> {
        self.ui.canvas(&mut self.frame)
    }
}
