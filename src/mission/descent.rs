//! Descent's missions: their lists and archives, their briefings and replacements, and the owner's data.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use winze_descent::data::{EXTRA_EXTENSIONS, GameData};
use winze_descent::resources::MissionResources;
use winze_descent::{self as descent, archive, briefing, mission_list};
use winze_map::descent::{Edition, Figures, Origin};
use winze_map::{
    Extras, MapError, Problem, ProblemKind, decode, detect_encoding, files, limits, names,
};
use winze_platform::storage;

use super::neighbours::Neighbours;
use super::opening::member_entry;
use super::{Content, Entry, Mission};
use crate::Library;

/// The levels that the full first game's three secret ones are entered from.
const SECRET_EXITS: [usize; 3] = [10, 21, 24];

/// A level's number, from 1, among the ordinary levels or the secret ones.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Place {
    pub number: u8,
    pub is_secret: bool,
}

/// A mission's files: those in its archive, and else those beside it.
struct Files<'a, 'b> {
    archived: HashMap<String, &'a archive::Member<'a>>,
    beside: &'a mut Neighbours<'b>,
    read: HashMap<String, Option<Arc<[u8]>>>,
}

impl<'a, 'b> Files<'a, 'b> {
    fn new(
        members: &'a [archive::Member<'a>],
        name_of: impl Fn(&[u8]) -> String,
        beside: &'a mut Neighbours<'b>,
    ) -> Self {
        let mut archived = HashMap::new();
        for member in members {
            archived.entry(names::folded(&name_of(member.name))).or_insert(member);
        }
        Self { archived, beside, read: HashMap::new() }
    }

    fn get(&mut self, name: &str) -> Option<Arc<[u8]>> {
        let read = self.read.entry(names::folded(name)).or_insert_with_key(|folded| {
            match self.archived.get(folded) {
                Some(member) => member.content.clone().ok().map(Into::into),
                None => self.beside.read(name)?.ok(),
            }
        });
        read.clone()
    }

    /// Reads the first briefing file that has the stem of one of `names`.
    fn read_briefing(&mut self, names: &[&str]) -> Option<BriefingFile> {
        let stems = names.iter().filter(|name| !name.is_empty()).map(|name| names::stem(name));
        let mut candidates = stems.flat_map(|stem| [format!("{stem}.tex"), format!("{stem}.txb")]);
        let (name, bytes) =
            candidates.find_map(|name| self.get(&name).map(|bytes| (name, bytes)))?;
        let text = if name.ends_with(".tex") {
            self.beside.check_encoding(&name, &bytes);
            decode(&bytes).into_owned()
        } else {
            briefing::unscramble(&bytes)
        };
        Some(BriefingFile { name, bytes, text })
    }

    /// As DXX-Rebirth does, also looks for `NAME.ham` in a `NAME.hog` beside the mission.
    fn read_ham(&mut self, name: &str) -> Option<Arc<[u8]>> {
        self.get(name).or_else(|| {
            let archive_bytes = self.beside.read(&archive_name_for(name))?.ok()?;
            archive::find_member(&archive_bytes, name).map(Into::into)
        })
    }
}

struct BriefingFile {
    name: String,
    bytes: Arc<[u8]>,
    text: String,
}

impl Entry {
    /// Which data it is for, if it is a level of Descent's or was made from one.
    fn origin(&self) -> Option<Origin> {
        let Content::Bytes(bytes) = &self.content else { return None };
        descent::origin_of(bytes).or_else(|| winze_map::Map::origin_in(bytes))
    }
}

impl Mission {
    /// Its levels are in the archive of the same name, if there is one, or else beside it.
    pub(super) fn of_descent_list(
        name: &str,
        label: &str,
        bytes: &[u8],
        beside: &mut Neighbours,
    ) -> Result<Self, MapError> {
        let list =
            mission_list::read(&decode(bytes)).map_err(|problems| MapError::of(label, problems))?;
        let archive_name = archive_name_for(name);
        let archive_bytes = beside.read(&archive_name);
        let (members, not_in_archive) = match &archive_bytes {
            None => (Vec::new(), format!("there is no {archive_name}")),
            Some(Err(error)) => (Vec::new(), error.clone()),
            Some(Ok(bytes)) => match archive::read(bytes) {
                Ok(archive::Archive { members, damage: None }) => {
                    (members, format!("it is not in {archive_name}"))
                }
                Ok(archive::Archive { members, damage: Some(fault) }) => {
                    (members, format!("{archive_name}: {fault}"))
                }
                Err(fault) => (Vec::new(), format!("{archive_name}: {fault}")),
            },
        };
        // The list and the archive were written on one machine, so one code page is right for both.
        let encoding = detect_encoding(bytes);
        let mut files = Files::new(&members, |name| encoding.decode(name).0.into(), beside);
        let mut mission = Self::from_listed_levels(name, label, &list, &not_in_archive, &mut files);
        mission.warnings.clone_from(&list.warnings);
        mission.take_extras(&mut files, get_ham_name(name, &list).as_deref());
        Ok(mission)
    }

    /// Reads the levels and briefings of `list`. `not_in_archive` explains why a level may be missing.
    fn from_listed_levels(
        name: &str,
        label: &str,
        list: &mission_list::List,
        not_in_archive: &str,
        files: &mut Files,
    ) -> Self {
        let (mut read_so_far, mut entries) = (HashMap::new(), Vec::new());
        for level in &list.levels {
            let content =
                read_so_far.entry(names::folded(&level.file)).or_insert_with_key(|name| {
                    let missing = if level.file.contains(['/', '\\']) {
                        "names a folder, and a level must be beside its mission file".into()
                    } else {
                        let detail =
                            format!("it is not beside the mission file, and {not_in_archive}");
                        files.beside.describe_missing_file(&detail)
                    };
                    (files.archived.get(name).map(|member| member_content(member)))
                        .or_else(|| Content::beside(files.beside, &level.file))
                        .unwrap_or(Content::Absent(missing))
                });
            entries.push(Entry {
                secret_from: level.secret_from,
                ..member_entry(label, &level.file, content.clone())
            });
        }
        let mut mission = Self {
            title: list.title.clone(),
            author: list.author.clone(),
            is_anarchy: list.is_anarchy,
            ..Self::of(label, entries)
        };
        let story = files.read_briefing(&[&list.briefing, name]);
        let ending = files.read_briefing(&[&list.ending]);
        mission.take_briefings(files, story, ending);
        mission
    }

    /// Its levels follow the list beside it. Without one they are in the natural order of their names.
    pub(super) fn of_archive(
        name: &str,
        label: &str,
        bytes: &[u8],
        beside: &mut Neighbours,
    ) -> Result<Self, MapError> {
        let archive = archive::read(bytes).map_err(|fault| MapError::new(label, fault))?;
        let levels =
            archive.members.iter().filter(|member| descent::is_level_name(&decode(member.name)));
        if levels.clone().count() > limits::LEVELS {
            let cause = format!("an archive may have at most {} levels", limits::LEVELS);
            return Err(MapError::new(label, cause));
        }
        let entry = |member: &archive::Member| {
            member_entry(label, &decode(member.name), member_content(member))
        };
        let mut entries = Vec::from_iter(levels.map(entry));
        entries.sort_by(|a, b| names::compare_naturally(&a.name, &b.name));
        match &archive.damage {
            Some(damage) if entries.is_empty() => return Err(MapError::new(label, damage)),
            None if entries.is_empty() => {
                return Err(MapError::new(label, "this archive holds no level"));
            }
            _ => {}
        }
        let list = find_list_of_archive(name, &entries, beside);
        let mut files = Files::new(&archive.members, |name| decode(name).into(), beside);
        if let Some(list) = list {
            let not_in_archive = format!("it is not in {name}");
            let mut mission =
                Self::from_listed_levels(name, label, &list, &not_in_archive, &mut files);
            // Levels that the list omits can still be selected by name.
            let listed: HashSet<_> = mission.names().map(names::folded).collect();
            entries.retain(|entry| !listed.contains(&names::folded(&entry.name)));
            mission.entries.extend(entries);
            mission.take_extras(&mut files, get_ham_name(name, &list).as_deref());
            return Ok(mission);
        }
        let mut mission = Self::of(label, entries);
        mission.find_the_games_own_secrets();
        let ham_name = format!("{}.ham", names::folded(names::stem(name)));
        let ham_name = Some(ham_name).filter(|name| files.archived.contains_key(name));
        mission.take_extras(&mut files, ham_name.as_deref());
        // The games' own archives have these.
        let mut read_first = |names: &[&str]| {
            let is_archived = |name: &&&str| files.archived.contains_key(&format!("{name}.txb"));
            let name = names.iter().find(is_archived).copied().unwrap_or_default();
            files.read_briefing(&[name])
        };
        let (story, ending) = (
            read_first(&["briefing", "brief2", "robot"]),
            read_first(&["endreg", "ending", "ending2", "end2"]),
        );
        let story = files.read_briefing(&[name]).filter(|file| file.text.contains("$S")).or(story);
        mission.take_briefings(&files, story, ending);
        Ok(mission)
    }

    /// Reads the briefings' text, and retains the files that only an export for Descent needs.
    fn take_briefings(
        &mut self,
        files: &Files,
        story: Option<BriefingFile>,
        ending: Option<BriefingFile>,
    ) {
        let members = files.archived.iter();
        let members =
            members.filter_map(|(name, member)| Some((&name[..], member.content.clone().ok()?)));
        let [story_file, ending_file] = [&story, &ending]
            .map(|file| file.as_ref().map(|file| (file.name.clone(), Arc::clone(&file.bytes))));
        self.descent_resources = MissionResources::new(members, story_file, ending_file);
        self.take_story(story.map(|file| file.text), ending.map(|file| file.text));
    }

    /// For a level that is opened by itself.
    pub(super) fn take_extras_beside(&mut self, beside: &mut Neighbours) {
        self.take_extras(&mut Files::new(&[], |_| String::new(), beside), None);
    }

    /// The full games come with no list, and know their secret levels by name.
    fn find_the_games_own_secrets(&mut self) {
        let number_of = |name: String| self.find(&name).ok();
        let first = (1..).zip(SECRET_EXITS).map(|(secret, from)| {
            (number_of(format!("levels{secret}.rdl")), number_of(format!("level{from}.rdl")))
        });
        let second = ('a'..='f').map(|group| {
            (number_of(format!("d2lev{group}-s.rl2")), number_of(format!("d2lev{group}-1.rl2")))
        });
        for pair in Vec::from_iter(first.chain(second)) {
            if let (Some(secret), Some(from)) = pair {
                self.entries[secret].secret_from = Some(from);
            }
        }
    }

    fn take_extras(&mut self, files: &mut Files, ham_name: Option<&str>) {
        let ham = ham_name.and_then(|name| Some((name.to_owned(), files.read_ham(name)?)));
        for entry in &mut self.entries {
            let Some(origin) = entry.origin() else { continue };
            let replacements =
                EXTRA_EXTENSIONS.map(|ending| format!("{}.{ending}", names::stem(&entry.name)));
            let palette = Some(origin.palette).filter(|name| name.ends_with(".256"));
            let names = palette.into_iter().chain(replacements);
            let found = names.filter_map(|name| Some((name.clone(), files.get(&name)?)));
            entry.extras = Extras(ham.clone().into_iter().chain(found).collect());
            let needs_ham = ham.is_none() && origin.edition.is_descent_2();
            entry.external_ham = ham_name.filter(|_| needs_ham).map(Into::into);
        }
    }

    /// Returns the extras of `entry`, with its external `.ham` from the player's data, or a warning that it is missing.
    pub(super) fn resolve_extras(&self, entry: &Entry) -> (Extras, Option<String>) {
        let mut extras = entry.extras.clone();
        let Some(name) = &entry.external_ham else { return (extras, None) };
        let Some(bytes) = self.library.find_expansion_ham(name) else {
            let archive_name = archive_name_for(name);
            let message = format!(
                "{name}: is missing, so the robots that it defines are replaced by others; put it, or {archive_name}, beside the mission"
            );
            return (extras, Some(message));
        };
        extras.0.insert(0, (name.clone(), bytes));
        (extras, None)
    }

    fn take_story(&mut self, story: Option<String>, ending: Option<String>) {
        let Some(edition) =
            self.entries.iter().find_map(Entry::origin).map(|origin| origin.edition)
        else {
            return;
        };
        for index in (0..self.entries.len()).filter(|_| story.is_some()) {
            let Place { number, is_secret } = self.place_of(index);
            let sections = match (edition, number) {
                (Edition::Shareware, 6 | 7) => u32::from(number) + 4..=u32::from(number) + 4,
                (Edition::Demo, 2..) => continue,
                _ => briefing::sections_for(edition.is_descent_2(), number.into(), is_secret),
            };
            self.entries[index].story =
                briefing::text_of(story.as_deref().unwrap_or_default(), sections);
        }
        let after_last =
            self.entries.iter().filter(|entry| entry.secret_from.is_none()).count() as u32 + 1;
        let (text, sections) = match edition {
            Edition::Descent1 => (ending, 1..=3),
            Edition::Descent2 => (ending.or(story), after_last..=after_last),
            Edition::Shareware | Edition::Demo => (ending, 1..=1),
        };
        self.ending.epilogue = briefing::text_of(&text.unwrap_or_default(), sections);
    }

    pub(super) fn place_of(&self, index: usize) -> Place {
        let is_secret = self.entries[index].secret_from.is_some();
        let alike =
            self.entries[..=index].iter().filter(|entry| entry.secret_from.is_some() == is_secret);
        self.entries[index]
            .place
            .unwrap_or(Place { number: alike.count().min(255) as u8, is_secret })
    }

    /// Its levels get their figures from this, unless a save or a host has given them theirs.
    #[must_use]
    pub fn with_library(mut self, library: &Arc<Library>) -> Self {
        // A clone shares what has been worked out with other data.
        for entry in self.entries.iter_mut().filter(|entry| !entry.has_stored_figures) {
            entry.figures = Arc::default();
        }
        Self { library: Arc::clone(library), ..self }
    }

    /// Also gives what is wrong with the data that they are from.
    pub(super) fn figures(&self, index: usize) -> &(Figures, Vec<Problem>) {
        let entry = &self.entries[index];
        entry.figures.get_or_init(|| {
            let Some(origin) = entry.origin() else { return Default::default() };
            let owned = self.library.data_for(origin.edition, &origin.palette);
            let data = owned.map_or_else(GameData::default, |data| (*data).clone());
            let (extras, missing_ham) = self.resolve_extras(entry);
            let data = data.with(&extras, origin.edition);
            let warning = |cause: &String| Problem::warning(ProblemKind::BadData, cause.clone());
            (
                data.figures(origin.edition),
                data.problems.iter().chain(&missing_ham).map(warning).collect(),
            )
        })
    }

    /// A save holds none of a mission's music, nor its pictures and models for Descent. They are
    /// taken from its file, if that is still there.
    pub fn find_extras_again(&mut self) {
        let source =
            self.extras_from.as_deref().map(Path::new).filter(|path| storage::is_file(path));
        let Some(fresh) = source.and_then(|path| Self::open(path).ok()) else { return };
        let get_key = |entry: &Entry| (entry.content.digest(), entry.name.clone());
        // Levels are matched by content, name and occurrence, since their order may have changed.
        let mut candidates = HashMap::<_, Vec<_>>::new();
        for entry in fresh.entries.into_iter().rev() {
            candidates.entry(get_key(&entry)).or_default().push(entry);
        }
        for entry in &mut self.entries {
            if let Some(source) = candidates.get_mut(&get_key(entry)).and_then(Vec::pop) {
                (entry.extras, entry.external_ham) = (source.extras, source.external_ham);
                (entry.music, entry.music_file) = (source.music, source.music_file);
            }
        }
    }
}

/// Returns the name of the `.ham` that `list` asks for. `name` is that of the list or its archive.
fn get_ham_name(name: &str, list: &mission_list::List) -> Option<String> {
    let ham_name = list.more_robots.as_ref()?;
    Some(if ham_name.is_empty() { format!("{}.ham", names::stem(name)) } else { ham_name.clone() })
}

/// Reads the list that has the stem of the archive `name` and lists any of its `levels`. What is wrong
/// with a list is added to the warnings of `beside`.
fn find_list_of_archive(
    name: &str,
    levels: &[Entry],
    beside: &mut Neighbours,
) -> Option<mission_list::List> {
    let level_names: HashSet<_> = levels.iter().map(|entry| names::folded(&entry.name)).collect();
    ["mn2", "msn"].into_iter().find_map(|extension| {
        let list_name = format!("{}.{extension}", names::stem(name));
        let bytes = beside.read(&list_name)?.ok()?;
        let (list, problems) = match mission_list::read(&decode(&bytes)) {
            Ok(mut list) => {
                let warnings = std::mem::take(&mut list.warnings);
                list.levels
                    .iter()
                    .find(|level| level_names.contains(&names::folded(&level.file)))?;
                (Some(list), warnings)
            }
            Err(errors) => (None, errors),
        };
        beside.check_encoding(&list_name, &bytes);
        beside
            .warnings
            .extend(problems.iter().map(|problem| problem.as_warning().in_file(&list_name)));
        list
    })
}

pub(super) fn archive_name_for(list: &str) -> String {
    files::name_of(&Path::new(list).with_extension("hog"))
}

fn member_content(member: &archive::Member) -> Content {
    match &member.content {
        Ok(bytes) => Content::Bytes((*bytes).into()),
        Err(fault) => Content::Absent(fault.to_string()),
    }
}
