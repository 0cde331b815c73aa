//! The great machines, by which a pilot knows one room from another.

use glam::{Vec3, vec3};

use crate::assets::models::mesh::*;

const WORK_LAMP: Paint = EYE.glowing(3.0);

/// A derrick, with an auger turning in it.
pub fn drill(mesh: &mut MeshBuilder) {
    mesh.sweep(
        Vec3::NEG_Y * 3.0,
        Vec3::Y * 3.0,
        8,
        &[[0.0, 10.0], [0.7, 10.0], [1.0, 8.5], [1.0, 0.0]],
        DARK,
    );
    mesh.sweep(Vec3::Y * 0.2, Vec3::Y * 1.4, 8, &[[0.0, 10.15], [1.0, 10.15]], HAZARD);
    mesh.lattice([0.0, 3.0, 0.0], [0.0, 38.0, 0.0], [6.0, 3.4], 5, LIVERY);
    mesh.casing([-4.6, 36.0, -4.6], [4.6, 42.0, 4.6], 1.0, LIVERY);
    mesh.spike([0.0, 42.0, 0.0], [0.0, 44.5, 0.0], 0.8, WORK_LAMP);
    mesh.drum([0.0, 25.0, 0.0], [0.0, 31.0, 0.0], 3.2, HAZARD);
    mesh.moving(Vec3::ZERO, Vec3::Y, Motion::spin(3.0), |mesh| {
        mesh.rod([0.0, 2.0, 0.0], [0.0, 36.0, 0.0], 1.1, STEEL);
        let flight = |step: u8, radius: f32| {
            let (sin, cos) = libm::sincosf(f32::from(step) * 0.8);
            vec3(sin * radius, 3.0 + f32::from(step) * 0.65, cos * radius)
        };
        for (step, side) in (0..32).flat_map(|step| [(step, -9.0), (step, 9.0)]) {
            let outline = [
                flight(step, 1.0),
                flight(step, 3.6),
                flight(step + 1, 3.6),
                flight(step + 1, 1.0),
            ];
            mesh.face(&outline, outline[0] + Vec3::Y * side, STEEL);
        }
    });
    mesh.ringed(4, |mesh| {
        mesh.ram([7.5, 2.0, 7.5], [4.6, 17.0, 4.6], 0.9, DARK);
        mesh.block([-1.6, 36.8, 4.6], [1.6, 38.4, 5.2], WORK_LAMP);
    });
    mesh.hose(
        &[[3.0, 29.0, 0.0], [8.5, 24.0, 1.0], [9.5, 12.0, 2.0], [8.0, 2.0, 2.0]],
        0.5,
        RUBBER,
    );
}

/// Two sheaves on a tower, over a cage.
pub fn headframe(mesh: &mut MeshBuilder) {
    mesh.casing([-9.5, -3.0, -9.5], [9.5, 2.0, 9.5], 1.2, DARK);
    mesh.lattice([0.0, 2.0, 0.0], [0.0, 33.0, 0.0], [7.4, 4.4], 4, LIVERY);
    mesh.block([-6.5, 32.5, -6.5], [6.5, 34.0, 6.5], HAZARD);
    mesh.casing([-3.6, 8.0, -3.6], [3.6, 17.0, 3.6], 0.8, RUST);
    mesh.ringed(4, |mesh| {
        mesh.block([-2.0, 12.0, 3.6], [2.0, 15.0, 3.75], EMBER);
        mesh.block([5.4, 34.0, 5.4], [6.4, 35.4, 6.4], WORK_LAMP);
    });
    mesh.paired(|mesh| {
        mesh.bar([3.4, 34.0, 0.0], [3.4, 40.0, 0.0], 0.6, LIVERY);
        mesh.rod([2.0, 17.0, 0.0], [2.0, 35.0, 0.0], 0.18, STEEL);
        mesh.rod([2.0, 42.0, 5.4], [2.0, 2.0, 9.0], 0.18, STEEL);
        mesh.moving(vec3(0.0, 40.0, 0.0), Vec3::X, Motion::spin(1.1), |mesh| {
            let rim = [[0.0, 4.8], [0.0, 5.8], [1.0, 5.8], [1.0, 4.8], [0.0, 4.8]];
            mesh.sweep(vec3(1.5, 40.0, 0.0), vec3(2.5, 40.0, 0.0), 12, &rim, IRON);
            for [y, z] in [[5.0, 0.0], [2.5, 4.3], [-2.5, 4.3]] {
                mesh.bar([2.0, 40.0 - y, -z], [2.0, 40.0 + y, z], 0.28, IRON);
            }
        });
    });
}

/// A bucket wheel on a boom, on tracks.
pub fn excavator(mesh: &mut MeshBuilder) {
    mesh.paired(|mesh| {
        mesh.hull(
            vec3(5.8, 1.5, 11.0),
            4,
            &[[-11.5, 2.0, 1.2], [-9.0, 2.0, 3.4], [9.0, 2.0, 3.4], [11.5, 2.0, 1.2]],
            RUBBER,
        );
        mesh.row(4, [0.0, 0.0, 5.0], |mesh| {
            mesh.drum([6.0, 2.0, 11.0], [8.1, 2.0, 11.0], 1.9, IRON)
        });
        mesh.ram([3.0, 12.0, 3.0], [2.0, 20.0, -6.0], 0.9, DARK);
        mesh.rod([1.5, 29.0, 10.0], [2.6, 22.0, -11.0], 0.18, STEEL);
        mesh.bar([4.0, 14.0, 14.0], [1.5, 29.0, 10.0], 0.55, LIVERY);
        mesh.block([3.6, 12.0, 1.3], [5.4, 13.4, 2.0], WORK_LAMP);
    });
    mesh.casing([-6.6, 5.0, 2.0], [6.6, 14.5, 19.0], 1.2, LIVERY);
    mesh.block([-6.9, 6.0, 17.5], [6.9, 12.0, 22.5], HAZARD);
    mesh.block([-6.75, 11.0, 4.0], [6.75, 12.6, 10.0], EMBER);
    mesh.drum([3.5, 14.0, 16.5], [3.5, 20.0, 16.5], 0.9, RUST);
    mesh.lattice([0.0, 14.0, 8.0], [0.0, 22.0, -11.0], [2.8, 2.4], 4, LIVERY);
    mesh.moving(vec3(0.0, 22.0, -11.0), Vec3::X, Motion::spin(-0.55), |mesh| {
        let disc = [
            [0.0, 0.0],
            [0.0, 2.5],
            [0.4, 3.2],
            [0.4, 7.0],
            [0.1, 7.2],
            [0.1, 8.6],
            [0.9, 8.6],
            [0.9, 7.2],
            [0.6, 7.0],
            [0.6, 3.2],
            [1.0, 2.5],
            [1.0, 0.0],
        ];
        mesh.sweep(vec3(-2.2, 22.0, -11.0), vec3(2.2, 22.0, -11.0), 10, &disc, IRON);
        for step in 0..10 {
            let spoke = |ahead: f32, radius: f32| {
                let (sin, cos) =
                    libm::sincosf((step as f32 + ahead) * std::f32::consts::TAU / 10.0);
                vec3(0.0, 22.0 + sin * radius, cos * radius - 11.0)
            };
            mesh.limb(&[(spoke(0.0, 8.2), 1.0), (spoke(0.5, 10.0), 1.9)], RUST);
            mesh.spike(spoke(0.5, 10.8).into(), spoke(0.85, 12.0).into(), 0.8, STEEL);
        }
    });
}

/// A hopper of ore over toothed rollers.
pub fn crusher(mesh: &mut MeshBuilder) {
    mesh.casing([-11.0, -3.0, -11.0], [11.0, 6.0, 11.0], 3.0, DARK);
    mesh.column(Vec3::ZERO, 4, &[[17.0, 5.0, 5.0], [26.0, 10.5, 10.5]], LIVERY);
    mesh.block([-11.0, 25.5, -11.0], [11.0, 27.5, 11.0], HAZARD);
    mesh.lump([0.0, 27.0, 0.0], [9.0, 4.0, 9.0], 41, ORE);
    mesh.ringed(4, |mesh| {
        mesh.bar([8.6, 5.0, 8.6], [9.4, 26.0, 9.4], 0.9, IRON);
        mesh.block([-4.0, 2.0, 11.0], [4.0, 3.0, 11.2], EYE);
        mesh.block([-1.2, 24.0, 10.0], [1.2, 25.4, 11.4], WORK_LAMP);
    });
    mesh.paired(|mesh| {
        mesh.moving(vec3(4.6, 11.5, 0.0), Vec3::Z, Motion::spin(1.6), |mesh| {
            mesh.shifted([4.6, 11.5, 0.0], |mesh| {
                mesh.drum([0.0, 0.0, -9.5], [0.0, 0.0, 9.5], 3.4, RUST);
                mesh.radial(6, |mesh| {
                    mesh.row(4, [0.0, 0.0, 4.8], |mesh| {
                        mesh.spike([0.0, 3.0, 0.0], [1.0, 5.6, 0.0], 1.1, STEEL)
                    });
                });
            });
        });
    });
}

/// A pot of molten metal, slung from a roof.
pub fn ladle(mesh: &mut MeshBuilder) {
    mesh.hanging(|mesh| {
        mesh.casing([-9.0, -3.0, -3.5], [9.0, 3.0, 3.5], 0.8, LIVERY);
        mesh.moving(Vec3::ZERO, Vec3::X, Motion::sway(0.012, 0.0), |mesh| {
            mesh.block([-11.0, -13.5, -1.0], [11.0, -11.0, 1.0], HAZARD);
            mesh.paired(|mesh| {
                mesh.rod([3.0, -3.0, 0.0], [3.0, -11.0, 0.0], 0.4, STEEL);
                mesh.bar([10.0, -13.0, 0.0], [10.0, -25.0, 0.0], 0.8, LIVERY);
            });
            mesh.drum([-11.0, -24.0, 0.0], [11.0, -24.0, 0.0], 1.4, IRON);
            let pot = [
                [0.0, 0.0],
                [0.0, 5.5],
                [0.15, 7.2],
                [0.6, 8.4],
                [0.62, 8.9],
                [0.72, 8.9],
                [0.74, 8.6],
                [1.0, 9.2],
                [1.0, 8.0],
            ];
            mesh.lathe([0.0, -35.5, 0.0], [0.0, -19.0, 0.0], 12, &pot, RUST);
            mesh.lathe(
                [0.0, -20.0, 0.0],
                [0.0, -19.0, 0.0],
                12,
                &[[1.0, 8.0], [0.3, 7.6], [0.3, 0.0]],
                EYE.glowing(2.6),
            );
            mesh.lathe([0.0, -20.2, 0.0], [0.0, -19.4, 0.0], 12, &[[0.0, 9.15], [1.0, 9.25]], EYE);
        });
    });
}
