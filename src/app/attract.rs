//! The flight behind the title: the autopilot, really playing.

use glam::{Quat, Vec2};
use winze_map::tuning::TICK;
use winze_scene::Comfort;
use winze_sim::Command;
use winze_sim::game::{Game, PilotKind};

use super::{FrameComposer, ViewerState};

/// Game seconds for each real one: slowed, it is calm enough to read over.
const PACE: f32 = 0.5;
/// How far the camera lags behind the ship's nose, in game seconds.
const LAG: f32 = 0.3;

pub struct Attract {
    pub game: Game,
    pub viewer_state: ViewerState,
    accumulator: f32,
    orientation: Option<Quat>,
}

impl Attract {
    pub fn new(game: Game, viewer_state: ViewerState) -> Self {
        Self {
            game: game.flown_by(PilotKind::Auto),
            viewer_state,
            accumulator: 0.0,
            orientation: None,
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.accumulator += seconds * PACE;
        while self.accumulator >= TICK {
            self.accumulator -= TICK;
            self.game.advance(&Command::default());
            self.viewer_state.take_events(&self.game);
        }
        let viewer = self.game.view(self.viewer_state.viewer);
        let follow = |own: Quat| own.slerp(viewer.heading, 1.0 - (-seconds * PACE / LAG).exp());
        self.orientation = Some(self.orientation.map_or(viewer.heading, follow));
        // It gives away neither the end nor, with its alarms, a flashing picture.
        if viewer.countdown.is_some() || viewer.outcome.is_some() {
            self.game = self.game.restarted();
            self.viewer_state.reset();
            self.orientation = None;
        }
    }

    pub fn compose(&mut self, composer: &mut FrameComposer) {
        let (alpha, comfort) = (self.accumulator / TICK, composer.comfort);
        composer.comfort = Comfort { bob: 0.0, canopy: false, ..comfort };
        let mut camera =
            composer.player_camera(&self.game.view(self.viewer_state.viewer), alpha, Vec2::ZERO);
        camera.orientation = self.orientation.unwrap_or(camera.orientation);
        composer.compose(&mut self.viewer_state, &self.game, camera, true, alpha);
        composer.comfort = comfort;
    }
}
