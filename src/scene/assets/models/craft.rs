//! The ship, and small things.

use glam::{Vec3, vec3};

use super::mesh::{DARK, EMBER, EYE, LIVERY, MeshBuilder, Motion, Paint, STEEL};

pub fn ship(mesh: &mut MeshBuilder) {
    const HULL: Paint = Paint::metal(0xc4_c8cc);
    mesh.hull(
        Vec3::ZERO,
        6,
        &[[-1.05, 0.05, 0.03], [-0.45, 0.22, 0.16], [0.3, 0.3, 0.22], [0.7, 0.2, 0.16]],
        HULL,
    );
    mesh.hull(
        vec3(0.0, 0.17, 0.0),
        6,
        &[[-0.6, 0.04, 0.02], [-0.25, 0.13, 0.12], [0.15, 0.08, 0.06]],
        EMBER,
    );
    mesh.paired(|mesh| {
        mesh.fin(
            &[
                vec3(0.2, 0.0, -0.25),
                vec3(0.95, -0.22, 0.3),
                vec3(0.95, -0.22, 0.6),
                vec3(0.2, 0.0, 0.6),
            ],
            0.05,
            LIVERY,
        );
        mesh.moving(vec3(0.25, 0.15, 0.5), Vec3::Z, Motion::sway(0.04, 0.0).roused(-0.7), |mesh| {
            mesh.fin(
                &[
                    vec3(0.25, 0.15, 0.2),
                    vec3(0.45, 0.6, 0.65),
                    vec3(0.45, 0.6, 0.8),
                    vec3(0.25, 0.15, 0.7),
                ],
                0.03,
                LIVERY,
            );
        });
        mesh.hull(vec3(0.4, -0.2, 0.0), 6, &[[-0.7, 0.035, 0.035], [0.1, 0.07, 0.07]], DARK);
        mesh.hull(vec3(0.2, 0.0, 0.0), 6, &[[0.4, 0.15, 0.15], [0.85, 0.13, 0.13]], DARK);
        mesh.hull(vec3(0.2, 0.0, 0.0), 6, &[[0.85, 0.1, 0.1], [0.95, 0.04, 0.04]], EYE);
    });
}

/// A bright crystal in a broken ring.
pub fn shield(mesh: &mut MeshBuilder) {
    mesh.hull(
        Vec3::ZERO,
        6,
        &[[-0.45, 0.12, 0.12], [0.0, 0.5, 0.5], [0.45, 0.12, 0.12]],
        Paint::metal(0x80_a0c0).glowing(1.5),
    );
    mesh.spinning(2.5, |mesh| {
        mesh.radial(3, |mesh| {
            let arc = [
                vec3(-0.68, 0.62, 0.0),
                vec3(-0.3, 0.9, 0.0),
                vec3(0.3, 0.9, 0.0),
                vec3(0.68, 0.62, 0.0),
            ];
            mesh.limb(&arc.map(|joint| (joint, 0.09)), STEEL);
            mesh.limb(&[(vec3(0.0, 0.4, 0.0), 0.04), (vec3(0.0, 0.9, 0.0), 0.06)], DARK);
        });
    });
}

/// A scrap of plate with a hot edge.
pub fn shard(mesh: &mut MeshBuilder) {
    let outline =
        [vec3(-0.8, -0.4, 0.0), vec3(0.5, -0.6, 0.0), vec3(1.0, 0.2, 0.0), vec3(-0.3, 0.6, 0.0)];
    mesh.fin(&outline, 0.18, DARK);
    mesh.limb(&[(outline[0], 0.1), (outline[1], 0.05)], EYE);
}

pub fn missile(mesh: &mut MeshBuilder) {
    mesh.hull(Vec3::ZERO, 6, &[[-0.6, 0.2, 0.2], [0.7, 0.2, 0.2], [0.9, 0.12, 0.12]], STEEL);
    mesh.hull(Vec3::ZERO, 6, &[[-1.05, 0.02, 0.02], [-0.6, 0.2, 0.2]], EYE);
    mesh.radial(4, |mesh| {
        mesh.fin(
            &[
                vec3(0.15, 0.0, 0.1),
                vec3(0.6, 0.0, 0.7),
                vec3(0.6, 0.0, 0.95),
                vec3(0.15, 0.0, 0.8),
            ],
            0.04,
            DARK,
        );
    });
}

/// A drum with horns.
pub fn mine(mesh: &mut MeshBuilder) {
    mesh.hull(
        Vec3::ZERO,
        8,
        &[[-0.5, 0.25, 0.25], [-0.2, 0.55, 0.55], [0.2, 0.55, 0.55], [0.5, 0.25, 0.25]],
        DARK,
    );
    mesh.hull(Vec3::ZERO, 8, &[[-0.06, 0.58, 0.58], [0.06, 0.58, 0.58]], EYE);
    mesh.radial(4, |mesh| {
        for z in [-1.0, 1.0] {
            mesh.limb(&[(vec3(0.0, 0.35, 0.25 * z), 0.1), (vec3(0.0, 0.8, 0.65 * z), 0.01)], STEEL);
        }
    });
}

pub fn lid(mesh: &mut MeshBuilder) {
    mesh.hull(Vec3::ZERO, 4, &[[-1.0, 1.0, 0.01], [1.0, 1.0, 0.01]], Paint::metal(0x20_2228));
}
