//! One game in progress: its level and its state, stepped by one command for each player.

mod hash;
mod hunt;
mod pilot;
#[cfg(any(test, feature = "pins"))]
pub mod pins;
mod prediction;
mod roster;
mod saved;
mod trace;
mod view;

use std::sync::Arc;

use winze_map::tuning::{Points, Stat, TICK};
use winze_map::{Keys, Layout, Level, Pose};
use winze_world::{Gates, SightCounts};

use crate::arena::{self, Duel, Mind, Standing};
use crate::mine::{self, CarryOver, MineState, Robot};
use crate::{Command, Commands, Event, Mode, Outcome, PlayerId, Rules};

pub use hash::simulation_id;
pub use hunt::Hunt;
pub use pilot::{Pilot, PilotKind};
pub use prediction::Subject;
pub use roster::{
    ChatLine, CoopGroup, LONGEST_CHAT, LONGEST_NAME, Occupant, Roster, iter_visible_characters,
    parse_name, sanitize_chat, sanitize_name,
};
pub use view::{Avatar, PlayerView};

/// All that the commands change, and all that the hash covers.
#[derive(Clone, Debug)]
pub enum State {
    Mine(Box<MineState>),
    Arena(Arc<Layout>, Box<Duel>),
}

#[derive(Clone, Debug)]
pub struct Game {
    level: Arc<Level>,
    state: State,
    /// For each player, the program that gives his commands; `None` for a person.
    pilots: Vec<Option<Pilot>>,
    events: Vec<Event>,
    scratch: mine::Scratch,
    /// A player has seen through rock, changed the rules on the way, or been given a head start.
    aided: bool,
    /// Only for show. It is empty but in a network game and its replay.
    pub roster: Arc<Roster>,
}

impl Game {
    /// A mine from its start, or an arena's first round. Only the arena's opponent has a pilot yet.
    pub fn new(level: Arc<Level>, rules: Rules) -> Self {
        Self::at_round(level, rules, 1, Points::default())
    }

    /// An arena's round, with each player's points spent so. A mine has no rounds, and just starts.
    pub fn at_round(level: Arc<Level>, rules: Rules, round: u32, points: Points) -> Self {
        let mut game = Self::with_standings(
            level,
            rules,
            round,
            [Standing { points, ..Standing::default() }; 2],
        );
        game.aided |= round > 1 || points != Points::default();
        game
    }

    fn with_standings(
        level: Arc<Level>,
        rules: Rules,
        round: u32,
        standings: [Standing; 2],
    ) -> Self {
        let (state, players) = match level.layout() {
            Some(layout) => {
                let duel = Duel::new(layout, rules, round, standings);
                (State::Arena(Arc::clone(layout), Box::new(duel)), 2)
            }
            None => (State::Mine(Box::new(MineState::new(&level, rules))), rules.players),
        };
        let mut game = Self {
            level,
            state,
            pilots: vec![None; players],
            events: Vec::new(),
            scratch: mine::Scratch::default(),
            aided: rules.invulnerable || rules.mode != Mode::Solo,
            roster: Arc::default(),
        };
        if game.has_opponent() {
            game.set_pilot(arena::OPPONENT, Some(PilotKind::Opponent));
        }
        game
    }

    /// The same game, with a pilot of this kind for every player who has none.
    pub fn flown_by(mut self, kind: PilotKind) -> Self {
        for player in 0..self.player_count() {
            if self.pilots[player].is_none() {
                self.set_pilot(player, Some(kind));
            }
        }
        self
    }

    /// The same game, with a new pilot for each one that `earlier` has. Whoever was away still is.
    pub fn with_pilots_of(mut self, earlier: &Self) -> Self {
        for player in 0..self.player_count().min(earlier.player_count()) {
            self.set_pilot(player, earlier.pilot_kind(player));
            self.set_away(player, earlier.is_away(player));
        }
        Self { roster: Arc::clone(&earlier.roster), ..self }
    }

    /// The same game with no pilots but the arena's opponent, whose mind is worth watching.
    pub fn unpiloted(&self) -> Self {
        let kept = |pilot: &Option<Pilot>| pilot.as_ref().filter(|_| self.has_opponent()).cloned();
        let mut game = Self { pilots: self.pilots.iter().map(kept).collect(), ..self.clone() };
        game.pilots[0] = None;
        game
    }

    /// A soldier is never away.
    pub fn is_away(&self, player: PlayerId) -> bool {
        self.mine().is_some_and(|mine| mine.players[player].is_away)
    }

    /// For before play begins. After that, only a command may do this.
    pub fn set_away(&mut self, player: PlayerId, is_away: bool) {
        if let State::Mine(mine) = &mut self.state {
            mine.players[player].is_away = is_away;
        }
    }

    /// Moves a player of a mine to the first seat, and sends all the others away.
    pub fn leave_alone(&mut self, player: PlayerId) {
        let State::Mine(mine) = &mut self.state else { return };
        mine.players.swap(0, player);
        for (id, player) in mine.players.iter_mut().enumerate() {
            (player.id, player.is_away) = (id, id != 0);
        }
        // He may have had no life left but his friends'.
        mine.players[0].lives = mine.players[0].lives.max(1);
        self.roster = Arc::default();
    }

    /// `None` hands the player to a person.
    pub fn set_pilot(&mut self, player: PlayerId, kind: Option<PilotKind>) {
        self.pilots[player] = kind.map(|kind| Pilot::new(kind, &self.state, player));
    }

    pub fn pilot_kind(&self, player: PlayerId) -> Option<PilotKind> {
        self.pilots[player].as_ref().map(Pilot::kind)
    }

    /// The round after this one. Each player earns a point: a person spends his on `stat`, and a
    /// pilot on what it has least of.
    pub fn next_round(&self, level: Arc<Level>, stat: Option<Stat>) -> Self {
        let Some(duel) = self.duel() else { return self.restarted() };
        let standings = [0, 1].map(|player| {
            let standing = duel.players[player].standing;
            if duel.is_opponent(player) {
                return standing;
            }
            let chosen = stat.filter(|_| self.pilots[player].is_none());
            Standing {
                points: standing.points.plus(chosen.unwrap_or(standing.points.scarcest())),
                ..standing
            }
        });
        let next = Self::with_standings(level, self.rules(), duel.round + 1, standings);
        Self { aided: self.aided, ..next }.with_pilots_of(self)
    }

    /// The same level, rules and pilots from the beginning.
    pub fn restarted(&self) -> Self {
        Self::new(Arc::clone(&self.level), self.rules()).with_pilots_of(self)
    }

    /// Brings each player into this mine with what he carries: at `pose`, or else at his own start.
    pub fn admit(&mut self, carried: &[CarryOver], pose: Option<Pose>) {
        let State::Mine(mine) = &mut self.state else { return };
        for (player, &carried) in mine.players.iter_mut().zip(carried) {
            player.enter(carried, pose.unwrap_or_else(|| self.level.coop_start(player.id)));
        }
    }

    /// For a restart of the level of `previous`: its exit does not pay again what it has paid before.
    pub fn retain_paid_bonuses(&mut self, previous: &Self) {
        if let (State::Mine(mine), Some(previous)) = (&mut self.state, previous.mine()) {
            for (player, before) in mine.players.iter_mut().zip(&previous.players) {
                player.earlier_visits = before.earlier_visits;
                player.earlier_visits.iter_mut().for_each(|visits| visits.rescued_miners = 0);
            }
        }
    }

    /// What the players bring from another level of their mission: keys, and whether this one's secret level is gone.
    pub fn bring_news(&mut self, keys: Keys, is_secret_closed: bool) {
        if let State::Mine(mine) = &mut self.state {
            mine.objectives.keys.add_all(keys);
            mine.objectives.is_secret_closed = is_secret_closed;
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn mine(&self) -> Option<&MineState> {
        if let State::Mine(mine) = &self.state { Some(mine) } else { None }
    }

    pub fn duel(&self) -> Option<&Duel> {
        if let State::Arena(_, duel) = &self.state { Some(duel) } else { None }
    }

    /// The arena's opponent counts as one.
    pub fn player_count(&self) -> usize {
        self.pilots.len()
    }

    /// Whether the second player is single play's opponent.
    pub fn has_opponent(&self) -> bool {
        self.duel().is_some_and(|duel| duel.is_opponent(arena::OPPONENT))
    }

    /// What the opponent knows and means to do.
    pub fn opponents_mind(&self) -> Option<&Mind> {
        match self.pilots.get(arena::OPPONENT)? {
            Some(Pilot::Opponent(opponent)) => Some(&opponent.mind),
            _ => None,
        }
    }

    pub fn robots(&self) -> &[Robot] {
        self.mine().map_or(&[], |mine| &mine.robots)
    }

    /// How much looking the robots did in the last tick.
    pub fn sight_counts(&self) -> SightCounts {
        self.scratch.sight_counts()
    }

    pub fn gates(&self) -> &Gates {
        self.mine().map_or(self.level.gates(), |mine| mine.doors.gates())
    }

    /// Since the level or the round began.
    pub fn tick(&self) -> u64 {
        match &self.state {
            State::Mine(mine) => mine.tick,
            State::Arena(_, duel) => duel.tick,
        }
    }

    pub fn seconds(&self) -> f32 {
        self.tick() as f32 * TICK
    }

    /// The first player's. A level or a round ends for all players in one tick.
    pub fn outcome(&self) -> Option<Outcome> {
        match &self.state {
            State::Mine(mine) => mine.outcome(),
            State::Arena(_, duel) => duel.outcome(),
        }
    }

    pub fn rules(&self) -> Rules {
        self.state.rules()
    }

    /// Notes that the bird's-eye camera has been used, or a level skipped.
    pub fn note_aid(&mut self) {
        self.aided = true;
    }

    /// An aided run counts for no best score. Nor does one of several players.
    pub fn is_aided(&self) -> bool {
        self.aided
    }

    /// One tick, in which each pilot gives its player's command, and a player with no pilot gives `own`.
    pub fn advance(&mut self, own: &Command) {
        let commands = self.gather_commands(own);
        self.step(&commands);
    }

    pub fn gather_commands(&mut self, own: &Command) -> Commands {
        let pilots = self.pilots.iter_mut().enumerate();
        pilots
            .map(|(player, pilot)| match pilot {
                Some(pilot) => pilot.command(&self.level, &self.state, player),
                None => *own,
            })
            .collect()
    }

    /// One tick, from one command for each player. Once they are in the level, nothing else
    /// changes the state.
    pub fn step(&mut self, commands: &[Command]) {
        assert_eq!(commands.len(), self.player_count(), "each player gives one command");
        let commands: Commands = commands.iter().map(|command| command.quantised()).collect();
        match &mut self.state {
            State::Mine(mine) => {
                for change in commands.iter().filter_map(|command| command.rule_change) {
                    mine.rules.change(change);
                    self.aided = true;
                }
                mine.step(&self.level, &commands, &mut self.scratch, &mut self.events);
            }
            State::Arena(layout, duel) => {
                duel.step(&self.level, layout, &commands, &mut self.events)
            }
        }
    }

    /// One tick of a replay. The pilots think along, but the recorded commands are what is stepped.
    pub fn follow(&mut self, commands: &[Command]) {
        self.gather_commands(&Command::default());
        self.step(commands);
    }

    /// For a tick that has not been stepped here, or whose events have been shown already.
    pub fn replace_events(&mut self, events: Vec<Event>) {
        self.events = events;
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// A digest of the whole state. Pilots are no part of it.
    pub fn hash(&self) -> u64 {
        match &self.state {
            State::Mine(mine) => hash::of(mine),
            State::Arena(_, duel) => hash::of(duel),
        }
    }
}

impl State {
    fn rules(&self) -> Rules {
        match self {
            Self::Mine(mine) => mine.rules,
            Self::Arena(_, duel) => duel.rules,
        }
    }
}

#[cfg(test)]
mod tests {
    use winze_maps as shipped;
    use winze_mission::Mission;

    use super::*;

    #[test]
    fn the_same_commands_give_the_same_hash_and_one_changed_command_another() {
        for (name, _) in [shipped::MINES[0], shipped::ARENAS[0]] {
            let level = Arc::new(Mission::open(name).unwrap().load(0).unwrap());
            let hash = |changed_tick: Option<u64>| {
                let mut game =
                    Game::new(Arc::clone(&level), Rules::default()).flown_by(PilotKind::Random);
                for tick in 0..2000 {
                    let mut commands = game.gather_commands(&Command::IDLE);
                    commands[0].look.y += if changed_tick == Some(tick) { 1e-3 } else { 0.0 };
                    game.step(&commands);
                }
                game.hash()
            };
            assert_eq!(hash(None), hash(None));
            assert_ne!(hash(None), hash(Some(700)));
        }
    }
}
