//! The line that a run ends with.

use std::time::Duration;

use serde::Serialize;
use winze_sim::game::{Game, PlayerView, State};
use winze_sim::playthrough::Tally;
use winze_sim::{Event, Outcome};

/// What is counted as a run goes.
#[derive(Default)]
pub struct RunTally {
    pub ticks: u64,
    spent: Duration,
    damage_taken: f64,
    /// The game's times of the first and the last.
    boss_hits: Option<(f32, f32)>,
}

impl RunTally {
    pub fn add_tick(&mut self, game: &Game, spent: Duration) {
        (self.ticks, self.spent) = (self.ticks + 1, self.spent + spent);
        for event in game.events() {
            if let Event::PlayerHurt { player: 0, damage, .. } = *event {
                self.damage_taken += f64::from(damage);
            }
        }
        let kinds = game.level().robot_kinds();
        let mut awake = game.mine().into_iter().flat_map(|mine| mine.robots.awake());
        if awake.any(|(_, robot)| robot.since_hit == 0.0 && kinds[robot.kind].is_boss()) {
            self.boss_hits.get_or_insert((game.seconds(), 0.0)).1 = game.seconds();
        }
    }

    pub fn summary(&self, game: &Game) -> Summary {
        Summary {
            outcome: outcome_name(game.outcome()),
            ticks: self.ticks,
            hash: Some(format!("{:016x}", game.hash())),
            ms_per_tick: self.spent.as_secs_f64() * 1e3 / self.ticks.max(1) as f64,
            details: Details::of(game, self.boss_hits.map(|(first, last)| last - first)),
            damage_taken: self.damage_taken,
            players: PlayerSummary::all(game),
        }
    }
}

#[derive(Serialize)]
pub struct Summary {
    outcome: &'static str,
    ticks: u64,
    /// `None` for a replay that is shown by its track.
    pub hash: Option<String>,
    ms_per_tick: f64,
    #[serde(flatten)]
    details: Details,
    damage_taken: f64,
    players: Vec<PlayerSummary>,
}

#[derive(Serialize)]
pub struct PlayerSummary {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    kills: u32,
    deaths: u32,
    score: u32,
    outcome: &'static str,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details {
    Mine {
        title: String,
        kills: u32,
        shields: f32,
        ships: u32,
        score: u32,
        miners: u32,
        countdown: Option<f32>,
        alarms: u32,
        secrets: u32,
        /// The seconds from the first hit on a boss to the last but one.
        boss_seconds: Option<f32>,
    },
    /// Of the last round that was played.
    Arena {
        round: u32,
        health: f32,
        shots: u32,
        hits: u32,
        opponent_shots: u32,
        opponent_hits: u32,
    },
}

impl PlayerSummary {
    /// In a network game, those of the seats that anyone has had.
    pub fn all(game: &Game) -> Vec<Self> {
        let summarise = |player: PlayerView| Self {
            name: game.roster.get(player.id).map(|occupant| occupant.name.clone()),
            kills: player.kills,
            deaths: player.deaths,
            score: player.score,
            outcome: outcome_name(player.outcome),
        };
        let is_seated = |player: &Self| player.name.is_some() || game.roster.seats.is_empty();
        game.views().map(summarise).filter(is_seated).collect()
    }
}

fn outcome_name(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Won) => "won",
        Some(Outcome::Lost) => "lost",
        Some(Outcome::Drawn) => "drawn",
        None => "timeout",
    }
}

impl Details {
    /// Of the first player.
    fn of(game: &Game, boss_seconds: Option<f32>) -> Self {
        match game.state() {
            State::Mine(mine) => {
                let player = &mine.players[0];
                Self::Mine {
                    title: game.level().map().title().into(),
                    kills: player.kills,
                    shields: player.ship.shields,
                    ships: player.lives,
                    score: player.score,
                    miners: player.ship.miners,
                    countdown: mine.objectives.countdown,
                    alarms: player.alarms,
                    secrets: Tally::of(game, 0).secrets.got,
                    boss_seconds,
                }
            }
            State::Arena(_, duel) => {
                let (own, rival) = (duel.soldier(0), duel.rival(0));
                Self::Arena {
                    round: duel.round,
                    health: own.health,
                    shots: own.shots,
                    hits: own.hits,
                    opponent_shots: rival.shots,
                    opponent_hits: rival.hits,
                }
            }
        }
    }
}
