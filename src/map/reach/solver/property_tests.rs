//! Compares the checker with an exhaustive search of random small mines.
//!
//! The model and its search use nothing of the checker or of `map::door`. Each room is so large
//! that no shot, robot or return through a closing door reaches from its centre to a doorway.

use std::collections::BTreeSet;
use std::fmt::Write;

use winze_world::math::Rng;

use crate::{Level, Map, ProblemKind};

const ROOM_SIZE: usize = 4000;
const COLUMN_COUNT: usize = 3;
const ROW_COUNT: usize = 2;
const ROOM_COUNT: usize = COLUMN_COUNT * ROW_COUNT;
/// The exit leads from the last room of the grid into one more room.
const EXIT_ROOM: usize = ROOM_COUNT - 1;
const KEY_NAMES: [&str; 3] = ["blue", "red", "gold"];
/// Indices of a room's faces.
const WEST: usize = 0;
const EAST: usize = 1;
const NORTH: usize = 2;
const SOUTH: usize = 3;
const FLOOR: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Lock {
    Unlocked,
    Key(usize),
    Locked,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Barrier {
    None,
    Door { stays_open: bool },
    Wall,
    Blastable,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operation {
    OpenDoors,
    CloseDoors,
    UnlockDoors,
    LockDoors,
    RemoveWalls,
    RestoreWalls,
}

const OPERATIONS: [(Operation, &str); 6] = [
    (Operation::OpenDoors, "open-doors"),
    (Operation::CloseDoors, "close-doors"),
    (Operation::UnlockDoors, "unlock-doors"),
    (Operation::LockDoors, "lock-doors"),
    (Operation::RemoveWalls, "remove-walls"),
    (Operation::RestoreWalls, "restore-walls"),
];

#[derive(Debug)]
struct Doorway {
    /// The room and the face on each side.
    sides: [(usize, usize); 2],
    barrier: Barrier,
    locks: [Lock; 2],
    starts_open: bool,
}

#[derive(Debug)]
struct Trigger {
    /// A room and a face. On the floor it is a switch.
    face: (usize, usize),
    /// Indices into `OPERATIONS`.
    operations: Vec<usize>,
    /// Each is a doorway's index and a side.
    targets: Vec<(usize, usize)>,
    fires_once: bool,
}

#[derive(Debug)]
struct KeySource {
    room: usize,
    key: usize,
    /// The number that a robot drops, or `None` for a loose key.
    drop_count: Option<usize>,
}

#[derive(Debug)]
struct Model {
    doorways: Vec<Doorway>,
    triggers: Vec<Trigger>,
    key_sources: Vec<KeySource>,
    /// Its room, and the doorway that it opens besides the exit, which is locked until then.
    reactor: Option<(usize, usize)>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct ModelState {
    room: usize,
    has_key: [bool; 3],
    is_reactor_destroyed: bool,
    is_spent: Vec<bool>,
    is_open: Vec<bool>,
    locks: Vec<[Lock; 2]>,
}

fn generate_doorway(rng: &mut Rng, sides: [(usize, usize); 2]) -> Doorway {
    let door = Barrier::Door { stays_open: rng.chance(0.15) };
    let key = Lock::Key(rng.below(2));
    let (barrier, mut locks) = match rng.below(12) {
        0 => (Barrier::None, [Lock::Unlocked; 2]),
        1 => (Barrier::Blastable, [Lock::Locked; 2]),
        2..=4 => (Barrier::Wall, [Lock::Locked; 2]),
        5 => (door, [Lock::Unlocked; 2]),
        6 => (door, [Lock::Locked; 2]),
        7 => (door, [key; 2]),
        8 => (door, [key, Lock::Locked]),
        _ => (door, [Lock::Unlocked, Lock::Locked]),
    };
    if rng.chance(0.25) {
        locks.reverse();
    }
    let starts_open = rng.chance(if barrier == Barrier::Wall { 0.7 } else { 0.1 });
    Doorway { sides, barrier, locks, starts_open }
}

fn generate_model(rng: &mut Rng) -> Model {
    let mut doorways = Vec::new();
    for room in 0..ROOM_COUNT {
        if room % COLUMN_COUNT + 1 < COLUMN_COUNT {
            doorways.push(generate_doorway(rng, [(room, EAST), (room + 1, WEST)]));
        }
        if room + COLUMN_COUNT < ROOM_COUNT && (room == 0 || rng.chance(0.4)) {
            doorways.push(generate_doorway(rng, [(room, SOUTH), (room + COLUMN_COUNT, NORTH)]));
        }
    }
    let mut triggers: Vec<Trigger> = Vec::new();
    for _ in 0..3 + rng.below(8) {
        let face = match rng.chance(0.25) {
            true => (rng.below(ROOM_COUNT), FLOOR),
            false => doorways[rng.below(doorways.len())].sides[usize::from(rng.chance(0.3))],
        };
        let (operation_count, target_count) = (1 + usize::from(rng.chance(0.2)), 1 + rng.below(3));
        let trigger = Trigger {
            face,
            operations: (0..operation_count).map(|_| rng.below(OPERATIONS.len())).collect(),
            targets: (0..target_count).map(|_| (rng.below(doorways.len()), rng.below(2))).collect(),
            fires_once: rng.chance(0.5),
        };
        if triggers.iter().all(|earlier| earlier.face != face) {
            triggers.push(trigger);
        }
    }
    let key_sources = Vec::from_iter((0..3).map(|index| KeySource {
        room: rng.below(ROOM_COUNT),
        key: index % 2,
        drop_count: rng.chance(0.6).then(|| rng.below(3)),
    }));
    let reactor = rng.chance(0.5).then(|| (rng.below(ROOM_COUNT), rng.below(doorways.len())));
    Model { doorways, triggers, key_sources, reactor }
}

impl Model {
    fn to_text(&self) -> String {
        let get_cell = |room: usize| match room {
            ROOM_COUNT => (COLUMN_COUNT, ROW_COUNT - 1),
            _ => (room % COLUMN_COUNT, room / COLUMN_COUNT),
        };
        let format_centre = |room| {
            let ((column, row), half) = (get_cell(room), ROOM_SIZE / 2);
            format!("{room} {} {half} {}", column * ROOM_SIZE + half, row * ROOM_SIZE + half)
        };
        let format_target = |&(doorway, side): &(usize, usize)| {
            let (room, face) = self.doorways[doorway].sides[side];
            format!("{room}/{face}")
        };
        let mut text = format!("winze-mine 2\ncountdown 30000\nstart {}\n", format_centre(0));
        for (index, trigger) in self.triggers.iter().enumerate() {
            let operations =
                Vec::from_iter(trigger.operations.iter().map(|&index| OPERATIONS[index].1));
            let targets = Vec::from_iter(trigger.targets.iter().map(format_target)).join(",");
            let once = if trigger.fires_once { " once=yes" } else { "" };
            writeln!(text, "trigger {index} {} targets={targets}{once}", operations.join(" "))
                .unwrap();
        }
        writeln!(text, "trigger {} exit", self.triggers.len()).unwrap();
        for KeySource { room, key, drop_count } in &self.key_sources {
            let (item, centre) = (format!("pickup:{}-key", KEY_NAMES[*key]), format_centre(*room));
            text += &match drop_count {
                Some(count) => format!("object robot:gunner {centre} drops={item} count={count}\n"),
                None => format!("object {item} {centre}\n"),
            };
        }
        if let Some((room, doorway)) = self.reactor {
            let (centre, target) = (format_centre(room), format_target(&(doorway, 0)));
            writeln!(text, "object reactor {centre}\nreactor-opens {target}").unwrap();
        }
        for room in 0..=ROOM_COUNT {
            writeln!(text, "sector {room}").unwrap();
            let (column, row) = get_cell(room);
            // The bits of a corner are its x, y and z.
            let faces = [
                [0, 2, 6, 4],
                [1, 5, 7, 3],
                [0, 1, 3, 2],
                [4, 6, 7, 5],
                [0, 4, 5, 1],
                [2, 3, 7, 6],
            ];
            for (face, corners) in faces.into_iter().enumerate() {
                let [a, b, c, d] = corners.map(|corner: usize| {
                    let grid_point =
                        (row + (corner >> 2)) * (COLUMN_COUNT + 2) + column + (corner & 1);
                    2 * grid_point + (corner >> 1 & 1)
                });
                writeln!(text, "face {a} {b} {c} {d}{}", self.format_face_options(room, face))
                    .unwrap();
            }
        }
        for vertex in 0..2 * (ROW_COUNT + 1) * (COLUMN_COUNT + 2) {
            let (column, row) = (vertex / 2 % (COLUMN_COUNT + 2), vertex / 2 / (COLUMN_COUNT + 2));
            let [x, y, z] = [column, vertex % 2, row].map(|coordinate| coordinate * ROOM_SIZE);
            writeln!(text, "vertex {vertex} {x} {y} {z}").unwrap();
        }
        text
    }

    fn format_face_options(&self, room: usize, face: usize) -> String {
        let exit_door = if self.reactor.is_some() { " barrier=door locked=yes" } else { "" };
        let mut options = match (room, face) {
            (EXIT_ROOM, EAST) => {
                format!(" to={ROOM_COUNT} trigger={}{exit_door}", self.triggers.len())
            }
            (ROOM_COUNT, WEST) => format!(" to={EXIT_ROOM}{exit_door}"),
            _ => String::new(),
        };
        if let Some(index) = self.find_trigger((room, face)) {
            write!(options, " trigger={index}").unwrap();
        }
        for doorway in &self.doorways {
            let Some(side) = doorway.sides.iter().position(|&side| side == (room, face)) else {
                continue;
            };
            write!(options, " to={}", doorway.sides[1 - side].0).unwrap();
            options += match doorway.barrier {
                Barrier::None => continue,
                Barrier::Door { stays_open: true } => " barrier=door stays-open=yes",
                Barrier::Door { stays_open: false } => " barrier=door",
                Barrier::Wall => " barrier=wall",
                Barrier::Blastable => " barrier=blastable",
            };
            match (doorway.barrier, doorway.locks[side]) {
                (Barrier::Door { .. }, Lock::Locked) => options += " locked=yes",
                (_, Lock::Key(key)) => write!(options, " key={}", KEY_NAMES[key]).unwrap(),
                _ => {}
            }
            options += if doorway.starts_open { " open=yes" } else { "" };
        }
        options
    }

    fn find_trigger(&self, face: (usize, usize)) -> Option<usize> {
        self.triggers.iter().position(|trigger| trigger.face == face)
    }

    /// Fires the trigger on `face`, if any. Returns the doorways that it has told to close.
    fn fire_trigger(&self, state: &mut ModelState, face: (usize, usize)) -> Vec<usize> {
        let Some(index) = self.find_trigger(face).filter(|&index| !state.is_spent[index]) else {
            return Vec::new();
        };
        let (trigger, mut closed) = (&self.triggers[index], Vec::new());
        state.is_spent[index] = trigger.fires_once || face.1 == FLOOR;
        for &operation in &trigger.operations {
            for &(doorway, side) in &trigger.targets {
                let (is_open, lock) =
                    (&mut state.is_open[doorway], &mut state.locks[doorway][side]);
                match (OPERATIONS[operation].0, self.doorways[doorway].barrier) {
                    (_, Barrier::None) => {}
                    (Operation::RemoveWalls, _)
                    | (Operation::OpenDoors, Barrier::Door { .. } | Barrier::Blastable) => {
                        *is_open = true
                    }
                    (Operation::RestoreWalls, _) => *is_open = false,
                    (Operation::CloseDoors, Barrier::Door { .. }) => {
                        *is_open = false;
                        closed.push(doorway);
                    }
                    (Operation::UnlockDoors, Barrier::Door { .. }) => *lock = Lock::Unlocked,
                    (Operation::LockDoors, Barrier::Door { .. }) => *lock = Lock::Locked,
                    _ => {}
                }
            }
        }
        closed
    }

    fn list_successors(&self, state: &ModelState) -> Vec<ModelState> {
        let mut successors = Vec::new();
        for source in &self.key_sources {
            if source.room == state.room && source.drop_count != Some(0) {
                let mut next = state.clone();
                next.has_key[source.key] = true;
                successors.push(next);
            }
        }
        if let Some((room, doorway)) = self.reactor
            && room == state.room
            && !state.is_reactor_destroyed
        {
            let mut next = state.clone();
            (next.is_reactor_destroyed, next.is_open[doorway]) = (true, true);
            successors.push(next);
        }
        let mut after_switch = state.clone();
        self.fire_trigger(&mut after_switch, (state.room, FLOOR));
        successors.push(after_switch);

        for (index, doorway) in self.doorways.iter().enumerate() {
            let Some(side) = doorway.sides.iter().position(|side| side.0 == state.room) else {
                continue;
            };
            let has_access = match state.locks[index][side] {
                Lock::Unlocked => true,
                Lock::Key(key) => state.has_key[key],
                Lock::Locked => doorway.barrier == Barrier::Blastable,
            };
            let is_shut = !state.is_open[index] && doorway.barrier != Barrier::None;
            if is_shut && !has_access {
                continue;
            }
            let mut next = state.clone();
            let closes_itself = doorway.barrier == Barrier::Door { stays_open: false };
            if is_shut && !closes_itself {
                next.is_open[index] = true;
                successors.push(next.clone());
                continue;
            }
            let closed = self.fire_trigger(&mut next, doorway.sides[side]);
            successors.push(ModelState { room: doorway.sides[1 - side].0, ..next.clone() });
            // The ship can turn back in a door that it has just opened.
            if closes_itself && has_access && !closed.contains(&index) {
                self.fire_trigger(&mut next, doorway.sides[1 - side]);
                successors.push(next);
            }
        }
        successors
    }

    fn is_finishable(&self) -> bool {
        let initial = ModelState {
            room: 0,
            has_key: [false; 3],
            is_reactor_destroyed: self.reactor.is_none(),
            is_spent: vec![false; self.triggers.len()],
            is_open: self.doorways.iter().map(|doorway| doorway.starts_open).collect(),
            locks: self.doorways.iter().map(|doorway| doorway.locks).collect(),
        };
        let (mut visited, mut stack) = (BTreeSet::new(), vec![initial]);
        while let Some(state) = stack.pop() {
            if state.room == EXIT_ROOM && state.is_reactor_destroyed {
                return true;
            }
            if visited.insert(state.clone()) {
                stack.extend(self.list_successors(&state));
            }
        }
        false
    }
}

#[test]
fn checker_agrees_with_exhaustive_search() {
    let case_count = if std::env::var_os("WINZE_LONG").is_some() { 20_000 } else { 500 };
    let (mut finishable_count, mut dead_end_count) = (0, 0);
    for seed in 0..case_count {
        let model = generate_model(&mut Rng::new(seed, 0));
        let (text, is_finishable) = (model.to_text(), model.is_finishable());
        let level = Level::new(Map::from_text(&text, "model").unwrap(), "model").unwrap();
        assert!(level.problems().is_empty(), "seed {seed}: {:?}", level.problems());
        let report = level.check();
        let cause =
            report.problems.iter().find(|problem| problem.kind == ProblemKind::Unfinishable);
        assert_eq!(
            (report.finishable, cause.is_none()),
            (is_finishable, is_finishable),
            "seed {seed}: {cause:?}\n{text}"
        );
        finishable_count += u64::from(is_finishable);
        dead_end_count += u64::from(cause.is_some_and(|cause| {
            cause.message.contains("one-way") || cause.message.contains("shuts it")
        }));
    }
    assert!(
        (case_count / 4..case_count * 3 / 4).contains(&finishable_count)
            && dead_end_count > case_count / 25,
        "of {case_count} mines, {finishable_count} are finishable and {dead_end_count} have dead ends"
    );
}
