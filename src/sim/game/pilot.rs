//! The programs that can give a player's commands.

use winze_map::Level;
use winze_map::tuning::TICK;
use winze_world::math::Rng;

use super::State;
use crate::{Command, PlayerId, Selection, arena, mine};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PilotKind {
    /// Flies to the exit and fights on the way, or fights the other players.
    Auto,
    /// Presses keys at random.
    Random,
    /// Does nothing.
    Idle,
    /// In an arena, runs straight at the other soldier and fires whenever it can.
    Rush,
    /// Single play's soldier, who fights from cover.
    Opponent,
}

#[derive(Clone, Debug)]
pub enum Pilot {
    Flying(Box<mine::Autopilot>),
    Duelling(arena::Autopilot),
    Opponent(Box<arena::Opponent>),
    Rushing,
    /// Holds one random command until `seconds_left` runs out.
    Random {
        rng: Rng,
        held: Command,
        seconds_left: f32,
    },
    Idle,
}

impl Pilot {
    /// A pilot for one player of this level, or this round. An opponent or a rusher in a mine does nothing.
    pub fn new(kind: PilotKind, state: &State, player: PlayerId) -> Self {
        // The streams between the first pilot's and the second's are the robots' and the mine's.
        let stream = if player == 0 { 0 } else { mine::RANDOM_STREAM + player as u64 };
        let rng = Rng::new(state.rules().seed, stream);
        match (kind, state) {
            (PilotKind::Auto, State::Mine(_)) => Self::Flying(Box::new(mine::Autopilot::new(rng))),
            (PilotKind::Auto, State::Arena(_, duel)) => {
                Self::Duelling(arena::Autopilot::new(duel, player))
            }
            (PilotKind::Opponent, State::Arena(_, duel)) => {
                Self::Opponent(Box::new(arena::Opponent::new(duel, player)))
            }
            (PilotKind::Rush, State::Arena(..)) => Self::Rushing,
            (PilotKind::Random, _) => {
                Self::Random { rng, held: Command::default(), seconds_left: 0.0 }
            }
            (PilotKind::Idle | PilotKind::Opponent | PilotKind::Rush, _) => Self::Idle,
        }
    }

    pub fn kind(&self) -> PilotKind {
        match self {
            Self::Flying(_) | Self::Duelling(_) => PilotKind::Auto,
            Self::Random { .. } => PilotKind::Random,
            Self::Idle => PilotKind::Idle,
            Self::Rushing => PilotKind::Rush,
            Self::Opponent(_) => PilotKind::Opponent,
        }
    }

    pub fn command(&mut self, level: &Level, state: &State, player: PlayerId) -> Command {
        match (self, state) {
            (Self::Flying(autopilot), State::Mine(mine)) => autopilot.command(level, mine, player),
            (Self::Duelling(autopilot), State::Arena(layout, duel)) => {
                autopilot.command(layout, duel, player)
            }
            (Self::Opponent(opponent), State::Arena(layout, duel)) => {
                opponent.command(layout, duel, player)
            }
            (Self::Rushing, State::Arena(layout, duel)) => arena::rush(layout, duel, player),
            (Self::Random { rng, held, seconds_left }, _) => {
                *seconds_left -= TICK;
                if *seconds_left <= 0.0 {
                    *seconds_left = rng.between(0.2, 2.0);
                    let thrust = (rng.in_cube() * 1.49).round();
                    let turn = if rng.chance(0.5) { rng.in_cube() } else { glam::Vec3::ZERO };
                    *held = Command {
                        thrust,
                        turn,
                        fire: rng.chance(0.3),
                        run: rng.chance(0.15),
                        launch: rng.chance(0.05),
                        flare: rng.chance(0.05),
                        select: rng.chance(0.2).then_some(Selection::NextPrimary),
                        ..Command::default()
                    };
                }
                *held
            }
            _ => Command::default(),
        }
    }
}
