//! Where to hide from a threat, and where to step out to fire at it.

use glam::Vec2;
use winze_map::tuning::SOLDIER;
use winze_map::{BERTH, Layout, Obstacle};
use winze_world::math::nearest_on_line;

use super::route::Route;

/// A way that brings him no more than this much nearer is not running at the threat, in cells. It
/// is about what rounding a corner takes.
const LEEWAY: f32 = 1.0;
/// How many ways are compared, at most.
const MAX_TRIED: usize = 48;
/// How far he steps aside to fire, and how far he walks to a corner to do so, in cells.
const LONGEST_STEP: f32 = 2.4;
const FURTHEST_CORNER: f32 = 7.0;
/// How far off he looks for a cell to hide in, along each axis, in cells.
const FURTHEST_CELL: i32 = 40;
/// The room that he wants on each side of a line of fire, in cells.
const FIRING_LANE: f32 = 0.14;

#[derive(Clone, Debug)]
pub struct Cover {
    /// It ends at the hiding place.
    pub route: Route,
    /// The centre of the obstacle that hides him.
    pub behind: Vec2,
}

/// The middle of a body and its two edges, as they are seen from `eye`.
pub fn outline(body: Vec2, eye: Vec2, radius: f32) -> [Vec2; 3] {
    let side = (body - eye).normalize_or_zero().perp() * radius;
    [body, body + side, body - side]
}

pub fn is_hidden(layout: &Layout, spot: Vec2, threat: Vec2) -> bool {
    let is_blocked = |part| layout.first_obstacle(threat, part, 0.0).is_some();
    outline(spot, threat, SOLDIER.radius).into_iter().all(is_blocked)
}

/// On the line from the threat through an obstacle's centre, just beyond its far side.
fn spot_behind(obstacle: &Obstacle, threat: Vec2) -> Vec2 {
    let way = (obstacle.centre - threat).normalize_or(Vec2::X);
    obstacle.centre + way * ((obstacle.half + BERTH) / way.abs()).min_element()
}

/// Behind the nearest obstacle that serves. If each means coming nearer to the threat, the least bad.
pub fn take(layout: &Layout, soldier: Vec2, threat: Vec2) -> Option<Cover> {
    find(layout, soldier, threat, |_| true)
}

/// The same, but only on the side away from the threat, and at least `distance` from it.
pub fn flee(layout: &Layout, soldier: Vec2, threat: Vec2, distance: f32) -> Option<Cover> {
    let is_away = |spot: Vec2| {
        (spot - soldier).dot(soldier - threat) > 0.0 && spot.distance(threat) >= distance
    };
    find(layout, soldier, threat, is_away).filter(|cover| approach(&cover.route, threat) <= LEEWAY)
}

fn find(
    layout: &Layout,
    soldier: Vec2,
    threat: Vec2,
    is_wanted: impl Fn(Vec2) -> bool,
) -> Option<Cover> {
    let mut obstacles: Vec<&Obstacle> = layout.obstacles().iter().collect();
    obstacles.sort_by_cached_key(|obstacle| {
        obstacle.nearest(soldier).distance_squared(soldier).to_bits()
    });
    let has_any_near = obstacles.first()?.nearest(soldier).distance(soldier) < FURTHEST_CELL as f32;
    let on_lines =
        obstacles.into_iter().map(|obstacle| (spot_behind(obstacle, threat), obstacle.centre));
    least_bad(layout, soldier, threat, on_lines.filter(|&(spot, _)| is_wanted(spot))).or_else(
        || {
            // Where obstacles lie against each other or the wall, every such line may end in one of them.
            has_any_near.then_some(())?;
            let cells = layout
                .floor_around(soldier.as_ivec2(), FURTHEST_CELL)
                .map(|cell| cell.as_vec2() + 0.5);
            let mut spots: Vec<Vec2> = cells.filter(|&spot| is_wanted(spot)).collect();
            spots.sort_by_cached_key(|spot| spot.distance_squared(soldier).to_bits());
            let screened = |spot| Some((spot, layout.first_obstacle(spot, threat, 0.0)?.centre));
            least_bad(layout, soldier, threat, spots.into_iter().filter_map(screened))
        },
    )
}

/// Each candidate is a spot and what it is behind.
fn least_bad(
    layout: &Layout,
    soldier: Vec2,
    threat: Vec2,
    candidates: impl Iterator<Item = (Vec2, Vec2)>,
) -> Option<Cover> {
    let (mut best, mut least, mut tried) = (None, f32::MAX, 0);
    for (spot, behind) in candidates {
        if soldier.distance(threat) - spot.distance(threat) >= least
            || !is_hidden(layout, spot, threat)
        {
            continue;
        }
        let Some(route) = Route::between(layout, soldier, spot) else { continue };
        let nearer = approach(&route, threat);
        if nearer < least {
            (best, least) = (Some(Cover { route, behind }), nearer);
        }
        tried += 1;
        if least <= LEEWAY || tried == MAX_TRIED {
            break;
        }
    }
    best
}

/// How much nearer to the threat a route comes than it starts.
fn approach(route: &Route, threat: Vec2) -> f32 {
    let gaps = route.legs().map(|(from, to)| nearest_on_line(threat, from, to).distance(threat));
    route.points()[0].distance(threat) - gaps.fold(f32::MAX, f32::min)
}

/// The next cover on the way to a threat, best one from a new side, and no nearer than `distance`.
pub fn advance(layout: &Layout, soldier: Vec2, threat: Vec2, distance: f32) -> Option<Cover> {
    let (range, bearing) = (soldier.distance(threat), (soldier - threat).normalize_or_zero());
    let gain = |spot: Vec2| {
        let swing = (spot - threat).normalize_or_zero().distance(bearing);
        (range - spot.distance(threat)) + swing * range * 0.5
    };
    let mut spots: Vec<(Vec2, Vec2)> = (layout.obstacles().iter())
        .map(|obstacle| (spot_behind(obstacle, threat), obstacle.centre))
        .filter(|&(spot, _)| {
            (distance..range + LEEWAY).contains(&spot.distance(threat)) && gain(spot) > 3.0
        })
        .collect();
    spots.sort_by_cached_key(|(spot, _)| spot.distance_squared(soldier).to_bits());
    spots.into_iter().take(MAX_TRIED).find_map(|(spot, behind)| {
        let route =
            Route::between(layout, soldier, spot).filter(|_| is_hidden(layout, spot, threat))?;
        (range - approach(&route, threat) > distance - LEEWAY).then_some(Cover { route, behind })
    })
}

/// The way to the nearest point on one `side`, 1 or -1, from which he can fire at the threat.
pub fn step_out(layout: &Layout, soldier: Vec2, threat: Vec2, side: f32) -> Option<Route> {
    let aside = (threat - soldier).normalize_or(Vec2::X).perp() * side;
    let can_fire = |from: Vec2| layout.first_obstacle(from, threat, FIRING_LANE).is_none();
    let steps = (0..=16).map(|count| soldier + aside * LONGEST_STEP * count as f32 / 16.0);
    let beside = steps
        .take_while(|&point| layout.has_room(point, SOLDIER.radius))
        .find(|&point| can_fire(point));
    if let Some(point) = beside {
        return Route::between(layout, soldier, point);
    }
    let corners = layout.obstacles().iter().flat_map(|obstacle| obstacle.corners(BERTH));
    corners
        .filter(|&corner| {
            (corner - soldier).dot(aside) > 0.0
                && corner.distance(soldier) < FURTHEST_CORNER
                && can_fire(corner)
        })
        .filter_map(|corner| Route::between(layout, soldier, corner))
        .min_by_key(|route| route.length().to_bits())
        .filter(|route| route.length() < FURTHEST_CORNER)
}
