//! Where the player looks from.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};
use winze_map::Layout;
use winze_map::tuning::{SHIP, SOLDIER};
use winze_sim::arena::Soldier;
use winze_sim::game::{Avatar, PlayerView};
use winze_sim::mine::{Player, Ship};
use winze_world::math::{self, smoothstep};
use winze_world::{Body, Camera, Gates, Place, World};

use super::{Comfort, between, seconds_at, soldiers};

/// How far the countdown shakes the view at first, in radians.
const QUAKE: f32 = 0.004;
/// How far the head dips at each step of a walk, in units.
const STEP_DIP: f32 = 0.3;
/// How far a shot and a hit jolt the view, in radians. Neither moves the aim.
const RECOIL: f32 = 0.035;
const JOLT: f32 = 0.05;

/// `look` is mouse motion that no tick has taken yet: it shows at once.
pub fn player_camera(
    viewer: &PlayerView,
    alpha: f32,
    look: Vec2,
    fov: f32,
    aspect: f32,
    comfort: Comfort,
) -> Camera {
    let (place, orientation) = match viewer.avatar {
        Avatar::Ship(_, player) => cockpit(viewer, player, alpha, look, comfort),
        Avatar::Soldier(layout, duel) => {
            eyes(layout, duel.soldier(viewer.id), alpha, look, comfort)
        }
    };
    Camera::new(place, orientation, fov, aspect)
}

/// Behind and above a player, as far as the rock allows. `own` is his camera.
pub fn chase_camera(viewer: &PlayerView, own: Camera) -> Camera {
    if !viewer.is_in_play && !viewer.is_on_foot() {
        return own;
    }
    let offset =
        if viewer.is_on_foot() { Vec3::new(5.0, 3.0, 20.0) } else { Vec3::new(0.0, 5.5, 24.0) };
    let mut body = Body { place: own.place, velocity: own.orientation * offset, radius: 1.5 };
    viewer.game.level().world().slide(&mut body, 1.0, viewer.game.gates(), |_, _| ());
    let mut camera = own;
    camera.place = body.place;
    camera
}

fn cockpit(
    viewer: &PlayerView,
    player: &Player,
    alpha: f32,
    look: Vec2,
    comfort: Comfort,
) -> (Place, Quat) {
    let (world, seconds) = (viewer.game.level().world(), seconds_at(viewer.game, alpha));
    let ship = &player.ship;
    let place = between(world, ship.previous, ship.body.place, alpha);
    let orientation = Ship::looked(ship.previous_orientation.slerp(ship.orientation, alpha), look);
    if let Some(since) = ship.wrecked_for {
        let cause = player.death.and_then(|death| death.from.try_normalize());
        let towards = cause.map_or(orientation, |from| math::facing(from, orientation * Vec3::Y));
        return death_camera(world, viewer.game.gates(), place, towards, since);
    }
    let bank = ship.spin.y / SHIP.turn_rate * SHIP.bank * comfort.bank;
    let bob = SHIP.bob * comfort.bob * libm::sinf(seconds.fract() * TAU);
    // The bob fades with speed, where it would only blur the view.
    let calm = 1.0 - (ship.body.velocity.length() / 30.0).min(1.0);
    let eye = world.move_through_portals(place, place.at + orientation * Vec3::Y * bob * calm);
    let quake =
        viewer.countdown.map_or(0.0, |left| QUAKE * (1.0 + 2.0 * smoothstep(15.0, 0.0, left)));
    let tremble = Vec3::from([31.0, 23.0, 17.0].map(|rate| libm::sinf(seconds * rate)))
        * quake
        * comfort.shake
        * (0.6 + 0.4 * libm::sinf(seconds * 2.3));
    (eye, orientation * math::rotation(Vec3::Z * bank + tremble))
}

/// Draws back from the wreck, with the cause of its end beyond it. That lies along `towards`'s -z.
fn death_camera(
    world: &World,
    gates: &Gates,
    wreck: Place,
    towards: Quat,
    since: f32,
) -> (Place, Quat) {
    const RADIUS: f32 = 1.5;
    let back = towards * Vec3::new(5.0, 6.0, 24.0) * (1.0 + 0.15 * since.min(4.0));
    let mut body = Body { place: wreck, velocity: back, radius: RADIUS };
    world.slide(&mut body, 1.0, gates, |_, _| ());
    let subject = wreck.at + towards * Vec3::NEG_Z * 8.0;
    (body.place, math::facing(subject - body.place.at, towards * Vec3::Y))
}

fn eyes(
    layout: &Layout,
    soldier: &Soldier,
    alpha: f32,
    look: Vec2,
    comfort: Comfort,
) -> (Place, Quat) {
    let pose = soldiers::InterpolatedSoldier::of(soldier, alpha);
    let stance = pose.stance.looked(look);
    let dip = STEP_DIP * comfort.bob * pose.pace * (1.0 - libm::sinf(pose.steps.fract() * PI));
    let fallen = if soldier.is_down() { smoothstep(0.0, 0.7, pose.since_hit) } else { 0.0 };
    let jolt = Vec3::X * RECOIL * comfort.shake * soldiers::kick(pose.since_shot, 0.3)
        + Vec3::new(0.4, 0.0, 1.0) * JOLT * comfort.shake * soldiers::kick(pose.since_hit, 0.35)
        + Vec3::new(0.25, 0.0, 0.9) * fallen * comfort.bank;
    let height = SOLDIER.eye - dip - (SOLDIER.eye - 2.5) * fallen * fallen;
    (layout.place(stance.at, height), stance.orientation() * math::rotation(jolt))
}
