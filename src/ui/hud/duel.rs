//! The HUD in an arena.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use winze_map::Layout;
use winze_map::tuning::{CELL, SOLDIER};
use winze_sim::arena::Duel;
use winze_sim::game::PlayerView;
use winze_sim::{Event, Mode};

use super::{Hud, MARGIN, draw_cells, draw_counter};
use crate::input::Action;
use crate::ui::Legend;
use crate::ui::canvas::{Align, CAUTION, Canvas, DANGER, INK, QUIET};

/// How long the mark of a noise stays, in seconds.
const NOISE_TIME: f32 = 1.0;

pub fn hints(keys: &Legend) -> String {
    let [run, fire] = [Action::Run, Action::Shoot].map(|action| keys.name(action));
    format!(
        "{}: MOVE   {run}: RUN   {fire}: FIRE   RED BEAM: HIDE   {}",
        keys.walking(),
        keys.help()
    )
}

/// Where an event gives the opponent away, by the same rule that gives the player away to him.
pub fn heard(viewer: &PlayerView, event: Event) -> Option<Vec3> {
    let (place, carries) = match event {
        Event::Footfall { player, place, carries } if player != viewer.id => (place, carries),
        Event::RifleFired { player, place } if player != viewer.id => (place, SOLDIER.shot_noise),
        _ => return None,
    };
    (viewer.eye.at.xz().distance(place.at.xz()) / CELL < carries).then_some(place.at)
}

impl Hud {
    pub(super) fn draw_duel(&self, canvas: &mut Canvas, viewer: &PlayerView, duel: &Duel) {
        let (player, opponent, now) =
            (duel.soldier(viewer.id), duel.rival(viewer.id), duel.seconds());
        let loading = player.reload / player.stats.reload;
        // The sight opens as far as running may make a shot stray.
        self.draw_sight(
            canvas,
            6.0 + player.unsteadiness() * 420.0,
            if loading > 0.0 { QUIET } else { INK },
            now,
        );
        if loading > 0.0 {
            canvas.arc(
                Vec2::ZERO,
                24.0,
                [-FRAC_PI_2, (1.0 - loading) * TAU - FRAC_PI_2],
                1.6,
                CAUTION.with_w(0.9),
            );
        }
        let rifle = if loading > 0.0 { format!("{:.1}", player.reload) } else { "READY".into() };
        draw_counter(canvas, Align::Right, "RIFLE", &rifle);
        if duel.rules.mode == Mode::Duel {
            let rounds =
                format!("{} - {}", viewer.kills, duel.players[1 - viewer.id].standing.kills);
            draw_counter(canvas, Align::Left, "ROUNDS WON", &rounds);
        } else {
            draw_counter(canvas, Align::Left, "ROUND", &duel.round.to_string());
        }

        let top = MARGIN - canvas.corner().y;
        canvas.plate(vec2(-208.0, top - 15.0), vec2(166.0, top + 13.0), super::PLATE);
        draw_cells(canvas, top, opponent.health, opponent.stats.health, DANGER);
        canvas.text("OPPONENT", vec2(-122.0, top - 1.0), Align::Right, 9.0, QUIET);
        canvas.text(
            &opponent.health.ceil().to_string(),
            vec2(122.0, top - 1.0),
            Align::Left,
            11.0,
            INK,
        );

        if let Some((at, when)) = self.heard.filter(|&(_, when)| now - when < NOISE_TIME) {
            let from = viewer.heading.inverse() * (at - Layout::in_world(player.stance.at, 0.0));
            let (angle, age) = (from.xz().to_angle(), (now - when) / NOISE_TIME);
            for (radius, width) in [(122.0, 0.04), (129.0, 0.07), (136.0, 0.1)] {
                canvas.arc(
                    Vec2::ZERO,
                    radius,
                    [angle - width, angle + width],
                    1.5,
                    INK.with_w(0.9 * (1.0 - age * age)),
                );
            }
        }
    }
}
