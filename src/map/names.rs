//! The names of files and levels, as people type them.

use std::cmp::Ordering;

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Each opening quotation mark, and the one that closes it.
const QUOTES: [(char, char); 5] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('„', '“')];

/// Equal for names that differ only in letter case, or in whether their accents are composed.
pub fn folded(name: &str) -> String {
    name.nfd().default_case_fold().nfc().collect()
}

/// The same without accents, which not every keyboard can type.
pub fn searchable(name: &str) -> String {
    name.nfd().default_case_fold().filter(|&letter| !is_combining_mark(letter)).collect()
}

pub fn are_same(one: &str, other: &str) -> bool {
    folded(one) == folded(other)
}

/// Orders `level2` before `level10`, in any letter case.
pub fn compare_naturally(a: &str, b: &str) -> Ordering {
    alphanumeric_sort::compare_str(folded(a), folded(b)).then_with(|| a.cmp(b))
}

/// What follows the last dot is left out.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// If `text` begins with a quoted name: the name, and what follows it, which is empty or begins
/// with one of `separators`. A quotation mark that is followed by anything else is part of the name.
pub fn split_quoted<'a>(text: &'a str, separators: &[char]) -> Option<(&'a str, &'a str)> {
    let (inner, close) =
        QUOTES.iter().find_map(|&(open, close)| Some((text.strip_prefix(open)?, close)))?;
    inner
        .match_indices(close)
        .map(|(at, mark)| (&inner[..at], inner[at + mark.len()..].trim_start()))
        .find(|(_, rest)| rest.is_empty() || rest.starts_with(separators))
}

/// The valid word that `word` is most likely a slip for, if any is close.
pub fn nearest<'a>(word: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// No valid word is as long as this, in characters, and comparing a huge one would be slow.
    const LONGEST_WORD: usize = 64;
    let word = word.chars().take(LONGEST_WORD).collect::<String>().to_lowercase();
    let scored = valid.into_iter().map(|known| (strsim::osa_distance(&word, known), known));
    let (edits, best) = scored.min_by_key(|&(edits, _)| edits)?;
    (edits > 0 && edits < best.len() && edits <= best.len().div_ceil(3)).then_some(best)
}

/// A question to add to a message about an unknown word, or nothing.
pub fn suggestion<'a>(word: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, valid).map_or_else(String::new, |best| format!("; did you mean \"{best}\"?"))
}

/// The message for a word that is not in a list.
pub fn not_one_of(word: &str, valid: &[&str]) -> String {
    format!(
        "\"{word}\" is not one of {}{}",
        valid.join(", "),
        suggestion(word, valid.iter().copied())
    )
}
