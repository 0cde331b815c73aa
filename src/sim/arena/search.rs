//! The last resort for a route: a search over the corners of obstacles.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;
use winze_map::Layout;
use winze_map::tuning::SOLDIER;

/// How far from each corner the next is first looked for, in cells. Only when that finds no way
/// does it look twice as far, so a large maze does not cost a line for every pair of corners.
const FIRST_REACH: f32 = 8.0;
/// What is left to go counts this many times. The way need not be the shortest, and is found sooner.
const HASTE: f32 = 2.0;

/// A line that may be worth tracing. Lengths are never negative, so their bits sort as they do.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Hop {
    rank: u32,
    /// Among the places reached.
    from: usize,
    /// Among the layout's corners.
    to: usize,
}

struct Reached {
    at: Vec2,
    travelled: f32,
    previous: Option<usize>,
}

/// The way-points of a clear way, the start first.
pub fn over_corners(layout: &Layout, start: Vec2, goal: Vec2) -> Option<Vec<Vec2>> {
    let reaches = std::iter::successors(Some(FIRST_REACH), |reach| Some(reach * 2.0));
    let mut reaches = reaches
        .take_while(|&reach| reach < 2.0 * FIRST_REACH.max(layout.size().max_element() as f32));
    reaches.find_map(|reach| search(layout, start, goal, reach))
}

fn search(layout: &Layout, start: Vec2, goal: Vec2, reach: f32) -> Option<Vec<Vec2>> {
    let (corners, is_clear) =
        (layout.corners(), |from, to| layout.first_obstacle(from, to, SOLDIER.radius).is_none());
    let mut reached = vec![Reached { at: start, travelled: 0.0, previous: None }];
    let (mut visited, mut hops) = (vec![false; corners.len()], BinaryHeap::new());
    loop {
        let (from, here) = (reached.len() - 1, reached.last()?);
        if is_clear(here.at, goal) {
            let backward =
                std::iter::successors(Some(here), |place| Some(&reached[place.previous?]));
            let mut points: Vec<Vec2> =
                [goal].into_iter().chain(backward.map(|place| place.at)).collect();
            points.reverse();
            return Some(points);
        }
        let [top, bottom] =
            [-reach, reach].map(|dy| corners.partition_point(|corner| corner.y < here.at.y + dy));
        hops.extend(
            (top..bottom)
                .filter(|&to| (corners[to].x - here.at.x).abs() < reach && !visited[to])
                .map(|to| {
                    let rank = here.travelled
                        + here.at.distance(corners[to])
                        + HASTE * corners[to].distance(goal);
                    Reverse(Hop { rank: rank.to_bits(), from, to })
                }),
        );
        let mut best_first = std::iter::from_fn(|| hops.pop());
        let Reverse(Hop { from, to, .. }) = best_first.find(|Reverse(hop)| {
            !visited[hop.to] && is_clear(reached[hop.from].at, corners[hop.to])
        })?;
        visited[to] = true;
        let travelled = reached[from].travelled + reached[from].at.distance(corners[to]);
        reached.push(Reached { at: corners[to], travelled, previous: Some(from) });
    }
}
