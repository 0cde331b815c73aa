//! Stone and crystal.

use glam::{Vec3, vec3};
use winze_world::math::Rng;

use crate::assets::models::mesh::*;

const CRYSTAL: Paint = Paint::new(Finish::Stone, 0x48_5054);

pub fn rubble(mesh: &mut MeshBuilder) {
    let stones = [
        ([0.0, 0.0], 3.2),
        ([3.8, 2.0], 2.0),
        ([-3.6, -2.6], 2.2),
        ([-2.4, 4.0], 1.5),
        ([2.6, -4.2], 1.3),
    ];
    for (seed, ([x, z], radius)) in (0..).zip(stones) {
        mesh.lump([x, 0.8, z], [radius, radius * 0.8, radius * 1.1], seed, STONE);
    }
}

/// A ledge of slabs.
pub fn outcrop(mesh: &mut MeshBuilder) {
    mesh.lump([0.6, 0.6, -5.0], [3.8, 3.0, 7.5], 11, STONE);
    mesh.lump([-0.8, 0.4, 5.0], [4.4, 2.6, 7.5], 12, STONE);
}

fn cone(mesh: &mut MeshBuilder, [x, z]: [f32; 2], radius: f32, height: f32, seed: u64) {
    let mut rng = Rng::new(seed, 3);
    let rings = [(-0.15, 1.25), (0.22, 0.72), (0.6, 0.42), (1.0, 0.04)].map(|(along, girth)| {
        let middle = vec3(x, height * along, z) + rng.in_cube() * radius * 0.14;
        let corner = |spoke: Vec3| {
            middle + (vec3(spoke.x, 0.0, spoke.y) + rng.in_cube() * 0.22) * radius * girth
        };
        ring(5).map(corner).collect()
    });
    mesh.skin(&rings, STONE);
}

pub fn stalactites(mesh: &mut MeshBuilder) {
    let cones = [
        ([0.0, 0.0], 2.2, 9.0),
        ([4.4, 2.0], 1.6, 6.0),
        ([-4.0, -3.0], 1.8, 7.0),
        ([-2.0, 4.8], 1.3, 4.6),
    ];
    for (seed, (at, radius, height)) in (0..).zip(cones) {
        cone(mesh, at, radius, height, seed);
    }
}

pub fn spire(mesh: &mut MeshBuilder) {
    cone(mesh, [0.0, 0.0], 5.0, 28.0, 5);
    cone(mesh, [4.0, 2.0], 2.6, 13.0, 6);
    cone(mesh, [-3.4, -3.0], 2.4, 9.0, 7);
}

pub fn boulder(mesh: &mut MeshBuilder) {
    mesh.lump([-1.0, 2.0, 0.0], [9.0, 7.4, 9.5], 21, STONE);
    mesh.lump([6.0, 0.5, 4.0], [5.5, 4.6, 6.0], 22, STONE);
    mesh.lump([-3.0, 0.0, -7.0], [7.0, 4.0, 4.5], 23, STONE);
}

/// Prisms that fan out from the origin, the first upright and longest. They glow most at their tips.
fn cluster(mesh: &mut MeshBuilder, count: u8, length: f32, radius: f32) {
    let mut rng = Rng::new(count.into(), 5);
    for index in 0..count {
        let (sin, cos) = libm::sincosf(f32::from(index) * 2.4);
        let lean = (f32::from(index) / f32::from(count)).sqrt();
        let scale = (1.0 - 0.55 * lean) * rng.between(0.85, 1.05);
        let foot = vec3(sin * lean * radius * 1.6, -1.0, cos * lean * radius * 1.6);
        let tip = foot + vec3(sin * lean * 0.75, 1.0, cos * lean * 0.75) * (length + 1.0) * scale;
        let girth = radius * scale;
        mesh.sweep(
            foot,
            tip,
            5,
            &[[0.0, girth * 0.75], [0.78, girth]],
            CRYSTAL.glowing(rng.between(0.06, 0.35)),
        );
        mesh.sweep(
            foot,
            tip,
            5,
            &[[0.78, girth], [1.0, 0.0]],
            CRYSTAL.glowing(rng.between(0.4, 1.1)),
        );
    }
}

pub fn crystals(mesh: &mut MeshBuilder) {
    cluster(mesh, 6, 6.2, 1.0);
    mesh.lump([0.0, 0.2, 0.0], [3.8, 2.0, 3.8], 32, STONE);
}

pub fn geode(mesh: &mut MeshBuilder) {
    cluster(mesh, 13, 32.0, 3.6);
    mesh.ringed(3, |mesh| mesh.lump([0.0, 0.5, 7.5], [8.0, 4.5, 5.5], 31, STONE));
}
