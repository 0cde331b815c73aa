//! Follows a route.

use glam::Vec2;
use serde::Serialize;
use winze_map::Layout;
use winze_map::tuning::SOLDIER;

use super::Route;

/// How near to a way-point counts as there, in cells: one on the way, and the last.
const PASSED: f32 = 0.25;
const ARRIVED: f32 = 0.08;
/// He slows down over this many seconds of walking, so as to stop on the spot.
const BRAKING: f32 = 0.16;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct PathFollower {
    pub(super) points: Vec<Vec2>,
    pub(super) next: usize,
}

impl PathFollower {
    pub fn on(route: &Route) -> Self {
        Self { points: route.points().to_vec(), next: 1 }
    }

    /// The whole route, from where he set off.
    pub fn route(&self) -> &[Vec2] {
        &self.points
    }

    pub fn goal(&self) -> Option<Vec2> {
        self.points.last().copied()
    }

    pub fn stop(&mut self) {
        self.next = self.points.len();
    }

    pub fn has_arrived(&self) -> bool {
        self.next >= self.points.len()
    }

    /// Which way to go, and at what fraction of `speed`.
    pub fn steer(&mut self, layout: &Layout, at: Vec2, speed: f32) -> Vec2 {
        while let Some(&point) = self.points.get(self.next) {
            let (offset, after) = (point - at, self.points.get(self.next + 1));
            // A person would not walk to a corner only to turn back from it.
            let is_needless = after.is_some_and(|&after| {
                offset.dot(after - point) < 0.0
                    && layout.first_obstacle(at, after, SOLDIER.radius).is_none()
            });
            match after {
                Some(_) if offset.length() > PASSED && !is_needless => return offset.normalize(),
                None if offset.length() > ARRIVED => {
                    return (offset / (speed * BRAKING)).clamp_length_max(1.0);
                }
                _ => self.next += 1,
            }
        }
        Vec2::ZERO
    }
}
