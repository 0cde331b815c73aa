//! The way to the next goal, kept up to date, for the guide and the autopilot.

use glam::Vec3;
use winze_map::Level;
use winze_map::reach::{FlowField, Goal, Objective, Situation};
use winze_map::tuning::TICKS_PER_SECOND;
use winze_world::{FaceId, Place};

use super::MineState;
use super::saved::{serialise_door_state, serialise_gates, serialise_keys};
use crate::{Archive, Collectible, PlayerId};

/// The way to a robot is found anew after this many ticks, and so is one that has been lost.
const REFRESH: u64 = 2 * TICKS_PER_SECOND as u64;
/// How far past a portal its way-point lies, in units, so that reaching it means having crossed.
const OVERSHOOT: f32 = 1.5;
/// Added to a way for each time that one of its portals has been given up on, in units.
const AVOID_PENALTY: f32 = 250.0;

#[derive(Clone, Debug, Default)]
pub struct Navigator {
    /// `None` if the mine cannot be finished from here.
    goal: Option<Goal>,
    field: FlowField,
    planned: Option<Planning>,
    avoided: Vec<FaceId>,
    /// The back of the door that the way counts on, for as long as that stands open.
    shot_open: Option<FaceId>,
}

/// The mine as it was when the way was found.
#[derive(Clone, Debug)]
struct Planning {
    route_revision: u32,
    tick: u64,
    situation: Situation,
    /// `None` is the mine's next goal.
    destination: Option<Place>,
}

/// What the planner needs to know of the mine as it is now, for one player.
pub(super) fn situation(level: &Level, mine: &MineState, player: PlayerId) -> Situation {
    let lying = mine.loot.items.iter().filter_map(|loot| {
        let Collectible::Pickup(pickup) = loot.item else { return None };
        Some(Goal::Fetch(Objective::Key(pickup.key()?), loot.body.place))
    });
    let carried = mine.robots.iter().filter_map(|robot| {
        let (item, _) = robot.drops.filter(|&(_, count)| count > 0)?;
        Some(Goal::Fetch(Objective::Carrier(item.key()?), robot.body.place))
    });
    let reactors =
        mine.reactors.iter().map(|reactor| Goal::Shoot(Objective::Reactor, reactor.body.place));
    let bosses = mine.robots.iter().filter(|robot| level.robot_kinds()[robot.kind].is_boss());
    let guardians =
        reactors.chain(bosses.map(|boss| Goal::Shoot(Objective::Boss, boss.body.place)));
    let situation = Situation {
        is_secret_closed: mine.objectives.is_secret_closed,
        ship: mine.players[player].ship.body.place,
        keys: mine.objectives.keys,
        doors: (0..level.door_defs().len() as u32).map(|gate| mine.doors.state(gate)).collect(),
        spent: mine.objectives.spent_triggers.clone(),
        keys_left: lying.chain(carried).collect(),
        guardians: guardians.filter(|_| mine.objectives.countdown.is_none()).collect(),
    };
    if mine.objectives.countdown.is_some() {
        situation
    } else {
        situation.or_with_boss_triggers(level)
    }
}

impl Navigator {
    pub fn goal(&self) -> Option<Goal> {
        self.goal
    }

    /// Keeps the way to the mine's next goal up to date.
    pub fn update(&mut self, level: &Level, mine: &MineState, player: PlayerId) {
        if self.take_note(level, mine, player) {
            self.find_way(level);
        }
    }

    /// The quick half of that. True if the mine has changed, and [`find_way`](Self::find_way) is due.
    pub fn take_note(&mut self, level: &Level, mine: &MineState, player: PlayerId) -> bool {
        let goal_moves = self.goal.is_some_and(|goal| {
            matches!(goal.objective(), Objective::Carrier(_) | Objective::Boss)
        });
        let is_off_the_way = self.distance(mine.players[player].ship.body.place).is_none();
        let is_current = self.planned.as_ref().is_some_and(|planned| {
            let is_due = (goal_moves || is_off_the_way) && mine.tick >= planned.tick + REFRESH;
            planned.route_revision == mine.objectives.route_revision && !is_due
        });
        let wanted = match self.goal.map(Goal::objective) {
            Some(Objective::DoorsBack(face)) => Some(face),
            _ => self.shot_open,
        };
        let is_open = |&face: &FaceId| {
            level.gate_side(face).is_some_and(|(gate, _)| mine.doors.is_opening(gate))
        };
        let shot_open = wanted.filter(is_open);
        let is_due = !is_current || shot_open != self.shot_open;
        if is_due {
            self.shot_open = shot_open;
            self.note_situation(level, mine, player, None);
        }
        is_due
    }

    /// The same for the way to a place of the pilot's own choosing.
    pub(super) fn head_for(
        &mut self,
        level: &Level,
        mine: &MineState,
        player: PlayerId,
        destination: Place,
    ) {
        let is_current = self.planned.as_ref().is_some_and(|planned| {
            planned.destination == Some(destination)
                && planned.route_revision == mine.objectives.route_revision
        });
        if !is_current {
            self.note_situation(level, mine, player, Some(destination));
            self.find_way(level);
        }
    }

    fn note_situation(
        &mut self,
        level: &Level,
        mine: &MineState,
        player: PlayerId,
        destination: Option<Place>,
    ) {
        let mut situation = situation(level, mine, player);
        if let Some((gate, _)) = self.shot_open.and_then(|face| level.gate_side(face)) {
            situation.doors[gate as usize].held_open = true;
        }
        self.planned = Some(Planning {
            route_revision: mine.objectives.route_revision,
            tick: mine.tick,
            situation,
            destination,
        });
    }

    pub fn find_way(&mut self, level: &Level) {
        let Some(Planning { situation, destination, .. }) = &self.planned else { return };
        let positions = if let Some(place) = *destination {
            self.goal = None;
            vec![(place, 0.0)]
        } else {
            self.goal = situation.plan(level).ok().map(|plan| plan.next);
            self.goal.map(|goal| goal.positions(level, situation)).unwrap_or_default()
        };
        let penalty = |face| {
            self.avoided.iter().filter(|&&avoided| avoided == face).count() as f32 * AVOID_PENALTY
        };
        self.field = FlowField::inward(level, &positions, |face| {
            Some(situation.crossing_cost(level, face)? + penalty(face))
        });
    }

    /// The way itself is not stored, only what it was found from.
    pub(super) fn serialise(&mut self, level: &Level, archive: &mut Archive) {
        let face = || FaceId { sector: 0, face: 0 };
        archive.list("avoided", &mut self.avoided, face, |face, archive| _ = archive.face(face));
        archive.optional("shot_open", &mut self.shot_open, face, |face, archive| {
            _ = archive.face(face)
        });
        let blank = || Planning {
            route_revision: 0,
            tick: 0,
            situation: Situation::at_start(level),
            destination: None,
        };
        archive.optional("planned", &mut self.planned, blank, |planning, archive| {
            archive.field("route_revision", &mut planning.route_revision);
            archive.count("tick", &mut planning.tick);
            archive.optional_place("destination", &mut planning.destination);
            let situation = &mut planning.situation;
            archive.place("ship", &mut situation.ship);
            serialise_keys(&mut situation.keys, archive);
            serialise_gates(
                level,
                &mut situation.doors,
                |state| state,
                archive,
                serialise_door_state,
            );
            archive.numbers("spent_triggers", &mut situation.spent);
            archive.field("secret_closed", &mut situation.is_secret_closed);
            for (name, goals) in
                [("keys_left", &mut situation.keys_left), ("guardians", &mut situation.guardians)]
            {
                archive.field(name, goals);
                for goal in goals {
                    match *goal {
                        Goal::Fetch(Objective::Key(_) | Objective::Carrier(_), place)
                        | Goal::Shoot(Objective::Reactor | Objective::Boss, place) => {
                            archive.require_sector(name, place.sector)
                        }
                        Goal::Cross(Objective::Boss, face) if level.map().has_face(face) => {}
                        _ => archive.require(name, false, "holds another kind of goal"),
                    }
                }
            }
        });
        if archive.has_read() {
            self.find_way(level);
        }
    }

    /// Looks for a way that does without this portal, if one is not much longer.
    pub fn avoid(&mut self, face: FaceId) {
        self.avoided.push(face);
        self.planned = None;
    }

    pub(super) fn forget_avoided(&mut self) {
        if !self.avoided.is_empty() {
            self.avoided.clear();
            self.planned = None;
        }
    }

    /// The length of the way to the goal.
    pub fn distance(&self, from: Place) -> Option<f32> {
        self.field.distance(from)
    }

    /// The points to fly through, each in the sector that it is flown to from, and with its portal.
    pub fn ahead<'a>(
        &'a self,
        level: &'a Level,
        from: Place,
    ) -> impl Iterator<Item = (Place, Option<FaceId>)> + 'a {
        let last = if let Some(Goal::Cross(_, face)) = self.goal { Some(face) } else { None };
        self.field.way(level, from.sector).scan(from.sector, move |sector, step| {
            let face = step.face.or(last);
            let shape = face.map(|face| level.world().face(face));
            let place = Place {
                sector: *sector,
                at: step.point - shape.map_or(Vec3::ZERO, |shape| shape.normal * OVERSHOOT),
            };
            *sector = shape.and_then(|shape| shape.link).map_or(*sector, |link| link.sector);
            Some((place, face))
        })
    }
}
