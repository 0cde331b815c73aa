//! Text in any script: measured, broken into lines, and turned into images of its glyphs.
//!
//! Sizes are given as the height of a capital. What has been shaped or drawn is remembered, since a
//! frame's text is nearly all that of the frame before.

mod raster;
mod shaping;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use glam::Vec2;
use winze_scene::GlyphImage;

use raster::Rasteriser;
use shaping::Shaper;

/// The height of the built-in font's capitals, in ems.
const CAP_HEIGHT: f32 = 0.73;
/// No line has room for more letters than this, so a longer text is cut before it is shaped.
const LONGEST_LINE: usize = 400;

thread_local! {
    static SHAPER: RefCell<Shaper> = RefCell::new(Shaper::new());
    static RASTERISER: RefCell<Rasteriser> = RefCell::default();
}

/// A glyph and its dark edge, with the pixel of its origin on the baseline.
pub struct PlacedGlyph {
    pub origin: Vec2,
    pub body: Arc<GlyphImage>,
    pub edge: Arc<GlyphImage>,
}

pub fn text_width(text: &str, height: f32) -> f32 {
    SHAPER.with_borrow_mut(|shaper| shaper.line(text).width) * height / CAP_HEIGHT
}

pub fn is_right_to_left(text: &str) -> bool {
    SHAPER.with_borrow_mut(|shaper| shaper.line(text).is_right_to_left)
}

/// The glyphs of one line, from the left end of its baseline. All is in pixels.
pub fn place_glyphs(text: &str, start: Vec2, height: f32, edge_width: f32) -> Vec<PlacedGlyph> {
    let (line, em) = (SHAPER.with_borrow_mut(|shaper| shaper.line(text)), height / CAP_HEIGHT);
    RASTERISER.with_borrow_mut(|rasteriser| {
        let place = |glyph: &shaping::Glyph| {
            rasteriser.place(glyph, start + glyph.offset * em, em, edge_width)
        };
        line.glyphs.iter().filter_map(place).collect()
    })
}

/// A text without its middle: a message begins with the file and ends with the cause.
fn abridged(letters: &[char], length: usize) -> String {
    if letters.len() <= length {
        return letters.iter().collect();
    }
    let (head, tail) = (length / 3, length - length / 3);
    letters[..head].iter().chain(&['…']).chain(&letters[letters.len() - tail..]).collect()
}

/// The longest abridgement of `text`, of at most `most` letters, that `fits`.
fn abridged_to_fit(text: &str, most: usize, fits: impl Fn(&str) -> bool) -> String {
    let letters: Vec<char> = text.chars().collect();
    if letters.len() <= most && fits(text) {
        return text.into();
    }
    let lengths: Vec<usize> = (1..=letters.len().min(most)).collect();
    abridged(&letters, lengths.partition_point(|&length| fits(&abridged(&letters, length))))
}

/// What fits of a text on one line.
pub fn shortened(text: &str, width: f32, height: f32) -> String {
    abridged_to_fit(text, LONGEST_LINE, |text| text_width(text, height) <= width)
}

/// Breaks a text into as many lines as it needs. An empty line stands between two paragraphs.
pub fn wrap_whole(text: &str, width: f32, height: f32) -> Rc<[String]> {
    SHAPER.with_borrow_mut(|shaper| shaper.lines(text, width * CAP_HEIGHT / height))
}

/// Breaks a text into at most `most` lines.
pub fn wrap(text: &str, width: f32, height: f32, most: usize) -> Vec<String> {
    let lines = |text: &str| -> Vec<String> {
        wrap_whole(text, width, height).iter().filter(|line| !line.is_empty()).cloned().collect()
    };
    lines(&abridged_to_fit(text, LONGEST_LINE * most, |text| lines(text).len() <= most))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn glyph_numbers(text: &str) -> Vec<u32> {
        SHAPER.with_borrow_mut(|shaper| shaper.line(text).glyphs.iter().map(|g| g.number).collect())
    }

    #[test]
    fn latin_greek_and_cyrillic_are_built_in_with_both_cases_and_their_punctuation() {
        let text = "aA’“”—…€ßłŁźőğșέΩλшЯїє";
        let mut numbers = glyph_numbers(text);
        assert!(!numbers.contains(&0) && !SHAPER.with_borrow(Shaper::has_system_fonts));
        numbers.sort_unstable();
        numbers.dedup();
        assert_eq!(numbers.len(), text.chars().count());
    }

    #[test]
    fn another_script_comes_from_the_system_and_runs_its_own_way() {
        assert!(!glyph_numbers("שלום").contains(&0), "the system has no font with Hebrew");
        assert_eq!(glyph_numbers("שלום")[0], glyph_numbers("ם")[0]);
        assert!(is_right_to_left("שלום") && !is_right_to_left("Shalom"));
    }

    #[test]
    fn a_capital_is_drawn_at_the_size_that_is_asked_for_and_is_solid_within() {
        for height in [8.0, 11.0, 24.0, 150.0] {
            let image = &place_glyphs("H", Vec2::ZERO, height, 1.0)[0].body;
            let rows = image.coverage.chunks(image.size.x as usize);
            let inked = rows.filter(|row| row.iter().any(|&cover| cover > 127)).count();
            assert!((inked as f32 - height).abs() <= 1.0, "{inked} rows for {height}");
            assert!(image.coverage.iter().any(|&cover| cover > 200));
        }
    }

    #[test]
    fn wrapping_keeps_every_word_and_paragraph_and_no_line_is_too_wide() {
        let text = format!("{}\n{}", "Глубокая шахта, café. ".repeat(30).trim(), "x".repeat(90));
        let lines = wrap_whole(&text, 300.0, 10.0);
        assert!(lines.iter().all(|line| text_width(line, 10.0) <= 300.01));
        assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
        assert_eq!(lines.iter().filter(|line| line.is_empty()).count(), 1);

        let brief = wrap(&text, 300.0, 10.0, 3);
        assert!(brief.len() == 3 && brief[0].starts_with("Глубокая") && brief[2].ends_with('x'));
    }
}
