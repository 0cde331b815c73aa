use winze_map::Level;

use super::*;

#[test]
fn editor_menu_lists_and_restores_unsaved_work() {
    let mut fixture = Rig::with(&[], Rules::default());
    let mut sessions =
        ["One", "Two"].map(|_| EditorSession::blank(&fixture.shell.files.home, false));
    for (session, title) in sessions.iter_mut().zip(["One", "Two"]) {
        let edited = Level::new(Map::from_text(&level(title, None), "").unwrap(), "").unwrap();
        session.editor.document.replace(&edited, "test edit").unwrap();
        session.keep_copy();
    }
    drop(sessions);
    fixture.choose(&["EDITOR", "TWO"]);
    let session = fixture.shell.active_editor().unwrap();
    assert_eq!(
        (session.editor.document.map().unwrap().title(), session.is_unsaved()),
        ("Two", true)
    );
}
