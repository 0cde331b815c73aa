//! What follows from being seen: the rush, the chase, and getting away.

use std::collections::BTreeSet;

use winze_map::build::Shape;

use super::*;
use crate::{Cause, Gain};

/// The ship shares a room with a scout. A loop of tunnel leaves by the left wall and comes back by
/// the right, and four gunners sleep in it, nearer to the left.
fn ringed_room() -> Flight {
    let (mut map, rock) = (Map::new("Ring"), Lining::all(Material::Rock));
    let room = map.chamber(Vec3::ZERO, 0.0, &Shape::Block(Vec3::splat(40.0)), rock).unwrap();
    map.set_start(Pose::new(map.centre(0), AHEAD, Vec3::Y)).unwrap();
    let lookout = Pose::new(Place { sector: 0, at: AHEAD * 15.0 }, -AHEAD, Vec3::Y);
    map.add_thing(Thing::new(Item::Robot(RobotKind::Scout), lookout)).unwrap();
    let mut ring = map.dig(room.wall(Vec3::NEG_X), rock).unwrap();
    straight(&mut ring, 20.0);
    ring.bend(Vec3::X, 180.0, 50.0, 6).unwrap();
    for _ in 0..4 {
        straight(&mut ring, 12.0);
        place_with(&mut ring, Item::Robot(RobotKind::Gunner), Vec3::X, Habit::Sleep);
    }
    straight(&mut ring, 70.0);
    ring.bend(Vec3::X, 180.0, 50.0, 6).unwrap().join(room.wall(Vec3::X), 2).unwrap();
    let level = Level::new(map, "ring").unwrap();
    let mine = MineState::new(&level, Rules { invulnerable: true, ..Rules::default() });
    Flight { level, mine, scratch: Scratch::default(), events: Vec::new() }
}

#[test]
fn a_pack_gathers_out_of_sight_and_then_comes_in_from_both_sides() {
    let mut flight = ringed_room();
    let (mut sides, mut gathered, mut rushes) =
        (std::collections::BTreeMap::new(), BTreeSet::new(), Vec::new());
    for _ in 0..14 * TICKS_PER_SECOND {
        let before = flight.mine.robots.clone();
        flight.fly(IDLE, TICK);
        for (robot, earlier) in flight.mine.robots.iter().zip(before.iter()).skip(1) {
            if earlier.mind.state() == AiState::Gather && robot.mind.state() != AiState::Gather {
                gathered.insert(robot.id);
                rushes.push(flight.mine.tick);
            }

            if robot.mind.sees() {
                sides.entry(robot.id).or_insert(robot.body.place.at.x > 0.0);
            }
        }
    }
    let from_the_right = sides.values().filter(|&&is_right| is_right).count();
    assert!(sides.len() == 4 && (1..4).contains(&from_the_right), "{sides:?}");
    assert!(
        gathered.len() == 4 && rushes.windows(3).any(|three| three[0] == three[2]),
        "{rushes:?}"
    );
}

#[test]
fn a_pack_keeps_up_with_a_fleeing_ship_and_a_lone_robot_does_not() {
    let gap = |flocking| {
        let mut flight = Flight::new(40.0, |tunnel| {
            for _ in 0..2 {
                straight(tunnel, 15.0);
                place(tunnel, Item::Robot(RobotKind::Gunner), AHEAD);
            }
            straight(tunnel, 900.0);
        })
        .under(Rules { flocking, invulnerable: true, ..Rules::default() });
        flight.put_ship(6).fly(FORWARD, 12.0);
        flight.robot().body.place.at.distance(flight.at())
    };
    let [pack, alone] = [Flocking::Near, Flocking::Off].map(gap);
    assert!(pack < 150.0 && alone > 300.0, "{pack} {alone}");
}

#[test]
fn two_corners_shake_off_a_pack_and_the_pilot_is_told_of_each_step() {
    let mut flight = Flight::new(20.0, |tunnel| {
        for _ in 0..3 {
            straight(tunnel, 12.0);
            place(tunnel, Item::Robot(RobotKind::Gunner), AHEAD);
        }
        for side in [Vec3::X, Vec3::NEG_X] {
            straight(tunnel, 120.0);
            tunnel.bend(side, 90.0, 12.0, 2).unwrap();
        }
        straight(tunnel, 120.0);
    });
    let alert = |flight: &mut Flight| flight.mine.players[0].alert;
    assert_eq!(alert(flight.put_ship(9).fly(IDLE, 0.3)), Alert::Seen);
    assert_eq!(alert(flight.fly(IDLE, 1.0)), Alert::Called);
    assert_eq!(alert(flight.put_ship(24).fly(IDLE, 2.0)), Alert::Sought);
    assert_eq!(alert(flight.fly(IDLE, 15.0)), Alert::Unnoticed);
    let told =
        |notice| flight.events.iter().filter(|&&event| event == Event::Told(0, notice)).count();
    assert_eq!(
        (told(Notice::AlarmRaised), told(Notice::GotAway), flight.mine.players[0].alarms),
        (1, 1, 1)
    );
}

/// The ship is flown down the middle of the tunnel, on the afterburner, with four gunners behind it.
#[test]
fn a_pilot_gets_away_round_two_corners_but_not_down_a_straight() {
    let is_found_again = |corner: f32| {
        let mut flight = Flight::new(24.0, |tunnel| {
            for _ in 0..4 {
                straight(tunnel, 12.0);
                place(tunnel, Item::Robot(RobotKind::Gunner), AHEAD);
            }
            straight(tunnel, 200.0);
            for side in [Vec3::X, Vec3::NEG_X] {
                straight(
                    if corner > 0.0 {
                        tunnel.bend(side, corner, 20.0, 3).unwrap()
                    } else {
                        &mut *tunnel
                    },
                    110.0,
                );
            }
        })
        .under(Rules { invulnerable: true, ..Rules::default() });
        let last = flight.level.world().sector_count() as u32 - 1;
        flight.put_ship(9).fly(IDLE, 1.0);
        assert_eq!(flight.mine.players[0].alert, Alert::Called);
        for _ in 0..22 * TICKS_PER_SECOND {
            let ship = &mut flight.mine.players[0].ship;
            let (sector, world) = (ship.body.place.sector, flight.level.world());
            ship.orientation = winze_world::math::facing(
                world.centre((sector + 2).min(last)).at - ship.body.place.at,
                Vec3::Y,
            );
            flight.fly(if sector < last { Command { run: true, ..FORWARD } } else { IDLE }, TICK);
        }
        !flight.saw(|event| *event == Event::Told(0, Notice::GotAway))
    };
    assert_eq!([90.0, 0.0].map(is_found_again), [false, true]);
}

#[test]
fn a_robot_that_is_called_through_a_grate_waits_and_does_not_press_against_it() {
    let mut flight = Flight::new(20.0, |tunnel| {
        straight(tunnel, 120.0);
        place(tunnel, Item::Robot(RobotKind::Scout), -AHEAD);
        tunnel.bend(Vec3::X, 90.0, 12.0, 2).unwrap();
        straight(tunnel, 40.0);
        straight(tunnel.bar(BarrierKind::Wall, Material::Grate), 160.0);
        place(tunnel, Item::Robot(RobotKind::Gunner), Vec3::X);
    });
    let gunner = &flight.fly(IDLE, 8.0).mine.robots[1];
    assert_eq!(gunner.mind.state(), AiState::Lurk);
    assert!((62.0..112.0).contains(&gunner.body.place.at.x), "{}", gunner.body.place.at);
}

#[test]
fn a_pack_that_sees_the_ship_through_a_grate_prowls_and_is_not_crushed_against_it() {
    let mut flight = Flight::new(20.0, |tunnel| {
        straight(tunnel, 60.0);
        tunnel.bar(BarrierKind::Wall, Material::Grate);
        for _ in 0..8 {
            straight(tunnel, 20.0);
            place(tunnel, Item::Robot(RobotKind::Rammer), -AHEAD);
        }
    });
    let world = flight.level.world();
    let grate = world.face(world.gates()[0][0]).centre;
    flight.fly(IDLE, 5.0);
    let mut touches = 0;
    for _ in 0..100 {
        let robots = &flight.fly(IDLE, 0.1).mine.robots;
        assert!(robots.iter().all(|robot| robot.mind.state() == AiState::Attack));
        let gap = |robot: &Robot| (robot.body.place.at - grate).dot(AHEAD) - robot.body.radius;
        touches += robots.iter().filter(|robot| gap(robot) < 1.0).count();
    }
    // If they did not heed the grate, half of them would always be touching it.
    assert!(touches < 270, "{touches} of 800");
}

#[test]
fn a_robot_that_is_sniped_calls_leaves_the_line_and_closes_in() {
    let mut flight = Flight::new(120.0, |tunnel| {
        tunnel.extrude(280.0, 1).unwrap().extrude(20.0, 1).unwrap();
        place(tunnel, Item::Robot(RobotKind::Heavy), -AHEAD);
        tunnel.extrude(120.0, 1).unwrap();
        place_with(tunnel, Item::Robot(RobotKind::Gunner), AHEAD, Habit::Sleep);
    });
    let heavy = flight.fly(FIRE, 0.1).fly(IDLE, 4.5).robot();
    assert_eq!(
        (heavy.mind.state(), heavy.mind.belief().map(|shot| shot.source)),
        (AiState::Stalk, Some(Source::Fire))
    );
    assert!(heavy.body.place.at.truncate().length() > 12.0);
    assert_eq!(flight.mine.robots[1].mind.belief().and_then(|report| report.told_by), Some(0));
    assert!(flight.fly(IDLE, 8.0).mine.robots.iter().all(|robot| robot.mind.sees()));
}

#[test]
fn a_pilot_who_slides_aside_as_each_shot_leaves_is_seldom_hit() {
    let damage = |reacts: bool| {
        let mut flight =
            Flight::new(400.0, |tunnel| place(tunnel, Item::Robot(RobotKind::Gunner), AHEAD))
                .under(Rules { difficulty: 4, invulnerable: true, ..Rules::default() });
        flight.mine.players[0].ship.body.place.at = AHEAD * 45.0;
        for _ in 0..12 * TICKS_PER_SECOND {
            // He takes a quarter of a second to react.
            let is_coming = |shot: &Shot| {
                shot.age > 0.25 && shot.velocity.dot(flight.at() - shot.place.at) > 0.0
            };
            let dodges = reacts && flight.mine.shots.iter().any(is_coming);
            let line = (flight.robot().body.place.at - flight.at()).normalize();
            flight.fly(Command { thrust: line.cross(Vec3::Y) * f32::from(dodges), ..IDLE }, TICK);
        }
        flight
            .events
            .iter()
            .map(|event| if let Event::PlayerHurt { damage, .. } = event { *damage } else { 0.0 })
            .sum::<f32>()
    };
    assert!(
        damage(false) > 90.0 && damage(true) < damage(false) / 4.0,
        "{} {}",
        damage(false),
        damage(true)
    );
}

#[test]
fn a_secret_counts_once_and_a_plain_door_not_at_all() {
    let found = |kind, material| {
        let mut flight = barred(kind, material, None);
        flight.fly(FORWARD, 2.0).fly(Command { thrust: -AHEAD, ..IDLE }, 2.0);
        let told = flight
            .events
            .iter()
            .filter(|&&event| event == Event::Told(0, Notice::SecretFound))
            .count();
        (flight.mine.objectives.secrets_found.clone(), told)
    };
    assert_eq!(found(BarrierKind::Door, Material::Rock), (vec![true], 1));
    assert_eq!(found(BarrierKind::Blastable, Material::Rubble), (vec![false], 0));
    assert_eq!(found(BarrierKind::Door, Material::Door), (vec![], 0));
}

#[test]
fn a_pickup_tells_what_it_really_gave() {
    let gain =
        |pickup, shields| {
            let mut flight = Flight::new(20.0, |tunnel| place(tunnel, Item::Pickup(pickup), AHEAD));
            flight.mine.players[0].ship.shields = shields;
            flight.fly(IDLE, 0.1).events.iter().find_map(|event| {
                if let Event::Collected { gain, .. } = *event { gain } else { None }
            })
        };
    assert_eq!(gain(Pickup::Shield, 100.0), Some(Gain::Shields(12)));
    assert_eq!(gain(Pickup::Shield, 195.0), Some(Gain::Shields(5)));
    assert_eq!(gain(Pickup::HomingPack, 100.0), Some(Gain::Missiles(4)));
    assert_eq!(gain(Pickup::Cloak, 100.0), None);
}

#[test]
fn a_wreck_knows_what_made_it_and_from_which_side() {
    let mut flight = Flight::new(20.0, |tunnel| {
        straight(tunnel, 40.0);
        place(tunnel, Item::Robot(RobotKind::Rammer), -AHEAD);
    });
    flight.mine.players[0].ship.shields = 1.0;
    let death = flight.fly(IDLE, 3.0).mine.players[0].death.unwrap();
    assert!(death.cause == Cause::Rammed(0) && death.from.dot(AHEAD) > 0.9);
    flight.mine.players[0].ship.wrecked_for = Some(SUPPLY.respawn_wait);
    flight.fly(IDLE, TICK).mine.players[0].ship.cloaked_for = 30.0;
    flight.mine.robots[0].body.place = flight.level.world().centre(2);
    assert!(!flight.fly(IDLE, 15.0).saw(|event| *event == Event::Told(0, Notice::GotAway)));
}
