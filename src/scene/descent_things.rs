//! Adds pickups, hostages and reactors to a frame as Descent has them, where the player's data does.

use glam::Vec3;
use winze_map::{Item, Level, Thing};
use winze_sim::Collectible;
use winze_sim::mine::{Loot, MineState, Reactor};
use winze_world::{Place, math};

use super::FrameBuilder;
use super::builder::ModelParams;
use crate::assets::Scenery;

fn thing_at(level: &Level, item: Item, place: Place) -> Option<&Thing> {
    level.map().things.iter().find(|thing| thing.item == item && thing.pose.place == place)
}

/// False if the data has no picture for it.
pub fn add_loot(builder: &mut FrameBuilder, scenery: &Scenery, level: &Level, loot: &Loot) -> bool {
    let sprite =
        scenery.assets.descent.as_ref().and_then(|all| all.sprite(loot.item, loot.descent_id));
    let (Some(sprite), place) = (sprite, loot.body.place) else { return false };
    let Some(draw) = builder.cull_sphere(place, sprite.radius * 1.5) else { return true };
    // A hostage stands as he was put, and turns only about that.
    let orientation =
        match thing_at(level, Item::Hostage, place).filter(|_| loot.item == Collectible::Miner) {
            Some(hostage) => {
                let up = hostage.pose.orientation() * Vec3::Y;
                math::facing((place.at - builder.camera.place.at).reject_from_normalized(up), up)
            }
            None => builder.camera.orientation,
        };
    let params = ModelParams::new(
        sprite.mesh,
        orientation,
        sprite.radius,
        scenery.light_in(place.sector),
        Vec3::ZERO,
    );
    builder.add_model(draw, place.at, ModelParams { phase: place.sector as f32 * 0.37, ..params });
    true
}

/// False if the data has no model for it.
pub fn add_reactor(
    builder: &mut FrameBuilder,
    scenery: &Scenery,
    level: &Level,
    reactor: &Reactor,
) -> bool {
    let Some(assets) = &scenery.assets.descent else { return false };
    let (place, radius) = (reactor.body.place, reactor.body.radius);
    let id = thing_at(level, Item::Reactor, place).and_then(|thing| thing.ids.own);
    let Some((mesh, _)) = assets.reactor(id) else { return false };
    if let Some(draw) = builder.cull_sphere(place, radius) {
        let params = ModelParams::new(
            mesh,
            reactor.orientation,
            radius,
            scenery.light_in(place.sector),
            Vec3::ZERO,
        );
        let flash = (1.0 - reactor.since_hit / 0.14).max(0.0) * 0.3;
        builder.add_model(draw, place.at, ModelParams { flash, ..params });
    }
    true
}

pub fn add_wrecked_reactors(
    builder: &mut FrameBuilder,
    scenery: &Scenery,
    level: &Level,
    mine: &MineState,
) {
    let Some(assets) =
        scenery.assets.descent.as_ref().filter(|_| mine.objectives.countdown.is_some())
    else {
        return;
    };
    let radius = level.ruleset().reactor_radius;
    for thing in level.guardians().filter(|thing| thing.item == Item::Reactor) {
        let place = thing.pose.place;
        if mine.reactors.iter().all(|reactor| reactor.body.place != place)
            && let Some((_, Some(wreck))) = assets.reactor(thing.ids.own)
            && let Some(draw) = builder.cull_sphere(place, radius)
        {
            let light = scenery.light_in(place.sector);
            builder.add_model(
                draw,
                place.at,
                ModelParams::new(wreck, thing.pose.orientation(), radius, light, Vec3::ZERO),
            );
        }
    }
}
