//! Opens a shipped map, a level file, an archive or a mission list as a [`Mission`], and writes mission packs.
//! A [`Library`] finds Descent's own data files.

pub mod catalogue;
mod collection;
mod compressed;
mod descent;
mod detection;
mod fingerprint;
mod library;
pub mod list;
mod neighbours;
mod opening;
pub mod pack;
mod packed;
#[cfg(test)]
mod real_data_tests;
#[cfg(test)]
mod tests;
mod validation;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use winze_descent::resources::MissionResources;
use winze_descent::{is_level, is_level_name, read_level};
use winze_map::attachments::{Attachments, check_music};
use winze_map::descent::Figures;
use winze_map::{
    Comments, Extras, Layout, Level, LevelMedia, Map, MapError, Problem, ProblemKind, decode,
    files, names, printable,
};
use winze_maps as shipped;
use winze_platform::{jobs, storage};

use crate::compressed::join_path;
use list::Ending;
use opening::built_in;

pub use detection::{detect_file_kind, detect_file_kind_by_content};
pub use fingerprint::Fingerprint;
pub use library::Library;
pub use packed::PackedMission;
pub use validation::{FileRole, validate_file};

/// How many random arenas follow the shipped ones, before the tour begins again.
const TOUR_LENGTH: u64 = 95;

#[derive(Clone, Debug)]
enum Content {
    Bytes(Arc<[u8]>),
    /// The text of an arena.
    Arena(String),
    RandomArena(u64),
    /// Why it cannot be had.
    Absent(String),
}

/// The textures and kinds that the levels of one list, or one loose level, refer to by name. Each
/// mission in a compressed archive has its own, read from its own directory.
#[derive(Clone, Debug, Default)]
struct Resources {
    attachments: Attachments,
    /// The name of the kinds file for the levels that name none.
    kinds: Option<String>,
}

#[derive(Clone, Debug)]
struct Entry {
    name: String,
    /// The path of its directory in a compressed archive, or empty.
    directory: String,
    resources: Arc<Resources>,
    /// How messages name it.
    label: String,
    content: Content,
    /// For a secret level: the number of the first level whose secret exit leads to it.
    secret_from: Option<usize>,
    briefing: String,
    /// The name of its music, or nothing.
    music: String,
    music_file: Option<Arc<[u8]>>,
    /// Read from the level when it is first asked for.
    title: Arc<OnceLock<String>>,
    /// The rest is for Descent's levels. The briefing from its mission's text is no part of the fingerprint.
    story: String,
    extras: Extras,
    /// The name of a `.ham` that its list asks for and that is not among the mission's files.
    external_ham: Option<String>,
    /// `None` goes by its place in the list.
    place: Option<descent::Place>,
    /// Worked out when they are first needed, unless they have come with a save, a replay or a host's game.
    figures: Arc<OnceLock<(Figures, Vec<Problem>)>>,
    has_stored_figures: bool,
}

impl Entry {
    fn new(name: &str, label: &str, content: Content) -> Self {
        Self {
            name: printable(name),
            directory: String::new(),
            resources: Arc::default(),
            label: label.into(),
            content,
            secret_from: None,
            briefing: String::new(),
            music: String::new(),
            music_file: None,
            title: Arc::default(),
            story: String::new(),
            extras: Extras::default(),
            external_ham: None,
            place: None,
            figures: Arc::default(),
            has_stored_figures: false,
        }
    }

    fn get_path(&self) -> String {
        join_path(&self.directory, &self.name)
    }

    fn load_music(&self) -> Result<Option<Arc<[u8]>>, Problem> {
        let result = match &self.music_file {
            None if self.music.is_empty() => Ok(None),
            None => Err("is not beside the mission"),
            Some(bytes) => check_music(bytes).map(|()| Some(Arc::clone(bytes))),
        };
        result.map_err(|error| {
            Problem::warning(ProblemKind::MissingMusic, format!("the music {} {error}", self.music))
        })
    }

    async fn read_mine(&self, bytes: &[u8]) -> Result<Map, MapError> {
        let Resources { attachments, kinds } = &*self.resources;
        Map::from_text_async(&decode(bytes), &self.label, attachments, kinds.as_deref()).await
    }

    /// The level's own title, or else its name without the extension.
    fn title(&self) -> &str {
        self.title.get_or_init(|| {
            let own = match &self.content {
                Content::Bytes(bytes) if is_level(bytes) => {
                    read_level(bytes, &Figures::default()).ok().map(|(map, _)| map.title)
                }
                Content::Bytes(bytes) => Map::title_in(&decode(bytes)).map(Into::into),
                Content::Arena(text) => {
                    Layout::from_text(text, "").ok().map(|layout| layout.title().into())
                }
                Content::RandomArena(seed) => Some(Layout::random(*seed).title().into()),
                Content::Absent(_) => None,
            };
            let own = own.as_deref().map(str::trim).filter(|title| !title.is_empty());
            printable(own.unwrap_or(names::stem(&self.name)))
        })
    }
}

/// The levels that one name stands for, in playing order. There is at least one. Each is parsed only
/// when it is asked for, so a damaged or missing level does not keep the others from opening.
#[derive(Clone, Debug)]
pub struct Mission {
    label: String,
    entries: Vec<Entry>,
    /// These three are empty unless a list of levels gives them.
    title: String,
    author: String,
    ending: Ending,
    /// What is wrong with that list.
    warnings: Vec<Problem>,
    is_anarchy: bool,
    descent_resources: MissionResources,
    /// Every file that was read, the one that was opened first.
    sources: Vec<PathBuf>,
    library: Arc<Library>,
    /// The file that its levels' extras and music are found by, if they have any.
    extras_from: Option<String>,
}

impl Mission {
    /// The shipped mines, in order.
    pub fn campaign() -> Self {
        Self::of_list("campaign", shipped::CAMPAIGN, &mut Default::default())
            .expect("a test reads it")
    }

    /// What a player is shown.
    pub fn title(&self) -> String {
        match &self.entries[..] {
            _ if !self.title.is_empty() => self.title.clone(),
            [only] => only.title().into(),
            _ => names::stem(self.label.rsplit(['/', '\\']).next().unwrap_or_default()).into(),
        }
    }

    pub fn level_title(&self, index: usize) -> &str {
        self.entries.get(index).map_or("", Entry::title)
    }

    /// Those in a level's file, if that is text.
    pub fn comments(&self, index: usize) -> Comments {
        let Some(entry) = self.entries.get(index) else { return Comments::default() };
        match &entry.content {
            Content::Bytes(bytes) if !is_level(bytes) => {
                Comments::of_mine(&decode(bytes), || jobs::block_on(entry.read_mine(bytes)).ok())
            }
            Content::Arena(text) => Comments::of_arena(text),
            _ => Comments::default(),
        }
    }

    /// For a secret level, the number of the first level that leads to it.
    pub fn secret_from(&self, index: usize) -> Option<usize> {
        self.entries.get(index)?.secret_from
    }

    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    pub fn author(&self) -> &str {
        &self.author
    }

    /// Whether its list says `type = anarchy`, which marks Descent's dogfight missions.
    pub fn is_anarchy(&self) -> bool {
        self.is_anarchy
    }

    /// Describes what the list gives the level at `index`, all of which a single level file lacks.
    pub fn describe_list_content(&self, index: usize) -> Option<String> {
        let Ending { epilogue, credits } = &self.ending;
        let is_only_level = self.entries.len() == 1;
        let entry = &self.entries[index];
        let parts = [
            (!self.briefing(index).is_empty(), "the briefing".into()),
            (!entry.music.is_empty(), format!("the music {}", entry.music)),
            (is_only_level && !epilogue.is_empty(), "the epilogue".into()),
            (is_only_level && !credits.is_empty(), "the credits".into()),
            (self.is_anarchy, "type = anarchy".into()),
        ];
        let parts = parts.into_iter().filter(|(is_present, _)| *is_present).map(|(_, part)| part);
        let file_names = entry
            .extras
            .0
            .iter()
            .chain(&self.descent_resources.media)
            .map(|(name, _)| name.clone());
        let parts = Vec::from_iter(parts.chain(file_names));
        (!parts.is_empty()).then(|| {
            printable(&format!(
                "{}: a level file cannot hold these, so they are left out: {}",
                entry.name,
                parts.join(", ")
            ))
        })
    }

    pub fn descent_resources(&self) -> &MissionResources {
        &self.descent_resources
    }

    /// Returns the resources of each run of levels that share theirs.
    fn list_resources(&self) -> Vec<&Arc<Resources>> {
        let mut sets = Vec::from_iter(self.entries.iter().map(|entry| &entry.resources));
        sets.dedup_by(|a, b| Arc::ptr_eq(a, b));
        sets
    }

    /// What has been ignored in its list of levels. Each names the file and the line.
    pub fn warnings(&self) -> impl Iterator<Item = Problem> {
        self.warnings.iter().map(|warning| warning.clone().in_file(&self.label))
    }

    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// The file that holds a level and nothing else, if there is one.
    pub fn file_of(&self, index: usize) -> Option<PathBuf> {
        let name = &self.entries.get(index)?.name;
        let matching =
            self.sources.iter().filter(|path| names::are_same(&files::name_of(path), name));
        matching
            .filter(|path| storage::is_file(path))
            .min_by_key(|path| files::name_of(path) != *name)
            .cloned()
    }

    /// Each line is a paragraph.
    pub fn briefing(&self, index: usize) -> &str {
        let Some(entry) = self.entries.get(index) else { return "" };
        if entry.briefing.is_empty() { &entry.story } else { entry.briefing.trim_end() }
    }

    /// The shipped arenas, and then random ones.
    pub fn arena_tour(seed: u64) -> Self {
        let shipped = shipped::ARENAS.iter().map(|(name, _)| (*name).to_owned());
        let random = (0..TOUR_LENGTH).map(|count| format!("random-{}", seed.wrapping_add(count)));
        let entry = |name: String| Some(Entry::new(&name, &name, built_in(&name)?));
        Self::of("tour", shipped.chain(random).filter_map(entry).collect())
    }

    pub fn is_arena(&self) -> bool {
        matches!(self.entries[0].content, Content::Arena(_) | Content::RandomArena(_))
    }

    /// One name for all the levels: the only one's, or else what was opened.
    pub fn name(&self) -> &str {
        if let [only] = &self.entries[..] { &only.name } else { &self.label }
    }

    /// The levels' names, secret ones last.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    /// As [`names`](Self::names), with the directory of each level that is in one in a compressed archive.
    pub fn list_level_paths(&self) -> Vec<String> {
        self.entries.iter().map(Entry::get_path).collect()
    }

    /// The number of the level called `name`, in any letter case, with or without its extension. In a
    /// `.zip` or `.7z`, `name` may also be the level's path.
    pub fn find(&self, name: &str) -> Result<usize, MapError> {
        let (paths, requested) = (self.list_level_paths(), name.replace('\\', "/"));
        let level_names = Vec::from_iter(self.names().map(String::from));
        let find_in = |candidates: &Vec<String>| {
            let is_match =
                |candidate: &str| names::are_same(&candidate.replace('\\', "/"), &requested);
            (candidates.iter().position(|candidate| is_match(candidate))).or_else(|| {
                candidates.iter().position(|candidate| is_match(names::stem(candidate)))
            })
        };
        find_in(&paths).or_else(|| find_in(&level_names)).ok_or_else(|| {
            let paths = paths.join(", ");
            MapError::new(&self.label, format!("has no level called {name}; it has {paths}"))
        })
    }

    /// Reads a level, by its number in [`names`](Self::names), and makes it ready to play.
    pub fn load(&self, index: usize) -> Result<Level, MapError> {
        jobs::block_on(self.load_async(index))
    }

    pub async fn load_async(&self, index: usize) -> Result<Level, MapError> {
        let entry = self.entries.get(index);
        let entry =
            entry.ok_or_else(|| MapError::new(&self.label, format!("has no level {index}")))?;
        let (mut map, mut warnings) = match &entry.content {
            Content::Arena(_) | Content::RandomArena(_) => {
                return Level::of_arena(self.layout(index)?, &entry.label);
            }
            Content::Bytes(bytes) => self.read_map(index, bytes).await,
            Content::Absent(cause) => Err(MapError::new(&entry.label, cause)),
        }?;
        warnings.extend(map.attach_pictures(&entry.resources.attachments));
        let music = entry.load_music().map_err(|problem| warnings.push(problem));
        let level = Level::new_async(map, &entry.label).await?.warned(warnings);
        let extras = self.resolve_extras(entry).0;
        Ok(level.with_media(LevelMedia { extras, music: music.unwrap_or_default() }))
    }

    /// A warning for a secret level that no secret exit within reach leads to.
    pub fn unreached_secret(&self, secret: usize) -> Option<Problem> {
        let first = self.entries.get(secret)?.secret_from?;
        let leads_there = |from: usize| {
            self.secret_of(from, false) == Some(secret)
                && self.load(from).is_ok_and(|level| {
                    (from == first || !level.ruleset().secret_exit_requires_listed_level)
                        && level.has_way_to_secret()
                })
        };
        let mut ordinary =
            (first..self.entries.len()).filter(|&own| self.entries[own].secret_from.is_none());
        let name = self.entries.get(first).map_or("its level", |entry| &entry.name);
        let message =
            format!("nothing leads to this secret level: {name} has no secret exit within reach");
        (!ordinary.any(leads_there)).then(|| Problem::warning(ProblemKind::Unreachable, message))
    }

    async fn read_map(&self, index: usize, bytes: &[u8]) -> Result<(Map, Vec<Problem>), MapError> {
        let (entry, (figures, bad_data)) = (&self.entries[index], self.figures(index));
        jobs::checkpoint().await;
        let (mut map, mut warnings) = if is_level(bytes) || is_level_name(&entry.name) {
            read_level(bytes, figures).map_err(|fault| MapError::new(&entry.label, fault))?
        } else {
            (entry.read_mine(bytes).await?, Vec::new())
        };
        if let Some(origin) = map.origin.as_mut().filter(|_| is_level(bytes)) {
            let place = self.place_of(index);
            (origin.number, origin.is_secret) = (place.number.into(), place.is_secret);
        }
        map.adopt_figures(figures);
        map.title = printable(if map.title.is_empty() { &entry.name } else { &map.title });
        warnings.extend_from_slice(bad_data);
        Ok((map, warnings))
    }

    /// Reads an arena's grid, and makes no sectors of it.
    pub fn layout(&self, index: usize) -> Result<Layout, MapError> {
        let entry = &self.entries[index];
        let stem = names::stem(&entry.name);
        match &entry.content {
            Content::Arena(text) => {
                Ok(Layout::from_text(text, &entry.label)?.or_titled(&printable(stem)))
            }
            Content::RandomArena(seed) => Ok(Layout::random(*seed)),
            _ => Err(MapError::new(&self.label, "is a mine, not an arena (see `winze maps`)")),
        }
    }

    /// The numbers of the ordinary levels after this one.
    pub fn following(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        (index + 1..self.entries.len()).filter(|&later| self.entries[later].secret_from.is_none())
    }

    /// The level that this one's secret exit leads to. The first Descent has only the one that is
    /// listed for this very level, where others also have that of an earlier one.
    pub fn secret_of(&self, index: usize, is_exact: bool) -> Option<usize> {
        let leads_there = |&from: &usize| from == index || (from < index && !is_exact);
        let from = |secret: &usize| self.entries[*secret].secret_from.filter(leads_there);
        (0..self.entries.len()).filter(|secret| from(secret).is_some()).max_by_key(from)
    }
}
