//! The stock parts that machines and rocks are put together from.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Mat3, Vec3, vec3};
use winze_world::math::{self, Rng};

use super::mesh::{MeshBuilder, Motion, Paint, ring};

/// A point, as it is shortest to write.
pub type At = [f32; 3];

impl MeshBuilder {
    /// A box between two opposite corners.
    pub fn block(&mut self, low: At, high: At, paint: Paint) {
        let [[left, foot, front], [right, top, back]] = [low, high];
        let ring = |y| [[left, y, front], [right, y, front], [right, y, back], [left, y, back]];
        self.skin(&[foot, top].map(|y| ring(y).map(Vec3::from).to_vec()), paint);
    }

    /// The same, with its upright edges and its top bevelled.
    pub fn casing(&mut self, low: At, high: At, bevel: f32, paint: Paint) {
        let (middle, half) =
            (Vec3::from(low).midpoint(high.into()), (Vec3::from(high) - Vec3::from(low)) / 2.0);
        let ring = |y: f32, inset: f32| {
            let (x, z) = (half.x - inset, half.z - inset);
            let side = [
                vec3(bevel - x, y, -z),
                vec3(x - bevel, y, -z),
                vec3(x, y, bevel - z),
                vec3(x, y, z - bevel),
            ];
            side.iter()
                .copied()
                .chain(side.map(|at| at * vec3(-1.0, 1.0, -1.0)))
                .map(|at| middle + at)
                .collect()
        };
        self.skin(
            &[ring(-half.y, 0.0), ring(half.y - bevel, 0.0), ring(half.y, bevel * 0.8)],
            paint,
        );
    }

    /// Square, and open at its ends.
    pub fn bar(&mut self, from: At, to: At, half_width: f32, paint: Paint) {
        self.sweep(from.into(), to.into(), 4, &[[0.0, half_width], [1.0, half_width]], paint);
    }

    /// Round, and open at its ends.
    pub fn rod(&mut self, from: At, to: At, radius: f32, paint: Paint) {
        self.lathe(from, to, 5, &[[0.0, radius], [1.0, radius]], paint);
    }

    /// Round, and closed.
    pub fn drum(&mut self, from: At, to: At, radius: f32, paint: Paint) {
        self.lathe(from, to, 10, &[[0.0, 0.0], [0.0, radius], [1.0, radius], [1.0, 0.0]], paint);
    }

    /// Faceted, and pointed at `to`.
    pub fn spike(&mut self, from: At, to: At, radius: f32, paint: Paint) {
        self.sweep(from.into(), to.into(), 4, &[[0.0, radius], [1.0, 0.0]], paint);
    }

    /// Round, through a profile of `[fraction of the way, radius]`.
    pub fn lathe(&mut self, from: At, to: At, sides: usize, profile: &[[f32; 2]], paint: Paint) {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        self.smoothed(from, (to - from).normalize(), |mesh| {
            mesh.sweep(from, to, sides, profile, paint)
        });
    }

    /// The same, with flat sides.
    pub fn sweep(
        &mut self,
        from: Vec3,
        to: Vec3,
        sides: usize,
        profile: &[[f32; 2]],
        paint: Paint,
    ) {
        let (turn, first) = (math::facing(to - from, Vec3::Y), self.vertex_count());
        let spokes: Vec<Vec3> = ring(sides).map(|spoke| turn * spoke).collect();
        for step in profile.windows(2) {
            let point =
                |[along, radius]: [f32; 2], spoke: Vec3| from.lerp(to, along) + spoke * radius;
            for (a, b) in math::polygon::edges(&spokes) {
                let outline =
                    [point(step[0], a), point(step[0], b), point(step[1], b), point(step[1], a)];
                let (axis, length) = (to - from).normalize_and_length();
                let outward = (a + b).normalize() * (step[1][0] - step[0][0]) * length
                    - axis * (step[1][1] - step[0][1]);
                self.face(&outline, math::mean(&outline) - outward.normalize(), paint);
            }
        }
        self.join_since(first, from.midpoint(to));
    }

    /// A rod through several points.
    pub fn hose(&mut self, points: &[At], radius: f32, paint: Paint) {
        for pair in points.windows(2) {
            self.lathe(pair[0], pair[1], 4, &[[-0.03, radius], [1.03, radius]], paint);
        }
    }

    /// A piston: a thick sleeve, and a bright rod that comes out of it.
    pub fn ram(&mut self, from: At, to: At, radius: f32, sleeve: Paint) {
        self.lathe(from, to, 6, &[[0.0, 0.0], [0.0, radius], [0.55, radius], [0.55, 0.0]], sleeve);
        self.rod(from, to, radius * 0.5, super::mesh::STEEL);
    }

    /// A lattice of four chords, braced on two sides.
    pub fn lattice(&mut self, from: At, to: At, [near, far]: [f32; 2], bays: u8, paint: Paint) {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        let (turn, chord) = (math::facing(to - from, Vec3::Y), (near + far) * 0.065);
        let node = |bay: u8, spoke: Vec3| {
            let along = f32::from(bay) / f32::from(bays);
            (from.lerp(to, along) + turn * spoke * (near + (far - near) * along)).to_array()
        };
        let spokes: Vec<Vec3> = ring(4).collect();
        for (a, b) in math::polygon::edges(&spokes) {
            self.bar(node(0, a), node(bays, a), chord, paint);
            for bay in 0..bays {
                let [start, end] = if bay % 2 == 0 { [a, b] } else { [b, a] };
                let profile = [[0.0, chord * 0.55], [1.0, chord * 0.55]];
                self.sweep(node(bay, start).into(), node(bay + 1, end).into(), 3, &profile, paint);
            }
        }
    }

    /// A rough stone. Its seed gives its shape.
    pub fn lump(&mut self, at: At, radii: At, seed: u64, paint: Paint) {
        let (mut rng, radii) = (Rng::new(seed, 9), Vec3::from(radii));
        let twist = math::rotation(Vec3::Y * rng.unit() * TAU);
        let rings = [(-0.8, 0.95), (0.35, 0.92), (0.92, 0.5)].map(|(height, girth)| {
            let spoke = |spoke: Vec3| twist * vec3(spoke.x * girth, height, spoke.y * girth);
            ring(5)
                .map(|own| Vec3::from(at) + (spoke(own) * 0.9 + rng.in_cube() * 0.17) * radii)
                .collect()
        });
        self.skin(&rings, paint);
    }

    /// A toothed disc that spins about `axis`.
    pub fn saw(&mut self, at: At, axis: Vec3, radius: f32, rate: f32, paint: Paint) {
        let (at, turn) = (Vec3::from(at), math::facing(axis, Vec3::Z));
        self.moving(at, axis, Motion::spin(rate), |mesh| {
            let first = mesh.vertex_count();
            mesh.placed(Affine3A::from_rotation_translation(turn, at), &|mesh: &mut Self| {
                let profile = [
                    [0.0, 0.0],
                    [0.3, radius * 0.3],
                    [0.5, radius * 0.8],
                    [0.7, radius * 0.3],
                    [1.0, 0.0],
                ];
                mesh.sweep(Vec3::Z * radius * -0.16, Vec3::Z * radius * 0.16, 8, &profile, paint);
                mesh.radial(8, |mesh| {
                    let tooth =
                        [vec3(-0.3, 0.72, 0.0), vec3(0.3, 0.72, 0.0), vec3(0.42, 1.08, 0.0)];
                    for side in [Vec3::Z, Vec3::NEG_Z] {
                        mesh.face(&tooth.map(|corner| corner * radius), side, paint);
                    }
                });
            });
            mesh.erase_seams_since(first);
        });
    }

    /// Builds some parts `count` times, `step` apart and centred on the origin.
    pub fn row(&mut self, count: u8, step: At, build: impl Fn(&mut Self)) {
        for index in 0..count {
            let offset = Vec3::from(step) * (f32::from(index) - f32::from(count - 1) / 2.0);
            self.placed(Affine3A::from_translation(offset), &build);
        }
    }

    /// Builds some parts about another origin.
    pub fn shifted(&mut self, at: At, build: impl Fn(&mut Self)) {
        self.placed(Affine3A::from_translation(at.into()), &build);
    }

    /// Builds some parts `count` times round the y axis.
    pub fn ringed(&mut self, count: u8, build: impl Fn(&mut Self)) {
        for step in 0..count {
            let turn = math::rotation(Vec3::Y * TAU * f32::from(step) / f32::from(count));
            self.placed(Affine3A::from_quat(turn), &build);
        }
    }

    /// Builds a prop for a wall as it is seen there: y up, and z out of the wall.
    pub fn on_wall(&mut self, build: impl Fn(&mut Self)) {
        self.placed(Affine3A::from_mat3(Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y)), &build);
    }

    /// Builds a prop for a roof the right way up, below the origin.
    pub fn hanging(&mut self, build: impl Fn(&mut Self)) {
        self.placed(Affine3A::from_quat(math::rotation(Vec3::Z * PI)), &build);
    }
}
