//! What a save holds of a game: its rules, its state and its pilots; and what a replay's track does.

use std::sync::Arc;

use serde_json::Value;
use winze_map::Level;
use winze_map::tuning::DIFFICULTIES;

use super::{Game, Pilot, State};
use crate::track::{Change, Frame, Track};
use crate::{Archive, Rules, Selection, WriteError};

impl Game {
    /// The state and the pilots, as named fields.
    pub fn to_fields(&self) -> Result<Value, WriteError> {
        // One function lists the fields for writing and for reading, so it needs a game that it may change.
        Archive::write(self.level.world(), |archive| self.clone().serialise(archive))
    }

    /// The error names the field that is wrong.
    pub fn from_fields(level: Arc<Level>, stored: Value) -> Result<Self, String> {
        let mut game = Self::new(Arc::clone(&level), Rules::default());
        Archive::read(level.world(), stored, |archive| game.serialise(archive))?;
        Ok(game)
    }

    /// Writes the next frame of a replay's track.
    pub fn write_frame(&mut self, frame: &mut Frame) -> Change {
        let level = Arc::clone(&self.level);
        frame.write(level.world(), self.tick() as u32, |track| self.track(track))
    }

    /// Becomes what a track shows at a tick between two of its frames.
    pub fn read_frame(&mut self, before: &Frame, after: &Frame, tick: u32) {
        let level = Arc::clone(&self.level);
        self.pilots.fill(None);
        match &mut self.state {
            State::Mine(mine) => mine.tick = tick.into(),
            State::Arena(_, duel) => duel.tick = tick.into(),
        }
        before.read(after, level.world(), tick, |track| self.track(track));
    }

    fn track(&mut self, track: &mut Track) {
        match &mut self.state {
            State::Mine(mine) => mine.track(&self.level, track),
            State::Arena(layout, duel) => duel.track(layout, track),
        }
    }

    fn serialise(&mut self, archive: &mut Archive) {
        let mut rules = self.rules();
        archive.part("rules", |archive| serialise_rules(&mut rules, archive));
        if let Err(cause) = rules.check(self.duel().is_some()) {
            archive.require("rules", false, cause);
        }
        if archive.has_read() {
            *self = Self::new(Arc::clone(&self.level), rules);
        }
        archive.field("aided", &mut self.aided);
        match &mut self.state {
            State::Mine(mine) => {
                archive.part("mine", |archive| mine.serialise(&self.level, archive))
            }
            State::Arena(layout, duel) => {
                archive.part("duel", |archive| duel.serialise(layout, archive))
            }
        }
        let mut player = 0;
        archive.each("pilots", &mut self.pilots, |pilot, archive| {
            let mut kind = pilot.as_ref().map(Pilot::kind);
            archive.field("kind", &mut kind);
            if archive.has_read() {
                *pilot = kind.map(|kind| Pilot::new(kind, &self.state, player));
            }
            if let Some(pilot) = pilot {
                pilot.serialise(&self.level, archive);
            }
            player += 1;
        });
    }
}

fn serialise_rules(rules: &mut Rules, archive: &mut Archive) {
    archive.field("seed", &mut rules.seed);
    let mut name = rules.difficulty().name.to_owned();
    archive.field("difficulty", &mut name);
    let known = DIFFICULTIES.iter().position(|difficulty| difficulty.name == name);
    archive.require("difficulty", known.is_some(), "there is none of that name");
    rules.difficulty = known.unwrap_or(0) as u8;
    archive.field("invulnerable", &mut rules.invulnerable);
    archive.field("sight", &mut rules.sight);
    archive.field("flocking", &mut rules.flocking);
    archive.field("mode", &mut rules.mode);
    archive.field("players", &mut rules.players);
    archive.field("teams", &mut rules.teams);
    archive.field("kill_limit", &mut rules.kill_limit);
    archive.field("time_limit", &mut rules.time_limit);
}

impl Pilot {
    fn serialise(&mut self, level: &Level, archive: &mut Archive) {
        match self {
            Self::Opponent(opponent) => opponent.mind.serialise(archive),
            Self::Flying(autopilot) => autopilot.serialise(level, archive),
            Self::Duelling(autopilot) => autopilot.serialise(archive),
            Self::Random { rng, held, seconds_left } => {
                archive.field("random", rng);
                archive.field("seconds_left", seconds_left);
                archive.field("thrust", &mut held.thrust);
                archive.field("turn", &mut held.turn);
                archive.field("fire", &mut held.fire);
                archive.field("run", &mut held.run);
                archive.field("launch", &mut held.launch);
                archive.field("flare", &mut held.flare);
                let mut changes_gun = held.select.is_some();
                archive.field("changes_gun", &mut changes_gun);
                held.select = changes_gun.then_some(Selection::NextPrimary);
            }
            Self::Idle | Self::Rushing => {}
        }
    }
}
