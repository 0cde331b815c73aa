//! The checker's verdict on mines that a greedy flood gets wrong.

use winze_map::reach::{Reachability, Verdict};
use winze_map::{KindsFile, ProblemKind, Prop, PropKind, Route};
use winze_maps as shipped;

use super::*;

const BLUE_KEY: Item = Item::Pickup(Pickup::BlueKey);
const RAMMER: Item = Item::Robot(RobotKind::Rammer);

/// Sectors 0 to 5 are a corridor of cubes, with the exit between 4 and 5. A branch leaves sector 1
/// to the right: 6 and 7, then ahead 8 and 9, and then right again 10.
fn build_mine(edit: impl FnOnce(&mut Map)) -> Flight {
    Flight::new(20.0, |tunnel| {
        straight(tunnel, 80.0);
        straight(tunnel.exit(), 20.0);
        let map = tunnel.map();
        for (sector, direction, length) in
            [(1, Vec3::X, 40.0), (7, AHEAD, 40.0), (9, Vec3::X, 20.0)]
        {
            let face = map.face_towards(sector, direction);
            straight(&mut map.dig(face, Lining::all(Material::Rock)).unwrap(), length);
        }
        edit(map);
    })
}

fn get_portal_ahead(map: &Map, sector: u32) -> FaceId {
    map.face_towards(sector, AHEAD)
}

fn add_thing(map: &mut Map, item: Item, sector: u32) -> &mut Thing {
    map.add_thing(Thing::new(item, Pose::new(map.centre(sector), Vec3::NEG_X, Vec3::Y))).unwrap();
    map.things.last_mut().unwrap()
}

/// Bars the corridor between sectors 3 and 4.
fn bar_corridor(map: &mut Map, barrier: impl Into<Barrier>) -> FaceId {
    let portal = get_portal_ahead(map, 3);
    map.bar(portal, barrier, Material::Door);
    portal
}

/// Puts a door between sectors 1 and 6, which is locked on the side of `locked_sector`.
fn add_one_way_door(map: &mut Map, locked_sector: u32, material: Material) {
    let side =
        map.face_towards(locked_sector, if locked_sector == 1 { Vec3::X } else { Vec3::NEG_X });
    map.bar(side, BarrierKind::Door, material);
    map.face_mut(side).barrier = Some(Barrier::locked());
}

fn set_kinds(map: &mut Map, text: &str) {
    map.kinds_file = Some(KindsFile::read("kinds.toml", text.as_bytes().into()).unwrap());
}

#[track_caller]
fn assert_finishable(flight: &Flight) {
    let report = flight.level.check();
    assert!(report.finishable && report.problems.is_empty(), "{report:?}");
}

#[track_caller]
fn assert_unfinishable(flight: &Flight, expected_cause: &str) {
    let report = flight.level.check();
    let cause = report.problems.iter().find(|problem| problem.kind == ProblemKind::Unfinishable);
    let has_cause = cause.is_some_and(|cause| cause.message.contains(expected_cause));
    assert!(!report.finishable && has_cause, "{report:?}");
}

#[test]
fn key_with_drop_count_of_zero_does_not_exist() {
    let [without_key, with_key] = [0, 1].map(|count| {
        build_mine(|map| {
            bar_corridor(map, Barrier::keyed(Key::Blue));
            add_thing(map, RAMMER, 7).drops = Some((BLUE_KEY, count));
        })
    });
    assert_unfinishable(&without_key, "the mine has no such key");
    assert_finishable(&with_key);
}

#[test]
fn targets_need_enough_weapon_damage() {
    // Only the four rockets, of 60 each, deal damage.
    let build_unarmed = |edit: &dyn Fn(&mut Map)| {
        build_mine(|map| {
            set_kinds(
                map,
                "weapon.laser.damage = 0\nweapon.flare.damage = 0\nrobot.rammer.hit-points = 200",
            );
            edit(map);
        })
    };
    let add_reactor = |map: &mut Map| _ = add_thing(map, Item::Reactor, 7);
    assert_unfinishable(
        &build_unarmed(&add_reactor),
        "too little damage to destroy the reactor in sector 7",
    );
    for pickup in [Pickup::Plasma, Pickup::RocketPack] {
        assert_finishable(&build_unarmed(&|map| {
            add_reactor(map);
            add_thing(map, Item::Pickup(pickup), 2);
        }));
    }
    let add_carrier = |map: &mut Map| {
        bar_corridor(map, Barrier::keyed(Key::Blue));
        add_thing(map, RAMMER, 7).drops = Some((BLUE_KEY, 1));
    };
    assert_finishable(&build_unarmed(&add_carrier));
    let with_carrier_and_wall = build_unarmed(&|map| {
        add_carrier(map);
        map.bar(get_portal_ahead(map, 2), BarrierKind::Blastable, Material::Rubble);
    });
    assert_unfinishable(&with_carrier_and_wall, "too little damage");
}

#[test]
fn trigger_that_shuts_only_route_is_named() {
    let [on_route, in_branch] = [0, 7].map(|sector| {
        build_mine(|map| {
            let wall = bar_corridor(map, Barrier { open: true, ..BarrierKind::Wall.into() });
            map.add_trigger(get_portal_ahead(map, sector), Action::RestoreWalls, &[wall]);
        })
    });
    assert_unfinishable(&on_route, "at face 1 of sector 3: trigger 1 shuts it");
    assert_finishable(&in_branch);
}

#[test]
fn switch_is_saved_until_after_trigger_that_undoes_it() {
    let [switch_after_trigger, tripwire_before_trigger] = [Vec3::Y, AHEAD].map(|direction| {
        build_mine(|map| {
            let door = bar_corridor(map, Barrier::locked());
            map.add_trigger(map.face_towards(0, direction), Action::OpenDoors, &[door]);
            map.triggers[1].once = true;
            map.add_trigger(get_portal_ahead(map, 1), Action::CloseDoors, &[door]);
            map.triggers[2].once = true;
        })
    });
    assert_finishable(&switch_after_trigger);
    assert_unfinishable(&tripwire_before_trigger, "trigger 2 shuts it");
}

#[test]
fn goal_far_behind_one_way_door_is_a_dead_end() {
    let with_reactor = build_mine(|map| {
        add_one_way_door(map, 6, Material::Door);
        let wall = bar_corridor(map, BarrierKind::Wall);
        map.open_with_reactor(wall);
        add_thing(map, Item::Reactor, 10);
    });
    let with_key = build_mine(|map| {
        add_one_way_door(map, 6, Material::Door);
        bar_corridor(map, Barrier::keyed(Key::Blue));
        add_thing(map, BLUE_KEY, 10);
    });
    for flight in [with_reactor, with_key] {
        assert_unfinishable(&flight, "of sector 6: it is a one-way door");
    }
}

#[test]
fn key_just_behind_one_way_door_is_collected_before_it_shuts() {
    let mut flight = build_mine(|map| {
        add_one_way_door(map, 6, Material::Door);
        bar_corridor(map, Barrier::keyed(Key::Blue));
        add_thing(map, BLUE_KEY, 7);
    });
    assert_finishable(&flight);
    flight.put_ship(1).fly(Command { thrust: Vec3::X, ..IDLE }, 2.0);
    flight.fly(Command { thrust: Vec3::NEG_X, ..IDLE }, 2.0);
    assert!(flight.mine.objectives.keys.has(Key::Blue));
    assert_eq!(flight.mine.players[0].ship.body.place.sector, 1);
}

#[test]
fn key_carrier_counts_if_it_comes_to_ship() {
    for (material, habit, kinds, comes) in [
        (Material::Grate, Habit::Normal, "", true),
        (Material::Door, Habit::Patrol, "", true),
        (Material::Door, Habit::Normal, "", false),
        (Material::Grate, Habit::Flee, "", false),
        (Material::Grate, Habit::Normal, "robot.rammer.opens-doors = false", false),
    ] {
        let mut flight = build_mine(|map| {
            set_kinds(map, kinds);
            add_one_way_door(map, 1, material);
            bar_corridor(map, Barrier::keyed(Key::Blue));
            let robot = add_thing(map, RAMMER, 7);
            (robot.drops, robot.habit) = (Some((BLUE_KEY, 1)), habit);
            if habit == Habit::Patrol {
                robot.route = Route::of(&[0]).unwrap();
            }
        });
        match comes {
            true => assert_finishable(&flight),
            false => assert_unfinishable(&flight, "its key, in sector 7, is behind a locked door"),
        }
        flight.put_ship(1);
        let has_come = (0..50).any(|_| flight.fly(IDLE, 0.125).robot().body.place.sector == 1);
        assert_eq!(has_come, comes, "{material:?} {habit:?} {kinds}");
    }
}

#[test]
fn countdown_too_short_at_maximum_speed_is_unfinishable() {
    let [too_short, long_enough] = [0.25, 5.0].map(|seconds| {
        build_mine(|map| {
            add_thing(map, Item::Reactor, 10);
            map.set_countdown([seconds; 5]);
        })
    });
    assert_unfinishable(
        &too_short,
        "too far from the reactor in sector 10 for a countdown of 0.25 s",
    );
    assert_finishable(&long_enough);
}

#[test]
fn lethal_trigger_on_only_route_is_named() {
    let [lethal, survivable] = [200.0, 50.0].map(|amount| {
        Flight::new(20.0, |tunnel| {
            let trap = tunnel.extrude(600.0, 2).unwrap().end();
            straight(tunnel, 20.0);
            straight(tunnel.exit(), 20.0);
            tunnel.map().add_trigger(trap, Action::DamageShields, &[]);
            tunnel.map().triggers[1].amount = amount;
        })
    });
    assert_unfinishable(&lethal, "of sector 2 destroys the ship");
    assert_finishable(&survivable);
}

#[test]
fn dogfight_mines_need_no_exit() {
    for (name, text) in shipped::DOGFIGHT_MINES {
        let report = Level::new(Map::from_text(text(), name).unwrap(), name).unwrap().check();
        assert!(report.dogfight_only && report.has_only_detour_warnings(), "{report:?}");
        assert_eq!(report.describe_verdict(), "is for dogfights");
    }
    let with_reactor = Flight::new(40.0, |tunnel| {
        let map = tunnel.map();
        let pose = add_thing(map, Item::Reactor, 0).pose;
        map.add_dogfight_start(pose).unwrap();
    });
    assert_unfinishable(&with_reactor, "there is no exit");
}

#[test]
fn prop_that_blocks_side_portal_is_named() {
    let flight = build_mine(|map| {
        let pose = Pose::new(Place { sector: 6, at: vec3(20.0, -9.9, -20.0) }, Vec3::X, Vec3::Y);
        map.add_prop(Prop::new(PropKind::Transformer, pose).with_size(vec3(20.0, 26.0, 4.0)))
            .unwrap();
    });
    let report = flight.level.check();
    let [problem] = &report.problems[..] else { panic!("{report:?}") };
    assert!(report.finishable && problem.kind == ProblemKind::NarrowPortal);
    assert!(problem.message.starts_with("the transformer (prop 0) blocks the route"));
}

#[test]
fn prop_with_detour_is_named_in_a_warning() {
    let flight = build_mine(|map| {
        // This closes a loop of sectors 1, 6, 7, 8 and 2.
        let [from, to] =
            [(8, Vec3::NEG_X), (2, Vec3::X)].map(|(sector, side)| map.face_towards(sector, side));
        map.dig(from, Lining::all(Material::Rock)).unwrap().join(to, 1).unwrap();
        add_partition(map, 6, Vec3::X, 20.0);
    });
    let report = flight.level.check();
    let [problem] = &report.problems[..] else { panic!("{report:?}") };
    assert!(report.finishable && report.has_only_detour_warnings(), "{report:?}");
    assert!(problem.message.starts_with("the transformer (prop 0)"), "{problem:?}");
}

#[test]
fn limits_of_kept_edition_are_warnings() {
    let flight = build_mine(|map| {
        map.keeps_to = Some(winze_map::descent::Edition::Descent1);
        add_partition(map, 10, Vec3::X, 1.0);
    });
    let report = flight.level.check();
    assert!(report.is_playable());
    assert!(report.problems.iter().any(|problem| problem.kind == ProblemKind::BeyondDescent));
}

/// Puts a thin wall across the middle of `sector`, square to `normal`.
fn add_partition(map: &mut Map, sector: u32, normal: Vec3, width: f32) {
    let foot = Place { sector, at: map.centre(sector).at - Vec3::Y * 9.9 };
    let prop = Prop::new(PropKind::Transformer, Pose::new(foot, normal, Vec3::Y));
    map.add_prop(prop.with_size(vec3(width, 26.0, 1.0))).unwrap();
}

#[test]
fn key_behind_prop_in_reachable_sector_is_unreachable() {
    let [in_front, behind] = [-30.0, 30.0].map(|offset| {
        Flight::new(20.0, |tunnel| {
            straight(tunnel, 80.0);
            straight(tunnel.exit(), 20.0);
            let map = tunnel.map();
            bar_corridor(map, Barrier::keyed(Key::Blue));
            let back = map.face_towards(0, -AHEAD);
            map.dig(back, Lining::all(Material::Rock)).unwrap().extrude(100.0, 1).unwrap();
            add_partition(map, 6, AHEAD, 20.0);
            add_thing(map, BLUE_KEY, 6).pose.place.at.z += offset;
        })
    });
    assert_finishable(&in_front);
    assert_unfinishable(&behind, "its key, in sector 6, is out of reach");
}

#[test]
fn both_halves_of_sector_that_prop_divides_are_passable() {
    // A diagonal partition joins the first hall's west to its north, and its east to its south.
    for (from, to, is_connected) in
        [(-AHEAD, Vec3::X, true), (Vec3::NEG_X, AHEAD, true), (-AHEAD, AHEAD, false)]
    {
        let (mut map, rock) = (Map::new(""), Lining::all(Material::Rock));
        map.room(Vec3::ZERO, &Outline::rectangle(60.0, 20.0), 60.0, rock).unwrap();
        for direction in [AHEAD, -AHEAD, Vec3::X, Vec3::NEG_X] {
            let mut tunnel = map.dig(map.face_towards(0, direction), rock).unwrap();
            let sector = tunnel.extrude(60.0, 1).unwrap().end().sector;
            if direction == to {
                straight(tunnel.exit(), 20.0);
            } else if direction == from {
                map.set_start(Pose::new(map.centre(sector), AHEAD, Vec3::Y)).unwrap();
            }
        }
        add_partition(&mut map, 0, vec3(1.0, 0.0, 1.0), 90.0);
        let report = Level::new(map, "").unwrap().check();
        assert_eq!(report.finishable, is_connected, "{from} to {to}: {report:?}");
    }
}

#[test]
fn patrol_too_large_for_route_is_named() {
    let [too_large, small] = [12, 8].map(|radius| {
        build_mine(|map| {
            set_kinds(map, &format!("robot.rammer.radius = {radius}"));
            let robot = add_thing(map, RAMMER, 7);
            (robot.habit, robot.route) = (Habit::Patrol, Route::of(&[2]).unwrap());
        })
    });
    let problems = too_large.level.check().problems;
    let expected = "the rammer in sector 7 has a radius of 12, too large for face";
    assert!(problems.len() == 1 && problems[0].message.starts_with(expected), "{problems:?}");
    assert_finishable(&small);
}

/// Each of `count` triggers opens the door ahead of it and shuts the one behind it.
fn build_airlocks(count: usize) -> Level {
    let flight = Flight::new(20.0, |tunnel| {
        let mut previous_door = None;
        for _ in 0..count {
            let [closing_face, opening_face, door] =
                [(); 3].map(|()| tunnel.extrude(20.0, 1).unwrap().end());
            tunnel.bar(Barrier::locked(), Material::Door);
            tunnel.map().add_trigger(opening_face, Action::OpenDoors, &[door]);
            tunnel.map().add_trigger(
                closing_face,
                Action::CloseDoors,
                previous_door.replace(door).as_slice(),
            );
        }
        straight(tunnel, 20.0);
        straight(tunnel.exit(), 20.0);
    });
    flight.level
}

#[test]
fn search_is_linear_in_chain_of_triggers_and_undecided_at_its_limit() {
    let level = build_airlocks(200);
    assert_eq!(Reachability::analyse(&level, 200 * 200).verdict, Verdict::Finishable);
    assert_eq!(Reachability::analyse(&level, 200).verdict, Verdict::Undecided);
}
