//! What is shown over play and menus alike: captions, notices and the progress of a load.

use glam::{Vec2, vec2};
use winze_scene::assets::Progress;

use super::canvas::{Align, CAUTION, Canvas, DANGER, GOOD, INK, QUIET};
use super::text::{text_width, wrap};

/// A caption in place of the sight, while the view is not the usual one.
pub fn caption(canvas: &mut Canvas, text: &str) {
    canvas.centred(text, -110.0, 14.0, CAUTION);
}

/// What ended a ship, and what follows, above the wreck.
pub fn epitaph(canvas: &mut Canvas, cause: &str, next: &str) {
    canvas.plated(cause, Vec2::Y * -230.0, Align::Centre, 20.0, DANGER.lerp(INK, 0.15));
    canvas.plated(next, Vec2::Y * -194.0, Align::Centre, 12.0, CAUTION);
}

/// The bars of a scene that is only watched, and how to skip it.
pub fn letterbox(canvas: &mut Canvas, hint: &str) {
    let corner = canvas.corner();
    canvas.plate(-corner, vec2(corner.x, 56.0 - corner.y), 1.0);
    canvas.plate(vec2(-corner.x, corner.y - 56.0), corner, 1.0);
    canvas.centred(hint, corner.y - 28.0, 10.0, QUIET);
}

/// News, in a strip along the top, above all else that is there.
pub fn notice(canvas: &mut Canvas, text: &str, is_bad: bool) {
    let (top, colour) = (-canvas.corner().y, if is_bad { CAUTION } else { GOOD });
    let lines = wrap(text, 2.0 * canvas.hud_corner().x - 60.0, 10.5, 2);
    let half = lines.iter().map(|line| text_width(line, 10.5)).fold(0.0, f32::max) / 2.0 + 14.0;
    let foot = top + 6.0 + 18.0 * lines.len() as f32;
    canvas.plate(vec2(-half, top), vec2(half, foot), 1.0);
    canvas.fill(vec2(-half, foot), vec2(half, foot + 1.5), colour);
    for (index, line) in lines.iter().enumerate() {
        canvas.centred(line, top + 12.0 + 18.0 * index as f32, 10.5, colour.lerp(INK, 0.3));
    }
}

pub fn loading(canvas: &mut Canvas, name: &str, progress: &Progress) {
    const HALF: f32 = 220.0;
    canvas.plate(-canvas.corner(), canvas.corner(), 0.985);
    canvas.fitted(name, Vec2::Y * -34.0, Align::Centre, 20.0, 2.0 * HALF + 160.0, INK);
    canvas.fill(vec2(-HALF, -0.5), vec2(HALF, 0.5), QUIET);
    canvas.fill(vec2(-HALF, -2.5), vec2(HALF * (2.0 * progress.fraction() - 1.0), 2.5), CAUTION);
    canvas.centred(&progress.activity().to_uppercase(), 28.0, 10.0, QUIET);
}
