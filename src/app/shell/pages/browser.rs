//! Chooses a mission by keys, a gamepad or the mouse, which a system's own dialog would not.

use std::path::PathBuf;

use winze_map::{names, printable};
use winze_mission::catalogue::{Catalogue, Listing};
use winze_platform::storage;

use super::stored_files::stored_files_row;
use super::{MenuAction, Page, Row, WIDE, back};
use crate::app::shell::web::store;
use crate::ui::menu::Widget;

#[derive(Clone)]
pub struct Folder {
    path: PathBuf,
    /// Other folders to jump to.
    places: Vec<(&'static str, PathBuf)>,
    is_in_browser: bool,
    /// Or why it cannot be had.
    catalogue: Result<Catalogue, String>,
    /// Only what has each of these words in its title, its author or its file's name is listed.
    pub filter: String,
}

impl Folder {
    pub fn read(path: PathBuf) -> Self {
        let catalogue = Catalogue::of(&path).map_err(|cause| format!("It cannot be read: {cause}"));
        let user = directories::UserDirs::new();
        let places = [
            ("UP ONE FOLDER", path.parent()),
            ("YOUR HOME FOLDER", user.as_ref().map(|user| user.home_dir())),
            ("YOUR DOWNLOADS", user.as_ref().and_then(|user| user.download_dir())),
        ];
        let places = places.into_iter().filter_map(|(name, place)| Some((name, place?.to_owned())));
        let drives = ('C'..='Z').filter(|_| cfg!(windows) && path.parent().is_none());
        let drives = drives.map(|letter| ("ANOTHER DRIVE", PathBuf::from(format!("{letter}:\\"))));
        let places = places
            .chain(drives)
            .filter(|(_, place)| *place != path && storage::is_folder(place))
            .collect();
        Self { path, places, is_in_browser: false, catalogue, filter: String::new() }
    }

    /// A browser shows the missions of all its import directories in one list.
    pub fn kept_in_browser(path: PathBuf) -> Self {
        let catalogue =
            Ok(Catalogue { missions: store::list_missions(&path), ..Catalogue::default() });
        Self { path, places: Vec::new(), is_in_browser: true, catalogue, filter: String::new() }
    }

    /// The first thing that is in it.
    pub fn first_row(&self) -> usize {
        match self.is_in_browser {
            true if self.entries().is_empty() => 1,
            true => 4,
            false => self.places.len() + 2,
        }
    }

    pub fn page(&self) -> Page {
        let jump = |(name, place): &(&str, PathBuf)| {
            Row::button(name, MenuAction::Browse(Some(place.clone())))
                .helped(&place.to_string_lossy())
        };
        let mut rows: Vec<Row> = [back()].into_iter().chain(self.places.iter().map(jump)).collect();
        rows.extend(self.is_in_browser.then(|| {
            Row::button("CHOOSE FILES", MenuAction::PickFiles)
                .helped("Take all of a mission's files at once. Or drop them on this page")
        }));
        rows.extend(self.is_in_browser.then(stored_files_row));
        let entries = self.entries();
        rows.push(Row::heading(match &self.catalogue {
            Err(cause) => cause,
            Ok(_) if entries.is_empty() && !self.filter.is_empty() => "NOTHING HERE MATCHES",
            Ok(catalogue) if catalogue.missions.is_empty() => "NO MAPS HERE",
            Ok(_) => "",
        }));
        rows.extend(entries);
        let folder = match self.is_in_browser {
            true => "Maps are kept in this browser, and sent nowhere.".into(),
            false => printable(&self.path.to_string_lossy()),
        };
        let preface = format!("{folder}\nType to search: {}_", self.filter);
        Page::new("OPEN A MISSION OR MAP", WIDE, rows).prefaced(&preface)
    }

    /// Missions first, and then folders.
    fn entries(&self) -> Vec<Row> {
        let Ok(catalogue) = &self.catalogue else { return Vec::new() };
        let filter = names::searchable(&self.filter);
        let passes = |texts: &[&str]| {
            filter
                .split_whitespace()
                .all(|word| texts.iter().any(|text| names::searchable(text).contains(word)))
        };
        let missions = catalogue.missions.iter();
        let missions = missions.filter(|one| passes(&[&one.title, &one.author, &one.name]));
        let folders = catalogue.folders.iter().filter(|(name, _)| passes(&[name]));
        let folder_row = |(name, path): &(String, PathBuf)| {
            Row::new(name, Widget::Plain("FOLDER".into()), MenuAction::Browse(Some(path.clone())))
        };
        missions
            .map(|listing| mission_row(listing, self.is_in_browser))
            .chain(folders.map(folder_row))
            .collect()
    }
}

fn mission_row(listing: &Listing, is_in_browser: bool) -> Row {
    let size = match listing.levels {
        None => "DAMAGED".into(),
        Some(_) if listing.is_arena => "ARENA".into(),
        Some(1) => "1 LEVEL".into(),
        Some(count) => format!("{count} LEVELS"),
    };
    let columns = Widget::Columns([listing.author.clone(), size]);
    let (open, remark) = match is_in_browser {
        true => (
            MenuAction::OpenKept(listing.path.clone()),
            ". The Delete key or a right click removes it",
        ),
        false => (MenuAction::OpenFile(listing.path.clone()), ""),
    };
    Row::new(&listing.title, columns, open).helped(&format!("{}{remark}", listing.name))
}
