//! What can be wrong with a map, and where.

use serde::Serialize;
use winze_world::{FaceId, SectorId};

use super::printable;

/// A text file is read no further once it has this many errors.
pub const MAX_ERRORS: usize = 100;

/// One thing that is wrong with a map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Whether the level can still be played.
    pub severity: Severity,
    /// The place and the cause, for a person. The wording may change between releases.
    pub message: String,
    /// The cause, for a program.
    pub kind: ProblemKind,
    /// The place, for a program.
    #[serde(flatten)]
    pub location: Location,
}

/// How bad a [`Problem`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The level cannot be played.
    Error,
    /// The level can be played.
    Warning,
}

/// The cause of a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ProblemKind {
    /// The file is missing, damaged or of another kind.
    Unreadable,
    /// A line breaks the format's rules.
    Syntax,
    /// A number names a sector, face, vertex or trigger that is not there.
    BadId,
    /// A sector is not closed, or is flat, concave or inside out.
    BadShape,
    /// The two sides of a portal do not match.
    BadPortal,
    /// An object, a lamp, a prop or a start lies outside its sector, or a sector has too many props.
    Misplaced,
    /// A start is missing, cramped or walled off.
    BadStart,
    /// A picture cannot be read.
    MissingPicture,
    /// A file of Descent's data, or one that a mission brings in its place, is damaged or does not fit.
    BadData,
    /// A text file or a file name is not valid Unicode, so it may have been decoded wrongly.
    GuessedEncoding,
    /// Something in the file has no part in play.
    Ignored,
    /// A trigger has nothing to act on, or is on no face.
    IdleTrigger,
    /// The exit cannot be reached.
    Unfinishable,
    /// The exit can be reached only with the reactor or boss still standing.
    GuardianSpared,
    /// The escape takes longer than the countdown.
    CountdownTooShort,
    /// A portal is too narrow for the ship.
    NarrowPortal,
    /// A mission's music cannot be read.
    MissingMusic,
    /// Nothing starts a generator, or it names no robots.
    IdleGenerator,
    /// Nothing opens a locked door.
    SealedDoor,
    /// The ship cannot get to some sectors or to a secret level, or a patrol cannot get round its route.
    Unreachable,
    /// Descent's format or its engines cannot hold something.
    BeyondDescent,
    /// The checker reached its step limit before it could tell whether the exit can be reached.
    Undecided,
}

/// Where a [`Problem`] is, as far as that is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// In a text file, counted from 1.
    pub line: Option<usize>,
    /// In characters, counted from 1.
    pub column: Option<usize>,
    /// Where several sectors are concerned, the one with the cause.
    pub sector: Option<SectorId>,
    /// Which of that sector's faces.
    pub face: Option<u32>,
}

impl Problem {
    pub fn as_warning(&self) -> Self {
        Self { severity: Severity::Warning, ..self.clone() }
    }

    pub fn error(kind: ProblemKind, message: impl AsRef<str>) -> Self {
        let message = printable(message.as_ref());
        Self { severity: Severity::Error, message, kind, location: Location::default() }
    }

    pub fn warning(kind: ProblemKind, message: impl AsRef<str>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(kind, message) }
    }

    /// Also puts the line before the message.
    pub fn on_line(mut self, line: usize) -> Self {
        self.message = format!("line {line}: {}", self.message);
        self.location.line = Some(line);
        self
    }

    /// Also puts the line and the column before the message.
    pub(crate) fn at_column(mut self, line: usize, column: usize) -> Self {
        self.message = format!("line {line}, column {column}: {}", self.message);
        self.location.line = Some(line);
        self.location.column = Some(column);
        self
    }

    /// Puts the file's name before the message.
    pub fn in_file(mut self, file: &str) -> Self {
        self.message = format!("{}: {}", printable(file), self.message);
        self
    }

    pub(crate) fn get_face(&self) -> Option<FaceId> {
        Some(FaceId { sector: self.location.sector?, face: self.location.face? })
    }

    pub(crate) fn in_sector(mut self, sector: SectorId) -> Self {
        self.location.sector = Some(sector);
        self
    }

    pub(crate) fn on_face(mut self, face: FaceId) -> Self {
        self.location.face = Some(face.face);
        self.in_sector(face.sector)
    }
}
