//! Each gun and missile, and what it is good for.

use winze_map::tuning::{Primary, Secondary};

use super::*;
use crate::Selection;

const LAUNCH: Command = Command { launch: true, ..IDLE };

/// A great hall with heavies at these places, and a fully armed ship that they cannot see or hurt.
fn range(posts: &[Vec3]) -> Flight {
    let mut flight = Flight::new(600.0, |tunnel| {
        for &at in posts {
            let pose = Pose::new(Place { sector: 0, at }, AHEAD, Vec3::Y);
            tunnel.map().add_thing(Thing::new(Item::Robot(RobotKind::Heavy), pose)).unwrap();
        }
    });
    flight.mine.robots.wake_all().iter_mut().for_each(|robot| robot.hit_points = 1000.0);
    flight.mine.players[0].ship.inventory =
        Inventory { guns: [true; 5], rounds: 100, missiles: [2; 5], ..Inventory::default() };
    flight.mine.players[0].ship.cloaked_for = 1e3;
    flight
}

impl Flight {
    fn with_gun(&mut self, primary: Primary) -> &mut Self {
        self.fly(Command { select: Some(Selection::Primary(primary)), ..IDLE }, TICK)
    }

    fn with_missile(&mut self, secondary: Secondary) -> &mut Self {
        self.fly(Command { select: Some(Selection::Secondary(secondary)), ..IDLE }, TICK)
    }

    /// One pull of the trigger, and time for it to land. Gives the damage to each robot.
    fn once(&mut self, command: Command) -> Vec<f32> {
        self.fly(command, TICK)
            .fly(IDLE, 3.0)
            .mine
            .robots
            .iter()
            .map(|robot| (1000.0 - robot.hit_points).round())
            .collect()
    }
}

#[test]
fn the_laser_grows_with_upgrades_and_a_quad_and_still_fires_slowly_with_no_energy() {
    let damage = |laser_level, quad| {
        let mut flight = range(&[AHEAD * 20.0]);
        flight.mine.players[0].ship.inventory =
            Inventory { laser_level, quad, ..Inventory::default() };
        flight.once(FIRE)[0]
    };
    assert_eq!([damage(0, false), damage(3, false), damage(3, true)], [20.0, 26.0, 39.0]);

    let bolts = |energy| {
        let mut flight = range(&[]);
        flight.mine.players[0].ship.inventory.energy = energy;
        flight.fly(FIRE, 2.0).mine.shots.len()
    };
    assert_eq!([bolts(100.0), bolts(0.0)], [16, 8]);
}

#[test]
fn the_rapid_gun_lands_at_once_from_afar_uses_rounds_and_gives_way_to_the_laser() {
    let mut flight = range(&[AHEAD * 200.0]);
    assert!(flight.with_gun(Primary::Rapid).fly(FIRE, 0.45).robot().hit_points < 1000.0);
    let inventory = flight.fly(FIRE, 0.55).mine.players[0].ship.inventory;
    assert_eq!((inventory.rounds, inventory.energy), (80, 100.0));
    assert_eq!(flight.fly(FIRE, 5.0).mine.players[0].ship.inventory.primary, Primary::Laser);
}

#[test]
fn the_spread_hits_hard_close_by_and_hits_several_further_out() {
    assert_eq!(range(&[AHEAD * 20.0]).with_gun(Primary::Spread).once(FIRE), [30.0]);
    let abreast = [-15.0, 0.0, 15.0].map(|x| vec3(x, 0.0, -200.0));
    assert_eq!(range(&abreast).with_gun(Primary::Spread).once(FIRE), [6.0; 3]);
}

#[test]
fn plasma_does_the_most_damage_and_takes_the_most_energy() {
    let [laser, plasma] = [Primary::Laser, Primary::Plasma].map(|primary| {
        let mut flight = range(&[AHEAD * 20.0]);
        flight.with_gun(primary).fly(FIRE, 1.0);
        (flight.once(IDLE)[0], 100.0 - flight.mine.players[0].ship.inventory.energy)
    });
    assert!(plasma.0 > 1.7 * laser.0 && plasma.1 > 2.5 * laser.1, "{laser:?} {plasma:?}");
}

#[test]
fn a_charge_fires_on_release_grows_while_held_and_passes_through_robots() {
    let in_line = [AHEAD * 40.0, AHEAD * 90.0];
    assert_eq!(range(&in_line).with_gun(Primary::Charge).once(FIRE), [46.0, 35.0]);
    let mut flight = range(&in_line);
    assert!(flight.with_gun(Primary::Charge).fly(FIRE, 3.0).mine.shots.is_empty());
    assert_eq!(flight.once(IDLE), [180.0, 135.0]);
}

#[test]
fn a_rocket_hurts_what_is_near_its_target_and_the_ship_too_if_that_is() {
    let mut flight = range(&[AHEAD * 80.0, vec3(20.0, 0.0, -80.0), vec3(60.0, 0.0, -80.0)]);
    let damage = flight.once(LAUNCH);
    assert!(
        damage[0] == 60.0 && (10.0..30.0).contains(&damage[1]) && damage[2] == 0.0,
        "{damage:?}"
    );
    assert_eq!(
        (flight.mine.players[0].ship.shields, flight.mine.players[0].ship.inventory.missiles[0]),
        (100.0, 1)
    );
    assert!(range(&[AHEAD * 20.0]).fly(LAUNCH, 0.3).mine.players[0].ship.shields < 90.0);
}

#[test]
fn a_blast_goes_through_an_open_portal_and_not_through_a_wall() {
    let damage = |material| {
        let mut flight = barred(BarrierKind::Wall, material, Some(RobotKind::Heavy));
        flight.mine.robots[0].body.place = flight.level.world().centre(1);
        let place = Place { sector: 0, at: AHEAD * 7.0 };
        let rocket = Shot::fired(
            &flight.level,
            ShotKind::Rocket,
            Owner::Player(0),
            place,
            Vec3::ZERO,
            Vec3::Y,
        );
        flight.mine.shots.push(rocket);
        150.0 - flight.fly(IDLE, 0.3).robot().hit_points
    };
    assert!(damage(Material::Grate) > 10.0 && damage(Material::Rock) == 0.0);
}

#[test]
fn a_homing_missile_turns_to_what_a_rocket_misses() {
    let aside = [vec3(60.0, 20.0, -120.0)];
    assert_eq!(range(&aside).once(LAUNCH), [0.0]);
    assert_eq!(range(&aside).with_missile(Secondary::Homing).once(LAUNCH), [60.0]);
}

#[test]
fn a_mine_waits_behind_the_ship_for_a_robot_to_come_near() {
    let mut flight = range(&[Vec3::Z * 100.0]);
    assert_eq!(flight.with_missile(Secondary::Mine).once(LAUNCH), [0.0]);
    let mine = flight.fly(FORWARD, 2.0).mine.shots[0].place;
    assert!(mine.at.z > 2.0);
    flight.mine.robots[0].body.place.at = mine.at + Vec3::X * 12.0;
    assert!(flight.once(IDLE)[0] > 60.0 && flight.mine.shots.is_empty());
}

#[test]
fn a_splitter_seeks_out_robots_far_beyond_its_blast() {
    let posts = [AHEAD * 80.0, vec3(70.0, 0.0, -60.0), vec3(0.0, -70.0, -100.0)];
    let damage = range(&posts).with_missile(Secondary::Splitter).once(LAUNCH);
    assert!(damage.iter().all(|&damage| damage >= 30.0), "{damage:?}");
}

#[test]
fn a_heavy_missile_clears_a_room() {
    let posts = [AHEAD * 120.0, vec3(25.0, 0.0, -120.0), vec3(0.0, -30.0, -130.0)];
    let damage = range(&posts).with_missile(Secondary::Heavy).once(LAUNCH);
    assert!(damage[0] == 300.0 && damage.iter().all(|&damage| damage > 100.0), "{damage:?}");
}

#[test]
fn a_flare_sticks_in_the_rock_until_it_burns_out_and_opens_a_door() {
    let flare = Command { flare: true, ..IDLE };
    let mut flight = Flight::new(40.0, |_| ());
    assert!(flight.fly(flare, TICK).fly(IDLE, 10.0).mine.shots[0].place.at.z < -19.0);
    assert!(flight.fly(IDLE, 6.0).mine.shots.is_empty());
    let mut door = barred(BarrierKind::Door, Material::Door, None);
    assert_eq!(door.fly(flare, TICK).fly(IDLE, 1.0).mine.doors.openness(0), 1.0);
}

#[test]
fn the_afterburner_doubles_the_speed_for_3_seconds_and_refills_in_8() {
    let mut flight = Flight::new(2000.0, |_| ());
    let boost = Command { run: true, ..IDLE };
    assert_eq!(flight.fly(boost, 2.9).mine.players[0].ship.body.velocity.length().round(), 114.0);
    assert!(!flight.fly(boost, 0.5).mine.players[0].ship.is_boosting);
    assert!(
        flight.fly(IDLE, 7.0).mine.players[0].ship.afterburner < 1.0
            && flight.fly(IDLE, 1.0).mine.players[0].ship.afterburner == 1.0
    );
}

#[test]
fn the_headlight_takes_energy_until_it_is_switched_off() {
    let (mut flight, switch) = (Flight::new(40.0, |_| ()), Command { headlight: true, ..IDLE });
    assert!(flight.fly(switch, TICK).fly(IDLE, 10.0).mine.players[0].ship.headlight);
    assert_eq!(
        flight.fly(switch, TICK).fly(IDLE, 10.0).mine.players[0].ship.inventory.energy.floor(),
        96.0
    );
}

#[test]
fn there_is_no_cap_on_shots_or_on_pickups() {
    let mut flight = range(&[]);
    let place = flight.mine.players[0].ship.body.place;
    for _ in 0..3000 {
        let above = Place { at: Vec3::Y * 100.0, ..place };
        flight.mine.loot.items.push(Loot::new(Collectible::Pickup(Pickup::Energy), above));
        flight.mine.shots.push(Shot::fired(
            &flight.level,
            ShotKind::Bolt,
            Owner::Level,
            place,
            Vec3::X * 20.0,
            Vec3::X,
        ));
    }
    flight.fly(FIRE, 0.1);
    assert_eq!((flight.mine.shots.len(), flight.mine.loot.items.len()), (3002, 3000));
}
