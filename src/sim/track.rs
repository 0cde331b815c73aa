//! A replay's track: what can be seen of the state, kept so that it can be shown without the rules.
//!
//! A frame has a row of whole numbers for each thing. As with a save, one function lists a thing's
//! columns for both writing and reading. Their order and steps are the file format, so a column can
//! only be added at the end. One that a row lacks is 0.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use winze_map::tuning::TICK;
use winze_world::{Place, World};

/// The steps of a place, in units, and of the parts of a quaternion.
const PLACE_STEP: f32 = 1.0 / 32.0;
const TURN_STEP: f32 = 1.0 / 1024.0;
/// What has moved further between two frames has been put somewhere else, in units.
const LONGEST_MOVE: f32 = 25.0;
/// No number that is read is larger, so that nothing overflows.
const LARGEST: i32 = 1 << 24;
const MAX_ROWS: usize = 1 << 19;
const MAX_COLUMNS: usize = 64;

/// The numbers are the file format.
#[derive(Clone, Copy)]
pub enum Table {
    Level = 0,
    Players = 1,
    Robots = 2,
    Shots = 3,
    Loot = 4,
    Doors = 5,
    Reactors = 6,
}

/// A table's number, and a thing's id in it.
type Key = (u8, u32);

#[derive(Clone, Default)]
pub struct Frame {
    /// The game's.
    pub tick: u32,
    rows: BTreeMap<Key, Vec<i32>>,
    /// The JSON of each name that rows have held, by the number that stands for it.
    words: Vec<String>,
}

/// What turns one frame into the next.
#[derive(Serialize, Deserialize)]
pub struct Change {
    pub tick: u32,
    new_words: Vec<String>,
    removed: Vec<Key>,
    /// What is added to each column, with no zeros at the end.
    rows: Vec<(Key, Vec<i32>)>,
}

impl Frame {
    /// Becomes the frame that `list` writes, and gives the change.
    pub fn write(&mut self, world: &World, tick: u32, list: impl FnOnce(&mut Track)) -> Change {
        let (mut old, known_words) = (std::mem::take(&mut self.rows), self.words.len());
        self.tick = tick;
        list(&mut Track { world, direction: Direction::Write(self) });
        let rows = self.rows.iter().filter_map(|(&key, row)| {
            let before = old.remove(&key);
            let was = |column| cell(before.as_deref().unwrap_or_default(), column);
            let mut changes =
                Vec::from_iter((0..row.len()).map(|at| row[at].wrapping_sub(was(at))));
            changes.truncate(changes.iter().rposition(|&by| by != 0).map_or(0, |last| last + 1));
            (before.is_none() || !changes.is_empty()).then_some((key, changes))
        });
        let (rows, new_words) = (rows.collect(), self.words[known_words..].to_vec());
        Change { tick, new_words, removed: old.into_keys().collect(), rows }
    }

    /// False if it has grown beyond any game.
    pub fn apply(&mut self, change: Change) -> bool {
        self.tick = change.tick;
        self.words.extend(change.new_words);
        for key in &change.removed {
            self.rows.remove(key);
        }
        for (key, changes) in change.rows {
            let row = self.rows.entry(key).or_default();
            row.resize(row.len().max(changes.len().min(MAX_COLUMNS)), 0);
            row.iter_mut().zip(changes).for_each(|(cell, by)| *cell = cell.wrapping_add(by));
        }
        self.rows.len().max(self.words.len()) <= MAX_ROWS
    }

    /// Gives `list` the moment of `tick`, which lies between this frame and `next`.
    pub fn read(&self, next: &Self, world: &World, tick: u32, list: impl FnOnce(&mut Track)) {
        let [elapsed, length] =
            [tick, next.tick].map(|then| then.saturating_sub(self.tick) as f32 * TICK);
        let moment = Moment { elapsed: elapsed.min(length), length: length.max(TICK) };
        list(&mut Track { world, direction: Direction::Read([self, next], moment) });
    }
}

fn cell(row: &[i32], column: usize) -> i32 {
    row.get(column).copied().unwrap_or(0)
}

/// In seconds: since the frame before, and from that to the next.
#[derive(Clone, Copy)]
struct Moment {
    elapsed: f32,
    length: f32,
}

pub struct Track<'a> {
    world: &'a World,
    direction: Direction<'a>,
}

enum Direction<'a> {
    Write(&'a mut Frame),
    Read([&'a Frame; 2], Moment),
}

impl Track<'_> {
    pub fn is_reading(&self) -> bool {
        matches!(self.direction, Direction::Read(..))
    }

    pub fn row(&mut self, table: Table, id: u32, list: impl FnOnce(&mut Row)) {
        let key = (table as u8, id);
        let access = match &mut self.direction {
            Direction::Write(Frame { rows, words, .. }) => {
                Access::Write { cells: rows.entry(key).or_default(), words }
            }
            Direction::Read([before, after], moment) => {
                let Some(row) = before.rows.get(&key) else { return };
                let rows = [&row[..], after.rows.get(&key).unwrap_or(row)];
                Access::Read { rows, words: &before.words, moment: *moment }
            }
        };
        list(&mut Row { world: self.world, column: 0, access });
    }

    /// Things that come and go. `id_of` is asked about each in turn, and one that is new starts as `blank`.
    pub fn list<T>(
        &mut self,
        table: Table,
        live: &mut Vec<T>,
        mut id_of: impl FnMut(&T) -> u32,
        blank: impl Fn(u32) -> T,
        mut list: impl FnMut(&mut T, &mut Row),
    ) {
        let mut ids = Vec::from_iter(live.iter().map(&mut id_of));
        if let Direction::Read([frame, _], _) = self.direction {
            let mut old = BTreeMap::from_iter(ids.into_iter().zip(live.drain(..)));
            let rows = frame.rows.range((table as u8, 0)..=(table as u8, u32::MAX));
            ids = rows.map(|(key, _)| key.1).collect();
            live.extend(ids.iter().map(|&id| old.remove(&id).unwrap_or_else(|| blank(id))));
        }
        for (id, thing) in ids.into_iter().zip(live) {
            self.row(table, id, |row| list(thing, row));
        }
    }
}

/// Ids for things that have only their place in a list.
pub fn by_index<T>() -> impl FnMut(&T) -> u32 {
    let mut ids = 0..;
    move |_| ids.next().unwrap_or_default()
}

/// One thing's columns. Writing leaves the thing as it is.
pub struct Row<'a> {
    world: &'a World,
    column: usize,
    access: Access<'a>,
}

enum Access<'a> {
    Write { cells: &'a mut Vec<i32>, words: &'a mut Vec<String> },
    Read { rows: [&'a [i32]; 2], words: &'a [String], moment: Moment },
}

impl Row<'_> {
    /// While reading, the seconds since the frame that is read.
    pub fn elapsed(&self) -> Option<f32> {
        if let Access::Read { moment, .. } = self.access { Some(moment.elapsed) } else { None }
    }

    /// Writes `live`; or gives the cells of the frames before and after, and the moment.
    fn cells<const N: usize>(&mut self, live: [i32; N]) -> Option<([[i32; N]; 2], Moment)> {
        let first = self.column;
        self.column += N;
        match &mut self.access {
            Access::Write { cells, .. } => {
                cells.extend(live);
                None
            }
            Access::Read { rows, moment, .. } => {
                let read = |row| std::array::from_fn(|at| cell(row, first + at));
                Some((rows.map(read), *moment))
            }
        }
    }

    fn numbers<const N: usize>(
        &mut self,
        live: [f32; N],
        step: f32,
    ) -> Option<([[f32; N]; 2], Moment)> {
        let (rows, moment) = self.cells(live.map(|number| (number / step).round() as i32))?;
        let number = |cell: i32| cell.clamp(-LARGEST, LARGEST) as f32 * step;
        Some((rows.map(|row| row.map(number)), moment))
    }

    pub fn count<T: Copy + TryFrom<i32> + TryInto<i32>>(&mut self, live: &mut T) {
        if let Some(([[count], _], _)) = self.cells([(*live).try_into().unwrap_or(i32::MAX)]) {
            *live = count.try_into().unwrap_or(*live);
        }
    }

    pub fn flag(&mut self, live: &mut bool) {
        if let Some(([[flag], _], _)) = self.cells([(*live).into()]) {
            *live = flag != 0;
        }
    }

    /// A figure that jumps, such as shields.
    pub fn amount(&mut self, live: &mut f32, step: f32) {
        if let Some(([[amount], _], _)) = self.numbers([*live], step) {
            *live = amount;
        }
    }

    /// A figure that changes smoothly.
    pub fn smooth(&mut self, live: &mut f32, step: f32) {
        if let Some(([[before], [after]], moment)) = self.numbers([*live], step) {
            *live = before + (after - before) * moment.elapsed / moment.length;
        }
    }

    /// In radians. It turns the shorter way.
    pub fn angle(&mut self, live: &mut f32) {
        use std::f32::consts::{PI, TAU};
        if let Some(([[before], [after]], moment)) = self.numbers([*live], TURN_STEP) {
            let turn = (after - before + PI).rem_euclid(TAU) - PI;
            *live = before + turn * moment.elapsed / moment.length;
        }
    }

    /// The seconds since something, of which no more than `most` show.
    pub fn timer(&mut self, live: &mut f32, most: f32) {
        if let Some(([[seconds], _], moment)) = self.numbers([live.min(most)], TICK) {
            *live = seconds.max(0.0) + moment.elapsed;
        }
    }

    pub fn vector(&mut self, live: &mut Vec3, step: f32) {
        if let Some(([vector, _], _)) = self.numbers(live.to_array(), step) {
            *live = vector.into();
        }
    }

    /// Something with a name, such as a weapon or a state. One that this Winze does not know stays as it is.
    pub fn word<T: Serialize + DeserializeOwned>(&mut self, live: &mut T) {
        let mut number = 0;
        if let Access::Write { words, .. } = &mut self.access {
            let word = serde_json::to_string(live).unwrap_or_default();
            number = words.iter().position(|known| *known == word).unwrap_or(words.len());
            words.extend((number == words.len()).then_some(word));
        }
        self.count(&mut number);
        if let Access::Read { words, .. } = self.access
            && let Some(Ok(read)) = words.get(number).map(|word| serde_json::from_str(word))
        {
            *live = read;
        }
    }

    /// While reading, gives the velocity between the two frames.
    pub fn place(&mut self, live: &mut Place) -> Option<Vec3> {
        let mut sector = live.sector;
        self.count(&mut sector);
        let (ends, moment) = self.numbers(live.at.to_array(), PLACE_STEP)?;
        let [at, next] = ends.map(Vec3::from);
        let is_flight = at.distance(next) < LONGEST_MOVE;
        let velocity = if is_flight { (next - at) / moment.length } else { Vec3::ZERO };
        if (sector as usize) < self.world.sector_count() {
            let to = at + velocity * moment.elapsed;
            *live = self.world.move_through_portals(Place { sector, at }, to);
        }
        Some(velocity)
    }

    pub fn orientation(&mut self, live: &mut Quat) {
        if let Some((ends, moment)) = self.numbers(live.to_array(), TURN_STEP) {
            let unit = |end| glam::Vec4::from(end).try_normalize().map_or(*live, Quat::from_vec4);
            let [before, after] = ends.map(unit);
            *live = before.slerp(after, moment.elapsed / moment.length).normalize();
        }
    }

    /// The same columns are there whether or not it is.
    pub fn optional<T>(
        &mut self,
        live: &mut Option<T>,
        blank: T,
        list: impl FnOnce(&mut T, &mut Self),
    ) {
        let mut is_there = live.is_some();
        self.flag(&mut is_there);
        let mut part = live.take().unwrap_or(blank);
        list(&mut part, self);
        *live = is_there.then_some(part);
    }
}
