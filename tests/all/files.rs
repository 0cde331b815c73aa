//! The user's files, through the commands: none is lost, and their text is read as it was written.

use std::fs;
use std::process::Stdio;

use crate::support::{Folder, SHIPPED, command, cube, winze};

/// A mine whose wall is `wall.png`.
fn pictured_mine() -> String {
    cube(30.0).to_text().replace("face 4 5 6 7", "face 4 5 6 7 material=wall.png")
}

fn assert_refused_and_untouched(args: &[&str], file: &str) {
    let before = fs::read(file).unwrap();
    let run = winze(args);
    assert!(run.status != Some(0) && run.errors.contains("write over"), "{args:?}: {}", run.errors);
    assert_eq!(fs::read(file).unwrap(), before, "{args:?}");
}

#[test]
fn no_output_replaces_a_map_settings_or_scores_whatever_they_are_called() {
    let folder = Folder::new();
    let utf16 = |text: String| {
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
    };
    let contents: [Vec<u8>; 9] = [
        format!("# A note\n{}", cube(30.0).to_text()).into(),
        utf16(cube(30.0).to_text()),
        "title = Pit\nP..E".into(),
        "\u{feff}winze-mission 1\nlevel a.mine".into(),
        "name = X\nnum_levels = 1\na.rdl".into(),
        "LVLP....".into(),
        "DHF".into(),
        include_bytes!("../samples/settings-version-1.toml").into(),
        include_bytes!("../samples/scores-version-1.json").into(),
    ];
    for content in contents {
        let file = &folder.write("work", content);
        for (command, flag) in [
            ("sim", "--trace"),
            ("sim", "--wav"),
            ("sim", "--save"),
            ("shot", "--out"),
            ("play", "--trace"),
        ] {
            assert_refused_and_untouched(&[command, SHIPPED, flag, file], file);
        }
    }
}

#[cfg(unix)]
#[test]
fn no_output_replaces_a_file_that_the_command_reads_under_any_name() {
    let folder = Folder::new();
    let (mine, picture) =
        (&folder.write("a.mine", pictured_mine()), &folder.write("WALL.png", "?"));
    let level = &folder.write("broken", "not yet a mine");
    let mission = &folder.write("m.mission", "winze-mission 1\nlevel a.mine\nlevel broken");
    let (soft, hard) = (&folder.path("soft.png"), &folder.path("hard.png"));
    std::os::unix::fs::symlink(picture, soft).unwrap();
    fs::hard_link(picture, hard).unwrap();
    for out in [picture, soft, hard] {
        assert_refused_and_untouched(&["shot", mine, "--out", out], picture);
        assert_refused_and_untouched(&["edit", mine, "--trace", out], picture);
    }
    assert_refused_and_untouched(&["sim", mission, "--save", level], level);
    assert_refused_and_untouched(&["convert", mine, mine], mine);

    let before = &folder.write("game.previous", pictured_mine());
    assert_refused_and_untouched(&["sim", SHIPPED, "--save", &folder.path("game")], before);

    let both = &folder.write("both", "an old trace");
    assert_refused_and_untouched(&["sim", mine, "--trace", both, "--save", both], both);
    winze(&["sim", mine, "--seconds=1", "--trace", both, "--wav=/dev/null"]).json();
}

#[test]
fn generate_and_convert_replace_their_own_mines_but_not_one_that_has_been_edited() {
    let folder = Folder::new();
    let (file, copy) = (&folder.path("a.mine"), &folder.path("b.mine"));
    let generate = ["generate", "--sectors=12", "--out", file];
    for args in [&generate[..], &["convert", SHIPPED, file], &generate] {
        assert_eq!(winze(args).status, Some(0));
    }
    assert_refused_and_untouched(&["convert", file, file], file);
    fs::write(file, fs::read_to_string(file).unwrap().replace("sector 3", "# Mine\nsector 3"))
        .unwrap();
    assert_refused_and_untouched(&generate, file);
    assert_refused_and_untouched(&["convert", SHIPPED, file], file);
    assert_eq!(winze(&["convert", file, copy]).status, Some(0));
    assert!(fs::read_to_string(copy).unwrap().contains("# Mine\nsector 3"));
}

#[test]
fn a_closed_standard_output_does_not_cost_sim_its_save() {
    let folder = Folder::new();
    let (file, (reader, writer)) = (&folder.path("a.save"), std::io::pipe().unwrap());
    drop(reader);
    command()
        .args(["sim", "crucible", "--seconds=2", "--save", file])
        .stdout(writer)
        .status()
        .unwrap();
    let hash = |args: &[&str]| winze(args).json()["hash"].clone();
    assert_eq!(
        hash(&["sim", "--load", file, "--seconds=0"]),
        hash(&["sim", "crucible", "--seconds=2"])
    );
}

/// The trace goes to a pipe that is not read until the signal has been sent, so the run cannot end first.
#[cfg(unix)]
#[test]
fn a_signal_ends_sim_with_its_save_written() {
    use std::io::Read;
    let folder = Folder::new();
    let (room, file) = (folder.write("a.mine", cube(30.0).to_text()), &folder.path("a.save"));
    let mut sim = command();
    sim.args(["sim", &room, "--pilot=idle", "--trace=/dev/stdout", "--save", file]);
    let mut child = sim.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    crate::support::signal(&child, "TERM");
    let errors = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(errors.contains("interrupted at tick"), "{errors}");
    assert_eq!(winze(&["sim", "--load", file, "--seconds=0"]).json()["title"], "Test");
}

#[test]
fn a_picture_that_is_too_large_is_refused_before_play_in_plain_words() {
    let folder = Folder::new();
    // If the autopilot played first, this robot would be found missing.
    let args = [
        "shot",
        SHIPPED,
        "--size=16384x16384",
        "--birds-eye",
        "--select=9999",
        "--out",
        &folder.path("a.png"),
    ];
    let run = winze(&args);
    assert_eq!((run.status, run.errors.lines().count()), (Some(1), 1), "{}", run.errors);
    assert!(run.errors.contains("16384x16384 is too large"), "{}", run.errors);
}

#[test]
fn a_title_from_windows_keeps_its_quotes_through_convert_and_a_tab_is_a_space() {
    let folder = Folder::new();
    let (before, after) =
        cube(30.0).to_text().split_once("Test").map(|(a, b)| (a.to_owned(), b.to_owned())).unwrap();
    let file = folder.write(
        "a.mine",
        [before.as_bytes(), b"Ann\x92s\t\x93Cr\xe8me\x94 \x96 \x809", after.as_bytes()].concat(),
    );
    assert_eq!(winze(&["convert", &file, &folder.path("b.mine")]).status, Some(0));
    for file in [file, folder.path("b.mine")] {
        assert_eq!(winze(&["sim", &file, "--seconds=0"]).json()["title"], "Ann’s “Crème” – €9");
    }
}

#[test]
fn a_mission_finds_its_levels_in_any_case_form_code_page_and_quotes() {
    for (file, listed) in [
        ("Ann’s.mine", &b"Ann\x92s.mine"[..]),
        ("Île.mine", "île.MINE".as_bytes()),
        ("I\u{302}le.mine", "Île.mine".as_bytes()),
        ("Шахта й.mine", "\"ШАХТА И\u{306}.mine\"".as_bytes()),
        ("Pit #3.mine", b"\"Pit #3.mine\""),
    ] {
        let folder = Folder::new();
        folder.write(file, cube(30.0).to_text());
        for (name, head) in [
            ("m.mission", "winze-mission 1\r\nlevel "),
            ("m.txt", "# Mine\nwinze-mission 1\nlevel "),
            ("m.msn", "num_levels = 1\n"),
        ] {
            let list = folder.write(name, [head.as_bytes(), listed].concat());
            let run = winze(&["sim", &list, "--seconds=0", "--level", &file.to_uppercase()]);
            assert_eq!(run.json()["title"], "Test", "{file} in {name}");
        }
    }
}

#[test]
fn what_is_ignored_gets_a_warning_and_the_command_still_runs() {
    let folder = Folder::new();
    folder.write("a.mine", cube(30.0).to_text());
    let list = &folder.write("m.msn", "num_levels = 2\na.mine\nnum_secrets = 1\na.mine,9");
    let (picture, elsewhere) = (&folder.path("a.jpg"), Folder::new());
    let pictured = &folder.write("b.mine", pictured_mine());
    folder.write("wall.png", "mine");
    elsewhere.write("wall.png", "another");
    for (args, warning) in [
        (&["sim", "crucible", "--seconds=0", "--no-flock"][..], "warning: --no-flock is ignored"),
        (&["sim", list, "--seconds=0"], "m.msn: line 1: num_levels is 2, but"),
        (&["convert", pictured, &elsewhere.path("b.mine")], "wall.png is another file"),
        (&["check", list], "m.msn: line 4: the secret level a.mine needs"),
        (
            &["shot", "crucible", "--size=8x8", "--quality=low", "--out", picture],
            "a.jpg is written as PNG",
        ),
    ] {
        let run = winze(args);
        assert!(run.status == Some(0) && (run.out + &run.errors).contains(warning), "{args:?}");
    }
    assert_eq!(winze(&["sim", &folder.path("a.mine"), "--seconds=0", "--no-flock"]).errors, "");
}
