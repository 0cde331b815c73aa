//! Says what keeps a mine from being finished.

use winze_world::FaceId;
use winze_world::math::{nearest_on_segment, polygon};

use super::{FlowField, Goal, Objective, Situation};
use crate::tuning::SHIP;
use crate::{Key, Latch, Level, Problem, ProblemKind};

/// What each kind of obstacle counts as, in units, in the search for the way that was meant.
const DOOR_COST: f32 = 2e3;
const GAP_COST: f32 = 5e3;
const WALL_COST: f32 = 2e4;

pub(super) fn unfinishable(cause: &str) -> Problem {
    Problem::warning(ProblemKind::Unfinishable, format!("it cannot be finished: {cause}"))
}

impl Level {
    /// For a portal that the ship cannot pass: the nearest solid prop, if the portal itself is wide
    /// enough. The result names it, as in `the tank (prop 3)`.
    pub(crate) fn describe_blocking_prop(&self, portal: FaceId) -> Option<String> {
        let (world, props) = (self.world(), &self.map().props);
        let face = world.face(portal);
        let is_clear =
            |(a, b)| nearest_on_segment(face.centre, a, b).distance(face.centre) > SHIP.radius;
        if !polygon::edges(world.corners(face)).all(is_clear) {
            return None;
        }
        let sides = face.link.into_iter().chain([portal]);
        let nearby_props = sides.flat_map(|side| self.props_in(side.sector));
        let index = (nearby_props.filter(|&index| props[index as usize].kind.is_solid()))
            .min_by_key(|&index| {
                props[index as usize].bounds().centre.distance(face.centre).to_bits()
            })?;
        Some(format!("the {} (prop {index})", <&str>::from(props[index as usize].kind)))
    }
}

impl Situation {
    /// `self` has everything open that can be opened.
    pub(super) fn blocker(&self, level: &Level, guardians: &[Goal], exits: &[Goal]) -> Problem {
        let field = FlowField::outward(level, self.ship, |face| {
            Some(self.obstacle(level, face).map_or(0.0, |(cost, _)| cost))
        });
        let (name, goals) = match guardians.first().map(|goal| goal.objective()) {
            Some(Objective::Boss) => ("the boss", guardians),
            Some(_) => ("the reactor", guardians),
            None => ("the exit", exits),
        };
        let Some(face) = self.first_obstacle(level, &field, goals) else {
            let sector = goals.first().map_or(0, |goal| goal.place(level).sector);
            let cause = format!(
                "{name} is in a part of the mine that the ship cannot get to, in sector {sector}"
            );
            return unfinishable(&cause).in_sector(sector);
        };
        let cause = format!("the way to {name} is barred by {}", self.describe(level, face));
        if let Some(Latch::Key(key)) = self.latch(level, face) {
            return self.missing_key(level, &field, key, face, &cause);
        }
        if level.guardians().next().is_none() && level.map().reactor_opens.contains(&face) {
            return unfinishable(&format!(
                "{cause}: it waits for a reactor, and the mine has none"
            ))
            .on_face(face);
        }
        unfinishable(&cause).on_face(face)
    }

    /// Adds to `cause` why the key to `door` cannot be had.
    fn missing_key(
        &self,
        level: &Level,
        field: &FlowField,
        key: Key,
        door: FaceId,
        cause: &str,
    ) -> Problem {
        let is_it = |goal: &Goal| {
            [Objective::Key(key), Objective::Carrier(key)].contains(&goal.objective())
        };
        let keys: Vec<Goal> = self.keys_left.iter().copied().filter(is_it).collect();
        let Some(sector) = keys.first().map(|key| key.place(level).sector) else {
            return unfinishable(&format!("{cause}, and the mine has no such key")).on_face(door);
        };
        let obstacle = self.first_obstacle(level, field, &keys);
        let plight = match obstacle {
            Some(face) if face == door => "behind that same door".into(),
            Some(face) => format!("behind {}", self.describe(level, face)),
            None => "out of reach".into(),
        };
        let problem =
            unfinishable(&format!("{cause}, and its key, in sector {sector}, is {plight}"));
        match obstacle {
            Some(face) if face != door => problem.on_face(face),
            _ => problem.in_sector(sector),
        }
    }

    fn first_obstacle(&self, level: &Level, field: &FlowField, goals: &[Goal]) -> Option<FaceId> {
        let reached =
            goals.iter().filter_map(|&goal| Some((goal, field.distance(goal.place(level))?)));
        let (goal, _) = reached.min_by_key(|(_, distance)| distance.to_bits())?;
        let own = if let Goal::Cross(_, face) = goal { Some(face) } else { None };
        let backward = own
            .into_iter()
            .chain(field.way(level, goal.place(level).sector).filter_map(|step| step.face));
        backward.filter(|&face| self.obstacle(level, face).is_some()).last()
    }

    fn latch(&self, level: &Level, face: FaceId) -> Option<Latch> {
        let (gate, side) = level.gate_side(face).filter(|_| !self.admits(level, face))?;
        Some(self.doors[gate as usize].latches[side])
    }

    fn obstacle(&self, level: &Level, face: FaceId) -> Option<(f32, String)> {
        match self.latch(level, face) {
            Some(Latch::Key(key)) => Some((DOOR_COST, format!("the {} door", <&str>::from(key)))),
            Some(Latch::Locked) => {
                Some((DOOR_COST, "a locked door that nothing within reach opens".into()))
            }
            Some(_) => Some((WALL_COST, "a wall or grate".into())),
            None if level.waypoints().point(face).is_some() => None,
            None => Some((GAP_COST, "a gap too narrow for the ship".into())),
        }
    }

    fn describe(&self, level: &Level, face: FaceId) -> String {
        let prop = level.describe_blocking_prop(face).filter(|_| self.admits(level, face));
        let what = match prop {
            Some(prop) => format!("{prop}, a prop that leaves the ship no room"),
            None => self.obstacle(level, face).map(|(_, what)| what).unwrap_or_default(),
        };
        format!("{what} at face {} of sector {}", face.face, face.sector)
    }
}
