//! The window, the clock and the user's files.

#[cfg(feature = "window")]
mod attract;
#[cfg(feature = "window")]
mod composer;
pub mod crash;
#[cfg(feature = "window")]
mod desktop;
#[cfg(feature = "window")]
mod editor_session;
mod home;
#[cfg(feature = "window")]
mod link;
#[cfg(feature = "window")]
mod loading;
#[cfg(feature = "window")]
mod online;
pub mod owned_data;
#[cfg(feature = "window")]
mod pads;
mod pictures;
#[cfg(feature = "window")]
mod play;
mod player_key;
mod recording;
pub mod replays;
pub mod saves;
mod scores;
mod server;
mod sharing;
#[cfg(feature = "window")]
mod shell;

mod trace;
#[cfg(feature = "window")]
mod viewing;
#[cfg(feature = "window")]
mod window;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use winze_map::{MapError, printable};
use winze_platform::diagnostics::PRINTED_TARGET;

use scores::Scores;

#[cfg(feature = "window")]
pub use composer::{FrameComposer, ViewerState};
#[cfg(feature = "window")]
pub use editor_session::EditorSession;
pub use home::{Home, read_settings};
#[cfg(feature = "window")]
pub use online::{Online, WayIn};
pub use pictures::copy_attachments;
pub use player_key::StoredKey;
pub use recording::ReplayWriter;
pub use scores::are_scores;
pub use server::Server;
pub use sharing::Shipment;
#[cfg(feature = "window")]
pub use shell::{Opening, Session, Shell};
#[cfg(feature = "window")]
pub use viewing::Viewing;

pub use trace::{HashLog, Trace};
#[cfg(feature = "window")]
pub use window::run;

#[cfg(feature = "window")]
use winze_render::RenderError;

/// Why a command could not do its work.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Map(#[from] MapError),
    #[cfg(feature = "window")]
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error("{}: cannot be written: {cause}{}", .path.display(), remedy(.cause))]
    Write { path: PathBuf, cause: std::io::Error },
    #[error(
        "no window could be opened: {0}. Run it from a desktop; `winze shot` and `winze sim` work without one"
    )]
    Window(String),
    #[error("standard output: {0}")]
    Output(#[from] std::io::Error),
    /// The panic hook has reported the cause. The field says what has been saved.
    #[cfg(feature = "window")]
    #[error("Winze has stopped after an internal error{0}")]
    Panic(String),
    /// Input that cannot be used.
    #[error("{0}")]
    Input(String),
}

impl Error {
    /// The message, as a line for each thing that is wrong.
    pub fn lines(&self) -> Vec<String> {
        match self {
            Self::Map(error) => {
                error.problems().iter().map(|problem| problem.message.clone()).collect()
            }
            other => vec![other.to_string()],
        }
    }

    pub fn writing(path: &Path) -> impl Fn(std::io::Error) -> Self {
        |cause| Self::Write { path: path.to_owned(), cause }
    }
}

fn remedy(cause: &io::Error) -> &'static str {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    match cause.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => {
            ". The disk is full: free some space, and try again"
        }
        _ => "",
    }
}

/// Prints `message` to standard error, and logs it.
pub fn print_error(message: impl std::fmt::Display) {
    let message = printable(&message.to_string());
    tracing::error!(target: PRINTED_TARGET, "{message}");
    print_unlogged(message);
}

pub fn warn(message: impl std::fmt::Display) {
    let message = printable(&message.to_string());
    tracing::warn!(target: PRINTED_TARGET, "{message}");
    print_unlogged(format!("warning: {message}"));
}

/// Prints `message` to standard error, which may be closed or full, and keeps it out of the log.
pub fn print_unlogged(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "winze: {}", printable(&message.to_string()));
}
