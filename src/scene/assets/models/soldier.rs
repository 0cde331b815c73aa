//! A soldier's parts, in metres, each with the joint that it hangs from at the origin.

use glam::{Vec3, vec3};

use super::mesh::{DARK, EMBER, EYE, Finish, HAZARD, MeshBuilder, Paint, RUBBER, STEEL, TIMBER};

pub const THIGH: f32 = 0.45;
pub const SHIN: f32 = 0.48;
/// From the middle of the hips.
pub const HIP: Vec3 = vec3(0.11, 0.0, 0.0);
pub const NECK: Vec3 = vec3(0.0, 0.58, -0.01);
pub const SHOULDERS: Vec3 = vec3(0.0, 0.48, 0.0);
/// The rifle's grip, from between the shoulders; and its muzzle, from the grip.
pub const GRIP: Vec3 = vec3(0.12, -0.03, -0.27);
pub const MUZZLE: Vec3 = vec3(0.0, 0.085, -0.66);

const ARMOUR: Paint = Paint::metal(0xc8_6420);
const PLATE: Paint = Paint::metal(0xb0_aca0);
const CLOTH: Paint = Paint::new(Finish::Cloth, 0x68_6c60);
const GLOVE: Paint = Paint::new(Finish::Cloth, 0x58_4c40);
const GUNMETAL: Paint = Paint::metal(0x58_5c60);

/// A padded sleeve or trouser leg.
fn sleeve(mesh: &mut MeshBuilder, from: Vec3, to: Vec3, [upper, lower]: [f32; 2]) {
    let profile = [
        [-0.14, 0.0],
        [-0.05, upper * 0.85],
        [0.25, upper],
        [0.8, lower],
        [0.9, lower * 1.12],
        [1.06, lower * 0.8],
        [1.1, 0.0],
    ];
    mesh.lathe(from.into(), to.into(), 8, &profile, CLOTH);
}

pub fn torso(mesh: &mut MeshBuilder) {
    mesh.paired(|mesh| {
        mesh.drum([0.08, 0.14, 0.27], [0.08, 0.52, 0.27], 0.055, HAZARD);
        mesh.hose(
            &[[0.08, 0.52, 0.27], [0.15, 0.6, 0.1], [0.1, 0.55, -0.12], [0.03, 0.6, -0.15]],
            0.016,
            RUBBER,
        );
        mesh.casing([0.15, -0.12, -0.06], [0.25, 0.06, 0.08], 0.02, GLOVE);
    });
    mesh.column(Vec3::ZERO, 8, &[[-0.1, 0.13, 0.1], [0.02, 0.19, 0.13], [0.2, 0.16, 0.11]], CLOTH);
    mesh.column(Vec3::ZERO, 8, &[[0.04, 0.2, 0.14], [0.1, 0.195, 0.135]], RUBBER);
    mesh.column(
        Vec3::ZERO,
        8,
        &[[0.15, 0.17, 0.125], [0.4, 0.23, 0.16], [0.54, 0.17, 0.11]],
        ARMOUR,
    );
    mesh.column(
        vec3(0.0, 0.0, -0.13),
        4,
        &[[0.24, 0.08, 0.02], [0.4, 0.14, 0.045], [0.48, 0.11, 0.02]],
        PLATE,
    );
    mesh.column(Vec3::ZERO, 6, &[[0.52, 0.09, 0.08], [0.62, 0.06, 0.06]], RUBBER);
    mesh.column(
        vec3(0.0, 0.0, 0.19),
        4,
        &[[0.16, 0.12, 0.05], [0.44, 0.15, 0.08], [0.52, 0.12, 0.05]],
        DARK,
    );
    mesh.limb(&[(vec3(-0.11, 0.5, 0.22), 0.008), (vec3(-0.13, 0.86, 0.25), 0.004)], STEEL);
    mesh.paired(|mesh| {
        mesh.column(vec3(0.07, 0.0, 0.27), 4, &[[0.24, 0.015, 0.012], [0.44, 0.015, 0.012]], EMBER);
        mesh.column(vec3(0.1, 0.0, -0.14), 4, &[[-0.01, 0.04, 0.03], [0.11, 0.04, 0.03]], DARK);
        mesh.column(
            vec3(0.25, 0.0, 0.0),
            6,
            &[[0.38, 0.085, 0.1], [0.5, 0.09, 0.1], [0.56, 0.04, 0.06]],
            PLATE,
        );
    });
}

pub fn head(mesh: &mut MeshBuilder) {
    let helmet = [[0.02, 0.08, 0.09], [0.1, 0.12, 0.135], [0.2, 0.12, 0.135], [0.27, 0.06, 0.08]];
    mesh.column(Vec3::ZERO, 8, &helmet, PLATE);
    mesh.hull(vec3(0.0, 0.15, 0.0), 4, &[[-0.15, 0.07, 0.022], [-0.07, 0.126, 0.034]], EYE);
    mesh.hull(vec3(0.0, 0.06, 0.0), 6, &[[-0.17, 0.035, 0.03], [-0.06, 0.085, 0.05]], RUBBER);
    mesh.hull(
        vec3(0.0, 0.245, 0.0),
        4,
        &[[-0.12, 0.025, 0.008], [-0.04, 0.03, 0.035], [0.11, 0.025, 0.02]],
        ARMOUR,
    );
}

pub fn thigh(mesh: &mut MeshBuilder) {
    sleeve(mesh, Vec3::ZERO, Vec3::NEG_Y * THIGH, [0.11, 0.08]);
    mesh.column(vec3(0.0, 0.0, -0.045), 6, &[[-0.34, 0.06, 0.055], [-0.08, 0.09, 0.08]], ARMOUR);
}

pub fn shin(mesh: &mut MeshBuilder) {
    sleeve(mesh, Vec3::ZERO, Vec3::NEG_Y * 0.36, [0.085, 0.07]);
    mesh.column(
        vec3(0.0, 0.0, -0.05),
        6,
        &[[-0.3, 0.04, 0.03], [-0.02, 0.065, 0.055], [0.06, 0.04, 0.03]],
        PLATE,
    );
    mesh.hull(
        vec3(0.0, 0.055 - SHIN, 0.0),
        6,
        &[[-0.21, 0.06, 0.04], [-0.05, 0.08, 0.065], [0.1, 0.07, 0.065]],
        RUBBER,
    );
}

pub fn arms(mesh: &mut MeshBuilder) {
    let right = [vec3(0.24, -0.02, 0.0), vec3(0.33, -0.2, -0.08), GRIP + vec3(0.01, -0.05, 0.03)];
    let left = [vec3(-0.24, -0.02, 0.0), vec3(-0.14, -0.2, -0.27), GRIP + vec3(-0.02, 0.0, -0.27)];
    for [shoulder, elbow, hand] in [right, left] {
        let wrist = elbow.lerp(hand, 0.82);
        sleeve(mesh, shoulder, elbow, [0.068, 0.055]);
        sleeve(mesh, elbow, elbow.lerp(hand, 0.72), [0.052, 0.036]);
        let fist =
            [[-0.6, 0.032], [0.0, 0.026], [0.5, 0.032], [1.1, 0.036], [1.5, 0.02], [1.55, 0.0]];
        mesh.lathe(wrist.into(), hand.into(), 8, &fist, GLOVE);
    }
}

/// With the fingers that hold it. Its coils glow when it is ready.
pub fn rifle(mesh: &mut MeshBuilder) {
    let bore = vec3(0.0, MUZZLE.y, 0.0);
    mesh.hull(
        bore,
        8,
        &[[-0.2, 0.026, 0.034], [-0.14, 0.03, 0.044], [0.06, 0.03, 0.044], [0.11, 0.02, 0.03]],
        GUNMETAL,
    );
    mesh.hull(bore, 6, &[[-0.44, 0.02, 0.024], [-0.4, 0.027, 0.033], [-0.2, 0.027, 0.033]], DARK);
    mesh.hull(
        bore - Vec3::Y * 0.022,
        8,
        &[[-0.4, 0.024, 0.016], [-0.38, 0.032, 0.024], [-0.19, 0.033, 0.026]],
        TIMBER,
    );
    mesh.hull(bore, 8, &[[MUZZLE.z + 0.06, 0.01, 0.01], [-0.44, 0.012, 0.012]], STEEL);
    mesh.hull(
        bore,
        6,
        &[[MUZZLE.z, 0.015, 0.015], [MUZZLE.z + 0.02, 0.02, 0.02], [MUZZLE.z + 0.07, 0.016, 0.016]],
        DARK,
    );
    mesh.hull(
        bore - Vec3::Y * 0.02,
        4,
        &[[0.1, 0.016, 0.024], [0.24, 0.018, 0.05], [0.27, 0.018, 0.05]],
        TIMBER,
    );
    mesh.limb(&[(vec3(0.0, 0.05, 0.0), 0.018), (vec3(0.0, -0.07, 0.04), 0.016)], RUBBER);
    mesh.column(vec3(0.0, 0.0, -0.11), 4, &[[-0.08, 0.015, 0.028], [0.05, 0.016, 0.036]], DARK);
    for coil in 0..4 {
        let z = -0.38 + 0.045 * coil as f32;
        mesh.hull(bore, 6, &[[z, 0.029, 0.035], [z + 0.012, 0.029, 0.035]], EMBER);
    }
    let rail = bore + Vec3::Y * 0.048;
    for tooth in 0..8 {
        let z = -0.15 + 0.026 * tooth as f32;
        mesh.hull(rail, 4, &[[z, 0.011, 0.005], [z + 0.014, 0.011, 0.005]], DARK);
    }
    mesh.fin(
        &[
            vec3(0.0, 0.1, -0.44),
            vec3(0.0, 0.15, -0.42),
            vec3(0.0, 0.15, -0.405),
            vec3(0.0, 0.1, -0.39),
        ],
        0.004,
        STEEL,
    );
    mesh.paired(|mesh| {
        mesh.limb(
            &[(rail + vec3(0.012, 0.0, 0.05), 0.004), (rail + vec3(0.012, 0.026, 0.055), 0.003)],
            STEEL,
        );
        mesh.hull(
            bore + Vec3::X * 0.029,
            4,
            &[[-0.12, 0.002, 0.008], [-0.1, 0.004, 0.016], [0.02, 0.004, 0.016]],
            STEEL,
        );
    });
    // The left hand's fingers curl round the far side, and its thumb lies along the near one.
    for finger in 0..4 {
        let z = -0.325 + 0.021 * finger as f32;
        mesh.hose(
            &[
                [0.0, 0.02, z + 0.02],
                [0.038, 0.045, z + 0.006],
                [0.038, 0.09, z],
                [0.022, 0.118, z],
            ],
            0.009,
            GLOVE,
        );
    }
    mesh.hull(
        vec3(-0.012, 0.028, 0.0),
        8,
        &[[-0.335, 0.02, 0.012], [-0.31, 0.036, 0.024], [-0.25, 0.034, 0.024]],
        GLOVE,
    );
    mesh.hull(vec3(-0.046, 0.03, 0.0), 4, &[[-0.3, 0.004, 0.012], [-0.26, 0.005, 0.016]], ARMOUR);
    let thumb = [[0.0, 0.017], [0.5, 0.012], [0.9, 0.011], [1.0, 0.0]];
    mesh.lathe([-0.032, 0.015, -0.25], [-0.036, 0.075, -0.33], 6, &thumb, GLOVE);
}
