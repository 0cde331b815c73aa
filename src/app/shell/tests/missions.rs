//! Finding a mission, its briefing, and what is kept for it.

use std::fs;

use winze_scene::OverlayItem;

use super::*;
use crate::app::saves;
use crate::ui::menu::Widget;

fn briefed(briefing: &str) -> Rig {
    let list = format!("winze-mission 1\nlevel a.mine\n{briefing}");
    Rig::with(&[("m.mission", &list), ("a.mine", &level("First", None))], Rules::default())
}

#[test]
fn a_briefing_comes_first_from_the_command_line_the_menu_or_an_autosave_but_not_on_a_retry() {
    let mut rig = briefed("briefing One.\nbriefing\nbriefing Two.");
    let read_and_go_on = |rig: &mut Rig| {
        assert_eq!(rig.shell.page().unwrap().preface, "One.\nTwo.");
        rig.choose(&["GO ON"]);
        assert!(rig.shell.is_playing());
    };
    read_and_go_on(&mut rig);
    rig.shell.open_file(&rig.folder.path().join("m.mission"));
    rig.choose(&["START"]);
    read_and_go_on(&mut rig);
    rig.tap(&[Key::Escape]);
    rig.choose(&["LOAD", "AUTOSAVE"]);
    read_and_go_on(&mut rig);
    rig.tap(&[Key::Escape]);
    rig.choose(&["RESTART", "RESTART"]);
    assert!(rig.shell.is_playing());
}

/// Each paragraph is of so many letters that it can be told by counting what is drawn.
#[test]
fn every_line_of_a_long_briefing_is_reached_by_keys_or_the_wheel() {
    let paragraphs = (1..=40).map(|count| format!("briefing {}\nbriefing\n", "o".repeat(count)));
    let text: String = paragraphs.collect();
    for key in [Key::Down, Key::PageDown, Key::WheelDown] {
        let (mut rig, mut seen) = (briefed(&text), std::collections::BTreeSet::new());
        rig.shell.notices = Default::default();
        for _ in 0..80 {
            let mut lines = std::collections::BTreeMap::<i32, usize>::new();
            for item in &rig.shell.compose().overlay {
                if let OverlayItem::Glyph { origin, colour, .. } = item
                    && *colour == crate::ui::INK
                    && origin.y > 100.0
                {
                    *lines.entry(origin.y as i32).or_default() += 1;
                }
            }
            assert!(lines.len() < 20 && lines.keys().all(|&y| y < 720));
            seen.extend(lines.into_values());
            rig.tap(&[key]);
        }
        assert!(seen.into_iter().eq(1..=40), "{key:?}");
    }
}

#[test]
fn the_browser_lists_each_mission_once_by_its_title_and_typing_filters_it() {
    let mut rig = Rig::with(&[], Rules::default());
    let maps = rig.folder.path().join("maps");
    fs::create_dir_all(maps.join("more")).unwrap();
    for (name, text) in [
        ("ZED.MSN", "name = Ångström Deep\nnum_levels = 2\nz1.rdl\nz2.rdl\nauthor = Ann"),
        ("zed.hog", "DHF"),
        (
            "m.mission.txt",
            "winze-mission 1\ntitle Two holes\nauthor Bob\nlevel A.mine\nlevel b.mine",
        ),
        ("a.mine", &level("First", None)),
        ("b.mine", &level("Second", None)),
        ("c.mine", &level("Alone", None)),
        ("pit.arena", "title = The Pit\nP..E"),
        ("notes.txt", "Hello"),
    ] {
        fs::write(maps.join(name), text).unwrap();
    }
    rig.shell.menus.folder = Some(maps);
    rig.choose(&["OPEN A MISSION"]);
    let listed = |rig: &Rig| -> Vec<String> {
        let rows = rig.shell.page().unwrap().rows.into_iter();
        let text = |row: crate::ui::menu::Row<_>| match row.widget {
            Widget::Columns([author, size]) => Some(format!("{}|{author}|{size}", row.label)),
            _ => None,
        };
        rows.filter_map(text).collect()
    };
    assert_eq!(
        listed(&rig),
        [
            "Alone||1 LEVEL",
            "Ångström Deep|Ann|2 LEVELS",
            "The Pit||ARENA",
            "Two holes|Bob|2 LEVELS"
        ]
    );
    rig.shell.type_text("dé strom");
    assert_eq!(listed(&rig), ["Ångström Deep|Ann|2 LEVELS"]);
    rig.tap(&[Key::Backspace; 8]);
    rig.shell.type_text("BOB");
    rig.tap(&[Key::Enter]);
    rig.choose(&["LEVEL"]);
    let page = rig.shell.page().unwrap();
    assert_eq!(page.heading, "Two holes");
    assert!(
        page.rows
            .iter()
            .any(|row| matches!(&row.widget, Widget::Choice(text) if text == "2/2 Second"))
    );
}

#[test]
fn maps_of_one_name_and_title_each_keep_their_own_saves_and_scores() {
    let (mut rig, text) = (Rig::with(&[], Rules::default()), level("Same", None));
    let older = rig.shell.files.home.saves().join("left-level1.mine.save");
    fs::create_dir_all(rig.shell.files.home.saves()).unwrap();
    fs::write(&older, include_bytes!("../../../../tests/samples/mine-version-1.save")).unwrap();
    let mut fly = |folder: &str, text: &str| {
        let file = rig.folder.path().join(folder).join("level1.mine");
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, text).unwrap();
        rig.shell.open_file(&file);
        rig.choose(&["START"]);
        let best = rig.best();
        rig.hold(&[Key::W]);
        rig.shell.settings.lessons = false;
        rig.shell.settings.ask_about_pitch = false;
        rig.run(9, 60);
        rig.choose(&["QUIT TO"]);
        best.is_some()
    };
    let other = text.clone() + "lamp 0 0 0 0 ff0000\n";
    let had_best = [
        fly("A", &text),
        fly("B", &other),
        fly("B", &other),
        fly("B", &other),
        fly("moved", &text),
    ];
    assert_eq!(had_best, [false, false, true, true, true]);

    let left = saves::list(&rig.shell.files.home)
        .into_iter()
        .filter(|save| !save.is_previous && save.path.to_string_lossy().contains("left-level1"));
    assert_eq!(left.count(), 3);
    assert_eq!(
        fs::read(older).unwrap(),
        include_bytes!("../../../../tests/samples/mine-version-1.save")
    );
}

#[test]
fn a_mission_has_the_same_slot_after_it_has_been_through_a_save() {
    let (folder, home) = (tempfile::tempdir().unwrap(), Home::in_folder("".as_ref()));
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/version-1.mine");
    let missions = [
        Mission::campaign(),
        Mission::arena_tour(4),
        Mission::open("random-4").unwrap(),
        Mission::open(sample).unwrap(),
    ];
    let slots = missions.map(|mission| {
        let (file, slot) =
            (folder.path().join("a.save"), saves::Slot::Auto.path(&home, Some(&mission)));
        let save = Playthrough::start(mission, None, Rules::default()).unwrap();
        saves::write(&file, &save, Default::default()).unwrap();
        assert_eq!(
            saves::Slot::Auto.path(&home, Some(&saves::read(&file).unwrap().campaign.mission)),
            slot
        );
        slot.file_stem().unwrap().to_string_lossy().into_owned()
    });
    assert_eq!(
        slots,
        ["auto-campaign", "auto-tour", "auto-random-4", "auto-version-1.mine-53c8af8b"]
    );
}

#[test]
fn two_missions_round_one_level_each_have_their_own_slot() {
    let slots = ["briefing One.", "briefing Two."].map(|briefing| {
        let mission =
            briefed(briefing).shell.activity.play().unwrap().playthrough.campaign.mission.clone();
        saves::Slot::Auto.path(&Home::in_folder("".as_ref()), Some(&mission))
    });
    assert_ne!(slots[0], slots[1]);
}
