//! The opponent's routes on 64x64 cells, beside the `pathfinding` crate's A*.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use rand_core::RngCore;
use rand_pcg::Pcg32;
use winze::Route;
use winze::glam::{IVec2, Vec2};
use winze::map::Layout;

const SIDE: i32 = 64;
const ARENAS: u64 = 10;
const ROUTES_PER_ARENA: usize = 100;
/// The share of cells that hold an obstacle, about as in the shipped arenas.
const COVERED: f32 = 0.1;

struct Subject {
    layout: Layout,
    trips: Vec<[IVec2; 2]>,
}

impl Subject {
    /// Columns and walls. With a `gap` of 0 they may touch each other and the sides.
    fn new(seed: u64, gap: i32) -> Self {
        let mut rng = Pcg32::new(seed, 0);
        let mut roll = |count: i32| (rng.next_u32() % count as u32) as i32;
        let (mut rows, mut covered) = (vec![vec![b'.'; SIDE as usize]; SIDE as usize], 0);
        while (covered as f32) < COVERED * (SIDE * SIDE) as f32 {
            let length = 2 + roll(5);
            let extent = IVec2::from([(1, 1), (2, 2), (length, 1), (1, length)][roll(4) as usize]);
            let low = IVec2::new(roll(SIDE), 1 + roll(SIDE - 1));
            let cells = |margin: i32| {
                let (from, to) = (low - margin, low + extent + margin);
                (from.y..to.y)
                    .flat_map(move |y| (from.x..to.x).map(move |x| (x as usize, y as usize)))
            };
            if cells(gap).all(|(x, y)| rows.get(y).and_then(|row| row.get(x)) == Some(&b'.')) {
                cells(0).for_each(|(x, y)| rows[y][x] = b'#');
                covered += extent.element_product();
            }
        }
        rows[0][..2].copy_from_slice(b"PE");
        let layout = Layout::from_text(&String::from_utf8_lossy(&rows.join(&b'\n')), "benchmark")
            .expect("a grid");
        let trips = std::iter::repeat_with(|| [(); 2].map(|()| IVec2::new(roll(SIDE), roll(SIDE))));
        let trips = trips
            .filter(|&trip| by_corners(&layout, trip).is_some())
            .take(ROUTES_PER_ARENA)
            .collect();
        Self { layout, trips }
    }
}

fn middle(cell: IVec2) -> Vec2 {
    cell.as_vec2() + 0.5
}

fn by_corners(layout: &Layout, [start, goal]: [IVec2; 2]) -> Option<Route> {
    Route::between(layout, middle(start), middle(goal))
}

/// Over eight neighbours, cutting no corner, with the exact distance on open floor as its estimate.
fn by_a_star(layout: &Layout, [start, goal]: [IVec2; 2]) -> Option<Vec<IVec2>> {
    const STEPS: [(i32, i32); 8] =
        [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let cost = |offset: IVec2| 10 * offset.abs().max_element() + 4 * offset.abs().min_element();
    let neighbours = |&cell: &IVec2| {
        let is_open = move |step: &IVec2| {
            [*step, step.with_x(0), step.with_y(0)].iter().all(|&s| layout.is_floor(cell + s))
        };
        STEPS
            .into_iter()
            .map(IVec2::from)
            .filter(is_open)
            .map(move |step| (cell + step, cost(step)))
    };
    pathfinding::prelude::astar(&start, neighbours, |&cell| cost(goal - cell), |&cell| cell == goal)
        .map(|(cells, _)| cells)
}

/// A route's length, and how much of that is in a cell next to an obstacle.
fn survey(layout: &Layout, points: &[Vec2]) -> Vec2 {
    let is_obstacle = |cell: IVec2| {
        cell.min_element() >= 0 && cell.max_element() < SIDE && !layout.is_floor(cell)
    };
    let is_beside =
        |point: Vec2| (0..9).any(|n| is_obstacle(point.as_ivec2() + IVec2::new(n % 3, n / 3) - 1));
    let leg = |pair: &[Vec2]| {
        let (length, samples) =
            (pair[0].distance(pair[1]), 1 + pair[0].distance(pair[1]) as usize * 10);
        let beside = (0..samples)
            .filter(|&n| is_beside(pair[0].lerp(pair[1], (n as f32 + 0.5) / samples as f32)));
        Vec2::new(length, length * beside.count() as f32 / samples as f32)
    };
    points.windows(2).map(leg).sum()
}

fn routes(criterion: &mut Criterion) {
    for (set, gap) in [("apart", 1), ("touching", 0)] {
        let subjects: Vec<Subject> = (0..ARENAS).map(|seed| Subject::new(seed, gap)).collect();
        let trips = || subjects.iter().flat_map(|s| s.trips.iter().map(|&trip| (&s.layout, trip)));
        let count = trips().count();
        let mut group = criterion.benchmark_group(format!("{set}/{count}-routes"));
        group.sample_size(20).throughput(Throughput::Elements(count as u64));
        group.bench_function("corners", |b| {
            b.iter(|| trips().for_each(|(layout, trip)| drop(black_box(by_corners(layout, trip)))))
        });
        group.bench_function("a-star", |b| {
            b.iter(|| trips().for_each(|(layout, trip)| drop(black_box(by_a_star(layout, trip)))))
        });
        group.finish();

        let (mut ours, mut theirs, mut searched) = (Vec2::ZERO, Vec2::ZERO, 0);
        for (layout, trip) in trips() {
            let (route, cells) =
                by_corners(layout, trip).zip(by_a_star(layout, trip)).expect("both find a way");
            ours += survey(layout, route.points());
            theirs += survey(layout, &cells.into_iter().map(middle).collect::<Vec<_>>());
            searched += usize::from(route.was_searched());
        }
        for (name, total) in [("corners", ours), ("a-star", theirs)] {
            println!(
                "{set}/{name}: {:.1} cells long, {:.0}% beside cover",
                total.x / count as f32,
                100.0 * total.y / total.x
            );
        }
        println!("{set}: {searched} of {count} routes were searched for\n");
    }
}

criterion_group!(benches, routes);
criterion_main!(benches);
