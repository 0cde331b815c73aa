//! The tests of sight, beside baselines that have no portals. It ends by printing the table for the docs.

mod levels;
#[path = "levels/places.rs"]
mod places;

use std::hint::black_box;
use std::time::Instant;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use parry3d::math::Vector;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;
use rand_pcg::Pcg32;
use winze::glam::Vec3;
use winze::map::Level;
use winze::world::{Gates, Place, SightBatch, VisitedSet};

use places::random_place;

const BATCH: usize = 64;
const BATCHES_PER_LEVEL: usize = 300;
/// Lines join sectors whose middles are at most this far apart, in units.
const RANGE: f32 = 200.0;

type Lines = [[Place; 2]; BATCH];
type Method<'a> = (&'a str, &'a mut dyn FnMut(&Subject, &Lines) -> [bool; BATCH]);

struct Subject {
    level: Level,
    rock: TriMesh,
    unrelated: Vec<Lines>,
    to_one_ship: Vec<Lines>,
}

fn parry(vector: Vec3) -> Vector {
    Vector::from(vector.to_array())
}

impl Subject {
    fn new(level: Level) -> Self {
        let (world, mut rng) = (level.world(), Pcg32::new(1, 0));
        let mut line = |ship: Option<Place>| loop {
            let line = [
                random_place(&level, &mut rng),
                ship.unwrap_or_else(|| random_place(&level, &mut rng)),
            ];
            let [a, b] = line.map(|end| world.centre(end.sector).at);
            if a.distance(b) <= RANGE {
                break line;
            }
        };
        let mut batch = |has_one_ship: bool| {
            let ship = has_one_ship.then(|| line(None)[1]);
            [(); BATCH].map(|()| line(ship))
        };
        let [unrelated, to_one_ship] = [false, true]
            .map(|has_one_ship| (0..BATCHES_PER_LEVEL).map(|_| batch(has_one_ship)).collect());

        let triangles = (0..world.sector_count() as u32).flat_map(|sector| world.rock(sector));
        let corners: Vec<Vector> = triangles.flatten().map(parry).collect();
        let indices =
            (0..corners.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
        let rock = TriMesh::new(corners, indices).expect("a level has rock");
        Self { level, rock, unrelated, to_one_ship }
    }
}

/// Gives a row of the table for each method that was not filtered out. Doors are open, because the
/// baseline knows only the rock. The first method is the one that the others are measured against.
fn compare(
    criterion: &mut Criterion,
    group: &str,
    batches: &[(&Subject, &Lines)],
    methods: &mut [Method],
) -> Vec<String> {
    let (mut rows, mut baseline) = (Vec::new(), f64::NAN);
    for (index, (name, answer)) in methods.iter_mut().enumerate() {
        let mut samples = Vec::new();
        criterion
            .benchmark_group(group)
            .sample_size(10)
            .throughput(Throughput::Elements(BATCH as u64))
            .bench_function(*name, |bencher| {
                bencher.iter_custom(|iterations| {
                    let (rounds, start) =
                        (iterations.div_ceil(batches.len() as u64), Instant::now());
                    for &(subject, lines) in (0..rounds).flat_map(|_| batches) {
                        black_box(answer(subject, black_box(lines)));
                    }
                    let each =
                        start.elapsed().as_secs_f64() / (rounds * batches.len() as u64) as f64;
                    samples.push(each * 1e9 / BATCH as f64);
                    std::time::Duration::from_secs_f64(each * iterations as f64)
                });
            });
        samples.sort_by(f64::total_cmp);
        let Some(&median) = samples.get(samples.len() / 2) else { continue };
        if index == 0 {
            baseline = median;
        }

        // How many lines there are, by the exact walk's answer and then by this method's.
        let mut counts = [[0.0; 2]; 2];
        for &(subject, lines) in batches {
            for (&[eye, target], given) in lines.iter().zip(answer(subject, lines)) {
                let truth = subject.level.world().sight_exact(eye, target, &Gates::default());
                counts[usize::from(truth)][usize::from(given)] += 1.0;
            }
        }
        let [passed, hidden] = [0, 1]
            .map(|truth| 100.0 * counts[truth][1 - truth] / (counts[truth][0] + counts[truth][1]));
        rows.push(format!(
            "| {group} | {name} | {median:.0} ns | {:.1} | {passed:.2}% | {hidden:.2}% |",
            baseline / median
        ));
    }
    rows
}

fn sight(criterion: &mut Criterion) {
    let open = &Gates::default();
    let by_mesh = |s: &Subject, lines: &Lines| {
        lines.map(|[eye, target]| {
            !s.rock.intersects_local_ray(&Ray::new(parry(eye.at), parry(target.at - eye.at)), 1.0)
        })
    };
    let (mut visited, mut batch, mut rows) =
        (VisitedSet::default(), SightBatch::default(), Vec::new());
    let whole = |answers: &[bool]| answers.try_into().expect("each line has an answer");
    for (set, levels) in levels::sets() {
        let subjects = Vec::from_iter(levels.into_iter().map(Subject::new));
        let all = |of: fn(&Subject) -> &[Lines]| {
            Vec::from_iter(subjects.iter().flat_map(|s| of(s).iter().map(move |lines| (s, lines))))
        };
        rows.extend(compare(
            criterion,
            &format!("{set}, one ship"),
            &all(|s| &s.to_one_ship),
            &mut [
                ("parry3d", &mut { by_mesh }),
                ("spheres and walk, line by line", &mut |s, lines| {
                    lines.map(|[eye, ship]| {
                        s.level.world().sight_robot(eye, ship, open, &mut visited)
                    })
                }),
                ("spheres and walk, in a batch", &mut |s, lines| {
                    whole(batch.robots(
                        s.level.world(),
                        &lines.map(|[eye, _]| eye),
                        lines[0][1],
                        open,
                    ))
                }),
            ],
        ));
        rows.extend(compare(
            criterion,
            &format!("{set}, unrelated"),
            &all(|s| &s.unrelated),
            &mut [
                ("parry3d", &mut { by_mesh }),
                ("spheres alone, line by line", &mut |s, lines| {
                    lines.map(|[eye, target]| {
                        s.level.world().sight_spheres(eye, target, open, &mut visited)
                    })
                }),
                ("walk, line by line", &mut |s, lines| {
                    lines.map(|[eye, target]| s.level.world().sight_exact(eye, target, open))
                }),
                ("walk, in a batch", &mut |s, lines| {
                    whole(batch.exact(s.level.world(), lines, open))
                }),
            ],
        ));
    }
    println!(
        "| Lines | Test | A line | Times parry3d's speed | Blocked, called clear | Clear, called blocked |"
    );
    println!("|---|---|---|---|---|---|\n{}", rows.join("\n"));
}

criterion_group!(benches, sight);
criterion_main!(benches);
