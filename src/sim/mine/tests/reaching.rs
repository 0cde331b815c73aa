//! The checker, the guide and the autopilot agree on what can be reached.

use winze_map::Report;
use winze_map::reach::{Goal, Objective};

use super::*;

/// The start, then whatever `dig` makes, then the exit. A side room lies behind the start, as sector 1.
fn to_exit(dig: impl FnOnce(&mut Tunnel)) -> Flight {
    Flight::new(20.0, |tunnel| {
        let back = tunnel.map().face_towards(0, -AHEAD);
        straight(&mut tunnel.map().dig(back, Lining::all(Material::Rock)).unwrap(), 20.0);
        dig(tunnel);
        straight(tunnel.exit(), 20.0);
    })
}

fn put(tunnel: &mut Tunnel, sector: u32, item: Item, drops: Option<Pickup>) {
    let thing = Thing::new(item, Pose::new(tunnel.map().centre(sector), AHEAD, Vec3::Y));
    tunnel
        .map()
        .add_thing(drops.map_or(thing, |pickup| thing.dropping(Item::Pickup(pickup), 1)))
        .unwrap();
}

fn gated(tunnel: &mut Tunnel, barrier: Barrier) -> FaceId {
    straight(tunnel, 40.0);
    let gate = tunnel.end();
    straight(tunnel.bar(barrier, Material::Door), 40.0);
    gate
}

/// Checks that the autopilot wins, and gives the guide's goals on the way.
fn goals(mut flight: Flight) -> Vec<Objective> {
    assert!(Report::of("test", &flight.level).finishable);
    let (mut pilot, mut guide, mut goals) =
        (Autopilot::new(Rng::new(0, 0)), Navigator::default(), Vec::new());
    while flight.mine.outcome().is_none() && flight.mine.seconds() < 120.0 {
        guide.update(&flight.level, &flight.mine, 0);
        goals.extend(guide.goal().map(Goal::objective));
        flight.fly(pilot.command(&flight.level, &flight.mine, 0), TICK);
    }
    goals.dedup();
    assert_eq!(flight.mine.outcome(), Some(Outcome::Won), "{goals:?}");
    goals
}

fn verdict(flight: &Flight) -> String {
    let report = Report::of("test", &flight.level);
    assert!(!report.finishable && report.is_playable());
    report.problems.last().unwrap().message.clone()
}

#[test]
fn a_key_is_fetched_and_one_that_opens_nothing_is_not() {
    let flight = to_exit(|tunnel| {
        gated(tunnel, Barrier::keyed(Key::Blue));
        put(tunnel, 1, Item::Pickup(Pickup::BlueKey), None);
        put(tunnel, 2, Item::Pickup(Pickup::GoldKey), None);
    });
    assert_eq!(goals(flight), [Objective::Key(Key::Blue), Objective::Exit]);
}

#[test]
fn a_key_inside_a_robot_then_loose_rock_then_the_reactor() {
    let flight = to_exit(|tunnel| {
        gated(tunnel, Barrier::keyed(Key::Red));
        gated(tunnel, BarrierKind::Blastable.into());
        tunnel.reshape(&Outline::rectangle(70.0, 70.0), 30.0).unwrap().extrude(40.0, 1).unwrap();
        place(tunnel, Item::Reactor, AHEAD);
        put(tunnel, 1, Item::Robot(RobotKind::Gunner), Some(Pickup::RedKey));
        tunnel.bar(Barrier::locked(), Material::Door);
    });
    assert_eq!(
        goals(flight),
        [
            Objective::Carrier(Key::Red),
            Objective::Key(Key::Red),
            Objective::Reactor,
            Objective::Exit
        ]
    );
}

#[test]
fn a_trigger_is_crossed_and_a_switch_is_shot() {
    let flight = to_exit(|tunnel| {
        let [first, second] = [(); 2].map(|()| gated(tunnel, Barrier::locked()));
        let [trigger, switch] = [
            tunnel.map().face_towards(0, -AHEAD),
            tunnel.map().face_towards(second.sector, Vec3::Y),
        ];
        tunnel.map().add_trigger(trigger, Action::OpenDoors, &[first]);
        tunnel.map().add_trigger(switch, Action::UnlockDoors, &[second]);
    });
    assert_eq!(goals(flight), [Objective::Trigger(0), Objective::Switch(1), Objective::Exit]);
}

#[test]
fn a_gap_just_wide_enough_is_flown_and_one_just_too_narrow_is_named() {
    let gap = |width| {
        to_exit(|tunnel| {
            tunnel.reshape(&Outline::rectangle(width, 20.0), 30.0).unwrap();
            tunnel.reshape(&Outline::rectangle(20.0, 20.0), 30.0).unwrap();
        })
    };
    assert_eq!(goals(gap(9.7)), [Objective::Exit]);
    assert!(verdict(&gap(9.3)).ends_with(
        "the way to the exit is barred by a gap too narrow for the ship at face 1 of sector 2"
    ));
}

#[test]
fn the_checker_says_what_blocks_the_way() {
    let behind_its_door = to_exit(|tunnel| {
        gated(tunnel, Barrier::keyed(Key::Blue));
        place(tunnel, Item::Pickup(Pickup::BlueKey), AHEAD);
    });
    assert!(verdict(&behind_its_door).ends_with(
        "the blue door at face 1 of sector 3, and its key, in sector 5, is behind that same door"
    ));
    for (barrier, cause) in [
        (
            Barrier::keyed(Key::Gold),
            "the gold door at face 1 of sector 3, and the mine has no such key",
        ),
        (Barrier::locked(), "a locked door that nothing within reach opens"),
        (BarrierKind::Wall.into(), "a wall or grate"),
    ] {
        let message = verdict(&to_exit(|tunnel| _ = gated(tunnel, barrier)));
        assert!(message.contains(cause), "{message}");
    }
    assert!(verdict(&Flight::new(20.0, |_| ())).ends_with("there is no exit"));
}

#[test]
fn the_checker_warns_of_an_exit_too_far_for_the_countdown() {
    let flight = to_exit(|tunnel| {
        put(tunnel, 1, Item::Reactor, None);
        tunnel.bend(Vec3::X, 180.0, 30.0, 6).unwrap().extrude(3000.0, 30).unwrap();
    });
    let report = Report::of("test", &flight.level);
    assert!(
        report.finishable && report.problems[0].message.ends_with("and the countdown gives 40")
    );
}

#[test]
fn an_exit_does_not_wait_for_a_reactor_that_lies_behind_its_own_door() {
    let flight = Flight::new(20.0, |tunnel| {
        let door = gated(tunnel, BarrierKind::Door.into());
        tunnel.map().make_exit(door);
        place(tunnel, Item::Reactor, AHEAD);
    });
    assert_eq!(goals(flight), [Objective::Exit]);
}

#[test]
fn the_checker_names_a_trigger_that_has_nothing_to_act_on() {
    for (action, lack) in
        [(Action::OpenDoors, "no barrier"), (Action::StartGenerators, "no generator")]
    {
        let flight = to_exit(|tunnel| {
            straight(tunnel, 40.0);
            let portal = tunnel.end();
            straight(tunnel, 40.0);
            tunnel.map().add_trigger(portal, action, &[FaceId { sector: 1, face: 2 }]);
        });
        let problems = Report::of("test", &flight.level).problems;
        assert!(problems[0].message.contains(lack), "{problems:?}");
        assert_eq!((problems.len(), problems[0].location.sector), (1, Some(1)));
    }
}

#[test]
fn of_a_long_chain_of_triggers_the_first_comes_first_and_one_left_out_is_named() {
    let chain = |broken: Option<usize>| {
        to_exit(|tunnel| {
            for link in 0..300 {
                straight(tunnel, 20.0);
                let tripwire = tunnel.end();
                straight(tunnel, 20.0);
                let door = tunnel.end();
                straight(tunnel.bar(Barrier::locked(), Material::Door), 20.0);
                if broken != Some(link) {
                    tunnel.map().add_trigger(tripwire, Action::OpenDoors, &[door]);
                }
            }
        })
    };
    let level = chain(None).level;
    let plan = winze_map::reach::Situation::at_start(&level).plan(&level).unwrap();
    assert_eq!(plan.next.objective(), Objective::Trigger(0));
    let report = Report::of("test", &chain(Some(200)).level);
    let is_named = |problem: &winze_map::Problem| {
        problem.message.contains("barred by a locked door")
            && problem.message.ends_with("sector 603")
    };
    assert!(report.problems.iter().any(is_named), "{:?}", report.problems);
}
