//! Reads a file of kinds. `docs/kinds.md` describes the format, and `kinds.toml` holds our own.

use std::ops::RangeInclusive;

use strum::{IntoEnumIterator, VariantNames};
use toml_edit::{Document, Item, TableLike};

use super::{Kinds, LONGEST_SIGHT, RobotDef, RobotKind, ShotKind, Tactic, WeaponDef};

const VERSION: i64 = 1;
/// Of robots, and of weapons, ours among them. A map names one by a byte.
const MAX_KINDS: usize = 200;
const LONGEST_NAME: usize = 32;

/// One thing that is wrong in a file of kinds.
#[derive(Debug, PartialEq)]
pub struct Fault {
    pub line: usize,
    /// The table and the key, such as `robot.stalker: speed`.
    pub subject: String,
    pub cause: Cause,
}

#[derive(Debug, PartialEq)]
pub enum Cause {
    Said(String),
    /// A word, and those that would have been right.
    Unknown(String, Vec<String>),
}

impl From<&str> for Cause {
    fn from(text: &str) -> Self {
        Self::Said(text.into())
    }
}

/// A table's entries that have yet to be read. A faulty one leaves its figure as it was.
struct Entries<'a> {
    text: &'a str,
    subject: String,
    /// Each with its key, in lower case and with hyphens, and its line.
    unread: Vec<(String, usize, &'a Item)>,
    known: Vec<String>,
    faults: Vec<Fault>,
}

fn line_at(text: &str, span: Option<std::ops::Range<usize>>) -> usize {
    1 + text.bytes().take(span.map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count()
}

fn folded(word: &str) -> String {
    word.to_lowercase().replace('_', "-")
}

impl<'a> Entries<'a> {
    fn of(text: &'a str, subject: String, table: &'a dyn TableLike) -> Self {
        let entry = |(name, item): (&str, &'a Item)| {
            (folded(name), line_at(text, table.key(name).and_then(|key| key.span())), item)
        };
        let unread = table.iter().take(2 * MAX_KINDS).map(entry).collect();
        Self { text, subject, unread, known: Vec::new(), faults: Vec::new() }
    }

    fn blame(&mut self, line: usize, key: &str, cause: Cause) {
        let parts = [&self.subject, key].into_iter().filter(|part| !part.is_empty());
        self.faults.push(Fault { line, subject: Vec::from_iter(parts).join(": "), cause });
    }

    fn take<T>(&mut self, key: &str, read: impl FnOnce(&'a Item) -> Result<T, Cause>) -> Option<T> {
        self.known.push(key.into());
        let (_, line, item) = self.unread.remove(self.unread.iter().position(|own| own.0 == key)?);
        read(item).map_err(|cause| self.blame(line, key, cause)).ok()
    }

    fn figure(&mut self, key: &str, figure: &mut f32, range: RangeInclusive<f32>) {
        *figure = self.take(key, |item| number(item, range)).unwrap_or(*figure);
    }

    fn colour(&mut self, colour: &mut Option<u32>) {
        let read = |item: &Item| {
            let digits = item.as_str().unwrap_or_default().trim_start_matches('#');
            let is_hex = digits.len() == 6 && digits.bytes().all(|own| own.is_ascii_hexdigit());
            let colour = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex);
            colour.ok_or("expected six hex digits in quotes, such as \"ffb040\"".into())
        };
        *colour = self.take("colour", read).or(*colour);
    }

    /// Reads each table under `group`. `read` is given its name and its line.
    fn each(&mut self, group: &str, mut read: impl FnMut(&str, usize, &mut Entries)) {
        let expected = || Cause::Said(format!("expected tables, such as [{group}.NAME]"));
        let Some(tables) = self.take(group, |item| item.as_table_like().ok_or_else(expected))
        else {
            return;
        };
        for (name, line, item) in Entries::of(self.text, String::new(), tables).unread {
            let is_word = name.chars().all(|letter| letter.is_alphanumeric() || letter == '-');
            let subject = format!("{group}.{name}");
            match item.as_table_like() {
                None => self.blame(line, &subject, expected()),
                _ if !is_word
                    || name == "none"
                    || !(1..=LONGEST_NAME).contains(&name.chars().count()) =>
                {
                    let cause =
                        "a name has up to 32 letters, digits and hyphens, and is not \"none\"";
                    self.blame(line, &subject, cause.into());
                }
                Some(table) => {
                    let mut entries = Entries::of(self.text, subject, table);
                    read(&name, line, &mut entries);
                    self.faults.extend(entries.finish());
                }
            }
        }
    }

    fn finish(mut self) -> Vec<Fault> {
        for (key, line, _) in std::mem::take(&mut self.unread) {
            match self.known.contains(&key) {
                true => self.blame(line, &key, "is given twice".into()),
                false => self.blame(line, "", Cause::Unknown(key, self.known.clone())),
            }
        }
        self.faults
    }
}

fn number(item: &Item, range: RangeInclusive<f32>) -> Result<f32, Cause> {
    let value = item.as_float().or(item.as_integer().map(|whole| whole as f64));
    value.map(|value| value as f32).filter(|value| range.contains(value)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        let found = value
            .map_or(format!("a value of the type {}", item.type_name()), |own| own.to_string());
        Cause::Said(format!("expected a number from {least} to {most}, found {found}"))
    })
}

fn whole(item: &Item, range: RangeInclusive<f32>) -> Result<f32, Cause> {
    let value = number(item, range)?;
    if value.fract() == 0.0 { Ok(value) } else { Err("expected a whole number".into()) }
}

fn one_of<'a, T>(item: &Item, all: impl Iterator<Item = (&'a str, T)>) -> Result<T, Cause> {
    let word = folded(item.as_str().ok_or("expected a name in quotes")?);
    let mut known = Vec::new();
    for (name, value) in all {
        if name == word {
            return Ok(value);
        }
        known.push(name.into());
    }
    Err(Cause::Unknown(word, known))
}

impl Kinds {
    /// These kinds, with what a file changes and adds.
    pub fn with_file(&self, text: &str) -> Result<Self, Vec<Fault>> {
        let document = Document::parse(text).map_err(|error| {
            let (line, cause) = (line_at(text, error.span()), error.message().into());
            vec![Fault { line, subject: String::new(), cause }]
        })?;
        let (mut kinds, mut top) =
            (self.clone(), Entries::of(text, String::new(), document.as_table()));
        top.take("version", |item| match item.as_integer() {
            Some(VERSION) => Ok(()),
            _ => Err("is unknown; this Winze reads version 1".into()),
        });
        top.each("weapon", |name, line, entries| kinds.read_weapon(name, line, entries));
        kinds.arm_robots();
        top.each("robot", |name, line, entries| kinds.read_robot(name, line, entries));
        kinds.arm_robots();
        let faults = top.finish();
        if faults.is_empty() { Ok(kinds) } else { Err(faults) }
    }

    /// Gives each robot the present figures of its weapon.
    fn arm_robots(&mut self) {
        for tuning in self.robots.tunings_mut() {
            let weapon = tuning.weapon.map(|kind| self.weapons.get(kind, tuning.weapon_variant));
            tuning.shot = weapon.map(|weapon| weapon.tuning).unwrap_or_default();
        }
    }

    fn read_weapon(&mut self, name: &str, line: usize, entries: &mut Entries) {
        let own = self.weapons.iter().find(|def| def.name == name).cloned();
        let may_copy = |def: &&WeaponDef| own.is_some() || def.kind.is_robots();
        let others = self.weapons.iter().filter(may_copy).map(|def| (&def.name[..], def.clone()));
        let like = entries.take("like", |item| one_of(item, others));
        let Some(base) = like.or(own.clone()) else {
            return refuse_unlike(line, entries, "bolt");
        };
        let kind = own.map_or(base.kind, |own| own.kind);
        let mut def = WeaponDef { name: name.into(), kind, ..base };
        let shot = &mut def.tuning;
        entries.figure("damage", &mut shot.damage, 0.0..=1000.0);
        let slowest = if kind == ShotKind::LaidMine { 0.0 } else { 5.0 };
        entries.figure("speed", &mut shot.speed, slowest..=2400.0);
        entries.figure("radius", &mut shot.radius, 0.1..=4.0);
        entries.figure("push", &mut shot.push, 0.0..=200.0);
        entries.figure("lifetime", &mut shot.lifetime, 0.1..=1e9);
        entries.figure("homing", &mut shot.homing, 0.0..=720.0);
        entries.figure("drag", &mut shot.drag, 0.0..=0.5);
        if kind.explodes() {
            entries.figure("blast-radius", &mut shot.blast_radius, 1.0..=100.0);
            entries.figure("blast-damage", &mut shot.blast_damage, 0.0..=1000.0);
            shot.blast_radius = shot.blast_radius.max(1.0);
        }
        if kind.is_mine() {
            entries.figure("proximity", &mut shot.proximity_radius, 0.0..=20.0);
        }
        entries.colour(&mut def.colour);
        if self.weapons.define(def) >= MAX_KINDS {
            entries.blame(
                line,
                "",
                Cause::Said(format!("there may be at most {MAX_KINDS} weapons")),
            );
        }
    }

    fn read_robot(&mut self, name: &str, line: usize, entries: &mut Entries) {
        let own = self.robots.find(name).map(|id| self.robots[id].clone());
        let may_copy = |def: &&RobotDef| def.archetype != RobotKind::Guide;
        let others = self.robots.iter().filter(may_copy).map(|def| (&def.name[..], def.clone()));
        let like = entries.take("like", |item| one_of(item, others));
        let Some(base) = like.or(own.clone()) else {
            return refuse_unlike(line, entries, "gunner");
        };
        let archetype = own.map_or(base.archetype, |own| own.archetype);
        let mut def = RobotDef { name: name.into(), archetype, ..base };
        let robot = &mut def.tuning;
        robot.boss = archetype.boss();
        for (key, figure, range) in [
            ("hit-points", &mut robot.hit_points, 1.0..=30_000.0),
            ("radius", &mut robot.radius, 1.0..=30.0),
            ("mass", &mut robot.mass, 0.1..=250.0),
            ("speed", &mut robot.speed, 4.0..=200.0),
            ("chase-speed", &mut robot.chase_speed, 4.0..=200.0),
            ("turn-rate", &mut robot.turn_rate, 10.0..=900.0),
            ("sight-range", &mut robot.sight_range, 10.0..=LONGEST_SIGHT),
            ("view-cosine", &mut robot.view_cosine, -1.0..=0.95),
            ("standoff", &mut robot.standoff, 0.0..=250.0),
            ("reload", &mut robot.reload, 0.2..=60.0),
            ("ram-damage", &mut robot.ram_damage, 0.0..=200.0),
            ("nimbleness", &mut robot.nimbleness, 0.0..=1.0),
        ] {
            entries.figure(key, figure, range);
        }
        let armoury =
            (0..=u8::MAX).zip(self.weapons.iter()).filter(|(_, def)| def.kind.is_robots());
        let armoury = armoury.map(|(number, def)| {
            (&def.name[..], (Some(def.kind), Some(number).filter(|&own| own != def.kind as u8)))
        });
        let weapon =
            entries.take("weapon", |item| one_of(item, armoury.chain([("none", (None, None))])));
        (robot.weapon, robot.weapon_variant) =
            weapon.unwrap_or((robot.weapon, robot.weapon_variant));
        robot.burst = entries
            .take("burst", |item| whole(item, 1.0..=20.0))
            .map_or(robot.burst, |own| own as u8);
        let score = entries.take("score", |item| whole(item, 0.0..=30_000.0));
        robot.score = score.map(|score| score as u32).or(robot.score);
        let tactics = Tactic::VARIANTS.iter().copied().zip(Tactic::iter());
        robot.tactic = entries.take("tactic", |item| one_of(item, tactics)).unwrap_or(robot.tactic);
        let call_time = entries.take("call-time", |item| match item.is_str() {
            true => one_of(item, [("never", None)].into_iter()),
            false => number(item, 0.1..=10.0).map(Some),
        });
        robot.call_time = call_time.unwrap_or(robot.call_time);
        let flag = |item: &Item| item.as_bool().ok_or("expected true or false".into());
        robot.opens_doors = entries.take("opens-doors", flag).unwrap_or(robot.opens_doors);
        let models = RobotKind::iter().filter(|&kind| kind != RobotKind::Guide);
        let models = models.map(|kind| (kind.into(), kind));
        def.model = entries.take("model", |item| one_of(item, models)).unwrap_or(def.model);
        entries.colour(&mut def.colour);
        if self.robots.define(def).index() >= MAX_KINDS {
            entries.blame(
                line,
                "",
                Cause::Said(format!("there may be at most {MAX_KINDS} robots")),
            );
        }
    }
}

/// A new kind has nothing to start from, so its other keys cannot be judged.
fn refuse_unlike(line: usize, entries: &mut Entries, example: &str) {
    entries.unread.clear();
    if entries.faults.is_empty() {
        let cause = format!("a new kind starts from another: add like = \"{example}\"");
        entries.blame(line, "", Cause::Said(cause));
    }
}
