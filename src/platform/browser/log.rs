//! Sends the events of `tracing` and `log` to the console and the stored log of `web/diagnostics.js`.

use std::io;
use std::path::Path;

use tracing::{Level, Metadata};
use tracing_subscriber::fmt::MakeWriter;

use super::page::diagnostics;
use crate::diagnostics::{PRINTED_TARGET, redact_log_line};

/// Receives one formatted event in one `write`.
#[derive(Default)]
struct EventWriter {
    target: String,
    /// The name of the `console` method that prints it.
    console_method: &'static str,
}

impl MakeWriter<'_> for EventWriter {
    type Writer = Self;

    fn make_writer(&self) -> Self {
        Self { target: String::new(), console_method: "info" }
    }

    fn make_writer_for(&self, metadata: &Metadata) -> Self {
        let console_method = match *metadata.level() {
            // The page has shown the others to the player; most of them are about invalid input.
            Level::ERROR if metadata.target() != PRINTED_TARGET => "error",
            Level::ERROR | Level::WARN => "warn",
            _ => "info",
        };
        Self { target: metadata.target().into(), console_method }
    }
}

impl io::Write for EventWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let line = redact_log_line(&self.target, &String::from_utf8_lossy(bytes));
        diagnostics::append_log(self.console_method, line.trim());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Installs the subscriber. The log is `winze.log` in `directory`.
pub fn install_log(directory: &Path) {
    diagnostics::set_log_path(&directory.join("winze.log").to_string_lossy());
    // The page adds the time, since `std` has no clock on this target.
    tracing_subscriber::fmt().without_time().with_writer(EventWriter::default()).init();
}
