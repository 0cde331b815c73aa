//! Lists the missions in a folder, each once, without opening their levels.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use winze_descent::mission_list;
use winze_map::{FileKind, decode, files, names, printable};
use winze_platform::storage;

use super::opening::parts_of_list;
use super::{Content, Entry, Mission, list};
use crate::detect_file_kind_by_content;

#[derive(Clone, Debug)]
pub struct Listing {
    pub path: PathBuf,
    /// The file's.
    pub name: String,
    pub title: String,
    /// Empty if the file names none.
    pub author: String,
    /// `None` if the file cannot be read. Opening it says why.
    pub levels: Option<usize>,
    pub is_arena: bool,
}

/// What a folder holds, both lists in natural order. Hidden files are left out.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    /// An archive or a level that belongs to one of these is not listed again.
    pub missions: Vec<Listing>,
    /// With their names.
    pub folders: Vec<(String, PathBuf)>,
}

impl Catalogue {
    pub fn of(folder: &Path) -> io::Result<Self> {
        let (mut catalogue, mut maps) = (Self::default(), Vec::new());
        for path in storage::list(folder)? {
            if files::name_of(&path).starts_with('.') {
                continue;
            } else if storage::is_folder(&path) {
                catalogue.folders.push((printable(&files::name_of(&path)), path));
            } else if let Some(kind) = kind_of(&path) {
                maps.push((path, kind));
            }
        }
        // Lists come first, to claim their levels.
        maps.sort_by_key(|(_, kind)| !kind.is_list());
        let mut claimed = HashSet::new();
        for (path, kind) in maps {
            if !claimed.contains(&names::folded(&files::name_of(&path))) {
                let (listing, parts) = Listing::of(path, kind);
                claimed.extend(parts.iter().map(|name| names::folded(name)));
                // Most compressed archives hold no mission.
                if !kind.is_compressed() || listing.levels.is_some() {
                    catalogue.missions.push(listing);
                }
            }
        }
        let compare = |a: &str, b: &str| {
            names::compare_naturally(&names::searchable(a), &names::searchable(b))
        };
        catalogue.missions.sort_by(|a, b| compare(&a.title, &b.title).then(a.path.cmp(&b.path)));
        catalogue.folders.sort_by(|(a, _), (b, _)| compare(a, b));
        Ok(catalogue)
    }
}

fn kind_of(path: &Path) -> Option<FileKind> {
    match files::name_of(path) {
        _ if !storage::is_file(path) => None,
        // Notepad adds this ending. A Descent mission's notes often quote its list.
        name if files::extension(&name) == "txt" => {
            detect_file_kind_by_content(&files::read_head(path))
                .filter(|&kind| kind != FileKind::DescentMission)
        }
        name => FileKind::of_name(&name),
    }
}

impl Listing {
    /// Also gives the names of the other files that are part of it.
    fn of(path: PathBuf, kind: FileKind) -> (Self, Vec<String>) {
        let (name, head) = (files::name_of(&path), files::read_head(&path));
        let (mut title, mut author, mut levels) = (String::new(), String::new(), None);
        let (mut parts, mut is_arena) = (Vec::new(), kind == FileKind::Arena);
        match kind {
            FileKind::Mission => {
                if let Some(list) =
                    files::read(&path).ok().and_then(|all| list::read(&decode(&all)).ok())
                {
                    (title, author, levels) = (list.title, list.author, Some(list.levels.len()));
                    parts.extend(list.levels.into_iter().map(|level| level.file));
                }
            }
            FileKind::DescentMission => {
                if let Ok(list) = mission_list::read(&decode(&head)) {
                    (title, author, levels) = (list.title, list.author, Some(list.levels.len()));
                    parts = parts_of_list(&name, kind, &head);
                }
            }
            // It may be of many megabytes, and its title is at its top.
            FileKind::Mine => {
                title = Entry::new(&name, "", Content::Bytes(head.into())).title().into();
                levels = Some(1);
            }
            FileKind::Arena
            | FileKind::DescentLevel
            | FileKind::DescentArchive
            | FileKind::Zip
            | FileKind::SevenZip => {
                if let Ok(mission) =
                    files::read(&path).and_then(|all| Mission::from_bytes(&name, &all))
                {
                    (title, levels) = (mission.title(), Some(mission.entries.len()));
                    is_arena = mission.is_arena();
                }
            }
        }
        let title = printable(if title.is_empty() { names::stem(&name) } else { &title });
        (Self { path, name: printable(&name), title, author, levels, is_arena }, parts)
    }
}
