use std::io::Write;
use std::path::{Path, PathBuf};

use winze_map::tuning::TICKS_PER_SECOND;
use winze_platform::storage;
use winze_sim::game::Game;

use super::Error;

/// A file with a line of JSON for each tick.
pub struct Trace {
    path: PathBuf,
    file: storage::Writer,
}

impl Trace {
    pub fn create(path: &Path) -> Result<Self, Error> {
        let file = storage::create(path).map_err(Error::writing(path))?;
        Ok(Self { path: path.to_owned(), file })
    }

    pub fn record(&mut self, game: &Game) -> Result<(), Error> {
        let written = serde_json::to_writer(&mut self.file, &game.trace_line()).map_err(Into::into);
        written.and_then(|()| self.file.write_all(b"\n")).map_err(Error::writing(&self.path))?;
        // The first flush replaces an older trace.
        if game.tick() % u64::from(TICKS_PER_SECOND) == 1 { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.file.flush().map_err(Error::writing(&self.path))
    }
}

/// A file with a line `TICK HASH` for each second of a network game.
pub struct HashLog {
    path: PathBuf,
    file: storage::Writer,
}

impl HashLog {
    pub fn create(path: &Path) -> Result<Self, Error> {
        Ok(Self {
            path: path.to_owned(),
            file: storage::create(path).map_err(Error::writing(path))?,
        })
    }

    /// Each line is there at once, in case the program is killed.
    pub fn record(&mut self, hashes: &[(u32, u64)]) -> Result<(), Error> {
        let write = |(tick, hash): &(u32, u64)| {
            writeln!(self.file, "{tick} {hash:016x}").and_then(|()| self.file.flush())
        };
        hashes.iter().try_for_each(write).map_err(Error::writing(&self.path))
    }
}
