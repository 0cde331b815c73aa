//! Writes files all at once, so that a crash or a full disk leaves the old one or the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::ExitGuard;
use crate::storage::{MAX_FILE_BYTES, check_size, folder_of};

const DRAFT_PREFIX: &str = ".winze-draft-";
/// A draft this old was left by a process that died.
const ABANDONED: Duration = Duration::from_secs(600);

/// How often a rename that the system refuses is tried, and the wait between tries.
const RENAME_TRIES: u32 = 20;
const RENAME_WAIT: Duration = Duration::from_millis(50);

/// The file keeps its permissions. One that is read-only is refused.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_file_after(path, bytes, refuse_read_only)
}

/// For when the user has said so. The new file is read-only too.
pub fn replace_read_only_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_file_after(path, bytes, |path| {
        // Windows renames nothing over a read-only file.
        if cfg!(windows) && is_read_only(path) {
            let mut permissions = path.metadata()?.permissions();
            #[expect(clippy::permissions_set_readonly_false, reason = "on Windows it is one flag")]
            permissions.set_readonly(false);
            fs::set_permissions(path, permissions)?;
        }
        Ok(())
    })
}

pub fn is_read_only(path: &Path) -> bool {
    path.metadata().is_ok_and(|known| known.is_file() && known.permissions().readonly())
}

pub fn refuse_read_only(path: &Path) -> io::Result<()> {
    if is_read_only(path) {
        Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"))
    } else {
        Ok(())
    }
}

/// `prepare` is given the file's real path, once the new bytes are safely on the disk beside it.
pub fn replace_file_after(
    path: &Path,
    bytes: &[u8],
    prepare: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    check_size("the file", bytes.len() as u64, MAX_FILE_BYTES)?;
    let _guard = ExitGuard::acquire();
    // A device or a pipe must not be replaced by a file.
    if path.metadata().is_ok_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let mut replacement = Replacement::new(path)?;
    replacement.as_file_mut().write_all(bytes)?;
    replacement.commit(prepare).map(drop)
}

/// A temporary file that atomically replaces another on [`commit`](Self::commit), and is otherwise deleted.
pub(super) struct Replacement {
    temp_file: NamedTempFile,
    /// With links resolved, so that a link is not replaced by a copy.
    path: PathBuf,
    old_metadata: Option<fs::Metadata>,
}

impl Replacement {
    pub fn new(path: &Path) -> io::Result<Self> {
        let (old_metadata, path) = (path.metadata().ok(), real_path(path));
        sweep_drafts(folder_of(&path));
        // Opened as any new file is, so that it gets the default permissions.
        let temp_file = draft_beside(&path, |path| File::create_new(path))?;
        if let Some(old) = &old_metadata {
            copy_permissions(old, temp_file.as_file());
        }
        Ok(Self { temp_file, path, old_metadata })
    }

    pub fn as_file_mut(&mut self) -> &mut File {
        self.temp_file.as_file_mut()
    }

    /// Syncs the content, calls `prepare` with the real path, and renames. Returns the open file.
    pub fn commit(self, prepare: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<File> {
        let Self { temp_file, path, old_metadata } = self;
        temp_file.as_file().sync_all()?;
        prepare(&path)?;
        let mut pending = Some(temp_file);
        let file = rename_patiently(cfg!(windows), RENAME_WAIT, || {
            let temp_file = pending.take().expect("a failed attempt restores `pending`");
            temp_file.persist(&path).map_err(|failure| {
                pending = Some(failure.file);
                failure.error
            })
        })?;
        // On Windows, the rename has cleared the permissions.
        if let Some(old) = &old_metadata {
            copy_permissions(old, &file);
        }
        // Not every system can sync a directory, and the file is complete either way.
        let _ = File::open(folder_of(&path)).and_then(|directory| directory.sync_all());
        Ok(file)
    }
}

/// As far as the file system and the user's rights allow: a memory stick has neither owners nor modes.
fn copy_permissions(old: &fs::Metadata, new: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    let _ = new.set_permissions(old.permissions());
}

/// On Windows a virus scanner or an indexer holds a file that has just been written, for a moment.
fn rename_patiently<T>(
    is_windows: bool,
    wait: Duration,
    mut rename: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    /// Access denied, a sharing violation, and a lock violation.
    const HELD: [Option<i32>; 3] = [Some(5), Some(32), Some(33)];
    for _ in 1..RENAME_TRIES {
        match rename() {
            Err(cause) if is_windows && HELD.contains(&cause.raw_os_error()) => {
                std::thread::sleep(wait)
            }
            done => return done,
        }
    }
    rename()
}

/// One form for all the names of a file, whether or not it is there yet.
pub fn real_path(path: &Path) -> PathBuf {
    /// More links than this, one after another, are a loop.
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = folder_of(&path).join(target);
    }
    let in_folder = || Some(folder_of(&path).canonicalize().ok()?.join(path.file_name()?));
    let real = path.canonicalize().ok().or_else(in_folder);
    real.or_else(|| std::path::absolute(&path).ok()).unwrap_or(path)
}

/// Fails now if the file could not be written, so that no long work is done in vain.
pub fn probe_file(path: &Path) -> io::Result<()> {
    if path.exists() {
        refuse_read_only(path)
    } else {
        draft_beside(path, |path| File::create_new(path)).map(drop)
    }
}

/// Makes `copy` a copy of `original`, which stays where it is throughout.
pub fn replace_with_copy(copy: &Path, original: &Path) -> io::Result<()> {
    match draft_beside(copy, |draft| fs::hard_link(original, draft)) {
        Ok(link) => {
            let link = link.into_temp_path();
            rename_patiently(cfg!(windows), RENAME_WAIT, || fs::rename(&link, copy))?;
            // Renaming does nothing if both names are already links to one file.
            drop(link);
            Ok(())
        }
        Err(_) => replace_file(copy, &fs::read(original)?),
    }
}

fn draft_beside<T>(
    path: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder_of(path), make)
}

fn sweep_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX) && age() > Some(ABANDONED)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_file_keeps_its_permissions_and_a_read_only_one_is_replaced_only_on_request() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let file = &folder.path().join("a");
        let state =
            || (fs::read(file).unwrap(), file.metadata().unwrap().permissions().mode() & 0o777);
        fs::write(file, "1").unwrap();
        fs::set_permissions(file, fs::Permissions::from_mode(0o640)).unwrap();
        replace_file(file, b"2").unwrap();
        assert_eq!(state(), (b"2".into(), 0o640));

        fs::set_permissions(file, fs::Permissions::from_mode(0o444)).unwrap();
        assert_eq!(replace_file(file, b"3").unwrap_err().to_string(), "it is read-only");
        assert_eq!(state(), (b"2".into(), 0o444));
        replace_read_only_file(file, b"4").unwrap();
        assert_eq!(state(), (b"4".into(), 0o444));
    }

    #[test]
    fn on_windows_a_rename_waits_for_a_file_that_is_held_but_not_for_ever() {
        let tries = |is_windows, code, failures| {
            let mut count = 0;
            let result = rename_patiently(is_windows, Duration::ZERO, || {
                count += 1;
                if count > failures { Ok(()) } else { Err(io::Error::from_raw_os_error(code)) }
            });
            (result.is_ok(), count)
        };
        assert_eq!([tries(true, 32, 3), tries(true, 5, 99)], [(true, 4), (false, RENAME_TRIES)]);
        assert_eq!([tries(false, 32, 3), tries(true, 2, 3)], [(false, 1); 2]);
    }
}
