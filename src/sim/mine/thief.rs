//! Descent II's thief. It hunts as any robot does, takes what it can at a touch, and runs.

use winze_map::tuning::{DESCENT, Habit, TICK};

use super::{Player, Robot, TickContext};
use crate::{Event, Notice};

pub(super) fn steal(tick: &mut TickContext, thief: &mut Robot, player: &mut Player) {
    for _ in 0..DESCENT.theft.min(DESCENT.most_stolen.saturating_sub(thief.stolen.len())) {
        let held = player.ship.inventory.as_pickups();
        let Some(&pickup) = held.get(tick.rng.below(held.len())) else { break };
        player.ship.inventory.give_up(pickup);
        thief.stolen.push(pickup);
        tick.emit(Event::Told(player.id, Notice::Stolen(pickup)));
    }
    thief.flees_for = DESCENT.thiefs_flight;
    thief.mind.take_up(Habit::Flee);
}

/// After a while it comes back for more.
pub(super) fn take_heart(thief: &mut Robot) {
    if thief.flees_for > 0.0 {
        thief.flees_for = (thief.flees_for - TICK).max(0.0);
        if thief.flees_for == 0.0 {
            thief.mind.take_up(Habit::Normal);
        }
    }
}
