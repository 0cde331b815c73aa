//! Whole frames, loads and ticks, through the `winze` command. Arguments choose among the tables.
//! With `WINZE_PROGRAM`, they are of another build.

mod cases;
#[allow(dead_code, reason = "the levels are opened by the command here")]
mod levels;

use std::process::Command;
use std::time::Instant;

use serde_json::Value;
use winze::map::Mission;

const LOW: &str = "--quality low --size 640x360";
const SEEDS: [u32; 5] = [1, 2, 3, 4, 5];

/// Runs `winze COMMAND MAP FLAGS`, and reads what it prints.
fn winze(command: &str, map: &str, flags: &str) -> Value {
    let mut call = Command::new(
        std::env::var_os("WINZE_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_winze").into()),
    );
    call.args(command.split(' ')).arg(map).args(flags.split_whitespace());
    let output = call.output().expect("winze starts");
    assert!(output.status.success(), "{call:?}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap_or_default()
}

fn bench(map: &str, flags: &str) -> Value {
    winze("bench --json", map, flags)
}

/// Writes a mine, and gives its path.
fn generate(seed: u32, sectors: u32, robots: u32) -> String {
    let path = format!("{}/generated.mine", env!("CARGO_TARGET_TMPDIR"));
    winze("generate --out", &path, &format!("--seed {seed} --sectors {sectors} --robots {robots}"));
    path
}

fn figure(report: &Value, field: &str) -> f64 {
    report[field].as_f64().unwrap_or(f64::NAN)
}

/// The median, and the range.
fn spread(figures: impl IntoIterator<Item = f64>) -> String {
    let mut sorted: Vec<f64> = figures.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    let [least, median, most] = [0, sorted.len() / 2, sorted.len() - 1].map(|index| sorted[index]);
    format!("{median:.2} ({least:.2} to {most:.2})")
}

fn print_fields(reports: &[Value], fields: &[&str]) {
    for field in fields {
        println!("  {field:15} {}", spread(reports.iter().map(|report| figure(report, field))));
    }
}

fn quality() {
    for size in ["640x360", "1280x720"] {
        for quality in ["plain", "low", "medium", "high"] {
            println!("lantern-well, {quality}, {size}");
            let flags = format!("--quality {quality} --size {size} --frames 200");
            print_fields(
                &[(); 3].map(|()| bench("lantern-well", &flags)),
                &["frame_ms", "load_ms"],
            );
        }
    }
}

/// It is over before a patrol has found the ship.
fn idle_tick(map: &str) -> f64 {
    let report = winze("sim", map, "--pilot idle --seconds 5");
    if figure(&report, "alarms") > 0.0 {
        println!("  (in one run, the robots did not stay idle)");
    }
    figure(&report, "ms_per_tick")
}

fn scale() {
    const SIZES: [u32; 3] = [1000, 10_000, 100_000];
    let measure = |seed: u32, sectors: u32| {
        let start = Instant::now();
        let mine = generate(seed, sectors, sectors / 10);
        let generate_ms = start.elapsed().as_secs_f64() * 1e3;
        let mut report = bench(&mine, LOW);
        report["generate_ms"] = generate_ms.into();
        report["ms_per_tick"] = idle_tick(&mine).into();
        report
    };
    // The sizes take turns, so that a slow spell of the machine falls on all of them.
    let by_seed = SEEDS.map(|seed| SIZES.map(|sectors| measure(seed, sectors)));
    for (index, sectors) in SIZES.into_iter().enumerate() {
        println!("{sectors} sectors, {} robots", sectors / 10);
        print_fields(
            &by_seed.each_ref().map(|reports| reports[index].clone()),
            &[
                "generate_ms",
                "load_ms",
                "peak_memory_mb",
                "frame_ms",
                "sectors_drawn",
                "ms_per_tick",
            ],
        );
    }
    let ratios =
        by_seed.map(|[small, _, large]| figure(&large, "frame_ms") / figure(&small, "frame_ms"));
    println!("a frame in the largest against one in the smallest: {}", spread(ratios));
}

/// What ten times as much of one thing costs.
fn growth() {
    let write = |name: &str, text: String| {
        let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&path, text).expect("the folder can be written");
        path
    };
    let compare = |title: &str, maps: &[String; 2], milliseconds: &dyn Fn(&str, u32) -> f64| {
        let pairs = SEEDS.map(|seed| maps.each_ref().map(|map| milliseconds(map, seed)));
        let [small, large] = [0, 1].map(|size| spread(pairs.map(|pair| pair[size] * 1e3)));
        println!(
            "{title}, in µs: {small} and {large}; {} times",
            spread(pairs.map(|[small, large]| large / small))
        );
    };
    let tick = |flags: &'static str| {
        move |map: &str, seed| {
            figure(
                &winze("sim", map, &format!("--invulnerable --seed {seed} {flags}")),
                "ms_per_tick",
            )
        }
    };
    let crowds = [1000, 10_000].map(|robots| {
        let text = std::fs::read_to_string(generate(1, 100_000, robots))
            .expect("it has just been written");
        write(&format!("{robots}-robots.mine"), text)
    });
    compare("a tick with 1,000 and 10,000 idle robots", &crowds, &|map, _| idle_tick(map));
    let chains =
        [160, 1600].map(|count| write(&format!("{count}-triggers.mine"), cases::triggers(count)));
    compare("a tick with 160 and 1,600 triggers", &chains, &tick("--seconds 20"));
    compare("checking those", &chains, &|map, _| {
        let start = Instant::now();
        winze("check", map, "");
        start.elapsed().as_secs_f64() * 1e3
    });
    let halls = [9, 20].map(|side| write(&format!("hall-{side}.mine"), cases::hall(side)));
    compare(
        "a tick in halls of 729 and 8,000 sectors",
        &halls,
        &tick("--pilot random --seconds 60"),
    );
    let arenas = [81, 256].map(|side| write(&format!("{side}.arena"), cases::arena(side)));
    compare("a tick in arenas of 81 and 256 cells each way", &arenas, &tick("--seconds 120"));
}

fn fight() {
    let reports = SEEDS.map(|seed| bench(&generate(seed, 100, 100), LOW));
    println!("100 robots in 100 sectors");
    print_fields(&reports, &["frame_ms", "frame_ms_p99", "cpu_ms"]);
    let ratios =
        reports.map(|report| figure(&report, "frame_ms_p99") / figure(&report, "frame_ms"));
    println!("the 99th percentile against the median: {}", spread(ratios));
}

fn portals() {
    let files = std::env::var_os("WINZE_LEVELS").map(|folder| levels::level_files(folder.as_ref()));
    let mut pairs = Vec::new();
    for file in files.unwrap_or_else(|| vec!["cinder-shaft".into()]) {
        let Ok(mission) = Mission::open(&file) else { continue };
        for (index, name) in mission.names().enumerate() {
            if mission.load(index).is_ok_and(|level| levels::is_worth_measuring(&level)) {
                let command = format!("bench --json --frames 60 {LOW}");
                let level = if mission.names().count() > 1 {
                    format!("--level {name}")
                } else {
                    String::new()
                };
                pairs.push(["", "--no-portals"].map(|flag| {
                    winze(&command, &file.to_string_lossy(), &format!("{level} {flag}"))
                }));
            }
        }
    }
    println!("{} levels, with the portal walk", pairs.len());
    let walked: Vec<Value> = pairs.iter().map(|[walked, _]| walked.clone()).collect();
    print_fields(&walked, &["sectors_drawn", "frame_ms", "walk_us"]);
    for field in ["sectors_drawn", "frame_ms"] {
        let ratios = pairs.iter().map(|[walked, all]| figure(all, field) / figure(walked, field));
        println!("{field}, the whole frustum against the walk: {}", spread(ratios));
    }
}

fn main() {
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let tables: [(&str, fn()); 5] = [
        ("quality", quality),
        ("scale", scale),
        ("growth", growth),
        ("fight", fight),
        ("portals", portals),
    ];
    for (name, table) in tables {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            table();
        }
    }
}
