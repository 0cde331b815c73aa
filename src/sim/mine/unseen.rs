//! Why a robot does not see a ship, for the trace and the bird's eye. Play never asks.

use serde::Serialize;
use winze_map::Level;
use winze_world::{CollisionMask, FaceId, VisitedSet};

use super::{MineState, Robot};
use crate::{PlayerId, SightRule};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Unseen {
    /// The ship is wrecked, or has left.
    Dead,
    Cloak,
    Range,
    Cone,
    /// Anything in a portal that stops sight.
    Door,
    Rock,
}

impl MineState {
    /// The first reason that holds, in the order that a robot's own looking meets them.
    pub fn why_unseen(&self, level: &Level, robot: &Robot, player: PlayerId) -> Option<Unseen> {
        let (world, gates, player) = (level.world(), self.doors.gates(), &self.players[player]);
        let (eye, ship) = (robot.body.place, player.ship.body.place);
        let tuning = &level.robot_kinds()[robot.kind].tuning;
        let has_line = || match self.rules.sight {
            SightRule::Exact => world.sight_exact(eye, ship, gates),
            SightRule::Spheres => world.sight_spheres(eye, ship, gates, &mut VisitedSet::default()),
        };
        let meets_door = || {
            let end = world.trace(eye, ship.at, gates, CollisionMask::SIGHT);
            end.stopped_by
                .is_some_and(|face| world.face(FaceId { sector: end.sector, face }).gate.is_some())
        };
        Some(match () {
            _ if robot.mind.target() == Some(player.id) => return None,
            _ if !player.is_flying() => Unseen::Dead,
            _ if !player.is_visible() => Unseen::Cloak,
            _ if !robot.has_in_range(tuning, ship.at) => Unseen::Range,
            _ if !robot.has_in_view(tuning, ship.at) => Unseen::Cone,
            _ if has_line() => return None,
            _ if meets_door() => Unseen::Door,
            _ => Unseen::Rock,
        })
    }
}
