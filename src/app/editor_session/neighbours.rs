//! Follows the files beside the editor's own: its textures and kinds, and the list of its mission.

use std::path::{Path, PathBuf};

use winze_editor::Folder;
use winze_map::{FileKind, MapError, decode, files, names};
use winze_mission::list::{self, List};
use winze_platform::storage;
use xxhash_rust::xxh3::xxh3_64;

use super::EditorSession;

/// The file of the mission that the mine is in.
pub struct MissionFile {
    pub path: PathBuf,
    /// The last valid version that was read or written, and the hash of its bytes.
    pub list: List,
    pub content_hash: u64,
    /// The hash of the version that was last seen, valid or not.
    seen_hash: u64,
    /// An external change of the file conflicted with an unsaved edit.
    pub has_conflict: bool,
}

impl MissionFile {
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, MapError> {
        let list = list::read_as_listed(&decode(bytes))
            .map_err(|problems| MapError::of(&files::name_of(path), problems))?;
        let content_hash = xxh3_64(bytes);
        Ok(Self {
            path: path.into(),
            list,
            content_hash,
            seen_hash: content_hash,
            has_conflict: false,
        })
    }

    fn read(path: &Path) -> Result<Self, MapError> {
        Self::parse(path, &files::read(path)?)
    }
}

impl EditorSession {
    pub(super) fn watch_neighbours(&mut self) {
        let Some(file) = &self.file else { return };
        let paths = storage::list(storage::folder_of(file)).unwrap_or_default();
        let folder = Folder::of(files::name_of(file), paths);
        self.watch_mission();
        if self.editor.document.get_mission().is_none() {
            self.attach_mission(&folder);
        }
        let (Some(workshop), toolbar) = (self.editor.document.workshop(), &mut self.editor.toolbar)
        else {
            return;
        };
        match workshop.follow_folder(folder) {
            Some(Ok(name)) => {
                toolbar.tell(format!("{name} has changed, and has been reloaded"), false)
            }
            Some(Err(error)) => toolbar.tell(format!("Not loaded: {error}"), true),
            None => {}
        }
    }

    /// Looks for a mission that lists the mine: the one that was opened, or else any in `folder`.
    fn attach_mission(&mut self, folder: &Folder) {
        let Some(workshop) = self.editor.document.workshop() else { return };
        let is_opened = |path: &Path| {
            self.sources.first().is_some_and(|opened| storage::is_same_file(opened, path))
        };
        let neighbours = folder.files.iter();
        let missions =
            neighbours.filter(|file| FileKind::of_name(&file.name) == Some(FileKind::Mission));
        let mut paths =
            Vec::from_iter(missions.map(|file| &file.path).filter(|path| storage::is_file(path)));
        paths.sort_by_key(|path| !is_opened(path));
        let lists_mine = |file: &MissionFile| {
            file.list.levels.iter().any(|level| names::are_same(&level.file, &folder.own_name))
        };
        self.mission_file =
            paths.into_iter().flat_map(|path| MissionFile::read(path)).find(lists_mine);
        if let Some(file) = &self.mission_file {
            workshop.draft.detach_mission();
            workshop.draft.mission = Some(file.list.clone());
        }
    }

    /// Merges an external change of the mission file into the edited list.
    fn watch_mission(&mut self) {
        let has_edits = self.get_unsaved_mission().is_some();
        let (Some(known), Some(workshop)) =
            (&mut self.mission_file, self.editor.document.workshop())
        else {
            return;
        };
        if !storage::is_file(&known.path) {
            if !has_edits {
                workshop.draft.detach_mission();
                self.mission_file = None;
            }
            return;
        }
        let Ok(bytes) = files::read(&known.path) else { return };
        let hash = xxh3_64(&bytes);
        if std::mem::replace(&mut known.seen_hash, hash) == hash {
            return;
        }
        let (name, toolbar) = (files::name_of(&known.path), &mut self.editor.toolbar);
        match MissionFile::parse(&known.path, &bytes) {
            Ok(current) => {
                let is_merged = workshop.draft.rebase_mission(&known.list, &current.list);
                *known = MissionFile { has_conflict: known.has_conflict || !is_merged, ..current };
                let outcome = match is_merged {
                    true => "has been reloaded",
                    false => "conflicts with your edits. Save will ask which to keep",
                };
                toolbar.tell(format!("{name} has changed, and {outcome}"), !is_merged);
            }
            Err(error) => {
                toolbar.tell(format!("Not loaded: {}", error.problems()[0].message), true)
            }
        }
    }

    /// Replaces the edited list with the file's, as an edit.
    pub(super) fn reload_mission(&mut self) {
        self.watch_mission();
        let (Some(known), Some(workshop)) = (&self.mission_file, self.editor.document.workshop())
        else {
            return;
        };
        let current = MissionFile::read(&known.path).map_err(|error| error.to_string());
        match current.and_then(|current| workshop.change_mission(&current.list)) {
            Ok(()) => self.editor.toolbar.tell("The mission has been reloaded", false),
            Err(error) => self.editor.toolbar.tell(format!("Not loaded: {error}"), true),
        }
    }

    /// Returns the edited list, if it differs from the mission file or has no file yet.
    pub(super) fn get_unsaved_mission(&self) -> Option<&List> {
        let saved = self.mission_file.as_ref().map(|file| &file.list);
        self.editor.document.get_mission().filter(|&list| Some(list) != saved)
    }
}
