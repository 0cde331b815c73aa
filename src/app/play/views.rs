//! Which picture of a game is shown.

use glam::Vec3;
use winze_map::tuning::TICK;
use winze_scene::chase_camera;
use winze_sim::Mode;
use winze_sim::game::PlayerView;
use winze_world::math;

use super::{Play, Role};
use crate::app::FrameComposer;
use crate::input::{Action, Context, Controls};
use crate::settings::Settings;
use crate::ui::{Automap, Hud, cause_of_death, screens, together};

impl Play {
    /// Makes the composer's frame. `hides_hud` is for under a menu, which the HUD would show through.
    pub fn compose(
        &mut self,
        composer: &mut FrameComposer,
        controls: &Controls,
        settings: &Settings,
        hides_hud: bool,
    ) {
        let (game, viewer_state, alpha) =
            (&self.playthrough.game, &mut self.viewer_state, self.accumulator / TICK);
        let viewer = &game.view(viewer_state.viewer);
        self.guide.update(viewer);
        viewer_state.scene.trail = self.guide.trail(viewer);
        let ghost = self.ghost.as_ref().filter(|_| settings.ghost);
        viewer_state.scene.ghost =
            ghost.and_then(|ghost| ghost.pose(game.level(), game.tick() as f32 - 1.0 + alpha));
        if let Some(departure) = &self.departure {
            let (fov, aspect) = (composer.fov, composer.ui.aspect());
            viewer_state.scene.compose_departure(
                viewer,
                departure,
                fov,
                aspect,
                &mut composer.frame,
            );
            if !hides_hud && self.role == Role::Solo {
                let hint = format!("{}: SKIP", composer.ui.legend.name(Action::Fire));
                screens::letterbox(&mut composer.canvas(), &hint);
            }
        } else if hides_hud {
            let camera = composer.player_camera(viewer, alpha, glam::Vec2::ZERO);
            composer.compose(viewer_state, game, camera, true, alpha);
        } else if let Some(automap) = &self.automap {
            let camera = automap.camera(composer.ui.aspect());
            viewer_state.scene.compose_automap(viewer, camera, &mut composer.frame);
            Automap::draw(&mut composer.canvas(), &camera, viewer, &self.guide);
            if self.role == Role::Seated {
                viewer_state.hud.draw_danger(&mut composer.canvas(), viewer);
            }
        } else if self.birds_eye {
            composer.compose_birds_eye(
                viewer_state,
                game,
                &mut self.inspector,
                alpha,
                Some(self.frame_seconds * 1e3),
            );
            if self.role == Role::Solo && self.inspector.running && self.ended.is_none() {
                viewer_state.hud.draw_danger(&mut composer.canvas(), viewer);
            }
        } else {
            self.compose_own_view(composer, controls, settings);
        }
    }

    fn compose_own_view(
        &mut self,
        composer: &mut FrameComposer,
        controls: &Controls,
        settings: &Settings,
    ) {
        let (context, alpha, game) =
            (self.context(), self.accumulator / TICK, &self.playthrough.game);
        let viewer = &game.view(self.viewer_state.viewer);
        let shows_hud = self.ended.is_none() && viewer.is_in_play;
        let looks_back =
            context == Context::Flying && shows_hud && controls.holds(Action::RearView);
        let mut camera = composer.player_camera(
            viewer,
            alpha,
            controls.look(&settings.input_settings, context, alpha),
        );
        if looks_back {
            camera.orientation *= math::rotation(Vec3::Y * std::f32::consts::PI);
        }
        let is_behind = self.viewer_state.scene.is_behind;
        if is_behind {
            camera = chase_camera(viewer, camera);
        }
        composer.compose(&mut self.viewer_state, game, camera, !looks_back && !is_behind, alpha);

        let (hud, canvas) = (&self.viewer_state.hud, &mut composer.canvas());
        if shows_hud {
            together::draw_markers(canvas, viewer, &camera);
            hud.draw(canvas, viewer);
            if !self.role.only_watches() {
                Hud::draw_intro(canvas, viewer, self.lessons.is_some());
            }
            self.guide.draw(canvas, viewer, Some(&camera));
            let is_busy = viewer.is_hunted() || viewer.countdown.is_some();
            if let Some(lessons) = self.lessons.as_ref().filter(|_| !is_busy) {
                lessons.draw(canvas);
            }
            if settings.captions {
                hud.draw_captions(canvas, &camera, game.seconds());
            }
        } else {
            hud.draw_feed(canvas, game.seconds());
        }
        let is_wrecked =
            viewer.in_mine().is_some_and(|(_, player)| player.ship.wrecked_for.is_some());
        if let Some(cause) = cause_of_death(viewer).filter(|_| is_wrecked) {
            screens::epitaph(canvas, &cause, &waiting_caption(viewer).unwrap_or_default());
        } else if let Some(text) = waiting_caption(viewer) {
            screens::caption(canvas, &text);
        } else if looks_back {
            screens::caption(canvas, "REAR VIEW");
        }
    }
}

/// Why a player cannot play, in a level that goes on.
fn waiting_caption(viewer: &PlayerView) -> Option<String> {
    if viewer.game.roster.awaits_duellist(viewer.game.rules().mode) {
        return Some("WAITING FOR THE OTHER PLAYER".into());
    }
    let (mine, player) =
        viewer.in_mine().filter(|_| !viewer.is_in_play && viewer.outcome.is_none())?;
    Some(if player.is_away {
        "WAITING TO JOIN".into()
    } else if player.exit.is_some() {
        "YOU ARE OUT. WAIT FOR THE OTHERS".into()
    } else if mine.rules.mode == Mode::Dogfight {
        "YOUR WEAPONS LIE WHERE YOU FELL".into()
    } else {
        format!("SHIPS LEFT: {}. YOUR WEAPONS LIE WHERE YOU FELL", player.lives)
    })
}
