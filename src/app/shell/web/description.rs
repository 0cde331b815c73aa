//! The text that a screen reader is given for the canvas.

use crate::app::shell::Shell;
use crate::input::Context;

#[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code))]
impl Shell {
    /// Describes the menu or the activity, followed by the current notice and the newest chat line.
    pub fn describe(&mut self) -> String {
        let editor_status =
            self.active_editor().map(|session| session.editor.toolbar.news.0.clone());
        let notice = self.notices.shown().map(|notice| notice.text.clone());
        let chat_line = self.online().and_then(|online| online.chat.newest());
        let chat_line = chat_line.map(|line| line.to_string());
        let parts = [Some(self.describe_activity()), editor_status, notice, chat_line];
        Vec::from_iter(parts.into_iter().flatten().filter(|part| !part.is_empty())).join(". ")
    }

    fn describe_activity(&mut self) -> String {
        if let Some(loading) = self.loading.as_ref().filter(|_| self.is_loading_game()) {
            return format!("Loading: {}", loading.name);
        }
        match (self.settled_page(), self.activity.play()) {
            (Some((page, cursor)), _) => page.describe(&cursor),
            (None, Some(play)) => {
                let verb = if play.role.only_watches() { "Watching" } else { "Playing" };
                let view = if play.context() == Context::Automap { ", in the automap" } else { "" };
                format!("{verb}: {}{view}", play.game().level().map().title())
            }
            (None, None) => "The editor".into(),
        }
    }
}
