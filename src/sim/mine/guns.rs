//! A ship firing.

use glam::vec3;
use glam::{Vec2, Vec3, vec2};
use serde::Serialize;
use winze_map::tuning::{ARMS, Primary, SHIP, ShotKind, TICK};

use super::{Inventory, Player, Ship, TickContext};
use crate::{Command, Event, Owner, Shot};

/// Where missiles and flares leave the ship, from its centre.
const BELLY: Vec3 = Vec3::new(0.0, -1.6, -2.0);

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Guns {
    /// The seconds until each can fire again.
    pub primary: f32,
    pub(super) secondary: f32,
    pub(super) flare: f32,
    /// How far the charge has been wound up, from 0 to 1.
    pub charge: f32,
}

/// One shot of a volley: its muzzle, from the ship's centre, and how far it strays sideways and
/// upward for each unit that it flies.
#[derive(Clone, Copy)]
struct Barrel {
    muzzle: Vec3,
    stray: Vec2,
}

const BELLY_BARREL: Barrel = Barrel { muzzle: BELLY, stray: Vec2::ZERO };
/// Multiply the right gun's position: the twin guns, and then the quad laser's outer two.
const WING_MOUNTS: [Vec3; 4] =
    [vec3(-1.0, 1.0, 1.0), vec3(1.0, 1.0, 1.0), vec3(-1.5, 0.1, 1.0), vec3(1.5, 0.1, 1.0)];
/// The spread gun's cross of pellets.
const PELLETS: [Vec2; 5] = [Vec2::ZERO, Vec2::X, Vec2::NEG_X, vec2(0.0, 0.7), vec2(0.0, -0.7)];

/// Reloads, changes weapons, and fires whatever the command asks for that is ready.
pub(super) fn fire(
    tick: &mut TickContext,
    player: &mut Player,
    command: &Command,
    shots: &mut Vec<Shot>,
) {
    if !player.is_flying() {
        return;
    }
    let Ship { guns, inventory, .. } = &mut player.ship;
    // What is over from one wait shortens the next, so a rate need not be a whole number of ticks.
    for wait in [&mut guns.primary, &mut guns.secondary, &mut guns.flare] {
        *wait = if *wait > 0.0 { *wait - TICK } else { 0.0 };
    }
    if let Some(selection) = command.select {
        inventory.select(selection);
    }
    inventory.fall_back();
    if pull_trigger(guns, inventory, command.fire) {
        fire_primary(tick, player, shots);
    }

    let Ship { guns, inventory, .. } = &mut player.ship;
    let launcher = inventory.secondary.launcher();
    let left = &mut inventory.missiles[inventory.secondary as usize];
    if command.launch && guns.secondary <= 0.0 && *left > 0 {
        *left -= 1;
        guns.secondary = launcher.interval;
        fire_volley(tick, player, launcher.weapon, &[BELLY_BARREL], 1.0, shots);
    }

    let Ship { guns, inventory, .. } = &mut player.ship;
    if command.flare && guns.flare <= 0.0 {
        guns.flare = ARMS.flare_interval;
        inventory.energy = (inventory.energy - ARMS.flare_energy).max(0.0);
        fire_volley(tick, player, ShotKind::Flare, &[BELLY_BARREL], 1.0, shots);
    }
}

/// True if the gun goes off in this tick. The charge winds up while the trigger is held, and goes
/// off when it is let go.
fn pull_trigger(guns: &mut Guns, inventory: &mut Inventory, is_held: bool) -> bool {
    if inventory.primary != Primary::Charge {
        guns.charge = 0.0;
        return is_held && guns.primary <= 0.0;
    }
    let energy = ARMS.charge_energy_per_second * TICK;
    let has_spare = inventory.energy >= inventory.primary.gun().energy + energy;
    if is_held && guns.primary <= 0.0 && guns.charge < 1.0 && (has_spare || guns.charge == 0.0) {
        guns.charge = (guns.charge + TICK / ARMS.charge_time).min(1.0);
        if has_spare {
            inventory.energy -= energy;
        }
    }
    !is_held && guns.charge > 0.0
}

fn fire_primary(tick: &mut TickContext, player: &mut Player, shots: &mut Vec<Shot>) {
    let Ship { guns, inventory, .. } = &mut player.ship;
    let gun = inventory.primary.gun();
    guns.primary += gun.interval * if inventory.energy < gun.energy { ARMS.drained } else { 1.0 };
    inventory.energy = (inventory.energy - gun.energy).max(0.0);

    let wings =
        WING_MOUNTS.map(|mount| Barrel { muzzle: Vec3::from(SHIP.gun) * mount, stray: Vec2::ZERO });
    let fan = PELLETS.map(|way| Barrel { muzzle: BELLY, stray: way * ARMS.pellet_spread });
    let mut single = [BELLY_BARREL];
    let laser = 1.0 + f32::from(inventory.laser_level) * ARMS.laser_upgrade_bonus;
    let (barrels, power): (&[Barrel], f32) = match inventory.primary {
        Primary::Laser if inventory.quad => (&wings, laser * ARMS.quad),
        Primary::Laser => (&wings[..2], laser),
        Primary::Plasma => (&wings[..2], 1.0),
        Primary::Spread => (&fan, 1.0),
        Primary::Charge => {
            let power = 1.0 + guns.charge * (ARMS.full_charge_power - 1.0);
            guns.charge = 0.0;
            (&single, power)
        }
        Primary::Rapid => {
            inventory.rounds -= 1;
            single[0].stray = tick.rng.in_ball().truncate() * ARMS.bullet_scatter;
            (&single, 1.0)
        }
    };
    fire_volley(tick, player, gun.weapon, barrels, power, shots);
}

/// `power` multiplies each shot's damage. A mine leaves backward.
fn fire_volley(
    tick: &mut TickContext,
    player: &Player,
    weapon: ShotKind,
    barrels: &[Barrel],
    power: f32,
    shots: &mut Vec<Shot>,
) {
    let (place, orientation, owner) =
        (player.ship.body.place, player.ship.orientation, Owner::Player(player.id));
    let back = if weapon.is_mine() { 1.0 } else { -1.0 };
    for barrel in barrels {
        let (muzzle, aim) = (orientation * barrel.muzzle, orientation * barrel.stray.extend(back));
        shots.push(Shot { power, ..Shot::fired(tick.level, weapon, owner, place, muzzle, aim) });
    }
    tick.emit(Event::Fired { place, weapon, owner });
}
