//! The log, crash reports, and errors when there is no terminal.

use std::fs;

use serde_json::Value;

use crate::support::{Folder, Run, SHIPPED, command, run, winze};

/// Runs Winze with `home` as its user directory, and with one more environment variable.
fn run_with(home: &Folder, (name, value): (&str, &str), args: &[&str]) -> Run {
    run(command().env("WINZE_HOME", home.path("")).env(name, value).args(args), "")
}

fn read_log(home: &Folder) -> String {
    fs::read_to_string(home.path("logs/winze.log")).unwrap_or_default()
}

/// The only crash report in a directory.
struct CrashReport {
    path: String,
    text: String,
}

impl CrashReport {
    fn read(directory: &str) -> Self {
        let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
        let paths = Vec::from_iter(paths.filter(|path| path.extension().unwrap() == "txt"));
        assert_eq!(paths.len(), 1);
        Self { path: paths[0].display().to_string(), text: fs::read_to_string(&paths[0]).unwrap() }
    }

    fn get_field(&self, name: &str) -> &str {
        let value = self.text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        value.unwrap_or_else(|| panic!("no {name} in {}", self.text))
    }

    /// Plays the report's replay, and returns the game's last tick and its hash.
    fn play_replay(&self) -> (Value, Value) {
        let directory = Folder::new();
        let trace = directory.path("trace");
        let summary =
            winze(&["sim", "--replay", self.get_field("Replay"), "--trace", &trace]).json();
        let trace = fs::read_to_string(trace).unwrap();
        let last_line: Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
        (last_line["tick"].clone(), summary["hash"].clone())
    }
}

#[test]
fn panic_in_tick_retains_save_and_writes_report_with_replay() {
    let home = Folder::new();
    let save = &home.path("a.save");
    winze(&["sim", SHIPPED, "--seconds=1", "--save", save]).json();
    let saved_bytes = fs::read(save).unwrap();
    let expected_hash = winze(&["sim", "--load", save, "--seconds=24"]).json()["hash"].clone();

    let crash =
        run_with(&home, ("WINZE_PANIC_AT_TICK", "1600"), &["sim", "--load", save, "--save", save]);
    let report = CrashReport::read(&home.path("crashes"));
    assert!(crash.status == Some(101) && crash.errors.contains(&report.path), "{}", crash.errors);
    assert!(fs::read(save).unwrap() == saved_bytes);
    assert!(report.text.starts_with(concat!("Winze ", env!("CARGO_PKG_VERSION"))));
    assert!(report.get_field("Panic").starts_with("forced panic in tick 1600 at src"));
    assert!(report.text.contains("step_with"), "{}", report.text);
    assert_eq!(report.get_field("Tick"), "1600");
    assert_eq!(report.play_replay(), (1600.into(), expected_hash));
    assert!(read_log(&home).contains("panic: forced panic in tick 1600"));
}

#[test]
fn logs_errors_with_time_and_without_ticket() {
    let home = Folder::new();
    let failure = run_with(&home, ("WINZE_LOG", ""), &["sim", "winze1abcdefgh"]);
    let log = read_log(&home);
    assert_eq!(failure.errors.lines().count(), 1, "{}", failure.errors);
    assert!(log.starts_with("20") && log.contains("Z ERROR winze::stderr: [redacted]"), "{log}");
    assert!(!log.contains("abcdefgh"), "{log}");
}

#[test]
fn log_filter_selects_library_events_and_prints_them() {
    let shoot = |filter| {
        let home = Folder::new();
        let args =
            ["shot", "crucible", "--size=16x16", "--quality=plain", "--out", &home.path("a.png")];
        let run = run_with(&home, ("WINZE_LOG", filter), &args);
        assert_eq!(run.status, Some(0), "{}", run.errors);
        (read_log(&home), run.errors)
    };
    let (log, errors) = shoot("");
    assert!(log.contains("graphics adapter: ") && !log.contains("DEBUG"), "{log}");
    assert!(!errors.contains("graphics adapter: "), "{errors}");
    let (log, errors) = shoot("wgpu_core=debug");
    assert!(log.contains("DEBUG wgpu_core") && !log.contains("graphics adapter: "), "{log}");
    assert!(errors.contains("DEBUG wgpu_core"), "{errors}");
}

#[test]
fn invalid_log_filter_is_reported_and_ignored() {
    let run = run_with(&Folder::new(), ("WINZE_LOG", "winze=loud"), &["maps"]);
    assert_eq!(run.status, Some(0));
    assert!(run.errors.contains("WINZE_LOG=\"winze=loud\" is ignored"), "{}", run.errors);
}

/// Installs a fake `zenity`, which rfd runs for a message box. It writes its arguments to `dialog`.
#[cfg(target_os = "linux")]
fn install_fake_dialog(directory: &Folder, winze: &mut std::process::Command) {
    let script = format!("#!/bin/sh\necho \"$@\" >'{}'\n", directory.path("dialog"));
    // A shell writes the script: a file that this process has open for writing cannot be run.
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "cat >\"$0\" && chmod +x \"$0\"", &directory.path("zenity")]);
    assert_eq!(run(&mut shell, &script).status, Some(0));
    winze.env("PATH", directory.path(""));
}

#[cfg(target_os = "linux")]
#[test]
fn shows_message_box_only_when_nobody_reads_stderr() {
    use std::process::Stdio;
    let get_dialog = |subcommand, stderr| {
        let (directory, mut winze) = (Folder::new(), command());
        install_fake_dialog(&directory, &mut winze);
        let output =
            winze.args([subcommand, "absent.mine"]).stdin(Stdio::null()).stderr(stderr).output();
        assert_eq!(output.unwrap().status.code(), Some(1));
        fs::read_to_string(directory.path("dialog")).ok()
    };
    assert!(get_dialog("play", Stdio::null()).unwrap().contains("absent.mine"));
    assert_eq!(
        [get_dialog("play", Stdio::piped()), get_dialog("sim", Stdio::null())],
        [None, None]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn panic_in_window_retains_save_and_shows_report_path() {
    use std::process::Stdio;
    let (_server, display) = crate::window::start_xvfb("320x200");
    let (home, mut game) = (Folder::new(), command());
    let save = home.path("saves/left-crucible.save");
    fs::create_dir(home.path("saves")).unwrap();
    winze(&["sim", "crucible", "--invulnerable", "--seconds=1", "--save", &save]).json();
    let saved_bytes = fs::read(&save).unwrap();

    install_fake_dialog(&home, &mut game);
    game.envs([("DISPLAY", display), ("WINZE_HOME", home.path(""))]);
    game.env("WINZE_PANIC_AT_TICK", "100").args(["play", "--load", &save, "--size=320x200"]);
    let mut game =
        crate::window::Process(game.stdin(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    let status = crate::window::wait_for("the crash", || game.0.try_wait().unwrap());

    assert_eq!(status.code(), Some(1));
    assert!(fs::read(&save).unwrap() == saved_bytes);
    let report = CrashReport::read(&home.path("crashes"));
    assert_ne!(report.get_field("Adapter"), "none");
    assert_eq!(report.play_replay().0, 100);
    let dialog = fs::read_to_string(home.path("dialog")).unwrap();
    assert!(dialog.contains(&report.path) && dialog.contains("last save is unchanged"), "{dialog}");
}
