//! Props that are laid end to end, each 20 units along z.

use glam::Vec3;

use crate::assets::models::mesh::*;

pub fn girder(mesh: &mut MeshBuilder) {
    mesh.bar([0.0, 0.0, -10.0], [0.0, 0.0, 10.0], 0.7, DARK);
    mesh.block([-1.2, 0.7, -10.0], [1.2, 2.0, 10.0], LIVERY);
    mesh.block([-1.45, -1.0, 8.4], [1.45, 2.2, 10.0], DARK);
}

pub fn timber(mesh: &mut MeshBuilder) {
    mesh.block([-1.25, 0.05, -10.5], [1.25, 2.55, 10.5], TIMBER);
    mesh.bar([0.0, 1.3, 8.0], [0.0, 1.3, 9.2], 1.4, DARK);
}

pub fn truss(mesh: &mut MeshBuilder) {
    mesh.lattice([0.0, 2.0, -10.0], [0.0, 2.0, 10.0], [1.8; 2], 4, LIVERY);
}

pub fn rails(mesh: &mut MeshBuilder) {
    mesh.paired(|mesh| mesh.bar([2.3, 0.85, -10.0], [2.3, 0.85, 10.0], 0.32, IRON));
    mesh.row(5, [0.0, 0.0, 4.0], |mesh| mesh.block([-4.0, -1.2, -0.7], [4.0, 0.55, 0.7], TIMBER));
}

/// A string of bulbs, which shows in the dark where a tunnel goes.
pub fn cables(mesh: &mut MeshBuilder) {
    let sag = |x: f32, low: f32| [[x, 0.9, -10.0], [x, low, -5.0], [x, low, 5.0], [x, 0.9, 10.0]];
    mesh.hose(&sag(-0.8, 2.8), 0.26, RUBBER);
    mesh.hose(&sag(0.6, 2.0), 0.14, RUBBER);
    mesh.row(2, [0.0, 0.0, 19.6], |mesh| mesh.bar([-0.1, -2.0, 0.0], [-0.1, 1.1, 0.0], 0.75, DARK));
    mesh.row(2, [0.0, 0.0, 10.0], |mesh| {
        mesh.spike([0.6, 2.75, 0.0], [0.6, 1.7, 0.0], 0.5, DARK);
        mesh.lathe(
            [0.6, 2.0, 0.0],
            [0.6, 3.3, 0.0],
            4,
            &[[0.0, 0.12], [0.6, 0.32], [1.0, 0.0]],
            EYE.glowing(3.0),
        );
    });
}

pub fn pipes(mesh: &mut MeshBuilder) {
    let plain = |radius: f32| [[0.0, radius], [1.0, radius]];
    mesh.lathe([-1.2, 1.5, -10.0], [-1.2, 1.5, 10.0], 7, &plain(1.2), LIVERY);
    mesh.lathe([1.1, 1.0, 10.0], [1.1, 1.0, -10.0], 5, &plain(0.65), RUST);
    mesh.rod([2.4, 0.7, -10.0], [2.4, 0.7, 10.0], 0.3, STEEL);
    // A manifold covers each joint, and a run that stops goes into the wall there.
    mesh.row(2, [0.0, 0.0, 19.0], |mesh| mesh.block([-2.8, -2.0, -0.6], [2.9, 2.9, 0.6], DARK));
}

pub fn duct(mesh: &mut MeshBuilder) {
    let profile =
        [[0.0, 2.0], [0.04, 2.0], [0.06, 1.7], [0.48, 1.7], [0.5, 1.9], [0.52, 1.7], [1.0, 1.7]];
    mesh.lathe([0.0, 1.8, -10.0], [0.0, 1.8, 10.0], 8, &profile, LIVERY);
    mesh.row(2, [0.0, 0.0, 19.2], |mesh| mesh.block([-2.1, -2.0, -0.6], [2.1, 3.9, 0.6], DARK));
}

pub fn conveyor(mesh: &mut MeshBuilder) {
    mesh.bar([0.0, 0.0, -10.0], [0.0, 0.0, 10.0], 2.0, RUBBER);
    mesh.paired(|mesh| mesh.block([2.0, 1.3, -10.0], [2.8, 2.5, 10.0], LIVERY));
    mesh.block([-3.0, -1.5, -0.5], [3.0, 1.4, 0.5], DARK);
    for (seed, z) in (0..).zip([-7.0, 0.5, 4.0]) {
        let at = [if seed == 1 { 0.6 } else { -0.3 }, 2.5, z];
        // The ore shakes as the belt runs.
        mesh.moving(at.into(), Vec3::X, Motion::sway(0.1, z), |mesh| {
            mesh.lump(at, [1.4, 1.0, 2.0], seed, ORE);
        });
    }
}

pub fn ladder(mesh: &mut MeshBuilder) {
    mesh.paired(|mesh| mesh.bar([1.6, 1.0, -10.0], [1.6, 1.0, 10.0], 0.3, LIVERY));
    mesh.row(7, [0.0, 0.0, 20.0 / 7.0], |mesh| {
        mesh.bar([-1.6, 1.0, 0.0], [1.6, 1.0, 0.0], 0.18, IRON)
    });
}
