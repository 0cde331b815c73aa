//! Validates and stores the files that are dropped or picked together, and opens what they contain.

use std::path::{Path, PathBuf};

use winze_map::{FileKind, files, names, printable};
use winze_mission::catalogue::Catalogue;
use winze_mission::{FileRole, Mission, validate_file};
use winze_platform::storage;
use winze_sim::playthrough::replay::Replay;
use winze_sim::playthrough::save::Summary;

use super::backup;
use super::store::{self, NamedFile};
use crate::app::owned_data::described;
use crate::app::replays::{self, Shelf};
use crate::app::shell::Shell;
use crate::app::shell::pages::{MenuAction, Screen};
use crate::app::{Home, saves};
use crate::ui::menu::Gesture;

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
pub enum ImportStatus {
    Stored,
    /// Stored, but with an effect that the player must read about.
    #[strum(serialize = "STORED")]
    StoredWithNote,
    /// Stored so that it can be completed or repaired, but no level of it loads.
    Unplayable,
    Rejected,
}

/// What became of one file.
#[derive(Clone, Debug)]
pub struct ImportResult {
    pub name: String,
    pub status: ImportStatus,
    /// A sentence that names the file.
    pub message: String,
    /// `None` if no file was stored under this name.
    path: Option<PathBuf>,
}

/// One drop, while it is being stored.
struct Import {
    home: Home,
    root: PathBuf,
    maps: PathBuf,
    results: Vec<ImportResult>,
    /// The maps, which are stored together with the `resources`.
    map_files: Vec<NamedFile>,
    /// Textures, music, kinds, and the files that accompany a Descent mission.
    resources: Vec<NamedFile>,
    has_descent_data: bool,
    has_backup: bool,
}

impl Import {
    fn add_result(
        &mut self,
        name: &str,
        status: ImportStatus,
        message: &str,
        path: Option<PathBuf>,
    ) {
        let (name, message) = (printable(name), printable(message));
        self.results.push(ImportResult { name, status, message, path });
    }

    fn reject_file(&mut self, name: &str, error: &str) {
        let error = error.strip_prefix(name).unwrap_or(error).trim_start_matches([':', ' ']);
        self.add_result(
            name,
            ImportStatus::Rejected,
            &format!("{name} was not stored: {error}"),
            None,
        );
    }

    fn store_file(&mut self, directory: &Path, (name, bytes): &NamedFile, note: Option<&str>) {
        let path = directory.join(name);
        let displaced_path = match store::store_file(&path, bytes) {
            Ok(displaced_path) => displaced_path,
            Err(error) => return self.reject_file(name, &error.to_string()),
        };
        let renaming = displaced_path
            .map(|path| format!("The previous file of that name is now {}", files::name_of(&path)));
        let notes = Vec::from_iter(renaming.as_deref().into_iter().chain(note));
        let status =
            if notes.is_empty() { ImportStatus::Stored } else { ImportStatus::StoredWithNote };
        let stored =
            format!("{name} is stored in {}", store::format_relative_path(directory, &self.root));
        let message = [&[stored.as_str()][..], &notes].concat().join(". ");
        self.add_result(name, status, &message, Some(path));
    }

    /// Validates `file`, and stores it unless its directory depends on the other files.
    fn add_file(&mut self, file: NamedFile) -> Result<(), String> {
        let (name, bytes) = (&file.0, &file.1);
        if saves::is_save(name.as_ref()) {
            Summary::read(bytes).map_err(|error| error.to_string())?;
            self.store_file(&self.home.saves(), &file, None);
        } else if replays::is_replay(name.as_ref()) {
            Replay::read(name, bytes.clone())?;
            self.store_file(&Shelf::Kept.folder(&self.home), &file, None);
        } else if backup::is_backup(bytes) {
            let file_count = backup::restore_backup(bytes, &self.root, &self.maps)
                .map_err(|error| error.to_string())?;
            let message = format!("{name} is restored: {file_count} files");
            self.add_result(name, ImportStatus::StoredWithNote, &message, None);
            self.has_backup = true;
        } else if self
            .map_files
            .iter()
            .chain(&self.resources)
            .any(|(other, _)| names::are_same(other, name))
        {
            return Err(
                "another file in this drop has the same name. Drop each mission separately".into(),
            );
        } else {
            match validate_file(name, bytes).map_err(|error| error.to_string())? {
                FileRole::Map(_) => self.map_files.push(file),
                FileRole::Attachment(_) | FileRole::MissionResource => self.resources.push(file),
                FileRole::DescentData => self.store_descent_data(&[file]),
                FileRole::DescentDataArchive { files, has_other_maps } => {
                    self.store_descent_data(&files);
                    if has_other_maps {
                        self.map_files.push(file);
                    } else {
                        let message =
                            format!("{name} is unpacked: {} files of Descent's data", files.len());
                        self.add_result(name, ImportStatus::Stored, &message, None);
                    }
                }
            }
        }
        Ok(())
    }

    /// One set of data may arrive in several drops, so all of it shares a directory.
    fn store_descent_data(&mut self, data_files: &[NamedFile]) {
        self.has_descent_data = true;
        for file in data_files {
            self.store_file(&self.maps.clone(), file, None);
        }
    }

    /// Stores the maps and their resources in one directory, and returns it.
    fn store_maps(&mut self) -> Option<PathBuf> {
        let is_list =
            |(name, _): &&NamedFile| FileKind::of_name(name).is_some_and(FileKind::is_list);
        let main_name = self.map_files.iter().find(is_list).or(self.map_files.first())?.0.clone();
        let all_files = Vec::from_iter(self.map_files.drain(..).chain(self.resources.drain(..)));
        let directory =
            store::choose_import_directory(&self.maps, names::stem(&main_name), &all_files);
        all_files.iter().for_each(|file| self.store_file(&directory, file, None));
        Some(directory)
    }

    /// Stores the resources that came without a map: beside the map in the editor, or the one that lacks them.
    fn store_lone_resources(&mut self, editor_directory: Option<&Path>) {
        const UNUSED: &str = "Maps that you create in the editor can use it. An imported map uses it only if they are dropped together";
        for file in std::mem::take(&mut self.resources) {
            let dependent = || store::find_dependent_directory(&self.maps, &file.0);
            match editor_directory.map(Path::to_owned).or_else(dependent) {
                Some(directory) => self.store_file(&directory, &file, None),
                None => self.store_file(&self.maps.clone(), &file, Some(UNUSED)),
            }
        }
    }

    /// Returns the playable missions of this import in `directory`, and marks the others in `results`.
    fn validate_missions(&mut self, directory: &Path) -> Vec<PathBuf> {
        let mut playable_paths = Vec::new();
        for listing in Catalogue::of(directory).unwrap_or_default().missions {
            let is_listed =
                |result: &&mut ImportResult| result.path.as_ref() == Some(&listing.path);
            let Some(result) = self.results.iter_mut().find(is_listed) else { continue };
            let loaded = Mission::open(&listing.path).and_then(|mission| {
                let load_level = |index| mission.load(index).map(drop);
                load_level(0).or_else(|error| {
                    (1..mission.names().count())
                        .find_map(|index| load_level(index).ok())
                        .ok_or(error)
                })
            });
            match loaded {
                Ok(()) => playable_paths.push(listing.path),
                Err(error) => {
                    result.status = ImportStatus::Unplayable;
                    result.message += &printable(&format!(", but cannot be played: {error}"));
                }
            }
        }
        playable_paths
    }
}

#[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code))]
impl Shell {
    pub fn take_files(&mut self, dropped_files: Vec<NamedFile>) {
        let Some(web) = &self.web else { return };
        let mut import = Import {
            home: self.files.home.clone(),
            root: web.root().into(),
            maps: web.maps.clone(),
            results: Vec::new(),
            map_files: Vec::new(),
            resources: Vec::new(),
            has_descent_data: false,
            has_backup: false,
        };
        // The game is saved before the files are stored, since one of them may have its save's name.
        let is_busy = self.activity.has_editor() || self.is_loading_game() || self.is_online();
        let can_open = !is_busy && self.save_running_game();
        for (name, bytes) in dropped_files {
            let name = files::name_of(Path::new(&name));
            if let Err(error) = import.add_file((name.clone(), bytes)) {
                import.reject_file(&name, &error);
            }
        }
        let directory = import.store_maps();
        let editor_directory = self.activity.editing_mut().map(|editing| {
            let map_path = editing.session.sources.first().map(|path| storage::real_path(path));
            map_path.map_or(import.maps.clone(), |path| storage::folder_of(&path).into())
        });
        import.store_lone_resources(editor_directory.as_deref());

        // Some of Descent's data files are missions too.
        let data_directory = import.has_descent_data.then(|| import.maps.clone());
        let found_data = self.reload_stored_state(&import);
        let mut paths = Vec::from_iter(
            directory
                .iter()
                .chain(&data_directory)
                .flat_map(|directory| import.validate_missions(directory)),
        );
        let stored_paths = import.results.iter().filter_map(|result| result.path.clone());
        paths.extend(stored_paths.filter(|path| saves::is_save(path) || replays::is_replay(path)));

        // A load closes every menu when it ends, so none starts under a report that must be read.
        let needs_report =
            import.results.iter().any(|result| result.status != ImportStatus::Stored);
        if can_open {
            let has_error = import.results.iter().any(|result| {
                matches!(result.status, ImportStatus::Rejected | ImportStatus::Unplayable)
            });
            self.open_imported(&paths, !has_error);
        }
        self.report_import(import.results, needs_report, found_data);
    }

    /// Reads again what `import` has changed. Returns the titles of Descent's data, if it has brought some.
    fn reload_stored_state(&mut self, import: &Import) -> Option<String> {
        self.menus.saves = saves::list(&self.files.home);
        if import.has_backup {
            let (mut settings, _) = self.files.home.read_settings();
            settings.display.fullscreen = self.settings.display.fullscreen;
            (self.files.stored_settings, self.settings) = (settings.clone(), settings);
        }
        if !(import.has_descent_data || import.has_backup) {
            return None;
        }
        self.follow_owned_data();
        self.owned_data.look_again();
        described(&self.owned_data.library)
    }

    /// Opens the only one of `paths`, or else the page that lists them.
    fn open_imported(&mut self, paths: &[PathBuf], can_load: bool) {
        let are_saves = paths.iter().all(|path| saves::is_save(path));
        let are_replays = paths.iter().all(|path| replays::is_replay(path));
        match paths {
            [] => {}
            [path] if can_load || !(are_saves || are_replays) => self.open_path(path),
            _ if are_saves => self.open(Screen::Load),
            _ if are_replays => self.open(self.list_replays()),
            _ => self.perform(MenuAction::Browse(None), Gesture::Press(0)),
        }
    }

    fn report_import(
        &mut self,
        results: Vec<ImportResult>,
        needs_report: bool,
        found_data: Option<String>,
    ) {
        let (stored, others): (Vec<_>, Vec<_>) =
            results.iter().partition(|result| result.status == ImportStatus::Stored);
        let mut sentences = Vec::new();
        if !needs_report || self.is_loading_game() {
            let names = Vec::from_iter(stored.iter().map(|result| result.name.as_str()));
            sentences.extend((!names.is_empty()).then(|| format!("Stored {}", names.join(", "))));
            sentences.extend(others.iter().map(|result| result.message.clone()));
        } else {
            self.open(Screen::ImportReport(results));
        }
        sentences.extend(found_data.map(|titles| format!("Found {titles}")));
        if !sentences.is_empty() {
            self.tell(sentences.join(". "), needs_report && self.is_loading_game());
        }
    }
}
