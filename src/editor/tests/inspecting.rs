//! What the edits of properties, objects and doors make of a mine.

use winze_map::descent::Edition;
use winze_map::{Habit, PropKind};

use super::*;

#[test]
fn one_property_is_set_in_many_things_and_leaves_their_others_alone() {
    let mut draft = made_by(&[
        dig(40.0, Vec2::ZERO),
        GUNNER,
        GUNNER,
        Edit::SetMine(Setting::Kinds(Some(kinds()))),
    ]);
    draft.picks = vec![Pick::Thing(0)];
    draft.apply(&Edit::Set(Property::Route(vec![0, 1]))).unwrap();
    draft.picks.push(Pick::Thing(1));
    let (kind, number) = draft.map().variants().find(|own| own.0 == "stalker").unwrap().1;
    for property in [
        Property::Item((Item::Robot(kind), number)),
        Property::Angle(0, 90.0),
        Property::Coordinate(1, 2.0),
    ] {
        draft.apply(&Edit::Set(property)).unwrap();
    }
    let things = &draft.map().things;
    assert_eq!(
        things
            .iter()
            .map(|own| (own.habit, own.pose.place.at.y, own.pose.forward))
            .collect::<Vec<_>>(),
        [(Habit::Patrol, 2.0, Vec3::NEG_X), (Habit::Normal, 2.0, Vec3::NEG_X)]
    );
    assert_eq!(draft.map().to_text().matches("object robot:stalker").count(), 2);
    assert_eq!(
        draft.apply(&Edit::Set(Property::Route(vec![9]))).unwrap_err(),
        "there is no sector 9"
    );
    assert!(
        draft
            .apply(&Edit::SetMine(Setting::Kinds(None)))
            .unwrap_err()
            .contains("of the kind stalker")
    );
}

#[test]
fn a_door_is_locked_on_one_side_and_a_route_follows_its_sectors_numbers() {
    let mut draft = made_by(&[
        Edit::Bar(Barrier::keyed(Key::Red), Material::Door.into()),
        dig(48.0, Vec2::ZERO),
        GUNNER,
    ]);
    draft.picks = vec![Pick::Face(wall(&draft, 0, Vec3::NEG_Z)), Pick::Thing(0)];
    draft.apply(&Edit::Set(Property::Latch(Sides::Other, Latch::Locked))).unwrap();
    assert_eq!(draft.level().door_def(0).initial.latches, [Latch::Key(Key::Red), Latch::Locked]);
    draft.apply(&Edit::Set(Property::Route(vec![2, 1, 3]))).unwrap();
    draft.picks = vec![Pick::Sector(1)];
    draft.apply(&Edit::Delete).unwrap();
    assert_eq!(Vec::from_iter(draft.map().things[0].route.stops()), [1, 2]);
}

#[test]
fn new_and_pasted_objects_land_clear_of_each_other_and_a_copied_robot_brings_no_sector() {
    let mut draft = made_by(&[GUNNER, GUNNER, GUNNER]);
    let robot = edit::copy(draft.map(), &[Pick::Thing(1)]).unwrap();
    draft.apply(&Edit::Paste(robot.into())).unwrap();
    assert_eq!((draft.map().sectors.len(), &draft.picks[..]), (1, &[Pick::Thing(3)][..]));
    let spots =
        Vec::from_iter(Mode::Object.all(draft.map()).iter().map(|own| own.centre(draft.map())));
    assert_eq!(spots.len(), 5);
    for (index, spot) in spots.iter().enumerate() {
        assert!(
            spots[..index]
                .iter()
                .all(|other| other.distance(*spot) > 2.0 * RobotKind::Gunner.tuning().radius),
            "{spots:?}"
        );
    }
}

#[test]
fn a_secret_door_comes_with_the_switch_that_alone_opens_it() {
    let mut draft = made_by(&[Edit::SwitchedDoor(Material::Plating.into()), Edit::Exit]);
    assert_eq!(check(draft.level()), (true, Vec::new()));
    let switch = draft.map().faces(0).find(|&(id, _)| draft.level().is_switch(id)).unwrap().0;
    draft.picks = vec![Pick::Face(switch)];
    draft.apply(&Edit::SetTrigger(TriggerProperty::Actions(Vec::new()))).unwrap();
    assert!(!check(draft.level()).0 && draft.map().face(switch).decal.is_none());
}

#[test]
fn join_finds_a_way_between_walls_that_face_apart_or_lie_close_or_says_why_in_no_sectors_name() {
    for (at, ways) in [
        ([0.0, 0.0, 90.0], [Vec3::NEG_Z, Vec3::Z]),
        ([45.0, 0.0, 0.0], [Vec3::NEG_Z; 2]),
        ([60.0, 50.0, -50.0], [Vec3::NEG_Z, Vec3::Y]),
        ([70.0, 0.0, 0.0], [Vec3::NEG_X, Vec3::X]),
    ] {
        let mut draft = Draft::blank();
        draft.picks.clear();
        draft.apply(&Edit::AddRoom(Shape::Block(Vec3::splat(40.0)), at.into())).unwrap();
        draft.picks = [0, 1].map(|room| Pick::Face(wall(&draft, room, ways[room as usize]))).into();
        assert_eq!(draft.apply(&Edit::Join), Ok(()), "{at:?}");
    }
    let refusal = Draft::blank().apply(&dig(4.0, Vec2::X * 180.0)).unwrap_err();
    assert!(refusal.starts_with("the tunnel would fold"), "{refusal}");
}

#[test]
fn a_mine_that_keeps_to_descent_refuses_what_that_game_cannot_hold() {
    let mut draft = made_by(&[
        Edit::SetMine(Setting::KeepTo(Some(Edition::Descent1))),
        dig(40.0, Vec2::X * 45.0),
    ]);
    let pentagon = Extrusion {
        length: 20.0,
        bend: Vec2::ZERO,
        twist: 0.0,
        outline: Some(Outline::regular(5, 14.0)),
        has_lamp: false,
    };
    for (edit, cause) in [
        (Edit::Extrude(pentagon), "cannot be split"),
        (Edit::Prop(PropKind::Fan), "props"),
        (Edit::SwitchedDoor(Material::Rock.into()), "the first game has none"),
    ] {
        let refusal = draft.apply(&edit).unwrap_err();
        assert!(
            refusal.starts_with("the mine keeps to Descent: ") && refusal.contains(cause),
            "{refusal}"
        );
    }
}

#[test]
fn the_checker_warns_when_the_missions_secret_level_has_no_way_to_it() {
    let mut draft = made_by(&[Edit::Exit]);
    let warns = |draft: &Draft| {
        super::super::checker::check(draft.level(), true)
            .problems
            .iter()
            .any(|own| own.message.contains("secret level"))
    };
    assert!(warns(&draft));
    draft.apply(&Edit::SetTrigger(TriggerProperty::Actions(vec![Action::SecretExit]))).unwrap();
    assert!(!warns(&draft));
}

#[test]
fn a_robots_kind_leaves_a_reactor_that_is_selected_with_it_alone() {
    let mut draft = made_by(&[dig(40.0, Vec2::ZERO), GUNNER, GUNNER]);
    let rammer = Item::Robot(RobotKind::Rammer);
    for (count, item) in [(1, Item::Reactor), (2, rammer)] {
        draft.picks = (0..count).map(Pick::Thing).collect();
        draft.apply(&Edit::Set(Property::Item((item, None)))).unwrap();
    }
    assert_eq!(
        Vec::from_iter(draft.map().things.iter().map(|own| own.item)),
        [Item::Reactor, rammer]
    );
}
