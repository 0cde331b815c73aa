//! What shows that a tunnel is not empty: haze, shafts of lamplight, the fumes of lava, and dust.

use glam::{IVec3, Vec3, vec3};
use winze_sim::game::PlayerView;
use winze_world::math::{Rng, Sphere, smoothstep};

use super::FrameBuilder;
use super::builder::DrawContext;
use crate::assets::Scenery;
use crate::assets::scenery::{Emitter, Source};

const COLD_HAZE: Vec3 = vec3(0.005, 0.011, 0.022);
const COUNTDOWN_HAZE: Vec3 = vec3(0.05, 0.005, 0.002);
const HAZE_IN_GLOOM: f32 = 0.6;
/// There is one mote in each cube of this size, in units, out to this many cubes from the eye.
const DUST_SPACING: f32 = 11.0;
const DUST_CUBES: i32 = 3;
/// A mote is drawn as long as it seems to move in this time, in seconds.
const SHUTTER: f32 = 0.008;
const HALO_RADIUS: f32 = 8.0;
/// Beyond this, in units, the air shows no shafts or embers.
const DETAIL_RANGE: f32 = 170.0;
const EMBERS: u64 = 5;

pub fn add(builder: &mut FrameBuilder, scenery: &Scenery, viewer: &PlayerView) {
    let light = scenery.light_at(builder.world, builder.camera.place).colour.min(Vec3::ONE);
    let is_counting_down = viewer.countdown.is_some();
    builder.frame.haze = if is_counting_down { COUNTDOWN_HAZE } else { COLD_HAZE + light * 0.015 };
    if let Some(distance) = viewer.game.level().map().gloom.filter(|_| !is_counting_down) {
        builder.frame.gloom = distance.max(1.0).recip();
        builder.frame.haze *= HAZE_IN_GLOOM;
    }
    add_lit_air(builder, scenery);
    add_dust(builder, light * 0.3 + 0.05, viewer.velocity);
}

fn add_lit_air(builder: &mut FrameBuilder, scenery: &Scenery) {
    for reached in builder.view.into_iter().flat_map(|view| view.reached()) {
        for lamp in scenery.lamps_in(reached.sector).filter(|lamp| lamp.emitter != Emitter::Point) {
            let Some(draw) = builder.cull_sphere(lamp.place, lamp.radius + 12.0) else { continue };
            let (distance, hue) = (
                lamp.origin.distance(builder.camera.place.at),
                lamp.colour / lamp.colour.max_element().max(0.4),
            );
            let detail = smoothstep(DETAIL_RANGE, DETAIL_RANGE * 0.7, distance);
            let shaft =
                |length: f32| [lamp.origin + lamp.aim * 1.5, lamp.origin + lamp.aim * length];
            match lamp.emitter {
                // From near by, its halo would fill the screen for little gain.
                Emitter::Fitting => {
                    builder.add_glow(
                        draw,
                        lamp.origin + lamp.aim * 0.8,
                        HALO_RADIUS,
                        hue * 0.2 * smoothstep(25.0, 60.0, distance),
                    );
                    builder.add_shaft(draw, shaft(26.0), 11.0, hue * 0.08 * detail);
                }
                Emitter::Sky => builder.add_shaft(
                    draw,
                    shaft(lamp.radius * 8.0),
                    lamp.radius * 2.4,
                    hue * 0.16 * detail,
                ),
                Emitter::Lava if detail > 0.0 => add_fumes(builder, draw, lamp, hue * detail),
                _ => {}
            }
        }
    }
}

/// The glow over a face of lava, and the embers that rise from it.
fn add_fumes(builder: &mut FrameBuilder, draw: DrawContext, lava: &Source, colour: Vec3) {
    let radius = lava.radius.min(20.0);
    builder.add_shaft(
        draw,
        [lava.origin + lava.aim, lava.origin + lava.aim * radius * 1.2],
        radius * 1.5,
        colour * 0.1,
    );
    for ember in 0..EMBERS {
        let life = builder.frame.seconds * 0.3
            + ember as f32 / EMBERS as f32
            + lava.origin.x.abs().fract();
        let (mut rng, age) =
            (Rng::new(life as u64 ^ u64::from(lava.origin.z.to_bits()), ember), life.fract());
        let (start, wander) =
            (rng.in_ball().reject_from_normalized(lava.aim) * radius, rng.in_ball() * 4.0);
        let [tail, head] = [age - 0.03, age]
            .map(|age| lava.origin + start + (lava.aim * 18.0 + wander * age) * age);
        builder.add_streak(draw, tail, head, 0.16, colour * 3.0 * (1.0 - age));
    }
}

fn add_dust(builder: &mut FrameBuilder, colour: Vec3, velocity: Vec3) {
    let (eye, seconds) = (builder.camera.place.at, builder.frame.seconds);
    let (middle, side) = ((eye / DUST_SPACING).round().as_ivec3(), 2 * DUST_CUBES);
    let reach = DUST_SPACING * (DUST_CUBES as f32 - 0.5);
    for index in 0..side.pow(3) {
        let cube = middle - DUST_CUBES
            + IVec3::new(index % side, index / side % side, index / side / side);
        let mut rng = Rng::new(cube.as_i64vec3().dot((1, 1 << 20, 1 << 40).into()) as u64, 0);
        let drift = rng.in_cube().map(|phase| libm::sinf(seconds * 0.25 + phase * 3.0)) * 0.9;
        let at = (cube.as_vec3() + 0.5 + rng.in_cube() * 0.5) * DUST_SPACING + drift;
        let strength = smoothstep(reach, reach * 0.5, at.distance(eye))
            * smoothstep(2.0, 6.0, at.distance(eye));
        // Those that lie in the rock are hidden by the depth test.
        if strength > 0.0 && builder.camera.may_see(Sphere { centre: at, radius: 1.0 }) {
            builder.add_streak(
                DrawContext::default(),
                at + velocity * SHUTTER,
                at,
                0.05,
                colour * strength,
            );
        }
    }
}
