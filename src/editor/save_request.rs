//! A save, with the answers that the user has given so far.

use std::path::PathBuf;

use winze_map::attachment_plan::CollisionPolicy;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SaveRequest {
    /// The map's file.
    pub path: PathBuf,
    /// Each risk that the user has accepted, with the file that it concerns.
    pub accepted_risks: Vec<(SaveRisk, PathBuf)>,
    pub collision_policy: Option<CollisionPolicy>,
    /// Each unknown robot kind, and the kind that replaces it.
    pub kind_replacements: Vec<(String, String)>,
}

/// A reason to ask before a file is replaced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveRisk {
    /// The file has content that the editor's version lacks.
    Overwrite,
    ReadOnly,
    /// The file's encoding was guessed, so its text may have been misread.
    GuessedEncoding,
}

impl SaveRequest {
    pub fn new(path: PathBuf) -> Self {
        Self { path, ..Self::default() }
    }
}
