//! What stands beside a page's rows: a save's picture, or an axis's curve.

use glam::{Vec2, Vec4, vec2};

use super::SidePanel;
use super::layout::LINE;
use crate::ui::canvas::{Align, CAUTION, Canvas, INK, QUIET};
use crate::ui::text::wrap;

const WIDEST: f32 = 400.0;
const PADDING: f32 = 12.0;

impl SidePanel {
    pub(super) fn draw(&self, canvas: &mut Canvas, top_left: Vec2) {
        let width = (canvas.hud_corner().x - 22.0 - top_left.x).min(WIDEST) - 2.0 * PADDING;
        let origin = top_left + PADDING;
        match self {
            Self::Picture(picture, lines) => {
                let lines: Vec<String> =
                    lines.iter().flat_map(|line| wrap(line, width, LINE.font_size, 4)).collect();
                let size = vec2(width, if picture.is_some() { width * 9.0 / 16.0 } else { 0.0 });
                let end = origin + size + Vec2::Y * (LINE.spacing * lines.len() as f32 + 6.0);
                if picture.is_some() || !lines.is_empty() {
                    canvas.plate(top_left, end + PADDING, 0.965);
                }
                if let Some(picture) = picture {
                    canvas.inset(picture, origin, size);
                }
                for (index, line) in lines.iter().enumerate() {
                    let at = origin + Vec2::Y * (size.y + LINE.spacing * (index as f32 + 1.0));
                    canvas.text(
                        line,
                        at,
                        Align::Left,
                        LINE.font_size,
                        if index == 0 { INK } else { QUIET.lerp(INK, 0.4) },
                    );
                }
            }
            Self::Graph(response, reading) => {
                let half = width.min(280.0) / 2.0;
                let point = |x: f32| origin + half + vec2(x, -response.shape(x)) * half;
                canvas.plate(top_left, origin + 2.0 * half + PADDING, 0.965);
                let axes = [Vec2::X, Vec2::Y]
                    .map(|way| [origin + half - way * half, origin + half + way * half]);
                canvas.lines(axes, 1.0, QUIET);
                let curve: Vec<Vec2> = (-50..=50).map(|step| point(step as f32 / 50.0)).collect();
                canvas.path(&curve, 1.8, CAUTION);
                canvas.lines([[point(*reading); 2]], 10.0, Vec4::ONE);
            }
        }
    }
}
