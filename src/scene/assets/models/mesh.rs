//! Builds flat-shaded meshes out of a few kinds of part.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3, vec3};

pub use crate::assets::textures::Finish;
use winze_map::Colour;
use winze_world::math::{self, Triangle, mean};

/// The layout matches `shaders/models.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    position: Vec3,
    /// Its finish's texture layer, plus 8 if it takes the model's tint. The fraction is how far it
    /// lies from one of the model's two light probes to the other.
    code: f32,
    normal: Vec3,
    /// How much of the light gets to it, from 0 to 1.
    exposure: f32,
    colour: Vec3,
    /// How strongly it shines in the colour of the model's eye.
    glow: f32,
    /// How far it is from each of its triangle's edges. One that lies within a face is always far.
    edges: Vec3,
    u: f32,
    /// The way that u runs.
    tangent: Vec3,
    v: f32,
    /// What its part turns about, and flies apart with.
    pivot: Vec3,
    /// Zero for a part that does not move.
    axis: Vec3,
    motion: Motion,
}

impl Vertex {
    pub(super) fn repainted(self, colour: Colour) -> Self {
        if self.code >= 8.0 { Self { colour: colour.linear(), ..self } } else { self }
    }

    /// Its position, its normal, and its colour in even light. `tint` is the model's.
    pub fn sketched(&self, tint: Vec3) -> [Vec3; 3] {
        let colour = self.colour * if self.code >= 8.0 { tint } else { Vec3::ONE };
        [self.position, self.normal, colour + self.glow * 0.6]
    }
}

/// How a part turns about its axis, in radians.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Motion {
    /// In each second.
    spin: f32,
    sway: f32,
    phase: f32,
    /// When the model is fully roused.
    roused: f32,
}

impl Motion {
    pub fn spin(spin: f32) -> Self {
        Self { spin, ..Self::default() }
    }

    pub fn sway(sway: f32, phase: f32) -> Self {
        Self { sway, phase, ..Self::default() }
    }

    pub fn roused(self, roused: f32) -> Self {
        Self { roused, ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Paint {
    colour: u32,
    glow: f32,
    finish: Finish,
    is_tinted: bool,
}

impl Paint {
    pub const fn new(finish: Finish, colour: u32) -> Self {
        Self { colour, glow: 0.0, finish, is_tinted: false }
    }

    pub const fn metal(colour: u32) -> Self {
        Self::new(Finish::Metal, colour)
    }

    /// It shines in the colour of the model's eye.
    pub const fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    /// Its colour is multiplied by each instance's own.
    pub const fn tinted(self) -> Self {
        Self { is_tinted: true, ..self }
    }
}

pub const STEEL: Paint = Paint::metal(0xa8_acb0);
pub const IRON: Paint = Paint::metal(0x74_7678);
pub const DARK: Paint = Paint::metal(0x44_464a);
pub const RUST: Paint = Paint::metal(0x8c_5c40);
pub const LIVERY: Paint = Paint::metal(0xff_ffff).tinted();
pub const HAZARD: Paint = Paint::new(Finish::Stripes, 0xc0_9838);
pub const STONE: Paint = Paint::new(Finish::Stone, 0xff_ffff).tinted();
pub const ORE: Paint = Paint::new(Finish::Stone, 0x98_8468);
pub const TIMBER: Paint = Paint::new(Finish::Timber, 0xa4_8864);
pub const RUBBER: Paint = Paint::new(Finish::Cloth, 0x38_3a3e);
pub const EYE: Paint = Paint::metal(0x10_1010).glowing(1.5);
pub const EMBER: Paint = Paint::metal(0x10_1010).glowing(0.8);

/// Further from an edge than any rim is wide.
const FAR: f32 = 100.0;

#[derive(Default)]
pub struct MeshBuilder {
    vertices: Vec<Vertex>,
}

impl MeshBuilder {
    /// `grain` is the length that its textures and worn edges are sized for: about a metre's worth.
    /// `lighting` gives a point's exposure, and how far it is from the first probe to the second.
    pub fn into_vertices(
        mut self,
        grain: f32,
        lighting: impl Fn(Vec3) -> (f32, f32),
    ) -> Vec<Vertex> {
        for vertex in &mut self.vertices {
            let (exposure, along) = lighting(vertex.position);
            (vertex.exposure, vertex.code) = (exposure, vertex.code + along.clamp(0.01, 0.99));
            (vertex.u, vertex.v) = (vertex.u * 0.4 / grain, vertex.v * 0.4 / grain);
            vertex.edges /= grain;
        }
        self.vertices
    }

    /// A closed hull along z through rings of `sides` corners, each `[z, half width, half height]`.
    pub fn hull(&mut self, at: Vec3, sides: usize, rings: &[[f32; 3]], paint: Paint) {
        let ring = |&[z, width, height]: &[f32; 3]| {
            ring(sides).map(|c| at + vec3(c.x * width, c.y * height, z)).collect()
        };
        self.skin(&rings.iter().map(ring).collect::<Vec<_>>(), paint);
    }

    /// The same, standing: its rings are `[y, half width, half depth]`.
    pub fn column(&mut self, at: Vec3, sides: usize, rings: &[[f32; 3]], paint: Paint) {
        self.upright(at, |mesh| mesh.hull(Vec3::ZERO, sides, rings, paint));
    }

    /// Builds some parts with their z axis pointing up.
    pub fn upright(&mut self, at: Vec3, build: impl Fn(&mut Self)) {
        self.placed(
            Affine3A::from_rotation_translation(math::rotation(Vec3::X * -TAU / 4.0), at),
            &build,
        );
    }

    /// A four-sided strut through joints, each a position and a half thickness.
    pub fn limb(&mut self, joints: &[(Vec3, f32)], paint: Paint) {
        for pair in joints.windows(2) {
            let turn = math::facing(pair[1].0 - pair[0].0, Vec3::Y);
            let ends = [pair[0], pair[1]]
                .map(|(at, size)| ring(4).map(|c| at + turn * c * size).collect());
            self.skin(&ends, paint);
        }
    }

    /// A flat, convex plate with a raised middle on both sides.
    pub fn fin(&mut self, outline: &[Vec3], thickness: f32, paint: Paint) {
        let (middle, lift) = (mean(outline), math::area_vector(outline).normalize() * thickness);
        let raised =
            |lift: Vec3| outline.iter().map(|corner| corner.lerp(middle, 0.3) + lift).collect();
        self.skin(&[raised(lift), outline.to_vec(), raised(-lift)], paint);
    }

    /// Builds some parts, and their mirror image on the left.
    pub fn paired(&mut self, build: impl Fn(&mut Self)) {
        self.placed(Affine3A::IDENTITY, &build);
        self.placed(Affine3A::from_scale(vec3(-1.0, 1.0, 1.0)), &build);
    }

    /// Builds some parts `count` times round the z axis.
    pub fn radial(&mut self, count: usize, build: impl Fn(&mut Self)) {
        for step in 0..count {
            self.placed(
                Affine3A::from_quat(math::rotation(Vec3::Z * TAU * step as f32 / count as f32)),
                &build,
            );
        }
    }

    /// Builds some parts that move as one.
    pub fn moving(&mut self, pivot: Vec3, axis: Vec3, motion: Motion, build: impl Fn(&mut Self)) {
        let first = self.vertices.len();
        build(self);
        for vertex in &mut self.vertices[first..] {
            (vertex.pivot, vertex.axis, vertex.motion) = (pivot, axis.normalize(), motion);
        }
    }

    /// Builds some parts that spin about the z axis.
    pub fn spinning(&mut self, rate: f32, build: impl Fn(&mut Self)) {
        self.moving(Vec3::ZERO, Vec3::Z, Motion::spin(rate), build);
    }

    /// Takes the rims and seams of plates off all that has been built so far.
    pub fn erase_seams(&mut self) {
        self.erase_seams_since(0);
    }

    pub(super) fn erase_seams_since(&mut self, first: usize) {
        for vertex in &mut self.vertices[first..] {
            vertex.edges = Vec3::splat(FAR);
        }
    }

    pub(super) fn placed(&mut self, transform: Affine3A, build: &impl Fn(&mut Self)) {
        let first = self.vertices.len();
        build(self);
        for vertex in &mut self.vertices[first..] {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.normal = transform.transform_vector3(vertex.normal);
            vertex.tangent = transform.transform_vector3(vertex.tangent);
            vertex.pivot = transform.transform_point3(vertex.pivot);
            // A mirror image turns the other way.
            vertex.axis =
                transform.transform_vector3(vertex.axis) * transform.matrix3.determinant().signum();
        }
        if transform.matrix3.determinant() < 0.0 {
            self.vertices[first..].reverse();
        }
    }

    /// Joins rings into a closed, roughly convex solid.
    pub(super) fn skin(&mut self, rings: &[Vec<Vec3>], paint: Paint) {
        let (middle, first) = (mean(&rings.concat()), self.vertices.len());
        for cap in [&rings[0], &rings[rings.len() - 1]] {
            self.face(cap, middle, paint);
        }
        for pair in rings.windows(2) {
            let inside = mean(&pair.concat()).lerp(middle, 0.05);
            for i in 0..pair[0].len() {
                let next = (i + 1) % pair[0].len();
                self.face(&[pair[0][i], pair[0][next], pair[1][next], pair[1][i]], inside, paint);
            }
        }
        self.join_since(first, middle);
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.vertices.len()
    }

    /// Makes one piece of the vertices from `first` on, for when the model comes apart.
    pub(super) fn join_since(&mut self, first: usize, middle: Vec3) {
        for vertex in &mut self.vertices[first..] {
            vertex.pivot = middle;
        }
    }

    /// Rounds off all that `build` makes, about the line through `origin` along `axis`.
    pub(super) fn smoothed(&mut self, origin: Vec3, axis: Vec3, build: impl FnOnce(&mut Self)) {
        let first = self.vertices.len();
        build(self);
        for vertex in
            self.vertices[first..].iter_mut().filter(|own| own.normal.dot(axis).abs() < 0.99)
        {
            let along = vertex.normal.project_onto_normalized(axis);
            let outward = (vertex.position - origin).reject_from_normalized(axis);
            let across = vertex.normal - along;
            vertex.normal = along + outward.normalize_or(across.normalize()) * across.length();
            vertex.edges = Vec3::splat(FAR);
        }
    }

    /// A face turned away from `inside`.
    pub(super) fn face(&mut self, outline: &[Vec3], inside: Vec3, paint: Paint) {
        let sides = math::polygon::edges(outline).map(|(a, b)| b - a);
        let longest = sides.max_by_key(|side| side.length_squared().to_bits()).unwrap_or(Vec3::X);
        for Triangle { mut corners, mut normal } in winze_world::shape::fan(outline, 0) {
            if normal.dot(corners[0] - inside) < 0.0 {
                corners.reverse();
                normal = -normal;
            }
            let edges = [0, 1, 2].map(|edge| [corners[(edge + 1) % 3], corners[(edge + 2) % 3]]);
            let distance = |point: Vec3, [a, b]: [Vec3; 2]| {
                let is_rim =
                    math::polygon::edges(outline).any(|rim| rim == (a, b) || rim == (b, a));
                let has_rims =
                    matches!(paint.finish, Finish::Metal | Finish::Stripes) || paint.glow > 0.0;
                if is_rim && has_rims { (point - a).reject_from(b - a).length() } else { FAR }
            };
            let tangent = longest.reject_from_normalized(normal).normalize_or(Vec3::X);
            self.vertices.extend(corners.map(|position| Vertex {
                position,
                code: f32::from(paint.finish as u8 + 8 * u8::from(paint.is_tinted)),
                normal,
                colour: Colour(paint.colour).linear(),
                glow: paint.glow,
                edges: edges.map(|edge| distance(position, edge)).into(),
                u: position.dot(tangent),
                tangent,
                v: position.dot(normal.cross(tangent)),
                ..Vertex::zeroed()
            }));
        }
    }
}

/// A regular polygon in the xy plane with a flat top, as wide as a circle of radius 1.
pub(super) fn ring(sides: usize) -> impl Iterator<Item = Vec3> {
    let step = TAU / sides as f32;
    (0..sides).map(move |corner| {
        let (sin, cos) = libm::sincosf(step * (corner as f32 + 0.5));
        vec3(sin, cos, 0.0) / libm::cosf(step / 2.0)
    })
}
