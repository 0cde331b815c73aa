//! Packs, and levels written for Descent, from the command line.

use std::fs;

use winze::glam::Vec3;

use crate::support::{Folder, SHIPPED, cube, rock, winze};

const PACK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/pack-version-1.zip");

/// Two short mines, and `more` lines for their list.
fn mission(folder: &Folder, more: &str) -> String {
    let mut map = cube(20.0);
    let mut tunnel = map.dig(map.face_towards(0, Vec3::NEG_Z), rock()).unwrap();
    tunnel.extrude(40.0, 2).unwrap().exit().extrude(20.0, 1).unwrap();
    for name in ["a.mine", "b.mine"] {
        folder.write(name, map.to_text());
    }
    folder.write("two.mission", format!("winze-mission 2\ntitle Two\nlevel a.mine\n{more}\n"))
}

#[test]
fn a_pack_is_the_same_each_time_plays_alone_and_replaces_nothing_but_a_pack() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    let (list, pack) = (mission(&folder, "level b.mine"), elsewhere.path("two.zip"));
    let [first, second] = [0; 2].map(|_| {
        assert_eq!(winze(&["pack", &list, "--out", &pack]).status, Some(0));
        fs::read(&pack).unwrap()
    });
    assert_eq!(first, second);
    let foreign = elsewhere.write("photos.zip", b"PK\x03\x04 of somebody's");
    assert_eq!(winze(&["pack", &list, "--out", &foreign]).status, Some(1));
    assert!(fs::read(foreign).unwrap().ends_with(b"somebody's"));
    drop(folder);
    assert_eq!(winze(&["sim", &pack, "--level=b.mine"]).json()["outcome"], "won");
}

#[test]
fn a_mission_with_a_part_missing_is_not_packed() {
    for (line, part) in [("level lost.mine", "lost.mine"), ("music lost.ogg", "lost.ogg")] {
        let folder = Folder::new();
        let refused = winze(&["pack", &mission(&folder, line), "--out", &folder.path("two.zip")]);
        assert!(refused.status == Some(1) && refused.errors.contains(part), "{}", refused.errors);
        assert!(fs::metadata(folder.path("two.zip")).is_err());
    }
}

#[test]
fn a_secret_level_with_no_way_to_it_is_warned_of() {
    let folder = Folder::new();
    let kinds = |more| {
        let report = winze(&["check", &mission(&folder, more), "--json"]).out;
        report.matches("\"unreachable\"").count()
    };
    assert_eq!((kinds("secret b.mine"), kinds("level b.mine")), (1, 0));
}

/// How much of the power of a map's sound is at 440 Hz.
fn share_of_tone(map: &str) -> f64 {
    let folder = Folder::new();
    let wav = folder.path("mix.wav");
    winze(&["sim", map, "--pilot=idle", "--seconds=2", "--wav", &wav]).json();
    let samples = hound::WavReader::open(wav).unwrap().into_samples::<i16>().step_by(2);
    let left = Vec::from_iter(samples.map(|sample| f64::from(sample.unwrap())));
    // A tenth of a second holds 44 whole waves.
    let (part, step) = (&left[4800..9600], std::f64::consts::TAU * 440.0 / 48_000.0);
    let along = |wave: fn(f64) -> f64| -> f64 {
        (0..).zip(part).map(|(at, sample)| sample * wave(f64::from(at) * step)).sum()
    };
    let tone = (along(f64::sin).powi(2) + along(f64::cos).powi(2)) * 2.0 / part.len() as f64;
    tone / part.iter().map(|sample| sample * sample).sum::<f64>()
}

#[test]
fn the_music_of_a_pack_which_is_one_tone_is_heard_in_place_of_ours() {
    let [own, ours] = [PACK, SHIPPED].map(share_of_tone);
    assert!(own > 0.3 && ours < 0.03, "{own} {ours}");
}

#[test]
fn a_mission_is_written_as_a_hog_with_its_list_and_a_changed_level_is_never_replaced() {
    let folder = Folder::new();
    let list = mission(&folder, "level b.mine");
    for (level, written_list) in [("one.rdl", "one.msn"), ("two.rl2", "two.mn2")] {
        let level = folder.path(level);
        let convert = || winze(&["convert", &list, &level, "--hog"]).status;
        assert_eq!([convert(), convert()], [Some(0); 2]);
        let written = winze::map::Mission::open(folder.path(written_list)).unwrap();
        assert_eq!(written.names().count(), 2);
        assert_eq!(winze(&["sim", &folder.path(written_list)]).json()["outcome"], "won");

        let mut changed = fs::read(&level).unwrap();
        changed[40] ^= 1;
        fs::write(&level, &changed).unwrap();
        assert_eq!((convert(), fs::read(&level).unwrap()), (Some(1), changed));
    }
}
