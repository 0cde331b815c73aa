//! Commands as bytes, for packets and replays.
//!
//! A command is a list of whole numbers. It is written as a mask of those that differ from the same
//! player's a tick before, and then those differences, each in as few bytes as it needs.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use strum::{EnumCount, IntoEnumIterator};
use winze_map::tuning::{Primary, Secondary};

use super::command::{AXIS_STEPS, LOOK_STEPS, from_steps, to_steps};
use super::{Command, Commands, Flocking, GunOrder, RuleChange, SeatChange, Selection, SightRule};

/// Those that change most come first, where the mask takes one byte.
type Numbers = [i16; 15];

const RULE_CHANGES: [RuleChange; 5] = [
    RuleChange::Sight(SightRule::Exact),
    RuleChange::Sight(SightRule::Spheres),
    RuleChange::Flocking(Flocking::Off),
    RuleChange::Flocking(Flocking::Near),
    RuleChange::Flocking(Flocking::All),
];
const SEAT_CHANGES: [SeatChange; 3] = [SeatChange::Join, SeatChange::Leave, SeatChange::Return];

/// Every tick has the same number of players.
pub fn pack<'a>(ticks: impl IntoIterator<Item = &'a [Command]>) -> Vec<u8> {
    let (mut bytes, mut last) = (Vec::new(), Vec::new());
    for commands in ticks {
        last.resize(commands.len(), numbers(&Command::default()));
        for (command, before) in commands.iter().zip(&mut last) {
            let now = numbers(command);
            let changed = || (0..now.len()).filter(|&index| now[index] != before[index]);
            bytes = append(bytes, changed().map(|index| 1 << index).sum::<u16>());
            for index in changed() {
                bytes = append(bytes, now[index].wrapping_sub(before[index]));
            }
            *before = now;
        }
    }
    bytes
}

/// `None` for what `pack` cannot have written, and for more than `most` ticks.
pub fn unpack(mut bytes: &[u8], players: usize, most: usize) -> Option<Vec<Commands>> {
    let (mut ticks, mut last) = (Vec::new(), vec![numbers(&Command::default()); players]);
    while !bytes.is_empty() && ticks.len() < most {
        let mut commands = Commands::new();
        for now in &mut last {
            let mask: u16;
            (mask, bytes) = postcard::take_from_bytes(bytes).ok()?;
            for (_, number) in (0..).zip(&mut *now).filter(|(index, _)| mask >> index & 1 == 1) {
                let change: i16;
                (change, bytes) = postcard::take_from_bytes(bytes).ok()?;
                *number = number.wrapping_add(change);
            }
            commands.push(Some(command(*now)).filter(|read| numbers(read) == *now)?);
        }
        ticks.push(commands);
    }
    bytes.is_empty().then_some(ticks)
}

fn append(bytes: Vec<u8>, number: impl serde::Serialize) -> Vec<u8> {
    postcard::to_extend(&number, bytes).expect("a number is written to memory")
}

fn selections() -> impl Iterator<Item = Selection> {
    let next = [Selection::NextPrimary, Selection::NextSecondary].into_iter();
    next.chain(Primary::iter().map(Selection::Primary))
        .chain(Secondary::iter().map(Selection::Secondary))
}

/// Counted from 1, so that 0 is none.
fn code_of<T: PartialEq>(chosen: Option<T>, all: impl IntoIterator<Item = T>) -> i16 {
    let index = chosen.and_then(|chosen| all.into_iter().position(|one| one == chosen));
    index.map_or(0, |index| index as i16 + 1)
}

fn by_code<T>(code: i16, all: impl IntoIterator<Item = T>) -> Option<T> {
    all.into_iter().nth(usize::try_from(code).ok()?.checked_sub(1)?)
}

fn numbers(command: &Command) -> Numbers {
    let axis = |value| to_steps(value, 1.0, AXIS_STEPS);
    let look = |angle| to_steps(angle, PI, LOOK_STEPS);
    let Command { thrust, turn, fire, run, launch, flare, headlight, relaxed, gun_order, .. } =
        *command;
    let buttons = [fire, run, launch, flare, headlight, relaxed, !gun_order.swaps];
    [
        look(command.look.x),
        look(command.look.y),
        axis(thrust.x),
        axis(thrust.y),
        axis(thrust.z),
        axis(turn.z),
        buttons.iter().rfold(0, |bits, &button| bits << 1 | i16::from(button)),
        axis(turn.x),
        axis(turn.y),
        code_of(command.select, selections()),
        axis(command.aim_progress.max(0.0)),
        axis(command.auto_level_off.max(0.0)),
        gun_order.ranks.iter().rfold(0, |bits, &rank| bits << 3 | i16::from(rank & 7)),
        code_of(command.rule_change, RULE_CHANGES),
        code_of(command.seat_change, SEAT_CHANGES),
    ]
}

fn command(numbers: Numbers) -> Command {
    const { assert!(Primary::COUNT * 3 < 16, "the guns' ranks fit in one number") };
    let axis = |index: usize| from_steps(numbers[index], 1.0, AXIS_STEPS);
    let button = |bit: u32| numbers[6] >> bit & 1 == 1;
    Command {
        look: Vec2::from([0, 1].map(|index| from_steps(numbers[index], PI, LOOK_STEPS))),
        thrust: Vec3::from([2, 3, 4].map(axis)),
        turn: Vec3::from([7, 8, 5].map(axis)),
        fire: button(0),
        run: button(1),
        launch: button(2),
        flare: button(3),
        headlight: button(4),
        relaxed: button(5),
        select: by_code(numbers[9], selections()),
        aim_progress: axis(10),
        auto_level_off: axis(11),
        gun_order: GunOrder {
            swaps: !button(6),
            ranks: std::array::from_fn(|gun| (numbers[12] >> (3 * gun) & 7) as u8),
        },
        rule_change: by_code(numbers[13], RULE_CHANGES),
        seat_change: by_code(numbers[14], SEAT_CHANGES),
    }
}

#[cfg(test)]
mod tests {
    use winze_world::math::Rng;

    use super::*;

    fn any_command(rng: &mut Rng) -> Command {
        Command {
            thrust: rng.in_cube() * 1.2,
            turn: rng.in_cube(),
            look: rng.in_cube().truncate() * 4.0,
            fire: rng.chance(0.5),
            run: rng.chance(0.5),
            launch: rng.chance(0.5),
            flare: rng.chance(0.5),
            headlight: rng.chance(0.5),
            relaxed: rng.chance(0.5),
            select: selections().nth(rng.below(14)),
            auto_level_off: rng.unit(),
            aim_progress: rng.unit(),
            gun_order: GunOrder {
                swaps: rng.chance(0.5),
                ranks: std::array::from_fn(|_| rng.below(6) as u8),
            },
            rule_change: RULE_CHANGES.get(rng.below(7)).copied(),
            seat_change: SEAT_CHANGES.get(rng.below(5)).copied(),
        }
    }

    #[test]
    fn what_is_unpacked_is_what_a_tick_would_have_made_of_the_commands() {
        let rng = &mut Rng::new(1, 0);
        let ticks: Vec<Commands> =
            (0..500).map(|_| (0..3).map(|_| any_command(rng)).collect()).collect();
        let bytes = pack(ticks.iter().map(|commands| &commands[..]));
        let stepped = ticks.iter().map(|tick| tick.iter().map(|one| one.quantised()).collect());
        assert_eq!(unpack(&bytes, 3, 500), Some(stepped.collect()));
        assert_eq!(unpack(&bytes, 3, 499), None);
        assert_eq!(unpack(&bytes[..bytes.len() - 1], 3, 500), None);
    }

    #[test]
    fn an_unchanged_command_takes_a_byte_and_thrust_beyond_full_is_refused() {
        let ahead = [Command { thrust: Vec3::NEG_Z, ..Command::IDLE }];
        assert_eq!(pack([&ahead[..]; 3]), [0b1_0000, 253, 1, 0, 0]);
        assert_eq!(unpack(&[0b1_0000, 255, 1], 1, 1), None);
    }
}
