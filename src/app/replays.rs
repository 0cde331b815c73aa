//! Replays on the disk: the last ten runs, the best time of each mine, and those that the player has kept.

use std::path::{Path, PathBuf};

use winze_map::{files, printable};
use winze_platform::storage;
use winze_sim::playthrough::Playthrough;
use winze_sim::playthrough::replay::{Ghost, Head, Replay};

use super::{Error, Home, saves};

const ENDING: &str = "replay";
const RECENT_RUNS: usize = 10;

/// The names are those of the folders.
#[derive(Clone, Copy, Debug, PartialEq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Shelf {
    Recent,
    Best,
    Kept,
}

impl Shelf {
    pub fn folder(self, home: &Home) -> PathBuf {
        home.replays().join(<&str>::from(self))
    }

    /// The newest first.
    pub fn list(self, home: &Home) -> Vec<Listed> {
        let paths = storage::list(&self.folder(home)).unwrap_or_default().into_iter();
        let mut listed = Vec::from_iter(paths.filter(|path| is_replay(path)).map(Listed::of));
        listed.sort_by_key(|replay| std::cmp::Reverse(replay.head.recorded_at));
        listed
    }
}

/// By its name.
pub fn is_replay(path: &Path) -> bool {
    files::extension(&files::name_of(path)) == ENDING
}

pub fn read(path: &Path) -> Result<Replay, Error> {
    Replay::read(&printable(&path.display().to_string()), files::read(path)?).map_err(Error::Input)
}

/// A replay as a list shows it.
#[derive(Clone)]
pub struct Listed {
    pub path: PathBuf,
    pub head: Head,
    pub ticks: u32,
    /// Why it cannot be watched.
    pub refusal: Option<String>,
}

impl Listed {
    fn of(path: PathBuf) -> Self {
        match read(&path) {
            Ok(replay) => Self { path, ticks: replay.ticks(), head: replay.head, refusal: None },
            Err(error) => {
                let head = Head { title: printable(&files::name_of(&path)), ..Head::default() };
                Self { path, head, ticks: 0, refusal: Some(error.to_string()) }
            }
        }
    }
}

/// For a run that begins at `now`, in milliseconds since 1970.
pub fn recent_path(home: &Home, now: u64) -> PathBuf {
    let mut paths =
        (now..).map(|number| Shelf::Recent.folder(home).join(format!("{number}.{ENDING}")));
    paths.find(|path| !storage::exists(path)).unwrap_or_default()
}

/// Deletes all but the last runs beside `newest`. A file that the player has renamed stays.
pub(super) fn prune_beside(newest: &Path) {
    let number = |path: &Path| {
        files::name_of(path).strip_suffix(ENDING)?.strip_suffix('.')?.parse::<u64>().ok()
    };
    let mut older = storage::list(storage::folder_of(newest)).unwrap_or_default();
    older.retain(|path| number(path).is_some() && path != newest);
    older.sort_by_key(|path| std::cmp::Reverse(number(path)));
    for path in older.iter().skip(RECENT_RUNS - 1) {
        // What cannot be deleted now is tried again after the next run.
        _ = storage::remove(path);
    }
}

/// Each mine has one for each difficulty. A release that changes a shipped mine leaves its old one alone.
pub fn best_path(home: &Home, playthrough: &Playthrough) -> PathBuf {
    let (campaign, difficulty) =
        (&playthrough.campaign, playthrough.game.rules().difficulty().name);
    let digest = campaign.mission.level_digest(campaign.number) as u32;
    let title =
        saves::slug(&String::from_iter(playthrough.game.level().map().title().chars().take(24)));
    Shelf::Best.folder(home).join(format!("{title}-{digest:08x}-{difficulty}.{ENDING}"))
}

pub async fn ghost(home: &Home, playthrough: &Playthrough) -> Option<Ghost> {
    Ghost::of(&read(&best_path(home, playthrough)).ok()?, playthrough.game.level()).await
}

/// The name that a replay is kept or downloaded under.
pub fn name_for(head: &Head) -> String {
    let title = saves::slug(&String::from_iter(head.title.chars().take(24)));
    format!("{title}-{}.{ENDING}", head.recorded_at)
}
