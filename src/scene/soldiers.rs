//! Poses the arena's soldiers, and the rifle in the player's hands.

use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3, vec3};
use winze_map::Layout;
use winze_map::tuning::{ARENA_HEIGHT, CELL, TICK};
use winze_sim::PlayerId;
use winze_sim::arena::{Duel, Soldier, Stance, wrapped};
use winze_world::CollisionMask;
use winze_world::math::{self, rotation, smoothstep};

use super::FrameBuilder;
use super::builder::{DrawContext, ModelParams};
use crate::assets::Scenery;
use crate::assets::models::Model;
use crate::assets::models::soldier::{GRIP, HIP, MUZZLE, NECK, SHIN, SHOULDERS, THIGH};
use crate::assets::scenery::Probe;

/// Units in a metre.
const METRE: f32 = 8.3;
/// The rifle in view is drawn this small and near, so that it never reaches into a wall.
const METRE_IN_VIEW: f32 = 2.0;
/// Its grip, in metres from the eye.
const GRIP_IN_VIEW: Vec3 = vec3(0.24, -0.31, -0.46);
const FLASH_TIME: f32 = 0.07;

/// Of a soldier's tracers and lights. As in the mine, the viewer's are cold.
pub fn colour(own: bool) -> Vec3 {
    if own { vec3(0.25, 0.9, 1.0) } else { vec3(1.0, 0.16, 0.05) }
}

/// Where a shot from an eye seems to come from.
pub fn muzzle(eye: Vec3, target: Vec3, own: bool) -> Vec3 {
    let offset = if own {
        (GRIP_IN_VIEW + MUZZLE) * METRE * 0.7
    } else {
        (GRIP + MUZZLE - Vec3::Y * 0.24) * METRE
    };
    eye + math::facing(target - eye, Vec3::Y) * offset
}

/// Leaps to 1 just after `since` is 0, and is back at 0 after `time`.
pub fn kick(since: f32, time: f32) -> f32 {
    smoothstep(0.0, 0.03, since) * (1.0 - since / time).max(0.0).powi(2)
}

/// A soldier between two ticks.
pub struct InterpolatedSoldier {
    pub stance: Stance,
    pub steps: f32,
    /// 1 is a walk.
    pub pace: f32,
    pub since_shot: f32,
    pub since_hit: f32,
    /// How far his rifle is from ready, from 1 to 0.
    loading: f32,
}

impl InterpolatedSoldier {
    pub fn of(soldier: &Soldier, alpha: f32) -> Self {
        let (before, now, lag) = (soldier.previous, soldier.stance, (1.0 - alpha) * TICK);
        Self {
            stance: Stance {
                at: before.at.lerp(now.at, alpha),
                yaw: before.yaw + wrapped(now.yaw - before.yaw) * alpha,
                pitch: before.pitch + (now.pitch - before.pitch) * alpha,
            },
            steps: (soldier.steps - soldier.velocity.length() * lag).max(0.0),
            pace: soldier.velocity.length() / soldier.stats.speed,
            since_shot: soldier.since_shot + alpha * TICK,
            since_hit: soldier.since_hit + alpha * TICK,
            loading: soldier.reload / soldier.stats.reload,
        }
    }
}

/// A point of a body, and the way that what hangs from it is turned.
#[derive(Clone, Copy)]
struct Joint {
    at: Vec3,
    turn: Quat,
    metre: f32,
}

impl Joint {
    fn then(self, offset: Vec3, turn: Vec3) -> Self {
        Self {
            at: self.at + self.turn * offset * self.metre,
            turn: self.turn * rotation(turn),
            ..self
        }
    }
}

/// What the parts of one soldier share.
struct SoldierPainter {
    draw: DrawContext,
    light: Probe,
    flash: f32,
    emphasis: f32,
}

impl SoldierPainter {
    fn add_part(&self, builder: &mut FrameBuilder, model: Model, joint: Joint, eye: Vec3) {
        let params = ModelParams::new(model, joint.turn, joint.metre, self.light, eye);
        builder.add_model(
            self.draw,
            joint.at,
            ModelParams { flash: self.flash, emphasis: self.emphasis, ..params },
        );
    }

    /// `shoulders` is where the arms hang from. Gives the muzzle.
    fn hold_rifle(
        &self,
        builder: &mut FrameBuilder,
        shoulders: Joint,
        pose: &InterpolatedSoldier,
        light: Vec3,
    ) -> Vec3 {
        let grip = shoulders.then(GRIP, Vec3::ZERO);
        let muzzle = grip.then(MUZZLE, Vec3::ZERO);
        self.add_part(builder, Model::Arms, shoulders, light);
        self.add_part(
            builder,
            Model::Rifle,
            grip,
            if pose.loading > 0.0 { light * 0.06 } else { light },
        );
        if pose.since_shot < FLASH_TIME {
            let (fire, size) = (vec3(3.0, 1.7, 0.6), muzzle.metre * 0.2);
            let tip = muzzle.then(Vec3::NEG_Z * 0.12, Vec3::ZERO).at;
            builder.add_flame(self.draw, tip, size, fire, 1.0 + builder.frame.seconds.floor());
            builder.add_streak(self.draw, muzzle.at, muzzle.at.lerp(tip, 4.0), size * 0.6, fire);
        }
        muzzle.at
    }
}

pub fn add(
    builder: &mut FrameBuilder,
    scenery: &Scenery,
    layout: &Layout,
    duel: &Duel,
    viewer: PlayerId,
    in_person: bool,
    alpha: f32,
) {
    let bearing = |player: PlayerId| {
        let soldier = duel.soldier(player);
        Bearing {
            is_own: player == viewer,
            holds_rifle_up: !duel.is_opponent(player),
            is_calm: soldier.is_relaxed,
            aim_progress: if duel.outcome().is_none() { soldier.aim_progress } else { 0.0 },
        }
    };
    add_soldier(builder, scenery, layout, duel.rival(viewer), bearing(1 - viewer), alpha);
    if in_person {
        add_rifle_in_view(builder, scenery, layout, duel.soldier(viewer), alpha);
    } else if builder.view.is_none() {
        add_soldier(builder, scenery, layout, duel.soldier(viewer), bearing(viewer), alpha);
        add_lids(builder, layout);
    }
}

/// How a soldier carries himself.
struct Bearing {
    /// He is the viewer's.
    is_own: bool,
    /// He may fire at any moment, with no wind-up.
    holds_rifle_up: bool,
    is_calm: bool,
    /// How near he is to firing, from 0 to 1.
    aim_progress: f32,
}

/// The light on a soldier, blended over the cells round him so that it does not jump as he walks.
fn light_at(scenery: &Scenery, layout: &Layout, at: Vec2) -> Probe {
    let nearby = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|step| (at - 0.5).floor() + step);
    let lit = nearby.into_iter().filter(|cell| layout.is_floor(cell.as_ivec2())).map(|cell| {
        let weight = (1.0 - (cell + 0.5 - at).abs()).element_product();
        (scenery.light_in(layout.place(cell, 0.0).sector), weight)
    });
    Probe::blend(lit)
}

fn add_soldier(
    builder: &mut FrameBuilder,
    scenery: &Scenery,
    layout: &Layout,
    soldier: &Soldier,
    bearing: Bearing,
    alpha: f32,
) {
    let Bearing { is_own, holds_rifle_up, is_calm, aim_progress } = bearing;
    let pose = InterpolatedSoldier::of(soldier, alpha);
    let InterpolatedSoldier { stance, pace, since_hit, .. } = pose;
    let draw = builder.cull_sphere(layout.place(stance.at, METRE), METRE * 1.8);
    let light = light_at(scenery, layout, stance.at);
    let painter = SoldierPainter {
        draw: draw.unwrap_or_default(),
        light: Probe { colour: light.colour + 0.1, ..light },
        flash: (1.0 - since_hit / 0.14).max(0.0),
        emphasis: 1.0,
    };

    // His knees give first, and then he goes over backward.
    let down = |from, to| if soldier.is_down() { smoothstep(from, to, since_hit) } else { 0.0 };
    let (buckled, fallen) = (down(0.0, 0.35) - 0.7 * down(0.4, 0.8), down(0.15, 0.75).powi(2));
    let heading = rotation(Vec3::Y * stance.yaw);
    let travel =
        (heading.inverse() * Layout::in_world(soldier.velocity, 0.0)).normalize_or(Vec3::NEG_Z);
    let (swing, lift) = libm::sincosf((pose.steps + 0.5) * PI);
    let stride = pace.min(1.7) * (1.0 - buckled);
    let crouch = 0.12 + 0.1 * stride + 0.12 * smoothstep(0.0, 0.3, aim_progress) + 0.8 * buckled;
    let height = (THIGH + SHIN) * libm::cosf(crouch) - 0.05 * stride * swing * swing;
    let feet = Joint { at: Layout::in_world(stance.at, 0.0), turn: heading, metre: METRE };
    // His weight goes over the planted foot: the hips shift and drop on the free side, and turn with the stride.
    let hip_turn = vec3(0.0, 0.16 * swing, 0.06 * lift) * stride * travel.z.abs();
    let shift = vec3(-0.035 * lift * stride, height + (0.17 - height) * fallen, 0.0);
    let hips = feet.then(shift, hip_turn + Vec3::X * fallen * 1.5);
    for side in [-1.0, 1.0] {
        let raised = (lift * side * travel.dot(vec3(0.3, 0.0, -1.0)).signum()).max(0.0) * stride;
        let step = vec3(-travel.z, 0.0, travel.x * 0.55) * swing * side * stride * 0.42;
        let thigh = hips.then(
            HIP * side,
            step + vec3(crouch + raised * 0.35, -0.12 * side, (0.06 + 0.2 * fallen) * side),
        );
        painter.add_part(builder, Model::Thigh, thigh, Vec3::ZERO);
        let shin = thigh.then(Vec3::NEG_Y * THIGH, Vec3::NEG_X * (2.0 * crouch + raised * 0.85));
        painter.add_part(builder, Model::Shin, shin, Vec3::ZERO);
    }

    let (recoil, flinch) = (kick(pose.since_shot, 0.3), kick(since_hit, 0.45));
    let lean = vec3(travel.z, 0.0, -travel.x) * 0.14 * stride - hip_turn * 1.25
        + Vec3::X
            * (0.012 * libm::sinf(builder.frame.seconds * 2.2) - 0.04 * stride * swing * swing)
        + vec3(0.12 * recoil + 0.5 * flinch - 0.06, 0.4 * flinch, 0.0);
    let torso = hips.then(Vec3::ZERO, lean);
    let light = colour(is_own) * (1.0 + 2.0 * aim_progress) * (1.0 - down(0.5, 1.4));
    let head = torso.then(
        NECK,
        vec3(
            stance.pitch * 0.6 + 0.3 * flinch,
            0.7 * fallen,
            -0.2 * smoothstep(0.0, 0.3, aim_progress),
        ),
    );
    painter.add_part(builder, Model::Torso, torso, light);
    painter.add_part(builder, Model::Head, head, light);

    // The rifle is carried low, and comes up to the shoulder only for a shot.
    let raised = if holds_rifle_up {
        1.0
    } else {
        smoothstep(0.0, 0.3, aim_progress).max(1.0 - smoothstep(0.2, 0.5, pose.since_shot))
    };
    let low = if is_calm { vec3(-0.6, 0.55, 0.0) } else { vec3(-0.4, 0.3, 0.0) }
        + Vec3::Y * swing * stride * 0.08;
    let level = vec3(stance.pitch + 0.06 + 0.15 * recoil, 0.0, 0.0);
    let shoulders = torso.then(
        SHOULDERS + Vec3::Z * 0.06 * recoil,
        low.lerp(level, raised).lerp(vec3(-1.2, 0.5, 0.0), fallen),
    );
    let muzzle = painter.hold_rifle(builder, shoulders, &pose, light);
    if aim_progress > 0.0 {
        add_warning(builder, layout, stance, muzzle, aim_progress);
    }
}

/// A beam along his aim, and a glint at his muzzle, which both grow until he fires.
fn add_warning(
    builder: &mut FrameBuilder,
    layout: &Layout,
    stance: Stance,
    muzzle: Vec3,
    aim_progress: f32,
) {
    let (eye, reach) = (stance.eye(layout), stance.orientation() * Vec3::NEG_Z * 40.0 * CELL);
    let fraction =
        builder.world.trace(eye, eye.at + reach, builder.gates, CollisionMask::SHOTS).fraction;
    let end = eye.at + reach * fraction;
    // Short of the camera, or a beam that passes it would fill the screen.
    let nearest = math::nearest_on_segment(builder.camera.place.at, muzzle, end);
    let end = if nearest.distance(builder.camera.place.at) < CELL {
        nearest.move_towards(muzzle, 3.0)
    } else {
        end
    };
    builder.add_streak(
        DrawContext::default(),
        muzzle,
        end,
        0.1,
        colour(false) * (0.4 + 1.6 * aim_progress),
    );
    builder.add_glow(
        DrawContext::default(),
        muzzle,
        1.0 + 1.6 * aim_progress,
        colour(false) * 2.5 * aim_progress,
    );
}

fn add_rifle_in_view(
    builder: &mut FrameBuilder,
    scenery: &Scenery,
    layout: &Layout,
    soldier: &Soldier,
    alpha: f32,
) {
    let (pose, camera) = (InterpolatedSoldier::of(soldier, alpha), builder.camera);
    let Some(draw) = builder.cull_sectors(&[camera.place.sector]) else { return };
    builder.frame.near = builder.frame.near.min(0.2);
    let painter = SoldierPainter {
        draw,
        light: light_at(scenery, layout, pose.stance.at),
        flash: 0.0,
        emphasis: 0.35,
    };

    let (across, down) = libm::sincosf(pose.steps * PI);
    let sway = vec3(across * 0.007, -down * down * 0.006, 0.0) * pose.pace;
    let breath = Vec3::Y * libm::sinf(builder.frame.seconds * 1.8) * 0.0015;
    let recoil = kick(pose.since_shot, 0.32);
    let loading = smoothstep(0.85, 0.65, pose.loading) * smoothstep(0.0, 0.2, pose.loading);
    let running = smoothstep(1.1, 1.6, pose.pace) * smoothstep(0.3, 0.6, pose.since_shot);
    let dropped = if soldier.is_down() { smoothstep(0.0, 0.4, pose.since_hit) } else { 0.0 };
    let shift = sway + breath + vec3(0.0, -0.03 * loading - 0.5 * dropped, 0.09 * recoil);
    let turn = vec3(0.16, 0.0, -0.05) * recoil
        + vec3(0.14, 0.16, -0.45) * loading
        + vec3(-0.14, 0.3, 0.1) * running;

    let eye = Joint { at: camera.place.at, turn: camera.orientation, metre: METRE_IN_VIEW };
    let shoulders = eye.then(GRIP_IN_VIEW + shift, turn + Vec3::Y * 0.03).then(-GRIP, Vec3::ZERO);
    painter.hold_rifle(builder, shoulders, &pose, colour(true));
}

/// Obstacles reach the ceiling and have no tops, which shows only from above.
fn add_lids(builder: &mut FrameBuilder, layout: &Layout) {
    let painter = SoldierPainter {
        draw: DrawContext::default(),
        light: Probe::even(1.0),
        flash: 0.0,
        emphasis: 0.0,
    };
    for cell in layout.obstacles().iter().flat_map(|obstacle| obstacle.cells()) {
        let at = Layout::in_world(cell.as_vec2() + 0.5, ARENA_HEIGHT);
        painter.add_part(
            builder,
            Model::Lid,
            Joint { at, turn: Quat::IDENTITY, metre: CELL / 2.0 },
            Vec3::ZERO,
        );
    }
}
