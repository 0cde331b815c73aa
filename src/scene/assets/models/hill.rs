//! The outside of a mine: crags on a plain, and a portal.

use glam::{Vec3, vec3};
use winze_world::math::Rng;

use super::mesh::{DARK, EMBER, MeshBuilder, Paint, ring};
use crate::assets::textures::Finish;

const ROCK: Paint = Paint::new(Finish::Stone, 0x78_7074);
const GROUND: Paint = Paint::new(Finish::Stone, 0x68_5c58);

pub fn hill(mesh: &mut MeshBuilder) {
    let mut rng = Rng::new(3, 0);
    let mut crag = |mesh: &mut MeshBuilder, at: Vec3, width: f32, height: f32| {
        let rings =
            [(0.0, 1.1), (0.22, 0.8), (0.45, 0.66), (0.68, 0.42), (0.88, 0.26), (1.0, 0.07)].map(
                |(along, girth)| {
                    let lean = rng.in_cube().with_y(0.0) * width * 0.1;
                    let corner = |spoke: Vec3| {
                        let out =
                            vec3(spoke.x, 0.0, spoke.y) * width * girth * rng.between(0.75, 1.15);
                        at + lean + out + Vec3::Y * height * along * rng.between(0.9, 1.1)
                    };
                    ring(7).map(corner).collect()
                },
            );
        mesh.skin(&rings, ROCK);
    };
    crag(mesh, vec3(0.0, -0.03, -0.82), 0.6, 0.9);
    for side in [-1.0, 1.0] {
        crag(mesh, vec3(0.3 * side, -0.03, -0.42), 0.26, 0.42 + 0.08 * side);
    }
    let mut spots = Rng::new(4, 0);
    for step in -14..=14_i8 {
        let x = f32::from(step) * 0.26;
        let behind = vec3(x, -0.03, -0.6 - x.abs() * 0.1 - spots.unit() * 0.5);
        crag(
            mesh,
            behind,
            spots.between(0.3, 0.5),
            spots.between(0.3, 0.7) / (1.0 + x.abs() * 0.3),
        );
        let boulder = vec3(x * 0.4 + 0.2_f32.copysign(x), -0.03, spots.between(0.0, 0.8));
        crag(mesh, boulder, spots.between(0.02, 0.07), spots.between(0.03, 0.09));
    }
    mesh.column(vec3(0.0, -0.08, 0.0), 12, &[[0.0, 6.0, 6.0], [0.05, 6.0, 6.0]], GROUND);
    mesh.erase_seams();
    let mouth = vec3(0.0, 0.035, 0.0);
    mesh.hull(mouth, 8, &[[-0.5, 0.11, 0.09], [0.0, 0.1, 0.085]], DARK);
    mesh.hull(mouth, 8, &[[0.0, 0.075, 0.06], [0.003, 0.075, 0.06]], EMBER);
    mesh.paired(|mesh| {
        for lamp in 1..5 {
            mesh.column(
                vec3(0.11, -0.03, 0.14 * lamp as f32),
                4,
                &[[0.0, 0.004, 0.004], [0.02, 0.004, 0.004]],
                EMBER,
            );
        }
    });
}
