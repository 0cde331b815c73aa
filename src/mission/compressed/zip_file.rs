//! Reads the members of one `.zip`.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, IBM866};
use winze_map::{detect_encoding, limits};
use zip::ZipArchive;

use super::{ExtractError, Extractor, LegacyName, RawMember, describe_member_error};
use crate::pack;

/// An entry of the central directory.
struct Header {
    raw_path: Vec<u8>,
    /// `raw_path` in code page 437, the format's default, unless it is flagged as UTF-8.
    standard_path: String,
    declared_size: u64,
}

impl Header {
    /// Many tools write UTF-8 or the system's code page without flagging it.
    fn decode_path(&self, encoding: &'static Encoding) -> (String, Option<LegacyName>) {
        if let Ok(path) = str::from_utf8(&self.raw_path) {
            return (path.into(), None);
        }
        let detected = encoding.decode_without_bom_handling(&self.raw_path).0.into_owned();
        // Windows writes names in the DOS code page, and 866 is the only one that the detector knows.
        let (path, alternative_path, guessed_encoding) =
            if encoding.is_single_byte() && encoding != IBM866 {
                (self.standard_path.clone(), detected, "IBM437")
            } else {
                (detected, self.standard_path.clone(), encoding.name())
            };
        (path, Some(LegacyName { guessed_encoding, alternative_path }))
    }
}

impl Extractor {
    pub(super) fn read_zip(&mut self, bytes: &[u8]) -> Result<Vec<RawMember>, ExtractError> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| {
            ExtractError::Damaged(format!("is not a zip that can be read ({error})"))
        })?;
        pack::check_version(zip.comment()).map_err(ExtractError::Damaged)?;
        self.count_files(zip.len())?;
        let headers = Vec::from_iter((0..zip.len()).map(|index| {
            let standard_path = zip.name_for_index(index).unwrap_or_default().to_owned();
            let (raw_path, declared_size) = match zip.by_index_raw(index) {
                Ok(file) => (file.name_raw().to_vec(), file.size()),
                Err(_) => (standard_path.clone().into_bytes(), 0),
            };
            Header { raw_path, standard_path, declared_size }
        }));
        let raw_paths = headers.iter().map(|header| &header.raw_path[..]);
        let legacy_paths = Vec::from_iter(raw_paths.filter(|path| str::from_utf8(path).is_err()));
        let encoding = detect_encoding(&legacy_paths.join(&b'\n'));
        let paths = Vec::from_iter(headers.iter().map(|header| header.decode_path(encoding)));
        let selection = self.select_members(paths.iter().map(|(path, _)| path.as_str()));
        for (header, _) in headers.iter().zip(&selection).filter(|(_, is_selected)| **is_selected) {
            self.count_bytes(header.declared_size)?;
        }

        let mut members = Vec::new();
        for (index, (path, legacy_name)) in paths.into_iter().enumerate() {
            if !selection[index] {
                continue;
            }
            // The declared size may be too small, so the actual size is bounded too.
            let declared_size = headers[index].declared_size;
            let max_size = declared_size + (limits::UNZIPPED - self.byte_count);
            let mut content = Vec::new();
            let result = (zip.by_index(index).map_err(io::Error::other))
                .and_then(|file| file.take(max_size + 1).read_to_end(&mut content));
            self.count_bytes((content.len() as u64).saturating_sub(declared_size))?;
            let content = result.map(|_| content).map_err(describe_member_error);
            members.push(RawMember { path, legacy_name, content });
        }
        Ok(members)
    }
}
