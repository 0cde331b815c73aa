//! Stores, and the plant that stands about a room.

use glam::{Vec3, vec3};

use crate::assets::models::mesh::*;

pub fn barrels(mesh: &mut MeshBuilder) {
    let hooped = [[0.0, 1.4], [0.62, 1.4], [0.66, 1.55], [0.7, 1.4], [1.0, 1.45], [0.97, 0.0]];
    mesh.lathe([-1.7, -1.5, -1.6], [-1.7, 4.0, -1.6], 7, &hooped, LIVERY);
    mesh.lathe([1.5, -1.5, -1.2], [1.5, 4.0, -1.2], 7, &hooped, RUST);
    mesh.lathe([-2.4, 1.3, 2.2], [2.0, 1.3, 1.8], 7, &hooped, IRON);
}

pub fn crates(mesh: &mut MeshBuilder) {
    mesh.casing([-4.5, -1.5, -4.5], [0.6, 4.4, 1.5], 0.4, LIVERY);
    mesh.block([-4.65, 2.0, -4.65], [0.75, 2.9, 1.65], DARK);
    mesh.block([1.2, -1.5, -2.0], [4.5, 3.0, 4.5], TIMBER);
    mesh.row(2, [0.0, 0.0, 4.0], |mesh| mesh.block([1.1, -1.5, 1.0], [4.6, 3.1, 1.5], DARK));
}

pub fn cart(mesh: &mut MeshBuilder) {
    mesh.column(Vec3::ZERO, 4, &[[1.4, 2.0, 3.6], [4.6, 2.8, 4.6]], LIVERY);
    mesh.block([-3.0, 4.4, -4.8], [3.0, 5.0, 4.8], DARK);
    mesh.row(2, [0.0, 0.0, 4.4], |mesh| mesh.drum([-2.6, 1.1, 0.0], [2.6, 1.1, 0.0], 1.1, IRON));
    for (seed, z) in (0..).zip([-2.0, 2.0]) {
        mesh.lump([0.0, 5.0, z], [2.5, 1.4, 2.6], seed, ORE);
        mesh.spike([seed as f32 - 0.6, 5.6, z], [seed as f32, 7.2, z + 0.5], 0.6, EMBER);
    }
}

/// A drum of picks on a frame, which eats into a face of rock and drops its spoil in a trough.
pub fn cutter(mesh: &mut MeshBuilder) {
    mesh.on_wall(|mesh| {
        mesh.block([-11.0, 4.6, -2.0], [11.0, 7.0, 2.4], LIVERY);
        mesh.block([-11.0, -7.0, -2.0], [11.0, -5.0, 3.6], DARK);
        mesh.block([-11.0, -5.9, 3.6], [11.0, -4.9, 3.8], HAZARD);
        mesh.moving(vec3(0.0, 0.0, 0.4), Vec3::X, Motion::spin(3.0), |mesh| {
            mesh.lathe([-9.0, 0.0, 0.4], [9.0, 0.0, 0.4], 8, &[[0.0, 2.5], [1.0, 2.5]], DARK);
            for pick in 0..28_u8 {
                let (x, (sin, cos)) =
                    (f32::from(pick) * 0.6 - 8.1, libm::sincosf(f32::from(pick) * 2.4));
                mesh.spike(
                    [x, sin * 2.3, 0.4 + cos * 2.3],
                    [x, sin * 3.9, 0.4 + cos * 3.9],
                    0.5,
                    STEEL,
                );
            }
        });
        mesh.paired(|mesh| {
            mesh.block([9.0, -5.0, -2.0], [11.0, 4.6, 3.2], LIVERY);
            mesh.block([4.0, 5.0, 2.4], [6.5, 6.2, 2.7], EYE.glowing(2.5));
            mesh.lump([4.0, -4.8, 1.6], [4.4, 1.4, 1.9], 51, ORE);
        });
    });
}

pub fn tank(mesh: &mut MeshBuilder) {
    let shell = [[0.0, 4.0], [0.12, 7.0], [0.85, 7.0], [0.96, 4.6], [1.0, 0.0]];
    mesh.lathe([0.0, 3.0, 0.0], [0.0, 24.5, 0.0], 12, &shell, LIVERY);
    for (y, paint) in [(6.0, HAZARD), (13.0, DARK), (20.0, DARK)] {
        mesh.lathe(
            [0.0, y, 0.0],
            [0.0, y + 1.4, 0.0],
            12,
            &[[0.0, 7.0], [0.1, 7.3], [0.9, 7.3], [1.0, 7.0]],
            paint,
        );
    }
    mesh.ringed(4, |mesh| mesh.bar([5.2, -3.0, 5.2], [4.8, 7.0, 4.8], 0.6, DARK));
    mesh.hose(&[[0.0, 24.0, 0.0], [0.0, 25.6, 2.0], [0.0, 24.0, 7.8], [0.0, -3.0, 7.8]], 0.7, RUST);
    mesh.paired(|mesh| {
        mesh.block([7.0, 8.0, -0.9], [7.5, 19.0, 0.9], DARK);
        mesh.bar([7.4, 8.6, 0.0], [7.4, 16.0, 0.0], 0.3, EYE);
    });
}

/// A beam that nods, and a flywheel that turns.
pub fn pump(mesh: &mut MeshBuilder) {
    mesh.casing([-6.5, -3.0, -12.5], [6.5, 2.0, 12.5], 1.5, DARK);
    mesh.casing([-3.6, 2.0, 1.0], [3.6, 9.0, 11.5], 1.0, LIVERY);
    mesh.lathe(
        [0.0, 2.0, -8.0],
        [0.0, 9.0, -8.0],
        10,
        &[[0.0, 4.2], [0.2, 3.2], [0.9, 3.2], [0.9, 3.8], [1.0, 3.8], [1.0, 0.0]],
        IRON,
    );
    mesh.rod([0.0, 8.0, -8.0], [0.0, 13.0, -8.0], 0.5, STEEL);
    mesh.paired(|mesh| {
        mesh.bar([3.0, 2.0, -3.5], [1.2, 13.0, -0.5], 0.6, LIVERY);
        mesh.bar([3.65, 6.0, 3.0], [3.65, 6.0, 9.0], 0.25, EYE);
        mesh.moving(vec3(0.0, 7.0, 6.0), Vec3::X, Motion::spin(2.6), |mesh| {
            let rim = [[0.0, 3.8], [0.0, 4.8], [1.0, 4.8], [1.0, 3.8], [0.0, 3.8]];
            mesh.sweep(vec3(4.6, 7.0, 6.0), vec3(6.0, 7.0, 6.0), 10, &rim, RUST);
            mesh.bar([5.3, 3.0, 6.0], [5.3, 11.0, 6.0], 0.5, IRON);
            mesh.bar([5.3, 7.0, 2.0], [5.3, 7.0, 10.0], 0.5, IRON);
        });
    });
    mesh.moving(vec3(0.0, 13.0, -0.5), Vec3::X, Motion::sway(0.16, 0.0), |mesh| {
        mesh.block([-1.0, 12.2, -8.0], [1.0, 14.2, 8.0], LIVERY);
        mesh.casing([-1.5, 11.0, -10.0], [1.5, 15.5, -7.0], 0.7, HAZARD);
    });
}

pub fn transformer(mesh: &mut MeshBuilder) {
    mesh.casing([-5.6, -3.0, -4.5], [5.6, 10.0, 4.5], 0.8, LIVERY);
    mesh.paired(|mesh| {
        mesh.row(4, [0.0, 0.0, 2.0], |mesh| mesh.block([5.6, 1.0, -0.3], [7.5, 8.6, 0.3], DARK))
    });
    mesh.block([-3.0, 5.0, -4.7], [3.0, 7.5, 4.7], HAZARD);
    mesh.row(3, [3.6, 0.0, 0.0], |mesh| {
        let sheds = [
            [0.0, 0.5],
            [0.2, 1.2],
            [0.3, 0.5],
            [0.55, 1.1],
            [0.65, 0.45],
            [0.85, 0.9],
            [0.9, 0.0],
        ];
        mesh.lathe([0.0, 10.0, 0.0], [0.0, 14.0, 0.0], 6, &sheds, RUST);
        mesh.spike([0.0, 13.5, 0.0], [0.0, 15.0, 0.0], 0.45, EYE);
    });
}

/// One span of a bridge.
pub fn gantry(mesh: &mut MeshBuilder) {
    mesh.block([-3.6, 2.2, -15.0], [3.6, 2.9, 15.0], IRON);
    mesh.paired(|mesh| {
        mesh.block([3.2, 2.0, -15.0], [4.0, 3.2, 15.0], LIVERY);
        mesh.bar([3.4, 0.2, -15.0], [3.4, 0.2, 15.0], 0.35, LIVERY);
        mesh.bar([3.7, 6.0, -15.0], [3.7, 6.0, 15.0], 0.16, LIVERY);
        mesh.row(4, [0.0, 0.0, 7.5], |mesh| {
            mesh.bar([3.4, 0.2, -3.75], [3.5, 2.2, 0.0], 0.25, LIVERY);
            mesh.bar([3.4, 0.2, 3.75], [3.5, 2.2, 0.0], 0.25, LIVERY);
            mesh.bar([3.7, 3.0, 0.0], [3.7, 6.0, 0.0], 0.16, LIVERY);
        });
        mesh.block([3.3, 6.0, -0.5], [4.1, 6.8, 0.5], EYE.glowing(3.0));
    });
    mesh.rod([0.0, 1.0, -15.0], [0.0, 1.0, 15.0], 1.1, RUST);
    mesh.block([-2.5, -0.3, -0.6], [2.5, 0.3, 0.6], EYE.glowing(2.0));
}
