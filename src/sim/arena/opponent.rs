//! Single play's opponent: a pilot like any other, whose commands come from a [`Mind`].

use winze_map::Layout;
use winze_map::tuning::Skill;

use super::{Duel, Intent, Mind, perception, pilot_stream};
use crate::{Command, PlayerId};

#[derive(Clone, Debug)]
pub struct Opponent {
    pub mind: Mind,
}

impl Opponent {
    pub fn new(duel: &Duel, player: PlayerId) -> Self {
        let skill = Skill::of_opponent(duel.round, duel.rules.difficulty());
        Self { mind: Mind::new(skill, pilot_stream(duel, player)) }
    }

    pub fn command(&mut self, layout: &Layout, duel: &Duel, player: PlayerId) -> Command {
        if duel.outcome().is_some() {
            return Command { relaxed: true, ..Command::default() };
        }
        let senses = perception::senses(layout, duel.soldier(player), duel.rival(player));
        let command = self.mind.think(layout, &senses);
        Command {
            aim_progress: self.mind.aim_progress(),
            relaxed: self.mind.intent() == Intent::Roam,
            ..command
        }
    }
}
