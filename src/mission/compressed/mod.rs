//! Extracts `.zip` and `.7z` archives in memory, including those nested in them, under one set of limits.

mod seven_zip;
#[cfg(test)]
pub mod tests;
mod zip_file;

use std::collections::HashMap;
use std::sync::Arc;

use winze_descent::data::is_data_file;
use winze_map::{FileKind, limits, names, printable};

pub use seven_zip::SIGNATURE as SEVEN_ZIP_SIGNATURE;

pub struct Member {
    pub name: String,
    /// The bytes, or the message of the error that prevented their extraction.
    pub content: Result<Arc<[u8]>, String>,
}

#[derive(Default)]
pub struct Directory {
    /// Relative to the outermost archive, such as `inner.zip/levels`. Empty for the root.
    pub path: String,
    pub members: Vec<Member>,
    /// The name of the encoding that was guessed for a member's name, if any was.
    pub guessed_encoding: Option<&'static str>,
    /// Indexes into `members`, by case-folded name.
    indexes: HashMap<String, Vec<usize>>,
}

impl Directory {
    /// Matches `name` in any letter case and Unicode form, and prefers an exact match.
    pub fn find_index(&self, name: &str) -> Option<usize> {
        let indexes = self.indexes.get(&names::folded(name))?;
        indexes.iter().copied().max_by_key(|&index| self.members[index].name == name)
    }
}

/// Appends `name` to a directory path, which may be empty.
pub fn join_path(directory: &str, name: &str) -> String {
    if directory.is_empty() { name.into() } else { format!("{directory}/{name}") }
}

pub struct Extraction {
    /// In the natural order of their paths.
    pub directories: Vec<Directory>,
    /// The path and the error message of each nested archive that cannot be read.
    pub damaged_archives: Vec<(String, String)>,
}

/// Extracts the members whose file names satisfy `filter`.
pub fn extract(bytes: &[u8], filter: fn(&str) -> bool) -> Result<Extraction, String> {
    let mut extractor = Extractor::new(filter);
    extractor.extract_archive("", bytes, 1).map_err(|error| error.to_string())?;
    let mut directories = Vec::from_iter(extractor.directories.into_values());
    directories.sort_by(|a, b| names::compare_naturally(&a.path, &b.path));
    Ok(Extraction { directories, damaged_archives: extractor.damaged_archives })
}

#[derive(Debug, thiserror::Error)]
enum ExtractError {
    #[error("{0}")]
    Damaged(String),
    #[error("unpacks to more than the limit of {} MiB", limits::UNZIPPED >> 20)]
    TooLarge,
    #[error("has more than the limit of {} files", limits::ZIPPED_FILES)]
    TooManyFiles,
    #[error("nests archives deeper than the limit of {} levels", limits::MAX_ARCHIVE_DEPTH)]
    TooDeep,
}

/// A member as the reader of one format returns it.
struct RawMember {
    path: String,
    /// Set if the stored path is not Unicode.
    legacy_name: Option<LegacyName>,
    content: Result<Vec<u8>, String>,
}

struct LegacyName {
    guessed_encoding: &'static str,
    /// The other plausible decoding of the path. Lookups match it too.
    alternative_path: String,
}

struct Extractor {
    filter: fn(&str) -> bool,
    /// Totals over all nested archives.
    byte_count: u64,
    file_count: usize,
    directories: HashMap<String, Directory>,
    damaged_archives: Vec<(String, String)>,
}

fn get_file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

fn is_compressed_name(name: &str) -> bool {
    FileKind::of_name(name).is_some_and(FileKind::is_compressed)
}

impl Extractor {
    fn new(filter: fn(&str) -> bool) -> Self {
        let (directories, damaged_archives) = Default::default();
        Self { filter, byte_count: 0, file_count: 0, directories, damaged_archives }
    }

    fn extract_archive(
        &mut self,
        path: &str,
        bytes: &[u8],
        depth: usize,
    ) -> Result<(), ExtractError> {
        if depth > limits::MAX_ARCHIVE_DEPTH {
            return Err(ExtractError::TooDeep);
        }
        let members = if bytes.starts_with(SEVEN_ZIP_SIGNATURE) {
            self.read_seven_zip(bytes)?
        } else {
            self.read_zip(bytes)?
        };
        for member in members {
            let components =
                member.path.split(['/', '\\']).filter(|part| !["", "."].contains(part));
            let member_path = join_path(path, &printable(&Vec::from_iter(components).join("/")));
            if !is_compressed_name(&member_path) {
                self.insert_member(&member_path, member);
                continue;
            }
            let result = member.content.map_err(ExtractError::Damaged);
            match result.and_then(|bytes| self.extract_archive(&member_path, &bytes, depth + 1)) {
                Err(ExtractError::Damaged(message)) => {
                    self.damaged_archives.push((member_path, message))
                }
                result => result?,
            }
        }
        Ok(())
    }

    fn insert_member(&mut self, path: &str, member: RawMember) {
        let (directory_path, name) = path.rsplit_once('/').unwrap_or(("", path));
        let directory = (self.directories.entry(directory_path.into()))
            .or_insert_with(|| Directory { path: directory_path.into(), ..Directory::default() });
        let mut lookup_names = vec![name];
        if let Some(legacy_name) = &member.legacy_name {
            directory.guessed_encoding = Some(legacy_name.guessed_encoding);
            lookup_names.push(get_file_name(&legacy_name.alternative_path));
        }
        for lookup_name in lookup_names {
            let indexes = directory.indexes.entry(names::folded(lookup_name)).or_default();
            indexes.push(directory.members.len());
        }
        directory
            .members
            .push(Member { name: name.into(), content: member.content.map(Into::into) });
    }

    /// Returns, for each of `paths`, whether to extract it. Nothing is extracted from an archive that
    /// has no map, no nested archive and no file of Descent's data.
    fn select_members<'a>(&self, paths: impl Iterator<Item = &'a str> + Clone) -> Vec<bool> {
        let names = paths.map(get_file_name);
        let is_relevant =
            names.clone().any(|name| FileKind::of_name(name).is_some() || is_data_file(name));
        // macOS adds a hidden metadata file for each real one.
        let is_selected = |name: &str| {
            !name.starts_with('.') && ((self.filter)(name) || is_compressed_name(name))
        };
        names.map(|name| is_relevant && is_selected(name)).collect()
    }

    fn count_files(&mut self, count: usize) -> Result<(), ExtractError> {
        self.file_count += count;
        if self.file_count > limits::ZIPPED_FILES {
            Err(ExtractError::TooManyFiles)
        } else {
            Ok(())
        }
    }

    fn count_bytes(&mut self, count: u64) -> Result<(), ExtractError> {
        self.byte_count = self.byte_count.saturating_add(count);
        if self.byte_count > limits::UNZIPPED { Err(ExtractError::TooLarge) } else { Ok(()) }
    }
}

fn describe_member_error(error: impl std::fmt::Display) -> String {
    format!("cannot be unpacked: {error}")
}
