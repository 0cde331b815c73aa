//! Decides whether a mine can be finished, by a search of the states that play can reach.
//!
//! The planner only picks a pilot's next goal and ignores what shuts. This search also models
//! one-way doors, shutting and once-only triggers, weapon damage and robots that leave their posts.
//! `docs/engine.md` lists its assumptions.

mod cells;
mod detour;
mod diagnosis;
mod geometry;
mod graph;
mod remote;
mod search;
mod state;
mod targets;

use crate::{Keys, Level, Problem};
use graph::Graph;
use search::{Search, SearchResult};
use state::{Assumptions, Exits};

/// The limit on each phase of the analysis. A step is about one gate or target tried.
pub const MAX_STEPS: usize = 20_000_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Finishable,
    /// An exit is reachable, but not after the reactor or boss is destroyed.
    GuardianSpared,
    Unfinishable(Problem),
    /// The step limit was reached before a route was found or ruled out.
    Undecided,
    /// The mine has dogfight starts, and no exit or other objective.
    DogfightOnly,
}

#[derive(Debug)]
pub struct Reachability {
    pub verdict: Verdict,
    /// For each sector, false if the ship certainly cannot enter it.
    pub is_sector_reachable: Vec<bool>,
    /// False if the ship certainly cannot leave by a secret exit.
    pub is_secret_exit_reachable: bool,
}

impl Reachability {
    /// `max_steps` is [`MAX_STEPS`] outside tests.
    pub fn analyse(level: &Level, max_steps: usize) -> Self {
        let mut graph = Graph::new(level);
        let assumptions = Assumptions {
            keys: if level.is_dogfight_only() { Keys::ALL } else { Keys::default() },
            damage: graph.arsenal.initial_damage,
            spares_guardian: false,
        };
        let mut result = Search::run(&graph, assumptions, max_steps);
        // Lines of fire and robots' paths are costly, and can only add routes.
        let is_graph_sufficient = result.found_exits == graph.list_existing_exits()
            && result.closure.are_targets_complete
            && !graph.is_asymmetric.contains(&true);
        let mut is_graph_complete = true;
        if !is_graph_sufficient {
            is_graph_complete = remote::add_transitions(&mut graph, max_steps).is_some();
            result = Search::run(&graph, assumptions, max_steps);
        }
        let is_exhaustive = is_graph_complete && result.is_exhaustive;
        let possible_exits =
            if is_exhaustive { result.found_exits } else { graph.list_existing_exits() };
        let mut is_sector_reachable = vec![!is_graph_complete; level.world().sector_count()];
        for (&sector, &zone) in graph.cells.sectors.iter().zip(&graph.zones) {
            is_sector_reachable[sector as usize] |= result.closure.is_zone_reached[zone as usize];
        }
        Self {
            is_sector_reachable,
            is_secret_exit_reachable: possible_exits.contains(Exits::SECRET),
            verdict: get_verdict(&graph, assumptions, result, is_exhaustive, max_steps),
        }
    }
}

fn get_verdict(
    graph: &Graph,
    assumptions: Assumptions,
    result: SearchResult,
    is_exhaustive: bool,
    max_steps: usize,
) -> Verdict {
    if graph.level.is_dogfight_only() {
        return Verdict::DogfightOnly;
    }
    if result.found_exits.is_empty() {
        return match is_exhaustive {
            true => Verdict::Unfinishable(diagnosis::explain_failure(
                graph,
                assumptions,
                result,
                max_steps,
            )),
            false => Verdict::Undecided,
        };
    }
    if !result.found_exits.contains(Exits::AFTER_GUARDIAN) {
        let is_spared = is_exhaustive && graph.level.guardians().next().is_some();
        return if is_spared { Verdict::GuardianSpared } else { Verdict::Finishable };
    }
    let Some(problem) = diagnosis::find_impossible_escape(graph) else {
        return Verdict::Finishable;
    };
    let sparing =
        Search::run(graph, Assumptions { spares_guardian: true, ..assumptions }, max_steps);
    match (sparing.found_exits.is_empty(), sparing.is_exhaustive) {
        (false, _) => Verdict::GuardianSpared,
        (true, true) => Verdict::Unfinishable(problem),
        (true, false) => Verdict::Undecided,
    }
}

#[cfg(test)]
mod property_tests;
