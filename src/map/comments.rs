//! Carries the comments of a `.mine` or `.arena` file into the text that is written after an edit.
//!
//! A comment belongs to the record that it stands beside or above. Edits renumber records, so in a
//! mine each is found again by its geometry, or, if that has changed, by its place among its
//! neighbours. The comments of a record that is gone move to the end of the file.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::mem::discriminant;

use glam::Vec3;
use winze_world::math::{area_vector, polygon};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::text::tokens::Tokens;
use super::{Face, Map, SHAPE_LIMIT, arena};

const CHECKSUM_LINE: &str =
    "# Until this file is changed, `winze generate` and `convert` may replace it: ";

/// A record's keyword, and how many records with that keyword come before it.
type RecordId = (String, usize);
/// Gives a line's keyword, unless it holds no record, and the rest of it that is to be kept.
type LineSplitter = fn(&str) -> (Option<String>, &str);

#[derive(Default)]
pub struct Comments {
    notes: Vec<Note>,
    /// What follows the last record.
    footer: Vec<String>,
    /// For each keyword of a mine, what tells each of its records from the others.
    shapes: HashMap<String, Vec<Shape>>,
    is_arena: bool,
}

/// Hashes of a record, from the most telling to the least.
#[derive(Clone, Copy)]
struct Shape {
    geometry: u64,
    /// What the pieces of a face have in common once it is split: its paint and its direction.
    piece: Option<u64>,
    /// What moving or turning it leaves alone.
    kind: u64,
}

struct Note {
    record: RecordId,
    above: Vec<String>,
    beside: String,
}

impl Comments {
    /// `read` gives the map that the text holds.
    pub fn of_mine(text: &str, read: impl FnOnce() -> Option<Map>) -> Self {
        let mut comments = Self::collect(text, split_mine_line);
        if !comments.notes.is_empty()
            && let Some(map) = read()
        {
            for (keyword, _) in comments.notes.iter().map(|note| &note.record) {
                comments.shapes.entry(keyword.clone()).or_insert_with(|| shapes(&map, keyword));
            }
        }
        comments
    }

    pub fn of_arena(text: &str) -> Self {
        Self { is_arena: true, ..Self::collect(text, split_arena_line) }
    }

    fn collect(text: &str, split: LineSplitter) -> Self {
        let (mut notes, mut above) = (Vec::new(), Vec::new());
        for (_, record, comment) in records(text, split) {
            match record {
                Some(record) if !above.is_empty() || !comment.is_empty() => notes.push(Note {
                    record,
                    above: std::mem::take(&mut above),
                    beside: comment.into(),
                }),
                None if !comment.is_empty() && !comment.starts_with(CHECKSUM_LINE) => {
                    above.push(comment.into())
                }
                _ => {}
            }
        }
        Self { notes, footer: above, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.notes.is_empty() && self.footer.is_empty()
    }

    /// `text` has no comments. If it is a mine's, it was written from `map`.
    pub fn restore(&self, text: String, map: Option<&Map>) -> String {
        if self.is_empty() {
            return text;
        }
        let renumbered: HashMap<&String, Vec<Option<usize>>> = (self.shapes.iter())
            .filter_map(|(keyword, old)| Some((keyword, renumber(old, &shapes(map?, keyword)))))
            .collect();
        let (mut placed, mut orphans) = (HashMap::<RecordId, &Note>::new(), Vec::new());
        for note in &self.notes {
            let (keyword, index) = &note.record;
            let now = renumbered.get(keyword).and_then(|indices| indices.get(*index));
            match now.copied().unwrap_or(Some(*index)) {
                Some(index) => _ = placed.insert((keyword.clone(), index), note),
                None => orphans.push(note),
            }
        }
        let mut lines: Vec<String> = Vec::new();
        let split = if self.is_arena { split_arena_line } else { split_mine_line };
        for (line, record, _) in records(&text, split) {
            let Some(note) = record.and_then(|record| placed.remove(&record)) else {
                lines.push(line.into());
                continue;
            };
            let indent = &line[..line.len() - line.trim_start().len()];
            lines.extend(note.above.iter().map(|comment| format!("{indent}{comment}")));
            lines.push(format!("{line}  {}", note.beside).trim_end().into());
        }
        let mut unplaced: Vec<&Note> = placed.into_values().chain(orphans).collect();
        unplaced.sort_by_key(|note| &note.record);
        let loose = unplaced.into_iter().flat_map(|note| note.above.iter().chain([&note.beside]));
        lines.extend(loose.chain(&self.footer).filter(|comment| !comment.is_empty()).cloned());
        lines.join("\n") + "\n"
    }
}

/// Each line, the record that it holds, and its comment.
fn records(
    text: &str,
    split: LineSplitter,
) -> impl Iterator<Item = (&str, Option<RecordId>, &str)> {
    let mut counts = HashMap::<String, usize>::new();
    text.lines().map(move |line| {
        let (keyword, comment) = split(line.trim());
        let record = keyword.map(|keyword| {
            let count = counts.entry(keyword.clone()).or_default();
            *count += 1;
            (keyword, *count - 1)
        });
        (line, record, comment)
    })
}

fn split_mine_line(line: &str) -> (Option<String>, &str) {
    let mut tokens = Tokens::new(line);
    let keyword = tokens.next().map(str::to_ascii_lowercase);
    // A title or a message may have a # in it.
    let has_comment =
        line.contains('#') && !matches!(keyword.as_deref(), Some("title" | "message"));
    (keyword, if has_comment { tokens.into_comment() } else { "" })
}

fn split_arena_line(line: &str) -> (Option<String>, &str) {
    let content = arena::uncommented(line);
    let comment =
        line.strip_prefix(content).unwrap_or_default().trim_matches([' ', '\t', '\u{1a}']);
    let key = content.split_once('=').map(|(key, _)| key.trim().to_ascii_lowercase());
    match key.as_deref() {
        _ if content.is_empty() => (None, comment),
        None => (Some("row".into()), comment),
        Some("name") => (Some("title".into()), comment),
        Some("version" | "title" | "theme") => (key, comment),
        // A key that Winze ignores is the mapper's own note.
        Some(_) => (None, line),
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.digest()
}

/// Empty for a keyword of which a mine has one record.
fn shapes(map: &Map, keyword: &str) -> Vec<Shape> {
    let point = |at: Vec3| hash(at.to_array().map(f32::to_bits));
    let plain = |geometry| Shape { geometry, piece: None, kind: 0 };
    // Sums, so that it does not matter which corner or face comes first.
    let outline = |face: &Face| {
        let corners = map.corners(face);
        polygon::edges(&corners).map(|(a, b)| hash((point(a), point(b)))).fold(0, u64::wrapping_add)
    };
    let face_shape = |face: &Face| {
        let kind = hash((face.surface.material as u8, face.barrier.is_some()));
        let direction = area_vector(&map.corners(face)).normalize_or_zero();
        let piece = hash((kind, (direction * 8.0).round().as_ivec3()));
        Shape { geometry: outline(face), piece: Some(piece), kind }
    };
    match keyword {
        "vertex" => map.vertices.iter().map(|&at| plain(point(at))).collect(),
        "face" => map.all_faces().map(|(_, face)| face_shape(face)).collect(),
        "sector" => (map.sectors.iter())
            .map(|sector| plain(sector.faces.iter().map(outline).fold(0, u64::wrapping_add)))
            .collect(),
        "object" => (map.things.iter())
            .map(|thing| Shape {
                kind: hash(discriminant(&thing.item)),
                ..plain(point(thing.pose.place.at))
            })
            .collect(),
        "coop-start" => map.coop_starts.iter().map(|pose| plain(point(pose.place.at))).collect(),
        "dogfight-start" => {
            map.dogfight_starts.iter().map(|pose| plain(point(pose.place.at))).collect()
        }
        "lamp" => map.lamps.iter().map(|lamp| plain(point(lamp.place.at))).collect(),
        "prop" => map.props.iter().map(|prop| plain(point(prop.pose.place.at))).collect(),
        "trigger" => {
            let mut sums = vec![0_u64; map.triggers.len()];
            for (_, face) in map.all_faces() {
                if let Some(sum) = face.trigger.and_then(|trigger| sums.get_mut(trigger as usize)) {
                    *sum = sum.wrapping_add(outline(face));
                }
            }
            sums.into_iter().map(plain).collect()
        }
        _ => Vec::new(),
    }
}

/// For each old record, the number that it has now.
fn renumber(old: &[Shape], new: &[Shape]) -> Vec<Option<usize>> {
    let mut by_geometry = HashMap::<u64, VecDeque<usize>>::new();
    for (index, shape) in new.iter().enumerate() {
        by_geometry.entry(shape.geometry).or_default().push_back(index);
    }
    let mut numbers: Vec<_> =
        old.iter().map(|shape| by_geometry.get_mut(&shape.geometry)?.pop_front()).collect();
    let mut is_free = vec![true; new.len()];
    for &index in numbers.iter().flatten() {
        is_free[index] = false;
    }
    // One that has been reshaped is still near the record that it followed.
    let mut next = 0_usize;
    for (number, shape) in numbers.iter_mut().zip(old) {
        if number.is_none() {
            let near = next.saturating_sub(SHAPE_LIMIT)..new.len().min(next + SHAPE_LIMIT);
            let is_piece = |&index: &usize| {
                is_free[index] && shape.piece.is_some() && new[index].piece == shape.piece
            };
            let is_moved = is_free.get(next) == Some(&true) && new[next].kind == shape.kind;
            let piece = near.filter(is_piece).min_by_key(|index| index.abs_diff(next));
            *number = piece.or(is_moved.then_some(next));
        }
        if let Some(index) = *number {
            (is_free[index], next) = (false, index + 1);
        }
    }
    numbers
}

/// Ends a mine's text with a comment by which [`is_as_written`] knows it.
pub fn with_checksum(text: String) -> String {
    let checksum = xxh3_64(text.as_bytes());
    text + &format!("{CHECKSUM_LINE}{checksum:016x}\n")
}

/// Whether a mine is just as a command wrote it, and so holds no work of a person's.
pub fn is_as_written(text: &str) -> bool {
    text.rsplit_once(CHECKSUM_LINE)
        .is_some_and(|(before, rest)| rest.trim() == format!("{:016x}", xxh3_64(before.as_bytes())))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("../../tests/samples/version-1.mine");

    fn commented() -> String {
        let text = SAMPLE
            .replace("Every record", "Pit #2")
            .replace("object hostage", "# Ann\nobject hostage")
            .replace("0 5 5 5\n", "0 5 5 5  # the key\n")
            .replace("  face 5 6 8", "  # a steep wall\n  face 5 6 8")
            .replace("sector 1 ", "# The cave,\n# in two lines.\nsector 1 ");
        format!("# By me.\n{text}# The end.\n")
    }

    fn rewritten(edit: impl FnOnce(&mut Map)) -> String {
        let mut map = Map::from_text(&commented(), "").unwrap();
        edit(&mut map);
        Comments::of_mine(&commented(), || Map::from_text(&commented(), "").ok())
            .restore(map.to_text(), Some(&map))
    }

    #[test]
    fn a_mine_that_is_not_edited_is_written_back_with_every_comment_in_its_place() {
        assert_eq!(rewritten(|_| ()), commented());
    }

    #[test]
    fn comments_follow_what_is_renumbered_or_moved_and_outlive_what_is_deleted() {
        let text = rewritten(|map| {
            map.things.remove(1);
            map.things[1].pose.place.at.x = 1.0;
            map.things.remove(0);
            map.vertices[8].z -= 4.0;
        });
        for part in ["lines.\nsector 1 ", "wall\n  face 5 6 8\n", "# the key", "# Ann"] {
            assert!(text.contains(part), "{part}: {text}");
        }
        let text = rewritten(|map| _ = map.things.remove(1));
        assert!(
            text.contains("# Ann\nobject hostage") && text.ends_with("\n# the key\n# The end.\n")
        );
        let text = rewritten(|map| map.things[2].pose.place.at.x = 1.0);
        assert!(text.contains("# Ann\nobject hostage 1 1 "), "{text}");
    }

    #[test]
    fn an_arena_keeps_its_comments_and_the_keys_that_winze_ignores() {
        let typed = "; Mine.\nname = Pit  ; for now\nauthor = Ann\nP..\n..E  // his\n";
        let text = "version = 1\ntitle = Pit\nP#.\n..E\n";
        assert_eq!(
            Comments::of_arena(typed).restore(text.into(), None),
            "version = 1\n; Mine.\ntitle = Pit  ; for now\nauthor = Ann\nP#.\n..E  // his\n"
        );
    }
}
