//! Briefings and endings, as text. Their pictures are left out.

use std::ops::RangeInclusive;

use winze_map::{decode, files, printable};

/// Of one level's briefing, in bytes.
const LONGEST: usize = 32 << 10;
/// Authors broke their lines by hand. One that is this long was broken only to fit the screen.
const FULL_LINE: usize = 36;

pub fn is_briefing(name: &str) -> bool {
    matches!(files::extension(name).as_str(), "tex" | "txb")
}

/// The text of a `.txb` file.
pub fn unscramble(bytes: &[u8]) -> String {
    let plain = |&byte: &u8| match byte {
        b'\n' => byte,
        _ => (byte.rotate_left(1) ^ 0xd3).rotate_left(1),
    };
    decode(&Vec::from_iter(bytes.iter().map(plain).filter(|&byte| byte != b'\r'))).into_owned()
}

/// The sections that come before a level. Ordinary and secret levels are each counted from 1.
pub fn sections_for(is_descent_2: bool, number: u32, is_secret: bool) -> RangeInclusive<u32> {
    /// Each of these levels of the first game has two.
    const DOUBLE: [u32; 6] = [6, 8, 10, 13, 16, 17];
    let first =
        |level: u32| level + 4 + DOUBLE.iter().filter(|&&early| early < level).count() as u32;
    match (is_descent_2, is_secret, number) {
        (true, false, _) => number..=number,
        (false, false, 1) => 1..=5,
        (false, false, ..=27) => first(number)..=first(number + 1) - 1,
        (false, true, ..=3) => 37 + number..=37 + number,
        _ => u32::MAX..=u32::MAX,
    }
}

/// Those sections, with a line for each paragraph.
pub fn text_of(source: &str, sections: RangeInclusive<u32>) -> String {
    let (mut text, mut is_wanted, mut runs_on) = (String::new(), false, false);
    for line in source.lines().filter(|line| !line.starts_with(';')) {
        let command = line.strip_prefix('$').filter(|rest| !rest.starts_with(['$', ';']));
        if let Some(number) = command.and_then(|command| command.strip_prefix('S')) {
            is_wanted = number.trim().parse().is_ok_and(|number| sections.contains(&number));
        }
        if !is_wanted {
            continue;
        } else if text.len() > LONGEST {
            return format!(
                "{}\n[The briefing is truncated at {} KiB.]",
                text.trim_end(),
                LONGEST >> 10
            );
        }
        let ends_paragraph =
            command.map_or(line.trim().is_empty(), |own| own.starts_with(['S', 'P']));
        if ends_paragraph && !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        } else if !ends_paragraph && command.is_none() {
            let is_tabled = line.contains('\t');
            if !text.is_empty() && !text.ends_with('\n') {
                text.push(if runs_on && !is_tabled { ' ' } else { '\n' });
            }
            let words = line.trim_end_matches('\\').replace("$$", "$").replace("$;", ";");
            text += &printable(&Vec::from_iter(words.split_whitespace()).join(" "));
            runs_on = line.ends_with('\\') || (line.len() >= FULL_LINE && !is_tabled);
        }
    }
    text.trim_end().into()
}

/// Formats `text`, which has a line for each paragraph, as the section `number`. The inverse of [`text_of`].
pub fn format_section(number: u32, text: &str) -> String {
    let mut section = String::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            if line.len() >= FULL_LINE {
                section += &(std::mem::take(&mut line) + "\r\n");
            } else if !line.is_empty() {
                line.push(' ');
            }
            line += &word.replace('$', "$$").replace(';', "$;");
        }
        section += &(line + "\r\n\r\n");
    }
    if section.is_empty() { section } else { format!("$S{number}\r\n{section}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_dropped_and_lines_that_were_broken_to_fit_are_joined() {
        let source = "$S1\nnot this\n$S 2\n$C1\n; a remark\nTo:\tyou\nFrom:\tus\n\n\n\n\
                      This line is long enough to have been broken\nby hand.\n$$5 is paid.\n$P\nGo.\n$S3\nnor this";
        assert_eq!(
            text_of(source, 2..=2),
            "To: you\nFrom: us\nThis line is long enough to have been broken by hand.\n$5 is paid.\nGo."
        );
    }

    #[test]
    fn the_first_game_has_a_fixed_list_of_sections() {
        let sections =
            [1, 2, 6, 7, 10, 13, 17, 18, 27].map(|level| sections_for(false, level, false));
        assert_eq!(
            sections,
            [1..=5, 6..=6, 10..=11, 12..=12, 16..=17, 20..=21, 26..=27, 28..=28, 37..=37]
        );
        assert_eq!([sections_for(false, 2, true), sections_for(true, 4, false)], [39..=39, 4..=4]);
    }
}
