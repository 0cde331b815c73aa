//! Gets data onto the GPU.

use bytemuck::Pod;
use glam::{UVec2, Vec4};
use wgpu::util::DeviceExt;

use super::{Gpu, RenderError};

/// As in `shaders/common.wgsl`.
const TABLE_WIDTH: u32 = 2048;

pub fn describe(
    size: UVec2,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

pub fn texture(gpu: &Gpu, descriptor: &wgpu::TextureDescriptor, bytes: &[u8]) -> wgpu::Texture {
    gpu.device.create_texture_with_data(
        &gpu.queue,
        descriptor,
        wgpu::util::TextureDataOrder::LayerMajor,
        bytes,
    )
}

/// An empty array of at least so many square layers, each with `levels` of detail.
pub fn array(gpu: &Gpu, side: u32, levels: u32, layers: usize) -> wgpu::Texture {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let mut descriptor = describe(UVec2::splat(side), wgpu::TextureFormat::Rgba8Unorm, usage);
    // OpenGL guesses a texture's kind from its layers: one is a plain texture, and six a cube.
    let layers = (layers..).find(|count| *count > 1 && count % 6 != 0).unwrap_or(2);
    descriptor.size.depth_or_array_layers = layers as u32;
    descriptor.mip_level_count = levels;
    gpu.device.create_texture(&descriptor)
}

/// `bytes` are all of a layer's levels of detail, the largest first.
pub fn write_layer(gpu: &Gpu, array: &wgpu::Texture, layer: usize, mut bytes: &[u8]) {
    for mip_level in 0..array.mip_level_count() {
        let size = array.width() >> mip_level;
        let origin = wgpu::Origin3d { x: 0, y: 0, z: layer as u32 };
        let (own, smaller) = bytes.split_at((4 * size * size) as usize);
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..array.as_image_copy() },
            own,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * size), ..Default::default() },
            wgpu::Extent3d { width: size, height: size, depth_or_array_layers: 1 },
        );
        bytes = smaller;
    }
}

pub fn smoothing() -> wgpu::SamplerDescriptor<'static> {
    let linear = wgpu::FilterMode::Linear;
    wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() }
}

/// An array of vectors that shaders can index.
pub struct Table {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
}

impl Table {
    pub fn with_room_for(gpu: &Gpu, what: &'static str, cells: usize) -> Result<Self, RenderError> {
        let size = UVec2::new(TABLE_WIDTH, (cells as u32).div_ceil(TABLE_WIDTH).max(1));
        gpu.check_size(what, size)?;
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture =
            gpu.device.create_texture(&describe(size, wgpu::TextureFormat::Rgba32Float, usage));
        Ok(Self { view: texture.create_view(&Default::default()), texture })
    }

    pub fn capacity(&self) -> usize {
        (self.texture.height() * TABLE_WIDTH) as usize
    }

    pub fn write(&self, gpu: &Gpu, cells: &[Vec4]) {
        for (y, row) in (0..).zip(cells.chunks(TABLE_WIDTH as usize)) {
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y, z: 0 },
                    ..self.texture.as_image_copy()
                },
                bytemuck::cast_slice(row),
                wgpu::TexelCopyBufferLayout::default(),
                wgpu::Extent3d { width: row.len() as u32, height: 1, depth_or_array_layers: 1 },
            );
            // Until it is submitted, each row is held a second time. A failure shows at the next check.
            if y % 256 == 255 {
                gpu.queue.submit([]);
                let _ = gpu.finish();
            }
        }
    }
}

/// A run of instances in the [`Stream`].
#[derive(Clone, Copy, Default)]
pub struct Batch {
    offset: u64,
    pub count: u32,
}

/// All of a frame's instances, in one buffer that grows as needed.
pub struct Stream {
    buffer: wgpu::Buffer,
    bytes: Vec<u8>,
}

impl Stream {
    pub fn new(gpu: &Gpu) -> Self {
        Self { buffer: Self::buffer(gpu, 1 << 16), bytes: Vec::new() }
    }

    fn buffer(gpu: &Gpu, size: u64) -> wgpu::Buffer {
        let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
        gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("instances"),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub fn add<'a, T: Pod>(&mut self, instances: impl IntoIterator<Item = &'a T>) -> Batch {
        let mut batch = Batch { offset: self.bytes.len() as u64, count: 0 };
        for instance in instances {
            self.bytes.extend_from_slice(bytemuck::bytes_of(instance));
            batch.count += 1;
        }
        batch
    }

    /// Sends what has been added, and starts afresh.
    pub fn flush(&mut self, gpu: &Gpu) {
        if self.bytes.len() as u64 > self.buffer.size() {
            self.buffer = Self::buffer(gpu, self.bytes.len().next_power_of_two() as u64);
        }
        gpu.queue.write_buffer(&self.buffer, 0, &self.bytes);
        self.bytes.clear();
    }

    pub fn slice(&self, batch: Batch) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(batch.offset..)
    }
}
