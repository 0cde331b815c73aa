//! A game whose ticks are not the window's own to step: a host's, or a replay's.

use winze_map::tuning::TICK;
use winze_net::Guest;
use winze_scene::{Cue, Listener};
use winze_sim::Command;
use winze_sim::game::Game;
use winze_sim::playthrough::Playthrough;

use super::{Play, PlayIo, Role, departure_of};
use crate::app::{Error, Trace, ViewerState};
use crate::input::Context;

impl Play {
    /// `earlier` is the level before, whose way of watching goes on.
    pub fn remote(
        role: Role,
        playthrough: Playthrough,
        viewer_state: ViewerState,
        earlier: Option<&Self>,
    ) -> Self {
        let mut play = Self { role, ..Self::new(playthrough, viewer_state, false) };
        play.inspector.only_watches = true;
        if let Some(earlier) = earlier.filter(|earlier| earlier.role == role) {
            (play.birds_eye, play.inspector.shown) = (earlier.birds_eye, earlier.inspector.shown);
            play.viewer_state.scene.is_behind = earlier.viewer_state.scene.is_behind;
        }
        play
    }

    pub fn is_in_birds_eye(&self) -> bool {
        self.birds_eye
    }

    /// How far the moment lies between the last two ticks, from 0 to 1.
    pub fn set_alpha(&mut self, alpha: f32) {
        self.accumulator = alpha * TICK;
    }

    pub(super) fn watch_next_player(&mut self) {
        let (game, now) = (self.game(), self.viewer_state.viewer);
        let mut others = (1..game.player_count()).map(|step| (now + step) % game.player_count());
        if let Some(next) = others.find(|&player| !game.is_away(player)) {
            (self.viewer_state.viewer, self.viewer_state.hud) = (next, Default::default());
        }
    }

    /// Shows a moment of a replay. With `cues`, it is the tick after the last one shown.
    pub fn show(&mut self, game: Game, cues: Option<&mut Vec<Cue>>) {
        self.playthrough.game = game;
        self.viewer_state.viewer = self.viewer_state.viewer.min(self.game().player_count() - 1);
        if let Some(cues) = cues {
            return self.present(cues);
        }
        let is_behind = self.viewer_state.scene.is_behind;
        self.viewer_state.reset();
        (self.viewer_state.scene.is_behind, self.listener) = (is_behind, Listener::default());
    }

    /// Gives a guest the commands that are due, and shows what it expects. `has_controls` is false under a menu.
    pub fn follow(
        &mut self,
        guest: &mut Guest,
        has_controls: bool,
        mut io: PlayIo,
    ) -> Result<(), Error> {
        let context = self.context();
        let is_flown = has_controls && matches!(context, Context::Flying | Context::OnFoot);
        while guest.is_due() {
            let command = if is_flown {
                io.controls.take_command(&io.settings.input_settings, context)
            } else {
                Command::default()
            };
            let events = guest.advance(command);
            if !self.has_departed() {
                guest.show(&mut self.playthrough.game);
                self.playthrough.game.replace_events(events);
                self.present(io.cues);
                io.trace.iter_mut().try_for_each(|trace| trace.record(&self.playthrough.game))?;
            }
        }
        if !self.has_departed() {
            guest.show(&mut self.playthrough.game);
        }
        self.set_alpha(guest.alpha());
        if self.role == Role::Watcher && self.game().is_away(self.viewer_state.viewer) {
            self.watch_next_player();
        }
        // A guess never ends a level.
        if let Some(confirmed) =
            guest.confirmed().filter(|own| self.ended.is_none() && own.game.outcome().is_some())
        {
            (self.ended, self.automap) = (Some(self.game().seconds()), None);
            let is_out = self.viewer().in_mine().is_some_and(|(_, player)| player.exit.is_some());
            self.departure = departure_of(confirmed, &self.viewer_state).filter(|_| is_out);
        }
        io.trace.map_or(Ok(()), Trace::flush)
    }
}
