//! The editor's camera: the bird's eye, turning about a point.

use std::f32::consts::FRAC_PI_2;

use egui::{Pos2, Rect};
use glam::{Quat, Vec2, Vec3, vec2};
use winze_scene::BirdsEye;
use winze_world::{Camera, math};

const NEAREST: f32 = 1.0;
/// The field of view of an elevation, in degrees. From far off it is all but parallel.
const FLAT_FOV: f32 = 1.5;

/// A view along one of the world's axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
pub enum Elevation {
    Top,
    Front,
    Side,
}

pub struct Orbit {
    pub target: Vec3,
    pub distance: f32,
    /// Its yaw and pitch, in radians.
    angles: Vec2,
    /// While there is one, it takes the place of those angles.
    pub elevation: Option<Elevation>,
    /// The target and the distance that it is flying to.
    goal: Option<(Vec3, f32)>,
}

impl Orbit {
    pub fn new(target: Vec3, distance: f32) -> Self {
        Self { target, distance, angles: vec2(0.55, -0.6), elevation: None, goal: None }
    }

    fn angles(&self) -> Vec2 {
        match self.elevation {
            Some(Elevation::Top) => vec2(0.0, -FRAC_PI_2),
            Some(Elevation::Front) => Vec2::ZERO,
            Some(Elevation::Side) => vec2(FRAC_PI_2, 0.0),
            None => self.angles,
        }
    }

    pub fn orientation(&self) -> Quat {
        math::rotation(Vec3::Y * self.angles().x) * math::rotation(Vec3::X * self.angles().y)
    }

    /// It leaves an elevation.
    pub fn turn(&mut self, radians: Vec2) {
        self.angles = (self.angles() + radians).clamp(vec2(f32::MIN, -1.57), vec2(f32::MAX, 1.57));
        self.elevation = None;
    }

    /// In its own axes, as fractions of its distance.
    pub fn slide(&mut self, fractions: Vec3) {
        if fractions != Vec3::ZERO {
            (self.target, self.goal) =
                (self.target + self.orientation() * fractions * self.distance.max(40.0), None);
        }
    }

    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance * factor).clamp(3.0, 60_000.0);
        for goal in self.goal.iter_mut().filter(|_| factor != 1.0) {
            goal.1 = self.distance;
        }
    }

    pub fn fly_to(&mut self, target: Vec3, distance: f32) {
        self.goal = Some((target, distance));
    }

    pub fn is_flying(&self) -> bool {
        self.goal.is_some()
    }

    pub fn advance(&mut self, seconds: f32) {
        let Some((target, distance)) = self.goal else { return };
        let fraction = 1.0 - libm::expf(-seconds / 0.09);
        (self.target, self.distance) = (
            self.target.lerp(target, fraction),
            self.distance + (distance - self.distance) * fraction,
        );
        self.goal.take_if(|_| {
            self.target.distance(target) + (self.distance - distance).abs() < distance * 0.002
        });
    }

    pub fn lens(&self, window: Rect) -> Lens {
        let mut camera = BirdsEye::facing(self.target, self.orientation(), self.distance)
            .camera(window.aspect_ratio());
        if self.elevation.is_some() {
            let flat =
                Camera::new(camera.place, camera.orientation, FLAT_FOV, window.aspect_ratio());
            let further = camera.tan_half_fov.y / flat.tan_half_fov.y;
            camera = flat;
            camera.place.at = self.target.lerp(camera.place.at, further);
        }
        Lens { camera, window }
    }
}

/// Goes between the mine and the window's points.
#[derive(Clone, Copy)]
pub struct Lens {
    pub camera: Camera,
    window: Rect,
}

impl Lens {
    fn in_view_space(&self, point: Vec3) -> Vec3 {
        self.camera.projection() * (point - self.camera.place.at)
    }

    fn flatten(&self, view: Vec3) -> Pos2 {
        self.window.center() + egui::vec2(view.x, -view.y) / view.z * self.window.size() / 2.0
    }

    pub fn point(&self, point: Vec3) -> Option<Pos2> {
        Some(self.in_view_space(point))
            .filter(|view| view.z > NEAREST)
            .map(|view| self.flatten(view))
    }

    /// The part of a line that is in front of the camera.
    pub fn line(&self, start: Vec3, end: Vec3) -> Option<[Pos2; 2]> {
        math::in_front(self.in_view_space(start), self.in_view_space(end), NEAREST)
            .map(|ends| ends.map(|end| self.flatten(end)))
    }

    pub fn ray(&self, at: Pos2) -> Vec3 {
        let offset = (at - self.window.center()) / self.window.size() * 2.0;
        (self.camera.orientation
            * (vec2(offset.x, -offset.y) * self.camera.tan_half_fov).extend(-1.0))
        .normalize()
    }

    /// How many units one point of the window covers, at the depth of `at`.
    pub fn units_per_point(&self, at: Vec3) -> f32 {
        self.in_view_space(at).z.max(NEAREST) * self.camera.tan_half_fov.y * 2.0
            / self.window.height()
    }
}
