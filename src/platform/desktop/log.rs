//! Writes the `tracing` and `log` events of Winze and its libraries to a log file of bounded size.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use tracing::{Level, Metadata};
use tracing_subscriber::filter::{EnvFilter, filter_fn};
use tracing_subscriber::fmt::MakeWriter;
use tracing_subscriber::prelude::*;

use crate::diagnostics::{PRINTED_TARGET, redact_log_line};

const FILTER_VARIABLE: &str = "WINZE_LOG";
const DEFAULT_FILTER: &str = "warn,winze=info";
const FILE_NAME: &str = "winze.log";
/// The log file is renamed to this when it is full.
const PREVIOUS_FILE_NAME: &str = "winze.previous.log";
const MAX_FILE_BYTES: u64 = 1 << 20;

static IS_SERVER: AtomicBool = AtomicBool::new(false);

/// Starts logging to `directory`, which is created at the first event. If `WINZE_LOG` is set, the
/// log also goes to standard error. Returns an error message if that filter is invalid; the
/// default filter is then used.
pub fn install(directory: PathBuf) -> Result<(), String> {
    let directives = std::env::var(FILTER_VARIABLE).ok().filter(|value| !value.is_empty());
    let parsed = directives.as_deref().map(EnvFilter::try_new).transpose();
    let (filter, result) = match parsed {
        Ok(filter) => (filter, Ok(())),
        Err(error) => {
            let directives = directives.unwrap_or_default();
            (None, Err(format!("{FILTER_VARIABLE}={directives:?} is ignored: {error}")))
        }
    };
    let sink = LogSink { directory, copies_to_stderr: filter.is_some() };
    let layer = tracing_subscriber::fmt::layer().with_ansi(false).with_writer(sink);
    // This fails only in a program that has its own subscriber, which then gets the events.
    _ = tracing_subscriber::registry()
        .with(filter.unwrap_or_else(|| EnvFilter::new(DEFAULT_FILTER)))
        // Spans are disabled, because their fields hold endpoint ids.
        .with(filter_fn(|metadata| {
            metadata.is_event() && is_public(metadata.target(), *metadata.level())
        }))
        .with(layer)
        .try_init();
    result
}

/// Also copies Winze's own events to standard error, where a service manager collects them.
pub fn enable_server_output() {
    IS_SERVER.store(true, Ordering::Relaxed);
}

/// Below `WARN`, mdns-sd dumps the record that holds an open game's ticket.
fn is_public(target: &str, level: Level) -> bool {
    !target.starts_with("mdns_sd") || level <= Level::WARN
}

struct LogSink {
    directory: PathBuf,
    copies_to_stderr: bool,
}

/// The writer for one event, which the formatter passes in a single call.
struct EventWriter<'a> {
    sink: &'a LogSink,
    target: String,
}

impl<'a> MakeWriter<'a> for LogSink {
    type Writer = EventWriter<'a>;

    fn make_writer(&'a self) -> Self::Writer {
        EventWriter { sink: self, target: String::new() }
    }

    fn make_writer_for(&'a self, metadata: &Metadata) -> Self::Writer {
        EventWriter { sink: self, target: metadata.target().into() }
    }
}

impl Write for EventWriter<'_> {
    /// Ignores I/O errors: a log that cannot be written must not disturb the game.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let line = redact_log_line(&self.target, &String::from_utf8_lossy(bytes));
        _ = append_line(&self.sink.directory, &line, MAX_FILE_BYTES);
        let is_server_event = IS_SERVER.load(Ordering::Relaxed) && self.target.starts_with("winze");
        if (self.sink.copies_to_stderr || is_server_event) && self.target != PRINTED_TARGET {
            _ = io::stderr().write_all(line.as_bytes());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Opens the file for each line, so that several processes can share and rotate one log.
fn append_line(directory: &Path, line: &str, max_file_bytes: u64) -> io::Result<()> {
    let path = directory.join(FILE_NAME);
    match path.metadata() {
        Ok(metadata) if metadata.len() + line.len() as u64 > max_file_bytes => {
            fs::rename(&path, directory.join(PREVIOUS_FILE_NAME))?
        }
        Ok(_) => {}
        Err(_) => fs::create_dir_all(directory)?,
    }
    File::options().create(true).append(true).open(path)?.write_all(line.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rotation_retains_newest_lines_within_limit() {
        let home = tempfile::tempdir().unwrap();
        let directory = home.path().join("logs");
        for index in 10..100 {
            append_line(&directory, &format!("{index}\n"), 12).unwrap();
        }
        let read_log = |name| fs::read_to_string(directory.join(name)).unwrap();
        assert_eq!([PREVIOUS_FILE_NAME, FILE_NAME].map(read_log), ["94\n95\n96\n97\n", "98\n99\n"]);
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 2);
    }

    #[test]
    fn excludes_mdns_record_dumps() {
        let cases = [("mdns_sd", Level::DEBUG), ("mdns_sd", Level::WARN), ("wgpu", Level::TRACE)];
        assert_eq!(cases.map(|(target, level)| is_public(target, level)), [false, true, true]);
    }
}
