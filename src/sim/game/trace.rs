//! What a trace says of one tick.

use glam::{Vec2, Vec3};
use serde::Serialize;
use winze_map::tuning::{Habit, Stats};
use winze_map::{Key, Level};
use winze_world::Place;

use super::{Game, State};
use crate::arena::{Duel, Intent, Mind, Soldier, Standing};
use crate::mine::{AiState, Alert, MineState, Robot, Source, Unseen};
use crate::{PlayerId, arena, mine};

impl Game {
    pub fn trace_line(&self) -> impl Serialize {
        match self.state() {
            State::Mine(mine) => Line::of_mine(self.level(), mine),
            State::Arena(_, duel) => Line::of_duel(duel, self.opponents_mind()),
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Line {
    Mine {
        tick: u64,
        player: TracedShip,
        players: Vec<TracedShip>,
        robots: Vec<TracedRobot>,
    },
    Arena {
        tick: u64,
        round: u32,
        player: TracedSoldier,
        opponent: TracedOpponent,
        players: [TracedSoldier; 2],
    },
}

impl Line {
    fn of_mine(level: &Level, mine: &MineState) -> Self {
        let players: Vec<TracedShip> =
            mine.players.iter().map(|player| TracedShip::of(mine, player)).collect();
        let robots = mine.robots.iter().map(|robot| TracedRobot::of(level, mine, robot)).collect();
        Self::Mine { tick: mine.tick, player: players[0].clone(), players, robots }
    }

    fn of_duel(duel: &Duel, mind: Option<&Mind>) -> Self {
        let belief = mind.and_then(Mind::belief);
        let opponent = TracedOpponent {
            soldier: TracedSoldier::of(&duel.players[arena::OPPONENT]),
            state: mind.map(Mind::intent),
            sees: mind.map(Mind::sees),
            believes: belief.map(|belief| belief.at),
            source: belief
                .map(|belief| if belief.was_seen { Source::Sight } else { Source::Noise }),
        };
        Self::Arena {
            tick: duel.tick,
            round: duel.round,
            player: TracedSoldier::of(&duel.players[0]),
            opponent,
            players: duel.players.each_ref().map(TracedSoldier::of),
        }
    }
}

impl TracedShip {
    fn of(mine: &MineState, player: &mine::Player) -> Self {
        let (ship, held) = (&player.ship, |&key: &Key| mine.objectives.keys.has(key));
        Self {
            place: ship.body.place,
            forward: ship.forward(),
            up: ship.orientation * Vec3::Y,
            shields: ship.shields,
            kills: player.kills,
            energy: ship.inventory.energy,
            ships: player.lives,
            score: player.score,
            keys: [Key::Blue, Key::Red, Key::Gold]
                .into_iter()
                .filter(held)
                .map(Into::into)
                .collect(),
            countdown: mine.objectives.countdown,
            deaths: player.deaths,
            velocity: ship.body.velocity,
            flying: player.is_flying(),
            alert: player.alert,
        }
    }
}

#[derive(Clone, Serialize)]
struct TracedShip {
    #[serde(flatten)]
    place: Place,
    forward: Vec3,
    up: Vec3,
    shields: f32,
    kills: u32,
    energy: f32,
    ships: u32,
    score: u32,
    keys: Vec<&'static str>,
    countdown: Option<f32>,
    deaths: u32,
    velocity: Vec3,
    flying: bool,
    alert: Alert,
}

#[derive(Serialize)]
struct TracedRobot {
    id: u32,
    #[serde(flatten)]
    place: Place,
    state: AiState,
    sees: bool,
    believes: Option<Vec3>,
    source: Option<Source>,
    told_by: Option<u32>,
    kind: String,
    calling: bool,
    about: Option<PlayerId>,
    unseen: Option<Unseen>,
    habit: Habit,
    bearing: Option<Vec3>,
    forward: Vec3,
}

impl TracedRobot {
    fn of(level: &Level, mine: &MineState, robot: &Robot) -> Self {
        let (mind, belief) = (&robot.mind, robot.mind.belief());
        Self {
            id: robot.id,
            place: robot.body.place,
            state: mind.state(),
            sees: mind.sees(),
            believes: belief.map(|belief| belief.at),
            // In a trace, `peer` means that the ship itself was seen at that place.
            source: belief
                .map(|belief| if belief.bearing.is_some() { Source::Noise } else { belief.source }),
            told_by: belief
                .filter(|belief| belief.bearing.is_none())
                .and_then(|belief| belief.told_by),
            bearing: belief.and_then(|belief| belief.bearing),
            kind: level.robot_kinds()[robot.kind].label().into(),
            about: belief.and_then(|belief| belief.about),
            calling: mind.calling_for().is_some(),
            unseen: mine.why_unseen(level, robot, 0),
            habit: mind.habit(),
            forward: robot.forward(),
        }
    }
}

#[derive(Serialize)]
struct TracedSoldier {
    at: Vec2,
    forward: Vec2,
    pitch: f32,
    health: f32,
    reload: f32,
    shots: u32,
    hits: u32,
    stats: Stats,
    kills: u32,
    deaths: u32,
}

impl TracedSoldier {
    fn of(player: &arena::Player) -> Self {
        let (soldier, Standing { kills, deaths, .. }) = (&player.soldier, player.standing);
        let Soldier { stance, health, reload, shots, hits, stats, .. } = *soldier;
        Self {
            at: stance.at,
            forward: stance.forward(),
            pitch: stance.pitch,
            health,
            reload,
            shots,
            hits,
            stats,
            kills,
            deaths,
        }
    }
}

#[derive(Serialize)]
struct TracedOpponent {
    #[serde(flatten)]
    soldier: TracedSoldier,
    /// These are null unless he is single play's opponent.
    state: Option<Intent>,
    sees: Option<bool>,
    believes: Option<Vec2>,
    source: Option<Source>,
}
