//! The `.mine` format: one record a line. `docs/mine-format.md` specifies it.

mod descent;
mod read;
pub(super) mod tokens;
mod verify;
mod words;
mod write;

pub use words::{colour, face_id, whole};

/// The first word of a file.
pub const SIGNATURE: &str = "winze-mine";
/// A map that has nothing of what version 2 adds is written as version 1.
const VERSION: u32 = 2;

#[cfg(test)]
mod tests;
