//! The ship, as its pilot sees it. It keeps to the edges of the view.

use glam::{Vec3, vec3};

use super::mesh::*;

/// From a gun's mounting.
pub const GUN_MUZZLE: Vec3 = vec3(0.0, 0.0, -1.25);

/// A point on the screen, from -1 to 1 both ways, at a distance.
fn at(x: f32, y: f32, distance: f32) -> Vec3 {
    vec3(x, y, -1.0) * distance
}

pub fn canopy(mesh: &mut MeshBuilder) {
    const PANEL: Paint = Paint::new(Finish::Cloth, 0x2c_2e32);
    const FRAME: Paint = Paint::metal(0x58_5c64);
    mesh.paired(|mesh| {
        // The dash's top edge rises at the middle and at the corners, where the gauges stand on it.
        let edge = [
            (0.0, -0.77),
            (0.21, -0.77),
            (0.29, -0.93),
            (0.56, -0.93),
            (0.68, -0.69),
            (1.03, -0.62),
            (2.5, -0.62),
        ];
        for pair in edge.windows(2) {
            let [(left, top), (right, next)] = [pair[0], pair[1]];
            let strip = |drops: [f32; 2], distances: [f32; 2]| {
                let [near, far] = [0, 1].map(|end| (drops[end], distances[end]));
                [
                    at(left, top - near.0, near.1),
                    at(right, next - near.0, near.1),
                    at(right, next - far.0, far.1),
                    at(left, top - far.0, far.1),
                ]
            };
            let behind = at(0.0, -3.0, 3.0);
            mesh.face(&strip([0.0, 0.022], [1.06, 0.98]), behind, IRON);
            mesh.face(&strip([0.022, 0.05], [0.98, 0.98]), behind, FRAME);
            mesh.face(&strip([0.05, 0.45], [0.98, 0.9]), behind, PANEL);
        }
        let pillar =
            [at(1.02, -0.66, 1.0), at(1.0, 0.25, 1.04), at(0.9, 0.8, 1.04), at(0.72, 1.04, 1.0)];
        mesh.limb(&pillar.map(|joint| (joint, 0.014)), FRAME);
        mesh.bar(at(0.31, -0.965, 0.96).into(), at(0.54, -0.965, 0.96).into(), 0.0025, EMBER);
    });
}

pub fn gun(mesh: &mut MeshBuilder) {
    mesh.hull(
        Vec3::ZERO,
        6,
        &[[-0.55, 0.085, 0.075], [-0.35, 0.14, 0.12], [0.7, 0.15, 0.13]],
        IRON,
    );
    mesh.hull(
        Vec3::Y * 0.11,
        4,
        &[[-0.42, 0.04, 0.012], [-0.3, 0.07, 0.035], [0.5, 0.08, 0.035]],
        LIVERY,
    );
    let barrel =
        [[0.0, 0.055], [0.72, 0.042], [0.74, 0.066], [0.96, 0.06], [1.0, 0.045], [1.0, 0.0]];
    mesh.lathe([0.0, 0.0, -0.5], GUN_MUZZLE.into(), 8, &barrel, STEEL);
    mesh.row(3, [0.0, 0.0, 0.11], |mesh| {
        mesh.drum([0.0, 0.0, -0.79], [0.0, 0.0, -0.74], 0.078, DARK);
        mesh.drum([0.0, 0.0, -0.74], [0.0, 0.0, -0.72], 0.068, EMBER);
    });
}
