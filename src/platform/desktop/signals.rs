//! Lets the program save before it exits on a signal.

use std::io::{self, Write};
use std::time::Duration;

use crate::ExitGuard;
use crate::diagnostics::PRINTED_TARGET;

/// A program that has neither exited nor been saving for this long after a signal is hung.
const EXIT_TIMEOUT_SECONDS: u32 = 30;

/// Calls `request_exit`, on another thread, at SIGINT, SIGTERM or SIGHUP, or when Windows closes the console.
pub fn on_termination(request_exit: impl Fn() + Send + 'static) -> Result<(), String> {
    // The handler never returns, because Windows ends the process when it does.
    let result = set_handler(move || {
        request_exit();
        wait_for_timeout(|| {
            std::thread::sleep(Duration::from_secs(1));
            ExitGuard::is_any_held()
        });
        let message = format!("no response for {EXIT_TIMEOUT_SECONDS} s after a signal; exiting");
        tracing::error!(target: PRINTED_TARGET, "{message}");
        _ = writeln!(io::stderr(), "winze: {message}");
        std::process::exit(1);
    });
    result.map_err(|error| format!("a signal would end Winze without saving: {error}"))
}

/// Returns after [`EXIT_TIMEOUT_SECONDS`] consecutive seconds with no save in progress.
/// `poll_saving` waits for one second, and returns whether a save is in progress.
fn wait_for_timeout(mut poll_saving: impl FnMut() -> bool) {
    let mut idle_seconds = 0;
    while idle_seconds < EXIT_TIMEOUT_SECONDS {
        idle_seconds = if poll_saving() { 0 } else { idle_seconds + 1 };
    }
}

#[cfg(windows)]
use super::console::set_control_handler as set_handler;
#[cfg(unix)]
use ctrlc::set_handler;

/// There are no signals on this target.
#[cfg(not(any(unix, windows)))]
fn set_handler(_: impl Fn()) -> io::Result<()> {
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn timeout_starts_when_save_ends() {
        let count_seconds = |saving_seconds: std::ops::Range<u32>| {
            let mut seconds = 0;
            wait_for_timeout(|| {
                seconds += 1;
                saving_seconds.contains(&seconds)
            });
            seconds
        };
        assert_eq!([count_seconds(0..0), count_seconds(20..101)], [30, 130]);
    }
}
