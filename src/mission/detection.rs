//! Detects the kind of a map file from its name and its content.

use winze_descent::{archive, is_level, mission_list};
use winze_map::{FileKind, decode, files, has_grid, text};

use crate::{compressed, list};

/// Only the file's head is looked at, so a damaged map is still known for one.
pub fn detect_file_kind_by_content(bytes: &[u8]) -> Option<FileKind> {
    if is_level(bytes) {
        return Some(FileKind::DescentLevel);
    } else if archive::is_archive(bytes) {
        return Some(FileKind::DescentArchive);
    } else if bytes.starts_with(b"PK\x03\x04") {
        return Some(FileKind::Zip);
    } else if bytes.starts_with(compressed::SEVEN_ZIP_SIGNATURE) {
        return Some(FileKind::SevenZip);
    }
    let head = decode(&bytes[..bytes.len().min(files::HEAD)]);
    let mut lines = head.lines().map(str::trim).filter(|line| !line.starts_with('#'));
    let keyword = lines.find_map(|line| line.split_whitespace().next()).unwrap_or_default();
    if keyword.eq_ignore_ascii_case(text::SIGNATURE) {
        Some(FileKind::Mine)
    } else if keyword.eq_ignore_ascii_case(list::SIGNATURE) {
        Some(FileKind::Mission)
    } else if mission_list::is_list(&head) {
        Some(FileKind::DescentMission)
    } else {
        has_grid(&head).then_some(FileKind::Arena)
    }
}

/// A name that says that a file is a list, an archive or an arena is believed, so that what is
/// wrong with it is told in that format's terms.
pub fn detect_file_kind(name: &str, bytes: &[u8]) -> Option<FileKind> {
    match FileKind::of_name(name) {
        named @ Some(FileKind::Mine | FileKind::DescentLevel) => {
            match detect_file_kind_by_content(bytes) {
                Some(FileKind::Mine | FileKind::Arena | FileKind::DescentMission) | None => named,
                found => found,
            }
        }
        None => detect_file_kind_by_content(bytes),
        named => named,
    }
}
