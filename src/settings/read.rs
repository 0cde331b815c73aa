//! Reads the settings file. Whatever is wrong in it costs only the value that it is in.

use strum::IntoEnumIterator;
use toml_edit::{Document, Item, TableLike};
use winze_map::names;

use super::{AXIS_OPTIONS, OPTIONS, Section, Setting, SettingValue, Settings, VERSION};
use crate::input::{Action, Control, Device, Input, Response, Slots};

pub(super) const BINDING_TABLES: [(&str, Device); 2] =
    [("keys", Device::Keyboard), ("pad", Device::Pad)];
/// Put before a line that is not TOML, to make a comment of it while the rest is read or changed.
pub(super) const SET_ASIDE: &str = "#\u{fffd}";
/// With more broken lines than this, it is some other file.
const MAX_BROKEN: usize = 200;

/// A line's number, and what is wrong there.
type Problems = Vec<(usize, String)>;

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.as_bytes()[..offset.min(text.len())].iter().filter(|&&byte| byte == b'\n').count()
}

/// The file as TOML, once the lines that are not have been set aside.
pub(super) fn parse(text: &str, problems: &mut Problems) -> Option<Document<String>> {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    for _ in 0..MAX_BROKEN {
        let text = lines.join("\n") + "\n";
        let error = match Document::parse(text.clone()) {
            Ok(document) => return Some(document),
            Err(error) => error,
        };
        // A bracket that is left open is found wanting only on a later line.
        let blamed = line_at(&text, error.span().map_or(0, |span| span.start)).min(lines.len());
        let is_live = |&index: &usize| !lines[index].starts_with(SET_ASIDE);
        let is_whole = |count: usize| Document::parse(lines[..count].join("\n")).is_ok();
        let first_broken = (0..blamed).rev().find(|&count| is_whole(count)).unwrap_or(0);
        let index = (first_broken..lines.len()).find(is_live)?;
        let shown: String = lines[index].trim().chars().take(60).collect();
        let is_bare_word = shown
            .split_once('=')
            .is_some_and(|(_, value)| value.trim().starts_with(char::is_alphabetic));
        let cause = if is_bare_word && !error.message().contains("duplicate") {
            "a word must stand in quotes"
        } else if shown.starts_with('[') {
            "the section's name is broken, so what follows it is misplaced"
        } else {
            error.message().trim()
        };
        problems.push((index + 1, format!("`{shown}` is ignored: {cause}")));
        lines[index].insert_str(0, SET_ASIDE);
    }
    None
}

/// Names match in any letter case, and with underscores or spaces for hyphens.
pub(super) fn plain(name: &str) -> String {
    name.trim().to_ascii_lowercase().replace(['_', ' '], "-")
}

impl Settings {
    /// Whether a text is a file of settings, perhaps a damaged one: it has one of their sections.
    pub fn are_in(text: &str) -> bool {
        let sections =
            text.lines().filter_map(|line| line.trim().strip_prefix('[')?.split_once(']'));
        sections.map(|(name, _)| plain(name)).any(|name| {
            let tables = BINDING_TABLES.iter().map(|table| table.0).chain(["axes"]);
            Section::iter().map(<&str>::from).chain(tables).any(|known| known == name)
        })
    }

    /// Also gives what is wrong, each with its line.
    pub fn from_text(text: &str) -> (Self, Vec<String>) {
        let mut reader = Reader { settings: Self::default(), problems: Vec::new(), text: "" };
        let document = parse(text, &mut reader.problems);
        match &document {
            Some(document) => {
                reader.text = document.raw();
                reader.each(document.as_table(), "", Reader::top_level);
            }
            None => reader.problems = vec![(1, "this is not a file of settings".into())],
        }
        reader.problems.sort_by_key(|&(line, _)| line);
        let describe = |(line, cause)| winze_map::printable(&format!("line {line}: {cause}"));
        (reader.settings, reader.problems.into_iter().map(describe).collect())
    }
}

struct Reader<'a> {
    settings: Settings,
    problems: Problems,
    text: &'a str,
}

impl Reader<'_> {
    /// Gives `read` each name and value of a table, and notes what it refuses.
    fn each(
        &mut self,
        table: &dyn TableLike,
        path: &str,
        mut read: impl FnMut(&mut Self, &str, &Item) -> Result<(), String>,
    ) {
        let mut seen = Vec::new();
        for (name, item) in table.iter() {
            let is_repeat = seen.contains(&plain(name));
            seen.push(plain(name));
            let result =
                if is_repeat { Err("is given twice".into()) } else { read(self, name, item) };
            if let Err(cause) = result {
                let span = table.key(name).and_then(|key| key.span()).or(item.span());
                let line = line_at(self.text, span.map_or(0, |span| span.start));
                self.problems.push((line, format!("{path}{name} {cause}")));
            }
        }
    }

    fn top_level(&mut self, name: &str, item: &Item) -> Result<(), String> {
        let (name, path) = (plain(name), format!("{name}."));
        let Some(table) = item.as_table_like() else {
            return match item.as_integer().or_else(|| item.as_str()?.parse().ok()) {
                Some(version @ 1..=VERSION) if name == "version" => {
                    self.settings.version = version;
                    Ok(())
                }
                _ if name == "version" => Err(format!(
                    "is not from 1 to {VERSION}; what this Winze knows of the file is used"
                )),
                _ => Err(misplaced(&name)),
            };
        };
        if let Some(section) = Section::iter().find(|section| <&str>::from(section) == name) {
            self.each(table, &path, |reader, key, item| {
                let is_it =
                    |option: &&Setting| option.section == section && option.key == plain(key);
                let option = OPTIONS.iter().find(is_it).ok_or_else(|| misplaced(&plain(key)))?;
                option.read(&mut reader.settings, item)
            });
        } else if let Some(&(_, device)) = BINDING_TABLES.iter().find(|table| table.0 == name) {
            self.each(table, &path, |reader, key, item| {
                let action: Action = plain(key).parse().map_err(|_| misplaced(&plain(key)))?;
                *reader.settings.input_settings.bindings.slots_mut(action, device) =
                    slots(item, device)?;
                Ok(())
            });
        } else if name == "axes" {
            self.each(table, &path, Self::axis);
        } else {
            let tables = BINDING_TABLES.map(|table| table.0).into_iter().chain(["axes"]);
            let hint = names::suggestion(&name, Section::iter().map(<&str>::from).chain(tables));
            return Err(format!("is not a section, and is ignored{hint}"));
        }
        Ok(())
    }

    fn axis(&mut self, name: &str, item: &Item) -> Result<(), String> {
        let control = name.parse().ok().filter(Control::is_axis).ok_or("is not an axis")?;
        let table =
            item.as_table_like().ok_or("should be like { dead-zone = 0.1, curve = 1.5 }")?;
        let mut response = Response::default_for(&control);
        self.each(table, &format!("axes.{name}."), |_, key, item| {
            let option = AXIS_OPTIONS.iter().find(|option| option.key == plain(key));
            option.ok_or("is not dead-zone, curve or inverted")?.read(&mut response, item)
        });
        self.settings.input_settings.responses.0.insert(control, response);
        Ok(())
    }
}

fn misplaced(key: &str) -> String {
    match OPTIONS.iter().find(|option| option.key == key) {
        Some(option) => format!("is ignored: it belongs under [{}]", <&str>::from(option.section)),
        None => {
            let hint = names::suggestion(key, OPTIONS.iter().map(|option| option.key));
            format!("is not a setting, and is ignored{hint}")
        }
    }
}

fn shown(item: &Item) -> String {
    let value = item.as_value().cloned().map(|value| value.decorated("", "").to_string());
    value.unwrap_or_else(|| "a table".into()).chars().take(40).collect()
}

fn slots(item: &Item, device: Device) -> Result<Slots, String> {
    let values: Vec<_> = match item.as_array() {
        Some(array) => array.iter().collect(),
        None => item.as_value().into_iter().collect(),
    };
    let refuse = |why: &str| format!("is {}: {why}; the usual is used", shown(item));
    if values.len() > 2 || item.as_value().is_none() {
        return Err(refuse("expected a list of at most two names"));
    }
    let mut slots = Slots::default();
    for (slot, value) in slots.iter_mut().zip(values) {
        let digit = || value.as_integer().map(|digit| digit.to_string());
        let name = value.as_str().map(str::to_owned).or_else(digit);
        let name = name.ok_or_else(|| refuse("expected names in quotes"))?;
        if !name.trim().is_empty() {
            let unknown = match device {
                Device::Keyboard => format!("no key is called \"{name}\""),
                Device::Pad => {
                    format!("\"{name}\" is no button, nor an axis with +, - or * after it")
                }
            };
            *slot = Some(Input::parse(device, &name).ok_or_else(|| refuse(&unknown))?);
        }
    }
    Ok(slots)
}

impl<T> Setting<T> {
    fn read(&self, holder: &mut T, item: &Item) -> Result<(), String> {
        let word = item.as_str().map(plain);
        let is_read = match self.value {
            SettingValue::Switch(value) => {
                let spelled = match word.as_deref() {
                    Some("true" | "on" | "yes") => Some(true),
                    Some("false" | "off" | "no") => Some(false),
                    _ => None,
                };
                item.as_bool().or(spelled).map(|read| *value(holder) = read)
            }
            SettingValue::Text(value, longest) => (item.as_str().map(str::trim))
                .filter(|text| text.chars().count() <= longest && !text.contains(char::is_control))
                .map(|read| *value(holder) = read.into()),
            SettingValue::Number(value, range) => (item.as_float())
                .or(item.as_integer().map(|whole| whole as f64))
                .or_else(|| word?.parse().ok())
                .map(|number| number as f32)
                .filter(|number| (range.least..=range.most).contains(number))
                .map(|read| *value(holder) = read),
            SettingValue::Choice { names, set, .. } => (names.iter())
                .position(|&name| Some(name) == word.as_deref())
                .map(|index| set(holder, index)),
        };
        is_read.ok_or_else(|| {
            format!("is {}: expected {}; the default is used", shown(item), self.expected())
        })
    }

    pub(super) fn expected(&self) -> String {
        match self.value {
            SettingValue::Switch(_) => "true or false".into(),
            SettingValue::Text(_, longest) => {
                format!("a text in quotes, of at most {longest} characters")
            }
            SettingValue::Number(_, range) => {
                format!("a number from {} to {}", range.least, range.most)
            }
            SettingValue::Choice { names, .. } => format!("one of \"{}\"", names.join("\", \"")),
        }
    }
}
