//! Storage, background jobs, the clock and the log. No other module opens a path, starts a thread or reads
//! the time, so a port to another kind of system adds a module here.

pub mod clock;
pub mod diagnostics;
mod exit_guard;
pub mod jobs;
pub mod storage;

#[cfg(all(target_family = "wasm", feature = "browser"))]
mod browser;
#[cfg(not(all(target_family = "wasm", feature = "browser")))]
mod desktop;

#[cfg(all(target_family = "wasm", feature = "browser"))]
use browser as system;
#[cfg(all(target_family = "wasm", feature = "browser"))]
pub use browser::{log::install_log, page};
#[cfg(not(all(target_family = "wasm", feature = "browser")))]
use desktop as system;
#[cfg(not(all(target_family = "wasm", feature = "browser")))]
pub use desktop::{console, log, on_termination};
pub use exit_guard::ExitGuard;

/// There is one thread, which must never be held for long.
pub const IS_BROWSER: bool = cfg!(all(target_family = "wasm", feature = "browser"));
