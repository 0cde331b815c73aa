//! Adds the players' ships and their headlights to a frame.

use glam::{Quat, Vec3, vec3};
use winze_map::Colour;
use winze_map::tuning::{SHIP, ShotKind};
use winze_sim::PlayerId;
use winze_sim::game::PlayerView;
use winze_sim::mine::{MineState, Player};
use winze_world::math::{self, Rng};
use winze_world::{Camera, CollisionMask, Place};

use super::builder::ModelParams;
use super::robots::MODEL_REACH;
use super::shots::weapon_colour;
use super::{FrameBuilder, between};
use crate::assets::scenery::Probe;
use crate::assets::{Model, Scenery};

/// Of a rival's lights and shots. As with robots, what is dangerous is hot.
pub const RIVAL_ORANGE: Vec3 = vec3(1.0, 0.25, 0.04);
const HEADLIGHT: Vec3 = vec3(0.9, 0.95, 1.0);
/// How far a headlight reaches, in units.
const BEAM: f32 = 130.0;
/// The viewer's own hangs this far from his eye, or he would see none of its shadows. Its width is in degrees.
const LAMP: Vec3 = vec3(-1.2, -3.6, -1.0);
const BEAM_WIDTH: f32 = 76.0;
const BEAM_POWER: f32 = 2.2;
/// Added to the light on another player's ship, so that it is never lost in a dark tunnel.
const LEAST_LIGHT: f32 = 0.3;
/// The speed at which an engine's trail is longest, in units a second.
const FULL_TRAIL_SPEED: f32 = 57.0;

/// The colour of a player's lights, and of his marks on a map.
pub fn player_colour(viewer: &PlayerView, player: PlayerId) -> Vec3 {
    if viewer.fights(player) { RIVAL_ORANGE } else { weapon_colour(ShotKind::Laser) }
}

/// The paint on a player's wings. All of a team have the same.
pub fn livery(viewer: &PlayerView, player: PlayerId) -> Vec3 {
    const PAINTS: [u32; 8] =
        [0x30_98b8, 0xe0_b020, 0xd0_3830, 0x58_b848, 0xa0_58d0, 0xf0_7820, 0xe8_68a8, 0x40_58e0];
    let (rules, occupant) = (viewer.game.rules(), viewer.game.roster.get(player));
    let number =
        occupant.filter(|_| !rules.teams).map_or(rules.team(player), |own| own.colour.into());
    // The second eight are paler.
    Colour(PAINTS[number % 8]).linear().lerp(Vec3::ONE, (number / 8 % 2) as f32 * 0.4)
}

/// The viewer's own ship shows only from the bird's eye, from behind, or as a wreck.
pub fn add(
    builder: &mut FrameBuilder,
    scenery: &Scenery,
    viewer: &PlayerView,
    mine: &MineState,
    is_behind: bool,
    alpha: f32,
) {
    for player in mine.present() {
        if let Some(since) = player.ship.wrecked_for.filter(|_| builder.view.is_some()) {
            add_wreck(builder, scenery, player, since);
        } else if player.id != viewer.id || is_behind || builder.view.is_none() {
            add_ship(builder, scenery, viewer, player, alpha);
        }
    }
}

/// A ship that was destroyed `since` seconds ago tumbles and burns.
fn add_wreck(builder: &mut FrameBuilder, scenery: &Scenery, player: &Player, since: f32) {
    const FLAME: Vec3 = vec3(1.0, 0.35, 0.06);
    let place = player.ship.body.place;
    let Some(draw) = builder.cull_sphere(place, SHIP.radius * 2.0) else { return };
    let orientation = player.ship.orientation * math::rotation(vec3(0.5, 0.3, 0.9) * since);
    builder.add_model(
        draw,
        place.at,
        ModelParams {
            damage: 1.0,
            ..ModelParams::new(
                Model::Ship,
                orientation,
                SHIP.radius,
                scenery.light_at(builder.world, place),
                FLAME,
            )
        },
    );
    for puff in 0..6 {
        let life = since * 0.9 + puff as f32 / 6.0;
        let (age, shape) = (life.fract(), 1.0 + puff as f32 * 7.0 + life);
        let at = place.at
            + (Rng::new(life as u64, puff).direction() + orientation * Vec3::Z) * (1.5 + 4.0 * age);
        builder.add_flame(draw, at, 1.5 + 2.5 * age, FLAME * 2.0 * (1.0 - age).powi(2), shape);
    }
}

pub fn add_ship(
    builder: &mut FrameBuilder,
    scenery: &Scenery,
    viewer: &PlayerView,
    player: &Player,
    alpha: f32,
) {
    let ship = &player.ship;
    let has_left = player.exit.is_some() && player.id != viewer.id;
    if ship.wrecked_for.is_some() || has_left || player.is_away {
        return;
    }
    let place = between(builder.world, ship.previous, ship.body.place, alpha);
    let Some(draw) = builder.cull_sphere(place, SHIP.radius * MODEL_REACH) else { return };
    let is_inside = builder.view.is_some();
    // Two ships may start on one spot, and the camera is then within the other.
    if is_inside && place.at.distance(builder.camera.place.at) < SHIP.radius {
        return;
    }
    let colour = player_colour(viewer, player.id);
    if ship.cloaked_for > 0.0 && viewer.fights(player.id) {
        return builder.add_glow(draw, place.at, SHIP.radius, Vec3::splat(0.015));
    }

    let light = if is_inside {
        let light = scenery.light_at(builder.world, place);
        Probe { colour: light.colour + LEAST_LIGHT, ..light }
    } else {
        Probe::even(1.0)
    };
    let orientation = ship.previous_orientation.slerp(ship.orientation, alpha);
    let params = ModelParams::new(Model::Ship, orientation, SHIP.radius, light, colour);
    builder.add_model(
        draw,
        place.at,
        ModelParams {
            roused: f32::from(ship.is_boosting),
            tint: livery(viewer, player.id),
            damage: (1.0 - ship.shields / SHIP.shields).max(0.0) * 0.8,
            ..params
        },
    );
    if !is_inside {
        return;
    }
    let effort = (ship.body.velocity.length() / FULL_TRAIL_SPEED).min(1.5);
    let [nozzle, tail] =
        [0.9, 1.1 + effort].map(|back| place.at + orientation * Vec3::Z * back * SHIP.radius);
    builder.add_streak(draw, nozzle, tail, SHIP.radius * 0.25, colour * (0.3 + 0.7 * effort));
    builder.add_glow(draw, place.at, SHIP.radius * 1.6, colour * 0.1);
    if ship.invulnerable_for > 0.0 {
        builder.add_ring(draw, place.at, SHIP.radius * MODEL_REACH, Vec3::splat(0.3));
    }
}

/// It fades as the camera comes near, so that it never hides what is ahead.
pub fn add_ghost(builder: &mut FrameBuilder, (place, orientation): (Place, Quat)) {
    const PALE: Vec3 = vec3(0.45, 0.8, 1.0);
    /// The outline of a ship, in its radii.
    const HULL: [Vec3; 4] =
        [vec3(0.0, 0.0, -1.0), vec3(0.95, -0.1, 0.7), vec3(0.0, 0.35, 0.5), vec3(-0.95, -0.1, 0.7)];
    let Some(draw) = builder.cull_sphere(place, SHIP.radius * MODEL_REACH) else { return };
    let distance = place.at.distance(builder.camera.place.at);
    let colour = PALE * math::smoothstep(SHIP.radius, 4.0 * SHIP.radius, distance);
    let corners = HULL.map(|corner| place.at + orientation * corner * SHIP.radius);
    for (from, to) in [(0, 1), (1, 2), (2, 3), (3, 0), (0, 2), (1, 3)] {
        builder.add_streak(draw, corners[from], corners[to], 0.3 + distance * 0.003, colour * 0.9);
    }
    builder.add_glow(draw, place.at, SHIP.radius * 1.3, colour * 0.1);
}

/// The viewer's own is a spotlight by the camera, so that it follows the mouse at once. Another's is two
/// lights along its beam.
pub fn add_headlights(builder: &mut FrameBuilder, viewer: &PlayerView, mine: &MineState) {
    let (world, camera) = (builder.world, builder.camera);
    for player in mine.players.iter().filter(|player| player.ship.headlight && player.is_flying()) {
        if player.id == viewer.id {
            let lamp = Place { at: camera.place.at + camera.orientation * LAMP, ..camera.place };
            builder.frame.headlight =
                Some((Camera::new(lamp, camera.orientation, BEAM_WIDTH, 1.0), BEAM_POWER));
            continue;
        }
        let (from, orientation) = (player.ship.body.place, player.ship.orientation);
        let beam = orientation * Vec3::NEG_Z * BEAM;
        let fraction =
            world.trace(from, from.at + beam, builder.gates, CollisionMask::LIGHT).fraction;
        for (along, power) in [(0.3, 0.7), (0.8, 1.3)] {
            let place = world.move_through_portals(from, from.at + beam * fraction * along);
            builder.add_light(place, HEADLIGHT * power, 30.0 + 45.0 * fraction);
        }
    }
}
