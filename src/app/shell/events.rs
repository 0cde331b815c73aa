//! Sends each key, and the mouse, to the game or to the topmost menu.

use glam::Vec2;
use winze_platform::storage;
use winze_scene::Cue;
use winze_scene::assets::Sound;

use super::pages::{MenuAction, Screen};
use super::tasks::Task;
use super::{Session, Shell};
use crate::app::saves::{self, Listed, Slot};
use crate::input::{Action, Context, Device, Group, Input, Key, Navigation};
use crate::ui::menu::{Cursor, Gesture, Page, Style};

/// A screen that play brings up by itself takes no click for this long, in seconds: it was meant as a shot.
pub const GUARD_TIME: f32 = 0.6;
/// A second click within this time, in seconds, is not the answer to what the first one asked.
const DOUBLE_CLICK: f32 = 0.35;

impl Shell {
    pub fn key(&mut self, key: Key, is_down: bool) {
        let actions = self.input.controls.key(&self.settings.input_settings, key, is_down);
        if self.is_editing() {
            return self.act(&Vec::from_iter(
                actions
                    .into_iter()
                    .filter(|action| matches!(action, Action::Screenshot | Action::Fullscreen)),
            ));
        } else if is_down && key == Key::F2 && self.is_on_test_flight() && self.loading.is_none() {
            return self.return_to_editor();
        }
        if key == Key::LeftButton {
            self.drag_timeline(Some(is_down));
        }
        if !is_down {
            return self.menus.screens.iter_mut().for_each(|(_, cursor)| cursor.let_go());
        }
        self.input.device = Device::Keyboard;
        if !self.is_loading_game() && self.typing_key(key) {
            return;
        }
        let clicks_row = key == Key::LeftButton && self.points_at_row();
        match self.menus.screens.last().map(|(screen, _)| screen) {
            _ if self.is_loading_game() => {}
            None if key == Key::Escape => self.act(&[Action::Menu]),
            None => self.act(&actions),
            Some(Screen::Capture { .. }) if key == Key::Escape => self.back(),
            Some(Screen::Capture { .. })
                if key == Key::LeftButton && self.menus.age < DOUBLE_CLICK => {}
            Some(Screen::Capture { .. }) if clicks_row => self.back(),
            Some(Screen::Capture { device: Device::Keyboard, .. }) => self.bind(Input::Key(key)),
            Some(Screen::Capture { .. }) => self.back(),
            Some(_) => {
                if !self.menu_key(key) {
                    self.act(&actions);
                }
            }
        }
    }

    /// A key that the system repeats because it is held.
    pub fn repeat_key(&mut self, key: Key) {
        if key == Key::Backspace && self.typing_key(key) {
            return;
        }
        // A key that is still held from the flight is not meant for what has interrupted that.
        let is_asked = self.menus.screens.last().is_some_and(|(screen, _)| !screen.comes_unasked());
        if is_asked && Navigation::of_key(key).is_some_and(Navigation::repeats) {
            self.menu_key(key);
        }
    }

    pub(super) fn points_at_row(&mut self) -> bool {
        let (point, corner) = (
            self.input.pointer.map(|pixel| self.composer.ui.locate(pixel)),
            self.composer.ui.corner(),
        );
        self.settled_page()
            .zip(point)
            .is_some_and(|((page, cursor), point)| cursor.is_over_row(&page, corner, point))
    }

    /// False if menus have no use for the key.
    fn menu_key(&mut self, key: Key) -> bool {
        let is_cards = self.page().is_some_and(|page| page.style == Style::Cards);
        let is_guarded = self.menus.age < GUARD_TIME
            && self.menus.screens.first().is_some_and(|(screen, _)| screen.comes_unasked());
        let under_cursor = self
            .settled_page()
            .and_then(|(mut page, cursor)| page.rows[cursor.row()?].on_choose.take());
        let can_clear = self.points_at_row()
            && matches!(
                under_cursor,
                Some(
                    MenuAction::Bind(..)
                        | MenuAction::Load(_)
                        | MenuAction::SaveOver(_)
                        | MenuAction::OpenKept(_)
                        | MenuAction::StoredFile(_)
                        | MenuAction::Watch(_)
                )
            );
        match (key, self.typed()) {
            (Key::RightButton, _) if can_clear => self.navigate(Navigation::Clear),
            (_, Some(_))
                if key < Key::LeftButton
                    && !matches!(
                        key,
                        Key::Enter
                            | Key::NumEnter
                            | Key::Escape
                            | Key::Up
                            | Key::Down
                            | Key::Left
                            | Key::Right
                            | Key::PageUp
                            | Key::PageDown
                            | Key::Delete
                    ) => {}
            _ if is_guarded && key != Key::Enter && key != Key::Escape => {}
            (Key::LeftButton, _) => {
                let point = self.input.pointer.map(|pixel| self.composer.ui.locate(pixel));
                self.work_menu(|cursor, page, corner| cursor.click(page, corner, point?));
            }
            (Key::WheelUp | Key::WheelDown, _) => self.work_menu(|cursor, page, corner| {
                cursor.scroll(page, corner, if key == Key::WheelUp { -2 } else { 2 });
                None
            }),
            _ if is_cards && key.digit_index().is_some_and(|index| index < 4) => {
                self.work_menu(|cursor, _, _| {
                    *cursor = Cursor::on(key.digit_index()?);
                    Some(Gesture::Press(0))
                })
            }
            _ => {
                return Navigation::of_key(key)
                    .map(|navigation| self.navigate(navigation))
                    .is_some();
            }
        }
        true
    }

    /// `counts` runs right and down.
    pub fn move_mouse(&mut self, counts: Vec2) {
        if let Some(play) =
            self.activity.play().filter(|play| self.is_playing() && play.takes_mouse())
        {
            self.input.controls.move_mouse(&self.settings.input_settings, play.context(), counts);
        }
    }

    pub fn point_at(&mut self, pixel: Vec2) {
        let point = self.composer.ui.locate(pixel);
        if self.input.pointer.replace(pixel) != Some(pixel) {
            self.drag_timeline(None);
            self.work_menu(|cursor, page, corner| cursor.point(page, corner, point));
        }
    }

    /// Losing the focus also lets go of every key, whose release would be missed.
    pub fn focus(&mut self, has_focus: bool) {
        self.input.has_focus = has_focus;
        if !has_focus {
            self.input.controls.release_keys(&self.settings.input_settings);
            for (_, cursor) in &mut self.menus.screens {
                cursor.let_go();
            }
            self.pause();
        }
    }

    pub fn pause(&mut self) {
        if self.is_playing() {
            self.open(Screen::Pause);
        }
    }

    pub(super) fn act(&mut self, actions: &[Action]) {
        let context = self.activity.play().filter(|_| self.is_playing()).map(|play| play.context());
        let works = |action: &&Action| {
            context.map_or(action.group() == Group::General, |context| action.works_in(context))
        };
        for &action in actions.iter().filter(works) {
            let (aspect, has_editor) = (self.composer.ui.aspect(), self.activity.has_editor());
            let (is_remote, is_online) = (self.session.is_some(), self.is_online());
            if let (Some(Session::Replay(viewing)), Some(play)) =
                (&mut self.session, self.activity.play())
                && context.is_some()
                && viewing.act(action, play)
            {
                continue;
            }
            match (action, context, self.activity.play_mut()) {
                (Action::Chat, Some(_), _) if is_online => self.open(Screen::Chat(String::new())),
                (Action::QuickSave | Action::QuickLoad, ..) if is_remote => {}
                (Action::Menu | Action::Fire | Action::Missile, Some(_), Some(play))
                    if play.has_departed() && !play.is_over() =>
                {
                    play.skip_departure()
                }
                (Action::Menu, Some(Context::Automap), Some(play)) => {
                    play.act(Action::Automap, aspect)
                }
                (Action::Menu, Some(_), _) => self.pause(),
                (Action::Menu, ..) => self.back(),
                (Action::Help, ..)
                    if matches!(self.menus.screens.last(), Some((Screen::Help, _))) =>
                {
                    self.back()
                }
                (Action::Help, ..) => self.open(Screen::Help),
                (Action::QuickSave | Action::QuickLoad, ..) if has_editor => {}
                (Action::QuickSave, _, Some(_)) => self.files.tasks.push(Task::Save(Slot::Quick)),
                (Action::QuickLoad, ..) => self.quick_load(),
                (Action::Screenshot, ..) => self.files.tasks.push(Task::Screenshot),
                (Action::Fullscreen, ..) => self.settings.display.fullscreen ^= true,
                (Action::BirdsEye, Some(_), Some(play)) if play.has_record_at_stake() => {
                    self.open(Screen::BirdsEyeWarning)
                }
                (_, Some(_), Some(play)) => play.act(action, aspect),
                _ => {}
            }
        }
        if context.is_some() && context != self.activity.play().map(|play| play.context()) {
            self.input.controls.forget_presses();
        }
    }

    fn quick_load(&mut self) {
        match Slot::Quick.path(&self.files.home, None) {
            path if storage::exists(&path) => {
                let saves = saves::list(&self.files.home);
                let is_damaged =
                    saves.iter().any(|save| save.path == path && save.refusal.is_some());
                let is_spare = |save: &Listed| {
                    save.is_previous
                        && save.path.with_extension("") == path
                        && save.refusal.is_none()
                };
                match saves.into_iter().find(is_spare).filter(|_| is_damaged) {
                    Some(save) => self.open(Screen::Confirm {
                        question: "The quick save cannot be read. The one before it is whole."
                            .into(),
                        answer: "LOAD THAT ONE",
                        on_choose: Box::new(MenuAction::Load(save)),
                    }),
                    None => self.resume(&path),
                }
            }
            _ => {
                let key = self.composer.ui.legend.name(Action::QuickSave);
                self.tell(format!("There is no quick save yet. {key} makes one"), false);
            }
        }
    }

    pub(super) fn navigate(&mut self, navigation: Navigation) {
        match navigation {
            Navigation::Back => self.back(),
            _ => self.work_menu(|cursor, page, corner| cursor.navigate(page, corner, navigation)),
        }
    }

    /// Lets `work` move the topmost menu's cursor, and does what it says has been done.
    fn work_menu(
        &mut self,
        work: impl FnOnce(&mut Cursor, &Page<MenuAction>, Vec2) -> Option<Gesture>,
    ) {
        let Some((mut page, mut cursor)) = self.settled_page().filter(|_| !self.is_loading_game())
        else {
            return;
        };
        let before = (cursor.row(), self.settings.clone());
        let gesture = work(&mut cursor, &page, self.composer.ui.corner());
        if let Some((_, top)) = self.menus.screens.last_mut() {
            *top = cursor;
        }
        let on_choose = cursor.row().and_then(|row| page.rows[row].on_choose.take());
        let is_press = matches!(gesture, Some(Gesture::Press(_))) && on_choose.is_some();
        if let Some((action, gesture)) = on_choose.zip(gesture) {
            self.perform(action, gesture);
        }
        if is_press || before.1 != self.settings {
            self.cues.push(Cue::new(Sound::Blip, 0.25, 1.5));
            self.files.settings_age = 0.0;
        } else if before.0 != cursor.row() {
            self.cues.push(Cue::new(Sound::Blip, 0.1, 1.0));
        }
    }
}
