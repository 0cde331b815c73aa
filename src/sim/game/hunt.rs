use std::sync::Arc;

use winze_map::Level;

use super::Game;
use crate::{Command, Flocking, Rules};

/// A level played with nobody at the controls, for benchmarks. The ship takes no damage, and calls
/// carry everywhere.
#[derive(Clone, Debug)]
pub struct Hunt(Game);

impl Hunt {
    /// The level's first moment.
    pub fn new(level: Level) -> Self {
        let rules = Rules { invulnerable: true, flocking: Flocking::All, ..Rules::default() };
        Self(Game::new(Arc::new(level), rules))
    }

    /// One tick, of which there are 64 in a second.
    pub fn step(&mut self) {
        self.0.advance(&Command::default());
    }

    /// What a guest does when the host's word comes: goes back to `confirmed`, and guesses `ticks` ahead again.
    pub fn roll_back(&mut self, confirmed: &Self, ticks: u32) {
        self.0.restore_from(&confirmed.0);
        (0..ticks).for_each(|_| self.0.predict(&[Command::default()]));
    }

    /// How many robots see the ship, or are on their way to where they think it is.
    pub fn hunters(&self) -> usize {
        self.0.robots().iter().filter(|robot| robot.mind.state().is_hunting()).count()
    }
}
