//! Files that are written incrementally, such as replays and traces.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::atomic::{Replacement, probe_file};

/// A file that is written incrementally. An existing file keeps its content until the first
/// successful `flush`, which replaces it atomically.
pub type Writer = BufWriter<Destination>;

pub fn create(path: &Path) -> io::Result<Writer> {
    let has_content = path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0);
    let state = if has_content {
        probe_file(path)?;
        State::Unopened(path.into())
    } else {
        State::Open(File::create(path)?)
    };
    Ok(BufWriter::new(Destination(state)))
}

pub struct Destination(State);

enum State {
    /// The temporary file is created at the first write, so that it is never idle for long enough
    /// to be deleted as abandoned.
    Unopened(PathBuf),
    Staged(Box<Replacement>),
    Open(File),
    /// The staged content is incomplete, and must never replace the old file.
    Failed,
}

impl Destination {
    fn with_file<T>(
        &mut self,
        operation: impl FnOnce(&mut File) -> io::Result<T>,
    ) -> io::Result<T> {
        if let State::Open(file) = &mut self.0 {
            return operation(file);
        }
        let mut replacement = self.take_replacement()?;
        let result = operation(replacement.as_file_mut())?;
        self.0 = State::Staged(replacement);
        Ok(result)
    }

    /// Leaves the state `Failed`, for the caller to overwrite on success.
    fn take_replacement(&mut self) -> io::Result<Box<Replacement>> {
        match std::mem::replace(&mut self.0, State::Failed) {
            State::Unopened(path) => Replacement::new(&path).map(Box::new),
            State::Staged(replacement) => Ok(replacement),
            State::Open(_) | State::Failed => Err(io::Error::other("an earlier write failed")),
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with_file(|file| file.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if !matches!(self.0, State::Open(_)) {
            self.0 = State::Open(self.take_replacement()?.commit(|_| Ok(()))?);
        }
        Ok(())
    }
}

impl Seek for Destination {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.with_file(|file| file.seek(position))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn replaces_old_file_only_at_first_flush() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("output");
        fs::write(&path, "old").unwrap();
        create(&path).unwrap().write_all(&[b'a'; 100_000]).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);

        let mut writer = create(&path).unwrap();
        for (text, expected) in [("new", "new"), (" text", "new text")] {
            writer.write_all(text.as_bytes()).and_then(|()| writer.flush()).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), expected);
        }
    }

    #[test]
    fn flush_after_failed_write_retains_old_file() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("output");
        fs::write(&path, "old").unwrap();
        let mut writer = create(&path).unwrap();
        let result = writer.get_mut().with_file(|file| {
            file.write_all(b"partial")?;
            Err::<(), _>(io::ErrorKind::StorageFull.into())
        });
        assert!(result.is_err() && writer.flush().is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
}
