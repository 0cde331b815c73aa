//! The shell as it is in a browser.

use std::task::Poll;

use super::*;
use crate::app::saves;
use crate::app::shell::web::{PageRequest, store};
use crate::ui::menu::Widget;

impl Rig {
    fn at(address: &str) -> Self {
        // A tiny mine replaces the shipped one behind the title, which is slow to load.
        let mut rig = Self::with(&[("title.mine", &level("Title", None))], Rules::default());
        let Activity::Playing(play) = std::mem::take(&mut rig.shell.activity) else {
            unreachable!()
        };
        rig.shell.attract = Some(Attract::new(play.playthrough.game, play.viewer_state));
        rig.shell.end_recording();
        for path in store::list_files(rig.folder.path()) {
            std::fs::remove_file(path).unwrap();
        }
        rig.shell.began_at_title = true;
        rig.shell.go_to_title();
        rig.shell.enter_page(address.into(), rig.folder.path().join("maps"));
        rig
    }

    fn drop_files(&mut self, files: &[(&str, &[u8])]) {
        self.shell
            .take_files(files.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect());
        self.settle();
    }

    fn requests(&mut self) -> Vec<PageRequest> {
        std::mem::take(&mut self.shell.web.as_mut().unwrap().requests)
    }

    /// The files in `maps`, by their paths within it.
    fn list_stored_maps(&self) -> Vec<String> {
        let maps = self.folder.path().join("maps");
        store::list_files(&maps)
            .iter()
            .map(|path| store::format_relative_path(path, &maps))
            .collect()
    }

    /// Each file on the import report, with its status.
    fn read_import_report(&self) -> Vec<String> {
        assert_eq!(self.heading(), "IMPORTED FILES");
        let rows = self.shell.page().unwrap().rows.into_iter().skip(1);
        let format_row = |row: crate::ui::menu::Row<_>| match row.widget {
            Widget::Plain(status) => format!("{} {status}", row.label),
            _ => unreachable!(),
        };
        rows.map(format_row).collect()
    }

    /// Drops a mission called `title` whose only level, `level1.mine`, has the same title.
    fn drop_mission(&mut self, list_name: &str, title: &str) {
        let list = format!("name = {title}\nnum_levels = 1\nlevel1.mine");
        self.drop_files(&[
            (list_name, list.as_bytes()),
            ("level1.mine", level(title, None).as_bytes()),
        ]);
    }

    fn select_mission(&mut self, title: &str) {
        self.shell.go_to_title();
        self.choose(&["OPEN A MISSION"]);
        self.seek(title, |rig, _| rig.tap(&[Key::Down]));
    }

    fn play_mission(&mut self, title: &str) -> String {
        self.select_mission(title);
        self.tap(&[Key::Enter]);
        self.choose(&["START"]);
        self.title().into()
    }

    fn delete_mission(&mut self, title: &str) {
        self.select_mission(title);
        self.tap(&[Key::Delete]);
        self.choose(&["DELETE"]);
    }

    /// Starts a dropped mine, and plays it for a second.
    fn start_dropped_mine(title: &str) -> Self {
        let mut rig = Self::at("");
        rig.drop_files(&[("a.mine", level(title, None).as_bytes())]);
        rig.choose(&["START"]);
        rig.run(1, 64);
        rig
    }

    fn make_quick_save(&mut self) -> Vec<u8> {
        self.tap(&[Key::F5]);
        std::fs::read(self.folder.path().join("saves/quick.save")).unwrap()
    }

    fn has_save_with_hash(&self, hash: u64) -> bool {
        let saves = saves::list(&self.shell.files.home);
        saves.iter().any(|save| saves::read(&save.path).unwrap().game.hash() == hash)
    }
}

fn create_png(shade: u8) -> Vec<u8> {
    winze_scene::assets::Picture { size: UVec2::splat(4), pixels: vec![[shade; 3]; 16] }
        .to_png()
        .unwrap()
}

fn create_ticket() -> String {
    let relay = Some("http://127.0.0.1:1/".into());
    Ticket { key: [1; 32], secret: [2; 16], addresses: Vec::new(), relay }.to_string()
}

#[test]
fn a_link_offers_what_it_names_or_says_what_is_wrong_with_it() {
    let offer = |query: &str| {
        let mut rig = Rig::at(&format!("https://example.org/winze/{query}"));
        format!("{} {}", rig.shell.describe(), rig.shell.page().unwrap().preface)
    };
    for (query, expected) in [
        ("?utm_source=x#mine=tailrace", "WINZE: CAMPAIGN"),
        ("?utm_source=x&mine=Tail%72ace", "Tailrace: START"),
        ("?arena=crucible#top", "Crucible: START"),
        ("?seed=12", "A RANDOM MINE: START SEED 12"),
        ("?mine=crucible", "there is no mine \"crucible\". There are lantern-well, "),
        ("?arena=random-x", "there is no arena \"random-x\""),
        ("?seed=-1", "the seed \"-1\" is not a whole number"),
        ("?seed=1&size=huge", "there is no size \"huge\". There are small, "),
        ("?seed=1&mine=tailrace", "only one of"),
    ] {
        let offered = offer(query);
        assert!(offered.contains(expected), "{query}: {offered}");
    }
}

#[test]
fn the_link_to_a_generated_mine_is_offered_before_and_during_its_flight() {
    let link = "http://host/a/?seed=7&size=small";
    let mut rig = Rig::at("http://host/a/?size=small&from=chat&seed=7#x");
    rig.choose(&["COPY THE LINK", "START"]);
    assert_eq!(rig.game().level().map().sector_count(), 200);
    rig.tap(&[Key::Escape]);
    rig.choose(&["COPY THE LINK"]);
    assert_eq!(rig.requests(), [link, link].map(|link| PageRequest::CopyText(link.into())));
}

#[test]
fn stores_each_import_in_its_own_directory() {
    let mut rig = Rig::at("");
    rig.drop_mission("m.msn", "First");
    assert_eq!(rig.heading(), "First");
    assert!(rig.shell.describe().ends_with("Stored m.msn, level1.mine"));
    rig.drop_mission("../m.msn", "Second");
    rig.drop_mission("m.msn", "Second");
    assert_eq!(
        rig.list_stored_maps(),
        ["m/level1.mine", "m/m.msn", "m-2/level1.mine", "m-2/m.msn"]
    );
    assert_eq!([rig.play_mission("FIRST"), rig.play_mission("SECOND")], ["First", "Second"]);

    rig.delete_mission("SECOND");
    assert_eq!(rig.list_stored_maps(), ["m/level1.mine", "m/m.msn"]);
    assert_eq!(rig.play_mission("FIRST"), "First");
}

#[test]
fn opens_flat_store_of_earlier_release_and_keeps_shared_level_on_delete() {
    let mut rig = Rig::at("");
    let maps = rig.folder.path().join("maps");
    std::fs::create_dir(&maps).unwrap();
    std::fs::write(maps.join("level1.mine"), level("Shared", None)).unwrap();
    for title in ["Alpha", "Beta"] {
        let list = format!("name = {title}\nnum_levels = 1\nlevel1.mine");
        std::fs::write(maps.join(format!("{title}.msn")), list).unwrap();
    }
    rig.drop_mission("Alpha.msn", "Newer");
    rig.delete_mission("BETA");
    assert_eq!([rig.play_mission("ALPHA"), rig.play_mission("NEWER")], ["Shared", "Newer"]);
}

#[test]
fn reports_status_of_each_dropped_file() {
    let mut rig = Rig::at("");
    let (mine, damaged) = (level("First", None), level("Damaged", None) + "sector what\n");
    rig.drop_files(&[
        ("a.mine", mine.as_bytes()),
        ("A.MINE", damaged.as_bytes()),
        ("b.mine", damaged.as_bytes()),
        ("notes.pdf", b"%PDF-1.4"),
    ]);
    let expected = ["A.MINE REJECTED", "notes.pdf REJECTED", "a.mine STORED", "b.mine UNPLAYABLE"];
    assert_eq!(rig.read_import_report(), expected);
    assert!(rig.shell.describe().contains("notes.pdf was not stored: "));
    rig.tap(&[Key::Enter]);
    assert_eq!(rig.heading(), "First");
}

#[test]
fn rejects_junk_with_known_extension() {
    let mut rig = Rig::at("");
    let names = ["a.save", "a.replay", "a.pig", "a.mine", "a.png", "a.ogg", "a.toml", "a.zip"];
    rig.drop_files(&names.map(|name| (name, &b"\x07junk"[..])));
    assert_eq!(rig.read_import_report(), names.map(|name| format!("{name} REJECTED")));
    assert_eq!(store::list_files(rig.folder.path()), [""; 0].map(PathBuf::from));
}

#[test]
fn stores_lone_texture_beside_the_map_that_lacks_it_and_keeps_a_replaced_file() {
    let mut rig = Rig::at("");
    let mine = level("First", None).replacen(" to=1", " to=1 material=wall.png", 1);
    rig.drop_files(&[("a.mine", mine.as_bytes())]);
    for shade in 1..=3 {
        rig.drop_files(&[("wall.png", &create_png(shade))]);
    }
    assert_eq!(rig.list_stored_maps(), ["a/a.mine", "a/wall.png", "older-1-wall.png", "wall.png"]);
    assert_eq!(std::fs::read(rig.folder.path().join("maps/a/wall.png")).unwrap(), create_png(1));
    assert_eq!(rig.read_import_report(), ["wall.png STORED"]);
    assert!(rig.shell.describe().contains("is now older-1-wall.png"));
}

#[test]
fn downloads_and_deletes_any_stored_file() {
    let mut rig = Rig::at("");
    rig.drop_files(&[("wall.png", &create_png(1))]);
    rig.choose(&["GO ON", "SETTINGS", "STORED FILES", "MAPS/WALL.PNG"]);
    assert_eq!(rig.requests(), [PageRequest::Download("wall.png".into(), create_png(1))]);
    rig.tap(&[Key::Delete]);
    rig.choose(&["DELETE"]);
    assert_eq!((rig.list_stored_maps().len(), rig.shell.page().unwrap().rows.len()), (0, 2));
}

#[test]
fn backup_restores_everything_except_private_keys() {
    let mut rig = Rig::at("");
    rig.drop_mission("m.msn", "First");
    rig.choose(&["START"]);
    rig.shell.settings.display.fov = 101.0;
    let save = rig.make_quick_save();
    winze_platform::storage::write_in_folder(&rig.folder.path().join("keys/a.json"), b"1").unwrap();
    rig.tap(&[Key::Escape]);
    rig.choose(&["LOAD", "STORED FILES", "DOWNLOAD EVERYTHING"]);
    let [PageRequest::Download(name, zip)] = &rig.requests()[..] else { panic!("no download") };

    let mut other = Rig::at("");
    other.drop_mission("m.msn", "Second");
    let mut corrupted = zip.clone();
    corrupted[zip.len() / 3] ^= 1;
    other.drop_files(&[(name, &corrupted)]);
    assert_eq!(other.read_import_report(), ["winze-backup.zip REJECTED"]);
    other.drop_files(&[(name, zip)]);
    assert_eq!(std::fs::read(other.folder.path().join("saves/quick.save")).unwrap(), save);
    assert_eq!(other.shell.settings.display.fov, 101.0);
    assert!(!other.folder.path().join("keys").exists());
    assert_eq!([other.play_mission("FIRST"), other.play_mission("SECOND")], ["First", "Second"]);
}

#[test]
fn saves_running_game_before_opening_dropped_file() {
    let save = Rig::start_dropped_mine("Other").make_quick_save();
    for (name, bytes) in [("b.save", &save[..]), ("b.mine", level("Other", None).as_bytes())] {
        let mut rig = Rig::start_dropped_mine("First");
        let hash = rig.game().hash();
        rig.drop_files(&[(name, bytes)]);
        if name == "b.mine" {
            rig.choose(&["START"]);
        }
        assert_eq!((rig.title(), rig.has_save_with_hash(hash)), ("Other", true), "{name}");
    }
}

#[test]
fn opens_save_that_saving_the_running_game_replaces() {
    let mut rig = Rig::start_dropped_mine("First");
    let old_hash = rig.game().hash();
    assert!(rig.shell.save_running_game());
    let saves = saves::list(&rig.shell.files.home);
    let left = saves.iter().find(|save| save.summary.name == saves::Slot::Left.name()).unwrap();
    rig.run(1, 64);
    let new_hash = rig.game().hash();
    rig.shell.open_file(&left.path);
    rig.settle();
    assert_eq!((rig.game().hash(), rig.has_save_with_hash(new_hash)), (old_hash, true));
}

#[test]
fn keeps_running_game_if_it_cannot_be_saved() {
    let mut rig = Rig::start_dropped_mine("First");
    let saves = rig.folder.path().join("saves");
    std::fs::remove_dir_all(&saves).unwrap();
    std::fs::write(&saves, "a file in place of the directory").unwrap();
    rig.drop_files(&[("b.mine", level("Other", None).as_bytes())]);
    assert_eq!((rig.heading().as_str(), rig.title()), ("NOT SAVED", "First"));
}

#[test]
fn pointer_lock_loss_releases_keys_and_acts_as_escape() {
    let mut rig = Rig::start_dropped_mine("First");
    rig.tap(&[Key::Tab]);
    rig.hold(&[Key::W]);
    rig.shell.handle_pointer_lock_loss();
    let context = rig.shell.activity.play().unwrap().context();
    assert!(rig.shell.is_playing() && context != Context::Automap);
    assert!(!rig.shell.input.controls.holds(Action::Forward));
    rig.shell.handle_pointer_lock_loss();
    assert_eq!(rig.heading(), "PAUSED");
}

#[test]
fn link_in_open_tab_saves_game_and_opens_join_page() {
    let mut rig = Rig::start_dropped_mine("First");
    let hash = rig.game().hash();
    rig.shell.follow_link(format!("http://host/#join={}", create_ticket()));
    rig.settle();
    assert!(rig.shell.describe().starts_with("JOIN A GAME: JOIN") && rig.has_save_with_hash(hash));
}

#[test]
fn offers_rejoin_until_the_join_page_is_left() {
    let mut rig = Rig::at(&format!("http://host/#join={}", create_ticket()));
    rig.choose(&["JOIN TO"]);
    let state = rig.shell.get_rejoin_state().unwrap();

    let mut reloaded = Rig::at("http://host/");
    reloaded.shell.offer_rejoin(&state);
    assert!(reloaded.shell.describe().starts_with("JOIN A GAME: JOIN"));
    assert!(reloaded.shell.get_rejoin_state() == Some(state.clone()) && state.contains(":true"));
    reloaded.tap(&[Key::Escape]);
    assert_eq!(reloaded.shell.get_rejoin_state(), None);
}

#[test]
fn describes_values_help_and_error_causes() {
    let mut rig = Rig::at("http://host/?seed=x");
    assert_eq!(
        rig.shell.describe(),
        "IT CANNOT BE OPENED: GO ON. The link is wrong: the seed \"x\" is not a whole number"
    );
    rig.choose(&["GO ON", "SETTINGS", "SOUND"]);
    rig.tap(&[Key::Left]);
    let volume = rig.shell.settings.volumes.master * 100.0;
    let description = rig.shell.describe();
    assert!(description.contains(&format!(", {volume:.0}%")), "{description}");
    rig.tap(&[Key::Escape]);
    rig.choose(&["KEYS"]);
    let description = rig.shell.describe();
    assert!(description.contains(", binding 1 of 2, W"), "{description}");
}

#[test]
fn a_save_waits_for_its_picture_with_the_clock_stopped_and_goes_on_in_another_browser() {
    let mut rig = Rig::at("");
    rig.drop_files(&[("a.mine", level("First", None).as_bytes())]);
    rig.choose(&["START"]);
    rig.run(1, 64);
    let hash = rig.game().hash();
    rig.shell.key(Key::F5, true);
    for _ in 0..3 {
        rig.shell.run_tasks(&mut |_, _| Poll::Pending);
        rig.shell.advance(0.1).unwrap();
    }
    rig.tap(&[Key::Escape]);
    rig.choose(&["LOAD", "DOWNLOAD A SAVE", "QUICK SAVE"]);
    let [PageRequest::Download(name, bytes)] = &rig.requests()[..] else { panic!("no download") };

    let mut other = Rig::at("");
    other.drop_files(&[(name, bytes)]);
    assert_eq!((name.as_str(), other.game().hash()), ("quick.save", hash));
    assert!(other.shell.menus.saves[0].picture.is_some());
}
