//! Decodes bytes into text. Every text file is read through this module.

use std::borrow::Cow;
use std::fmt;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::{Problem, ProblemKind};

/// The detector is slow, so it reads this many bytes on each side of the first invalid UTF-8 byte.
const DETECTION_RADIUS: usize = 32 << 10;

/// Decodes a file in any encoding, and normalises its line endings to `\n`.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, ..) = detect_encoding(bytes).decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

pub fn detect_encoding(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    let Err(error) = str::from_utf8(bytes) else { return UTF_8 };
    let start = error.valid_up_to().saturating_sub(DETECTION_RADIUS);
    let end = bytes.len().min(error.valid_up_to() + DETECTION_RADIUS);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[start..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}

/// Describes text that [`decode`] may get wrong. Its file must not be rewritten without the user's consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EncodingGuess {
    encoding: &'static Encoding,
    /// The encoding that the byte order mark declares, or else UTF-8.
    expected: &'static Encoding,
    /// The first line that is invalid in `expected`, counted from 1.
    invalid_line: usize,
    first_non_ascii_line: usize,
}

/// Returns `None` if `bytes` is valid UTF-8, or valid in the encoding that its byte order mark declares.
pub fn find_encoding_guess(bytes: &[u8]) -> Option<EncodingGuess> {
    let (text, expected, has_errors) = UTF_8.decode(bytes);
    let find_line = |predicate: fn(char) -> bool| {
        let prefix = &text[..text.find(predicate).unwrap_or(0)];
        1 + prefix.replace("\r\n", "\n").matches(['\r', '\n']).count()
    };
    has_errors.then(|| EncodingGuess {
        encoding: detect_encoding(bytes),
        expected,
        invalid_line: find_line(|character| character == char::REPLACEMENT_CHARACTER),
        first_non_ascii_line: find_line(|character| !character.is_ascii()),
    })
}

impl EncodingGuess {
    pub fn to_warning(self) -> Problem {
        Problem::warning(ProblemKind::GuessedEncoding, self.describe_cause())
            .on_line(self.invalid_line)
    }

    fn describe_cause(self) -> String {
        let (expected, encoding) = (self.expected.name(), self.encoding.name());
        let effect = if self.encoding == self.expected {
            "the invalid bytes are decoded as U+FFFD".into()
        } else {
            let line = self.first_non_ascii_line;
            format!(
                "non-ASCII text, from line {line} on, is decoded as {encoding}, which is a guess"
            )
        };
        format!("not valid {expected}: {effect}; save the file as UTF-8")
    }
}

impl fmt::Display for EncodingGuess {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.to_warning().message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_windows_code_pages_and_names_the_guess() {
        for (encoding, line) in [
            (encoding_rs::WINDOWS_1250, "title Głęboka kopalnia. Górnicy czekają na ratunek"),
            (encoding_rs::WINDOWS_1252, "title Ann’s “Thé” – €9…"),
            (encoding_rs::WINDOWS_1252, "level Ann’s.mine"),
            (encoding_rs::WINDOWS_1252, "title Größe der Höhle"),
            (encoding_rs::WINDOWS_1252, "title Le café"),
            (encoding_rs::WINDOWS_1251, "title Глубокая шахта"),
            (encoding_rs::WINDOWS_1253, "title Το βαθύ ορυχείο"),
            (encoding_rs::SHIFT_JIS, "title ふかい鉱山の地図"),
        ] {
            let text = format!("winze-mine 1\r\n{line}");
            let bytes = encoding.encode(&text).0;
            assert_eq!(decode(&bytes), text.replace('\r', ""));
            let message = find_encoding_guess(&bytes).unwrap().to_string();
            assert!(message.starts_with("line 2: ") && message.contains("guess"), "{message}");
            assert!(message.contains(detect_encoding(&bytes).name()), "{message}");
        }
    }

    #[test]
    fn valid_unicode_is_not_a_guess() {
        let text = "\u{feff}title Łódź – Шахта 地図 \u{fffd}";
        let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [text.as_bytes(), &text.as_bytes()[3..], &utf16] {
            assert_eq!((&*decode(bytes), find_encoding_guess(bytes)), (&text[3..], None));
        }
    }

    #[test]
    fn reports_the_line_of_a_stray_byte_in_utf8() {
        for byte_order_mark in ["", "\u{feff}"] {
            let prefix = format!("{byte_order_mark}winze-mine 2\rtitle Łódź\r\n\n# Ann");
            let guess = find_encoding_guess(&[prefix.as_bytes(), b"\x92s\n"].concat()).unwrap();
            assert_eq!(
                (guess.to_warning().location.line, guess.first_non_ascii_line),
                (Some(4), 2)
            );
        }
    }
}
