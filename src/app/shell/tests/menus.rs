use super::*;
use crate::input::{Action, Device};

const TOUR: [&str; 3] = ["CAMPAIGN", "START", "GO ON"];
const SAVE_AND_RETURN: [&str; 5] = ["SAVE", "A NEW SAVE", "SAVE AS", "QUIT TO", "CONTINUE"];

/// Starts, saves, quits and continues with nothing but `choose` and `pause`.
fn tour(choose: impl Fn(&mut Rig, &str), pause: impl Fn(&mut Rig)) {
    let mut rig = Rig::with(&[], Rules::default());
    TOUR.iter().for_each(|label| choose(&mut rig, label));
    rig.run(1, 64);
    let hash = rig.game().hash();
    pause(&mut rig);
    rig.run(1, 8);
    SAVE_AND_RETURN.iter().for_each(|label| choose(&mut rig, label));
    assert_eq!((rig.game().hash(), rig.shell.is_playing()), (hash, true));
    assert!(
        rig.shell
            .menus
            .saves
            .iter()
            .any(|save| save.summary.name == "Lantern Well 0:01" && save.picture.is_some())
    );
    rig.run(1, 64);
    assert!(rig.game().mine().unwrap().shots.is_empty(), "the press that chose has fired");
}

#[test]
fn the_menus_work_by_keyboard_alone() {
    tour(|rig, label| rig.choose(&[label]), |rig| rig.tap(&[Key::Escape]));
}

#[test]
fn the_menus_work_by_gamepad_alone() {
    let choose = |rig: &mut Rig, label: &str| {
        rig.seek(label, |rig, _| rig.push("left-y", &[-1.0, 0.0]));
        rig.push("a", &[0.0, 1.0]);
    };
    tour(choose, |rig| rig.push("start", &[1.0, 0.0]));
}

#[test]
fn the_menus_work_by_mouse_alone() {
    let choose = |rig: &mut Rig, label: &str| {
        let point =
            |rig: &mut Rig, count| rig.shell.point_at(Vec2::new(100.0, 700.0 - 5.0 * count as f32));
        // From the last row upward, so that the cursor is there only because the mouse is.
        rig.seek(
            match rig.heading().as_str() {
                "WINZE" | "PAUSED" => "QUIT",
                "Lantern Well" => "GO ON",
                _ => "BACK",
            },
            point,
        );
        rig.seek(label, point);
        // A briefing's only row has the cursor wherever the mouse is.
        for count in (0..140).take_while(|_| label == "GO ON") {
            if !rig.shell.points_at_row() {
                point(rig, count);
            }
        }
        rig.tap(&[Key::LeftButton]);
    };
    tour(choose, |rig| rig.tap(&[Key::MiddleButton]));
}

#[test]
fn a_rebound_key_works_is_warned_of_if_it_clashes_and_is_kept() {
    let mut rig = Rig::mission(None);
    rig.tap(&[Key::Escape]);
    rig.choose(&["SETTINGS", "KEYS", "SLIDE UP"]);
    rig.tap(&[Key::T]);
    let (page, cursor) = rig.shell.settled_page().unwrap();
    assert_eq!(page.rows[cursor.row().unwrap()].help, "T is also bound to FLARE.");
    rig.tap(&[Key::Enter, Key::J, Key::Escape, Key::Escape, Key::Escape]);
    rig.hold(&[Key::J]);
    rig.run(1, 64);
    assert!(rig.game().mine().unwrap().players[0].ship.body.place.at.y > 5.0);
    assert_eq!(
        rig.shell.files.home.read_settings().0.input_settings.bindings,
        rig.shell.settings.input_settings.bindings
    );
    rig.shell.compose();
    assert_eq!(rig.shell.composer.ui.legend.name(Action::SlideUp), "J");
}

#[test]
fn any_button_half_axis_or_throttle_can_be_bound_and_noise_cannot() {
    for (control, readings, bound) in [
        ("a", &[1.0, 0.0][..], "a"),
        ("left-trigger", &[0.1, 0.9], "left-trigger+"),
        ("right-x", &[-1.0], "right-x-"),
        ("Stick: button-290", &[1.0], "Stick: button-290"),
        ("Stick: axis-5", &[0.02, -0.3, -0.8], "Stick: axis-5-"),
        ("Pedal: axis-1", &[-0.98, -0.6, 0.1], "Pedal: axis-1*"),
    ] {
        let mut rig = Rig::mission(None);
        rig.tap(&[Key::Escape]);
        rig.choose(&["SETTINGS", "GAMEPAD"]);
        rig.push("a", &[1.0, 0.0]);
        rig.push("left-y", &[0.05, -0.1]);
        rig.push("Lever: axis-2", &[1.0, 0.97]);
        rig.push(control, readings);
        let slots = rig.shell.settings.input_settings.bindings.slots(Action::Forward, Device::Pad);
        assert_eq!(slots[0].as_ref().unwrap().to_string(), bound);
        assert_eq!(rig.heading(), "GAMEPAD AND JOYSTICK");
    }
}

#[test]
fn unplugging_the_pad_in_use_pauses() {
    let mut rig = Rig::mission(None);
    rig.push("left-x", &[1.0]);
    rig.shell.pad(&PadEvent::Disconnected { device: 0 });
    assert_eq!(rig.heading(), "PAUSED");
}

#[test]
fn the_first_flight_asks_about_the_pitch_once_and_teaches_to_the_end() {
    let mut rig = Rig::with(&[], Rules::default());
    rig.choose(&TOUR);
    rig.shell.move_mouse(Vec2::new(1000.0, 0.0));
    rig.run(2, 30);
    rig.choose(&["INVERT"]);
    assert!(rig.shell.settings.input_settings.invert_pitch && rig.shell.is_playing());
    rig.tap(&[Key::G, Key::Tab, Key::Tab]);
    rig.hold(&[
        Key::S,
        Key::A,
        Key::R,
        Key::Q,
        Key::LeftButton,
        Key::RightButton,
        Key::Z,
        Key::H,
        Key::T,
    ]);
    rig.run(4, 30);
    let kept = rig.shell.files.home.read_settings().0;
    assert!(!kept.lessons && !kept.ask_about_pitch && kept.input_settings.invert_pitch);
}

#[test]
fn the_menu_changes_how_robots_see_and_call_and_skips_a_mine_as_aids() {
    let mut rig = Rig::mission(None);
    rig.tap(&[Key::Escape]);
    rig.choose(&["SKIP", "SKIP"]);
    assert_eq!((rig.title(), rig.game().is_aided()), ("Second", true));
    rig.tap(&[Key::Escape]);
    rig.choose(&["SETTINGS"]);
    rig.tap(&[Key::Up, Key::Up, Key::Enter]);
    rig.choose(&["ROBOT SIGHT", "ROBOT CALLS"]);
    let rules = rig.game().rules();
    assert_eq!(
        (rules.sight, rules.flocking),
        (winze_sim::SightRule::Spheres, winze_sim::Flocking::All)
    );
}

#[test]
fn a_file_that_is_no_map_or_a_damaged_save_is_reported_and_the_game_stays() {
    let mut rig = Rig::mission(None);
    for name in ["notes.hog", "old.save"] {
        std::fs::write(rig.folder.path().join(name), "hello").unwrap();
        rig.shell.open_file(&rig.folder.path().join(name));
        rig.settle();
        assert!(rig.shell.page().unwrap().preface.contains(name));
        rig.tap(&[Key::Enter]);
        assert_eq!((rig.title(), rig.shell.is_playing()), ("First", true));
    }
    rig.shell.open_file(&rig.folder.path().join("b.mine"));
    rig.choose(&["START"]);
    assert_eq!(rig.title(), "Second");
}

#[test]
fn quitting_asks_first_if_the_game_cannot_be_saved() {
    let mut rig = Rig::mission(None);
    std::fs::remove_dir_all(rig.shell.files.home.saves()).unwrap();
    std::fs::write(rig.shell.files.home.saves(), "in the way").unwrap();
    rig.shell.close();
    rig.settle();
    assert_eq!((rig.heading().as_str(), rig.shell.quit), ("NOT SAVED", false));
    std::fs::remove_file(rig.shell.files.home.saves()).unwrap();
    rig.choose(&["TRY AGAIN"]);
    assert!(rig.shell.quit && crate::app::saves::list(&rig.shell.files.home).len() == 1);
}

#[test]
fn a_fault_that_ends_the_program_saves_the_game_first() {
    let mut rig = Rig::duel();
    rig.run(1, 64);
    assert!(rig.shell.rescue().contains("choose Continue"));
    let newest = crate::app::saves::list(&rig.shell.files.home)
        .into_iter()
        .find(|save| save.picture.is_none());
    assert_eq!(
        crate::app::saves::read(&newest.unwrap().path).unwrap().game.hash(),
        rig.game().hash()
    );
}

#[test]
fn a_crash_costs_at_most_a_minute_of_play() {
    let mut rig = Rig::mission(None);
    rig.run(70, 8);
    assert!(rig.shell.files.is_busy());
    rig.shell.finish_saving();
    let newest = &crate::app::saves::list(&rig.shell.files.home)[0];
    assert_eq!(crate::app::saves::read(&newest.path).unwrap().game.tick(), 60 * 64);
}

#[test]
fn a_damaged_quick_save_leads_to_the_one_before_and_deleting_it_spares_that() {
    let mut rig = Rig::mission(None);
    rig.tap(&[Key::F5, Key::F5]);
    let path = rig.folder.path().join("saves/quick.save");
    std::fs::remove_file(&path).unwrap();
    std::fs::write(&path, "rubbish").unwrap();
    rig.run(1, 30);
    rig.tap(&[Key::F9]);
    rig.choose(&["LOAD THAT ONE"]);
    assert!(rig.shell.is_playing() && rig.game().tick() == 0);

    let saves = crate::app::saves::list(&rig.shell.files.home);
    saves.iter().find(|save| save.path == path).unwrap().delete().unwrap();
    assert!(!path.exists() && path.with_extension("save.previous").exists());
}

#[test]
fn no_key_does_its_action_while_a_name_is_typed() {
    let mut rig = Rig::mission(None);
    rig.tap(&[Key::Escape]);
    rig.choose(&["SAVE", "A NEW SAVE"]);
    rig.tap(&[Key::F1, Key::F5, Key::F9]);
    assert_eq!(rig.heading(), "A NEW SAVE");
    assert!(!rig.folder.path().join("saves/quick.save").exists());
}

#[test]
fn the_order_of_guns_is_set_in_the_menu_and_kept() {
    let mut rig = Rig::mission(None);
    rig.tap(&[Key::Escape]);
    rig.choose(&["SETTINGS", "GUNS", "SWAP", "PLASMA", "CHARGE"]);
    rig.run(1, 4);
    let (kept, context) =
        (rig.shell.files.home.read_settings().0.input_settings, crate::input::Context::Flying);
    let order = rig.shell.input.controls.take_command(&kept, context).gun_order;
    assert_eq!((order.swaps, order.ranks), (false, [3, 2, 1, 1, 0]));
}

#[test]
fn the_screen_is_kept_awake_only_while_a_gamepad_flies() {
    let mut rig = Rig::mission(None);
    assert!(!rig.shell.needs_screen_kept_awake());
    rig.push("left-x", &[1.0]);
    assert!(rig.shell.needs_screen_kept_awake());
    rig.push("start", &[1.0]);
    assert!(!rig.shell.needs_screen_kept_awake());
}

#[test]
fn super_key_pastes_and_types_no_letter() {
    let mut rig = Rig::mission(None);
    rig.shell.open(Screen::Naming(String::new()));
    rig.shell.input.controls.holds_super = true;
    rig.shell.type_text("v");
    rig.tap(&[Key::V]);
    assert_eq!(rig.shell.typed().unwrap().0, "");
    assert_eq!(rig.shell.input.clipboard, Some(ClipboardRequest::Paste));
}
