use winze_sim::Flocking;

use super::*;
use crate::input::{Action, Device, Input, Key, Response};

const SAMPLE: &str = include_str!("../../tests/samples/settings-version-1.toml");

#[test]
fn a_version_1_file_opens_whole() {
    let (settings, problems) = Settings::from_text(SAMPLE);
    assert_eq!(problems, [""; 0]);
    let Settings { input_settings, display, comfort, rules, .. } = &settings;
    assert_eq!((rules.difficulty, rules.flocking, settings.lessons), (3, Flocking::All, false));
    assert_eq!(
        (input_settings.sensitivity, input_settings.invert_pitch, comfort.bob),
        (1.35, true, 0.0)
    );
    assert_eq!(
        (display.fov, display.quality, settings.volumes.voices),
        (85.0, Some(Quality::Medium), 0.5)
    );
    let flare = input_settings.bindings.slots(Action::Flare, Device::Keyboard);
    assert_eq!(flare, &[Some(Input::Key(Key::V)), Some(Input::Key(Key::BackButton))]);
    let forward = input_settings.bindings.slots(Action::Forward, Device::Pad);
    assert_eq!(forward[1].as_ref().unwrap().to_string(), "TWCS Throttle: axis-2*");
    let axis = input_settings.responses.of(&"TWCS Throttle: axis-2".parse().unwrap());
    assert_eq!(axis, Response { dead_zone: 0.0, curve: 1.5, inverted: true });
}

#[test]
fn every_option_is_read_back_as_it_was_written() {
    let mut settings = Settings::from_text(SAMPLE).0;
    for option in OPTIONS {
        let (before, text) = (settings.clone(), settings.to_text());
        option.step(&mut settings, 1);
        if let SettingValue::Text(text, _) = option.value {
            text(&mut settings).push_str("é \"#\\");
        } else if settings == before {
            option.step(&mut settings, -1);
        }
        assert_ne!(settings, before, "{}", option.key);
        let (read, problems) = Settings::from_text(&settings.amend(&before, &text).unwrap());
        assert_eq!((read.to_text(), problems), (settings.to_text(), vec![]));
    }
}

#[test]
fn a_bad_value_is_named_with_its_line_and_costs_nothing_else() {
    for (line, cause) in [
        ("bank = 7", "comfort.bank is 7: expected a number from 0 to 1"),
        ("bank = nan", "comfort.bank is nan"),
        ("bank = \"0,5\"", "comfort.bank is \"0,5\""),
        ("bank = 0,5", "`bank = 0,5` is ignored"),
        ("bank = [0.5,", "`bank = [0.5,` is ignored"),
        ("bank = \"", "is ignored"),
        ("bob = 1", "`bob = 1` is ignored"),
        ("BOB = 1", "given twice"),
        ("bnak = 0.5", "comfort.bnak is not a setting"),
        ("vsync = false", "belongs under [display]"),
        ("captions = 3", "expected true or false"),
    ] {
        let (settings, problems) =
            Settings::from_text(&format!("[comfort]\nbob = 0.25\n{line}\nshake = 0.5\n"));
        let comfort = Comfort { bob: 0.25, shake: 0.5, ..Comfort::FULL };
        assert_eq!(settings, Settings { comfort, ..Settings::default() }, "{line}");
        assert!(
            matches!(&problems[..], [one] if one.starts_with("line 3: ") && one.contains(cause)),
            "{problems:?}"
        );
    }
}

#[test]
fn a_bad_binding_is_named_and_the_usual_one_stays() {
    let text = "[keys]\nfire = [\"q\", \"nokey\"]\nflare = [\"a\", \"b\", \"c\"]\n[pad]\nfire = \"left-x\"";
    let (settings, problems) = Settings::from_text(text);
    assert_eq!((settings, problems.len()), (Settings::default(), 3));
    assert!(problems[0].contains("no key is called \"nokey\""), "{problems:?}");
}

#[test]
fn a_change_leaves_comments_bad_values_and_broken_lines_as_they_were() {
    let text = "# mine\n[Comfort]\nBob = 0.2 # gentle\nbank = 9\noops oops\nfrom-the-future = 1\n";
    let before = Settings::from_text(text).0;
    let mut settings = before.clone();
    (settings.comfort.bob, settings.display.vsync) = (0.3, false);
    let expected = text.replace("0.2", "0.3") + "\n[display]\nvsync = false\n";
    assert_eq!(settings.amend(&before, text).unwrap(), expected);
}

#[test]
fn a_version_2_file_opens_whole() {
    let (settings, problems) =
        Settings::from_text(include_str!("../../tests/samples/settings-version-2.toml"));
    let guns = winze_sim::GunOrder { swaps: false, ranks: [0, 5, 3, 1, 2] };
    assert_eq!((settings.input_settings.gun_order, problems), (guns, vec![]));
    assert_eq!((settings.input_settings.sensitivity, settings.display.low_latency), (7.5, true));
}

#[test]
fn a_sensitivity_that_was_set_while_x11_counted_twice_is_doubled_there_once() {
    let migrated = |text: &str, is_x11| {
        let before = Settings::from_text(text).0;
        let mut settings = before.clone();
        settings.migrate(is_x11);
        settings.amend(&before, text).unwrap()
    };
    let text = "version = 1 # mine\n[steering]\nmouse-sensitivity = 1.35\n";
    let once = migrated(text, true);
    assert_eq!(once, "version = 2 # mine\n[steering]\nmouse-sensitivity = 2.7\n");
    assert_eq!(migrated(&once, true), once);
    assert_eq!(migrated(text, false), once.replace("2.7", "1.35"));
}
