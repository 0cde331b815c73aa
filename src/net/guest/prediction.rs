//! The game as a guest expects it to be by the time that his commands reach the host.

use std::collections::{BTreeMap, VecDeque};

use glam::{Quat, Vec3};
use winze_sim::game::{Game, Subject};
use winze_sim::{Command, Commands, PlayerId};

use super::ledger::Ledger;
use crate::protocol::hold_duel;

/// The fraction of another player's turn of the mouse that is expected to go on into the next tick.
const LOOK_DECAY: f32 = 0.85;
/// The fraction of a correction that is still hidden after a tick.
const CORRECTION_DECAY: f32 = 0.86;
/// A larger correction is shown at once, in units.
const LARGEST_HIDDEN: f32 = 25.0;
/// A smaller one, in units or radians, is forgotten.
const SMALLEST_HIDDEN: f32 = 2e-3;

pub struct Prediction {
    pub game: Game,
    pub tick: u32,
    seat: Option<PlayerId>,
    /// His commands that have not been confirmed. The last is that of the tick before `tick`.
    pub own: VecDeque<Command>,
    /// What everyone is expected to do in the tick before `tick`.
    expected: Commands,
    pub ledger: Ledger,
    /// How far out of place each thing is shown, and how far turned, a tick ago and now.
    corrections: BTreeMap<Subject, [(Vec3, Vec3); 2]>,
}

impl Prediction {
    pub fn new(confirmed: &Game, tick: u32, seat: Option<PlayerId>) -> Self {
        Self {
            game: confirmed.clone(),
            tick,
            seat,
            own: VecDeque::new(),
            expected: Commands::from_elem(Command::default(), confirmed.player_count()),
            ledger: Ledger::default(),
            corrections: BTreeMap::new(),
        }
    }

    /// One more tick.
    pub fn advance(&mut self, own: Command) {
        self.own.push_back(own);
        self.step(own);
        self.corrections.retain(|_, [before, now]| {
            (*before, *now) = (*now, (now.0 * CORRECTION_DECAY, now.1 * CORRECTION_DECAY));
            before.0.length().max(before.1.length()) > SMALLEST_HIDDEN
        });
    }

    fn step(&mut self, own: Command) {
        for command in &mut self.expected {
            *command = Command { look: command.look * LOOK_DECAY, ..command.held() };
        }
        if let Some(seat) = self.seat {
            self.expected[seat] = own;
        }
        hold_duel(&self.game, &mut self.expected);
        self.game.predict(&self.expected);
        self.game.events().iter().for_each(|&event| self.ledger.guess(self.tick, event));
        self.tick += 1;
    }

    /// Starts again from the confirmed game, which the commands `last` have brought to `tick`.
    pub fn roll_back(&mut self, confirmed: &Game, tick: u32, last: Option<Commands>) {
        let (shown, was_ahead) = (self.game.poses(), self.tick >= tick);
        self.own.drain(..self.own.len().saturating_sub(self.tick.saturating_sub(tick) as usize));
        self.game.restore_from(confirmed);
        self.tick = tick;
        if let Some(last) = last {
            self.expected = last;
        }
        for index in 0..self.own.len() {
            self.step(self.own[index]);
        }
        if was_ahead {
            self.hide_corrections(&shown);
        }
    }

    fn hide_corrections(&mut self, shown: &[(Subject, Vec3, Quat)]) {
        for (subject, at, orientation) in self.game.poses() {
            let Ok(index) = shown.binary_search_by_key(&subject, |pose| pose.0) else { continue };
            let (_, was_at, was_turned) = shown[index];
            if (was_at, was_turned) == (at, orientation) {
                continue;
            }
            let turn = was_turned * orientation.inverse();
            let turn = (turn * turn.w.signum()).normalize().to_scaled_axis();
            let hidden = self.corrections.entry(subject).or_default();
            *hidden = hidden.map(|earlier| (earlier.0 + was_at - at, earlier.1 + turn));
            if hidden[1].0.length() > LARGEST_HIDDEN {
                self.corrections.remove(&subject);
            }
        }
    }

    /// Makes `shown` the game that is to be drawn, with no events.
    pub fn show(&self, shown: &mut Game) {
        shown.restore_from(&self.game);
        for (&subject, &hidden) in &self.corrections {
            shown.displace(subject, hidden);
        }
    }
}
