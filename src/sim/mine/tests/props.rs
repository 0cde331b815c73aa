//! Solid props, and those that are only to look at.

use winze_map::{Prop, PropKind};

use super::*;

/// A tunnel 20 units square, with a prop in its floor 40 units ahead, something beyond, and an exit.
fn blocked_by(kind: PropKind, size: Vec3, beyond: Option<Item>) -> Flight {
    Flight::new(20.0, |tunnel| {
        straight(tunnel, 80.0);
        beyond.into_iter().for_each(|item| place_with(tunnel, item, -AHEAD, Habit::Still));
        straight(tunnel.exit(), 20.0);
        let pose = Pose::new(Place { sector: 2, at: vec3(0.0, -9.9, -40.0) }, AHEAD, Vec3::Y);
        tunnel.map().add_prop(Prop::new(kind, pose).with_size(size)).unwrap();
    })
}

const PLUG: Vec3 = vec3(20.0, 26.0, 4.0);

#[test]
fn a_large_prop_stops_the_ship_and_its_shots_and_a_light_one_does_not() {
    for (kind, is_solid) in [(PropKind::Transformer, true), (PropKind::Crates, false)] {
        let mut flight = blocked_by(kind, PLUG, None);
        flight.fly(FIRE, 0.6);
        let is_on_prop =
            |event: &Event| matches!(event, Event::ShotImpact { place, .. } if place.at.z > -39.0);
        assert_eq!(flight.saw(is_on_prop), is_solid, "{kind:?}");
        let reached = flight.fly(FORWARD, 1.5).at().z;
        assert_eq!((reached + 38.2 - SHIP.radius).abs() < 0.1, is_solid, "{kind:?}: {reached}");
    }
}

#[test]
fn a_robot_does_not_see_through_a_solid_prop() {
    let spots = |kind| {
        let mut flight = blocked_by(kind, PLUG, Some(Item::Robot(RobotKind::Gunner)));
        flight.fly(IDLE, 2.0).saw(|event| matches!(event, Event::RobotSpotted { .. }))
    };
    assert_eq!([PropKind::Transformer, PropKind::Crates].map(spots), [false, true]);
}

#[test]
fn a_robot_that_is_thrown_at_it_is_stopped_by_a_solid_prop() {
    let mut flight = blocked_by(PropKind::Transformer, PLUG, Some(Item::Robot(RobotKind::Rammer)));
    let start = flight.robot().body.place.at.z;
    for _ in 0..96 {
        flight.mine.robots[0].body.velocity = -AHEAD * 60.0;
        flight.fly(IDLE, 1.0 / 64.0);
    }
    let end = flight.robot().body.place.at.z;
    assert!(end > start + 20.0 && end < -45.0, "{start} {end}");
}

#[test]
fn the_checker_names_a_prop_that_plugs_the_way_and_passes_one_that_leaves_room() {
    let report = blocked_by(PropKind::Transformer, PLUG, None).level.check();
    assert!(
        !report.finishable
            && report.problems[0].message.contains("a prop that leaves the ship no room"),
        "{report:?}"
    );
    // This one is in the straight way too, but the ship can go over it.
    let level = blocked_by(PropKind::Transformer, PLUG.with_y(11.0), None).level;
    assert!(level.waypoints().is_cluttered(2) && level.check().finishable);
}

#[test]
fn a_start_inside_a_prop_is_moved_out_of_it() {
    let flight = Flight::new(60.0, |tunnel| {
        let pose = Pose::new(Place { sector: 0, at: Vec3::NEG_Y * 12.0 }, AHEAD, Vec3::Y);
        tunnel.map().add_prop(Prop::new(PropKind::Tank, pose)).unwrap();
    });
    assert!(flight.at().with_y(0.0).length() > 7.25 + SHIP.radius, "{}", flight.at());
}
