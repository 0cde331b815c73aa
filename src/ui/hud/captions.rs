//! Names the sounds that matter, and points to where each came from.

use glam::{Vec2, vec2};
use winze_scene::Caption;
use winze_world::Camera;
use winze_world::math::smoothstep;

use super::{Hud, MARGIN};
use crate::ui::canvas::{Align, CAUTION, Canvas, INK};

/// How long one stays, in seconds, and how many do.
const CAPTION_TIME: f32 = 2.5;
const MAX_CAPTIONS: usize = 5;
/// The same words from within this many units are the same sound.
const SAME_SOURCE: f32 = 40.0;

impl Hud {
    pub fn caption(&mut self, caption: Caption, now: f32) {
        self.captions.retain(|(_, when)| now - when < CAPTION_TIME);
        let is_same = |(old, _): &&mut (Caption, f32)| {
            old.text == caption.text && old.from.distance(caption.from) < SAME_SOURCE
        };
        if let Some(old) = self.captions.iter_mut().find(is_same) {
            *old = (caption, now);
            return;
        }
        if self.captions.len() == MAX_CAPTIONS {
            let harmless = self.captions.iter().position(|(old, _)| !old.is_threat);
            self.captions.remove(harmless.unwrap_or(0));
        }
        self.captions.push((caption, now));
    }

    pub fn draw_captions(&self, canvas: &mut Canvas, camera: &Camera, now: f32) {
        let corner = canvas.hud_corner() - MARGIN;
        for (row, (caption, when)) in self.captions.iter().enumerate() {
            let opacity = smoothstep(CAPTION_TIME, CAPTION_TIME - 0.5, now - when);
            let colour = if caption.is_threat { CAUTION } else { INK }.with_w(opacity);
            let local = camera.orientation.inverse() * (caption.from - camera.place.at);
            let (local, at) =
                (local.normalize_or_zero(), corner - vec2(0.0, 96.0 + 22.0 * row as f32));
            let side = match local.z {
                ..-0.8 => ", AHEAD",
                0.5.. => ", BEHIND",
                _ => "",
            };
            canvas.plated(
                &format!("{}{side}", caption.text),
                at - Vec2::X * 22.0,
                Align::Right,
                10.0,
                colour,
            );
            let (way, middle) =
                (vec2(local.x, -local.y).normalize_or(Vec2::Y) * 7.0, at - Vec2::X * 6.0);
            let barbs = [way.perp(), -way.perp()].map(|side| [middle + way, middle + side * 0.7]);
            canvas.lines(barbs.into_iter().chain([[middle - way, middle + way]]), 1.8, colour);
        }
    }
}
