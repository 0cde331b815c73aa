//! Finds an adapter and opens a device on it.

use std::fmt::Display;
use std::sync::{Arc, OnceLock};

use glam::UVec2;
use winze_platform::{diagnostics, jobs};
use winze_scene::Quality;

use super::readback;

#[derive(Clone, Debug, thiserror::Error)]
pub enum RenderError {
    #[error(
        "no graphics adapter was found{}. Winze needs a Vulkan, OpenGL, Metal or Direct3D 12 driver; \
         Mesa's software one will do",
        backend_hint()
    )]
    NoAdapter,
    #[error("the graphics adapter cannot {0}. A newer driver may help")]
    Unable(&'static str),
    #[error("the graphics adapter has run out of memory. Try a smaller size or a lower quality")]
    OutOfMemory,
    #[error("the graphics adapter has stopped answering")]
    Lost,
    #[error(
        "the graphics adapter has refused to draw, through a fault in Winze or in its driver. \
         The log has the details for a bug report, and WINZE_LOG=warn prints them"
    )]
    Refused,
    #[error("{what} needs a texture {needed} across, and this graphics adapter allows {allowed}")]
    TooLarge { what: &'static str, needed: u32, allowed: u32 },
    #[error(
        "a picture of {}x{} is too large for this graphics adapter. Try a smaller size or a lower quality",
        .0.x, .0.y
    )]
    PictureTooLarge(UVec2),
    #[error(
        "a picture of {}x{} is too large: this graphics adapter can hand back at most {most} million pixels",
        .size.x, .size.y
    )]
    TooManyPixels { size: UVec2, most: u64 },
}

fn backend_hint() -> String {
    let backend = std::env::var("WGPU_BACKEND");
    backend.map_or_else(|_| String::new(), |only| format!(" (WGPU_BACKEND allows only {only:?})"))
}

impl RenderError {
    /// `cause` is in wgpu's words, which mean nothing to a player.
    pub(super) fn because(self, cause: impl Display) -> Self {
        match self {
            Self::NoAdapter => tracing::warn!("wgpu: {cause}"),
            _ => tracing::error!("wgpu: {cause}"),
        }
        self
    }
}

#[derive(Clone)]
pub struct Gpu {
    pub(super) adapter: wgpu::Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// The first error that the device reported. Left to itself, wgpu would panic.
    fault: Arc<OnceLock<RenderError>>,
}

impl Gpu {
    /// A device with no window. `WGPU_BACKEND` chooses the backend.
    pub fn headless() -> Result<Self, RenderError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        jobs::block_on(Self::open(&wgpu::Instance::new(descriptor), None))
    }

    pub(super) async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, RenderError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        jobs::checkpoint().await;
        let adapter = instance.request_adapter(&options).await;
        let adapter = adapter.map_err(|cause| RenderError::NoAdapter.because(cause))?;
        jobs::checkpoint().await;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                .using_resolution(adapter.limits()),
            ..Default::default()
        };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .map_err(|cause| RenderError::Unable("do all that Winze needs").because(cause))?;
        let fault = Arc::new(OnceLock::new());
        let first_fault = Arc::clone(&fault);
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            let is_memory = matches!(error, wgpu::Error::OutOfMemory { .. });
            let fault = if is_memory { RenderError::OutOfMemory } else { RenderError::Refused };
            first_fault.get_or_init(|| fault.because(error));
        }));
        let first_fault = Arc::clone(&fault);
        device.set_device_lost_callback(move |_, message| {
            first_fault.get_or_init(|| RenderError::Lost.because(message));
        });
        let gpu = Self { adapter, device, queue, fault };
        diagnostics::set_adapter_name(gpu.describe_driver());
        Ok(gpu)
    }

    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({})", info.name, info.backend)
    }

    fn describe_driver(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} {} {}", self.name(), info.driver, info.driver_info).trim_end().into()
    }

    pub(super) fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// The first guess, before any frame has been timed.
    pub fn default_quality(&self) -> Quality {
        match self.adapter.get_info().device_type {
            wgpu::DeviceType::Cpu => Quality::Plain,
            wgpu::DeviceType::DiscreteGpu => Quality::High,
            _ => Quality::Medium,
        }
    }

    /// Waits until everything that has been submitted is drawn.
    pub fn finish(&self) -> Result<(), RenderError> {
        self.poll(wgpu::PollType::wait_indefinitely())
    }

    pub(super) fn poll(&self, poll_type: wgpu::PollType) -> Result<(), RenderError> {
        let result = self.catch_device_loss(|| self.device.poll(poll_type))?;
        self.check()?;
        result.map(drop).map_err(|cause| RenderError::Lost.because(cause))
    }

    /// Runs one of the calls in which wgpu panics on a lost device instead of returning an error.
    pub(super) fn catch_device_loss<T>(&self, call: impl FnOnce() -> T) -> Result<T, RenderError> {
        diagnostics::catch_expected_panic(call)
            .ok_or_else(|| self.fault.get_or_init(|| RenderError::Lost).clone())
    }

    pub(super) fn check(&self) -> Result<(), RenderError> {
        self.fault.get().map_or(Ok(()), |fault| Err(fault.clone()))
    }

    /// Whether a picture of this size can be drawn and read back.
    pub fn check_picture(&self, size: UVec2) -> Result<(), RenderError> {
        self.check_size("a picture of this size", size)?;
        let room = self.device.limits().max_buffer_size;
        if u64::from(readback::stride(size.x)) * u64::from(size.y) > room {
            Err(RenderError::TooManyPixels { size, most: room / 4 / 1_000_000 })
        } else {
            Ok(())
        }
    }

    pub(super) fn check_size(&self, what: &'static str, size: UVec2) -> Result<(), RenderError> {
        let (needed, allowed) = (size.max_element(), self.device.limits().max_texture_dimension_2d);
        if needed > allowed { Err(RenderError::TooLarge { what, needed, allowed }) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A software adapter cannot be made to lose its device, so wgpu's panic is imitated.
    #[test]
    fn fatal_poll_error_becomes_device_loss() {
        let gpu = Gpu::headless().unwrap();
        let result =
            gpu.catch_device_loss(|| panic!("Error in Device::poll: Parent device is lost"));
        assert!(matches!(result, Err::<(), _>(RenderError::Lost)));
        assert!(matches!(gpu.finish(), Err(RenderError::Lost)));
    }
}
