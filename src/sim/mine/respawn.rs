//! Where each player's first ship starts, and when and where the next one does.

use glam::Vec3;
use winze_map::reach::Situation;
use winze_map::tuning::{SUPPLY, TICK};
use winze_map::{Level, Pose};

use super::navigator::situation;
use super::{CarryOver, MineState, Player};
use crate::{Command, Event, Mode, PlayerId, Rules, SeatChange};

pub(super) fn first_start(level: &Level, rules: &Rules, player: PlayerId) -> Pose {
    if rules.mode != Mode::Dogfight {
        return level.coop_start(player);
    }
    let starts = level.dogfight_starts(rules.players);
    starts[player % starts.len()]
}

/// Whoever comes, or comes back, cannot be hurt at first.
pub(super) fn change_seats(mine: &mut MineState, level: &Level, commands: &[Command]) {
    for (id, command) in commands.iter().enumerate() {
        let Some(change) = command.seat_change else { continue };
        if change == SeatChange::Join {
            let (pose, outcome) = (newcomers_start(level, mine, id), mine.outcome());
            mine.players[id] = Player { outcome, ..Player::new(level, id, pose) };
        }
        let player = &mut mine.players[id];
        player.is_away = change == SeatChange::Leave;
        if !player.is_away {
            player.ship.invulnerable_for =
                player.ship.invulnerable_for.max(SUPPLY.spawn_protection);
        }
    }
}

/// In co-op he starts where a friend is, if the countdown is running or no way leads on from the entrance.
fn newcomers_start(level: &Level, mine: &MineState, player: PlayerId) -> Pose {
    if mine.rules.mode == Mode::Dogfight {
        return furthest_start(level, &mine.players);
    }
    let start = level.coop_start(player);
    let Some(friend) = mine.players.iter().find(|friend| friend.is_flying()) else { return start };
    let situation = Situation { ship: start.place, ..situation(level, mine, player) };
    if mine.objectives.countdown.is_none() && situation.plan(level).is_ok() {
        return start;
    }
    Pose::new(friend.ship.body.place, friend.ship.forward(), friend.ship.orientation * Vec3::Y)
}

/// In co-op, a player who has no lives left comes back for as long as another has any.
pub(super) fn respawn_players(mine: &mut MineState, level: &Level, events: &mut Vec<Event>) {
    let can_respawn =
        mine.outcome().is_none() && mine.has_lives_left() && !mine.is_left_on_a_loss(level);
    for id in 0..mine.players.len() {
        let Player { ship, is_away: false, .. } = &mut mine.players[id] else { continue };
        let Some(seconds) = &mut ship.wrecked_for else { continue };
        *seconds += TICK;
        if *seconds < SUPPLY.respawn_wait || !can_respawn {
            continue;
        }
        let pose = match mine.rules.mode {
            Mode::Dogfight => furthest_start(level, &mine.players),
            _ => start_that_leads_on(level, mine, id),
        };
        let player = &mut mine.players[id];
        player.enter(
            CarryOver { lives: player.lives, score: player.score, ..CarryOver::default() },
            pose,
        );
        player.ship.invulnerable_for = SUPPLY.spawn_protection;
        events.push(Event::ShipSpawned { player: id, place: pose.place });
    }
}

/// His own start; or his wreck, if something has shut behind him and only that leads on.
fn start_that_leads_on(level: &Level, mine: &MineState, player: PlayerId) -> Pose {
    let leads_on = |ship| Situation { ship, ..situation(level, mine, player) }.plan(level).is_ok();
    let (start, wreck) = (level.coop_start(player), &mine.players[player].ship);
    if !leads_on(start.place) && leads_on(wreck.body.place) {
        Pose::new(wreck.body.place, wreck.forward(), wreck.orientation * Vec3::Y)
    } else {
        start
    }
}

/// The dogfight start that is furthest from every ship in flight.
fn furthest_start(level: &Level, players: &[Player]) -> Pose {
    let gap = |start: &&Pose| {
        let flying = players.iter().filter(|player| player.is_flying());
        flying.map(|player| player.ship.body.place.at.distance(start.place.at).to_bits()).min()
    };
    level.dogfight_starts(players.len()).iter().max_by_key(gap).copied().unwrap_or(level.start())
}
