//! One tick of a ship's flight, and what it runs into.

use glam::Vec3;
use winze_map::tuning::{DESCENT, HAZARD, SHIP, SUPPLY, TICK};
use winze_map::{BarrierKind, Level, Material, Role};
use winze_world::{FaceId, Gates, Place};

use super::broad_phase::BroadPhase;
use super::separation::{linked, separate};
use super::tick::Triggered;
use super::{Doors, Objectives, Player, Robots, TickContext};
use crate::{Cause, Command, Event, Notice};

/// The speed that a ram gives the ship.
const RAM_PUSH: f32 = 40.0;
/// A door that stays shut says so once in this many seconds.
const REFUSAL_INTERVAL: f32 = 1.5;
/// A recharge room chimes once in this many ticks.
const CHIME_INTERVAL: u64 = 16;

/// A touch of rock is heard from this fraction of the speed that hurts.
const AUDIBLE_IMPACT: f32 = 3.0_f32.recip();

/// Turns and moves one ship, and adds the gates that it crosses to `triggered`.
pub(super) fn fly(
    tick: &mut TickContext,
    player: &mut Player,
    command: &Command,
    doors: &mut Doors,
    objectives: &Objectives,
    triggered: &mut Triggered,
) {
    player.ship.store_previous_pose();
    if !player.is_flying() {
        return;
    }
    let (level, start) = (tick.level, player.ship.body.place);
    if player.ship.run_systems(command) {
        tick.emit(Event::AfterburnerLit { player: player.id });
    }
    player.ship.steer(command);

    let (mut hardest, mut from, mut burning) = (0.0, Vec3::ZERO, None);
    let mut rammed = None;
    player.ship.body.radius = level.ship_radius(start);
    let touched = doors.slide(level, &mut player.ship.body, |contact, speed| {
        if speed > hardest
            && contact.face.is_none_or(|face| level.world().face(face).gate.is_none())
        {
            (hardest, from) = (speed, -contact.normal);
        }
        if contact.face.is_some_and(|face| level.map().face(face).surface.burns()) {
            burning = Some(contact.normal);
        }
        rammed = rammed.or(contact.face.filter(|_| speed >= DESCENT.ram_speed));
    });
    player.ship.body.radius = SHIP.radius;
    if let Some(face) = rammed.filter(|_| level.ruleset().ram_breaks_walls) {
        doors.damage_wall(level, face, DESCENT.ram_damage);
    }
    burning = burning
        .or_else(|| is_in_lava_fall(level, doors, player.ship.body.place).then_some(Vec3::ZERO));
    if let Some(face) = touched {
        try_door(tick, player, face, doors, objectives);
    }
    if hardest > SHIP.safe_impact * AUDIBLE_IMPACT {
        tick.emit(Event::ShipBumped { player: player.id, speed: hardest });
    }
    if hardest > SHIP.safe_impact {
        player.hurt(tick, (hardest - SHIP.safe_impact) * SHIP.impact_damage, from, Cause::Crash);
    }
    if let Some(normal) = burning
        && player.ship.since_burn >= HAZARD.interval
    {
        player.ship.since_burn = 0.0;
        player.ship.body.velocity += normal * HAZARD.bounce;
        player.hurt(tick, HAZARD.damage, -normal, Cause::Burn);
    }

    if player.is_flying() {
        recharge(tick, player);
        for face in level.world().gates_crossed(start, player.ship.body.place.at) {
            triggered.push((player.id, face));
        }
    }
}

/// Descent II's lava falls are illusions, which burn the ship as it passes through.
fn is_in_lava_fall(level: &Level, doors: &Doors, ship: Place) -> bool {
    level.ruleset().illusions_burn
        && level.map().faces(ship.sector).any(|(id, face)| {
            face.barrier.is_some_and(|barrier| barrier.kind == BarrierKind::Illusion)
                && face.surface.burns()
                && face.surface.material != Material::ForceField
                && level.gate_side(id).is_some_and(|(gate, _)| {
                    !doors.state(gate).held_open
                        && level.world().stands_in_gate(gate, ship, SHIP.radius)
                })
        })
}

/// A player's touch or shot on a face.
pub(super) fn try_door(
    tick: &mut TickContext,
    player: &mut Player,
    face: FaceId,
    doors: &mut Doors,
    objectives: &Objectives,
) {
    let refusal = if objectives.seals(tick, face) {
        Some(Notice::ExitSealed)
    } else {
        doors.push(tick.level, face, objectives.keys).map(Notice::Refused)
    };
    if let Some(notice) = refusal
        && player.ship.since_refusal >= REFUSAL_INTERVAL
    {
        player.ship.since_refusal = 0.0;
        tick.emit(Event::Told(player.id, notice));
    }
}

fn recharge(tick: &mut TickContext, player: &mut Player) {
    let role = tick.level.map().sectors[player.ship.body.place.sector as usize].role;
    let (energy, full) = (&mut player.ship.inventory.energy, SUPPLY.energy);
    if role == Role::Recharge && *energy < full {
        *energy = full.min(*energy + SUPPLY.recharge * TICK);
        if tick.number.is_multiple_of(CHIME_INTERVAL) {
            tick.emit(Event::Recharging { player: player.id, fraction: *energy / full });
        }
    }
}

/// A robot feels the touch, and may ram.
pub(super) fn collide_with_robots(
    tick: &mut TickContext,
    players: &mut [Player],
    robots: &mut Robots,
    broad_phase: &BroadPhase,
    gates: &Gates,
) {
    let difficulty = tick.rules.difficulty();
    for player in players {
        for index in broad_phase.near(player.ship.body.place.at, SHIP.radius) {
            let robot = &mut robots[index];
            if !player.is_flying() || !linked(tick.world(), gates, &player.ship.body, &robot.body) {
                continue;
            }
            let (ship, tuning) = (&mut player.ship.body, tick.tuning(robot.kind));
            let Some(towards) = separate(ship, &mut robot.body, tuning.mass) else { continue };
            robot.feel(tick, player.id, ship.place.at, -towards);
            let rams = robot.mind.ram(tuning, difficulty);
            if rams && tuning.steals {
                super::thief::steal(tick, robot, player);
            } else if rams {
                ship.velocity -= towards * RAM_PUSH;
                player.hurt(
                    tick,
                    tuning.ram_damage * difficulty.damage,
                    towards,
                    Cause::Rammed(robot.id),
                );
            }
        }
    }
}

/// Ships push each other apart, and do no harm by it.
pub(super) fn collide_with_ships(tick: &TickContext, players: &mut [Player], gates: &Gates) {
    for second in 1..players.len() {
        let (earlier, rest) = players.split_at_mut(second);
        let other = &mut rest[0];
        for player in earlier {
            let (a, b) = (&player.ship.body, &other.ship.body);
            if player.is_flying()
                && other.is_flying()
                && a.place.at.distance(b.place.at) < a.radius + b.radius
                && linked(tick.world(), gates, a, b)
            {
                separate(&mut player.ship.body, &mut other.ship.body, 1.0);
            }
        }
    }
}
