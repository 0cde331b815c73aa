//! Gets a drawn picture back from the GPU.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;

use glam::UVec2;
use wgpu::TextureFormat;
use winze_platform::IS_BROWSER;
use winze_scene::assets::Picture;

use super::{Gpu, RenderError};

/// The bytes from one row of pixels to the next.
pub fn stride(width: u32) -> u32 {
    (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

/// A picture that is on its way back.
pub struct Readback {
    pub size: UVec2,
    buffer: wgpu::Buffer,
    /// Where red, green and blue are in a pixel.
    order: [usize; 3],
    has_arrived: Arc<AtomicBool>,
}

impl Readback {
    pub fn start(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Self, RenderError> {
        let order = match texture.format().remove_srgb_suffix() {
            TextureFormat::Rgba8Unorm => [0, 1, 2],
            TextureFormat::Bgra8Unorm => [2, 1, 0],
            _ => return Err(RenderError::Unable("hand back a picture of this window")),
        };
        let size = UVec2::new(texture.width(), texture.height());
        gpu.check_picture(size)?;
        let stride = stride(size.x);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read-back"),
            size: u64::from(stride) * u64::from(size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        let has_arrived = Arc::new(AtomicBool::new(false));
        let told = Arc::clone(&has_arrived);
        // A failure to map shows later, as a range that cannot be had.
        buffer.map_async(wgpu::MapMode::Read, .., move |_| told.store(true, Ordering::Release));
        Ok(Self { size, buffer, order, has_arrived })
    }

    /// A desktop waits for it. A browser hands it over only between frames.
    pub fn poll(&self, gpu: &Gpu) -> Poll<Result<Picture, RenderError>> {
        if !IS_BROWSER {
            return Poll::Ready(self.wait(gpu));
        }
        gpu.poll(wgpu::PollType::Poll)?;
        if self.has_arrived.load(Ordering::Acquire) {
            Poll::Ready(self.picture())
        } else {
            Poll::Pending
        }
    }

    pub fn wait(&self, gpu: &Gpu) -> Result<Picture, RenderError> {
        gpu.finish()?;
        self.picture()
    }

    fn picture(&self) -> Result<Picture, RenderError> {
        let Self { size, order, .. } = *self;
        let bytes =
            self.buffer.get_mapped_range(..).map_err(|cause| RenderError::Lost.because(cause))?;
        let rows = bytes.chunks(stride(size.x) as usize);
        let pixels = rows.flat_map(|row| &row.as_chunks::<4>().0[..size.x as usize]);
        Ok(Picture {
            size,
            pixels: pixels.map(|pixel| order.map(|channel| pixel[channel])).collect(),
        })
    }
}
