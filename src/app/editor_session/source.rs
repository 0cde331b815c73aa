//! Reads a map for the editor, which also opens a mine with unknown robot kinds.

use std::path::{Path, PathBuf};

use winze_editor::Document;
use winze_map::attachments::Attachments;
use winze_map::{
    Comments, FileKind, Level, Map, MapError, decode, files, find_encoding_guess, printable,
};
use winze_mission::{Fingerprint, Mission, detect_file_kind};
use winze_platform::storage;
use xxhash_rust::xxh3::xxh3_64;

pub const UNTITLED_STEM: &str = "untitled";

/// A map that has been read, and where it came from.
pub struct Source {
    pub document: Document,
    /// The path that Save writes, if the map has one.
    pub file: Option<PathBuf>,
    /// Of the content of `file`, if that exists.
    pub content_hash: Option<u64>,
    /// The map's name without its extension.
    pub stem: String,
    /// The name of the map in the mission that was opened.
    pub level_name: String,
    pub fingerprint: Option<Fingerprint>,
    pub comments: Comments,
    /// Every file that was read, the one that was opened first.
    pub read_paths: Vec<PathBuf>,
    pub warning: Option<String>,
}

impl Source {
    pub fn blank(is_arena: bool) -> Self {
        Self::new(Document::blank(is_arena))
    }

    fn new(document: Document) -> Self {
        Self {
            document,
            file: None,
            content_hash: None,
            stem: UNTITLED_STEM.into(),
            level_name: String::new(),
            fingerprint: None,
            comments: Comments::default(),
            read_paths: Vec::new(),
            warning: None,
        }
    }

    /// A `.mine` or `.arena` path that does not exist gives a blank map.
    pub fn open(path: &Path, level_name: Option<&str>) -> Result<Self, MapError> {
        let extension = files::extension(&path.to_string_lossy());
        if ["mine", "arena"].contains(&extension.as_str()) && !storage::exists(path) {
            return Ok(Self { file: Some(path.into()), ..Self::blank(extension == "arena") });
        }
        let mission = Mission::open(path)?;
        Self::from_mission(&mission, level_name.map_or(Ok(0), |name| mission.find(name))?)
    }

    pub fn from_mission(mission: &Mission, level_index: usize) -> Result<Self, MapError> {
        let level_name = mission.names().nth(level_index).unwrap_or_default();
        let is_writable = |path: &PathBuf| {
            let name = files::name_of(path);
            let kind = detect_file_kind(&name, &files::read_head(path));
            matches!(kind, Some(FileKind::Mine | FileKind::Arena))
                && kind == FileKind::of_name(&name)
        };
        let source = match mission.file_of(level_index).filter(is_writable) {
            Some(file) => Self::read_file(file)?,
            None => Self {
                comments: mission.comments(level_index),
                ..Self::new(Document::of(mission.load(level_index)?))
            },
        };
        Ok(Self {
            stem: level_name.split('.').next().unwrap_or_default().to_lowercase(),
            level_name: level_name.into(),
            fingerprint: mission.level_fingerprint(level_index),
            read_paths: mission.sources().into(),
            ..source
        })
    }

    /// Reads `file` by itself, as it is now. The editor applies its mission's kinds afterwards.
    fn read_file(file: PathBuf) -> Result<Self, MapError> {
        let bytes = files::read(&file)?;
        let (level, comments) = load_level(&Mission::open(&file)?, &decode(&bytes), Some(&file))?;
        Ok(Self {
            content_hash: Some(xxh3_64(&bytes)),
            comments,
            warning: describe_encoding_guess(&file, &bytes),
            file: Some(file),
            ..Self::new(Document::of(level))
        })
    }

    /// Returns the key of its autosaves, and the key from the first release, which for a map with
    /// no file is shared by all maps of its name.
    pub fn get_autosave_keys(&self) -> [String; 2] {
        let to_text = |path: PathBuf| path.to_string_lossy().into_owned();
        match (&self.file, self.fingerprint) {
            (Some(file), _) => {
                [storage::real_path(file), std::path::absolute(file).unwrap_or_default()]
                    .map(to_text)
            }
            (None, Some(fingerprint)) => {
                [format!("{}#{fingerprint}", self.stem), self.stem.clone()]
            }
            (None, None) => [self.stem.clone(), self.stem.clone()],
        }
    }
}

/// Loads the only level of `mission`, whose text is `text` and whose attachments are beside `file`.
/// A robot kind that is not defined gets a placeholder.
pub fn load_level(
    mission: &Mission,
    text: &str,
    file: Option<&Path>,
) -> Result<(Level, Comments), MapError> {
    match mission.load(0) {
        Ok(level) => Ok((level, mission.comments(0))),
        Err(error) if mission.is_arena() => Err(error),
        Err(_) => {
            let label = file.map_or(mission.name().into(), |file| file.display().to_string());
            let attachments = file.map(|file| Attachments::beside(file, text.as_bytes()));
            let mut map =
                Map::from_text_for_repair(text, &label, &attachments.unwrap_or_default())?;
            map.title = printable(&map.title);
            let comments = Comments::of_mine(text, || Some(map.clone()));
            Ok((Level::new(map, &label)?, comments))
        }
    }
}

/// Returns a warning if the encoding of `bytes`, the content of `path`, has to be guessed.
pub fn describe_encoding_guess(path: &Path, bytes: &[u8]) -> Option<String> {
    find_encoding_guess(bytes).map(|guess| format!("{}: {guess}", files::name_of(path)))
}
