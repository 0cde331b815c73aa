//! What the shell writes: saves, screenshots and settings.

use std::task::{Poll, ready};

use glam::UVec2;
use winze_platform::IS_BROWSER;
use winze_platform::jobs::{self, Job};
use winze_platform::storage::{self, write_in_folder};
use winze_scene::Frame;
use winze_scene::assets::Picture;
use winze_sim::playthrough::replay::crash_journal;
use winze_sim::playthrough::save::Summary;
use winze_sim::playthrough::{Next, Playthrough};

use super::pages::Screen;
use super::web::PageRequest;
use super::{Activity, Role, Session, Shell};
use crate::app::saves::{self, Slot};
use crate::app::{Error, FrameComposer, Home, ReplayWriter, Trace};
use crate::settings::Settings;

/// Settings are written this long after their last change, in seconds, and not at each step of a slider.
pub const SETTINGS_DELAY: f32 = 0.5;
/// Seconds of play between the saves that guard against a crash or a power cut.
const AUTOSAVE_INTERVAL: f32 = 60.0;
const THUMBNAIL: UVec2 = UVec2::new(384, 216);

/// Draws a frame at a size, if the graphics adapter is working. In a browser that takes a few frames.
pub type FrameCapture<'a> = &'a mut dyn FnMut(&Frame, UVec2) -> Poll<Option<Picture>>;

/// What waits until the graphics adapter is at hand.
#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Save(Slot),
    Screenshot,
    /// Saves, and only if that works goes on.
    Leave(Destination),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    ToTitle,
    Out,
}

/// A save that is being written.
struct Saving {
    job: Job<Result<(), Error>>,
    /// `None` for one that nobody has asked for.
    task: Option<Task>,
}

/// The user's files, and what is on its way to them.
pub struct UserFiles {
    pub home: Home,
    /// The settings as they were when their file was last read or written.
    pub stored_settings: Settings,
    /// Seconds since a setting last changed.
    pub settings_age: f32,
    pub tasks: Vec<Task>,
    saving: Option<Saving>,
    pub trace: Option<Trace>,
    /// That of this run, and the one that `--record` has asked for.
    pub recording: Option<ReplayWriter>,
    pub asked_recording: Option<ReplayWriter>,
}

impl UserFiles {
    pub fn new(home: Home, settings: &Settings, trace: Option<Trace>) -> Self {
        Self {
            home,
            stored_settings: settings.clone(),
            settings_age: 0.0,
            tasks: Vec::new(),
            saving: None,
            trace,
            recording: None,
            asked_recording: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.tasks.is_empty() || self.saving.is_some()
    }
}

impl Shell {
    /// A desktop does them all at once. A browser does what it can without waiting.
    pub fn run_tasks(&mut self, capture: FrameCapture) {
        loop {
            if let Some(saving) = &self.files.saving {
                let is_needed = saving.task.is_some() || !self.files.tasks.is_empty();
                if !saving.job.is_finished() && (IS_BROWSER || !is_needed) {
                    return;
                }
                self.finish_saving();
            }
            let Some(task) = self.files.tasks.first().cloned() else { return };
            // The time that it takes is not the player's to lose.
            self.activity.stop_clock();
            if self.begin(task, capture).is_pending() {
                return;
            }
            self.files.tasks.remove(0);
        }
    }

    fn begin(&mut self, task: Task, capture: FrameCapture) -> Poll<()> {
        let slot = match &task {
            Task::Save(slot) => slot.clone(),
            Task::Leave(_) => Slot::Left,
            Task::Screenshot => return self.screenshot(capture),
        };
        let picture = if self.has_game_to_save() { ready!(self.thumbnail(capture)) } else { None };
        match self.start_saving(&slot, picture) {
            Some(job) => self.files.saving = Some(Saving { job, task: Some(task) }),
            None => self.conclude(Some(task), Ok(false)),
        }
        Poll::Ready(())
    }

    pub(super) fn finish_saving(&mut self) {
        if let Some(Saving { job, task }) = self.files.saving.take() {
            self.conclude(task, written(job));
        }
    }

    /// `saved` is false if there was no game that could be gone on with.
    fn conclude(&mut self, task: Option<Task>, saved: Result<bool, Error>) {
        match (task, saved) {
            (Some(Task::Leave(destination)), Ok(_)) => self.leave(destination),
            (Some(Task::Leave(destination)), Err(error)) => {
                crate::app::print_error(&error);
                self.open(Screen::NotSaved { cause: error.to_string(), destination });
            }
            (_, Err(error)) => self.tell(format!("Not saved. {error}"), true),
            (_, Ok(false)) if self.session.is_some() => {}
            (_, Ok(false)) => self.tell("A game that is lost is not saved", false),
            (Some(Task::Save(slot)), Ok(true)) if slot != Slot::Auto => {
                self.tell(format!("Saved: {}", slot.name()), false)
            }
            (_, Ok(true)) => {}
        }
        if matches!(
            self.menus.screens.last(),
            Some((Screen::Load | Screen::Save | Screen::Download, _))
        ) {
            self.menus.saves = saves::list(&self.files.home);
        }
    }

    pub(super) fn leave(&mut self, destination: Destination) {
        self.store_settings();
        match destination {
            Destination::ToTitle => self.go_to_title(),
            Destination::Out => self.quit = true,
        }
    }

    /// The window has been asked to close. If the game cannot be saved, the second time does it.
    pub fn close(&mut self) {
        match self.menus.screens.last() {
            _ if self.activity.has_editor() => self.close_editor(Destination::Out),
            Some((Screen::NotSaved { .. }, _)) => self.leave(Destination::Out),
            _ => self.files.tasks.push(Task::Leave(Destination::Out)),
        }
    }

    /// Saves as quitting does, when the system ends the program and nothing can be asked.
    pub fn shut_down(&mut self, capture: FrameCapture) -> Result<(), Error> {
        self.keep_work(capture).map(drop)
    }

    /// True if there was a game to save.
    fn keep_work(&mut self, capture: FrameCapture) -> Result<bool, Error> {
        self.store_settings();
        self.flush_recordings();
        match self.activity.editing_mut() {
            Some(editing) => {
                editing.session.keep_copy();
                Ok(false)
            }
            None => {
                self.finish_saving();
                let picture = match self.has_game_to_save().then(|| self.thumbnail(capture)) {
                    Some(Poll::Ready(picture)) => picture,
                    _ => None,
                };
                self.start_saving(&Slot::Left, picture).map_or(Ok(false), written)
            }
        }
    }

    /// Saves what can be before the program ends on a fault, and says how that went.
    pub fn rescue(&mut self) -> String {
        match self.keep_work(&mut |_, _| Poll::Ready(None)) {
            Ok(false) if self.activity.has_editor() => {
                ". Open the same map in the editor again, and your unsaved work will be back".into()
            }
            Ok(true) => ". The game has been saved: start Winze again, and choose Continue".into(),
            Ok(false) if crash_journal::is_tick_incomplete() => {
                ". The last save is unchanged: start Winze again, and choose Continue".into()
            }
            Ok(false) => String::new(),
            Err(error) => format!(". The game could not be saved: {error}"),
        }
    }

    /// Saves now and then in a job, with no picture, so that play is not held up.
    pub(super) fn autosave(&mut self, seconds: f32) {
        let Activity::Playing(play) = &mut self.activity else { return };
        play.unsaved_seconds += seconds;
        if play.unsaved_seconds >= AUTOSAVE_INTERVAL && play.ended.is_none() {
            self.save_unasked();
        }
    }

    /// A tab that is out of sight may be closed by its browser without notice.
    #[cfg(target_family = "wasm")]
    pub fn hide(&mut self) {
        self.pause();
        self.store_settings();
        self.flush_recordings();
        match &mut self.activity {
            Activity::Playing(play) if play.unsaved_seconds > 0.0 => self.save_unasked(),
            Activity::Editing(editing) => editing.session.keep_copy(),
            _ => {}
        }
    }

    pub(super) fn save_unasked(&mut self) {
        self.finish_saving();
        self.files.saving =
            self.start_saving(&Slot::Left, None).map(|job| Saving { job, task: None });
    }

    fn has_game_to_save(&self) -> bool {
        self.game_to_save().is_some()
    }

    /// Of a network game only co-op is kept, for the player to go on with alone.
    pub(super) fn game_to_save(&self) -> Option<Playthrough> {
        if crash_journal::is_tick_incomplete() {
            return None;
        }
        let playthrough = match &self.session {
            Some(Session::Online(online)) => online.guest.to_solo_playthrough()?,
            _ => self.activity.play().filter(|play| play.role == Role::Solo)?.playthrough.clone(),
        };
        (playthrough.next() != Next::GameOver).then_some(playthrough)
    }

    fn thumbnail(&mut self, capture: FrameCapture) -> Poll<Option<Picture>> {
        let Some(play) = self.activity.play_mut() else { return Poll::Ready(None) };
        let mut composer = FrameComposer::new(THUMBNAIL * 2, self.settings.display.fov);
        composer.frame.brightness = self.settings.display.brightness;
        play.compose(&mut composer, &self.input.controls, &self.settings, true);
        capture(&composer.frame, THUMBNAIL)
    }

    /// `None` if there is no game that could be gone on with.
    fn start_saving(
        &mut self,
        slot: &Slot,
        picture: Option<Picture>,
    ) -> Option<Job<Result<(), Error>>> {
        let playthrough = self.game_to_save()?;
        self.activity.play_mut()?.unsaved_seconds = 0.0;
        let slot = slot.resolve_for(&playthrough);
        let summary = Summary {
            name: slot.name().into(),
            picture: picture.and_then(|picture| picture.to_png().ok()).unwrap_or_default(),
            ..Summary::of(&playthrough.game)
        };
        let folder = self.files.home.saves();
        let path = slot.path(&self.files.home, Some(&playthrough.campaign.mission));
        Some(jobs::spawn(async move || {
            storage::create_folder(&folder).map_err(Error::writing(&folder))?;
            saves::write_async(&path, &playthrough, summary).await
        }))
    }

    fn screenshot(&mut self, capture: FrameCapture) -> Poll<()> {
        let (size, notices) = (self.composer.ui.size, std::mem::take(&mut self.notices));
        let picture = capture(self.compose(), size);
        self.notices = notices;
        let picture =
            ready!(picture).ok_or_else(|| Error::Input("the screenshot could not be drawn".into()));
        match picture.and_then(|picture| self.keep_screenshot(&picture)) {
            Ok(news) => self.tell(news, false),
            Err(error) => self.tell(error, true),
        }
        Poll::Ready(())
    }

    /// Says where it has gone.
    fn keep_screenshot(&mut self, picture: &Picture) -> Result<String, Error> {
        let paths =
            (1..).map(|count| self.files.home.screenshots().join(format!("winze-{count:04}.png")));
        let path = paths.into_iter().find(|path| !storage::exists(path)).unwrap_or_default();
        let png = picture.to_png().map_err(Error::writing(&path))?;
        if self.web.is_some() {
            self.ask_page(PageRequest::Download("winze.png".into(), png));
            return Ok("The screenshot is among your downloads".into());
        }
        write_in_folder(&path, &png).map_err(Error::writing(&path))?;
        Ok(format!("Saved {}", path.display()))
    }

    /// Tells of what is wrong with the settings file, or writes the first one.
    pub fn greet(&mut self, problems: Vec<String>) {
        if !storage::exists(&self.files.home.settings_file()) {
            // If it cannot be written, that is told when a setting changes.
            let _ = self.files.home.amend_settings(&self.settings, &self.settings);
        }
        if self.began_at_title {
            self.report("CHECK YOUR SETTINGS", problems)
        } else {
            problems.into_iter().for_each(|problem| self.tell(problem, true))
        }
    }

    pub(super) fn store_settings(&mut self) {
        if self.settings != self.files.stored_settings {
            let before = std::mem::replace(&mut self.files.stored_settings, self.settings.clone());
            if let Err(error) = self.files.home.amend_settings(&self.settings, &before) {
                self.tell(format!("The change lasts only until you quit. {error}"), true);
            }
        }
    }
}

/// Waits for a save.
fn written(job: Job<Result<(), Error>>) -> Result<bool, Error> {
    let broke = || Err(Error::Input("a fault in Winze stopped it".into()));
    job.join().unwrap_or_else(broke).map(|()| true)
}
