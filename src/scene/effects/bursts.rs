//! What flies out of a hit or a blast. Ages are in seconds.

use glam::{Vec3, vec3};
use winze_world::math::{self, Rng, smoothstep};

use super::{EXPLOSION_TIME, Effect, FIRE, SMOKE};
use crate::assets::models::Model;
use crate::assets::scenery::Probe;
use crate::builder::{DrawContext, FrameBuilder, ModelParams};

const FIRE_TIME: f32 = 0.85;
const DEBRIS_TIME: f32 = 0.95;

/// How far something thrown out has got, from 0 to 1, as the air slows it.
pub(super) fn slowing(progress: f32) -> f32 {
    1.0 - (1.0 - progress).powi(3)
}

/// How strongly to draw layer `layer` of `layers`. Close by, each covers the screen, which blinds
/// the pilot and costs a slow adapter dearly, so all but the first third fade.
fn layer_strength(builder: &FrameBuilder, effect: &Effect, layer: u8, layers: u8) -> f32 {
    let sizes_away = effect.place.at.distance(builder.camera.place.at) / effect.size;
    if layer * 3 < layers { 1.0 } else { smoothstep(4.0, 7.0, sizes_away) }
}

pub(super) fn add_sparks(
    builder: &mut FrameBuilder,
    draw: DrawContext,
    effect: &Effect,
    bias: Vec3,
    count: usize,
    progress: f32,
    rng: &mut Rng,
) {
    for _ in 0..count {
        let throw = (rng.direction() + bias) * effect.size * rng.between(1.2, 4.0);
        let progress = (progress * rng.between(1.0, 1.7)).min(1.0);
        let [tail, head] =
            [(progress - 0.07).max(0.0), progress].map(|p| effect.place.at + throw * slowing(p));
        builder.add_streak(
            draw,
            tail,
            head,
            0.09 + effect.size * 0.02,
            (effect.colour + 0.1) * 2.2 * (1.0 - progress),
        );
    }
}

pub(super) fn add_explosion(
    builder: &mut FrameBuilder,
    draw: DrawContext,
    effect: &Effect,
    age: f32,
    rng: &mut Rng,
) {
    let (at, size) = (effect.place.at, effect.size);
    let flash = (1.0 - age / 0.1).max(0.0) * builder.flashes;
    builder.add_glow(draw, at, size * 2.2, vec3(2.0, 1.0, 0.35) * flash);
    add_smoke(builder, draw, effect, age, rng);
    if age < DEBRIS_TIME {
        add_fireball(builder, draw, effect, age, rng);
        add_sparks(builder, draw, effect, Vec3::ZERO, 22, age / DEBRIS_TIME, rng);
        add_debris(builder, draw, effect, age / DEBRIS_TIME, rng);
    }
}

/// Balls of fire swell, roll outward and cool to soot. The outer ones come first, and are coolest.
fn add_fireball(
    builder: &mut FrameBuilder,
    draw: DrawContext,
    effect: &Effect,
    age: f32,
    rng: &mut Rng,
) {
    const LAYERS: u8 = 6;
    for layer in (0..LAYERS).rev() {
        let outward = 0.3 + 0.24 * f32::from(layer);
        let (drift, shape) = (rng.direction() * effect.size * outward, rng.between(1.0, 50.0));
        let progress = (age - rng.between(0.0, 0.03) * f32::from(layer)) / FIRE_TIME;
        if (0.0..1.0).contains(&progress) {
            let at = effect.place.at
                + drift * slowing(progress)
                + Vec3::Y * effect.size * 0.4 * progress;
            let radius = effect.size * (0.5 + 0.85 * slowing(slowing(progress)));
            let heat = (1.25 - 0.07 * f32::from(layer)) * (1.0 - progress).powf(1.4);
            let opacity = layer_strength(builder, effect, layer, LAYERS)
                * smoothstep(1.0, 0.3, progress)
                * 0.9;
            builder.add_fireball(draw, at, radius, [heat, opacity], shape + progress * 1.3);
        }
    }
}

fn add_smoke(
    builder: &mut FrameBuilder,
    draw: DrawContext,
    effect: &Effect,
    age: f32,
    rng: &mut Rng,
) {
    let progress = age / EXPLOSION_TIME;
    let opacity = 0.7 * smoothstep(0.15, 0.6, age) * (1.0 - progress).powf(1.5);
    // It thins as the ship flies into it.
    let nearness =
        smoothstep(2.0, 5.0, effect.place.at.distance(builder.camera.place.at) / effect.size);
    for layer in 0..3 {
        let look = (SMOKE + FIRE * 0.25 * smoothstep(1.0, 0.3, age))
            .extend(opacity * nearness * layer_strength(builder, effect, layer, 3));
        let at = effect.place.at
            + (rng.direction() * slowing(progress) + Vec3::Y * progress) * effect.size;
        builder.add_smoke(
            draw,
            at,
            effect.size * (1.1 + 0.8 * slowing(progress)),
            look,
            rng.between(1.0, 50.0) + age * 0.3,
        );
    }
}

fn add_debris(
    builder: &mut FrameBuilder,
    draw: DrawContext,
    effect: &Effect,
    progress: f32,
    rng: &mut Rng,
) {
    for _ in 0..3 {
        let throw = rng.direction() * effect.size * rng.between(1.5, 3.8);
        let turn = math::rotation(rng.direction() * (2.0 + 9.0 * progress));
        let scale = effect.size * rng.between(0.1, 0.22) * (1.0 - smoothstep(0.7, 1.0, progress));
        let params =
            ModelParams::new(Model::Shard, turn, scale, Probe::even(0.3), FIRE * (1.0 - progress));
        builder.add_model(draw, effect.place.at + throw * slowing(progress), params);
    }
}
