//! Arguments that several commands take.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::RangedU64ValueParser;
use glam::{UVec2, Vec3};
use winze_map::tuning::{DIFFICULTIES, Difficulty, MAX_PLAYERS, Points};
use winze_map::{COORDINATE_LIMIT, Level, MapError};
use winze_mission::Mission;
use winze_net::seats_in;
use winze_platform::storage;
use winze_sim::game::Game;
use winze_sim::playthrough::Playthrough;
use winze_sim::{Flocking, Mode, Rules, SightRule};

use crate::app;

/// The most pixels across or down.
const LARGEST_SIZE: u32 = 16_384;
const LAST_ROUND: i64 = winze_map::tuning::LAST_ROUND as i64;
/// A day.
const LONGEST_TIME: f32 = 86_400.0;

#[derive(clap::Args)]
pub struct MapArgs {
    /// A shipped map's name, random-N, or a .mine, .arena, .mission, .rdl, .rl2, .sdl, .sl2, .hog, .msn, .mn2, .zip or .7z file
    #[arg(required = true)]
    map: Option<PathBuf>,
    /// The level of an archive or mission, in any letter case [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
}

impl MapArgs {
    /// Only a command that can do without a map lets it be absent, and that does not ask.
    pub fn path(&self) -> &Path {
        self.map.as_deref().unwrap_or(Path::new(""))
    }

    pub fn is_given(&self) -> bool {
        self.map.is_some()
    }

    /// The mission, which with no map is the campaign, and the number of the level that is asked for, if one is.
    pub fn open(&self, seed: u64) -> Result<(Mission, Option<usize>), MapError> {
        let mission = self
            .map
            .as_ref()
            .map_or_else(|| Ok(Mission::campaign()), |map| super::data::open(seeded(map, seed)))?;
        for warning in mission.warnings() {
            app::warn(warning.message);
        }
        let level = self.level.as_ref().map(|name| mission.find(name)).transpose()?;
        Ok((mission, level))
    }

    pub fn load(&self, seed: u64) -> Result<Level, MapError> {
        let (mission, level) = self.open(seed)?;
        mission.load(level.unwrap_or(0))
    }

    pub fn refuse(&self, cause: &str) -> MapError {
        MapError::new(self.path().display(), cause)
    }

    /// With `or_next`, a first level that cannot be played is passed over.
    pub fn playthrough(&self, rules: Rules, or_next: bool) -> Result<Playthrough, MapError> {
        let (mission, level) = self.open(rules.seed)?;
        let playthrough = Playthrough::start(mission, level.or((!or_next).then_some(0)), rules)?;
        playthrough.game.level().bad_data().for_each(|problem| app::warn(&problem.message));
        Ok(playthrough)
    }

    pub fn start(&self, rules: Rules) -> Result<Game, MapError> {
        Ok(Game::new(Arc::new(self.load(rules.seed)?), rules))
    }
}

#[derive(clap::Args)]
pub struct RuleArgs {
    /// Seeds everything that is random [default: 0; for `arena`, the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// 0 trainee, 1 miner, 2 pilot, 3 veteran or 4 ace [default: 2; in a window, as in the settings]
    #[arg(long, value_name = "N",
          value_parser = difficulty)]
    difficulty: Option<u8>,
    /// The player takes no damage
    #[arg(long)]
    invulnerable: bool,
    /// How robots see [default: exact]
    #[arg(long, value_enum)]
    sight: Option<SightRule>,
    /// How far robots' calls carry [default: near]
    #[arg(long, value_enum)]
    flock: Option<Flocking>,
    /// The same as --flock off
    #[arg(long, conflicts_with = "flock")]
    no_flock: bool,
}

impl RuleArgs {
    pub fn is_given(&self) -> bool {
        let has_value = self.seed.is_some()
            || self.difficulty.is_some()
            || self.sight.is_some()
            || self.flock.is_some();
        has_value || self.invulnerable || self.no_flock
    }

    pub fn rules(&self) -> Rules {
        self.over(Rules::default())
    }

    /// Warns of flags that `game` has no use for.
    pub fn warn_of_ignored(&self, game: &Game) {
        let given = [
            ("--sight", self.sight.is_some()),
            ("--flock", self.flock.is_some()),
            ("--no-flock", self.no_flock),
        ];
        for (flag, is_given) in given {
            if is_given && game.duel().is_some() {
                app::warn(format!("{flag} is ignored: an arena has no robots"));
            } else if is_given && game.rules().mode == Mode::Dogfight {
                app::warn(format!("{flag} is ignored: a dogfight has no robots"));
            }
        }
    }

    /// `usual`, but for what has been given.
    pub fn over(&self, usual: Rules) -> Rules {
        Rules {
            seed: self.seed.unwrap_or(usual.seed),
            difficulty: self.difficulty.unwrap_or(usual.difficulty),
            invulnerable: self.invulnerable || usual.invulnerable,
            sight: self.sight.unwrap_or(usual.sight),
            flocking: if self.no_flock {
                Flocking::Off
            } else {
                self.flock.unwrap_or(usual.flocking)
            },
            ..usual
        }
    }
}

#[derive(clap::Args)]
pub struct PlayerArgs {
    /// How many ships or soldiers there are, up to 16 [default: 1; with --mode, 2]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_PLAYERS as u64))]
    players: Option<usize>,
    /// What several players play [default: coop in a mine, and duel in an arena]
    #[arg(long, value_enum)]
    mode: Option<Mode>,
    /// In a dogfight, the even players fight the odd ones
    #[arg(long)]
    teams: bool,
    /// The kills that win a dogfight or a duel; 0 for no limit [default: 20; in a duel, 5]
    #[arg(long, value_name = "N")]
    kill_limit: Option<u32>,
    /// How long a dogfight lasts; 0 for no limit [default: 600]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<u32>,
}

impl PlayerArgs {
    pub fn is_given(&self) -> bool {
        self.players.is_some()
            || self.mode.is_some()
            || self.teams
            || self.kill_limit.is_some()
            || self.time_limit.is_some()
    }

    /// Gives `playthrough`, which has just begun, these players. Warns of flags that its mode has no use for.
    pub fn apply(&self, playthrough: &mut Playthrough, map: &MapArgs) -> Result<(), MapError> {
        let is_arena = playthrough.game.duel().is_some();
        let players = self.players.unwrap_or(if self.mode.is_some() { 2 } else { 1 });
        let mode = match self.mode {
            Some(mode) => mode,
            None if players == 1 => Mode::Solo,
            None if is_arena => Mode::Duel,
            None => Mode::Coop,
        };
        self.seat(playthrough, map, mode, players)
    }

    /// The same for a host, whose players are seats. A mine that is made for dogfights gets one.
    pub fn apply_seats(
        &self,
        playthrough: &mut Playthrough,
        map: &MapArgs,
    ) -> Result<(), MapError> {
        let level = playthrough.game.level();
        let mode = self.mode.unwrap_or(match level.layout() {
            Some(_) => Mode::Duel,
            None if playthrough.campaign.mission.is_anarchy() => Mode::Dogfight,
            None if level.exits().next().is_none() && !level.map().dogfight_starts.is_empty() => {
                Mode::Dogfight
            }
            None => Mode::Coop,
        });
        self.seat(playthrough, map, mode, self.players.unwrap_or(seats_in(mode)))
    }

    fn seat(
        &self,
        playthrough: &mut Playthrough,
        map: &MapArgs,
        mode: Mode,
        players: usize,
    ) -> Result<(), MapError> {
        let game = &playthrough.game;
        let mut rules = game.rules().in_mode(mode, players);
        rules.check(game.duel().is_some()).map_err(|cause| map.refuse(cause))?;
        if mode == Mode::Dogfight {
            rules.teams = self.teams;
            rules.time_limit = self.time_limit.unwrap_or(rules.time_limit);
        } else {
            for (flag, is_given) in
                [("--teams", self.teams), ("--time-limit", self.time_limit.is_some())]
            {
                if is_given {
                    app::warn(format!("{flag} is ignored: it is for --mode dogfight"));
                }
            }
        }
        match (self.kill_limit, mode) {
            (Some(limit), Mode::Dogfight | Mode::Duel) => rules.kill_limit = limit,
            (Some(_), _) => app::warn("--kill-limit is ignored: it is for a dogfight or a duel"),
            (None, _) => {}
        }
        if rules != game.rules() {
            playthrough.game = Game::new(Arc::clone(game.level()), rules);
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct RecordArgs {
    /// Write a replay to this file
    #[arg(long, value_name = "FILE", value_parser = super::outputs::replay_file)]
    pub record: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct RoundArgs {
    /// In an arena, play this one round, with the player's points from earlier ones spent evenly
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=LAST_ROUND))]
    pub round: Option<u32>,
    /// Give the player these points instead
    #[arg(long, value_name = "POWER,RATE,HEALTH,SPEED", requires = "round", value_parser = points)]
    points: Option<Points>,
}

impl RoundArgs {
    /// Moves a game that has just begun to the round that has been asked for.
    pub fn apply(&self, game: &mut Game, map: &MapArgs) -> Result<(), MapError> {
        let Some(round) = self.round else { return Ok(()) };
        if game.duel().is_none() {
            return Err(map.refuse("is a mine, and only an arena has a --round"));
        }
        let points = self.points.unwrap_or(Points::spent_evenly(round - 1));
        *game = Game::at_round(Arc::clone(game.level()), game.rules(), round, points);
        Ok(())
    }
}

/// The name `random` stands for the random arena of the game's seed.
pub fn seeded(map: &Path, seed: u64) -> PathBuf {
    let is_random = map.as_os_str().eq_ignore_ascii_case("random") && !storage::is_file(map);
    if is_random { format!("random-{seed}").into() } else { map.to_owned() }
}

fn points(text: &str) -> Result<Points, String> {
    let count =
        |word: &str| word.trim().parse().ok().filter(|&count| i64::from(count) <= LAST_ROUND);
    let counts = text.split(',').map(count).collect::<Option<Vec<u32>>>();
    let counts = counts.and_then(|counts| counts.try_into().ok());
    counts
        .map(Points)
        .ok_or_else(|| format!("expected four whole numbers up to {LAST_ROUND}, such as 2,0,1,0"))
}

fn difficulty(text: &str) -> Result<u8, String> {
    let is_named = |(number, difficulty): &(u8, &Difficulty)| {
        text == number.to_string() || text.eq_ignore_ascii_case(difficulty.name)
    };
    let found = (0..).zip(&DIFFICULTIES).find(is_named);
    found.map(|(number, _)| number).ok_or_else(|| {
        format!("expected 0 to 4, or {}", DIFFICULTIES.map(|difficulty| difficulty.name).join(", "))
    })
}

pub fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=LARGEST_SIZE).contains(side));
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    sides.ok_or_else(|| {
        format!("expected WIDTHxHEIGHT, such as 1280x720, each from 1 to {LARGEST_SIZE}")
    })
}

pub fn number_within(text: &str, low: f32, high: f32) -> Result<f32, String> {
    let number = text.trim().parse().ok().filter(|number| (low..=high).contains(number));
    number.ok_or_else(|| {
        format!("expected a number from {low} to {high}, found \"{}\"", text.escape_debug())
    })
}

pub fn coordinate(text: &str) -> Result<f32, String> {
    number_within(text, -COORDINATE_LIMIT, COORDINATE_LIMIT)
}

pub fn vector(text: &str) -> Result<Vec3, String> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [x, y, z] => Ok(Vec3::new(coordinate(x)?, coordinate(y)?, coordinate(z)?)),
        _ => Err("expected X,Y,Z".into()),
    }
}

pub fn direction(text: &str) -> Result<Vec3, String> {
    vector(text)?.try_normalize().ok_or_else(|| "a direction cannot be 0,0,0".into())
}

pub fn field_of_view(text: &str) -> Result<f32, String> {
    number_within(text, 1.0, 179.0)
}

/// A time in seconds, as a count of ticks.
pub fn ticks(text: &str) -> Result<u64, String> {
    number_within(text, 0.0, LONGEST_TIME)
        .map(|seconds| (seconds / winze_map::tuning::TICK).round() as u64)
}

/// Says so if a level has no such sector.
pub fn check_sector(level: &Level, sector: u32) -> Result<u32, String> {
    match level.world().sector_count() {
        count if (sector as usize) < count => Ok(sector),
        count => Err(format!("there is no sector {sector}: the last is {}", count - 1)),
    }
}
