//! What stands in a gate, and what opens it. Play and the checker both go by these rules.

use serde::{Deserialize, Serialize};
use winze_world::CollisionMask;

use super::descent::frames_of;
use super::{Action, Barrier, BarrierKind, Face, Key, Ruleset, Surface};

/// What an illusion stops.
const VEIL: CollisionMask = CollisionMask::LIGHT.union(CollisionMask::SIGHT);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Keys(u8);

impl Keys {
    pub const ALL: Self = Self(0b111);

    #[inline]
    pub fn has(self, key: Key) -> bool {
        self.0 & 1 << key as u8 != 0
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub fn add(&mut self, key: Key) {
        self.0 |= 1 << key as u8;
    }

    #[inline]
    pub fn add_all(&mut self, others: Self) {
        self.0 |= others.0;
    }
}

/// How a gate answers a touch or a shot from one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Latch {
    Free,
    Key(Key),
    /// Only a trigger or the reactor's end opens it.
    Locked,
    /// It is no door.
    Fixed,
}

impl Latch {
    #[inline]
    pub fn yields_to(self, keys: Keys) -> bool {
        self == Self::Free || matches!(self, Self::Key(key) if keys.has(key))
    }
}

/// What never changes about one gate, both its sides taken together.
#[derive(Clone, Copy, Debug)]
pub struct DoorDef {
    /// Its state at the start.
    pub initial: DoorState,
    pub is_door: bool,
    pub shuts_again: bool,
    /// The damage that breaks it from each side, if any does.
    pub strengths: [Option<f32>; 2],
    /// Whether a pilot can be expected to break it from each side.
    pub can_break: [bool; 2],
    /// What only one side stops, for each side.
    pub one_way: [CollisionMask; 2],
    /// What it stops once a trigger has restored it.
    restored: CollisionMask,
    /// A trigger or the reactor's end acts on it.
    pub is_wired: bool,
}

/// What triggers can change about one gate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct DoorState {
    /// In the order of the gate's two sides.
    pub latches: [Latch; 2],
    /// What it stops while it is shut.
    pub stops: CollisionMask,
    /// It is open, broken or switched off, until a trigger says otherwise.
    pub held_open: bool,
}

impl DoorDef {
    pub fn of(sides: [&Face; 2], is_wired: bool, ruleset: &Ruleset) -> Self {
        let barriers = || sides.into_iter().filter_map(|face| Some((face.barrier?, face.surface)));
        let held_open = barriers().all(|(barrier, _)| barrier.open);
        let standing = || barriers().filter(|(barrier, _)| held_open || !barrier.open);
        let of_kind =
            |kind| standing().map(|(barrier, _)| barrier).find(|barrier| barrier.kind == kind);
        let each = || standing().map(|(barrier, surface)| stopped_by(barrier.kind, surface));
        let either = each().fold(CollisionMask::empty(), CollisionMask::union);
        let both =
            each().fold(either, CollisionMask::intersection) | (either & CollisionMask::BODIES);
        let (mut stops, mut one_way) = (either, [CollisionMask::empty(); 2]);
        if ruleset.barriers_act_per_face && both != either {
            stops = both | CollisionMask::ONE_WAY;
            for (only, own) in one_way.iter_mut().zip(each()) {
                *only = own - both - CollisionMask::SOUND;
            }
        }

        let latch = |barrier: Barrier| match barrier.kind {
            BarrierKind::Door if barrier.locked => Latch::Locked,
            BarrierKind::Door => barrier.key.map_or(Latch::Free, Latch::Key),
            // A wall that is solid from its other side only is a one-way door.
            kind if stops.intersects(CollisionMask::BODIES)
                && !held_open
                && (barrier.open || kind == BarrierKind::Illusion) =>
            {
                Latch::Free
            }
            _ => Latch::Fixed,
        };
        let latches = [0, 1].map(|side| {
            sides[side].barrier.or(sides[1 - side].barrier).map_or(Latch::Fixed, latch)
        });
        let door = of_kind(BarrierKind::Door);
        let shared_strength = of_kind(BarrierKind::Blastable).map(|wall| wall.strength);
        let strengths = sides.map(|side| match side.barrier {
            Some(own) if ruleset.walls_break_at_last_frame && shared_strength.is_some() => {
                get_strength_at_last_frame(side, own)
            }
            _ => shared_strength,
        });
        let can_break = |strength: f32| strength <= ruleset.max_breakable_strength;
        let solid = standing().map(|(_, surface)| stopped_by(BarrierKind::Wall, surface));
        let is_closed =
            ruleset.illusions_restore_as_walls && !stops.intersects(CollisionMask::BODIES);
        Self {
            initial: DoorState { latches, stops, held_open },
            is_door: door.is_some(),
            shuts_again: door.is_none_or(|door| !door.stays_open),
            strengths,
            can_break: strengths.map(|strength| strength.is_some_and(can_break)),
            one_way,
            restored: solid.filter(|_| is_closed).fold(stops, CollisionMask::union),
            is_wired,
        }
    }

    #[inline]
    pub fn is_blastable(&self) -> bool {
        self.strengths != [None; 2]
    }

    /// Whether there is any way to get the ship through it.
    pub fn can_open(&self) -> bool {
        let DoorState { latches, held_open, .. } = self.initial;
        held_open
            || self.is_wired
            || self.is_blastable()
            || latches.iter().any(|latch| matches!(latch, Latch::Free | Latch::Key(_)))
    }
}

impl DoorState {
    /// What it stops once it has come to rest.
    #[inline]
    pub fn stops_at_rest(&self) -> CollisionMask {
        if self.held_open { CollisionMask::empty() } else { self.stops }
    }

    /// Whether a pilot with these keys can get through from one side, by a touch or by shots.
    #[inline]
    pub fn admits(&self, door_def: &DoorDef, side: usize, keys: Keys) -> bool {
        !self.stops_at_rest().intersects(CollisionMask::BODIES)
            || door_def.can_break[side]
            || self.latches[side].yields_to(keys)
    }

    /// A trigger's action on one side of the gate. A door that a trigger opens stays open, so that
    /// it cannot shut a pilot in.
    pub fn obey(&mut self, door_def: &DoorDef, side: usize, action: Action) {
        let is_illusion = !self.stops.intersects(CollisionMask::BODIES);
        match action {
            Action::OpenDoors if door_def.is_door || door_def.is_blastable() => {
                self.held_open = true
            }
            Action::CloseDoors if door_def.is_door => self.held_open = false,
            Action::UnlockDoors if door_def.is_door => self.latches[side] = Latch::Free,
            Action::LockDoors if door_def.is_door => self.latches[side] = Latch::Locked,
            Action::RemoveWalls => self.held_open = true,
            Action::RestoreWalls => (self.held_open, self.stops) = (false, door_def.restored),
            Action::MakeIllusions => {
                (self.held_open, self.stops) = (false, self.stops.intersection(VEIL))
            }
            Action::IllusionsOff | Action::IllusionsOn if is_illusion => {
                self.held_open = action == Action::IllusionsOff
            }
            _ => {}
        }
    }
}

/// Descent's wall breaks as it would show its last frame, which is just past all but one frame's share of 100.
fn get_strength_at_last_frame(face: &Face, barrier: Barrier) -> Option<f32> {
    let frames = frames_of(face.skin.as_ref().and_then(|skin| skin.animation));
    let strength = (barrier.strength - 100.0 / f32::from(frames)).max(0.0) + 0.01;
    (barrier.kind == BarrierKind::Blastable).then_some(strength)
}

fn stopped_by(kind: BarrierKind, surface: Surface) -> CollisionMask {
    let stops = match kind {
        BarrierKind::Illusion if surface.is_see_through() => CollisionMask::empty(),
        BarrierKind::Illusion => VEIL,
        // Real levels put switches behind force fields, to be shot through them.
        BarrierKind::Wall if surface.is_see_through() => CollisionMask::BODIES,
        _ if surface.is_see_through() => CollisionMask::BODIES.union(CollisionMask::SHOTS),
        _ => CollisionMask::all() - CollisionMask::ONE_WAY,
    };
    if surface.passes_light() { stops - CollisionMask::LIGHT } else { stops }
}
