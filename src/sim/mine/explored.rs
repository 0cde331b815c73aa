//! What a player has seen of the mine.

use serde::Serialize;
use winze_world::{Camera, Gates, SectorId, View, World};

use super::{Player, Ship, TickContext};

/// A ship's view is walked once in this many ticks.
const INTERVAL: u64 = 8;
/// After a view that reaches many sectors, one walk is left out for each so many of them. That bounds the
/// cost in a vast hall.
const SECTORS_PER_WALK: usize = 160;
/// The vertical field of that view, in degrees.
const FOV: f32 = 80.0;
const ASPECT: f32 = 16.0 / 9.0;

#[derive(Clone, Debug, Serialize)]
pub struct ExploredSet {
    pub(super) seen: Vec<bool>,
    /// How many looks are still to be left out.
    #[serde(skip_serializing_if = "is_zero")]
    pub(super) pause: u8,
}

fn is_zero(count: &u8) -> bool {
    *count == 0
}

impl ExploredSet {
    pub(super) fn new(world: &World) -> Self {
        Self { seen: vec![false; world.sector_count()], pause: 0 }
    }

    pub fn shows(&self, sector: SectorId) -> bool {
        self.seen[sector as usize]
    }

    pub(super) fn reveal(&mut self) {
        self.seen.fill(true);
    }

    /// It walks the portals itself, because the state must not depend on what was drawn.
    pub(super) fn look(&mut self, world: &World, gates: &Gates, ship: &Ship, view: &mut View) {
        let camera = Camera::new(world.settle_eye(ship.body.place), ship.orientation, FOV, ASPECT);
        view.walk(world, &camera, gates);
        self.seen[ship.body.place.sector as usize] = true;
        self.pause = (view.reached().len() / SECTORS_PER_WALK).min(24) as u8;
        for reached in view.reached() {
            self.seen[reached.sector as usize] = true;
        }
    }
}

/// Adds what a player sees to his map. Players take turns, to spread the cost.
pub(super) fn update_automap(
    tick: &TickContext,
    player: &mut Player,
    gates: &Gates,
    view: &mut View,
) {
    if !player.is_flying() || tick.is_prediction {
        return;
    }
    player.explored.seen[player.ship.body.place.sector as usize] = true;
    if (tick.number + player.id as u64).is_multiple_of(INTERVAL) {
        match player.explored.pause {
            0 => player.explored.look(tick.world(), gates, &player.ship, view),
            _ => player.explored.pause -= 1,
        }
    }
}
