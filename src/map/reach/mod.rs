//! What a ship can reach. Robots have no access to it.
//!
//! The planner gives the guide and the autopilot their next goal. It is greedy, and avoids triggers
//! that shut gates where it can. The solver gives the checker its verdict, by a complete search.

mod blocker;
mod flow_field;
mod goal;
mod plan;
mod solver;
mod waypoints;

use winze_world::{FaceId, Gates, Place};

use super::{Action, DoorState, Item, Keys, Level};

pub use flow_field::FlowField;
pub use goal::{Goal, Objective};
pub use solver::{MAX_STEPS, Reachability, Verdict};
pub use waypoints::PortalWaypoints;

/// Everything that decides where a pilot can get to from now on.
#[derive(Clone, Debug)]
pub struct Situation {
    pub ship: Place,
    pub keys: Keys,
    /// For each gate.
    pub doors: Vec<DoorState>,
    /// For each trigger, whether it will never fire again.
    pub spent: Vec<bool>,
    /// The keys that are still to be had, loose or inside robots.
    pub keys_left: Vec<Goal>,
    /// The reactors or bosses, while the end of any one would open the exit.
    pub guardians: Vec<Goal>,
    /// The secret level has been destroyed, so that its exits lead nowhere.
    pub is_secret_closed: bool,
}

impl Situation {
    pub fn at_start(level: &Level) -> Self {
        let things = || level.map().things.iter();
        let loose = things().filter_map(|thing| {
            Some(Goal::Fetch(Objective::Key(thing.item.key()?), thing.pose.place))
        });
        let carried = things().filter_map(|thing| {
            let (item, _) = thing.get_drop()?;
            Some(Goal::Fetch(Objective::Carrier(item.key()?), thing.pose.place))
        });
        let guardians = level.guardians().map(|thing| {
            Goal::Shoot(
                if thing.item == Item::Reactor { Objective::Reactor } else { Objective::Boss },
                thing.pose.place,
            )
        });
        Self {
            ship: level.start().place,
            keys: Keys::default(),
            doors: level.door_defs().iter().map(|door_def| door_def.initial).collect(),
            spent: level.map().triggers.iter().map(|trigger| trigger.is_disabled).collect(),
            keys_left: loose.chain(carried).collect(),
            guardians: guardians.collect(),
            is_secret_closed: false,
        }
        .or_with_boss_triggers(level)
    }

    /// Where there is no guardian yet, the way to one is the trigger that has a boss made.
    pub fn or_with_boss_triggers(mut self, level: &Level) -> Self {
        if self.guardians.is_empty() {
            self.guardians.extend(level.boss_triggers().map(|face| match level.is_switch(face) {
                true => Goal::Shoot(Objective::Boss, level.in_front_of(face)),
                false => Goal::Cross(Objective::Boss, face),
            }));
        }
        self
    }

    /// Whether a face's gate, if it has one, lets the ship out through it.
    pub fn admits(&self, level: &Level, face: FaceId) -> bool {
        level.gate_side(face).is_none_or(|(gate, side)| {
            self.doors[gate as usize].admits(level.door_def(gate), side, self.keys)
        })
    }

    /// The gates once every door has come to rest.
    fn gates(&self) -> Gates {
        Gates::new(self.doors.iter().map(DoorState::stops_at_rest))
    }

    fn obey(&mut self, level: &Level, action: Action, targets: impl Iterator<Item = FaceId>) {
        for (gate, side) in targets.filter_map(|target| level.gate_side(target)) {
            self.doors[gate as usize].obey(level.door_def(gate), side, action);
        }
    }
}
