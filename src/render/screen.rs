//! A window as a target.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;

use glam::UVec2;
use wgpu::CurrentSurfaceTexture;
use winze_platform::{IS_BROWSER, jobs};
use winze_scene::assets::Picture;
use winze_scene::{Frame, Quality};

use super::governor::Governor;
use super::readback::Readback;
use super::{Gpu, RenderError, Renderer};

/// How frames are to be shown.
#[derive(Clone, Copy, Debug)]
pub struct PresentOptions {
    /// The window's, in pixels.
    pub size: UVec2,
    pub vsync: bool,
    pub low_latency: bool,
    pub render_scale: f32,
    /// With `None`, it and the render scale follow from how long frames take.
    pub quality: Option<Quality>,
    /// How many seconds the last frame took, if it was one of steady play.
    pub last_frame: Option<f32>,
}

pub struct Screen {
    gpu: Gpu,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// False when the surface must be configured before it is drawn to.
    configured: bool,

    renderer: Renderer,
    governor: Governor,
    /// With whether it has been asked for since the last frame.
    photograph: Option<(Readback, bool)>,
    /// A software adapter in a browser has not finished the last frame.
    is_drawing: Arc<AtomicBool>,
}

impl Screen {
    /// OpenGL finds no adapter for a window without its `display`.
    #[cfg(not(target_family = "wasm"))]
    pub fn open(
        display: impl wgpu::wgt::WgpuHasDisplayHandle,
        window: impl Into<wgpu::SurfaceTarget<'static>>,
        quality: Option<Quality>,
    ) -> Result<Self, RenderError> {
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)),
        );
        jobs::block_on(Self::with_instance(&instance, window.into(), quality))
    }

    /// With WebGPU where there is one, and otherwise WebGL2.
    #[cfg(target_family = "wasm")]
    pub async fn open(
        canvas: web_sys::HtmlCanvasElement,
        quality: Option<Quality>,
    ) -> Result<Self, RenderError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        Self::with_instance(&instance, wgpu::SurfaceTarget::Canvas(canvas), quality).await
    }

    async fn with_instance(
        instance: &wgpu::Instance,
        window: wgpu::SurfaceTarget<'static>,
        quality: Option<Quality>,
    ) -> Result<Self, RenderError> {
        let surface = instance
            .create_surface(window)
            .map_err(|cause| RenderError::NoAdapter.because(cause))?;
        let gpu = Gpu::open(instance, Some(&surface)).await?;
        let config = surface.get_default_config(&gpu.adapter, 1, 1);
        let mut config = config.ok_or(RenderError::Unable("draw to this window"))?;
        let quality = quality.unwrap_or(gpu.default_quality());
        let format = choose_format(&gpu, &surface, &mut config, quality);
        let renderer = Renderer::new(&gpu, format, quality).await?;
        Ok(Self {
            governor: Governor::new(gpu.default_quality()),
            gpu,
            surface,
            config,
            configured: false,
            renderer,
            photograph: None,
            is_drawing: Arc::default(),
        })
    }

    /// Shows a frame; false if the window cannot take one just now. After an error, this screen
    /// is of no more use, but a new one may work.
    pub fn present(
        &mut self,
        frame: &Frame,
        options: PresentOptions,
        on_drawn: impl FnOnce(),
    ) -> Result<bool, RenderError> {
        self.photograph.take_if(|(_, is_wanted)| !std::mem::take(is_wanted));
        // A browser lets frames pile up, and then holds the page in whichever call has to wait for them.
        if IS_BROWSER {
            self.gpu.poll(wgpu::PollType::Poll)?;
            if self.photograph.is_some() || self.is_drawing.load(Ordering::Relaxed) {
                return self.gpu.check().map(|()| false);
            }
        }
        if options.size != UVec2::new(self.config.width, self.config.height) {
            self.governor.forget();
        }
        match options.last_frame.filter(|_| options.quality.is_none()) {
            Some(seconds) => self.governor.note(seconds, options.vsync),
            None => self.governor.note_break(),
        }
        let (quality, scale) =
            options.quality.map_or(self.governor.choice(), |quality| (quality, 1.0));
        if quality != self.renderer.quality {
            let format = choose_format(&self.gpu, &self.surface, &mut self.config, quality);
            self.renderer = jobs::block_on(Renderer::new(&self.gpu, format, quality))?;
            self.configured = false;
        }
        let mode = if options.vsync {
            wgpu::PresentMode::AutoVsync
        } else {
            wgpu::PresentMode::AutoNoVsync
        };
        let (config, size) = (&mut self.config, options.size);
        let latency = frame_latency(self.gpu.is_software(), options.low_latency);
        if !self.configured
            || (size.x, size.y, mode) != (config.width, config.height, config.present_mode)
            || latency != config.desired_maximum_frame_latency
        {
            self.gpu.check_size("a window of this size", size)?;
            (config.width, config.height, config.present_mode) = (size.x, size.y, mode);
            config.desired_maximum_frame_latency = latency;
            self.surface.configure(&self.gpu.device, config);
            self.gpu.check()?;
        }
        let current = self.gpu.catch_device_loss(|| self.surface.get_current_texture())?;
        self.configured = !matches!(
            current,
            CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated
        );
        match current {
            CurrentSurfaceTexture::Success(target) | CurrentSurfaceTexture::Suboptimal(target) => {
                self.renderer.draw(frame, &target.texture, options.render_scale * scale)?;
                on_drawn();
                self.gpu.queue.present(target);
                if IS_BROWSER && self.gpu.is_software() {
                    let is_drawing = Arc::clone(&self.is_drawing);
                    is_drawing.store(true, Ordering::Relaxed);
                    self.gpu
                        .queue
                        .on_submitted_work_done(move || is_drawing.store(false, Ordering::Relaxed));
                }
                self.gpu.check().map(|()| true)
            }
            CurrentSurfaceTexture::Lost => Err(RenderError::Lost),
            _ => self.gpu.check().map(|()| false),
        }
    }

    /// Draws a frame that is not shown. While that is pending, ask again before each [`present`](Self::present).
    pub fn photograph(&mut self, frame: &Frame, size: UVec2) -> Poll<Result<Picture, RenderError>> {
        let readback = match self.photograph.take() {
            Some((readback, _)) if readback.size == size => readback,
            _ => {
                let target = self.renderer.make_target(size)?;
                self.renderer.draw(frame, &target, 1.0)?;
                Readback::start(&self.gpu, &target)?
            }
        };
        let picture = readback.poll(&self.gpu);
        self.photograph = picture.is_pending().then_some((readback, true));
        picture
    }
}

/// Sets the surface's format, and gives the one that it is drawn to as.
fn choose_format(
    gpu: &Gpu,
    surface: &wgpu::Surface,
    config: &mut wgpu::SurfaceConfiguration,
    quality: Quality,
) -> wgpu::TextureFormat {
    let (formats, wants_srgb) =
        (surface.get_capabilities(&gpu.adapter).formats, !quality.encodes_itself());
    let merit = |format: &wgpu::TextureFormat| {
        (format.add_srgb_suffix().is_srgb(), format.is_srgb() == wants_srgb)
    };
    config.format = formats.into_iter().rev().max_by_key(merit).unwrap_or(config.format);
    // WebGPU's canvas is never sRGB, but may be viewed so. Light is then blended as it is elsewhere.
    let abilities = gpu.adapter.get_downlevel_capabilities().flags;
    let has_views = abilities.contains(wgpu::DownlevelFlags::SURFACE_VIEW_FORMATS);
    let format =
        if has_views && wants_srgb { config.format.add_srgb_suffix() } else { config.format };
    config.view_formats = Vec::from_iter((format != config.format).then_some(format));
    format
}

/// How many frames may be under way. With one, the processor and the GPU take turns, which halves
/// the rate when the two together are just over budget. A software adapter has nothing to overlap.
fn frame_latency(is_software: bool, low_latency: bool) -> u32 {
    if is_software || low_latency { 1 } else { 2 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_graphics_card_works_on_one_frame_while_the_next_is_made_unless_told_not_to() {
        let cases = [(false, false), (false, true), (true, false)];
        assert_eq!(cases.map(|(is_software, low)| frame_latency(is_software, low)), [2, 1, 1]);
    }
}
