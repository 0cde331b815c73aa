//! A replay that is being watched: where it has got to, and how fast it goes.

use std::sync::Arc;

use winze_map::tuning::{TICK, TICKS_PER_SECOND};
use winze_scene::Cue;
use winze_scene::assets::Scenery;
use winze_sim::playthrough::Playthrough;
use winze_sim::playthrough::replay::{Note, Playback, Replay};

use super::play::Play;
use crate::input::Action;
use crate::ui::Canvas;
use crate::ui::timeline::Timeline;
use crate::ui::together::Chat;

const SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const USUAL_SPEED: usize = 3;
/// Above this speed there is no sound.
const FASTEST_HEARD: f32 = 2.0;
/// In ticks: how far one press seeks, and how long before a mark the viewer is put.
const SEEK_STEP: u32 = 5 * TICKS_PER_SECOND;
const RUN_UP: u32 = 3 * TICKS_PER_SECOND;
/// While it runs, the timeline shows for this many seconds after the last touch.
const TIMELINE_TIME: f32 = 5.0;
/// How many levels are kept loaded.
const STAGES: usize = 4;

pub struct Viewing {
    pub replay: Arc<Replay>,
    notes: Vec<(u32, Note)>,
    /// `None` until the level of `wanted` has been loaded.
    playback: Option<Playback>,
    /// The tick to go to before the next frame.
    wanted: Option<u32>,
    /// Levels that have been shown, by the number of their map. The latest is last.
    stages: Vec<(usize, Playthrough, Arc<Scenery>)>,
    pub is_running: bool,
    speed: usize,
    /// How far it is from the tick before to the present one, of 1.
    alpha: f32,
    pub untouched_for: f32,
    pub is_dragged: bool,
    chat: Chat,
}

impl Viewing {
    pub fn new(replay: Replay) -> Self {
        Self {
            notes: replay.notes(),
            replay: Arc::new(replay),
            playback: None,
            wanted: Some(0),
            stages: Vec::new(),
            is_running: true,
            speed: USUAL_SPEED,
            alpha: 1.0,
            untouched_for: 0.0,
            is_dragged: false,
            chat: Chat::default(),
        }
    }

    pub fn tick(&self) -> u32 {
        self.wanted.or(self.playback.as_ref().map(Playback::tick)).unwrap_or(0)
    }

    pub fn seek(&mut self, tick: u32) {
        (self.wanted, self.untouched_for) = (Some(tick.min(self.replay.ticks())), 0.0);
    }

    /// The tick whose level has to be loaded before it can go on.
    pub fn lacks(&self) -> Option<u32> {
        self.wanted
            .filter(|&tick| !self.playback.as_ref().is_some_and(|playback| playback.reaches(tick)))
    }

    pub fn loaded_stage(&self, tick: u32) -> Option<(Playthrough, Arc<Scenery>)> {
        let stage = self.stages.iter().find(|stage| stage.0 == self.replay.map_at(tick))?;
        Some((stage.1.clone(), Arc::clone(&stage.2)))
    }

    /// `play` is new, and has the level that it lacks.
    pub fn enter(&mut self, play: &mut Play) -> Result<(), String> {
        let (tick, map) = (self.tick(), self.replay.map_at(self.tick()));
        self.playback = Some(Playback::new(Arc::clone(&self.replay), play.game().level(), tick)?);
        self.stages.retain(|stage| stage.0 != map);
        self.stages.drain(..self.stages.len().saturating_sub(STAGES - 1));
        self.stages.push((
            map,
            play.playthrough.clone(),
            Arc::clone(&play.viewer_state.scene.scenery),
        ));
        self.wanted = None;
        self.show(play, None);
        Ok(())
    }

    /// False if the action is not the replay's. While nothing is flown, the steering seeks and sets the speed.
    pub fn act(&mut self, action: Action, play: &Play) -> bool {
        use Action::*;
        let (now, steers) = (self.tick(), play.is_in_birds_eye());
        let marks =
            self.notes.iter().filter(|(_, note)| Timeline::shows(note, play.viewer_state.viewer));
        let mut stops = marks
            .map(|(tick, note)| tick.saturating_sub(if *note == Note::Level { 0 } else { RUN_UP }));
        match action {
            TurnLeft | TurnRight | PitchUp | PitchDown | RollLeft | RollRight if steers => {
                return false;
            }
            RunPlay if now == self.replay.ticks() => {
                (self.wanted, self.is_running) = (Some(0), true)
            }
            RunPlay => self.is_running ^= true,
            OneTick | TickBack => {
                self.is_running = false;
                self.seek(if action == OneTick { now + 1 } else { now.saturating_sub(1) });
            }
            Rewind | TurnLeft => self.seek(now.saturating_sub(SEEK_STEP)),
            SkipAhead | TurnRight => self.seek(now + SEEK_STEP),
            PreviousMark | RollLeft => {
                self.seek(stops.filter(|stop| stop + TICKS_PER_SECOND < now).max().unwrap_or(0))
            }
            NextMark | RollRight => self.wanted = stops.find(|&stop| stop > now).or(self.wanted),
            Slower | PitchDown | SlowMotion => self.speed = self.speed.saturating_sub(1),
            Faster | PitchUp => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            _ => return false,
        }
        self.untouched_for = 0.0;
        true
    }

    /// Lets `seconds` of real time pass.
    pub fn advance(
        &mut self,
        seconds: f32,
        play: &mut Play,
        cues: &mut Vec<Cue>,
    ) -> Result<(), String> {
        self.untouched_for += seconds;
        self.chat.advance(seconds);
        let is_seeking = self.wanted.is_some();
        if is_seeking {
            self.alpha = 1.0;
        } else if self.is_running && !self.is_dragged {
            self.alpha += seconds * SPEEDS[self.speed] / TICK;
        }
        loop {
            if self.alpha > 1.0 && self.tick() < self.replay.ticks() {
                (self.wanted, self.alpha) = (Some(self.tick() + 1), self.alpha - 1.0);
            }
            let has_level = self.lacks().is_none();
            let Some((tick, playback)) =
                self.wanted.filter(|_| has_level).zip(self.playback.as_mut())
            else {
                break;
            };
            let is_step = tick == playback.tick() + 1;
            playback.seek(tick)?;
            self.wanted = None;
            let mut unheard = Vec::new();
            let cues = if SPEEDS[self.speed] > FASTEST_HEARD { &mut unheard } else { &mut *cues };
            self.show(play, is_step.then_some(cues));
        }
        self.is_running &= self.tick() < self.replay.ticks();
        self.alpha = self.alpha.min(1.0);
        play.set_alpha(self.alpha);
        Ok(())
    }

    /// With `cues`, it has come here by one step.
    fn show(&mut self, play: &mut Play, cues: Option<&mut Vec<Cue>>) {
        let Some(playback) = &self.playback else { return };
        let (mut game, tick) = (playback.game().clone(), playback.tick());
        let cues = cues.filter(|_| game.tick() == play.game().tick() + 1);
        let past = &self.notes[..self.notes.partition_point(|note| note.0 <= tick)];
        let roster = past.iter().rev().find_map(|(_, note)| {
            if let Note::Roster(roster) = note { Some(roster) } else { None }
        });
        game.roster = Arc::new(roster.cloned().unwrap_or_default());
        if cues.is_none() {
            self.chat = Chat::default();
        }
        let now = &past[past.partition_point(|note| note.0 < tick)..];
        for (_, note) in now {
            if let Note::Chat(line) = note {
                self.chat.add(line.clone());
            }
        }
        play.show(game, cues);
    }

    pub fn draw(&self, canvas: &mut Canvas, play: &Play) {
        self.chat.draw(canvas, None);
        if self.is_running && self.untouched_for > TIMELINE_TIME {
            return;
        }
        let (viewer, tick, ticks) = (play.viewer(), self.tick(), self.replay.ticks());
        let pace = match SPEEDS[self.speed] {
            _ if tick == ticks => "THE END".into(),
            _ if !self.is_running => "PAUSED".into(),
            speed => format!("SPEED {speed}"),
        };
        let whose = match viewer.game.roster.get(viewer.id) {
            Some(occupant) => occupant.name.clone(),
            None if viewer.game.player_count() > 1 => format!("PLAYER {}", viewer.id + 1),
            None => String::new(),
        };
        let is_exact = self.playback.as_ref().is_none_or(Playback::is_exact);
        let source = if is_exact { "" } else { "RECORDED BY OTHER RULES" };
        let status = format!("{pace}   {whose}   {source}");
        Timeline { tick, ticks, notes: &self.notes, player: viewer.id, status }.draw(canvas);
    }
}
