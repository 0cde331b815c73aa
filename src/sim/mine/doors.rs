//! Doors that slide, and walls that break, vanish and come back.

use serde::Serialize;
use winze_map::tuning::{DOOR, TICK};
use winze_map::{Action, DoorState, Keys, Latch, Level};
use winze_world::math::Sphere;
use winze_world::{Body, CollisionMask, Contact, FaceId, GateId, Gates, Place};

use super::saved::{serialise_door_state, serialise_gates};
use crate::track::{Table, Track};
use crate::{Archive, Event};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Door {
    state: DoorState,
    /// From 0, shut, to 1.
    openness: f32,
    /// Seconds until it starts to shut, unless it is held open.
    hold: f32,
    is_opening: bool,
    damage: f32,
}

/// The state of every gate in the level.
#[derive(Clone, Debug, Serialize)]
pub struct Doors {
    doors: Vec<Door>,
    gates: Gates,
    /// The gates that are opening, shutting or waiting to shut, in order.
    moving: Vec<GateId>,
}

impl Door {
    fn at_rest(state: DoorState) -> Self {
        let openness = f32::from(state.held_open);
        Self { state, openness, hold: 0.0, is_opening: state.held_open, damage: 0.0 }
    }

    fn is_moving(&self) -> bool {
        self.openness != f32::from(self.state.held_open)
    }

    fn stops(&self) -> CollisionMask {
        self.state.stops.intersection(stopped_at(self.openness))
    }
}

impl Doors {
    pub(super) fn new(level: &Level) -> Self {
        let doors =
            level.door_defs().iter().map(|door_def| Door::at_rest(door_def.initial)).collect();
        Self { doors, gates: level.gates().clone(), moving: Vec::new() }
    }

    pub(super) fn serialise(&mut self, level: &Level, archive: &mut Archive) {
        serialise_gates(level, &mut self.doors, Door::at_rest, archive, |door, archive| {
            serialise_door_state(&mut door.state, archive);
            archive.capped("openness", &mut door.openness, 1.0);
            archive.field("shuts_in", &mut door.hold);
            archive.field("opening", &mut door.is_opening);
            archive.field("damage", &mut door.damage);
        });
        self.gates = Gates::new(self.doors.iter().map(Door::stops));
        let numbered = (0..).zip(&self.doors);
        self.moving = numbered.filter(|(_, door)| door.is_moving()).map(|(gate, _)| gate).collect();
    }

    pub(super) fn track(&mut self, track: &mut Track) {
        for (gate, door) in (0..).zip(&mut self.doors) {
            track.row(Table::Doors, gate, |row| {
                row.smooth(&mut door.openness, 1.0 / 64.0);
                door.openness = door.openness.clamp(0.0, 1.0);
                row.word(&mut door.state.latches);
                let mut stops = door.state.stops.bits();
                row.count(&mut stops);
                door.state.stops = CollisionMask::from_bits_truncate(stops);
            });
        }
        if track.is_reading() {
            self.gates = Gates::new(self.doors.iter().map(Door::stops));
        }
    }

    pub fn gates(&self) -> &Gates {
        &self.gates
    }

    /// From 0, shut, to 1.
    pub fn openness(&self, gate: GateId) -> f32 {
        self.doors[gate as usize].openness
    }

    /// What a blastable wall has taken.
    pub fn damage(&self, gate: GateId) -> f32 {
        self.doors[gate as usize].damage
    }

    pub(super) fn is_opening(&self, gate: GateId) -> bool {
        self.doors[gate as usize].is_opening
    }

    pub fn state(&self, gate: GateId) -> DoorState {
        self.doors[gate as usize].state
    }

    /// Moves a body for a tick, and returns the side of a gate that it ran into, if any.
    pub(super) fn slide(
        &self,
        level: &Level,
        body: &mut Body,
        mut on_contact: impl FnMut(&Contact, f32),
    ) -> Option<FaceId> {
        let mut touched = None;
        level.world().slide(body, TICK, &self.gates, |contact, speed| {
            touched =
                touched.or(contact.face.filter(|&face| level.world().face(face).gate.is_some()));
            on_contact(contact, speed);
        });
        touched
    }

    /// A touch or a shot on a face. If that is a door that stays shut, gives what holds it.
    pub(super) fn push(&mut self, level: &Level, face: FaceId, keys: Keys) -> Option<Latch> {
        let (gate, side) = level.gate_side(face)?;
        let door = &mut self.doors[gate as usize];
        let latch = door.state.latches[side];
        if !latch.yields_to(keys) {
            return Some(latch).filter(|_| latch != Latch::Fixed && !door.is_opening);
        }
        door.hold = DOOR.travel + DOOR.hold;
        door.state.held_open |= !level.door_def(gate).shuts_again;
        self.wake(gate);
        None
    }

    /// Harms a blastable wall, if a face has one.
    pub(super) fn damage_wall(&mut self, level: &Level, face: FaceId, damage: f32) {
        let Some((gate, side)) = level.gate_side(face) else { return };
        let door = &mut self.doors[gate as usize];
        door.damage += damage;
        if level.door_def(gate).strengths[side].is_some_and(|strength| door.damage >= strength) {
            door.state.held_open = true;
            self.wake(gate);
        }
    }

    /// A trigger's action on each of its targets. True if that changes anything.
    pub(super) fn obey_all(
        &mut self,
        level: &Level,
        action: Action,
        targets: impl Iterator<Item = FaceId>,
    ) -> bool {
        let mut changed = false;
        for target in targets {
            changed |= self.obey(level, action, target);
        }
        changed
    }

    fn obey(&mut self, level: &Level, action: Action, target: FaceId) -> bool {
        let Some((gate, side)) = level.gate_side(target) else { return false };
        let door = &mut self.doors[gate as usize];
        let before = door.state;
        door.state.obey(level.door_def(gate), side, action);
        if action == Action::CloseDoors {
            door.hold = 0.0;
        }
        self.wake(gate);
        self.state(gate) != before
    }

    fn wake(&mut self, gate: GateId) {
        if let Err(index) = self.moving.binary_search(&gate) {
            self.moving.insert(index, gate);
        }
    }

    /// `bodies_near` gives at least those that touch a sphere.
    pub(super) fn step<'a, Bodies: Iterator<Item = &'a Body>>(
        &mut self,
        level: &Level,
        bodies_near: impl Fn(Sphere) -> Bodies,
        events: &mut Vec<Event>,
    ) {
        let world = level.world();
        self.moving.retain(|&gate| {
            let (door, door_def) = (&mut self.doors[gate as usize], level.door_def(gate));
            door.hold = (door.hold - TICK).max(0.0);
            // Nothing turns solid round a body.
            let is_passable = !self.gates.stops(gate, CollisionMask::BODIES);
            let bounds = world.sector(world.gates()[gate as usize][0].sector).bounds;
            let in_doorway =
                |body: &Body| world.stands_in_gate(gate, body.place, body.radius + 0.1);
            let is_propped = is_passable
                && door.state.stops.intersects(CollisionMask::BODIES)
                && bodies_near(Sphere { radius: bounds.radius + 1.0, ..bounds }).any(in_doorway);
            if is_propped && !door.state.held_open {
                (door.hold, door.openness) =
                    (door.hold.max(DOOR.travel), door.openness.max(DOOR.passable));
            }

            let (opens, place) = (door.state.held_open || door.hold > 0.0, middle(level, gate));
            let was_opening = door.is_opening;
            door.is_opening = opens;
            match (was_opening, opens) {
                (false, true) if door_def.is_blastable() && door.state.held_open => {
                    door.openness = 1.0;
                    events.push(Event::WallBroken { place });
                }
                (false, true) => events.push(Event::DoorOpening { place }),
                (true, false) => events.push(Event::DoorShutting { place }),
                _ => {}
            }
            door.openness =
                (door.openness + if opens { TICK } else { -TICK } / DOOR.travel).clamp(0.0, 1.0);
            self.gates.set(gate, door.stops());
            door.is_moving()
        });
    }
}

fn stopped_at(openness: f32) -> CollisionMask {
    match openness {
        0.0 => CollisionMask::all(),
        _ if openness < DOOR.ajar => CollisionMask::SIGHT
            .union(CollisionMask::SOUND)
            .union(CollisionMask::SHOTS)
            .union(CollisionMask::BODIES),
        _ if openness < DOOR.passable => CollisionMask::BODIES,
        _ => CollisionMask::empty(),
    }
}

fn middle(level: &Level, gate: GateId) -> Place {
    let side = level.world().gates()[gate as usize][0];
    Place { sector: side.sector, at: level.world().face(side).centre }
}
