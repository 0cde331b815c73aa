//! What the robots know of the ship: an eye at the top of the view, and brackets round the sight.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};
use winze_scene::{CALL_VIOLET, state_colour};
use winze_sim::mine::{AiState, Alert};
use winze_world::math::smoothstep;

use super::Hud;
use crate::ui::canvas::{Align, Canvas, DANGER, GOOD, INK};

/// How long an escape is shown for, in seconds.
const RELIEF_TIME: f32 = 4.0;
/// Contact must be broken for this many seconds before that shows, or each pillar would make it flicker.
const HOLD_TIME: f32 = 0.8;

impl Hud {
    pub(super) fn draw_alert(&self, canvas: &mut Canvas, alert: Alert, now: f32) {
        let held =
            self.last_seen.filter(|&(_, when)| alert == Alert::Sought && now - when < HOLD_TIME);
        let alert = held.map_or(alert, |(alert, _)| alert);
        let relief = self
            .got_away
            .map_or(0.0, |when| smoothstep(RELIEF_TIME, RELIEF_TIME - 1.0, now - when));
        // The eye is wide open, half shut or shut, so that no colour has to be told from another.
        let (text, colour, opening) = match alert {
            Alert::Seen => ("SEEN", DANGER.lerp(INK, 0.1), 8.0),
            Alert::Called => ("THE PACK IS CALLED", CALL_VIOLET.extend(1.0).lerp(INK, 0.2), 8.0),
            Alert::Sought => ("THEY ARE LOOKING", state_colour(AiState::Search).extend(1.0), 4.0),
            Alert::Unnoticed if relief > 0.0 => ("YOU GOT AWAY", GOOD.with_w(relief), 0.0),
            Alert::Unnoticed => return,
        };
        let eye =
            vec2(-canvas.hud_corner().x + super::MARGIN + 15.0, canvas.hud_corner().y * -0.55);
        for side in [-1.0, 1.0] {
            let lid = [-1.0, -0.5, 0.0, 0.5, 1.0]
                .map(|x: f32| eye + vec2(x * 15.0, side * opening * (1.0 - x * x)));
            canvas.path(&lid, 2.0, colour);
        }
        if opening > 0.0 {
            canvas.arc(eye, opening / 3.0, [0.0, TAU], 2.5, colour);
        }
        canvas.plated(text, eye + Vec2::X * 28.0, Align::Left, 12.0, colour);
        let brackets: &[f32] = match alert {
            Alert::Seen => &[42.0],
            Alert::Called => &[42.0, 48.0],
            _ => &[],
        };
        for (&radius, middle) in brackets.iter().flat_map(|radius| [(radius, 0.0), (radius, PI)]) {
            canvas.arc(Vec2::ZERO, radius, [middle - 0.25, middle + 0.25], 1.6, colour.with_w(0.8));
        }
    }
}
