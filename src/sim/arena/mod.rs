//! The arena: a rifle duel on foot, in rounds.

mod autopilot;
pub mod cover;
mod mind;
mod opponent;
mod perception;
mod route;
mod rusher;
mod saved;
mod search;
mod soldier;

use glam::{Vec2, Vec3};
use serde::Serialize;
use winze_map::tuning::{Points, SOLDIER, ShotKind, Stats, TICK};
use winze_map::{Layout, Level};
use winze_world::Place;
use winze_world::math::Rng;

use crate::{Command, Event, Mode, Outcome, Owner, PlayerId, Rules, Shot, ShotEnd};

pub use autopilot::Autopilot;
pub use mind::{Intent, Mind};
pub use opponent::Opponent;
pub use route::Route;
pub use rusher::rush;
pub use soldier::{Soldier, Stance, wrapped};

/// The random streams of a round: its own, the second player's pilot's, and the first's.
const STREAMS: u64 = 3;
/// The second player, in single play.
pub const OPPONENT: PlayerId = 1;

#[derive(Clone, Copy, Debug, Serialize)]
struct Bullet {
    shot: Shot,
    origin: Place,
}

/// What a player keeps from round to round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Standing {
    /// How he has spent his experience.
    pub points: Points,
    /// The rounds that he has won, and those in which he fell.
    pub kills: u32,
    pub deaths: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Player {
    pub soldier: Soldier,
    pub standing: Standing,
    pub outcome: Option<Outcome>,
}

/// Everything that changes during one round.
#[derive(Clone, Debug, Serialize)]
pub struct Duel {
    pub rules: Rules,
    /// Counted from 1.
    pub round: u32,
    pub tick: u64,
    /// In single play the second is the opponent, whose statistics follow from the round.
    pub players: [Player; 2],
    bullets: Vec<Bullet>,
    /// What makes the shots of a running player stray.
    rng: Rng,
}

/// The random stream of a player's pilot.
fn pilot_stream(duel: &Duel, player: PlayerId) -> Rng {
    stream(duel.rules, duel.round, 2 - player as u64)
}

fn stream(rules: Rules, round: u32, number: u64) -> Rng {
    Rng::new(rules.seed, u64::from(round) * STREAMS + number)
}

/// The way to face at a start: towards the middle, as far as that leaves something to see.
fn outlook(layout: &Layout, start: Vec2) -> Vec2 {
    let inward = (layout.size().as_vec2() / 2.0 - start).normalize_or(Vec2::NEG_Y);
    let way = |step: i32| {
        let (sin, cos) = libm::sincosf(step as f32 * 0.08);
        inward.rotate(Vec2::new(cos, sin))
    };
    let depth = |step| {
        let ahead = (1..=8).map(|cells| (start + way(step) * cells as f32).floor().as_ivec2());
        ahead.take_while(|&cell| layout.is_floor(cell)).count() as i32
    };
    let appeal = |&step: &i32| (step - 2..=step + 2).map(depth).sum::<i32>() * 2 - step.abs();
    way((-16..=16).max_by_key(appeal).unwrap_or(0))
}

impl Duel {
    pub fn new(layout: &Layout, rules: Rules, round: u32, standings: [Standing; 2]) -> Self {
        let mut starts = layout.starts();
        // Two players change ends, since an arena need not be fair.
        if rules.mode == Mode::Duel && round.is_multiple_of(2) {
            starts.reverse();
        }
        let players = [0, 1].map(|id| {
            let stats = if rules.mode == Mode::Solo && id == OPPONENT {
                Stats::of_opponent(round, rules.difficulty())
            } else {
                Stats::of_player(standings[id].points)
            };
            Player {
                soldier: Soldier::new(starts[id], outlook(layout, starts[id]), stats),
                standing: standings[id],
                outcome: None,
            }
        });
        Self { rules, round, tick: 0, players, bullets: Vec::new(), rng: stream(rules, round, 0) }
    }

    pub fn seconds(&self) -> f32 {
        self.tick as f32 * TICK
    }

    /// The first player's. The round ends for both in one tick.
    pub fn outcome(&self) -> Option<Outcome> {
        self.players[0].outcome
    }

    pub fn soldier(&self, player: PlayerId) -> &Soldier {
        &self.players[player].soldier
    }

    /// The soldier whom a player fights.
    pub fn rival(&self, player: PlayerId) -> &Soldier {
        self.soldier(1 - player)
    }

    /// Whether a player is single play's opponent, who warns before he fires.
    pub fn is_opponent(&self, player: PlayerId) -> bool {
        self.rules.mode == Mode::Solo && player == OPPONENT
    }

    /// One tick, from one command for each player. `events` is left holding what happened in it.
    /// After the end nobody fires, and the winner can still walk about.
    pub fn step(
        &mut self,
        level: &Level,
        layout: &Layout,
        commands: &[Command],
        events: &mut Vec<Event>,
    ) {
        events.clear();
        self.tick += 1;
        for (player, command) in commands.iter().enumerate() {
            let command =
                if self.soldier(player).is_down() { Command::default() } else { *command };
            self.walk(layout, player, &command, events);
            if command.fire && self.soldier(player).reload == 0.0 && self.outcome().is_none() {
                self.fire(level, layout, player, events);
            }
        }
        self.fly_bullets(level, layout, events);
        self.judge();
    }

    /// A tick that is only a guess, and will be undone. Nobody falls in it.
    pub fn predict(
        &mut self,
        level: &Level,
        layout: &Layout,
        commands: &[Command],
        events: &mut Vec<Event>,
    ) {
        let before = self.players.clone();
        self.step(level, layout, commands, events);
        for (player, before) in self.players.iter_mut().zip(before) {
            (player.standing, player.outcome) = (before.standing, before.outcome);
            if player.soldier.is_down() {
                player.soldier.health = before.soldier.health;
            }
        }
    }

    fn walk(
        &mut self,
        layout: &Layout,
        player: PlayerId,
        command: &Command,
        events: &mut Vec<Event>,
    ) {
        let rival = self.rival(player);
        let obstacle = (!rival.is_down()).then_some(rival.stance.at);
        let is_on = self.outcome().is_none();
        let soldier = &mut self.players[player].soldier;
        if command.aim_progress > 0.0 && soldier.aim_progress == 0.0 {
            events.push(Event::TakingAim { player, place: soldier.stance.eye(layout) });
        }
        soldier.aim_progress = command.aim_progress;
        soldier.is_relaxed = command.relaxed;
        let was_loading = soldier.reload > 0.0;
        if soldier.walk(layout, command, obstacle) {
            let place = layout.place(perception::heard_at(soldier.stance.at), 1.0);
            events.push(Event::Footfall { player, place, carries: soldier.noise });
        }
        if was_loading && soldier.reload == 0.0 && is_on {
            events.push(Event::RifleReady { player });
        }
    }

    fn fire(&mut self, level: &Level, layout: &Layout, player: PlayerId, events: &mut Vec<Event>) {
        // The opponent's error is in his aim already.
        let stray = if self.is_opponent(player) {
            Vec3::ZERO
        } else {
            self.rng.in_ball() * self.soldier(player).unsteadiness()
        };
        let soldier = &mut self.players[player].soldier;
        let (origin, aim) =
            (soldier.stance.eye(layout), soldier.stance.orientation() * Vec3::NEG_Z + stray);
        let shot =
            Shot::fired(level, ShotKind::Rifle, Owner::Player(player), origin, Vec3::ZERO, aim);
        self.bullets.push(Bullet { shot, origin });
        soldier.reload = soldier.stats.reload;
        soldier.since_shot = 0.0;
        soldier.noise = SOLDIER.shot_noise;
        soldier.shots += 1;
        events.push(Event::RifleFired { player, place: origin });
    }

    fn fly_bullets(&mut self, level: &Level, layout: &Layout, events: &mut Vec<Event>) {
        let Self { bullets, players, rules, .. } = self;
        bullets.retain_mut(|Bullet { shot, origin }| {
            let Owner::Player(by) = shot.owner else { return false };
            let target = 1 - by;
            // Two players can fall in one tick. In single play the first to fall has lost.
            let is_over = players[0].outcome.is_some()
                || players[target].soldier.is_down()
                || (rules.mode == Mode::Solo && players[by].soldier.is_down());
            let spheres = players[target]
                .soldier
                .spheres(layout)
                .filter(|_| !is_over)
                .map(|sphere| ((), sphere));
            let Some(end) = shot.fly(level, level.gates(), spheres) else {
                return true;
            };
            let (place, back) = (shot.place, -shot.velocity.normalize());
            events.push(Event::Tracer { by, from: origin.at, to: place });
            match end {
                ShotEnd::Solid(contact) => events.push(Event::ShotImpact {
                    place,
                    normal: contact.normal,
                    weapon: ShotKind::Rifle,
                }),
                ShotEnd::Target(()) => {
                    players[by].soldier.hits += 1;
                    let power = players[by].soldier.stats.power;
                    let soldier = &mut players[target].soldier;
                    let damage = soldier.take_hit(power, rules.protects(target));
                    events.push(Event::EnemyHit { place, normal: back, by });
                    events.push(Event::PlayerHurt { player: target, from: back, damage });
                    if soldier.is_down() {
                        events.push(Event::SoldierFell { player: target, place });
                    }
                }
                ShotEnd::Expired => {}
            }
            false
        });
    }

    /// If both have fallen, neither has won the round.
    fn judge(&mut self) {
        let is_down = [0, 1].map(|player| self.soldier(player).is_down());
        if self.outcome().is_some() || is_down == [false; 2] {
            return;
        }
        for (id, player) in self.players.iter_mut().enumerate() {
            let outcome = match (is_down[id], is_down[1 - id]) {
                (false, _) => Outcome::Won,
                (true, false) => Outcome::Lost,
                (true, true) => Outcome::Drawn,
            };
            player.outcome = Some(outcome);
            if outcome == Outcome::Won {
                player.standing.kills += 1;
            } else {
                player.standing.deaths += 1;
            }
        }
    }
}

#[cfg(test)]
mod tests;
