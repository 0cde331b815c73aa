//! Any run of edits leaves a sound map, and can be undone and done again.

use std::collections::BTreeSet;

use glam::Quat;
use proptest::prelude::*;
use strum::{IntoEnumIterator, VariantNames};
use winze_descent::read_level;
use winze_descent::testing::{AHEAD, DOOR, LevelFile, ROBOT, Wall};
use winze_map::attachments::Attachments;
use winze_map::build::CavernPlan;
use winze_map::descent::{Edition, Figures};
use winze_map::{BarrierKind, Colour, Habit, Lamp, PropKind, Role};
use winze_mission::list::{self, List, Listed};
use winze_platform::jobs;
use winze_world::math::{self, Rng};

use super::*;
use crate::edit::StartKind;

fn any<T>(rng: &mut Rng, all: impl IntoIterator<Item = T>) -> T {
    let mut all = Vec::from_iter(all);
    all.swap_remove(rng.below(all.len()))
}

/// Every edit, each with the kind of selection that it is usually made on.
fn all_edits(map: &Map, rng: &mut Rng) -> Vec<(Edit, Mode)> {
    use {Mode::*, Property as P, TriggerProperty as T};
    let (any_mode, is_so, amount, axis) =
        (any(rng, Mode::iter()), rng.chance(0.6), rng.between(1.0, 30.0).round(), rng.below(3));
    let (sector, face) =
        (rng.below(map.sectors.len()) as u32, any(rng, map.all_faces().map(|own| own.0)));
    let copied = any(
        rng,
        Object
            .all(map)
            .into_iter()
            .filter(|&own| own != Pick::Start)
            .chain([Pick::Sector(sector); 3]),
    );
    let piece = edit::copy(map, &[copied])
        .unwrap_or_else(|_| edit::copy(map, &[Pick::Sector(sector)]).unwrap());
    let outline = rng.chance(0.3).then(|| Outline::regular(3 + rng.below(6), 14.0));
    let cavern = Shape::Cavern(CavernPlan::new([2, 1, 2].into(), Vec3::splat(30.0), 1));
    let (length, bend, twist) =
        (rng.between(4.0, 60.0), rng.in_cube().truncate().round() * 50.0, rng.between(-60.0, 60.0));
    let extrusion = Edit::Extrude(Extrusion { length, bend, twist, outline, has_lamp: true });
    let squeeze = Affine3A::from_scale_rotation_translation(
        1.0 + rng.in_ball() * 0.3,
        math::rotation(rng.in_ball() * 0.2),
        Vec3::ZERO,
    );
    let (robot, colour) =
        (any(rng, map.variants().map(|own| own.1)), Some(Colour(rng.below(1 << 24) as u32)));
    let item = any(rng, [(Item::Robot(robot.0), robot.1), (Item::Pickup(Pickup::Plasma), None)]);
    let (sides, layer) = (
        any(rng, [Sides::This, Sides::Other, Sides::Both]),
        any(rng, [Layer::Surface, Layer::Decal]),
    );
    let coat = if is_so { Coat::Material(Material::Ice.tinted(0x80_90a0)) } else { banner() };
    let mut edits = vec![
        (Edit::Transform(Affine3A::from_translation(rng.in_ball() * 8.0)), any_mode),
        (Edit::Transform(squeeze), any_mode),
        (
            Edit::AddRoom(
                if is_so { cavern } else { Shape::Block(Vec3::splat(40.0)) },
                rng.in_ball() * 300.0,
            ),
            any_mode,
        ),
        (Edit::Join, Wall),
        (Edit::Paste(Arc::new(piece)), any_mode),
        (Edit::Mirror(axis), Sector),
        (Edit::Paint(coat), Wall),
        (Edit::Decorate(is_so.then(banner)), Wall),
        (Edit::Place(item), Sector),
        (Edit::Lamp(Lamp::new(Default::default(), Colour(0xff_0000), 1.0, 50.0)), any_mode),
        (Edit::Bar(Barrier::keyed(Key::Red), Material::Door.into()), Portal),
        (Edit::SwitchedDoor(Material::Rock.into()), Wall),
        (Edit::Wire(Action::OpenDoors), Portal),
        (Edit::WireReactor, Portal),
        (Edit::Exit, Wall),
        (Edit::Start(any(rng, StartKind::iter()), Quat::IDENTITY), Sector),
        (Edit::Prop(PropKind::Pipes), Wall),
        (Edit::Dress, any_mode),
        (Edit::Role(Role::Generator, vec![robot]), Sector),
        (Edit::Replace(Arc::new(Draft::blank().map().clone())), any_mode),
    ];
    // What changes the shape comes more often.
    for _ in 0..4 {
        edits.extend([
            (extrusion.clone(), Wall),
            (Edit::Split(is_so.then(|| rng.direction())), Sector),
            (Edit::Delete, any_mode),
        ]);
    }
    let of_objects = [
        P::Coordinate(axis, amount / 8.0),
        P::Angle(axis, amount),
        P::Item(item),
        P::Habit(any(rng, Habit::iter())),
        P::Route(vec![sector, 0]),
        P::Drops(is_so.then_some(item)),
        P::DropCount(amount as u8),
        P::DescentId(amount as u8),
        P::Colour(colour),
        P::Power(amount),
        P::Range(amount),
    ];
    let of_props = [P::PropKind(PropKind::Crates), P::Size(axis, amount), P::Colour(colour)];
    let of_sectors = [
        P::Role(Role::Recharge),
        P::Makes(vec![robot, (RobotKind::Heavy, None)]),
        P::Light(is_so.then_some(0.5)),
    ];
    let of_walls = [
        P::Burns(is_so),
        P::Colour(colour),
        P::DecalColour(colour),
        P::Texture(amount as u16),
        P::Overlay(281),
        P::OverlayTurns(1),
        P::Light(Some(0.5)),
    ];
    let of_doors = [
        P::SeeThrough(is_so),
        P::BarrierKind(any(rng, [BarrierKind::Blastable, BarrierKind::Door])),
        P::Latch(sides, Latch::Key(Key::Gold)),
        P::StartsOpen(is_so),
        P::StaysOpen(is_so),
        P::Strength(amount),
    ];
    for (properties, mode) in [
        (&of_objects[..], Object),
        (&of_props, Prop),
        (&of_sectors, Sector),
        (&of_walls, Wall),
        (&of_doors, Portal),
    ] {
        edits.extend(properties.iter().map(|own| (Edit::Set(own.clone()), mode)));
    }
    let actions = Vec::from_iter([Action::DrainEnergy, Action::OpenDoors].into_iter().take(axis));
    let of_triggers = [
        T::Actions(actions),
        T::Message("Zażółć # = 1".into()),
        T::Targets(vec![face]),
        T::FiresFrom(sides),
        T::Once(is_so),
        T::Disabled(is_so),
        T::Silent(is_so),
        T::Amount(amount),
    ];
    edits.extend(of_triggers.map(|own| (Edit::SetTrigger(own), Portal)));
    let (number, edition) = (is_so.then_some(amount), rng.chance(0.3).then_some(Edition::Descent2));
    let settings = [
        Setting::Title(format!("Pit {amount}")),
        Setting::Countdown(number.map(|own| [own; 5])),
        Setting::ReactorStrength(number),
        Setting::ReactorOpens(vec![face]),
        Setting::Par(number),
        Setting::Gloom(number),
        Setting::KeepTo(edition),
        Setting::Kinds(is_so.then(kinds)),
    ];
    edits.extend(settings.map(|own| (Edit::SetMine(own), any_mode)));
    let aligns = [
        Align::Offset(axis % 2, 0.25),
        Align::Scale(axis % 2, amount / 9.0),
        Align::Turn(amount),
        Align::Flip(is_so),
        Align::Fit,
        Align::Carry,
        Align::Span,
        Align::Reset,
    ];
    edits.extend(aligns.map(|own| (Edit::Align(layer, own), Wall)));
    edits
}

fn name_of(edit: &Edit) -> String {
    let inner: &str = match edit {
        Edit::Set(own) => own.into(),
        Edit::SetTrigger(own) => own.into(),
        Edit::SetMine(own) => own.into(),
        Edit::Align(_, own) => own.into(),
        _ => "",
    };
    format!("{} {inner}", <&str>::from(edit))
}

/// A bare room, a mine that has one of everything, or a level of Descent's.
fn any_start(rng: &mut Rng) -> Draft {
    let mut draft = match rng.below(4) {
        0 => Draft::blank(),
        1 => {
            let file = LevelFile::corridor(2, 3)
                .wall((0, AHEAD), Wall::of(DOOR))
                .with(ROBOT, 4, 2)
                .exit((1, AHEAD));
            Draft::of(
                Level::new(read_level(&file.bytes(), &Figures::default()).unwrap().0, "").unwrap(),
            )
        }
        _ => {
            let lamp = Lamp::new(Default::default(), Colour(0xff_ffff), 1.0, 50.0);
            let (door, rock) = (
                Edit::Bar(Barrier::keyed(Key::Red), Material::Door.into()),
                Edit::Bar(BarrierKind::Blastable.into(), Material::Rubble.into()),
            );
            let mut draft = made_by(&[
                door,
                GUNNER,
                Edit::Lamp(lamp),
                rock,
                Edit::Prop(PropKind::Fan),
                Edit::Paint(banner()),
                Edit::Align(Layer::Surface, Align::Turn(10.0)),
            ]);
            draft.picks = [Mode::Portal.all(draft.map()), vec![Pick::Thing(0)]].concat();
            draft.apply(&Edit::Wire(Action::OpenDoors)).unwrap();
            draft
                .apply(&Edit::Set(Property::Drops(Some((Item::Pickup(Pickup::Energy), None)))))
                .unwrap();
            Draft::of(Level::new(draft.map().clone(), "").unwrap())
        }
    };
    draft.mission = list::read("winze-mission 1\nlevel a.mine").ok();
    draft
}

fn read_back(map: &Map) -> Map {
    let kinds = Attachments(vec![(
        "kinds.toml".into(),
        include_bytes!("../../../tests/samples/kinds-version-1.toml")[..].into(),
    )]);
    jobs::block_on(Map::from_text_async(&map.to_text(), "", &kinds, None))
        .unwrap_or_else(|error| panic!("{error}"))
}

/// The editor's map lists a picture that is no longer used, and has the pixels of each.
fn without_pictures(mut map: Map) -> Map {
    map.pictures.clear();
    map
}

/// Gives the names of the edits that have changed something.
fn edit_and_undo(seeds: &[u64]) -> BTreeSet<String> {
    let (mut draft, mut made) = (any_start(&mut Rng::new(seeds[0], 1)), BTreeSet::new());
    let texts = |draft: &Draft| (draft.map().to_text(), draft.mission.as_ref().unwrap().to_text());
    let mut states = vec![texts(&draft)];
    for mut rng in seeds.iter().map(|&seed| Rng::new(seed, 0)) {
        let edits = all_edits(draft.map(), &mut rng);
        let (edit, mode) = any(&mut rng, edits);
        let all = mode.all(draft.map());
        draft.picks =
            (0..(1 + rng.below(3)).min(all.len())).map(|_| all[rng.below(all.len())]).collect();
        draft.picks.dedup();
        let (steps, is_of_mission) = (draft.history.steps_to_undo(), rng.chance(0.03));
        let outcome = if is_of_mission {
            let mut list =
                List { author: format!("No. {}", rng.below(99)), ..draft.mission.clone().unwrap() };
            list.levels.insert(
                rng.below(2),
                Listed {
                    file: "b c.mine".into(),
                    secret_from: rng.chance(0.5).then_some(0),
                    ..Listed::default()
                },
            );
            draft.change_mission(&list)
        } else {
            draft.apply(&edit)
        };
        if draft.history.steps_to_undo() == steps {
            assert!(
                Some(&texts(&draft)) == states.last(),
                "{edit:?} has changed the map, and cannot be undone"
            );
            continue;
        }
        assert_eq!(outcome, Ok(()));
        assert!(
            without_pictures(read_back(draft.map())) == without_pictures(draft.map().clone()),
            "{}",
            name_of(&edit)
        );
        assert_eq!(draft.level().problems(), [], "{}", name_of(&edit));
        made.insert(if is_of_mission { "Mission ".into() } else { name_of(&edit) });
        states.push(texts(&draft));
    }
    let undone =
        Vec::from_iter(std::iter::from_fn(|| draft.step(HistoryStep::Undo).map(|_| texts(&draft))));
    assert!(undone.iter().eq(states.iter().rev().skip(1)));
    let redone =
        Vec::from_iter(std::iter::from_fn(|| draft.step(HistoryStep::Redo).map(|_| texts(&draft))));
    assert!(redone == states[1..]);
    made
}

#[test]
fn any_run_of_edits_leaves_a_valid_map_and_is_undone_and_redone_to_the_byte_and_every_edit_is_among_them()
 {
    let config = ProptestConfig {
        cases: 200,
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        max_shrink_iters: 200,
        ..Default::default()
    };
    let made = std::cell::RefCell::new(BTreeSet::new());
    proptest!(config, |(seeds in prop::collection::vec(prop::num::u64::ANY, 1..60))| {
        let names = edit_and_undo(&seeds);
        made.borrow_mut().extend(names);
    });
    let inner = |edit: &str| match edit {
        "Set" => Property::VARIANTS,
        "SetTrigger" => TriggerProperty::VARIANTS,
        "SetMine" => Setting::VARIANTS,
        "Align" => Align::VARIANTS,
        _ => &[""],
    };
    let all = Edit::VARIANTS
        .iter()
        .chain(&["Mission"])
        .flat_map(|&edit| inner(edit).iter().map(move |own| format!("{edit} {own}")));
    assert_eq!(Vec::from_iter(all.filter(|name| !made.borrow().contains(name))), [""; 0]);
}
