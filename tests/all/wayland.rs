//! Drives the real window on Wayland, under headless sway, with a virtual keyboard and mouse.

use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::{wl_keyboard::KeymapFormat, wl_registry, wl_seat::WlSeat};
use wayland_client::{Connection, Dispatch, EventQueue, QueueHandle, delegate_noop};
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::{
    zwp_virtual_keyboard_manager_v1::ZwpVirtualKeyboardManagerV1 as Keyboards,
    zwp_virtual_keyboard_v1::ZwpVirtualKeyboardV1 as Keyboard,
};
use wayland_protocols_wlr::virtual_pointer::v1::client::{
    zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1 as Pointers,
    zwlr_virtual_pointer_v1::ZwlrVirtualPointerV1 as Pointer,
};
use winze::glam::Vec3;

use crate::support::{Folder, command, cube, read_trace, vector};
use crate::window::{Process, TURN_OF_80_COUNTS, wait_for};

const KEYMAP: &str = "xkb_keymap { xkb_keycodes { include \"evdev\" }; xkb_types { include \"complete\" }; \
                      xkb_compat { include \"complete\" }; xkb_symbols { include \"pc+us\" }; };\0";
/// Linux's numbers for keys.
const ESCAPE: u32 = 1;
const W: u32 = 17;
/// The user that sway runs as when the tests run as root, which it refuses to be.
const NOBODY: u32 = 65_534;

struct Deaf;

impl Dispatch<wl_registry::WlRegistry, GlobalListContents> for Deaf {
    fn event(
        _: &mut Self,
        _: &wl_registry::WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(Deaf: ignore WlSeat);
delegate_noop!(Deaf: Keyboards);
delegate_noop!(Deaf: Keyboard);
delegate_noop!(Deaf: Pointers);
delegate_noop!(Deaf: Pointer);

struct Sway {
    queue: EventQueue<Deaf>,
    keyboard: Keyboard,
    pointer: Pointer,
    display: PathBuf,
    control: PathBuf,
    _process: Process,
    _folder: Folder,
}

impl Sway {
    fn start() -> Self {
        let (folder, mut sway) = (Folder::new(), Command::new("sway"));
        let config = folder.write("config", "xwayland disable\noutput * resolution 480x270\n");
        if std::fs::metadata(&config).unwrap().uid() == 0 {
            std::os::unix::fs::chown(folder.path(""), Some(NOBODY), Some(NOBODY)).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        sway.args(["--unsupported-gpu", "--config", &config])
            .env("XDG_RUNTIME_DIR", folder.path(""));
        sway.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman")])
            .env_remove("SWAYSOCK");
        let process = Process(sway.stderr(Stdio::null()).spawn().expect("sway is installed"));
        let socket = |prefix: &str| {
            wait_for("sway", || {
                let mut entries = std::fs::read_dir(folder.path("")).unwrap().flatten();
                entries.find_map(|entry| {
                    let is_it = entry.file_name().to_string_lossy().starts_with(prefix);
                    (is_it && UnixStream::connect(entry.path()).is_ok()).then(|| entry.path())
                })
            })
        };
        let (display, control) = (socket("wayland-"), socket("sway-ipc"));

        let connection = Connection::from_socket(UnixStream::connect(&display).unwrap()).unwrap();
        let (globals, mut queue) = registry_queue_init::<Deaf>(&connection).unwrap();
        let handle = &queue.handle();
        let seat: WlSeat = globals.bind(handle, 1..=1, ()).unwrap();
        let keyboards: Keyboards = globals.bind(handle, 1..=1, ()).unwrap();
        let pointers: Pointers = globals.bind(handle, 1..=1, ()).unwrap();
        let keyboard = keyboards.create_virtual_keyboard(&seat, handle, ());
        let pointer = pointers.create_virtual_pointer(Some(&seat), handle, ());
        let mut keymap = tempfile::tempfile().unwrap();
        keymap.write_all(KEYMAP.as_bytes()).unwrap();
        keyboard.keymap(KeymapFormat::XkbV1.into(), keymap.as_fd(), KEYMAP.len() as u32);
        queue.roundtrip(&mut Deaf).unwrap();
        Self { queue, keyboard, pointer, display, control, _process: process, _folder: folder }
    }

    fn key(&mut self, key: u32, is_down: bool) {
        self.keyboard.key(0, key, is_down.into());
        self.queue.roundtrip(&mut Deaf).unwrap();
    }

    fn move_mouse(&mut self, right: f64) {
        self.pointer.motion(0, right, 0.0);
        self.pointer.frame();
        self.queue.roundtrip(&mut Deaf).unwrap();
    }

    fn order(&self, order: &str) {
        let done = Command::new("swaymsg").arg("--socket").arg(&self.control).arg(order).output();
        assert!(done.unwrap().status.success(), "{order}");
    }
}

/// Makes a sound device that plays into a pipe, and gives its configuration and whether it is sounding.
fn speaker(folder: &Folder) -> (String, Arc<AtomicBool>) {
    let pipe = folder.path("speaker");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let device = format!(
        "pcm.!default {{ type file; slave.pcm {{ type null }}; file {pipe:?}; format raw }}"
    );
    let is_sounding = Arc::new(AtomicBool::new(false));
    let heard = Arc::clone(&is_sounding);
    std::thread::spawn(move || {
        let (mut pipe, mut samples) = (std::fs::File::open(pipe).unwrap(), [0; 16_384]);
        while pipe.read_exact(&mut samples).is_ok() {
            let mut levels = samples.as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes));
            heard.store(levels.any(|level| level.abs() > 1e-4), Ordering::Relaxed);
            std::thread::sleep(Duration::from_millis(40));
        }
    });
    (folder.write("alsa.conf", device), is_sounding)
}

#[test]
fn on_wayland_keys_and_mouse_fly_a_hidden_window_falls_silent_and_closing_saves() {
    let (mut sway, folder) = (Sway::start(), Folder::new());
    let (room, trace) = (folder.write("room.mine", cube(400.0).to_text()), folder.path("trace"));
    let mut game = command();
    game.args(["play", &room, "--trace", &trace]).env("WINZE_HOME", folder.path("home"));
    let (device, is_sounding) = speaker(&folder);
    game.env("ALSA_CONFIG_PATH", device);
    let wait_for_sound = |wanted: bool| {
        wait_for("sound or silence", || {
            (is_sounding.load(Ordering::Relaxed) == wanted).then_some(())
        })
    };
    // With this, every request to the compositor is logged.
    game.env("WAYLAND_DISPLAY", &sway.display).env("WAYLAND_DEBUG", "client");
    let mut game =
        Process(game.stderr(std::fs::File::create(folder.path("log")).unwrap()).spawn().unwrap());
    let wait_for_lock = |is_locked: bool| {
        wait_for("the mouse to be locked or let go", || {
            let log = std::fs::read_to_string(folder.path("log")).unwrap();
            let ends_lock =
                |line: &str| line.contains("zwp_locked_pointer_v1") && line.contains(".destroy(");
            let last =
                log.lines().rfind(|line| line.contains(".lock_pointer(") || ends_lock(line))?;
            (ends_lock(last) != is_locked).then_some(())
        })
    };
    let player = |field: &str| vector(&wait_for("a tick", || read_trace(&trace).pop())[field]);

    wait_for_lock(true);
    sway.key(W, true);
    wait_for("the ship to fly", || (player("at").z < -4.0).then_some(()));
    sway.key(W, false);
    sway.move_mouse(80.0);
    wait_for("the ship to turn", || (player("forward").x > 0.1).then_some(()));
    let angle = player("forward").angle_between(Vec3::NEG_Z);
    assert!((angle - TURN_OF_80_COUNTS).abs() < 1e-3, "{angle}");

    wait_for_sound(true);
    sway.order("workspace 2");
    wait_for_sound(false);
    sway.order("workspace 1");
    wait_for_lock(false);
    let ticks = read_trace(&trace).len();
    wait_for("the pause to end", || {
        sway.key(ESCAPE, true);
        sway.key(ESCAPE, false);
        std::thread::sleep(Duration::from_secs(1));
        (read_trace(&trace).len() > ticks).then_some(())
    });
    sway.order("kill");
    assert!(wait_for("the game to end", || game.0.try_wait().unwrap()).success());
    let mut saves = std::fs::read_dir(folder.path("home/saves")).unwrap().flatten();
    assert!(saves.any(|save| save.file_name().to_string_lossy().starts_with("left-room.mine")));
}
