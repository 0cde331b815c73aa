//! The file system.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use crate::storage::{Stamp, folder_of};

pub use super::atomic::{
    is_read_only, probe_file, real_path, refuse_read_only, replace_file, replace_file_after,
    replace_read_only_file, replace_with_copy,
};
pub use super::stream::{Writer, create};

/// A claim on a file. The system releases it when the program ends, however that happens.
pub struct Lock {
    /// `None` where files cannot be locked.
    _file: Option<File>,
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    let modified = metadata.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    Some(Stamp { modified, length: metadata.len() })
}

/// Where a path that is not absolute starts from.
pub fn working_folder() -> PathBuf {
    std::env::current_dir().unwrap_or_default()
}

impl Lock {
    /// `None` if another program holds it.
    pub fn try_take(path: &Path) -> Option<Self> {
        let file = create_folder(folder_of(path)).and_then(|()| File::create(path)).ok();
        match file.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => None,
            _ => Some(Self { _file: file }),
        }
    }
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// False for a folder, a pipe and a device.
pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// Whether two names lead to one file, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    if is_file(one) && is_file(other) {
        same_file::is_same_file(one, other).unwrap_or(false)
    } else {
        real_path(one) == real_path(other)
    }
}

/// A folder's files and folders, in no particular order.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect())
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(path)
}

/// Reads no more than `limit` bytes, since a pipe or a device may have no end.
pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// In bytes; 0 for a pipe or a device.
pub fn length(path: &Path) -> io::Result<u64> {
    Ok(path.metadata()?.len())
}

pub fn create_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

/// Creates `directory` so that other users cannot enter it. Its parents get the default permissions.
pub fn create_private_directory(directory: &Path) -> io::Result<()> {
    create_folder(folder_of(directory))?;
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(directory)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// The most memory that this process has held, in bytes, where the system says.
pub fn peak_memory() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kibibytes.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}
