//! Ways round obstacles, from corner to corner.

use glam::Vec2;
use winze_map::tuning::SOLDIER;
use winze_map::{BERTH, Layout, Obstacle};

use super::search;

/// How many detours may lie within one another.
const DEEPEST: u32 = 4;

/// A clear way for a soldier through an arena. It keeps beside obstacles, and is seldom the shortest.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    points: Vec<Vec2>,
    searched: bool,
}

impl Route {
    /// `None` if a soldier cannot stand at both points, or there is no way between them.
    pub fn between(layout: &Layout, start: Vec2, goal: Vec2) -> Option<Self> {
        let stands = |point| layout.has_room(point, SOLDIER.radius);
        if !(layout.are_linked(start, goal) && stands(start) && stands(goal)) {
            return None;
        }
        let mut tracer = Tracer { layout, points: Vec::with_capacity(16) };
        tracer.points.push(start);
        match tracer.trace_to(goal, 0) {
            Some(()) => Some(Self { points: tracer.points, searched: false }),
            None => {
                Some(Self { points: search::over_corners(layout, start, goal)?, searched: true })
            }
        }
    }

    /// The way-points, in cells, from the start to the goal.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Whether tracing failed, so that the way had to be searched for.
    pub fn was_searched(&self) -> bool {
        self.searched
    }

    pub(super) fn legs(&self) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
        self.points.windows(2).map(|pair| (pair[0], pair[1]))
    }

    pub(super) fn length(&self) -> f32 {
        self.legs().map(|(from, to)| from.distance(to)).sum()
    }
}

struct Tracer<'a> {
    layout: &'a Layout,
    points: Vec<Vec2>,
}

impl Tracer<'_> {
    fn here(&self) -> Vec2 {
        self.points[self.points.len() - 1]
    }

    /// Goes on to `goal`, round each obstacle on the line to it in turn.
    fn trace_to(&mut self, goal: Vec2, depth: u32) -> Option<()> {
        while let Some(obstacle) = self.layout.first_obstacle(self.here(), goal, SOLDIER.radius) {
            (depth < DEEPEST).then_some(())?;
            self.go_round(obstacle, goal, depth)?;
        }
        self.points.push(goal);
        Some(())
    }

    /// Adds the corner nearest to the last way-point, then its neighbour that is nearer to the
    /// goal, and then further ones the same way round for as long as the obstacle is in the way.
    /// If something that touches the obstacle bars that side, it tries the other.
    fn go_round(&mut self, obstacle: &Obstacle, goal: Vec2, depth: u32) -> Option<()> {
        let (corners, before) = (obstacle.corners(BERTH), self.points.len());
        let from =
            |point: Vec2, corner: usize| corners[corner % 4].distance_squared(point).to_bits();
        let nearest = (0..4).min_by_key(|&corner| from(self.here(), corner))?;
        let step = if from(goal, nearest + 1) <= from(goal, nearest + 3) { 1 } else { 3 };
        let mut pass = |step: usize| {
            self.points.truncate(before);
            if corners[nearest] != self.here() {
                self.visit(corners[nearest], depth + 1)?;
            }
            for corner in (1..4).map(|count| corners[(nearest + step * count) % 4]) {
                self.visit(corner, DEEPEST)?;
                if !obstacle.meets(corner, goal, SOLDIER.radius) {
                    return Some(());
                }
            }
            None
        };
        pass(step).or_else(|| pass(4 - step))
    }

    /// Fails at a corner with no room, and at one that has been passed before, which means a loop.
    fn visit(&mut self, corner: Vec2, depth: u32) -> Option<()> {
        (self.layout.has_room(corner, SOLDIER.radius) && !self.points.contains(&corner))
            .then_some(())?;
        self.trace_to(corner, depth)
    }
}
