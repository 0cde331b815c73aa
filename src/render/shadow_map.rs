//! The depth of what the headlight shines on, from which the shaders find its shadows.

use glam::UVec2;
use wgpu::TextureUsages;

use super::pipelines::{DEPTH_FORMAT, Pipelines};
use super::{Gpu, upload};

const SIZE: u32 = 1024;

pub struct ShadowMap {
    pub view: wgpu::TextureView,
    pub sampler: wgpu::Sampler,
}

impl ShadowMap {
    /// At a quality with no such shadows it is one texel, which is never read.
    pub fn new(gpu: &Gpu, pipelines: &Pipelines) -> Self {
        let size = UVec2::splat(if pipelines.shadow.is_some() { SIZE } else { 1 });
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let texture = gpu.device.create_texture(&upload::describe(size, DEPTH_FORMAT, usage));
        let compare = Some(wgpu::CompareFunction::GreaterEqual);
        Self {
            view: texture.create_view(&Default::default()),
            sampler: gpu
                .device
                .create_sampler(&wgpu::SamplerDescriptor { compare, ..upload::smoothing() }),
        }
    }

    pub fn begin<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
