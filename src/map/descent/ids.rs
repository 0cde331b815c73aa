//! Descent's numbers for robots, pickups and actions, and the nearest thing that we have to each.

use super::{Drop, Edition, Job, RobotType};
use crate::{Action, Habit, Pickup, RobotKind};

pub const SUPERVISOR: u8 = 7;
const THIEF: u8 = 42;

/// The first game takes a robot's id modulo the count of its robots.
pub fn wrapped(edition: Edition, id: u8) -> u8 {
    if edition.is_descent_2() { id } else { id % 24 }
}

/// Where there are figures for it, they say what its job is.
pub fn robot(id: u8, figures: Option<&RobotType>) -> RobotKind {
    match (figures.map(|own| own.job), usual_robot(id)) {
        (Some(Job::Boss), _) => RobotKind::Boss,
        (Some(Job::Guide), _) => RobotKind::Guide,
        (Some(Job::Claws), _) => RobotKind::Rammer,
        (Some(Job::Thief), _) => RobotKind::Scout,
        (Some(Job::Shoots), RobotKind::Boss | RobotKind::Guide | RobotKind::Rammer) => {
            RobotKind::Gunner
        }
        (_, usual) => usual,
    }
}

pub fn is_thief(id: u8, figures: Option<&RobotType>) -> bool {
    figures.map_or(id == THIEF, |own| own.job == Job::Thief)
}

/// What the robots of the two free editions drop. `None` for the others, which are not known.
pub fn usual_drop(id: u8) -> Option<Option<Drop>> {
    let pickup = |id, most, chance| Drop::new(false, id, most, chance);
    Some(match id {
        0 => pickup(10, 3, 16),
        1 | 4 | 20 => pickup(2, 1, 3),
        2 => Drop::new(true, 14, 4, 12),
        3 => pickup(1, 1, 3),
        14 | 17 | 33 | 37 | 42 => None,
        16 => pickup(18, 3, 16),
        18 => pickup(23, 1, 10),
        19 => pickup(22, 1, 16),
        25 => pickup(1, 1, 14),
        30 => Drop::new(true, 50, 4, 12),
        31 => pickup(19, 2, 12),
        38 => pickup(1, 1, 12),
        39 => pickup(2, 1, 7),
        40 => pickup(2, 2, 8),
        50 => pickup(38, 1, 16),
        _ => return None,
    })
}

fn usual_robot(id: u8) -> RobotKind {
    match id {
        3 | 7 | 14 | 29 | 38 | 42 | 49 | 50 | 56 | 58 | 61 | 63 => RobotKind::Scout,
        1 | 2 | 13 | 21 | 40 | 41 | 44 | 48 | 60 => RobotKind::Rammer,
        0 | 9 | 12 | 15 | 16 | 35 | 43 | 47 | 51 | 53 => RobotKind::Heavy,
        5 | 6 | 18 | 19 | 27 | 54 | 55 => RobotKind::Ambusher,
        10 => RobotKind::MineLayer,
        17 | 23 | 31 | 32 | 45 | 46 | 52 | 62 | 64 | 75 | 76 => RobotKind::Boss,
        33 => RobotKind::Guide,
        _ => RobotKind::Gunner,
    }
}

pub fn habit(edition: Edition, behaviour: u8) -> Habit {
    match behaviour {
        0x80 => Habit::Still,
        0x82 => Habit::Hide,
        0x83 => Habit::Flee,
        0x84 if edition.is_descent_2() => Habit::Snipe,
        0x84 | 0x85 => Habit::Patrol,
        0x86 => Habit::Follow,
        _ => Habit::Normal,
    }
}

/// The nearest that a game has to a habit.
pub fn behaviour(edition: Edition, ours: Habit) -> u8 {
    match ours {
        Habit::Normal => 0x81,
        Habit::Hide => 0x82,
        Habit::Flee => 0x83,
        Habit::Snipe if edition.is_descent_2() => 0x84,
        Habit::Patrol => 0x85,
        Habit::Follow if edition.is_descent_2() => 0x86,
        Habit::Follow => 0x81,
        Habit::Still | Habit::Snipe | Habit::Work | Habit::Sleep => 0x80,
    }
}

/// The robot of a game that is most like one of ours.
pub fn of_robot(edition: Edition, ours: RobotKind) -> u8 {
    match (ours, edition.is_descent_2()) {
        (RobotKind::Scout, _) | (RobotKind::Guide, false) => 3,
        (RobotKind::Gunner, _) => 4,
        (RobotKind::Rammer, _) => 1,
        (RobotKind::Heavy, _) => 16,
        (RobotKind::Ambusher, _) => 19,
        (RobotKind::MineLayer, _) => 10,
        (RobotKind::Boss, false) => 17,
        (RobotKind::Warden, false) => 23,
        (RobotKind::Boss, true) => 31,
        (RobotKind::Warden, true) => 32,
        (RobotKind::Guide, true) => 33,
    }
}

pub fn reactor_model(edition: Edition, id: u8) -> u8 {
    if edition.is_descent_2() { 93_u8.saturating_add(id.saturating_mul(2)) } else { 39 }
}

pub fn pickup(id: u8) -> Pickup {
    match id {
        0 => Pickup::Life,
        1 => Pickup::Energy,
        2 => Pickup::Shield,
        3 | 32 => Pickup::Laser,
        4 => Pickup::BlueKey,
        5 => Pickup::RedKey,
        6 => Pickup::GoldKey,
        10 | 38 | 43 => Pickup::Rocket,
        11 | 39 | 44 => Pickup::RocketPack,
        12 => Pickup::QuadLaser,
        13 | 28 => Pickup::RapidGun,
        14 | 29 => Pickup::Spread,
        15 | 30 => Pickup::Plasma,
        16 | 31 => Pickup::Charge,
        17 | 42 => Pickup::Mines,
        18 | 40 => Pickup::Homing,
        19 | 41 => Pickup::HomingPack,
        20 => Pickup::Splitter,
        21 | 45 => Pickup::HeavyMissile,
        22 => Pickup::Ammo,
        23 => Pickup::Cloak,
        25 => Pickup::Invulnerability,
        33 => Pickup::FullMap,
        36 => Pickup::Afterburner,
        37 => Pickup::Headlight,
        _ => Pickup::Other,
    }
}

/// The first of the powerups that stand for one of ours.
pub fn of_pickup(ours: Pickup) -> Option<u8> {
    (0..=u8::MAX).find(|&id| pickup(id) == ours && ours != Pickup::Other)
}

/// Each action with its bit in Descent 1 and its number in Descent 2.
const ACTIONS: [(Action, u16, Option<u8>); 16] = [
    (Action::OpenDoors, 1, Some(0)),
    (Action::CloseDoors, 0, Some(1)),
    (Action::DamageShields, 2, None),
    (Action::DrainEnergy, 4, None),
    (Action::StartGenerators, 64, Some(2)),
    (Action::Exit, 8, Some(3)),
    (Action::SecretExit, 256, Some(4)),
    (Action::IllusionsOff, 128, Some(5)),
    (Action::IllusionsOn, 512, Some(6)),
    (Action::UnlockDoors, 1024, Some(7)),
    (Action::LockDoors, 0, Some(8)),
    (Action::RemoveWalls, 2048, Some(9)),
    (Action::RestoreWalls, 4096, Some(10)),
    (Action::MakeIllusions, 8192, Some(11)),
    (Action::LightsOff, 0, Some(12)),
    (Action::LightsOn, 0, Some(13)),
];

pub fn flagged_actions(bits: u16) -> Vec<Action> {
    ACTIONS.iter().filter(|(_, bit, _)| bits & bit != 0).map(|&(action, ..)| action).collect()
}

pub fn numbered_action(number: u8) -> Option<Action> {
    ACTIONS.iter().find(|(.., own)| *own == Some(number)).map(|&(action, ..)| action)
}

/// An action's bit in the first game, or its number in Descent II, if that game has it.
pub fn of_action(edition: Edition, ours: Action) -> Option<u16> {
    /// The bits from here on were used only while Descent II was being made.
    const FIRST_UNKNOWN_BIT: u16 = 1024;
    let &(_, bit, number) = ACTIONS.iter().find(|own| own.0 == ours)?;
    match edition.is_descent_2() {
        true => number.map(u16::from),
        false => Some(bit).filter(|bit| (1..FIRST_UNKNOWN_BIT).contains(bit)),
    }
}
