//! A level's scenery on the GPU.

use std::sync::Arc;

use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{TextureFormat, TextureUsages};
use winze_scene::Quality;
use winze_scene::assets::Scenery;
use winze_scene::assets::descent::Atlas;

use super::materials::Materials;
use super::meshes::MeshBuffer;
use super::pipelines::{Pipelines, bind};
use super::shadow_map::ShadowMap;
use super::upload::{self, Table};
use super::{Gpu, RenderError};

const ANISOTROPY: [u16; 4] = [1, 1, 4, 16];

pub struct GpuLevel {
    scenery: Arc<Scenery>,
    patches: Table,
    lightmap: wgpu::TextureView,
    sheets: wgpu::TextureView,
    pub materials: Materials,
    pub meshes: MeshBuffer,
}

impl GpuLevel {
    pub fn new(
        gpu: &Gpu,
        scenery: &Arc<Scenery>,
        materials: Materials,
    ) -> Result<Self, RenderError> {
        let cells = bytemuck::cast_slice(&scenery.patches);
        let patches = Table::with_room_for(gpu, "this level's geometry", cells.len())?;
        patches.write(gpu, cells);
        let light = &scenery.lightmap;
        gpu.check_size("this level's light", light.size)?;
        let mut descriptor =
            upload::describe(light.size, TextureFormat::Rgba8Unorm, TextureUsages::TEXTURE_BINDING);
        descriptor.size.depth_or_array_layers = 2;
        let lightmap = upload::texture(gpu, &descriptor, light.texels.as_flattened());
        Ok(Self {
            scenery: Arc::clone(scenery),
            patches,
            lightmap: lightmap.create_view(&Default::default()),
            sheets: sheets(gpu, scenery.assets.descent.as_ref().map(|descent| &descent.atlas)),
            materials,
            meshes: MeshBuffer::new(gpu, &scenery.assets.meshes),
        })
    }

    pub fn is_of(&self, scenery: &Arc<Scenery>) -> bool {
        Arc::ptr_eq(&self.scenery, scenery)
    }

    pub fn bind(
        &self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        shadow_map: &ShadowMap,
        quality: Quality,
    ) -> wgpu::BindGroup {
        let tiling = wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mipmap_filter: match quality {
                Quality::Plain => wgpu::MipmapFilterMode::Nearest,
                _ => wgpu::MipmapFilterMode::Linear,
            },
            // Mesa's software drivers take several times as long with it, and blur no less.
            anisotropy_clamp: if gpu.is_software() { 1 } else { ANISOTROPY[quality as usize] },
            ..upload::smoothing()
        };
        let [tiling, smoothing] =
            [tiling, upload::smoothing()].map(|sampler| gpu.device.create_sampler(&sampler));
        let [surfaces, finishes] = self.materials.views();
        let resources = [
            TextureView(&self.patches.view),
            TextureView(&self.lightmap),
            TextureView(&surfaces),
            TextureView(&finishes),
            Sampler(&tiling),
            Sampler(&smoothing),
            TextureView(&shadow_map.view),
            Sampler(&shadow_map.sampler),
            TextureView(&self.sheets),
        ];
        bind(gpu, &pipelines.level_layout, resources)
    }
}

/// With no atlas, something must be bound all the same.
fn sheets(gpu: &Gpu, atlas: Option<&Atlas>) -> wgpu::TextureView {
    let (side, levels) = if atlas.is_some() { (Atlas::SIDE, Atlas::LEVELS) } else { (1, 1) };
    let sheets = atlas.map_or(&[][..], |atlas| &atlas.sheets);
    let array = upload::array(gpu, side, levels, sheets.len());
    for (layer, texels) in sheets.iter().enumerate() {
        upload::write_layer(gpu, &array, layer, texels.as_flattened());
    }
    array.create_view(&Default::default())
}
