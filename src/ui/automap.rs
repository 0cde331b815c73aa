//! The map of what the pilot has seen. It turns round a point, which starts at the ship.

use glam::{Vec2, Vec3, vec2};
use winze_scene::BirdsEye;
use winze_sim::Command;
use winze_sim::game::PlayerView;
use winze_world::{Camera, math};

use super::canvas::{Align, CAUTION, Canvas, INK, QUIET};
use super::guide::Guide;
use super::marks::Projector;
use crate::input::Action;

/// From the camera to its point, in units: the least, the usual and the most.
const DISTANCES: [f32; 3] = [40.0, 380.0, 40_000.0];
/// In radians: how far it looks down at first, and at most.
const TILT: f32 = 0.6;
const STEEPEST: f32 = 1.55;
/// In a second: radians turned, the log of the zoom, and the fraction of its distance that it slides.
const TURN_RATE: f32 = 1.6;
const ZOOM_RATE: f32 = 1.5;
const SLIDE_RATE: f32 = 0.6;

pub struct Automap {
    centre: Vec3,
    /// Pitch and yaw. It never rolls, so up on the map is up in the mine.
    angles: Vec2,
    distance: f32,
}

impl Automap {
    /// From behind the ship, and above.
    pub fn centred(viewer: &PlayerView) -> Self {
        let forward = viewer.heading * Vec3::NEG_Z;
        Self {
            centre: viewer.eye.at,
            angles: vec2(-TILT, libm::atan2f(-forward.x, -forward.z)),
            distance: DISTANCES[1],
        }
    }

    fn orientation(&self) -> glam::Quat {
        math::rotation(Vec3::Y * self.angles.y) * math::rotation(Vec3::X * self.angles.x)
    }

    pub fn steer(&mut self, command: &Command, seconds: f32) {
        self.angles += command.look + command.turn.truncate() * TURN_RATE * seconds;
        self.angles.x = self.angles.x.clamp(-STEEPEST, STEEPEST);
        self.distance = (self.distance * libm::expf(command.thrust.z * ZOOM_RATE * seconds))
            .clamp(DISTANCES[0], DISTANCES[2]);
        self.centre +=
            self.orientation() * command.thrust.with_z(0.0) * self.distance * SLIDE_RATE * seconds;
    }

    pub fn camera(&self, aspect: f32) -> Camera {
        BirdsEye::facing(self.centre, self.orientation(), self.distance).camera(aspect)
    }

    pub fn draw(canvas: &mut Canvas, camera: &Camera, viewer: &PlayerView, guide: &Guide) {
        let game = viewer.game;
        Projector::new(canvas, camera, viewer, f32::INFINITY).automap(guide.way(viewer));
        guide.draw(canvas, viewer, None);
        let bottom = canvas.corner().y;
        canvas.centred(game.level().map().title(), 34.0 - bottom, 16.0, INK);
        canvas.centred("WHITE OUTLINES LEAD WHERE YOU HAVE NOT LOOKED", bottom - 68.0, 9.0, QUIET);
        let legend = canvas.legend;
        let [centre, guide, back] =
            [Action::Recentre, Action::Guide, Action::Automap].map(|action| legend.name(action));
        let moving = format!("{}: TURN   {}: ZOOM AND SLIDE", legend.turning(), legend.flying());
        canvas.plated(&moving, Vec2::Y * (bottom - 43.0), Align::Centre, 10.0, CAUTION);
        let keys = &format!("{centre}: RECENTRE   {guide}: GUIDE   {back}: BACK");
        canvas.plated(keys, Vec2::Y * (bottom - 22.0), Align::Centre, 10.0, CAUTION);
    }
}
