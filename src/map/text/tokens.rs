//! Splits a line of a `.mine` file into tokens. A file name in double quotes is one token.

use std::borrow::Cow;

/// Whether `character` ends or splits an unquoted token.
fn is_delimiter(character: char) -> bool {
    character.is_whitespace() || "#=,".contains(character)
}

pub fn needs_quotes(file_name: &str) -> bool {
    file_name.contains(is_delimiter)
}

/// Formats `file_name` as one token.
pub fn quote(file_name: &str) -> Cow<'_, str> {
    if needs_quotes(file_name) { format!("\"{file_name}\"").into() } else { file_name.into() }
}

pub fn unquote(value: &str) -> &str {
    value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value)
}

/// Returns the name and the value of a `name=value` token, or `None` for a positional value.
pub fn split_option(token: &str) -> Option<(&str, &str)> {
    let index = token.bytes().position(|byte| byte == b'=').filter(|_| !token.starts_with('"'))?;
    Some((&token[..index], &token[index + 1..]))
}

/// Returns the length in bytes of the token at the start of `text`.
fn measure_token(text: &str) -> usize {
    let ends_token = |character: char| character.is_whitespace() || character == '#';
    let unquoted_length = text.find(ends_token).unwrap_or(text.len());
    let measure_quoted = || {
        let open = text[..unquoted_length].bytes().position(|byte| byte == b'"')?;
        let length = open + 1 + text[open + 1..].find('"')? + 1;
        let starts_value = open == 0 || text[..open].ends_with('=');
        (starts_value && text[length..].chars().next().is_none_or(ends_token)).then_some(length)
    };
    measure_quoted().unwrap_or(unquoted_length)
}

/// The tokens of a line, up to its comment.
pub struct Tokens<'a>(&'a str);

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str) -> Self {
        Self(line)
    }

    /// Skips the remaining tokens. Returns the comment with its `#`, or "" if there is none.
    pub fn into_comment(mut self) -> &'a str {
        self.by_ref().for_each(drop);
        self.0
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start();
        let (token, rest) = text.split_at(measure_token(text));
        self.0 = rest;
        (!token.is_empty()).then_some(token)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_value_is_one_token_and_unpaired_quote_is_literal() {
        for (line, expected_tokens, expected_comment) in [
            (r#"1 a="b #2.png" c=d # "e""#, &["1", r#"a="b #2.png""#, "c=d"][..], r#"# "e""#),
            (r#""a=b c.toml"#, &[r#""a=b"#, "c.toml"], ""),
            (r#"a="b.png c=d"e.png#f"#, &[r#"a="b.png"#, r#"c=d"e.png"#], "#f"),
        ] {
            assert_eq!(Vec::from_iter(Tokens::new(line)), expected_tokens);
            assert_eq!(Tokens::new(line).into_comment(), expected_comment);
        }
    }
}
