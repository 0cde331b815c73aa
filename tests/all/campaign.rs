//! The shipped and the generated mines, played by the autopilot.

use serde_json::json;

use crate::pictures::Picture;
use crate::support::{self, Folder, MapName, cube, shipped, winze};

#[test]
fn campaign_mines_warn_only_of_their_known_landmarks() {
    assert_eq!(shipped("mine").len(), 9);
    for name in shipped("mine") {
        let report = winze(&["check", "--json", &name]).json();
        assert!((200..=900).contains(&report["sectors"].as_u64().unwrap()), "{report}");
        // These landmarks block a portal inside a room, and the ship flies round them.
        let landmark_count = match name.as_str() {
            "fourfold" => 4,
            "long-fall" => 2,
            "blind-drift" | "roundhouse" => 1,
            _ => 0,
        };
        let problems = report["problems"].as_array().unwrap();
        let kinds = Vec::from_iter(problems.iter().map(|problem| problem["kind"].clone()));
        assert_eq!(kinds, vec![json!("narrow-portal"); landmark_count], "{name}");
        assert_eq!(report["overlapping"] != 0, name == "fourfold", "{name}");
    }
}

#[test]
fn the_campaign_is_a_mission_file_that_lists_them_in_order() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/maps/campaign.mission");
    let played = winze(&["sim", file, "--all-levels", "--invulnerable"]).lines();
    let titles: Vec<String> =
        shipped("mine").iter().map(|name| MapName::of(name).load().map().title().into()).collect();
    assert!(
        played
            .iter()
            .map(|level| (level["title"].as_str(), level["outcome"].as_str()))
            .eq(titles.iter().map(|title| (Some(&title[..]), Some("won"))))
    );
}

#[test]
fn even_the_dark_mine_is_not_lost_in_black() {
    for seconds in (10..120).step_by(20) {
        let args = ["--invulnerable".into(), "--quality=low".into(), format!("--after={seconds}")];
        let grey =
            Picture::take(&MapName::of("long-fall"), "vulkan", [160, 90], &args).median_grey();
        assert!(grey > 20, "{grey} after {seconds} s");
    }
}

#[test]
fn generated_mines_of_mixed_sizes_are_all_won() {
    let folder = Folder::new();
    let file = folder.path("generated.mine");
    let is_lost = |&seed: &usize| {
        let sectors = [20, 45, 80, 130, 200, 300, 450, 700, 1000, 1600][seed % 10] + seed / 10;
        assert_eq!(
            winze(&[
                "generate",
                &format!("--seed={seed}"),
                &format!("--sectors={sectors}"),
                "--out",
                &file
            ])
            .status,
            Some(0)
        );
        winze(&["sim", &file, "--invulnerable"]).json()["outcome"] != "won"
    };
    let seeds = if std::env::var_os("WINZE_LONG").is_some() { 200 } else { 20 };
    assert_eq!((0..seeds).filter(is_lost).collect::<Vec<_>>(), [0; 0]);
}

#[test]
fn a_png_beside_a_map_is_drawn_in_its_own_colours_and_travels_in_a_save() {
    let folder = Folder::new();
    let text = cube(20.0).to_text().replace("face 4 5 6 7", "face 4 5 6 7 material=Flag.png")
        + "lamp 0 0 0 0 ffffff\n";
    let map = folder.write("flag.mine", text);
    assert!(winze(&["check", &map]).out.contains("the picture Flag.png is not beside the map"));

    let flag = folder.write("flag.png", support::flag());
    let picture = Picture::take(&MapName::of(&map), "vulkan", [40, 40], &["--sector=0".into()]);
    let ([red, green, _], [low_red, low_green, _]) =
        (picture.pixels[10 * 40 + 20], picture.pixels[30 * 40 + 20]);
    assert!(red / 2 > green && low_green / 2 > low_red, "{red} {green}, {low_red} {low_green}");
    winze(&["sim", &map, "--seconds=1", "--save", &folder.path("a.save")]).json();
    std::fs::remove_file(flag).unwrap();
    winze(&[
        "sim",
        "--load",
        &folder.path("a.save"),
        "--seconds=1",
        "--save",
        &folder.path("b.save"),
    ])
    .json();
    let (save, mut text) = (std::fs::read(folder.path("b.save")).unwrap(), String::new());
    let packed = save.splitn(2, |&byte| byte == b'\n').nth(1).unwrap();
    std::io::Read::read_to_string(&mut flate2::read::GzDecoder::new(packed), &mut text).unwrap();
    assert!(text.contains(r#"{"name":"Flag.png","png":"iVBOR"#));
}

#[test]
fn a_mission_reaches_nothing_outside_its_folder_and_prints_no_control_code() {
    let folder = Folder::new();
    folder.write("outside.mine", cube(20.0).to_text());
    std::fs::create_dir(folder.path("in")).unwrap();
    for (name, text) in [
        ("in/a.mission", "winze-mission 1\nlevel ../outside.mine\u{1b}[2J"),
        ("in/a.msn", "num_levels = 2\n../outside.mine\n\u{1b}[2J.rdl"),
    ] {
        let checked = winze(&["check", &folder.write(name, text)]);
        assert!(
            checked.status == Some(1)
                && !checked.out.contains("1 sector")
                && !(checked.out + &checked.errors).contains('\u{1b}')
        );
    }
}

#[test]
fn the_help_has_examples_and_shells_get_completions() {
    assert!(winze(&["--help"]).out.contains("winze generate --seed 7"));
    assert!(winze(&["completions", "bash"]).out.contains("--birds-eye"));
}
