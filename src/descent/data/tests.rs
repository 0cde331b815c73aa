//! The readers, on files that are written byte by byte.

use glam::{Vec2, vec3};
use winze_map::Extras;
use winze_map::descent::{Drop, Gun, TextureTraits};

use super::super::testing::shorts;
use super::testing::{self, BLUE, GREEN, RED, WAVE};
use super::*;

fn all_editions() -> [(Edition, testing::Files); 3] {
    [
        (Edition::Descent1, testing::descent_1()),
        (Edition::Descent2, testing::descent_2()),
        (Edition::Shareware, testing::shareware()),
    ]
}

fn extras(files: &[(&str, Vec<u8>)]) -> Extras {
    Extras(files.iter().map(|(name, bytes)| ((*name).into(), bytes[..].into())).collect())
}

#[test]
fn each_editions_files_give_the_same_pictures_model_figures_and_sound() {
    for (edition, files) in all_editions() {
        let data = testing::read(edition, &files);
        assert_eq!(data.problems, [""; 0]);
        let pixels = |texture| data.texture_bitmap(texture).unwrap().pixels.clone();
        assert!(
            pixels(1) == [RED; 4096]
                && pixels(3) == [BLUE; 4096]
                && data.texture_bitmap(0).is_none()
        );
        assert_eq!([0, 63, 4095].map(|at| pixels(2)[at]), [GREEN, HOLE, CUT]);
        assert_eq!(data.palette.as_ref().unwrap().0[usize::from(GREEN)], [0, 255, 0]);

        let (robot, figures) = (data.robot(4).unwrap(), data.figures(edition));
        let model = data.model(robot.model.unwrap()).unwrap();
        let [body, arm] = &model.polygons[..] else { panic!("{edition:?}: {model:?}") };
        assert_eq!(body.corners[0], (vec3(0.0, 1.0, 0.0), Vec2::Y), "{edition:?}");
        assert_eq!(
            (data.skin_frames(model, 0).unwrap().bitmaps, arm.paint),
            (vec![1], Paint::Colour(31))
        );
        let tips =
            data.poses(robot, model).map(|pose| model.posed(&pose, arm.part, arm.corners[2].0));
        assert!(
            tips[0] == vec3(0.0, 0.0, -4.0) && tips[1].abs_diff_eq(vec3(1.0, 0.0, -3.0), 1e-5),
            "{tips:?}"
        );

        let [own] = figures.robots[..] else { panic!("{edition:?}: {figures:?}") };
        assert_eq!(
            (own.id, own.strength, own.score, own.speed, own.radius),
            (4, 120.0, 700, 30.0, Some(6.0))
        );
        assert_eq!(own.gun, Some(Gun { damage: 9.0, speed: 30.0, explodes: false, homes: false }));
        assert_eq!(
            (own.drops, &figures.reactor_radii[..]),
            (Drop::new(false, 2, 2, 16), &[Some(6.0)][..])
        );
        let traits = [2, 3].map(|texture| figures.traits(texture).unwrap() - TextureTraits::KNOWN);
        assert_eq!(traits, [TextureTraits::HOLES | TextureTraits::CUTS, TextureTraits::HARMS]);

        let sample = data.sample(data.weapons[0].firing_sound.unwrap()).unwrap();
        // The packed values are 11, 41, 104, 240, 533 and -98, over 256.
        let (rate, values) = match edition {
            Edition::Shareware => (11_025, &[128, 128, 128, 128, 130, 127][..]),
            Edition::Descent1 => (11_025, &WAVE[..]),
            _ => (22_050, &WAVE[..]),
        };
        assert_eq!((sample.rate, &sample.values[..]), (rate, values));
    }
}

#[test]
fn a_missions_files_replace_pictures_sounds_robots_and_models_and_add_robots() {
    let own = [
        ("m.ham", testing::mission_ham()),
        ("a.pog", testing::pog(1, testing::plain("", GREEN))),
        ("a.hxm", testing::hxm()),
    ];
    let data = testing::read(Edition::Descent2, &testing::descent_2())
        .with(&extras(&own), Edition::Descent2);
    assert_eq!((data.problems.len(), data.texture_bitmap(1).unwrap().pixels[0]), (0, GREEN));
    assert_eq!(data.skin_frames(data.model(0).unwrap(), 0).unwrap().bitmaps, [3]);
    let robots = data.figures(Edition::Descent2).robots.into_iter();
    let robots = Vec::from_iter(
        robots.map(|own| (own.id, own.strength, own.radius.unwrap(), own.gun.unwrap().damage)),
    );
    assert_eq!(robots, [(4, 300.0, 9.0, 9.0), (66, 50.0, 2.0, 25.0)]);

    let by_name =
        testing::pig(&[testing::plain("unknown", RED), testing::plain("blue", GREEN)], &[7, 7], 2);
    let data = testing::read(Edition::Descent1, &testing::descent_1())
        .with(&extras(&[("a.dtx", by_name)]), Edition::Descent1);
    assert_eq!([1, 3].map(|texture| data.texture_bitmap(texture).unwrap().pixels[0]), [RED, GREEN]);
    assert_eq!(data.sample(13).unwrap().values, [7, 7]);
    assert_eq!(
        data.problems,
        ["a.dtx: 1 of its replacements are left out: the game's data has no \"unknown\""]
    );
}

#[test]
fn replacements_for_another_edition_give_their_figures_and_not_their_pictures() {
    let own =
        extras(&[("a.pog", testing::pog(1, testing::plain("", GREEN))), ("a.hxm", testing::hxm())]);
    let data = testing::read(Edition::Descent2, &testing::descent_2()).with(&own, Edition::Demo);
    assert_eq!(
        data.problems,
        [
            "a.pog: is left out: it was made for another edition of the game's data",
            "a.hxm: its models are left out: they were made for another edition of the game's data"
        ]
    );
    let robot = data.figures(Edition::Demo).robots[0];
    assert_eq!(
        (data.texture_bitmap(1).unwrap().pixels[0], robot.strength, robot.radius),
        (RED, 300.0, Some(6.0))
    );
}

#[test]
fn a_damaged_picture_or_model_is_named_and_the_rest_is_kept() {
    let mut files = testing::descent_2();
    files[1].1.pop();
    let call = files[2].1.windows(4).position(|own| own == shorts(&[6, 1])).unwrap();
    files[2].1[call + 16] = 0;
    let data = testing::read(Edition::Descent2, &files);
    assert!(
        data.problems[0].starts_with("groupa.pig: byte ") && data.problems[0].contains("cut short")
    );
    assert!(
        data.problems[1].starts_with("descent2.ham: byte ")
            && data.problems[1].contains("runs in a ring")
    );
    assert!(
        data.texture_bitmap(1).is_some()
            && data.texture_bitmap(3).is_none()
            && data.sample(13).is_some()
    );
    assert_eq!(data.figures(Edition::Descent2).robots[0].radius, None);
}

#[test]
fn reports_replacements_past_the_record_limit() {
    let pog = extras(&[("a.pog", testing::pog(9000, testing::plain("", GREEN)))]);
    assert_eq!(
        GameData::default().with(&pog, Edition::Descent2).problems,
        ["a.pog: 1 of its records are left out: index 9000 is outside the limit of 0..8192"]
    );
}

#[test]
fn reports_table_lines_and_tokens_past_their_limits() {
    for (text, expected) in [
        ("\n".repeat(8192), &[][..]),
        (
            "\n".repeat(8192) + "$robot",
            &["bitmaps.bin: the lines past the limit of 8192 are left out"][..],
        ),
        (
            "x ".repeat(201),
            &["bitmaps.bin: line 1: the tokens past the limit of 200 are left out"][..],
        ),
    ] {
        let mut data = GameData::default();
        data.read_text_table(&text, false, |_| None);
        assert_eq!(data.problems, expected);
    }
}
