//! The files that keep an editor's unsaved work against a crash. Each belongs to one editor at a time.
//!
//! A file holds the map's text, and then a comment line with its [`Metadata`] as JSON.

use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use winze_map::{Layout, Map, MapError, decode, files, printable};
use winze_platform::storage::{self, Stamp};
use xxhash_rust::xxh3::xxh3_64;

use crate::app::Home;

const METADATA_MARKER: &str = " winze-autosave ";

/// What the unsaved work started from.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Metadata {
    /// The path that Save writes, if the map has one.
    pub file: Option<String>,
    /// For a map with no file: the mission that it was read from, and its name there.
    pub source: Option<(String, String)>,
    pub stem: String,
    /// The hash of the content of `file` that was edited. `None` if it did not exist.
    pub base_hash: Option<u64>,
    /// That content has an external change that the work lacks.
    pub has_conflict: bool,
    /// Only the mission has been edited.
    pub is_map_saved: bool,
    pub mission: Option<MissionEdits>,
}

/// Both lists are in the `.mission` format.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct MissionEdits {
    /// Empty for a mission that has no file yet.
    pub base: String,
    pub edited: String,
    pub has_conflict: bool,
}

pub struct Autosave {
    pub text: String,
    /// `None` in a file from a release that wrote none.
    pub metadata: Option<Metadata>,
}

impl Autosave {
    pub fn read(path: &Path) -> Result<Self, MapError> {
        let mut text = decode(&files::read(path)?).into_owned();
        let last_line = text.trim_end().rfind('\n').map_or(0, |index| index + 1);
        let json = text.get(last_line + 1..).and_then(|line| line.strip_prefix(METADATA_MARKER));
        let metadata = json.and_then(|json| serde_json::from_str::<Metadata>(json).ok());
        if metadata.is_some() {
            text.truncate(last_line);
        }
        Ok(Self { text, metadata })
    }
}

/// A claim on an autosave's path, which other editors respect.
pub struct AutosaveFile {
    path: PathBuf,
    _lock: storage::Lock,
}

impl AutosaveFile {
    /// Returns `None` if another editor has claimed `path`.
    pub fn claim(home: &Home, path: &Path) -> Option<Self> {
        let _lock = storage::Lock::try_take(&home.locks().join(path.file_stem()?))?;
        Some(Self { path: path.into(), _lock })
    }

    /// Claims a path that has no file yet, for the map that `key` identifies.
    pub fn claim_unused(home: &Home, key: &str, extension: &str) -> Self {
        let get_path = |index: u32| {
            let suffix = if index > 1 { format!("-{index}") } else { String::new() };
            home.drafts().join(format!("{}{suffix}.{extension}", hash_key(key)))
        };
        let mut paths = (1..).map(get_path).filter(|path| !storage::exists(path));
        paths.find_map(|path| Self::claim(home, &path)).expect("the number of editors is finite")
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&self, text: &str, metadata: &Metadata) -> io::Result<()> {
        let comment_start = if is_arena(&self.path) { ';' } else { '#' };
        let json = serde_json::to_string(metadata)?;
        let content = format!("{text}{comment_start}{METADATA_MARKER}{json}\n");
        storage::write_in_folder(&self.path, content.as_bytes())
    }

    pub fn remove(&self) {
        if let Err(error) = storage::remove(&self.path)
            && error.kind() != io::ErrorKind::NotFound
        {
            tracing::warn!("cannot remove the autosave {}: {error}", self.path.display());
        }
    }

    /// Renames an unreadable file so that no editor overwrites it. Returns the new path.
    pub fn quarantine(&self) -> io::Result<PathBuf> {
        let new_path = storage::spare_name(&self.path, "damaged");
        storage::rename(&self.path, &new_path).map(|()| new_path)
    }
}

fn hash_key(key: &str) -> String {
    format!("{:016x}", xxh3_64(key.as_bytes()))
}

pub fn is_arena(path: &Path) -> bool {
    files::extension(&files::name_of(path)) == "arena"
}

fn list_paths(home: &Home) -> Vec<PathBuf> {
    let mut paths = storage::list(&home.drafts()).unwrap_or_default();
    paths.retain(|path| is_arena(path) || files::extension(&files::name_of(path)) == "mine");
    paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    paths
}

/// Returns the autosaves of the map that `key` identifies, in the order of their indices.
pub fn find_paths(home: &Home, key: &str, extension: &str) -> Vec<PathBuf> {
    let (mut paths, prefix) = (list_paths(home), hash_key(key));
    paths.retain(|path| {
        let name = files::name_of(path);
        name.starts_with(&prefix) && name.ends_with(extension)
    });
    paths
}

/// An entry of the Editor menu's list of unsaved work.
#[derive(Clone)]
pub struct AutosaveSummary {
    pub path: PathBuf,
    pub title: String,
    /// The path or name of the map that the work started from, or "" if that is unknown.
    pub origin: String,
    /// In milliseconds since 1970.
    pub modified_at: u64,
}

/// Returns every autosave, the newest first.
pub fn list_autosaves(home: &Home) -> Vec<AutosaveSummary> {
    let summarize = |path: PathBuf| {
        let Autosave { text, metadata } =
            Autosave::read(&path).unwrap_or(Autosave { text: String::new(), metadata: None });
        let title = match is_arena(&path) {
            true => Layout::from_text(&text, "").ok().map(|layout| layout.title().to_owned()),
            false => Map::title_in(&text).map(String::from),
        };
        let origin = metadata.map(|metadata| metadata.file.unwrap_or(metadata.stem));
        AutosaveSummary {
            title: printable(&title.unwrap_or_else(|| files::name_of(&path))),
            origin: printable(&origin.unwrap_or_default()),
            modified_at: Stamp::of(&path).map_or(0, Stamp::unix_millis),
            path,
        }
    };
    let mut summaries = Vec::from_iter(list_paths(home).into_iter().map(summarize));
    summaries.sort_by_key(|summary| Reverse(summary.modified_at));
    summaries
}
