//! Adds to a frame what waits in a mine: pickups, miners, reactors, switches and generators.

use glam::{Quat, Vec3, vec3};
use winze_map::tuning::{GENERATOR, ShotKind};
use winze_map::{Key, Latch, Level, Material, Pickup};
use winze_sim::Collectible;
use winze_sim::mine::{MineState, Reactor};
use winze_world::{FaceId, Place, math};

use super::builder::ModelParams;
use super::shots::weapon_colour;
use super::{CALL_VIOLET, FrameBuilder, descent_things};
use crate::assets::Scenery;
use crate::assets::models::Model;
use crate::assets::scenery::{Emitter, key_colour};

pub const SHIELD_BLUE: Vec3 = vec3(0.1, 0.55, 1.0);
pub const ENERGY_YELLOW: Vec3 = vec3(1.0, 0.75, 0.1);
pub const MINER_GREEN: Vec3 = vec3(0.2, 1.0, 0.35);
const CORE: Vec3 = vec3(1.0, 0.3, 0.05);
const ALARM_RED: Vec3 = vec3(1.0, 0.03, 0.01);

/// The most lamps in view that flash with it.
const ALARM_LAMPS: usize = 10;

fn key_model(key: Key) -> Model {
    match key {
        Key::Blue => Model::BlueKey,
        Key::Red => Model::RedKey,
        Key::Gold => Model::GoldKey,
    }
}

/// An item's model, its size and its colour, and how many are drawn side by side.
fn look(item: Collectible) -> (Model, f32, Vec3, usize) {
    let gun = |weapon, count| (Model::Gun, 2.8, weapon_colour(weapon), count);
    let Collectible::Pickup(pickup) = item else { return (Model::Miner, 4.2, MINER_GREEN, 1) };
    let (rocket, homing) = (weapon_colour(ShotKind::Rocket), vec3(1.0, 0.45, 0.1));
    match pickup {
        _ if let Some(key) = pickup.key() => (key_model(key), 3.2, key_colour(key).linear(), 1),
        Pickup::Shield => (Model::Shield, 2.4, SHIELD_BLUE, 1),
        Pickup::Life => (Model::Ship, 2.6, MINER_GREEN, 1),
        Pickup::Laser => gun(ShotKind::Laser, 1),
        Pickup::QuadLaser => gun(ShotKind::Laser, 4),
        Pickup::RapidGun => gun(ShotKind::Bullet, 1),
        Pickup::Spread => gun(ShotKind::Pellet, 3),
        Pickup::Plasma => gun(ShotKind::Plasma, 2),
        Pickup::Charge => (Model::Gun, 3.8, weapon_colour(ShotKind::Charge), 1),
        Pickup::Ammo => (Model::Canister, 2.0, weapon_colour(ShotKind::Bullet), 2),
        Pickup::Rocket => (Model::Missile, 2.4, rocket, 1),
        Pickup::RocketPack => (Model::Missile, 2.4, rocket, 4),
        Pickup::Homing => (Model::Missile, 2.4, homing, 1),
        Pickup::HomingPack => (Model::Missile, 2.4, homing, 4),
        Pickup::Mines => (Model::Mine, 1.3, rocket, 4),
        Pickup::Splitter => (Model::Missile, 3.2, weapon_colour(ShotKind::Sliver), 1),
        Pickup::HeavyMissile => (Model::Missile, 4.2, Vec3::ONE, 1),
        Pickup::Cloak => (Model::Charm, 2.8, vec3(0.3, 0.2, 0.6), 1),
        Pickup::Invulnerability => (Model::Charm, 2.8, Vec3::ONE, 1),
        Pickup::Afterburner | Pickup::Headlight | Pickup::FullMap => {
            (Model::Canister, 2.8, MINER_GREEN, 1)
        }
        _ => (Model::Canister, 2.2, ENERGY_YELLOW, 1),
    }
}

fn core_colour(reactor: &Reactor, seconds: f32, flashes: f32) -> Vec3 {
    let damage = 1.0 - reactor.hit_points / reactor.strength;
    let about_to_fire = (1.0 - reactor.reload / 0.4).max(0.0);
    CORE.lerp(Vec3::ONE, damage * 0.5)
        * (1.0
            + flashes
                * (0.25 * libm::sinf(seconds * (2.0 + 14.0 * damage.round())) + about_to_fire))
}

pub fn add_lights(builder: &mut FrameBuilder, scenery: &Scenery, mine: &MineState) {
    let (seconds, camera, flashes) = (builder.frame.seconds, builder.camera, builder.flashes);
    for loot in &mine.loot.items {
        builder.add_light(loot.body.place, look(loot.item).2 * 0.45, 16.0);
    }
    for reactor in &mine.reactors {
        builder.add_light(reactor.body.place, core_colour(reactor, seconds, flashes) * 1.2, 60.0);
    }
    if mine.objectives.countdown.is_some() {
        builder.add_light(camera.place, ALARM_RED * 0.22, 90.0);
        // The lamps turn red, and a pulse runs along them.
        let sectors =
            builder.view.into_iter().flat_map(|view| view.reached()).map(|reached| reached.sector);
        let lamps = sectors.flat_map(|sector| scenery.lamps_in(sector));
        for lamp in lamps.filter(|lamp| lamp.emitter == Emitter::Fitting).take(ALARM_LAMPS) {
            let pulse =
                libm::cosf(seconds * std::f32::consts::TAU - lamp.place.at.element_sum() / 25.0);
            builder.add_light(lamp.place, ALARM_RED * (2.6 + 2.2 * flashes * pulse), 38.0);
        }
    }
}

pub fn add(builder: &mut FrameBuilder, scenery: &Scenery, level: &Level, mine: &MineState) {
    let seconds = builder.frame.seconds;
    let params = |place: Place, model, orientation, scale, eye| {
        ModelParams::new(model, orientation, scale, scenery.light_in(place.sector), eye)
    };
    descent_things::add_wrecked_reactors(builder, scenery, level, mine);
    for loot in &mine.loot.items {
        if descent_things::add_loot(builder, scenery, level, loot) {
            continue;
        }
        let (place, (model, scale, colour, count)) = (loot.body.place, look(loot.item));
        let Some(draw) = builder.cull_sphere(place, 5.0) else { continue };
        let tilt =
            if matches!(model, Model::Gun | Model::Missile | Model::Shield) { 0.4 } else { 0.0 };
        let orientation = math::rotation(Vec3::Y * seconds * 1.4) * math::rotation(Vec3::X * tilt);
        for index in 0..count {
            let (sin, cos) = libm::sincosf(index as f32 * std::f32::consts::TAU / count as f32);
            let offset = orientation * vec3(cos, sin, 0.0) * if count > 1 { 1.2 } else { 0.0 };
            builder.add_model(
                draw,
                place.at + offset,
                params(place, model, orientation, scale * 0.85, colour * 0.6),
            );
        }
        builder.add_glow(
            draw,
            place.at,
            scale + 2.0,
            colour * (0.12 + 0.05 * libm::sinf(seconds * 5.0)),
        );
    }
    for reactor in &mine.reactors {
        if descent_things::add_reactor(builder, scenery, level, reactor) {
            continue;
        }
        let (place, colour) = (reactor.body.place, core_colour(reactor, seconds, builder.flashes));
        let Some(draw) = builder.cull_sphere(place, reactor.body.radius * 1.6) else { continue };
        let turn = reactor.orientation * math::rotation(Vec3::Y * seconds * 0.4);
        let flash = (1.0 - reactor.since_hit / 0.14).max(0.0) * 0.5;
        builder.add_model(
            draw,
            place.at,
            ModelParams {
                flash,
                ..params(place, Model::Reactor, turn, reactor.body.radius, colour)
            },
        );
        builder.add_glow(draw, place.at, reactor.body.radius * 1.3, colour * 0.5);
    }
    for generator in mine.spawner.generators.iter().filter(|generator| generator.to_make > 0) {
        let (place, readiness) =
            (builder.world.centre(generator.sector), 1.0 - generator.wait / GENERATOR.interval);
        if let Some(draw) = builder.cull_sphere(place, 9.0) {
            builder.add_flame(
                draw,
                place.at,
                2.0 + 7.0 * readiness,
                CALL_VIOLET * 1.5 * readiness,
                1.0 + seconds.fract() * 6.0,
            );
        }
    }
    // Descent's switches show what they are by their own pictures.
    let is_pictured = |face: FaceId| {
        let (assets, skin) =
            scenery.assets.descent.as_ref().zip(level.map().face(face).skin.as_ref())?;
        assets.wall(skin.overlay)
    };
    for &(face, trigger) in scenery.switches.iter().filter(|own| is_pictured(own.0).is_none()) {
        let place = level.in_front_of(face);
        if let Some(draw) = builder.cull_sphere(place, 4.0) {
            let pulse = 0.8 + 0.5 * builder.flashes * libm::sinf(seconds * 6.0);
            builder.add_glow(
                draw,
                place.at,
                4.5,
                if mine.objectives.spent_triggers[trigger as usize] {
                    MINER_GREEN * 1.5
                } else {
                    ALARM_RED * pulse
                },
            );
        }
    }
    add_door_emblems(builder, level, mine, params);
}

/// A door that needs a key wears that key's shape.
fn add_door_emblems(
    builder: &mut FrameBuilder,
    level: &Level,
    mine: &MineState,
    params: impl Fn(Place, Model, Quat, f32, Vec3) -> ModelParams,
) {
    for (gate, sides) in
        (0..).zip(level.world().gates()).filter(|&(gate, _)| mine.doors.openness(gate) == 0.0)
    {
        for (&face, latch) in sides.iter().zip(mine.doors.state(gate).latches) {
            let Latch::Key(key) = latch else { continue };
            // A secret door of Descent's gives nothing away.
            if level.origin().is_some() && level.map().face(face).surface.material != Material::Door
            {
                continue;
            }
            let (place, normal) = (level.in_front_of(face), level.world().face(face).normal);
            if let Some(draw) = builder.cull_sphere(place, 4.0) {
                builder.add_model(
                    draw,
                    place.at,
                    params(
                        place,
                        key_model(key),
                        math::facing(normal, Vec3::Y),
                        3.4,
                        key_colour(key).linear(),
                    ),
                );
            }
        }
    }
}

/// The guide's trail: pale chevrons that stand still along the way, so that none is taken for a shot.
pub fn add_trail(builder: &mut FrameBuilder, trail: &[Place]) {
    const SPACING: f32 = 13.0;
    const COLOUR: Vec3 = vec3(0.75, 0.72, 0.62);
    // Counted from the far end, so that they stay put as the ship flies.
    let mut next = SPACING / 2.0;
    for leg in trail.windows(2).rev() {
        let (back, length) = (leg[0].at - leg[1].at).normalize_and_length();
        while next < length {
            // Below the pilot's line of sight, like a rail, so that it does not hide what is ahead.
            let place = builder.world.move_through_portals(
                leg[0],
                leg[1].at + back * next + builder.camera.orientation * Vec3::NEG_Y * 5.0,
            );
            let nearness = math::smoothstep(5.0, 14.0, place.at.distance(builder.camera.place.at));
            if let Some(draw) = builder.cull_sphere(place, 2.0) {
                let across = back
                    .cross(builder.camera.orientation * Vec3::Y)
                    .normalize_or(builder.camera.orientation * Vec3::X);
                for side in [across, -across] {
                    builder.add_streak(
                        draw,
                        place.at + back * 3.2 + side * 1.9,
                        place.at,
                        0.2,
                        COLOUR * nearness,
                    );
                }
            }
            next += SPACING;
        }
        next -= length;
    }
}
