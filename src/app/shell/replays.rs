//! Recording the games that are played, and watching them again.

use std::path::Path;
use std::sync::Arc;

use winze_map::tuning::TICK;
use winze_platform::storage;
use winze_sim::Outcome;
use winze_sim::playthrough::replay::{Entry, crash_journal};

use super::pages::Screen;
use super::web::PageRequest;
use super::{Play, Purpose, Role, Session, Shell};
use crate::app::loading::Loaded;
use crate::app::replays::{self, Shelf};
use crate::app::{Error, ReplayWriter, ViewerState, Viewing};
use crate::input::Context;
use crate::ui::{clock, timeline};

impl Shell {
    pub(super) fn record(&mut self, entries: Vec<Entry>) {
        for entry in entries {
            let files = &mut self.files;
            let run = files.recording.get_or_insert_with(|| ReplayWriter::of_run(&files.home));
            let results = Vec::from_iter(
                files
                    .asked_recording
                    .iter_mut()
                    .chain([run])
                    .map(|writer| writer.add(entry.clone())),
            );
            results.into_iter().for_each(|result| self.note_recording(result));
        }
    }

    fn note_recording(&mut self, result: Result<(), Error>) {
        if let Err(error) = result {
            self.tell(format!("The replay ends here. {error}"), true);
        }
    }

    /// Takes what single play has done. A test flight is not recorded.
    pub(super) fn record_play(&mut self) {
        let entries = self.activity.play_mut().map(|play| std::mem::take(&mut play.journal));
        self.record(entries.filter(|_| !self.activity.has_editor()).unwrap_or_default());
    }

    pub(super) fn flush_recordings(&mut self) {
        self.record_play();
        let writers = self.files.recording.iter_mut().chain(&mut self.files.asked_recording);
        Vec::from_iter(writers.map(ReplayWriter::flush))
            .into_iter()
            .for_each(|result| self.note_recording(result));
    }

    /// The next game is another run.
    pub(super) fn end_recording(&mut self) {
        self.flush_recordings();
        self.files.recording = None;
        crash_journal::clear();
    }

    /// For a level that has just ended.
    pub(super) fn offer_best_time(&mut self) {
        let (Some(play), Some(recording)) = (self.activity.play(), &mut self.files.recording)
        else {
            return;
        };
        let (game, best) = (play.game(), play.ghost.as_ref().map(|ghost| ghost.won_at));
        let won_at = (play.ended.unwrap_or(0.0) / TICK) as u64;
        let counts =
            game.mine().is_some() && game.outcome() == Some(Outcome::Won) && !game.is_aided();
        if counts && best.is_none_or(|best| won_at < best) {
            let kept = recording
                .keep_best(replays::best_path(&self.files.home, &play.playthrough), won_at);
            if let Some(best) = best {
                let (time, gain) = (clock(won_at as f32 * TICK), (best - won_at) as f32 * TICK);
                self.tell(
                    format!("A new best time: {time}, {gain:.1} s ahead of your ghost"),
                    false,
                );
            }
            self.note_recording(kept);
        }
    }

    pub(super) fn watch(&mut self, path: &Path) {
        match replays::read(path) {
            Ok(replay) => self.begin_session(Session::Replay(Box::new(Viewing::new(replay)))),
            Err(error) => self.report("IT CANNOT BE OPENED", error.lines()),
        }
    }

    pub(super) fn begin_session(&mut self, session: Session) {
        if self.activity.play().is_some_and(|play| play.unsaved_seconds > 0.0) {
            self.save_unasked();
        }
        self.end_recording();
        match &session {
            Session::Online(_) => self.open(Screen::Connecting),
            Session::Replay(viewing) => {
                viewing.replay.damage.iter().for_each(|cause| self.tell(cause, true))
            }
        }
        self.session = Some(session);
        self.run_replay(0.0);
    }

    pub(super) fn viewing(&mut self) -> Option<&mut Viewing> {
        if let Some(Session::Replay(viewing)) = &mut self.session { Some(viewing) } else { None }
    }

    pub(super) fn run_replay(&mut self, seconds: f32) {
        let (is_playing, is_loading) = (self.is_playing(), self.is_loading_game());
        let Some(Session::Replay(viewing)) = self.session.as_mut().filter(|_| !is_loading) else {
            return;
        };
        if let Some(tick) = viewing.lacks() {
            if let Some((playthrough, scenery)) = viewing.loaded_stage(tick) {
                let viewer_state = ViewerState::new(scenery, 0);
                return self.enter_replay(Ok(Loaded { playthrough, viewer_state, ghost: None }));
            }
            let replay = Arc::clone(&viewing.replay);
            return self.load("THE REPLAY", Purpose::Replay, async move || {
                replay.stage(tick).await.map_err(Error::Input)
            });
        }
        let Some(play) = self.activity.play_mut().filter(|_| is_playing) else { return };
        play.move_camera(seconds, &self.settings, &mut self.input.controls);
        if let Err(cause) = viewing.advance(seconds, play, &mut self.cues) {
            self.give_up_replay(vec![cause]);
        }
    }

    pub(super) fn enter_replay(&mut self, loaded: Result<Loaded, Error>) {
        let Some(Session::Replay(viewing)) = &mut self.session else { return };
        let Loaded { playthrough, mut viewer_state, .. } = match loaded {
            Ok(loaded) => loaded,
            Err(error) => return self.give_up_replay(error.lines()),
        };
        let earlier = self.activity.play().filter(|play| play.role == Role::ReplayViewer);
        viewer_state.viewer =
            earlier.map_or(viewing.replay.head.player, |play| play.viewer_state.viewer);
        let mut play = Play::remote(Role::ReplayViewer, playthrough, viewer_state, earlier);
        if let Err(cause) = viewing.enter(&mut play) {
            return self.give_up_replay(vec![cause]);
        }
        self.activity.start_playing(play);
        self.menus.screens.clear();
        self.input.controls.forget_presses();
    }

    fn give_up_replay(&mut self, causes: Vec<String>) {
        self.go_to_title();
        self.report("IT CANNOT BE WATCHED", causes);
    }

    /// The left button has gone down or up, or with `None` the pointer has moved.
    pub(super) fn drag_timeline(&mut self, button: Option<bool>) {
        let is_pointing = self.is_playing()
            && self.activity.play().is_some_and(|play| play.context() == Context::Watching);
        let point = self.input.pointer.map(|pixel| self.composer.ui.locate(pixel));
        let corner = self.composer.ui.corner();
        let Some((viewing, point)) = self.viewing().zip(point) else { return };
        viewing.untouched_for = 0.0;
        let is_held = button
            .map_or(viewing.is_dragged, |is_down| is_down && timeline::is_on_bar(corner, point));
        viewing.is_dragged = is_pointing && is_held;
        if viewing.is_dragged {
            viewing.seek(
                (timeline::fraction_at(corner, point) * viewing.replay.ticks() as f32) as u32,
            );
        }
    }

    /// Puts the replay that is being watched where no later run pushes it out, or downloads it.
    pub(super) fn keep_replay(&mut self, downloads: bool) {
        let Some(replay) = self.viewing().map(|viewing| Arc::clone(&viewing.replay)) else {
            return;
        };
        let name = replays::name_for(&replay.head);
        if downloads {
            return self.ask_page(PageRequest::Download(name, replay.bytes().into()));
        }
        let path = Shelf::Kept.folder(&self.files.home).join(name);
        match storage::write_in_folder(&path, replay.bytes()) {
            Ok(()) => self.tell(format!("Kept as {}", path.display()), false),
            Err(cause) => self.tell(Error::writing(&path)(cause), true),
        }
    }

    pub(super) fn list_replays(&self) -> Screen {
        use strum::IntoEnumIterator;
        Screen::Replays(Shelf::iter().map(|shelf| (shelf, shelf.list(&self.files.home))).collect())
    }

    pub(super) fn delete_replay(&mut self, path: &Path) {
        if let Err(cause) = storage::remove(path) {
            self.tell(format!("{}: cannot be deleted: {cause}", path.display()), true);
        }
        self.menus.screens.pop_if(|(screen, _)| matches!(screen, Screen::Replays(_)));
        self.open(self.list_replays());
    }
}
