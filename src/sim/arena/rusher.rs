//! The plan that the opponent must make the worse one: run at him, and fire whenever the rifle is ready.
//!
//! It is a yardstick and no fair player. It always knows where he is, and its hand never shakes.

use glam::Vec2;
use winze_map::Layout;
use winze_map::tuning::{SOLDIER, TICK};

use super::mind::{PathFollower, sights_on};
use super::soldier::yaw_of;
use super::{Duel, Route, perception};
use crate::{Command, PlayerId};

pub fn rush(layout: &Layout, duel: &Duel, player: PlayerId) -> Command {
    let senses = perception::senses(layout, duel.soldier(player), duel.rival(player));
    let (at, target) = (senses.stance.at, duel.rival(player).stance.at);
    let way = Route::between(layout, at, target).map_or(Vec2::ZERO, |route| {
        PathFollower::on(&route).steer(layout, at, senses.speed * SOLDIER.run)
    });
    let wanted = senses.sighting.map_or(Vec2::new(0.0, yaw_of(target - at)), |sighting| {
        sights_on(at, sighting, 0.0, 0.0, 0.0)
    });
    let fire = senses.sighting.is_some() && senses.reload <= TICK;
    Command { run: true, ..senses.stance.command(wanted, way, fire) }
}
