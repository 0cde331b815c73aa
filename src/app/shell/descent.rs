//! Taking up the data of a player who owns Descent.

use std::path::Path;

use winze_descent::data::is_data_file;
use winze_map::{FileKind, files, printable};
use winze_mission::{Library, Mission};
use winze_platform::storage;

use super::Shell;
use crate::app::owned_data::{described, is_compressed_file, usual_folders};

fn append_warnings(message: String, library: &Library) -> String {
    library.warnings().iter().fold(message, |message, warning| format!("{message}. {warning}"))
}

impl Shell {
    pub(super) fn follow_owned_data(&mut self) {
        self.owned_data
            .follow(&self.settings.descent, self.web.as_ref().map(|web| web.maps.as_path()));
    }

    /// Once, as the page for it opens.
    pub(super) fn look_for_owned_data(&mut self) {
        self.follow_owned_data();
        let home = directories::BaseDirs::new().filter(|_| self.web.is_none());
        self.menus.usual_data = home.map_or_else(Vec::new, |home| usual_folders(home.home_dir()));
    }

    /// Names a folder in the settings, in place of the one that has the same game, or none.
    pub(super) fn use_data_in(&mut self, folder: &Path) {
        let found = Library::of([folder]);
        let Some((holds, path)) = described(&found)
            .zip(storage::working_folder().join(folder).to_str().map(String::from))
        else {
            let folder = printable(&folder.display().to_string());
            let message = format!("{folder} holds no whole set of Descent's data");
            return self.tell(append_warnings(message, &found), true);
        };
        let has_same_game = |own: &String| {
            let own = Library::of([Path::new(own)]).editions();
            own.iter().all(|own| {
                found.editions().iter().any(|new| new.is_descent_2() == own.is_descent_2())
            })
        };
        let folders = &mut self.settings.descent.folders;
        let slot = folders.iter().position(|own| own.is_empty() || has_same_game(own)).unwrap_or(1);
        folders[slot] = path;
        self.follow_owned_data();
        self.owned_data.look_again();
        self.tell(append_warnings(format!("Found {holds}"), &found), false);
    }

    /// Takes up a folder, a file of the data, or a `.zip` or `.7z` of it, that has been dropped or chosen.
    /// False if it is still to be opened.
    pub(super) fn take_owned_data(&mut self, path: &Path) -> bool {
        let name = files::name_of(path);
        let (is_directory, is_compressed) = (storage::is_folder(path), is_compressed_file(path));
        if self.web.is_some() || !(is_directory || is_compressed || is_data_file(&name)) {
            return false;
        }
        let root = if is_directory || is_compressed { path } else { storage::folder_of(path) };
        let editions = Library::of([root]).editions();
        // The games' own archives are missions too.
        let is_mission = match is_compressed {
            true => editions.is_empty() || Mission::open(path).is_ok(),
            false => FileKind::of_name(&name).is_some() && !is_directory,
        };
        let known = self.owned_data.library.editions();
        if !is_mission || editions.iter().any(|new| !known.contains(new)) {
            self.use_data_in(root);
        }
        !is_mission
    }
}
