//! Keeps the score, and says when the mine is won or lost.

use winze_map::tuning::{SCORE, TICKS_PER_SECOND};

use super::{Objectives, Player, TickContext};
use crate::{Event, Mode, Outcome, PlayerId, Rules};

/// Credits each kill of this tick to the player who made it.
pub(super) fn score(tick: &mut TickContext, players: &mut [Player]) {
    for index in 0..tick.events.len() {
        match tick.events[index] {
            Event::RobotDestroyed { kind, by, .. } => {
                players[by].kills += 1;
                let tuning = tick.tuning(kind);
                let points = tuning.score.unwrap_or(tuning.hit_points as u32 * SCORE.robot);
                players[by].add_score(tick, points);
            }
            Event::ReactorDestroyed { by, .. } => players[by].add_score(tick, SCORE.reactor),
            Event::ShipDestroyed { player, by: Some(by), .. } if by != player => {
                players[by].kills += 1;
                players[by].add_score(tick, SCORE.rival);
            }
            _ => {}
        }
    }
}

pub(super) fn judge(tick: &TickContext, players: &mut [Player], objectives: &Objectives) {
    if players[0].outcome.is_some() {
        return;
    }
    if tick.rules.mode == Mode::Dogfight {
        return judge_dogfight(tick, players);
    }
    let present = || players.iter().filter(|player| !player.is_away);
    let outcome = if present().next().is_none() {
        return;
    } else if present().all(|player| player.exit.is_some()) {
        Outcome::Won
    } else if objectives.is_left_on_a_loss(tick.level, &tick.rules)
        && !present().any(Player::is_flying)
    {
        if present().any(|player| player.exit.is_some()) { Outcome::Won } else { Outcome::Lost }
    } else if present().all(|player| player.lives == 0 && !player.is_flying()) {
        Outcome::Lost
    } else {
        return;
    };
    for player in players {
        player.outcome = Some(outcome);
    }
}

/// The kills of a player and his team-mates.
pub fn team_kills(rules: &Rules, players: &[Player], player: PlayerId) -> u32 {
    let team = players.iter().filter(|other| !rules.are_rivals(player, other.id));
    team.fold(0, |sum, member| sum.saturating_add(member.kills))
}

/// Those who share the lead at the end have drawn, and the rest have lost.
fn judge_dogfight(tick: &TickContext, players: &mut [Player]) {
    let rules = &tick.rules;
    let present = || (0..players.len()).filter(|&id| !players[id].is_away);
    let most = present().map(|id| team_kills(rules, players, id)).max().unwrap_or(0);
    let is_time_up = rules.time_limit > 0
        && tick.number >= u64::from(rules.time_limit) * u64::from(TICKS_PER_SECOND);
    if !(is_time_up || (rules.kill_limit > 0 && most >= rules.kill_limit)) {
        return;
    }
    let leaders: Vec<PlayerId> =
        present().filter(|&id| team_kills(rules, players, id) == most).collect();
    let is_shared = leaders.iter().any(|&other| rules.are_rivals(leaders[0], other));
    for player in players {
        player.outcome = Some(match (leaders.contains(&player.id), is_shared) {
            (false, _) => Outcome::Lost,
            (true, true) => Outcome::Drawn,
            (true, false) => Outcome::Won,
        });
    }
}
