//! A depth-first search of a mine's states.
//!
//! Each state is first saturated: the ship floods the zones that it can return from, and performs
//! every transition that loses no route. The search branches only on the remaining transitions, so
//! a mine in which nothing shuts and no door is one-way has a single state.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use winze_world::{GateId, SectorId};

use super::cells::CellId;
use super::graph::{Graph, Step, Transition, ZoneId};
use super::state::{Assumptions, Change, Checkpoint, Exits, Interruption, Progress, State};
use crate::DoorState;
use crate::reach::FlowField;

/// What storing one state counts as, in steps. It bounds the memory of a search to about 100 MB.
const STEPS_PER_STATE: usize = 40;
/// The number of log entries or doors whose copying counts as one step.
const COPIES_PER_STEP: usize = 32;

/// A copy of a state, from which a failure is explained.
pub struct Snapshot {
    pub sector: SectorId,
    pub progress: Progress,
    pub doors: Vec<DoorState>,
    pub log: Vec<Change>,
}

/// All that is reachable from the start if nothing shuts and the ship can always return.
pub struct Closure {
    pub exits: Exits,
    pub is_zone_reached: Vec<bool>,
    pub are_targets_complete: bool,
    pub snapshot: Snapshot,
}

pub struct SearchResult {
    pub closure: Closure,
    pub found_exits: Exits,
    /// False if the step limit ended the search.
    pub is_exhaustive: bool,
    /// The state with the most progress, other than the first.
    pub best_state: Option<Snapshot>,
    /// See [`State::indestructible`].
    pub indestructible: Option<(&'static str, SectorId)>,
}

/// The result of saturating a state.
struct Region {
    exits: Exits,
    min_zone: ZoneId,
    /// The transitions that are possible but may lose a route.
    branches: BTreeSet<usize>,
}

struct Frame {
    checkpoint: Checkpoint,
    cell: CellId,
    /// The next is last.
    branches: Vec<usize>,
    tried_count: usize,
}

/// Whether the guardian is destroyed, the key count, the gates opened, and the distance to an exit.
type Rank = (bool, u32, usize, Reverse<u32>);

pub struct Search<'a> {
    graph: &'a Graph<'a>,
    state: State<'a>,
    step_count: usize,
    max_steps: usize,
    /// For each zone, the value of `flood_count` when a flood last entered it.
    zone_stamps: Vec<u32>,
    flood_count: u32,
    /// For each transition, how often the search has branched on it.
    branch_counts: Vec<u32>,
    visited: FxHashSet<((u128, Progress), ZoneId)>,
    found_exits: Exits,
    best_state: Option<(Rank, Snapshot)>,
    exit_field: OnceCell<FlowField>,
}

impl<'a> Search<'a> {
    /// Searches until every way of leaving that the closure allows is found or ruled out.
    pub fn run(graph: &'a Graph<'a>, assumptions: Assumptions, max_steps: usize) -> SearchResult {
        let mut search = Self {
            graph,
            state: State::new(graph, assumptions),
            step_count: 0,
            max_steps,
            zone_stamps: vec![0; graph.zone_transitions.len()],
            flood_count: 0,
            branch_counts: vec![0; graph.transitions.len()],
            visited: FxHashSet::default(),
            found_exits: Exits::empty(),
            best_state: None,
            exit_field: OnceCell::new(),
        };
        let start = graph.cells.find_position_cell(graph.level.start().place);
        let closure = search.compute_closure(start);
        search.explore_states(start, closure.exits);
        SearchResult {
            closure,
            found_exits: search.found_exits,
            is_exhaustive: search.has_steps_left(),
            best_state: search.best_state.map(|(_, snapshot)| snapshot),
            indestructible: search.state.indestructible,
        }
    }

    fn has_steps_left(&self) -> bool {
        self.step_count <= self.max_steps
    }

    fn compute_closure(&mut self, start: CellId) -> Closure {
        let checkpoint = self.state.get_checkpoint();
        let exits = self.saturate(start, true).exits;
        let is_truncated = !self.has_steps_left();
        let closure = Closure {
            exits,
            is_zone_reached: self
                .zone_stamps
                .iter()
                .map(|&stamp| stamp != 0 || is_truncated)
                .collect(),
            are_targets_complete: (0..self.graph.targets.len())
                .all(|index| self.state.is_target_complete(index)),
            snapshot: self.take_snapshot(start),
        };
        self.state.roll_back(checkpoint);
        closure
    }

    fn explore_states(&mut self, start: CellId, possible_exits: Exits) {
        let graph = self.graph;
        let mut stack = Vec::from_iter(self.expand_state(start));
        // Pruning is optional, so it may use only a part of the limit.
        let mut pruning_steps = 0;
        while let Some(frame) =
            stack.last_mut().filter(|_| !self.found_exits.contains(possible_exits))
        {
            if !self.has_steps_left() {
                return;
            }
            self.state.roll_back(frame.checkpoint);
            frame.tried_count += 1;
            // After one branch has failed, test whether the closure leaves the others a chance.
            if frame.tried_count == 2
                && !frame.branches.is_empty()
                && pruning_steps < self.max_steps / 4
            {
                let steps_before = self.step_count;
                let exits = self.saturate(frame.cell, true).exits;
                self.state.roll_back(frame.checkpoint);
                pruning_steps += self.step_count - steps_before;
                if self.found_exits.contains(exits) {
                    frame.branches.clear();
                }
            }
            let Some(index) = frame.branches.pop() else {
                stack.pop();
                continue;
            };
            self.branch_counts[index] += 1;
            self.state.is_relaxed = false;
            let Transition { cell, steps } = &graph.transitions[index];
            self.step_count += graph.get_cost(steps);
            if let Ok(movement) = self.state.perform(*cell, steps)
                && let Some(frame) = self.expand_state(movement.cell)
            {
                self.record_progress(movement.cell);
                stack.push(frame);
            }
        }
    }

    /// Saturates the present state with the ship in `cell`. Returns `None` if it was seen before.
    fn expand_state(&mut self, cell: CellId) -> Option<Frame> {
        let unsaturated_key = (self.state.get_key(), self.graph.zones[cell as usize]);
        if !self.visited.insert(unsaturated_key) {
            return None;
        }
        self.step_count += STEPS_PER_STATE;
        let region = self.saturate(cell, false);
        self.found_exits |= region.exits;
        let key = (self.state.get_key(), region.min_zone);
        if key != unsaturated_key && !self.visited.insert(key) {
            return None;
        }
        // The least used transitions are tried first, since they lead to new parts of the mine.
        let mut branches = Vec::from_iter(region.branches);
        branches.sort_by_key(|&index| Reverse(self.branch_counts[index]));
        Some(Frame { checkpoint: self.state.get_checkpoint(), cell, branches, tried_count: 0 })
    }

    /// Floods from `start` and performs every safe transition; if `is_relaxed`, every transition.
    fn saturate(&mut self, start: CellId, is_relaxed: bool) -> Region {
        let graph = self.graph;
        self.state.is_relaxed = is_relaxed;
        self.flood_count += 1;
        let mut region =
            Region { exits: Exits::empty(), min_zone: ZoneId::MAX, branches: BTreeSet::new() };
        let mut pending = Vec::new();
        // Transitions to retry after their gate changes. All are retried after the progress does.
        let mut waiting = BTreeMap::<Option<GateId>, Vec<usize>>::new();
        self.enter_zone(start, &mut region, &mut pending);
        while let Some(index) = pending.pop().filter(|_| self.has_steps_left()) {
            let (transition, checkpoint) = (&graph.transitions[index], self.state.get_checkpoint());
            self.step_count += graph.get_cost(&transition.steps);
            let dependency = match self.try_safe_transition(transition) {
                Ok(Some(cell)) => {
                    region.branches.remove(&index);
                    self.enter_zone(cell, &mut region, &mut pending);
                    if self.state.progress != checkpoint.progress {
                        pending.extend(std::mem::take(&mut waiting).into_values().flatten());
                    }
                    for change in self.state.list_changes_since(checkpoint) {
                        if let Change::Door { gate, .. } = *change {
                            pending.extend(waiting.remove(&Some(gate)).unwrap_or_default());
                        }
                    }
                    continue;
                }
                Ok(None) => {
                    region.branches.insert(index);
                    // A one-way door may yet become two-way.
                    Some(match transition.steps[0] {
                        Step::Cross(face) => graph.level.world().face(face).gate,
                        _ => None,
                    })
                }
                Err(Interruption::Blocked(gate)) => Some(gate),
                Err(Interruption::Exited(exits)) => {
                    region.exits |= exits;
                    Some(None)
                }
                Err(Interruption::Redundant) => None,
            };
            self.state.roll_back(checkpoint);
            if let Some(gate) = dependency {
                waiting.entry(gate).or_default().push(index);
            }
        }
        region
    }

    /// Performs `transition`. Returns the cell that it reaches, or `None` if it may lose a route.
    fn try_safe_transition(
        &mut self,
        transition: &Transition,
    ) -> Result<Option<CellId>, Interruption> {
        let graph = self.graph;
        let movement = self.state.perform(transition.cell, &transition.steps)?;
        let stays_in_zone =
            graph.zones[movement.cell as usize] == graph.zones[transition.cell as usize];
        let is_safe = match transition.steps[..] {
            _ if self.state.is_relaxed => true,
            _ if !movement.is_safe || stays_in_zone => movement.is_safe,
            [Step::Cross(face)] => graph.level.world().face(face).link.is_some_and(|back| {
                let reverse = self.state.perform(movement.cell, &[Step::Cross(back)]);
                reverse.is_ok_and(|reverse| reverse.is_safe)
            }),
            _ => false,
        };
        Ok(is_safe.then_some(movement.cell))
    }

    fn enter_zone(&mut self, cell: CellId, region: &mut Region, pending: &mut Vec<usize>) {
        let zone = self.graph.zones[cell as usize];
        let stamp = std::mem::replace(&mut self.zone_stamps[zone as usize], self.flood_count);
        if stamp != self.flood_count {
            region.min_zone = region.min_zone.min(zone);
            pending.extend(&self.graph.zone_transitions[zone as usize]);
        }
    }

    /// Replaces `best_state` by the present one if that ranks higher.
    fn record_progress(&mut self, cell: CellId) {
        let (level, checkpoint) = (self.graph.level, self.state.get_checkpoint());
        let field = self.exit_field.get_or_init(|| self.graph.compute_exit_field());
        let centre = level.world().centre(self.graph.cells.sectors[cell as usize]);
        let distance = field.distance(centre).unwrap_or(f32::INFINITY);
        let rank = (
            checkpoint.progress.is_guardian_destroyed,
            checkpoint.progress.keys.count(),
            checkpoint.opened_count,
            Reverse(distance.to_bits()),
        );
        if self.best_state.as_ref().is_none_or(|(best_rank, _)| rank > *best_rank) {
            self.step_count += (self.state.doors.len() + self.state.log.len()) / COPIES_PER_STEP;
            self.best_state = Some((rank, self.take_snapshot(cell)));
        }
    }

    fn take_snapshot(&self, cell: CellId) -> Snapshot {
        let State { progress, doors, log, .. } = &self.state;
        let sector = self.graph.cells.sectors[cell as usize];
        Snapshot { sector, progress: *progress, doors: doors.clone(), log: log.clone() }
    }
}
