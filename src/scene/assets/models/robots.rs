//! The robots: mining machines of dark, worn metal. Each kind has an outline, a tool and one colour
//! of its own.

use glam::{Vec3, vec3};

use super::mesh::*;

/// Darker than any prop, so that a robot's lights and edges stand out on it.
pub const IRON: Paint = Paint::metal(0x34_3538);
/// Every robot has plates of this over its black, and no wall or prop has.
pub const BONE: Paint = Paint::metal(0xe8_e0c8);
pub const STEEL: Paint = Paint::metal(0xa0_a4a8);

/// A lens in a dark socket under a brow, with its front at `front`.
pub fn eye(mesh: &mut MeshBuilder, front: Vec3, width: f32, height: f32) {
    mesh.hull(
        front,
        8,
        &[[0.05, width + 0.04, height + 0.04], [0.25, width + 0.1, height + 0.1]],
        DARK,
    );
    mesh.hull(front, 8, &[[0.03, width * 0.9, height * 0.9], [0.06, width, height]], EMBER);
    mesh.hull(
        front,
        6,
        &[[-0.01, width * 0.3, height * 0.3], [0.03, width * 0.5, height * 0.5]],
        EYE.glowing(2.2),
    );
    mesh.shifted(front.into(), |mesh| {
        mesh.paired(|mesh| {
            let (inner, outer) =
                (vec3(0.0, height * 0.72, -0.04), vec3(width + 0.14, height * 1.15 + 0.05, 0.06));
            mesh.fin(
                &[inner, outer, outer + vec3(0.0, 0.08, 0.25), inner + vec3(0.0, 0.2, 0.22)],
                0.05,
                BONE,
            );
        });
    });
}

pub fn nozzle(mesh: &mut MeshBuilder, [x, y, z]: [f32; 3], radius: f32) {
    mesh.lathe(
        [x, y, z - 0.25],
        [x, y, z],
        6,
        &[[0.0, radius * 0.7], [1.0, radius], [1.0, radius * 0.75]],
        DARK,
    );
    mesh.lathe([x, y, z - 0.25], [x, y, z], 6, &[[1.0, radius * 0.75], [0.8, 0.0]], EYE);
}

/// A fluted bit that spins about its own length.
pub fn bit(mesh: &mut MeshBuilder, from: [f32; 3], to: [f32; 3], radius: f32) {
    let (from, to) = (Vec3::from(from), Vec3::from(to));
    mesh.moving(from, to - from, Motion::spin(9.0), |mesh| {
        let flutes = [
            [0.0, 0.0],
            [0.0, 1.0],
            [0.25, 0.6],
            [0.27, 0.82],
            [0.52, 0.36],
            [0.54, 0.55],
            [1.0, 0.0],
        ];
        mesh.sweep(from, to, 5, &flutes.map(|[along, girth]| [along, girth * radius]), STEEL);
    });
}

/// Slits that glow in the colour of the eye, so that its mind shows from the side too.
pub fn vents(mesh: &mut MeshBuilder, [x, y, z]: [f32; 3], height: f32) {
    mesh.row(3, [0.0, 0.0, 0.11], |mesh| {
        mesh.bar([x, y - height, z], [x, y + height, z], 0.022, EYE)
    });
}

/// A jaw of fangs under an eye, which gapes as the robot is roused.
pub fn jaw(mesh: &mut MeshBuilder, hinge: Vec3, width: f32) {
    mesh.moving(hinge, Vec3::X, Motion::sway(0.06, 0.0).roused(-0.45), |mesh| {
        mesh.shifted(hinge.into(), |mesh| {
            mesh.hull(
                Vec3::ZERO,
                6,
                &[[-0.62, width * 0.7, 0.05], [-0.4, width, 0.13], [0.0, width * 0.9, 0.1]],
                BONE,
            );
            mesh.row(4, [width * 0.45, 0.0, 0.0], |mesh| {
                mesh.spike([0.0, 0.0, -0.56], [0.0, 0.22, -0.68], 0.05, STEEL)
            });
        });
    });
}

/// A surveyor: one great eye, three swept vanes, and feelers.
pub fn scout(mesh: &mut MeshBuilder) {
    let shell = [[0.0, 0.0], [0.0, 0.36], [0.2, 0.5], [0.5, 0.48], [0.52, 0.38], [1.0, 0.17]];
    mesh.lathe([0.0, 0.0, -0.45], [0.0, 0.0, 0.7], 8, &shell, IRON);
    mesh.sweep(Vec3::Z * 0.15, Vec3::Z * 0.22, 8, &[[0.0, 0.42], [1.0, 0.39]], EYE);
    eye(mesh, vec3(0.0, 0.0, -0.6), 0.25, 0.25);
    nozzle(mesh, [0.0, 0.0, 0.88], 0.2);
    mesh.radial(3, |mesh| {
        mesh.moving(vec3(0.0, 0.45, 0.0), Vec3::X, Motion::sway(0.1, 0.0).roused(-0.45), |mesh| {
            mesh.limb(&[(vec3(0.0, 0.35, 0.1), 0.16), (vec3(0.0, 0.85, 0.1), 0.1)], IRON);
            mesh.fin(
                &[
                    vec3(-0.42, 0.6, -0.05),
                    vec3(0.0, 0.45, -0.45),
                    vec3(0.42, 0.6, -0.05),
                    vec3(0.0, 1.3, 0.2),
                ],
                0.06,
                BONE.tinted(),
            );
            mesh.spike([0.0, 0.85, 0.05], [0.0, 0.8, -0.95], 0.05, STEEL);
            mesh.spike([0.0, 1.2, 0.26], [0.0, 1.42, 0.34], 0.045, EYE);
        });
    });
}

/// A squat hull with a jaw over a saw, slung between two rivet guns.
pub fn gunner(mesh: &mut MeshBuilder) {
    const ARMOUR: Paint = Paint::metal(0x98_5018).tinted();
    mesh.hull(
        Vec3::ZERO,
        6,
        &[[-0.58, 0.36, 0.26], [-0.25, 0.56, 0.46], [0.35, 0.52, 0.42], [0.7, 0.24, 0.2]],
        IRON,
    );
    mesh.hull(
        vec3(0.0, 0.36, 0.0),
        6,
        &[[-0.42, 0.16, 0.03], [-0.15, 0.32, 0.14], [0.45, 0.26, 0.12]],
        ARMOUR,
    );
    eye(mesh, vec3(0.0, 0.04, -0.72), 0.25, 0.12);
    mesh.hull(
        vec3(0.0, -0.42, 0.0),
        4,
        &[[-0.5, 0.1, 0.05], [-0.2, 0.2, 0.12], [0.35, 0.16, 0.1]],
        DARK,
    );
    jaw(mesh, vec3(0.0, -0.3, -0.1), 0.34);
    mesh.saw([0.0, -0.62, -0.3], Vec3::X, 0.42, 11.0, STEEL);
    nozzle(mesh, [0.0, 0.0, 0.88], 0.24);
    mesh.paired(|mesh| {
        let pod = vec3(0.84, -0.12, 0.0);
        mesh.limb(&[(vec3(0.3, 0.1, 0.05), 0.2), (pod, 0.15)], IRON);
        mesh.hose(&[[0.25, -0.3, 0.3], [0.55, -0.52, 0.35], [0.82, -0.3, 0.3]], 0.035, RUBBER);
        mesh.drum([0.2, 0.3, 0.4], [0.3, 0.78, 0.6], 0.06, RUST);
        mesh.hull(
            pod,
            6,
            &[[-0.4, 0.14, 0.17], [-0.25, 0.2, 0.25], [0.35, 0.2, 0.25], [0.5, 0.1, 0.14]],
            DARK,
        );
        vents(mesh, [1.06, -0.12, 0.05], 0.09);
        mesh.moving(vec3(0.55, 0.36, 0.0), Vec3::Z, Motion::sway(0.05, 0.0).roused(0.6), |mesh| {
            mesh.hull(
                vec3(0.86, 0.2, 0.0),
                6,
                &[[-0.55, 0.2, 0.08], [-0.3, 0.34, 0.2], [0.4, 0.3, 0.16]],
                BONE,
            );
        });
        mesh.moving(pod, Vec3::Z, Motion::spin(2.0).roused(14.0), |mesh| {
            mesh.shifted(pod.into(), |mesh| {
                mesh.radial(3, |mesh| {
                    mesh.rod([0.0, 0.075, -1.0], [0.0, 0.075, -0.4], 0.042, STEEL)
                });
                mesh.hull(Vec3::ZERO, 6, &[[-0.92, 0.13, 0.13], [-0.8, 0.13, 0.13]], DARK);
                mesh.spike([0.0, 0.0, -0.92], [0.0, 0.0, -1.0], 0.045, EYE);
            });
        });
    });
}

/// A boring head inside four hooked claws.
pub fn rammer(mesh: &mut MeshBuilder) {
    const ARMOUR: Paint = Paint::metal(0x80_2018).tinted();
    mesh.hull(
        Vec3::ZERO,
        8,
        &[[-0.5, 0.32, 0.32], [-0.2, 0.5, 0.5], [0.3, 0.48, 0.48], [0.7, 0.28, 0.28]],
        IRON,
    );
    mesh.hull(Vec3::ZERO, 8, &[[-0.22, 0.53, 0.53], [0.0, 0.6, 0.6]], ARMOUR);
    mesh.sweep(Vec3::Z * 0.1, Vec3::Z * 0.16, 8, &[[0.0, 0.51], [1.0, 0.51]], EYE);
    mesh.spinning(5.0, |mesh| {
        mesh.radial(7, |mesh| mesh.spike([0.0, 0.36, -0.36], [0.08, 0.3, -0.92], 0.09, STEEL))
    });
    eye(mesh, vec3(0.0, 0.0, -0.7), 0.18, 0.18);
    nozzle(mesh, [0.0, 0.0, 0.9], 0.32);
    mesh.radial(4, |mesh| {
        let (hip, knuckle) = (vec3(0.3, 0.3, 0.25), vec3(0.74, 0.74, -0.2));
        mesh.moving(hip, vec3(1.0, -1.0, 0.0), Motion::sway(0.13, 0.0).roused(0.3), |mesh| {
            mesh.limb(&[(hip, 0.17), (knuckle, 0.13)], IRON);
            mesh.limb(
                &[
                    (knuckle + Vec3::Z * 0.25, 0.07),
                    (knuckle, 0.2),
                    (vec3(0.68, 0.68, -0.62), 0.12),
                ],
                BONE,
            );
            mesh.spike([0.68, 0.68, -0.6], [0.3, 0.3, -1.25], 0.11, STEEL);
        });
    });
}

/// A slab of armour behind a dozer's blade, with a rack of charges on each shoulder.
pub fn heavy(mesh: &mut MeshBuilder) {
    const ARMOUR: Paint = Paint::metal(0x54_6038).tinted();
    mesh.hull(
        Vec3::ZERO,
        8,
        &[[-0.55, 0.3, 0.38], [-0.3, 0.46, 0.58], [0.35, 0.46, 0.58], [0.62, 0.3, 0.4]],
        IRON,
    );
    eye(mesh, vec3(0.0, 0.12, -0.67), 0.28, 0.08);
    mesh.hull(vec3(0.0, -0.42, 0.0), 4, &[[-0.74, 0.62, 0.2], [-0.6, 0.68, 0.24]], BONE);
    mesh.row(5, [0.27, 0.0, 0.0], |mesh| {
        mesh.spike([0.0, -0.6, -0.66], [0.0, -0.86, -0.95], 0.08, STEEL)
    });
    mesh.paired(|mesh| {
        let rack = vec3(0.72, 0.36, 0.0);
        mesh.moving(rack, Vec3::X, Motion::sway(0.04, 0.0).roused(0.25), |mesh| {
            mesh.hull(
                rack,
                4,
                &[[-0.5, 0.22, 0.24], [-0.42, 0.27, 0.3], [0.35, 0.27, 0.3], [0.5, 0.18, 0.2]],
                ARMOUR,
            );
            vents(mesh, [0.99, 0.36, 0.0], 0.14);
            mesh.shifted(rack.into(), |mesh| {
                mesh.radial(4, |mesh| {
                    mesh.lathe(
                        [0.11, 0.11, -0.45],
                        [0.11, 0.11, -0.62],
                        6,
                        &[[0.0, 0.09], [1.0, 0.085], [1.0, 0.0]],
                        DARK,
                    );
                    mesh.spike([0.11, 0.11, -0.62], [0.11, 0.11, -0.68], 0.035, EYE);
                });
            });
        });
        mesh.ram([0.4, -0.2, 0.3], [0.5, -0.42, -0.6], 0.11, DARK);
        mesh.drum([0.22, 0.5, 0.3], [0.24, 0.95, 0.42], 0.08, RUST);
        nozzle(mesh, [0.22, -0.1, 0.82], 0.18);
    });
}

/// A flat body on six long legs, with a bit in each fang.
pub fn ambusher(mesh: &mut MeshBuilder) {
    const SHELL: Paint = Paint::metal(0x54_4468).tinted();
    mesh.hull(Vec3::ZERO, 6, &[[-0.48, 0.24, 0.14], [-0.15, 0.46, 0.28], [0.2, 0.3, 0.2]], IRON);
    mesh.hull(
        vec3(0.0, 0.12, 0.0),
        6,
        &[[0.15, 0.16, 0.12], [0.5, 0.36, 0.3], [0.95, 0.05, 0.05]],
        SHELL,
    );
    eye(mesh, vec3(0.0, 0.0, -0.6), 0.1, 0.08);
    mesh.paired(|mesh| {
        mesh.hull(vec3(0.29, 0.08, -0.46), 4, &[[0.0, 0.03, 0.03], [0.12, 0.06, 0.06]], EYE);
        vents(mesh, [0.36, 0.12, 0.5], 0.06);
        bit(mesh, [0.18, -0.2, -0.35], [0.1, -0.32, -1.0], 0.1);
        let legs = [
            ([0.62, 0.7, -0.35], [0.7, 0.2, -1.05]),
            ([1.0, 0.38, -0.05], [1.2, -0.55, -0.3]),
            ([0.68, -0.22, 0.3], [0.5, -1.05, 0.0]),
        ];
        for (knee, foot) in legs {
            mesh.moving(
                vec3(0.3, 0.0, -0.05),
                Vec3::Y,
                Motion::sway(0.17, knee[1] * 5.0).roused(-0.3),
                |mesh| {
                    mesh.ram([0.3, 0.0, -0.05], knee, 0.075, DARK);
                    mesh.sweep(
                        knee.into(),
                        foot.into(),
                        4,
                        &[[-0.15, 0.0], [0.05, 0.1], [0.5, 0.06]],
                        BONE,
                    );
                    mesh.sweep(knee.into(), foot.into(), 4, &[[0.5, 0.05], [1.0, 0.0]], STEEL);
                },
            );
        }
    });
}

/// A broad wing over a belly of drums.
pub fn mine_layer(mesh: &mut MeshBuilder) {
    mesh.hull(
        Vec3::ZERO,
        6,
        &[[-0.6, 0.2, 0.15], [-0.25, 0.36, 0.28], [0.5, 0.3, 0.24], [0.75, 0.15, 0.12]],
        IRON,
    );
    eye(mesh, vec3(0.0, 0.04, -0.73), 0.12, 0.09);
    jaw(mesh, vec3(0.0, -0.2, -0.15), 0.18);
    nozzle(mesh, [0.0, 0.0, 0.92], 0.18);
    mesh.paired(|mesh| {
        mesh.moving(vec3(0.15, 0.3, 0.0), Vec3::Z, Motion::sway(0.16, 0.0), |mesh| {
            let wing = [
                vec3(0.15, 0.28, -0.5),
                vec3(1.15, -0.05, 0.0),
                vec3(1.15, -0.05, 0.35),
                vec3(0.15, 0.34, 0.6),
            ];
            mesh.fin(&wing, 0.1, HAZARD.tinted());
            let tip = [
                vec3(1.1, 0.45, 0.35),
                vec3(1.12, -0.05, -0.3),
                vec3(1.05, -0.6, 0.3),
                vec3(1.12, -0.05, 0.5),
            ];
            mesh.fin(&tip, 0.08, BONE);
            mesh.spike([1.12, -0.05, -0.2], [1.12, -0.05, -0.45], 0.05, EYE);
        });
        let drum = vec3(0.36, -0.38, 0.1);
        mesh.moving(drum, Vec3::Z, Motion::spin(2.5), |mesh| {
            mesh.hull(
                drum,
                8,
                &[[-0.4, 0.14, 0.14], [-0.28, 0.25, 0.25], [0.35, 0.25, 0.25], [0.47, 0.14, 0.14]],
                DARK,
            );
            mesh.hull(drum, 8, &[[-0.05, 0.26, 0.26], [0.03, 0.26, 0.26]], EMBER);
            mesh.shifted(drum.into(), |mesh| {
                mesh.radial(4, |mesh| mesh.spike([0.0, 0.2, -0.2], [0.0, 0.42, -0.32], 0.05, STEEL))
            });
        });
    });
}
