//! Saves, through `winze sim`.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

use crate::support::{Folder, SHIPPED, command, knot, run, winze};

fn hash(args: &[&str]) -> Value {
    winze(&[&["sim"], args].concat()).json()["hash"].clone()
}

#[test]
fn twenty_seconds_are_ten_a_save_a_load_and_ten_more() {
    let save = Folder::new();
    let file = &save.path("half.save");
    for (map, pilot) in
        [(SHIPPED, "auto"), (SHIPPED, "random"), ("colonnade", "auto"), ("random-5", "random")]
    {
        let whole = hash(&[map, "--pilot", pilot, "--seed=7", "--seconds=20"]);
        assert_ne!(
            hash(&[map, "--pilot", pilot, "--seed=7", "--seconds=10", "--save", file]),
            whole
        );
        assert_eq!(hash(&[map, "--pilot", pilot, "--load", file, "--seconds=10"]), whole);
        assert_eq!(hash(&["--load", file, "--seconds=10"]), whole);
    }
}

#[test]
fn a_save_plays_on_through_its_mission_when_the_files_are_gone() {
    let (folder, saves) = (Folder::new(), Folder::new());
    let mut first = crate::support::cube(30.0);
    let ahead = first.face_towards(0, winze::glam::Vec3::NEG_Z);
    first.dig(ahead, crate::support::rock()).unwrap().exit().extrude(60.0, 1).unwrap();
    folder.write("a.mine", first.to_text());
    folder.write("b.mine", knot().to_text());
    let (list, file) = (folder.write("m.msn", "num_levels = 2\na.mine\nb.mine"), saves.path("s"));
    let whole = winze(&["sim", &list, "--all-levels", "--seconds=5"]).lines();
    hash(&[&list, "--seconds=0.25", "--save", &file]);
    drop(folder);
    let resumed = winze(&["sim", "--load", &file, "--all-levels", "--seconds=4.75"]).lines();
    assert_eq!((resumed.len(), &resumed[1]["hash"]), (2, &whole[1]["hash"]));
}

#[test]
fn a_damaged_or_newer_save_is_refused_left_alone_and_never_written_over() {
    let folder = Folder::new();
    let file = &folder.path("a.save");
    let first = hash(&["crucible", "--seconds=1", "--save", file]);
    hash(&["crucible", "--seconds=2", "--save", file]);
    let good = fs::read(file).unwrap();
    let newer = [b"winze-save 9", &good[12..]].concat();
    for (count, (bytes, cause)) in
        (1..).zip([(&good[..good.len() / 2], "is damaged"), (&newer, "newer Winze")])
    {
        fs::write(file, bytes).unwrap();
        let refused = winze(&["sim", "--load", file, "--save", file]);
        assert_eq!(refused.status, Some(1));
        assert!(
            [file, cause, "a.save.previous"].iter().all(|part| refused.errors.contains(part)),
            "{}",
            refused.errors
        );
        assert_eq!(fs::read(file).unwrap(), bytes);

        hash(&["crucible", "--seconds=3", "--save", file]);
        assert_eq!(fs::read(format!("{file}.unreadable-{count}")).unwrap(), bytes);
        assert_eq!(hash(&["--load", &format!("{file}.previous"), "--seconds=0"]), first);
    }
}

/// A limit on the size of files stands in for the disk's.
#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_loses_nothing() {
    let folder = Folder::new();
    let file = &folder.path("a.save");
    let before = hash(&["crucible", "--seconds=1", "--save", file]);
    let script =
        "trap '' XFSZ; ulimit -f 8; exec \"$0\" sim cinder-shaft --seconds=1 --save \"$1\"";
    let mut shell = Command::new("sh");
    shell.env("WINZE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/home"));
    let full = run(shell.args(["-c", script, env!("CARGO_BIN_EXE_winze"), file]), "");
    assert!(full.status == Some(1) && full.errors.contains("disk is full"), "{}", full.errors);
    assert_eq!(hash(&["--load", file, "--seconds=0"]), before);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

/// `sim` prints its line just before it saves, so each kill comes at some moment of a save. The
/// delays are spread until 200 kills have found the process still running.
#[test]
fn killing_the_process_during_a_save_never_costs_the_last_good_one() {
    let folder = Folder::new();
    let file = &folder.path("a.save");
    let mut good = hash(&["crucible", "--seconds=1", "--save", file]);
    let (mut kills, mut outcomes, mut longest) = (0, [0; 2], None);
    for attempt in 0.. {
        let mut sim = command();
        sim.args([
            "sim",
            "crucible",
            "--seconds=1",
            &format!("--seed={}", attempt + 1),
            "--save",
            file,
        ]);
        let mut child = sim.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = serde_json::Deserializer::from_reader(child.stdout.take().unwrap())
            .into_iter::<Value>();
        let (new, began) = (lines.next().unwrap().unwrap()["hash"].clone(), Instant::now());
        match longest {
            Some(time) if attempt % 25 != 0 => {
                std::thread::sleep(std::time::Duration::mul_f64(
                    time,
                    f64::from(attempt % 25) / 25.0,
                ));
                child.kill().unwrap();
                kills += usize::from(!child.wait().unwrap().success());
            }
            _ => longest = child.wait().ok().map(|_| began.elapsed()),
        }
        let found = hash(&["--load", file, "--seconds=0"]);
        assert!(found == good || found == new);
        if found == new {
            assert_eq!(hash(&["--load", &format!("{file}.previous"), "--seconds=0"]), good);
        }
        outcomes[usize::from(found == new)] += 1;
        good = found;
        if kills == 200 {
            break;
        }
    }
    println!(
        "{kills} kills; the old save was found {} times and the new {}",
        outcomes[0], outcomes[1]
    );
    assert!(outcomes[0] > 0, "no kill came before a save was done");
}

/// A pipe that nobody reads makes the save outlast the 30 s timeout that follows a signal.
#[cfg(unix)]
#[test]
fn slow_save_completes_after_sigterm() {
    let delay_seconds = if std::env::var_os("WINZE_LONG").is_some() { 35 } else { 1 };
    let directory = Folder::new();
    let pipe = directory.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut sim = command();
    sim.args(["sim", "crucible", "--seconds=1", "--save", &pipe]).stdout(Stdio::piped());
    let mut child = sim.spawn().unwrap();
    let summary = serde_json::Deserializer::from_reader(child.stdout.take().unwrap())
        .into_iter::<Value>()
        .next();
    crate::support::signal(&child, "TERM");
    std::thread::sleep(std::time::Duration::from_secs(delay_seconds));
    assert_eq!(child.try_wait().unwrap(), None);
    let save = directory.write("a.save", fs::read(&pipe).unwrap());
    assert!(child.wait().unwrap().success());
    assert_eq!(hash(&["--load", &save, "--seconds=0"]), summary.unwrap().unwrap()["hash"]);
}
