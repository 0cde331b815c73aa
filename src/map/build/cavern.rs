//! Caverns: a block of cells, rounded and roughened, with all their inner faces open.

use glam::{IVec3, Vec3, ivec3};
use winze_world::math::Rng;
use winze_world::{FaceId, SectorId};

use super::{BuildError, Lining, prism};
use crate::Map;

/// The way that each face of a cell lies, in the order that [`prism`] gives them.
const FACE_DIRECTIONS: [IVec3; 6] =
    [IVec3::Z, IVec3::NEG_Z, IVec3::NEG_Y, IVec3::X, IVec3::Y, IVec3::NEG_X];
/// 0 leaves a box, and 1 makes an ellipsoid, whose corner cells are too flat.
const ROUNDNESS: f32 = 0.6;
/// How far a vertex may stray, as a fraction of a cell.
const ROUGHNESS: f32 = 0.13;
/// How far a pillar's waist is drawn in towards its axis.
const WAIST: f32 = 0.45;
const MAX_CELLS: i32 = 64;

/// What a cavern is to be like.
#[derive(Clone, Debug)]
pub struct CavernPlan {
    cells: IVec3,
    cell_size: Vec3,
    pillars: Vec<[i32; 2]>,
    seed: u64,
    is_hewn: bool,
}

impl CavernPlan {
    /// So many cells along each axis, 1 to 64, each of `cell_size` units. `seed` shapes the rock.
    pub fn new(cells: IVec3, cell_size: Vec3, seed: u64) -> Self {
        Self {
            cells: cells.clamp(IVec3::ONE, IVec3::splat(MAX_CELLS)),
            cell_size,
            pillars: Vec::new(),
            is_hewn: false,
            seed,
        }
    }

    /// Leaves the column of cells at `x`, `z` as rock.
    #[must_use]
    pub fn with_pillar(mut self, x: i32, z: i32) -> Self {
        self.pillars.push([x, z]);
        self
    }

    /// Makes a hall of it, with flat walls and square corners.
    #[must_use]
    pub fn hewn(self) -> Self {
        Self { is_hewn: true, ..self }
    }

    fn vertex(&self, point: IVec3, rng: &mut Rng) -> Vec3 {
        let mut grid = point.as_vec3();
        for &[x, z] in self.pillars.iter().filter(|_| point.y > 0 && point.y < self.cells.y) {
            if (0..=1).contains(&(point.x - x)) && (0..=1).contains(&(point.z - z)) {
                grid = grid.lerp(Vec3::new(x as f32 + 0.5, grid.y, z as f32 + 0.5), WAIST);
            }
        }
        let half = self.cells.as_vec3() / 2.0;
        if self.is_hewn {
            return (grid - half) * self.cell_size;
        }
        let boxed = grid / half - 1.0;
        let rounded = boxed.normalize_or_zero() * boxed.abs().max_element();
        (boxed.lerp(rounded * 1.12, ROUNDNESS) * half + rng.in_ball() * ROUGHNESS) * self.cell_size
    }
}

/// The sectors of a cavern that has been dug.
#[derive(Clone, Debug)]
pub struct Cavern {
    cells: Vec<(IVec3, SectorId)>,
}

impl Cavern {
    /// The sector of a cell, counted from the corner with the least x, y and z.
    pub fn sector(&self, cell: IVec3) -> Option<SectorId> {
        let found = self.cells.binary_search_by_key(&cell.to_array(), |(own, _)| own.to_array());
        found.ok().map(|index| self.cells[index].1)
    }

    /// The face of a cell on one of its six sides.
    pub fn face(&self, cell: IVec3, side: IVec3) -> Option<FaceId> {
        let face = FACE_DIRECTIONS.iter().position(|&direction| direction == side)? as u32;
        Some(FaceId { sector: self.sector(cell)?, face })
    }
}

fn lattice(size: IVec3) -> impl Iterator<Item = IVec3> {
    (0..size.x)
        .flat_map(move |x| (0..size.y).flat_map(move |y| (0..size.z).map(move |z| ivec3(x, y, z))))
}

impl Map {
    /// Adds a closed cavern round `centre`.
    pub fn cavern(
        &mut self,
        centre: Vec3,
        plan: &CavernPlan,
        lining: Lining,
    ) -> Result<Cavern, BuildError> {
        let cavern = self.atomically(|map| {
            let (mut rng, points) = (Rng::new(plan.seed, 0), plan.cells + 1);
            let vertices = map
                .add_vertices(lattice(points).map(|point| centre + plan.vertex(point, &mut rng)));
            let vertex = |p: IVec3| vertices[((p.x * points.y + p.y) * points.z + p.z) as usize];
            let open = lattice(plan.cells).filter(|cell| !plan.pillars.contains(&[cell.x, cell.z]));
            let cells = open.map(|cell| {
                let ring = |z| {
                    [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| vertex(cell + ivec3(x, y, z)))
                };
                Ok((cell, map.add_sector(prism(&ring(1), &ring(0)), lining, Vec3::Y)?))
            });
            Ok(Cavern { cells: cells.collect::<Result<_, _>>()? })
        })?;
        for &(cell, _) in &cavern.cells {
            for side in [IVec3::X, IVec3::Y, IVec3::Z] {
                if let Some((a, b)) = cavern.face(cell, side).zip(cavern.face(cell + side, -side)) {
                    self.link(a, b);
                }
            }
        }
        Ok(cavern)
    }
}
