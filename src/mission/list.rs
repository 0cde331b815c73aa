//! The `.mission` format: levels in order, each with its briefing. `docs/missions.md` describes it.

use winze_map::attachments::AttachmentKind;
use winze_map::{MAX_ERRORS, Problem, ProblemKind, limits, names, printable};

pub const SIGNATURE: &str = "winze-mission";
const VERSIONS: [&str; 2] = ["1", "2"];
const KEYWORDS: [&str; 9] =
    ["title", "author", "level", "secret", "briefing", "epilogue", "credits", "music", "kinds"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct List {
    pub title: String,
    pub author: String,
    pub levels: Vec<Listed>,
    pub ending: Ending,
    /// The names of files, or nothing. The music is for the levels that have none of their own.
    pub music: String,
    pub kinds: String,
    /// Those before the first level.
    pub comments: Vec<String>,
}

/// What is shown after the last level. Each line is a paragraph.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Ending {
    pub epilogue: String,
    pub credits: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listed {
    pub file: String,
    /// Each line is a paragraph.
    pub briefing: String,
    /// For a secret level, the number of the level that it follows.
    pub secret_from: Option<usize>,
    pub music: String,
    /// Those from its line to the next level.
    pub comments: Vec<String>,
}

/// The ordinary levels come first, and then the secret ones.
pub fn read(text: &str) -> Result<List, Vec<Problem>> {
    let mut list = read_as_listed(text)?;
    list.levels.sort_by_key(|level| level.secret_from.is_some());
    Ok(list)
}

/// The levels stay in the order of their lines.
pub fn read_as_listed(text: &str) -> Result<List, Vec<Problem>> {
    let syntax = |cause: &str| Problem::error(ProblemKind::Syntax, cause);
    let lines = (1..).zip(
        text.lines().map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{1a}')),
    );
    let mut comments = lines.clone().filter(|(_, line)| line.starts_with('#')).peekable();
    let mut records = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).map(
        |(number, line)| {
            let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            (number, keyword.to_ascii_lowercase(), rest.trim())
        },
    );
    match records
        .next()
        .map(|(number, keyword, rest)| (number, keyword == SIGNATURE, uncommented(rest)))
    {
        Some((_, true, version)) if VERSIONS.contains(&version) => {}
        Some((number, true, other)) => {
            let cause =
                format!("format version \"{other}\" is unknown; this Winze reads versions 1 and 2");
            return Err(vec![syntax(&cause).on_line(number)]);
        }
        Some((number, ..)) => {
            let cause = format!("a mission starts with `{SIGNATURE} 1`");
            return Err(vec![syntax(&cause).on_line(number)]);
        }
        None => return Err(vec![syntax("is empty")]),
    }
    let (mut list, mut errors) = (List::default(), Vec::new());
    for (number, keyword, rest) in records {
        while let Some((_, comment)) = comments.next_if(|&(line, _)| line < number) {
            list.add_comment(comment);
        }
        let Err(cause) = list.add(&keyword, rest) else { continue };
        errors.push(syntax(&cause).on_line(number));
        if errors.len() > MAX_ERRORS {
            break;
        }
        // A stand-in for a level that was refused keeps its briefing from being an error too.
        if list.levels.is_empty()
            && (keyword == "level" || names::nearest(&keyword, KEYWORDS) == Some("level"))
        {
            let _ = list.add("level", "refused");
        }
    }
    if errors.is_empty() && list.levels.is_empty() {
        errors.push(syntax("lists no level: add a line such as `level first.mine`"));
    }
    comments.for_each(|(_, comment)| list.add_comment(comment));
    if errors.is_empty() { Ok(list) } else { Err(errors) }
}

fn uncommented(text: &str) -> &str {
    let starts =
        text.match_indices('#').find(|&(index, _)| text[..index].ends_with(char::is_whitespace));
    starts.map_or(text, |(index, _)| text[..index].trim_end())
}

/// A name, which may be in quotes, and any comment after it.
fn file_name(text: &str) -> (&str, Option<&str>) {
    let bare = uncommented(text);
    let (name, rest) = names::split_quoted(text, &['#'])
        .unwrap_or((bare.trim_matches('"'), text[bare.len()..].trim()));
    (name, Some(rest).filter(|rest| !rest.is_empty()))
}

/// An empty line ends a paragraph.
fn add_line(text: &mut String, line: &str) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push(if line.is_empty() { '\n' } else { ' ' });
    }
    text.push_str(&printable(line));
}

impl List {
    /// Reading it back gives the same list, if its levels are in the order of their lines.
    pub fn to_text(&self) -> String {
        let line = |keyword: &str, rest: &str| {
            (!rest.trim().is_empty()).then(|| format!("{keyword} {}\n", printable(rest.trim())))
        };
        let file = |keyword, name: &str| {
            line(keyword, &format!("\"{name}\"")).filter(|_| !name.is_empty())
        };
        let paragraphs = |keyword, text: &str| {
            Vec::from_iter(text.lines().filter_map(|own| line(keyword, own)))
                .join(&format!("{keyword}\n"))
        };
        let comments =
            |comments: &[String]| String::from_iter(comments.iter().map(|own| format!("{own}\n")));
        let mut text = format!("{SIGNATURE} 2\n{}", comments(&self.comments));
        text.extend(
            [
                line("title", &self.title),
                line("author", &self.author),
                file("kinds", &self.kinds),
                file("music", &self.music),
            ]
            .into_iter()
            .flatten(),
        );
        for level in &self.levels {
            text.push('\n');
            text.extend(file(
                if level.secret_from.is_some() { "secret" } else { "level" },
                &level.file,
            ));
            text.extend(file("  music", &level.music));
            text += &(paragraphs("  briefing", &level.briefing) + &comments(&level.comments));
        }
        let ending = paragraphs("epilogue", &self.ending.epilogue)
            + &paragraphs("credits", &self.ending.credits);
        if ending.is_empty() { text } else { text + "\n" + &ending }
    }

    fn add_comment(&mut self, comment: &str) {
        self.levels
            .last_mut()
            .map_or(&mut self.comments, |level| &mut level.comments)
            .push(comment.into());
    }

    fn add(&mut self, keyword: &str, rest: &str) -> Result<(), String> {
        let ordinary = || self.levels.iter().filter(|level| level.secret_from.is_none()).count();
        match keyword {
            "title" if self.title.is_empty() => self.title = printable(rest),
            "author" if self.author.is_empty() => self.author = printable(rest),
            "title" | "author" => return Err(format!("{keyword} is given twice")),
            "briefing" => {
                let briefing = &mut self
                    .levels
                    .last_mut()
                    .ok_or("a briefing must follow the level that it is for")?
                    .briefing;
                add_line(briefing, rest);
            }
            "epilogue" => add_line(&mut self.ending.epilogue, rest),
            "credits" => add_line(&mut self.ending.credits, rest),
            "level" | "secret" => {
                let (file, comment) = file_name(rest);
                if file.is_empty() || file.contains(['/', '\\']) {
                    return Err(format!(
                        "expected the name of a file beside the mission, with no folder, and found \"{file}\""
                    ));
                } else if self.levels.len() == limits::LEVELS {
                    return Err(format!("a mission may have at most {} levels", limits::LEVELS));
                }
                let before = (keyword == "secret").then(|| {
                    ordinary()
                        .checked_sub(1)
                        .ok_or("a secret level must follow the level that leads to it")
                });
                self.levels.push(Listed {
                    file: file.into(),
                    secret_from: before.transpose()?,
                    comments: Vec::from_iter(comment.map(Into::into)),
                    ..Listed::default()
                });
            }
            "music" | "kinds" => {
                let ((file, comment), is_music) = (file_name(rest), keyword == "music");
                comment.into_iter().for_each(|comment| self.add_comment(comment));
                let (slot, kind, ending) = match self.levels.last_mut() {
                    Some(level) if is_music => (&mut level.music, AttachmentKind::Music, "an .ogg"),
                    None if is_music => (&mut self.music, AttachmentKind::Music, "an .ogg"),
                    _ => (&mut self.kinds, AttachmentKind::Kinds, "a .toml"),
                };
                if AttachmentKind::of(file) != Some(kind) {
                    return Err(format!(
                        "expected the name of {ending} file beside the mission, with no folder, and found \"{file}\""
                    ));
                } else if !std::mem::replace(slot, file.into()).is_empty() {
                    return Err(format!("{keyword} is given twice"));
                }
            }
            _ => return Err(names::not_one_of(keyword, &KEYWORDS)),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_of_version_1_is_read_whole() {
        let list = read(include_str!("../../tests/samples/version-1.mission")).unwrap();
        let levels: Vec<_> = list
            .levels
            .iter()
            .map(|level| (&level.file[..], &level.briefing[..], level.secret_from))
            .collect();
        assert_eq!(list.title, "A sample");
        assert_eq!(
            levels,
            [
                ("first one.mine", "Go in. Come out at door #2.", None),
                ("cinder-shaft", "", None),
                ("cave.rdl", "Hush.", Some(0))
            ]
        );
    }

    #[test]
    fn the_sample_of_version_2_is_read_whole() {
        let list = read(include_str!("../../tests/samples/version-2.mission")).unwrap();
        assert_eq!((list.levels.len(), &list.levels[0].briefing[..]), (1, "Go in."));
        assert_eq!(
            (&list.ending.epilogue[..], &list.ending.credits[..]),
            ("It is over. All of it.\nGo home.", "Made with the editor.")
        );
    }

    #[test]
    fn a_list_is_written_as_it_is_read_with_its_music_its_order_and_its_comments() {
        let text = "# Top\nwinze-mission 2\ntitle No. #1\nkinds own.toml\nmusic “all of it.ogg” # calm\nlevel a.mine\nbriefing One.\nbriefing\nbriefing Two.\n\
            secret \"b #2.mine\" # hidden\nmusic b.ogg\nlevel c.mine\nepilogue Over.\ncredits Ann\n# End";
        let list = read_as_listed(text).unwrap();
        assert_eq!(
            [&list.music, &list.kinds, &list.levels[1].music, &list.levels[2].music],
            ["all of it.ogg", "own.toml", "b.ogg", ""]
        );
        assert_eq!(read_as_listed(&list.to_text()).unwrap(), list);
        assert!(
            ["# Top", "# calm", "# hidden", "# End"].iter().all(|own| list.to_text().contains(own))
        );
    }

    #[test]
    fn a_name_may_be_quoted_and_an_empty_briefing_line_ends_a_paragraph() {
        let text = "winze-mission 1\nauthor Ann\nlevel \"Pit #2.mine\" # deep\nbriefing One\tgo,\n\
                    briefing two.\nbriefing\nbriefing\nbriefing Three.\nlevel ‘Ann’s.mine’\n\
                    level 'tis.mine";
        let list = read(text).unwrap();
        let files: Vec<_> = list.levels.iter().map(|level| &level.file[..]).collect();
        assert_eq!(files, ["Pit #2.mine", "Ann’s.mine", "'tis.mine"]);
        assert_eq!(
            (&list.author[..], &list.levels[0].briefing[..]),
            ("Ann", "One go, two.\nThree.")
        );
    }

    #[test]
    fn every_faulty_line_is_reported_and_none_that_only_follows_from_one() {
        let errors =
            read("winze-mission 1\nlevle a\nbriefing Go.\ntitel A\nlevel a/b").unwrap_err();
        let lines: Vec<_> = errors.iter().map(|error| error.location.line).collect();
        assert_eq!(lines, [Some(2), Some(4), Some(5)]);
    }

    #[test]
    fn a_fault_names_its_line() {
        for (line, cause) in [
            ("level ../a.mine", "with no folder"),
            ("briefing x", "must follow"),
            ("secret a", "must follow"),
            ("music a.mp3", "expected the name of an .ogg file"),
            ("kinds ../a.toml", "with no folder"),
            ("levl a", "did you mean \"level\"?"),
        ] {
            let fault = read(&format!("winze-mission 1\n\n{line}")).unwrap_err().remove(0).message;
            assert!(fault.starts_with("line 3: ") && fault.contains(cause), "{fault}");
        }
    }
}
