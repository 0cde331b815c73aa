//! A pack: a `.zip` with a mission and all that it needs.

use std::collections::HashSet;
use std::io::{Cursor, Write};
use std::sync::Arc;

use winze_map::attachments::AttachmentKind;
use winze_map::{FileKind, MapError, ProblemKind, files, limits};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{Entry, Mission};
use crate::{detect_file_kind, detect_file_kind_by_content};

/// The zip's comment is this and the version.
const SIGNATURE: &str = "winze-pack ";
const VERSION: &str = "1";

/// A zip with any other comment is no pack, and is opened for the maps that are in it.
pub(crate) fn check_version(comment: &[u8]) -> Result<(), String> {
    match String::from_utf8_lossy(comment).strip_prefix(SIGNATURE) {
        None | Some(VERSION) => Ok(()),
        Some(other) => {
            Err(format!("pack version {other} is unknown; this Winze reads version {VERSION}"))
        }
    }
}

pub fn is_pack(bytes: &[u8]) -> bool {
    ZipArchive::new(Cursor::new(bytes))
        .is_ok_and(|zip| zip.comment().starts_with(SIGNATURE.as_bytes()))
}

fn check_limits(file_count: usize, total_size: u64) -> Result<(), String> {
    if file_count > limits::ZIPPED_FILES {
        Err(format!("would have more than the limit of {} files", limits::ZIPPED_FILES))
    } else if total_size > limits::UNZIPPED {
        Err(format!("would unpack to more than the limit of {} MiB", limits::UNZIPPED >> 20))
    } else {
        Ok(())
    }
}

/// Writes a pack of `members`, given by name and content. Rejects any that exceed the reader's limits.
pub fn write_pack(members: &[(String, Arc<[u8]>)]) -> Result<Vec<u8>, String> {
    check_limits(members.len(), members.iter().map(|(_, bytes)| bytes.len() as u64).sum())?;
    let write_zip = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in members {
            let method = match AttachmentKind::of(name) {
                Some(AttachmentKind::Picture | AttachmentKind::Music) => CompressionMethod::Stored,
                _ => CompressionMethod::Deflated,
            };
            zip.start_file(name, SimpleFileOptions::DEFAULT.compression_method(method))?;
            zip.write_all(bytes)?;
        }
        zip.set_comment(format!("{SIGNATURE}{VERSION}"))?;
        zip.finish()
    };
    write_zip().map(Cursor::into_inner).map_err(|error| error.to_string())
}

impl Mission {
    /// The same files always give the same bytes. It refuses a mission that would not open whole.
    pub fn to_pack(&self) -> Result<Vec<u8>, MapError> {
        let refuse = |cause: &dyn std::fmt::Display| MapError::new(&self.label, cause);
        let first = self
            .sources
            .first()
            .ok_or_else(|| refuse(&"is a shipped map, which every Winze has"))?;
        let kind = detect_file_kind(&files::name_of(first), &files::read_head(first));
        if self.is_arena() {
            return Err(refuse(&"is an arena, which is one file already"));
        } else if kind.is_some_and(FileKind::is_compressed) {
            return Err(refuse(&"is a compressed archive already"));
        }
        let (mut members, mut member_names) = (Vec::<(String, Arc<[u8]>)>::new(), HashSet::new());
        let mut total_size = 0;
        for (index, path) in self.sources.iter().enumerate() {
            let (mut name, bytes) = (files::name_of(path), files::read(path)?);
            // In a zip, a map is known only by its ending.
            if index == 0 && FileKind::of_name(&name).is_none() {
                name += if detect_file_kind_by_content(&bytes) == Some(FileKind::Mission) {
                    ".mission"
                } else {
                    ".mine"
                };
            }
            if member_names.insert(name.clone()) {
                total_size += bytes.len() as u64;
                check_limits(members.len() + 1, total_size).map_err(|error| refuse(&error))?;
                members.push((name, bytes.into()));
            }
        }
        let bytes = write_pack(&members).map_err(|error| refuse(&error))?;
        self.check_whole()?;
        let reopened = Self::from_compressed(&self.label, &bytes)?;
        let (mut expected, actual) = (self.list_contents(), reopened.list_contents());
        // In a pack a `.hog` is opened through its list, which may omit its last levels.
        if kind == Some(FileKind::DescentArchive) {
            expected.truncate(actual.len());
        }
        if actual != expected {
            return Err(refuse(
                &"would not open from a zip: give each file its format's ending, and no dot in front",
            ));
        }
        Ok(bytes)
    }

    /// Returns each level's digest, its attachment count, and whether its music was found.
    fn list_contents(&self) -> Vec<(u64, usize, bool)> {
        let summarize = |entry: &Entry| {
            (
                entry.content.digest(),
                entry.resources.attachments.0.len(),
                entry.music_file.is_some(),
            )
        };
        self.entries.iter().map(summarize).collect()
    }

    fn check_whole(&self) -> Result<(), MapError> {
        for (index, entry) in self.entries.iter().enumerate() {
            let level = self.load(index)?;
            let is_lack =
                |kind| matches!(kind, ProblemKind::MissingPicture | ProblemKind::MissingMusic);
            if let Some(lack) = level.problems().iter().find(|problem| is_lack(problem.kind)) {
                return Err(MapError::new(&entry.label, &lack.message));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_of_version_1_opens_whole_for_a_guest_too_and_a_save_leaves_out_only_its_music() {
        let mission =
            Mission::from_bytes("a.zip", include_bytes!("../../tests/samples/pack-version-1.zip"))
                .unwrap();
        let sent = |packed| {
            Mission::unpack(serde_json::from_str(&serde_json::to_string(&packed).unwrap()).unwrap())
        };
        for (own, has_music) in [
            (sent(mission.pack_for_guest()), true),
            (sent(mission.pack(0)), false),
            (mission, true),
        ] {
            let level = own.load(0).unwrap();
            assert_eq!(
                (own.author(), &own.ending().epilogue[..], level.problems()),
                ("A. Mapper", "It is over.", &[][..])
            );
            assert_eq!(
                (
                    level.media().music.as_ref().is_some(),
                    level.map().pictures[0].image.as_ref().unwrap().aspect
                ),
                (has_music, 2.0)
            );
            assert!(
                level.map().to_text().contains("robot:stalker")
                    && level.map().triggers[1].message == "Mind the door."
            );
        }
    }

    #[test]
    fn a_pack_of_a_later_version_is_refused() {
        let mut bytes = include_bytes!("../../tests/samples/pack-version-1.zip").to_vec();
        *bytes.last_mut().unwrap() = b'2';
        assert_eq!(
            Mission::from_bytes("a.zip", &bytes).unwrap_err().to_string(),
            "a.zip: pack version 2 is unknown; this Winze reads version 1"
        );
    }
}
