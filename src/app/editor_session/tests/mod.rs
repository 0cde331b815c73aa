mod fixture;
mod interleaving;
mod recovery;
mod saving;

use std::fs;
use std::time::SystemTime;

use egui::{Key, Modifiers};
use winze_editor::Document;

use super::*;

const SAVE: (Modifiers, Key) = (Modifiers::COMMAND, Key::S);
const CLOSE: (Modifiers, Key) = (Modifiers::COMMAND, Key::Q);
const UNDO: (Modifiers, Key) = (Modifiers::COMMAND, Key::Z);
const REDO: (Modifiers, Key) = (Modifiers::COMMAND, Key::Y);
const DIG: (Modifiers, Key) = (Modifiers::NONE, Key::E);
const ENTER: (Modifiers, Key) = (Modifiers::NONE, Key::Enter);
const SAMPLE: &str = include_str!("../../../../tests/samples/version-1.mine");

/// A user's folder, and in it the path of a mine that is not there yet.
fn folder() -> (tempfile::TempDir, Home, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let (home, file) = (Home::in_folder(folder.path()), folder.path().join("a.mine"));
    (folder, home, file)
}

fn sectors(session: &EditorSession) -> usize {
    session.editor.document.map().unwrap().sector_count()
}

/// Changes the title, and lets the draft be written.
fn retitle(session: &mut EditorSession, title: &str) {
    let map =
        winze_map::Map { title: title.into(), ..session.editor.document.map().unwrap().clone() };
    session.editor.document.replace(&Level::new(map, "").unwrap(), "test edit").unwrap();
    session.keep_copy();
}

fn title(session: &EditorSession) -> &str {
    session.editor.document.map().unwrap().title()
}

fn press(session: &mut EditorSession, keys: &[(Modifiers, Key)]) -> Option<EditorRequest> {
    let events = keys.iter().flat_map(|&(modifiers, key)| {
        [true, false].map(|pressed| egui::Event::Key {
            key,
            physical_key: Some(key),
            pressed,
            repeat: false,
            modifiers,
        })
    });
    session.editor.console.feed(egui::RawInput { events: events.collect(), ..Default::default() });
    [0.0, 2.0]
        .map(|seconds| session.advance(UVec2::new(1280, 720), 1.0, seconds))
        .into_iter()
        .flatten()
        .next()
}

#[test]
fn unsaved_work_survives_a_crash_and_closing_asks_first() {
    let (_folder, home, file) = folder();
    let mut session = EditorSession::open(&home, &file, None).unwrap();
    press(&mut session, &[DIG]);
    let text = session.editor.document.to_text();
    assert!(text.contains("sector 2") && !file.exists());
    drop(session);

    let mut session = EditorSession::open(&home, &file, None).unwrap();
    assert!(press(&mut session, &[CLOSE]).is_none());
    assert!(matches!(press(&mut session, &[ENTER]), Some(EditorRequest::Close)));
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
    assert!(!EditorSession::open(&home, &file, None).unwrap().is_unsaved());
}

#[test]
fn a_file_changed_outside_is_read_again_unless_that_would_lose_edits() {
    let (_folder, home, file) = folder();
    let mut session = EditorSession::open(&home, &file, None).unwrap();
    let retitle =
        |from, to| fs::write(&file, fs::read_to_string(&file).unwrap().replace(from, to)).unwrap();
    press(&mut session, &[SAVE]);
    retitle("A new mine", "Theirs");
    press(&mut session, &[]);
    press(&mut session, &[DIG]);
    retitle("Theirs", "Theirs again");
    press(&mut session, &[SAVE]);
    let text = session.editor.document.to_text();
    assert!(text.contains("title Theirs\n") && text.contains("sector 2"));
    assert!(
        fs::read_to_string(&file).unwrap().contains("again")
            && session.editor.toolbar.dialog.is_some()
    );
}

#[test]
fn a_second_editor_leaves_the_first_ones_draft_alone_and_both_come_back() {
    let (_folder, home, file) = folder();
    let open = || EditorSession::open(&home, &file, None).unwrap();
    let mut first = open();
    retitle(&mut first, "First");
    let mut second = open();
    assert!(!second.is_unsaved());
    retitle(&mut second, "Second");
    let mut third = open();
    retitle(&mut third, "Third");
    third.grant(Request::Abandon);
    drop((first, second, third));
    assert_eq!([open(), open(), open()].each_ref().map(title), ["First", "Second", "A new mine"]);
}

#[test]
fn a_damaged_draft_is_kept_aside_whatever_is_done_next() {
    let (_folder, home, file) = folder();
    let mut session = EditorSession::open(&home, &file, None).unwrap();
    press(&mut session, &[DIG]);
    let draft = session.autosave_file.path().to_owned();
    drop(session);
    let damaged = fs::read_to_string(&draft).unwrap().replace("vertex 3", "vertx 3");
    fs::write(&draft, &damaged).unwrap();

    let mut session = EditorSession::open(&home, &file, None).unwrap();
    let aside = format!("{}.damaged-1", draft.display());
    assert!(session.editor.toolbar.news.0.contains(&aside));
    press(&mut session, &[DIG]);
    press(&mut session, &[SAVE]);
    assert_eq!(fs::read_to_string(aside).unwrap(), damaged);
}

#[test]
fn levels_of_one_name_each_have_their_own_draft_and_an_older_one_goes_to_its_own_level() {
    let (_folder, home, _) = folder();
    let texts = [SAMPLE.to_owned(), Document::blank(false).to_text()];
    let open = |index: usize| {
        EditorSession::of_level(&home, &Mission::of_text("level1", texts[index].clone(), None), 0)
            .unwrap()
    };
    // Drafts of version 1 went by the name alone.
    let older = home.drafts().join(format!("{:016x}.mine", xxhash_rust::xxh3::xxh3_64(b"level1")));
    fs::create_dir_all(home.drafts()).unwrap();
    fs::write(older, SAMPLE.replace("Every record", "Older")).unwrap();

    assert_eq!(title(&open(1)), "A new mine");
    retitle(&mut open(1), "Newer");
    assert_eq!([title(&open(0)), title(&open(1))], ["Older", "Newer"]);
}

#[cfg(unix)]
#[test]
fn a_draft_comes_back_when_its_file_was_begun_through_a_link_and_saved() {
    let (folder, home, file) = folder();
    std::os::unix::fs::symlink(folder.path(), folder.path().join("link")).unwrap();
    let mut session = EditorSession::open(&home, &folder.path().join("link/a.mine"), None).unwrap();
    press(&mut session, &[SAVE]);
    press(&mut session, &[DIG]);
    drop(session);
    assert_eq!(sectors(&EditorSession::open(&home, &file, None).unwrap()), 3);
}

#[test]
fn saving_over_a_read_only_file_asks_first() {
    let (_folder, home, file) = folder();
    fs::write(&file, SAMPLE).unwrap();
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    let mut session = EditorSession::open(&home, &file, None).unwrap();
    retitle(&mut session, "Changed");
    press(&mut session, &[SAVE]);
    let Some(Dialog::Question { mut other_answers, .. }) = session.editor.toolbar.dialog.take()
    else {
        panic!("no question")
    };
    assert_eq!(fs::read_to_string(&file).unwrap(), SAMPLE);
    session.grant(other_answers.remove(0).1);
    assert!(fs::read_to_string(&file).unwrap().contains("Changed") && storage::is_read_only(&file));
}

#[test]
fn comments_outlive_an_edit_a_crash_and_two_saves() {
    let (_folder, home, file) = folder();
    let typed =
        SAMPLE.replace("sector 1 ", "# The cave\nsector 1 ").replace("5 6 8\n", "5 6 8 # steep\n");
    fs::write(&file, format!("# By Ann\n{typed}")).unwrap();
    retitle(&mut EditorSession::open(&home, &file, None).unwrap(), "Changed");
    let mut session = EditorSession::open(&home, &file, None).unwrap();
    press(&mut session, &[SAVE]);
    press(&mut session, &[SAVE]);
    let saved = fs::read_to_string(&file).unwrap();
    for part in
        ["# By Ann\nwinze-mine 1\ntitle Changed", "# The cave\nsector 1 ", "5 6 8  # steep\n"]
    {
        assert_eq!(saved.matches(part).count(), 1, "{part}: {saved}");
    }
}

/// A comment on each face, which names its material.
fn commented(file: &Path, text: &str) -> String {
    let comment = |line: &str| match line.split_once("material=") {
        Some((_, rest)) => format!("{line}  # {}\n", rest.split(' ').next().unwrap()),
        None => format!("{line}\n"),
    };
    let text: String = text.lines().map(comment).collect();
    fs::write(file, &text).unwrap();
    text
}

#[test]
fn comments_stay_with_the_pieces_of_split_faces_and_come_back_on_undo_after_a_save() {
    let (_folder, home, file) = folder();
    let typed = commented(&file, SAMPLE);
    let mut session = EditorSession::open(&home, &file, None).unwrap();
    for key in [
        (Modifiers::NONE, Key::Num3),
        (Modifiers::COMMAND, Key::A),
        (Modifiers::NONE, Key::K),
        SAVE,
    ] {
        press(&mut session, &[key]);
    }
    let saved = fs::read_to_string(&file).unwrap();
    let noted: Vec<_> = saved.lines().filter_map(|line| line.split_once("  # ")).collect();
    assert_eq!((sectors(&session), noted.len()), (4, typed.matches('#').count()), "{saved}");
    assert!(noted.iter().all(|(face, material)| face.contains(material)), "{saved}");

    for key in [
        (Modifiers::NONE, Key::Delete),
        SAVE,
        (Modifiers::COMMAND, Key::Z),
        (Modifiers::COMMAND, Key::Z),
        SAVE,
    ] {
        press(&mut session, &[key]);
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), typed);
}

#[test]
fn the_draft_of_an_older_winze_does_not_cost_the_file_its_comments() {
    let (_folder, home, file) = folder();
    let (typed, bare) = (commented(&file, SAMPLE), SAMPLE.replace("Every record", "Changed"));
    let autosave = EditorSession::open(&home, &file, None).unwrap().autosave_file.path().to_owned();
    storage::write_in_folder(&autosave, bare.as_bytes()).unwrap();
    assert_eq!(
        EditorSession::open(&home, &file, None).unwrap().format_text(),
        typed.replace("Every record", "Changed")
    );
}

fn png(shade: u8, width: u32) -> Vec<u8> {
    winze_scene::assets::Picture {
        size: UVec2::new(width, 1),
        pixels: vec![[shade; 3]; width as usize],
    }
    .to_png()
    .unwrap()
}

#[test]
fn a_picture_and_a_file_of_kinds_are_read_again_when_they_change_and_a_bad_one_is_named() {
    let (folder, home, file) = folder();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("sign.png", &png(10, 1));
    write("own.toml", b"[robot.gunner]\nmass = 2");
    let text = Document::blank(false)
        .to_text()
        .replace("decal=lamp", "decal=sign.png")
        .replace("\nstart", "\nkinds own.toml\nstart");
    write("a.mine", text.as_bytes());
    let mut session = EditorSession::open(&home, &file, None).unwrap();
    press(&mut session, &[DIG, SAVE]);
    write("sign.png", &png(200, 40));
    write("own.toml", b"[robot.gunner]\nmass = 20");
    press(&mut session, &[]);
    let figures = |session: &EditorSession| {
        let map = session.editor.document.map().unwrap();
        (
            map.pictures[0].image.as_ref().unwrap().pixels[0][0],
            map.kinds().robots[winze_map::RobotKind::Gunner.into()].tuning.mass,
        )
    };
    assert_eq!((figures(&session), session.is_unsaved()), ((200, 20.0), false));
    write("own.toml", b"[robot.gunner]\nmass = -200");
    press(&mut session, &[]);
    assert!(session.editor.toolbar.news.0.contains("own.toml: line 2: robot.gunner: mass"));
    press(&mut session, &[(Modifiers::COMMAND, Key::Z)]);
    assert_eq!(figures(&session).0, 200);
}

#[test]
fn pack_saves_mine_and_mission_with_its_comments_first() {
    let (folder, home, file) = folder();
    let (list_file, pack) = (folder.path().join("deep.mission"), folder.path().join("deep.zip"));
    fs::write(&file, SAMPLE).unwrap();
    fs::write(&list_file, "winze-mission 1\n# Draft\nlevel A.MINE # first\n").unwrap();
    let mut session = EditorSession::open(&home, &file, None).unwrap();
    press(&mut session, &[]);
    let draft = &mut session.editor.document.workshop().unwrap().draft;
    draft
        .change_mission(&winze_mission::list::List {
            author: "Ann".into(),
            ..draft.mission.clone().unwrap()
        })
        .unwrap();
    retitle(&mut session, "Changed");
    press(&mut session, &[(Modifiers::COMMAND, Key::P)]);
    press(&mut session, &[ENTER]);
    assert_eq!(
        fs::read_to_string(&list_file).unwrap(),
        "winze-mission 2\n# Draft\nauthor Ann\n\nlevel \"A.MINE\"\n# first\n"
    );
    let packed = Mission::open(&pack).unwrap();
    assert_eq!((packed.author(), packed.level_title(0)), ("Ann", "Changed"));
    (0..2).for_each(|_| _ = press(&mut session, &[(Modifiers::COMMAND, Key::Z)]));
    assert!(fs::read_to_string(&list_file).unwrap().contains("Ann") && session.is_unsaved());
}

#[test]
fn open_asks_about_unsaved_work_and_a_bad_name_loses_nothing() {
    let (folder, home, file) = folder();
    let other = folder.path().join("other.mine");
    fs::write(&other, SAMPLE).unwrap();
    let mut session = EditorSession::open(&home, &file, None).unwrap();
    press(&mut session, &[DIG]);
    let open = |path: &Path| Request::File(Errand::Open, path.display().to_string(), false);
    assert!(session.grant(open(&folder.path().join("absent.mine"))).is_none());
    assert!(session.editor.toolbar.news.0.contains("absent.mine: no such file"));
    assert!(session.grant(open(&other)).is_none());
    let Some(EditorRequest::Edit(next)) = press(&mut session, &[ENTER]) else {
        panic!("nothing is opened")
    };
    assert!(
        title(&next) == "Every record" && fs::read_to_string(&file).unwrap().contains("sector 2")
    );
}

#[test]
fn a_mine_that_is_dug_keeping_to_descent_is_written_for_each_game_read_again_and_won() {
    use winze_sim::game::{Game, PilotKind};
    let (folder, home, file) = folder();
    for (edition, ending, list) in [("1", "rdl", "msn"), ("2", "rl2", "mn2")] {
        let mut session = EditorSession::open(&home, &file, None).unwrap();
        let keeps_to = winze_map::descent::Edition::of_file(&format!("a.{ending}"));
        let map = winze_map::Map { keeps_to, ..session.editor.document.map().unwrap().clone() };
        session.editor.document.replace(&Level::new(map, "").unwrap(), "test edit").unwrap();
        // A bend, the blue key, its door, a cavern with a robot, a bend upward, and the exit.
        for key in
            [Key::E, Key::ArrowLeft, Key::I, Key::O, Key::N, Key::B, Key::E, Key::ArrowUp, Key::X]
        {
            press(
                &mut session,
                &[(if key == Key::O { Modifiers::SHIFT } else { Modifiers::NONE }, key)],
            );
            assert_eq!(session.editor.toolbar.news, (String::new(), false), "{key:?}");
        }
        let name = folder.path().join(format!("dug{edition}"));
        session.grant(Request::File(Errand::ToDescent(true), name.display().to_string(), false));
        for written in [ending, list].map(|own| name.with_extension(own)) {
            let level = Mission::open(&written).unwrap().load(0).unwrap();
            assert_eq!(
                (level.origin().unwrap().edition.is_descent_2(), level.counts().robots),
                (edition == "2", 1)
            );
            let mut game = Game::new(level.into(), Default::default()).flown_by(PilotKind::Auto);
            (0..64 * 90).for_each(|_| game.advance(&Default::default()));
            assert_eq!(game.outcome(), Some(winze_sim::Outcome::Won), "{written:?}");
            assert!(game.mine().unwrap().objectives.keys.has(winze_map::Key::Blue));
        }
        session.discard_autosave();
    }
}
