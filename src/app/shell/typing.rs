//! Typing and pasting in a menu or the chat, and copying from one.

use winze_net::Ticket;
use winze_sim::game::LONGEST_CHAT;

use super::Shell;
use super::pages::Screen;
use super::web::PageRequest;
use crate::input::Key;
use crate::settings::SettingValue;
use crate::ui::menu::Cursor;

/// In characters.
const LONGEST_NAME: usize = 28;
const LONGEST_SEED: usize = 12;
const LONGEST_TICKET: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum ClipboardRequest {
    Copy(String),
    /// The answer goes to [`Shell::paste`].
    Paste,
}

impl Shell {
    /// The letters that a key has made. They come before the key itself.
    pub fn type_text(&mut self, text: &str) {
        // A complete ticket has a checksum, which any further character would invalidate.
        let has_complete_ticket = matches!(
            self.menus.screens.last(),
            Some((Screen::Ticket { typed, .. }, _)) if typed.parse::<Ticket>().is_ok()
        );
        if !self.input.controls.holds_control_key() && !has_complete_ticket {
            self.add_text(text);
        }
    }

    /// A ticket takes the place of the one before.
    pub fn paste(&mut self, text: &str) {
        if let Some((Screen::Ticket { typed, .. }, _)) = self.menus.screens.last_mut() {
            typed.clear();
        }
        self.add_text(text);
    }

    fn add_text(&mut self, text: &str) {
        let is_seed = matches!(self.menus.screens.last(), Some((Screen::RandomMine { .. }, _)));
        let Some((typed, longest)) = self.typed() else { return };
        let fits =
            |letter: &char| if is_seed { letter.is_ascii_digit() } else { !letter.is_control() };
        typed.extend(text.chars().filter(fits).take(longest.saturating_sub(typed.chars().count())));
        if text.contains(|letter: char| !letter.is_control()) {
            self.show_first_match();
        }
    }

    /// What the topmost screen is having typed, and the most characters that it may have.
    pub(super) fn typed(&mut self) -> Option<(&mut String, usize)> {
        Some(match &mut self.menus.screens.last_mut()?.0 {
            Screen::Naming(text) => (text, LONGEST_NAME),
            Screen::RandomMine { seed, .. } => (seed, LONGEST_SEED),
            Screen::Browser(folder) => (&mut folder.filter, LONGEST_NAME),
            Screen::Ticket { typed, .. } => (typed, LONGEST_TICKET),
            Screen::Chat(text) => (text, LONGEST_CHAT),
            Screen::Typing(setting, text) => {
                let SettingValue::Text(_, longest) = setting.value else { return None };
                (text, longest)
            }
            _ => return None,
        })
    }

    /// False if it is not a key that edits what is being typed, nor one that the chat takes.
    pub(super) fn typing_key(&mut self, key: Key) -> bool {
        let is_paste = key == Key::V && self.input.controls.holds_control_key();
        let is_chat = matches!(self.menus.screens.last(), Some((Screen::Chat(_), _)));
        let Some((typed, _)) = self.typed() else { return false };
        match key {
            Key::Backspace => {
                typed.pop();
                self.show_first_match();
            }
            // A browser sends what is pasted by itself.
            _ if is_paste => self.input.clipboard = Some(ClipboardRequest::Paste),
            Key::Enter | Key::NumEnter if is_chat => {
                let text = std::mem::take(typed);
                self.online_mut().into_iter().for_each(|online| online.guest.say(&text));
                self.back();
            }
            Key::Escape if is_chat => self.back(),
            _ => return is_chat,
        }
        true
    }

    /// Puts the cursor of a list that is being filtered on the first match.
    fn show_first_match(&mut self) {
        if let Some((Screen::Browser(folder), cursor)) = self.menus.screens.last_mut() {
            *cursor = Cursor::on(folder.first_row());
        }
    }

    pub(super) fn copy(&mut self, text: String) {
        self.tell(format!("Copied: {text}"), false);
        self.ask_page(PageRequest::CopyText(text.clone()));
        self.input.clipboard = Some(ClipboardRequest::Copy(text));
    }
}
