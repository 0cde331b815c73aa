//! Writes the settings file: a whole one, or only what has changed in one that is there.

use std::fmt::Write;

use strum::IntoEnumIterator;
use toml_edit::{Array, InlineTable, Item, Value};

use super::read::{BINDING_TABLES, SET_ASIDE, parse, plain};
use super::{AXIS_OPTIONS, OPTIONS, Setting, SettingValue, Settings};
use crate::input::{Action, Control};

/// A line of the file.
struct Entry {
    section: &'static str,
    key: String,
    value: Value,
    comment: String,
}

impl<T> Setting<T> {
    fn value(&self, holder: &mut T) -> Value {
        match self.value {
            SettingValue::Switch(value) => (*value(holder)).into(),
            SettingValue::Text(value, _) => value(holder).as_str().into(),
            // By way of its shortest text, so that 0.1 is not written as 0.10000000149.
            SettingValue::Number(value, _) => value(holder).to_string().parse().unwrap_or(0.into()),
            SettingValue::Choice { names, get, .. } => names[get(holder)].into(),
        }
    }
}

impl Settings {
    fn entries(&self) -> Vec<Entry> {
        let (input_settings, mut holder) = (&self.input_settings, self.clone());
        let options = OPTIONS.iter().map(|option| Entry {
            section: option.section.into(),
            key: option.key.into(),
            value: option.value(&mut holder),
            comment: format!("{}.\n# It is {}.", option.help, option.expected()),
        });
        let bindings = BINDING_TABLES.into_iter().flat_map(|(section, device)| {
            Action::iter().map(move |action| {
                let slots = input_settings.bindings.slots(action, device);
                let used = slots.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
                let name =
                    |slot: &Option<_>| slot.as_ref().map_or(String::new(), ToString::to_string);
                let value = Value::Array(slots[..used].iter().map(name).collect::<Array>());
                Entry { section, key: <&str>::from(action).into(), value, comment: String::new() }
            })
        });
        let joysticks = input_settings
            .responses
            .0
            .keys()
            .filter(|axis| !Control::pad_axes().any(|own| own == **axis));
        let axes = Control::pad_axes().chain(joysticks.cloned()).map(|axis| {
            let mut response = input_settings.responses.of(&axis);
            let values =
                AXIS_OPTIONS.iter().map(|option| (option.key, option.value(&mut response)));
            let value = Value::InlineTable(values.collect::<InlineTable>());
            Entry { section: "axes", key: axis.to_string(), value, comment: String::new() }
        });
        options.chain(bindings).chain(axes).collect()
    }

    pub fn to_text(&self) -> String {
        let mut text = format!(
            "# Winze's settings. The game changes only the values that you change in its menus.\nversion = {}\n",
            self.version
        );
        for entries in self.entries().chunk_by(|a, b| a.section == b.section) {
            let _ = write!(text, "\n[{}]\n{}", entries[0].section, preamble(entries[0].section));
            for Entry { key, value, comment, .. } in entries {
                if !comment.is_empty() {
                    let _ = writeln!(text, "# {comment}");
                }
                let _ = writeln!(text, "{} = {value}", toml_edit::Key::new(key));
            }
        }
        text
    }

    /// `text` with the values in which these settings differ from `before`. All else stays as it was
    /// typed: comments, bad values, and lines that are not TOML. `None` if it is some other file.
    pub fn amend(&self, before: &Self, text: &str) -> Option<String> {
        let (mut document, old) = (parse(text, &mut Vec::new())?.into_mut(), before.entries());
        let is_changed = |entry: &Entry| {
            !old.iter().any(|old| {
                (old.section, &old.key, old.value.to_string())
                    == (entry.section, &entry.key, entry.value.to_string())
            })
        };
        let changed: Vec<Entry> = self.entries().into_iter().filter(is_changed).collect();
        for Entry { section, key, value, .. } in &changed {
            let spelled = |table: &dyn toml_edit::TableLike, name: &str| {
                let found = table.iter().find(|(typed, _)| plain(typed) == plain(name));
                found.map_or(name, |(typed, _)| typed).to_owned()
            };
            let section = spelled(document.as_table(), section);
            if !document.get(&section).is_some_and(Item::is_table_like) {
                document.insert(&section, toml_edit::table());
            }
            let table = document.get_mut(&section)?.as_table_like_mut()?;
            let item = table.entry(&spelled(table, key)).or_insert(Item::None);
            replace_value(item, value.clone());
        }
        if self.version != before.version {
            let mut keys = document.iter_mut();
            if let Some((_, item)) = keys.find(|(key, _)| plain(key) == "version") {
                replace_value(item, self.version.into());
            }
        }
        // A broken line stays broken, unless its value has now been given anew.
        let restore = |line: &str| match line.strip_prefix(SET_ASIDE) {
            Some(broken) => {
                let name = plain(broken.split(['=', ':']).next().unwrap_or_default());
                let is_replaced = changed.iter().any(|entry| entry.key == name);
                format!("{}{broken}\n", if is_replaced { "# " } else { "" })
            }
            None => format!("{line}\n"),
        };
        Some(document.to_string().lines().map(restore).collect())
    }
}

/// The comment and the spaces round the old value stay.
fn replace_value(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

fn preamble(section: &str) -> &'static str {
    match section {
        "keys" => {
            "# Up to two for each action. A key is named for what a US keyboard has in its place.\n"
        }
        "pad" => {
            "# An axis ends in + or - for one half of it, or * for the whole of a throttle.\n\
             # A joystick's control has its name in front, as in \"T.16000M: axis-0+\".\n"
        }
        _ => "",
    }
}
