//! The reactor, miners and pickups.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::mesh::{DARK, EMBER, EYE, MeshBuilder, Motion, Paint, STEEL};
use crate::assets::textures::Finish;

const CASING: Paint = Paint::metal(0xd8_b030);

/// A glowing core between two caps, in a cage of ribs with a gun on each.
pub fn reactor(mesh: &mut MeshBuilder) {
    mesh.upright(Vec3::ZERO, |mesh| {
        mesh.hull(
            Vec3::ZERO,
            8,
            &[[-0.7, 0.16, 0.16], [-0.2, 0.36, 0.36], [0.2, 0.36, 0.36], [0.7, 0.16, 0.16]],
            EYE,
        );
        for (z, rate) in [(-0.3, 2.4), (0.3, -1.9)] {
            mesh.spinning(rate, |mesh| {
                mesh.radial(3, |mesh| {
                    mesh.limb(
                        &[-0.33, 0.0, 0.33]
                            .map(|x: f32| (vec3(x, 0.52 - x.abs() * 0.35, z), 0.045)),
                        DARK,
                    );
                })
            });
        }
        for end in [-1.0, 1.0] {
            let rings =
                [[0.55, 0.4, 0.4], [0.68, 0.66, 0.66], [0.88, 0.6, 0.6], [1.15, 0.22, 0.22]];
            mesh.hull(Vec3::ZERO, 8, &rings.map(|[z, x, y]| [z * end, x, y]), DARK);
            mesh.hull(Vec3::ZERO, 8, &[[0.72 * end, 0.69, 0.69], [0.8 * end, 0.68, 0.68]], CASING);
            mesh.hull(Vec3::ZERO, 6, &[[1.15 * end, 0.1, 0.1], [1.45 * end, 0.03, 0.03]], EMBER);
        }
        mesh.spinning(-0.9, |mesh| {
            mesh.radial(4, |mesh| {
                let rib = [(0.55, -0.7), (0.85, -0.3), (0.85, 0.3), (0.55, 0.7)];
                mesh.limb(&rib.map(|(y, z)| (vec3(0.0, y, z), 0.08)), STEEL);
                mesh.limb(&[(vec3(0.0, 0.75, 0.0), 0.15), (vec3(0.0, 0.98, 0.0), 0.12)], CASING);
                mesh.limb(&[(vec3(0.0, 0.98, 0.0), 0.05), (vec3(0.0, 1.25, 0.0), 0.04)], DARK);
            });
        });
    });
}

/// In a pressure suit, waving.
pub fn miner(mesh: &mut MeshBuilder) {
    const SUIT: Paint = Paint::new(Finish::Cloth, 0xf0_a060);
    mesh.column(Vec3::ZERO, 6, &[[-0.12, 0.17, 0.12], [0.3, 0.22, 0.15], [0.48, 0.14, 0.1]], SUIT);
    mesh.column(Vec3::ZERO, 6, &[[0.02, 0.2, 0.14], [0.1, 0.205, 0.145]], EMBER);
    mesh.column(
        Vec3::ZERO,
        8,
        &[[0.48, 0.1, 0.1], [0.6, 0.16, 0.16], [0.74, 0.15, 0.15], [0.82, 0.07, 0.07]],
        CASING,
    );
    mesh.hull(vec3(0.0, 0.64, 0.0), 6, &[[-0.18, 0.08, 0.05], [-0.08, 0.13, 0.08]], DARK);
    mesh.hull(vec3(0.0, 0.77, 0.0), 6, &[[-0.18, 0.035, 0.035], [-0.08, 0.04, 0.04]], EYE);
    mesh.column(vec3(0.0, 0.0, 0.2), 6, &[[0.0, 0.13, 0.07], [0.44, 0.13, 0.07]], STEEL);
    mesh.moving(vec3(0.2, 0.38, 0.0), Vec3::Z, Motion::sway(0.4, 0.0), |mesh| {
        mesh.limb(
            &[
                (vec3(0.2, 0.38, 0.0), 0.06),
                (vec3(0.42, 0.55, -0.03), 0.05),
                (vec3(0.46, 0.88, -0.05), 0.045),
            ],
            SUIT,
        );
    });
    mesh.limb(
        &[
            (vec3(-0.2, 0.38, 0.0), 0.06),
            (vec3(-0.33, 0.12, 0.0), 0.05),
            (vec3(-0.3, -0.1, -0.1), 0.045),
        ],
        SUIT,
    );
    mesh.paired(|mesh| {
        mesh.moving(vec3(0.09, -0.08, 0.0), Vec3::X, Motion::sway(0.12, 1.5), |mesh| {
            mesh.limb(
                &[
                    (vec3(0.09, -0.08, 0.0), 0.08),
                    (vec3(0.14, -0.45, -0.1), 0.065),
                    (vec3(0.14, -0.8, 0.04), 0.055),
                ],
                SUIT,
            );
            mesh.hull(vec3(0.14, -0.84, 0.0), 4, &[[-0.14, 0.05, 0.04], [0.1, 0.06, 0.06]], DARK);
        });
    });
}

/// Its bow has `sides` corners, with one at the top, so that keys differ by more than colour.
pub fn key(mesh: &mut MeshBuilder, sides: usize) {
    let corner = |index: usize| {
        let (sin, cos) = libm::sincosf(index as f32 * TAU / sides as f32);
        (vec3(sin * 0.55, 0.42 + cos * 0.55, 0.0), 0.08)
    };
    mesh.limb(&(0..=sides).map(corner).collect::<Vec<_>>(), EYE);
    mesh.limb(
        &[
            (vec3(0.0, if sides == 3 { 0.15 } else { -0.1 }, 0.0), 0.08),
            (vec3(0.0, -1.0, 0.0), 0.08),
        ],
        STEEL,
    );
    for y in [-0.62, -0.92] {
        mesh.limb(&[(vec3(0.0, y, 0.0), 0.07), (vec3(0.34, y, 0.0), 0.06)], EMBER);
    }
}

pub fn gun(mesh: &mut MeshBuilder) {
    mesh.hull(
        Vec3::ZERO,
        6,
        &[[-0.2, 0.17, 0.2], [0.1, 0.25, 0.28], [0.7, 0.22, 0.25], [0.9, 0.1, 0.12]],
        STEEL,
    );
    mesh.hull(Vec3::ZERO, 6, &[[-1.05, 0.08, 0.08], [-0.2, 0.1, 0.1]], DARK);
    for z in [-0.9, -0.66, -0.42] {
        mesh.hull(Vec3::ZERO, 6, &[[z, 0.16, 0.16], [z + 0.1, 0.16, 0.16]], EYE);
    }
    mesh.fin(
        &[vec3(0.0, 0.2, 0.1), vec3(0.0, 0.55, 0.5), vec3(0.0, 0.55, 0.75), vec3(0.0, 0.2, 0.7)],
        0.05,
        DARK,
    );
}

/// A cell that glows between its bars.
pub fn canister(mesh: &mut MeshBuilder) {
    mesh.upright(Vec3::ZERO, |mesh| {
        mesh.hull(Vec3::ZERO, 6, &[[-0.6, 0.32, 0.32], [0.6, 0.32, 0.32]], EYE);
        for end in [-1.0, 1.0] {
            mesh.hull(
                Vec3::ZERO,
                6,
                &[[0.55 * end, 0.48, 0.48], [0.75 * end, 0.45, 0.45], [0.9 * end, 0.18, 0.18]],
                STEEL,
            );
        }
        mesh.spinning(3.0, |mesh| {
            mesh.radial(3, |mesh| {
                mesh.limb(&[(vec3(0.0, 0.42, -0.6), 0.06), (vec3(0.0, 0.42, 0.6), 0.06)], DARK)
            });
        });
    });
}

/// A star of six points.
pub fn charm(mesh: &mut MeshBuilder) {
    for way in [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z] {
        mesh.limb(&[(way * 0.1, 0.22), (way * 0.45, 0.16)], DARK);
        mesh.limb(&[(way * 0.45, 0.13), (way * 1.1, 0.01)], EYE);
    }
}
