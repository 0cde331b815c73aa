//! Nothing accumulates without bound during play.

use winze_map::KindsFile;

use super::*;
use crate::Owner;
use crate::mine::combat::MAX_OVERDUE_SHOTS;
use crate::mine::loot::MAX_EXTRA_PICKUPS;

#[test]
fn oldest_overdue_shots_are_removed_and_others_are_kept() {
    let mut flight = Flight::new(200.0, |tunnel| {
        let kinds = b"[weapon.dart]\nlifetime = 1000\ndrag = 0.5\nspeed = 5";
        tunnel.map().kinds_file = Some(KindsFile::read("a.toml", kinds[..].into()).unwrap());
    });
    let (level, origin) = (&flight.level, Place { sector: 0, at: Vec3::X * 50.0 });
    let dart = Shot::fired(level, ShotKind::Dart, Owner::Level, origin, Vec3::ZERO, Vec3::X);
    let overdue_darts = (11..611).rev().map(|age| Shot { age: age as f32, ..dart });
    flight.mine.shots.extend(overdue_darts.chain([dart; 300]));
    let shots = &flight.fly(IDLE, TICK).mine.shots;
    assert_eq!(shots.len(), MAX_OVERDUE_SHOTS + 300);
    assert_eq!(shots[0].age as usize, 10 + MAX_OVERDUE_SHOTS);
}

#[test]
fn dropped_pickups_are_bounded_and_keys_and_placed_pickups_are_kept() {
    let mut flight = Flight::new(20.0, |tunnel| {
        straight(tunnel, 200.0);
        place(tunnel, Item::Pickup(Pickup::Life), AHEAD);
        let pose = Pose::new(tunnel.map().centre(9), AHEAD, Vec3::Y);
        for (pickup, count) in [(Pickup::RedKey, 9), (Pickup::Ammo, 255)].repeat(4) {
            let robot = Thing::new(Item::Robot(RobotKind::Scout), pose);
            tunnel.map().add_thing(robot.dropping(Item::Pickup(pickup), count)).unwrap();
        }
    });
    flight.mine.robots.wake_all().iter_mut().for_each(|robot| robot.hit_points = 0.0);
    let items = &flight.fly(IDLE, TICK).mine.loot.items;
    let count_pickups =
        |pickup| items.iter().filter(|loot| loot.item == Collectible::Pickup(pickup)).count();
    assert_eq!(items.len(), 9 + MAX_EXTRA_PICKUPS);
    assert_eq!([Pickup::Life, Pickup::RedKey].map(count_pickups), [1, 36]);
}
