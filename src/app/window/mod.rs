//! The window and its event loop. `native` and `web` each give [`App`] the rest of its methods.

mod keys;
#[cfg(not(target_family = "wasm"))]
mod mouse;
#[cfg(not(target_family = "wasm"))]
mod native;
mod panels;
mod recovery;
#[cfg(not(target_family = "wasm"))]
mod screensaver;
#[cfg(target_family = "wasm")]
mod web;
mod wheel;

use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use glam::{UVec2, Vec2};
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};
use winze_audio::Audio;
use winze_platform::IS_BROWSER;
use winze_platform::clock::{self, Instant};
use winze_render::{PresentOptions, Screen};
use winze_scene::assets::Picture;
use winze_scene::{Frame, Volumes};

use super::desktop::Desktop;
use super::{Error, Shell, crash, pads};
use crate::input::PadEvent;
#[cfg(not(target_family = "wasm"))]
use native as system;
use panels::PanelInput;
use recovery::Recovering;
#[cfg(target_family = "wasm")]
use web as system;
use wheel::Wheel;

pub use system::run;

/// How soon a window that took no frame is tried again. A browser paces that itself.
const BUSY_WAIT: Duration = Duration::from_millis(if IS_BROWSER { 0 } else { 100 });
/// A browser's frame that has taken this long is finished in the next.
const LONG_TASK: Duration = Duration::from_millis(70);
/// How often time passes in a network game while no frame has come for the second of these times.
const UNSEEN_INTERVAL: Duration = Duration::from_millis(30);
const UNSEEN_AFTER: Duration = Duration::from_millis(200);
/// Any lower cap on the frames a second would slow the game itself.
const LOWEST_CAP: f32 = 10.0;

/// What jobs and the system tell the window.
enum News {
    Pad(PadEvent),
    Sound(String),
    System(system::News),
}

/// winit puts the place in its own source before the cause.
fn window_error(error: impl ToString) -> Error {
    let text = error.to_string();
    let cause = text
        .strip_prefix("os error at ")
        .and_then(|rest| rest.split_once(": "))
        .map(|(_, cause)| cause);
    Error::Window(cause.unwrap_or(&text).trim_end_matches('.').to_owned())
}

fn camera(screen: &mut Option<Screen>) -> impl FnMut(&Frame, UVec2) -> Poll<Option<Picture>> {
    |frame, size| match screen {
        Some(screen) => screen.photograph(frame, size).map(Result::ok),
        None => Poll::Ready(None),
    }
}

struct App {
    shell: Shell,
    audio: Audio,
    desktop: Desktop,
    system: system::State,
    /// In pixels, once the window is open.
    size: UVec2,
    screen: Recovering<Screen>,
    window: Option<Arc<Window>>,
    /// When the shell was last told that time had passed.
    last_time: Instant,
    /// When a frame was last finished.
    last_frame: Instant,
    /// `None` while there is nothing to draw until something happens.
    next_frame: Option<Instant>,
    was_put_off: bool,
    /// While play goes on: when the frame in hand was due, and how many seconds the one before it took.
    pace: Option<(Instant, Option<f32>)>,
    /// Without a window manager a window may never get the focus, and is then played without.
    had_focus: bool,
    is_occluded: bool,
    is_fullscreen: bool,
    wheel: Wheel,
    panels: PanelInput,
    failure: Option<Error>,
}

impl App {
    fn new(
        mut shell: Shell,
        desktop: Desktop,
        system: system::State,
        event_loop: &EventLoop<News>,
    ) -> Self {
        shell.input.takes_dropped_files = desktop.takes_dropped_files();
        shell.settings.migrate(desktop == Desktop::X11);
        let [for_pads, for_sound] = [(); 2].map(|()| event_loop.create_proxy());
        let bound = shell.settings.input_settings.joystick_names();
        pads::watch(desktop, bound, move |event| for_pads.send_event(News::Pad(event)).is_ok());
        Self {
            shell,
            audio: Audio::start(clock::seed(), move |news| {
                _ = for_sound.send_event(News::Sound(news))
            }),
            desktop,
            system,
            size: UVec2::ZERO,
            screen: Recovering::default(),
            window: None,
            last_time: Instant::now(),
            last_frame: Instant::now(),
            next_frame: None,
            was_put_off: false,
            pace: None,
            had_focus: false,
            is_occluded: false,
            is_fullscreen: false,
            wheel: Wheel::default(),
            panels: PanelInput::default(),
            failure: None,
        }
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let window = self.open_window(event_loop)?;
        self.size = <[u32; 2]>::from(window.inner_size()).into();
        (self.window, self.last_time) = (Some(window), Instant::now());
        self.next_frame = Some(self.last_time);
        Ok(())
    }

    fn pass_time(&mut self) -> Result<(), Error> {
        // A panic in a job does not end the program.
        if let Some(summary) = crash::take_pending_summary() {
            self.shell.tell(summary, true);
        }
        let before = std::mem::replace(&mut self.last_time, Instant::now());
        self.shell.advance((self.last_time - before).as_secs_f32())
    }

    fn run_tasks(&mut self) {
        self.shell.run_tasks(&mut camera(&mut self.screen.open));
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let Some(window) = self.window.clone() else { return Ok(()) };
        let size = self.size;
        let is_hidden = size.min_element() == 0 || self.is_occluded;
        if is_hidden {
            self.shell.pause();
        } else {
            self.shell.composer.ui.size = size;
        }
        self.panels.exchange(&mut self.shell, &window);
        self.pass_time()?;
        self.run_tasks();
        self.follow_shell(&window);
        let wait = self.screen.waits_until(Instant::now());
        if is_hidden || wait.is_some() {
            (self.next_frame, self.pace) = (wait, None);
            return Ok(());
        }

        if self.puts_off_frame() {
            return Ok(());
        }

        let display = self.shell.settings.display;
        let options = PresentOptions {
            size,
            vsync: display.vsync,
            low_latency: display.low_latency,
            render_scale: display.render_scale,
            quality: display.quality,
            last_frame: self
                .pace
                .and_then(|(_, seconds)| seconds)
                .filter(|_| self.shell.is_playing()),
        };
        self.shell.compose();
        if self.puts_off_frame() {
            return Ok(());
        }
        self.was_put_off = false;
        let frame = &self.shell.composer.frame;
        let open = || system::open_screen(event_loop, &window, display.quality);
        let shown = self.screen.attempt(Instant::now, open, |screen| {
            screen.present(frame, options, || window.pre_present_notify())
        })?;
        self.last_frame = Instant::now();
        let cap =
            if display.frame_cap > 0.0 { display.frame_cap.max(LOWEST_CAP).recip() } else { 0.0 };
        self.next_frame = match shown {
            Some(true) => self
                .shell
                .next_frame()
                .map(|due| self.last_time + Duration::from_secs_f32(due.max(cap))),
            Some(false) => Some(Instant::now() + BUSY_WAIT),
            None => {
                self.shell.pause();
                self.shell.tell("The graphics adapter failed, and has been started again", false);
                Some(Instant::now())
            }
        };
        if shown != Some(false) {
            let took = self.pace.map(|(due, _)| (self.last_frame - due).as_secs_f32());
            let due = self.next_frame.filter(|_| self.shell.is_playing());
            self.pace = due.map(|due| (due.max(self.last_frame), took));
        }
        Ok(())
    }

    /// The first frame of a screen has its letters to draw and its scenery to send, and a browser
    /// compiles the code for both as it goes. There such a frame is done in two.
    fn puts_off_frame(&mut self) -> bool {
        let is_put_off = IS_BROWSER && !self.was_put_off && self.last_time.elapsed() > LONG_TASK;
        if is_put_off {
            (self.was_put_off, self.next_frame) = (true, Some(Instant::now()));
        }
        is_put_off
    }

    /// Brings the sound, the mouse and the window in line with the shell.
    fn follow_shell(&mut self, window: &Window) {
        let settings = &self.shell.settings;
        let master = if self.shell.input.has_focus { settings.volumes.master } else { 0.0 };
        self.audio.set_music(self.shell.music());
        self.audio.set(self.shell.ambience(), Volumes { master, ..settings.volumes });
        for cue in std::mem::take(&mut self.shell.cues) {
            self.audio.play(cue, self.shell.assets());
        }
        let fullscreen = settings.display.fullscreen;
        if self.is_fullscreen != fullscreen {
            self.is_fullscreen = fullscreen;
            system::set_fullscreen(window, fullscreen);
        }
        self.update_system(window);
        self.panels.exchange(&mut self.shell, window);
    }

    fn keyboard(&mut self, event: &KeyEvent) {
        let is_down = event.state.is_pressed();
        for text in event.text.iter().filter(|_| is_down) {
            self.shell.type_text(text);
        }
        let Some(key) = keys::of_keyboard(event.physical_key) else { return };
        if let winit::keyboard::Key::Character(cap) = system::unshifted(event) {
            for letter in cap.chars().take(1) {
                self.shell.input.keycaps.learn(key, letter);
            }
        }
        if event.repeat { self.shell.repeat_key(key) } else { self.shell.key(key, is_down) }
    }

    /// Gives the shell an event. In a menu no frames are running, so its clock is put right first,
    /// and a frame is drawn after.
    fn deliver(&mut self, event_loop: &ActiveEventLoop, event: impl FnOnce(&mut Self) -> bool) {
        let (was_playing, had_focus) = (self.shell.is_playing(), self.shell.input.has_focus);
        if !was_playing {
            let result = self.pass_time();
            self.fail_on(result, event_loop);
        }
        if event(self) && !(was_playing && self.shell.is_playing()) {
            self.next_frame = Some(Instant::now());
        }
        // That frame may never come: Wayland asks a hidden window for none.
        if (was_playing != self.shell.is_playing() || had_focus != self.shell.input.has_focus)
            && let Some(window) = self.window.clone()
        {
            self.follow_shell(&window);
        }
        #[cfg(target_family = "wasm")]
        self.send_page_requests();
    }

    fn fail_on(&mut self, result: Result<(), Error>, event_loop: &ActiveEventLoop) {
        if let Err(error) = result {
            self.failure.get_or_insert(error);
            event_loop.exit();
        }
    }

    /// False if it is of no interest.
    fn take_in(&mut self, event: WindowEvent) -> bool {
        let Some(window) = self.window.clone() else { return false };
        let is_for_panels = self.panels.take_in(&mut self.shell, &window, &event);
        self.panels.exchange(&mut self.shell, &window);
        match event {
            WindowEvent::CloseRequested => {
                self.shell.close();
                self.run_tasks();
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.keyboard(&event),
            WindowEvent::MouseInput { button, state, .. } => {
                if let Some(key) = keys::of_mouse(button) {
                    self.shell.key(key, state.is_pressed());
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let delta = wheel::to_logical(delta, window.scale_factor());
                if let Some(notch) = self.wheel.turn(self.desktop, delta, Instant::now()) {
                    self.shell.key(notch, true);
                    self.shell.key(notch, false);
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.shell.input.controls.holds_super = modifiers.state().super_key()
            }
            WindowEvent::DroppedFile(path) => self.shell.open_file(&path),
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor_moved(Vec2::new(position.x as f32, position.y as f32))
            }
            WindowEvent::Focused(focused) if focused || self.had_focus => {
                self.shell.focus(focused);
                self.had_focus = true;
                self.system.forget_grab();
            }
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Resized(size) => self.size = UVec2::new(size.width, size.height),
            _ => return is_for_panels,
        }
        true
    }
}

impl ApplicationHandler<News> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let result = self.open(event_loop);
            self.fail_on(result, event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let result = match event {
            WindowEvent::RedrawRequested => self.redraw(event_loop),
            WindowEvent::Destroyed if !self.shell.quit => {
                Err(Error::Input("the window was destroyed".into()))
            }
            _ => return self.deliver(event_loop, |app| app.take_in(event)),
        };
        self.fail_on(result, event_loop);
    }

    #[cfg(not(target_family = "wasm"))]
    fn device_event(
        &mut self,
        _: &ActiveEventLoop,
        _: winit::event::DeviceId,
        event: winit::event::DeviceEvent,
    ) {
        self.take_device_event(event);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, news: News) {
        self.deliver(event_loop, |app| match news {
            News::Pad(event) => app.shell.pad(&event),
            News::System(news) => app.take_news(event_loop, news),
            News::Sound(text) => {
                super::print_error(&text);
                app.shell.tell(text.split(" (").next().unwrap_or_default(), false);
                true
            }
        });
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.shell.quit {
            return event_loop.exit();
        }
        if self.next_frame.take_if(|due| *due <= Instant::now()).is_some()
            && let Some(window) = &self.window
        {
            window.request_redraw();
        }
        // A hidden window is given no frames, but a network game cannot wait for it.
        if self.shell.is_online() && self.last_frame.elapsed() > UNSEEN_AFTER {
            let result = self.pass_time();
            self.fail_on(result, event_loop);
            self.shell.cues.clear();
        }
        let unseen = self.shell.is_online().then(|| Instant::now() + UNSEEN_INTERVAL);
        let due = self.next_frame.into_iter().chain(unseen).min();
        event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// A browser keeps a page that has been left, in case its user comes back, or it may not.
    #[cfg(target_family = "wasm")]
    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.shell.rescue();
    }

    /// A signal, Cmd+Q on macOS, and closing or reloading a page come straight here.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if !self.shell.quit && self.failure.is_none() {
            self.failure = self.shell.shut_down(&mut camera(&mut self.screen.open)).err();
        }
        #[cfg(target_family = "wasm")]
        self.show_failure();
        // The surface and the clipboard must go before the display does.
        (self.screen.open, self.panels, self.window) = (None, PanelInput::default(), None);
    }
}
