//! Says what a level holds, what is wrong with it, and whether it can be finished.

use serde::Serialize;

use super::descent::fit;
use super::reach::{MAX_STEPS, Situation, Verdict};
use super::{
    Action, Item, Level, Map, MapError, Pickup, Problem, ProblemKind, RobotKind, Role, Severity,
    Thing,
};
use crate::tuning::{DEFAULT_DIFFICULTY, SHIP};

/// What the file holds, before any repair.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Counts {
    pub sectors: usize,
    /// Linked pairs of faces.
    pub portals: usize,
    pub robots: usize,
    pub hostages: usize,
    pub reactors: usize,
    pub pickups: usize,
    pub triggers: usize,
}

impl Counts {
    pub fn of(map: &Map) -> Self {
        let things =
            |is: fn(Item) -> bool| map.things.iter().filter(|thing| is(thing.item)).count();
        Self {
            sectors: map.sectors.len(),
            portals: map.all_faces().filter(|(_, face)| face.link.is_some()).count() / 2,
            robots: things(|item| matches!(item, Item::Robot(_))),
            hostages: things(|item| item == Item::Hostage),
            reactors: things(|item| item == Item::Reactor),
            pickups: things(|item| matches!(item, Item::Pickup(_))),
            triggers: map.triggers.len(),
        }
    }
}

/// The checker's findings about one level, as `winze check` prints them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    pub name: String,
    /// `mine` or `arena`; `None` for a level that was refused.
    pub kind: Option<&'static str>,
    #[serde(flatten)]
    pub counts: Counts,
    /// How many sectors share their space with another.
    pub overlapping: usize,
    /// Whether the exit can be reached. It is also true with a [`ProblemKind::Undecided`] warning.
    pub finishable: bool,
    /// Whether the mine is made for dogfights alone, so that it needs no exit.
    pub dogfight_only: bool,
    /// The repairs that were made on loading come first.
    pub problems: Vec<Problem>,
}

impl Level {
    /// Runs the checker.
    pub fn check(&self) -> Report {
        Report::of(self.map().title(), self)
    }
}

impl Report {
    pub fn of(name: &str, level: &Level) -> Self {
        // An arena whose starts are not linked is refused.
        let (finishable, caveat) =
            if level.layout().is_some() { (true, None) } else { verdict(level) };
        let blocked_face = caveat.as_ref().and_then(Problem::get_face);
        // The level can be played even if it cannot be exported.
        let export_problems = (level.map().keeps_to.into_iter())
            .flat_map(|edition| fit::problems(level.map(), edition))
            .map(|problem| problem.as_warning());
        let warnings = level
            .problems()
            .iter()
            .cloned()
            .chain(without_counterpart(level))
            .chain(idle_wiring(level.map()))
            .chain(if level.layout().is_some() {
                Vec::new()
            } else {
                super::oversights::find(level, blocked_face)
            })
            .chain(export_problems)
            .chain(caveat);
        Self {
            name: name.to_owned(),
            kind: Some(if level.layout().is_some() { "arena" } else { "mine" }),
            counts: level.counts(),
            overlapping: level
                .world()
                .sector_ids()
                .filter(|&sector| !level.world().overlapping(sector).is_empty())
                .count(),
            finishable,
            dogfight_only: level.is_dogfight_only(),
            problems: warnings.collect(),
        }
    }

    pub fn is_playable(&self) -> bool {
        self.problems.iter().all(|problem| problem.severity != Severity::Error)
    }

    /// Whether each problem, if there is any, is a prop that the ship can fly round.
    #[cfg(any(test, feature = "testing"))]
    pub fn has_only_detour_warnings(&self) -> bool {
        self.problems.iter().all(|problem| problem.message.ends_with("has to fly round it"))
    }

    /// For a level that its mission declares to be for dogfights: it needs no reachable exit.
    pub fn mark_dogfight_only(&mut self) {
        self.dogfight_only |= !self.finishable;
        self.problems.retain(|problem| problem.kind != ProblemKind::Unfinishable);
    }

    /// The verdict on a playable mine, as a predicate such as `can be finished`.
    pub fn describe_verdict(&self) -> &'static str {
        if self.dogfight_only {
            "is for dogfights"
        } else if self.problems.iter().any(|problem| problem.kind == ProblemKind::Undecided) {
            "may or may not be finishable"
        } else if self.finishable {
            "can be finished"
        } else {
            "cannot be finished"
        }
    }

    pub fn refusal(name: &str, error: &MapError) -> Self {
        let problems = error.problems().to_vec();
        Self {
            name: name.to_owned(),
            kind: None,
            counts: Counts::default(),
            overlapping: 0,
            finishable: false,
            dogfight_only: false,
            problems,
        }
    }
}

/// What a mine holds that takes no part in play.
fn without_counterpart(level: &Level) -> impl Iterator<Item = Problem> {
    let (map, ruleset) = (level.map(), level.ruleset());
    let is_other = |item| item == Item::Pickup(Pickup::Other);
    let is_light = |action: &Action| matches!(action, Action::LightsOff | Action::LightsOn);
    let counts = [
        (
            map.things.iter().filter(|thing| is_other(thing.item)).count(),
            "pickups that have no counterpart, and give energy",
        ),
        (
            map.things
                .iter()
                .filter(|thing| {
                    !ruleset.has_guide_robot && thing.item == Item::Robot(RobotKind::Guide)
                })
                .count(),
            "guide robots, which are left out",
        ),
        (
            map.triggers
                .iter()
                .filter(|trigger| {
                    !ruleset.has_switchable_lights && trigger.actions.iter().any(is_light)
                })
                .count(),
            "triggers for lights, which stay as they are",
        ),
    ];
    counts
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, what)| Problem::warning(ProblemKind::Ignored, format!("{what}: {count}")))
}

/// A warning for each trigger whose targets are all of the wrong kind for it.
fn idle_wiring(map: &Map) -> impl Iterator<Item = Problem> {
    (0..).zip(&map.triggers).filter_map(|(number, trigger)| {
        let sector = trigger.targets.first()?.sector;
        let has_generator = (trigger.targets.iter())
            .any(|target| map.sectors[target.sector as usize].role == Role::Generator);
        let mut sides = trigger
            .targets
            .iter()
            .flat_map(|&target| map.back_of(target).into_iter().chain([target]));
        let lack = if trigger.actions.contains(&Action::StartGenerators) {
            (!has_generator).then_some("generator")
        } else {
            (trigger.actions.iter().any(|action| action.needs_barrier())
                && sides.all(|side| map.face(side).barrier.is_none()))
            .then_some("barrier")
        }?;
        let message =
            format!("trigger {number} has no {lack} to act on at its target in sector {sector}");
        Some(Problem::warning(ProblemKind::IdleTrigger, message).in_sector(sector))
    })
}

/// Whether a mine can be finished, and any warning about that.
fn verdict(level: &Level) -> (bool, Option<Problem>) {
    match &level.get_reachability().verdict {
        Verdict::Finishable => (true, check_countdown(level)),
        Verdict::Unfinishable(problem) => (false, Some(problem.clone())),
        Verdict::DogfightOnly => (false, None),
        Verdict::GuardianSpared => {
            let message = "it can be finished only by leaving its reactor or boss standing";
            let spared = |guardian: &Thing| {
                Problem::warning(ProblemKind::GuardianSpared, message)
                    .in_sector(guardian.pose.place.sector)
            };
            (true, level.guardians().next().map(spared))
        }
        Verdict::Undecided => {
            let message = format!(
                "it is unknown whether it can be finished: the search reached its limit of {MAX_STEPS} steps"
            );
            (true, Some(Problem::warning(ProblemKind::Undecided, message)))
        }
    }
}

/// A warning if the guide's route from the reactor or boss takes longer than the countdown.
fn check_countdown(level: &Level) -> Option<Problem> {
    let start = Some(Situation::at_start(level)).filter(|start| !start.guardians.is_empty())?;
    let needed = start.plan(level).ok()?.escape? / SHIP.get_axis_speed();
    let (allowed, sector) = (level.countdown(DEFAULT_DIFFICULTY), level.exits().next()?.sector);
    let message = format!(
        "the escape to the exit in sector {sector} takes about {needed:.0} s, and the countdown gives {allowed:.0}"
    );
    (needed > allowed)
        .then(|| Problem::warning(ProblemKind::CountdownTooShort, message).in_sector(sector))
}
