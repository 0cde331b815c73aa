//! Validates a file that a user imports, and classifies it.

use winze_descent::briefing::is_briefing;
use winze_descent::data::{self, is_data_file, is_extra};
use winze_map::attachments::{AttachmentKind, check_music};
use winze_map::pictures::Image;
use winze_map::{FileKind, KindsFile, MapError};

use super::{Mission, compressed};
use crate::{Library, detect_file_kind, detect_file_kind_by_content};

#[derive(Debug, PartialEq)]
pub enum FileRole {
    Map(FileKind),
    Attachment(AttachmentKind),
    /// A briefing, or replacement data, for a Descent mission in the same directory.
    MissionResource,
    DescentData,
    /// A `.zip` or `.7z` of Descent's data. `files` are its data files, by bare name.
    DescentDataArchive {
        files: Vec<(String, Vec<u8>)>,
        has_other_maps: bool,
    },
}

/// Validates `bytes` without access to other files. For that reason only the header of a `.mine` is
/// checked: the rest may depend on a kinds file.
pub fn validate_file(name: &str, bytes: &[u8]) -> Result<FileRole, MapError> {
    let to_error = |message: &str| MapError::new(name, message);
    if is_data_file(name) || is_extra(name) {
        data::validate_data_file(name, bytes).map_err(|error| MapError::new(name, error))?;
        Ok(if is_data_file(name) { FileRole::DescentData } else { FileRole::MissionResource })
    } else if is_briefing(name) {
        Ok(FileRole::MissionResource)
    } else if let Some(kind) = AttachmentKind::of(name) {
        match kind {
            AttachmentKind::Picture => {
                _ = Image::decode(bytes).map_err(|error| to_error(&error))?
            }
            AttachmentKind::Music => check_music(bytes).map_err(to_error)?,
            AttachmentKind::Kinds => _ = KindsFile::read(name, bytes.into())?,
        }
        Ok(FileRole::Attachment(kind))
    } else if let Some(kind) = detect_file_kind(name, bytes) {
        validate_map(name, bytes, kind)
    } else {
        Err(to_error(
            "is not a map, a mission, a picture, music, kinds, a save, a replay or Descent's data",
        ))
    }
}

fn validate_map(name: &str, bytes: &[u8], kind: FileKind) -> Result<FileRole, MapError> {
    if kind.is_compressed()
        && let Some(files) = extract_descent_data(bytes)
    {
        let has_other_maps = Mission::has_maps_besides_data(bytes);
        return Ok(FileRole::DescentDataArchive { files, has_other_maps });
    }
    let mission = Mission::from_bytes(name, bytes)?;
    let is_single_level = matches!(kind, FileKind::Mine | FileKind::Arena | FileKind::DescentLevel);
    if is_single_level && detect_file_kind_by_content(bytes) != Some(FileKind::Mine) {
        mission.load(0)?;
    }
    Ok(FileRole::Map(kind))
}

/// Returns the files of each directory that has an edition of Descent's data, if any has.
fn extract_descent_data(bytes: &[u8]) -> Option<Vec<(String, Vec<u8>)>> {
    let directories = compressed::extract(bytes, is_data_file).ok()?.directories;
    let members = directories
        .into_iter()
        .filter(Library::has_edition)
        .flat_map(|directory| directory.members);
    let files = Vec::from_iter(
        members.filter_map(|member| Some((member.name, member.content.ok()?.to_vec()))),
    );
    (!files.is_empty()).then_some(files)
}
