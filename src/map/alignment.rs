//! How the pictures on a face lie, where the mapper has said so.

use glam::{Mat2, Vec2, Vec3};
use smallvec::SmallVec;
use winze_world::math::{area_vector, mean};

use super::Face;

/// A picture's coordinates at each corner of a face, in repeats.
pub type Uvs = SmallVec<[Vec2; 4]>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layer {
    #[default]
    Surface,
    Decal,
}

/// For each [`Layer`]. v runs up. An empty list leaves the layer as its material usually lies.
pub type Alignment = [Uvs; 2];

impl Face {
    pub fn aligned(&self, layer: Layer) -> Option<&Uvs> {
        Some(&self.alignment.as_ref()?[layer as usize]).filter(|uvs| !uvs.is_empty())
    }

    /// An empty list takes the alignment away.
    pub fn align(&mut self, layer: Layer, uvs: Uvs) {
        self.alignment.get_or_insert_default()[layer as usize] = uvs;
        self.alignment.take_if(|layers| layers.iter().all(Uvs::is_empty));
    }

    /// Every list that has coordinates for the corners, Descent's among them.
    pub fn uv_lists(&mut self) -> impl Iterator<Item = &mut Uvs> {
        let ours = self.alignment.iter_mut().flat_map(|layers| layers.iter_mut());
        ours.chain(self.skin.as_mut().map(|skin| &mut skin.uvs)).filter(|uvs| !uvs.is_empty())
    }

    /// Adds a corner a `fraction` of the way along the edge that starts at `corner`.
    pub fn insert_corner(&mut self, corner: usize, vertex: u32, fraction: f32) {
        let next = (corner + 1) % self.corners.len();
        self.corners.insert(corner + 1, vertex);
        if let Some(&light) = self.light.get(corner) {
            self.light.insert(corner + 1, light + (self.light[next] - light) * fraction);
        }
        for uvs in self.uv_lists() {
            uvs.insert(corner + 1, uvs[corner].lerp(uvs[next], fraction));
        }
    }

    /// Leaves only these of its corners, in this order, with all that belongs to each.
    pub fn keep_corners(&mut self, kept: &[usize]) {
        self.corners = kept.iter().map(|&corner| self.corners[corner]).collect();
        self.light = kept.iter().filter_map(|&corner| self.light.get(corner).copied()).collect();
        for uvs in self.uv_lists() {
            *uvs = kept.iter().map(|&corner| uvs[corner]).collect();
        }
    }
}

/// The flat mapping that best fits the coordinates of a face's corners.
#[derive(Clone, Copy, Debug)]
pub struct UvPlane {
    centre: Vec3,
    pub centre_uv: Vec2,
    /// How u and v grow along the face, in repeats a unit.
    pub gradients: [Vec3; 2],
}

impl UvPlane {
    pub fn fit(corners: &[Vec3], uvs: &[Vec2]) -> Self {
        let (centre, centre_uv) = (mean(corners), uvs.iter().sum::<Vec2>() / uvs.len() as f32);
        let (across, up) = area_vector(corners).normalize_or(Vec3::Z).any_orthonormal_pair();
        // The normal equations of a least-squares fit.
        let (mut spread, mut growth) = (Mat2::ZERO, Mat2::ZERO);
        for (&corner, &uv) in corners.iter().zip(uvs) {
            let flat = Vec2::new(across.dot(corner - centre), up.dot(corner - centre));
            spread += Mat2::from_cols(flat * flat.x, flat * flat.y);
            growth += Mat2::from_cols(flat * (uv - centre_uv).x, flat * (uv - centre_uv).y);
        }
        let slopes =
            if spread.determinant() > 1e-9 { spread.inverse() * growth } else { Mat2::ZERO };
        let gradients = [slopes.x_axis, slopes.y_axis].map(|slope| across * slope.x + up * slope.y);
        Self { centre, centre_uv, gradients }
    }

    /// How far the coordinates change over a step.
    pub fn change(&self, step: Vec3) -> Vec2 {
        self.gradients.map(|gradient| gradient.dot(step)).into()
    }

    pub fn uv(&self, point: Vec3) -> Vec2 {
        self.centre_uv + self.change(point - self.centre)
    }
}
