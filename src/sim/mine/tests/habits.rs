//! What robots do while they know of no ship, and why one does not see it.

use super::*;

const GUNNER: Item = Item::Robot(RobotKind::Gunner);

/// A gunner `length` units down a straight tunnel, which goes on beyond it.
fn ahead(habit: Habit, length: f32, facing: Vec3) -> Flight {
    let mut flight = Flight::new(20.0, |tunnel| {
        straight(tunnel, length);
        place_with(tunnel, GUNNER, facing, habit);
        straight(tunnel, 200.0);
    });
    flight.mine.rules.invulnerable = true;
    flight
}

/// A gunner round a corner, `gap` units on and facing away.
fn round_a_corner(habit: Habit, gap: f32) -> Flight {
    Flight::new(20.0, |tunnel| {
        straight(tunnel.bend(Vec3::X, 90.0, 12.0, 2).unwrap(), gap);
        place_with(tunnel, GUNNER, Vec3::X, habit);
    })
}

#[test]
fn a_sleeper_a_worker_and_one_in_hiding_miss_what_a_waking_robot_sees() {
    let sees = |habit, length| ahead(habit, length, -AHEAD).fly(IDLE, 0.2).robot().mind.sees();
    let from = |length| {
        [Habit::Sleep, Habit::Hide, Habit::Work, Habit::Normal, Habit::Snipe]
            .map(|habit| sees(habit, length))
    };
    assert_eq!(from(10.0), [true; 5]);
    assert_eq!(from(40.0), [false, true, true, true, true]);
    assert_eq!(from(100.0), [false, false, true, true, true]);
    assert_eq!(from(180.0), [false, false, false, true, true]);
    assert_eq!(from(260.0), [false, false, false, false, true]);
}

#[test]
fn a_noise_draws_a_robot_away_only_turns_a_guard_and_does_not_wake_a_sleeper() {
    let after_a_shot = |habit| {
        let mut flight = round_a_corner(habit, 50.0);
        let post = flight.robot().body.place.at;
        let robot = flight.fly(FIRE, 0.1).fly(IDLE, 1.8).robot();
        (robot.forward().x < 0.0, robot.body.place.at.distance(post) > 5.0)
    };
    assert_eq!(
        [Habit::Normal, Habit::Still, Habit::Sleep].map(after_a_shot),
        [(true, true), (true, false), (false, false)]
    );
}

#[test]
fn a_patrol_flies_to_the_end_of_its_tunnel_and_back() {
    let mut flight = ahead(Habit::Patrol, 260.0, AHEAD);
    let depths: Vec<f32> =
        (0..32).map(|_| -flight.fly(IDLE, 1.0).robot().body.place.at.z).collect();
    assert!(depths[..16].iter().any(|&depth| depth > 440.0), "{depths:?}");
    assert!(depths[16..].iter().any(|&depth| depth < 280.0), "{depths:?}");
    assert_eq!(flight.robot().mind.state(), AiState::Idle);
}

#[test]
fn a_sniper_keeps_further_off_and_one_that_flees_further_still() {
    let distance = |habit| -ahead(habit, 60.0, -AHEAD).fly(IDLE, 10.0).robot().body.place.at.z;
    let [usual, sniper, coward] = [Habit::Normal, Habit::Snipe, Habit::Flee].map(distance);
    assert!(
        usual < 55.0 && (80.0..105.0).contains(&sniper) && coward > 115.0,
        "{usual} {sniper} {coward}"
    );
}

#[test]
fn a_follower_searches_for_longer() {
    let searching = |habit| {
        let mut flight = ahead(habit, 60.0, -AHEAD);
        flight.fly(IDLE, 0.2).put_ship(13).mine.players[0].ship.cloaked_for = 30.0;
        (0..20).filter(|_| flight.fly(IDLE, 1.0).robot().mind.state() == AiState::Search).count()
    };
    assert_eq!([Habit::Normal, Habit::Follow].map(searching), [4, 10]);
}

#[test]
fn each_reason_for_not_seeing_the_ship_is_named() {
    let why = |flight: &mut Flight| {
        flight.fly(IDLE, TICK);
        let why = flight.mine.why_unseen(&flight.level, flight.robot(), 0);
        assert_eq!(why.is_none(), flight.robot().mind.sees());
        why
    };
    assert_eq!(why(&mut ahead(Habit::Normal, 100.0, AHEAD)), Some(Unseen::Cone));
    assert_eq!(why(&mut ahead(Habit::Normal, 240.0, -AHEAD)), Some(Unseen::Range));
    assert_eq!(
        why(&mut barred(BarrierKind::Door, Material::Door, Some(RobotKind::Gunner))),
        Some(Unseen::Door)
    );
    let mut hidden = round_a_corner(Habit::Normal, 60.0);
    hidden.mine.robots[0].orientation = winze_world::math::facing(Vec3::NEG_X, Vec3::Y);
    assert_eq!(why(&mut hidden), Some(Unseen::Rock));
    let mut flight = ahead(Habit::Normal, 100.0, -AHEAD);
    assert_eq!(why(&mut flight), None);
    flight.mine.players[0].ship.cloaked_for = 5.0;
    assert_eq!(why(&mut flight), Some(Unseen::Cloak));
    flight.mine.players[0].ship.wrecked_for = Some(0.0);
    assert_eq!(why(&mut flight), Some(Unseen::Dead));
}
