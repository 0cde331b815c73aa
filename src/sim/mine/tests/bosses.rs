//! Armour, phases, and attacks that are announced.

use winze_map::tuning::{BOSS_FIGHT, BossAttack};

use super::*;

const BOSSES: [RobotKind; 2] = [RobotKind::Boss, RobotKind::Warden];

/// The ship is in a doorway too small for the boss, which faces it from the middle of a hall.
fn lair(kind: RobotKind) -> Flight {
    Flight::new(20.0, |tunnel| {
        tunnel.reshape(&Outline::rectangle(200.0, 200.0), 4.0).unwrap().extrude(200.0, 1).unwrap();
        place(tunnel, Item::Robot(kind), -AHEAD);
    })
}

/// What one bolt from this side takes from a boss, as a fraction of its damage.
fn exposure(flight: &mut Flight, side: Vec3) -> f32 {
    let (boss, before) = (flight.robot().body.place, flight.robot().hit_points);
    flight.mine.shots.push(Shot::fired(
        &flight.level,
        ShotKind::Laser,
        Owner::Player(0),
        boss,
        side * 13.0,
        -side,
    ));
    (before - flight.fly(IDLE, 2.0 * TICK).robot().hit_points) / ShotKind::Laser.tuning().damage
}

#[test]
fn only_a_bosss_weak_points_take_a_whole_hit() {
    let sides = |kind| [-AHEAD, Vec3::X, AHEAD].map(|side| exposure(&mut lair(kind), side));
    let armour = BOSS_FIGHT.armour;
    assert_eq!(BOSSES.map(sides), [[armour, armour, 1.0], [armour, 1.0, armour]]);
    let mut flight = lair(RobotKind::Warden);
    while flight.robot().mind.boss_stage() != BossStage::Recovering {
        flight.fly(IDLE, TICK);
    }
    let ahead = flight.robot().forward();
    assert_eq!(exposure(&mut flight, ahead), 1.0);
}

#[test]
fn each_new_phase_brings_an_escort_that_shields_the_boss_until_it_is_dead() {
    for kind in BOSSES {
        let mut flight = lair(kind);
        for (phase, left) in [(1, 0.6), (2, 0.3)] {
            flight.mine.robots[0].hit_points = kind.tuning().hit_points * left;
            flight.fly(IDLE, TICK);
            assert_eq!((flight.robot().boss.phase, flight.mine.robots.len()), (phase, phase + 3));
            for escort in flight.mine.robots.wake_all().iter_mut().skip(1) {
                escort.body.place.at += Vec3::X * 40.0;
            }
            assert_eq!(exposure(&mut flight, Vec3::Y), 0.0);
            flight.mine.robots.wake_all().truncate(1);
            assert!(exposure(flight.fly(IDLE, TICK), Vec3::Y) > 0.0);
        }
    }
}

#[test]
fn a_shell_is_announced_and_reaches_a_ship_that_has_ducked_out_of_sight() {
    for kind in BOSSES {
        let mut flight = lair(kind);
        flight.fly(IDLE, 0.2).mine.players[0].ship.cloaked_for = 30.0;
        let warning =
            |event: &Event| matches!(event, Event::BossWarning { attack: BossAttack::Shell, .. });
        while !flight.fly(IDLE, TICK).saw(warning) {
            assert!(flight.mine.seconds() < 6.0);
        }
        let has_shell = |flight: &mut Flight| {
            flight.mine.shots.iter().any(|shot| shot.weapon == ShotKind::Shell)
        };
        assert!(!has_shell(flight.fly(IDLE, 1.5)) && has_shell(flight.fly(IDLE, 0.3)));
        assert!(flight.fly(IDLE, 3.0).mine.players[0].ship.shields < 70.0);
    }
}

#[test]
fn a_charge_hits_a_ship_that_stays_in_its_lane_and_misses_one_that_leaves() {
    let is_rammed = |command| {
        let mut flight =
            lair(RobotKind::Boss).under(Rules { invulnerable: true, ..Rules::default() });
        flight.mine.players[0].ship.body.place = Place { sector: 2, at: AHEAD * 45.0 };
        while flight.robot().mind.announced().is_none_or(|(_, progress, _)| progress < 0.9) {
            flight.fly(IDLE, TICK).mine.shots.clear();
        }
        flight.events.clear();
        let ram = RobotKind::Boss.tuning().ram_damage;
        flight
            .fly(command, 1.6)
            .saw(|event| matches!(*event, Event::PlayerHurt { damage, .. } if damage == ram))
    };
    assert_eq!([IDLE, Command { thrust: Vec3::X, ..IDLE }].map(is_rammed), [true, false]);
}
