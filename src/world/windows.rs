//! Windows: the convex parts of the screen through which a sector is seen.
//!
//! The screen runs from -1 to 1 on both axes, y up.

use glam::{Vec2, Vec3, vec2};

use super::Span;
use crate::math::polygon;

/// A window smaller than this is a hundredth of a pixel at 4K, and shows nothing.
const LEAST_AREA: f32 = 5e-9;
/// How far rounding may move a window's edge.
const ROUNDING: f32 = 2e-6;

#[derive(Clone, Copy, Debug)]
pub(super) struct ClipRegion {
    corners: Span,
    pub area: f32,
}

impl ClipRegion {
    /// How far rounding may have changed the area.
    pub fn area_error(&self) -> f32 {
        ROUNDING * self.area.sqrt()
    }
}

/// Holds the corners of one view's windows.
#[derive(Clone, Debug, Default)]
pub(super) struct ClipRegions {
    corners: Vec<Vec2>,
    work: Vec<Vec2>,
    spare: Vec<Vec2>,
}

impl ClipRegions {
    pub fn clear(&mut self) {
        self.corners.clear();
    }

    pub fn corners(&self, window: ClipRegion) -> &[Vec2] {
        &self.corners[window.corners.range()]
    }

    pub fn whole_screen(&mut self) -> ClipRegion {
        let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
        ClipRegion { corners: Span::append(&mut self.corners, corners), area: 4.0 }
    }

    /// The part of a window inside all of `lines`.
    pub fn narrow(&mut self, window: ClipRegion, lines: &[Vec3]) -> Option<ClipRegion> {
        let mut cut = false;
        for line in lines {
            let source = if cut { &self.work[..] } else { &self.corners[window.corners.range()] };
            let height = |point: Vec2| line.x * point.x + line.y * point.y + line.z;
            let outside = source.iter().filter(|&&point| height(point) < 0.0).count();
            if outside == source.len() {
                return None;
            }
            if outside > 0 {
                polygon::clip(source, height, &mut self.spare);
                std::mem::swap(&mut self.work, &mut self.spare);
                cut = true;
            }
        }
        if !cut {
            return Some(window);
        }
        let area = polygon::area(&self.work);
        (area > LEAST_AREA).then(|| self.keep_work(area))
    }

    /// One window in place of several that do not overlap, if together they are convex.
    pub fn join(&mut self, parts: &[ClipRegion]) -> Option<ClipRegion> {
        self.spare.clear();
        for part in parts {
            self.spare.extend_from_slice(&self.corners[part.corners.range()]);
        }
        polygon::convex_hull(&mut self.spare, &mut self.work);
        let area = polygon::area(&self.work);
        let covered: f32 = parts.iter().map(|part| part.area + part.area_error()).sum();
        (area <= covered).then(|| self.keep_work(area))
    }

    pub fn encloses(&self, outer: ClipRegion, inner: ClipRegion) -> bool {
        inner.area <= outer.area + outer.area_error()
            && polygon::edges(self.corners(outer)).all(|(a, b)| {
                let slack = -ROUNDING * (b - a).length().max(0.01);
                self.corners(inner).iter().all(|&point| (b - a).perp_dot(point - a) >= slack)
            })
    }

    fn keep_work(&mut self, area: f32) -> ClipRegion {
        ClipRegion { corners: Span::append(&mut self.corners, self.work.iter().copied()), area }
    }
}
