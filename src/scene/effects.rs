//! Sparks, flashes, smoke and explosions. Each is a function of its age and a seed, so nothing is stepped.

mod bursts;

use glam::Vec3Swizzles;
use glam::{Quat, Vec3, vec3};
use winze_map::tuning::{CELL, KindId, SHIP, SOLDIER, ShotKind};
use winze_sim::Event;
use winze_sim::game::PlayerView;
use winze_world::Place;
use winze_world::math::Rng;

use super::builder::{DrawContext, ModelParams};
use super::robots::model_scale;
use super::scorches::Scorches;
use super::shots::weapon_colour;
use super::{FrameBuilder, player_colour, seconds_at, soldiers};
use bursts::{add_explosion, add_sparks, slowing};

const FIRE: Vec3 = vec3(1.0, 0.42, 0.1);
const SMOKE: Vec3 = vec3(0.022, 0.021, 0.022);
/// Until its smoke has cleared, in seconds.
pub const EXPLOSION_TIME: f32 = 3.6;

#[derive(Clone, Copy)]
enum Kind {
    MuzzleFlash,
    Sparks {
        normal: Vec3,
    },
    Explosion,
    /// A robot that comes apart.
    Wreck {
        kind: KindId,
        orientation: Quat,
    },
    /// What a missile leaves behind it.
    Puff,
    /// The light of a rifle's shot. The flame itself is part of the rifle.
    Gunlight,
    /// The air that a bullet has passed through, on its way to the effect's place.
    Tracer {
        from: Vec3,
    },
}

#[derive(Clone, Copy)]
struct Effect {
    kind: Kind,
    place: Place,
    colour: Vec3,
    /// In units.
    size: f32,
    born: f32,
    seed: u64,
}

#[derive(Clone, Default)]
pub struct Effects {
    live: Vec<Effect>,
    started: u64,
    pub(super) scorches: Scorches,
}

impl Effect {
    fn lifetime(&self) -> f32 {
        match self.kind {
            Kind::MuzzleFlash => 0.12,
            Kind::Sparks { .. } => 0.45,
            Kind::Explosion => EXPLOSION_TIME,
            Kind::Wreck { .. } => 1.05,
            Kind::Puff => 0.9,
            Kind::Gunlight => 0.14,
            Kind::Tracer { .. } => 0.5,
        }
    }

    /// From 0 at its birth to 1 at its end.
    fn progress(&self, now: f32) -> f32 {
        ((now - self.born) / self.lifetime()).clamp(0.0, 1.0)
    }
}

impl Effects {
    /// Takes in the last tick's events.
    pub fn take_events(&mut self, viewer: &PlayerView) {
        let game = viewer.game;
        let born = seconds_at(game, 0.0);
        self.live.retain(|effect| effect.progress(born) < 1.0);
        self.scorches.take_events(game, born);
        let shots =
            game.mine().filter(|mine| mine.tick % 2 == 0).map_or(&[][..], |mine| &mine.shots);
        for shot in shots
            .iter()
            .filter(|shot| shot.weapon.explodes() && !shot.weapon.is_mine() && shot.age > 0.2)
        {
            self.start(Kind::Puff, shot.previous, weapon_colour(shot.weapon), 1.0, born);
        }
        for &event in game.events() {
            // Soldiers are smaller than robots, and seen from nearer.
            let scale = if viewer.is_on_foot() { 0.45 } else { 1.0 };
            let (kind, place, colour, size) = match event {
                Event::RifleFired { place, .. } => {
                    (Kind::Gunlight, place, weapon_colour(ShotKind::Rifle), 1.0)
                }
                Event::Tracer { by, from, to } => {
                    let own = by == viewer.id;
                    let from = soldiers::muzzle(from, to.at, own);
                    (Kind::Tracer { from }, to, soldiers::colour(own), 0.3)
                }
                Event::Fired { weapon: ShotKind::ProximityMine, .. } => continue,
                Event::Fired { place, weapon, .. } if weapon.is_ships() => {
                    (Kind::Gunlight, place, weapon_colour(weapon) * 0.15, 1.0)
                }
                Event::Fired { place, weapon, .. } => {
                    (Kind::MuzzleFlash, place, weapon_colour(weapon), 2.6)
                }
                Event::ShotImpact { place, normal, weapon } => (
                    Kind::Sparks { normal },
                    place,
                    weapon_colour(weapon),
                    if weapon == ShotKind::Bullet { 1.0 } else { 2.2 },
                ),
                // Sparks on his own body would blind him.
                Event::EnemyHit { place, .. }
                    if viewer.is_on_foot()
                        && place.at.xz().distance(viewer.eye.at.xz()) < SOLDIER.radius * CELL =>
                {
                    continue;
                }
                Event::EnemyHit { place, normal, .. } => {
                    (Kind::Sparks { normal }, place, vec3(1.0, 0.6, 0.2), 2.2)
                }
                Event::RobotDestroyed { place, kind, orientation, .. } => {
                    let radius = game.level().robot_kinds()[kind].tuning.radius;
                    self.start(Kind::Wreck { kind, orientation }, place, FIRE, radius, born);
                    (Kind::Explosion, place, FIRE, radius)
                }
                Event::ShipSpawned { player, place } if player != viewer.id => {
                    (Kind::Sparks { normal: Vec3::ZERO }, place, player_colour(viewer, player), 6.0)
                }
                Event::ShipDestroyed { place, .. } => (Kind::Explosion, place, FIRE, SHIP.radius),
                Event::Blast { place, radius, .. } => (Kind::Explosion, place, FIRE, radius / 4.0),
                Event::ReactorDestroyed { place, .. } => (Kind::Explosion, place, FIRE, 16.0),
                Event::SwitchThrown { place } => {
                    (Kind::Sparks { normal: Vec3::ZERO }, place, super::MINER_GREEN, 3.5)
                }
                Event::RobotMade { place } => {
                    (Kind::Sparks { normal: Vec3::ZERO }, place, super::CALL_VIOLET, 6.0)
                }
                Event::OverlayBroken { place } => (Kind::Explosion, place, FIRE, 2.5),
                Event::WallBroken { place } => (Kind::Explosion, place, FIRE, 6.0),
                _ => continue,
            };
            self.start(kind, place, colour, size * scale, born);
        }
    }

    /// One that is not an event's. Its seed gives its shape.
    pub(super) fn add_explosion(&mut self, place: Place, size: f32, born: f32, seed: u64) {
        self.live.push(Effect { kind: Kind::Explosion, place, colour: FIRE, size, born, seed });
    }

    fn start(&mut self, kind: Kind, place: Place, colour: Vec3, size: f32, born: f32) {
        self.started += 1;
        self.live.push(Effect { kind, place, colour, size, born, seed: self.started });
    }

    pub(super) fn add_lights(&self, builder: &mut FrameBuilder, flashes: f32) {
        for effect in self.live.iter().filter(|_| flashes > 0.0) {
            let (left, colour) =
                (1.0 - effect.progress(builder.frame.seconds), effect.colour * flashes);
            match effect.kind {
                Kind::MuzzleFlash | Kind::Tracer { .. } | Kind::Puff | Kind::Wreck { .. } => {}
                Kind::Gunlight => builder.add_light(effect.place, colour * 2.2 * left, 42.0),
                Kind::Sparks { .. } => {
                    builder.add_light(effect.place, colour * 1.5 * left * left, 22.0)
                }
                Kind::Explosion if left < 0.55 => {}
                Kind::Explosion => {
                    builder.add_light(effect.place, colour * 5.0 * left.powi(10), 70.0)
                }
            }
        }
    }

    pub(super) fn add(&self, builder: &mut FrameBuilder) {
        for effect in &self.live {
            let draw = match effect.kind {
                // It may cross the view with both its ends out of it. No arena needs clipping.
                Kind::Tracer { .. } => Some(DrawContext::default()),
                _ => builder.cull_sphere(effect.place, effect.size * 4.0),
            };
            let Some(draw) = draw else { continue };
            let (progress, mut rng) =
                (effect.progress(builder.frame.seconds), Rng::new(effect.seed, 0));
            let flash = (1.0 - progress * effect.lifetime() / 0.16).max(0.0) * builder.flashes;
            match effect.kind {
                Kind::Gunlight => {}
                Kind::Puff => {
                    let (at, left) =
                        (effect.place.at + rng.in_ball() * 1.5 * progress, 1.0 - progress);
                    let colour = SMOKE * 2.0 + effect.colour * 0.8 * left.powi(6);
                    builder.add_smoke(
                        draw,
                        at,
                        1.0 + 2.4 * slowing(progress),
                        colour.extend(0.55 * left * left),
                        rng.between(1.0, 50.0),
                    );
                }
                Kind::Tracer { from } => {
                    let glow = effect.colour * (1.0 - progress).powi(3) * 3.0;
                    let tail = from.lerp(effect.place.at, progress * progress * 0.5);
                    builder.add_streak(
                        draw,
                        tail,
                        effect.place.at,
                        effect.size * (1.0 + progress),
                        glow,
                    );
                }
                Kind::MuzzleFlash => builder.add_glow(
                    draw,
                    effect.place.at,
                    effect.size,
                    effect.colour * 2.0 * flash,
                ),
                Kind::Sparks { normal } => {
                    builder.add_glow(
                        draw,
                        effect.place.at + normal * 0.6,
                        effect.size * 0.5,
                        effect.colour * 1.4 * flash,
                    );
                    add_sparks(builder, draw, effect, normal, 10, progress, &mut rng);
                }
                Kind::Explosion => {
                    add_explosion(builder, draw, effect, progress * EXPLOSION_TIME, &mut rng)
                }
                Kind::Wreck { kind, orientation } => {
                    let Some(scenery) = &builder.frame.scenery else { continue };
                    let (mesh, light) =
                        (scenery.assets.robot(kind).mesh, scenery.light_in(effect.place.sector));
                    let params = ModelParams::new(
                        mesh,
                        orientation,
                        effect.size * model_scale(scenery.assets.robot(kind)),
                        light,
                        Vec3::ZERO,
                    );
                    let damage = 1.0 - 0.5 * progress;
                    builder.add_model(
                        draw,
                        effect.place.at,
                        ModelParams { burst: progress.max(0.01), damage, emphasis: 0.4, ..params },
                    );
                }
            }
        }
    }
}
