//! Finds and reads map files.

use std::path::{Path, PathBuf};

use winze_platform::storage::{self, MAX_FILE_BYTES};

use super::{MapError, decode, names};

/// In bytes. It holds the largest arena, in UTF-16.
pub const HEAD: usize = 256 << 10;

pub fn read(path: &Path) -> Result<Vec<u8>, MapError> {
    let fail = |cause: String| MapError::new(path.display(), cause);
    let unreadable = |error: std::io::Error| fail(format!("cannot be read: {error}"));
    if storage::is_folder(path) {
        return Err(fail("is a folder, not a file".into()));
    }
    let too_large = || fail(format!("is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20));
    if storage::length(path).map_err(unreadable)? > MAX_FILE_BYTES {
        return Err(too_large());
    }
    // A pipe or a device has no length to ask for.
    let bytes = storage::read_at_most(path, MAX_FILE_BYTES + 1).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// The start of a file, which is enough to tell its kind. Empty unless it is a plain file that can
/// be read: opening a pipe could wait for ever.
pub fn read_head(path: &Path) -> Vec<u8> {
    if !storage::is_file(path) {
        return Vec::new();
    }
    storage::read_at_most(path, HEAD as u64).unwrap_or_default()
}

/// A file's name as text. One that was unpacked from an old archive may not be UTF-8.
pub fn name_of(path: &Path) -> String {
    decode(path.file_name().unwrap_or_default().as_encoded_bytes()).into_owned()
}

/// The file called `name`, in any letter case and Unicode form, in the folder that holds
/// `neighbour`. A name with a folder in it matches nothing.
pub fn find_beside(neighbour: &Path, name: &str) -> Option<PathBuf> {
    let entries = storage::list(storage::folder_of(neighbour)).ok()?;
    let wanted = names::folded(name);
    let paths =
        entries.iter().filter_map(|entry| Some(neighbour.with_file_name(entry.file_name()?)));
    // Opening a pipe could wait for ever.
    let matching =
        paths.filter(|path| names::folded(&name_of(path)) == wanted && storage::is_file(path));
    matching.min_by_key(|path| (name_of(path) != name, path.clone()))
}

/// What follows the last dot, in lower case.
pub fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
}
