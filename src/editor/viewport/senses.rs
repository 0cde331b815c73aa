//! Shows what a selected robot can see, how far its call carries, and where it patrols.

use std::f32::consts::TAU;

use egui::{Color32, Stroke};
use glam::{Vec2, Vec3};
use winze_map::tuning::{Attention, FLOCK, RobotTuning};
use winze_map::{Habit, Item, Level, Thing};
use winze_sim::mine::Robot;
use winze_world::{CollisionMask, Flood, Place};

use super::marks::{Marks, WIRE};
use crate::console::{BAD, GOOD};
use crate::pick::Pick;

/// The lines that stand for a robot's view.
const RAYS: u16 = 320;
/// The turn between one of them and the next, in turns, which spreads them evenly.
const GOLDEN_TURN: f32 = 0.381_966;

/// Where the lines of a robot's sight end, with every door as it is at the start.
pub fn sight(level: &Level, thing: &Thing, attention: Attention) -> impl Iterator<Item = Vec3> {
    let (eye, orientation) = (thing.pose.place, thing.pose.orientation());
    (0..RAYS).map(move |ray| {
        let cosine = 1.0 + (attention.view_cosine - 1.0) * f32::from(ray) / f32::from(RAYS - 1);
        let round = Vec2::from_angle(f32::from(ray) * GOLDEN_TURN * TAU)
            * (1.0 - cosine * cosine).max(0.0).sqrt();
        let end = eye.at + orientation * round.extend(-cosine) * attention.sight_range;
        eye.at
            .lerp(end, level.world().trace(eye, end, level.gates(), CollisionMask::SIGHT).fraction)
    })
}

/// How its call spreads, if it ever calls.
pub fn call(level: &Level, place: Place, tuning: &RobotTuning) -> Flood {
    let mut flood = Flood::default();
    flood.clear(level.world());
    if tuning.call_time.is_some() {
        flood.fill(level.world(), place, FLOCK.call_range, level.gates(), CollisionMask::SOUND);
    }
    flood
}

impl Marks<'_> {
    pub fn senses(&self, thing: &Thing) {
        let (level, post) = (self.level, thing.pose.place);
        let Item::Robot(kind) = thing.item else { return };
        let kind = level.kind_of(kind, thing.ids.own, thing.ids.texture);
        let (world, tuning) = (level.world(), &level.robot_kinds()[kind].tuning);
        let flood = call(level, post, tuning);
        for &sector in flood.reached().iter().filter(|&&own| self.cutaway.shows(level, own)) {
            self.outline(Pick::Sector(sector), WIRE.gamma_multiply(0.3), 1.0);
        }
        let hears = |other: &&Thing| {
            let way = flood
                .arrival(other.pose.place.sector)
                .map(|own| own.distance_to(other.pose.place.at));
            matches!(other.item, Item::Robot(_))
                && *other != thing
                && way.is_some_and(|own| own <= FLOCK.call_range)
        };
        for at in self
            .map
            .things
            .iter()
            .filter(hears)
            .filter_map(|other| self.lens.point(other.pose.place.at))
        {
            self.painter.circle_stroke(at, 10.0, Stroke::new(2.0, WIRE));
        }
        for end in sight(level, thing, Robot::new(level, 0, kind, thing, 0).mind.attention(tuning))
        {
            self.line(post.at, end, Stroke::new(1.0, BAD.gamma_multiply(0.14)));
            self.painter
                .extend(self.lens.point(end).map(|at| egui::Shape::circle_filled(at, 1.5, BAD)));
        }
        if thing.habit == Habit::Patrol {
            for leg in level
                .patrol(thing.route, post, thing.pose.orientation() * Vec3::NEG_Z, tuning)
                .windows(2)
            {
                self.line(leg[0].at, leg[1].at, Stroke::new(4.0, Color32::BLACK));
                self.line(leg[0].at, leg[1].at, Stroke::new(2.0, GOOD));
            }
        }
        for (number, stop) in (1..).zip(thing.route.stops()) {
            self.lens
                .point(world.centre(stop).at)
                .into_iter()
                .for_each(|at| self.label(at, &format!("stop {number}"), GOOD));
        }
    }
}
