//! What a map holds besides its shape. The enums' names are those of the `.mine` format.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};
use winze_world::{FaceId, Place, math};

use super::descent::Ids;
use super::{Colour, Habit, RobotKind, Route};

/// A place and a way of facing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub place: Place,
    pub forward: Vec3,
    pub up: Vec3,
}

impl Pose {
    /// The directions need not be of length 1, nor square to each other.
    #[inline]
    pub fn new(place: Place, forward: Vec3, up: Vec3) -> Self {
        Self { place, forward, up }
    }

    /// The same, but for a direction of length 0, which files hold and which becomes the usual one.
    #[inline]
    pub fn mended(place: Place, forward: Vec3, up: Vec3) -> Self {
        let or = |direction: Vec3, usual| if direction == Vec3::ZERO { usual } else { direction };
        Self::new(place, or(forward, Vec3::NEG_Z), or(up, Vec3::Y))
    }

    /// Where it is.
    #[inline]
    pub fn place(&self) -> Place {
        self.place
    }

    /// The rotation that takes -z to forward and +y to up.
    #[inline]
    pub fn orientation(&self) -> Quat {
        math::facing(self.forward, self.up)
    }
}

/// Something placed in the mine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing {
    pub item: Item,
    pub pose: Pose,
    pub habit: Habit,
    pub route: Route,
    /// What it leaves when destroyed, and how many.
    pub drops: Option<(Item, u8)>,
    pub ids: Ids,
}

impl Thing {
    /// A thing that drops nothing.
    pub fn new(item: Item, pose: Pose) -> Self {
        Self {
            item,
            pose,
            habit: Habit::Normal,
            route: Route::default(),
            drops: None,
            ids: Ids::default(),
        }
    }

    /// What it is.
    #[inline]
    pub fn item(&self) -> Item {
        self.item
    }

    /// Where it is, and which way it faces.
    #[inline]
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// How it spends its time, if it is a robot.
    #[inline]
    pub fn habit(&self) -> Habit {
        self.habit
    }

    /// What it leaves in play when it is destroyed, and how many. The count is never 0.
    pub(crate) fn get_drop(&self) -> Option<(Item, u8)> {
        let is_enemy = matches!(self.item, Item::Robot(kind) if kind != RobotKind::Guide);
        self.drops.filter(|&(_, count)| is_enemy && count > 0)
    }

    /// Whether it is `item`, or drops it.
    pub(crate) fn provides(&self, item: Item) -> bool {
        self.item == item || self.get_drop().is_some_and(|(dropped, _)| dropped == item)
    }

    /// The same thing, with another habit.
    #[must_use]
    #[inline]
    pub fn with_habit(self, habit: Habit) -> Self {
        Self { habit, ..self }
    }

    /// The same thing, leaving `count` of `item` when it is destroyed.
    #[must_use]
    #[inline]
    pub fn dropping(self, item: Item, count: u8) -> Self {
        Self { drops: Some((item, count)), ids: Ids { dropped: None, ..self.ids }, ..self }
    }
}

/// What a [`Thing`] is.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Item {
    /// A robot at its post.
    Robot(RobotKind),
    /// Something to collect.
    Pickup(Pickup),
    /// A miner to rescue.
    Hostage,
    /// The mine's reactor.
    Reactor,
    /// A proximity mine.
    Mine,
}

/// Something to collect.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[allow(missing_docs, reason = "the names say it all")]
#[serde(rename_all = "kebab-case")]
pub enum Pickup {
    Shield,
    Energy,
    Life,
    BlueKey,
    RedKey,
    GoldKey,
    Laser,
    QuadLaser,
    RapidGun,
    Ammo,
    Spread,
    Plasma,
    Charge,
    Rocket,
    RocketPack,
    Homing,
    HomingPack,
    Mines,
    Splitter,
    HeavyMissile,
    Cloak,
    Invulnerability,
    Afterburner,
    Headlight,
    FullMap,
    /// One of another game's that has no counterpart here.
    Other,
}

impl Pickup {
    #[inline]
    pub fn key(self) -> Option<Key> {
        [(Self::BlueKey, Key::Blue), (Self::RedKey, Key::Red), (Self::GoldKey, Key::Gold)]
            .into_iter()
            .find_map(|(pickup, key)| (pickup == self).then_some(key))
    }
}

impl Item {
    #[inline]
    pub fn is_boss(self) -> bool {
        matches!(self, Self::Robot(kind) if kind.is_boss())
    }

    #[inline]
    pub fn key(self) -> Option<Key> {
        if let Self::Pickup(pickup) = self { pickup.key() } else { None }
    }
}

/// A point of light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    pub place: Place,
    pub colour: Colour,
    pub power: f32,
    pub range: f32,
}

impl Lamp {
    /// A `power` of 1 lights a wall close by fully; the light ends at `range` units.
    #[inline]
    pub fn new(place: Place, colour: Colour, power: f32, range: f32) -> Self {
        Self { place, colour, power, range }
    }

    /// Where it is.
    #[inline]
    pub fn place(&self) -> Place {
        self.place
    }

    /// The colour of its light.
    #[inline]
    pub fn colour(&self) -> Colour {
        self.colour
    }

    /// 1 lights a wall close by fully.
    #[inline]
    pub fn power(&self) -> f32 {
        self.power
    }

    /// Where its light ends, in units.
    #[inline]
    pub fn range(&self) -> f32 {
        self.range
    }
}

/// The kinds of thing that can stand in a portal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum BarrierKind {
    /// Opens at a touch or a shot.
    Door,
    /// Gives way to enough shots.
    Blastable,
    /// Looks solid and is not.
    Illusion,
    /// Solid; a grate or a force field if its material is one.
    Wall,
}

/// The key that a door needs.
#[derive(
    Serialize,
    Deserialize,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[allow(missing_docs, reason = "the names say it all")]
#[serde(rename_all = "kebab-case")]
pub enum Key {
    Blue,
    Red,
    Gold,
}

/// One side of a door or wall in a portal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Barrier {
    pub kind: BarrierKind,
    pub key: Option<Key>,
    /// Only a trigger opens it.
    pub locked: bool,
    /// It starts open, destroyed or switched off.
    pub open: bool,
    /// A door that does not shut by itself.
    pub stays_open: bool,
    /// The damage that destroys a blastable wall.
    pub strength: f32,
}

impl Barrier {
    /// What it is.
    #[inline]
    pub fn kind(&self) -> BarrierKind {
        self.kind
    }

    /// The key that it needs.
    #[inline]
    pub fn key(&self) -> Option<Key> {
        self.key
    }

    /// Whether only a trigger or the reactor's end opens it.
    #[inline]
    pub fn is_locked(&self) -> bool {
        self.locked
    }

    /// Whether it starts open, destroyed or switched off.
    #[inline]
    pub fn starts_open(&self) -> bool {
        self.open
    }

    /// A door that needs a key.
    #[inline]
    pub fn keyed(key: Key) -> Self {
        Self { key: Some(key), ..BarrierKind::Door.into() }
    }

    /// A door that only a trigger opens; or, if it is an exit, the reactor's end.
    #[inline]
    pub fn locked() -> Self {
        Self { locked: true, ..BarrierKind::Door.into() }
    }
}

impl From<BarrierKind> for Barrier {
    fn from(kind: BarrierKind) -> Self {
        Self { kind, key: None, locked: false, open: false, stays_open: false, strength: 100.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Role {
    #[default]
    Plain,
    Recharge,
    Reactor,
    Generator,
}

/// What a trigger does.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    EnumString,
    IntoStaticStr,
    VariantNames,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Action {
    /// Ends the level.
    Exit,
    /// Ends the level, and leads to its secret one.
    SecretExit,
    /// Opens doors for good, and breaks blastable walls.
    OpenDoors,
    /// Shuts doors.
    CloseDoors,
    /// Lets doors open from the side that is named.
    UnlockDoors,
    /// Stops doors opening from the side that is named.
    LockDoors,
    /// Takes away barriers of any kind.
    RemoveWalls,
    /// Puts barriers back.
    RestoreWalls,
    /// Leaves barriers in sight, but lets everything through them.
    MakeIllusions,
    /// Hides illusions.
    IllusionsOff,
    /// Shows illusions again.
    IllusionsOn,
    /// Starts the generators in the targets' sectors.
    StartGenerators,
    /// Puts out the lamps on its targets, in a level of Descent's.
    LightsOff,
    /// Lights them again.
    LightsOn,
    /// Takes from the ship's shields.
    DamageShields,
    /// Takes from the ship's energy.
    DrainEnergy,
}

impl Action {
    /// Whether it acts on a door or a wall in a portal.
    pub(crate) fn needs_barrier(self) -> bool {
        self.opens()
            || matches!(
                self,
                Self::CloseDoors
                    | Self::LockDoors
                    | Self::RestoreWalls
                    | Self::IllusionsOff
                    | Self::IllusionsOn
            )
    }

    #[inline]
    pub fn has_targets(self) -> bool {
        !self.has_amount() && !matches!(self, Self::Exit | Self::SecretExit)
    }

    #[inline]
    pub fn has_amount(self) -> bool {
        matches!(self, Self::DamageShields | Self::DrainEnergy)
    }

    /// Whether it can open a way for the ship.
    pub fn opens(self) -> bool {
        matches!(
            self,
            Self::OpenDoors | Self::UnlockDoors | Self::RemoveWalls | Self::MakeIllusions
        )
    }
}

/// What happens when the ship flies through a face, or shoots the switch on it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trigger {
    pub actions: Vec<Action>,
    pub targets: Vec<FaceId>,
    pub once: bool,
    /// It never fires.
    pub is_disabled: bool,
    /// How much is damaged or drained.
    pub amount: f32,
    /// What the pilot is shown when it fires, or nothing.
    pub message: String,
    /// He is not told what it has done.
    pub is_silent: bool,
}

impl Trigger {
    /// What it does to each of its targets.
    #[inline]
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The faces that it acts on.
    #[inline]
    pub fn targets(&self) -> &[FaceId] {
        &self.targets
    }

    /// Whether it is spent once it has fired.
    #[inline]
    pub fn fires_once(&self) -> bool {
        self.once
    }

    /// Whether it is an exit or a secret exit.
    #[inline]
    pub fn ends_level(&self) -> bool {
        self.actions.iter().any(|action| matches!(action, Action::Exit | Action::SecretExit))
    }
}
