use winze_sim::Mode;
use winze_sim::game::PilotKind;

use super::*;

#[test]
fn a_won_level_leads_to_the_next_that_can_be_played_with_weapons_ships_and_score() {
    let mut rig = Rig::mission(None);
    assert_eq!(rig.title(), "First");
    rig.hold(&[Key::RightButton, Key::W]);
    rig.run(9, 60);
    let left_with = rig.game().mine().unwrap().players[0].carry_over();
    assert!(left_with.score > 0 && left_with.inventory.missiles[0] < 4);
    assert_eq!(rig.best(), Some(left_with.score));
    rig.choose(&["NEXT MINE"]);
    assert_eq!((rig.title(), rig.shell.is_playing()), ("Second", true));
    assert_eq!(rig.game().mine().unwrap().players[0].carry_over(), left_with);
    assert!(rig.shell.notices.shown().unwrap().text.contains("lost.rdl"));
}

#[test]
fn after_death_enter_starts_the_same_level_afresh() {
    let mut rig = Rig::mission(Some(RobotKind::Heavy));
    let fresh = rig.game().hash();
    rig.run(200, 8);
    assert_eq!(rig.heading(), "NO SHIPS LEFT");
    assert!(
        rig.shell.cues.iter().any(|cue| cue.sound == winze_scene::assets::Sound::Explosion.into())
    );
    rig.tap(&[Key::Enter]);
    assert_eq!((rig.game().hash(), rig.shell.is_playing()), (fresh, true));
}

/// The hands move every half second, which at each of the rates is both a frame and a tick.
#[test]
fn the_same_commands_give_the_same_hash_at_30_60_and_240_frames_a_second() {
    let hash = |mut rig: Rig, frames_a_second: u32| {
        let mut rng = winze_world::math::Rng::new(1, 0);
        rig.shell.advance(TICK / 8.0).unwrap();
        for _ in 0..12 {
            [Key::A, Key::D, Key::S, Key::Up, Key::Q, Key::LeftButton]
                .into_iter()
                .for_each(|key| rig.shell.key(key, rng.chance(0.5)));
            rig.shell.move_mouse(rng.in_cube().truncate() * 200.0);
            rig.push("left-x", &[rng.between(-1.0, 1.0)]);
            for _ in 0..frames_a_second / 2 {
                rig.shell.advance(1.0 / frames_a_second as f32).unwrap();
                rig.shell.compose();
            }
        }
        assert_eq!(rig.game().tick(), 6 * 64);
        rig.game().hash()
    };
    for start in [|| Rig::mission(Some(RobotKind::Gunner)), Rig::duel] {
        assert_eq!([hash(start(), 30), hash(start(), 240)], [hash(start(), 60); 2]);
    }
}

#[test]
fn the_mouse_turns_the_very_next_frame_and_the_next_tick_does_not_jump() {
    let mut rig = Rig::mission(None);
    rig.shell.move_mouse(Vec2::new(100.0, 0.0));
    let at_once = rig.looking();
    assert!(at_once.x > 0.1 && rig.game().tick() == 0);
    rig.shell.advance(TICK * 1.1).unwrap();
    assert!(rig.looking().abs_diff_eq(at_once, 1e-5));
}

#[test]
fn losing_the_focus_pauses_lets_go_of_keys_and_draws_no_more() {
    let mut rig = Rig::mission(None);
    rig.hold(&[Key::W]);
    rig.shell.focus(false);
    rig.run(20, 60);
    assert_eq!(
        (rig.game().tick(), rig.heading().as_str(), rig.shell.next_frame()),
        (0, "PAUSED", None)
    );
    rig.shell.focus(true);
    rig.tap(&[Key::Escape]);
    rig.run(1, 64);
    assert_eq!(
        (rig.game().tick(), rig.game().mine().unwrap().players[0].ship.body.place.at),
        (64, Vec3::ZERO)
    );
}

#[test]
fn no_inspecting_key_does_anything_in_ordinary_play() {
    let after = |keys: &[Key]| {
        let mut rig = Rig::mission(Some(RobotKind::Gunner));
        rig.tap(keys);
        rig.run(2, 64);
        rig.shell.notices = Default::default();
        let strokes = rig.shell.compose().overlay.len();
        (
            rig.game().hash(),
            rig.game().is_aided(),
            strokes,
            rig.shell.activity.play().unwrap().inspector.shown,
        )
    };
    assert_eq!(
        after(&[Key::P, Key::M, Key::N, Key::C, Key::L, Key::LeftBracket, Key::Digit2]),
        after(&[])
    );
}

#[test]
fn the_birds_eye_stops_steps_and_slows_play_and_makes_the_run_aided() {
    let mut rig = Rig::mission(Some(RobotKind::Gunner));
    rig.use_birds_eye();
    let ticks = [&[][..], &[Key::N, Key::N], &[Key::P], &[Key::M], &[Key::Space]].map(|keys| {
        let before = rig.game().tick();
        rig.tap(keys);
        rig.run(1, 64);
        rig.game().tick() - before
    });
    assert_eq!((ticks, rig.game().is_aided()), ([0, 2, 64, 12, 64], true));
}

#[test]
fn the_birds_eye_says_that_it_costs_the_record_before_it_does_and_not_after() {
    let mut rig = Rig::mission(None);
    rig.tap(&[Key::Space, Key::Space]);
    assert!(rig.shell.page().unwrap().preface.contains("cannot set a record"));
    rig.tap(&[Key::Escape]);
    assert!(rig.shell.is_playing() && !rig.game().is_aided());
    rig.use_birds_eye();
    rig.tap(&[Key::Space, Key::Space]);
    assert_eq!(rig.shell.activity.play().unwrap().context(), crate::input::Context::BirdsEye);
    assert!(rig.shell.is_playing() && rig.game().is_aided());
}

#[test]
fn the_guide_stays_on_after_continue_and_in_the_next_mine() {
    let mut rig = Rig::mission(None);
    rig.tap(&[Key::G, Key::Escape]);
    rig.choose(&["QUIT TO", "CONTINUE"]);
    assert!(rig.shell.activity.play().unwrap().guide.is_on);
    rig.tap(&[Key::Escape]);
    rig.choose(&["SKIP", "SKIP"]);
    assert!(rig.title() == "Second" && rig.shell.activity.play().unwrap().guide.is_on);
}

pub(super) fn win_round(rig: &mut Rig) {
    rig.hold(&[Key::LeftButton]);
    while rig.shell.is_playing() {
        let duel = rig.game().duel().unwrap();
        let off = duel
            .soldier(0)
            .stance
            .forward()
            .angle_to(duel.soldier(1).stance.at - duel.soldier(0).stance.at);
        rig.shell.move_mouse(Vec2::X * off * 500.0);
        rig.shell.advance(TICK).unwrap();
    }
    assert_eq!(rig.game().outcome(), Some(Outcome::Won));
    rig.tap(&[Key::LeftButton, Key::Digit1]);
    rig.run(1, 8);
}

fn round_and_points(rig: &Rig) -> (u32, [u32; 4]) {
    rig.game().duel().map(|duel| (duel.round, duel.players[0].standing.points.0)).unwrap()
}

#[test]
fn a_point_is_spent_by_digit_arrows_mouse_or_pad_and_never_by_a_stray_press() {
    let mut rig = Rig::duel();
    win_round(&mut rig);
    rig.tap(&[Key::LeftButton, Key::Enter, Key::Backspace, Key::Digit5]);
    assert_eq!(round_and_points(&rig), (1, [0; 4]));
    rig.tap(&[Key::Digit3]);
    assert_eq!(rig.game().duel().unwrap().soldier(0).health, 114.0);

    win_round(&mut rig);
    rig.tap(&[Key::Right, Key::Right, Key::Enter]);
    win_round(&mut rig);
    rig.shell.point_at(Vec2::new(390.0, 380.0));
    rig.tap(&[Key::LeftButton]);
    win_round(&mut rig);
    rig.push("dpad-left", &[1.0, 0.0, 1.0, 0.0]);
    rig.push("a", &[1.0, 0.0]);
    assert_eq!(round_and_points(&rig), (5, [1; 4]));
}

#[test]
fn death_ends_the_run_and_the_best_round_is_kept_unless_the_birds_eye_was_used() {
    let mut rig = Rig::duel();
    win_round(&mut rig);
    rig.tap(&[Key::Digit1]);
    rig.run(200, 8);
    assert_eq!((rig.game().outcome(), rig.best()), (Some(Outcome::Lost), Some(2)));

    rig.tap(&[Key::Enter]);
    rig.use_birds_eye();
    rig.tap(&[Key::Space]);
    assert_eq!(round_and_points(&rig), (1, [0; 4]));
    for _ in 0..3 {
        win_round(&mut rig);
        rig.tap(&[Key::Digit1]);
    }
    assert_eq!(rig.best(), Some(2));
}

#[test]
fn the_automap_stops_play_is_no_aid_and_recentres() {
    let mut rig = Rig::mission(Some(RobotKind::Gunner));
    let eye = |rig: &mut Rig| rig.shell.compose().camera.place.at;
    rig.tap(&[Key::Tab]);
    let centred = eye(&mut rig);
    rig.hold(&[Key::D]);
    rig.run(1, 60);
    assert!(eye(&mut rig).distance(centred) > 50.0);
    rig.tap(&[Key::D, Key::C]);
    assert_eq!((eye(&mut rig), rig.game().tick(), rig.game().is_aided()), (centred, 0, false));
    rig.tap(&[Key::Tab]);
    rig.run(1, 64);
    assert_eq!(rig.game().tick(), 64);
}

#[test]
fn the_guide_lays_a_trail_to_the_exit_and_the_rear_view_looks_back_while_held() {
    let mut rig = Rig::mission(None);
    rig.hold(&[Key::G, Key::B]);
    assert!(rig.looking().z > 0.99);
    // A job finds the way.
    let has_trail = |_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        rig.shell.compose();
        let trail = &rig.shell.activity.play().unwrap().viewer_state.scene.trail;
        trail.last().is_some_and(|end| end.at.z < -15.0)
    };
    assert!((0..3000).any(has_trail));
    rig.shell.key(Key::B, false);
    assert!(rig.looking().z < -0.99);
}

/// Every exit is straight ahead, and the first level's is a secret one. The secret level is saved
/// and loaded, so the mine that waits must be in the save.
#[test]
fn a_secret_exit_leads_to_the_secret_level_and_then_onward_or_back() {
    for (way_back, after) in [("", "Second"), ("secret-return 0 0 0 5\n", "First")] {
        let first =
            level("First", None).replace("trigger 0 exit", "trigger 0 secret-exit") + way_back;
        let list = "num_levels = 2\na.mine\nb.mine\nnum_secrets = 1\ns.mine,1";
        let (second, secret) = (level("Second", None), level("Secret", None));
        let mut rig = Rig::with(
            &[("m.msn", list), ("a.mine", &first), ("b.mine", &second), ("s.mine", &secret)],
            Rules::default(),
        );
        for title in ["Secret", after] {
            rig.hold(&[Key::W]);
            rig.run(9, 60);
            rig.tap(&[Key::Enter, Key::F5, Key::F9]);
            assert_eq!((rig.title(), rig.shell.is_playing()), (title, true));
        }
        if after == "First" {
            assert!(rig.game().mine().unwrap().players[0].score > 0);
            rig.tap(&[Key::Escape]);
            rig.choose(&["RESTART", "RESTART"]);
            assert_eq!(rig.game().mine().unwrap().players[0].score, 0);
        }
    }
}

#[test]
fn with_comfort_off_the_view_is_the_ships_own() {
    let mut rig = Rig::mission(None);
    rig.hold(&[Key::Left]);
    (0..40).for_each(|_| rig.shell.advance(TICK).unwrap());
    let level_and_still = |rig: &mut Rig| {
        let camera = rig.shell.compose().camera;
        ((camera.orientation * Vec3::X).y.abs() < 1e-5, camera.place.at.length() < 1e-3)
    };
    assert_eq!(level_and_still(&mut rig), (false, false));
    (rig.shell.settings.comfort.bank, rig.shell.settings.comfort.bob) = (0.0, 0.0);
    assert_eq!(level_and_still(&mut rig), (true, true));
}

#[test]
fn with_auto_level_off_a_roll_stays() {
    let roll = |auto_level| {
        let mut rig = Rig::mission(None);
        rig.shell.settings.input_settings.auto_level = auto_level;
        rig.hold(&[Key::Q]);
        (0..12).for_each(|_| rig.shell.advance(TICK).unwrap());
        rig.shell.key(Key::Q, false);
        rig.run(2, 64);
        let before = rig.game().mine().unwrap().players[0].ship.orientation;
        rig.hold(&[Key::W]);
        (0..30).for_each(|_| rig.shell.advance(TICK).unwrap());
        rig.game().mine().unwrap().players[0].ship.orientation.angle_between(before)
    };
    assert!(roll(0.0) < 0.01 && roll(1.0) > 0.1);
}

#[test]
fn a_robot_that_spots_the_ship_is_captioned_with_where_it_is() {
    let mut rig = Rig::mission(Some(RobotKind::Gunner));
    rig.tap(&[Key::LeftButton]);
    rig.run(6, 16);
    let threat =
        rig.shell.cues.iter().filter_map(|cue| cue.caption).find(|caption| caption.is_threat);
    assert!(threat.unwrap().from.z < -5.0);
    let without = rig.shell.compose().overlay.len();
    rig.shell.settings.captions = true;
    assert!(rig.shell.compose().overlay.len() > without);
}

#[test]
fn a_saved_dogfight_goes_on_against_its_bots_and_ends_with_the_standings() {
    let mut rig = Rig::with(&[], Rules::default());
    let rules = Rules { time_limit: 2, ..Rules::default().in_mode(Mode::Dogfight, 3) };
    let mut dogfight =
        Playthrough::start(Mission::of_text("a.mine", level("Pit", None), None), None, rules)
            .unwrap();
    dogfight.game = dogfight.game.flown_by(PilotKind::Auto);
    let file = rig.folder.path().join("a.save");
    crate::app::saves::write(&file, &dogfight, Default::default()).unwrap();
    rig.shell.open_file(&file);
    rig.settle();
    assert_eq!([0, 1].map(|player| rig.game().pilot_kind(player)), [None, Some(PilotKind::Auto)]);
    rig.run(5, 8);
    let page = rig.shell.page().unwrap();
    assert!(
        ["YOU", "PLAYER 2", "PLAYER 3"]
            .iter()
            .all(|name| page.rows.iter().any(|row| row.label == *name))
    );
    rig.choose(&["PLAY AGAIN"]);
    assert_eq!(
        (rig.game().tick(), rig.game().rules(), rig.game().pilot_kind(2)),
        (0, rules, Some(PilotKind::Auto))
    );
}
