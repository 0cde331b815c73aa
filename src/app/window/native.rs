//! The window on a desktop.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use glam::{UVec2, Vec2};
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event::{DeviceEvent, KeyEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{CursorGrabMode, Fullscreen, Window};
use winze_platform::on_termination;
use winze_render::{RenderError, Screen};
use winze_scene::Quality;

use super::mouse::{self, GrabStep, Mouse};
use super::screensaver::Screensaver;
use super::{App, window_error};
use crate::app::desktop::{Desktop, default_window_size};
use crate::app::shell::ClipboardRequest;
use crate::app::{Error, Shell};

pub enum News {
    /// A signal has asked the program to end.
    Termination,
}

#[derive(Clone, Copy, PartialEq)]
enum Grab {
    Free,
    Held { follows_cursor: bool },
}

pub struct State {
    /// In logical pixels.
    wanted_size: Option<UVec2>,
    /// `None` when it is not known whether the system has allowed it.
    grab: Option<Grab>,
    mouse: Mouse,
    screensaver: Screensaver,
}

impl State {
    /// A grab made before the window had the focus may have been refused.
    pub fn forget_grab(&mut self) {
        self.grab = None;
    }
}

/// Opens a window, of the usual size if none is given, and plays until it is closed.
pub fn run(shell: Shell, size: Option<UVec2>) -> Result<(), Error> {
    let event_loop = EventLoop::with_user_event().build().map_err(window_error)?;
    let display = event_loop.display_handle().map(|handle| handle.as_raw());
    let desktop = Desktop::of_this_build(matches!(display, Ok(RawDisplayHandle::Wayland(_))));
    let for_signals = event_loop.create_proxy();
    on_termination(move || _ = for_signals.send_event(super::News::System(News::Termination)))
        .unwrap_or_else(crate::app::warn);
    let state = State {
        wanted_size: size,
        grab: Some(Grab::Free),
        mouse: Mouse::default(),
        screensaver: Screensaver::default(),
    };
    let mut app = App::new(shell, desktop, state, &event_loop);
    // winit and the drivers may also panic when the window or the display is taken from under them.
    let result = catch_unwind(AssertUnwindSafe(|| event_loop.run_app(&mut app)));
    let cause = match (app.failure.take(), result) {
        (Some(error), _) => error.to_string(),
        (None, Ok(Ok(()))) => return Ok(()),
        (None, Ok(Err(_))) => "the connection to the display was lost".into(),
        (None, Err(_)) => return Err(Error::Panic(app.shell.rescue())),
    };
    Err(Error::Input(cause + &app.shell.rescue()))
}

pub fn open_screen(
    event_loop: &ActiveEventLoop,
    window: &Arc<Window>,
    quality: Option<Quality>,
) -> Result<Screen, RenderError> {
    Screen::open(event_loop.owned_display_handle(), Arc::clone(window), quality)
}

pub fn set_fullscreen(window: &Window, is_wanted: bool) {
    window.set_fullscreen(is_wanted.then_some(Fullscreen::Borderless(None)));
}

pub fn unshifted(event: &KeyEvent) -> winit::keyboard::Key {
    event.key_without_modifiers()
}

impl App {
    pub(super) fn open_window(
        &mut self,
        event_loop: &ActiveEventLoop,
    ) -> Result<Arc<Window>, Error> {
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let screen =
            monitor.map(|own| (<[u32; 2]>::from(own.size()).into(), own.scale_factor() as f32));
        let size = self.system.wanted_size.unwrap_or_else(|| default_window_size(screen));
        let attributes = Window::default_attributes()
            .with_title("Winze")
            .with_inner_size(LogicalSize::new(size.x, size.y));
        // A desktop finds the window's icon by this name, in `winze.desktop`.
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
            attributes, "winze", "winze",
        );
        let window = Arc::new(event_loop.create_window(attributes).map_err(window_error)?);
        self.screen.open =
            Some(open_screen(event_loop, &window, self.shell.settings.display.quality)?);
        Ok(window)
    }

    pub(super) fn take_news(&mut self, event_loop: &ActiveEventLoop, news: News) -> bool {
        match news {
            News::Termination => event_loop.exit(),
        }
        false
    }

    pub(super) fn take_device_event(&mut self, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event {
            self.shell.move_mouse(self.system.mouse.raw(Vec2::new(x as f32, y as f32)));
        }
    }

    pub(super) fn update_system(&mut self, window: &Window) {
        if let Some(request) = self.shell.input.clipboard.take() {
            let clipboard = self.panels.clipboard(window);
            match request {
                ClipboardRequest::Copy(text) => clipboard.set_clipboard_text(text),
                ClipboardRequest::Paste => {
                    self.shell.paste(&clipboard.clipboard_text().unwrap_or_default())
                }
            }
        }
        let grab = if self.shell.holds_mouse() {
            Grab::Held { follows_cursor: self.system.mouse.follows_cursor() }
        } else {
            Grab::Free
        };
        if self.system.grab != Some(grab) {
            self.grab_mouse(window, grab);
        }
        self.system.screensaver.hold_off(self.shell.needs_screen_kept_awake());
    }

    /// The game can be played even where the system allows no grab.
    fn grab_mouse(&mut self, window: &Window, grab: Grab) {
        window.set_cursor_visible(grab == Grab::Free);
        let steps: &[GrabStep] = match grab {
            Grab::Free => &[GrabStep::Grab(&[CursorGrabMode::None])],
            Grab::Held { follows_cursor } => &mouse::grab_steps(self.desktop, follows_cursor),
        };
        for step in steps {
            match step {
                GrabStep::Centre => self.centre_cursor(),
                GrabStep::Grab(modes) => {
                    let allowed = modes.iter().find(|&&mode| window.set_cursor_grab(mode).is_ok());
                    self.system
                        .mouse
                        .note_grab(self.desktop, *allowed.unwrap_or(&CursorGrabMode::None));
                }
            }
        }
        self.system.grab = Some(grab);
    }

    fn centre_cursor(&self) {
        if let Some(window) = &self.window {
            let _ =
                window.set_cursor_position(PhysicalPosition::new(self.size.x / 2, self.size.y / 2));
        }
    }

    pub(super) fn cursor_moved(&mut self, to: Vec2) {
        self.shell.point_at(to);
        if self.shell.holds_mouse() {
            let (motion, is_near_edge) = self.system.mouse.cursor_moved(to, self.size.as_vec2());
            self.shell.move_mouse(motion);
            if is_near_edge {
                self.centre_cursor();
            }
        }
    }
}
