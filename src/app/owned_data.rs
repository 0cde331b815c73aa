//! The data of a player who owns Descent: where the settings say that it is, and where it usually is.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use winze_map::{FileKind, decode, files};
use winze_mission::{Library, detect_file_kind_by_content};
use winze_platform::storage;

use crate::settings::Descent;

/// Steam's installation directories, relative to a home directory unless they are absolute.
const STEAM_ROOTS: [&str; 6] = [
    ".local/share/Steam",
    ".steam/steam",
    "data/Steam",
    "Library/Application Support/Steam",
    "C:/Program Files (x86)/Steam",
    "C:/Program Files/Steam",
];
const STEAM_GAMES: [&str; 2] = ["steamapps/common/Descent", "steamapps/common/Descent 2"];
/// Those of GOG and DXX-Rebirth, likewise.
const GAME_DIRECTORIES: [&str; 12] = [
    "GOG Games",
    ".d1x-rebirth",
    ".d2x-rebirth",
    "Library/Preferences/D1X Rebirth",
    "Library/Preferences/D2X Rebirth",
    "C:/Program Files (x86)/GOG Galaxy/Games/Descent",
    "C:/Program Files (x86)/GOG Galaxy/Games/Descent 2",
    "C:/GOG Games",
    "/usr/share/games/d1x-rebirth",
    "/usr/share/games/d2x-rebirth",
    "/usr/share/d1x-rebirth",
    "/usr/share/d2x-rebirth",
];
/// The directories of macOS applications, likewise.
const APPLICATION_DIRECTORIES: [&str; 2] = ["Applications", "/Applications"];
/// Each child of this is the home directory of one Flatpak application.
const FLATPAK_HOMES: &str = ".var/app";
const STEAM_SNAP_HOME: &str = "snap/steam/common";

#[derive(Default)]
pub struct OwnedData {
    folders: Vec<PathBuf>,
    pub library: Arc<Library>,
    keeps_our_look: bool,
}

impl OwnedData {
    pub fn of(settings: &Descent) -> Self {
        let mut data = Self::default();
        data.follow(settings, None);
        data
    }

    /// Looks again if the folders have changed. `kept` is where a browser keeps the files that are brought in.
    pub fn follow(&mut self, settings: &Descent, kept: Option<&Path>) {
        self.keeps_our_look = settings.keeps_our_look;
        let folders = || settings.folders().chain(kept);
        if !folders().eq(&self.folders) {
            self.folders = folders().map(Into::into).collect();
            self.look_again();
        }
    }

    pub fn look_again(&mut self) {
        self.library = Arc::new(Library::of(self.folders.iter().map(PathBuf::as_path)));
    }

    /// The library, if its pictures, models and sounds are wanted.
    pub fn look(&self) -> Option<&Arc<Library>> {
        Some(&self.library).filter(|_| !self.keeps_our_look && !self.folders.is_empty())
    }
}

/// What a library holds, in words. `None` if that is nothing.
pub fn described(library: &Library) -> Option<String> {
    let titles = Vec::from_iter(library.editions().into_iter().map(|edition| edition.title()));
    (!titles.is_empty()).then(|| titles.join(" and "))
}

pub fn is_compressed_file(path: &Path) -> bool {
    detect_file_kind_by_content(&files::read_head(path)).is_some_and(FileKind::is_compressed)
}

/// Returns `steam_root` and the further libraries that its `libraryfolders.vdf` lists.
fn list_steam_libraries(steam_root: PathBuf) -> Vec<PathBuf> {
    let bytes = files::read_head(&steam_root.join("steamapps/libraryfolders.vdf"));
    let parse_path = |line: &str| {
        let value = line.trim().strip_prefix("\"path\"")?;
        // The file escapes its strings as JSON does.
        serde_json::from_str::<PathBuf>(value).ok()
    };
    [steam_root].into_iter().chain(decode(&bytes).lines().filter_map(parse_path)).collect()
}

fn list_candidate_directories(home: &Path) -> Vec<PathBuf> {
    let list_sorted = |directory: PathBuf| {
        let mut paths = storage::list(&directory).unwrap_or_default();
        paths.sort();
        paths
    };
    let mut candidates = Vec::new();
    let sandbox_homes =
        list_sorted(home.join(FLATPAK_HOMES)).into_iter().chain([home.join(STEAM_SNAP_HOME)]);
    for home in [home.to_owned()].into_iter().chain(sandbox_homes) {
        for library in STEAM_ROOTS.iter().flat_map(|root| list_steam_libraries(home.join(root))) {
            candidates.extend(STEAM_GAMES.map(|game| library.join(game)));
        }
        candidates.extend(GAME_DIRECTORIES.map(|directory| home.join(directory)));
    }
    let applications =
        APPLICATION_DIRECTORIES.iter().flat_map(|directory| list_sorted(home.join(directory)));
    candidates.extend(applications.filter(|path| {
        let name = files::name_of(path).to_ascii_lowercase();
        name.contains("descent") || name.contains("rebirth")
    }));
    candidates
}

/// The folders of Steam, GOG and DXX-Rebirth that hold any data, each with what it holds.
pub fn usual_folders(home: &Path) -> Vec<(PathBuf, String)> {
    let mut found: Vec<(PathBuf, String)> = Vec::new();
    for folder in list_candidate_directories(home) {
        // Several candidates may be links to one directory.
        if storage::is_folder(&folder)
            && !found.iter().any(|(known, _)| storage::is_same_file(known, &folder))
            && let Some(holds) = described(&Library::of([folder.as_path()]))
        {
            found.push((folder, holds));
        }
    }
    found
}
