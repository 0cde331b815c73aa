//! Adds the robots to a frame.

use glam::{Vec3, vec3};
use winze_map::tuning::{HABITS, Habit, RobotTuning};
use winze_sim::Owner;
use winze_sim::game::PlayerView;
use winze_sim::mine::{AiState, BossStage, GuideBot, Robot};
use winze_world::math::{self, Rng};
use winze_world::{CollisionMask, Place};

use super::builder::{DrawContext, ModelParams};
use super::{FrameBuilder, MINER_GREEN, between, bosses};
use crate::assets::{RobotAssets, Scenery};

/// Everything to do with robots' calls has this colour.
pub const CALL_VIOLET: Vec3 = vec3(0.55, 0.25, 1.0);
/// How far a model's fins and claws may reach beyond its body's sphere.
pub const MODEL_REACH: f32 = 1.35;
/// A robot is drawn this much larger than its body, so that its hull is about what a shot hits.
const MODEL_SCALE: f32 = 1.35;
/// How far a boss's arms reach, as a multiple of its radius.
const BOSS_REACH: f32 = 3.0;
const FULL_FLASH_RADIUS: f32 = 4.5;

/// A model's scale, for each unit of its robot's radius.
pub fn model_scale(assets: &RobotAssets) -> f32 {
    if assets.is_descents { 1.0 } else { MODEL_SCALE }
}

/// The colour of a robot's eye, and of its mark from the bird's eye.
pub fn state_colour(state: AiState) -> Vec3 {
    match state {
        AiState::Idle | AiState::Return | AiState::Lurk => vec3(0.08, 0.55, 1.0),
        AiState::Attack | AiState::Flee => vec3(1.0, 0.07, 0.03),
        AiState::Seek | AiState::Stalk => vec3(1.0, 0.35, 0.03),
        AiState::Follow | AiState::Gather => CALL_VIOLET,
        AiState::Search => vec3(1.0, 0.85, 0.1),
    }
}

fn eye_colour(robot: &Robot, tuning: &RobotTuning, viewer: Vec3) -> Vec3 {
    let usual = state_colour(robot.mind.state()) * (1.0 + 1.5 * robot.mind.aim_progress());
    match robot.mind.call_progress() {
        // A sleeper's eye glimmers at a ship that is about to wake it.
        _ if robot.mind.is_at(Habit::Sleep) => {
            let (waking, distance) =
                (HABITS.asleep.sight_range, robot.body.place.at.distance(viewer));
            usual * 0.02
                + state_colour(AiState::Search) * math::smoothstep(2.0 * waking, waking, distance)
        }
        _ if robot.mind.is_dormant(tuning) => usual * 0.02,
        Some(progress) => usual.lerp(CALL_VIOLET * 2.0, progress.sqrt()),
        None => usual,
    }
}

/// A robot's aerial flickers while it makes its call, and one faint ring goes out when that is sent.
fn add_call(builder: &mut FrameBuilder, robot: &Robot, place: Place) {
    const PULSE_TIME: f32 = 0.6;
    let (radius, up) = (robot.body.radius, robot.orientation * Vec3::Y);
    let pulse =
        robot.mind.calling_for().map(|seconds| seconds / PULSE_TIME).filter(|&age| age < 1.0);
    let Some(draw) =
        pulse.or(robot.mind.call_progress()).and_then(|_| builder.cull_sphere(place, radius * 5.0))
    else {
        return;
    };
    if let Some(progress) = robot.mind.call_progress() {
        let [foot, tip] = [0.6, 1.5].map(|height| place.at + up * radius * height);
        let beat = 0.5 + builder.flashes * (0.5 - (progress * progress * 7.0).fract());
        builder.add_streak(draw, foot, tip, 0.2, CALL_VIOLET * 1.5);
        builder.add_glow(
            draw,
            tip,
            radius * (0.4 + 0.6 * progress),
            CALL_VIOLET * (0.8 + 2.5 * beat),
        );
        builder.add_ring(draw, tip, radius * (0.25 + 0.7 * (1.0 - beat)), CALL_VIOLET * beat);
    } else if let Some(age) = pulse {
        builder.add_ring(
            draw,
            place.at,
            radius * (1.6 + 3.4 * age),
            CALL_VIOLET * 0.4 * (1.0 - age).powi(2),
        );
    }
}

/// A worker's beam, and the sparks where it meets the rock.
fn add_cutter(builder: &mut FrameBuilder, robot: &Robot, place: Place) {
    const REACH: f32 = 40.0;
    const ARC_WHITE: Vec3 = vec3(1.0, 0.85, 0.6);
    let beam = robot.forward() * REACH;
    let end = builder.world.trace(place, place.at + beam, builder.gates, CollisionMask::SHOTS);
    let Some(draw) =
        builder.cull_sphere(place, REACH * end.fraction).filter(|_| end.stopped_by.is_some())
    else {
        return;
    };
    let (spot, seconds) =
        (place.at + beam * end.fraction - robot.forward() * 1.5, builder.frame.seconds);
    builder.add_streak(
        draw,
        place.at + robot.forward() * robot.body.radius * 0.8,
        spot,
        0.22,
        ARC_WHITE * 1.5,
    );
    let brightness = 1.2 + 0.3 * builder.flashes * libm::sinf(seconds * 17.0);
    builder.add_glow(draw, spot, 3.5, ARC_WHITE * brightness);
    for spark in 0..10 {
        let life = seconds * 1.6 + spark as f32 / 10.0;
        let throw = (Rng::new(life as u64, spark).direction() - robot.forward()) * 7.0;
        let [tail, head] = [0.85, 1.0].map(|part| spot + throw * life.fract() * part);
        builder.add_streak(draw, tail, head, 0.14, vec3(2.4, 1.2, 0.3) * (1.0 - life.fract()));
    }
}

/// Exhaust hangs in the air behind a robot, and turns to smoke and sparks as it is shot up.
fn add_trail(
    builder: &mut FrameBuilder,
    draw: DrawContext,
    robot: &Robot,
    nozzle: Vec3,
    colour: Vec3,
    damage: f32,
) {
    const PUFFS: u64 = 4;
    const TRAIL_TIME: f32 = 0.5;
    let (effort, radius) = ((robot.body.velocity.length() / 30.0).min(1.0), robot.body.radius);
    let (wake, harm) = (robot.body.velocity * -TRAIL_TIME, math::smoothstep(0.3, 0.7, damage));
    builder.add_streak(draw, nozzle, nozzle + wake * 0.6, radius * 0.09, colour * 0.7 * effort);
    for puff in (0..PUFFS).filter(|_| harm > 0.0) {
        let life = builder.frame.seconds * 1.3 + puff as f32 / PUFFS as f32;
        let (age, mut rng) =
            (life.fract(), Rng::new(life as u64, puff + u64::from(robot.id) * PUFFS));
        let (throw, shape) = (rng.direction() * radius, rng.between(1.0, 50.0));
        let at = nozzle + (wake + Vec3::Y * radius + throw * 0.4) * age;
        let opacity = harm * 0.7 * math::smoothstep(0.0, 0.15, age) * (1.0 - age);
        builder.add_smoke(
            draw,
            at,
            radius * (0.3 + 0.5 * age),
            Vec3::splat(0.02).extend(opacity),
            shape + age,
        );
        let [tail, head] =
            [0.85, 1.0].map(|part| robot.body.place.at + throw * (0.6 + 1.6 * age * part));
        builder.add_streak(draw, tail, head, 0.1, vec3(2.4, 1.0, 0.2) * harm * (1.0 - age));
    }
}

/// A robot that is after something throws the light of its eye ahead of it, round a corner before it.
pub fn add_lights(builder: &mut FrameBuilder, viewer: &PlayerView) {
    const THROW: f32 = 16.0;
    const RANGE: f32 = 30.0;
    for robot in viewer.game.robots().iter().filter(|robot| is_searchlit(robot)) {
        let place = robot.body.place;
        if builder.may_see(place.at, THROW + RANGE) {
            let ahead = robot.forward() * (robot.body.radius + THROW);
            let fraction = builder
                .world
                .trace(place, place.at + ahead, builder.gates, CollisionMask::LIGHT)
                .fraction;
            let lit = builder.world.move_through_portals(place, place.at + ahead * fraction * 0.8);
            builder.add_light(lit, state_colour(robot.mind.state()) * 1.5, RANGE);
        }
    }
}

/// It shines in the colour of friends, so that it can be followed in the dark.
fn add_guide_bot(builder: &mut FrameBuilder, scenery: &Scenery, bot: &GuideBot, alpha: f32) {
    let (place, assets) = (
        between(builder.world, bot.previous.0, bot.body.place, alpha),
        scenery.assets.robot(bot.kind),
    );
    let scale = bot.body.radius * model_scale(assets);
    let is_clear_of_camera = place.at.distance(builder.camera.place.at) > 2.0 * scale;
    let Some(draw) = builder.cull_sphere(place, scale * 2.0).filter(|_| is_clear_of_camera) else {
        return;
    };
    let (orientation, light) =
        (bot.previous.1.slerp(bot.orientation, alpha), scenery.light_at(builder.world, place));
    builder.add_model(
        draw,
        place.at,
        ModelParams::new(assets.mesh, orientation, scale, light, MINER_GREEN * 0.6),
    );
    builder.add_glow(draw, place.at + orientation * Vec3::Z * scale, scale, MINER_GREEN * 0.5);
}

fn is_searchlit(robot: &Robot) -> bool {
    robot.mind.state().is_hunting() || robot.mind.state() == AiState::Search
}

pub fn add(builder: &mut FrameBuilder, scenery: &Scenery, viewer: &PlayerView, alpha: f32) {
    let (seconds, kinds) = (builder.frame.seconds, viewer.game.level().robot_kinds());
    let wrecked = viewer
        .in_mine()
        .map(|(_, player)| player)
        .filter(|player| player.ship.wrecked_for.is_some());
    let killer = wrecked.and_then(|player| player.death).map(|death| death.cause.owner());
    if let Some(bot) = viewer.game.mine().and_then(|mine| mine.guide_bot.as_ref()) {
        add_guide_bot(builder, scenery, bot, alpha);
    }
    for robot in viewer.game.robots() {
        let tuning = &kinds[robot.kind].tuning;
        if !builder.may_see(robot.body.place.at, robot.body.radius * 6.0) {
            continue;
        }
        let place = between(builder.world, robot.previous.0, robot.body.place, alpha);
        let assets = scenery.assets.robot(robot.kind);
        let scale = robot.body.radius * model_scale(assets);
        // A boss's rings mean its shield or an attack, so its calls have none.
        match tuning.boss {
            Some(boss) => bosses::add(builder, viewer.game.robots(), robot, boss, place),
            None => add_call(builder, robot, place),
        }
        if robot.mind.is_at(Habit::Work) {
            add_cutter(builder, robot, place);
        }
        let Some(draw) = builder.cull_sphere(
            place,
            scale * if tuning.boss.is_some() { BOSS_REACH } else { MODEL_REACH },
        ) else {
            continue;
        };
        // The camera that watches the ship's end has no body to keep robots off it.
        let clearance = if viewer.is_in_play { 1.0 } else { 2.5 };
        if place.at.distance(builder.camera.place.at) < robot.body.radius * clearance {
            continue;
        }
        if killer == Some(Owner::Robot(robot.id)) {
            builder.add_ring(draw, place.at, scale * 1.8, state_colour(AiState::Attack));
        }
        let phase = seconds * 1.7 + robot.id as f32 * 2.4;
        let sway = vec3(libm::sinf(phase * 0.7), 0.0, libm::cosf(phase)) * 0.05;
        let orientation = robot.previous.1.slerp(robot.orientation, alpha) * math::rotation(sway);
        let at = place.at + orientation * Vec3::Y * libm::sinf(phase) * 0.25;
        let (model, eye) = (assets.mesh, eye_colour(robot, tuning, viewer.eye.at));
        // A large robot is hit all the time and fills much of the view, so it flashes less.
        let flash =
            (1.0 - robot.since_hit / 0.14).max(0.0) * (FULL_FLASH_RADIUS / scale).min(1.0).powi(2);
        let params = ModelParams::new(
            model,
            orientation,
            scale,
            scenery.light_at(builder.world, place),
            // Any brighter, and its colour would pale to white.
            eye.clamp_length_max(1.5) * 0.6,
        );
        let is_gaping =
            matches!(robot.mind.boss_stage(), BossStage::Charging | BossStage::Recovering);
        let roused =
            if is_gaping { 1.0 } else { math::smoothstep(0.0, 1.0, robot.mind.aim_progress()) };
        let effort = (robot.body.velocity.length() / 30.0).min(1.0);
        let alertness =
            if assets.is_descents { math::smoothstep(0.0, 0.25, effort) / 2.0 } else { 0.0 };
        let roused = alertness + (1.0 - alertness) * roused;
        // A sleeper or an ambusher holds still.
        let phase =
            robot.id as f32 * 2.4 - if robot.mind.is_dormant(tuning) { seconds } else { 0.0 };
        let damage = (1.0 - robot.hit_points / tuning.hit_points).clamp(0.0, 1.0);
        builder.add_model(draw, at, ModelParams { flash, roused, phase, damage, ..params });
        add_trail(builder, draw, robot, at + orientation * Vec3::Z * scale, eye, damage);
        let [nozzle, tail] =
            [0.95, 1.05 + 0.9 * effort].map(|z| at + orientation * Vec3::Z * z * scale);
        if !assets.is_descents {
            builder.add_streak(draw, nozzle, tail, scale * 0.3, eye * (0.15 + 0.7 * effort));
        }

        let facing =
            (orientation * Vec3::NEG_Z).dot((builder.camera.place.at - at).normalize_or_zero());
        if is_searchlit(robot) {
            // From in front, its beam would only veil it.
            let beam =
                [0.8, 6.0].map(|along| at + orientation * Vec3::NEG_Z * along * scale.min(6.0));
            builder.add_shaft(
                draw,
                beam,
                scale.min(6.0),
                eye.clamp_length_max(1.0) * 0.14 * math::smoothstep(0.95, 0.7, facing),
            );
        }
        let glow = eye * 0.25 * math::smoothstep(-0.1, 0.6, facing);
        builder.add_glow(
            draw,
            at + orientation * scenery.assets.meshes[model].eye * scale,
            if assets.is_descents { scale.min(FULL_FLASH_RADIUS) } else { scale }
                * (0.34 + 0.25 * robot.mind.aim_progress()),
            glow,
        );
    }
}
