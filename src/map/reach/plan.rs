//! Works out whether a mine can be finished, and what to do first.
//!
//! It floods the mine from the ship, does everything that the flood reaches, and floods on from what
//! that has opened, until nothing more opens. Each gate remembers the subgoal that opened it, and each
//! sector the gates on its way. That tells which subgoals the reactor and the exit need.

use winze_world::{FaceId, GateId, Place, SectorId};

use super::blocker::unfinishable;
use super::goal::{self, Goal, Objective};
use super::{FlowField, Situation};
use crate::{Action, Latch, Level, Problem};

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub next: Goal,
    /// The length of the way from the reactor or boss to the exit, if the plan has that run.
    pub escape: Option<f32>,
}

/// A goal that has been found within reach.
struct Subgoal {
    goal: Goal,
    position: Place,
    distance: f32,
    /// The milestones that open the way to it.
    needs: Vec<usize>,
}

/// A subgoal that has been done, or with no goal a gate that has been passed. Ways share the
/// milestones of their common part, so no way is gone over twice.
struct Milestone {
    goal: Option<Goal>,
    /// Earlier milestones.
    needs: Vec<usize>,
}

/// The ways from the ship so far.
struct Frontier {
    field: FlowField,
    /// For each sector, the last milestone on its way.
    milestones: Vec<Option<usize>>,
}

struct Search<'a> {
    level: &'a Level,
    situation: Situation,
    milestones: Vec<Milestone>,
    /// For each side of each gate, the milestone that opened it.
    openers: Vec<[Option<usize>; 2]>,
    /// Such a door soon shuts again, so it is the last thing to be tried.
    shoots_backs_of_doors: bool,
}

impl Situation {
    /// The error says what blocks the way. An ordinary exit comes before a secret one.
    pub fn plan(&self, level: &Level) -> Result<Plan, Problem> {
        let exits = |secret: bool| -> Vec<Goal> {
            let faces = level.exits().filter(|&face| level.is_secret_exit(face) == secret);
            faces.map(|face| Goal::Cross(Objective::Exit, face)).collect()
        };
        let ordinary = exits(false);
        let secret = if self.is_secret_closed { Vec::new() } else { exits(true) };
        let plan = self.plan_for(level, &ordinary, false).or_else(|cause| {
            let has_backs = goal::backs_of_doors(level, self).next().is_some();
            let by_backs = has_backs.then(|| self.plan_for(level, &ordinary, true).ok()).flatten();
            by_backs
                .map_or_else(|| self.plan_for(level, &secret, false), Ok)
                .map_err(|other| if ordinary.is_empty() { other } else { cause })
        })?;
        Ok(Plan { next: self.way_to_a_key_for_later(level).unwrap_or(plan.next), ..plan })
    }

    /// The keys of a secret level of Descent II are for the level that it is visited from.
    fn way_to_a_key_for_later(&self, level: &Level) -> Option<Goal> {
        if !level.ruleset().is_reenterable_secret {
            return None;
        }
        let is_new = |goal: &Goal| match goal.objective() {
            Objective::Key(key) | Objective::Carrier(key) => !self.keys.has(key),
            _ => false,
        };
        let mut search = Search::new(level, self, false);
        let key = search.reach(&Vec::from_iter(self.keys_left.iter().copied().filter(is_new)))?;
        Some(search.first_needed(&key.needs).unwrap_or(key.goal))
    }

    fn plan_for(&self, level: &Level, exits: &[Goal], shoots_backs: bool) -> Result<Plan, Problem> {
        if exits.is_empty() {
            return Err(unfinishable("there is no exit"));
        }
        let mut search = Search::new(level, self, shoots_backs);
        let guardian = search.reach_with_exits_sealed(&self.guardians);
        let Some(guardian) = guardian else {
            let exit = search
                .reach(exits)
                .ok_or_else(|| search.situation.blocker(level, &self.guardians, exits))?;
            return Ok(Plan {
                next: search.first_needed(&exit.needs).unwrap_or(exit.goal),
                escape: None,
            });
        };

        // Whatever shortens the escape is done before the countdown begins.
        search.reach(&[]);
        let (peaceful_exit, before) = (search.reach(exits), search.milestones.len());
        search.situation.ship = guardian.position;
        let (goal, mut needs) = (guardian.goal, guardian.needs.clone());
        search.perform(guardian);
        match (search.reach(exits), peaceful_exit) {
            (Some(exit), _) => {
                needs.extend(
                    search
                        .all_needed(&exit.needs)
                        .into_iter()
                        .filter(|&milestone| milestone < before),
                );
                Ok(Plan {
                    next: search.first_needed(&needs).unwrap_or(goal),
                    escape: Some(exit.distance),
                })
            }
            (None, Some(exit)) => Ok(Plan {
                next: search.first_needed(&exit.needs).unwrap_or(exit.goal),
                escape: None,
            }),
            (None, None) => Err(search.situation.blocker(level, &[], exits)),
        }
    }
}

impl<'a> Search<'a> {
    fn new(level: &'a Level, situation: &Situation, shoots_backs_of_doors: bool) -> Self {
        let openers = vec![[None; 2]; situation.doors.len()];
        Self {
            level,
            situation: situation.clone(),
            milestones: Vec::new(),
            openers,
            shoots_backs_of_doors,
        }
    }

    /// Opens more and more of the mine, until one of `targets` is within reach.
    fn reach(&mut self, targets: &[Goal]) -> Option<Subgoal> {
        let (level, nearest_first) = (self.level, |subgoal: &Subgoal| subgoal.distance.to_bits());
        let mut frontier = Frontier {
            field: FlowField::starting_at(level, self.situation.ship),
            milestones: vec![None; level.world().sector_count()],
        };
        let keys = self.situation.keys_left.iter().copied();
        let goals = Vec::from_iter(
            targets.iter().copied().chain(keys).chain(goal::triggers(level, &self.situation)),
        );
        let watched = |(number, goal): (usize, &Goal)| {
            goal.vicinity(level).into_iter().map(move |sector| (sector, number))
        };
        let mut watchers = Vec::from_iter(goals.iter().enumerate().flat_map(watched));
        watchers.sort_unstable();

        let (mut changed, mut tries_all) = (vec![self.situation.ship.sector], false);
        loop {
            self.advance(&mut frontier, &mut changed);
            // Only the goals near what has changed are tried, and all once more before giving up.
            let mut due = Vec::from_iter(0..if tries_all { goals.len() } else { 0 });
            for sector in changed.drain(..) {
                let first = watchers.partition_point(|own| own.0 < sector);
                due.extend(
                    watchers[first..].iter().take_while(|own| own.0 == sector).map(|own| own.1),
                );
            }
            due.sort_unstable();
            due.dedup();
            let (wanted, others) =
                due.split_at(due.partition_point(|&number| number < targets.len()));
            let find = |goal| self.find(&frontier, goal);
            if let Some(subgoal) =
                wanted.iter().filter_map(|&number| find(goals[number])).min_by_key(nearest_first)
            {
                return Some(subgoal);
            }
            let undone =
                others.iter().map(|&number| goals[number]).filter(|&goal| self.is_undone(goal));
            let mut found = Vec::from_iter(undone.filter_map(find));
            if found.is_empty() && tries_all {
                if self.shoots_backs_of_doors && !targets.is_empty() {
                    found.extend(goal::backs_of_doors(level, &self.situation).filter_map(find));
                }
                if found.is_empty() {
                    return None;
                }
            }
            tries_all = found.is_empty();
            found.sort_by_key(nearest_first);
            for gate in found.into_iter().flat_map(|subgoal| self.perform(subgoal)) {
                changed.extend(level.world().gates()[gate as usize].map(|side| side.sector));
            }
            changed.sort_unstable();
            changed.dedup();
        }
    }

    /// Floods on from the `changed` sectors, and adds to them those that get a new way.
    fn advance(&mut self, frontier: &mut Frontier, changed: &mut Vec<SectorId>) {
        let Self { level, situation, milestones, openers, .. } = self;
        let (cost, sources) = (|face| situation.crossing_cost(level, face), changed.clone());
        frontier.field.extend(level, &sources, cost, |sector, step| {
            changed.push(sector);
            let Some(face) = step.face else { return };
            let mut last = frontier.milestones[face.sector as usize];
            if let Some(opener) = opener(level, openers, face) {
                milestones.push(Milestone {
                    goal: None,
                    needs: last.into_iter().chain([opener]).collect(),
                });
                last = Some(milestones.len() - 1);
            }
            frontier.milestones[sector as usize] = last;
        });
    }

    fn is_undone(&self, goal: Goal) -> bool {
        match goal.objective() {
            Objective::Trigger(number) | Objective::Switch(number) => {
                !self.situation.spent[number as usize]
            }
            _ => self.situation.keys_left.contains(&goal),
        }
    }

    /// An exit's door would wait for the end of a guardian, so the way to one cannot be through it.
    fn reach_with_exits_sealed(&mut self, guardians: &[Goal]) -> Option<Subgoal> {
        let level = self.level;
        let exits =
            level.exits().filter(|&exit| !guardians.is_empty() && !level.is_secret_exit(exit));
        let seal = |(gate, side): (u32, usize)| {
            let latch = &mut self.situation.doors[gate as usize].latches[side];
            (gate, side, std::mem::replace(latch, Latch::Locked))
        };
        let sealed: Vec<_> = exits.filter_map(|exit| level.gate_side(exit)).map(seal).collect();
        let subgoal = self.reach(guardians);
        for (gate, side, own) in sealed {
            let latch = &mut self.situation.doors[gate as usize].latches[side];
            if *latch == Latch::Locked {
                *latch = own;
            }
        }
        subgoal
    }

    fn find(&self, Frontier { field, milestones }: &Frontier, goal: Goal) -> Option<Subgoal> {
        let (level, positions) = (self.level, goal.positions(self.level, &self.situation));
        let reached = positions
            .into_iter()
            .filter_map(|(position, cost)| Some((position, field.distance(position)? + cost)));
        let (position, distance) = reached.min_by_key(|(_, distance)| distance.to_bits())?;
        let last_leg = match goal {
            Goal::Cross(_, face) => [face].into_iter().collect(),
            Goal::Fetch(_, target) | Goal::Shoot(_, target) => {
                level.world().gates_crossed(position, target.at)
            }
        };
        let openers = last_leg.into_iter().filter_map(|face| opener(level, &self.openers, face));
        Some(Subgoal {
            goal,
            position,
            distance,
            needs: openers.chain(milestones[position.sector as usize]).collect(),
        })
    }

    /// Does only what a subgoal opens, and notes what that is. Gives the gates that may have changed.
    fn perform(&mut self, subgoal: Subgoal) -> Vec<GateId> {
        let (level, situation) = (self.level, &mut self.situation);
        let (mut actions, mut targets, mut gates) = (Vec::new(), Vec::new(), Vec::new());
        let mut new_key = None;
        match subgoal.goal.objective() {
            Objective::Key(key) | Objective::Carrier(key) => {
                situation.keys_left.retain(|&other| other != subgoal.goal);
                new_key = Some(key).filter(|&key| !situation.keys.has(key));
                gates.extend(new_key.iter().flat_map(|_| 0..situation.doors.len() as GateId));
            }
            Objective::Trigger(number) | Objective::Switch(number) => {
                let trigger = &level.map().triggers[number as usize];
                situation.spent[number as usize] = true;
                actions.extend(trigger.actions.iter().filter(|action| action.opens()));
                targets.clone_from(&trigger.targets);
            }
            Objective::Reactor | Objective::Boss => {
                (actions, targets) =
                    (vec![level.ruleset().guardian_action], level.opened_by_guardian().collect())
            }
            Objective::DoorsBack(face) => {
                (actions, targets) = (vec![Action::OpenDoors], vec![face])
            }
            Objective::Exit => {}
        }
        gates.extend(targets.iter().filter_map(|&target| level.world().face(target).gate));
        let admitted = |situation: &Situation, gate: GateId| {
            level.world().gates()[gate as usize].map(|face| situation.admits(level, face))
        };
        let before = Vec::from_iter(gates.iter().map(|&gate| admitted(situation, gate)));

        new_key.into_iter().for_each(|key| situation.keys.add(key));
        for action in actions {
            situation.obey(level, action, targets.iter().copied());
        }
        for (&gate, before) in gates.iter().zip(before) {
            let now = admitted(situation, gate);
            for side in (0..2).filter(|&side| now[side] && !before[side]) {
                self.openers[gate as usize][side] = Some(self.milestones.len());
            }
        }
        self.milestones.push(Milestone { goal: Some(subgoal.goal), needs: subgoal.needs });
        gates
    }

    /// These milestones and all that they need, the earliest first.
    fn all_needed(&self, needs: &[usize]) -> Vec<usize> {
        let mut needed = vec![false; self.milestones.len()];
        needs.iter().for_each(|&milestone| needed[milestone] = true);
        for (number, milestone) in self.milestones.iter().enumerate().rev() {
            if needed[number] {
                milestone.needs.iter().for_each(|&earlier| needed[earlier] = true);
            }
        }
        (0..needed.len()).filter(|&number| needed[number]).collect()
    }

    fn first_needed(&self, needs: &[usize]) -> Option<Goal> {
        self.all_needed(needs).into_iter().find_map(|number| self.milestones[number].goal)
    }
}

fn opener(level: &Level, openers: &[[Option<usize>; 2]], face: FaceId) -> Option<usize> {
    level.gate_side(face).and_then(|(gate, side)| openers[gate as usize][side])
}
