//! The shaders, and the state that each is drawn with.

use std::cell::OnceCell;

use wgpu::{BindingType, ShaderStages, VertexStepMode, vertex_attr_array};
use winze_platform::jobs;
use winze_scene::assets::descent::PosedVertex;
use winze_scene::assets::models::Vertex;
use winze_scene::{ModelInstance, PatchInstance, Quality, Sprite};

use super::overlay::OverlayInstance;
use super::{Gpu, shaders};

pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

const LIGHT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
const SMOOTHING_SAMPLES: u32 = 4;

const PATCH: [wgpu::VertexAttribute; 6] = vertex_attr_array![0 => Uint32, 1 => Uint32, 2 => Uint32x4, 3 => Float32, 5 => Unorm8x4, 6 => Uint16x4];
const POSED: [wgpu::VertexAttribute; 6] = vertex_attr_array![
    0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4
];
const GRID: [wgpu::VertexAttribute; 1] = vertex_attr_array![4 => Float32x3];
const VERTEX: [wgpu::VertexAttribute; 8] = vertex_attr_array![
    0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x3, 6 => Float32x3,
    7 => Float32x4
];
/// With a vertex's, these are all the 16 that WebGL2 allows.
const MODEL: [wgpu::VertexAttribute; 8] = vertex_attr_array![
    8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Float32x4, 12 => Float32x4, 13 => Float32x4,
    14 => Float32x4, 15 => Uint32x3
];
const SPRITE: [wgpu::VertexAttribute; 4] =
    vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Uint32x2];
const OVERLAY: [wgpu::VertexAttribute; 4] =
    vertex_attr_array![0 => Float32x4, 1 => Float32, 2 => Float32x4, 3 => Float32x2];

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Opaque,
    /// Where nothing else has been drawn.
    Backdrop,
    /// Blended over what is there, one side only.
    AdditiveWall,
    /// Blended over what is there, from either side.
    Glow,
    /// Over the finished scene, with no depth and no smoothing.
    Flat,
    /// The same, to one of the bloom's textures.
    Blur,
}

pub struct Pipelines {
    pub frame_layout: wgpu::BindGroupLayout,
    pub level_layout: wgpu::BindGroupLayout,
    pub post_layout: wgpu::BindGroupLayout,
    /// What the scene is drawn in: light of any brightness, or at low quality the picture's own.
    pub scene_format: wgpu::TextureFormat,
    pub samples: u32,
    /// Gathers, halves and merges.
    pub bloom: Option<[wgpu::RenderPipeline; 3]>,
    pub finish: wgpu::RenderPipeline,
    pub copy: wgpu::RenderPipeline,
    pub solid: wgpu::RenderPipeline,
    pub masked: wgpu::RenderPipeline,
    pub additive: wgpu::RenderPipeline,
    pub ids: wgpu::RenderPipeline,
    pub sky: wgpu::RenderPipeline,
    /// The sky, behind all else.
    pub backdrop: wgpu::RenderPipeline,
    /// Each of these three is for a frame that needs no clipping, and then for one that does.
    pub models: [wgpu::RenderPipeline; 2],
    pub billows: [wgpu::RenderPipeline; 2],
    pub glows: [wgpu::RenderPipeline; 2],
    /// Models' depths, from the headlight.
    pub shadow: Option<wgpu::RenderPipeline>,
    pub overlay: wgpu::RenderPipeline,
    maker: Maker,
    pictured: OnceCell<PicturedPipelines>,
}

impl Pipelines {
    pub async fn new(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let (device, features) =
            (&gpu.device, |format| gpu.adapter.get_texture_format_features(format));
        let holds_light =
            features(LIGHT_FORMAT).allowed_usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT);
        let smooths = [LIGHT_FORMAT, DEPTH_FORMAT]
            .iter()
            .all(|&format| features(format).flags.sample_count_supported(SMOOTHING_SAMPLES));
        let quality = quality.min(if !holds_light {
            Quality::Low
        } else if smooths {
            Quality::High
        } else {
            Quality::Medium
        });
        let scene_format = if quality <= Quality::Low { format } else { LIGHT_FORMAT };
        let samples = if quality == Quality::High { SMOOTHING_SAMPLES } else { 1 };
        let [frame_layout, level_layout, post_layout] = layouts(gpu);
        let layout = |groups: &[_]| {
            let descriptor =
                wgpu::PipelineLayoutDescriptor { bind_group_layouts: groups, ..Default::default() };
            device.create_pipeline_layout(&descriptor)
        };
        let in_level = layout(&[Some(&frame_layout), Some(&level_layout)]);
        let with_sources = layout(&[Some(&frame_layout), Some(&post_layout)]);
        let mut modules = Vec::new();
        // The small ones come first, so that a browser has compiled the translator before the large.
        for source in shaders::sources(quality, !format.is_srgb()).into_iter().rev() {
            jobs::checkpoint().await;
            modules.push(module(device, source));
        }
        let [post, overlay, sprites, models, walls] =
            modules.try_into().expect("each source has one");
        let maker = Maker {
            device: device.clone(),
            in_level,
            with_sources,
            format,
            scene_format,
            samples,
            quality,
        };
        let pipeline = async |module,
                              fragment: &str,
                              buffers: &[Option<wgpu::VertexBufferLayout<'_>>],
                              layer| {
            jobs::checkpoint().await;
            let vertex = match layer {
                Layer::Backdrop => "backdrop_vertex",
                _ if fragment.starts_with("plain_") => "plain_vertex",
                _ => "vertex",
            };
            maker.pipeline(module, [vertex, fragment], buffers, layer)
        };
        let [solid, masked, whole, clipped] = match quality {
            Quality::Plain => ["plain_solid", "plain_masked", "plain_whole", "plain_clipped"],
            _ => ["solid", "masked", "whole", "clipped"],
        };
        let patches = patch_buffers();
        let meshes = [
            buffer::<ModelInstance>(VertexStepMode::Instance, &MODEL),
            buffer::<Vertex>(VertexStepMode::Vertex, &VERTEX),
        ];
        let quads = [buffer::<Sprite>(VertexStepMode::Instance, &SPRITE)];
        let glow = |name| pipeline(&sprites, name, &quads, Layer::Glow);
        let blur = |name| pipeline(&post, name, &[], Layer::Blur);
        Self {
            solid: pipeline(&walls, solid, &patches, Layer::Opaque).await,
            masked: pipeline(&walls, masked, &patches, Layer::Opaque).await,
            additive: pipeline(&walls, "additive", &patches, Layer::AdditiveWall).await,
            ids: pipeline(&walls, "ids", &patches, Layer::Opaque).await,
            sky: pipeline(&walls, "sky", &patches, Layer::Opaque).await,
            backdrop: pipeline(&walls, "backdrop", &[], Layer::Backdrop).await,
            shadow: (quality == Quality::High)
                .then(|| shadow_pipeline(gpu, &layout(&[Some(&frame_layout)]), &models, &meshes)),
            models: [
                pipeline(&models, whole, &meshes, Layer::Opaque).await,
                pipeline(&models, clipped, &meshes, Layer::Opaque).await,
            ],
            billows: [glow("billows").await, glow("clipped_billows").await],
            glows: [glow("glows").await, glow("clipped_glows").await],
            overlay: pipeline(
                &overlay,
                "fragment",
                &[buffer::<OverlayInstance>(VertexStepMode::Instance, &OVERLAY)],
                Layer::Flat,
            )
            .await,
            bloom: match quality {
                Quality::Plain | Quality::Low => None,
                _ => Some([blur("gather").await, blur("halve").await, blur("merge").await]),
            },
            finish: pipeline(
                &post,
                if quality > Quality::Low { "finish" } else { "copy" },
                &[],
                Layer::Flat,
            )
            .await,
            copy: pipeline(&post, "copy", &[], Layer::Flat).await,
            scene_format,
            samples,
            post_layout,
            frame_layout,
            level_layout,
            maker,
            pictured: OnceCell::new(),
        }
    }

    /// They are made when they are first needed, since most players never need them.
    pub fn pictured(&self) -> &PicturedPipelines {
        self.pictured.get_or_init(|| {
            let Maker { device, format, quality, .. } = &self.maker;
            let [walls, models] = shaders::pictured_sources(*quality, !format.is_srgb())
                .map(|source| module(device, source));
            let meshes = [
                buffer::<ModelInstance>(VertexStepMode::Instance, &MODEL),
                buffer::<PosedVertex>(VertexStepMode::Vertex, &POSED),
            ];
            let wall =
                |entries| self.maker.pipeline(&walls, entries, &patch_buffers(), Layer::Opaque);
            let pictured = |fragment| wall(["pictured_vertex", fragment]);
            PicturedPipelines {
                lit: ["pictured_solid", "pictured_masked"].map(pictured),
                flat: ["pictured_flat_solid", "pictured_flat_masked"].map(pictured),
                ours_flat: wall(["vertex", "flat_colour"]),
                posed: self.maker.pipeline(
                    &models,
                    ["posed_vertex", "posed"],
                    &meshes,
                    Layer::Opaque,
                ),
            }
        })
    }
}

/// For Descent's own pictures, and for walls with no light.
pub struct PicturedPipelines {
    /// Each of these two is for solid patches, and then for masked ones.
    pub lit: [wgpu::RenderPipeline; 2],
    pub flat: [wgpu::RenderPipeline; 2],
    pub ours_flat: wgpu::RenderPipeline,
    pub posed: wgpu::RenderPipeline,
}

/// What all of one renderer's pipelines have in common.
struct Maker {
    device: wgpu::Device,
    in_level: wgpu::PipelineLayout,
    with_sources: wgpu::PipelineLayout,
    format: wgpu::TextureFormat,
    scene_format: wgpu::TextureFormat,
    samples: u32,
    quality: Quality,
}

impl Maker {
    fn pipeline(
        &self,
        module: &wgpu::ShaderModule,
        [vertex, fragment]: [&str; 2],
        buffers: &[Option<wgpu::VertexBufferLayout<'_>>],
        layer: Layer,
    ) -> wgpu::RenderPipeline {
        let is_in_scene = !matches!(layer, Layer::Flat | Layer::Blur);
        let blend = (layer != Layer::Opaque && !buffers.is_empty())
            .then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(if is_in_scene { &self.in_level } else { &self.with_sources }),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: matches!(layer, Layer::Opaque | Layer::AdditiveWall)
                    .then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: is_in_scene.then(|| depth_test(layer == Layer::Opaque)),
            multisample: wgpu::MultisampleState {
                count: if is_in_scene { self.samples } else { 1 },
                ..Default::default()
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: if layer == Layer::Flat { self.format } else { self.scene_format },
                    blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn module(device: &wgpu::Device, source: String) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

fn patch_buffers() -> [Option<wgpu::VertexBufferLayout<'static>>; 2] {
    [
        buffer::<PatchInstance>(VertexStepMode::Instance, &PATCH),
        buffer::<glam::Vec3>(VertexStepMode::Vertex, &GRID),
    ]
}

fn shadow_pipeline(
    gpu: &Gpu,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    buffers: &[Option<wgpu::VertexBufferLayout>],
) -> wgpu::RenderPipeline {
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("shadow"),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("shadow_vertex"),
            compilation_options: Default::default(),
            buffers,
        },
        primitive: Default::default(),
        depth_stencil: Some(depth_test(true)),
        multisample: Default::default(),
        fragment: None,
        multiview_mask: None,
        cache: None,
    })
}

fn depth_test(writes: bool) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(writes),
        depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

fn buffer<T>(
    step_mode: VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

/// What changes with each frame, what with each level, and what finishes a picture.
fn layouts(gpu: &Gpu) -> [wgpu::BindGroupLayout; 3] {
    let texture = |filterable, view_dimension| BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable },
        view_dimension,
        multisampled: false,
    };
    let table = texture(false, wgpu::TextureViewDimension::D2);
    let picture = texture(true, wgpu::TextureViewDimension::D2);
    let layers = texture(true, wgpu::TextureViewDimension::D2Array);
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let depths = BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Depth,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let comparison = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
    let uniform = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    [
        &[uniform, table][..],
        &[table, layers, layers, layers, sampler, sampler, depths, comparison, layers],
        &[picture, picture, picture, picture, sampler],
    ]
    .map(|types| {
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        };
        let entries: Vec<_> = (0..).zip(types).map(entry).collect();
        gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        })
    })
}

/// Binds resources in order, from binding 0.
pub fn bind<const N: usize>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource; N],
) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}
