//! Reads the members of one `.7z`.

use std::collections::HashMap;
use std::io::Cursor;

use sevenz_rust2::{Archive, BlockDecoder, Password};
use winze_map::limits;

use super::{ExtractError, Extractor, RawMember, describe_member_error};

pub const SIGNATURE: &[u8] = b"7z\xbc\xaf\x27\x1c";
const MAX_HEADER_KIB: usize = 32 << 10;
/// A dictionary need not be larger than the data. The rest is for the decoder's own state.
const MAX_DECODER_KIB: usize = (limits::UNZIPPED >> 10) as usize + 1024;

impl Extractor {
    pub(super) fn read_seven_zip(&mut self, bytes: &[u8]) -> Result<Vec<RawMember>, ExtractError> {
        let (mut source, password) = (Cursor::new(bytes), Password::empty());
        let archive = Archive::read_with_memory_limit(&mut source, &password, MAX_HEADER_KIB)
            .map_err(|error| {
                ExtractError::Damaged(format!("is not a 7z that can be read ({error})"))
            })?;
        self.count_files(archive.files.len())?;
        let selection = self.select_members(archive.files.iter().map(|file| file.name()));
        let selected_indexes = Vec::from_iter(
            (0..selection.len())
                .filter(|&index| selection[index] && !archive.files[index].is_directory),
        );

        // A solid block is decoded from its start to its last selected file, and all of that counts.
        let stream_map = &archive.stream_map;
        let mut last_file_indexes = vec![None; archive.blocks.len()];
        for &index in &selected_indexes {
            if let Some(block_index) = stream_map.file_block_index[index] {
                last_file_indexes[block_index] = Some(index);
            }
        }
        let block_ranges = Vec::from_iter(last_file_indexes.into_iter().enumerate().filter_map(
            |(block_index, last_index)| {
                Some((block_index, stream_map.block_first_file_index[block_index]..=last_index?))
            },
        ));
        for index in block_ranges.iter().flat_map(|(_, range)| range.clone()) {
            self.count_bytes(archive.files[index].size)?;
        }

        let mut contents = HashMap::new();
        for (block_index, range) in block_ranges {
            let decoder = BlockDecoder::new_with_memory_limit(
                1,
                MAX_DECODER_KIB,
                block_index,
                &archive,
                &password,
                &mut source,
            );
            let mut index = *range.start();
            let result = decoder.for_each_entries(&mut |_, reader| {
                if selection[index] {
                    let mut content = Vec::new();
                    reader.read_to_end(&mut content)?;
                    contents.insert(index, Ok(content));
                }
                index += 1;
                Ok(range.contains(&index))
            });
            if let Err(error) = result {
                let message = describe_member_error(error);
                contents.extend((index..=*range.end()).map(|index| (index, Err(message.clone()))));
            }
        }
        let to_member = |index: usize| RawMember {
            path: archive.files[index].name.clone(),
            legacy_name: None,
            // An empty file is in no block.
            content: contents.remove(&index).unwrap_or(Ok(Vec::new())),
        };
        Ok(selected_indexes.into_iter().map(to_member).collect())
    }
}
