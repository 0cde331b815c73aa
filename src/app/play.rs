//! A level or a round being played: what each action does to it, and how time becomes ticks.

mod remote;
mod views;

use std::collections::BTreeSet;

use winze_map::tuning::TICK;
use winze_scene::{Cue, Departure, Listener};
use winze_sim::game::{Game, PlayerView};
use winze_sim::playthrough::replay::{Entry, Ghost};
use winze_sim::playthrough::{Medal, Next, Playthrough};
use winze_sim::{Command, Event, Mode, Notice, RuleChange};

use super::{Error, Trace, ViewerState};
use crate::input::{Action, Context, Controls};
use crate::settings::Settings;
use crate::ui::{Automap, Guide, Inspector, Lessons};

/// How long a wreck is watched before the tally, in seconds.
const WRECK_TIME: f32 = 3.0;
/// The same for a soldier's fall, or the end of a dogfight.
const FALL_TIME: f32 = 1.6;
/// A key that is pressed sooner than this after the exit, in seconds, was meant for the flight.
const SKIP_GUARD: f32 = 0.7;

/// Where the game's ticks come from, and whether the player has a part in them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Solo,
    Seated,
    /// In a network game, with no seat.
    Watcher,
    ReplayViewer,
}

impl Role {
    pub fn only_watches(self) -> bool {
        matches!(self, Self::Watcher | Self::ReplayViewer)
    }
}

pub struct Play {
    pub role: Role,
    /// In single play, what has yet to be recorded.
    pub journal: Vec<Entry>,
    /// The flight of the best time here.
    pub ghost: Option<Ghost>,
    pub playthrough: Playthrough,
    pub viewer_state: ViewerState,
    /// The best score or round here before this run.
    pub best_before: Option<u32>,
    /// The medals that had been earned here before it.
    pub medals_before: BTreeSet<Medal>,
    /// Seconds of play since the last save.
    pub unsaved_seconds: f32,
    /// The last frame was one of play, so the time since then counts.
    pub is_clock_running: bool,
    /// The tutorial, while it lasts.
    pub lessons: Option<Lessons>,
    pub listener: Listener,
    pub guide: Guide,
    /// `None` while the automap is closed.
    automap: Option<Automap>,
    pub inspector: Inspector,
    /// Whether the inspector is in use.
    birds_eye: bool,
    /// Ticks that have been asked for one by one, and not yet run.
    single_steps: u32,
    /// The frame time that is shown, smoothed so that it can be read.
    frame_seconds: f32,
    /// Seconds that have passed but are not yet a whole tick.
    accumulator: f32,
    /// The game time at which it was won or lost.
    pub ended: Option<f32>,
    /// It was over when it was loaded.
    was_over: bool,
    /// The flight out, once the mine has been won, and for how many seconds that has been shown.
    departure: Option<Departure>,
    departing_for: f32,
}

/// What a game takes from and gives to the rest of the program as it runs.
pub struct PlayIo<'a> {
    pub settings: &'a Settings,
    pub controls: &'a mut Controls,
    pub cues: &'a mut Vec<Cue>,
    pub trace: Option<&'a mut Trace>,
}

/// A secret exit leads further in, so nothing is shown of it.
fn departure_of(playthrough: &Playthrough, viewer_state: &ViewerState) -> Option<Departure> {
    let game = &playthrough.game;
    (has_escaped(playthrough) && !game.mine()?.left_by_secret_exit())
        .then(|| Departure::new(&game.view(viewer_state.viewer)))
}

fn has_escaped(playthrough: &Playthrough) -> bool {
    matches!(playthrough.next(), Next::Mine | Next::MissionComplete)
}

impl Play {
    pub fn new(playthrough: Playthrough, viewer_state: ViewerState, teach: bool) -> Self {
        let game = &playthrough.game;
        let mut guide = Guide::default();
        guide.is_on = playthrough.shows_guide;
        let mut departure = departure_of(&playthrough, &viewer_state);
        departure.iter_mut().for_each(Departure::skip);
        Self {
            role: Role::Solo,
            journal: Vec::new(),
            ghost: None,
            best_before: None,
            medals_before: BTreeSet::new(),
            unsaved_seconds: 0.0,
            is_clock_running: false,
            lessons: (teach && game.mine().is_some()).then(Lessons::default),
            listener: Listener::default(),
            guide,
            automap: None,
            inspector: Inspector::new(game, 1.0),
            birds_eye: false,
            single_steps: 0,
            frame_seconds: 0.0,
            accumulator: 0.0,
            ended: game.outcome().map(|_| game.seconds()),
            was_over: game.outcome().is_some(),
            departure,
            departing_for: 0.0,
            playthrough,
            viewer_state,
        }
    }

    pub fn game(&self) -> &Game {
        &self.playthrough.game
    }

    pub fn viewer(&self) -> PlayerView<'_> {
        self.game().view(self.viewer_state.viewer)
    }

    /// Whether using the bird's eye now would be what keeps this run from setting a record.
    pub fn has_record_at_stake(&self) -> bool {
        self.role == Role::Solo && self.ended.is_none() && !self.playthrough.game.is_aided()
    }

    /// Whether it is time for the tally.
    pub fn is_over(&self) -> bool {
        let game = &self.playthrough.game;
        let watched = if game.mine().is_some() && game.rules().mode != Mode::Dogfight {
            WRECK_TIME
        } else {
            FALL_TIME
        };
        match &self.departure {
            Some(departure) => departure.is_over(),
            None => {
                (has_escaped(&self.playthrough) && self.ended.is_some())
                    || self.was_over
                    || self.ended.is_some_and(|when| game.seconds() - when > watched)
            }
        }
    }

    /// Whether the flight out is shown, or the hill that it has left. That moves under menus too.
    pub fn has_departed(&self) -> bool {
        self.departure.is_some()
    }

    pub fn advance_departure(&mut self, seconds: f32, cues: &mut Vec<Cue>) {
        if let Some(departure) = &mut self.departure {
            departure.advance(seconds, cues);
            self.departing_for += seconds;
        }
    }

    pub fn skip_departure(&mut self) {
        if let Some(departure) = self.departure.as_mut().filter(|_| self.departing_for > SKIP_GUARD)
        {
            departure.skip();
        }
    }

    pub fn context(&self) -> Context {
        if self.automap.is_some() {
            Context::Automap
        } else if self.birds_eye {
            Context::BirdsEye
        } else if self.role.only_watches() {
            Context::Watching
        } else if self.viewer().is_on_foot() {
            Context::OnFoot
        } else {
            Context::Flying
        }
    }

    pub fn takes_mouse(&self) -> bool {
        match self.context() {
            Context::Automap | Context::BirdsEye => true,
            Context::Watching => false,
            Context::Flying | Context::OnFoot => self.viewer().is_in_play,
        }
    }

    /// Handles a pressed action that is no part of a `Command`, such as opening the automap.
    pub fn act(&mut self, action: Action, aspect: f32) {
        if let Some(lessons) = &mut self.lessons {
            lessons.note_action(action);
        }
        let (inspector, game) = (&mut self.inspector, &self.playthrough.game);
        let viewer = &game.view(self.viewer_state.viewer);
        match action {
            // The last moments are only watched.
            _ if self.ended.is_some() => {}
            Action::BirdsEye if self.role == Role::Seated => {}
            Action::NextPlayer if self.role.only_watches() => self.watch_next_player(),
            Action::Follow if !self.birds_eye => self.viewer_state.scene.is_behind ^= true,
            Action::Automap if self.automap.is_some() => self.automap = None,
            Action::Automap if !viewer.is_on_foot() => {
                self.automap = Some(Automap::centred(viewer))
            }
            Action::Recentre if self.automap.is_some() => {
                self.automap = Some(Automap::centred(viewer))
            }
            Action::Guide => {
                self.guide.is_on ^= true;
                self.playthrough.shows_guide = self.guide.is_on;
            }
            Action::BirdsEye => {
                (self.birds_eye, self.automap, inspector.running) = (!self.birds_eye, None, false);
                inspector.frame_whole_map(game, aspect);
                self.playthrough.game.note_aid();
            }
            Action::RunPlay => inspector.running ^= true,
            Action::SlowMotion => (inspector.slow, inspector.running) = (!inspector.slow, true),
            Action::OneTick => {
                (inspector.running, self.single_steps) = (false, self.single_steps + 1)
            }
            Action::Recentre => inspector.frame_whole_map(game, aspect),
            Action::SelectRobot => inspector.select_next(viewer),
            Action::Follow => inspector.toggle_following(viewer),
            Action::CutLower => inspector.cut(viewer, 1.0),
            Action::CutHigher => inspector.cut(viewer, -1.0),
            _ => {
                if let Some(overlay) =
                    action.counted_from(Action::ShowSectors, inspector.shown.len())
                {
                    inspector.shown[overlay] ^= true;
                }
            }
        }
    }

    /// That of the automap or the bird's eye, if either is in use.
    pub fn move_camera(&mut self, seconds: f32, settings: &Settings, controls: &mut Controls) {
        let context = self.context();
        let mut command = || controls.take_command(&settings.input_settings, context);
        self.frame_seconds += (seconds - self.frame_seconds) * 0.1;
        if let Some(automap) = &mut self.automap {
            automap.steer(&command(), seconds);
        } else if self.birds_eye {
            self.inspector.camera.fly(self.playthrough.game.level().world(), &command(), seconds);
        }
    }

    /// Lets `seconds` of real time pass.
    pub fn advance(&mut self, mut seconds: f32, mut io: PlayIo) -> Result<(), Error> {
        let (context, input_settings) = (self.context(), &io.settings.input_settings);
        self.move_camera(seconds, io.settings, io.controls);
        if self.automap.is_some() {
            return Ok(());
        }
        if self.birds_eye {
            seconds = seconds * self.inspector.pace()
                + std::mem::take(&mut self.single_steps) as f32 * TICK;
        }
        self.accumulator += seconds;
        while self.accumulator >= TICK && !self.is_over() && !self.has_departed() {
            self.accumulator -= TICK;
            let command = if self.birds_eye {
                Command::default()
            } else {
                io.controls.take_command(input_settings, context)
            };
            self.tick(&command, io.cues);
            if let Some(trace) = &mut io.trace {
                trace.record(self.game())?;
            }
        }
        self.accumulator = self.accumulator.min(TICK);
        io.trace.map_or(Ok(()), Trace::flush)
    }

    /// Runs one tick in which nothing else is done, so that a save made in the menu has the change.
    pub fn change_rules(&mut self, change: RuleChange, io: PlayIo) -> Result<(), Error> {
        self.tick(&Command { rule_change: Some(change), ..Command::default() }, io.cues);
        io.trace.map_or(Ok(()), |trace| trace.record(&self.playthrough.game))
    }

    /// Lets the last tick's events be seen and heard.
    fn present(&mut self, cues: &mut Vec<Cue>) {
        let (game, viewer_state, first_cue) =
            (&self.playthrough.game, &mut self.viewer_state, cues.len());
        viewer_state.take_events(game);
        self.listener.hear(
            &game.view(viewer_state.viewer),
            &viewer_state.scene.scenery.assets,
            cues,
        );
        for caption in cues[first_cue..].iter().filter_map(|cue| cue.caption) {
            viewer_state.hud.caption(caption, game.seconds());
        }
        // In a mission's first mine, nobody is left to lose the way out.
        if self.playthrough.campaign.number == 0
            && game.events().contains(&Event::Announced(Notice::CountdownStarted))
        {
            self.guide.is_on = !self.role.only_watches();
        }
    }

    fn tick(&mut self, command: &Command, cues: &mut Vec<Cue>) {
        let commands = self.playthrough.step_with(|game| game.gather_commands(command));
        self.journal.push(Entry::Tick(Box::new(commands)));
        self.present(cues);
        if let Some(lessons) = &mut self.lessons {
            lessons.note_command(command);
        }
        if self.ended.is_none() && self.game().outcome().is_some() {
            self.ended = Some(self.game().seconds());
            self.departure = departure_of(&self.playthrough, &self.viewer_state);
        }
    }
}
