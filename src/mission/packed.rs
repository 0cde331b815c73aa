//! A mission as a save holds it: with every level's file, so that it needs none on the disk.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use winze_descent::is_level;
use winze_map::attachments::{AttachmentKind, Attachments};
use winze_map::descent::Figures;
use winze_map::{Layout, base64_text, printable};
use winze_maps as shipped;

use super::descent::Place;
use super::{Content, Ending, Entry, Mission, Resources};

/// The most music that a host sends, in bytes. The levels whose music does not fit have our own.
const MUSIC_FOR_GUEST: usize = 16 << 20;

#[derive(Serialize, Deserialize)]
pub struct PackedMission {
    name: String,
    levels: Vec<PackedLevel>,
    #[serde(default)]
    title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    author: String,
    #[serde(default)]
    ending: Ending,
    /// All its attachments, which in version 1 were pictures.
    #[serde(default, rename = "pictures")]
    attachments: Vec<PackedAttachment>,
    /// Without `resource_sets`, every level has these kinds and all of `attachments`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    kinds: Option<String>,
    /// Present only if the levels do not all share one set.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    resource_sets: Vec<PackedResources>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_anarchy: bool,
    /// Each once, since the levels of a mission mostly share theirs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    figures: Vec<Figures>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extras_from: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct PackedAttachment {
    name: String,
    #[serde(with = "base64_text", rename = "png")]
    bytes: Vec<u8>,
}

impl PackedAttachment {
    fn new(name: &str, bytes: &[u8]) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

/// The resources of `level_count` consecutive levels.
#[derive(Serialize, Deserialize)]
struct PackedResources {
    level_count: usize,
    attachment_indexes: Vec<usize>,
    kinds: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct PackedLevel {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    secret_from: Option<usize>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    briefing: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    story: String,
    /// An index into the mission's `attachments`. Only a guest is sent music.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    music_index: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    place: Option<Place>,
    /// Its place in the mission's list of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    figures: Option<usize>,
    #[serde(flatten)]
    file: PackedFile,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PackedFile {
    Text(String),
    Binary(#[serde(with = "base64_text")] Vec<u8>),
    Arena(String),
    RandomArena(u64),
    Absent(String),
    /// By its name. It is only for a guest, who has the same version.
    Shipped(String),
    /// The number of an earlier level that has the same file.
    SameAs(usize),
}

impl Mission {
    /// The level being played is always written out, because a seed may come to make another.
    pub fn pack(&self, playing: usize) -> PackedMission {
        let (mut figures, mut first_uses) = (Vec::<Figures>::new(), HashMap::new());
        let first_use = |(index, entry)| match entry {
            &Entry { content: Content::Bytes(ref bytes), .. } => {
                *first_uses.entry(bytes).or_insert(index)
            }
            _ => index,
        };
        let firsts = Vec::from_iter(self.entries.iter().enumerate().map(first_use));
        let pack = |(index, entry): (usize, &Entry)| PackedLevel {
            story: entry.story.clone(),
            music_index: None,
            place: matches!(&entry.content, Content::Bytes(bytes) if is_level(bytes))
                .then(|| self.place_of(index)),
            figures: Some(&self.figures(index).0).filter(|&own| *own != Figures::default()).map(
                |own| {
                    figures.iter().position(|known| known == own).unwrap_or_else(|| {
                        figures.push(own.clone());
                        figures.len() - 1
                    })
                },
            ),
            name: entry.name.clone(),
            secret_from: entry.secret_from,
            briefing: entry.briefing.clone(),
            file: match &entry.content {
                _ if firsts[index] != index => PackedFile::SameAs(firsts[index]),
                Content::Bytes(bytes) => String::from_utf8(bytes.to_vec())
                    .map_or_else(|not| PackedFile::Binary(not.into_bytes()), PackedFile::Text),
                Content::Arena(text) => PackedFile::Arena(text.clone()),
                Content::RandomArena(seed) if index == playing => {
                    PackedFile::Arena(Layout::random(*seed).to_text())
                }
                Content::RandomArena(seed) => PackedFile::RandomArena(*seed),
                Content::Absent(cause) => PackedFile::Absent(cause.clone()),
            },
        };
        let levels = self.entries.iter().enumerate().map(pack).collect();
        let (attachments, mut resource_sets) = self.pack_resources();
        let kinds = if resource_sets.len() == 1 { resource_sets.remove(0).kinds } else { None };
        PackedMission {
            name: self.label.clone(),
            levels,
            title: self.title.clone(),
            author: self.author.clone(),
            ending: self.ending.clone(),
            attachments,
            kinds,
            resource_sets,
            is_anarchy: self.is_anarchy,
            figures,
            extras_from: self.extras_from.clone(),
        }
    }

    /// A file that several sets share is stored once.
    fn pack_resources(&self) -> (Vec<PackedAttachment>, Vec<PackedResources>) {
        let (mut attachments, mut sets, mut indexes) = (Vec::new(), Vec::new(), HashMap::new());
        for run in self.entries.chunk_by(|a, b| Arc::ptr_eq(&a.resources, &b.resources)) {
            let Resources { attachments: files, kinds } = &*run[0].resources;
            let mut attachment_indexes = Vec::new();
            for (name, bytes) in &files.0 {
                attachment_indexes.push(*indexes.entry((name, bytes.as_ptr())).or_insert_with(
                    || {
                        attachments.push(PackedAttachment::new(name, bytes));
                        attachments.len() - 1
                    },
                ));
            }
            sets.push(PackedResources {
                level_count: run.len(),
                attachment_indexes,
                kinds: kinds.clone(),
            });
        }
        // The shipped arenas, for example, have a set each, and all are empty.
        if attachments.is_empty() && sets.iter().all(|set| set.kinds.is_none()) {
            sets.clear();
        }
        (attachments, sets)
    }

    /// For a guest. It names no path of the host's, and leaves out the levels that every Winze has.
    pub fn pack_for_guest(&self) -> PackedMission {
        let mut packed = self.pack(usize::MAX);
        (packed.name, packed.extras_from) = (last_part(&packed.name), None);
        let (mut remaining_size, mut music_indexes) = (MUSIC_FOR_GUEST, HashMap::new());
        for (level, entry) in packed.levels.iter_mut().zip(&self.entries) {
            level.music_index = entry.music_file.as_ref().and_then(|bytes| {
                *music_indexes.entry(bytes.as_ptr()).or_insert_with(|| {
                    remaining_size = remaining_size.checked_sub(bytes.len())?;
                    packed.attachments.push(PackedAttachment::new(&entry.music, bytes));
                    Some(packed.attachments.len() - 1)
                })
            });
            level.name = last_part(&level.name);
            match &level.file {
                PackedFile::Text(text) => {
                    if let Some((name, _)) = shipped::all_mines().find(|mine| mine.1() == text) {
                        level.file = PackedFile::Shipped((*name).into());
                    }
                }
                PackedFile::Absent(_) => {
                    level.file = PackedFile::Absent("the host lacks it".into())
                }
                _ => {}
            }
        }
        packed
    }

    /// For a replay: one level, as a mission by itself.
    pub fn pack_level(&self, number: usize) -> PackedMission {
        let place = Some(self.place_of(number));
        let entry = Entry { secret_from: None, place, ..self.entries[number].clone() };
        let entry = Entry { name: last_part(&entry.name), ..entry };
        Self {
            entries: vec![entry],
            label: last_part(&self.label),
            extras_from: None,
            ..self.clone()
        }
        .pack(0)
    }

    pub fn unpack(packed: PackedMission) -> Self {
        let stored = |figures| Arc::new(OnceLock::from((figures, Vec::new())));
        let (figures, none) =
            (Vec::from_iter(packed.figures.into_iter().map(stored)), stored(Figures::default()));
        let files = Vec::from_iter(
            packed.attachments.into_iter().map(|file| (file.name, Arc::<[u8]>::from(file.bytes))),
        );
        let mut resources = unpack_resources(packed.resource_sets, packed.kinds, &files);
        let get_music = |level: &PackedLevel| files.get(level.music_index?).cloned();
        let mut unpack = |level: PackedLevel, earlier: &[Entry]| Entry {
            music: get_music(&level).map(|(name, _)| name).unwrap_or_default(),
            music_file: get_music(&level).map(|(_, bytes)| bytes),
            directory: String::new(),
            resources: resources.next().unwrap_or_default(),
            external_ham: None,
            story: paragraphs(&level.story),
            extras: Default::default(),
            place: level.place,
            figures: Arc::clone(
                level.figures.and_then(|number| figures.get(number)).unwrap_or(&none),
            ),
            has_stored_figures: true,
            label: format!("{}, level {}", packed.name, level.name),
            name: printable(&level.name),
            secret_from: level.secret_from,
            briefing: paragraphs(&level.briefing),
            title: Default::default(),
            content: match level.file {
                PackedFile::Text(text) => Content::Bytes(text.into_bytes().into()),
                PackedFile::Binary(bytes) => Content::Bytes(bytes.into()),
                PackedFile::Arena(text) => Content::Arena(text),
                PackedFile::RandomArena(seed) => Content::RandomArena(seed),
                PackedFile::Absent(cause) => Content::Absent(cause),
                PackedFile::SameAs(number) => earlier.get(number).map_or_else(
                    || Content::Absent("it is stored as the same as no earlier level".into()),
                    |entry| entry.content.clone(),
                ),
                PackedFile::Shipped(name) => super::built_in(&name)
                    .unwrap_or_else(|| Content::Absent("this Winze has no such map".into())),
            },
        };
        let mut entries = Vec::new();
        for level in packed.levels {
            entries.push(unpack(level, &entries));
        }
        Self {
            entries,
            label: packed.name,
            author: printable(&packed.author),
            ending: Ending {
                epilogue: paragraphs(&packed.ending.epilogue),
                credits: paragraphs(&packed.ending.credits),
            },
            warnings: Vec::new(),
            sources: Vec::new(),
            library: Default::default(),
            extras_from: packed.extras_from,
            title: printable(&packed.title),
            is_anarchy: packed.is_anarchy,
            descent_resources: Default::default(),
        }
    }
}

/// Yields the resources of each level in turn.
fn unpack_resources(
    mut sets: Vec<PackedResources>,
    kinds: Option<String>,
    files: &[(String, Arc<[u8]>)],
) -> impl Iterator<Item = Arc<Resources>> {
    if sets.is_empty() {
        // A guest's music is among `files`, and must not be stored in the guest's saves.
        let attachment_indexes = (0..files.len())
            .filter(|&index| AttachmentKind::of(&files[index].0) != Some(AttachmentKind::Music))
            .collect();
        sets.push(PackedResources { level_count: usize::MAX, attachment_indexes, kinds });
    }
    sets.into_iter().flat_map(|set| {
        let files = set.attachment_indexes.iter().filter_map(|&index| files.get(index).cloned());
        let resources = Resources { attachments: Attachments(files.collect()), kinds: set.kinds };
        std::iter::repeat_n(Arc::new(resources), set.level_count)
    })
}

fn last_part(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or_default().into()
}

fn paragraphs(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}
