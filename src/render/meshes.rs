//! The shapes that a level is drawn with: the models, and the grids that patches are cut into.

use std::ops::Range;

use glam::{IVec2, Vec3};
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;
use winze_scene::Quality;
use winze_scene::assets::{Handle, Mesh, Table};

use super::Gpu;

/// The facets along each side of a patch of rock, at each quality.
const FACETS: [i32; 4] = [2, 3, 5, 5];
/// The same for any other patch. The two lowest need some, because they light only their corners.
const FLAT_CELLS: [i32; 4] = [2, 2, 1, 1];

/// A level's meshes, in one buffer.
pub struct MeshBuffer {
    pub vertices: wgpu::Buffer,
    /// Each with whether it casts a shadow.
    pub ranges: Vec<(Handle<Mesh>, Range<u32>, bool)>,
    /// The same for Descent's.
    pub posed: wgpu::Buffer,
    pub posed_ranges: Vec<(Handle<Mesh>, Range<u32>)>,
}

pub struct PatchGrids {
    pub points: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    /// Ranges of those indices.
    pub flat: Range<u32>,
    pub faceted: Range<u32>,
}

impl MeshBuffer {
    pub fn new(gpu: &Gpu, meshes: &Table<Mesh>) -> Self {
        let (mut vertices, mut ranges) = (Vec::new(), Vec::new());
        let (mut posed, mut posed_ranges) = (Vec::new(), Vec::new());
        for (handle, mesh) in meshes.iter() {
            if !mesh.posed.is_empty() {
                posed_ranges
                    .push((handle, posed.len() as u32..(posed.len() + mesh.posed.len()) as u32));
                posed.extend_from_slice(&mesh.posed);
                continue;
            }
            let first = vertices.len() as u32;
            vertices.extend_from_slice(&mesh.vertices);
            ranges.push((handle, first..vertices.len() as u32, mesh.casts_shadow));
        }
        Self {
            vertices: buffer(gpu, bytemuck::cast_slice(&vertices), BufferUsages::VERTEX),
            ranges,
            posed: buffer(gpu, bytemuck::cast_slice(&posed), BufferUsages::VERTEX),
            posed_ranges,
        }
    }
}

impl PatchGrids {
    pub fn new(gpu: &Gpu, quality: Quality) -> Self {
        let (mut points, mut indices) = (Vec::new(), Vec::new());
        let [flat, faceted] = [(FLAT_CELLS, false), (FACETS, true)].map(|(cells, bulges)| {
            add_grid(cells[quality as usize], bulges, &mut points, &mut indices)
        });

        Self {
            points: buffer(gpu, bytemuck::cast_slice(&points), BufferUsages::VERTEX),
            indices: buffer(gpu, bytemuck::cast_slice(&indices), BufferUsages::INDEX),
            flat,
            faceted,
        }
    }
}

fn buffer(gpu: &Gpu, contents: &[u8], usage: BufferUsages) -> wgpu::Buffer {
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents,
        usage,
    })
}

fn add_grid(
    cells: i32,
    bulges: bool,
    points: &mut Vec<Vec3>,
    indices: &mut Vec<u16>,
) -> Range<u32> {
    let (first_point, first_index) = (points.len() as i32, indices.len() as u32);
    let all =
        |count: i32| (0..count * count).map(move |index| IVec2::new(index % count, index / count));
    points.extend(
        all(cells + 1).map(|point| (point.as_vec2() / cells as f32).extend(f32::from(bulges))),
    );
    for cell in all(cells) {
        let corners = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|step| cell + step);
        // The patch's own diagonal may be a fold. Elsewhere the facets lean either way.
        let start = usize::from(cell.x != cell.y && (cell.x * 7 + cell.y * cell.y * 3) % 5 < 3);
        let corner = |step: usize| corners[(start + step) % 4];
        indices.extend(
            [0, 1, 2, 0, 2, 3]
                .map(|step| (first_point + corner(step).dot(IVec2::new(1, cells + 1))) as u16),
        );
    }
    first_index..indices.len() as u32
}
