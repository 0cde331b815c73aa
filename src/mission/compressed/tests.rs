//! The size limit, with most of it already consumed so that the inputs can be small.

use std::io::Cursor;

use sevenz_rust2::{ArchiveEntry, ArchiveWriter, SourceReader};
use winze_descent::testing::zip;

use super::*;

/// Builds a solid archive.
pub fn build_seven_zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    let entries = members.iter().map(|(name, _)| ArchiveEntry::new_file(name)).collect();
    let readers = members.iter().map(|(_, bytes)| SourceReader::new(*bytes)).collect();
    writer.push_archive_entries(entries, readers).unwrap();
    writer.finish().unwrap().into_inner()
}

fn exceeds_size_limit(bytes: &[u8], remaining_size: u64) -> bool {
    let mut extractor = Extractor::new(|name| name.ends_with(".mine"));
    extractor.byte_count = limits::UNZIPPED - remaining_size;
    matches!(extractor.extract_archive("", bytes, 1), Err(ExtractError::TooLarge))
}

#[test]
fn counts_skipped_files_that_precede_a_selected_one_in_a_solid_block() {
    let bytes =
        build_seven_zip(&[("a.txt", &[0; 100]), ("a.mine", &[0; 10]), ("b.txt", &[0; 1000])]);
    assert_eq!([109, 110].map(|size| exceeds_size_limit(&bytes, size)), [true, false]);
}

#[test]
fn counts_the_actual_size_of_a_zip_member_that_declares_less() {
    /// The offset of the uncompressed size in a header of the central directory.
    const SIZE_OFFSET: usize = 24;
    let mut bytes = zip(&[("a.mine", &[0; 1000])]);
    let header_offset = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    bytes[header_offset + SIZE_OFFSET..][..4].copy_from_slice(&1_u32.to_le_bytes());
    assert_eq!([999, 1000].map(|size| exceeds_size_limit(&bytes, size)), [true, false]);
}
