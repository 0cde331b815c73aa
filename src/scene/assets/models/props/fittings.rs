//! Lights, and what is fixed to walls and roofs.

use glam::{Vec3, vec3};

use crate::assets::models::mesh::*;

pub fn catwalk(mesh: &mut MeshBuilder) {
    mesh.on_wall(|mesh| {
        mesh.block([-12.0, -1.0, -2.0], [12.0, -0.4, 3.7], IRON);
        mesh.block([-12.0, -1.3, 3.7], [12.0, -0.1, 4.0], LIVERY);
        mesh.row(2, [0.0, 1.6, 0.0], |mesh| {
            mesh.bar([-12.0, 2.2, 3.8], [12.0, 2.2, 3.8], 0.14, LIVERY)
        });
        mesh.row(3, [8.0, 0.0, 0.0], |mesh| {
            mesh.bar([0.0, -0.4, 3.8], [0.0, 3.0, 3.8], 0.16, LIVERY);
            mesh.bar([0.0, -4.5, -1.0], [0.0, -1.0, 3.4], 0.28, DARK);
        });
        mesh.block([-1.8, 3.9, -1.5], [1.8, 4.4, 1.1], DARK);
        mesh.block([-1.4, 3.4, -1.0], [1.4, 3.9, 0.8], EYE.glowing(2.5));
    });
}

/// Its chevrons point along -z.
pub fn sign(mesh: &mut MeshBuilder) {
    mesh.block([-4.0, -1.5, -2.25], [4.0, 0.7, 2.25], DARK);
    mesh.paired(|mesh| {
        mesh.block([3.0, 0.7, -2.25], [4.0, 1.0, 2.25], HAZARD);
        mesh.row(2, [0.0, 0.0, 1.7], |mesh| mesh.bar([0.0, 0.7, -0.7], [2.3, 0.7, 0.7], 0.26, EYE));
    });
}

/// A bulkhead lamp in its cage.
pub fn beacon(mesh: &mut MeshBuilder) {
    mesh.block([-1.1, -1.5, -2.3], [1.1, 0.7, 2.3], IRON);
    mesh.hull(
        Vec3::Y * 0.8,
        6,
        &[[-2.0, 0.4, 0.3], [-1.6, 0.65, 0.6], [1.6, 0.65, 0.6], [2.0, 0.4, 0.3]],
        EYE.glowing(1.8),
    );
    mesh.erase_seams();
    mesh.row(3, [0.0, 0.0, 1.3], |mesh| mesh.block([-0.9, 0.6, -0.13], [0.9, 1.6, 0.13], DARK));
}

pub fn floodlight(mesh: &mut MeshBuilder) {
    mesh.ringed(3, |mesh| mesh.bar([0.0, -1.5, 3.2], [0.0, 4.5, 0.0], 0.2, LIVERY));
    mesh.rod([0.0, 3.0, 0.0], [0.0, 8.5, 0.0], 0.25, STEEL);
    mesh.row(2, [3.0, 0.0, 0.0], |mesh| {
        mesh.block([-1.3, 7.8, -0.5], [1.3, 10.0, 0.9], LIVERY);
        mesh.block([-1.05, 8.05, -0.7], [1.05, 9.75, 1.0], EYE.glowing(2.6));
    });
}

/// It turns before a lit well.
pub fn fan(mesh: &mut MeshBuilder) {
    let cowl = [[0.0, 9.0], [0.9, 8.8], [1.0, 8.2], [0.9, 7.7], [0.5, 7.6]];
    mesh.sweep(Vec3::NEG_Y * 3.0, Vec3::Y * 3.2, 12, &cowl, LIVERY);
    mesh.sweep(Vec3::ZERO, Vec3::Y, 12, &[[0.4, 7.7], [0.4, 7.2]], EMBER);
    mesh.sweep(Vec3::ZERO, Vec3::Y, 12, &[[0.4, 6.9], [0.4, 0.0]], DARK.glowing(0.07));
    mesh.moving(Vec3::ZERO, Vec3::Y, Motion::spin(2.2), |mesh| {
        mesh.lathe(
            [0.0, 0.4, 0.0],
            [0.0, 3.4, 0.0],
            8,
            &[[0.0, 2.0], [0.7, 1.8], [1.0, 0.0]],
            IRON,
        );
        mesh.ringed(6, |mesh| {
            let blade = [
                vec3(-0.7, 1.0, 1.6),
                vec3(0.7, 2.2, 1.6),
                vec3(2.8, 2.4, 7.0),
                vec3(-2.0, 0.8, 7.2),
            ];
            mesh.face(&blade, Vec3::NEG_Y * 9.0, IRON);
        });
    });
    mesh.ringed(3, |mesh| mesh.bar([0.0, 3.4, 0.0], [0.0, 3.1, 8.3], 0.22, DARK));
}

pub fn chains(mesh: &mut MeshBuilder) {
    mesh.hanging(|mesh| {
        mesh.block([-2.5, -2.2, -1.0], [2.5, 2.0, 1.0], RUST);
        for (x, length) in [(-1.5, 11.0), (1.5, 7.0)] {
            mesh.moving(vec3(x, -2.0, 0.0), Vec3::X, Motion::sway(0.035, x), |mesh| {
                mesh.rod([x, -2.0, 0.0], [x, -1.5 - length, 0.0], 0.12, DARK);
                for link in 0..(length / 1.4) as u8 {
                    let y = -2.0 - f32::from(link) * 1.4;
                    mesh.bar([x, y, 0.0], [x, y - 0.8, 0.0], 0.22, IRON);
                }
                let end = -1.5 - length;
                mesh.hose(
                    &[
                        [x, end, 0.0],
                        [x + 0.8, end - 1.2, 0.0],
                        [x, end - 2.0, 0.0],
                        [x - 0.8, end - 1.2, 0.0],
                    ],
                    0.3,
                    RUST,
                );
            });
        }
    });
}

pub fn console(mesh: &mut MeshBuilder) {
    mesh.casing([-5.0, -1.5, -4.5], [5.0, 2.0, 4.5], 0.6, LIVERY);
    mesh.on_wall(|mesh| {
        mesh.block([-4.0, 0.2, 2.0], [1.0, 3.6, 2.2], DARK.glowing(0.12));
        for (row, length) in (0..).zip([3.8, 2.2, 3.0]) {
            let y = 2.9 - 0.95 * row as f32;
            mesh.bar([-3.5, y, 2.15], [length - 3.5, y, 2.15], 0.14, EYE);
        }
        mesh.row(3, [0.0, 1.2, 0.0], |mesh| {
            mesh.spike([3.0, 1.9, 2.0], [3.0, 1.9, 2.6], 0.35, EYE)
        });
        mesh.row(3, [0.0, 0.9, 0.0], |mesh| {
            mesh.bar([-4.0, -2.2, 2.0], [4.0, -2.2, 2.0], 0.2, DARK)
        });
    });
}

/// Where a robot is charged as it sleeps.
pub fn cradle(mesh: &mut MeshBuilder) {
    mesh.sweep(Vec3::NEG_Y, Vec3::Y * 1.2, 8, &[[0.0, 7.0], [1.0, 6.0], [1.0, 4.2]], LIVERY);
    mesh.sweep(Vec3::ZERO, Vec3::Y, 8, &[[1.2, 4.2], [0.8, 3.7]], EYE);
    mesh.sweep(Vec3::ZERO, Vec3::Y, 8, &[[0.8, 3.7], [0.8, 1.5], [2.2, 1.0], [2.2, 0.0]], DARK);
    mesh.ringed(4, |mesh| {
        mesh.moving(vec3(4.2, 1.0, 4.2), vec3(1.0, 0.0, -1.0), Motion::sway(0.08, 0.0), |mesh| {
            mesh.bar([4.2, 0.5, 4.2], [5.0, 3.0, 5.0], 0.6, HAZARD);
            mesh.spike([5.0, 2.9, 5.0], [2.6, 4.2, 2.6], 0.55, STEEL);
        });
    });
}
