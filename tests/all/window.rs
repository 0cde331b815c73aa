//! Drives the real window under Xvfb with xdotool, and watches it through its trace.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use winze::glam::Vec3;
use winze::map::{Action, BarrierKind, Item, Material, Pose, RobotKind, Thing};
use winze::world::Place;

use crate::support::{Folder, command, cube, flag, read_trace, rock, signal, vector, winze};

const PATIENCE: Duration = Duration::from_secs(120);
const SMALL: &str = "480x270";
/// What 80 counts of the mouse turn at a sensitivity of 1, in radians.
pub const TURN_OF_80_COUNTS: f32 = 0.144;

/// Ends the process even if the test fails.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Session {
    game: Process,
    _server: Process,
    display: String,
    folder: Folder,
}

pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

/// Returns the server and its value of `DISPLAY`.
pub fn start_xvfb(size: &str) -> (Process, String) {
    let mut xvfb = Command::new("Xvfb");
    xvfb.args(["-displayfd", "1", "-screen", "0", &format!("{size}x24"), "-nolisten", "tcp"]);
    let mut server = Process(
        xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"),
    );
    let display = format!(
        ":{}",
        BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
    );
    (server, display)
}

impl Session {
    /// A large empty room with one robot ahead, which has its back turned.
    fn in_mine(backend: &str) -> Self {
        let (folder, mut map) = (Folder::new(), cube(400.0));
        let post =
            Pose::new(Place { sector: 0, at: Vec3::new(0.0, -1.0, -40.0) }, Vec3::NEG_Z, Vec3::Y);
        map.add_thing(Thing::new(Item::Robot(RobotKind::Scout), post)).unwrap();
        let room = folder.write("room.mine", map.to_text());
        Self::start(backend, folder, &["play", &room])
    }

    fn start(backend: &str, folder: Folder, args: &[&str]) -> Self {
        let session = Self::open(backend, folder, args);
        wait_for("the first tick", || session.trace().pop());
        session
    }

    fn open(backend: &str, folder: Folder, args: &[&str]) -> Self {
        Self::open_sized(SMALL, backend, folder, args)
    }

    fn open_sized(size: &str, backend: &str, folder: Folder, args: &[&str]) -> Self {
        let (server, display) = start_xvfb(size);
        let game = Self::launch(&display, size, backend, &folder, args);
        let session = Self { game, _server: server, display, folder };
        session.focus();

        session
    }

    fn launch(display: &str, size: &str, backend: &str, folder: &Folder, args: &[&str]) -> Process {
        let _ = std::fs::remove_file(folder.path("trace"));
        let mut game = command();
        game.env("WINZE_HOME", folder.path("home")).args(args).args([
            &format!("--size={size}"),
            "--trace",
            &folder.path("trace"),
        ]);
        Process(game.env("DISPLAY", display).env("WGPU_BACKEND", backend).spawn().unwrap())
    }

    fn focus(&self) {
        self.xdotool(
            "search --sync --onlyvisible --name ^Winze$ windowfocus --sync mousemove 470 135",
        );
    }

    /// The title's fly-through is far brighter than the screen that shows it loading.
    fn wait_for_title(&self) {
        wait_for("the title", || {
            let bytes = self.screenshot();
            let lit = bytes.as_chunks::<4>().0.iter().filter(|pixel| pixel[1] > 24).count();
            (lit > 480 * 270 / 3).then_some(())
        });
    }

    fn tool(&self, name: &str, args: &str) -> Vec<u8> {
        let output =
            Command::new(name).args(args.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(output.status.success(), "{name} {args}");
        output.stdout
    }

    fn xdotool(&self, args: &str) {
        self.tool("xdotool", args);
    }

    fn trace(&self) -> Vec<Value> {
        read_trace(&self.folder.path("trace"))
    }

    fn tick(&self) -> u64 {
        let text = std::fs::read_to_string(self.folder.path("trace")).unwrap();
        text.lines()
            .rev()
            .find_map(|line| serde_json::from_str::<Value>(line).ok()?["tick"].as_u64())
            .unwrap()
    }

    fn player(&self) -> Value {
        self.trace().pop().unwrap()
    }

    /// Waits until `field` has moved by `amount` along one of the ship's present axes.
    fn expect_motion(&self, input: &str, field: &str, axis: Vec3, amount: f32) {
        let before = self.player();
        let (forward, up) = (vector(&before["forward"]), vector(&before["up"]));
        let direction = forward.cross(up) * axis.x + up * axis.y - forward * axis.z;
        self.xdotool(input);
        wait_for(input, || {
            ((vector(&self.player()[field]) - vector(&before[field])).dot(direction) > amount)
                .then_some(())
        });
    }

    fn wait_until_at_rest(&self) {
        wait_for("the ship to stop", || {
            let trace = self.trace();
            let [earlier, now] =
                [trace.len().saturating_sub(8), trace.len() - 1].map(|tick| &trace[tick]);
            let still =
                |field: &str, limit| vector(&now[field]).distance(vector(&earlier[field])) < limit;
            (still("at", 0.3) && still("up", 0.003) && still("forward", 0.003)).then_some(())
        });
    }

    fn wait_until_ticking(&self, ticking: bool) {
        wait_for("play to stop or start", || {
            let before = self.trace().len();
            std::thread::sleep(Duration::from_millis(600));
            ((self.trace().len() > before) == ticking).then_some(())
        });
    }

    fn screenshot(&self) -> Vec<u8> {
        self.tool("xwd", "-root -silent")
    }

    fn wait_for_new_picture(&self, old: &[u8]) {
        let changed =
            |new: Vec<u8>| new.iter().zip(old).filter(|(a, b)| a.abs_diff(**b) > 8).count();
        wait_for("the picture to change", || {
            (changed(self.screenshot()) > old.len() / 20).then_some(())
        });
    }

    fn kill_the_robot(&self, press: &str, release: &str) {
        self.xdotool(press);
        wait_for("a kill", || (self.player()["kills"] == 1).then_some(()));
        self.xdotool(release);
    }

    fn quit(&mut self) {
        self.xdotool("key Escape");
        self.wait_until_ticking(false);
        self.xdotool("key Up Return");
        assert!(wait_for("the game to end", || self.game.0.try_wait().unwrap()).success());
    }
}

#[test]
fn keys_and_mouse_fly_shoot_and_switch_cameras() {
    let mut session = Session::in_mine("vulkan");
    session.kill_the_robot("mousedown 1", "mouseup 1");

    for (field, amount, keys) in [
        (
            "at",
            4.0,
            [("w", Vec3::NEG_Z), ("s", Vec3::Z), ("a", Vec3::NEG_X), ("d", Vec3::X)].as_slice(),
        ),
        ("at", 4.0, &[("r", Vec3::Y), ("f", Vec3::NEG_Y)]),
        (
            "forward",
            0.15,
            &[("Up", Vec3::Y), ("Down", Vec3::NEG_Y), ("Left", Vec3::NEG_X), ("Right", Vec3::X)],
        ),
        ("up", 0.15, &[("q", Vec3::NEG_X), ("e", Vec3::X)]),
    ] {
        for &(key, axis) in keys {
            // A short press, so that a slow machine cannot let the ship turn right round.
            session.expect_motion(
                &format!("keydown {key} sleep 0.35 keyup {key}"),
                field,
                axis,
                amount,
            );
            session.wait_until_at_rest();
        }
    }
    session.expect_motion("mousemove_relative 80 0", "forward", Vec3::X, 0.1);
    session.expect_motion("mousemove_relative -- 0 -80", "forward", Vec3::Y, 0.1);

    let (cockpit, parked) = (session.screenshot(), vector(&session.player()["at"]));
    // The first time, it asks.
    session.xdotool("key space");
    session.wait_until_ticking(false);
    session.xdotool("sleep 0.7 key space");
    session.wait_for_new_picture(&cockpit);
    session.xdotool("sleep 0.5");
    let whole_map = session.screenshot();
    session.xdotool("keydown w");
    session.wait_for_new_picture(&whole_map);
    session.xdotool("key p");
    session.wait_until_ticking(true);
    session.xdotool("keyup w key space");
    assert!(
        vector(&session.player()["at"]).distance(parked) < 1.0,
        "the camera's keys moved the ship"
    );
    session.expect_motion("keydown s sleep 0.35 keyup s", "at", Vec3::Z, 4.0);
    session.quit();
}

#[test]
fn the_window_works_on_gl_and_left_shift_fires() {
    let mut session = Session::in_mine("gl");
    session.kill_the_robot("keydown Shift_L", "keyup Shift_L");
    session.quit();
}

/// In a corridor neither can hide, and the player starts with his sights on the opponent.
#[test]
fn a_round_is_won_a_point_spent_and_the_next_round_lost() {
    let folder = Folder::new();
    let corridor = folder.write("corridor.arena", "P.....E");
    let mut session =
        Session::start("gl", folder, &["arena", &corridor, "--difficulty=0", "--seed=1"]);
    let wait_until = |what: &str, is_so: &dyn Fn(&Value) -> bool| {
        wait_for(what, || is_so(&session.player()).then_some(()))
    };
    session.xdotool("keydown w");
    wait_until("a step forward", &|player| player["at"][0].as_f64() > Some(0.8));
    session.xdotool("keyup w keydown x");
    wait_until("a step back", &|player| player["at"][0].as_f64() < Some(0.4));
    session.xdotool("keyup x mousedown 1");
    wait_until("five hits", &|player| player["hits"] == 5);
    session.xdotool("mouseup 1");
    session.wait_until_ticking(false);
    session.xdotool("sleep 0.7 key 1");
    wait_until("more power", &|player| player["stats"]["power"] == 28.0);
    wait_until("death", &|player| player["health"] == 0.0);
    let scores = std::fs::read_to_string(session.folder.path("home/scores.json")).unwrap();
    assert!(scores.contains("\"corridor #") && scores.contains("\": 2"), "{scores}");
    session.wait_until_ticking(false);
    session.quit();
}

#[test]
fn from_the_title_a_key_is_rebound_and_used_and_the_game_saved_quit_and_continued() {
    let mut session = Session::open("vulkan", Folder::new(), &[]);
    session.wait_for_title();
    // Campaign, Start, and on from the briefing, which comes up with the autosave.
    session.xdotool("key Return Return");
    wait_for("the autosave", || {
        std::fs::metadata(session.folder.path("home/saves/auto-campaign.save")).ok()
    });
    assert!(session.trace().is_empty());
    session.xdotool("key Return");
    wait_for("the first tick", || session.trace().pop());
    session.expect_motion("keydown w sleep 0.35 keyup w", "at", Vec3::NEG_Z, 4.0);
    session.wait_until_at_rest();

    // Settings, Keys, Back: J.
    session
        .xdotool("key Escape Down Down Down Return Down Return Down Return j Escape Escape Escape");
    session.wait_until_ticking(true);
    session.expect_motion("keydown j sleep 0.3 keyup j", "at", Vec3::Z, 3.0);
    session.wait_until_at_rest();

    // Save, a new one, named "dusk".
    session.xdotool("key F12 Escape Down Return Return d u s k Return");
    let exists = |name: &str| std::fs::metadata(session.folder.path(name)).ok();
    wait_for("the save", || {
        exists("home/saves/named-dusk.save").and(exists("home/screenshots/winze-0001.png"))
    });
    session.xdotool("key Escape");
    session.wait_until_ticking(true);
    session.quit();
    let (left, place) = (session.tick(), vector(&session.player()["at"]));

    session.game = Session::launch(&session.display, SMALL, "vulkan", &session.folder, &[]);
    session.focus();
    session.wait_for_title();
    session.xdotool("key Return");
    let first = wait_for("the first tick", || session.trace().into_iter().next());
    assert!(vector(&first["at"]).distance(place) < 0.1 && session.tick() > left);
    session.expect_motion("keydown j sleep 0.3 keyup j", "at", Vec3::Z, 1.0);
    session.quit();
}

#[test]
fn a_mine_is_dug_fitted_saved_and_tried_in_the_editor_and_then_won() {
    let folder = Folder::new();
    let file = folder.path("first.mine");
    let mut session = Session::open("vulkan", folder, &["edit", &file]);
    let saved_with = |wanted: &str, is_there: bool| {
        wait_for(wanted, || {
            session.xdotool("key ctrl+s sleep 0.3");
            std::fs::read_to_string(&file).ok().filter(|text| text.contains(wanted) == is_there)
        })
    };
    saved_with("sector 0", true);
    // A tunnel that bends left and up, the blue key, its door, a robot beyond that, and the exit.
    session.xdotool("key e Left i Up shift+o e b e x");
    let whole = saved_with("trigger 0 exit", true);
    assert!(
        ["pickup:blue-key", "key=blue", "robot:gunner"].iter().all(|part| whole.contains(part))
    );
    session.xdotool("key ctrl+z");
    saved_with("trigger 0 exit", false);
    session.xdotool("key ctrl+y");
    assert_eq!(saved_with("trigger 0 exit", true), whole);

    session.xdotool("key F2");
    let first = wait_for("the first tick", || session.trace().into_iter().next());
    assert_ne!(first["sector"], 0, "play starts where the camera has got to");
    session.xdotool("key F2");
    session.wait_until_ticking(false);
    session.xdotool("key ctrl+q");
    assert!(wait_for("the editor to close", || session.game.0.try_wait().unwrap()).success());
    let run = winze(&["sim", &file]).json();
    assert_eq!((&run["outcome"], &run["kills"]), (&"won".into(), &1.into()));
}

#[test]
fn a_mine_is_revised_in_the_inspector_undone_redone_packed_and_won_from_its_pack() {
    let (folder, mut map) = (Folder::new(), cube(20.0));
    let tripwire = map.face_towards(0, Vec3::NEG_Z);
    let mut tunnel = map.dig(tripwire, rock()).unwrap();
    let [first, second] = [0; 2].map(|_| {
        let door = tunnel.extrude(20.0, 1).unwrap().end();
        tunnel.bar(BarrierKind::Door, Material::Door);
        door
    });
    tunnel.extrude(60.0, 1).unwrap().exit().extrude(20.0, 1).unwrap();
    map.add_trigger(tripwire, Action::OpenDoors, &[first]);
    let post = Pose::new(map.centre(3), Vec3::Z, Vec3::Y);
    map.add_thing(Thing::new(Item::Robot(RobotKind::Gunner), post)).unwrap();
    folder.write("flag.png", flag());
    let file = folder.write(
        "old.mine",
        map.to_text().replacen("face 0 1 5 4", "face 0 1 5 4 material=flag.png", 1),
    );
    let session = Session::open_sized("1280x720", "vulkan", folder, &["edit", &file]);

    // It is done over until the file shows it, since a slow machine may not have drawn a list in time.
    let until = |input: &str, is_done: &dyn Fn(&str) -> bool| {
        wait_for(input, || {
            let before = std::fs::metadata(&file).unwrap().modified().unwrap();
            input.split("; ").for_each(|part| session.xdotool(&format!("sleep 0.4 {part}")));
            wait_for("a save", || {
                session.xdotool("sleep 0.4 key Escape sleep 0.2 key ctrl+s sleep 0.3");
                (std::fs::metadata(&file).unwrap().modified().unwrap() != before).then_some(())
            });
            std::fs::read_to_string(&file).ok().filter(|text| is_done(text))
        })
    };
    let name = |face: winze::world::FaceId| format!("{}/{}", face.sector, face.face);
    let click = |x, y| format!("mousemove {x} {y} sleep 0.3 click 1");
    let retype = |x, y, text: &str| format!("{}; key ctrl+a type {text}; key Return", click(x, y));
    let original = until("key Escape", &|_| true);
    let mut revised = String::new();
    for (selected, input, wanted) in [
        ("object\t0".into(), [click(1180, 102), click(1180, 129)].join("; "), "robot:scout".into()),
        (name(second), [click(1180, 126), click(1180, 249)].join("; "), " locked".into()),
        (name(tripwire), retype(1220, 185, &name(second)), format!("targets={}", name(second))),
        ("0/2".into(), retype(1110, 244, "0.25"), " align=".into()),
    ] {
        assert!(!original.contains(&wanted));
        let selected = selected.replace('\t', "; key space; type ");
        let input = format!("key ctrl+g; key ctrl+a type {selected}; key Return; {input}");
        revised = until(&input, &|text| text.contains(&wanted));
    }
    until("key ctrl+z", &|text| text == original);
    until("key ctrl+y", &|text| text == revised);

    let (packed, elsewhere) = (session.folder.path("old.zip"), Folder::new());
    let bytes = wait_for("the pack", || {
        session.xdotool("key Escape ctrl+p sleep 0.7 key Return sleep 0.7");
        std::fs::read(&packed).ok()
    });
    drop(session);
    let pack = elsewhere.write("new.zip", bytes);
    assert_eq!(winze(&["check", &pack, "--json"]).json()["problems"], serde_json::json!([]));
    let run = winze(&["sim", &pack]).json();
    assert_eq!((&run["outcome"], &run["kills"]), (&"won".into(), &1.into()));
}

#[test]
fn eighty_mouse_counts_turn_the_same_angle_on_x11_as_anywhere_and_an_old_sensitivity_feels_the_same()
 {
    for (settings, times) in [("", 1.0), ("version = 1\n[steering]\nmouse-sensitivity = 1.5", 3.0)]
    {
        let folder = Folder::new();
        std::fs::create_dir(folder.path("home")).unwrap();
        folder.write("home/settings.toml", settings);
        let room = folder.write("room.mine", cube(400.0).to_text());
        let mut session = Session::start("vulkan", folder, &["play", &room]);
        // The window has been told of its focus, and holds the mouse, by the time that a key works.
        session.expect_motion("keydown w sleep 0.2 keyup w", "at", Vec3::NEG_Z, 1.0);
        session.wait_until_at_rest();
        let before = vector(&session.player()["forward"]);
        let (moves, nearly_all) =
            (["mousemove_relative 20 0"; 4].join(" "), TURN_OF_80_COUNTS * times * 0.9);
        session.expect_motion(&moves, "forward", Vec3::X, nearly_all);
        session.wait_until_at_rest();
        session.quit();
        let angle = vector(&session.player()["forward"]).angle_between(before);
        assert!((angle - TURN_OF_80_COUNTS * times).abs() < 1e-3, "{angle}");
    }
}

#[test]
fn each_signal_saves_the_game_as_quitting_does() {
    for name in ["INT", "TERM", "HUP"] {
        let mut session =
            Session::start("vulkan", Folder::new(), &["arena", "crucible", "--invulnerable"]);
        signal(&session.game.0, name);
        assert!(wait_for("the game to end", || session.game.0.try_wait().unwrap()).success());
        let (save, trace) =
            (session.folder.path("home/saves/left-crucible.save"), session.folder.path("next"));
        winze(&["sim", "--load", &save, "--seconds=0.02", "--trace", &trace]).json();
        let next: Value = serde_json::from_str(&std::fs::read_to_string(trace).unwrap()).unwrap();
        assert_eq!(next["tick"], session.tick() + 1, "{name}");
    }
}

#[test]
fn the_editor_pastes_text_and_sectors_and_a_signal_keeps_its_draft() {
    let folder = Folder::new();
    let (file, other) = (folder.path("first.mine"), folder.path("Шахта.mine"));
    let mut session = Session::open("vulkan", folder, &["edit", &file]);
    wait_for("the first save", || {
        session.xdotool("key ctrl+s sleep 0.3");
        std::fs::metadata(&file).ok()
    });
    let mut clipboard = Command::new("xclip");
    clipboard.args(["-quiet", "-selection", "clipboard", &session.folder.write("copied", &other)]);
    let _clipboard =
        Process(clipboard.env("DISPLAY", &session.display).stderr(Stdio::null()).spawn().unwrap());
    wait_for("a save under the name that was pasted", || {
        session.xdotool(
            "key Escape ctrl+shift+s sleep 0.7 key ctrl+a ctrl+v sleep 0.3 key Return sleep 0.5",
        );
        std::fs::metadata(&other).ok()
    });

    // Keys are taken in order, so the paste is done once the screenshot after it is there.
    session.xdotool("key Escape sleep 0.3 key 3 sleep 0.3 key ctrl+a ctrl+c ctrl+v F12");
    wait_for("a screenshot", || {
        std::fs::metadata(session.folder.path("home/screenshots/winze-0001.png")).ok()
    });
    signal(&session.game.0, "TERM");
    assert!(wait_for("the editor to end", || session.game.0.try_wait().unwrap()).success());
    let drafts = std::fs::read_dir(session.folder.path("home/drafts")).unwrap();
    let texts: Vec<_> =
        drafts.map(|draft| std::fs::read_to_string(draft.unwrap().path()).unwrap()).collect();
    assert!(matches!(&texts[..], [only] if only.contains("sector 1")), "{texts:?}");
}

#[test]
fn with_no_display_play_says_so() {
    let played = winze(&["play"]);
    assert_eq!(played.status, Some(1));
    assert!(played.errors.contains("no window could be opened"), "{}", played.errors);
}
