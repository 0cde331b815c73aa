//! Draws the editor's panels over the finished picture.

use std::sync::Arc;

use egui::epaint::ImageDelta;
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use glam::UVec2;
use winze_scene::{Panels, Textures};

use super::Gpu;

pub struct PanelPainter {
    renderer: Renderer,
    /// Those that the renderer has.
    textures: Textures,
}

impl PanelPainter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            renderer: Renderer::new(&gpu.device, format, RendererOptions::default()),
            textures: Textures::new(),
        }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        picture: &wgpu::TextureView,
        size: UVec2,
        panels: &Panels,
    ) {
        for id in self.textures.keys().filter(|id| !panels.textures.contains_key(id)) {
            self.renderer.free_texture(id);
        }
        for (&id, (image, options)) in &panels.textures {
            if !self.textures.get(&id).is_some_and(|(old, _)| Arc::ptr_eq(old, image)) {
                let whole = ImageDelta::full(Arc::clone(image), *options);
                self.renderer.update_texture(&gpu.device, &gpu.queue, id, &whole);
            }
        }
        self.textures.clone_from(&panels.textures);
        let screen = ScreenDescriptor {
            size_in_pixels: size.into(),
            pixels_per_point: panels.pixels_per_point,
        };
        self.renderer.update_buffers(&gpu.device, &gpu.queue, encoder, &panels.shapes, &screen);
        self.renderer.render(
            &mut super::post::begin_over(encoder, picture, None).forget_lifetime(),
            &panels.shapes,
            &screen,
        );
    }
}
