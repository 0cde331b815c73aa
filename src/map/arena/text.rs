//! Reads and writes the `.arena` format, which `docs/arena.md` describes.

use glam::IVec2;
use strum::VariantNames;

use super::{Layout, Theme};
use crate::error::printable;
use crate::problem::MAX_ERRORS;
use crate::{MapError, Problem, ProblemKind, names};

const VERSION: u32 = 1;
/// The most cells across or down.
const LARGEST_SIDE: usize = 256;
const STARTS: [(char, &str); 2] = [('P', "the player's"), ('E', "the opponent's")];

/// A line and a column, counted from 1.
type Spot = (usize, usize);
fn syntax((line, column): Spot, cause: &str) -> Problem {
    Problem::error(ProblemKind::Syntax, cause).at_column(line, column)
}

/// Whether a text has a row of cells with the player's start.
pub fn has_grid(text: &str) -> bool {
    text.lines().map(uncommented).any(|row| {
        row.contains(['P', 'p']) && row.len() > 1 && row.chars().all(|cell| "#.PEpe".contains(cell))
    })
}

/// A line without its comment, or the space round it. In a title, only a space can begin a comment.
pub fn uncommented(line: &str) -> &str {
    let begins_comment = |&(index, _): &(usize, char)| {
        let (before, rest) = line.split_at(index);
        (rest.starts_with(';') || rest.starts_with("//"))
            && (!before.contains('=') || before.ends_with(char::is_whitespace))
    };
    let end = line.char_indices().find(begins_comment).map_or(line.len(), |(index, _)| index);
    line[..end].trim_matches(|c: char| c.is_whitespace() || c == '\u{1a}')
}

#[derive(Default)]
struct Reader {
    title: Option<String>,
    theme: Option<Theme>,
    warnings: Vec<Problem>,
    errors: Vec<Problem>,
    /// The grid is too large or of a later version, so the rest is not read.
    has_given_up: bool,
    has_unread_row: bool,
    solid: Vec<bool>,
    width: usize,
    /// Where each row begins.
    rows: Vec<Spot>,
    starts: [Option<(IVec2, Spot)>; 2],
}

impl Layout {
    /// Reads the text of an `.arena` file. `name` is what an error calls it.
    pub fn from_text(text: &str, name: &str) -> Result<Self, MapError> {
        let mut reader = Reader::default();
        for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            reader.line(number, line);
            if reader.has_given_up || reader.errors.len() > MAX_ERRORS {
                break;
            }
        }
        reader.finish().map_err(|errors| MapError::of(name, errors))
    }

    pub fn to_text(&self) -> String {
        let theme = Theme::VARIANTS[self.theme as usize];
        let mut text = format!("version = {VERSION}\ntitle = {}\ntheme = {theme}\n", self.title);
        for y in 0..self.size.y {
            text.extend((0..self.size.x).map(|x| IVec2::new(x, y)).map(|cell| {
                let start = self.starts.iter().position(|&start| start == cell);
                start.map_or(if self.is_floor(cell) { '.' } else { '#' }, |whose| STARTS[whose].0)
            }));
            text.push('\n');
        }
        text
    }
}

impl Reader {
    fn fail(&mut self, spot: Spot, cause: &str) {
        self.errors.push(syntax(spot, cause));
    }

    fn line(&mut self, number: usize, line: &str) {
        let spot = (number, 1 + line.chars().take_while(|c| c.is_whitespace()).count());
        let content = uncommented(line);
        match content.split_once('=') {
            _ if content.is_empty() => {}
            Some((key, value)) if !key.starts_with(['#', '.']) => {
                if let Err(cause) =
                    self.setting(&key.trim().to_ascii_lowercase(), value.trim(), number)
                {
                    self.fail(spot, &cause);
                }
            }
            _ => self.row(content, spot),
        }
    }

    fn setting(&mut self, key: &str, value: &str, line: usize) -> Result<(), String> {
        let value = names::split_quoted(value, &[]).map_or(value, |(inner, _)| inner);
        match key {
            _ if !self.rows.is_empty() => {
                return Err(format!("\"{key} = ...\" must come before the grid"));
            }
            "version" => match value.parse::<u32>() {
                Ok(1..=VERSION) => {}
                Ok(later) if later > VERSION => {
                    self.has_given_up = true;
                    return Err(format!(
                        "version {later} needs a newer Winze; this one reads version {VERSION}"
                    ));
                }
                _ => {
                    return Err(format!("expected a version such as {VERSION}, found \"{value}\""));
                }
            },
            "title" | "name" if self.title.is_none() => self.title = Some(printable(value)),
            "theme" if self.theme.is_none() => {
                let Ok(theme) = value.parse() else {
                    let (themes, hint) = (
                        Theme::VARIANTS.join(", "),
                        names::suggestion(value, Theme::VARIANTS.iter().copied()),
                    );
                    return Err(format!("there is no theme \"{value}\"; there are {themes}{hint}"));
                };
                self.theme = Some(theme);
            }
            "title" | "name" | "theme" => return Err(format!("the {key} is given twice")),
            _ => {
                let hint = names::suggestion(key, ["version", "title", "theme"]);
                let message = format!(
                    "the key \"{key}\" is ignored; the keys are version, title and theme{hint}"
                );
                self.warnings.push(Problem::warning(ProblemKind::Ignored, message).on_line(line));
            }
        }
        Ok(())
    }

    /// Reports the first letter that is no cell. False if there is one.
    fn check_letters(&mut self, row: &str, (line, first): Spot) -> bool {
        let Some((x, letter)) =
            row.chars().enumerate().find(|&(_, letter)| !"#.PEpe".contains(letter))
        else {
            return true;
        };
        let hint = if row.contains(':') {
            " (a setting is written key = value)"
        } else if row.contains(' ') {
            " (a row has no spaces, and a comment starts with ;)"
        } else {
            ""
        };
        let cause = format!(
            "{letter:?} is not a cell: use # for an obstacle, . for floor, P and E for the starts{hint}"
        );
        self.fail((line, first + x), &cause);
        self.has_unread_row = true;
        false
    }

    fn row(&mut self, row: &str, (line, first): Spot) {
        if !self.check_letters(row, (line, first)) {
            return;
        }
        if self.rows.len() == LARGEST_SIDE || row.len() > LARGEST_SIDE {
            let column = if self.rows.len() == LARGEST_SIDE { first } else { first + LARGEST_SIDE };
            self.has_given_up = true;
            return self.fail(
                (line, column),
                &format!("a grid has at most {LARGEST_SIDE} cells each way"),
            );
        }
        for (x, letter) in row.chars().enumerate() {
            self.solid.push(letter == '#');
            let Some(whose) =
                STARTS.iter().position(|(mark, _)| mark.eq_ignore_ascii_case(&letter))
            else {
                continue;
            };
            let (cell, spot) = (IVec2::new(x as i32, self.rows.len() as i32), (line, first + x));
            match self.starts[whose] {
                None => self.starts[whose] = Some((cell, spot)),
                Some((_, (line, column))) => {
                    let (mark, owner) = STARTS[whose];
                    self.fail(spot, &format!("a second {mark}: {owner} start is already at line {line}, column {column}"));
                }
            }
        }
        match self.rows.first() {
            None => self.width = row.len(),
            Some((top, _)) if row.len() != self.width => {
                let cause = format!(
                    "this row has {} cells, but the first, on line {top}, has {}",
                    row.len(),
                    self.width
                );
                self.fail((line, first + row.len().min(self.width)), &cause);
            }
            Some(_) => {}
        }
        self.rows.push((line, first));
    }

    /// A start that seems to be missing may be in a row that was not read.
    fn check_starts_are_given(&mut self) {
        if self.has_given_up || self.has_unread_row {
            return;
        }
        let Some(&top) = self.rows.first() else { return self.fail((1, 1), "there is no grid") };
        for (start, (mark, owner)) in self.starts.into_iter().zip(STARTS) {
            if start.is_none() {
                self.fail(
                    top,
                    &format!("the grid that begins here has no {mark} for {owner} start"),
                );
            }
        }
    }

    fn finish(mut self) -> Result<Layout, Vec<Problem>> {
        self.check_starts_are_given();
        let starts = match self.starts {
            [Some(player), Some(opponent)] if self.errors.is_empty() => [player, opponent],
            _ => return Err(self.errors),
        };
        let size = IVec2::new(self.width as i32, self.rows.len() as i32);
        let layout = Layout::new(size, &self.solid, starts.map(|(cell, _)| cell));
        let [player, opponent] = layout.starts();
        if !layout.are_linked(player, opponent) {
            let room = |start| {
                layout.floor().filter(|cell| layout.are_linked(start, cell.as_vec2())).count()
            };
            let shut_in = usize::from(room(opponent) < room(player));
            let ((mark, owner), (line, column)) = (STARTS[shut_in], starts[1 - shut_in].1);
            let cause = format!(
                "{owner} start, {mark}, is walled off from the other, at line {line}, column {column}"
            );
            return Err(vec![Problem {
                kind: ProblemKind::BadStart,
                ..syntax(starts[shut_in].1, &cause)
            }]);
        }
        let (title, theme) = (self.title.unwrap_or_default(), self.theme.unwrap_or_default());
        Ok(Layout { title, theme, warnings: self.warnings, ..layout })
    }
}
