//! What a map tool can read through the public library.

use winze::glam::Vec3;
use winze::map::build::{BuildError, Lining};
use winze::map::{
    Action, BarrierKind, IdError, Item, Key, Level, Map, Material, Mission, Pose, ProblemKind,
    Severity, Thing,
};
use winze::world::{FaceId, Place};

const SAMPLE: &str = include_str!("../samples/version-2.mine");

fn level(text: &str) -> Level {
    Mission::from_bytes("sample.mine", text.as_bytes()).unwrap().load(0).unwrap()
}

#[test]
fn faces_links_lamps_triggers_and_starts_are_read_from_bytes() {
    let level = level(SAMPLE);
    let map = level.map();
    assert_eq!(map.neighbours(0).unwrap().collect::<Vec<_>>(), [1]);
    let door = map.faces_of(0).unwrap().find(|face| face.link().is_some()).unwrap();
    let barrier = door.barrier().unwrap();
    assert_eq!(
        (barrier.kind(), barrier.key(), door.surface().material()),
        (BarrierKind::Door, Some(Key::Red), Material::Door)
    );
    assert!(door.normal() == Vec3::Z && door.corners().all(|corner| corner.z == -10.0));
    assert_eq!(map.face_info(door.back().unwrap()).unwrap().link(), Some(0));
    let switch = map.faces_of(0).unwrap().next().unwrap();
    assert_eq!(switch.trigger(), map.triggers().nth(1));
    assert_eq!(switch.trigger().unwrap().targets()[0], door.id());
    assert_eq!(map.lamps().map(|lamp| lamp.power()).collect::<Vec<_>>(), [1.5]);
    assert_eq!((map.coop_starts().count(), map.dogfight_starts().count()), (1, 2));
}

#[test]
fn a_ray_gives_the_face_that_stops_it() {
    let level = level(SAMPLE);
    let from = Place { sector: 0, at: Vec3::ZERO };
    let hit = level.ray_hit(from, Vec3::X * 40.0).unwrap().unwrap();
    assert!((hit.distance - 10.0).abs() < 1e-3 && hit.place.at.abs_diff_eq(Vec3::X * 10.0, 1e-3));
    assert_eq!(hit.face, level.map().face_towards(0, Vec3::X));
    assert_eq!(level.ray_hit(from, Vec3::X * 9.0), Ok(None));
}

#[test]
fn the_checker_gives_a_problems_kind_and_place() {
    let text = Map::generate(7, 130, 5).to_text();
    assert!(level(&text).check().finishable);
    let keyless = level(&text.replace("pickup:blue-key", "pickup:shield"));
    let report = keyless.check();
    let problem = report.problems.last().unwrap();
    assert_eq!(
        (report.finishable, problem.kind, problem.severity),
        (false, ProblemKind::Unfinishable, Severity::Warning)
    );
    let door =
        FaceId { sector: problem.location.sector.unwrap(), face: problem.location.face.unwrap() };
    assert_eq!(keyless.map().face_info(door).unwrap().barrier().unwrap().key(), Some(Key::Blue));
}

#[test]
fn a_bad_id_is_an_error_where_it_is_given_and_changes_nothing() {
    let level = level(SAMPLE);
    let mut map = level.map().clone();
    let (good, bad, nowhere) = (
        FaceId { sector: 0, face: 0 },
        FaceId { sector: 0, face: 6 },
        Place { sector: 2, at: Vec3::ZERO },
    );
    let (no_face, no_sector) = (IdError::NoSuchFace(bad), IdError::NoSuchSector(2));
    let (pose, lining) = (Pose::new(nowhere, Vec3::X, Vec3::Y), Lining::all(Material::Rock));
    assert_eq!(map.face_info(bad).err(), Some(no_face));
    assert_eq!(map.neighbours(2).err(), Some(no_sector));
    assert_eq!(level.ray_hit(nowhere, Vec3::X), Err(no_sector));
    assert_eq!(map.try_paint(bad, Material::Ice), Err(no_face));
    assert_eq!(map.try_add_trigger(good, Action::OpenDoors, &[bad]), Err(no_face));
    assert_eq!(map.add_thing(Thing::new(Item::Hostage, pose)), Err(BuildError::BadId(no_sector)));
    assert_eq!(map.dig(bad, lining).err(), Some(BuildError::BadId(no_face)));
    assert_eq!(map.dig(good, lining).unwrap().join(bad, 2).err(), Some(BuildError::BadId(no_face)));
    assert_eq!(&map, level.map());
    // This form may name a face that is yet to be dug, so it is found out only here.
    map.add_trigger(good, Action::OpenDoors, &[bad]);
    assert_eq!(Level::new(map, "a").unwrap_err().problems()[0].kind, ProblemKind::BadId);
}
