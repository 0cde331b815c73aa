//! The variables of a search, with an undo log, and the rules of play that change them.

use smallvec::SmallVec;
use winze_world::{CollisionMask, FaceId, GateId, SectorId};
use xxhash_rust::xxh3::xxh3_128;

use super::cells::CellId;
use super::graph::{Effect, Graph, Step, is_shutting};
use super::targets::{Reward, UNLIMITED_DAMAGE};
use crate::{Action, DoorState, Keys, Latch, Level};

bitflags::bitflags! {
    /// Ways of leaving the mine.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Exits: u8 {
        const ANY = 1;
        const AFTER_GUARDIAN = 2;
        const SECRET = 4;
    }
}

impl Exits {
    pub fn from_face(level: &Level, exit: FaceId, is_guardian_destroyed: bool) -> Self {
        let mut exits = Self::ANY;
        exits.set(Self::AFTER_GUARDIAN, is_guardian_destroyed);
        exits.set(Self::SECRET, level.is_secret_exit(exit));
        exits
    }
}

/// What a search starts from.
#[derive(Clone, Copy)]
pub struct Assumptions {
    pub keys: Keys,
    pub damage: u32,
    /// The ship never destroys the reactor or boss.
    pub spares_guardian: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Progress {
    pub keys: Keys,
    /// The damage that the ship can still deal.
    damage: u32,
    is_boss_generated: bool,
    pub is_guardian_destroyed: bool,
}

/// An entry of the undo log.
#[derive(Clone, Copy)]
pub enum Change {
    /// `shut_by` is the index of the trigger, if the change shut or locked the gate.
    Door { gate: GateId, previous: DoorState, shut_by: Option<u32> },
    /// An index into `State::is_used`.
    Used(usize),
}

#[derive(Clone, Copy)]
pub struct Checkpoint {
    log_length: usize,
    pub progress: Progress,
    hash: u128,
    pub opened_count: usize,
}

/// Why a transition was not performed.
pub enum Interruption {
    /// It may succeed after this gate, or else the [`Progress`], has changed.
    Blocked(Option<GateId>),
    /// The ship has left the mine. It may leave in another way after the [`Progress`] has changed.
    Exited(Exits),
    /// Its target is already complete.
    Redundant,
}

/// The result of a transition.
pub struct Movement {
    /// Where the ship ends.
    pub cell: CellId,
    /// No route has been lost by it, so the search need not try leaving it out.
    pub is_safe: bool,
    /// The gates that are open only until the transition ends.
    open_gates: SmallVec<[GateId; 4]>,
}

pub struct State<'a> {
    graph: &'a Graph<'a>,
    spares_guardian: bool,
    /// Nothing shuts and no damage is used up, so that what is reachable is overestimated.
    pub is_relaxed: bool,
    pub doors: Vec<DoorState>,
    /// For each trigger, whether it is spent; then for each target, whether it is collected.
    is_used: Vec<bool>,
    pub progress: Progress,
    /// A Zobrist hash of the changes to `doors` and `is_used`.
    hash: u128,
    /// How many changes by triggers have opened a gate.
    opened_count: usize,
    pub log: Vec<Change>,
    /// The name and sector of something that the damage supply was too small to destroy.
    pub indestructible: Option<(&'static str, SectorId)>,
}

impl<'a> State<'a> {
    pub fn new(graph: &'a Graph<'a>, assumptions: Assumptions) -> Self {
        let Assumptions { keys, damage, spares_guardian } = assumptions;
        Self {
            graph,
            spares_guardian,
            is_relaxed: false,
            doors: graph.level.door_defs().iter().map(|door_def| door_def.initial).collect(),
            is_used: vec![false; graph.trigger_effects.len() + graph.targets.len()],
            progress: Progress {
                keys,
                damage,
                is_boss_generated: false,
                is_guardian_destroyed: false,
            },
            hash: 0,
            opened_count: 0,
            log: Vec::new(),
            indestructible: None,
        }
    }

    /// Identifies all variables but the ship's position.
    pub fn get_key(&self) -> (u128, Progress) {
        (self.hash, self.progress)
    }

    pub fn get_checkpoint(&self) -> Checkpoint {
        let Self { progress, hash, opened_count, .. } = *self;
        Checkpoint { log_length: self.log.len(), progress, hash, opened_count }
    }

    pub fn list_changes_since(&self, checkpoint: Checkpoint) -> &[Change] {
        &self.log[checkpoint.log_length..]
    }

    pub fn roll_back(&mut self, checkpoint: Checkpoint) {
        for change in self.log.drain(checkpoint.log_length..).rev() {
            match change {
                Change::Door { gate, previous, .. } => self.doors[gate as usize] = previous,
                Change::Used(index) => self.is_used[index] = false,
            }
        }
        (self.progress, self.hash) = (checkpoint.progress, checkpoint.hash);
        self.opened_count = checkpoint.opened_count;
    }

    pub fn is_target_complete(&self, index: usize) -> bool {
        match self.graph.targets[index].reward {
            Reward::Key(key) => self.progress.keys.has(key),
            Reward::Damage(_) => self.is_used[self.graph.trigger_effects.len() + index],
            Reward::Trigger(trigger) => self.is_used[trigger as usize],
            Reward::Guardian => self.progress.is_guardian_destroyed || self.spares_guardian,
        }
    }

    /// Performs `steps` from `cell`. After an interruption the caller must roll back.
    pub fn perform(&mut self, cell: CellId, steps: &[Step]) -> Result<Movement, Interruption> {
        let mut movement = Movement { cell, is_safe: true, open_gates: SmallVec::new() };
        for &step in steps {
            match step {
                Step::Cross(face) => self.cross_face(face, &mut movement)?,
                Step::Open(face) => self.open_gate(face, &mut movement)?,
                Step::ShootThrough(face) if self.stops(face, CollisionMask::SHOTS) => {
                    self.open_gate(face, &mut movement)?
                }
                Step::RobotCross { face, opens_doors, is_patrol }
                    if self.stops(face, CollisionMask::BODIES) =>
                {
                    let is_drawn = is_patrol
                        || !self.stops(face, CollisionMask::SIGHT)
                        || !self.stops(face, CollisionMask::SOUND);
                    let Some((gate, side)) = self.graph.level.gate_side(face) else { continue };
                    let is_unlatched = self.doors[gate as usize].latches[side] == Latch::Free;
                    if !(opens_doors && is_drawn && is_unlatched) {
                        return Err(Interruption::Blocked(Some(gate)));
                    }
                    movement.open_gates.push(gate);
                }
                Step::ShootThrough(_) | Step::RobotCross { .. } => {}
                Step::Complete(index) => self.complete_target(index, &mut movement)?,
            }
        }
        Ok(movement)
    }

    /// Whether the gate in `face`, at rest, stops `mask` from that side.
    fn stops(&self, face: FaceId, mask: CollisionMask) -> bool {
        self.graph.level.gate_side(face).is_some_and(|(gate, side)| {
            let is_one_way = self.graph.level.door_def(gate).one_way[side].intersects(mask);
            let mask = if is_one_way { mask | CollisionMask::ONE_WAY } else { mask };
            self.doors[gate as usize].stops_at_rest().intersects(mask)
        })
    }

    fn is_sealed(&self, face: FaceId) -> bool {
        !self.progress.is_guardian_destroyed && self.graph.level.waits_for_guardian(face)
    }

    fn cross_face(&mut self, face: FaceId, movement: &mut Movement) -> Result<(), Interruption> {
        let level = self.graph.level;
        if self.graph.lethal_faces.contains(&face) {
            return Err(Interruption::Blocked(None));
        }
        self.open_gate(face, movement)?;
        let is_switch = level.is_switch(face) && !level.ruleset().switches_fire_on_crossing;
        if level.is_exit(face) && !is_switch && !self.is_sealed(face) {
            let exits = Exits::from_face(level, face, self.progress.is_guardian_destroyed);
            return Err(Interruption::Exited(exits));
        }
        if let Some(trigger) = level.map().face(face).trigger {
            self.fire_trigger(trigger, is_switch, movement);
        }
        movement.cell =
            self.graph.cells.get_face_cell(level.world().face(face).link.unwrap_or(face));
        Ok(())
    }

    fn open_gate(&mut self, face: FaceId, movement: &mut Movement) -> Result<(), Interruption> {
        let Some((gate, side)) = self.graph.level.gate_side(face) else { return Ok(()) };
        let (door, door_def) = (self.doors[gate as usize], self.graph.level.door_def(gate));
        if self.graph.is_always_open[gate as usize] || movement.open_gates.contains(&gate) {
            return Ok(());
        }
        let is_unlatched =
            door.latches[side].yields_to(self.progress.keys) && !self.is_sealed(face);
        if is_unlatched && door_def.shuts_again {
            movement.open_gates.push(gate);
            return Ok(());
        }
        if !self.stops(face, CollisionMask::BODIES) {
            return Ok(());
        }
        if !is_unlatched {
            let strength = door_def.strengths[side].filter(|_| door_def.can_break[side]);
            let strength = strength.ok_or(Interruption::Blocked(Some(gate)))?;
            if !self.spend_damage(strength.ceil() as u32, movement) {
                self.indestructible.get_or_insert(("blastable wall", face.sector));
                return Err(Interruption::Blocked(Some(gate)));
            }
        }
        self.set_door(gate, DoorState { held_open: true, ..door }, None);
        Ok(())
    }

    /// Returns false if the supply is less than `damage`.
    fn spend_damage(&mut self, damage: u32, movement: &mut Movement) -> bool {
        let supply = &mut self.progress.damage;
        let is_enough = *supply >= damage;
        if is_enough && damage > 0 && *supply != UNLIMITED_DAMAGE && !self.is_relaxed {
            *supply -= damage;
            movement.is_safe = false;
        }
        is_enough
    }

    fn complete_target(
        &mut self,
        index: usize,
        movement: &mut Movement,
    ) -> Result<(), Interruption> {
        let graph = self.graph;
        let target = &graph.targets[index];
        if self.is_target_complete(index) {
            return Err(Interruption::Redundant);
        }
        if target.is_generated && !self.progress.is_boss_generated {
            return Err(Interruption::Blocked(None));
        }
        if !self.spend_damage(target.hit_points, movement) {
            let name = match (target.reward, target.robot) {
                (Reward::Guardian, None) => "reactor",
                (Reward::Guardian, Some(_)) => "boss",
                (Reward::Key(_), _) => "robot that carries a key",
                _ => "robot that carries a weapon",
            };
            self.indestructible = Some((name, target.location.sector));
            return Err(Interruption::Blocked(None));
        }
        match target.reward {
            Reward::Key(key) => self.progress.keys.add(key),
            Reward::Damage(damage) => {
                self.progress.damage = self.progress.damage.saturating_add(damage);
                self.mark_used(graph.trigger_effects.len() + index);
            }
            Reward::Trigger(trigger) => self.fire_trigger(trigger, true, movement),
            Reward::Guardian => {
                self.progress.is_guardian_destroyed = true;
                movement.is_safe &= !graph.guardian_effect.is_contested;
                self.apply_effect(&graph.guardian_effect, None, movement);
            }
        }
        Ok(())
    }

    fn fire_trigger(&mut self, index: u32, is_switch: bool, movement: &mut Movement) {
        let graph = self.graph;
        let effect = &graph.trigger_effects[index as usize];
        if effect.is_empty() || self.is_used[index as usize] {
            return;
        }
        let trigger = &graph.level.map().triggers[index as usize];
        if (trigger.once || is_switch) && !trigger.ends_level() {
            self.mark_used(index as usize);
            movement.is_safe &= !effect.is_contested;
        }
        movement.is_safe &= !effect.shuts;
        self.progress.is_boss_generated |= effect.generates_boss;
        self.apply_effect(effect, Some(index), movement);
    }

    fn apply_effect(&mut self, effect: &Effect, trigger: Option<u32>, movement: &mut Movement) {
        for &(gate, side, action) in &effect.changes {
            let shuts = is_shutting(action);
            if shuts && self.is_relaxed {
                continue;
            }
            if action == Action::CloseDoors {
                movement.open_gates.retain(|open_gate| *open_gate != gate);
            }
            let mut door = self.doors[gate as usize];
            door.obey(self.graph.level.door_def(gate), side, action);
            self.opened_count += usize::from(!shuts && door != self.doors[gate as usize]);
            self.set_door(gate, door, trigger.filter(|_| shuts));
        }
    }

    fn set_door(&mut self, gate: GateId, door: DoorState, shut_by: Option<u32>) {
        let previous = std::mem::replace(&mut self.doors[gate as usize], door);
        if previous != door {
            self.hash ^= hash_door(gate, previous) ^ hash_door(gate, door);
            self.log.push(Change::Door { gate, previous, shut_by });
        }
    }

    fn mark_used(&mut self, index: usize) {
        self.is_used[index] = true;
        self.hash ^= xxh3_128(&(index as u32).to_le_bytes());
        self.log.push(Change::Used(index));
    }
}

fn hash_door(gate: GateId, door: DoorState) -> u128 {
    let [front, back] = door.latches.map(|latch| match latch {
        Latch::Free => 0,
        Latch::Locked => 1,
        Latch::Fixed => 2,
        Latch::Key(key) => 3 + key as u8,
    });
    let fields = [front, back, door.stops.bits(), door.held_open.into()];
    xxh3_128([gate.to_le_bytes(), fields].as_flattened())
}
