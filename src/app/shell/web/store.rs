//! The layout of the browser's store. Each import has its own directory under `maps`. Descent's data,
//! the maps that the editor creates, and the imports of older releases are directly in `maps`.

use std::io;
use std::path::{Path, PathBuf};

use winze_map::attachments::AttachmentKind;
use winze_map::{FileKind, decode, files, names};
use winze_mission::Mission;
use winze_mission::catalogue::{Catalogue, Listing};
use winze_platform::storage;

use crate::app::saves;

/// A file's name and content.
pub type NamedFile = (String, Vec<u8>);

/// The files under `directory` at any depth, sorted by path.
pub fn list_files(directory: &Path) -> Vec<PathBuf> {
    let mut entries = storage::list(directory).unwrap_or_default();
    entries.sort();
    let expand =
        |path: PathBuf| if storage::is_file(&path) { vec![path] } else { list_files(&path) };
    entries.into_iter().flat_map(expand).collect()
}

fn list_import_directories(maps: &Path) -> Vec<PathBuf> {
    let entries = storage::list(maps).unwrap_or_default();
    entries.into_iter().filter(|path| !storage::is_file(path)).collect()
}

/// The missions in `maps` and in its import directories, sorted by title. Each is named by its path within `maps`.
pub fn list_missions(maps: &Path) -> Vec<Listing> {
    let directories = list_import_directories(maps).into_iter().chain([maps.to_owned()]);
    let mut missions = Vec::from_iter(
        directories.flat_map(|directory| Catalogue::of(&directory).unwrap_or_default().missions),
    );
    for mission in &mut missions {
        mission.name = format_relative_path(&mission.path, maps);
    }
    missions
        .sort_by_cached_key(|mission| (names::searchable(&mission.title), mission.path.clone()));
    missions
}

/// `path` within `root`, with `/` as the separator on every system.
pub fn format_relative_path(path: &Path, root: &Path) -> String {
    let components = path.strip_prefix(root).unwrap_or(path).iter();
    Vec::from_iter(components.map(|component| component.to_string_lossy())).join("/")
}

/// The import directory that holds exactly `import` already, or else an unused one named after `name`.
pub fn choose_import_directory(maps: &Path, name: &str, import: &[NamedFile]) -> PathBuf {
    let is_identical = |directory: &PathBuf| {
        let is_stored = |(name, bytes): &NamedFile| {
            storage::read(&directory.join(name)).is_ok_and(|stored| stored == *bytes)
        };
        import.iter().all(is_stored) && list_files(directory).len() == import.len()
    };
    list_import_directories(maps).into_iter().find(is_identical).unwrap_or_else(|| {
        let slug = saves::slug(name);
        let slug = Some(slug.trim_matches('.')).filter(|slug| !slug.is_empty()).unwrap_or("import");
        let numbered = (2..).map(|index| maps.join(format!("{slug}-{index}")));
        let mut candidates = [maps.join(slug)].into_iter().chain(numbered);
        candidates.find(|directory| !storage::exists(directory)).unwrap_or_default()
    })
}

/// The import directory that lacks the texture, music, kinds or Descent resource `name`, and has a map
/// that refers to it. `None` unless there is exactly one.
pub fn find_dependent_directory(maps: &Path, name: &str) -> Option<PathBuf> {
    let refers_to_name = |path: &PathBuf| match FileKind::of_name(&files::name_of(path)) {
        Some(FileKind::Mine | FileKind::Mission) => storage::read(path)
            .is_ok_and(|text| decode(&text).to_lowercase().contains(&name.to_lowercase())),
        // Descent finds a level's or a mission's resources by their stem.
        Some(FileKind::DescentLevel | FileKind::DescentMission) => {
            AttachmentKind::of(name).is_none()
                && names::are_same(names::stem(&files::name_of(path)), names::stem(name))
        }
        _ => false,
    };
    let mut directories = list_import_directories(maps);
    directories.retain(|directory| {
        files::find_beside(&directory.join(name), name).is_none()
            && list_files(directory).iter().any(refers_to_name)
    });
    directories.pop().filter(|_| directories.is_empty())
}

/// Writes `bytes` to `path`. A different file there may be the only copy of someone's work, so it is
/// renamed to `older-N-NAME`, and its new path is returned.
pub fn store_file(path: &Path, bytes: &[u8]) -> io::Result<Option<PathBuf>> {
    let mut displaced_path = None;
    if storage::read(path).is_ok_and(|stored| stored != bytes) {
        let name = files::name_of(path);
        let mut candidates =
            (1..).map(|index| path.with_file_name(format!("older-{index}-{name}")));
        let unused_path = candidates.find(|path| !storage::exists(path)).unwrap_or_default();
        storage::rename(path, displaced_path.insert(unused_path))?;
    }
    storage::write_in_folder(path, bytes).map(|()| displaced_path)
}

/// The files to delete with the mission at `path`: those that it reads and no other mission does.
/// Textures, music and kinds directly in `maps` remain, since the editor offers them to new maps.
pub fn list_exclusive_files(maps: &Path, path: &Path) -> Vec<PathBuf> {
    let list_sources = |path: &Path| {
        Mission::open(path).map_or_else(|_| vec![path.into()], |mission| mission.sources().to_vec())
    };
    let directory = storage::folder_of(path);
    let missions = Catalogue::of(directory).unwrap_or_default().missions;
    let other_missions = missions.iter().filter(|mission| mission.path != path);
    let shared_files =
        Vec::from_iter(other_missions.flat_map(|mission| list_sources(&mission.path)));
    let mut sources = list_sources(path);
    sources.sort();
    sources.dedup();
    sources.retain(|source| {
        let is_offered = directory == maps && AttachmentKind::of(&files::name_of(source)).is_some();
        source == path || !(is_offered || shared_files.contains(source))
    });
    sources
}
