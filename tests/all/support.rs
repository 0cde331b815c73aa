//! Runs the program, and builds the small mines that several tests use.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;
use winze::glam::Vec3;
use winze::map::build::{Lining, Outline};
use winze::map::{Map, Material, Pose};

pub const SHIPPED: &str = "cinder-shaft";

pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub errors: String,
}

impl Run {
    pub fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The one object that a successful command printed.
    pub fn json(&self) -> Value {
        assert_eq!(self.status, Some(0), "{}", self.errors);
        serde_json::from_str(&self.out).unwrap()
    }
}

pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_winze"));
    command
        .env("XDG_RUNTIME_DIR", std::env::temp_dir())
        // The settings of whoever runs the tests may name Descent's data.
        .env("WINZE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/home"))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

pub fn run(command: &mut Command, input: &str) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A command that refuses its arguments never reads its input.
        scope.spawn(move || stdin.write_all(input.as_bytes()).is_ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), errors: text(output.stderr) }
}

pub fn winze(args: &[&str]) -> Run {
    run(command().args(args), "")
}

/// `name` is without its SIG.
#[cfg(unix)]
pub fn signal(process: &std::process::Child, name: &str) {
    let script = format!("kill -s {name} {}", process.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

/// A map as the command line names it.
#[derive(Clone, Debug)]
pub struct MapName {
    pub file: PathBuf,
    pub level: Option<String>,
}

impl MapName {
    pub fn of(file: impl AsRef<Path>) -> Self {
        Self { file: file.as_ref().to_owned(), level: None }
    }

    pub fn command(&self, subcommand: &str) -> Command {
        let mut command = command();
        command
            .arg(subcommand)
            .arg(&self.file)
            .args(self.level.iter().flat_map(|level| ["--level", level]));
        command
    }

    pub fn load(&self) -> winze::map::Level {
        let mission = winze::map::Mission::open(&self.file).unwrap();
        mission.load(self.level.as_ref().map_or(0, |name| mission.find(name).unwrap())).unwrap()
    }
}

/// A folder that is removed when the test ends.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}

pub fn vector(value: &Value) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| value[axis].as_f64().unwrap() as f32))
}

/// The player's part of each whole line of a trace.
pub fn read_trace(path: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    let whole = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    // The robots are nearly all of a line, and slow to parse.
    let player = |line: &str| {
        let (_, rest) = line.split_once("\"player\":").unwrap();
        serde_json::Deserializer::from_str(rest).into_iter().next().unwrap().unwrap()
    };
    whole.map(player).collect()
}

/// A PNG file, red above and green below.
pub fn flag() -> Vec<u8> {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 1, 2);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[255, 0, 0, 0, 255, 0]).unwrap();
    png
}

pub fn rock() -> Lining {
    Lining::all(Material::Rock)
}

/// One cube of `size` units round the origin, with the start in it.
pub fn cube(size: f32) -> Map {
    let mut map = Map::new("Test");
    let room = map.room(Vec3::ZERO, &Outline::rectangle(size, size), size, rock()).unwrap();
    map.set_start(Pose::new(map.centre(room), Vec3::NEG_Z, Vec3::Y)).unwrap();
    map
}

/// A twisted tunnel that circles round and passes through its own first sectors.
pub fn knot() -> Map {
    let mut map = cube(20.0);
    let mut tunnel = map.dig(map.face_towards(0, Vec3::NEG_Z), rock()).unwrap();
    tunnel
        .extrude(40.0, 2)
        .unwrap()
        .bend(Vec3::X, 270.0, 16.0, 6)
        .unwrap()
        .twist(50.0, 60.0, 3)
        .unwrap();
    tunnel.bend(Vec3::Y, 400.0, 17.0, 9).unwrap();
    map
}

/// The names of the shipped maps of one kind.
pub fn shipped(kind: &str) -> Vec<String> {
    winze(&["maps"])
        .out
        .lines()
        .filter_map(|line| line.strip_suffix(kind)?.strip_suffix('\t'))
        .map(Into::into)
        .collect()
}
