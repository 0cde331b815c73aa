//! The textures that a scene is drawn to, and the passes that make the finished picture of them.

use glam::UVec2;
use wgpu::{BindingResource, TextureUsages, TextureView};

use super::pipelines::{DEPTH_FORMAT, Pipelines, bind};
use super::{Gpu, upload};

/// The bloom is gathered at a quarter of the size, and halved from there.
const BLOOM_DIVISORS: [u32; 4] = [4, 8, 16, 32];

/// One of the bloom's passes.
struct Blur {
    sources: wgpu::BindGroup,
    target: TextureView,
}

pub struct Targets {
    /// The scene's.
    pub size: UVec2,
    depth: TextureView,
    multisampled: Option<TextureView>,
    /// The scene, and what the last pass reads. `None` if it is drawn straight to the picture.
    scene: Option<(TextureView, wgpu::BindGroup)>,
    blurs: Vec<Blur>,
}

/// Binds up to four textures for `shaders/post.wgsl`.
pub fn bind_sources(gpu: &Gpu, pipelines: &Pipelines, sources: &[&TextureView]) -> wgpu::BindGroup {
    let source = |index: usize| BindingResource::TextureView(sources[index.min(sources.len() - 1)]);
    let sampler = gpu.device.create_sampler(&upload::smoothing());
    let resources =
        [source(0), source(1), source(2), source(3), BindingResource::Sampler(&sampler)];
    bind(gpu, &pipelines.post_layout, resources)
}

impl Targets {
    /// A scene that `is_scaled` is not the size of the picture.
    pub fn new(gpu: &Gpu, pipelines: &Pipelines, size: UVec2, is_scaled: bool) -> Self {
        let texture = |size: UVec2, format, sample_count, usage| {
            let descriptor = upload::describe(
                size.max(UVec2::ONE),
                format,
                TextureUsages::RENDER_ATTACHMENT | usage,
            );
            let descriptor = wgpu::TextureDescriptor { sample_count, ..descriptor };
            gpu.device.create_texture(&descriptor).create_view(&Default::default())
        };
        let (format, samples) = (pipelines.scene_format, pipelines.samples);
        let readable = |size| texture(size, format, 1, TextureUsages::TEXTURE_BINDING);
        let sources = |sources: &[&TextureView]| bind_sources(gpu, pipelines, sources);
        let mut blurs = Vec::new();
        let scene = (is_scaled || pipelines.bloom.is_some()).then(|| {
            let scene = readable(size);
            if pipelines.bloom.is_some() {
                let [a, b, c, d] = &BLOOM_DIVISORS.map(|divisor| readable(size / divisor));
                let merged = &readable(size / BLOOM_DIVISORS[0]);
                let passes: [(&[_], _); 5] =
                    [(&[&scene], a), (&[a], b), (&[b], c), (&[c], d), (&[a, b, c, d], merged)];
                blurs.extend(
                    passes.map(|(from, to)| Blur { sources: sources(from), target: to.clone() }),
                );
            }
            let last = sources(&[&scene, blurs.last().map_or(&scene, |blur| &blur.target)]);
            (scene, last)
        });
        Self {
            size,
            depth: texture(size, DEPTH_FORMAT, samples, TextureUsages::empty()),
            multisampled: (samples > 1)
                .then(|| texture(size, format, samples, TextureUsages::empty())),
            scene,
            blurs,
        }
    }

    pub fn begin_scene<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        picture: &TextureView,
        clear: wgpu::Color,
    ) -> wgpu::RenderPass<'a> {
        let target = self.scene.as_ref().map_or(picture, |(scene, _)| scene);
        let store =
            if self.multisampled.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.multisampled.as_ref().unwrap_or(target),
                depth_slice: None,
                resolve_target: self.multisampled.as_ref().map(|_| target),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }

    /// Puts the scene in the picture, and gives the pass in which to draw over it.
    pub fn finish<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        pipelines: &Pipelines,
        frame_group: &wgpu::BindGroup,
        picture: &TextureView,
    ) -> wgpu::RenderPass<'a> {
        if let Some([gather, halve, merge]) = &pipelines.bloom {
            for (blur, pipeline) in self.blurs.iter().zip([gather, halve, halve, halve, merge]) {
                fill(
                    &mut begin_over(encoder, &blur.target, Some(frame_group)),
                    pipeline,
                    &blur.sources,
                );
            }
        }
        let mut pass = begin_over(encoder, picture, Some(frame_group));
        if let Some((_, sources)) = &self.scene {
            fill(&mut pass, &pipelines.finish, sources);
        }
        pass
    }

    pub fn draw_calls(&self) -> usize {
        self.blurs.len() + usize::from(self.scene.is_some())
    }
}

/// Runs a shader over the whole viewport.
pub fn fill(
    pass: &mut wgpu::RenderPass,
    pipeline: &wgpu::RenderPipeline,
    sources: &wgpu::BindGroup,
) {
    pass.set_pipeline(pipeline);
    pass.set_bind_group(1, sources, &[]);
    pass.draw(0..3, 0..1);
}

/// A pass that draws over what the target holds.
pub fn begin_over<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &TextureView,
    frame_group: Option<&wgpu::BindGroup>,
) -> wgpu::RenderPass<'a> {
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    });
    pass.set_bind_group(0, frame_group, &[]);
    pass
}
