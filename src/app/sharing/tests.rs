//! What an export for Descent keeps of a mission.

use winze_descent::archive::find_member;
use winze_descent::testing::{LevelFile, hog, zip};

use super::*;

/// The start of an Ogg Vorbis stream.
const MUSIC: &[u8] = b"OggS\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01vorbis";

fn open_zip(members: &[(&str, &[u8])]) -> Mission {
    Mission::from_bytes("in.zip", &zip(members)).unwrap()
}

/// Returns the archive, its list and the warnings.
fn export_mission(mission: &Mission, file_name: &str) -> (Vec<u8>, String, Vec<String>) {
    let Shipment { files, warnings } =
        Shipment::for_descent(mission, 0, Path::new(file_name), true).unwrap();
    (files[1].1.clone(), String::from_utf8(files[2].1.clone()).unwrap(), warnings)
}

fn open_anarchy_mission() -> Mission {
    let level = LevelFile::corridor(1, 2).bytes();
    let archive = hog(&[
        ("a.rdl", &level),
        ("story.tex", b"$S1\n$C2\nGo in.\n"),
        ("descent.sng", b"song.ogg"),
        ("song.ogg", MUSIC),
        ("notes.txt", b"notes"),
    ]);
    let list = b"name = A\ntype = anarchy\nnum_levels = 1\na.rdl\nbriefing = story";
    open_zip(&[("a.msn", list), ("a.hog", &archive)])
}

#[test]
fn export_keeps_briefing_music_and_type_of_a_descent_mission() {
    let mission = open_anarchy_mission();
    let (archive, list, warnings) = export_mission(&mission, "out.rdl");
    assert_eq!(find_member(&archive, "out.tex"), Some(&b"$S1\n$C2\nGo in.\n"[..]));
    assert_eq!(find_member(&archive, "descent.sng"), Some(&b"song.ogg"[..]));
    assert_eq!(find_member(&archive, "song.ogg"), Some(MUSIC));
    assert!(list.starts_with("name = A\r\ntype = anarchy\r\n"), "{list}");
    assert_eq!(warnings, ["these files are left out: notes.txt"]);

    let (archive, list, warnings) = export_mission(&mission, "out.rl2");
    let reopened = open_zip(&[("out.mn2", list.as_bytes()), ("out.hog", &archive)]);
    assert_eq!((reopened.briefing(0), reopened.is_anarchy()), ("Go in.", true));
    assert!(warnings.contains(&"story.tex is for the other game: only its text is kept".into()));
}

#[test]
fn export_without_archive_names_what_a_level_file_cannot_hold() {
    let shipment =
        Shipment::for_descent(&open_anarchy_mission(), 0, Path::new("out.rdl"), false).unwrap();
    let [warning] = &shipment.warnings[..] else { panic!("{:?}", shipment.warnings) };
    assert!(warning.ends_with("the briefing, type = anarchy, descent.sng, song.ogg"), "{warning}");
}

#[test]
fn export_writes_briefings_epilogue_and_music_of_our_mission() {
    let briefing =
        "The pay is $5; this paragraph is long enough to be wrapped twice by the export, at least.";
    let list = format!(
        "winze-mission 2\nlevel a.rl2\nbriefing {briefing}\nbriefing\nbriefing Go.\nlevel a.rl2\nbriefing Second.\nmusic m.ogg\nepilogue Over.\ncredits Ann"
    );
    let level = LevelFile::corridor(2, 2).bytes();
    let mission = open_zip(&[("m.mission", list.as_bytes()), ("a.rl2", &level), ("m.ogg", MUSIC)]);
    for (file_name, list_name) in [("out.rdl", "out.msn"), ("out.rl2", "out.mn2")] {
        let (archive, list, warnings) = export_mission(&mission, file_name);
        let reopened = open_zip(&[(list_name, list.as_bytes()), ("out.hog", &archive)]);
        assert_eq!(
            [reopened.briefing(0), reopened.briefing(1), &reopened.ending().epilogue],
            [&format!("{briefing}\nGo.")[..], "Second.", "Over."]
        );
        assert!(
            find_member(&archive, "dxx-r.sng")
                .unwrap()
                .ends_with(b"credits.hmp\r\ngame01.hmp\r\nout01.ogg\r\n")
        );
        assert_eq!(find_member(&archive, "out01.ogg"), Some(MUSIC));
        assert_eq!(warnings.last().unwrap(), "the credits are left out");
    }
}

#[test]
fn export_counts_only_ordinary_levels_in_a_secret_levels_number() {
    let level = LevelFile::corridor(2, 2).bytes();
    let names = ["d2leva-1.rl2", "d2leva-s.rl2", "d2levb-1.rl2", "d2levb-s.rl2"];
    let mission =
        Mission::from_bytes("a.hog", &hog(&names.map(|name| (name, &level[..])))).unwrap();
    let (_, list, _) = export_mission(&mission, "out.rl2");
    assert!(list.contains("num_secrets = 2\r\nout02.rl2,1\r\nout04.rl2,2\r\n"), "{list}");
}

#[test]
fn export_selects_the_name_key_by_the_ham_signature() {
    let level = LevelFile::corridor(2, 2).bytes();
    for (header, key) in [(&b"MAHX\x01\0\0\0"[..], "zname"), (&[][..], "xname")] {
        let ham = [header, &[0; 24][..]].concat();
        let list = b"zname = A\nnum_levels = 1\na.rl2";
        let mission = open_zip(&[("a.mn2", list), ("a.rl2", &level), ("a.ham", &ham)]);
        assert!(export_mission(&mission, "out.rl2").1.starts_with(key));
    }
}

#[test]
fn export_does_not_replace_an_edited_list_or_briefing() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("out.rdl");
    let shipment = Shipment::for_descent(&open_anarchy_mission(), 0, &path, true).unwrap();
    for ((path, bytes), edited_text) in shipment.files[1..].iter().zip([b"Go in", b"name "]) {
        shipment.write().unwrap();
        assert_eq!(shipment.clash(), None);
        let mut edited = bytes.clone();
        edited[bytes.windows(5).position(|window| window == edited_text).unwrap()] ^= 0x20;
        storage::replace_file(path, &edited).unwrap();
        assert_eq!(shipment.clash(), Some(path.as_path()));
    }
}
