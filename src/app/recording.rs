//! Writes a replay as the game goes, in a job, so that no frame waits for it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use winze_platform::jobs::{self, Job};
use winze_platform::{ExitGuard, IS_BROWSER, clock, storage};
use winze_sim::playthrough::replay::{Entry, Recorder, SPAN_TICKS};

use super::{Error, Home, replays};

/// The ticks between writes. A browser stores the whole file each time, so it does that less often.
const BATCH: u32 = if IS_BROWSER { 5 * SPAN_TICKS } else { SPAN_TICKS };

enum Work {
    Add(Entry),
    /// The flight through this level goes there, with the game's tick in which it was won.
    KeepBest(PathBuf, u64),
}

/// What the job needs.
struct Desk {
    recorder: Recorder,
    path: PathBuf,
    /// `None` for one of the last runs, until it is long enough to push out another.
    file: Option<storage::Writer>,
    /// The size of that file.
    byte_count: u64,
}

/// When it is dropped, it writes all that is left.
pub struct ReplayWriter {
    waiting: Vec<Work>,
    /// Since the last write, and in all.
    ticks: [u32; 2],
    /// Neither is there after a failure.
    desk: Option<Box<Desk>>,
    job: Option<Job<Result<Box<Desk>, Error>>>,
}

impl ReplayWriter {
    /// An existing file at `path` is replaced only when the first chunks have been written.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let file = storage::create(path).map_err(Error::writing(path))?;
        Ok(Self::new(path.into(), Some(file)))
    }

    /// For one of the last ten runs.
    pub fn of_run(home: &Home) -> Self {
        Self::new(replays::recent_path(home, clock::unix_millis()), None)
    }

    fn new(path: PathBuf, file: Option<storage::Writer>) -> Self {
        let desk =
            Desk { recorder: Recorder::new(clock::unix_millis()), path, file, byte_count: 0 };
        Self { waiting: Vec::new(), ticks: [0; 2], desk: Some(Box::new(desk)), job: None }
    }

    /// A failure is given once, and nothing is recorded after it.
    pub fn add(&mut self, entry: Entry) -> Result<(), Error> {
        self.ticks = self.ticks.map(|ticks| ticks + u32::from(matches!(entry, Entry::Tick(_))));
        self.waiting.push(Work::Add(entry));
        // A run that is faster than its recorder waits for that in the end.
        let is_free = self.job.as_ref().is_none_or(Job::is_finished) || self.ticks[0] > 64 * BATCH;
        if self.ticks[0] >= BATCH && is_free { self.begin(false) } else { Ok(()) }
    }

    pub fn keep_best(&mut self, path: PathBuf, won_at: u64) -> Result<(), Error> {
        self.waiting.push(Work::KeepBest(path, won_at));
        self.begin(false)
    }

    /// Writes all that has been added, and waits for that.
    pub fn flush(&mut self) -> Result<(), Error> {
        self.begin(true)?;
        self.wait()
    }

    fn wait(&mut self) -> Result<(), Error> {
        let broke = || Err(Error::Input("a fault in Winze has stopped the recording".into()));
        if let Some(job) = self.job.take() {
            self.desk = Some(job.join().unwrap_or_else(broke)?);
        }
        Ok(())
    }

    fn begin(&mut self, ends_span: bool) -> Result<(), Error> {
        let (work, is_worth_a_file) =
            (std::mem::take(&mut self.waiting), self.ticks[1] >= SPAN_TICKS);
        self.ticks[0] = 0;
        self.wait()?;
        if let Some(mut desk) = self.desk.take() {
            let write =
                async move || desk.write(work, ends_span, is_worth_a_file).await.map(|()| desk);
            self.job = Some(jobs::spawn(write));
        }
        Ok(())
    }
}

impl Drop for ReplayWriter {
    fn drop(&mut self) {
        self.flush().unwrap_or_else(super::print_error);
    }
}

impl Desk {
    async fn write(
        &mut self,
        work: Vec<Work>,
        ends_span: bool,
        is_worth_a_file: bool,
    ) -> Result<(), Error> {
        let _guard = ExitGuard::acquire();
        for work in work {
            match work {
                Work::Add(entry) => {
                    self.recorder.add(entry).await.map_err(Error::writing(&self.path))?
                }
                Work::KeepBest(path, won_at) => self.keep_best(&path, won_at).await?,
            }
        }
        if ends_span {
            self.recorder.end_span().await.map_err(Error::writing(&self.path))?;
        }
        if self.file.is_none() && is_worth_a_file {
            let made = storage::create_folder(storage::folder_of(&self.path))
                .and_then(|()| storage::create(&self.path));
            self.file = Some(made.map_err(Error::writing(&self.path))?);
            replays::prune_beside(&self.path);
        }
        self.append_output().map_err(Error::writing(&self.path))
    }

    /// Appends the recorder's new chunks, unless the file would become too large to be read.
    fn append_output(&mut self) -> io::Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let output = self.recorder.take_output();
        if output.is_empty() {
            return Ok(());
        }
        self.byte_count += output.len() as u64;
        storage::check_size("the replay", self.byte_count, storage::MAX_FILE_BYTES)?;
        file.write_all(&output).and_then(|()| file.flush())
    }

    /// A better time stays, and so does a file that cannot be read, under another name.
    async fn keep_best(&mut self, path: &Path, won_at: u64) -> Result<(), Error> {
        match replays::read(path) {
            Ok(old) if old.head.won_at.is_some_and(|best| best <= won_at) => return Ok(()),
            Err(_) if storage::exists(path) => {
                storage::rename(path, &storage::spare_name(path, "unreadable"))
                    .map_err(Error::writing(path))?
            }
            _ => {}
        }
        let flight = self.recorder.flight(won_at).await;
        flight
            .and_then(|bytes| storage::write_in_folder(path, &bytes))
            .map_err(Error::writing(path))
    }
}

#[cfg(test)]
mod tests {
    use winze_mission::Mission;
    use winze_sim::Rules;
    use winze_sim::playthrough::Playthrough;

    use super::*;

    fn create_start_entry() -> Entry {
        let mission = Mission::open("crucible").unwrap();
        Entry::Start(Box::new(Playthrough::start(mission, None, Rules::default()).unwrap()), 0)
    }

    #[test]
    fn retains_old_replay_until_game_starts() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("old.replay");
        std::fs::write(&path, "old").unwrap();
        ReplayWriter::create(&path).unwrap().flush().unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        ReplayWriter::create(&path).unwrap().add(create_start_entry()).unwrap();
        assert_eq!(replays::read(&path).unwrap().head.title, "Crucible");
    }

    #[test]
    fn stops_before_file_exceeds_reader_limit() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("long.replay");
        let mut writer = ReplayWriter::create(&path).unwrap();
        writer.desk.as_mut().unwrap().byte_count = storage::MAX_FILE_BYTES - 1;
        writer.add(create_start_entry()).unwrap();
        let message = writer.flush().unwrap_err().to_string();
        assert!(message.ends_with("exceeds the limit of 512 MiB"), "{message}");
        assert_eq!(storage::length(&path).unwrap(), 0);
    }
}
