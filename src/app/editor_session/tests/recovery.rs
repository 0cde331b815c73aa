//! Which autosave is restored, and how the others are reached.

use super::fixture::*;
use super::*;

fn list_titles(home: &Home) -> Vec<String> {
    let mut titles = Vec::from_iter(list_autosaves(home).into_iter().map(|summary| summary.title));
    titles.sort();
    titles
}

fn restore_by_title(home: &Home, title: &str) -> Result<EditorSession, Error> {
    let summary = list_autosaves(home).into_iter().find(|summary| summary.title == title);
    EditorSession::from_autosave(home, &summary.unwrap().path)
}

#[test]
fn autosave_of_replaced_file_is_listed_and_not_applied() {
    let mut fixture = SessionFixture::new(&[("a.mine", SAMPLE.as_bytes())]);
    let (path, newer) = (fixture.get_path("a.mine"), format_mine("", "lamp"));
    retitle(&mut fixture.session, "Edit of the old");
    fs::write(&path, &newer).unwrap();
    fixture.restart(&path);
    assert_eq!((title(&fixture.session), fixture.session.is_unsaved()), ("A new mine", false));
    assert!(fixture.get_status().contains("unsaved work on another version"));
    retitle(&mut fixture.session, "Edit of the new");
    fixture.restart(&path);
    assert_eq!(title(&fixture.session), "Edit of the new");
    assert_eq!(list_titles(&fixture.home), ["Edit of the new", "Edit of the old"]);
    assert!(restore_by_title(&fixture.home, "Edit of the new").is_err());

    fixture.session = restore_by_title(&fixture.home, "Edit of the old").unwrap();
    fixture.save();
    assert_eq!(fixture.read("a.mine"), newer);
    fixture.answer("Overwrite it");
    assert!(fixture.read("a.mine").contains("Edit of the old"));
    assert_eq!(list_titles(&fixture.home), ["Edit of the new"]);
}

#[test]
fn several_unnamed_maps_are_listed_and_none_is_guessed() {
    let (_directory, home, _) = folder();
    let mut sessions = [(); 2].map(|()| EditorSession::blank(&home, false));
    retitle(&mut sessions[0], "First");
    retitle(&mut sessions[1], "Second");
    let mut arena = EditorSession::blank(&home, true);
    let level = Mission::of_text("a.arena", "title = Pit\nP..E".into(), None).load(0).unwrap();
    arena.editor.document.replace(&level, "test edit").unwrap();
    arena.keep_copy();
    drop((sessions, arena));
    assert_eq!(title(&EditorSession::blank(&home, false)), "A new mine");
    assert_eq!(list_titles(&home), ["First", "Pit", "Second"]);
    assert!(restore_by_title(&home, "Pit").unwrap().format_text().ends_with("P..E\n"));
    let mut second = restore_by_title(&home, "Second").unwrap();
    assert_eq!(title(&second), "Second");
    second.grant(Request::Abandon);
    assert_eq!(title(&EditorSession::blank(&home, false)), "First");
}

#[test]
fn unsaved_mission_edit_is_restored_onto_changed_file() {
    let files = [("a.mine", SAMPLE.as_bytes()), ("deep.mission", MISSION.as_bytes())];
    let mut fixture = SessionFixture::new(&files);
    fixture.edit_mission(|list| list.author = "Ann".into()).unwrap();
    fs::write(fixture.get_path("deep.mission"), format!("{MISSION}briefing Go.")).unwrap();
    fixture.restart(&fixture.get_path("a.mine"));
    fixture.save();
    let saved = Mission::open(fixture.get_path("deep.mission")).unwrap();
    assert_eq!((saved.author(), saved.briefing(1)), ("Ann", "Go."));
}

#[test]
fn autosave_without_metadata_is_restored_and_asks_before_replacing_newer_file() {
    let mut fixture = SessionFixture::new(&[("a.mine", SAMPLE.as_bytes())]);
    let path = fixture.get_path("a.mine");
    let autosave = fixture
        .home
        .drafts()
        .join(format!("{:016x}.mine", xxh3_64(path.to_str().unwrap().as_bytes())));
    storage::write_in_folder(&autosave, SAMPLE.replace("Every record", "Released").as_bytes())
        .unwrap();
    fs::File::options()
        .write(true)
        .open(autosave)
        .unwrap()
        .set_modified(SystemTime::UNIX_EPOCH)
        .unwrap();
    assert_eq!(list_titles(&fixture.home), ["Released"]);
    fixture.session = EditorSession::new(&fixture.home, Source::blank(true));
    fixture.restart(&path);
    fixture.save();
    assert_eq!((title(&fixture.session), &fixture.read("a.mine")[..]), ("Released", SAMPLE));
    assert!(fixture.take_question().is_some());
}
