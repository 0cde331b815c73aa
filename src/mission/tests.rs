//! Opening missions from compressed archives and from Descent's archives.

use glam::Vec3;
use winze_descent::data::testing as data;
use winze_descent::testing::{LevelFile, ROBOT, hog, zip};
use winze_map::build::{Lining, Outline};
use winze_map::{FileKind, Material, Pose, limits};

use super::*;
use crate::compressed::tests::build_seven_zip;
use crate::{FileRole, pack, validate_file};

type Members<'a> = [(&'a str, &'a [u8])];

const ARENA: &[u8] = include_bytes!("../../maps/crucible.arena");

fn build_mine(title: &str) -> String {
    let mut map = Map::new(title);
    map.room(Vec3::ZERO, &Outline::rectangle(30.0, 30.0), 30.0, Lining::all(Material::Rock))
        .unwrap();
    map.set_start(Pose::new(map.centre(0), Vec3::NEG_Z, Vec3::Y)).unwrap();
    map.to_text()
}

fn build_png(width: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, width, 1).write_header().unwrap();
    writer.write_image_data(&vec![0; width as usize]).unwrap();
    writer.finish().unwrap();
    bytes
}

fn replace_bytes(bytes: &mut [u8], from: &[u8], to: &[u8]) {
    while let Some(offset) = bytes.windows(from.len()).position(|window| window == from) {
        bytes[offset..][..to.len()].copy_from_slice(to);
    }
}

fn open_zip(members: &Members) -> Mission {
    Mission::from_bytes("a.zip", &zip(members)).unwrap()
}

fn get_open_error(bytes: &[u8]) -> String {
    Mission::from_bytes("a.zip", bytes).unwrap_err().to_string()
}

fn list_warnings(mission: &Mission) -> Vec<String> {
    mission.warnings().map(|warning| warning.message).collect()
}

fn round_trip(packed: &PackedMission) -> Mission {
    Mission::unpack(serde_json::from_str(&serde_json::to_string(packed).unwrap()).unwrap())
}

fn write_files(members: &Members) -> tempfile::TempDir {
    let directory = tempfile::tempdir().unwrap();
    for (name, bytes) in members {
        storage::write_in_folder(&directory.path().join(name), bytes).unwrap();
    }
    directory
}

/// Two directories whose files have the same names. Each value in directory N is N.
fn build_twin_missions() -> Vec<u8> {
    let mine = build_mine("Twin").replace("face 4 5 6 7", "face 4 5 6 7 material=wall.png");
    let files = Vec::from_iter([1, 2].into_iter().flat_map(|value: u8| {
        [
            (
                "m.mission",
                b"winze-mission 2\nkinds robots.toml\nmusic m.ogg\nlevel a.mine".to_vec(),
            ),
            ("a.mine", mine.clone().into_bytes()),
            ("robots.toml", format!("[robot.scout]\nhit-points = {value}").into_bytes()),
            ("wall.png", build_png(value.into())),
            ("m.ogg", [&b"OggS"[..], &[0; 23], b"\x01vorbis", &[value]].concat()),
        ]
        .map(|(name, bytes)| (format!("dir{value}/{name}"), bytes))
    }));
    zip(&Vec::from_iter(files.iter().map(|(path, bytes)| (&path[..], &bytes[..]))))
}

/// Returns the values that a level of [`build_twin_missions`] got from its kinds, texture and music.
fn read_twin_values(mission: &Mission, index: usize) -> (f32, f32, Option<u8>) {
    let level = mission.load(index).unwrap();
    let scout = &level.map().kinds().robots[winze_map::RobotKind::Scout.into()];
    let aspect = level.map().pictures[0].image.as_ref().unwrap().aspect;
    (
        scout.tuning.hit_points,
        aspect,
        level.media().music.as_ref().map(|bytes| bytes[bytes.len() - 1]),
    )
}

#[test]
fn resolves_kinds_textures_and_music_by_directory() {
    let directory = write_files(&[("a.zip", &build_twin_missions())]);
    let mission = Mission::open(directory.path().join("a.zip")).unwrap();
    let (guest, mut saved) = (round_trip(&mission.pack_for_guest()), round_trip(&mission.pack(0)));
    saved.find_extras_again();
    for (index, value) in [(0, 1_u8), (1, 2)] {
        let expected = f32::from(value);
        for mission in [&mission, &guest, &saved] {
            assert_eq!(read_twin_values(mission, index), (expected, expected, Some(value)));
        }
        let replayed = round_trip(&guest.pack_level(index));
        assert_eq!(read_twin_values(&replayed, 0), (expected, expected, None));
        assert_eq!(replayed.level_digest(0), mission.level_digest(index));
    }
    assert_ne!(mission.level_digest(0), mission.level_digest(1));
    assert_eq!(saved.fingerprint(), mission.fingerprint());
}

#[test]
fn finds_a_level_by_its_path_in_the_archive() {
    let mission = Mission::from_bytes("a.zip", &build_twin_missions()).unwrap();
    assert_eq!(
        ["a", "dir1/a.mine", "DIR2/A", "dir2\\a.mine"].map(|name| mission.find(name).unwrap()),
        [0, 0, 1, 1]
    );
}

#[test]
fn archived_level_is_not_the_file_of_the_same_name_beside_the_archive() {
    let mine = build_mine("A");
    let directory = write_files(&[
        ("a.zip", &zip(&[("a.mine", mine.as_bytes())])),
        ("a.mine", mine.as_bytes()),
    ]);
    let get_file = |name| Mission::open(directory.path().join(name)).unwrap().file_of(0);
    assert_eq!(
        [get_file("a.zip"), get_file("a.mine")],
        [None, Some(directory.path().join("a.mine"))]
    );
}

#[test]
fn finds_levels_whose_zip_names_are_not_flagged_as_utf8() {
    let mine = build_mine("A");
    let build_zip = |listed_name: &str, raw_name: &[u8]| {
        let (list, placeholder) =
            (format!("winze-mission 2\nlevel {listed_name}"), "#".repeat(raw_name.len()));
        let mut bytes = zip(&[("m.mission", list.as_bytes()), (&placeholder, mine.as_bytes())]);
        replace_bytes(&mut bytes, placeholder.as_bytes(), raw_name);
        Mission::from_bytes("a.zip", &bytes).unwrap()
    };
    for (name, raw_name) in [
        ("Höhle.mine", "Höhle.mine".as_bytes()),
        ("Höhle.mine", &b"H\x94hle.mine"[..]),
        ("ソ表の地図.mine", &encoding_rs::SHIFT_JIS.encode("ソ表の地図.mine").0[..]),
        ("глубокая шахта.mine", &encoding_rs::IBM866.encode("глубокая шахта.mine").0[..]),
    ] {
        let mission = build_zip(name, raw_name);
        assert_eq!(Vec::from_iter(mission.names()), [name]);
        mission.load(0).unwrap();
    }
    let error = build_zip("Łódź.mine", b"\x9d\xa2d\xab.mine").load(0).unwrap_err().to_string();
    assert!(error.contains("does not declare the encoding of its file names"), "{error}");
}

#[test]
fn invalid_list_in_an_archive_is_an_error() {
    let (mine, list) = (build_mine("A"), b"winze-mission 2\ntitel A\nlevel a.mine");
    let members: &Members =
        &[("m/m.mission", list), ("m/a.mine", mine.as_bytes()), ("z/b.mine", mine.as_bytes())];
    let error = get_open_error(&zip(&members[..2]));
    assert!(error.starts_with("a.zip: m/m.mission: line 2: \"titel\""), "{error}");
    let mission = open_zip(members);
    assert_eq!(Vec::from_iter(mission.names()), ["b.mine", "m.mission"]);
    assert_eq!(mission.load(1).unwrap_err().to_string(), error);
}

#[test]
fn orders_unlisted_levels_naturally() {
    let level = LevelFile::corridor(2, 2).bytes();
    let members = ["l10.rl2", "L2.rl2", "l1.rl2"].map(|name| (name, &level[..]));
    for (name, bytes) in [("a.zip", zip(&members)), ("a.hog", hog(&members))] {
        let mission = Mission::from_bytes(name, &bytes).unwrap();
        assert_eq!(Vec::from_iter(mission.names()), ["l1.rl2", "L2.rl2", "l10.rl2"]);
    }
    let mission = open_zip(&[("d10/a.rl2", &level), ("d9/b.rl2", &level)]);
    assert_eq!(mission.list_level_paths(), ["d9/b.rl2", "d10/a.rl2"]);
}

#[test]
fn opens_seven_zip_and_nested_archives() {
    let mine = build_mine("A");
    let inner = build_seven_zip(&[
        ("notes.txt", b"skipped"),
        ("m/m.mission", b"winze-mission 2\nlevel a.mine"),
        ("m/a.mine", mine.as_bytes()),
        ("later.txt", b"not decoded"),
    ]);
    Mission::from_bytes("download", &inner).unwrap().load(0).unwrap();
    let outer = zip(&[("b.mine", mine.as_bytes()), ("in.7z", &inner), ("bad.7z", &inner[..40])]);
    let mission = Mission::from_bytes("a.7z", &build_seven_zip(&[("out.zip", &outer)])).unwrap();
    assert_eq!(mission.list_level_paths(), ["out.zip/b.mine", "out.zip/in.7z/m/a.mine"]);
    mission.load(1).unwrap();
    assert!(
        list_warnings(&mission)[0]
            .starts_with("a.7z: out.zip/bad.7z: is not a 7z that can be read")
    );
}

#[test]
fn damaged_seven_zip_is_an_error_and_never_panics() {
    let original = build_seven_zip(&[("a.mine", build_mine("A").as_bytes())]);
    for offset in 8..original.len() {
        let mut bytes = original.clone();
        bytes[offset] ^= 0x55;
        let title = Mission::from_bytes("a.7z", &bytes).map(|mission| mission.title());
        assert!(title.ok().is_none_or(|title| title == "A"), "byte {offset}");
    }
}

#[test]
fn limits_apply_to_the_total_of_nested_archives() {
    let mut nested = zip(&[("a.mine", build_mine("A").as_bytes())]);
    for _ in 1..limits::MAX_ARCHIVE_DEPTH {
        nested = zip(&[("a.zip", &nested)]);
    }
    Mission::from_bytes("a.zip", &nested).unwrap();
    assert_eq!(
        get_open_error(&zip(&[("a.zip", &nested)])),
        "a.zip: nests archives deeper than the limit of 4 levels"
    );

    // The size is declared but absent, so only a check before decompression rejects it.
    let mut half = zip(&[("a.hog", &[7; 0x1234])]);
    let declared_size = (limits::UNZIPPED / 2 + 1) as u32;
    replace_bytes(&mut half, &0x1234_u32.to_le_bytes(), &declared_size.to_le_bytes());
    assert!(!get_open_error(&zip(&[("1.zip", &half)])).contains("limit"));
    assert_eq!(
        get_open_error(&zip(&[("1.zip", &half), ("2.zip", &half)])),
        "a.zip: unpacks to more than the limit of 256 MiB"
    );

    let names = Vec::from_iter((0..1000).map(|index| index.to_string()));
    let crowded = build_seven_zip(&Vec::from_iter(names.iter().map(|name| (&name[..], &b"x"[..]))));
    let names = Vec::from_iter((0..10).map(|index| format!("{index}.7z")));
    let bytes = zip(&Vec::from_iter(names.iter().map(|name| (&name[..], &crowded[..]))));
    assert_eq!(get_open_error(&bytes), "a.zip: has more than the limit of 10000 files");
}

#[test]
fn opens_a_zip_of_arenas() {
    let mission = open_zip(&[("a.arena", ARENA), ("b.arena", ARENA)]);
    assert!(mission.is_arena() && mission.load(1).is_ok() && mission.fingerprint().is_some());
    let mixed = open_zip(&[("a.arena", ARENA), ("b.mine", build_mine("B").as_bytes())]);
    assert_eq!(
        list_warnings(&mixed),
        ["a.zip: the arena a.arena is ignored, because the archive also has mines"]
    );
}

#[test]
fn warns_of_each_file_whose_encoding_is_guessed() {
    let mine = [build_mine("A").as_bytes(), b"# caf\xe9\n"].concat();
    let list = b"winze-mission 2\ntitle Le caf\xe9\nkinds k.toml\nlevel a.mine";
    let mission =
        open_zip(&[("m.mission", list), ("a.mine", &mine), ("k.toml", b"\n\n# caf\xe9\n")]);
    let warnings = list_warnings(&mission);
    let prefixes = [
        "a.zip: m.mission: line 2: not valid UTF-8",
        "a.zip: m.mission: a.mine: line ",
        "a.zip: m.mission: k.toml: line 3",
    ];
    assert_eq!(warnings.len(), 3, "{warnings:?}");
    assert!(
        warnings.iter().zip(prefixes).all(|(warning, prefix)| warning.starts_with(prefix)),
        "{warnings:?}"
    );
}

#[test]
fn hog_follows_the_list_beside_it() {
    let level = LevelFile::corridor(2, 2).bytes();
    let levels = ["a.rl2", "b.rl2", "s.rl2", "unlisted.rl2"].map(|name| (name, &level[..]));
    let archive = hog(&[&levels[..], &[("d2x.ham", &data::mission_ham()[..])]].concat());
    let list = b"zname = V\ntype = Anarchy\nnum_levels = 2\nb.rl2\na.rl2\nnum_secrets = 1\ns.rl2,2";
    let directory = write_files(&[("d2x.hog", &archive), ("D2X.MN2", list)]);
    let mission = Mission::open(directory.path().join("d2x.hog")).unwrap();
    assert_eq!(Vec::from_iter(mission.names()), ["b.rl2", "a.rl2", "s.rl2", "unlisted.rl2"]);
    assert_eq!(
        (mission.secret_from(2), &mission.load(0).unwrap().media().extras.0[0].0[..]),
        (Some(1), "d2x.ham")
    );
    assert!(mission.is_anarchy() && round_trip(&mission.pack(0)).is_anarchy());
    assert!(!Mission::from_bytes("d2x.hog", &archive).unwrap().is_anarchy());
    mission.to_pack().unwrap();
}

#[test]
fn finds_the_expansion_ham_beside_the_mission_or_in_the_library() {
    let level = LevelFile::corridor(2, 3).with(ROBOT, 66, 2).bytes();
    let expansion = hog(&[("D2X.HAM", &data::mission_ham()), ("v.rl2", &level)]);
    let list = b"!name = M\n!ham = d2x.ham\nnum_levels = 1\na.rl2";
    let members: &Members = &[("m.mn2", list), ("a.rl2", &level), ("d2x.hog", &expansion)];
    let directory = write_files(&[("missions/D2X.HOG", &expansion)]);
    let library = Arc::new(Library::of([directory.path()]));
    for mission in [open_zip(members), open_zip(&members[..2]).with_library(&library)] {
        let (figures, problems) = mission.figures(0);
        assert_eq!(
            (mission.names().count(), figures.robots[0].strength, problems.len()),
            (1, 50.0, 0)
        );
    }
    let level = open_zip(&members[..2]).load(0).unwrap();
    assert!(level.bad_data().next().unwrap().message.starts_with("d2x.ham: is missing"));
}

#[test]
fn pack_writer_rejects_what_the_reader_would() {
    let block: Arc<[u8]> = vec![0; 1 << 20].into();
    let members =
        Vec::from_iter((0..257).map(|index| (format!("{index}.png"), Arc::clone(&block))));
    assert_eq!(
        pack::write_pack(&members).map(drop).unwrap_err(),
        "would unpack to more than the limit of 256 MiB"
    );
}

#[test]
fn validates_imported_files() {
    let mine = build_mine("A");
    assert_eq!(validate_file("a.mine", mine.as_bytes()), Ok(FileRole::Map(FileKind::Mine)));
    assert_eq!(validate_file("a.hxm", &data::hxm()), Ok(FileRole::MissionResource));
    assert!(matches!(validate_file("a.png", &build_png(1)), Ok(FileRole::Attachment(_))));
    for (name, bytes) in data::descent_1().into_iter().chain(data::descent_2()) {
        assert_eq!(validate_file(name, &bytes), Ok(FileRole::DescentData), "{name}");
    }
    for extension in [
        "mine", "arena", "mission", "msn", "rdl", "hog", "zip", "7z", "png", "ogg", "toml", "pig",
        "s22", "ham", "pog", "pdf",
    ] {
        let name = format!("junk.{extension}");
        let error = validate_file(&name, b"%PDF-1.4 junk").unwrap_err().to_string();
        assert!(error.starts_with(&name), "{error}");
    }
    let files =
        Vec::from_iter(data::descent_2().into_iter().map(|(name, bytes)| (name.to_owned(), bytes)));
    let archive =
        build_seven_zip(&Vec::from_iter(files.iter().map(|(name, bytes)| (&name[..], &bytes[..]))));
    assert_eq!(
        validate_file("a.7z", &archive),
        Ok(FileRole::DescentDataArchive { files, has_other_maps: false })
    );
}

#[test]
fn catalogue_lists_compressed_archives_in_natural_order() {
    let mine = build_mine("Pit 10");
    let directory = write_files(&[
        ("a.7z", &build_seven_zip(&[("a.mine", mine.as_bytes())])),
        ("b.zip", &zip(&[("Pit 9.arena", b"P..E")])),
        ("photos.7z", &build_seven_zip(&[("a.png", &build_png(1))])),
    ]);
    let listings = catalogue::Catalogue::of(directory.path()).unwrap().missions;
    assert_eq!(
        Vec::from_iter(listings.iter().map(|listing| (&listing.title[..], listing.is_arena))),
        [("Pit 9", true), ("Pit 10", false)]
    );
}
