//! Turns loops of corners into a [`World`].

use glam::Vec3;
use smallvec::SmallVec;
use winze_platform::jobs;

use super::shape::{self, Soundness};
use super::{Face, FaceId, GateId, Sector, SectorId, Span, World};
use crate::math::{Plane, Sphere, Triangle, area_vector, mean};

/// A sector this concave, or this thin, in units, is walked triangle by triangle.
const PLANE_TOLERANCE: f32 = 0.01;
/// Between planes whose normals have a greater dot product, rounding picks the exit.
const NEARLY_PARALLEL: f32 = 0.9999;
/// Added to a bounding sphere, in units, so that rounding never puts a corner outside it.
const SPHERE_MARGIN: f32 = 0.01;

/// What the engine needs to know of a face.
#[derive(Clone, Debug)]
pub struct FaceOutline {
    /// At least three, anticlockwise seen from inside.
    pub corners: SmallVec<[Vec3; 4]>,
    /// A face with the same corners, which links back to this one.
    pub link: Option<FaceId>,
    /// Whether the portal carries a gate; both sides agree. The gate fans out from the first corner
    /// of the side in the lower-numbered sector.
    pub gated: bool,
}

impl AsRef<[Vec3]> for FaceOutline {
    fn as_ref(&self) -> &[Vec3] {
        &self.corners
    }
}

impl World {
    /// Also gives each sector's soundness.
    pub async fn compile(
        count: usize,
        outlines: impl Fn(SectorId) -> Vec<FaceOutline> + Sync,
    ) -> (Self, Vec<Soundness>) {
        // Runs of sectors are compiled side by side, each as a world of its own, and then joined.
        const RUN: usize = 64;
        const BATCH: usize = 64 * RUN;
        let (mut world, mut soundnesses, mut gated) =
            (Self::default(), Vec::with_capacity(count), Vec::new());
        let compile_run = |first: usize| {
            let mut run = Run::default();
            for sector in first as SectorId..count.min(first + RUN) as SectorId {
                run.add_sector(sector, &outlines(sector));
            }
            run
        };
        for first in (0..count).step_by(BATCH) {
            for run in jobs::map(
                Vec::from_iter((first..count.min(first + BATCH)).step_by(RUN)),
                compile_run,
            )
            .await
            {
                world.append(run.world);
                soundnesses.extend(run.soundnesses);
                gated.extend(run.gated);
                jobs::checkpoint().await;
            }
        }
        gated.into_iter().for_each(|face| world.add_gate_side(face));
        for sector in &mut world.sectors {
            let faces = world.faces[sector.faces.range()].iter();
            sector.links = Span::append(
                &mut world.links,
                faces.filter_map(|face| Some((face.link?.sector, face.gate))),
            );
        }
        let sectors = &world.sectors;
        world.hulls.flag_ways_into(|id| {
            sectors[id as usize].irregular || sectors[id as usize].folded_gate
        });
        world.find_overlaps().await;
        (world, soundnesses)
    }

    /// Its sectors come after these.
    fn append(&mut self, other: Self) {
        let (faces, corners, triangles) =
            (self.faces.len(), self.corners.len(), self.triangles.len());
        self.sectors.extend(
            other
                .sectors
                .into_iter()
                .map(|sector| Sector { faces: sector.faces.after(faces), ..sector }),
        );
        self.faces.extend(other.faces.into_iter().map(|face| Face {
            corners: face.corners.after(corners),
            hull: face.hull.after(triangles),
            surface: face.surface.after(triangles),
            ..face
        }));
        self.corners.extend(other.corners);
        self.triangles.extend(other.triangles);
        self.hulls.append(other.hulls);
    }

    /// The side in the lower-numbered sector comes first.
    fn add_gate_side(&mut self, id: FaceId) {
        let face = self.face(id);
        let (Some(back), corners) = (face.link, &self.corners[face.corners.range()]) else {
            return;
        };
        let (gate, apex) = if back.sector < id.sector {
            let back = self.face(back);
            let apex = self.corners(back)[back.surface_apex];
            let distance = |&corner: &usize| corners[corner].distance_squared(apex).to_bits();
            (back.gate, (0..corners.len()).min_by_key(distance).unwrap_or(0))
        } else {
            let apex = if face.folded { 0 } else { face.surface_apex };
            self.gates.push([id, back]);
            (Some(self.gates.len() as GateId - 1), apex)
        };
        let surface = Span::append(&mut self.triangles, shape::fan(corners, apex));
        let face =
            &mut self.faces[(self.sectors[id.sector as usize].faces.start + id.face) as usize];
        (face.gate, face.surface_apex, face.surface) = (gate, apex, surface);
    }

    /// With no gate yet. Also gives its plane, if it is flat.
    fn build_face(&mut self, outline: &FaceOutline) -> (Face, Option<Plane>) {
        let (corners, flat) = (&outline.corners, shape::flat_plane(&outline.corners));
        let hull_apex = shape::best_apex(corners, flat.is_some());
        let hull = Span::append(&mut self.triangles, shape::fan(corners, hull_apex));
        let face = Face {
            link: outline.link,
            gate: None,
            one_way: super::CollisionMask::empty(),
            centre: mean(corners),
            normal: area_vector(corners).normalize_or_zero(),
            surface_apex: hull_apex,
            folded: flat.is_none() && !hull.range().is_empty(),
            corners: Span::append(&mut self.corners, corners.iter().copied()),
            hull,
            surface: hull,
        };
        (face, flat)
    }

    pub(super) fn planes(&self, face: &Face) -> impl Iterator<Item = Plane> {
        planes_of(self.hull(face), (!face.folded).then(|| Plane::through(face.centre, face.normal)))
    }
}

/// One plane for a flat face, one for each triangle of a folded face, none for a collapsed one.
fn planes_of(hull: &[Triangle], flat: Option<Plane>) -> impl Iterator<Item = Plane> {
    let flat = flat.filter(|_| !hull.is_empty());
    let folds = if flat.is_some() { &[] } else { hull };
    flat.into_iter().chain(folds.iter().map(|t| Plane::through(t.corners[0], t.normal)))
}

/// Some sectors that follow each other.
#[derive(Default)]
struct Run {
    world: World,
    soundnesses: Vec<Soundness>,
    gated: Vec<FaceId>,
}

impl Run {
    fn add_sector(&mut self, sector: SectorId, outlines: &[FaceOutline]) {
        let world = &mut self.world;
        let (first_face, first_corner, first_triangle) =
            (world.faces.len(), world.corners.len(), world.triangles.len());
        let (mut planes, mut folded_gate) = (SmallVec::<[_; 32]>::new(), false);
        for (face, outline) in (0..).zip(outlines) {
            let (built, flat) = world.build_face(outline);
            planes.extend(
                planes_of(world.hull(&built), flat).map(|plane| (plane, face, built.beyond())),
            );
            if outline.gated && outline.link.is_some() {
                self.gated.push(FaceId { sector, face });
                folded_gate |= built.folded;
            }
            world.faces.push(built);
        }

        let corners = &world.corners[first_corner..];
        let soundness =
            Soundness::of_hull(world.triangles[first_triangle..].iter().copied(), corners);
        let concave = soundness.concavity > PLANE_TOLERANCE;
        let irregular = concave
            || soundness.thickness < PLANE_TOLERANCE
            || planes.iter().any(|(a, a_face, _)| {
                let parallel = |b: &Plane| a.normal.dot(b.normal) > NEARLY_PARALLEL;
                let link = |face: &u32| outlines[*face as usize].link;
                link(a_face).is_some()
                    && planes
                        .iter()
                        .any(|(b, b_face, _)| parallel(b) && link(a_face) != link(b_face))
            });
        for (_, face, beyond) in &mut planes {
            *beyond = beyond.gated_if(folded_gate || outlines[*face as usize].gated);
        }
        world.hulls.add(&planes, irregular);

        let bounds = Sphere::around(corners);
        world.sectors.push(Sector {
            links: Span::default(),
            bounds: Sphere { radius: bounds.radius + SPHERE_MARGIN, ..bounds },
            centre: mean(corners),
            irregular,
            concave,
            gated: outlines.iter().any(|outline| outline.gated),
            folded_gate,
            faces: Span { start: first_face as u32, end: world.faces.len() as u32 },
            overlaps: Span::default(),
            obstacles: Span::default(),
        });
        self.soundnesses.push(soundness);
    }
}
