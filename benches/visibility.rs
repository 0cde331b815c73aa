//! The portal walk for a view, beside a test of the frustum alone.

mod levels;
#[path = "levels/places.rs"]
mod places;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use rand_pcg::Pcg32;
use winze::glam::Quat;
use winze::map::Level;
use winze::world::{Camera, View};

use places::{random_place, signed};

const VIEWS_PER_LEVEL: usize = 200;
const FOV: f32 = 70.0;
const ASPECT: f32 = 16.0 / 9.0;

struct Subject {
    level: Level,
    cameras: Vec<Camera>,
}

impl Subject {
    fn new(level: Level) -> Self {
        let mut rng = Pcg32::new(1, 0);
        let camera = |_| {
            let orientation = Quat::from_array([(); 4].map(|()| signed(&mut rng))).normalize();
            Camera::new(random_place(&level, &mut rng), orientation, FOV, ASPECT)
        };
        let cameras = (0..VIEWS_PER_LEVEL).map(camera).collect();

        Self { level, cameras }
    }

    /// The baseline for a view: how many sectors have their middle in the frustum.
    fn in_frustum(&self, camera: &Camera) -> usize {
        let (world, to_local) = (self.level.world(), camera.orientation.inverse());
        let slope = (FOV / 2.0).to_radians().tan();
        let locals = (0..world.sector_count() as u32)
            .map(|sector| to_local * (world.centre(sector).at - camera.place.at));
        locals
            .filter(|local| local.x.abs().max(local.y.abs() * ASPECT) < -local.z * slope * ASPECT)
            .count()
    }
}

/// Times one query, as the mean over all levels' queries in turn.
fn time<Q, R>(
    criterion: &mut Criterion,
    name: &str,
    queries: &[(&Subject, &Q)],
    mut answer: impl FnMut(&Subject, &Q) -> R,
) {
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10).bench_function("query", |bencher| {
        bencher.iter_custom(|iterations| {
            let rounds = iterations.div_ceil(queries.len() as u64);
            let start = std::time::Instant::now();
            for &(subject, query) in (0..rounds).flat_map(|_| queries) {
                black_box(answer(subject, black_box(query)));
            }
            start.elapsed().mul_f64(iterations as f64 / (rounds * queries.len() as u64) as f64)
        });
    });
}

fn measure(criterion: &mut Criterion, set: &str, subjects: &[Subject]) {
    let mut view = View::default();
    let cameras: Vec<_> =
        subjects.iter().flat_map(|s| s.cameras.iter().map(move |camera| (s, camera))).collect();
    let mut walk = |s: &Subject, camera: &Camera| {
        view.walk(s.level.world(), camera, s.level.gates());
        view.sectors_drawn().count()
    };
    time(criterion, &format!("{set}/view/portal-walk"), &cameras, &mut walk);
    time(criterion, &format!("{set}/view/frustum-only"), &cameras, Subject::in_frustum);

    let walked: usize = cameras.iter().map(|(s, camera)| walk(s, camera)).sum();
    let unwalked: usize = cameras.iter().map(|(s, camera)| s.in_frustum(camera)).sum();
    let [walked, unwalked] = [walked, unwalked].map(|total| total as f64 / cameras.len() as f64);
    println!(
        "{set}: {} levels; a view has {walked:.1} sectors to draw, and {unwalked:.1} in its frustum\n",
        subjects.len()
    );
}

fn visibility(criterion: &mut Criterion) {
    for (set, levels) in levels::sets() {
        measure(criterion, set, &levels.into_iter().map(Subject::new).collect::<Vec<_>>());
    }
}

criterion_group!(benches, visibility);
criterion_main!(benches);
