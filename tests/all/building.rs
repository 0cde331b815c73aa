//! The building operations, through the public library.

use proptest::prelude::*;
use winze::glam::{IVec3, Vec3};
use winze::map::build::{BuildError, CavernPlan, Outline};
use winze::map::{Level, Map};

use crate::support::{cube, knot, rock};

fn sees(level: &Level, from: u32, to: u32) -> bool {
    level.world().sight_exact(level.world().centre(from), level.world().centre(to), level.gates())
}

#[test]
fn a_quarter_bend_ends_a_radius_on_and_a_radius_aside() {
    let mut map = cube(20.0);
    let mut tunnel = map.dig(map.face_towards(0, Vec3::NEG_Z), rock()).unwrap();
    let end = tunnel.bend(Vec3::Y, 90.0, 40.0, 4).unwrap().extrude(20.0, 1).unwrap().end();
    assert!(map.centre(end.sector).at.abs_diff_eq(Vec3::new(0.0, 50.0, -50.0), 0.01));
}

#[test]
fn a_bend_too_tight_for_the_tunnel_is_refused_and_changes_nothing() {
    let mut map = cube(20.0);
    let refused =
        map.dig(map.face_towards(0, Vec3::X), rock()).unwrap().bend(Vec3::X, 90.0, 5.0, 3).err();
    assert_eq!(refused, Some(BuildError::NotConvex(1)));
    assert_eq!(map, cube(20.0));
}

#[test]
fn a_join_links_two_rooms_round_a_corner() {
    let mut map = cube(20.0);
    let far = map
        .room(Vec3::new(90.0, 30.0, -90.0), &Outline::rectangle(26.0, 16.0), 30.0, rock())
        .unwrap();
    let (door, target) = (map.face_towards(0, Vec3::NEG_Z), map.face_towards(far, Vec3::NEG_X));
    map.dig(door, rock()).unwrap().join(target, 6).unwrap();
    assert_eq!(map.dig(target, rock()).err(), Some(BuildError::AlreadyPortal(target)));
    let level = Level::new(map, "joined").unwrap();
    assert_eq!(level.problems(), []);
    assert!(sees(&level, 0, 2) && sees(&level, 7, far) && !sees(&level, 0, far));
}

#[test]
fn a_caverns_pillar_hides_what_is_behind_it() {
    let mut map = cube(20.0);
    let plan = CavernPlan::new(IVec3::splat(3), Vec3::splat(30.0), 1).with_pillar(1, 1);
    let cavern = map.cavern(Vec3::X * 200.0, &plan, rock()).unwrap();
    let cell = |x, z| cavern.sector(IVec3::new(x, 1, z)).unwrap();
    let level = Level::new(map, "cavern").unwrap();
    assert!(sees(&level, cell(0, 0), cell(0, 2)) && !sees(&level, cell(0, 1), cell(2, 1)));
}

#[test]
fn two_places_at_one_spot_in_unlinked_sectors_do_not_see_each_other() {
    let level = Level::new(knot(), "knot").unwrap();
    let (world, at) = (level.world(), Vec3::new(0.0, 0.0, -34.0));
    let holders: Vec<_> = (0..12)
        .filter(|&sector| world.holds(sector, at))
        .map(|sector| winze::world::Place { sector, at })
        .collect();
    assert_eq!(holders.len(), 2);
    assert!(world.sight_exact(world.centre(0), holders[0], level.gates()));
    assert!(!world.sight_exact(world.centre(0), holders[1], level.gates()));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_digging_leaves_a_map_that_needs_no_repair_and_reads_back(
        steps in prop::collection::vec((0..4, -100.0_f32..100.0, 5.0_f32..60.0, 1_usize..9), 1..12),
    ) {
        let mut map = cube(20.0);
        let mut tunnel = map.dig(map.face_towards(0, Vec3::Y), rock()).unwrap();
        for (operation, angle, length, count) in steps {
            // A refusal is as good an outcome as a tunnel.
            let _ = match operation {
                0 => tunnel.extrude(length, count),
                1 => tunnel.twist(angle, length, count),
                2 => tunnel.corkscrew(Vec3::new(angle, 20.0, 0.0), angle, length, angle / 4.0, count),
                _ => tunnel.reshape(&Outline::regular(count + 2, 5.0 + length / 3.0), length),
            };
        }
        prop_assert_eq!(&Map::from_text(&map.to_text(), "dug").unwrap(), &map);
        let level = Level::new(map, "dug").unwrap();
        prop_assert!(level.problems().is_empty(), "{:?}", level.problems());
    }
}

#[test]
fn wild_amounts_still_leave_a_map_that_reads_back() {
    use winze::map::{Colour, Item, Lamp, Map, Pose, Thing};
    let mut map = crate::support::cube(20.0);
    map.set_countdown([f32::NAN, -1.0, f32::INFINITY, 30.0, 1e9]);
    map.add_lamp(Lamp::new(map.centre(0), Colour(0xff_ffff), f32::NAN, -5.0)).unwrap();
    map.add_thing(Thing::new(Item::Reactor, Pose::new(map.centre(0), Vec3::X, Vec3::Y))).unwrap();
    let read = Map::from_text(&map.to_text(), "wild").unwrap();
    assert_eq!(read, map);
    let things: Vec<_> = read.things().map(|thing| (thing.item(), thing.pose().place())).collect();
    assert_eq!(things, [(Item::Reactor, map.centre(0))]);
}
