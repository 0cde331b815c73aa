//! Property test: edits, undo, saves, crashes and external changes in any order lose nothing on disk.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::select;

use super::fixture::*;
use super::*;

const KIND_NAMES: [&str; 3] = ["stalker", "lurker", "scout"];

#[derive(Clone, Copy, Debug)]
enum Operation {
    SetMineTitle,
    AddRobot(&'static str),
    PaintTexture,
    SetMineKinds(&'static str),
    SetMissionTitle,
    SetMissionKinds(&'static str),
    Undo,
    Redo,
    /// With a path, Save As. The numbers choose the answers to its questions.
    Save(Option<&'static str>, [u8; 6]),
    Crash,
    /// With whether the editor polls the files before the next operation.
    External(ExternalChange, bool),
}

#[derive(Clone, Copy, Debug)]
enum ExternalChange {
    MineTitle,
    MineComment,
    MissionTitle,
    MissionBriefing,
    Kinds(&'static str),
    Texture(u8),
}

fn generate_operation() -> impl Strategy<Value = Operation> {
    use {ExternalChange::*, Operation::*};
    let kinds_file = || select(vec!["", "robots.toml", "spare.toml"]);
    let target = select(vec!["a/a.mine", "a/copy.mine", "b/a.mine", "b/copy.mine"]);
    let external_change = prop_oneof![
        4 => select(vec![MineTitle, MineComment, MissionTitle, MissionBriefing]),
        1 => select(KIND_NAMES.to_vec()).prop_map(Kinds),
        1 => any::<u8>().prop_map(Texture),
    ];
    prop_oneof![
        4 => select(vec![SetMineTitle, SetMissionTitle]),
        2 => select(KIND_NAMES.to_vec()).prop_map(AddRobot),
        1 => select(vec![PaintTexture, Crash]),
        1 => kinds_file().prop_map(SetMineKinds),
        1 => kinds_file().prop_map(SetMissionKinds),
        4 => select(vec![Undo, Undo, Redo]),
        5 => (prop::option::weighted(0.35, target), any::<[u8; 6]>())
            .prop_map(|(target, choices)| Save(target, choices)),
        5 => (external_change, any::<bool>()).prop_map(|(change, polls)| External(change, polls)),
    ]
}

struct Model {
    fixture: SessionFixture,
    marker_count: usize,
    /// Unique texts from external changes, which the user has not typed over in the editor.
    protected_markers: BTreeSet<String>,
    /// The answers that have been given, to check what the cases cover.
    answers: BTreeSet<&'static str>,
}

fn contains_text(bytes: &[u8], text: &str) -> bool {
    String::from_utf8_lossy(bytes).contains(text)
}

fn replace_title(text: &str, title: &str) -> String {
    let old = Map::title_in(text).map(|old| format!("title {old}\n"));
    old.map_or(format!("{text}title {title}\n"), |old| {
        text.replacen(&old, &format!("title {title}\n"), 1)
    })
}

impl Model {
    fn new() -> Self {
        let other_mine = format_mine("kinds robots.toml\nobject robot:lurker 0 0 0 8", "wall.png");
        let fixture = SessionFixture::new(&[
            ("a/a.mine", format_mine("", "lamp").as_bytes()),
            ("a/deep.mission", b"winze-mission 2\ntitle A\nkinds robots.toml\nlevel a.mine\n"),
            ("a/robots.toml", KINDS.as_bytes()),
            ("a/spare.toml", KINDS.replace("stalker", "lurker").as_bytes()),
            ("a/wall.png", &png(10, 1)),
            ("b/a.mine", other_mine.as_bytes()),
            ("b/a.mission", b"winze-mission 2\ntitle B\nlevel a.mine\n"),
            ("b/robots.toml", KINDS.replace("stalker", "lurker").as_bytes()),
            ("b/wall.png", &png(200, 1)),
        ]);
        Self {
            fixture,
            marker_count: 0,
            protected_markers: BTreeSet::new(),
            answers: BTreeSet::new(),
        }
    }

    fn get_mine_path(&self) -> PathBuf {
        self.fixture.session.file.clone().unwrap()
    }

    fn apply(&mut self, operation: Operation) {
        self.marker_count += 1;
        let (marker, mine_path) = (format!("<{}>", self.marker_count), self.get_mine_path());
        let (before, fixture) = (self.fixture.snapshot_files(), &mut self.fixture);
        match operation {
            Operation::Save(target, choices) => return self.save(target, choices),
            Operation::External(change, polls) => {
                return self.change_externally(change, marker, polls);
            }
            Operation::SetMineTitle => fixture.edit_map(|map| {
                self.protected_markers.remove(&std::mem::replace(&mut map.title, marker));
            }),
            Operation::SetMissionTitle => {
                let edit = |list: &mut List| {
                    self.protected_markers.remove(&std::mem::replace(&mut list.title, marker));
                };
                fixture.edit_mission(edit).unwrap()
            }
            Operation::AddRobot(kind) => fixture.add_robot(kind),
            Operation::PaintTexture => {
                let folder = &fixture.session.editor.document.workshop().unwrap().folder;
                let picture = folder.picture("wall.png").unwrap();
                fixture.edit_map(|map| {
                    map.sectors[0].faces[0].surface = map.adopt_picture(&picture).unwrap()
                });
            }
            Operation::SetMineKinds(name) => {
                let text = fixture.session.editor.document.to_text();
                let mut lines = Vec::from_iter(
                    text.lines().filter(|line| !line.starts_with("kinds ")).map(String::from),
                );
                lines.splice(1..1, (!name.is_empty()).then(|| format!("kinds {name}")));
                let (level, _) = fixture.session.parse_text(&lines.join("\n")).unwrap();
                fixture.session.editor.document.replace(&level, "test edit").unwrap();
            }
            // This is rejected in a directory that lacks the file.
            Operation::SetMissionKinds(name) => {
                _ = fixture.edit_mission(|list| list.kinds = name.into())
            }
            Operation::Undo => fixture.press(UNDO),
            Operation::Redo => fixture.press(REDO),
            Operation::Crash => {
                let session = &fixture.session;
                let unsaved_title = session.is_map_unsaved().then(|| title(session).to_owned());
                fixture.restart(&mine_path);
                let is_listed = |title| {
                    list_autosaves(&fixture.home).iter().any(|summary| summary.title == title)
                };
                assert!(unsaved_title.is_none_or(is_listed));
            }
        }
        assert!(self.fixture.snapshot_files() == before, "{operation:?} has written a file");
    }

    fn change_externally(&mut self, change: ExternalChange, marker: String, polls: bool) {
        let mine = self.get_mine_path();
        let mission = self.fixture.session.mission_file.as_ref().map(|file| file.path.clone());
        let read = |path: &Path| fs::read_to_string(path).unwrap();
        let (content, path): (Vec<u8>, _) = match (change, mission) {
            (ExternalChange::MineTitle, _) => (replace_title(&read(&mine), &marker).into(), mine),
            (ExternalChange::MineComment, _) => {
                (format!("{}# {marker}\n", read(&mine)).into(), mine)
            }
            (ExternalChange::MissionTitle, Some(path)) => {
                (replace_title(&read(&path), &marker).into(), path)
            }
            (ExternalChange::MissionBriefing, Some(path)) => {
                (format!("{}briefing {marker}\n", read(&path)).into(), path)
            }
            (ExternalChange::Kinds(kind), _) => (
                format!("# {marker}\n{}", KINDS.replace("stalker", kind)).into(),
                mine.with_file_name("robots.toml"),
            ),
            (ExternalChange::Texture(shade), _) => (png(shade, 1), mine.with_file_name("wall.png")),
            (_, None) => return,
        };
        fs::write(&path, content).unwrap();
        // A distinct time makes the editor's polling independent of the file system's clock.
        let modified =
            SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(self.marker_count as u64);
        fs::File::options().write(true).open(path).unwrap().set_modified(modified).unwrap();
        self.protected_markers.insert(marker);
        if polls {
            self.fixture.session.watch();
        }
    }

    fn save(&mut self, target: Option<&str>, choices: [u8; 6]) {
        let (before, fixture) = (self.fixture.snapshot_files(), &mut self.fixture);
        fixture.session.watch();
        let mission_path = fixture.session.mission_file.as_ref().map(|file| file.path.clone());
        let edited_paths = [fixture.session.file.clone(), mission_path];
        let mut expected_textures = Some(list_texture_bytes(fixture.get_map()));
        fixture.session.editor.toolbar.tell("", false);
        match target {
            Some(name) => fixture.save_as(name),
            None => fixture.save(),
        }
        // The questions to which the answer was to overwrite the files that they name.
        let mut consents = String::new();
        for choice in choices {
            let Some((question, answers)) = fixture.take_question() else { break };
            assert!(fixture.snapshot_files() == before, "a file was written before: {question}");
            // One value in eight cancels.
            if choice % 8 == 0 {
                break;
            }
            let (label, request) = answers[usize::from(choice / 8) % answers.len()].clone();
            if label.starts_with("Overwrite") {
                consents += &question;
            }
            expected_textures.take_if(|_| label == "Use these files");
            self.answers.insert(label);
            fixture.session.grant(request);
        }
        fixture.session.editor.toolbar.dialog = None;
        let after = fixture.snapshot_files();
        if !fixture.get_status().starts_with("Saved") {
            return assert!(after == before, "an incomplete save has written a file");
        }
        for (path, old) in before.iter().filter(|(path, old)| after[*path] != **old) {
            let is_lost = |marker: &String| {
                contains_text(old, marker) && !contains_text(&after[path], marker)
            };
            let is_safe = edited_paths.contains(&Some(path.clone()))
                && !self.protected_markers.iter().any(is_lost);
            assert!(
                is_safe || consents.contains(path.to_str().unwrap()),
                "{path:?} has lost content"
            );
        }
        self.check_saved_files(&before, &after, expected_textures);
    }

    fn check_saved_files(
        &self,
        before: &BTreeMap<PathBuf, Vec<u8>>,
        after: &BTreeMap<PathBuf, Vec<u8>>,
        expected_textures: Option<BTreeSet<Vec<u8>>>,
    ) {
        assert!(!self.fixture.session.is_unsaved());
        let (path, edited) = (self.get_mine_path(), self.fixture.get_map());
        if before.get(&path) != after.get(&path) {
            let saved = Mission::open(&path).unwrap().load(0).unwrap();
            assert_eq!(saved.map().to_text(), edited.to_text());
            assert_eq!(saved.map().collect_attachments().0, edited.collect_attachments().0);
            assert!(
                expected_textures
                    .is_none_or(|expected| expected == list_texture_bytes(saved.map()))
            );
        }
        if let Some(file) = &self.fixture.session.mission_file
            && before.get(&file.path) != after.get(&file.path)
        {
            let saved = winze_mission::list::read_as_listed(&decode(&after[&file.path]));
            assert_eq!(saved.ok().as_ref(), self.fixture.session.editor.document.get_mission());
        }
    }
}

fn list_texture_bytes(map: &Map) -> BTreeSet<Vec<u8>> {
    let files = map.collect_attachments().0.into_iter();
    files.filter(|(name, _)| name.ends_with(".png")).map(|(_, bytes)| bytes.to_vec()).collect()
}

#[test]
fn interleaved_edits_saves_and_external_changes_lose_nothing_and_every_saved_mine_opens() {
    let config = ProptestConfig {
        cases: if std::env::var_os("WINZE_LONG").is_some() { 1000 } else { 40 },
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        max_shrink_iters: 100,
        ..Default::default()
    };
    let answers = std::cell::RefCell::new(BTreeSet::new());
    proptest!(config, |(operations in prop::collection::vec(generate_operation(), 10..40))| {
        let mut model = Model::new();
        for operation in operations {
            model.apply(operation);
        }
        answers.borrow_mut().extend(model.answers);
    });
    let expected_answers = [
        "Keep both",
        "Load it (can be undone)",
        "Overwrite it",
        "Overwrite these files",
        "Replace and save",
        "Save under another name",
        "Use these files",
    ];
    assert_eq!(Vec::from_iter(answers.into_inner()), expected_answers);
}
