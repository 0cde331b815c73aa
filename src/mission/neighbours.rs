//! The other files that a mission may need: those in its directory, on disk or in a compressed archive.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use winze_map::{Problem, files, find_encoding_guess, names};
use winze_platform::storage;

use crate::compressed::Directory;

#[derive(Default)]
pub struct Neighbours<'a> {
    /// The file that was opened.
    pub path: Option<&'a Path>,
    pub extracted: Option<&'a Directory>,
    /// The files that have been read from the disk.
    pub sources: Vec<PathBuf>,
    /// Collected by [`check_encoding`](Self::check_encoding).
    pub warnings: Vec<Problem>,
    listing: OnceCell<BTreeMap<String, Vec<PathBuf>>>,
}

impl<'a> Neighbours<'a> {
    pub fn of_file(path: &'a Path) -> Self {
        Self { path: Some(path), ..Self::default() }
    }

    pub fn from_extracted(directory: &'a Directory) -> Self {
        Self { extracted: Some(directory), ..Self::default() }
    }

    /// Records a warning if the encoding of the text file `name` has to be guessed.
    pub fn check_encoding(&mut self, name: &str, bytes: &[u8]) {
        self.warnings
            .extend(find_encoding_guess(bytes).map(|guess| guess.to_warning().in_file(name)));
    }

    /// Returns the message for a missing file, with a guessed name encoding as its possible cause.
    pub fn describe_missing_file(&self, detail: &str) -> String {
        match self.extracted.and_then(|directory| directory.guessed_encoding) {
            Some(encoding) => format!(
                "is missing: {detail}; the zip does not declare the encoding of its file names, and {encoding} was guessed"
            ),
            None => format!("is missing: {detail}"),
        }
    }

    /// The file of this name, in any letter case and Unicode form. `None` if there is none.
    pub fn read(&mut self, name: &str) -> Option<Result<Arc<[u8]>, String>> {
        if let Some(directory) = self.extracted {
            return Some(directory.members[directory.find_index(name)?].content.clone());
        }
        let neighbour = self.path?;
        let listing = self.listing.get_or_init(|| {
            let mut listing = BTreeMap::<_, Vec<_>>::new();
            for entry in storage::list(storage::folder_of(neighbour)).unwrap_or_default() {
                let paths = listing.entry(names::folded(&files::name_of(&entry))).or_default();
                paths.extend(entry.file_name().map(|name| neighbour.with_file_name(name)));
            }
            listing
        });
        // Opening a pipe could wait for ever.
        let matching =
            listing.get(&names::folded(name))?.iter().filter(|path| storage::is_file(path));
        let path = matching.min_by_key(|&path| (files::name_of(path) != name, path))?.clone();
        let content = files::read(&path).map(Into::into).map_err(|error| error.to_string());
        self.sources.push(path);
        Some(content)
    }
}
