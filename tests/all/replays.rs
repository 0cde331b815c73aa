//! `sim --record` and `sim --replay`.

use crate::support::{Folder, winze};

#[test]
fn a_replay_needs_no_map_and_has_the_recorded_hash_at_its_end_and_wherever_it_is_sought() {
    let folder = Folder::new();
    let (mine, replay) = (folder.path("a.mine"), folder.path("a.replay"));
    winze(&["generate", "--seed", "3", "--sectors", "150", "--out", &mine]);
    let run = |more: &[&str]| {
        winze(&[&["sim", &mine, "--players", "2", "--seconds"], more].concat()).json()
    };
    let (earlier, recorded) = (run(&["13.5"]), run(&["25", "--record", &replay]));
    std::fs::remove_file(&mine).unwrap();
    let played = winze(&["sim", "--replay", &replay]).json();
    for field in ["hash", "ticks", "players", "damage_taken", "outcome"] {
        assert_eq!(played[field], recorded[field], "{field}");
    }
    let sought = winze(&["sim", "--replay", &replay, "--seek", "13.5"]).json();
    assert_eq!([&sought["hash"], &sought["ticks"]], [&earlier["hash"], &earlier["ticks"]]);

    let bytes = std::fs::read(&replay).unwrap();
    let cut = winze(&["sim", "--replay", &folder.write("cut.replay", &bytes[..bytes.len() - 9])]);
    assert!(cut.errors.contains("cut short") && cut.json()["ticks"] == 1536, "{}", cut.errors);
    let over = winze(&["sim", "crucible", "--trace", &replay]);
    assert!(over.status == Some(2) && over.errors.contains("write over a replay"));
    let foreign = winze(&["sim", "--replay", &folder.write("b.replay", "hello")]);
    assert!(foreign.status == Some(1) && foreign.errors.contains("b.replay: is not a replay"));
}

#[test]
fn two_minutes_of_a_shipped_mine_take_under_a_megabyte() {
    let mines = crate::support::shipped("mine");
    let is_tried =
        |name: &&String| std::env::var_os("WINZE_LONG").is_some() || *name == "long-fall";
    for name in mines.iter().filter(is_tried) {
        let folder = Folder::new();
        let replay = folder.path("a.replay");
        winze(&["sim", name, "--invulnerable", "--seconds", "120", "--record", &replay]).json();
        let bytes = std::fs::metadata(&replay).unwrap().len();
        assert!((100_000..1_000_000).contains(&bytes), "{name}: {bytes}");
    }
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn full_disk_retains_old_outputs() {
    let directory = Folder::new();
    let names = ["record", "trace", "wav"];
    let [record, trace, wav] = names.map(|name| format!("--{name}={}", directory.path(name)));
    winze(&["sim", "crucible", "--seconds=1", &record, &trace, &wav]).json();
    let read_outputs = || names.map(|name| std::fs::read(directory.path(name)).unwrap());
    let expected = read_outputs();
    for flag in [&record, &trace, &wav] {
        let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" sim cinder-shaft --seconds=3 \"$1\"";
        let mut shell = std::process::Command::new("sh");
        shell.env("WINZE_HOME", directory.path("home"));
        let run =
            crate::support::run(shell.args(["-c", script, env!("CARGO_BIN_EXE_winze"), flag]), "");
        assert!(run.status == Some(1) && run.errors.contains("disk is full"), "{}", run.errors);
        assert!(read_outputs() == expected, "{flag}");
    }
}
