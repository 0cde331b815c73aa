//! What Save writes, and what it asks first.

use super::fixture::*;
use super::*;

const JPEG: &[u8] = include_bytes!("../../../../tests/samples/red-blue.jpg");

fn open_mission_mine() -> SessionFixture {
    SessionFixture::new(&[
        ("a.mine", format_mine("", "lamp").as_bytes()),
        ("deep.mission", MISSION.as_bytes()),
        ("robots.toml", KINDS.as_bytes()),
    ])
}

/// The directory `other` has different files of the same names.
fn open_dependent_mine() -> SessionFixture {
    SessionFixture::new(&[
        ("a.mine", format_dependent_mine().as_bytes()),
        ("robots.toml", KINDS.as_bytes()),
        ("wall.png", &png(10, 1)),
        ("other/robots.toml", b"[robot.lurker]\nlike = \"scout\"\n"),
        ("other/WALL.png", &png(200, 1)),
    ])
}

fn get_texture_shade(map: &Map) -> u8 {
    map.pictures[0].image.as_ref().unwrap().pixels[0][0]
}

#[test]
fn undo_keeps_external_mission_change_and_nothing_is_written_before_save() {
    let mut fixture = open_mission_mine();
    fixture.edit_mission(|list| list.author = "Ann".into()).unwrap();
    fixture.edit_mission(|list| list.title = "Deeper".into()).unwrap();
    press(&mut fixture.session, &[]);
    assert_eq!(fixture.read("deep.mission"), MISSION);
    let external = format!("{MISSION}briefing Mind the door.\n");
    fixture.write("deep.mission", &external);
    for expected in ["title", "author"] {
        fixture.press(UNDO);
        assert_eq!(fixture.get_status(), format!("Undone: change of the mission's {expected}"));
    }
    assert_eq!((fixture.read("deep.mission"), fixture.session.is_unsaved()), (external, false));

    fixture.press(REDO);
    fixture.save();
    let saved = Mission::open(fixture.get_path("deep.mission")).unwrap();
    assert_eq!(
        (saved.title(), saved.author(), saved.briefing(1)),
        ("Deep".into(), "Ann", "Mind the door.")
    );
}

#[test]
fn save_asks_before_overwriting_conflicting_or_invalid_mission() {
    for external in [MISSION.replace("Deep", "Theirs"), format!("{MISSION}brefing Typo.\n")] {
        let mut fixture = open_mission_mine();
        fixture.edit_mission(|list| list.title = "Ours".into()).unwrap();
        fixture.write("deep.mission", &external);
        fixture.save();
        assert_eq!(fixture.read("deep.mission"), external);
        assert!(fixture.answer("Overwrite it").contains("changed by another program"));
        assert!(fixture.read("deep.mission").contains("title Ours"));
    }
}

#[test]
fn save_asks_after_undoing_reload() {
    let mut fixture = open_mission_mine();
    let external = format_mine("par 90", "lamp");
    fixture.write("a.mine", &external);
    fixture.press(UNDO);
    assert_eq!(fixture.get_status(), "Undone: reload of a.mine");
    fixture.save();
    assert!(fixture.take_question().is_some() && fixture.read("a.mine") == external);
}

#[test]
fn save_detects_external_change_with_same_size_and_time() {
    let mut fixture = open_mission_mine();
    let (path, external) =
        (fixture.get_path("a.mine"), fixture.read("a.mine").replace("new", "old"));
    let modified = path.metadata().unwrap().modified().unwrap();
    fs::write(&path, &external).unwrap();
    fs::File::options().write(true).open(path).unwrap().set_modified(modified).unwrap();
    fixture.save();
    assert!(fixture.take_question().is_some() && fixture.read("a.mine") == external);
}

#[test]
fn save_as_asks_about_colliding_files_and_keeps_both() {
    let mut fixture = open_dependent_mine();
    fixture.add_robot("stalker");
    let before = fixture.snapshot_files();
    fixture.save_as("other/b.mine");
    assert_eq!(fixture.snapshot_files(), before);
    let question = fixture.answer("Keep both");
    assert!(question.contains("robots.toml") && question.contains("WALL.png"), "{question}");
    // The history refers to the new names too.
    fixture.press(UNDO);
    fixture.save();
    let saved = Mission::open(fixture.get_path("other/b.mine")).unwrap().load(0).unwrap();
    assert_eq!((get_texture_shade(saved.map()), saved.counts().robots), (10, 1));
    assert_eq!(fixture.read("other/robots-2.toml"), KINDS);
    let after = fixture.snapshot_files();
    assert!(before.iter().all(|(path, bytes)| after[path] == *bytes));
}

#[test]
fn save_as_rejects_existing_kinds_that_lack_a_used_kind() {
    let mut fixture = open_dependent_mine();
    let before = fixture.snapshot_files();
    fixture.save_as("other/b.mine");
    fixture.answer("Use these files");
    assert!(fixture.get_status().starts_with("Not saved, because it would not open. b.mine: line"));
    assert_eq!(fixture.snapshot_files(), before);
}

#[test]
fn save_as_extracts_attachments_of_packed_level() {
    let pack = include_bytes!("../../../../tests/samples/pack-version-1.zip");
    let mut fixture = SessionFixture::new(&[("pack.zip", pack)]);
    let flown = fixture.session.build_mission(false).load(0).unwrap();
    fixture.save_as("b.mine");
    let saved = Mission::open(fixture.get_path("b.mine")).unwrap().load(0).unwrap();
    for level in [flown, saved] {
        assert_eq!(level.map().pictures[0].image.as_ref().unwrap().aspect, 2.0);
        assert!(level.map().to_text().contains("robot:stalker"));
    }
}

#[test]
fn save_asks_for_replacement_of_renamed_kind() {
    let mut fixture = open_dependent_mine();
    fixture.add_robot("stalker");
    fixture.write(
        "robots.toml",
        format!("[robot.first]\nlike = \"scout\"\n{}", KINDS.replace("stalker", "stalkers")),
    );
    fixture.press(UNDO);
    assert_eq!(fixture.get_status(), "Undone: test edit");
    fixture.press(REDO);
    fixture.save();
    assert_eq!(fixture.read("a.mine"), format_dependent_mine());
    assert_eq!(fixture.answer("Replace and save"), r#"[("stalker", "stalkers")]"#);
    assert_eq!(fixture.read("a.mine").matches("object robot:stalkers ").count(), 2);
    Mission::open(fixture.get_path("a.mine")).unwrap().load(0).unwrap();
}

#[test]
fn opens_mine_with_unknown_kind_for_repair() {
    let records = "object robot:Stalker 0 0 0 8 drops=robot:lurker  # Ann's";
    for header in ["", "kinds absent.toml\n", "kinds invalid.toml\n"] {
        let text = format_mine(&format!("{header}{records}"), "lamp")
            .replace("sector 0", "sector 0 role=generator makes=scout,drone");
        let mut fixture =
            SessionFixture::new(&[("a.mine", text.as_bytes()), ("invalid.toml", b"[")]);
        assert!(fixture.get_status().contains("not defined: drone, lurker, stalker"));
        let level = fixture.session.editor.document.workshop().unwrap().draft.level().clone();
        assert!(
            level
                .problems()
                .iter()
                .any(|problem| problem.message == "the robot kind \"drone\" is not defined")
        );

        let definitions = ["stalker", "lurker", "drone"].map(|name| KINDS.replace("stalker", name));
        if let Some(kinds_name) = header.split_whitespace().nth(1) {
            assert!(fixture.get_status().starts_with(&format!("Not loaded: {kinds_name}")));
            fixture.write(kinds_name, definitions.concat());
            fixture.save();
        } else {
            fixture.save();
            fixture.answer("Replace and save");
        }
        assert!(
            fixture.get_status().starts_with("Saved") && fixture.read("a.mine").contains("# Ann's")
        );
        Mission::open(fixture.get_path("a.mine")).unwrap().load(0).unwrap();
    }
}

#[test]
fn save_rejects_mine_that_reader_would_reject() {
    let mut fixture = open_mission_mine();
    let before = fixture.snapshot_files();
    fixture.edit_map(|map| map.par = Some(1e6));
    fixture.save();
    assert!(fixture.get_status().contains("beyond the limit"), "{}", fixture.get_status());
    assert!(fixture.snapshot_files() == before && fixture.session.is_unsaved());
}

#[test]
fn mine_inherits_kinds_of_its_mission() {
    let text = format_mine("object robot:stalker 0 0 0 8", "lamp");
    let mission = MISSION.replace("title Deep", "kinds robots.toml");
    let mut fixture = SessionFixture::new(&[
        ("a.mine", text.as_bytes()),
        ("first.mine", text.as_bytes()),
        ("deep.mission", mission.as_bytes()),
        ("robots.toml", KINDS.as_bytes()),
    ]);
    assert_eq!((fixture.get_status(), fixture.session.is_unsaved()), ("", false));
    assert_eq!(fixture.session.build_mission(false).load(0).unwrap().counts().robots, 1);
    fixture.save();
    Mission::open(fixture.get_path("a.mine")).unwrap().load(0).unwrap();

    fixture.edit_mission(|list| list.kinds.clear()).unwrap();
    fixture.save();
    fixture.answer("Replace and save");
    assert!(fixture.get_status().contains("would not open. first.mine: line"));
    assert_eq!(fixture.read("deep.mission"), mission);
}

#[test]
fn choosing_mission_kinds_offers_them_until_undone() {
    let mut fixture = open_mission_mine();
    let offers_stalker = |map: &Map| map.variants().any(|(name, _)| name == "stalker");
    fixture.edit_mission(|list| list.kinds = "robots.toml".into()).unwrap();
    assert!(offers_stalker(fixture.get_map()) && !fixture.session.format_text().contains("kinds"));
    fixture.press(UNDO);
    assert!(!offers_stalker(fixture.get_map()));
}

#[test]
fn save_asks_before_converting_guessed_encoding() {
    let mine = [b"# Caf\xe9\n", format_mine("", "lamp").as_bytes()].concat();
    let mission = [MISSION.as_bytes(), b"briefing Caf\xe9\n"].concat();
    let mut fixture = SessionFixture::new(&[("a.mine", &mine), ("deep.mission", &mission)]);
    assert!(fixture.get_status().starts_with("a.mine: line 1: not valid UTF-8"));
    let before = fixture.snapshot_files();
    fixture.edit_map(|map| map.title = "Changed".into());
    fixture.edit_mission(|list| list.author = "Ann".into()).unwrap();
    fixture.save();
    for expected in ["a.mine: line 1:", "deep.mission: line 5:"] {
        assert_eq!(fixture.snapshot_files(), before);
        assert!(fixture.answer("Convert it").starts_with(expected));
    }
    assert!(!fixture.session.is_unsaved());
}

#[test]
fn save_as_rejects_empty_name() {
    let mut fixture = open_mission_mine();
    let (before, directory) = (fixture.snapshot_files(), fixture.root.path().display().to_string());
    for (name, is_in_browser) in
        [(" ".into(), true), (".mine".into(), true), (directory + "/", false)]
    {
        fixture.session.editor.toolbar.is_in_browser = is_in_browser;
        fixture.session.grant(Request::File(Errand::SaveAs, name, false));
        assert_eq!(fixture.get_status(), "The file name is empty");
        assert!(matches!(fixture.session.editor.toolbar.dialog.take(), Some(Dialog::File(..))));
    }
    assert_eq!(fixture.snapshot_files(), before);
}

#[test]
fn export_reports_every_warning() {
    let mine = format_dependent_mine();
    let mut fixture = SessionFixture::new(&[
        ("a.mine", mine.as_bytes()),
        ("first.mine", mine.as_bytes()),
        ("deep.mission", MISSION.as_bytes()),
        ("robots.toml", KINDS.as_bytes()),
        ("wall.png", &png(10, 1)),
    ]);
    let (path, mission) =
        (fixture.get_path("a.rdl"), Mission::open(fixture.get_path("deep.mission")));
    let expected =
        crate::app::Shipment::for_descent(&mission.unwrap(), 1, &path, true).unwrap().warnings;
    fixture.session.grant(Request::File(
        Errand::ToDescent(true),
        path.display().to_string(),
        false,
    ));
    let Some(Dialog::Report { lines, .. }) = &fixture.session.editor.toolbar.dialog else {
        panic!("no report: {}", fixture.get_status())
    };
    assert!(expected.len() > 3 && *lines == expected, "{lines:?}");
}

#[test]
fn download_and_pack_include_jpeg_and_quoted_names() {
    let records = "kinds \"my robots.toml\"\nobject robot:stalker 0 0 0 8";
    let text = format_mine(records, "\"my wall #2.png\"  # a sign")
        .replace("material=floor", "material=photo.JPG");
    let mut fixture = SessionFixture::new(&[
        ("a.mine", text.as_bytes()),
        ("my robots.toml", KINDS.as_bytes()),
        ("my wall #2.png", &png(10, 1)),
        ("photo.JPG", JPEG),
    ]);
    let folder = &fixture.session.editor.document.workshop().unwrap().folder;
    assert_eq!(folder.of_kind(winze_map::attachments::AttachmentKind::Picture).count(), 2);
    let Some(EditorRequest::Download(download)) = fixture.session.grant(Request::Download) else {
        panic!("no download: {}", fixture.get_status())
    };
    fixture.save();
    assert!(fixture.read("a.mine").contains("decal=\"my wall #2.png\"  # a sign\n"));
    let pack_path = fixture.get_path("a.zip");
    fixture.session.grant(Request::File(Errand::Pack, pack_path.display().to_string(), false));
    for bytes in [&download[0].1, &fs::read(pack_path).unwrap()] {
        let level = Mission::from_bytes(&download[0].0, bytes).unwrap().load(0).unwrap();
        assert_eq!((level.problems(), level.map().pictures.len()), (&[][..], 2));
    }
}
