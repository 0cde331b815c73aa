//! Who sits in each seat of a network game, and what they say.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::char::is_combining_mark;
use winze_map::printable;
use winze_map::tuning::MAX_PLAYERS;

use crate::{Mode, PlayerId};

/// In characters.
pub const LONGEST_NAME: usize = 16;
pub const LONGEST_CHAT: usize = 120;
const DEFAULT_NAME: &str = "Pilot";

/// The players of a co-op game. It selects the save slot, also after one of them continues alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CoopGroup {
    /// A hash of the players' keys.
    pub id: u64,
    /// The other players' names, for display.
    pub partner_names: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// `None` for a seat that nobody has had.
    pub seats: Vec<Option<Occupant>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occupant {
    pub name: String,
    /// The number of his paint, below [`MAX_PLAYERS`].
    pub colour: u8,
    pub is_bot: bool,
    /// False while he loads the level, and once he has dropped out.
    pub is_present: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChatLine {
    /// `None` for the host's own news, such as who has joined.
    pub speaker: Option<String>,
    pub text: String,
}

impl Roster {
    pub fn get(&self, seat: PlayerId) -> Option<&Occupant> {
        self.seats.get(seat)?.as_ref()
    }

    pub fn awaits_duellist(&self, mode: Mode) -> bool {
        let is_missing = |seat: &Option<Occupant>| !seat.as_ref().is_some_and(|one| one.is_present);
        mode == Mode::Duel && self.seats.iter().any(is_missing)
    }

    /// For one that has come from a file or a host.
    pub fn tidied(mut self) -> Self {
        self.seats.truncate(MAX_PLAYERS);
        for occupant in self.seats.iter_mut().flatten() {
            occupant.name = sanitize_name(&occupant.name);
        }
        self
    }
}

impl ChatLine {
    /// For one that has come from a file or a host.
    pub fn tidied(self) -> Self {
        Self {
            speaker: self.speaker.as_deref().map(sanitize_name),
            text: sanitize_chat(&self.text),
        }
    }
}

impl fmt::Display for ChatLine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.speaker.iter().try_for_each(|name| write!(out, "{name}: "))?;
        out.write_str(&self.text)
    }
}

/// Sanitizes `name`. A blank one becomes the default. Returns `None` if any other has no visible character.
pub fn parse_name(name: &str) -> Option<String> {
    if name.trim().is_empty() {
        return Some(DEFAULT_NAME.into());
    }
    Some(sanitize_line(name, LONGEST_NAME)).filter(|name| !name.is_empty())
}

/// As [`parse_name`], but replaces a rejected `name` with the default.
pub fn sanitize_name(name: &str) -> String {
    parse_name(name).unwrap_or_else(|| DEFAULT_NAME.into())
}

pub fn sanitize_chat(text: &str) -> String {
    sanitize_line(text, LONGEST_CHAT)
}

/// Returns at most `max_length` printable characters of `text`, or none if none of them is visible.
fn sanitize_line(text: &str, max_length: usize) -> String {
    let line = String::from_iter(printable(text).trim().chars().take(max_length));
    let is_visible = iter_visible_characters(&line).any(|character| !is_combining_mark(character));
    if is_visible { line.trim_end().into() } else { String::new() }
}

/// Skips white space, Unicode's default-ignorable code points, and the symbols whose glyphs are blank.
pub fn iter_visible_characters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&character| {
        let is_ignorable = matches!(
            u32::from(character),
            0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f
                | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f
                | 0xfeff | 0xffa0 | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a
                | 0xe0000..=0xe0fff
        );
        let is_blank = matches!(u32::from(character), 0x2800 | 0xfff9..=0xfffc | 0x1d159);
        !(character.is_whitespace() || is_ignorable || is_blank)
    })
}

#[cfg(test)]
mod tests {
    use winze_map::generate::generate;
    use winze_mission::Mission;

    use super::*;

    #[test]
    fn rejects_names_without_visible_characters() {
        let truncated = "\u{200b}".repeat(LONGEST_NAME) + "Ann";
        let names =
            ["\u{200b}", "\u{202e}", "\u{3164} \u{2800}", "\u{301}", "\u{e0041}", &truncated];
        for name in names {
            assert_eq!(parse_name(name), None, "{name:?}");
            assert_eq!((&sanitize_name(name)[..], &sanitize_chat("\u{feff}")[..]), ("Pilot", ""));
        }
        assert_eq!(parse_name(" ").as_deref(), Some("Pilot"));
    }

    #[test]
    fn retains_right_to_left_scripts_and_emoji_sequences() {
        for name in ["שָׁלוֹם", "مرحبا\u{200f}", "می\u{200c}روم", "👩\u{200d}🚀", "❤\u{fe0f}", "🇳🇱"]
        {
            assert_eq!(parse_name(name).as_deref(), Some(name));
            assert_eq!(printable(name), name);
        }
    }

    #[test]
    fn removes_bidirectional_overrides_from_chat_and_titles() {
        let text = "a\u{202e}b\u{2067}c\u{2028}d";
        assert_eq!(sanitize_chat(text), "abc d");
        let mut map = generate(3, 20, 0, &mut |_| ());
        map.title = "TITLE".into();
        let mission =
            Mission::of_text("a.mine", map.to_text().replace("TITLE", "a\u{202e}b"), None);
        assert_eq!((&mission.title()[..], mission.load(0).unwrap().map().title()), ("ab", "ab"));
    }
}
