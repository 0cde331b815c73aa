//! The window in a browser: a canvas that fills the page.

use std::sync::Arc;

use glam::Vec2;
use winit::event::KeyEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::Window;
use winze_maps as shipped;
use winze_platform::{diagnostics, install_log, jobs, page, storage};
use winze_render::{RenderError, Screen};
use winze_scene::Quality;
use winze_scene::assets::Assets;

use super::{App, window_error};
use crate::app::crash::{self, CrashReport};
use crate::app::desktop::Desktop;
use crate::app::shell::PageRequest;
use crate::app::{Error, Home, Opening, Shell};

pub use page::Event as News;

#[derive(Default)]
pub struct State {
    /// Whether the page has been asked to lock the pointer.
    wants_lock: bool,
    /// What the page has last been told is on the canvas.
    description: String,
    /// What the tab has last stored for rejoining after a reload.
    rejoin_state: Option<String>,
}

impl State {
    /// The page asks again by itself, at the next click.
    pub fn forget_grab(&mut self) {}
}

/// Starts the game, and returns at once.
pub fn run() {
    let home = Home::in_folder("/".as_ref());
    install_log(&home.log_directory());
    crash::install(&home, page::diagnostics::capture_backtrace, show_crash);
    if let Some(tick) = page::diagnostics::get_forced_panic_tick() {
        diagnostics::force_panic_at(tick.into());
    }
    jobs::spawn_detached(async move || match start(home).await {
        Ok(()) => {}
        Err(Error::Render(RenderError::NoAdapter)) => page::fail_for_graphics(),
        Err(error) => page::fail(&format!("Winze cannot start: {error}.")),
    });
}

fn show_crash(report: &CrashReport) {
    let [report_path, replay_path] = [&report.path, &report.replay_path]
        .map(|path| path.as_ref().and_then(|path| path.to_str()));
    page::diagnostics::show_crash(&report.summary, &report.text, report_path, replay_path);
}

async fn start(home: Home) -> Result<(), Error> {
    let (mut settings, problems) = home.read_settings();
    // A page may not begin in fullscreen.
    settings.display.fullscreen = false;
    let screen = Screen::open(page::canvas(), settings.display.quality).await?;
    Assets::built_in_async().await;
    for (_, unpack) in shipped::all_mines() {
        unpack();
        jobs::checkpoint().await;
    }

    let mut shell = Shell::new(home, settings, Opening::Title, None);
    shell.enter_page(page::address(), storage::working_folder());
    let rejoin_state = page::load_rejoin_state();
    rejoin_state.iter().for_each(|state| shell.offer_rejoin(state));
    shell.greet(problems);
    // A browser compiles each function when it is first called, which is too much for one frame.
    jobs::checkpoint().await;
    shell.describe();
    jobs::checkpoint().await;
    shell.compose();
    jobs::checkpoint().await;
    let event_loop = EventLoop::with_user_event().build().map_err(window_error)?;
    let for_page = event_loop.create_proxy();
    let state = State { rejoin_state, ..State::default() };
    let mut app = App::new(shell, Desktop::of_this_build(false), state, &event_loop);
    app.screen.open = Some(screen);
    event_loop.spawn_app(app);
    page::listen(move |news| _ = for_page.send_event(super::News::System(news)));
    Ok(())
}

/// A canvas cannot be given a second device, so only loading the page again mends a lost one.
pub fn open_screen(
    _: &ActiveEventLoop,
    _: &Arc<Window>,
    _: Option<Quality>,
) -> Result<Screen, RenderError> {
    Err(RenderError::Lost)
}

pub fn set_fullscreen(_: &Window, is_wanted: bool) {
    page::set_fullscreen(is_wanted);
}

/// A browser gives a key's letter only as Shift and Caps Lock have left it.
pub fn unshifted(event: &KeyEvent) -> winit::keyboard::Key {
    match event.logical_key.to_text() {
        Some(text) if text.chars().all(char::is_alphabetic) => event.logical_key.clone(),
        _ => winit::keyboard::Key::Dead(None),
    }
}

impl App {
    pub(super) fn open_window(
        &mut self,
        event_loop: &ActiveEventLoop,
    ) -> Result<Arc<Window>, Error> {
        // The page chooses which keys to leave to the browser.
        let attributes = Window::default_attributes()
            .with_title("Winze")
            .with_canvas(Some(page::canvas()))
            .with_prevent_default(false);
        event_loop.create_window(attributes).map(Arc::new).map_err(window_error)
    }

    pub(super) fn take_news(&mut self, _: &ActiveEventLoop, news: News) -> bool {
        match news {
            News::Motion(x, y) => self.shell.move_mouse(Vec2::new(x, y)),
            News::LockLost => self.shell.handle_pointer_lock_loss(),
            News::FullscreenLeft => {
                self.shell.settings.display.fullscreen = false;
                self.shell.release_held_keys();
            }
            News::Link(address) => self.shell.follow_link(address),
            News::Hidden => self.shell.hide(),
            News::Files(files) => self.shell.take_files(files),
            News::Paste(text) => {
                if let Some(console) = self.shell.console() {
                    console.feed(egui::RawInput {
                        events: vec![egui::Event::Paste(text)],
                        ..Default::default()
                    });
                } else {
                    self.shell.paste(&text);
                }
            }
            News::Trouble(text) => self.shell.tell(text, true),
        }
        true
    }

    pub(super) fn update_system(&mut self, _: &Window) {
        if self.system.wants_lock != self.shell.holds_mouse() {
            self.system.wants_lock = self.shell.holds_mouse();
            page::lock_pointer(self.system.wants_lock);
            page::forget_link();
        }
        self.send_page_requests();
        let rejoin_state = self.shell.get_rejoin_state();
        if self.system.rejoin_state != rejoin_state {
            page::store_rejoin_state(rejoin_state.as_deref());
            self.system.rejoin_state = rejoin_state;
        }
        let description = self.shell.describe();
        if self.system.description != description {
            page::show_game(&description);
            self.system.description = description;
        }
    }

    /// Safari allows the file picker and the clipboard only inside the handler of the click or key
    /// that asks for them, so this is called after each event, as well as in each frame.
    pub(super) fn send_page_requests(&mut self) {
        for request in self.shell.web.iter_mut().flat_map(|web| web.requests.drain(..)) {
            match request {
                PageRequest::PickFiles => page::pick_files(),
                PageRequest::Download(name, bytes) => page::download(&name, &bytes),
                PageRequest::CopyText(text) => page::copy_text(&text),
            }
        }
    }

    pub(super) fn cursor_moved(&mut self, to: Vec2) {
        self.shell.point_at(to);
    }

    pub(super) fn show_failure(&mut self) {
        if let Some(error) = self.failure.take() {
            page::fail(&format!("Winze has stopped: {error}{}.", self.shell.rescue()));
        }
    }
}
