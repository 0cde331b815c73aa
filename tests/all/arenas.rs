//! The commands, on arenas.

use serde_json::{Value, json};

use crate::pictures::Picture;
use crate::support::{Folder, MapName, command, run, shipped, winze};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/version-1.arena");

#[test]
fn five_arenas_are_shipped_and_each_is_faultless_and_well_lit() {
    assert_eq!(shipped("arena").len(), 5);
    for name in shipped("arena").into_iter().chain(["random-7".into()]) {
        let report = winze(&["check", "--json", &name]).json();
        assert_eq!((&report["finishable"], &report["problems"]), (&json!(true), &json!([])));
        let picture = Picture::take(&MapName::of(&name), "gl", [320, 180], &["--after=5".into()]);
        assert!(picture.median_grey() > 35 && picture.count("draw_calls") <= 30, "{name}");
    }
}

#[test]
fn a_version_1_file_opens_whole() {
    let report = winze(&["check", "--json", SAMPLE]).json();
    assert_eq!((&report["sectors"], &report["problems"]), (&json!(17), &json!([])));
    assert_eq!(MapName::of(SAMPLE).load().map().title(), "Sample");
}

#[test]
fn route_answers_each_line_and_names_a_bad_one() {
    let questions =
        "path 0.5 0.5 4.5 0.5\n\nPATH 0.5 0.5 1.5 1.5\r\ncover 3.5 0.5 2 3.5\npath 1 2 3\n";
    let answered = run(command().args(["route", SAMPLE]), questions);
    let answers = answered.lines();
    assert_eq!(answers[..2], [json!([[0.5, 0.5], [4.5, 0.5]]), Value::Null]);
    assert_eq!(answers[2].as_array().unwrap().last(), Some(&json!([2.0, 0.6])));
    assert!(
        answered.status == Some(1) && answered.errors.contains("line 5: expected path X Y X Y")
    );
}

#[test]
fn sim_plays_one_round_or_a_whole_run() {
    let sim = |args: &[&str]| winze(&[&["sim", "colonnade"], args].concat()).json();
    let ninth = sim(&["--round=9", "--invulnerable"]);
    assert_eq!(
        (&ninth["outcome"], &ninth["round"], &ninth["health"]),
        (&json!("won"), &json!(9), &json!(128.0))
    );
    let whole = sim(&["--difficulty=0", "--seconds=3000"]);
    assert!(whole["outcome"] == "lost" && whole["round"].as_u64() > Some(3), "{whole}");
    assert_eq!(sim(&["--pilot=idle"])["outcome"], "lost");
    assert_eq!(sim(&["--seed=4"])["hash"], sim(&["--seed=4"])["hash"]);
    assert_ne!(sim(&["--seed=4"])["hash"], sim(&["--seed=5"])["hash"]);
}

#[test]
fn a_bad_arena_and_a_mine_in_place_of_one_are_refused_by_name() {
    let folder = Folder::new();
    let ragged = folder.write("ragged.arena", "P..\n.E\n");
    for (args, message) in [
        (&["sim", &ragged][..], "ragged.arena: line 2, column 3: this row has 2 cells"),
        (&["arena", &ragged], "ragged.arena: line 2, column 3"),
        (&["route", "cinder-shaft"], "cinder-shaft: is a mine, not an arena"),
        (&["arena", "cinder-shaft"], "cinder-shaft: is a mine, not an arena"),
        (&["sim", "cinder-shaft", "--round=2"], "only an arena has a --round"),
    ] {
        let refused = winze(args);
        assert!(
            refused.status == Some(1) && refused.errors.contains(message),
            "{}",
            refused.errors
        );
    }
}
