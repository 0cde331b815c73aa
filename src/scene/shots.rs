//! Adds a mine's shots to a frame.

use glam::{Vec3, vec3};
use winze_map::Colour;
use winze_map::tuning::ShotKind;
use winze_sim::Shot;
use winze_sim::game::PlayerView;
use winze_sim::mine::MineState;
use winze_world::math;

use super::builder::ModelParams;
use super::ships::RIVAL_ORANGE;
use super::{FrameBuilder, between};
use crate::assets::Scenery;
use crate::assets::models::Model;

/// The widest that the viewer's own shot looks, in radians from its middle. It must not hide its target.
pub const OWN_SHOT_ANGLE: f32 = 0.013;

/// The player's fire is cold and the robots' hot, so that there is no doubt what to dodge.
pub fn weapon_colour(weapon: ShotKind) -> Vec3 {
    match weapon {
        ShotKind::Laser => vec3(0.1, 1.0, 0.55),
        ShotKind::Bullet => vec3(0.7, 0.85, 1.0),
        ShotKind::Pellet => vec3(0.1, 0.45, 1.0),
        ShotKind::Plasma | ShotKind::Sliver => vec3(0.3, 1.0, 0.1),
        ShotKind::Charge => vec3(0.35, 0.4, 1.0),
        ShotKind::Rocket
        | ShotKind::Seeker
        | ShotKind::ProximityMine
        | ShotKind::Splitter
        | ShotKind::HeavyMissile => vec3(0.2, 0.8, 1.0),
        ShotKind::Flare => vec3(1.0, 0.95, 0.75),
        ShotKind::Dart => vec3(1.0, 0.6, 0.08),
        ShotKind::Rifle => vec3(1.0, 0.7, 0.35),
        ShotKind::Bolt | ShotKind::Shell => vec3(1.0, 0.16, 0.05),
        ShotKind::Missile | ShotKind::RobotRocket | ShotKind::RobotMine | ShotKind::LaidMine => {
            vec3(1.0, 0.1, 0.65)
        }
    }
}

/// A laser's bolts turn from green to blue as it is upgraded. A rival's fire is hot.
pub fn colour(viewer: &PlayerView, shot: &Shot, flashes: f32) -> Vec3 {
    let own = viewer.game.level().weapon(shot.weapon, shot.variant).colour;
    let colour = own.map_or(weapon_colour(shot.weapon), |own| Colour(own).linear());
    let is_rivals = shot.owner.player().is_some_and(|player| viewer.fights(player));
    match shot.weapon {
        weapon if is_rivals && weapon != ShotKind::Flare => RIVAL_ORANGE,
        ShotKind::Laser => {
            colour.lerp(vec3(0.1, 0.6, 1.0), ((shot.power - 1.0) / 0.3).clamp(0.0, 1.0))
        }
        ShotKind::Flare => {
            colour
                * math::smoothstep(0.0, 3.0, shot.tuning(viewer.game.level()).lifetime - shot.age)
                * (0.9 + 0.1 * flashes * libm::sinf(shot.age * 23.0))
        }
        _ => colour,
    }
}

pub fn add_lights(builder: &mut FrameBuilder, viewer: &PlayerView, mine: &MineState, alpha: f32) {
    let mut last = Vec3::INFINITY;
    // Bolts that fly together share one light.
    for shot in mine.shots.iter().filter(|shot| shot.weapon != ShotKind::Bullet) {
        let is_apart = last.distance(shot.place.at) > 6.0;
        last = shot.place.at;
        if !is_apart {
            continue;
        }
        let place = between(builder.world, shot.previous, shot.place, alpha);
        match shot.weapon {
            // A little off the wall that it sticks to, so as to light that too.
            ShotKind::Flare => {
                let lifted = place.at.move_towards(builder.world.centre(place.sector).at, 4.0);
                builder.add_light(
                    builder.world.move_through_portals(place, lifted),
                    colour(viewer, shot, builder.flashes) * 2.0,
                    70.0,
                );
            }
            _ => builder.add_light(
                place,
                colour(viewer, shot, builder.flashes)
                    * shot.power
                    * if viewer.owns(shot.owner) { 0.4 } else { 0.8 },
                if shot.weapon.is_mine() { 18.0 } else { 34.0 },
            ),
        }
    }
}

pub fn add(
    builder: &mut FrameBuilder,
    scenery: &Scenery,
    viewer: &PlayerView,
    mine: &MineState,
    alpha: f32,
) {
    for shot in &mine.shots {
        let place = between(builder.world, shot.previous, shot.place, alpha);
        let Some(draw) = builder.cull_sphere(place, 4.0) else { continue };
        let tail = shot.velocity * (shot.age * 0.6).min(0.06);
        let (colour, radius) =
            (colour(viewer, shot, builder.flashes), shot.tuning(viewer.game.level()).radius);
        if shot.weapon.explodes() {
            // It leaves from the ship's middle, where it would fill the view.
            if viewer.owns(shot.owner)
                && !shot.weapon.is_mine()
                && place.at.distance(builder.camera.place.at) < 11.0
            {
                continue;
            }
            let (model, scale, orientation, glow) = if shot.weapon.is_mine() {
                (
                    Model::Mine,
                    2.2,
                    math::rotation(Vec3::ONE * shot.age * 0.6),
                    0.25 + 0.6 * builder.flashes * (1.0 - (shot.age * 1.5).fract()).powi(3),
                )
            } else {
                (Model::Missile, radius * 2.4, math::facing(shot.velocity, Vec3::Y), 0.4)
            };
            let light = scenery.light_in(place.sector);
            builder.add_model(
                draw,
                place.at,
                ModelParams::new(model, orientation, scale, light, colour),
            );
            let halo = if viewer.owns(shot.owner) && !shot.weapon.is_mine() { 1.5 } else { 4.0 };
            builder.add_glow(draw, place.at, halo, colour * glow);
            builder.add_streak(
                draw,
                place.at - tail * 1.6,
                place.at - tail * 0.5,
                0.9,
                colour * 2.0,
            );
            continue;
        }
        let (length, width) = match shot.weapon {
            ShotKind::Laser => (1.0, 0.4),
            ShotKind::Bullet => (0.8, 0.22),
            ShotKind::Pellet | ShotKind::Plasma | ShotKind::Flare => (0.15, 1.5),
            ShotKind::Charge => (0.7, 1.4 + 0.7 * shot.power),
            _ => (1.0, radius * 2.6),
        };
        let (start, distance) =
            (place.at - tail * length, place.at.distance(builder.camera.place.at));
        if viewer.owns(shot.owner) && shot.weapon != ShotKind::Flare && builder.view.is_some() {
            builder.add_streak(
                draw,
                start,
                place.at,
                width.min(distance * OWN_SHOT_ANGLE),
                colour * 1.6,
            );
        } else {
            builder.add_streak(
                draw,
                start,
                place.at,
                (width * 0.8).min(distance * 0.04),
                colour * 1.6,
            );
            builder.add_glow(
                draw,
                place.at - tail * length * 0.3,
                width + 1.0,
                colour * 0.2 * math::smoothstep(10.0, 30.0, distance),
            );
        }
    }
}
