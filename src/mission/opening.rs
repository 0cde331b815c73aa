//! Finds the levels that a name or a file stands for.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use winze_descent::{self as descent, mission_list};
use winze_map::attachments::{self, AttachmentKind, Attachments};
use winze_map::{FileKind, Map, MapError, decode, files, find_encoding_guess, names};
use winze_maps as shipped;
use winze_platform::storage;

use super::descent::archive_name_for;
use super::neighbours::Neighbours;
use super::{Content, Entry, Mission, Resources, list};
use crate::detect_file_kind;

impl Content {
    fn of_file(name: &str, bytes: Arc<[u8]>) -> Self {
        if detect_file_kind(name, &bytes) == Some(FileKind::Arena) {
            Self::Arena(decode(&bytes).into())
        } else {
            Self::Bytes(bytes)
        }
    }

    /// The file called `name` beside a mission's list, if it is there.
    pub(super) fn beside(neighbours: &mut Neighbours, name: &str) -> Option<Self> {
        let content = neighbours.read(name)?;
        if let Ok(bytes) = &content
            && !descent::is_level(bytes)
        {
            neighbours.check_encoding(name, bytes);
        }
        Some(content.map_or_else(Self::Absent, |bytes| Self::of_file(name, bytes)).of_mine())
    }

    fn of_mine(self) -> Self {
        match self {
            Self::Arena(_) | Self::RandomArena(_) => {
                Self::Absent("is an arena, and a mission is of mines".into())
            }
            mine => mine,
        }
    }
}

impl Mission {
    /// Opens a `.mine`, `.arena` or `.mission` file, a Descent level, archive or mission list, a `.zip` or `.7z` of them, a shipped map by
    /// its name, or the random arena `random-N`.
    pub fn open(map: impl AsRef<Path>) -> Result<Self, MapError> {
        let given = map.as_ref();
        let label = given.display().to_string();
        let lower_case = label.to_ascii_lowercase();
        if let Some(content) = built_in(&lower_case).filter(|_| !storage::is_file(given)) {
            return Ok(Self::of(&label, vec![Entry::new(&lower_case, &label, content)]));
        }

        let name = files::name_of(given);
        let found = if storage::exists(given) {
            Some(given.to_owned())
        } else {
            files::find_beside(given, &name)
        };
        let path = found.ok_or_else(|| {
            MapError::new(
                &label,
                "no such file, and no shipped map of that name (see `winze maps`)",
            )
        })?;
        Self::of_content(
            &files::name_of(&path),
            &label,
            files::read(&path)?.into(),
            &mut Neighbours::of_file(&path),
        )
    }

    pub(super) fn of_content(
        name: &str,
        label: &str,
        bytes: Arc<[u8]>,
        beside: &mut Neighbours,
    ) -> Result<Self, MapError> {
        let kind = detect_file_kind(name, &bytes);
        let is_compressed = kind.is_some_and(FileKind::is_compressed);
        let is_binary = is_compressed
            || matches!(kind, Some(FileKind::DescentLevel | FileKind::DescentArchive));
        let guess = if is_binary { None } else { find_encoding_guess(&bytes) };
        let mut mission = match kind {
            Some(FileKind::DescentMission) => Self::of_descent_list(name, label, &bytes, beside)?,
            Some(FileKind::DescentArchive) => Self::of_archive(name, label, &bytes, beside)?,
            Some(FileKind::Mission) => Self::of_list(label, &decode(&bytes), beside)?,
            _ if is_compressed && beside.extracted.is_none() => {
                Self::from_compressed(label, &bytes)?
            }
            _ => {
                let mut mission =
                    Self::of(label, vec![Entry::new(name, label, Content::of_file(name, bytes))]);
                mission.take_extras_beside(beside);
                mission
            }
        };
        // The missions in a compressed archive have read theirs from their own directories.
        if !is_compressed {
            mission.fetch_attachments(beside);
        }
        mission.warnings.extend(guess.map(|guess| guess.to_warning()));
        mission.warnings.append(&mut beside.warnings);
        let Some(path) = beside.path else { return Ok(mission) };
        mission.sources = [path.into()].into_iter().chain(beside.sources.drain(..)).collect();
        if mission.entries.iter().any(|entry| {
            !entry.extras.0.is_empty() || entry.external_ham.is_some() || !entry.music.is_empty()
        }) {
            mission.extras_from = storage::working_folder().join(path).to_str().map(Into::into);
        }
        Ok(mission)
    }

    /// Reads the textures, kinds and music of the levels, which are all in the directory of `beside`.
    fn fetch_attachments(&mut self, beside: &mut Neighbours) {
        let mut resources = Resources::clone(&self.entries[0].resources);
        let mut names = Vec::from_iter(resources.kinds.clone());
        let mut music = Attachments::default();
        for entry in &mut self.entries {
            if !entry.music.is_empty() {
                music.fetch(&entry.music, |name| beside.read(name)?.ok());
                entry.music_file = music.get(&entry.music).cloned();
            }
            if let Content::Bytes(bytes) = &entry.content
                && !descent::is_level(bytes)
            {
                names.extend(attachments::named_in(bytes));
            }
        }
        for name in names {
            resources.attachments.fetch(&name, |name| beside.read(name)?.ok());
        }
        for (name, bytes) in resources.attachments.of_kind(AttachmentKind::Kinds) {
            beside.check_encoding(name, bytes);
        }
        let resources = Arc::new(resources);
        self.entries.iter_mut().for_each(|entry| entry.resources = Arc::clone(&resources));
    }

    pub(super) fn of(label: &str, entries: Vec<Entry>) -> Self {
        Self {
            label: label.into(),
            entries,
            title: String::new(),
            author: String::new(),
            ending: Default::default(),
            warnings: Vec::new(),
            is_anarchy: false,
            descent_resources: Default::default(),
            sources: Vec::new(),
            library: Default::default(),
            extras_from: None,
        }
    }

    /// Opens what a file holds, with no access to the disk. `name` is the file's: messages use it,
    /// and its ending tells the format where the bytes do not. The levels that a mission lists can
    /// only be shipped maps or in the same `.zip` or `.7z`, since no other file is looked for.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, MapError> {
        Self::of_content(name, name, bytes.into(), &mut Neighbours::default())
    }

    /// A mine or an arena that is in no file. Its pictures and kinds are beside `path`.
    pub fn of_text(name: &str, text: String, path: Option<&Path>) -> Self {
        let attachments = path.map(|path| Attachments::beside(path, text.as_bytes()));
        Self::from_text_and_attachments(name, text, attachments.unwrap_or_default())
    }

    /// A mine that is in no file, with the textures and kinds that `map` holds.
    pub fn from_map(name: &str, map: &Map) -> Self {
        Self::from_text_and_attachments(name, map.to_text(), map.collect_attachments())
    }

    fn from_text_and_attachments(name: &str, text: String, attachments: Attachments) -> Self {
        let resources = Resources { attachments, kinds: None };
        let entry = Entry::new(name, name, Content::of_file(name, text.into_bytes().into()));
        Self::of(name, vec![Entry { resources: resources.into(), ..entry }])
    }

    /// Each level is a file beside it, or else a shipped map.
    pub(super) fn of_list(
        label: &str,
        text: &str,
        beside: &mut Neighbours,
    ) -> Result<Self, MapError> {
        let list = list::read(text).map_err(|problems| MapError::of(label, problems))?;
        let (mut read_so_far, mut entries) = (HashMap::new(), Vec::new());
        let kinds = Some(list.kinds).filter(|name| !name.is_empty());
        let resources = Arc::new(Resources { kinds, ..Resources::default() });
        for level in list.levels {
            let content =
                read_so_far.entry(names::folded(&level.file)).or_insert_with_key(|name| {
                    let missing = beside.describe_missing_file(
                        "it is neither beside the mission file nor a shipped map",
                    );
                    Content::beside(beside, &level.file)
                        .or_else(|| built_in(name).map(Content::of_mine))
                        .unwrap_or(Content::Absent(missing))
                });
            entries.push(Entry {
                resources: Arc::clone(&resources),
                briefing: level.briefing,
                music: if level.music.is_empty() { list.music.clone() } else { level.music },
                secret_from: level.secret_from,
                ..member_entry(label, &level.file, content.clone())
            });
        }
        Ok(Self {
            title: list.title,
            author: list.author,
            ending: list.ending,
            ..Self::of(label, entries)
        })
    }
}

/// The names of the other files that a list of levels claims.
pub(super) fn parts_of_list(name: &str, kind: FileKind, bytes: &[u8]) -> Vec<String> {
    match kind {
        FileKind::Mission if let Ok(list) = list::read(&decode(bytes)) => {
            list.levels.into_iter().map(|level| level.file).collect()
        }
        FileKind::DescentMission if let Ok(list) = mission_list::read(&decode(bytes)) => list
            .levels
            .into_iter()
            .map(|level| level.file)
            .chain([archive_name_for(name)])
            .chain(list.more_robots.filter(|ham| !ham.is_empty()).map(|ham| archive_name_for(&ham)))
            .collect(),
        _ => Vec::new(),
    }
}

pub(super) fn built_in(name: &str) -> Option<Content> {
    let text = |maps: &[shipped::Shipped]| maps.iter().find(|map| map.0 == name).map(|map| map.1());
    (text(shipped::MINES)
        .or(text(shipped::DOGFIGHT_MINES))
        .map(|text| Content::Bytes(text.as_bytes().into())))
    .or_else(|| text(shipped::ARENAS).map(|text| Content::Arena(text.into())))
    .or_else(|| name.strip_prefix("random-")?.parse().ok().map(Content::RandomArena))
}

pub(super) fn member_entry(file: &str, name: &str, content: Content) -> Entry {
    Entry::new(name, &format!("{file}, level {name}"), content)
}
