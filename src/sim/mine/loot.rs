//! Pickups and miners: lying about, dropped, collected, and in a dogfight coming back.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use winze_map::Pickup;
use winze_map::tuning::{DOGFIGHT, PICKUP_RADIUS, SCORE, SHIP, SUPPLY, TICK};
use winze_world::{Body, CollisionMask, Gates, Place};

use super::{Objectives, Player, Ship, TickContext};
use crate::{Collectible, Command, Event, Gain, Mode};

/// How fast what is dropped flies out, and the fraction of that which it loses in a tick.
const SCATTER: f32 = 16.0;
const DRAG: f32 = 0.04;
/// Below this speed it comes to rest.
const REST_SPEED: f32 = 0.5;
/// Dropped things keep this far from the rock, in units.
const DRIFT_RADIUS: f32 = 2.5;

/// The most pickups that lie about besides one for each object of the map. Respawning ships and
/// endless generators would otherwise drop them without bound.
pub(super) const MAX_EXTRA_PICKUPS: usize = 512;

/// All the loot of one mine.
#[derive(Clone, Debug, Default, Serialize)]
pub struct LootPile {
    /// What can be collected now.
    pub items: Vec<Loot>,
    /// What has been collected and will come back, with the seconds until it does.
    pub(super) respawning: Vec<(Loot, f32)>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Loot {
    pub item: Collectible,
    /// That of the powerup that it is in Descent, which has more kinds than we do.
    pub descent_id: Option<u8>,
    pub body: Body,
    pub(super) lifetime: Lifetime,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Lifetime {
    UntilCollected,
    Respawns,
    /// In this many seconds.
    Expires(f32),
}

impl Loot {
    pub fn new(item: Collectible, place: Place) -> Self {
        let body = Body { place, velocity: Vec3::ZERO, radius: DRIFT_RADIUS };
        Self { item, descent_id: None, body, lifetime: Lifetime::UntilCollected }
    }

    pub(super) fn of_pickup(pickup: Pickup, descent_id: Option<u8>, place: Place) -> Self {
        Self { descent_id, ..Self::new(Collectible::Pickup(pickup), place) }
    }
}

impl LootPile {
    /// For a dogfight, which has no use for keys and lives.
    pub(super) fn add_respawning(&mut self, pickup: Pickup, id: Option<u8>, place: Place) {
        if pickup.key().is_none() && pickup != Pickup::Life {
            self.items
                .push(Loot { lifetime: Lifetime::Respawns, ..Loot::of_pickup(pickup, id, place) });
        }
    }

    /// A key stays where it falls, so that it cannot drift where a ship does not fit.
    pub(super) fn drop_pickup(
        &mut self,
        tick: &mut TickContext,
        pickup: Pickup,
        id: Option<u8>,
        place: Place,
    ) {
        let mut loot = Loot::of_pickup(pickup, id, place);
        if pickup.key().is_some() {
            tick.emit(Event::KeyDropped);
        } else {
            loot.body.velocity = tick.rng.direction() * SCATTER * tick.rng.between(0.5, 1.0);
        }
        if tick.rules.mode == Mode::Dogfight {
            loot.lifetime = Lifetime::Expires(DOGFIGHT.dropped_lifetime);
        }
        self.items.push(loot);
        self.remove_excess_pickup(tick.level.map().things.len());
    }

    /// Removes the oldest dropped pickup if there are too many. A key is never removed.
    fn remove_excess_pickup(&mut self, placed_count: usize) {
        let is_expendable = |loot: &Loot| {
            loot.lifetime == Lifetime::UntilCollected
                && matches!(loot.item, Collectible::Pickup(pickup) if pickup.key().is_none())
        };
        // What the map has placed comes first in `items`.
        if self.items.len() > placed_count + MAX_EXTRA_PICKUPS
            && let Some(offset) = self.items[placed_count..].iter().position(is_expendable)
        {
            self.items.remove(placed_count + offset);
        }
    }
}

/// The weapons of each ship that was destroyed in this tick scatter where it fell.
pub(super) fn drop_inventories(tick: &mut TickContext, pile: &mut LootPile, players: &[Player]) {
    for index in 0..tick.events.len() {
        if let Event::ShipDestroyed { player, place, .. } = tick.events[index] {
            for pickup in players[player].ship.inventory.as_pickups() {
                pile.drop_pickup(tick, pickup, None, place);
            }
        }
    }
}

/// Moves the loot, and gives each piece to the first ship that touches it and has a use for it.
pub(super) fn collect(
    tick: &mut TickContext,
    pile: &mut LootPile,
    players: &mut [Player],
    commands: &[Command],
    gates: &Gates,
    objectives: &mut Objectives,
) {
    let (world, LootPile { items, respawning }) = (tick.world(), pile);
    respawning.retain_mut(|(loot, seconds)| {
        *seconds -= TICK;
        if *seconds <= 0.0 {
            items.push(*loot);
        }
        *seconds > 0.0
    });
    items.retain_mut(|loot| {
        let body = &mut loot.body;
        if body.velocity != Vec3::ZERO {
            body.velocity *= if body.velocity.length() < REST_SPEED { 0.0 } else { 1.0 - DRAG };
            world.slide(body, TICK, gates, |_, _| ());
        }
        for (player, command) in players.iter_mut().zip(commands) {
            let ship = player.ship.body.place;
            let touches = loot.body.place.at.distance(ship.at) < SHIP.radius + PICKUP_RADIUS
                && player.is_flying()
                && world.line_is_clear(ship, loot.body.place, gates, CollisionMask::BODIES);
            let before = touches.then(|| Stores::of(&player.ship));
            if let Some(before) = before
                && give(tick, player, loot.item, command, objectives)
            {
                let gain = Stores::of(&player.ship).gain_over(before);
                tick.emit(Event::Collected { player: player.id, item: loot.item, gain });
                if loot.lifetime == Lifetime::Respawns {
                    respawning.push((*loot, DOGFIGHT.pickup_respawn));
                }
                return false;
            }
        }
        let Lifetime::Expires(seconds) = &mut loot.lifetime else { return true };
        *seconds -= TICK;
        *seconds > 0.0
    });
}

/// What a ship holds of each thing that is counted.
#[derive(Clone, Copy)]
struct Stores([f32; 4]);

impl Stores {
    fn of(Ship { shields, inventory, .. }: &Ship) -> Self {
        let missiles: u16 = inventory.missiles.iter().sum();
        Self([*shields, inventory.energy, inventory.rounds.into(), missiles.into()])
    }

    fn gain_over(self, before: Self) -> Option<Gain> {
        let kinds = [Gain::Shields, Gain::Energy, Gain::Rounds, Gain::Missiles];
        let index = (0..kinds.len()).find(|&index| self.0[index] > before.0[index])?;
        Some(kinds[index]((self.0[index] - before.0[index]).round().max(1.0) as u16))
    }
}

/// False if his ship has no room for it.
fn give(
    tick: &mut TickContext,
    player: &mut Player,
    item: Collectible,
    command: &Command,
    objectives: &mut Objectives,
) -> bool {
    let Collectible::Pickup(pickup) = item else {
        player.ship.miners += 1;
        player.add_score(tick, SCORE.miner);
        return true;
    };
    let (ship, amount) = (&mut player.ship, tick.rules.difficulty().pickup);
    match pickup {
        _ if let Some(key) = pickup.key() => objectives.keys.add(key),
        Pickup::Shield if ship.shields >= SHIP.max_shields => return false,
        Pickup::Shield => ship.shields = SHIP.max_shields.min(ship.shields + amount),
        Pickup::Life => player.lives += 1,
        Pickup::Cloak => ship.cloaked_for = SUPPLY.power_up_time,
        Pickup::Invulnerability => ship.invulnerable_for = SUPPLY.power_up_time,
        Pickup::FullMap => player.explored.reveal(),
        _ => {
            // Between two taps of the trigger, the gun is still reloading.
            let is_firing = command.fire || ship.guns.primary > 0.0;
            return ship.inventory.take(pickup, amount, (!is_firing).then_some(command.gun_order));
        }
    }
    true
}
