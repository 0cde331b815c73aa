//! The bosses. Their bodies fill the sphere that shots hit, and their arms reach far beyond it.

use glam::{Vec3, vec3};

use super::mesh::*;
use super::robots::{BONE, IRON, STEEL, bit, eye, nozzle, vents};

/// A tunnelling machine's head, in a crown of six drill arms.
pub fn borer(mesh: &mut MeshBuilder) {
    const ARMOUR: Paint = Paint::metal(0x78_2420).tinted();
    mesh.hull(
        Vec3::ZERO,
        10,
        &[[-0.55, 0.46, 0.46], [-0.3, 0.72, 0.72], [0.3, 0.68, 0.68], [0.8, 0.36, 0.36]],
        IRON,
    );
    mesh.hull(Vec3::ZERO, 10, &[[-0.3, 0.76, 0.76], [-0.1, 0.78, 0.78]], HAZARD);
    mesh.hull(Vec3::ZERO, 10, &[[0.0, 0.72, 0.72], [0.06, 0.72, 0.72]], EYE);
    eye(mesh, vec3(0.0, 0.04, -0.72), 0.22, 0.16);
    nozzle(mesh, [0.0, 0.0, 1.0], 0.34);
    for (rate, count, radius, z) in [(-2.2, 10, 0.42, -0.5), (1.4, 16, 0.66, -0.32)] {
        mesh.spinning(rate, |mesh| {
            mesh.radial(count, |mesh| {
                mesh.spike([0.0, radius, z], [0.07, radius * 0.92, z - 0.42], 0.08, STEEL)
            });
        });
    }
    mesh.radial(6, |mesh| {
        let (hip, elbow, wrist) = ([0.0, 0.6, 0.25], [0.0, 1.55, 0.2], [0.0, 1.85, -0.55]);
        mesh.hull(
            vec3(0.38, 0.66, 0.0),
            6,
            &[[-0.45, 0.1, 0.1], [0.2, 0.14, 0.14], [0.6, 0.05, 0.05]],
            DARK,
        );
        mesh.spike([0.38, 0.66, -0.45], [0.38, 0.66, -0.54], 0.06, EYE);
        mesh.moving(hip.into(), Vec3::X, Motion::sway(0.09, 0.0).roused(-0.35), |mesh| {
            mesh.limb(&[(hip.into(), 0.17), (elbow.into(), 0.11)], ARMOUR);
            mesh.ram([0.0, 0.7, -0.1], [0.0, 1.7, -0.25], 0.055, DARK);
            mesh.drum([-0.17, 1.55, 0.2], [0.17, 1.55, 0.2], 0.17, DARK);
            mesh.limb(&[(elbow.into(), 0.1), (wrist.into(), 0.18)], BONE);
            mesh.spike(elbow, [0.0, 1.95, 0.75], 0.1, STEEL);
            mesh.paired(|mesh| mesh.bar([0.15, 0.9, 0.23], [0.12, 1.3, 0.21], 0.02, EYE));
            bit(mesh, wrist, [0.0, 1.6, -1.45], 0.22);
        });
    });
}

/// A tall shield with a slit eye, a crown of aerials, and four arms with a saw on each.
pub fn warden(mesh: &mut MeshBuilder) {
    const ARMOUR: Paint = Paint::metal(0x38_4c68).tinted();
    mesh.hull(
        Vec3::ZERO,
        6,
        &[[-0.62, 0.3, 0.5], [-0.3, 0.56, 0.86], [0.35, 0.56, 0.8], [0.75, 0.26, 0.36]],
        IRON,
    );
    eye(mesh, vec3(0.0, 0.04, -0.74), 0.09, 0.3);
    nozzle(mesh, [0.0, 0.0, 0.96], 0.28);
    mesh.lattice([0.0, -0.8, 0.0], [0.0, -1.7, 0.2], [0.25, 0.1], 3, RUST);
    mesh.paired(|mesh| {
        mesh.limb(&[(vec3(0.4, 0.0, 0.05), 0.36), (vec3(0.8, 0.0, 0.05), 0.3)], DARK);
        mesh.limb(&[(vec3(0.78, 0.0, 0.05), 0.24), (vec3(0.88, 0.0, 0.05), 0.16)], EMBER);
        vents(mesh, [0.6, 0.5, 0.05], 0.1);
        mesh.moving(vec3(0.3, 0.0, -0.55), Vec3::Y, Motion::sway(0.05, 0.0).roused(-0.5), |mesh| {
            let plate = [
                vec3(0.24, 0.85, -0.66),
                vec3(0.85, 0.5, -0.42),
                vec3(0.85, -0.45, -0.42),
                vec3(0.24, -1.05, -0.66),
            ];
            mesh.fin(&plate, 0.08, BONE);
        });
        for rise in [1.0_f32, -1.0] {
            let (hip, elbow, wrist) =
                ([0.4, 0.55 * rise, 0.2], [1.4, 1.15 * rise, 0.25], [1.9, 0.8 * rise, -0.6]);
            mesh.hull(
                vec3(0.62, 0.62 * rise, 0.0),
                6,
                &[[-1.05, 0.05, 0.05], [-0.4, 0.08, 0.08], [0.3, 0.14, 0.14]],
                DARK,
            );
            mesh.spike([0.62, 0.62 * rise, -1.05], [0.62, 0.62 * rise, -1.12], 0.04, EYE);
            mesh.limb(&[(hip.into(), 0.16), (elbow.into(), 0.11)], ARMOUR);
            mesh.limb(&[(elbow.into(), 0.13), (wrist.into(), 0.08)], BONE);
            mesh.ram([0.7, 0.2 * rise, 0.1], [1.65, 0.95 * rise, -0.15], 0.06, DARK);
            mesh.spike(elbow, [1.6, 1.55 * rise, 0.5], 0.09, EYE);
            mesh.saw(wrist, vec3(0.5, 0.0, 1.0).normalize(), 0.55, 7.0 * rise, STEEL);
        }
    });
    mesh.moving(Vec3::ZERO, Vec3::Y, Motion::spin(1.1), |mesh| {
        mesh.ringed(5, |mesh| {
            mesh.bar([0.0, 0.7, 0.15], [0.0, 1.1, 0.45], 0.05, DARK);
            mesh.spike([0.0, 1.08, 0.45], [0.0, 1.75, 0.38], 0.05, STEEL);
        });
    });
}
