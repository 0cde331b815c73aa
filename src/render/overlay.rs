//! Turns the HUD and the menus into instances, and keeps their glyphs in an atlas.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;
use winze_scene::{GlyphImage, OverlayItem};

use super::pipelines::Pipelines;
use super::{Gpu, post, upload};

/// The atlas is square, and doubles when it cannot hold one frame's glyphs.
const FIRST_SIDE: u32 = 512;
/// Radii that stand for the other shapes, as in `shaders/overlay.wgsl`.
const RECTANGLE: f32 = -1.0;
const GLYPH: f32 = -2.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct OverlayInstance {
    /// A line's ends, or two corners.
    ends: [Vec2; 2],
    radius: f32,
    colour: [f32; 4],
    /// A glyph's top left corner in the atlas.
    texel: Vec2,
}

/// Glyphs lie side by side on shelves.
pub struct Atlas {
    texture: wgpu::Texture,
    pub group: wgpu::BindGroup,
    /// By the address of the image, which is held so that no other gets that address.
    places: FxHashMap<usize, (UVec2, Arc<GlyphImage>)>,
    next: UVec2,
    shelf_height: u32,
}

impl Atlas {
    pub fn new(gpu: &Gpu, pipelines: &Pipelines) -> Self {
        Self::with_side(gpu, pipelines, FIRST_SIDE)
    }

    fn with_side(gpu: &Gpu, pipelines: &Pipelines, side: u32) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let descriptor = upload::describe(UVec2::splat(side), wgpu::TextureFormat::R8Unorm, usage);
        let texture = gpu.device.create_texture(&descriptor);
        let group =
            post::bind_sources(gpu, pipelines, &[&texture.create_view(&Default::default())]);
        Self { texture, group, places: Default::default(), next: UVec2::ZERO, shelf_height: 0 }
    }

    /// When the atlas is full it starts again empty, and if that is not enough, larger.
    pub fn instances(
        &mut self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        items: &[OverlayItem],
    ) -> Vec<OverlayInstance> {
        let mut side = self.texture.width();
        loop {
            let instances: Vec<_> =
                items.iter().filter_map(|item| self.instance(gpu, item)).collect();
            if instances.len() == items.len() || side > gpu.device.limits().max_texture_dimension_2d
            {
                return instances;
            }
            *self = Self::with_side(gpu, pipelines, side);
            side *= 2;
        }
    }

    /// `None` for a glyph that there is no room for.
    fn instance(&mut self, gpu: &Gpu, item: &OverlayItem) -> Option<OverlayInstance> {
        let (ends, radius, colour, texel) = match *item {
            OverlayItem::Line { ends, radius, colour } => (ends, radius, colour, UVec2::ZERO),
            OverlayItem::Rectangle { corners, colour } => (corners, RECTANGLE, colour, UVec2::ZERO),
            OverlayItem::Glyph { origin, ref image, colour } => {
                let corner = origin + image.offset.as_vec2();
                ([corner, corner + image.size.as_vec2()], GLYPH, colour, self.place(gpu, image)?)
            }
        };
        Some(OverlayInstance { ends, radius, colour: colour.into(), texel: texel.as_vec2() })
    }

    fn place(&mut self, gpu: &Gpu, image: &Arc<GlyphImage>) -> Option<UVec2> {
        let (address, size, side) = (Arc::as_ptr(image).addr(), image.size, self.texture.width());
        if let Some(&(place, _)) = self.places.get(&address) {
            return Some(place);
        }
        if self.next.x + size.x > side {
            (self.next, self.shelf_height) = (UVec2::new(0, self.next.y + self.shelf_height), 0);
        }
        let place = self.next;
        if (place + size).max_element() > side {
            return None;
        }
        (self.next.x, self.shelf_height) = (place.x + size.x, self.shelf_height.max(size.y));
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: place.x, y: place.y, z: 0 },
                ..self.texture.as_image_copy()
            },
            &image.coverage,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size.x), ..Default::default() },
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        );
        self.places.insert(address, (place, Arc::clone(image)));
        Some(place)
    }
}

#[cfg(test)]
mod tests {
    use glam::{IVec2, Vec4};
    use winze_scene::{Frame, Quality};

    use super::*;
    use crate::Offscreen;

    #[test]
    fn each_glyph_is_drawn_from_its_own_image_though_the_atlas_fills_and_grows() {
        const SIDE: u32 = 200;
        let gpu = Gpu::headless().unwrap();
        let mut target = Offscreen::new(&gpu, UVec2::new(16, 1), Quality::Low).unwrap();
        for count in [3, 3, 16, 2] {
            // Each has one pixel of ink, and each further to the right.
            let glyph = |index: usize| {
                let mut coverage = vec![0; (SIDE * SIDE) as usize];
                coverage[index] = 255;
                let image = GlyphImage { offset: IVec2::ZERO, size: UVec2::splat(SIDE), coverage };
                OverlayItem::Glyph { origin: Vec2::ZERO, image: image.into(), colour: Vec4::ONE }
            };
            target
                .draw(&Frame { overlay: (0..count).map(glyph).collect(), ..Frame::default() })
                .unwrap();
            let inked = target.picture().unwrap().pixels.into_iter().map(|pixel| pixel == [255; 3]);
            assert!(inked.eq((0..16).map(|index| index < count)), "{count} glyphs");
        }
    }
}
