//! Process-wide state that the log and crash reports share.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

/// The log target of messages that have also been printed to standard error.
pub const PRINTED_TARGET: &str = "winze::stderr";

/// The length from which an alphanumeric token may be a key or a part of a ticket.
const MIN_SECRET_LENGTH: usize = 32;
const TICKET_PREFIX: &str = "winze1";
/// The length of the abbreviated endpoint ids that iroh logs, in hexadecimal digits.
const SHORT_ID_LENGTH: usize = 10;
const MAX_LOG_LINE_BYTES: usize = 16 << 10;

static ADAPTER_NAME: Mutex<Option<String>> = Mutex::new(None);
/// 0, which no stepped game has as its tick, disables the forced panic.
static FORCED_PANIC_TICK: AtomicU64 = AtomicU64::new(0);

thread_local! {
    static IS_PANIC_EXPECTED: Cell<bool> = const { Cell::new(false) };
}

/// Replaces each token in `text` that may be a ticket or a key.
pub fn redact(text: &str) -> String {
    redact_tokens(text, is_secret)
}

/// Redacts and truncates one formatted event of the log. `target` is the event's `tracing` target.
pub fn redact_log_line(target: &str, line: &str) -> String {
    let is_library = !target.starts_with("winze");
    let is_short_id = |token: &str| {
        token.len() >= SHORT_ID_LENGTH && token.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let line = redact_tokens(line, |token| is_secret(token) || (is_library && is_short_id(token)));
    format!("{}\n", line[..line.floor_char_boundary(MAX_LOG_LINE_BYTES)].trim_end())
}

fn is_secret(token: &str) -> bool {
    let is_ticket = token.split_at_checked(TICKET_PREFIX.len()).is_some_and(|(prefix, body)| {
        prefix.eq_ignore_ascii_case(TICKET_PREFIX) && !body.is_empty()
    });
    is_ticket || token.len() >= MIN_SECRET_LENGTH
}

fn redact_tokens(text: &str, is_redacted: impl Fn(&str) -> bool) -> String {
    let is_separator = |character: char| !character.is_ascii_alphanumeric();
    let mut output = String::with_capacity(text.len());
    for part in text.split_inclusive(is_separator) {
        let (token, separator) = part.split_at(part.trim_end_matches(is_separator).len());
        output.extend([if is_redacted(token) { "[redacted]" } else { token }, separator]);
    }
    output
}

/// Records the graphics adapter for crash reports.
pub fn set_adapter_name(name: String) {
    tracing::info!("graphics adapter: {name}");
    if let Ok(mut adapter_name) = ADAPTER_NAME.lock() {
        *adapter_name = Some(name);
    }
}

pub fn get_adapter_name() -> Option<String> {
    ADAPTER_NAME.lock().ok()?.clone()
}

/// Calls `operation`, a library function that reports a recoverable error by panicking. Returns
/// `None` if it panicked; that panic is logged, and writes no crash report.
pub fn catch_expected_panic<T>(operation: impl FnOnce() -> T) -> Option<T> {
    let was_expected = IS_PANIC_EXPECTED.replace(true);
    let result = catch_unwind(AssertUnwindSafe(operation));
    IS_PANIC_EXPECTED.set(was_expected);
    result.ok()
}

/// Whether this thread is inside [`catch_expected_panic`], and a panic can unwind to it.
pub fn is_panic_expected() -> bool {
    cfg!(panic = "unwind") && IS_PANIC_EXPECTED.get()
}

/// Makes a played game panic in `tick`, to test crash reports.
pub fn force_panic_at(tick: u64) {
    FORCED_PANIC_TICK.store(tick, Ordering::Relaxed);
}

pub fn panic_if_forced(tick: u64) {
    assert!(tick != FORCED_PANIC_TICK.load(Ordering::Relaxed), "forced panic in tick {tick}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn redacts_tickets_and_keys() {
        let key = "0123456789abcdef".repeat(4);
        assert_eq!(
            redact(&format!("#join=WINZE1abc: kéy {key}, hash 0123456789abcdef, prefix winze1")),
            "#join=[redacted]: kéy [redacted], hash 0123456789abcdef, prefix winze1"
        );
    }

    #[test]
    fn redacts_short_ids_only_from_libraries() {
        let line = "remote=0a1b2c3d4e closed\n";
        assert_eq!(redact_log_line("iroh_relay", line), "remote=[redacted] closed\n");
        assert_eq!(redact_log_line("winze::app", line), line);
    }

    #[test]
    fn truncates_long_log_line_at_character_boundary() {
        let line = redact_log_line("winze", &"€".repeat(MAX_LOG_LINE_BYTES));
        assert_eq!(line, "€".repeat(MAX_LOG_LINE_BYTES / 3) + "\n");
    }
}
