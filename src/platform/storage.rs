//! Files and folders. In a browser they are kept in its storage.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use super::system::files::*;

/// The size of the largest file that Winze reads. It is above any real archive, and far above a
/// `.mine` of 100,000 sectors.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// Rejects output of `byte_count` bytes if its reader accepts only `max_byte_count`. `subject` names
/// the output in the error message.
pub fn check_size(subject: &str, byte_count: u64, max_byte_count: u64) -> io::Result<()> {
    if byte_count <= max_byte_count {
        return Ok(());
    }
    Err(io::Error::other(format!(
        "{subject} would take {} MiB, which exceeds the limit of {} MiB",
        byte_count.div_ceil(1 << 20),
        max_byte_count >> 20
    )))
}

/// Tells one version of a file from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// Since 1970.
    pub(super) modified: Duration,
    pub(super) length: u64,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        stamp(path)
    }

    pub fn is_newer_than(self, other: Self) -> bool {
        self.modified > other.modified
    }

    pub fn unix_millis(self) -> u64 {
        self.modified.as_millis() as u64
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// As [`replace_file`], and makes the file's folder if there is none.
pub fn write_in_folder(path: &Path, bytes: &[u8]) -> io::Result<()> {
    create_folder(folder_of(path))?;
    replace_file(path, bytes)
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// `path` with `.LABEL-N` added, for the first N that no file has.
pub fn spare_name(path: &Path, label: &str) -> PathBuf {
    let mut names = (1..).map(|count| with_suffix(path, &format!(".{label}-{count}")));
    names.find(|name| !exists(name)).unwrap_or_default()
}
