//! From game to game: the title, new games, loads, the end of a level, and what comes after it.

use std::path::Path;
use std::sync::Arc;
use std::task::Poll;

use winze_map::files;
use winze_map::generate::{default_robots, generate_async};
use winze_map::tuning::Stat;
use winze_mission::Mission;
use winze_platform::storage;
use winze_sim::playthrough::replay::Entry;
use winze_sim::playthrough::{Next, Playthrough};
use winze_sim::{Mode, Rules};

use super::pages::Screen;
use super::tasks::Task;
use super::{Activity, Attract, Loading, Play, Purpose, Shell};
use crate::app::link::GeneratedMine;
use crate::app::loading::Loaded;
use crate::app::saves::{self, Slot};
use crate::app::{Error, Scores, replays};

impl Shell {
    pub(super) fn load(
        &mut self,
        name: &str,
        purpose: Purpose,
        open: impl AsyncFnOnce() -> Result<Playthrough, Error> + Send + 'static,
    ) {
        let playing = self.activity.play().map(|play| (play.game(), &play.viewer_state));
        let attract = self.attract.as_ref().map(|attract| (&attract.game, &attract.viewer_state));
        let known = playing.into_iter().chain(attract).map(|(game, viewer_state)| {
            (Arc::clone(game.level()), Arc::clone(&viewer_state.scene.scenery))
        });
        self.loading = Some(Loading::start(
            name,
            purpose,
            self.files.home.clone(),
            self.owned_data.look().cloned(),
            known.collect(),
            open,
        ));
        self.menus.age = 0.0;
    }

    /// If the game cannot be had, all goes on as it was.
    pub(super) fn finish_loading(&mut self) {
        let Some(loading) = self.loading.take() else { return };
        let purpose = loading.purpose;
        let Loaded { mut playthrough, viewer_state, ghost } = match loading.finish() {
            loaded if purpose == Purpose::Online => return self.enter_online(loaded),
            loaded if purpose == Purpose::Replay => return self.enter_replay(loaded),
            Ok(loaded) => loaded,
            Err(error) => return self.report("IT CANNOT BE OPENED", error.lines()),
        };
        if purpose == Purpose::Title {
            self.attract = Some(Attract::new(playthrough.game, viewer_state));
            return;
        }
        for error in std::mem::take(&mut playthrough.campaign.skipped) {
            self.tell(format!("skipped {error}"), true);
        }
        if purpose == Purpose::NewGame {
            for warning in playthrough.campaign.mission.warnings() {
                self.tell(format!("warning: {}", warning.message), true);
            }
        }
        for problem in playthrough.game.level().bad_data().filter(|_| purpose == Purpose::NewGame) {
            self.tell(format!("warning: {}", problem.message), true);
        }
        let is_test_flight = self.activity.has_editor();
        if is_test_flight {
            playthrough.game.note_aid();
        } else if purpose != Purpose::Resume {
            self.files.tasks.push(Task::Save(Slot::Auto));
        }
        if purpose == Purpose::Resume && self.activity.play().is_some() {
            self.tell("Loaded", false);
        }

        let mut play =
            Play::new(playthrough, viewer_state, self.settings.lessons && !is_test_flight);
        self.session = None;
        self.record_play();
        if purpose != Purpose::Onward {
            self.end_recording();
        }
        if !is_test_flight {
            play.ghost = ghost;
            play.journal.push(Entry::Start(Box::new(play.playthrough.clone()), 0));
        }
        play.best_before = Scores::of(&self.files.home).best(&play.playthrough);
        play.medals_before = Scores::of(&self.files.home).medals(&play.playthrough);
        let mut is_retry = false;
        if let Some(earlier) = self.activity.play_mut() {
            if play.lessons.is_some() && earlier.lessons.is_some() {
                play.lessons = earlier.lessons.take();
            }
            // The round that has just been won is in the scores already, and is not the one to beat.
            if purpose == Purpose::Onward && play.game().duel().is_some_and(|duel| duel.round > 1) {
                play.best_before = earlier.best_before;
            }
            is_retry = purpose == Purpose::Onward
                && earlier.playthrough.campaign.number == play.playthrough.campaign.number;
        }
        let is_briefed =
            play.game().tick() == 0 && !is_retry && !play.playthrough.briefing().is_empty();
        self.activity.start_playing(play);
        self.menus.screens.clear();
        if purpose == Purpose::TestFlight {
            self.tell("F2 goes back to the editor", false);
        }
        self.input.controls.forget_presses();

        if is_briefed {
            self.open(Screen::Briefing);
        } else if !self.input.has_focus {
            self.pause();
        }
    }

    pub(super) fn go_to_title(&mut self) {
        self.record_play();
        self.end_recording();
        self.loading
            .take_if(|loading| matches!(loading.purpose, Purpose::Online | Purpose::Replay));
        (self.activity, self.session) = (Activity::Title, None);
        self.menus.screens.clear();
        self.open(Screen::Title);
        self.show_pending_link();
        if self.attract.is_none() {
            self.load("WINZE", Purpose::Title, async || {
                let rules = Rules { invulnerable: true, difficulty: 0, ..Rules::default() };
                Ok(Playthrough::start_async(Mission::open("cinder-shaft")?, None, rules).await?)
            });
        }
    }

    pub(super) fn start(&mut self, mission: Mission, level: Option<usize>, seed: u64) {
        let rules = Rules { seed, invulnerable: false, ..self.settings.rules };
        let name = mission.level_title(level.unwrap_or(0)).to_owned();
        let mission = mission.with_library(&self.owned_data.library);
        self.load(&name, Purpose::NewGame, async move || {
            Ok(Playthrough::start_async(mission, level, rules).await?)
        });
    }

    pub(super) fn start_random(&mut self, mine: GeneratedMine) {
        let (seed, sectors) = (mine.seed, mine.sectors());
        let rules = Rules { seed, invulnerable: false, ..self.settings.rules };
        self.load(&format!("MINE {seed}"), Purpose::NewGame, async move || {
            let map = generate_async(seed, sectors, default_robots(sectors), &mut |_| ()).await;
            let mission = Mission::of_text(&mine.name(), map.to_text(), None);
            Ok(Playthrough::start_async(mission, None, rules).await?)
        });
    }

    pub(super) fn resume(&mut self, path: &Path) {
        let path = path.to_owned();
        self.load("A SAVED GAME", Purpose::Resume, async move || saves::read_async(&path).await);
    }

    /// Opens a map, a save or a replay that has been chosen, or dropped on the window.
    pub fn open_file(&mut self, path: &Path) {
        if self.take_owned_data(path) {
            return;
        } else if self.activity.has_editor() {
            return self.tell("Close the editor first", false);
        } else if self.is_online() {
            return self.tell("Leave the network game first", false);
        } else if self.is_loading_game() {
            return;
        }
        // `path` may be one of the two files that saving the running game replaces.
        let read_save = || storage::read(path).ok();
        let original =
            (self.activity.play().is_some() && saves::is_save(path)).then(read_save).flatten();
        if !self.save_running_game() {
            return;
        }
        match original.filter(|original| read_save().as_ref() != Some(original)) {
            Some(original) => {
                let name = files::name_of(path);
                self.load("A SAVED GAME", Purpose::Resume, async move || {
                    let playthrough = Playthrough::from_bytes_async(&original).await;
                    playthrough.map_err(|error| Error::Input(format!("{name}: {error}")))
                })
            }
            None => self.open_path(path),
        }
    }

    /// Saves the single-player game that a file is about to replace. Returns false, with a report, if that fails.
    pub(super) fn save_running_game(&mut self) -> bool {
        if self.game_to_save().is_none() {
            return true;
        }
        let result = self.shut_down(&mut |_, _| Poll::Ready(None));
        if let Err(error) = &result {
            self.report(
                "NOT SAVED",
                vec![format!("{error}\nThe file was not opened, so that this game is not lost.")],
            );
        }
        result.is_ok()
    }

    /// Opens a replay, a save or a map, without saving the running game.
    pub(super) fn open_path(&mut self, path: &Path) {
        if replays::is_replay(path) {
            return self.watch(path);
        }
        if saves::is_save(path) {
            return self.resume(path);
        }
        match Mission::open(path).map_err(Error::from) {
            Ok(mission) => self.open(Screen::NewGame { mission, level: 0 }),
            Err(error) => self.report("IT CANNOT BE OPENED", error.lines()),
        }
    }

    /// Loads what `next` makes of this playthrough. If that gives false, the game stays as it is.
    fn go_on(
        &mut self,
        name: &str,
        next: impl AsyncFnOnce(&mut Playthrough) -> bool + Send + 'static,
    ) {
        let Some(mut playthrough) = self.activity.play().map(|play| play.playthrough.clone())
        else {
            return;
        };
        self.load(name, Purpose::Onward, async move || {
            if next(&mut playthrough).await {
                return Ok(playthrough);
            }
            let causes: Vec<String> =
                playthrough.campaign.skipped.iter().map(ToString::to_string).collect();
            Err(Error::Input(format!("no later level can be played. {}", causes.join(". "))))
        });
    }

    pub(super) fn next_level(&mut self) {
        self.go_on("THE NEXT MINE", async |playthrough| playthrough.next_mine_async().await);
    }

    pub(super) fn next_round(&mut self, stat: Stat) {
        self.go_on("THE NEXT ROUND", async move |playthrough| {
            playthrough.next_round(Some(stat));
            true
        });
    }

    /// Deletes the automatic saves of the arena run that has just ended, so that Continue cannot revive it.
    /// A run is identified by its seed: the same files may hold another run, which stays.
    fn delete_run_autosaves(&mut self) {
        self.finish_saving();
        let Activity::Playing(play) = &self.activity else { return };
        if play.game().duel().is_none() || play.game().rules().mode != Mode::Solo {
            return;
        }
        let (mission, seed) = (&play.playthrough.campaign.mission, play.game().rules().seed);
        let paths = [Slot::Auto, Slot::Left].map(|slot| slot.path(&self.files.home, Some(mission)));
        for path in paths.into_iter().flat_map(|path| [saves::previous(&path), path]) {
            if saves::read(&path).is_ok_and(|saved| saved.game.rules().seed == seed)
                && let Err(error) = storage::remove(&path)
            {
                self.tell(format!("{}: cannot be deleted: {error}", path.display()), true);
            }
        }
    }

    pub(super) fn restart(&mut self) {
        self.delete_run_autosaves();
        self.go_on("AGAIN", async |playthrough| {
            playthrough.restart();
            true
        });
    }

    /// After the ticks of a frame: acts on the end of the level or round, if that has come.
    /// `was_on` is whether it had no outcome before them.
    pub(super) fn follow_play(&mut self, was_on: bool) {
        let Some(play) = self.activity.play_mut() else { return };
        let (is_over, has_ended) = (play.is_over(), was_on && play.ended.is_some());
        let has_looked = play.lessons.as_ref().is_some_and(|lessons| lessons.has_looked_around());
        if play.lessons.take_if(|lessons| lessons.are_over()).is_some() {
            self.settings.lessons = false;
            self.tell(format!("That is all you need. {}", self.composer.ui.legend.help()), false);
        }
        // At once, so that quitting loses nothing.
        if let Some(play) = self.activity.play().filter(|_| has_ended)
            && let Err(cause) = Scores::of(&self.files.home).offer(&play.playthrough)
        {
            self.tell(format!("the score cannot be kept: {cause}"), true);
        }
        if has_ended {
            self.offer_best_time();
            if self.activity.play().is_some_and(|play| play.playthrough.next() == Next::GameOver) {
                self.delete_run_autosaves();
            }
        }
        if is_over {
            self.open(Screen::Tally);
        } else if has_looked
            && self.began_at_title
            && std::mem::take(&mut self.settings.ask_about_pitch)
        {
            self.open(Screen::PitchQuestion);
        }
    }
}
