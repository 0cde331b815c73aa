//! Lists the patches of the sectors in view.

use bytemuck::Zeroable;
use glam::Vec4;
use smallvec::SmallVec;
use winze_sim::game::Game;
use winze_world::{CollisionMask, FaceId, SectorId, View};

use super::builder::DrawContext;
use super::{FrameBuilder, PatchInstance, Shading, wall_pictures};
use crate::assets::Scenery;
use crate::assets::scenery::{Dimmer, Pass};

/// From further off than this, in units, a bulge moves too little on the screen to leave a gap.
const NEAR: f32 = 24.0;

pub fn add(builder: &mut FrameBuilder, scenery: &Scenery, game: &Game) {
    match builder.view {
        Some(view) => {
            for sector in view.sectors_drawn() {
                add_sector(builder, scenery, game, sector);
            }
            if builder.frame.shading == Shading::Lit {
                add_rock_beside_view(builder, scenery, view);
            }
        }
        None => {
            let (world, camera) = (builder.world, builder.camera);
            let in_front =
                world.sector_ids().filter(|&sector| camera.may_see(world.sector(sector).bounds));
            for sector in in_front {
                add_sector(builder, scenery, game, sector);
            }
        }
    }
}

/// Rock close by may bulge into the picture from a sector that the view does not reach.
fn add_rock_beside_view(builder: &mut FrameBuilder, scenery: &Scenery, view: &View) {
    let (world, camera) = (builder.world, builder.camera);
    for sector in world.sectors_touched(camera.place, NEAR, builder.gates, CollisionMask::LIGHT) {
        let is_drawn = view.slot(sector).is_some_and(|slot| view.reached()[slot].shows);
        if !is_drawn
            && world.overlapping(sector).is_empty()
            && camera.may_see(world.sector(sector).bounds)
        {
            let rock = scenery.patches_of(sector).filter(|(_, usage)| usage.is_raw);
            builder
                .frame
                .solid
                .faceted
                .extend(rock.map(|(patch, _)| PatchInstance { patch, ..PatchInstance::zeroed() }));
        }
    }
}

fn add_sector(builder: &mut FrameBuilder, scenery: &Scenery, game: &Game, sector: SectorId) {
    let Some(draw) = builder.cull_sectors(&[sector]) else { return };
    let (frame, mine) = (&mut *builder.frame, game.mine());
    let (shading, seconds) = (frame.shading, frame.seconds);
    let flicker_depth = if shading == Shading::Lit { builder.flashes } else { 0.0 };
    // The fraction of a lamp's light that is gone.
    let get_darkness = |face: FaceId| {
        let flicker = game.level().map().face(face).skin.as_ref().and_then(|skin| skin.flicker);
        match mine.is_some_and(|mine| mine.objectives.is_dark(face)) {
            true => 1.0,
            false if flicker.is_some_and(|flicker| !flicker.is_on(seconds)) => flicker_depth,
            false => 0.0,
        }
    };
    let dimmers: SmallVec<[(&Dimmer, f32); 16]> = scenery
        .dimmers_in(sector)
        .filter(|_| shading == Shading::Lit)
        .map(|dimmer| (dimmer, get_darkness(dimmer.lamp)))
        .filter(|&(_, darkness)| darkness > 0.0)
        .collect();
    let mut drawn = false;
    for (patch, usage) in scenery.patches_of(sector) {
        let mut openness =
            usage.gate.zip(mine).map_or(0.0, |(gate, mine)| mine.doors.openness(gate));
        let is_whole = usage.pass == Pass::Opaque && draw.clip == 0 && openness == 0.0;
        let changing = usage.changing.map(|number| scenery.changing[number as usize]);
        let pictures = changing.and_then(|own| Some((own.face, own.pictures?)));
        let mut tiles = [0; 4];
        if let Some((face, pictures)) = pictures.filter(|_| shading != Shading::Ids) {
            tiles = wall_pictures::tiles(scenery, game, face, pictures, seconds);
            // Its frames open it, and the last of them stays.
            openness = if pictures.door.is_some() { 0.0 } else { openness };
        }
        if openness == 1.0
            || (shading == Shading::Ids && matches!(usage.pass, Pass::Pierced | Pass::Veil))
        {
            continue;
        }
        let darkness = changing.map_or(0.0, |changing| get_darkness(changing.face));
        tiles[3] |= ((darkness * 255.0).round() as u16) << PatchInstance::DARKNESS_SHIFT;
        let patches = if is_whole { &mut frame.solid } else { &mut frame.masked };
        let list = match usage.pass {
            _ if pictures.is_some() && shading != Shading::Ids => &mut patches.pictured,
            Pass::Veil => &mut frame.additive,
            Pass::Sky if shading != Shading::Ids => &mut frame.sky,
            _ if usage.is_raw && shading == Shading::Lit => &mut patches.faceted,
            _ => &mut patches.flat,
        };
        let DrawContext { clip, lights, scorches, casters } = draw;
        // A mark would hang in the air when its door had slid away.
        let scorches = if usage.gate.is_some() { [0; 2] } else { scorches };
        let patch_dimmers = dimmers.iter().filter(|(dimmer, _)| dimmer.patches.contains(&patch));
        let dimming: Vec4 = patch_dimmers
            .map(|(dimmer, darkness)| Vec4::from(dimmer.shares.map(f32::from)) * *darkness)
            .sum();
        list.push(PatchInstance {
            patch,
            clip,
            lights,
            scorches,
            casters,
            openness,
            dimming: dimming.round().as_u8vec4().into(),
            tiles,
        });
        drawn = true;
    }
    frame.sectors_drawn += usize::from(drawn);
}
