//! What a mission's own kinds, routes and messages do in play.

use winze_map::{KindsFile, Route};

use super::*;

fn kinds() -> Option<KindsFile> {
    KindsFile::read("", include_bytes!("../../../../tests/samples/kinds-version-1.toml")[..].into())
        .ok()
}

#[test]
fn a_robot_of_a_missions_own_fires_its_own_weapon_and_falls_to_the_changed_laser() {
    let mut flight = Flight::new(20.0, |tunnel| {
        straight(tunnel, 60.0);
        place(tunnel, Item::Robot(RobotKind::Gunner), -AHEAD);
        let map = tunnel.map();
        map.kinds_file = kinds();
        let (_, (_, number)) = map.variants().find(|own| own.0 == "stalker").unwrap();
        map.things[0].ids.own = number;
    });
    flight.fly(IDLE, 6.0);
    let hurts = flight.events.iter().filter_map(|event| {
        if let Event::PlayerHurt { damage, .. } = event { Some(*damage) } else { None }
    });
    assert_eq!((hurts.reduce(f32::max), flight.robot().body.radius), (Some(9.0), 3.5));

    let (target, level) = (flight.robot().body.place, &flight.level);
    let shot = Shot::fired(
        level,
        winze_map::tuning::ShotKind::Laser,
        crate::Owner::Player(0),
        target,
        Vec3::ZERO,
        AHEAD,
    );
    flight.mine.shots.push(shot);
    assert_eq!(flight.fly(IDLE, 0.1).robot().hit_points, 60.0);
}

#[test]
fn a_patrol_flies_its_route_round_a_bend_and_through_a_door_and_back() {
    let mut flight = Flight::new(20.0, |tunnel| {
        straight(tunnel.bar(Barrier::locked(), Material::Door), 40.0);
        tunnel.bend(Vec3::X, 90.0, 30.0, 3).unwrap();
        straight(tunnel.bar(BarrierKind::Door, Material::Door), 40.0);
        place_with(tunnel, Item::Robot(RobotKind::Gunner), Vec3::Y, Habit::Patrol);
        tunnel.map().things[0].route = Route::of(&[1]).unwrap();
    });
    let mut visited =
        Vec::from_iter((0..120).map(|_| flight.fly(IDLE, 0.25).robot().body.place.sector));
    visited.dedup();
    assert_eq!(visited[..13], [7, 6, 5, 4, 3, 2, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn a_trigger_shows_its_message_and_a_silent_one_tells_nothing_else() {
    for is_silent in [false, true] {
        let mut flight = Flight::new(20.0, |tunnel| {
            let tripwire = tunnel.end();
            straight(tunnel, 40.0);
            let door = tunnel.end();
            straight(tunnel.bar(Barrier::locked(), Material::Door), 20.0);
            tunnel.map().add_trigger(tripwire, Action::OpenDoors, &[door]);
            let trigger = &mut tunnel.map().triggers[0];
            (trigger.message, trigger.is_silent) = ("Go on".into(), is_silent);
        });
        assert!(flight.fly(FORWARD, 1.0).saw(|event| *event == Event::Told(0, Notice::Message(0))));
        assert_eq!(
            flight.saw(|event| matches!(event, Event::Announced(Notice::Worked(_)))),
            !is_silent
        );
    }
}
