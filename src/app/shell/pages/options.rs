//! The pages of settings.

use winze_map::printable;

use super::stored_files::stored_files_row;
use super::{MEDIUM, MenuAction, NARROW, Page, Row, Screen, Shell, WIDE, back, opens};
use crate::app::owned_data::described;
use crate::input::Device;
use crate::settings::{OPTIONS, Section, Setting, SettingValue};
use crate::ui::menu::Widget;

/// `holder` is a copy, because a dial reaches its value only to change it.
pub fn dial_row<T>(option: &Setting<T>, mut holder: T, on_choose: MenuAction) -> Row {
    let widget = match option.value {
        SettingValue::Switch(value) => {
            Widget::Choice(if *value(&mut holder) { "ON" } else { "OFF" }.into())
        }
        SettingValue::Choice { names, get, .. } => {
            Widget::Choice(names[get(&holder)].to_uppercase())
        }
        SettingValue::Text(value, _) => Widget::Plain(value(&mut holder).clone()),
        SettingValue::Number(value, range) => {
            let value = *value(&mut holder);
            let text = match value {
                0.0 => "OFF".into(),
                _ if range.is_percentage => format!("{:.0}%", value * 100.0),
                _ if range.step < 1.0 => format!("{value:.2}"),
                _ => format!("{value:.0}"),
            };
            Widget::Slider { fraction: (value - range.least) / (range.most - range.least), text }
        }
    };
    Row::new(&option.key.replace('-', " ").to_uppercase(), widget, on_choose).helped(option.help)
}

impl Shell {
    pub(super) fn option_row(&self, option: &'static Setting) -> Row {
        let mut settings = self.settings.clone();
        let on_choose = match option.value {
            SettingValue::Text(value, _) => {
                MenuAction::Open(Screen::Typing(option, value(&mut settings).clone()))
            }
            _ => MenuAction::Set(option),
        };
        dial_row(option, settings, on_choose)
    }

    /// `key` is one of [`OPTIONS`].
    pub(super) fn row_of_setting(&self, key: &str) -> Row {
        self.option_row(OPTIONS.iter().find(|option| option.key == key).unwrap_or(&OPTIONS[0]))
    }

    pub(super) fn typing_page(&self, option: &'static Setting, text: &str) -> Page {
        let done = MenuAction::SetText(option, text.into());
        let rows = [Row::new(text, Widget::Typing, done.clone()), Row::button("DONE", done)];
        let rows = rows.into_iter().chain(self.paste_row()).chain([back()]);
        Page::new(&option.key.replace('-', " ").to_uppercase(), MEDIUM, rows.collect())
            .prefaced(option.help)
    }

    /// A browser gives up its clipboard only to the keys.
    pub(super) fn paste_row(&self) -> Option<Row> {
        self.web.is_none().then(|| Row::button("PASTE", MenuAction::Paste))
    }

    pub(super) fn settings_page(&self) -> Page {
        let options = |label, section| opens(label, Screen::Options(section));
        let mut rows = vec![
            options("STEERING", Section::Steering)
                .helped("The mouse, inverting the pitch, and auto-level"),
            opens("KEYS", Screen::Bindings(Device::Keyboard)).helped("Bind keys and mouse buttons"),
            opens("GAMEPAD AND JOYSTICK", Screen::Bindings(Device::Pad))
                .helped("Bind buttons and axes"),
            opens("AXES", Screen::Axes)
                .helped("Dead zones, curves and inversion, with what each axis reads now"),
            options("GUNS", Section::Guns).helped("Which gun a pickup swaps to, if any"),
            options("COMFORT", Section::Comfort)
                .helped("Field of view, motion, flashes and captions"),
            options("DISPLAY", Section::Display)
                .helped("Fullscreen, brightness, the size of text, and speed"),
            options("SOUND", Section::Sound),
            options("NETWORK", Section::Network)
                .helped("Your name and colour, and a relay of your own"),
            options("DESCENT", Section::Descent).helped(
                "Its own pictures, robots and sounds, if you have the game or its shareware",
            ),
            options("GAME", Section::Game)
                .helped("Difficulty, how robots hunt, the ghost and the lessons"),
            back().helped(&match self.web {
                Some(_) => "Settings are kept in this browser".into(),
                None => {
                    format!("Settings are kept in {}", self.files.home.settings_file().display())
                }
            }),
        ];
        if self.web.is_some() {
            rows.insert(rows.len() - 1, stored_files_row());
        }
        Page::new("SETTINGS", NARROW, rows)
    }

    pub(super) fn options_page(&self, section: Section) -> Page {
        let options = OPTIONS.iter().filter(|option| option.section == section);
        Page::new(
            &<&str>::from(section).to_uppercase(),
            MEDIUM,
            options.map(|option| self.option_row(option)).chain([back()]).collect(),
        )
    }

    pub(super) fn descent_page(&self) -> Page {
        let is_offered = |option: &&Setting| {
            option.section == Section::Descent
                && !(self.web.is_some() && matches!(option.value, SettingValue::Text(..)))
        };
        let mut rows =
            Vec::from_iter(OPTIONS.iter().filter(is_offered).map(|option| self.option_row(option)));
        for (folder, holds) in &self.menus.usual_data {
            if self.settings.descent.folders().all(|own| own != folder) {
                let row = Row::button(
                    &format!("USE {}", holds.to_uppercase()),
                    MenuAction::UseData(folder.clone()),
                );
                rows.push(row.helped(&printable(&folder.display().to_string())));
            }
        }
        rows.extend(
            self.web.as_ref().map(|_| Row::button("CHOOSE ITS FILES", MenuAction::PickFiles)),
        );
        rows.push(back());
        let found = match described(&self.owned_data.library) {
            Some(holds) => format!("Found: {holds}."),
            None => "None of Descent's data is in use, and none is needed. If you have it, name it below, or drop its .hog, .pig and .ham files on the window.".into(),
        };
        Page::new("DESCENT", WIDE, rows).prefaced(&found)
    }

    pub(super) fn pitch_page(&self) -> Page {
        let is_inverted = self.settings.input_settings.invert_pitch;
        let [now, other] = if is_inverted { ["lowers", "lifts"] } else { ["lifts", "lowers"] };
        let rows = vec![
            Row::button("KEEP IT", MenuAction::InvertPitch(is_inverted))
                .helped(&format!("Pushing forward {now} the nose")),
            Row::button("INVERT IT", MenuAction::InvertPitch(!is_inverted))
                .helped(&format!("Pushing forward {other} the nose")),
        ];
        let question = format!(
            "Pushing the mouse or the stick forward, or the up key, {now} the ship's nose. Did that feel right? \
             You can change it later, under Settings, Steering."
        );
        Page::new("UP AND DOWN", MEDIUM, rows).prefaced(&question)
    }
}
