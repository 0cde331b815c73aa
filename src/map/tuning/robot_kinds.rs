//! The tables of the robot kinds and the weapons that one level knows.

use std::ops::Index;
use std::sync::LazyLock;

use serde::Serialize;
use strum::IntoEnumIterator;

use super::{RobotKind, RobotTuning, ShotKind, ShotTuning};

#[derive(Clone, Debug)]
pub struct Kinds {
    pub robots: RobotKinds,
    pub weapons: Weapons,
}

#[derive(Clone, Debug)]
pub struct WeaponDef {
    pub name: String,
    /// The built-in weapon that it behaves and sounds like.
    pub kind: ShotKind,
    pub tuning: ShotTuning,
    /// As `0xRRGGBB`. `None` is its kind's own.
    pub colour: Option<u32>,
}

/// The built-in weapons come first, in the order of [`ShotKind`].
#[derive(Clone, Debug)]
pub struct Weapons(Vec<WeaponDef>);

/// A kind's place in its level's [`RobotKinds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
pub struct KindId(u16);

#[derive(Clone, Debug)]
pub struct RobotDef {
    /// As in saves and replays.
    pub name: String,
    /// The built-in kind that it sounds like, and fights as if that is a boss.
    pub archetype: RobotKind,
    /// The built-in kind that it looks like.
    pub model: RobotKind,
    /// Of its armour, as `0xRRGGBB`. `None` is its model's own.
    pub colour: Option<u32>,
    pub tuning: RobotTuning,
    pub descent: Option<DescentRobot>,
}

/// Which of Descent's robots a kind stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DescentRobot {
    pub id: u8,
    /// The texture that covers it in place of its own.
    pub texture: Option<u16>,
}

/// The built-in kinds come first, in the order of [`RobotKind`].
#[derive(Clone, Debug)]
pub struct RobotKinds(Vec<RobotDef>);

impl RobotDef {
    /// It has the name and the look of a built-in kind.
    #[inline]
    pub fn of(kind: RobotKind, tuning: RobotTuning) -> Self {
        let name = <&str>::from(kind).into();
        Self { name, archetype: kind, model: kind, colour: None, tuning, descent: None }
    }

    /// What a player and a trace call it.
    #[inline]
    pub fn label(&self) -> &str {
        if self.descent.is_some() { self.archetype.into() } else { &self.name }
    }

    /// A boss's end starts the countdown.
    #[inline]
    pub fn is_boss(&self) -> bool {
        self.tuning.boss.is_some()
    }
}

impl From<RobotKind> for KindId {
    fn from(kind: RobotKind) -> Self {
        Self(kind as u16)
    }
}

impl KindId {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Kinds {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Kinds> = LazyLock::new(|| {
            let robots = RobotKind::iter().map(|kind| RobotDef::of(kind, RobotTuning::default()));
            let weapons = ShotKind::iter().map(|kind| WeaponDef {
                name: <&str>::from(kind).into(),
                kind,
                tuning: ShotTuning::default(),
                colour: None,
            });
            let blank =
                Kinds { robots: RobotKinds(robots.collect()), weapons: Weapons(weapons.collect()) };
            blank.with_file(include_str!("kinds.toml")).expect("every test reads it")
        });
        &BUILT_IN
    }
}

impl Weapons {
    /// `variant` is the number of one that a file of kinds has added.
    #[inline]
    pub fn get(&self, kind: ShotKind, variant: Option<u8>) -> &WeaponDef {
        let own = variant.and_then(|number| self.0.get(usize::from(number)));
        own.filter(|own| own.kind == kind).unwrap_or(&self.0[kind as usize])
    }

    pub fn iter(&self) -> impl Iterator<Item = &WeaponDef> {
        self.0.iter()
    }

    /// Adds a weapon, or replaces the one of the same name. Gives its number.
    pub(super) fn define(&mut self, def: WeaponDef) -> usize {
        let number = self.0.iter().position(|own| own.name == def.name).unwrap_or(self.0.len());
        self.0.splice(number..self.0.len().min(number + 1), [def]);
        number
    }
}

impl RobotKinds {
    pub(super) fn tunings_mut(&mut self) -> impl Iterator<Item = &mut RobotTuning> {
        self.0.iter_mut().map(|def| &mut def.tuning)
    }

    /// The kind of this number, if it is a variant of `archetype`.
    #[inline]
    pub fn numbered(&self, archetype: RobotKind, number: u8) -> Option<KindId> {
        let def = self.0.get(usize::from(number))?;
        (def.archetype == archetype).then_some(KindId(number.into()))
    }

    /// Adds a kind, or replaces the one of the same name.
    pub fn define(&mut self, def: RobotDef) -> KindId {
        if let Some(id) = self.find(&def.name) {
            self.0[id.index()] = def;
            return id;
        }
        self.0.push(def);
        KindId(self.0.len() as u16 - 1)
    }

    #[inline]
    pub fn find(&self, name: &str) -> Option<KindId> {
        self.0.iter().position(|def| def.name == name).map(|index| KindId(index as u16))
    }

    #[inline]
    pub fn of_descent(&self, archetype: RobotKind, robot: DescentRobot) -> Option<KindId> {
        let is_it = |def: &RobotDef| def.archetype == archetype && def.descent == Some(robot);
        self.0.iter().position(is_it).map(|index| KindId(index as u16))
    }

    /// In the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &RobotDef> {
        self.0.iter()
    }
}

impl Index<KindId> for RobotKinds {
    type Output = RobotDef;

    fn index(&self, id: KindId) -> &RobotDef {
        &self.0[id.index()]
    }
}
