//! An editor on a project in a temporary directory.

use std::collections::BTreeMap;

use winze_map::{Item, Thing};
use winze_mission::list::List;

use super::*;

pub const KINDS: &str = "[robot.stalker]\nlike = \"gunner\"\nmass = 2\n";
pub const MISSION: &str = "winze-mission 2\ntitle Deep\nlevel first.mine\nlevel a.mine\n";

pub struct SessionFixture {
    pub root: tempfile::TempDir,
    pub home: Home,
    pub session: EditorSession,
}

/// Returns a one-room mine with `records` after its title, and `decal` on its ceiling.
pub fn format_mine(records: &str, decal: &str) -> String {
    let text = Document::blank(false).to_text().replace("decal=lamp", &format!("decal={decal}"));
    text.replace("\nstart", &format!("\n{records}\nstart"))
}

/// Returns a mine that needs `robots.toml` and `wall.png`.
pub fn format_dependent_mine() -> String {
    format_mine("kinds robots.toml\nobject robot:stalker 0 0 0 8", "wall.png")
}

impl SessionFixture {
    /// Writes `files`, each given by its relative path, and opens the first.
    pub fn new(files: &[(&str, &[u8])]) -> Self {
        let root = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            storage::write_in_folder(&root.path().join(name), bytes).unwrap();
        }
        let home = Home::in_folder(&root.path().join("home"));
        let session = EditorSession::open(&home, &root.path().join(files[0].0), None).unwrap();
        Self { root, home, session }
    }

    pub fn get_path(&self, name: &str) -> PathBuf {
        storage::real_path(&self.root.path().join(name))
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.get_path(name)).unwrap()).into_owned()
    }

    /// Changes a file as another program would, and lets the editor notice.
    pub fn write(&mut self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.get_path(name), content).unwrap();
        self.session.watch();
    }

    /// Returns the content of every file outside the user's data directory.
    pub fn snapshot_files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let mut paths = storage::list(&storage::real_path(self.root.path())).unwrap();
        paths.retain(|path| !path.ends_with("home"));
        let expand = |path: PathBuf| storage::list(&path).unwrap_or_else(|_| vec![path]);
        let read_entry = |path: PathBuf| (path.clone(), fs::read(path).unwrap());
        paths.into_iter().flat_map(expand).map(read_entry).collect()
    }

    /// Ends the session as a crash would, after its last autosave, and opens `path`.
    pub fn restart(&mut self, path: &Path) {
        self.session.keep_copy();
        self.session = EditorSession::new(&self.home, Source::blank(true));
        self.session = EditorSession::open(&self.home, path, None).unwrap();
    }

    pub fn get_map(&self) -> &Map {
        self.session.editor.document.map().unwrap()
    }

    pub fn get_status(&self) -> &str {
        &self.session.editor.toolbar.news.0
    }

    pub fn edit_map(&mut self, edit: impl FnOnce(&mut Map)) {
        let mut map = self.get_map().clone();
        edit(&mut map);
        self.session.editor.document.replace(&Level::new(map, "").unwrap(), "test edit").unwrap();
    }

    /// Does nothing if the editor does not offer the kind `name`.
    pub fn add_robot(&mut self, name: &str) {
        self.edit_map(|map| {
            let Some((_, (kind, index))) = map.variants().find(|variant| variant.0 == name) else {
                return;
            };
            let mut robot = Thing::new(Item::Robot(kind), map.start.unwrap());
            robot.ids.own = index;
            map.things.push(robot);
        });
    }

    /// Begins a mission if the mine is in none.
    pub fn edit_mission(&mut self, edit: impl FnOnce(&mut List)) -> Result<(), String> {
        let workshop = self.session.editor.document.workshop().unwrap();
        let mut list = workshop.draft.mission.clone().unwrap_or_else(|| {
            let text = format!("winze-mission 2\nlevel {}", workshop.folder.own_name);
            winze_mission::list::read(&text).unwrap()
        });
        edit(&mut list);
        workshop.change_mission(&list)
    }

    pub fn press(&mut self, key: (Modifiers, Key)) {
        press(&mut self.session, &[key]);
    }

    pub fn save(&mut self) {
        self.session.grant(Request::Save);
    }

    pub fn save_as(&mut self, name: &str) {
        let path = self.get_path(name).display().to_string();
        self.session.grant(Request::File(Errand::SaveAs, path, false));
    }

    /// Closes the open question, and returns its text and its answers.
    pub fn take_question(&mut self) -> Option<(String, Vec<(&'static str, Request)>)> {
        match self.session.editor.toolbar.dialog.take()? {
            Dialog::Question { text, default_answer, other_answers } => {
                Some((text, default_answer.into_iter().chain(other_answers).collect()))
            }
            Dialog::UnknownKinds { request, .. } => Some((
                format!("{:?}", request.kind_replacements),
                vec![("Replace and save", Request::ContinueSave(request))],
            )),
            Dialog::File(errand, name, true) => {
                Some((name.clone(), vec![("Overwrite it", Request::File(errand, name, true))]))
            }
            _ => None,
        }
    }

    /// Gives the answer `label` to the open question, and returns that question's text.
    pub fn answer(&mut self, label: &str) -> String {
        let (text, answers) = self.take_question().expect("a question is open");
        self.session.grant(answers.into_iter().find(|answer| answer.0 == label).unwrap().1);
        text
    }
}
