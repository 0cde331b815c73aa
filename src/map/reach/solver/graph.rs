//! A mine reduced to zones, in which the ship moves freely, and the transitions that start in each.

use std::collections::BTreeSet;

use glam::Vec3;
use smallvec::{SmallVec, smallvec};
use winze_world::{CollisionMask, FaceId, GateId, Place, SectorId};

use super::cells::{CellId, Cells};
use super::geometry::{find_gates_on_line, list_facing_sectors};
use super::state::Exits;
use super::targets::{Arsenal, Reward, Target, UNLIMITED_DAMAGE, list_targets};
use crate::reach::goal::TARGET_ROOM;
use crate::reach::{FlowField, Goal, Objective};
use crate::tuning::{PICKUP_RADIUS, SHIP, SUPPLY};
use crate::{Action, DoorState, Item, Keys, Level, Pickup};

pub type ZoneId = u32;
pub type Steps = SmallVec<[Step; 1]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// The ship flies out through a face, which fires its trigger.
    Cross(FaceId),
    /// The ship opens a gate by a touch or by shots. It stays open until the transition ends.
    Open(FaceId),
    /// A shot passes a gate, which earlier shots may have to open.
    ShootThrough(FaceId),
    /// A robot flies out through a face. Unless it patrols, it must perceive the ship through it.
    RobotCross { face: FaceId, opens_doors: bool, is_patrol: bool },
    /// The ship collects, destroys or hits the target with this index.
    Complete(usize),
}

/// Steps that are performed in one go, faster than a door shuts.
pub struct Transition {
    /// Where the ship starts.
    pub cell: CellId,
    pub steps: Steps,
}

/// What a trigger, or the destruction of the guardian, does to the gates that matter.
#[derive(Default)]
pub struct Effect {
    /// Each gate, its side and the action, in the order of play.
    pub changes: Vec<(GateId, usize, Action)>,
    pub generates_boss: bool,
    /// Some action of it shuts or locks a gate.
    pub shuts: bool,
    /// Some trigger shuts or locks a gate that it changes, so the time at which it fires matters.
    pub is_contested: bool,
}

impl Effect {
    fn new(level: &Level, actions: &[Action], targets: &[FaceId]) -> Self {
        let sides = || targets.iter().filter_map(|&target| level.gate_side(target));
        let actions = actions.iter().filter(|&&action| action.opens() || is_shutting(action));
        let changes =
            actions.flat_map(|&action| sides().map(move |(gate, side)| (gate, side, action)));
        Self { changes: changes.collect(), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && !self.generates_boss
    }

    pub fn is_useful(&self) -> bool {
        self.generates_boss || self.changes.iter().any(|&(.., action)| action.opens())
    }
}

pub fn is_shutting(action: Action) -> bool {
    matches!(action, Action::CloseDoors | Action::LockDoors | Action::RestoreWalls)
}

pub struct Graph<'a> {
    pub level: &'a Level,
    pub arsenal: Arsenal,
    pub targets: Vec<Target<'a>>,
    /// One for each trigger.
    pub trigger_effects: Vec<Effect>,
    pub guardian_effect: Effect,
    /// For each gate, whether it admits the ship from both sides in every state.
    pub is_always_open: Vec<bool>,
    /// For each gate, whether its two latches may differ.
    pub is_asymmetric: Vec<bool>,
    /// The faces whose trigger destroys the ship at every crossing.
    pub lethal_faces: BTreeSet<FaceId>,
    pub cells: Cells<'a>,
    /// The zone of each cell.
    pub zones: Vec<ZoneId>,
    pub transitions: Vec<Transition>,
    /// For each zone, the indices of the transitions that start in it.
    pub zone_transitions: Vec<Vec<usize>>,
    known_transitions: BTreeSet<(ZoneId, Steps)>,
}

impl<'a> Graph<'a> {
    /// Includes only crossings, and targets that the ship completes from beside them.
    pub fn new(level: &'a Level) -> Self {
        let arsenal = Arsenal::new(level);
        let mut effects = list_effects(level);
        let (is_always_open, is_asymmetric) = classify_gates(level, &arsenal, &effects);
        let mut is_shuttable = vec![false; is_always_open.len()];
        for effect in &mut effects {
            effect.changes.retain(|&(gate, ..)| !is_always_open[gate as usize]);
            for &(gate, ..) in effect.changes.iter().filter(|change| is_shutting(change.2)) {
                (effect.shuts, is_shuttable[gate as usize]) = (true, true);
            }
        }
        for effect in &mut effects {
            effect.is_contested =
                effect.changes.iter().any(|change| is_shuttable[change.0 as usize]);
        }
        let guardian_effect = effects.pop().unwrap_or_default();
        let targets = list_targets(level, &arsenal, &effects);
        let positions = targets.iter().filter_map(|target| find_nearest_position(level, target));
        let cells = Cells::new(level, [level.start().place].into_iter().chain(positions));
        let mut graph = Self {
            level,
            targets,
            cells,
            arsenal,
            trigger_effects: effects,
            guardian_effect,
            is_always_open,
            is_asymmetric,
            lethal_faces: list_lethal_faces(level),
            zones: Vec::new(),
            transitions: Vec::new(),
            zone_transitions: Vec::new(),
            known_transitions: BTreeSet::new(),
        };
        graph.assign_zones();
        graph.add_crossings();
        for index in 0..graph.targets.len() {
            if let Some((position, steps)) = graph.find_nearest_site(index) {
                graph.add_transition(graph.cells.find_position_cell(position), steps);
            }
        }
        graph
    }

    /// Whether the ship fits through `face` once all that can open is open.
    pub fn is_passable(&self, face: FaceId) -> bool {
        let waypoints = self.level.waypoints();
        waypoints.get_any_point(face).is_some()
            && !self.level.world().face(face).is_shut(&waypoints.gates, CollisionMask::BODIES)
    }

    /// Whether crossing `face` in either direction fires a trigger that matters.
    pub fn has_effect(&self, face: FaceId) -> bool {
        self.level.world().face(face).link.into_iter().chain([face]).any(|side| {
            let trigger = self.level.map().face(side).trigger;
            self.lethal_faces.contains(&side)
                || trigger.is_some_and(|index| !self.trigger_effects[index as usize].is_empty())
        })
    }

    /// Whether the state neither affects nor is affected by a crossing of `face`.
    pub fn is_free(&self, face: FaceId) -> bool {
        let gate = self.level.world().face(face).gate;
        gate.is_none_or(|gate| self.is_always_open[gate as usize] && !self.has_effect(face))
    }

    fn assign_zones(&mut self) {
        let world = self.level.world();
        let mut zones = vec![ZoneId::MAX; self.cells.sectors.len()];
        for seed in 0..zones.len() as CellId {
            if zones[seed as usize] != ZoneId::MAX {
                continue;
            }
            let (zone, mut stack) = (self.zone_transitions.len() as ZoneId, vec![seed]);
            self.zone_transitions.push(Vec::new());
            zones[seed as usize] = zone;
            while let Some(cell) = stack.pop() {
                for (face_id, face) in world.numbered_faces(self.cells.sectors[cell as usize]) {
                    if let Some(neighbour) = face.link.map(|back| self.cells.get_face_cell(back))
                        && zones[neighbour as usize] == ZoneId::MAX
                        && self.cells.get_face_cell(face_id) == cell
                        && self.is_passable(face_id)
                        && self.is_free(face_id)
                    {
                        zones[neighbour as usize] = zone;
                        stack.push(neighbour);
                    }
                }
            }
        }
        self.zones = zones;
    }

    fn add_crossings(&mut self) {
        let level = self.level;
        for (sides, door_def) in level.world().gates().iter().zip(level.door_defs()) {
            for &face in sides {
                if !self.is_passable(face) || self.is_free(face) {
                    continue;
                }
                let cell = self.cells.get_face_cell(face);
                self.add_transition(cell, smallvec![Step::Cross(face)]);
                if !door_def.shuts_again || door_def.is_blastable() {
                    self.add_transition(cell, smallvec![Step::Open(face)]);
                }
            }
        }
    }

    /// Whether the target at `index` can be completed anywhere in the zone of `cell`, in any state.
    pub fn has_unconditional_site(&self, cell: CellId, index: usize) -> bool {
        let steps = smallvec![Step::Complete(index)];
        self.known_transitions.contains(&(self.zones[cell as usize], steps))
    }

    /// Ignores a transition that the zone of `cell` already has.
    pub fn add_transition(&mut self, cell: CellId, steps: Steps) {
        let zone = self.zones[cell as usize];
        if self.known_transitions.insert((zone, steps.clone())) {
            self.zone_transitions[zone as usize].push(self.transitions.len());
            self.transitions.push(Transition { cell, steps });
        }
    }

    /// The ship's position nearest to the target at `index`, and the steps that complete it there.
    pub fn find_nearest_site(&self, index: usize) -> Option<(Place, Steps)> {
        let position = find_nearest_position(self.level, &self.targets[index])?;
        Some((position, self.find_target_steps(index, position)?))
    }

    /// How far from `target` the ship's centre may be to complete it, in units.
    fn get_range(&self, target: &Target) -> f32 {
        let touch_range = SHIP.radius + PICKUP_RADIUS;
        match target.reward {
            Reward::Key(_) | Reward::Damage(_) => touch_range,
            Reward::Trigger(_) => touch_range + self.arsenal.switch_range,
            Reward::Guardian => touch_range + self.arsenal.damage_range,
        }
    }

    /// A superset of the sectors from which `target` can be completed where it stands.
    pub fn list_sectors_in_range(&self, target: &Target) -> Vec<SectorId> {
        let (level, range) = (self.level, self.get_range(target));
        if target.is_collected() {
            let (gates, mask) = (&level.waypoints().gates, CollisionMask::BODIES);
            return level.world().sectors_touched(target.location, range, gates, mask).into_vec();
        }
        list_facing_sectors(level, target.location, range, |gate| {
            !self.is_always_open[gate as usize]
        })
    }

    /// The steps that complete the target at `index` from `position`, if it has a clear line.
    pub fn find_target_steps(&self, index: usize, position: Place) -> Option<Steps> {
        let target = &self.targets[index];
        if position.at.distance(target.location.at) >= self.get_range(target) {
            return None;
        }
        let mut steps = match target.is_collected() {
            true => {
                let line = [position, target.location];
                self.find_line_steps(line, CollisionMask::BODIES, Step::Open)?
            }
            false => self.find_shot_steps(position, target.location)?,
        };
        steps.push(Step::Complete(index));
        Some(steps)
    }

    /// The steps of a shot, if the line between `from` and `to` is wide enough for one.
    pub fn find_shot_steps(&self, from: Place, to: Place) -> Option<Steps> {
        /// The radius of a default flare, in units.
        const SHOT_RADIUS: f32 = 0.4;
        let steps = self.find_line_steps([from, to], CollisionMask::SHOTS, Step::ShootThrough)?;
        let motion = to.at.move_towards(from.at, TARGET_ROOM) - from.at;
        let (world, gates) = (self.level.world(), &self.level.waypoints().gates);
        let is_wide = motion == Vec3::ZERO
            || world.sweep(from, motion, SHOT_RADIUS, gates, CollisionMask::SHOTS).is_none();
        is_wide.then_some(steps)
    }

    fn find_line_steps(
        &self,
        [from, to]: [Place; 2],
        mask: CollisionMask,
        make_step: fn(FaceId) -> Step,
    ) -> Option<Steps> {
        let may_be_shut = |face: &FaceId| {
            self.level.gate_side(*face).is_some_and(|(gate, _)| !self.is_always_open[gate as usize])
        };
        let faces = find_gates_on_line(self.level, from, to, mask)?;
        Some(faces.into_iter().filter(may_be_shut).map(make_step).collect())
    }

    /// What performing `steps` counts towards the step limit.
    pub fn get_cost(&self, steps: &[Step]) -> usize {
        let get_change_count = |trigger: u32| self.trigger_effects[trigger as usize].changes.len();
        let change_counts = steps.iter().map(|step| match *step {
            Step::Cross(face) => self.level.map().face(face).trigger.map_or(0, get_change_count),
            Step::Complete(index) => match self.targets[index].reward {
                Reward::Trigger(trigger) => get_change_count(trigger),
                Reward::Guardian => self.guardian_effect.changes.len(),
                Reward::Key(_) | Reward::Damage(_) => 0,
            },
            _ => 0,
        });
        steps.len() + change_counts.sum::<usize>()
    }

    /// The shortest paths to an exit once all that can open is open.
    pub fn compute_exit_field(&self) -> FlowField {
        let get_end = |exit| (Goal::Cross(Objective::Exit, exit).place(self.level), 0.0);
        let ends = Vec::from_iter(self.level.exits().map(get_end));
        FlowField::inward(self.level, &ends, |face| self.is_passable(face).then_some(0.0))
    }

    /// The ways of leaving that the mine would offer if everything were reachable.
    pub fn list_existing_exits(&self) -> Exits {
        let has_guardian =
            self.targets.iter().any(|target| matches!(target.reward, Reward::Guardian));
        let exits = self.level.exits().map(|exit| Exits::from_face(self.level, exit, has_guardian));
        exits.fold(Exits::empty(), Exits::union)
    }
}

fn find_nearest_position(level: &Level, target: &Target) -> Option<Place> {
    level.world().make_room(target.location, SHIP.radius, &level.waypoints().gates)
}

/// One effect for each trigger, and then the guardian's.
fn list_effects(level: &Level) -> Vec<Effect> {
    let trigger_effects = level.map().triggers.iter().map(|trigger| match trigger.is_disabled {
        true => Effect::default(),
        false => Effect {
            generates_boss: level.starts_boss_generator(trigger),
            ..Effect::new(level, &trigger.actions, &trigger.targets)
        },
    });
    let guardian_targets = Vec::from_iter(level.opened_by_guardian());
    trigger_effects
        .chain([Effect::new(level, &[level.ruleset().guardian_action], &guardian_targets)])
        .collect()
}

/// Returns [`Graph::is_always_open`] and [`Graph::is_asymmetric`].
fn classify_gates(level: &Level, arsenal: &Arsenal, effects: &[Effect]) -> (Vec<bool>, Vec<bool>) {
    let initial_doors = || level.door_defs().iter().map(|door_def| door_def.initial);
    let mut worst_doors: Vec<DoorState> = initial_doors().collect();
    let mut is_asymmetric =
        Vec::from_iter(initial_doors().map(|door| door.latches[0] != door.latches[1]));
    for &(gate, side, action) in effects.iter().flat_map(|effect| &effect.changes) {
        if is_shutting(action) {
            worst_doors[gate as usize].obey(level.door_def(gate), side, action);
        }
        is_asymmetric[gate as usize] |= matches!(action, Action::LockDoors | Action::UnlockDoors);
    }
    let is_always_open = |(gate, (sides, door)): (GateId, (&[FaceId; 2], DoorState))| {
        let door_def = level.door_def(gate);
        (arsenal.initial_damage == UNLIMITED_DAMAGE || !door_def.is_blastable())
            && !sides.iter().any(|&side| level.is_exit(side))
            && (0..2).all(|side| door.admits(door_def, side, Keys::default()))
    };
    let gates = (0..).zip(level.world().gates().iter().zip(worst_doors));
    (gates.map(is_always_open).collect(), is_asymmetric)
}

/// A trap counts only if no invulnerability, from a pickup or from a respawn, gets the ship past it.
fn list_lethal_faces(level: &Level) -> BTreeSet<FaceId> {
    let (map, protection) = (level.map(), Item::Pickup(Pickup::Invulnerability));
    let offers_protection = map.things().any(|thing| thing.provides(protection));
    let protected_range = SUPPLY.spawn_protection * SHIP.get_max_speed();
    let is_lethal = |face: &FaceId| {
        let trigger = map.face(*face).trigger.map(|index| &map.triggers[index as usize]);
        trigger.is_some_and(|trigger| {
            trigger.actions.contains(&Action::DamageShields)
                && trigger.amount >= SHIP.max_shields
                && !(trigger.once || trigger.is_disabled || trigger.ends_level())
        }) && !offers_protection
            && !level.is_switch(*face)
            && level.world().face(*face).centre.distance(level.start().place.at) > protected_range
    };
    level.world().gates().iter().flatten().copied().filter(is_lethal).collect()
}
