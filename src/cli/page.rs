//! A page has no command line.

use std::process::ExitCode;

/// Starts the game in the page's canvas, and returns at once.
pub fn run() -> ExitCode {
    crate::app::run();
    ExitCode::SUCCESS
}
