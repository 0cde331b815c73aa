//! Saved games on the disk.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use winze_map::{files, printable};
use winze_mission::Mission;
use winze_platform::storage::{
    self, refuse_read_only, replace_file_after, replace_with_copy, spare_name, with_suffix,
};
use winze_platform::{clock, jobs};
use winze_scene::assets::Picture;
use winze_sim::Mode;
use winze_sim::playthrough::Playthrough;
use winze_sim::playthrough::save::{self, Refusal, Summary};

use super::{Error, Home};

const ENDING: &str = ".save";
/// Added to a save's name for the one before it.
const PREVIOUS: &str = ".previous";

#[derive(Clone, Debug, PartialEq)]
pub enum Slot {
    Quick,
    /// Each mission has its own of these two: from the start of a level or round, and from quitting.
    Auto,
    Left,
    Named(String),
    /// Replaces `Auto` and `Left` in co-op. There is one per mission and group of players.
    Coop {
        name: String,
        group_id: u64,
    },
}

impl Slot {
    pub fn name(&self) -> &str {
        match self {
            Self::Quick => "Quick save",
            Self::Auto => "Autosave",
            Self::Left => "Where you left off",
            Self::Named(name) | Self::Coop { name, .. } => name,
        }
    }

    /// Returns the slot that `playthrough` is written to when this one is requested, so that co-op
    /// never overwrites the automatic saves of single play.
    pub fn resolve_for(&self, playthrough: &Playthrough) -> Self {
        let Playthrough { game, campaign, .. } = playthrough;
        if game.rules().mode != Mode::Coop || !matches!(self, Self::Auto | Self::Left) {
            return self.clone();
        }
        let name = format!("Co-op: {}", campaign.mission.title());
        Self::Coop { name, group_id: campaign.coop_group.id }
    }

    /// Only the slots that each mission has its own of look at `mission`.
    pub fn path(&self, home: &Home, mission: Option<&Mission>) -> PathBuf {
        let mission = || mission.map_or_else(String::new, mission_slug);
        let stem = match self {
            Self::Quick => "quick".into(),
            Self::Auto => format!("auto-{}", mission()),
            Self::Left => format!("left-{}", mission()),
            Self::Named(name) => format!("named-{}", slug(name)),
            Self::Coop { group_id, .. } => format!("coop-{}-{group_id:016x}", mission()),
        };
        home.saves().join(stem + ENDING)
    }
}

fn mission_slug(mission: &Mission) -> String {
    let name = slug(mission.name().rsplit(['/', '\\']).next().unwrap_or_default());
    match mission.fingerprint() {
        Some(fingerprint) => format!("{name}-{fingerprint}"),
        None => name,
    }
}

/// Fit for a file's name on any system. Names that differ in more than their letter case differ here.
pub(super) fn slug(name: &str) -> String {
    let spell = |letter: char| match letter {
        ' ' => "_".into(),
        _ if letter.is_ascii_alphanumeric() || "-.".contains(letter) => letter.to_string(),
        _ => format!("%{:x}", letter as u32),
    };
    name.to_lowercase().chars().take(40).map(spell).collect()
}

/// Where the save before this one is kept.
pub fn previous(path: &Path) -> PathBuf {
    with_suffix(path, PREVIOUS)
}

/// Keeps the save that was there as `NAME.previous`. One that this Winze cannot read is kept as
/// `NAME.unreadable-N` instead, so that it neither is lost nor pushes out a good one.
pub fn write(path: &Path, save: &Playthrough, summary: Summary) -> Result<(), Error> {
    jobs::block_on(write_async(path, save, summary))
}

pub async fn write_async(path: &Path, save: &Playthrough, summary: Summary) -> Result<(), Error> {
    let mut summary = Summary { saved_at: clock::unix_millis(), ..summary };
    // The names distinguish the saves of several groups in the list.
    let partner_names = &save.campaign.coop_group.partner_names;
    if !partner_names.is_empty() {
        summary.progress += &format!(", with {}", partner_names.join(", "));
    }
    let bytes = save.to_bytes_async(&summary).await.map_err(Error::writing(path))?;
    let keep_old = |path: &Path| match storage::read(path) {
        Ok(old) if save::verify(&old).is_ok() => replace_with_copy(&previous(path), path),
        Ok(old) if !old.is_empty() => replace_with_copy(&spare_name(path, "unreadable"), path),
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
        _ => Ok(()),
    };
    let prepare = |path: &Path| refuse_read_only(path).and_then(|()| keep_old(path));
    replace_file_after(path, &bytes, prepare).map_err(Error::writing(path))
}

pub fn read(path: &Path) -> Result<Playthrough, Error> {
    jobs::block_on(read_async(path))
}

pub async fn read_async(path: &Path) -> Result<Playthrough, Error> {
    Playthrough::from_bytes_async(&files::read(path)?)
        .await
        .map_err(|refusal| refused(path, &refusal))
}

/// By its name.
pub fn is_save(path: &Path) -> bool {
    [ENDING, PREVIOUS].contains(&format!(".{}", files::extension(&path.to_string_lossy())).as_str())
}

fn refused(path: &Path, refusal: &Refusal) -> Error {
    let previous = previous(path);
    let remedy = if storage::read(&previous).is_ok_and(|bytes| save::verify(&bytes).is_ok()) {
        format!(". The one before it is whole: {}", previous.display())
    } else {
        String::new()
    };
    Error::Input(format!("{}: {refusal}{remedy}", path.display()))
}

/// A save as a list shows it.
#[derive(Clone)]
pub struct Listed {
    pub path: PathBuf,
    pub summary: Summary,
    pub picture: Option<Arc<Picture>>,
    pub is_previous: bool,
    /// Why it cannot be loaded.
    pub refusal: Option<String>,
}

impl Listed {
    fn of(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().into_owned();
        let stem = name.strip_suffix(PREVIOUS).unwrap_or(&name).strip_suffix(ENDING)?;
        let read = files::read(&path).map_err(|error| error.to_string());
        let read = read
            .and_then(|bytes| Summary::read(&bytes).map_err(|refusal| format!("{name} {refusal}")));
        let mut summary = read.clone().unwrap_or_else(|_| Summary {
            saved_at: storage::Stamp::of(&path).map_or(0, storage::Stamp::unix_millis),
            ..Summary::default()
        });
        summary.name = printable(if summary.name.is_empty() { stem } else { &summary.name });
        summary.title = printable(&summary.title);
        summary.progress = printable(&summary.progress);
        let picture = Picture::from_png(&summary.picture).map(Arc::new);
        Some(Self {
            is_previous: name.ends_with(PREVIOUS),
            path,
            summary,
            picture,
            refusal: read.err(),
        })
    }

    /// The name that saves over it, if the player named it.
    pub fn own_name(&self, home: &Home) -> Option<&str> {
        let name = &self.summary.name;
        (Slot::Named(name.clone()).path(home, None) == self.path).then_some(name)
    }

    /// A whole save takes the one before it along. A damaged one leaves it, as the last good one.
    pub fn delete(&self) -> Result<(), Error> {
        if self.refusal.is_none() {
            let _ = storage::remove(&previous(&self.path));
        }
        let failure =
            |cause| Error::Input(format!("{}: cannot be deleted: {cause}", self.path.display()));
        storage::remove(&self.path).map_err(failure)
    }
}

/// The newest first.
pub fn list(home: &Home) -> Vec<Listed> {
    let files = storage::list(&home.saves()).unwrap_or_default();
    let mut saves: Vec<Listed> = files.into_iter().filter_map(Listed::of).collect();
    saves.sort_by_key(|save| std::cmp::Reverse(save.summary.saved_at));
    saves
}
