//! The levels that benchmarks run on.

use std::path::{Path, PathBuf};

use winze::map::{Level, Map, Mission};

/// Smaller levels hide too little.
pub fn is_worth_measuring(level: &Level) -> bool {
    level.world().sector_count() >= 50
}

/// A shipped mine, a generated one, and every level under `WINZE_LEVELS` when that is set.
pub fn sets() -> impl Iterator<Item = (&'static str, Vec<Level>)> {
    let real =
        std::env::var_os("WINZE_LEVELS").map(|folder| ("real", level_files(Path::new(&folder))));
    let generated = Level::new(Map::generate(1, 1000, 0), "generated").expect("it can be flown");
    let opened =
        [("shipped", vec!["cinder-shaft".into()])].into_iter().chain(real).map(|(set, maps)| {
            let missions: Vec<Mission> =
                maps.iter().filter_map(|map| Mission::open(map).ok()).collect();
            let levels = missions
                .iter()
                .flat_map(|m| (0..m.names().count()).filter_map(|index| m.load(index).ok()));
            let levels: Vec<Level> = levels.filter(is_worth_measuring).collect();
            assert!(!levels.is_empty(), "no {set} level could be opened");
            (set, levels)
        });
    [("generated", vec![generated])].into_iter().chain(opened)
}

pub fn level_files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else {
        let ending = path.extension().unwrap_or_default();
        let holds_levels = ["hog", "rdl", "rl2", "sdl", "sl2"]
            .iter()
            .any(|known| ending.eq_ignore_ascii_case(known));
        return holds_levels.then(|| path.to_owned()).into_iter().collect();
    };
    let mut found: Vec<PathBuf> =
        entries.flatten().flat_map(|entry| level_files(&entry.path())).collect();
    found.sort();
    found
}
