//! Draws a [`Frame`]: the scene, post-processing, and the overlay.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3, Vec4};
use winze_scene::assets::Scenery;
use winze_scene::assets::textures::Fineness;
use winze_scene::{Frame, Inset, Light, MAX_LIGHTS, Quality, Shading};
use winze_world::Camera;

use super::level::GpuLevel;
use super::materials::Materials;
use super::meshes::{MeshBuffer, PatchGrids};
use super::overlay::Atlas;
use super::panels::PanelPainter;
use super::pipelines::{Pipelines, bind};
use super::post::{self, Targets};
use super::shadow_map::ShadowMap;
use super::upload::{self, Batch, Stream, Table};
use super::{Gpu, RenderError};

/// What shows between the tunnels from the bird's eye, in linear light.
const VOID: wgpu::Color = wgpu::Color { r: 0.004, g: 0.006, b: 0.011, a: 1.0 };
/// The vertices of two triangles.
const QUAD: Range<u32> = 0..6;
const LIGHTS_SIZE: u64 = size_of::<[Light; MAX_LIGHTS]>() as u64;

/// The layout matches `shaders/common.wgsl`, where the lights, scorch marks and casters follow.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Globals {
    projection: [Vec4; 3],
    eye: Vec3,
    near: f32,
    size: Vec2,
    seconds: f32,
    clip_margin: f32,
    fullbright: f32,
    bulge: f32,
    window: Vec2,
    haze: Vec3,
    exposure: f32,
    lamplight: f32,
    gloom: f32,
    smoothing: f32,
    clarity: f32,
    headlight: Vec3,
    headlight_power: f32,
    beam: [Vec4; 3],
    up: Vec4,
}

/// The geometry that each instance of a draw call has.
enum Shape<'a> {
    /// A range of the grids' indices.
    Patch(Range<u32>),
    /// A range of the models' vertices.
    Model {
        buffer: &'a wgpu::Buffer,
        vertices: Range<u32>,
        casts_shadow: bool,
    },
    Quad,
}

pub struct Renderer {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    /// The quality that was asked for.
    pub quality: Quality,
    /// Whether a frame waits for the finest textures, or does with coarser ones until they are painted.
    pub waits_for_textures: bool,
    pipelines: Pipelines,
    globals: wgpu::Buffer,
    clip_lines: Table,
    frame_group: wgpu::BindGroup,
    level: Option<GpuLevel>,
    level_group: Option<wgpu::BindGroup>,
    grids: PatchGrids,
    shadow_map: ShadowMap,
    stream: Stream,
    atlas: Atlas,
    panels: Option<PanelPainter>,
    /// With the size of the picture that they are for.
    targets: Option<(Targets, UVec2)>,
}

impl Renderer {
    pub(super) async fn new(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        quality: Quality,
    ) -> Result<Self, RenderError> {
        let pipelines = Pipelines::new(gpu, format, quality).await;
        let globals = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("globals"),
            size: size_of::<Globals>() as u64
                + 2 * LIGHTS_SIZE
                + size_of::<[Vec4; MAX_LIGHTS]>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let (clip_lines, frame_group) = frame_bindings(gpu, &pipelines, &globals, 1)?;
        gpu.check()?;
        Ok(Self {
            gpu: gpu.clone(),
            format,
            quality,
            waits_for_textures: false,
            atlas: Atlas::new(gpu, &pipelines),
            shadow_map: ShadowMap::new(gpu, &pipelines),
            pipelines,
            globals,
            clip_lines,
            frame_group,
            level: None,
            level_group: None,
            grids: PatchGrids::new(gpu, quality),
            stream: Stream::new(gpu),
            targets: None,
            panels: None,
        })
    }

    /// A texture to draw to and read back.
    pub(super) fn make_target(&self, size: UVec2) -> Result<wgpu::Texture, RenderError> {
        self.gpu.check_size("a picture of this size", size)?;
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        Ok(self.gpu.device.create_texture(&upload::describe(size, self.format, usage)))
    }

    /// Makes the textures for a scene of `size` in a picture of the size `window`, unless it has them.
    pub(super) fn prepare_targets(
        &mut self,
        size: UVec2,
        window: UVec2,
    ) -> Result<(), RenderError> {
        self.targets.take_if(|(targets, made_for)| (targets.size, *made_for) != (size, window));
        self.targets.get_or_insert_with(|| {
            (Targets::new(&self.gpu, &self.pipelines, size, size != window), window)
        });
        self.gpu.check()
    }

    fn prepare_level(&mut self, scenery: &Arc<Scenery>) -> Result<(), RenderError> {
        let (level, is_changed) = match self.level.take() {
            Some(mut level) if level.is_of(scenery) => {
                let is_finer = level.materials.refine(&self.gpu);
                (level, is_finer)
            }
            old => {
                let wanted =
                    if self.quality <= Quality::Low { Fineness::Coarse } else { Fineness::Fine };
                let kept = old.map(|old| old.materials).filter(|materials| materials.suit(scenery));
                let materials = kept.unwrap_or_else(|| {
                    Materials::new(&self.gpu, scenery, wanted, self.waits_for_textures)
                });
                (GpuLevel::new(&self.gpu, scenery, materials)?, true)
            }
        };
        if is_changed {
            self.level_group =
                Some(level.bind(&self.gpu, &self.pipelines, &self.shadow_map, self.quality));
        }
        self.level = Some(level);
        Ok(())
    }

    /// Submits a frame, whose scene is `scale` times the target's size, and returns how many draw
    /// calls it took.
    pub(super) fn draw(
        &mut self,
        frame: &Frame,
        target: &wgpu::Texture,
        scale: f32,
    ) -> Result<usize, RenderError> {
        let (commands, calls) = self.record(frame, target, scale)?;
        self.gpu.queue.submit([commands]);
        self.gpu.check().map(|()| calls)
    }

    /// All of that but the submitting.
    pub(super) fn record(
        &mut self,
        frame: &Frame,
        target: &wgpu::Texture,
        scale: f32,
    ) -> Result<(wgpu::CommandBuffer, usize), RenderError> {
        self.gpu.check()?;
        if let Some(scenery) = &frame.scenery {
            self.prepare_level(scenery)?;
        }
        let window = UVec2::new(target.width(), target.height());
        let largest = UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d);
        let size = (window.as_vec2() * scale).round().as_uvec2().clamp(UVec2::ONE, largest);
        self.write_frame(frame, size, window)?;
        self.prepare_targets(size, window)?;
        let inset =
            frame.inset.as_ref().and_then(|inset| Some((inset, self.upload_inset(inset, window)?)));

        let meshes = self.level.as_ref().map(|level| &level.meshes);
        let draws = list_draws(frame, &self.pipelines, &self.grids, meshes, &mut self.stream);
        let overlay =
            self.stream.add(&self.atlas.instances(&self.gpu, &self.pipelines, &frame.overlay));
        self.stream.flush(&self.gpu);

        let (targets, _) = self.targets.as_ref().expect("they have just been prepared");
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let picture = target.create_view(&wgpu::TextureViewDescriptor {
            format: Some(self.format),
            ..Default::default()
        });
        let clear = if matches!(frame.shading, Shading::Ids | Shading::Flat) {
            wgpu::Color::BLACK
        } else {
            VOID
        };
        let shadow_calls = self.draw_shadows(frame, &mut encoder, &draws);
        self.draw_scene(frame, &mut targets.begin_scene(&mut encoder, &picture, clear), &draws);

        let mut pass = targets.finish(&mut encoder, &self.pipelines, &self.frame_group, &picture);
        if overlay.count > 0 {
            pass.set_pipeline(&self.pipelines.overlay);
            pass.set_bind_group(1, &self.atlas.group, &[]);
            pass.set_vertex_buffer(0, self.stream.slice(overlay));
            pass.draw(QUAD, 0..overlay.count);
        }
        if let Some((Inset { corner, size, .. }, source)) = &inset {
            pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
            post::fill(&mut pass, &self.pipelines.copy, source);
        }
        drop(pass);
        if let Some(panels) = &frame.panels {
            let painter =
                self.panels.get_or_insert_with(|| PanelPainter::new(&self.gpu, self.format));
            painter.draw(&self.gpu, &mut encoder, &picture, window, panels);
        }

        let calls = draws.len()
            + shadow_calls
            + usize::from(frame.is_outdoors)
            + targets.draw_calls()
            + usize::from(overlay.count > 0)
            + usize::from(inset.is_some());
        Ok((encoder.finish(), calls))
    }

    /// Returns how many draw calls it took.
    fn draw_shadows(
        &self,
        frame: &Frame,
        encoder: &mut wgpu::CommandEncoder,
        draws: &[Draw],
    ) -> usize {
        let Some(pipeline) = self.pipelines.shadow.as_ref().filter(|_| frame.headlight.is_some())
        else {
            return 0;
        };
        let (mut pass, mut calls) = (self.shadow_map.begin(encoder), 0);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.frame_group, &[]);
        for (_, shape, batch) in draws {
            if let Shape::Model { buffer, vertices, casts_shadow: true } = shape {
                pass.set_vertex_buffer(0, self.stream.slice(*batch));
                pass.set_vertex_buffer(1, buffer.slice(..));
                pass.draw(vertices.clone(), 0..batch.count);
                calls += 1;
            }
        }
        calls
    }

    fn draw_scene(&self, frame: &Frame, pass: &mut wgpu::RenderPass, draws: &[Draw]) {
        pass.set_bind_group(0, &self.frame_group, &[]);
        pass.set_bind_group(1, self.level_group.as_ref(), &[]);
        pass.set_index_buffer(self.grids.indices.slice(..), wgpu::IndexFormat::Uint16);
        if frame.is_outdoors {
            pass.set_pipeline(&self.pipelines.backdrop);
            pass.draw(0..3, 0..1);
        }
        for (pipeline, shape, batch) in draws {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, self.stream.slice(*batch));
            match shape {
                Shape::Patch(indices) => {
                    pass.set_vertex_buffer(1, self.grids.points.slice(..));
                    pass.draw_indexed(indices.clone(), 0, 0..batch.count);
                }
                Shape::Model { buffer, vertices, .. } => {
                    pass.set_vertex_buffer(1, buffer.slice(..));
                    pass.draw(vertices.clone(), 0..batch.count);
                }
                Shape::Quad => pass.draw(QUAD, 0..batch.count),
            }
        }
    }

    /// `None` if it does not lie within the window.
    fn upload_inset(&self, inset: &Inset, window: UVec2) -> Option<wgpu::BindGroup> {
        let fits = inset.corner.min_element() >= 0.0
            && inset.size.min_element() >= 1.0
            && (inset.corner + inset.size).cmple(window.as_vec2()).all();
        let format = if self.format.is_srgb() {
            wgpu::TextureFormat::Rgba8UnormSrgb
        } else {
            wgpu::TextureFormat::Rgba8Unorm
        };
        let descriptor =
            upload::describe(inset.picture.size, format, wgpu::TextureUsages::TEXTURE_BINDING);
        let bytes: Vec<u8> =
            inset.picture.pixels.iter().flat_map(|&[r, g, b]| [r, g, b, 255]).collect();
        let view = fits.then(|| {
            upload::texture(&self.gpu, &descriptor, &bytes).create_view(&Default::default())
        })?;
        Some(post::bind_sources(&self.gpu, &self.pipelines, &[&view]))
    }

    fn write_frame(
        &mut self,
        frame: &Frame,
        size: UVec2,
        window: UVec2,
    ) -> Result<(), RenderError> {
        if frame.clip_lines.len() > self.clip_lines.capacity() {
            let room = frame.clip_lines.len() * 2;
            (self.clip_lines, self.frame_group) =
                frame_bindings(&self.gpu, &self.pipelines, &self.globals, room)?;
        }
        self.clip_lines.write(&self.gpu, &frame.clip_lines);

        // Without a margin, rounding would open cracks along a window's edges. With smoothing, it
        // must reach the furthest sample from a pixel's centre.
        let margin_in_pixels = if self.pipelines.samples > 1 { 0.5 } else { 0.02 };
        let columns =
            |camera: Camera| [0, 1, 2].map(|column| camera.projection().col(column).extend(0.0));
        let (beam, headlight_power) = frame.headlight.unwrap_or((frame.camera, 0.0));
        let globals = Globals {
            projection: columns(frame.camera),
            headlight: beam.place.at - frame.camera.place.at,
            headlight_power,
            beam: columns(beam),
            up: (frame.camera.orientation * Vec3::Y).extend(0.0),
            eye: frame.camera.place.at,
            near: frame.near,
            size: size.as_vec2(),
            seconds: frame.seconds,
            clip_margin: margin_in_pixels * 2.0 / size.min_element() as f32,
            fullbright: f32::from(frame.shading == Shading::Fullbright),
            bulge: frame.bulge,
            lamplight: frame.lamplight,
            gloom: frame.gloom,
            smoothing: f32::from(frame.smooths_pictures),
            clarity: f32::from(matches!(frame.shading, Shading::Fullbright | Shading::Lamplit)),
            window: window.as_vec2(),
            haze: frame.haze,
            exposure: frame.brightness * frame.adaptation,
        };
        let write =
            |offset, bytes: &[u8]| self.gpu.queue.write_buffer(&self.globals, offset, bytes);
        write(0, bytemuck::bytes_of(&globals));
        write(size_of::<Globals>() as u64, bytemuck::cast_slice(&frame.lights));
        write(size_of::<Globals>() as u64 + LIGHTS_SIZE, bytemuck::cast_slice(&frame.scorches));
        write(size_of::<Globals>() as u64 + 2 * LIGHTS_SIZE, bytemuck::cast_slice(&frame.casters));
        Ok(())
    }
}

type Draw<'a> = (&'a wgpu::RenderPipeline, Shape<'a>, Batch);

/// Models come first, because they hide wall that then need not be shaded.
fn list_draws<'a>(
    frame: &Frame,
    pipelines: &'a Pipelines,
    grids: &PatchGrids,
    meshes: Option<&'a MeshBuffer>,
    stream: &mut Stream,
) -> Vec<Draw<'a>> {
    // The first line stands for no clipping.
    let (mut draws, clipping) = (Vec::new(), usize::from(frame.clip_lines.len() > 1));
    if let Some(meshes) = meshes {
        let instances = |mesh| {
            frame.models.iter().filter(move |(own, _)| *own == mesh).map(|(_, instance)| instance)
        };
        for &(mesh, ref vertices, casts_shadow) in &meshes.ranges {
            let shape =
                Shape::Model { buffer: &meshes.vertices, vertices: vertices.clone(), casts_shadow };
            draws.push((&pipelines.models[clipping], shape, stream.add(instances(mesh))));
        }
        for (mesh, vertices) in &meshes.posed_ranges {
            let shape = Shape::Model {
                buffer: &meshes.posed,
                vertices: vertices.clone(),
                casts_shadow: false,
            };
            draws.push((&pipelines.pictured().posed, shape, stream.add(instances(*mesh))));
        }
    }
    let passes = [(&pipelines.solid, &frame.solid), (&pipelines.masked, &frame.masked)];
    for (pass, (pipeline, patches)) in passes.into_iter().enumerate() {
        let pipeline = match frame.shading {
            Shading::Ids => &pipelines.ids,
            Shading::Flat => &pipelines.pictured().ours_flat,
            _ => pipeline,
        };
        draws.push((pipeline, Shape::Patch(grids.flat.clone()), stream.add(&patches.flat)));
        draws.push((pipeline, Shape::Patch(grids.faceted.clone()), stream.add(&patches.faceted)));
        if !patches.pictured.is_empty() {
            let all = pipelines.pictured();
            let pipeline =
                if frame.shading == Shading::Flat { &all.flat[pass] } else { &all.lit[pass] };
            draws.push((pipeline, Shape::Patch(grids.flat.clone()), stream.add(&patches.pictured)));
        }
    }
    draws.push((&pipelines.sky, Shape::Patch(grids.flat.clone()), stream.add(&frame.sky)));
    draws.push((
        &pipelines.additive,
        Shape::Patch(grids.flat.clone()),
        stream.add(&frame.additive),
    ));
    draws.push((
        &pipelines.billows[clipping],
        Shape::Quad,
        stream.add(frame.smoke.iter().chain(&frame.fire)),
    ));
    draws.push((&pipelines.glows[clipping], Shape::Quad, stream.add(&frame.sprites)));
    draws.retain(|(.., batch)| batch.count > 0);
    draws
}

fn frame_bindings(
    gpu: &Gpu,
    pipelines: &Pipelines,
    globals: &wgpu::Buffer,
    clip_lines: usize,
) -> Result<(Table, wgpu::BindGroup), RenderError> {
    let table = Table::with_room_for(gpu, "this view's clipping", clip_lines)?;
    let resources = [globals.as_entire_binding(), wgpu::BindingResource::TextureView(&table.view)];
    let group = bind(gpu, &pipelines.frame_layout, resources);
    Ok((table, group))
}
