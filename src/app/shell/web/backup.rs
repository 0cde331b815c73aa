//! One zip of everything in the browser's store, and restoring from it.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use winze_map::files;
use winze_platform::storage;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::store::{self, NamedFile};

pub const BACKUP_NAME: &str = "winze-backup.zip";
/// The zip's comment, which distinguishes it from a mission.
const SIGNATURE: &str = "winze-backup 1";
/// In bytes, uncompressed. A browser holds all of it in memory.
const MAX_TOTAL_SIZE: u64 = 1 << 30;
/// The private keys that identify a player in network games stay in the browser.
const EXCLUDED_DIRECTORIES: [&str; 2] = ["keys", "locks"];

fn is_excluded(relative_path: &Path) -> bool {
    EXCLUDED_DIRECTORIES.iter().any(|directory| relative_path.starts_with(directory))
}

fn size_limit_error() -> io::Error {
    io::Error::other(format!("the files exceed the limit of {} MiB", MAX_TOTAL_SIZE >> 20))
}

pub fn create_backup(root: &Path) -> io::Result<Vec<u8>> {
    let (mut zip, mut total_size) = (ZipWriter::new(Cursor::new(Vec::new())), 0);
    zip.set_comment(SIGNATURE)?;
    for path in store::list_files(root) {
        let name = store::format_relative_path(&path, root);
        if !is_excluded(name.as_ref()) {
            total_size += storage::length(&path)?;
            if total_size > MAX_TOTAL_SIZE {
                return Err(size_limit_error());
            }
            zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1)))?;
            zip.write_all(&storage::read(&path)?)?;
        }
    }
    Ok(zip.finish()?.into_inner())
}

pub fn is_backup(bytes: &[u8]) -> bool {
    bytes.ends_with(SIGNATURE.as_bytes()) && bytes.starts_with(b"PK")
}

/// Restores every file under `root`, and returns their count. Nothing is written unless the whole zip
/// can be read, and no stored file is lost.
pub fn restore_backup(bytes: &[u8], root: &Path, maps: &Path) -> io::Result<usize> {
    let mut file_count = 0;
    for (relative_directory, named_files) in read_directories(bytes)? {
        let mut directory = root.join(relative_directory);
        let has_conflict = |(name, bytes): &NamedFile| {
            storage::read(&directory.join(name)).is_ok_and(|stored| stored != *bytes)
        };
        // Merging two missions would give one the other's levels.
        if directory.starts_with(maps)
            && (directory != maps || named_files.iter().any(has_conflict))
        {
            directory =
                store::choose_import_directory(maps, &files::name_of(&directory), &named_files);
        }
        for (name, bytes) in &named_files {
            store::store_file(&directory.join(name), bytes)?;
        }
        file_count += named_files.len();
    }
    Ok(file_count)
}

fn read_directories(bytes: &[u8]) -> io::Result<BTreeMap<PathBuf, Vec<NamedFile>>> {
    let mut zip = ZipArchive::new(Cursor::new(bytes))?;
    let (mut directories, mut total_size) = (BTreeMap::<_, Vec<_>>::new(), 0u64);
    for index in 0..zip.len() {
        let entry = zip.by_index(index)?;
        let Some(path) = entry.enclosed_name() else {
            return Err(io::Error::other(format!("entry {index} has a path outside the archive")));
        };
        total_size = total_size.saturating_add(entry.size());
        if total_size > MAX_TOTAL_SIZE {
            return Err(size_limit_error());
        } else if !entry.name_raw().ends_with(b"/") && !is_excluded(&path) {
            // One byte more than the declared size reaches the end, where the checksum is verified.
            let (limit, mut content) = (entry.size() + 1, Vec::new());
            if entry.take(limit).read_to_end(&mut content)? as u64 == limit {
                return Err(io::Error::other(format!("entry {index} exceeds its declared size")));
            }
            let directory = path.parent().unwrap_or(Path::new("")).to_owned();
            directories.entry(directory).or_default().push((files::name_of(&path), content));
        }
    }
    Ok(directories)
}
