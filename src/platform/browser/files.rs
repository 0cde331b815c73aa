//! The files of `web/store.js`. A write takes effect at once, and the page tells later if the browser
//! would not keep it. A folder is there if any file's path leads through it.

use std::collections::BTreeSet;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use crate::storage::Stamp;

mod store {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./store.js")]
    extern "C" {
        pub fn paths() -> Vec<String>;
        pub fn read(path: &str) -> Option<Vec<u8>>;
        pub fn size(path: &str) -> Option<u32>;
        /// In milliseconds since 1970.
        pub fn modified(path: &str) -> Option<f64>;
        pub fn write(path: &str, bytes: &[u8]);
        pub fn remove(path: &str) -> bool;
        pub fn lock(name: &str) -> bool;
        pub fn unlock(name: &str);
    }
}

/// A file that is written a little at a time. Each flush stores the whole of it.
pub struct Writer {
    path: PathBuf,
    bytes: io::Cursor<Vec<u8>>,
}

impl io::Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        replace_file(&self.path, self.bytes.get_ref())
    }
}

impl io::Seek for Writer {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

/// A claim on a file, which other tabs respect.
pub struct Lock(String);

impl Lock {
    /// `None` if another tab holds it.
    pub fn try_take(path: &Path) -> Option<Self> {
        store::lock(&key(path)).then(|| Self(key(path)))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        store::unlock(&self.0);
    }
}

fn key(path: &Path) -> String {
    real_path(path).to_string_lossy().into_owned()
}

fn missing() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "this browser has no such file")
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    let modified = Duration::from_millis(store::modified(&key(path))? as u64);
    Some(Stamp { modified, length: length(path).ok()? })
}

/// Where a path that is not absolute starts from.
pub fn working_folder() -> PathBuf {
    "/maps".into()
}

/// One form for all the names of a file.
pub fn real_path(path: &Path) -> PathBuf {
    let mut real = working_folder();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = real.pop(),
            part => real.push(part),
        }
    }
    real
}

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub fn is_file(path: &Path) -> bool {
    length(path).is_ok()
}

pub fn is_folder(path: &Path) -> bool {
    list(path).is_ok_and(|inside| !inside.is_empty())
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    real_path(one) == real_path(other)
}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let real = real_path(folder);
    let child =
        |path: String| Some(folder.join(Path::new(&path).strip_prefix(&real).ok()?.iter().next()?));
    Ok(Vec::from_iter(BTreeSet::from_iter(store::paths().into_iter().filter_map(child))))
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    store::read(&key(path)).ok_or_else(missing)
}

pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = read(path)?;
    bytes.truncate(limit.try_into().unwrap_or(usize::MAX));
    Ok(bytes)
}

pub fn length(path: &Path) -> io::Result<u64> {
    store::size(&key(path)).map(u64::from).ok_or_else(missing)
}

pub fn create(path: &Path) -> io::Result<Writer> {
    Ok(Writer { path: path.into(), bytes: Default::default() })
}

pub fn create_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub use create_folder as create_private_directory;

pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    store::write(&key(path), bytes);
    Ok(())
}

/// The browser keeps the file and what `prepare` writes together, or neither.
pub fn replace_file_after(
    path: &Path,
    bytes: &[u8],
    prepare: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    prepare(path)?;
    replace_file(path, bytes)
}

pub fn replace_with_copy(copy: &Path, original: &Path) -> io::Result<()> {
    replace_file(copy, &read(original)?)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    replace_with_copy(to, from)?;
    remove(from)
}

pub fn remove(path: &Path) -> io::Result<()> {
    store::remove(&key(path)).then_some(()).ok_or_else(missing)
}

// No file is read-only.

pub use replace_file as replace_read_only_file;

pub fn is_read_only(_: &Path) -> bool {
    false
}

pub fn refuse_read_only(_: &Path) -> io::Result<()> {
    Ok(())
}

pub use refuse_read_only as probe_file;

pub fn peak_memory() -> Option<u64> {
    None
}
