//! The command line as other programs use it.

use winze::glam::Vec3;
use winze::map::{BarrierKind, Material};

use crate::oracle::Oracle;
use crate::support::{
    Folder, MapName, SHIPPED, command, cube, knot, read_trace, rock, run, vector, winze,
};

const SHIP_RADIUS: f64 = 4.735;

/// A pilot that finds the exit early flies again with the next seed.
pub fn assert_random_flight_stays_clear(map: &MapName, seconds: usize) {
    let (folder, oracle) = (Folder::new(), Oracle::new(map.load().map()));
    let (mut ticks, mut seed) = (0, 0);
    while ticks < seconds * 64 {
        let mut sim = map.command("sim");
        sim.args(["--pilot=random", "--invulnerable", "--trace", &folder.path("trace")]);
        run(sim.args([format!("--seed={seed}"), format!("--seconds={seconds}")]), "").json();
        let trace = read_trace(&folder.path("trace"));
        for (tick, player) in trace.iter().enumerate() {
            let (sector, at) =
                (player["sector"].as_u64().unwrap() as usize, vector(&player["at"]).as_dvec3());
            let room = oracle.clearance(sector, at, SHIP_RADIUS);
            assert!(
                room == SHIP_RADIUS && oracle.encloses(sector, at),
                "{map:?}, seed {seed}, tick {tick}: {room} at {player}"
            );
        }
        (ticks, seed) = (ticks + trace.len(), seed + 1);
    }
}

#[test]
fn a_random_pilot_never_touches_rock() {
    let folder = Folder::new();
    assert_random_flight_stays_clear(&MapName::of(SHIPPED), 300);
    assert_random_flight_stays_clear(
        &MapName::of(folder.write("knot.mine", knot().to_text())),
        300,
    );
}

#[test]
fn the_shipped_mine_is_listed_large_and_faultless() {
    assert_eq!(winze(&["maps"]).out.lines().next(), Some("lantern-well\tmine"));
    let report = winze(&["check", SHIPPED, "--json"]).json();
    assert!(report["sectors"].as_u64().unwrap() >= 200);
    assert_eq!(
        (&report["finishable"], &report["problems"]),
        (&true.into(), &serde_json::json!([]))
    );
}

#[test]
fn the_autopilot_fights_through_the_shipped_mine() {
    for seed in ["0", "1", "2"] {
        let summary = winze(&["sim", SHIPPED, "--seed", seed]).json();
        assert_eq!(summary["outcome"], "won");
        assert!(summary["kills"].as_u64().unwrap() >= 10);
    }
}

#[test]
fn a_seed_gives_one_hash_and_another_seed_another() {
    let hash = |seed| {
        winze(&["sim", SHIPPED, "--pilot=random", "--seconds=30", "--seed", seed]).json()["hash"]
            .clone()
    };
    assert_eq!(hash("5"), hash("5"));
    assert_ne!(hash("5"), hash("6"));
}

#[test]
fn a_trace_has_a_line_for_each_tick() {
    let folder = Folder::new();
    let summary =
        winze(&["sim", SHIPPED, "--pilot=idle", "--seconds=0.5", "--trace", &folder.path("trace")])
            .json();
    assert_eq!((&summary["outcome"], &summary["ticks"]), (&"timeout".into(), &32.into()));
    let text = std::fs::read_to_string(folder.path("trace")).unwrap();
    assert_eq!(text.lines().count(), 32);
    assert!(text.starts_with(r#"{"tick":1,"player":{"sector":0,"at":[0.0,0.0,0.0]"#), "{text}");
}

#[test]
fn in_a_trace_every_belief_from_sight_is_a_place_where_the_player_was() {
    let folder = Folder::new();
    winze(&["sim", SHIPPED, "--seconds=60", "--trace", &folder.path("trace")]).json();
    let (mut visited, mut sources) = (Vec::new(), std::collections::BTreeSet::new());
    for line in std::fs::read_to_string(folder.path("trace")).unwrap().lines() {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        visited.push(line["player"]["at"].clone());
        for robot in line["robots"].as_array().unwrap() {
            let (source, believes) = (robot["source"].as_str(), &robot["believes"]);
            assert_eq!(
                (believes.is_null(), robot["told_by"].is_u64()),
                (source.is_none(), source == Some("peer")),
                "{robot}"
            );
            assert!(robot["sees"] == false || *believes == line["player"]["at"], "{robot}");
            assert!(
                !matches!(source, Some("sight" | "peer"))
                    || visited.iter().rev().any(|at| at == believes),
                "{robot}"
            );
            sources.extend(source.map(str::to_owned));
        }
    }
    assert_eq!(Vec::from_iter(sources), ["noise", "peer", "sight"]);
}

#[test]
fn check_warns_when_a_grate_cuts_off_the_exit() {
    let (folder, mut map) = (Folder::new(), cube(20.0));
    let mut tunnel = map.dig(map.face_towards(0, Vec3::NEG_Z), rock()).unwrap();
    tunnel
        .bar(BarrierKind::Wall, Material::Grate)
        .extrude(20.0, 1)
        .unwrap()
        .exit()
        .extrude(20.0, 1)
        .unwrap();
    let report = winze(&["check", "--json", &folder.write("shut.mine", map.to_text())]).json();
    assert_eq!(
        (&report["finishable"], &report["problems"][0]["severity"]),
        (&false.into(), &"warning".into())
    );
}

#[test]
fn sight_tells_the_spheres_from_the_walk_at_a_corner_and_doors_from_grates() {
    let (folder, mut map) = (Folder::new(), cube(20.0));
    for (way, barrier) in [
        (Vec3::NEG_Z, None),
        (Vec3::X, None),
        (Vec3::Z, Some((BarrierKind::Door, Material::Door))),
        (Vec3::NEG_X, Some((BarrierKind::Wall, Material::Grate))),
    ] {
        let mut arm = map.dig(map.face_towards(0, way), rock()).unwrap();
        if let Some((kind, material)) = barrier {
            arm.bar(kind, material);
        }
        arm.extrude(20.0, 1).unwrap();
    }
    let map = MapName::of(folder.write("cross.mine", map.to_text()));
    let lines = "0 0 0 0 1 0 0 -25\r\n\n1 5 0 -17 2 17 0 -5\n0 0 0 0 3 0 0 20\n0 0 0 0 4 -20 0 0\n";
    let ask = |method| run(map.command("sight").args(["--method", method]), lines).out;
    assert_eq!(ask("exact"), "1\n0\n0\n1\n");
    assert_eq!(ask("robot"), "1\n0\n0\n1\n");
    assert_eq!(ask("spheres"), "1\n1\n0\n1\n");
    assert!(
        run(map.command("sight").arg("--time"), lines).json()["ns_per_query"].as_f64().unwrap()
            > 0.0
    );
}

#[test]
fn a_bad_sight_line_is_named() {
    for (line, cause) in [
        ("0 0 0 0 9999 0 0 0", "no sector 9999"),
        ("0 0 0", "found 3"),
        ("0 0 nan 0 0 0 0 0", "\"nan\""),
    ] {
        let asked = run(command().args(["sight", SHIPPED]), &format!("0 0 0 0 0 1 1 1\n{line}\n"));
        assert_eq!(asked.status, Some(1));
        assert!(
            asked.errors.contains("line 2") && asked.errors.contains(cause),
            "{}",
            asked.errors
        );
    }
}

#[test]
fn bench_reports_every_field() {
    let report = winze(&["bench", SHIPPED, "--json", "--frames=4", "--size=160x90"]).json();
    assert!(!report["adapter"].as_str().unwrap().is_empty());
    for field in ["load_ms", "frame_ms", "frame_ms_p99", "walk_us", "sectors_drawn", "draw_calls"] {
        assert!(report[field].as_f64().unwrap() > 0.0, "{field}");
    }
}

#[test]
fn unusable_input_gives_status_1_and_a_wrong_call_2() {
    let folder = Folder::new();
    let (out, nowhere) = (folder.path("a.png"), folder.path("no/such/folder"));
    let cases: [(&[&str], i32, &str); 11] = [
        (&["sim", SHIPPED, "--trace", &folder.path("a.MINE")], 2, "write over a map"),
        (&["sim", "nowhere.mine"], 1, "nowhere.mine: no such file"),
        (&["sim", &folder.path("")], 1, "is a folder"),
        (&["sim", SHIPPED, "--level=other"], 1, "no level called other"),
        (&["sim", SHIPPED, "--trace", &nowhere], 1, "cannot be written"),
        (&["shot", SHIPPED, "--out", &out, "--sector=9999"], 1, "no sector 9999"),
        (&["shot", SHIPPED, "--out", &out, "--sector=0", "--at=0,500,0"], 1, "outside sector 0"),
        (&["shot", SHIPPED, "--out", &out, "--size=0x10"], 2, "WIDTHxHEIGHT"),
        (&["shot", SHIPPED, "--out", &out, "--forward=0,0,0"], 2, "direction"),
        (&["sim", SHIPPED, "--difficulty=5"], 2, "difficulty"),
        (&["sim", SHIPPED, "--seconds=nan"], 2, "expected a number"),
    ];
    for (args, status, message) in cases {
        let ran = winze(args);
        assert_eq!((ran.status, ran.out.as_str()), (Some(status), ""), "{args:?}");
        assert!(ran.errors.contains(message), "{args:?}: {}", ran.errors);
    }
}

#[test]
fn a_trace_a_recording_or_a_picture_never_replaces_a_save_or_the_settings() {
    let folder = Folder::new();
    let (save, settings) = (folder.path("game"), folder.write("settings.toml", "version = 1"));
    winze(&["sim", SHIPPED, "--seconds=1", "--difficulty=Ace", "--save", &save]).json();
    for file in [&save, &settings] {
        let before = std::fs::read(file).unwrap();
        for (command, flag) in [("sim", "--trace"), ("sim", "--wav"), ("shot", "--out")] {
            let refused = winze(&[command, SHIPPED, flag, file]);
            assert!(refused.status == Some(2) && refused.errors.contains("write over"));
        }
        assert_eq!(std::fs::read(file).unwrap(), before);
    }
}

#[test]
fn a_save_that_cannot_be_written_is_refused_before_play() {
    let refused = winze(&["sim", SHIPPED, "--save", &Folder::new().path("absent/game")]);
    assert_eq!((refused.status, refused.out.as_str()), (Some(1), ""));
    assert!(refused.errors.contains("absent/game: cannot be written"), "{}", refused.errors);
}

#[test]
fn an_endless_line_of_input_is_refused() {
    let refused = run(command().args(["sight", SHIPPED]), &"0".repeat(100_000));
    assert_eq!(refused.status, Some(1));
    assert!(refused.errors.contains("line 1: is longer than"), "{}", refused.errors);
}

#[test]
#[cfg(unix)]
fn a_mission_does_not_wait_for_a_pipe() {
    let folder = Folder::new();
    assert!(
        std::process::Command::new("mkfifo").arg(folder.path("a.mine")).status().unwrap().success()
    );
    let checked = winze(&["check", &folder.write("a.mission", "winze-mission 1\nlevel a.mine")]);
    assert!(checked.out.contains("is missing"), "{}", checked.out);
}

#[test]
fn convert_takes_pictures_along_and_check_tells_like_names_apart() {
    let [from, to] = [(); 2].map(|()| Folder::new());
    let text = cube(20.0).to_text().replacen("\n  face ", "\n  face material=wall.png ", 1);
    let (original, copy) = (from.write("a.mine", text), to.path("a.mine"));
    from.write("wall.png", "pixels");
    assert_eq!(winze(&["convert", &original, &copy]).status, Some(0));
    assert_eq!(std::fs::read(to.path("wall.png")).unwrap(), b"pixels");

    assert!(winze(&["check", &original, &copy]).out.contains(&format!("\n{copy}: 1 sector")));
    assert_eq!(winze(&["check", &original, &copy, "--json"]).lines()[1]["map"], copy);
}
