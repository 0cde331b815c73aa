//! The marks that shots and blasts burn on walls.

use std::collections::VecDeque;

use glam::Vec3;
use smallvec::SmallVec;
use winze_map::tuning::ShotKind;
use winze_sim::Event;
use winze_sim::game::Game;
use winze_world::math::smoothstep;
use winze_world::{CollisionMask, SectorId};

use super::shots::weapon_colour;
use super::{FrameBuilder, Light, MAX_LIGHTS};

/// In seconds.
const LIFETIME: f32 = 25.0;
const COOLING_TIME: f32 = 0.6;

#[derive(Clone)]
struct Scorch {
    mark: Light,
    sectors: SmallVec<[SectorId; 4]>,
    born: f32,
}

/// The newest first.
#[derive(Clone, Default)]
pub struct Scorches(VecDeque<Scorch>);

impl Scorches {
    pub fn take_events(&mut self, game: &Game, born: f32) {
        for &event in game.events() {
            let (place, range, colour) = match event {
                Event::ShotImpact { place, weapon: ShotKind::Rifle, .. } => {
                    (place, 1.4, weapon_colour(ShotKind::Rifle))
                }
                Event::ShotImpact { weapon: ShotKind::Flare, .. } => continue,
                // Wide enough to reach the rock where that bulges.
                Event::ShotImpact { place, normal, weapon } => (
                    game.level().world().move_through_portals(place, place.at + normal * 0.7),
                    2.8,
                    weapon_colour(weapon),
                ),
                Event::Blast { place, radius, .. } => {
                    (place, radius * 0.3, Vec3::new(1.0, 0.25, 0.03))
                }
                _ => continue,
            };
            let touched = game.level().world().sectors_touched(
                place,
                range,
                game.gates(),
                CollisionMask::LIGHT,
            );
            let mark = Light { position: place.at, range, colour, soot: 0.7 };
            self.0.truncate(MAX_LIGHTS - 1);
            self.0.push_front(Scorch { mark, sectors: touched.into_iter().collect(), born });
        }
    }

    pub fn add(&self, builder: &mut FrameBuilder) {
        let now = builder.frame.seconds;
        for Scorch { mark, sectors, born } in
            self.0.iter().take_while(|scorch| now - scorch.born < LIFETIME)
        {
            let age = (now - born).max(0.0);
            let colour = mark.colour.lerp(Vec3::new(1.0, 0.15, 0.02), (age * 3.0).min(1.0))
                * 2.0
                * (-age / COOLING_TIME).exp();
            builder.add_scorch(
                sectors,
                Light {
                    colour,
                    soot: mark.soot * smoothstep(LIFETIME, LIFETIME - 8.0, age),
                    ..*mark
                },
            );
        }
    }
}
