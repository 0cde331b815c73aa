//! The handles by which the selection is moved, turned and sized.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Stroke};
use glam::{Affine3A, Vec3};
use strum::{EnumIter, IntoStaticStr};
use winze_world::math;

use super::orbit::Lens;
use super::pointing::distance_to_line;

/// In points.
const LENGTH: f32 = 80.0;
const GRIP: f32 = 8.0;
const COLOURS: [Color32; 4] = [
    Color32::from_rgb(255, 90, 80),
    Color32::from_rgb(110, 240, 110),
    Color32::from_rgb(100, 160, 255),
    Color32::WHITE,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
pub enum Tool {
    Move,
    Turn,
    Size,
}

#[derive(Clone, Copy)]
pub struct Handle {
    tool: Tool,
    centre: Vec3,
    axis: Vec3,
    /// 0 to 2 for x to z. 3 is a face's own normal; or, for sizing, all ways at once.
    number: usize,
}

/// The step of a move, in units. A turn then goes by 15 degrees, and a size by tenths.
pub type Snap = Option<f32>;

impl Handle {
    pub fn all(
        tool: Tool,
        centre: Vec3,
        normal: Option<Vec3>,
        lens: &Lens,
    ) -> impl Iterator<Item = Self> {
        let fourth = match tool {
            Tool::Size => Some(lens.camera.orientation * Vec3::new(0.7, 0.7, 0.0)),
            _ => normal.filter(|normal| normal.abs().max_element() < 0.999),
        };
        Vec3::AXES.into_iter().chain(fourth).enumerate().map(move |(number, axis)| Self {
            tool,
            centre,
            axis,
            number,
        })
    }

    fn lines(&self, lens: &Lens) -> Vec<[Pos2; 2]> {
        let length = LENGTH * lens.units_per_point(self.centre);
        let rim = |step: u32| {
            self.centre
                + math::rotation(self.axis * TAU * step as f32 / 32.0)
                    * self.axis.any_orthonormal_vector()
                    * length
        };
        match self.tool {
            Tool::Turn => (0..32).filter_map(|step| lens.line(rim(step), rim(step + 1))).collect(),
            // Clear of the middle, so that what lies there can still be clicked.
            _ => lens
                .line(self.centre + self.axis * length * 0.25, self.centre + self.axis * length)
                .into_iter()
                .collect(),
        }
    }

    pub fn distance(&self, lens: &Lens, at: Pos2) -> Option<f32> {
        self.lines(lens)
            .into_iter()
            .map(|line| distance_to_line(at, line))
            .reduce(f32::min)
            .filter(|&distance| distance < GRIP)
    }

    pub fn draw(&self, painter: &Painter, lens: &Lens, is_lit: bool) {
        let (lines, colour) = (self.lines(lens), COLOURS[self.number]);
        for stroke in [
            Stroke::new(5.0, Color32::from_black_alpha(160)),
            Stroke::new(if is_lit { 4.5 } else { 2.5 }, colour),
        ] {
            for &line in lines.iter() {
                painter.line_segment(line, stroke);
            }
        }
        match (self.tool, lines.first()) {
            (Tool::Move, Some(&[root, tip])) => {
                let way = (tip - root).normalized() * 6.0;
                painter.add(egui::Shape::convex_polygon(
                    vec![tip + way * 2.0, tip + way.rot90(), tip - way.rot90()],
                    colour,
                    Stroke::NONE,
                ));
            }
            (Tool::Size, Some(&[_, tip])) => {
                _ = painter.rect_filled(
                    egui::Rect::from_center_size(tip, egui::Vec2::splat(10.0)),
                    0.0,
                    colour,
                )
            }
            _ => {}
        }
    }

    /// The motion of a drag, and its amount in words.
    pub fn drag(
        &self,
        lens: &Lens,
        from: Pos2,
        to: Pos2,
        snap: Snap,
    ) -> Option<(Affine3A, String)> {
        let length = LENGTH * lens.units_per_point(self.centre);
        let [middle, tip] = lens.line(self.centre, self.centre + self.axis * length)?;
        let along = (to - from).dot(tip - middle) / (tip - middle).length_sq().max(100.0);
        let snapped = |value: f32, step: f32| {
            if snap.is_some() { (value / step).round() * step } else { value }
        };
        let about = |motion| {
            Affine3A::from_translation(self.centre)
                * motion
                * Affine3A::from_translation(-self.centre)
        };
        Some(match self.tool {
            Tool::Move => {
                let units = snapped(along * length, snap.unwrap_or(1.0));
                (Affine3A::from_translation(self.axis * units), format!("{units:+.1} units"))
            }
            Tool::Turn => {
                let side = self.axis.dot(lens.camera.place.at - self.centre).signum();
                let swept = ((from - middle).angle() - (to - middle).angle()).to_degrees() * side;
                let degrees = snapped((swept + 180.0).rem_euclid(360.0) - 180.0, 15.0);
                (
                    about(Affine3A::from_quat(math::rotation(self.axis * degrees.to_radians()))),
                    format!("{degrees:+.0}°"),
                )
            }
            Tool::Size => {
                let factor = snapped(1.0 + along, 0.1).max(0.1);
                let ways = if self.number == 3 { Vec3::ONE } else { self.axis };
                (about(Affine3A::from_scale(1.0 + ways * (factor - 1.0))), format!("× {factor:.2}"))
            }
        })
    }
}
