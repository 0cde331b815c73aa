//! Bringing in Descent's own data.

use winze_descent::data::testing;
use winze_descent::testing::{LevelFile, ROBOT, zip};

use super::*;

fn download() -> Vec<u8> {
    zip(&[("a.rl2", &LevelFile::corridor(2, 9).with(ROBOT, 4, 8).bytes())])
}

impl Rig {
    /// Whether it is drawn with Descent's pictures, once any new look has been made.
    fn has_descents_look(&mut self) -> bool {
        loop {
            self.shell.advance(0.0).unwrap();
            let assets = self.shell.assets().unwrap();
            if assets.suit(self.game().level(), self.shell.owned_data.look()) {
                return assets.descent.is_some();
            }
        }
    }
}

#[test]
fn a_dropped_data_file_names_its_folder_and_one_setting_switches_the_look_in_flight() {
    let mut rig = Rig::with(&[], Rules::default());
    let folder = rig.folder.path().to_owned();
    for (name, bytes) in testing::descent_2().into_iter().chain([("a.zip", download())]) {
        std::fs::write(folder.join(name), bytes).unwrap();
    }
    rig.shell.open_file(&folder.join("groupa.pig"));
    assert_eq!(rig.shell.settings.descent.folders[0], folder.to_str().unwrap());
    rig.shell.open_file(&folder.join("a.zip"));
    rig.choose(&["START"]);
    assert!(rig.has_descents_look() && rig.game().robots()[0].hit_points == 120.0);

    rig.tap(&[Key::Escape]);
    rig.choose(&["SETTINGS", "DESCENT"]);
    assert_eq!(rig.shell.page().unwrap().preface, "Found: Descent II.");
    rig.choose(&["LOOK"]);
    assert!(!rig.has_descents_look() && rig.game().robots()[0].hit_points == 120.0);
}

#[test]
fn a_browser_keeps_dropped_data_and_plays_a_zip_with_it() {
    let mut rig = Rig::with(&[], Rules::default());
    rig.shell.enter_page("http://host/".into(), rig.folder.path().join("maps"));
    let files = testing::descent_2().into_iter().map(|(name, bytes)| (name.to_uppercase(), bytes));
    rig.shell.take_files(files.filter(|file| file.0 != "DESCENT2.HOG").collect());
    assert!(rig.shell.describe().contains("Found Descent II"));
    let hog = testing::descent_2().swap_remove(0).1;
    rig.shell.take_files(vec![("descent2.hog".into(), hog)]);
    rig.shell.take_files(vec![("a.zip".into(), download())]);
    rig.choose(&["START"]);
    assert!(rig.has_descents_look());
    assert_eq!(rig.game().level().bad_data().count(), 0);
}

#[test]
fn the_folders_of_steam_and_dxx_rebirth_are_offered_if_they_hold_data() {
    let home = tempfile::tempdir().unwrap();
    let steam = home.path().join(".local/share/Steam/steamapps/common/Descent");
    std::fs::create_dir_all(steam.join("descent")).unwrap();
    std::fs::create_dir(home.path().join(".d2x-rebirth")).unwrap();
    std::fs::write(steam.join("descent/DESCENT.PIG"), &testing::descent_1()[1].1).unwrap();
    let mut offered = crate::app::owned_data::usual_folders(home.path());
    offered.retain(|(folder, _)| folder.starts_with(home.path()));
    assert_eq!(offered, [(steam, "Descent".into())]);
}

#[test]
fn offers_data_in_second_steam_libraries_sandboxes_and_app_bundles() {
    let home = tempfile::tempdir().unwrap();
    let write_file = |path: &str, bytes: &[u8]| {
        winze_platform::storage::write_in_folder(&home.path().join(path), bytes).unwrap()
    };
    let library = serde_json::to_string(&home.path().join("second disk")).unwrap();
    let vdf =
        format!("\"libraryfolders\"\n{{\n\t\"1\"\n\t{{\n\t\t\"path\"\t\t{library}\n\t}}\n}}\n");
    write_file(".local/share/Steam/steamapps/libraryfolders.vdf", vdf.as_bytes());
    let installations = [
        ("second disk/steamapps/common/Descent", "descent"),
        (".var/app/com.valvesoftware.Steam/.local/share/Steam/steamapps/common/Descent", "descent"),
        (".var/app/org.example.Rebirth/.d1x-rebirth", "data"),
        ("Applications/Descent.app", "Contents/Resources/game/Descent.boxer/C.harddisk"),
    ];
    for (root, directory) in installations {
        write_file(&format!("{root}/{directory}/DESCENT.PIG"), &testing::descent_1()[1].1);
    }
    let offered = crate::app::owned_data::usual_folders(home.path());
    let offered =
        offered.into_iter().map(|(path, _)| path).filter(|path| path.starts_with(home.path()));
    assert_eq!(Vec::from_iter(offered), installations.map(|(root, _)| home.path().join(root)));
}

#[test]
fn uses_a_dropped_zip_of_descent_data() {
    let mut fixture = Rig::with(&[], Rules::default());
    let (files, path) = (testing::descent_2(), fixture.folder.path().join("data.zip"));
    let members = Vec::from_iter(files.iter().map(|(name, bytes)| (*name, &bytes[..])));
    std::fs::write(&path, zip(&members)).unwrap();
    fixture.shell.open_file(&path);
    assert_eq!(fixture.shell.settings.descent.folders[0], path.to_str().unwrap());
    let data = fixture
        .shell
        .owned_data
        .library
        .data_for(winze_map::descent::Edition::Descent2, "")
        .unwrap();
    assert_eq!((data.problems.len(), data.robot(4).unwrap().strength), (0, 120.0));
}
