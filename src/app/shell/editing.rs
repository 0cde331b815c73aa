//! Going into the editor, out to try the map, and back.

use std::path::Path;

use winze_platform::clock;
use winze_sim::Rules;
use winze_sim::playthrough::Playthrough;

use super::activity::{Activity, Editing};
use super::pages::Screen;
use super::tasks::Destination;
use super::web::PageRequest;
use super::{Purpose, Shell};
use crate::app::editor_session::{EditorRequest, EditorSession, list_autosaves};

impl Shell {
    /// While the editor has the keys and the window.
    pub(super) fn active_editor(&mut self) -> Option<&mut EditorSession> {
        let is_active = self.is_editing();
        Some(&mut self.activity.editing_mut().filter(|_| is_active)?.session)
    }

    /// The editor's, even during a test flight.
    pub fn console(&mut self) -> Option<&mut winze_editor::Console> {
        Some(&mut self.activity.editing_mut()?.session.editor.console)
    }

    pub fn is_editing(&self) -> bool {
        matches!(self.activity, Activity::Editing(_))
            && self.menus.screens.is_empty()
            && self.loading.is_none()
    }

    pub(super) fn edit(&mut self, mut session: EditorSession) {
        session.editor.toolbar.is_in_browser = self.web.is_some();
        if let Some(workshop) = session.editor.document.workshop() {
            workshop.preview.library = self.owned_data.look().cloned();
        }
        // The flight behind the title may still have been on its way.
        self.loading = None;
        self.activity = Activity::Editing(Editing {
            session: Box::new(session),
            destination: Destination::ToTitle,
        });
        self.return_to_editor();
    }

    pub(super) fn open_editor_menu(&mut self) {
        self.open(Screen::Editor(list_autosaves(&self.files.home)));
    }

    pub(super) fn edit_autosave(&mut self, path: &Path) {
        match EditorSession::from_autosave(&self.files.home, path) {
            Ok(session) => self.edit(session),
            Err(error) => self.report("IT CANNOT BE OPENED", error.lines()),
        }
    }

    pub(super) fn return_to_editor(&mut self) {
        self.activity.end_test_flight();
        self.menus.screens.clear();
        self.notices = Default::default();
    }

    pub(super) fn run_editor(&mut self, seconds: f32) {
        let (size, ui_scale) = (self.composer.ui.size, self.settings.display.ui_scale);
        let request =
            self.active_editor().and_then(|session| session.advance(size, ui_scale, seconds));
        self.handle_request(request);
    }

    pub(super) fn close_editor(&mut self, destination: Destination) {
        self.return_to_editor();
        let Some(editing) = self.activity.editing_mut() else { return };
        editing.destination = destination;
        let request = editing.session.ask_to_close();
        self.handle_request(request);
    }

    fn handle_request(&mut self, request: Option<EditorRequest>) {
        let Some(Editing { session, destination }) = self.activity.editing_mut() else { return };
        match request {
            Some(EditorRequest::Play(mission, flight)) => {
                session.editor.console.held.clear();
                let rules = flight.rules(Rules { seed: clock::seed(), ..self.settings.rules });
                self.load("A TEST FLIGHT", Purpose::TestFlight, async move || {
                    let mut playthrough =
                        Playthrough::start_async(*mission, Some(0), rules).await?;
                    flight.equip(&mut playthrough.game);
                    Ok(playthrough)
                });
            }
            Some(EditorRequest::Download(files)) => files
                .into_iter()
                .for_each(|(name, bytes)| self.ask_page(PageRequest::Download(name, bytes))),
            Some(EditorRequest::Edit(next)) => self.edit(*next),
            Some(EditorRequest::Close) => {
                let destination = if self.began_at_title { *destination } else { Destination::Out };
                self.activity = Activity::Title;
                self.leave(destination);
            }
            // Once the question is answered and the editor stays, a request to quit is forgotten.
            None if session.editor.toolbar.dialog.is_none() => *destination = Destination::ToTitle,
            None => {}
        }
    }

    /// The key that starts a test flight ends it too, unless a binding is waiting for a key.
    pub(super) fn is_on_test_flight(&self) -> bool {
        matches!(self.activity, Activity::TestFlight(..))
            && !matches!(self.menus.screens.last(), Some((Screen::Capture { .. }, _)))
    }
}
