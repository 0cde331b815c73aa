//! A map's own robots and weapons, from a file of kinds beside it.

use std::collections::BTreeMap;
use std::sync::Arc;

use winze_world::SectorId;

use super::attachments::Attachments;
use super::{Item, Level, Map, MapError, Problem, ProblemKind, RobotKind, decode, names};
use crate::tuning::kinds_file::{Cause, Fault};
use crate::tuning::{Kinds, RobotDef};

#[derive(Clone, Debug)]
pub struct KindsFile {
    /// Empty if there is no file, and this holds only placeholders.
    pub name: String,
    /// In the editor: the file comes from the mission, and the mine has no `kinds` line.
    pub is_inherited: bool,
    /// `None` if the file is missing or invalid.
    bytes: Option<Arc<[u8]>>,
    defined_kinds: Arc<Kinds>,
    /// `defined_kinds`, followed by the editor's placeholders for kinds that it lacks.
    kinds: Arc<Kinds>,
}

impl PartialEq for KindsFile {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, self.is_inherited, &self.bytes)
            == (&other.name, other.is_inherited, &other.bytes)
            && self.iter_placeholders().eq(other.iter_placeholders())
    }
}

impl KindsFile {
    pub fn read(name: &str, bytes: Arc<[u8]>) -> Result<Self, MapError> {
        let problem = |Fault { line, subject, cause }| {
            let cause = match cause {
                Cause::Said(cause) => cause,
                Cause::Unknown(word, known) => {
                    names::not_one_of(&word, &Vec::from_iter(known.iter().map(String::as_str)))
                }
            };
            let message = if subject.is_empty() { cause } else { format!("{subject}: {cause}") };
            Problem::error(ProblemKind::Syntax, message).on_line(line)
        };
        let kinds = Kinds::built_in().with_file(&decode(&bytes));
        let kinds = kinds.map_err(|faults| MapError::of(name, faults.into_iter().map(problem)))?;
        Ok(Self::new(name, Some(bytes), kinds))
    }

    fn new(name: &str, bytes: Option<Arc<[u8]>>, kinds: Kinds) -> Self {
        let kinds = Arc::new(kinds);
        Self { name: name.into(), is_inherited: false, bytes, defined_kinds: kinds.clone(), kinds }
    }

    /// Stands for the file `name`, which is missing or invalid. It has the built-in kinds.
    #[inline]
    pub fn unavailable(name: &str) -> Self {
        Self::new(name, None, Kinds::built_in().clone())
    }

    #[inline]
    pub fn bytes(&self) -> Option<&Arc<[u8]>> {
        self.bytes.as_ref()
    }

    /// The names of the placeholder kinds.
    pub fn iter_placeholders(&self) -> impl Iterator<Item = &str> {
        let defined_count = self.defined_kinds.robots.iter().count();
        self.kinds.robots.iter().skip(defined_count).map(|robot| &robot.name[..])
    }

    /// Returns this file with a placeholder for each of `used_kinds` that it does not define, and no
    /// others. Returns `None` if it has neither a name nor a placeholder.
    pub fn resolve<'a>(
        self,
        is_inherited: bool,
        used_kinds: impl Iterator<Item = &'a str>,
    ) -> Option<Self> {
        let mut kinds = Arc::clone(&self.defined_kinds);
        for name in used_kinds.filter(|name| self.defined_kinds.robots.find(name).is_none()) {
            let robots = &mut Arc::make_mut(&mut kinds).robots;
            // A `Variant` holds the index in a `u8`.
            if robots.iter().count() > usize::from(u8::MAX) {
                break;
            }
            let gunner = robots[RobotKind::Gunner.into()].clone();
            robots.define(RobotDef { name: name.into(), ..gunner });
        }
        Some(Self { is_inherited, kinds, ..self })
            .filter(|file| !file.name.is_empty() || file.iter_placeholders().next().is_some())
    }

    pub fn among(attachments: &Attachments, name: &str) -> Result<Self, MapError> {
        let bytes =
            attachments.get(name).ok_or_else(|| MapError::new(name, "is not beside the map"))?;
        Self::read(name, Arc::clone(bytes))
    }
}

/// A robot as a map holds it: the built-in kind that it is a variant of, and its number in the
/// map's file of kinds or in Descent.
pub type Variant = (RobotKind, Option<u8>);

impl Map {
    #[inline]
    pub fn kinds(&self) -> &Kinds {
        self.kinds_file.as_ref().map_or(Kinds::built_in(), |file| &file.kinds)
    }

    /// Returns the kinds that the map uses and that are not built in, each with its first sector.
    pub fn collect_custom_kinds(&self) -> BTreeMap<&str, SectorId> {
        let placed = self.things.iter().flat_map(|thing| {
            let dropped = thing.drops.map(|(item, _)| (item, thing.ids.dropped));
            [(thing.item, thing.ids.own)].into_iter().chain(dropped).filter_map(|item| match item {
                (Item::Robot(kind), index) => Some(((kind, index), thing.pose.place.sector)),
                _ => None,
            })
        });
        let generated = (0..)
            .zip(&self.sectors)
            .flat_map(|(id, sector)| sector.variants().map(move |variant| (variant, id)));
        let mut first_sectors = BTreeMap::new();
        for (variant, sector) in placed.chain(generated) {
            let name = self.variant_name(variant);
            if name != self.variant_name((variant.0, None)) {
                first_sectors.entry(name).or_insert(sector);
            }
        }
        first_sectors
    }

    /// Returns the file for the `kinds` line. An inherited file is declared only if the mine would
    /// not open by itself without it.
    pub(crate) fn get_declared_kinds(&self) -> Option<&KindsFile> {
        self.kinds_file.as_ref().filter(|file| {
            !file.name.is_empty() && (!file.is_inherited || !self.collect_custom_kinds().is_empty())
        })
    }

    /// Each robot that the map can name.
    pub fn variants(&self) -> impl Iterator<Item = (&str, Variant)> {
        (0..=u8::MAX).zip(self.kinds().robots.iter()).map(|(number, def)| {
            (&def.name[..], (def.archetype, Some(number).filter(|&own| own != def.archetype as u8)))
        })
    }

    pub fn variant_name(&self, (kind, number): Variant) -> &str {
        let robots = &self.kinds().robots;
        let own =
            number.filter(|_| self.kinds_file.is_some()).and_then(|own| robots.numbered(kind, own));
        &robots[own.unwrap_or(kind.into())].name
    }

    /// As the format writes it. `number` is as in a [`Variant`].
    pub(crate) fn item_word(&self, item: Item, number: Option<u8>) -> String {
        match item {
            Item::Robot(kind) => format!("robot:{}", self.variant_name((kind, number))),
            Item::Pickup(kind) => format!("pickup:{}", <&str>::from(kind)),
            Item::Hostage => "hostage".into(),
            Item::Reactor => "reactor".into(),
            Item::Mine => "mine".into(),
        }
    }
}

impl Level {
    /// Adds an error to its problems for each placeholder kind that the map uses.
    pub fn with_unknown_kind_errors(self) -> Self {
        let Some(file) = &self.map().kinds_file else { return self };
        let first_sectors = self.map().collect_custom_kinds();
        let errors = Vec::from_iter(file.iter_placeholders().filter_map(|name| {
            let message = format!("the robot kind \"{name}\" is not defined");
            Some(Problem::error(ProblemKind::BadId, message).in_sector(*first_sectors.get(name)?))
        }));
        self.warned(errors)
    }
}

impl super::Sector {
    /// What it makes, if it is a generator.
    pub fn variants(&self) -> impl Iterator<Item = Variant> {
        self.makes
            .iter()
            .enumerate()
            .map(|(index, &kind)| (kind, self.makes_ids.get(index).copied()))
    }

    /// The numbers are kept only if some robot has one. `usual` gives that of one that has none.
    pub fn set_variants(&mut self, variants: &[Variant], usual: impl Fn(RobotKind) -> u8) {
        let is_numbered = variants.iter().any(|(_, number)| number.is_some());
        let numbers = variants.iter().map(|&(kind, number)| number.unwrap_or_else(|| usual(kind)));
        self.makes_ids = numbers.filter(|_| is_numbered).collect();
        self.makes = variants.iter().map(|&(kind, _)| kind).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tuning::ShotKind;

    const SAMPLE: &str = include_str!("../../tests/samples/kinds-version-1.toml");

    fn read(text: &str) -> Result<KindsFile, String> {
        KindsFile::read("own.toml", text.as_bytes().into()).map_err(|error| error.to_string())
    }

    #[test]
    fn the_sample_of_version_1_adds_kinds_changes_ours_and_leaves_the_rest() {
        for text in [
            SAMPLE.into(),
            format!(
                "\u{feff}{}",
                SAMPLE
                    .replace('\n', "\r\n")
                    .replace("hit-points", "Hit_Points")
                    .replace("\"20a", "\"#20A")
            ),
        ] {
            let Kinds { robots, weapons } = &*read(&text).unwrap().kinds;
            let stalker = &robots[robots.find("stalker").unwrap()];
            assert_eq!(
                (stalker.archetype, stalker.model, stalker.colour),
                (RobotKind::Gunner, RobotKind::Ambusher, Some(0x20_a060))
            );
            let tuning = stalker.tuning;
            assert_eq!(
                (tuning.hit_points, tuning.radius, tuning.speed, tuning.call_time, tuning.score),
                (80.0, 3.5, 28.0, None, Some(900))
            );
            assert_eq!(
                (tuning.weapon, tuning.shot.speed, tuning.shot.radius),
                (Some(ShotKind::Dart), 120.0, 0.4)
            );
            assert_eq!(robots[RobotKind::Scout.into()].tuning.hit_points, 30.0);
            assert_eq!(
                [ShotKind::Laser, ShotKind::Dart].map(|kind| weapons.get(kind, None).tuning.damage),
                [20.0, 4.0]
            );
        }
    }

    #[test]
    fn our_own_file_is_one_that_a_mission_may_bring_and_it_then_changes_nothing() {
        let again = read(include_str!("tuning/kinds.toml")).unwrap();
        assert_eq!(format!("{:?}", again.kinds), format!("{:?}", Kinds::built_in()));
    }

    #[test]
    fn a_bad_value_is_named_with_its_line() {
        for (right, wrong, message) in [
            (
                "speed = 120",
                "speed = 0",
                "line 6: weapon.needle: speed: expected a number from 5 to 2400, found 0",
            ),
            (
                "speed = 120",
                "speed = nan",
                "line 6: weapon.needle: speed: expected a number from 5 to 2400, found NaN",
            ),
            ("speed = 120", "speed = \"fast\"", "line 6: weapon.needle: speed: expected a number"),
            (
                "speed = 120",
                "blast-radius = 9",
                "line 6: weapon.needle: \"blast-radius\" is not one of",
            ),
            ("burst = 1", "burst = 1.5", "line 19: robot.stalker: burst: expected a whole number"),
            ("burst = 1", "brust = 1", "did you mean \"burst\"?"),
            ("burst = 1", "hit_points = 1", "line 19: robot.stalker: hit-points: is given twice"),
            ("burst = 1", "burst = ", "line 19: "),
            ("weapon = \"needle\"", "weapon = \"neddle\"", "did you mean \"needle\"?"),
            ("\"20a060\"", "\"green\"", "line 15: robot.stalker: colour: expected six hex digits"),
            ("like = \"gunner\"", "", "line 12: robot.stalker: a new kind starts from another"),
            ("robot.stalker", "robot.\"a b\"", "line 12: robot.a b: a name has"),
            ("[robot.scout]", "[robots.scout]", "line 24: \"robots\" is not one of"),
            ("version = 1", "version = 2", "line 1: version: is unknown"),
        ] {
            let error = read(&SAMPLE.replace(right, wrong)).err().unwrap();
            assert!(
                error.starts_with("own.toml: line ")
                    && error.contains(message)
                    && error.lines().count() == 1,
                "{error}"
            );
        }
        let crowd =
            String::from_iter((0..300).map(|own| format!("[robot.r{own}]\nlike = \"scout\"\n")));
        assert!(read(&crowd).err().unwrap().contains("at most 200 robots"));
    }
}
