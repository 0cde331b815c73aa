//! The reactor, which defends itself.

use glam::{Quat, Vec3};
use serde::Serialize;
use winze_map::tuning::{REACTOR, SHIP, ShotKind, TICK};
use winze_map::{Level, Pose};
use winze_world::{Body, CollisionMask, Gates};

use super::robot::MUZZLE;
use super::separation::{linked, separate};
use super::{Player, TickContext};
use crate::{Event, Owner, PlayerId, Shot};

/// How far the bolts of a volley after the first may stray, for each unit that they fly.
const VOLLEY_SPREAD: f32 = 0.2;
/// As a multiple of the ship's.
const REACTOR_MASS: f32 = 1e3;

#[derive(Clone, Debug, Serialize)]
pub struct Reactor {
    pub body: Body,
    pub orientation: Quat,
    pub strength: f32,
    pub hit_points: f32,
    pub since_hit: f32,
    pub(super) last_hit_by: PlayerId,
    /// The seconds until it fires, which run only while it sees a ship.
    pub reload: f32,
}

impl Reactor {
    pub(super) fn new(level: &Level, pose: Pose) -> Self {
        let strength = level.ruleset().reactor_strength;
        let radius = level.ruleset().reactor_radius;
        Self {
            body: Body { place: pose.place, velocity: Vec3::ZERO, radius },
            orientation: pose.orientation(),
            strength,
            hit_points: strength,
            since_hit: f32::MAX,
            last_hit_by: 0,
            reload: REACTOR.reload,
        }
    }
}

/// Each reactor keeps ships out of its body, and fires at the nearest one that it sees.
pub(super) fn defend(
    tick: &mut TickContext,
    reactors: &mut [Reactor],
    players: &mut [Player],
    gates: &Gates,
    shots: &mut Vec<Shot>,
) {
    let world = tick.world();
    for reactor in reactors {
        reactor.since_hit += TICK;
        let place = reactor.body.place;
        let distance = |player: &Player| player.ship.body.place.at.distance(place.at);
        for player in players.iter_mut() {
            if player.is_flying()
                && distance(player) < reactor.body.radius + SHIP.radius
                && linked(world, gates, &player.ship.body, &reactor.body)
            {
                // The reactor is fixed, so only a copy of its body is pushed.
                let mut copy = reactor.body;
                separate(&mut player.ship.body, &mut copy, REACTOR_MASS);
            }
        }
        let is_seen = |player: &&Player| {
            player.is_visible()
                && distance(player) <= REACTOR.sight_range
                && world.line_is_clear(place, player.ship.body.place, gates, CollisionMask::SIGHT)
        };
        let Some(target) =
            players.iter().filter(is_seen).min_by_key(|player| distance(player).to_bits())
        else {
            continue;
        };
        reactor.reload -= TICK;
        if reactor.reload <= 0.0 {
            reactor.reload = REACTOR.reload * tick.rules.difficulty().reload;
            fire_volley(tick, reactor.body, target.ship.body.place.at, shots);
        }
    }
}

fn fire_volley(tick: &mut TickContext, body: Body, target: Vec3, shots: &mut Vec<Shot>) {
    let from = body.place;
    let (towards, distance) = (target - from.at).normalize_and_length();
    let muzzle = towards * (body.radius * MUZZLE).min(distance / 2.0);
    let (weapon, owner) = (ShotKind::Bolt, Owner::Level);
    for bolt in 0..REACTOR.volley {
        let spread = if bolt == 0 { tick.rules.difficulty().scatter } else { VOLLEY_SPREAD };
        let aim = towards + tick.rng.in_ball() * spread;
        shots.push(Shot::fired(tick.level, weapon, owner, from, muzzle, aim));
    }
    let place = tick.world().move_through_portals(from, from.at + muzzle);
    tick.emit(Event::Fired { place, weapon, owner });
}

pub(super) fn remove_dead(tick: &mut TickContext, reactors: &mut Vec<Reactor>) {
    for reactor in reactors.extract_if(.., |reactor| reactor.hit_points <= 0.0) {
        tick.emit(Event::ReactorDestroyed { place: reactor.body.place, by: reactor.last_hit_by });
    }
}
