//! Robots that perceive nothing are left out of a tick, which changes nothing.

use winze_map::generate::generate;

use super::*;

/// Flies a generated mine twice, once with every robot woken before each tick. Gives the mean
/// number that were awake in the other.
fn awake_in(sectors: usize, robots: usize) -> usize {
    const TICKS: usize = 2500;
    let level = Level::new(generate(3, sectors, robots, &mut |_| ()), "").unwrap();
    let rules = Rules { invulnerable: true, ..Rules::default() };
    let mut runs = [(); 2].map(|()| {
        (MineState::new(&level, rules), Autopilot::new(Rng::new(0, 0)), Scratch::default())
    });
    let mut awake = 0;
    for tick in 0..TICKS {
        runs[1].0.robots.wake_all();
        for (mine, pilot, scratch) in &mut runs {
            let command = pilot.command(&level, mine, 0);
            mine.step(&level, &[command], scratch, &mut Vec::new());
        }
        awake += runs[0].0.robots.awake().count();
        if tick % 100 == 99 {
            let [rested, woken] = runs.each_ref().map(|run| postcard::to_allocvec(&run.0).unwrap());
            assert!(rested == woken, "they differ by tick {tick}");
        }
    }
    assert!(runs[0].0.players[0].kills > 2, "there was no fight");
    awake / TICKS
}

#[test]
fn resting_robots_do_just_what_they_would_have_done_awake() {
    assert!(awake_in(600, 150) < 150);
    // This one stops being crowded on the way.
    awake_in(2500, 502);
}

#[test]
fn of_a_crowd_only_the_patrols_and_those_near_the_ship_are_awake() {
    let awake = awake_in(5000, 1200);
    assert!(awake < 300, "{awake}");
}

#[test]
fn a_guard_in_a_crowd_faces_as_it_would_alone_by_the_time_that_it_could_see_the_ship() {
    let facing = |others: usize| {
        let mut flight = Flight::new(20.0, |tunnel| {
            straight(tunnel, 800.0);
            place_with(tunnel, Item::Robot(RobotKind::Gunner), AHEAD, Habit::Still);
            straight(tunnel, 400.0);
            (0..others).for_each(|_| {
                place_with(tunnel, Item::Robot(RobotKind::Gunner), AHEAD, Habit::Sleep)
            });
        });
        let unwatched = flight.fly(IDLE, 3.0).robot().forward();
        [unwatched, flight.put_ship(20).fly(IDLE, 1.0).robot().forward()]
    };
    let ([turned, alone], [unturned, crowded]) = (facing(0), facing(600));
    assert!(
        turned.distance(unturned) > 0.05 && alone.distance(crowded) < 1e-3,
        "{alone} {crowded}"
    );
}
