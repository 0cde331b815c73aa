use winze_map::build::{Lining, Outline, Tunnel};
use winze_map::descent::Figures;
use winze_map::descent::fit::limits;
use winze_map::{Action, Barrier, Habit, Item, Material, Pose, RobotKind, Thing};
use winze_world::math::{area_vector, mean};

use super::*;
use crate::read_level;
use crate::testing::*;

fn read(bytes: &[u8]) -> Map {
    read_level(bytes, &Figures::default()).unwrap().0
}

fn written(map: &Map, edition: Edition) -> Result<Export, MapError> {
    export(&Level::new(map.clone(), "").unwrap(), edition, "a.mine", |_| 0.5)
}

/// A cube with the start, and a tunnel from it.
fn dug(dig: impl FnOnce(&mut Tunnel)) -> Map {
    let (mut map, rock) = (Map::new("Pit"), Lining::all(Material::Strata));
    map.room(Vec3::ZERO, &Outline::rectangle(40.0, 40.0), 40.0, rock).unwrap();
    map.set_start(Pose::new(map.centre(0), Vec3::NEG_Z, Vec3::Y)).unwrap();
    dig(&mut map.dig(map.face_towards(0, Vec3::NEG_Z), rock).unwrap());
    map
}

fn volume(map: &Map) -> f32 {
    map.all_faces()
        .map(|(_, face)| map.corners(face))
        .map(|own| -area_vector(&own).dot(mean(&own)) / 3.0)
        .sum()
}

#[test]
fn a_level_of_either_game_comes_back_as_it_was_through_a_mine_file() {
    for (game, edition) in [(1, Edition::Descent1), (2, Edition::Descent2)] {
        let mut file = LevelFile::corridor(game, 5)
            .walls(
                (0, AHEAD),
                super::super::testing::Wall::of(DOOR),
                super::super::testing::Wall::locked(),
            )
            .wall((1, AHEAD), super::super::testing::Wall::of(BLASTABLE))
            .trigger((2, AHEAD), u16::from(game == 1), 2, &[(0, AHEAD), (1, AHEAD)])
            .painted((1, LEFT), 17, 281)
            .generator(2, &[3, 19])
            .holding(ROBOT, 8, 2, [POWERUP, 13, 2])
            .with(REACTOR, 0, 3)
            .exit((3, AHEAD))
            .opened_by_reactor((3, AHEAD));
        if game == 2 {
            file = file.flickering((1, LEFT), 0x0f0f, 0.25);
        }
        let mut original = read(&file.bytes());
        original.sectors[1].special = Some(5);
        original
            .face_mut(winze_world::FaceId { sector: 1, face: 0 })
            .skin
            .as_mut()
            .unwrap()
            .dims
            .extend(
                (game == 2).then_some((winze_world::FaceId { sector: 2, face: 3 }, [1, 2, 3, 4])),
            );
        let export = written(&Map::from_text(&original.to_text(), "").unwrap(), edition).unwrap();
        assert_eq!(
            (read(&export.bytes).to_text(), export.warnings),
            (original.to_text(), Vec::new())
        );
    }
}

#[test]
fn eight_sided_tunnels_and_their_mouths_are_split_with_no_loss_of_room_and_keep_their_wiring() {
    let mut door = None;
    let mut map = dug(|tunnel| {
        tunnel
            .reshape(&Outline::bevelled(26.0, 22.0, 6.0), 14.0)
            .unwrap()
            .bend(Vec3::X, 60.0, 50.0, 3)
            .unwrap();
        door = Some(tunnel.end());
        tunnel
            .bar(Barrier::locked(), Material::Door)
            .twist(30.0, 40.0, 2)
            .unwrap()
            .exit()
            .extrude(20.0, 1)
            .unwrap();
    });
    map.add_trigger(map.face_towards(0, Vec3::NEG_Z), Action::OpenDoors, &[door.unwrap()]);
    map.add_thing(Thing::new(
        Item::Hostage,
        Pose::new(Place { sector: 2, at: map.centre(2).at + Vec3::Y * 9.0 }, Vec3::Z, Vec3::Y),
    ))
    .unwrap();
    let level = Level::new(read(&written(&map, Edition::Descent1).unwrap().bytes), "").unwrap();
    assert_eq!((level.map().sectors.len(), level.map().triggers[1].targets.len()), (1 + 7 * 3, 3));
    assert!((volume(level.map()) / volume(&map) - 1.0).abs() < 0.005);
    assert!(
        level.problems().iter().all(|own| own.message.ends_with("not convex")),
        "{:?}",
        level.problems()
    );
    assert!(level.check().finishable);
}

#[test]
fn a_change_of_section_is_narrowed_and_stays_open_with_its_hostage_inside() {
    let mut map = dug(|tunnel| {
        for outline in [Outline::bevelled(30.0, 30.0, 6.0), Outline::regular(5, 20.0)] {
            tunnel.reshape(&outline, 20.0).unwrap().extrude(20.0, 1).unwrap();
        }
        tunnel.exit().extrude(20.0, 1).unwrap();
    });
    for corner in map.corners(map.face(map.face_towards(4, Vec3::Z))) {
        let at = corner.lerp(map.centre(4).at, 0.1);
        map.add_thing(Thing::new(
            Item::Hostage,
            Pose::new(Place { sector: 4, at }, Vec3::Z, Vec3::Y),
        ))
        .unwrap();
    }
    let Export { bytes, warnings } = written(&map, Edition::Descent1).unwrap();
    assert_eq!(Vec::from_iter(warnings.iter().map(|own| own.location.sector)), [3, 4, 5].map(Some));
    let level = Level::new(read(&bytes), "").unwrap();
    assert!(
        level.problems().iter().all(|own| own.message.ends_with("not convex")),
        "{:?}",
        level.problems()
    );
    assert!(level.check().finishable && level.counts().hostages == 5);
}

#[test]
fn a_passage_that_splitting_closes_to_a_ship_is_reported() {
    let map = dug(|tunnel| {
        tunnel.reshape(&Outline::regular(12, 7.0), 20.0).unwrap().exit().extrude(20.0, 1).unwrap();
    });
    let warnings = written(&map, Edition::Descent1).unwrap().warnings;
    assert!(
        warnings.last().unwrap().message.starts_with("as Descent has it, it cannot be finished"),
        "{warnings:?}"
    );
}

#[test]
fn what_cannot_be_split_or_held_is_named() {
    let mut junction = dug(|tunnel| {
        tunnel
            .reshape(&Outline::regular(5, 30.0), 14.0)
            .unwrap()
            .extrude(30.0, 1)
            .unwrap()
            .extrude(20.0, 1)
            .unwrap();
    });
    let side = junction.face_towards(2, Vec3::X);
    junction.dig(side, Lining::all(Material::Strata)).unwrap().extrude(20.0, 1).unwrap();
    let error = written(&junction, Edition::Descent2).err().unwrap().to_string();
    assert_eq!(
        error,
        "a.mine: sector 2 has 7 faces, of which 3 are portals, and cannot be split into segments of six sides"
    );

    let doors = |count| {
        dug(|tunnel| {
            (0..count).for_each(|_| {
                _ = tunnel.bar(BarrierKind::Door, Material::Door).extrude(20.0, 1).unwrap()
            })
        })
    };
    assert_eq!(
        written(&doors(88), Edition::Descent1).unwrap().warnings[0].message,
        "it has 176 walls, two to each door, and the original game allows 175"
    );
    assert_eq!(written(&doors(88), Edition::Descent2).unwrap().warnings, []);
    assert!(
        written(&doors(128), Edition::Descent2)
            .err()
            .unwrap()
            .to_string()
            .ends_with("256 walls, two to each door, and the limit is 255")
    );
    assert!(
        written(&doors(1), Edition::Demo).err().unwrap().to_string().ends_with("write an .rl2")
    );
}

#[test]
fn our_materials_robots_and_rules_become_the_nearest_of_each_games() {
    let mut map = dug(|tunnel| {
        _ = tunnel
            .bar(BarrierKind::Wall, Material::Grate)
            .extrude(20.0, 1)
            .unwrap()
            .exit()
            .extrude(20.0, 1)
            .unwrap()
    });
    let (floor, roof, grate) = (
        map.face_towards(0, Vec3::NEG_Y),
        map.face_towards(0, Vec3::Y),
        map.face_towards(0, Vec3::NEG_Z),
    );
    map.paint(floor, Material::Lava);
    map.decorate(roof, Material::Lamp);
    map.open_with_reactor(grate);
    let kinds = [
        RobotKind::Scout,
        RobotKind::Gunner,
        RobotKind::Rammer,
        RobotKind::Heavy,
        RobotKind::Ambusher,
        RobotKind::MineLayer,
    ];
    let pose = Pose::new(map.centre(0), Vec3::X, Vec3::Y);
    for item in kinds.map(Item::Robot).into_iter().chain([Item::Reactor]) {
        map.add_thing(Thing::new(item, pose).with_habit(Habit::Sleep)).unwrap();
    }
    for edition in [Edition::Descent1, Edition::Descent2] {
        let level = Level::new(read(&written(&map, edition).unwrap().bytes), "").unwrap();
        let (back, face) = (level.map(), |way| level.map().face(level.map().face_towards(0, way)));
        assert!(
            back.things
                .iter()
                .map(|own| (own.item, own.pose))
                .eq(map.things.iter().map(|own| (own.item, own.pose)))
        );
        assert_eq!(back.things[0].habit, Habit::Still);
        let materials =
            [face(Vec3::NEG_Y).surface, face(Vec3::X).surface, face(Vec3::Y).decal.unwrap()]
                .map(|own| own.material);
        assert_eq!(
            (materials, face(Vec3::X).light[0]),
            ([Material::Lava, Material::Strata, Material::Lamp], 0.5)
        );
        // Both the grate and the exit wait for the reactor.
        assert!(
            level.exits().all(|exit| back.face(exit).barrier.unwrap().locked)
                && back.reactor_opens.len() == 2
        );
        assert!(level.check().finishable);
    }
}

#[test]
fn a_level_is_known_as_ours_until_a_byte_of_it_changes() {
    let mut bytes = written(&dug(|_| ()), Edition::Descent2).unwrap().bytes;
    assert!(is_as_written(&bytes));
    bytes[90] ^= 1;
    assert!(!is_as_written(&bytes) && !is_as_written(&bytes[..14]));
}

#[test]
fn rejects_counts_past_the_limits_of_dxx_rebirth() {
    let count_errors = |map: &Map| {
        limits(map, Edition::Descent2)
            .iter()
            .filter(|problem| problem.severity == Severity::Error)
            .count()
    };
    let mut map = dug(|_| ());
    map.things = vec![Thing::new(Item::Hostage, map.start.unwrap()); 349];
    map.add_trigger(map.face_towards(0, Vec3::NEG_Z), Action::OpenDoors, &[]);
    map.triggers = vec![map.triggers[0].clone(); 100];
    map.vertices.resize(32_767, Vec3::ZERO);
    assert_eq!(count_errors(&map), 0);
    map.things.push(map.things[0]);
    map.triggers.push(map.triggers[0].clone());
    map.vertices.push(Vec3::ZERO);
    assert_eq!(count_errors(&map), 3);
}

#[test]
fn exports_eight_starts_and_three_coop_starts_within_the_object_limit() {
    let mut map = dug(|tunnel| _ = tunnel.extrude(80.0, 2).unwrap());
    let exported = read(&written(&map, Edition::Descent2).unwrap().bytes);
    assert_eq!((1 + exported.dogfight_starts.len(), exported.coop_starts.len()), (8, 3));
    map.things = vec![Thing::new(Item::Hostage, map.start.unwrap()); 345];
    assert_eq!(
        written(&map, Edition::Descent2).unwrap().warnings[0].message,
        "it has starts for only 2 players in a dogfight and 4 in co-op"
    );
}

#[test]
fn warns_of_a_changed_title_and_of_omitted_settings() {
    let map = dug(|tunnel| _ = tunnel.extrude(80.0, 2).unwrap());
    let map = Map { title: "Ło\u{301}dź’s".into(), par: Some(60.0), gloom: Some(100.0), ..map };
    let warnings = written(&map, Edition::Descent2).unwrap().warnings;
    assert_eq!(
        Vec::from_iter(warnings.iter().map(|warning| &warning.message[..])),
        ["the title becomes \"?ód?'s\"", "par is left out", "gloom is left out"]
    );
}
