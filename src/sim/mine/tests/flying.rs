//! The ship, rock, doors and the exit.

use super::*;

#[test]
fn top_speed_is_57_on_one_axis_81_on_two_and_99_on_three() {
    for (thrust, speed) in [(AHEAD, 57.0), (vec3(1.0, 0.0, -1.0), 81.0), (Vec3::ONE, 99.0)] {
        let mut flight = Flight::new(2000.0, |_| ());
        assert_eq!(
            flight.fly(Command { thrust, ..IDLE }, 5.0).mine.players[0]
                .ship
                .body
                .velocity
                .length()
                .round(),
            speed
        );
    }
}

#[test]
fn a_key_turns_the_ship_140_degrees_a_second_and_right_over_the_pole() {
    let mut flight = Flight::new(40.0, |_| ());
    let pitch = Command { turn: Vec3::X, ..IDLE };
    let before = flight.fly(pitch, 2.0).mine.players[0].ship.forward();
    let turned = winze_world::math::turn_between(
        before,
        flight.fly(pitch, 1.0).mine.players[0].ship.forward(),
    );
    assert!(turned.abs_diff_eq(Vec3::X * 140_f32.to_radians(), 0.01), "{turned}");
}

#[test]
fn flying_forward_rolls_a_leaning_ship_level() {
    let mut flight = Flight::new(2000.0, |_| ());
    let lean = |flight: &Flight| (flight.mine.players[0].ship.orientation * Vec3::X).y;
    flight.fly(Command { turn: Vec3::Z, ..IDLE }, 0.2).fly(IDLE, 2.0);
    assert!(lean(&flight) > 0.4);
    assert!(lean(flight.fly(FORWARD, 4.0)).abs() < 0.01);
}

#[test]
fn scraping_along_a_floor_of_many_sectors_costs_no_speed() {
    let mut flight = Flight::new(20.0, |tunnel| straight(tunnel, 400.0));
    flight.fly(Command { thrust: vec3(1.0, -1.0, -1.0), ..IDLE }, 5.0);
    assert!(
        flight.mine.players[0].ship.body.velocity.abs_diff_eq(AHEAD * 57.14, 0.1),
        "{}",
        flight.mine.players[0].ship.body.velocity
    );
    assert!(flight.at().truncate().abs_diff_eq(Vec2::new(1.0, -1.0) * (10.0 - SHIP.radius), 0.03));
}

#[test]
fn a_ship_driven_into_a_narrowing_wedge_backs_out_freely() {
    let mut flight =
        Flight::new(20.0, |tunnel| _ = tunnel.reshape(&Outline::regular(3, 1.0), 120.0).unwrap());
    let wedged = flight.fly(FORWARD, 5.0).at();
    assert!(
        flight.level.world().clearance(flight.mine.players[0].ship.body.place, 5.0) >= SHIP.radius
    );
    assert!(flight.fly(Command { thrust: -AHEAD, ..IDLE }, 1.0).at().z > wedged.z + 30.0);
}

#[test]
fn nothing_tunnels_at_any_speed() {
    let flight = Flight::new(20.0, |tunnel| {
        _ = tunnel.twist(60.0, 60.0, 3).unwrap().bend(Vec3::X, 120.0, 30.0, 5).unwrap()
    });
    let (world, mut rng, mut body) =
        (flight.level.world(), winze_world::math::Rng::new(1, 0), flight.mine.players[0].ship.body);
    let mut furthest = 0;
    for step in 0..3000 {
        body.velocity = rng.direction() * 10_f32.powi(2 + step % 6);
        world.slide(&mut body, TICK, flight.level.gates(), |_, _| ());
        assert!(
            world.holds(body.place.sector, body.place.at)
                && world.clearance(body.place, 5.0) >= SHIP.radius,
            "{step}"
        );
        furthest = furthest.max(body.place.sector);
    }
    assert_eq!(furthest, 8);
}

#[test]
fn only_a_fast_crash_hurts_and_only_a_little() {
    let loss = |size| {
        SHIP.shields - Flight::new(size, |_| ()).fly(FORWARD, 6.0).mine.players[0].ship.shields
    };
    assert_eq!(loss(20.0), 0.0);
    assert!((0.1..2.0).contains(&loss(400.0)));
}

#[test]
fn a_door_opens_at_a_touch_and_shuts_behind_the_ship() {
    let mut flight = barred(BarrierKind::Door, Material::Door, None);
    assert!(flight.fly(FORWARD, 0.5).at().z > -10.0 + SHIP.radius);
    assert!(flight.fly(FORWARD, 3.0).at().z < -60.0);
    assert_eq!(flight.fly(IDLE, 3.0).mine.doors.openness(0), 0.0);
}

#[test]
fn a_door_opens_at_a_shot_and_never_shuts_on_the_ship() {
    let mut flight = barred(BarrierKind::Door, Material::Door, None);
    flight.fly(FIRE, 0.1).fly(IDLE, 1.0).mine.players[0].ship.body.place.at.z = -9.0;
    assert_eq!(flight.fly(IDLE, 20.0).mine.doors.openness(0), 1.0);
}

#[test]
fn loose_rock_gives_way_to_shots_but_not_to_a_push() {
    let mut flight = barred(BarrierKind::Blastable, Material::Rubble, None);
    assert!(flight.fly(FORWARD, 3.0).at().z > -10.0);
    assert!(flight.fly(FIRE, 2.0).fly(FORWARD, 3.0).at().z < -60.0);
}

#[test]
fn a_shut_door_hides_the_ship_and_a_grate_does_not() {
    let is_seen = |kind, material| {
        let mut flight = barred(kind, material, Some(RobotKind::Gunner));
        flight.fly(IDLE, 8.0).saw(|event| matches!(event, Event::RobotSpotted { .. }))
    };
    assert!(!is_seen(BarrierKind::Door, Material::Door));
    assert!(is_seen(BarrierKind::Wall, Material::Grate));
}

#[test]
fn a_robot_shoots_through_a_grate() {
    let mut flight = barred(BarrierKind::Wall, Material::Grate, Some(RobotKind::Gunner));
    assert!(flight.fly(IDLE, 8.0).mine.players[0].ship.shields < SHIP.shields);
}

#[test]
fn the_exit_ends_the_level_when_its_surface_is_crossed() {
    let mut flight = Flight::new(20.0, |tunnel| straight(tunnel.exit(), 40.0));
    assert_eq!(flight.fly(FORWARD, 3.0).mine.outcome(), Some(Outcome::Won));
    assert!((-11.0..-10.0).contains(&flight.at().z));
}
