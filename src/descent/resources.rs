//! The files of a Descent mission that only Descent's engines use. An export copies them.

use std::sync::Arc;

use winze_map::{files, names};

use super::data::is_extra;
use super::export::CHECKSUM_MEMBER;
use super::is_level_name;

/// A file's name and content.
pub type NamedFile = (String, Arc<[u8]>);

/// Song lists, music, and the images of briefings.
const MEDIA_EXTENSIONS: [&str; 9] =
    ["sng", "hmp", "hmq", "mid", "ogg", "mp3", "flac", "pcx", "bbm"];

#[derive(Clone, Debug, Default)]
pub struct MissionResources {
    pub briefing: Option<NamedFile>,
    pub ending: Option<NamedFile>,
    /// Sorted by name.
    pub media: Vec<NamedFile>,
    /// The archive's remaining members, other than levels and their replacement data. Sorted.
    pub omitted_names: Vec<String>,
}

impl MissionResources {
    pub fn new<'a>(
        archive_members: impl Iterator<Item = (&'a str, &'a [u8])>,
        briefing: Option<NamedFile>,
        ending: Option<NamedFile>,
    ) -> Self {
        let (mut media, mut omitted_names) = (Vec::<NamedFile>::new(), Vec::new());
        for (name, bytes) in archive_members {
            let is_briefing =
                briefing.iter().chain(&ending).any(|file| names::are_same(&file.0, name));
            if MEDIA_EXTENSIONS.contains(&files::extension(name).as_str()) {
                media.push((name.into(), bytes.into()));
            } else if !(is_briefing
                || is_level_name(name)
                || is_extra(name)
                || name == CHECKSUM_MEMBER)
            {
                omitted_names.push(name.to_owned());
            }
        }
        media.sort();
        omitted_names.sort();
        Self { briefing, ending, media, omitted_names }
    }

    /// Briefings and song lists go by level number, so none is valid for two missions in sequence.
    pub fn merge(&mut self, other: Self) {
        for resources in [std::mem::take(self), other] {
            let files =
                resources.briefing.into_iter().chain(resources.ending).chain(resources.media);
            self.omitted_names.extend(files.map(|(name, _)| name).chain(resources.omitted_names));
        }
    }
}
