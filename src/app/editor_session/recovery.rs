//! Writes the session's unsaved work to its autosave, and restores it from there.

use std::path::Path;

use winze_editor::merge_lists;
use winze_mission::list::{self, List};
use winze_platform::storage::{self, Stamp};

use super::EditorSession;
use super::autosave::{self, Autosave, AutosaveFile, Metadata, MissionEdits};
use super::source::{Source, UNTITLED_STEM};
use crate::app::{Error, Home};

impl EditorSession {
    /// Opens the map that the autosave at `path` belongs to, and restores the work.
    pub fn from_autosave(home: &Home, path: &Path) -> Result<Self, Error> {
        let autosave_file = AutosaveFile::claim(home, path)
            .ok_or_else(|| Error::Input("this unsaved work is open in another editor".into()))?;
        let metadata = Autosave::read(path)?.metadata.unwrap_or_default();
        let (file, is_arena) = (metadata.file.as_deref().map(Path::new), autosave::is_arena(path));
        let reopened = match (file, &metadata.source) {
            (Some(file), _) => Source::open(file, None).ok(),
            (None, Some((mission, level))) => Source::open(Path::new(mission), Some(level)).ok(),
            (None, None) => None,
        };
        let is_same_map = |source: &Source| {
            source.file.is_some() == file.is_some() && source.document.map().is_none() == is_arena
        };
        let source = reopened.filter(is_same_map).unwrap_or_else(|| Source {
            file: file.map(Into::into),
            stem: if metadata.stem.is_empty() { UNTITLED_STEM } else { &metadata.stem }.into(),
            ..Source::blank(is_arena)
        });
        let mut session = Self::new(home, source);
        session.restore_autosave(autosave_file);
        Ok(session)
    }

    /// Opens `source`, with the abandoned work that started from the same content, if there is any.
    pub(super) fn with_recovery(home: &Home, source: Source) -> Self {
        let (extension, keys) = (source.document.ending(), source.get_autosave_keys());
        let [paths, legacy_paths] = keys.map(|key| autosave::find_paths(home, &key, extension));
        let is_unnamed = source.file.is_none() && source.level_name.is_empty();
        let mut session = Self::new(home, source);
        let has_same_base = |path: &Path| {
            let Ok(Autosave { text, metadata }) = Autosave::read(path) else { return true };
            let is_current_key = paths.iter().any(|current| current == path);
            match metadata {
                Some(metadata) => is_current_key && metadata.base_hash == session.content_hash,
                None if is_current_key || session.file.is_some() => true,
                None => session
                    .parse_text(&text)
                    .is_ok_and(|(level, _)| session.editor.document.resembles(&level)),
            }
        };
        // Nothing identifies an unnamed map among several.
        let is_ambiguous = is_unnamed && paths.len() > 1;
        let candidates = paths.iter().chain(&legacy_paths).filter(|_| !is_ambiguous);
        let claimed = candidates
            .filter(|path| has_same_base(path))
            .find_map(|path| AutosaveFile::claim(home, path));
        match claimed {
            Some(autosave_file) => session.restore_autosave(autosave_file),
            None if paths.is_empty() => {}
            None => session.editor.toolbar.tell(
                "There is unsaved work on another version of this map. \
                 To open it, choose Editor in the title menu",
                true,
            ),
        }
        session
    }

    fn restore_autosave(&mut self, autosave_file: AutosaveFile) {
        match self.apply_autosave(autosave_file.path()) {
            Ok(()) => {
                self.editor.toolbar.tell("Unsaved work has been restored. Undo removes it", false);
                (self.autosave_file, self.autosaved_state) = (autosave_file, None);
            }
            Err(error) => {
                let path =
                    autosave_file.quarantine().unwrap_or_else(|_| autosave_file.path().into());
                let message = format!(
                    "Unsaved work cannot be read, and is kept in {}. {error}",
                    path.display()
                );
                self.editor.toolbar.tell(message, true);
            }
        }
    }

    fn apply_autosave(&mut self, path: &Path) -> Result<(), String> {
        let Autosave { text, metadata } =
            Autosave::read(path).map_err(|error| error.to_string())?;
        // Without metadata, only the times tell whether the file has changed since.
        let is_file_newer = self
            .stamp
            .zip(Stamp::of(path))
            .is_some_and(|(file, autosave)| file.is_newer_than(autosave));
        let metadata = metadata.unwrap_or_else(|| Metadata {
            base_hash: self.content_hash,
            has_conflict: is_file_newer,
            ..Metadata::default()
        });
        if let Some(edits) = &metadata.mission {
            self.restore_mission(edits)?;
        }
        if !metadata.is_map_saved {
            let (level, comments) = self.parse_text(&text).map_err(|error| error.to_string())?;
            self.editor.document.replace(&level, "restoration of unsaved work")?;
            // The first release wrote no comments, though the file may have some.
            if !comments.is_empty() {
                self.comments = comments;
            }
            if self.is_map_unsaved() {
                (self.content_hash, self.has_conflict) =
                    (metadata.base_hash, metadata.has_conflict);
            }
        }
        Ok(())
    }

    /// Applies `edits` to the mission file as it is now.
    fn restore_mission(&mut self, edits: &MissionEdits) -> Result<(), String> {
        let mut list =
            list::read_as_listed(&edits.edited).map_err(|problems| problems[0].message.clone())?;
        if let Some(mission_file) = &mut self.mission_file {
            let base = list::read_as_listed(&edits.base).unwrap_or_else(|_| List::default());
            let merged = merge_lists(&base, &list, &mission_file.list);
            mission_file.has_conflict = merged.has_conflict || edits.has_conflict;
            list = merged.list;
        }
        if let Some(workshop) = self.editor.document.workshop() {
            workshop.draft.change_mission(&list)?;
        }
        self.watch_neighbours();
        Ok(())
    }

    /// Writes the autosave if the work has changed, or removes it if everything is saved.
    pub fn keep_copy(&mut self) {
        let state = Some(self.get_edit_state());
        if self.autosaved_state == state {
            return;
        }
        if !self.is_unsaved() {
            self.autosave_file.remove();
        } else if let Err(error) =
            self.autosave_file.write(&self.format_text(), &self.build_metadata())
        {
            let error = Error::writing(self.autosave_file.path())(error);
            tracing::warn!("autosave failed: {error}");
            self.editor
                .toolbar
                .tell(format!("Unsaved work would not survive a crash. {error}"), true);
        }
        self.autosaved_state = state;
    }

    pub(super) fn discard_autosave(&mut self) {
        self.autosave_file.remove();
        self.autosaved_state = Some(self.get_edit_state());
    }

    fn get_edit_state(&self) -> (u64, Option<List>) {
        let document = &self.editor.document;
        (document.revision(), self.get_unsaved_mission().cloned())
    }

    fn build_metadata(&self) -> Metadata {
        let to_text = |path: &Path| storage::real_path(path).to_string_lossy().into_owned();
        let mission_file = self.mission_file.as_ref();
        Metadata {
            file: self.file.as_deref().map(to_text),
            source: self.sources.first().map(|path| (to_text(path), self.level_name.clone())),
            stem: self.stem.clone(),
            base_hash: self.content_hash,
            has_conflict: self.lacks_external_change(),
            is_map_saved: !self.is_map_unsaved(),
            mission: self.get_unsaved_mission().map(|list| MissionEdits {
                base: mission_file.map(|file| file.list.to_text()).unwrap_or_default(),
                edited: list.to_text(),
                has_conflict: mission_file.is_some_and(|file| file.has_conflict),
            }),
        }
    }
}
