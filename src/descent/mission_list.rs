//! `.msn` and `.mn2` files: `key = value` lines, two of which announce a list of level files.

use winze_map::limits::LEVELS;
use winze_map::{FileKind, Problem, ProblemKind, names, printable};

const END_OF_FILE: char = '\x1a';

#[derive(Debug, Default)]
pub struct List {
    pub title: String,
    pub author: String,
    /// `type = anarchy`: the levels are for dogfights only.
    pub is_anarchy: bool,
    /// The names of files, or nothing.
    pub briefing: String,
    pub ending: String,
    /// It has a `.ham`. An empty name stands for the mission's own.
    pub more_robots: Option<String>,
    /// The ordinary levels in playing order, then the secret ones.
    pub levels: Vec<Listed>,
    /// What is not as it should be, with its line.
    pub warnings: Vec<Problem>,
}

#[derive(Debug, PartialEq)]
pub struct Listed {
    pub file: String,
    /// For a secret level, the first ordinary level whose secret exit leads here, counted from 0.
    pub secret_from: Option<usize>,
}

/// A line's number, and its text without its comment.
type Line<'a> = (usize, &'a str);

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let text = text.split(END_OF_FILE).next().unwrap_or_default();
    let uncommented = text.lines().map(str::trim).map(|line| {
        let after_name = names::split_quoted(line, &[',', ';']).map_or(line, |(_, rest)| rest);
        let comment = after_name.find(';').map_or(0, |at| after_name.len() - at);
        line[..line.len() - comment].trim_end()
    });
    (1..).zip(uncommented).filter(|(_, line)| !line.is_empty())
}

/// The key, in lower case, and the value.
fn setting(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once('=')?;
    Some((key.trim().to_ascii_lowercase(), value.trim()))
}

pub fn is_list(text: &str) -> bool {
    lines(text).any(|(_, line)| setting(line).is_some_and(|(key, _)| key == "num_levels"))
}

pub fn read(text: &str) -> Result<List, Vec<Problem>> {
    let (syntax, mut errors) =
        (|cause: &str| Problem::error(ProblemKind::Syntax, cause), Vec::new());
    let (mut list, mut lines) = (List::default(), lines(text).peekable());
    let (mut ordinary, mut secret) = (Vec::new(), Vec::new());
    while let Some((number, line)) = lines.next() {
        let Some((key, value)) = setting(line) else {
            let (file, _) = split_entry(line);
            if FileKind::of_name(file).is_some() && list.warnings.len() < LEVELS {
                list.warn(number, format!("{file} is ignored: no num_levels counts it"));
            }
            continue;
        };
        let entries = match key.as_str() {
            "num_levels" => &mut ordinary,
            "num_secrets" => &mut secret,
            "briefing" | "ending" => {
                *if key == "ending" { &mut list.ending } else { &mut list.briefing } = value.into();
                continue;
            }
            "type" => {
                let value = names::split_quoted(value, &[]).map_or(value, |quoted| quoted.0);
                list.is_anarchy = value.to_ascii_lowercase().starts_with("anarchy");
                continue;
            }
            "!ham" => {
                list.more_robots = Some(value.into());
                continue;
            }
            // The first letter says which game a mission is for.
            "name" | "xname" | "zname" | "!name" | "d2x-name" | "author" => {
                if key.starts_with(['x', 'z', '!']) {
                    list.more_robots.get_or_insert_default();
                }
                let field = if key == "author" { &mut list.author } else { &mut list.title };
                if field.is_empty() {
                    *field =
                        printable(names::split_quoted(value, &[]).map_or(value, |name| name.0));
                }
                continue;
            }
            _ => {
                // Missions have many other keys, which mean nothing here.
                if let Some(meant) = names::nearest(&key, ["num_levels", "num_secrets"])
                    && list.warnings.len() < LEVELS
                {
                    list.warn(number, format!("{key} is ignored; did you mean \"{meant}\"?"));
                }
                continue;
            }
        };
        let value = value.split_whitespace().next().unwrap_or_default();
        let Ok(count) = value.parse::<usize>() else {
            errors
                .push(syntax(&format!("{key} should be a count, not \"{value}\"")).on_line(number));
            continue;
        };
        // A list that is shorter than its count ends at the next key.
        let listed = std::iter::from_fn(|| lines.next_if(|(_, line)| !line.contains('=')));
        let before = entries.len();
        entries.extend(listed.take(count.min(LEVELS + 1)));
        let found = entries.len() - before;
        if found < count {
            list.warn(number, format!("{key} is {count}, but the list below it has only {found}"));
        }
        if ordinary.len() + secret.len() > LEVELS {
            return Err(vec![syntax(&format!("a mission may have at most {LEVELS} levels"))]);
        }
    }
    for (_, line) in &ordinary {
        list.levels.push(Listed { file: split_entry(line).0.into(), secret_from: None });
    }
    for line in secret {
        list.add_secret(line, ordinary.len());
    }
    if errors.is_empty() && list.levels.is_empty() {
        errors.push(syntax("lists no level: it needs a `num_levels = N` line, then N file names"));
    }
    if errors.is_empty() { Ok(list) } else { Err(errors) }
}

impl List {
    fn warn(&mut self, line: usize, cause: String) {
        self.warnings.push(Problem::warning(ProblemKind::Ignored, cause).on_line(line));
    }

    /// `ordinary` is how many ordinary levels there are.
    fn add_secret(&mut self, (number, line): Line, ordinary: usize) {
        let (file, rest) = split_entry(line);
        let word = rest.split(',').nth(1).and_then(|rest| rest.split_whitespace().next());
        let from = word.and_then(|word| word.parse::<usize>().ok());
        if !from.is_some_and(|from| (1..=ordinary).contains(&from)) {
            let effect = if from > Some(0) { "it is never reached" } else { "1 is taken" };
            let found = word.map_or("none".into(), |word| format!("\"{word}\""));
            let cause = format!(
                "the secret level {file} needs a comma and the number of the level that leads to it, \
                 from 1 to {ordinary}, and has {found}; {effect}"
            );
            self.warn(number, cause);
        }
        let secret_from = Some(from.unwrap_or(1).saturating_sub(1));
        self.levels.push(Listed { file: file.into(), secret_from });
    }
}

/// A level's file name, and what follows it: a secret level's number, or a remark.
fn split_entry(line: &str) -> (&str, &str) {
    if let Some(quoted) = names::split_quoted(line, &[',']) {
        return quoted;
    }
    let name = line.split(',').next().unwrap_or_default().trim_end();
    let after_extension =
        name.find('.').and_then(|dot| Some(dot + name[dot..].find(char::is_whitespace)?));
    line.split_at(after_extension.unwrap_or(name.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_come_in_order_with_secrets_last() {
        let text = "zname = X ;y\nnum_secrets=1\ns.rdl,2\nNUM_LEVELS = 3\t;three\na.rdl  first\n\n\
                    b.rdl;x\n\"c; 1.5, d.rdl\" ;z\nauthor=Z\ntype=normal\x1ac.rdl";
        let list = read(text).unwrap();
        let listed: Vec<_> = list.levels.iter().map(|l| (&l.file[..], l.secret_from)).collect();
        assert_eq!(
            listed,
            [("a.rdl", None), ("b.rdl", None), ("c; 1.5, d.rdl", None), ("s.rdl", Some(1))]
        );
        assert_eq!((&list.title[..], &list.author[..], list.warnings.len()), ("X", "Z", 0));
    }

    #[test]
    fn a_bad_count_names_its_line() {
        assert_eq!(
            read("\nnum_levels = two").unwrap_err()[0].message,
            "line 2: num_levels should be a count, not \"two\""
        );
    }

    #[test]
    fn what_is_ignored_gets_a_warning_with_its_line() {
        for (rest, warning) in [
            ("b.rdl", "line 3: b.rdl is ignored"),
            (
                "num_secrets = 2\ns.rdl,1",
                "line 3: num_secrets is 2, but the list below it has only 1",
            ),
            ("num_secrets = 1\ns.rdl,7", "from 1 to 1, and has \"7\"; it is never reached"),
            ("num_secrets = 1\ns.rdl,0", "has \"0\"; 1 is taken"),
            ("num_secrets = 1\ns.rdl,two", "has \"two\"; 1 is taken"),
            ("num_secrets = 1\ns.rdl", "line 4: the secret level s.rdl needs a comma"),
        ] {
            let warnings = read(&format!("num_levels = 1\na.rdl\n{rest}")).unwrap().warnings;
            assert!(
                matches!(&warnings[..], [one] if one.message.contains(warning)),
                "{warnings:?}"
            );
        }
    }
}
