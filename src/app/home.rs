//! The user's folders, and the settings file.

use std::io;
use std::path::{Path, PathBuf};

use winze_map::{decode, files, find_encoding_guess};
use winze_platform::storage::{self, write_in_folder};

use super::Error;
use crate::settings::Settings;

#[derive(Clone, Debug)]
pub struct Home {
    config: PathBuf,
    data: PathBuf,
}

impl Home {
    /// `WINZE_HOME`, or else where the system keeps programs' files.
    pub fn of_user() -> Self {
        let chosen = std::env::var_os("WINZE_HOME").filter(|home| !home.is_empty());
        match (chosen, directories::ProjectDirs::from("", "", "winze")) {
            (Some(folder), _) => Self::in_folder(Path::new(&folder)),
            (_, Some(usual)) => {
                Self { config: usual.config_dir().into(), data: usual.data_dir().into() }
            }
            _ => Self::in_folder(Path::new("winze-home")),
        }
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self { config: folder.into(), data: folder.into() }
    }

    pub fn settings_file(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    pub fn scores_file(&self) -> PathBuf {
        self.data.join("scores.json")
    }

    pub fn saves(&self) -> PathBuf {
        self.data.join("saves")
    }

    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    /// The editor's copies of unsaved work.
    pub fn drafts(&self) -> PathBuf {
        self.data.join("drafts")
    }

    /// The secret keys that identify this user in network games.
    pub fn get_key_directory(&self) -> PathBuf {
        self.data.join("keys")
    }

    /// Empty files, which a process locks while it uses a draft or a key.
    pub fn locks(&self) -> PathBuf {
        self.data.join("locks")
    }

    pub fn log_directory(&self) -> PathBuf {
        self.data.join("logs")
    }

    pub fn crash_directory(&self) -> PathBuf {
        self.data.join("crashes")
    }

    pub fn screenshots(&self) -> PathBuf {
        self.data.join("screenshots")
    }

    /// Also gives what is wrong with the file. A missing file is no fault.
    pub fn read_settings(&self) -> (Settings, Vec<String>) {
        let path = self.settings_file();
        if storage::exists(&path) { read_settings(&path) } else { Default::default() }
    }

    /// Writes the values that differ from `before`. The file is read anew, in case it has been edited.
    pub fn amend_settings(&self, settings: &Settings, before: &Settings) -> Result<(), Error> {
        let path = self.settings_file();
        let text = if storage::exists(&path) {
            let bytes = files::read(&path)?;
            // Rewriting the file as UTF-8 makes a wrong guess permanent, so the original is retained.
            if find_encoding_guess(&bytes).is_some() {
                let backup_path = storage::spare_name(&path, "original");
                storage::replace_file(&backup_path, &bytes)
                    .map_err(Error::writing(&backup_path))?;
            }
            decode(&bytes).into_owned()
        } else {
            Settings::default().to_text()
        };
        let amended = settings
            .amend(before, &text)
            .ok_or_else(|| io::Error::other("it holds something other than settings"));
        amended
            .and_then(|text| write_in_folder(&path, text.as_bytes()))
            .map_err(Error::writing(&path))
    }
}

pub fn read_settings(path: &Path) -> (Settings, Vec<String>) {
    match files::read(path) {
        Ok(bytes) => {
            let (settings, mut problems) = Settings::from_text(&decode(&bytes));
            problems.extend(find_encoding_guess(&bytes).map(|guess| guess.to_string()));
            let placed =
                problems.into_iter().map(|problem| format!("{}: {problem}", path.display()));
            (settings, placed.collect())
        }
        Err(error) => (Settings::default(), vec![error.to_string()]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reports_guessed_encoding_and_retains_original_settings_file() {
        let directory = tempfile::tempdir().unwrap();
        let (home, original) = (Home::in_folder(directory.path()), b"# Zo\xeb\n");
        storage::replace_file(&home.settings_file(), original).unwrap();
        let (before, problems) = home.read_settings();
        assert!(matches!(&problems[..], [problem] if problem.contains("line 1")), "{problems:?}");
        let mut settings = before.clone();
        settings.network.name = "Ann".into();
        home.amend_settings(&settings, &before).unwrap();
        let backup_path = storage::with_suffix(&home.settings_file(), ".original-1");
        assert_eq!(storage::read(&backup_path).unwrap(), original);
    }
}
