//! `sim` with several players, and with another program as the pilot.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};
use winze::glam::Vec3;
use winze::map::{Item, Pose, RobotKind, Thing};
use winze::world::Place;

use crate::support::{Folder, command, cube, run, vector, winze};

fn column(result: &Value, field: &str) -> Vec<u64> {
    result["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|player| player[field].as_u64().unwrap())
        .collect()
}

#[test]
fn several_players_are_in_coop_in_a_mine_and_in_a_duel_in_an_arena() {
    let folder = Folder::new();
    let trace = folder.path("trace");
    let coop = winze(&["sim", "lantern-well", "--players=3", "--trace", &trace]).json();
    assert_eq!((&coop["outcome"], column(&coop, "kills").len()), (&json!("won"), 3));
    let text = std::fs::read_to_string(trace).unwrap();
    let lines: Vec<Value> =
        text.lines().step_by(16).map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().all(|line| line["players"][0] == line["player"] && line["players"][2]["at"].is_array()));
    let mut believed_in = lines
        .iter()
        .flat_map(|line| line["robots"].as_array().unwrap())
        .map(|robot| &robot["about"]);
    assert!(believed_in.any(|about| about == 2));

    let duel = winze(&["sim", "crucible", "--players=2", "--kill-limit=3"]).json();
    let (kills, deaths) = (column(&duel, "kills"), column(&duel, "deaths"));
    assert_eq!((kills.iter().max(), kills[0] == 3), (Some(&3), duel["outcome"] == "won"));
    assert!(deaths[0] >= kills[1] && deaths[1] >= kills[0]);
}

#[test]
fn a_dogfight_ends_at_its_limit_and_each_player_has_his_own_pilot() {
    let result = winze(&[
        "sim",
        "lantern-well",
        "--mode=dogfight",
        "--players=3",
        "--pilot=auto,idle",
        "--kill-limit=4",
    ])
    .json();
    assert_eq!((&result["outcome"], column(&result, "kills")), (&json!("won"), vec![4, 0, 0]));
    assert_eq!(column(&result, "deaths")[1..].iter().sum::<u64>(), 4);
    let idle =
        winze(&["sim", "lantern-well", "--mode=dogfight", "--pilot=idle", "--time-limit=3"]).json();
    assert_eq!((&idle["outcome"], &idle["ticks"]), (&json!("drawn"), &json!(192)));
}

#[test]
fn players_that_a_map_or_a_mode_cannot_have_are_refused() {
    for (args, status, cause) in [
        ("crucible --mode=coop", 1, "need a mine"),
        ("fourfold --mode=duel", 1, "needs an arena"),
        ("crucible --players=3", 1, "a duel has 2 players"),
        ("fourfold --players=17", 2, "--players"),
        ("fourfold --players=2 --pilot=auto,pipe", 1, "only the first"),
        ("fourfold --pilot=auto,idle", 1, "see --players"),
        ("fourfold --teams --seconds=0", 0, "--teams is ignored"),
    ] {
        let run = run(command().arg("sim").args(args.split(' ')), "");
        assert!(run.status == Some(status) && run.errors.contains(cause), "{args}: {}", run.errors);
    }
}

#[test]
fn damage_taken_is_what_was_lost_or_would_have_been() {
    let (folder, mut map) = (Folder::new(), cube(200.0));
    let post = Pose::new(Place { sector: 0, at: Vec3::NEG_Z * 40.0 }, Vec3::Z, Vec3::Y);
    map.add_thing(Thing::new(Item::Robot(RobotKind::Gunner), post)).unwrap();
    let room = folder.write("room.mine", map.to_text());
    let sim = |flags: &[&str]| winze(&[&["sim", &room, "--pilot=idle"], flags].concat()).json();
    let (hurt, protected) = (sim(&["--seconds=8"]), sim(&["--seconds=8", "--invulnerable"]));
    let lost = 100.0 - hurt["shields"].as_f64().unwrap();
    assert!(lost > 0.0 && hurt["damage_taken"] == lost && protected["damage_taken"] == lost);
    assert_eq!((&protected["shields"], &sim(&[])["damage_taken"]), (&json!(100.0), &json!(300.0)));
}

#[test]
fn a_program_flies_by_the_pipe_one_line_at_a_time() {
    let folder = Folder::new();
    let room = folder.write("room.mine", cube(400.0).to_text());
    let mut sim = command()
        .args(["sim", &room, "--pilot=pipe"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = sim.stdin.take().unwrap();
    let mut lines = BufReader::new(sim.stdout.take().unwrap())
        .lines()
        .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    let mut state = lines.next().unwrap();
    assert_eq!(state["tick"], 0);
    while vector(&state["player"]["at"]).x < 50.0 {
        writeln!(input, "{}", json!({ "thrust": [1, 0, 0] })).unwrap();
        state = lines.next().unwrap();
    }
    writeln!(input, "{}", json!({ "look": [0, 0.5], "fire": true })).unwrap();
    state = lines.next().unwrap();
    assert!(
        (vector(&state["player"]["forward"]).angle_between(Vec3::NEG_Z) - 0.5).abs() < 1e-3
            && state["player"]["energy"].as_f64() < Some(100.0)
    );
    drop(input);
    let rest: Vec<Value> = lines.collect();
    assert!(sim.wait().unwrap().success() && rest.len() == 1 && rest[0]["ticks"] == state["tick"]);
}

#[test]
fn missing_fields_are_idle_wild_ones_are_bounded_and_bad_lines_are_named() {
    let piped = |input: &str| run(command().args(["sim", "crucible", "--pilot=pipe"]), input);
    let hash = |input: &str| piped(input).lines().pop().unwrap()["hash"].clone();
    assert_eq!(
        hash("{}\n\n{\"fire\":false}\r\n{}"),
        winze(&["sim", "crucible", "--pilot=idle", "--seconds=0.0625"]).json()["hash"]
    );
    assert_eq!(hash("{\"thrust\":[1e30,0,0]}"), hash("{\"thrust\":[1,0,0]}"));
    for (line, cause) in [
        ("{\"thrust\":[1,0]}", "length 2"),
        ("{\"fier\":true}", "unknown field `fier`"),
        ("[1]", "expected an object"),
        ("{", "column 1"),
    ] {
        let run = piped(&format!("{{}}\n{line}\n"));
        assert!(
            run.status == Some(1)
                && run.errors.contains("standard input: line 2: ")
                && run.errors.contains(cause),
            "{}",
            run.errors
        );
    }
}
