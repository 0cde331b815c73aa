//! Descent's files, written here byte by byte.

use winze::glam::Vec3;
use winze::map::Mission;

use crate::support::{Folder, winze};

fn ints(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn shorts(values: &[i16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn fixes(values: &[i32]) -> Vec<u8> {
    ints(&values.iter().map(|value| value << 16).collect::<Vec<_>>())
}

/// Two cubes in a row along +z with a door between them, in level version 1 or 7.
fn mine(version: i32) -> Vec<u8> {
    let mut bytes = [vec![0], shorts(&[12, 2])].concat();
    for z in [-10, 10, 30] {
        bytes.extend(
            [(10, 10), (10, -10), (-10, -10), (-10, 10)]
                .iter()
                .flat_map(|&(x, y)| fixes(&[x, y, z])),
        );
    }
    for (segment, open_side) in [(0, 4), (1, 5)] {
        bytes.push(1 << open_side);
        bytes.extend(shorts(&[1 - segment]));
        bytes.extend(shorts(&[0, 1, 2, 3, 4, 5, 6, 7].map(|corner| corner + 4 * segment)));
        if version == 1 {
            bytes.extend(shorts(&[4096]));
        }
        bytes.extend([1 << open_side, segment as u8]);
        let lava = if version == 1 { 333 } else { 404 };
        for side in 0..6 {
            bytes.extend(shorts(&[if side == 3 { lava } else { 1 }]));
            bytes.extend(shorts(&[0, 0, 16384]).repeat(4));
        }
    }
    if version == 7 {
        bytes.extend([vec![0; 4], fixes(&[1])].concat().repeat(2));
    }
    bytes
}

fn object(kind: u8, id: u8, segment: i16, z: i32) -> Vec<u8> {
    let axes = fixes(&[1, 0, 0, 0, 1, 0, 0, 0, 1]);
    [
        vec![kind, id, 0, 0, 0, 0],
        shorts(&[segment]),
        fixes(&[2, 0, z]),
        axes,
        vec![0; 20],
        vec![7, 5, 1],
    ]
    .concat()
}

/// A start, a robot that holds the red key, and a hostage; the door is red and is the exit.
fn level(version: i32) -> Vec<u8> {
    let settings = if version == 1 {
        ints(&[0])
    } else {
        [b"groupa.256\n".to_vec(), ints(&[45, -1, 0]), vec![0; 40]].concat()
    };
    let (mine, mine_at) = (mine(version), 16 + settings.len() as i32);
    let game_at = mine_at + mine.len() as i32;

    let objects = [object(4, 0, 0, 0), object(2, 0, 1, 20), object(3, 0, 1, 25)].concat();
    let wall = |trigger| [vec![0; 16], vec![2, 16, 0, trigger, 0, 4, 0, 0]].concat();
    let mut trigger = if version == 1 { vec![0, 8] } else { vec![3] };
    trigger.resize(if version == 1 { 54 } else { 52 }, 0);
    let (game_version, header_size) = if version == 1 { (25, 119) } else { (31, 143) };
    let objects_at = game_at + header_size + 8;
    let walls_at = objects_at + objects.len() as i32;
    let mut header = [shorts(&[0x6705, game_version]), ints(&[header_size]), vec![0; 27]].concat();
    header.extend(ints(&[objects_at, 3, 264, walls_at, 2, 24, -1, 0, 0, walls_at + 48, 1, 54]));
    header.resize(header_size as usize, 0);

    let start = [b"LVLP".to_vec(), ints(&[version, mine_at, game_at])].concat();
    [start, settings, mine, header, b"Sampler\0".to_vec(), objects, wall(0), wall(255), trigger]
        .concat()
}

fn archive(members: &[(&str, &[u8])]) -> Vec<u8> {
    let member = |(name, content): &(&str, &[u8])| {
        [format!("{name:\0<13}").as_bytes(), &ints(&[content.len() as i32]), content].concat()
    };
    [b"DHF".to_vec(), members.iter().flat_map(member).collect()].concat()
}

#[test]
fn a_level_of_either_game_is_read_whole_and_turned_right_handed() {
    let folder = Folder::new();
    for (name, version) in [("a.rdl", 1), ("a.rl2", 7)] {
        let file = folder.write(name, level(version));
        let level = Mission::open(&file).unwrap().load(0).unwrap();
        assert_eq!((level.map().title(), level.problems().len()), ("Sampler", 0));
        assert_eq!(level.world().centre(1).at, Vec3::new(0.0, 0.0, -20.0));
        assert_eq!(level.start().orientation() * Vec3::NEG_Z, Vec3::NEG_Z);
        let text = level.map().to_text();
        for part in [
            "object robot:heavy 1 2 0 -20 drops=pickup:red-key id=0 drops-id=5\n",
            "object hostage 1 2 0 -25\n",
            "to=1 material=door barrier=door key=red trigger=0",
            "material=lava light=0.5,0.5,0.5,0.5",
            "trigger 0 exit\n",
            "sector 1 light=1\n",
        ] {
            assert!(text.contains(part), "{name} lacks {part}:\n{text}");
        }
        assert_eq!(text.contains("countdown 135 112.5 90 67.5 45"), version == 7);
        assert!(
            winze(&["check", &file]).out.contains("its key, in sector 1, is behind that same door")
        );
    }
}

#[test]
fn a_mission_opens_despite_damaged_foreign_and_missing_levels() {
    let folder = Folder::new();
    let (whole, foreign) = (level(1), [b"LVLP".to_vec(), ints(&[27, 0, 0])].concat());
    folder.write(
        "TRIP.HOG",
        archive(&[("CUT.RDL", &whole[..200]), ("xl.rl2", &foreign), ("Good.RDL", &whole)]),
    );
    folder.write("LOOSE.rdl", &whole);
    let list = "name = Trip\r\nnum_levels = 5 ; five\r\ncut.rdl\r\nXL.RL2\r\ngone.rdl\r\ngood.rdl\t\r\nloose.RDL\x1a";
    let mission = folder.write("trip.msn", list);

    let checked = winze(&["check", "--json", &mission]);
    let reports = checked.lines();
    assert_eq!(checked.status, Some(1));
    assert_eq!(
        reports.iter().map(|report| report["sectors"].as_u64().unwrap()).collect::<Vec<_>>(),
        [0, 0, 0, 2, 2]
    );
    for (report, parts) in
        reports.iter().zip([["cut.rdl", "byte"], ["XL.RL2", "D2X-XL"], ["gone.rdl", "is missing"]])
    {
        let message = report["problems"][0]["message"].as_str().unwrap();
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
    assert_eq!(winze(&["sim", &mission, "--level", "GOOD", "--seconds=1"]).json()["ticks"], 64);
}

#[test]
fn an_archive_cut_short_keeps_its_whole_levels() {
    let (folder, bytes) = (Folder::new(), archive(&[("a.rdl", &level(1)), ("b.rdl", &level(1))]));
    let mission = Mission::open(folder.write("cut.hog", &bytes[..bytes.len() - 9])).unwrap();
    assert!(mission.load(0).is_ok());
    assert!(mission.load(1).unwrap_err().to_string().contains("level b.rdl"));
}

#[test]
fn a_listed_name_cannot_reach_outside_the_missions_folder() {
    let folder = Folder::new();
    folder.write("outside.rdl", level(1));
    std::fs::create_dir(folder.path("inner")).unwrap();
    let mission =
        Mission::open(folder.write("inner/a.msn", "num_levels = 1\n../outside.rdl")).unwrap();
    assert!(mission.load(0).unwrap_err().to_string().contains("names a folder"));
}

#[test]
fn a_level_cut_anywhere_is_refused_and_one_with_any_byte_changed_never_panics() {
    let folder = Folder::new();
    let load = |bytes: &[u8]| Mission::open(folder.write("a.rdl", bytes)).unwrap().load(0);
    for whole in [level(1), level(7)] {
        for index in 0..whole.len() {
            assert!(load(&whole[..index]).unwrap_err().to_string().contains("a.rdl: byte "));
            for value in [0, 0x7f, 0xff] {
                let mut changed = whole.clone();
                changed[index] = value;
                if let Ok(level) = load(&changed) {
                    assert!(
                        level.world().clearance(level.start().place(), 5.0) >= 4.735,
                        "byte {index} = {value}"
                    );
                }
            }
        }
    }
}

#[test]
fn convert_rejects_a_level_past_the_limits_of_the_mine_reader() {
    let (directory, mut bytes) = (Folder::new(), level(1));
    // The trigger table is the last part of the file.
    let table_header = ints(&[bytes.len() as i32 - 54, 1, 54]);
    let offset = bytes.windows(12).position(|window| window == table_header).unwrap();
    bytes[offset + 4..][..4].copy_from_slice(&ints(&[2001]));
    bytes.extend([0; 54].repeat(2000));
    let output_path = directory.path("a.mine");
    let result = winze(&["convert", &directory.write("a.rdl", bytes), &output_path]);
    assert!(result.errors.contains("at most 2000 triggers"), "{}", result.errors);
    assert_eq!((result.status, std::fs::exists(output_path).unwrap()), (Some(1), false));
}
