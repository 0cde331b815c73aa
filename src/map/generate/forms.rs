//! Draws the shapes of rooms and tunnels at random, and lights them.

use std::f32::consts::TAU;

use glam::{IVec3, Vec3, ivec3, vec3};
use winze_world::math::Rng;

use super::theme::Theme;
use crate::build::{BuildError, CavernPlan, Chamber, Lining, Outline, Shape, Tunnel};
use crate::{Colour, Lamp, Map, Material, Surface};

pub struct RoomForm {
    pub shape: Shape,
    pub lining: Lining,
    is_raw: bool,
}

fn whole(rng: &mut Rng, least: i32, most: i32) -> i32 {
    least + rng.below((most - least + 1) as usize) as i32
}

fn pillared(cells: IVec3, size: Vec3, rng: &mut Rng, chance: f32) -> CavernPlan {
    let spots =
        (1..cells.x - 1).step_by(2).flat_map(|x| (1..cells.z - 1).step_by(2).map(move |z| (x, z)));
    let plan = CavernPlan::new(cells, size, rng.below(1 << 24) as u64);
    spots.filter(|_| rng.chance(chance)).fold(plan, |plan, (x, z)| plan.with_pillar(x, z))
}

impl RoomForm {
    pub fn junction(theme: &Theme, rng: &mut Rng) -> Self {
        Self {
            shape: Shape::Block(Vec3::splat(rng.between(46.0, 60.0))),
            lining: theme.clad(rng),
            is_raw: false,
        }
    }

    pub fn for_reactor(theme: &Theme, rng: &mut Rng, side: i32) -> Self {
        let plan =
            pillared(ivec3(side, 3, side), vec3(38.0, 32.0, 38.0), rng, f32::from(side == 5));
        Self { shape: Shape::Cavern(plan), lining: theme.raw(), is_raw: true }
    }

    pub fn any(theme: &Theme, rng: &mut Rng) -> Self {
        let (is_raw, kind) = (!rng.chance(theme.built), rng.unit());
        let shape = if kind < 0.27 {
            let (storeys, waist, belly) =
                (whole(rng, 4, 7), rng.between(28.0, 36.0), rng.between(-4.0, 34.0));
            let ring = |storey: i32| {
                [
                    storey as f32 * 34.0,
                    waist + belly * libm::sinf(storey as f32 / storeys as f32 * TAU / 2.0),
                ]
            };
            Shape::Tower((0..=storeys).map(ring).collect())
        } else if is_raw {
            let cells = ivec3(whole(rng, 2, 4), whole(rng, 2, 3), whole(rng, 3, 4));
            Shape::Cavern(pillared(cells, Vec3::splat(32.0) + rng.in_cube() * 4.0, rng, 0.7))
        } else if kind < 0.55 {
            return Self::junction(theme, rng);
        } else {
            let cells = ivec3(3, whole(rng, 1, 2), 3 + 2 * whole(rng, 0, 1));
            Shape::Cavern(
                pillared(cells, vec3(30.0, rng.between(28.0, 38.0), 30.0), rng, 1.0).hewn(),
            )
        };
        Self { shape, lining: if is_raw { theme.raw() } else { theme.clad(rng) }, is_raw }
    }

    /// A pool or lamps below or above, and marks on the walls, so that no two rooms are alike.
    pub fn dress(&self, map: &mut Map, chamber: &Chamber, theme: &Theme, rng: &mut Rng) {
        let has_pool = rng.chance(if self.is_raw { 0.5 } else { 0.15 });
        for wall in chamber.walls() {
            let lift = map.normal(map.face(wall)).y;
            match self.is_raw {
                _ if map.face(wall).link.is_some() => {}
                _ if lift > 0.88 && has_pool => map.paint(wall, theme.pool),
                true if lift.abs() < 0.7 && rng.chance(0.14) => map.paint(wall, theme.vein),
                false if lift < -0.9 && rng.chance(0.4) => {
                    map.decorate(wall, Material::Lamp.tinted(theme.warm))
                }
                false if lift.abs() < 0.3 && rng.chance(0.25) => {
                    let marks: [Surface; 3] = [
                        Material::Screen.into(),
                        Material::Vent.into(),
                        Material::Lamp.tinted(theme.cold),
                    ];
                    map.decorate(wall, marks[rng.below(marks.len())]);
                }
                _ => {}
            }
        }
        let (reach, spot) = (
            chamber.point(Vec3::ONE).distance(chamber.point(Vec3::ZERO)),
            rng.in_cube().with_y(0.6) * 0.7,
        );
        let colours = if self.is_raw { [theme.cold, theme.warm] } else { [theme.warm, theme.cold] };
        for (colour, spot, power) in [(colours[0], spot, 1.3), (colours[1], -spot, 0.7)]
            .into_iter()
            .take(chamber.sectors().len())
        {
            let place = map.centre(chamber.sector(spot));
            map.lamps.push(Lamp::new(
                super::tidy(place),
                Colour(colour),
                power,
                (reach * 1.2).round().clamp(60.0, 130.0),
            ));
        }
    }
}

pub struct TunnelForm {
    pub outline: Outline,
    pub lining: Lining,
    lamp: Surface,
}

impl TunnelForm {
    pub fn any(theme: &Theme, rng: &mut Rng) -> Self {
        if rng.chance(theme.built) {
            let outline = if rng.chance(0.7) {
                Outline::bevelled(26.0, 22.0, 6.0)
            } else {
                Outline::rectangle(24.0, 20.0)
            };
            Self { outline, lining: theme.clad(rng), lamp: Material::Lamp.tinted(theme.warm) }
        } else {
            let outline = Outline::regular(5 + rng.below(2), rng.between(14.0, 16.0));
            Self { outline, lining: theme.raw(), lamp: Material::Strip.tinted(theme.cold) }
        }
    }

    /// Digs on through one or two bends, twists, plunges or corkscrews.
    pub fn wander(tunnel: &mut Tunnel, rng: &mut Rng) -> Result<(), BuildError> {
        for _ in 0..1 + usize::from(rng.chance(0.25)) {
            let (side, degrees) =
                (if rng.chance(0.5) { 1.0 } else { -1.0 }, rng.between(40.0, 95.0));
            let (orientation, steps) = (tunnel.orientation(), (degrees / 22.0).ceil() as usize);
            match rng.below(10) {
                0..=3 => tunnel.bend(
                    vec3(side, rng.between(-0.7, 0.7), 0.0),
                    degrees,
                    rng.between(34.0, 64.0),
                    steps,
                ),
                4..=6 => tunnel.bend(
                    orientation.inverse() * Vec3::Y * side + Vec3::X * 0.01,
                    degrees,
                    42.0,
                    steps,
                ),
                7 | 8 => tunnel.twist(side * 90.0, 84.0, 5),
                _ => tunnel.corkscrew(
                    Vec3::X * side,
                    270.0,
                    44.0,
                    rng.between(70.0, 110.0) * side,
                    12,
                ),
            }?;
        }
        Ok(())
    }

    pub fn light(&self, tunnel: &mut Tunnel) {
        let sectors: Vec<_> = tunnel.sectors().skip(1).step_by(3).collect();
        for (sector, orientation) in sectors {
            let roof = tunnel.map().face_towards(sector, orientation * Vec3::Y);
            if tunnel.map().face(roof).link.is_none() {
                tunnel.map().decorate(roof, self.lamp);
            }
        }
    }
}
