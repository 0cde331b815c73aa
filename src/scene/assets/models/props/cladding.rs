//! Thin fronts, a cell wide and as high as an arena, which make something of a plain wall.

use crate::assets::models::mesh::*;

/// Two freight containers, end on.
pub fn stack(mesh: &mut MeshBuilder) {
    mesh.on_wall(|mesh| {
        for (y, paint) in [(-7.5, LIVERY), (7.5, RUST)] {
            mesh.shifted([0.0, y, 0.0], |mesh| {
                mesh.bar([0.0, -7.4, -4.7], [0.0, 7.4, -4.7], 4.9, paint);
                mesh.row(4, [2.1, 0.0, 0.0], |mesh| {
                    mesh.bar([0.0, -6.6, 0.0], [0.0, 6.6, 0.0], 0.55, paint)
                });
                mesh.row(2, [0.0, 13.8, 0.0], |mesh| {
                    mesh.block([-5.0, -0.5, -0.2], [5.0, 0.5, 0.9], DARK)
                });
                mesh.paired(|mesh| mesh.bar([4.65, -7.0, 0.35], [4.65, 7.0, 0.35], 0.45, paint));
            });
        }
        mesh.block([-2.0, -4.6, 0.5], [2.0, -3.0, 0.7], HAZARD);
    });
}

/// Cabinets of instruments, under a cable tray.
pub fn racks(mesh: &mut MeshBuilder) {
    mesh.on_wall(|mesh| {
        mesh.row(2, [4.9, 0.0, 0.0], |mesh| {
            mesh.block([-2.3, -15.0, -0.2], [2.3, 4.0, 0.6], LIVERY);
            mesh.row(5, [0.0, 2.6, 0.0], |mesh| {
                mesh.bar([-1.9, -3.6, -0.25], [1.9, -3.6, -0.25], 1.05, DARK);
                mesh.bar([-1.5, -3.3, 0.76], [-0.3, -3.3, 0.76], 0.08, EYE);
            });
            mesh.row(3, [0.7, 0.0, 0.0], |mesh| {
                mesh.rod([0.0, 4.0, 0.3], [0.0, 15.0, 0.3], 0.22, RUBBER)
            });
        });
        mesh.block([-5.0, 7.0, -0.2], [5.0, 8.2, 0.9], HAZARD);
        mesh.block([0.8, -1.6, 0.8], [4.1, 0.9, 0.95], DARK.glowing(0.4));
    });
}

/// Logs, laid up to hold a roof.
pub fn cribbing(mesh: &mut MeshBuilder) {
    mesh.on_wall(|mesh| {
        mesh.row(6, [0.0, 5.0, 0.0], |mesh| {
            mesh.block([-4.7, -2.45, -1.0], [4.7, 0.0, 0.85], TIMBER);
            mesh.paired(|mesh| {
                mesh.block([2.4, 0.05, -1.0], [4.7, 2.5, 1.0], TIMBER);
                mesh.block([3.1, -2.0, 0.8], [3.9, 1.8, 1.06], IRON);
            });
        });
    });
}

/// A fire door, a hood and a flue.
pub fn furnace(mesh: &mut MeshBuilder) {
    mesh.on_wall(|mesh| {
        mesh.block([-5.0, -15.0, -0.2], [5.0, -13.8, 0.7], HAZARD);
        mesh.block([-4.8, -15.0, -0.2], [4.8, 3.0, 0.5], LIVERY);
        for (y, half) in [(-9.0, 2.0), (-1.6, 1.1)] {
            mesh.shifted([0.0, y, 0.0], |mesh| {
                mesh.block(
                    [-3.0, -half, 0.4],
                    [3.0, half, 0.6],
                    Paint::new(Finish::Stone, 0x20_1810).glowing(1.6),
                );
                mesh.row(9, [0.72, 0.0, 0.0], |mesh| {
                    mesh.bar([0.0, -half, 0.7], [0.0, half, 0.7], 0.14, DARK)
                });
                mesh.row(2, [0.0, 2.0 * half + 0.6, 0.0], |mesh| {
                    mesh.block([-3.6, -0.3, 0.4], [3.6, 0.3, 0.95], DARK)
                });
            });
        }
        let flue =
            [[0.0, 2.9], [0.25, 2.6], [0.6, 2.6], [0.62, 2.9], [0.68, 2.9], [0.7, 2.6], [1.0, 2.6]];
        mesh.lathe([0.0, 3.0, -1.9], [0.0, 15.0, -1.9], 10, &flue, IRON);
    });
}
