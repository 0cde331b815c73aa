//! Names the cause of an unfinishable mine.

use winze_world::FaceId;

use super::graph::Graph;
use super::search::{Closure, Search, SearchResult, Snapshot};
use super::state::{Assumptions, Change};
use super::targets::{Reward, UNLIMITED_DAMAGE};
use crate::Problem;
use crate::reach::blocker::unfinishable;
use crate::reach::goal::list_ship_positions;
use crate::reach::{Goal, Objective, Situation};
use crate::tuning::{DIFFICULTIES, SHIP};

/// `result` is that of an exhaustive search under `assumptions`, which found no exit.
pub fn explain_failure(
    graph: &Graph,
    assumptions: Assumptions,
    mut result: SearchResult,
    max_steps: usize,
) -> Problem {
    if graph.level.exits().next().is_none() {
        return unfinishable("there is no exit");
    }
    if let Some((name, sector)) = result.indestructible {
        result =
            Search::run(graph, Assumptions { damage: UNLIMITED_DAMAGE, ..assumptions }, max_steps);
        if !(result.found_exits.is_empty() && result.is_exhaustive) {
            let cause = format!(
                "the ship's weapons deal too little damage to destroy the {name} in sector {sector}"
            );
            return unfinishable(&cause).in_sector(sector);
        }
    }
    if result.closure.exits.is_empty() {
        return explain_closure(graph, &result.closure);
    }
    let dead_end = result.best_state.and_then(|snapshot| explain_dead_end(graph, &snapshot));
    dead_end.unwrap_or_else(|| {
        unfinishable("on every route, a one-way door or a trigger cuts the ship off from the exit")
    })
}

/// Returns the first obstacle between the ship and its goal, and the situation that it was found in.
fn find_obstacle(graph: &Graph, snapshot: &Snapshot) -> (Problem, Situation) {
    let (level, initial) = (graph.level, Situation::at_start(graph.level));
    let is_at_start = snapshot.sector == initial.ship.sector;
    let situation = Situation {
        ship: if is_at_start { initial.ship } else { level.world().centre(snapshot.sector) },
        keys: snapshot.progress.keys,
        doors: snapshot.doors.clone(),
        ..initial
    };
    let guardians =
        if snapshot.progress.is_guardian_destroyed { &[] } else { &situation.guardians[..] };
    let has_ordinary_exit = level.exits().any(|exit| !level.is_secret_exit(exit));
    let exits = level.exits().filter(|&exit| level.is_secret_exit(exit) != has_ordinary_exit);
    let exits = Vec::from_iter(exits.map(|exit| Goal::Cross(Objective::Exit, exit)));
    (situation.blocker(level, guardians, &exits), situation)
}

/// For a mine whose exit is unreachable even if nothing shuts.
fn explain_closure(graph: &Graph, closure: &Closure) -> Problem {
    let (problem, _) = find_obstacle(graph, &closure.snapshot);
    let is_reached = |face: FaceId| {
        closure.is_zone_reached[graph.zones[graph.cells.get_face_cell(face) as usize] as usize]
    };
    let trap = graph.lethal_faces.iter().find(|&&face| {
        is_reached(face) && !graph.level.world().face(face).link.is_some_and(is_reached)
    });
    match trap.filter(|_| problem.location.face.is_none()) {
        Some(&face) => unfinishable(&format!(
            "the trigger at face {} of sector {} destroys the ship at every crossing",
            face.face, face.sector
        ))
        .on_face(face),
        None => problem,
    }
}

/// Returns `None` unless the obstacle in `snapshot` is a one-way door or was shut by a trigger.
fn explain_dead_end(graph: &Graph, snapshot: &Snapshot) -> Option<Problem> {
    let (level, (mut problem, situation)) = (graph.level, find_obstacle(graph, snapshot));
    let face = problem.get_face()?;
    let shape = level.world().face(face);
    let shut_by = snapshot.log.iter().rev().find_map(|change| match *change {
        Change::Door { gate, shut_by, .. } if Some(gate) == shape.gate => shut_by,
        _ => None,
    });
    problem.message += &match shut_by {
        Some(trigger) => format!(": trigger {trigger} shuts it before the ship gets there"),
        None if situation.admits(level, shape.link?) => {
            ": it is a one-way door, and the ship has to enter by it first".into()
        }
        None => return None,
    };
    Some(problem)
}

/// A problem if, from every position that has a shot at a reactor, the exit is too far for the
/// ship's maximum speed at the longest countdown. A boss moves, so it gives no such bound.
pub fn find_impossible_escape(graph: &Graph) -> Option<Problem> {
    let (level, field) = (graph.level, graph.compute_exit_field());
    let countdowns = (0..DIFFICULTIES.len() as u8).map(|difficulty| level.countdown(difficulty));
    let max_countdown = countdowns.fold(0.0, f32::max);
    let is_too_far = |position| {
        field.distance(position).is_none_or(|length| length > max_countdown * SHIP.get_max_speed())
    };
    let mut reactor_sector = None;
    for (index, target) in graph.targets.iter().enumerate() {
        if !matches!(target.reward, Reward::Guardian) {
            continue;
        }
        if target.robot.is_some() || target.is_generated || !is_too_far(target.location) {
            return None;
        }
        let sectors = graph.list_sectors_in_range(target);
        let mut positions =
            sectors.into_iter().flat_map(|sector| list_ship_positions(level, sector));
        if positions.any(|position| {
            !is_too_far(position) && graph.find_target_steps(index, position).is_some()
        }) {
            return None;
        }
        reactor_sector = Some(target.location.sector);
    }
    let sector = reactor_sector?;
    let cause = format!(
        "the exit is too far from the reactor in sector {sector} for a countdown of {max_countdown} s"
    );
    Some(unfinishable(&cause).in_sector(sector))
}
