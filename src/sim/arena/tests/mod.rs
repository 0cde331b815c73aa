//! Small arenas, and what a player would notice in them.

mod balance;
mod body;
mod opponent;
mod routes;
mod two_players;

use std::sync::Arc;

use glam::{Vec2, vec2};
use winze_map::tuning::TICKS_PER_SECOND;

use super::*;

fn layout(rows: &[&str]) -> Layout {
    Layout::from_text(&rows.join("\n"), "test").unwrap()
}

#[derive(Clone)]
struct Bout {
    level: Arc<Level>,
    layout: Layout,
    duel: Duel,
    opponent: Opponent,
    events: Vec<Event>,
}

impl Bout {
    /// The two start face to face, and the player cannot be killed.
    fn new(rows: &[&str], seed: u64) -> Self {
        let layout = layout(rows);
        let rules = Rules { seed, invulnerable: true, ..Rules::default() };
        Self::under(layout, rules)
    }

    fn under(layout: Layout, rules: Rules) -> Self {
        let mut duel = Duel::new(&layout, rules, 1, Default::default());
        let [player, opponent] = layout.starts();
        duel.players[0].soldier =
            Soldier::new(player, opponent - player, duel.players[0].soldier.stats);
        duel.players[1].soldier =
            Soldier::new(opponent, player - opponent, duel.players[1].soldier.stats);
        Self {
            level: Level::of_arena(layout.clone(), "test").unwrap().into(),
            layout,
            opponent: Opponent::new(&duel, OPPONENT),
            duel,
            events: Vec::new(),
        }
    }

    fn step(&mut self, command: Command) {
        let answer = self.opponent.command(&self.layout, &self.duel, OPPONENT);
        self.step_both([command, answer]);
    }

    fn step_both(&mut self, commands: [Command; 2]) {
        let mut events = Vec::new();
        self.duel.step(&self.level, &self.layout, &commands, &mut events);
        self.events.append(&mut events);
    }

    fn play(&mut self, command: Command, seconds: f32) -> &mut Self {
        (0..(seconds * TICKS_PER_SECOND as f32) as u32).for_each(|_| self.step(command));
        self
    }

    /// The player stands still until something is so. False if that takes longer than `seconds`.
    fn wait_for(&mut self, seconds: f32, is_so: impl Fn(&Duel) -> bool) -> bool {
        (0..(seconds * TICKS_PER_SECOND as f32) as u32).any(|_| {
            self.step(Command::default());
            is_so(&self.duel)
        })
    }

    fn wait_for_intent(&mut self, seconds: f32, intent: Intent) -> bool {
        (0..(seconds * TICKS_PER_SECOND as f32) as u32).any(|_| {
            self.step(Command::default());
            self.opponent.mind.intent() == intent
        })
    }

    fn opponent(&self) -> Vec2 {
        self.duel.players[1].soldier.stance.at
    }

    fn player(&self) -> Vec2 {
        self.duel.players[0].soldier.stance.at
    }

    fn is_hidden(&self) -> bool {
        !self.layout.is_in_sight(self.player(), self.opponent())
    }
}
