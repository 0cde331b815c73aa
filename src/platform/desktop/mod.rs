//! Files, threads and signals, from the operating system.

mod atomic;
pub mod console;
pub mod files;
pub mod jobs;
#[cfg(any(unix, windows))]
pub mod log;
mod signals;
mod stream;

pub use signals::on_termination;

/// The build for the pinned hashes in WebAssembly has no file system.
#[cfg(not(any(unix, windows)))]
pub mod log {
    pub fn install(_: std::path::PathBuf) -> Result<(), String> {
        Ok(())
    }

    pub fn enable_server_output() {}
}
