//! One tick with 10, 100 and 1,000 robots hunting, a clone of the state, and a rollback.

mod levels;

use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use rand_core::RngCore;
use rand_pcg::Pcg32;
use winze::Hunt;
use winze::glam::Vec3;
use winze::map::{Item, Level, Map, Mission, Pose, RobotKind, Thing};
use winze::world::Place;

/// The kinds that come to a call. The others would flatter the figure by waiting or leaving.
const HUNTERS: [RobotKind; 4] =
    [RobotKind::Scout, RobotKind::Gunner, RobotKind::Rammer, RobotKind::Heavy];
/// The ticks in which the alarm is raised, and then those that are timed.
const ALARM: u32 = 128;
const TIMED: u32 = 640;
/// Of the real levels, only the largest few have room for a thousand robots.
const LEVELS_USED: usize = 3;

/// The level with its doors gone, a scout watching the ship, and the other robots anywhere.
fn hunt(level: &Level, robots: usize) -> Hunt {
    let text = level.map().to_text();
    let unbarred = |line: &str| line.split(" barrier=").next().unwrap_or_default().to_owned();
    let lines: Vec<String> =
        text.lines().filter(|line| !line.starts_with("object")).map(unbarred).collect();
    let mut map = Map::from_text(&lines.join("\n"), "benchmark").expect("a level reads back");

    let (world, start, mut rng) = (level.world(), level.start().place(), Pcg32::new(1, 0));
    let sector_count = world.sector_count() as u32;
    let in_view = (0..sector_count)
        .map(|sector| world.centre(sector))
        .filter(|&post| world.sight_exact(post, start, level.gates()));
    let witness = in_view
        .min_by_key(|post| (post.at.distance(start.at) - 25.0).abs().to_bits())
        .unwrap_or(start);
    let scattered = std::iter::repeat_with(|| {
        let centre = world.centre(rng.next_u32() % sector_count);
        Place {
            at: centre.at + Vec3::from([(); 3].map(|()| rng.next_u32() as i32 as f32 / 4e8)),
            ..centre
        }
    });
    let mut placed = 0;
    for post in std::iter::once(witness).chain(scattered) {
        let robot = Thing::new(
            Item::Robot(HUNTERS[placed % HUNTERS.len()]),
            Pose::new(post, start.at - post.at, Vec3::Y),
        );
        placed += usize::from(map.add_thing(robot).is_ok());
        if placed == robots {
            break;
        }
    }
    let mut hunt = Hunt::new(Level::new(map, "benchmark").expect("a level loads again"));
    (0..ALARM).for_each(|_| hunt.step());
    hunt
}

fn play(hunt: &Hunt) -> (Duration, usize) {
    let mut hunt = hunt.clone();
    let start = Instant::now();
    (0..TIMED).for_each(|_| hunt.step());
    (start.elapsed(), hunt.hunters())
}

fn ticks(criterion: &mut Criterion) {
    for (set, mut levels) in levels::sets() {
        levels.sort_by_key(|level| std::cmp::Reverse(level.world().sector_count()));
        levels.truncate(LEVELS_USED);
        for robots in [10, 100, 1000] {
            let hunts: Vec<Hunt> = levels.iter().map(|level| hunt(level, robots)).collect();
            let mut hunters = None;
            criterion.benchmark_group(format!("{set}/tick")).sample_size(10).bench_function(
                robots.to_string(),
                |bencher| {
                    bencher.iter_custom(|iterations| {
                        let rounds = iterations.div_ceil(u64::from(TIMED) * hunts.len() as u64);
                        let plays: Vec<_> = (0..rounds).flat_map(|_| &hunts).map(play).collect();
                        hunters = Some(
                            plays.iter().map(|(_, hunters)| hunters).sum::<usize>() / plays.len(),
                        );
                        let spent: Duration = plays.iter().map(|(spent, _)| spent).sum();
                        spent.mul_f64(iterations as f64 / (plays.len() as f64 * f64::from(TIMED)))
                    });
                },
            );
            if let Some(hunters) = hunters {
                println!("{set}/tick/{robots}: {hunters} robots were still hunting at the end\n");
            }
        }
    }
}

/// Copies each shipped mine's state, ten seconds into play, as a replay's seeking would.
fn clones(criterion: &mut Criterion) {
    for name in ["lantern-well", "cinder-shaft", "blind-drift", "long-fall", "fourfold", "the-maw"]
    {
        let level = Mission::open(name).and_then(|mission| mission.load(0)).expect("it is shipped");
        let mut hunt = Hunt::new(level);
        (0..TIMED).for_each(|_| hunt.step());
        criterion
            .benchmark_group("shipped/clone")
            .bench_function(name, |bencher| bencher.iter(|| hunt.clone()));
    }
}

/// Ten ticks of 300 hunters, as a guest guesses them again. Ten plain ticks are the baseline.
fn rollbacks(criterion: &mut Criterion) {
    for (set, mut levels) in levels::sets() {
        levels.sort_by_key(|level| std::cmp::Reverse(level.world().sector_count()));
        let mut confirmed = hunt(&levels[0], 300);
        (0..ALARM).for_each(|_| confirmed.step());
        println!("{set}/rollback: {} robots are hunting", confirmed.hunters());
        let (mut group, mut guessed) =
            (criterion.benchmark_group(format!("{set}/rollback")), confirmed.clone());
        group.bench_function("10 ticks again", |bencher| {
            bencher.iter(|| guessed.roll_back(&confirmed, 10))
        });
        group.bench_function("10 plain ticks", |bencher| {
            let step = |hunt: &mut Hunt| (0..10).for_each(|_| hunt.step());
            bencher.iter_batched_ref(|| confirmed.clone(), step, criterion::BatchSize::LargeInput)
        });
    }
}

criterion_group!(benches, ticks, clones, rollbacks);
criterion_main!(benches);
