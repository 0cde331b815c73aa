//! Starts the log and crash reports, and shows errors when there is no terminal.

use std::backtrace::Backtrace;

use winze_platform::{diagnostics, log};

use crate::app::{self, Home, crash};

/// Names a tick in which a played game panics, to test crash reports.
const FORCED_PANIC_VARIABLE: &str = "WINZE_PANIC_AT_TICK";

pub fn install() {
    let home = Home::of_user();
    log::install(home.log_directory()).unwrap_or_else(app::warn);
    crash::install(
        &home,
        || Backtrace::force_capture().to_string(),
        |report| {
            if report.path.is_none() {
                report.text.lines().for_each(app::print_unlogged);
            }
            app::print_unlogged(&report.summary);
            if let Some(path) = &report.replay_path {
                app::print_unlogged(format!(
                    "this replay ends with the last tick: {}",
                    path.display()
                ));
            }
        },
    );
    if let Some(tick) = std::env::var(FORCED_PANIC_VARIABLE).ok().and_then(|text| text.parse().ok())
    {
        diagnostics::force_panic_at(tick);
    }
}

/// Runs a command that opens a window. If it fails or panics and nobody reads standard error, the
/// cause is shown in a message box.
#[cfg(feature = "window")]
pub fn show_failure(command: impl FnOnce() -> Result<(), app::Error>) -> Result<(), app::Error> {
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(command))
        .unwrap_or_else(|_| Err(app::Error::Panic(String::new())));
    if let Err(error) = &result
        && !winze_platform::console::has_stderr_reader()
    {
        /// A map may have 100 errors, and a message box does not scroll.
        const MAX_LINES: usize = 10;
        let lines = error.lines().into_iter().take(MAX_LINES).chain(crash::take_pending_summary());
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Winze")
            .set_description(Vec::from_iter(lines).join("\n\n"))
            .show();
    }
    result
}
