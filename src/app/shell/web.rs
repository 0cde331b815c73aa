//! What the shell does only in a browser: links, and files that come in and go out.

mod backup;
mod description;
mod import;
mod links;
pub mod store;

use std::path::{Path, PathBuf};

use winze_map::{files, printable};
use winze_platform::storage;

use super::Shell;
use super::pages::{MenuAction, Screen};
use crate::app::saves;
use crate::input::Action;
use crate::ui::menu::Gesture;
pub use import::{ImportResult, ImportStatus};

/// The page that the game is in.
pub struct WebPage {
    pub address: String,
    /// Where the maps that are brought in, or saved by the editor, are kept.
    pub maps: PathBuf,
    pub requests: Vec<PageRequest>,
    /// An address that was entered while the game ran, until the title is reached.
    pending_link: Option<String>,
}

impl WebPage {
    /// The directory that contains every stored file.
    pub fn root(&self) -> &Path {
        storage::folder_of(&self.maps)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum PageRequest {
    PickFiles,
    /// A file's name, and what it holds.
    Download(String, Vec<u8>),
    CopyText(String),
}

#[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code))]
impl Shell {
    /// Offers what the page's address names, over the title.
    pub fn enter_page(&mut self, address: String, maps: PathBuf) {
        self.show_link(&address);
        self.web = Some(WebPage { address, maps, requests: Vec::new(), pending_link: None });
    }

    /// The browser has consumed an Esc to release the pointer, so this does what that key would.
    pub fn handle_pointer_lock_loss(&mut self) {
        self.release_held_keys();
        if self.is_playing() {
            self.act(&[Action::Menu]);
        }
    }

    /// After an Esc that it consumes, Chromium sends no key-up for the keys that were held.
    pub fn release_held_keys(&mut self) {
        self.input.controls.release_keys(&self.settings.input_settings);
        if let Some(console) = self.console() {
            console.held.clear();
        }
    }
}

impl Shell {
    pub(super) fn ask_page(&mut self, request: PageRequest) {
        if let Some(web) = &mut self.web {
            web.requests.push(request);
        }
    }

    pub(super) fn download(&mut self, path: &Path) {
        match files::read(path) {
            Ok(bytes) => self.ask_page(PageRequest::Download(files::name_of(path), bytes)),
            Err(error) => self.tell(error, true),
        }
    }

    pub(super) fn download_backup(&mut self) {
        self.store_settings();
        self.flush_recordings();
        match self.web.as_ref().map(|web| backup::create_backup(web.root())) {
            Some(Ok(zip)) => self.ask_page(PageRequest::Download(backup::BACKUP_NAME.into(), zip)),
            Some(Err(error)) => {
                self.tell(format!("{} was not created: {error}", backup::BACKUP_NAME), true)
            }
            None => {}
        }
    }

    pub(super) fn show_stored_files(&mut self) {
        let Some(screen) = self.web.as_ref().map(WebPage::list_stored_files) else { return };
        match self.menus.screens.last_mut() {
            Some((current @ Screen::StoredFiles(_), _)) => *current = screen,
            _ => self.open(screen),
        }
    }

    pub(super) fn confirm_file_deletion(&mut self, path: PathBuf) {
        let name = printable(&files::name_of(&path));
        self.open(Screen::Confirm {
            question: format!("Delete {name} from this browser? That cannot be undone."),
            answer: "DELETE",
            on_choose: Box::new(MenuAction::DeleteStoredFile(path)),
        });
    }

    pub(super) fn delete_stored_file(&mut self, path: PathBuf) {
        self.delete_files(&[path]);
        self.show_stored_files();
    }

    pub(super) fn delete_mission(&mut self, path: &Path) {
        let Some(web) = &self.web else { return };
        self.delete_files(&store::list_exclusive_files(&web.maps, path));
        self.perform(MenuAction::Browse(None), Gesture::Press(0));
    }

    fn delete_files(&mut self, paths: &[PathBuf]) {
        for path in paths {
            if let Err(error) = storage::remove(path) {
                self.tell(format!("{}: cannot be deleted: {error}", path.display()), true);
            }
        }
        self.menus.saves = saves::list(&self.files.home);
        self.owned_data.look_again();
    }
}
