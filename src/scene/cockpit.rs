//! The canopy and the guns, as the pilot sees them.

use glam::{Vec3, vec3};
use winze_map::tuning::TICK;
use winze_sim::Shot;
use winze_sim::game::PlayerView;
use winze_sim::mine::{MineState, Player};
use winze_world::math;

use super::builder::{FrameBuilder, ModelParams};
use super::ships::livery;
use super::shots::{self, weapon_colour};
use super::{Comfort, soldiers};
use crate::assets::models::GUN_MUZZLE;
use crate::assets::scenery::Probe;
use crate::assets::{Model, Scenery};

/// The right gun's mounting, for a view whose top is 35° up.
const MOUNTING: Vec3 = vec3(1.05, -1.22, -1.3);
const USUAL_TAN_HALF_FOV: f32 = 0.7;
/// The canopy's pillars stand at the edges of the view, or of a middle part of this shape.
const WIDEST: f32 = 2.0;
/// In seconds.
const FLASH_TIME: f32 = 0.07;
const RECOIL_TIME: f32 = 0.2;

pub fn add(
    builder: &mut FrameBuilder,
    scenery: &Scenery,
    viewer: &PlayerView,
    (mine, player): (&MineState, &Player),
    comfort: Comfort,
    alpha: f32,
) {
    let camera = builder.camera;
    let Some(mut draw) =
        builder.cull_sectors(&[camera.place.sector]).filter(|_| player.is_flying())
    else {
        return;
    };
    // It is in front of everything, in whatever sector.
    draw.clip = 0;
    let is_from_guns = |shot: &&Shot| viewer.owns(shot.owner) && !shot.weapon.explodes();
    let last = mine.shots.iter().rfind(is_from_guns);
    let since = last.map_or(f32::MAX, |shot| (shot.age - (1.0 - alpha) * TICK).max(0.0));
    let glow = last.map_or(weapon_colour(player.ship.inventory.primary.gun().weapon), |shot| {
        shots::colour(viewer, shot, comfort.flashes)
    });
    let light = scenery.light_at(builder.world, camera.place);
    let light = Probe { colour: light.colour.min(Vec3::splat(0.9)), ..light };
    let params = |model, orientation, scale, glow| ModelParams {
        scale,
        tint: livery(viewer, viewer.id) * 0.5,
        emphasis: 0.3,
        ..ModelParams::new(model, orientation, 1.0, light, glow)
    };

    // Both keep their place on the screen at any field of view.
    let height = camera.tan_half_fov.y;
    let zoom = vec3(height / USUAL_TAN_HALF_FOV, height / USUAL_TAN_HALF_FOV, 1.0);
    if comfort.canopy {
        let scale = vec3(camera.tan_half_fov.x.min(height * WIDEST), height, 1.0);
        builder.add_model(
            draw,
            camera.place.at,
            params(Model::Canopy, camera.orientation, scale, glow * 0.6),
        );
    }
    for side in [-1.0, 1.0] {
        let recoil = Vec3::Z * 0.14 * soldiers::kick(since, RECOIL_TIME);
        let mounting = camera.place.at
            + camera.orientation * ((MOUNTING * vec3(side, 1.0, 1.0) + recoil) * zoom);
        let orientation = camera.orientation * math::rotation(Vec3::Z * side * 0.3);
        if comfort.canopy {
            let heat = 0.15
                + 1.2 * soldiers::kick(since, 2.0 * RECOIL_TIME)
                + 2.0 * player.ship.guns.charge;
            builder.add_model(
                draw,
                mounting,
                params(Model::ShipGun, orientation, zoom, glow * heat),
            );
        }
        if since < FLASH_TIME {
            let flash = glow * 3.0 * comfort.flashes * (1.0 - since / FLASH_TIME);
            let [muzzle, tip] = [1.1, 1.7].map(|out| mounting + orientation * GUN_MUZZLE * out);
            builder.add_streak(draw, muzzle, tip, 0.2 * zoom.x, flash);
        }
    }
}
