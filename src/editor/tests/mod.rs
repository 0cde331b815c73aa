mod aligning;
mod inspecting;
mod undo;
mod working;

use std::sync::Arc;

use glam::{Affine3A, IVec2, Vec2, Vec3};
use winze_map::alignment::Layer;
use winze_map::build::{Outline, Shape};
use winze_map::pictures::{Image, Picture};
use winze_map::{
    Action, Barrier, Item, Key, KindsFile, Latch, Level, Map, Material, Pickup, Problem, RobotKind,
};
use winze_world::FaceId;

use super::draft::Draft;
use super::edit::{self, Align, Coat, Edit, Extrusion, Property, Setting, Sides, TriggerProperty};
use super::grid::Grid;
use super::history::HistoryStep;
use super::pick::{Mode, Pick};

const GUNNER: Edit = Edit::Place((Item::Robot(RobotKind::Gunner), None));

fn check(level: &Level) -> (bool, Vec<Problem>) {
    let report = super::checker::check(level, false);
    (report.finishable, report.problems)
}

fn kinds() -> KindsFile {
    KindsFile::read(
        "kinds.toml",
        include_bytes!("../../../tests/samples/kinds-version-1.toml")[..].into(),
    )
    .unwrap()
}

/// Four times as wide as high.
fn banner() -> Coat {
    let image = Image { pixels: vec![[255; 4]; Image::SIDE * Image::SIDE], aspect: 4.0 };
    Coat::Picture(Picture { name: "banner.png".into(), bytes: None, image: Some(image.into()) })
}

fn made_by(edits: &[Edit]) -> Draft {
    let mut draft = Draft::blank();
    edits.iter().for_each(|edit| draft.apply(edit).unwrap());
    draft
}

fn wall(draft: &Draft, sector: u32, way: Vec3) -> FaceId {
    draft.map().face_towards(sector, way)
}

fn dig(length: f32, bend: Vec2) -> Edit {
    Edit::Extrude(Extrusion { length, bend, twist: 0.0, outline: None, has_lamp: true })
}

#[test]
fn a_dent_is_refused_with_its_reason_and_a_split_opens_both_ways() {
    let mut draft = Draft::blank();
    draft.apply(&dig(20.0, Vec2::ZERO)).unwrap();
    draft.picks = vec![Pick::Vertex(0)];
    let refusal = draft
        .apply(&Edit::Transform(Affine3A::from_translation(Vec3::new(7.0, 9.0, -9.0))))
        .unwrap_err();
    assert!(refusal.starts_with("sector 0 would be dented"), "{refusal}");

    draft.picks = vec![Pick::Sector(1)];
    draft.apply(&Edit::Split(Some(Vec3::X))).unwrap();
    let links =
        |sector| draft.map().faces(sector).filter_map(|(_, face)| face.link).collect::<Vec<_>>();
    assert_eq!([links(0), links(1), links(2)], [[1, 2], [0, 2], [0, 1]]);
}

#[test]
fn a_mirrored_copy_bends_the_other_way_and_can_be_joined_on() {
    let mut draft = Draft::blank();
    draft.apply(&dig(60.0, Vec2::X * 90.0)).unwrap();
    let (end, count) = (draft.picks[0], draft.map().sectors.len() as u32);
    let piece = edit::copy(draft.map(), &Mode::Sector.all(draft.map())).unwrap();
    draft
        .apply(&Edit::Paste(Arc::new(piece)))
        .and_then(|()| draft.apply(&Edit::Mirror(0)))
        .unwrap();
    assert!(draft.map().centre(2 * count - 1).at.x < draft.map().centre(count).at.x - 20.0);
    draft.picks = vec![end, Pick::Face(draft.map().face_towards(2 * count - 1, Vec3::NEG_X))];
    draft.apply(&Edit::Join).unwrap();
    draft.picks = vec![Pick::Face(draft.map().face_towards(count, Vec3::Z))];
    draft.apply(&Edit::Exit).unwrap();
    assert!(check(draft.level()).0);
}

#[test]
fn the_checker_points_to_a_key_behind_its_door_a_narrow_gap_and_a_far_exit() {
    let problem = |edits: &[Edit]| {
        let mut draft = Draft::blank();
        edits.iter().chain([&Edit::Exit]).for_each(|edit| draft.apply(edit).unwrap());
        let problem = check(draft.level()).1.remove(0);
        (problem.message, problem.location.sector.unwrap())
    };
    let door = Edit::Bar(Barrier::keyed(Key::Blue), Material::Door.into());
    let (message, sector) =
        problem(&[door, dig(20.0, Vec2::ZERO), Edit::Place((Item::Pickup(Pickup::BlueKey), None))]);
    assert!(message.contains("behind that same door") && sector == 2, "{message}");
    let slit = Extrusion {
        length: 20.0,
        bend: Vec2::ZERO,
        twist: 0.0,
        outline: Some(Outline::rectangle(20.0, 6.0)),
        has_lamp: false,
    };
    let (message, sector) = problem(&[Edit::Extrude(slit)]);
    assert!(message.contains("too narrow") && sector == 1, "{message}");
    let (message, sector) = problem(&[
        Edit::Place((Item::Reactor, None)),
        Edit::SetMine(Setting::Countdown(Some([5.0; 5]))),
        dig(480.0, Vec2::ZERO),
    ]);
    assert!(message.contains("the countdown gives 5") && sector == 20, "{message}");
}

#[test]
fn an_arena_cannot_be_painted_shut_and_its_strokes_are_undone() {
    let mut grid = Grid::blank();
    let first = grid.plan.to_text();
    (0..15).for_each(|y| grid.paint(IVec2::new(9, y), '#').unwrap());
    assert!(grid.paint(IVec2::new(9, 15), '#').unwrap_err().contains("must stay open"));
    assert!(grid.paint(IVec2::new(1, 14), '#').unwrap_err().contains("Move it first"));
    while grid.step(HistoryStep::Undo).is_some() {}
    assert_eq!(grid.plan.to_text(), first);
}
