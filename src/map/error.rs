use std::fmt;

use super::problem::{MAX_ERRORS, Problem, ProblemKind};

/// Why a map cannot be used. It is displayed as a line for each problem, with the file, the place
/// in it and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapError {
    problems: Vec<Problem>,
}

impl MapError {
    pub fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self::of(&file.to_string(), [Problem::error(ProblemKind::Unreadable, cause.to_string())])
    }

    /// Lists the problems in the order of their lines, and no more than [`MAX_ERRORS`] of them.
    pub fn of(file: &str, problems: impl IntoIterator<Item = Problem>) -> Self {
        let mut problems = Vec::from_iter(problems);
        problems.sort_by_key(|problem| problem.location.line);
        if problems.len() > MAX_ERRORS {
            problems.truncate(MAX_ERRORS);
            let more = format!("there are more errors than these {MAX_ERRORS}");
            problems.push(Problem::error(ProblemKind::Syntax, more));
        }
        Self { problems: problems.into_iter().map(|problem| problem.in_file(file)).collect() }
    }

    /// Each thing that is wrong. There is at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

impl fmt::Display for MapError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<&str> =
            self.problems.iter().map(|problem| problem.message.as_str()).collect();
        out.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for MapError {}

/// Sanitizes `text` from a file or a peer for display on one line. Control characters are replaced, and bidirectional
/// embeddings, overrides and isolates are removed. Joiners and direction marks, which scripts and emoji need, are retained.
pub fn printable(text: &str) -> String {
    let sanitize = |character: char| match character {
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}' => None,
        '\u{2028}' | '\u{2029}' => Some(' '),
        _ if !character.is_control() => Some(character),
        _ if character.is_whitespace() => Some(' '),
        _ => Some('?'),
    };
    text.chars().filter_map(sanitize).collect()
}
