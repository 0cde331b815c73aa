//! How hard the game is, measured by playing it. `scripts/balance` runs these in full and prints
//! their figures; otherwise each takes a small sample.

use std::f32::consts::FRAC_PI_2;

use rayon::prelude::*;
use serde_json::{Value, json};
use winze::glam::{Vec3, vec3};
use winze::map::build::Outline;
use winze::map::{Item, Map, Pickup, Pose, RobotKind, Thing};
use winze::world::Place;

use crate::support::{Folder, MapName, rock, run, shipped, winze};

pub fn sample(small: usize, full: usize) -> usize {
    if std::env::var_os("WINZE_LONG").is_some() { full } else { small }
}

/// The result of `winze sim` for each seed.
fn play(map: &MapName, seeds: usize, flags: &[&str]) -> Vec<Value> {
    let result =
        |seed| run(map.command("sim").args(flags).arg(format!("--seed={seed}")), "").json();
    (0..seeds).into_par_iter().map(result).collect()
}

fn mean(results: &[Value], field: &str) -> f64 {
    results.iter().map(|result| result[field].as_f64().unwrap_or(0.0)).sum::<f64>()
        / results.len() as f64
}

/// The damage that the autopilot would take in all of these maps with flocking, over that without.
pub fn flocking_ratio(name: &str, maps: &[MapName], seeds: usize) -> f64 {
    let [with, without] =
        [&["--invulnerable"][..], &["--invulnerable", "--no-flock"]].map(|flags| {
            maps.par_iter()
                .map(|map| mean(&play(map, seeds, flags), "damage_taken"))
                .collect::<Vec<_>>()
        });
    let [all_with, all_without] = [&with, &without].map(|each| each.iter().sum::<f64>());
    let ratio = all_with / all_without;
    println!("{name}: damage {with:.0?} with flocking and {without:.0?} without: {ratio:.2} times");
    ratio
}

fn campaign() -> Vec<MapName> {
    shipped("mine").iter().map(MapName::of).collect()
}

#[test]
fn flocking_doubles_the_damage_in_the_campaign_after_its_first_mine() {
    assert!(flocking_ratio("campaign", &campaign()[1..], sample(3, 8)) >= 2.0);
}

#[test]
fn flocking_adds_half_to_the_damage_in_generated_mines() {
    let folder = Folder::new();
    let generated = |seed| {
        let file = folder.path(&format!("{seed}.mine"));
        assert_eq!(winze(&["generate", &format!("--seed={seed}"), "--out", &file]).status, Some(0));
        MapName::of(file)
    };
    let maps: Vec<MapName> = (0..sample(5, 20)).map(generated).collect();
    assert!(flocking_ratio("generated", &maps, sample(1, 2)) >= 1.5);
}

#[test]
fn the_autopilot_seldom_loses_a_ship_as_a_trainee_often_as_a_pilot_and_mostly_as_an_ace() {
    for (difficulty, wanted) in [(0, 0.0..=0.099), (2, 0.1..=0.6), (4, 0.601..=1.0)] {
        let flag = format!("--difficulty={difficulty}");
        // An ace loses a ship in about half his runs of the first mines, so one seed would say little.
        let seeds = sample(if difficulty == 4 { 2 } else { 1 }, 12);
        let mines: Vec<_> = campaign().par_iter().map(|map| play(map, seeds, &[&flag])).collect();
        let losses =
            |runs: &Vec<Value>| runs.iter().filter(|run| run["players"][0]["deaths"] != 0).count();
        let (each, runs): (Vec<usize>, _) = (mines.iter().map(losses).collect(), mines.concat());
        let share = each.iter().sum::<usize>() as f64 / runs.len() as f64;
        println!(
            "difficulty {difficulty}: a ship is lost in {share:.2} of {} runs, by mine {each:?}",
            runs.len()
        );
        assert!(wanted.contains(&share));
        assert!(difficulty > 0 || runs.iter().all(|run| run["outcome"] == "won"));
    }
}

#[test]
fn the_campaign_takes_25_minutes_a_boss_one_and_an_escape_half_its_countdown() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/maps/campaign.mission");
    let countdown = |map: &MapName| -> f64 {
        let text = map.load().map().to_text();
        text.lines()
            .find_map(|line| line.strip_prefix("countdown ")?.split(' ').nth(2)?.parse().ok())
            .unwrap()
    };
    let countdowns: Vec<f64> = campaign().iter().map(countdown).collect();
    for seed in 0..sample(1, 4) {
        let mines =
            winze(&["sim", file, "--all-levels", "--invulnerable", &format!("--seed={seed}")])
                .lines();
        let minutes = mean(&mines, "ticks") * mines.len() as f64 / 64.0 / 60.0;
        let bosses: Vec<f64> =
            mines.iter().filter_map(|mine| mine["boss_seconds"].as_f64()).collect();
        let used =
            |(mine, whole): (&Value, &f64)| 1.0 - mine["countdown"].as_f64().unwrap() / whole;
        let escapes: Vec<f64> = mines.iter().zip(&countdowns).map(used).collect();
        println!("campaign: {minutes:.1} minutes, bosses {bosses:.0?} s, escapes {escapes:.2?}");
        assert!(minutes >= 25.0 && mines.iter().all(|mine| mine["outcome"] == "won"));
        assert!(bosses.len() == 2 && bosses.iter().all(|&seconds| seconds >= 60.0));
        assert!(escapes.iter().all(|&used| used > 0.5));
    }
}

/// A bare hall with four gunners and two scouts, which face the ship from `distance` units.
fn firing_squad(distance: f32) -> String {
    let mut map = Map::new("Squad");
    map.room(Vec3::ZERO, &Outline::rectangle(240.0, 240.0), distance * 2.0, rock()).unwrap();
    let place = |at| Place { sector: 0, at };
    map.set_start(Pose::new(place(Vec3::Z * distance / 2.0), Vec3::NEG_Z, Vec3::Y)).unwrap();
    for rank in 0..6_u8 {
        let kind = if rank < 4 { RobotKind::Gunner } else { RobotKind::Scout };
        let at =
            vec3(f32::from(rank % 3) * 28.0 - 28.0, f32::from(rank / 3) * 24.0, -distance / 2.0);
        map.add_thing(Thing::new(Item::Robot(kind), Pose::new(place(at), Vec3::Z, Vec3::Y)))
            .unwrap();
    }
    map.to_text()
}

/// Flies by the clock alone: `command` is given the seconds so far.
fn fly_blind(map: &str, flags: &[&str], seconds: u16, command: impl Fn(f32) -> Value) -> Value {
    let input: String =
        (0..seconds * 64).map(|tick| format!("{}\n", command(f32::from(tick) / 64.0))).collect();
    let flown = run(MapName::of(map).command("sim").arg("--pilot=pipe").args(flags), &input);
    serde_json::from_str(flown.out.lines().last().unwrap()).unwrap()
}

#[test]
fn a_steady_circle_or_weave_takes_a_quarter_to_nine_tenths_of_the_damage_of_sitting_still() {
    let folder = Folder::new();
    let map = folder.write("squad.mine", firing_squad(120.0));
    let damage = |thrust: &(dyn Fn(f32) -> Vec3 + Sync)| {
        let fly = |seed| {
            let flags = ["--difficulty=4", "--invulnerable", &format!("--seed={seed}")];
            fly_blind(&map, &flags, 20, |time| json!({ "thrust": thrust(time) }))
        };
        mean(&(0..sample(1, 4)).into_par_iter().map(fly).collect::<Vec<_>>(), "damage_taken")
    };
    let still = damage(&|_| Vec3::ZERO);
    type Thrust = fn(f32) -> Vec3;
    let shapes: [(&str, Thrust); 3] = [
        ("square", |legs| [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y][legs as usize % 4]),
        ("circle", |legs| vec3((legs * FRAC_PI_2).cos(), (legs * FRAC_PI_2).sin(), 0.0)),
        ("weave", |legs| [Vec3::X, Vec3::NEG_X][legs as usize % 2]),
    ];
    for (name, shape) in shapes {
        let shares =
            [0.25, 0.5, 1.0, 2.0, 3.0].map(|leg| damage(&|time| shape(time / leg)) / still);
        println!("a {name} with legs of 0.25 to 3 s takes {shares:.2?} of the damage");
        assert!(shares.iter().all(|share| (0.25..=0.9).contains(share)));
    }
}

#[test]
fn a_sniper_beyond_their_sight_is_hit() {
    let folder = Folder::new();
    let map = folder.write("far.mine", firing_squad(360.0));
    let damage = [false, true].map(|fire| {
        fly_blind(&map, &["--difficulty=4"], 12, |_| json!({ "fire": fire }))["damage_taken"]
            .as_f64()
            .unwrap()
    });
    println!("from 360 units, a ship takes {damage:?} in 12 s, holding its fire and firing");
    assert!(damage[0] == 0.0 && damage[1] > 50.0);
}

#[test]
fn a_ship_that_is_parked_in_the_doorway_loses_to_either_boss_whatever_it_carries() {
    use Pickup::*;
    let folder = Folder::new();
    for kind in [RobotKind::Boss, RobotKind::Warden] {
        let mut map = Map::new("Lair");
        map.room(Vec3::ZERO, &Outline::rectangle(20.0, 20.0), 20.0, rock()).unwrap();
        map.set_start(Pose::new(map.centre(0), Vec3::NEG_Z, Vec3::Y)).unwrap();
        let mut hall = map.dig(map.face_towards(0, Vec3::NEG_Z), rock()).unwrap();
        hall.reshape(&Outline::rectangle(200.0, 90.0), 4.0).unwrap().extrude(200.0, 1).unwrap();
        map.add_thing(Thing::new(Item::Robot(kind), Pose::new(map.centre(2), Vec3::Z, Vec3::Y)))
            .unwrap();
        for pickup in
            [QuadLaser, Laser, Laser, Laser, RocketPack, RocketPack].into_iter().chain([Shield; 9])
        {
            map.add_thing(Thing::new(
                Item::Pickup(pickup),
                Pose::new(map.centre(0), Vec3::Z, Vec3::Y),
            ))
            .unwrap();
        }
        let file = folder.write("lair.mine", map.to_text());
        for seed in 0..sample(1, 4) {
            let result =
                fly_blind(&file, &[&format!("--seed={seed}")], 60, |_| json!({ "fire": true }));
            println!(
                "parked for 60 s before a {kind:?}: {} ships lost",
                result["players"][0]["deaths"]
            );
            assert!(result["players"][0]["deaths"] != 0 && result["score"].as_u64() < Some(10_000));
        }
    }
}

#[test]
fn rushing_wins_fewer_of_the_first_five_rounds_than_the_autopilot() {
    let [autopilot, rusher] = ["--pilot=auto", "--pilot=rush"].map(|pilot| {
        [1, 2, 3, 4, 5].map(|round| {
            let flags = [pilot, &format!("--round={round}"), "--seconds=180"];
            let results: Vec<Value> = shipped("arena")
                .iter()
                .flat_map(|arena| play(&MapName::of(arena), sample(2, 20), &flags))
                .collect();
            results.iter().filter(|result| result["outcome"] == "won").count() as f64
                / results.len() as f64
        })
    });
    println!("of rounds 1 to 5, the autopilot wins {autopilot:.2?} and a rusher {rusher:.2?}");
    assert!(rusher.iter().zip(&autopilot).all(|(rusher, autopilot)| rusher < autopilot));
    assert!(rusher.iter().sum::<f64>() < autopilot.iter().sum::<f64>() / 2.0);
}
