//! Draws frames with wgpu, to a window or offscreen. It knows nothing of the game.

mod governor;
mod gpu;
mod level;
mod materials;
mod meshes;
mod offscreen;
mod overlay;
mod panels;
#[cfg(test)]
mod pictured_tests;
mod pipelines;
mod post;
mod readback;
mod renderer;
mod screen;
mod shaders;
mod shadow_map;
mod upload;

pub use gpu::{Gpu, RenderError};
pub use offscreen::Offscreen;

use renderer::Renderer;

pub use screen::{PresentOptions, Screen};
