//! The whole program but for its window: the title, the menus, a game, and the user's files.
//! It is told of events and of time passing, and makes frames and sounds.

mod activity;
mod descent;
mod editing;
mod events;
mod gamepads;
mod games;
mod menu_actions;
mod notices;
mod online;
mod pages;
mod replays;
mod tasks;
mod typing;
mod web;

use std::path::PathBuf;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use winze_net::Ticket;
use winze_net::transport::Search;
use winze_scene::assets::{Assets, Refiner};
use winze_scene::{Ambience, Cue, Frame};
use winze_sim::Mode;
use winze_sim::game::{Avatar, PlayerView};
use winze_sim::playthrough::Playthrough;

use super::attract::Attract;
use super::editor_session::WATCH_INTERVAL;
use super::loading::{Loading, Purpose};
use super::play::{Play, PlayIo, Role};
use super::saves::Listed;
use super::{EditorSession, Error, FrameComposer, Home, Online, ReplayWriter, Trace, Viewing};
use crate::app::owned_data::OwnedData;
use crate::input::{Action, Context, Controls, Device, Keycaps, Repeater};
use crate::settings::Settings;
use crate::ui::menu::{Cursor, Style};
use crate::ui::{Legend, rounds, screens, together};
use activity::Activity;
use notices::Notices;
use pages::Screen;
use tasks::UserFiles;
pub use typing::ClipboardRequest;
#[cfg(target_family = "wasm")]
pub use web::PageRequest;
use web::WebPage;

/// After a longer stall than this, in seconds, the game slows rather than leaps.
const LONGEST_FRAME: f32 = 0.25;

/// A load that is over sooner than this, in seconds, shows no progress.
const BRIEF_LOAD: f32 = 0.15;
/// Seconds between frames of what moves by itself in a menu.
const MENU_FRAME: f32 = 1.0 / 60.0;
/// The same during a load in a browser, where frames take their time from it.
const LOADING_FRAME: f32 = 0.15;

/// What the program starts in.
pub enum Opening {
    Title,
    Game(Box<Playthrough>),
    Editor(Box<EditorSession>),
    Remote(Session),
}

/// Where the ticks come from when they are not the window's own. It lasts from level to level.
pub enum Session {
    Online(Box<Online>),
    Replay(Box<Viewing>),
}

impl Opening {
    /// The map files that have been read.
    pub fn sources(&self) -> &[std::path::PathBuf] {
        match self {
            Self::Title | Self::Remote(_) => &[],
            Self::Game(save) => save.campaign.mission.sources(),
            Self::Editor(session) => &session.sources,
        }
    }
}

pub struct Shell {
    activity: Activity,
    session: Option<Session>,
    /// The flight behind the title. It is kept during play, so that the title comes back at once.
    attract: Option<Attract>,
    loading: Option<Loading>,
    refiner: Refiner,
    owned_data: OwnedData,
    /// `None` on a desktop.
    pub web: Option<WebPage>,
    menus: Menus,
    notices: Notices,
    pub input: InputState,
    files: UserFiles,
    pub settings: Settings,
    pub composer: FrameComposer,
    /// Sounds that have yet to be played.
    pub cues: Vec<Cue>,
    /// The game began at the title, where a newcomer does, and not straight in a map.
    began_at_title: bool,
    pub quit: bool,
}

/// The menus that are open, and what their pages list.
#[derive(Default)]
struct Menus {
    /// The topmost is last.
    screens: Vec<(Screen, Cursor)>,
    /// Seconds since a menu or a load last came up.
    age: f32,
    repeater: Repeater,
    /// As they were when a menu last needed them.
    saves: Vec<Listed>,
    /// Where a map was last opened from.
    folder: Option<PathBuf>,
    /// It runs while the page for joining is open.
    search: Option<Result<Search, String>>,
    local_games: Vec<(String, Ticket)>,
    /// The folders where Descent's data has been found unasked, each with what it holds.
    usual_data: Vec<(PathBuf, String)>,
}

/// What the window has reported.
pub struct InputState {
    pub controls: Controls,
    pub keycaps: Keycaps,
    /// The one that was last touched.
    device: Device,
    /// Where the mouse is, in pixels.
    pointer: Option<Vec2>,
    pub has_focus: bool,
    pub takes_dropped_files: bool,
    /// What a desktop's window has yet to do.
    pub clipboard: Option<ClipboardRequest>,
}

impl Shell {
    /// `settings` are the file's, but for what the command line has changed.
    pub fn new(home: Home, settings: Settings, opening: Opening, trace: Option<Trace>) -> Self {
        let mut shell = Self {
            activity: Activity::Title,
            session: None,
            attract: None,
            loading: None,
            refiner: Refiner::default(),
            owned_data: OwnedData::of(&settings.descent),
            web: None,
            menus: Menus::default(),
            notices: Notices::default(),
            input: InputState {
                controls: Controls::default(),
                keycaps: Keycaps::default(),
                device: Device::Keyboard,
                pointer: None,
                has_focus: true,
                takes_dropped_files: false,
                clipboard: None,
            },
            files: UserFiles::new(home, &settings, trace),
            composer: FrameComposer::new(UVec2::ONE, settings.display.fov),
            settings,
            cues: Vec::new(),
            began_at_title: matches!(opening, Opening::Title),
            quit: false,
        };
        match opening {
            Opening::Editor(session) => shell.edit(*session),
            Opening::Game(playthrough) => {
                let title = playthrough.game.level().map().title().to_owned();
                let purpose =
                    if playthrough.game.tick() == 0 { Purpose::NewGame } else { Purpose::Resume };
                shell.load(&title, purpose, async || Ok(*playthrough));
            }
            Opening::Remote(session) => shell.begin_session(session),
            Opening::Title => shell.go_to_title(),
        }
        shell
    }

    /// Also records every game of this run of the program in one file.
    pub fn record_to(&mut self, writer: ReplayWriter) {
        self.files.asked_recording = Some(writer);
    }

    /// Whether the game is running, and has the keys.
    pub fn is_playing(&self) -> bool {
        self.activity.play().is_some() && self.menus.screens.is_empty() && self.loading.is_none()
    }

    /// While a replay is watched, the pointer is for its timeline.
    pub fn holds_mouse(&self) -> bool {
        self.is_playing()
            && self.activity.play().is_some_and(|play| play.context() != Context::Watching)
    }

    /// Time must then pass even while no frame is drawn.
    pub fn is_online(&self) -> bool {
        matches!(self.session, Some(Session::Online(_)))
    }

    /// The system does not count a gamepad as a sign that somebody is there.
    pub fn needs_screen_kept_awake(&self) -> bool {
        self.is_playing() && self.input.device == Device::Pad
    }

    /// Under a menu the engine is still, and the music calm.
    pub fn ambience(&self) -> Ambience {
        let play = self.activity.play().filter(|_| self.is_playing() || self.is_online());
        play.map_or(Ambience { room: 40.0, ..Ambience::default() }, |play| play.listener.ambience)
    }

    /// That of the level that is being played, if its mission has its own.
    pub fn music(&self) -> Option<&Arc<[u8]>> {
        self.activity.play()?.game().level().media().music.as_ref()
    }

    /// Those of the level that is being played.
    pub fn assets(&self) -> Option<&Arc<Assets>> {
        self.activity.play().map(|play| &play.viewer_state.scene.scenery.assets)
    }

    /// A browser takes long enough over the flight behind the title that its menus do not wait for that.
    fn is_loading_game(&self) -> bool {
        let is_waited_for =
            |loading: &Loading| loading.purpose != Purpose::Title || self.web.is_none();
        self.loading.as_ref().is_some_and(is_waited_for)
    }

    fn refine_scenery(&mut self) {
        let (game, viewer_state) = match (&mut self.activity, &mut self.attract) {
            _ if self.loading.is_some() => return self.refiner = Refiner::default(),
            (Activity::Playing(play) | Activity::TestFlight(_, play), _) => {
                (&play.playthrough.game, &mut play.viewer_state)
            }
            (Activity::Title, Some(attract)) => (&attract.game, &mut attract.viewer_state),
            _ => return self.refiner = Refiner::default(),
        };
        self.refiner.refine(game.level(), self.owned_data.look(), &mut viewer_state.scene.scenery);
    }

    fn shows_attract(&self) -> bool {
        matches!(self.activity, Activity::Title) && self.attract.is_some() && self.loading.is_none()
    }

    /// In how many seconds the next frame is due, if nothing happens first.
    pub fn next_frame(&self) -> Option<f32> {
        let has_backdrop =
            self.shows_attract() || self.activity.play().is_some_and(Play::has_departed);
        let is_moving = has_backdrop && self.input.has_focus || self.menus.repeater.is_running();
        let timers = [
            self.is_playing().then_some(0.0),
            (self.is_online() || self.menus.search.is_some()).then_some(MENU_FRAME),
            match &self.activity {
                Activity::Editing(editing) if self.is_editing() => {
                    Some(if editing.session.editor.is_moving() {
                        MENU_FRAME
                    } else {
                        WATCH_INTERVAL
                    })
                }
                _ => None,
            },
            (is_moving || self.files.is_busy()).then_some(MENU_FRAME),
            self.loading
                .as_ref()
                .map(|_| if self.web.is_some() { LOADING_FRAME } else { MENU_FRAME }),
            self.notices.shown().map(|notice| notice.seconds_left),
            (self.settings != self.files.stored_settings).then_some(tasks::SETTINGS_DELAY),
        ];
        timers.into_iter().flatten().reduce(f32::min)
    }

    /// Lets `seconds` of real time pass.
    pub fn advance(&mut self, seconds: f32) -> Result<(), Error> {
        self.notices.advance(seconds);
        self.menus.age += seconds;
        self.files.settings_age += seconds;
        if self.files.settings_age >= tasks::SETTINGS_DELAY {
            self.store_settings();
        }
        if let Some(repeated) = self.menus.repeater.advance(seconds) {
            self.navigate(repeated);
        }
        if self.loading.as_ref().is_some_and(Loading::is_done) {
            self.finish_loading();
        }
        self.follow_owned_data();
        self.refine_scenery();
        self.run_editor(seconds);
        self.search_local_network();
        self.run_online(seconds)?;
        self.run_replay(seconds.min(LONGEST_FRAME));
        let seconds = seconds.min(LONGEST_FRAME);
        if self.shows_attract()
            && self.input.has_focus
            && let Some(attract) = &mut self.attract
        {
            attract.advance(seconds);
        }
        let is_playing = self.is_playing();
        let Some(play) = self.activity.play_mut() else { return Ok(()) };
        play.advance_departure(seconds, &mut self.cues);
        if play.role != Role::Solo {
            return Ok(());
        }
        let seconds = if play.is_clock_running { seconds } else { 0.0 };
        play.is_clock_running = is_playing;
        if is_playing {
            let was_on = play.ended.is_none();
            play.advance(
                seconds,
                PlayIo {
                    settings: &self.settings,
                    controls: &mut self.input.controls,
                    cues: &mut self.cues,
                    trace: self.files.trace.as_mut(),
                },
            )?;
            self.record_play();
            self.follow_play(was_on);
            self.autosave(seconds);
        }
        Ok(())
    }

    /// Builds the frame to be drawn: the game, the editor or the title, and any menu over it.
    pub fn compose(&mut self) -> &Frame {
        self.apply_settings();
        let is_chatting = matches!(self.menus.screens[..], [(Screen::Chat(_), _)]);
        let hides_hud = !self.is_playing() && !is_chatting;
        let is_editing = self.is_editing();
        match &mut self.activity {
            Activity::Playing(play) | Activity::TestFlight(_, play) => {
                play.compose(&mut self.composer, &self.input.controls, &self.settings, hides_hud)
            }
            Activity::Editing(editing) => {
                editing.session.editor.compose(&mut self.composer.frame);
                self.composer.frame.panels.take_if(|_| !is_editing);
            }
            Activity::Title => match &mut self.attract {
                Some(attract) => attract.compose(&mut self.composer),
                None => self.composer.frame = Frame::default(),
            },
        }
        if !hides_hud {
            self.draw_session();
        }
        match self.loading.as_ref().filter(|_| self.is_loading_game()) {
            Some(_) if self.menus.age < BRIEF_LOAD && self.composer.frame.scenery.is_some() => {}
            Some(loading) => {
                screens::loading(&mut self.composer.canvas(), &loading.name, &loading.progress)
            }
            None => self.draw_menu(),
        }
        if let Some(notice) = self.notices.shown() {
            screens::notice(&mut self.composer.canvas(), &notice.text, notice.is_bad);
        }
        &self.composer.frame
    }

    fn apply_settings(&mut self) {
        let (composer, settings) = (&mut self.composer, &self.settings);
        (composer.fov, composer.comfort) = (settings.display.fov, settings.comfort);
        composer.frame.smooths_pictures = settings.descent.smooths_pictures;
        composer.frame.brightness = settings.display.brightness;
        composer.ui.ui_scale = settings.display.ui_scale;
        composer.ui.legend =
            Legend::new(&settings.input_settings.bindings, &self.input.keycaps, self.input.device);
    }

    fn draw_session(&mut self) {
        match (&self.session, self.activity.play()) {
            (Some(Session::Replay(viewing)), Some(play)) => {
                viewing.draw(&mut self.composer.canvas(), play)
            }
            (Some(Session::Online(_)), _) => self.draw_online(),
            _ => {}
        }
        if self.input.controls.holds(Action::Scoreboard)
            && let Some(play) = self
                .activity
                .play()
                .filter(|play| play.game().rules().mode != Mode::Solo && !play.is_over())
        {
            let title = play.game().level().map().title();
            together::draw_scoreboard(&mut self.composer.canvas(), &play.viewer(), title, "");
        }
    }

    fn draw_menu(&mut self) {
        let Some((page, cursor)) = self.settled_page() else { return };
        let canvas = &mut self.composer.canvas();
        match self.activity.play().map(Play::viewer) {
            Some(PlayerView { id, avatar: Avatar::Soldier(_, duel), .. })
                if page.style == Style::Cards =>
            {
                rounds::draw(canvas, duel, id, cursor.row())
            }
            _ => page.draw(canvas, &cursor),
        }
    }

    /// News for the player.
    pub fn tell(&mut self, text: impl ToString, is_bad: bool) {
        let text = text.to_string();
        if is_bad {
            super::print_error(&text);
        }
        if let Some(toolbar) = self.active_editor().map(|session| &mut session.editor.toolbar) {
            return if is_bad || toolbar.news.0.is_empty() {
                toolbar.tell(text, is_bad)
            };
        }
        self.notices.add(text, is_bad);
    }
}

#[cfg(test)]
mod tests;
