//! Tests on levels made for Descent. `docs/testing.md` says what `WINZE_LEVELS` must hold.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rand_pcg::Pcg32;
use serde_json::Value;
use winze::glam::Vec3;

use crate::balance;
use crate::commands::assert_random_flight_stays_clear;
use crate::oracle::Oracle;
use crate::pictures::{Picture, Viewpoint};
use crate::support::{Folder, MapName, run};

fn folder() -> PathBuf {
    std::env::var_os("WINZE_LEVELS").expect("WINZE_LEVELS names the folder of real levels").into()
}

fn expected(list: &str) -> Vec<(MapName, Value)> {
    let all: Value =
        serde_json::from_slice(&std::fs::read(folder().join("expected.json")).unwrap()).unwrap();
    let named = |entry: &Value| MapName {
        file: folder().join(entry["file"].as_str().unwrap()),
        level: entry["name_in_hog"].as_str().map(str::to_owned),
    };
    let entries: Vec<_> =
        all[list].as_array().unwrap().iter().map(|entry| (named(entry), entry.clone())).collect();
    assert!(!entries.is_empty());
    entries
}

fn distinct_levels() -> impl Iterator<Item = MapName> {
    expected("levels")
        .into_iter()
        .filter(|(_, entry)| entry["duplicate_of"].is_null())
        .map(|(map, _)| map)
}

/// For the slowest tests: a third of the levels, or all in a long run. The impossible one is always there.
fn swept_levels() -> impl Iterator<Item = MapName> {
    let step = balance::sample(3, 1);
    let is_taken = move |number: usize, map: &MapName| {
        number.is_multiple_of(step) || map.file.ends_with("4D.HOG")
    };
    distinct_levels()
        .enumerate()
        .filter(move |(number, map)| is_taken(*number, map))
        .map(|(_, map)| map)
}

#[test]
#[ignore = "needs WINZE_LEVELS"]
fn balance_of_flocking_in_real_levels() {
    let is_a_fight = |entry: &Value| {
        entry["duplicate_of"].is_null()
            && entry["robots"].as_u64() >= Some(30)
            && !entry["trigger_actions"]["exit"].is_null()
    };
    let levels = expected("levels").into_iter().filter(|(_, entry)| is_a_fight(entry));
    let levels: Vec<MapName> = levels.map(|(map, _)| map).collect();
    assert!(balance::flocking_ratio("real levels", &levels, balance::sample(1, 3)) >= 1.3);
}

#[test]
#[ignore = "needs WINZE_LEVELS"]
fn every_level_loads_with_the_counts_of_an_independent_reader() {
    for (map, entry) in expected("levels") {
        let report = run(map.command("check").arg("--json"), "").json();
        assert_eq!(report["sectors"], entry["segments"], "{map:?}");
        for (ours, theirs) in ["portals", "robots", "hostages", "reactors", "triggers"]
            .map(|same| (same, same))
            .into_iter()
            .chain([("pickups", "powerups")])
        {
            assert_eq!(report[ours], entry[theirs], "{ours} in {map:?}");
        }
        // Without a reactor, an exit that waits for one stays locked.
        let has_exit = !entry["trigger_actions"]["exit"].is_null();
        assert!(
            report["finishable"] == has_exit || (has_exit && entry["reactors"] == 0),
            "{map:?}"
        );
    }
}

#[test]
#[ignore = "needs WINZE_LEVELS"]
fn damaged_and_d2x_xl_levels_are_refused_by_name() {
    for (map, entry) in expected("refused") {
        let checked = run(map.command("check").arg("--json"), "");
        let problem = &checked.lines()[0]["problems"][0];
        let (message, reason) =
            (problem["message"].as_str().unwrap(), entry["reason"].as_str().unwrap());
        assert_eq!((checked.status, problem["severity"].as_str()), (Some(1), Some("error")));
        assert!(
            message.contains(map.level.as_deref().unwrap_or(entry["file"].as_str().unwrap())),
            "{message}"
        );
        // A damaged record has several faults; both readers must blame the same one.
        let place: Vec<&str> = reason.split(' ').take(2).collect();
        assert!(message.contains(&place.join(" ")), "{message}");
    }
}

#[test]
#[ignore = "needs WINZE_LEVELS"]
fn every_level_converts_twice_to_the_same_bytes_and_plays_alike() {
    let scratch = Folder::new();
    let [first, second] = ["first.mine", "second.mine"].map(|name| MapName::of(scratch.path(name)));
    for map in distinct_levels() {
        for (from, to) in [(&map, &first), (&first, &second)] {
            assert_eq!(run(from.command("convert").arg(&to.file), "").status, Some(0));
        }
        assert!(
            std::fs::read(&first.file).unwrap() == std::fs::read(&second.file).unwrap(),
            "{map:?}"
        );
        assert!(first.load().map() == map.load().map(), "{map:?}");
        let hash =
            |map: &MapName| run(map.command("sim").arg("--seconds=120"), "").json()["hash"].clone();
        assert_eq!(hash(&first), hash(&map), "{map:?}");
    }
}

#[test]
#[ignore = "needs WINZE_LEVELS"]
fn every_sight_line_is_answered_rightly_and_the_spheres_never_hide_a_clear_one() {
    let table = std::fs::read_to_string(folder().join("sight.tsv")).unwrap();
    let mut levels: BTreeMap<_, (String, String)> = BTreeMap::new();
    for row in table.lines().skip(1) {
        let [file, level, line, clear] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let (lines, answers) = levels.entry((file, level)).or_default();
        *lines += &format!("{line}\n");
        *answers += &format!("{clear}\n");
    }
    assert!(!levels.is_empty());
    for ((file, level), (lines, answers)) in levels {
        let map = MapName {
            file: folder().join(file),
            level: Some(level.to_owned()).filter(|name| !name.is_empty()),
        };
        let ask = |method| run(map.command("sight").args(["--method", method]), &lines).out;
        assert!(ask("exact") == answers && ask("robot") == answers, "{map:?}");
        let spheres = ask("spheres");
        assert!(
            spheres.len() == answers.len()
                && spheres.lines().zip(answers.lines()).all(|pair| pair != ("0", "1")),
            "{map:?}"
        );
    }
}

/// `WINZE_VIEWS` asks for more views of each level than the usual six.
#[test]
#[ignore = "needs WINZE_LEVELS"]
fn ids_match_a_ray_cast_and_few_sectors_are_drawn_in_vain() {
    let views: usize = std::env::var("WINZE_VIEWS").map_or(6, |count| count.parse().unwrap());
    let (mut faults, mut ratios) = (Vec::new(), Vec::new());
    for (seed, map) in (0..).zip(swept_levels()) {
        let level = map.load();
        let (oracle, mut rng) = (Oracle::new(level.map()), Pcg32::new(seed, 0));
        let impossible = map.file.ends_with("4D.HOG");
        for number in 0..if impossible { views * 5 } else { views } {
            let view = Viewpoint::random(&level, &oracle, number % 2 == 1, &mut rng);
            let large = number % 6 == 0;
            let picture = view.ids(&map, "vulkan", if large { [1280, 720] } else { [384, 216] });
            if large {
                ratios
                    .push(picture.count("sectors_drawn") as f64 / picture.sectors_showing() as f64);
            }
            match view.wrong_pixels(&oracle, &level, &picture) {
                0 => {}
                wrong => {
                    faults.push(format!("{wrong} pixels in {map:?} {}", view.args().join(" ")))
                }
            }
        }
    }
    let ratio = ratios.iter().sum::<f64>() / ratios.len() as f64;
    println!("sectors drawn for each that shows: {ratio:.3}, over {} views", ratios.len());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(ratio <= 1.5);
}

#[test]
#[ignore = "needs WINZE_LEVELS"]
fn no_level_starts_in_the_dark_or_with_many_draw_calls() {
    for map in swept_levels() {
        let picture = Picture::take(&map, "vulkan", [320, 180], &[]);
        assert!(picture.median_grey() > 20, "{map:?}: {}", picture.median_grey());
        assert!(picture.count("draw_calls") <= 30, "{map:?}");
    }
}

#[test]
#[ignore = "needs WINZE_LEVELS"]
fn ten_minutes_of_random_flight_never_touch_rock() {
    swept_levels().for_each(|map| assert_random_flight_stays_clear(&map, 600));
}

#[test]
#[ignore = "needs WINZE_LEVELS"]
fn the_autopilot_escapes_every_level_that_has_a_way_out() {
    let of_descent_2 = ["Combat2.mn2", "Pond.mn2", "SHKFST2K.MN2"].into_iter().flat_map(|name| {
        let file = folder().join("../levels-d2").join(name);
        let reports = run(MapName::of(&file).command("check").arg("--json"), "").lines();
        let name = |report: Value| report["name"].as_str().map(String::from);
        reports.into_iter().map(move |report| MapName { file: file.clone(), level: name(report) })
    });
    let with_data = format!("--data={}", folder().join("../descent-data").display());
    for map in (distinct_levels().chain(of_descent_2))
        .filter(|map| run(map.command("check").arg("--json"), "").json()["finishable"] == true)
    {
        let is_official =
            ["d1-shareware", "d2-demo"].iter().any(|own| map.file.starts_with(folder().join(own)));
        let sources = ["--data=none", &with_data];
        for data in &sources[..if is_official { 2 } else { balance::sample(1, 2) }] {
            let end = run(map.command("sim").args(["--invulnerable", "--difficulty=0", data]), "");
            let end = end.json();
            assert_eq!(end["outcome"], "won", "{map:?} {data}");
            assert!(!is_official || end["countdown"].as_f64() > Some(0.0), "{map:?} {data}: {end}");
        }
    }
}

#[test]
#[ignore = "needs WINZE_LEVELS"]
fn the_shareware_mission_is_played_from_its_first_level_to_its_last() {
    let map = MapName::of(folder().join("d1-shareware/descent.hog"));
    let ends =
        run(map.command("sim").args(["--all-levels", "--invulnerable", "--difficulty=0"]), "")
            .lines();
    assert!(ends.len() == 7 && ends.iter().all(|end| end["outcome"] == "won"), "{ends:?}");
    assert!(ends.is_sorted_by(|a, b| a["score"].as_u64() < b["score"].as_u64()));
}

/// A robot counts as stuck if, while it hunts, it stays within 2 units of one spot for 3 seconds.
#[test]
#[ignore = "needs WINZE_LEVELS"]
fn under_one_hunter_in_a_hundred_gets_stuck() {
    #[derive(serde::Deserialize)]
    struct Tick {
        tick: u32,
        robots: Vec<Robot>,
    }
    #[derive(serde::Deserialize)]
    struct Robot {
        id: u32,
        at: Vec3,
        state: String,
    }

    let (scratch, mut hunted, mut stuck) = (Folder::new(), 0, Vec::new());
    for map in distinct_levels() {
        run(
            map.command("sim").args([
                "--invulnerable",
                "--seconds=60",
                "--trace",
                &scratch.path("trace"),
            ]),
            "",
        )
        .json();
        let (mut anchors, mut caught) = (BTreeMap::new(), BTreeMap::new());
        for line in std::fs::read_to_string(scratch.path("trace")).unwrap().lines().step_by(4) {
            let Tick { tick, robots } = serde_json::from_str(line).unwrap();
            for robot in robots
                .iter()
                .filter(|robot| ["attack", "seek", "follow"].contains(&robot.state.as_str()))
            {
                let (spot, since, last) = anchors.entry(robot.id).or_insert((robot.at, tick, tick));
                if robot.at.distance(*spot) > 2.0 || tick - *last > 4 {
                    (*spot, *since) = (robot.at, tick);
                } else if tick - *since >= 3 * 64 {
                    caught.entry(robot.id).or_insert_with(|| {
                        format!("{map:?}: robot {} ({}) at tick {tick}", robot.id, robot.state)
                    });
                }
                *last = tick;
            }
        }
        hunted += anchors.len();
        stuck.extend(caught.into_values());
    }
    println!("{} of {hunted} hunters got stuck", stuck.len());
    assert!(stuck.len() * 100 < hunted, "{}", stuck.join("\n"));
}

/// Each line of a `.mine`, in words and numbers. A level's place in its mission is not in its own file.
fn records(path: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(path).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let words = |line: &str| {
        let kept = line.split(' ').filter(|word| !word.starts_with("level="));
        kept.flat_map(|word| word.split([',', '='])).map(Into::into).collect()
    };
    lines.map(words).collect()
}

#[test]
#[ignore = "needs WINZE_LEVELS"]
fn every_level_comes_back_the_same_through_a_mine_and_its_own_format() {
    for (map, entry) in expected("levels").into_iter().filter(|own| own.1["duplicate_of"].is_null())
    {
        let (folder, name) =
            (Folder::new(), map.level.clone().unwrap_or(map.file.display().to_string()));
        let written = MapName::of(folder.path(&format!("level{}", &name[name.len() - 4..])));
        let [before, after] = ["before.mine", "after.mine"].map(|own| folder.path(own));
        for (from, to) in [
            (&map, before.as_ref()),
            (&MapName::of(&before), written.file.as_path()),
            (&written, after.as_ref()),
        ] {
            let converted = run(from.command("convert").arg(to), "");
            assert_eq!(converted.status, Some(0), "{map:?}: {}", converted.errors);
        }
        let report = run(written.command("check").arg("--json"), "").json();
        assert_eq!(report["sectors"], entry["segments"], "{map:?}");
        let (before, after) = (records(&before), records(&after));
        assert_eq!(before.len(), after.len(), "{map:?}");
        let is_same = |(a, b): (&String, &String)| {
            a == b
                || a.parse::<f32>()
                    .ok()
                    .zip(b.parse::<f32>().ok())
                    .is_some_and(|(a, b)| (a - b).abs() < 0.002)
        };
        let changed = before
            .iter()
            .zip(&after)
            .filter(|(was, is)| was.len() != is.len() || !was.iter().zip(*is).all(is_same));
        // That level's broken portals are walled up as it is read, and the new walls need textures.
        let (changed, repaired) =
            (Vec::from_iter(changed), if name == "coral3.rdl" { 10 } else { 0 });
        assert_eq!(changed.len(), repaired, "{map:?}: {:?}", changed.first());
    }
}
