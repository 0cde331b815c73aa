//! Writes a crash report, with a replay that reproduces the panic. Nothing is sent anywhere.

use std::panic::PanicHookInfo;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use winze_map::{files, printable};
use winze_platform::diagnostics::{self, PRINTED_TARGET};
use winze_platform::{clock, storage};
use winze_sim::game::simulation_id;
use winze_sim::playthrough::replay::crash_journal;

use super::Home;

const FILE_PREFIX: &str = "crash-";
/// Older reports are deleted.
const MAX_STORED_REPORTS: usize = 10;
/// Limits the reports when a job panics repeatedly, or on every core.
const MAX_REPORTS_PER_PROCESS: u32 = 3;

static REPORT_COUNT: AtomicU32 = AtomicU32::new(0);
/// The summary of the last report, until the window has shown it.
static PENDING_SUMMARY: Mutex<Option<String>> = Mutex::new(None);

pub struct CrashReport {
    /// One line for the player, with the cause and the report's path.
    pub summary: String,
    pub text: String,
    /// `None` if the file could not be written.
    pub path: Option<PathBuf>,
    pub replay_path: Option<PathBuf>,
}

/// Sets the panic hook. It calls `notify` on the panicking thread, after writing the report.
pub fn install(home: &Home, capture_backtrace: fn() -> String, notify: fn(&CrashReport)) {
    let directory = home.crash_directory();
    std::panic::set_hook(Box::new(move |panic| {
        let cause = describe_panic(panic);
        if diagnostics::is_panic_expected() {
            return tracing::warn!("recovered from a panic: {cause}");
        }
        tracing::error!(target: PRINTED_TARGET, "panic: {cause}");
        let index = REPORT_COUNT.fetch_add(1, Ordering::Relaxed);
        if index < MAX_REPORTS_PER_PROCESS {
            let name = format!("{FILE_PREFIX}{}-{index}.txt", clock::unix_millis());
            let report = write_report(&directory.join(name), &cause, &capture_backtrace());
            delete_old_reports(&directory);
            if let Ok(mut pending) = PENDING_SUMMARY.lock() {
                *pending = Some(report.summary.clone());
            }
            notify(&report);
        }
    }));
}

/// Returns the summary of a report that the window has not shown yet.
pub fn take_pending_summary() -> Option<String> {
    PENDING_SUMMARY.lock().ok()?.take()
}

fn describe_panic(panic: &PanicHookInfo) -> String {
    let message = panic.payload_as_str().unwrap_or("no message");
    let location = panic.location().map_or_else(String::new, |location| format!(" at {location}"));
    // The message of a failed string slice ends with that string, which may be chat.
    let message = message.split_once(" of `").map_or(message, |(start, _)| start);
    printable(&diagnostics::redact(message)) + &location
}

fn write_report(path: &Path, cause: &str, backtrace: &str) -> CrashReport {
    let format_text = |replay: &str| {
        format!(
            "Winze {} (simulation {:016x})\nPlatform: {} {}\nAdapter: {}\nPanic: {cause}\n\
             Replay: {replay}\n\nBacktrace:\n{backtrace}\n",
            env!("CARGO_PKG_VERSION"),
            simulation_id(),
            std::env::consts::OS,
            std::env::consts::ARCH,
            diagnostics::get_adapter_name().as_deref().unwrap_or("none"),
        )
    };
    // A second panic while the replay is serialised would abort the process.
    _ = storage::write_in_folder(path, format_text("not written").as_bytes());
    let replay_path = path.with_extension("replay");
    let last_tick = crash_journal::take_replay(clock::unix_millis()).map(|replay| {
        let replay = replay?;
        storage::write_in_folder(&replay_path, &replay.bytes).map(|()| replay.last_tick)
    });
    let text = format_text(&match &last_tick {
        Some(Ok(tick)) => format!("{}\nTick: {tick}", replay_path.display()),
        Some(Err(error)) => format!("not written: {error}"),
        None => "none; the panicking thread was running no game".into(),
    });
    let result = storage::write_in_folder(path, text.as_bytes());
    let summary = match &result {
        Ok(()) => format!("internal error: {cause}. The crash report is {}", path.display()),
        Err(error) => format!("internal error: {cause}. {}: {error}", path.display()),
    };
    CrashReport {
        summary,
        text,
        path: result.is_ok().then(|| path.into()),
        replay_path: matches!(last_tick, Some(Ok(_))).then_some(replay_path),
    }
}

/// A report that the player has renamed is retained.
fn delete_old_reports(directory: &Path) {
    let parse_id = |path: &Path| {
        let name = files::name_of(path);
        let (time, index) =
            name.strip_prefix(FILE_PREFIX)?.strip_suffix(".txt")?.split_once('-')?;
        Some((time.parse::<u64>().ok()?, index.parse::<u32>().ok()?))
    };
    let mut paths = storage::list(directory).unwrap_or_default();
    paths.retain(|path| parse_id(path).is_some());
    paths.sort_by_key(|path| std::cmp::Reverse(parse_id(path)));
    for path in paths.iter().skip(MAX_STORED_REPORTS) {
        _ = storage::remove(path);
        _ = storage::remove(&path.with_extension("replay"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retains_newest_and_renamed_reports() {
        let directory = tempfile::tempdir().unwrap();
        let get_path =
            |time: u32, extension| directory.path().join(format!("crash-{time}-0.{extension}"));
        let renamed_path = directory.path().join("crash-in-the-reactor.txt");
        let paths = (5..20).flat_map(|time| [get_path(time, "txt"), get_path(time, "replay")]);
        paths.chain([renamed_path.clone()]).for_each(|path| std::fs::write(path, "").unwrap());
        delete_old_reports(directory.path());
        assert_eq!(storage::list(directory.path()).unwrap().len(), 2 * MAX_STORED_REPORTS + 1);
        assert!(renamed_path.exists() && get_path(10, "replay").exists());
        assert!(!get_path(9, "txt").exists());
    }

    #[test]
    fn unwritable_report_is_returned_as_text() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let report = write_report(&file.path().join("crash.txt"), "overflow", "frame 0");
        assert!(report.path.is_none() && report.summary.starts_with("internal error: overflow. "));
        assert!(report.text.contains("Panic: overflow\n") && report.text.contains("frame 0"));
    }
}
