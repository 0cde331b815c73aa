//! The source code of an AI or a system names nothing that it must not read.

use std::path::{Path, PathBuf};

/// Returns the path and the text of each file in `directory`, which is relative to this crate.
fn read_sources(directory: &str) -> Vec<(PathBuf, String)> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(directory).read_dir().unwrap();
    let paths = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn opponent_ai_names_no_soldier() {
    for (path, text) in read_sources("arena/mind") {
        for name in ["Soldier", "Duel", "crate::arena", "crate::mine"] {
            assert!(!text.contains(name), "{} names {name}", path.display());
        }
    }
}

#[test]
fn robot_ai_imports_no_ship_or_level() {
    const ALLOWED_ITEMS: [&str; 5] = ["Archive", "PlayerId", "Row", "Place", "math::Rng"];
    for (path, text) in read_sources("mine/mind") {
        let outer_module = if path.ends_with("mod.rs") { "super::" } else { "super::super" };
        assert!(!text.contains(outer_module), "{} uses {outer_module}", path.display());
        let text = text.replace("winze_map::tuning::", "").replace("winze_world::", "crate::");
        assert!(!text.contains("winze_"), "{} uses another crate", path.display());
        for rest in text.split("crate::").skip(1) {
            let items = rest.split([';', '(']).next().unwrap().trim_matches(['{', '}']);
            for item in items.split(',').map(str::trim) {
                assert!(ALLOWED_ITEMS.contains(&item), "{} uses {item}", path.display());
            }
        }
    }
}

#[test]
fn simulation_never_reads_level_origin() {
    for directory in ["mine", "mine/autopilot", "game", "playthrough"] {
        for (path, text) in read_sources(directory) {
            let is_test = path.to_string_lossy().ends_with("tests.rs");
            assert!(is_test || !text.contains(".origin"), "{} reads an origin", path.display());
        }
    }
}
