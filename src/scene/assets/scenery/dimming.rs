//! How much of the baked light goes when one of Descent II's lamps flickers, breaks or is switched off.
//!
//! The authors' light does not say which lamp it came from, so each corner's is shared out among the
//! lamps that it has in sight.

use std::collections::BTreeSet;
use std::ops::Range;

use winze_map::{Action, Face, Level};
use winze_platform::jobs;
use winze_world::{CollisionMask, FaceId, Place, SectorId};

use super::patches::Quad;
use crate::assets::textures::Look;

/// How far a lamp lights, in units.
const RANGE: f32 = 90.0;
/// The light that no lamp gives, on the scale on which one close by gives its power.
const REST: f32 = 0.06;
/// The power of a face that is switched or flickers, and is no lamp that we know.
const USUAL_POWER: f32 = 2.0;
/// Further ones stay lit.
const MAX_LAMPS: usize = 2000;

/// One lamp's share of the light on one quad.
#[derive(Clone, Debug)]
pub struct Dimmer {
    pub sector: SectorId,
    pub lamp: FaceId,
    pub patches: Range<u32>,
    /// At each corner, of 255.
    pub shares: [u8; 4],
}

/// The faces that can go dark.
pub fn switched_faces(level: &Level) -> BTreeSet<FaceId> {
    if !level.ruleset().has_switchable_lights {
        return BTreeSet::new();
    }
    let map = level.map();
    let switches = |action: &Action| matches!(action, Action::LightsOff | Action::LightsOn);
    let triggers = map.triggers.iter().filter(|trigger| trigger.actions.iter().any(switches));
    let fragile = map.all_faces().filter(|(_, face)| {
        face.skin.as_ref().is_some_and(|skin| skin.breaks || skin.flicker.is_some())
    });
    let switched = triggers.flat_map(|trigger| &trigger.targets);
    fragile.map(|(id, _)| id).chain(switched.copied()).collect()
}

fn power(face: &Face) -> Option<f32> {
    let lights = [Some(face.surface), face.decal]
        .into_iter()
        .flatten()
        .filter_map(|own| Look::of(own).light);
    lights.map(|(power, _)| power).reduce(f32::max)
}

/// In the order of their sectors. `quads` are too.
pub async fn find(level: &Level, quads: &[Quad], switched: &BTreeSet<FaceId>) -> Vec<Dimmer> {
    let (world, gates) = (level.world(), level.gates());
    let shown =
        level.map().all_faces().filter(|(_, face)| face.link.is_none() || face.barrier.is_some());
    let lamps = shown
        .filter(|_| {
            level.origin().is_some_and(|origin| origin.edition.is_descent_2())
                && !switched.is_empty()
        })
        .filter_map(|(id, face)| {
            let is_unknown_lamp = switched.contains(&id) && !face.breaks();
            Some((id, power(face).or(is_unknown_lamp.then_some(USUAL_POWER))?))
        });
    let light_from = |(lamp, power): (FaceId, f32)| {
        let source = level.in_front_of(lamp);
        let mut lit = Vec::new();
        for sector in world.sectors_touched(source, RANGE, gates, CollisionMask::LIGHT) {
            let [first, end] = [sector, sector + 1]
                .map(|own| quads.partition_point(|quad| quad.face.sector < own));
            let centre = world.centre(sector);
            lit.extend((first..end).map(|quad| {
                let weights = quads[quad].corners.map(|corner| {
                    let left = (1.0 - corner.distance(source.at) / RANGE).max(0.0);
                    let place = Place { at: corner.move_towards(centre.at, 0.5), ..centre };
                    let is_lit = left > 0.0
                        && world.line_is_clear(place, source, gates, CollisionMask::LIGHT);
                    f32::from(is_lit) * power * left * left
                });
                (lamp, quad, glam::Vec4::from(weights))
            }));
        }
        lit
    };
    let lit = jobs::map(Vec::from_iter(lamps.take(MAX_LAMPS)), light_from).await.concat();
    let mut totals = vec![glam::Vec4::splat(REST); if lit.is_empty() { 0 } else { quads.len() }];
    for &(_, quad, weights) in &lit {
        totals[quad] += weights;
    }
    let dimmers = lit.into_iter().filter(|(lamp, ..)| switched.contains(lamp)).map(
        |(lamp, quad, weights)| {
            let Quad { face, patches, .. } = &quads[quad];
            let shares = (weights / totals[quad] * 235.0).as_u8vec4().into();
            Dimmer {
                sector: face.sector,
                lamp,
                patches: patches.start as u32..patches.end as u32,
                shares,
            }
        },
    );
    let mut dimmers = Vec::from_iter(dimmers.filter(|dimmer| dimmer.shares != [0; 4]));
    dimmers.sort_by_key(|dimmer| dimmer.sector);
    dimmers
}
