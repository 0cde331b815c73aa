use serde::{Deserialize, Serialize};
use winze_map::tuning::{
    DEFAULT_DIFFICULTY, DIFFICULTIES, DOGFIGHT, Difficulty, MAX_PLAYERS, ROUNDS_TO_WIN,
};

use super::{PlayerId, RuleChange};

/// What is chosen before play begins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rules {
    pub seed: u64,
    /// An index into [`DIFFICULTIES`].
    pub difficulty: u8,
    pub invulnerable: bool,
    pub sight: SightRule,
    pub flocking: Flocking,
    pub mode: Mode,
    /// How many ships there are in a mine. An arena always has two soldiers.
    pub players: usize,
    /// In a dogfight, the even players fight the odd ones.
    pub teams: bool,
    /// The kills that win a dogfight or a duel; 0 is no limit.
    pub kill_limit: u32,
    /// The seconds that a dogfight lasts; 0 is no limit.
    pub time_limit: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// One player, against the robots or the arena's opponent.
    #[default]
    #[value(skip)]
    Solo,
    /// In a mine: keys are shared, and everyone must get out
    Coop,
    /// In a mine with no robots: ships hurt each other
    Dogfight,
    /// In an arena: two soldiers under the same rules
    Duel,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum SightRule {
    /// The exact walk confirms each chain of spheres
    #[default]
    Exact,
    /// The chain alone, which sees round some corners
    Spheres,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Flocking {
    /// Robots never call
    Off,
    /// A call carries 280 units through open portals
    #[default]
    Near,
    /// A call carries any distance through open portals
    All,
}

impl Mode {
    pub fn name(self) -> &'static str {
        ["single play", "co-op", "dogfight", "duel"][self as usize]
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            seed: 0,
            difficulty: DEFAULT_DIFFICULTY,
            invulnerable: false,
            sight: SightRule::default(),
            flocking: Flocking::default(),
            mode: Mode::Solo,
            players: 1,
            teams: false,
            kill_limit: 0,
            time_limit: 0,
        }
    }
}

impl Rules {
    /// The same rules for another mode, with that mode's usual limits.
    pub fn in_mode(self, mode: Mode, players: usize) -> Self {
        let (kill_limit, time_limit) = match mode {
            Mode::Solo | Mode::Coop => (0, 0),
            Mode::Dogfight => (DOGFIGHT.kill_limit, DOGFIGHT.time_limit),
            Mode::Duel => (ROUNDS_TO_WIN, 0),
        };
        Self { mode, players, kill_limit, time_limit, ..self }
    }

    /// Why these rules cannot be played in an arena, or in a mine.
    pub fn check(&self, is_arena: bool) -> Result<(), &'static str> {
        match self.mode {
            _ if !(1..=MAX_PLAYERS).contains(&self.players) => Err("a game has 1 to 16 players"),
            Mode::Solo if self.players != 1 => Err("several players need a mode"),
            Mode::Coop | Mode::Dogfight if is_arena => {
                Err("co-op and dogfights need a mine, and this is an arena")
            }
            Mode::Duel if !is_arena => Err("a duel needs an arena, and this is a mine"),
            Mode::Duel if self.players != 2 => Err("a duel has 2 players"),
            _ => Ok(()),
        }
    }

    /// Where there are no teams, each player is a team of his own.
    pub fn team(&self, player: PlayerId) -> usize {
        if self.teams { player % 2 } else { player }
    }

    /// Whether two players' shots hurt each other.
    pub fn are_rivals(&self, one: PlayerId, other: PlayerId) -> bool {
        self.mode == Mode::Dogfight && self.team(one) != self.team(other)
    }

    /// Whether `invulnerable` holds for this player. A fight in which nobody can be hurt would be none.
    pub fn protects(&self, player: PlayerId) -> bool {
        self.invulnerable && (player == 0 || self.mode == Mode::Coop)
    }

    pub fn change(&mut self, change: RuleChange) {
        match change {
            RuleChange::Sight(sight) => self.sight = sight,
            RuleChange::Flocking(flocking) => self.flocking = flocking,
        }
    }

    pub fn difficulty(&self) -> &'static Difficulty {
        &DIFFICULTIES[usize::from(self.difficulty)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Won,
    Lost,
    Drawn,
}
