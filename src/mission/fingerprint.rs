//! Tells maps apart by what they hold, since any number of them are called `level1`.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use winze_map::Layout;
use winze_map::attachments::AttachmentKind;
use winze_maps as shipped;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::opening::built_in;
use super::{Content, Mission, Resources};

/// The same for a map wherever its file is, and after it has been through a save. It goes into the
/// names of saves, scores and drafts, so the way that it is worked out must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(u32);

impl fmt::Display for Fingerprint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:08x}", self.0)
    }
}

impl Content {
    pub(super) fn digest(&self) -> u64 {
        match self {
            Self::Bytes(bytes) => xxh3_64(bytes),
            Self::Arena(text) => xxh3_64(text.as_bytes()),
            Self::RandomArena(seed) => xxh3_64(Layout::random(*seed).to_text().as_bytes()),
            Self::Absent(_) => 0,
        }
    }
}

/// Other kinds make another game of the same levels. Returns 0 if `sets` has no kinds file.
fn digest_kinds<'a>(sets: impl IntoIterator<Item = &'a Arc<Resources>>) -> u64 {
    let files = sets.into_iter().flat_map(|set| set.attachments.of_kind(AttachmentKind::Kinds));
    let distinct: HashSet<_> = files.map(|(name, bytes)| (name, xxh3_64(bytes))).collect();
    distinct.into_iter().fold(0, |sum, (_, digest)| sum.wrapping_add(digest))
}

impl Mission {
    fn digest(&self) -> u64 {
        let mut hasher = Xxh3::new();
        for entry in &self.entries {
            hasher.update(&entry.content.digest().to_le_bytes());
            hasher.update(entry.briefing.trim_end().as_bytes());
        }
        hasher.update(self.title.as_bytes());
        hasher.digest() ^ digest_kinds(self.list_resources())
    }

    /// `None` for what is built in, which its name alone identifies.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        let is_built_in = match &self.entries[..] {
            [only] if !self.title.is_empty() || !only.briefing.is_empty() => false,
            entries if entries.iter().any(|entry| entry.resources.kinds.is_some()) => false,
            [only] => built_in(&only.name).is_some_and(|own| own.digest() == only.content.digest()),
            // No file can hold a random arena, so this is the tour.
            entries
                if entries.iter().any(|entry| matches!(entry.content, Content::RandomArena(_))) =>
            {
                true
            }
            _ => self.label == "campaign" && self.digest() == Self::campaign().digest(),
        };
        (!is_built_in).then(|| Fingerprint(self.digest() as u32))
    }

    /// Of a level's file. A shipped level has one too, which changes if a release changes that.
    pub fn level_digest(&self, index: usize) -> u64 {
        self.entries
            .get(index)
            .map_or(0, |entry| entry.content.digest() ^ digest_kinds([&entry.resources]))
    }

    /// `None` for a shipped level, in whichever mission it is.
    pub fn level_fingerprint(&self, index: usize) -> Option<Fingerprint> {
        let digest = self.entries.get(index).map(|_| self.level_digest(index))?;
        let mut shipped = shipped::all_mines().chain(shipped::ARENAS);
        let is_shipped = shipped.any(|(_, text)| xxh3_64(text().as_bytes()) == digest);
        (!is_shipped).then_some(Fingerprint(digest as u32))
    }
}
