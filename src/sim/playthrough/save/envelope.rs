//! A save's outside: a line with the version and the checksum, and then lines of JSON in gzip.

use std::io::{self, BufRead, BufReader, Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;
use winze_platform::{jobs, storage};
use xxhash_rust::xxh3::xxh3_64;

const SIGNATURE: &str = "winze-save ";
const VERSION: u32 = 2;
/// Unpacked. It is twice what the largest map file needs.
pub(super) const MAX_CONTENT_BYTES: u64 = 1 << 30;

/// Why a save cannot be opened.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("is not a saved game")]
    Foreign,
    #[error(
        "is a version {0} save, which needs a newer Winze; this one reads versions 1 to {VERSION}"
    )]
    Newer(u32),
    #[error("is damaged: {}", winze_map::printable(.0))]
    Damaged(String),
}

/// Fails if the two lines together exceed `max_content_bytes`.
pub(super) async fn seal(
    summary: &impl Serialize,
    body: &impl Serialize,
    max_content_bytes: u64,
) -> io::Result<Vec<u8>> {
    /// The bytes that are packed between checkpoints.
    const CHUNK: usize = 64 << 10;
    let lines = [serde_json::to_vec(summary)?, serde_json::to_vec(body)?];
    let content_bytes = lines.iter().map(|line| line.len() as u64 + 1).sum();
    storage::check_size("the game and its mission", content_bytes, max_content_bytes)?;
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    for line in lines {
        for chunk in line.chunks(CHUNK) {
            jobs::checkpoint().await;
            packer.write_all(chunk)?;
        }
        packer.write_all(b"\n")?;
    }
    let packed = packer.finish()?;
    Ok([format!("{SIGNATURE}{VERSION} {:016x}\n", xxh3_64(&packed)).into_bytes(), packed].concat())
}

/// Its version and what follows its first line, if it is whole and can be read.
pub fn verify(bytes: &[u8]) -> Result<(u32, &[u8]), Refusal> {
    let rest = bytes.strip_prefix(SIGNATURE.as_bytes()).ok_or(Refusal::Foreign)?;
    let end = rest.iter().take(64).position(|&byte| byte == b'\n');
    let (header, packed) = end.map_or((&[][..], rest), |end| (&rest[..end], &rest[end + 1..]));
    let header = String::from_utf8_lossy(header);
    let (version, checksum) = header.split_once(' ').unwrap_or((&header, ""));
    match version.parse() {
        Ok(version @ 1..=VERSION) if checksum == format!("{:016x}", xxh3_64(packed)) => {
            Ok((version, packed))
        }
        Ok(1..=VERSION) => Err(Refusal::Damaged("its checksum does not match".into())),
        Ok(version @ 1..) => Err(Refusal::Newer(version)),
        _ => Err(Refusal::Damaged("its first line has no version".into())),
    }
}

pub(super) fn line<T: DeserializeOwned>(bytes: &[u8], index: usize) -> Result<T, Refusal> {
    let damaged = |cause: &dyn ToString| Refusal::Damaged(cause.to_string());
    let content = BufReader::new(GzDecoder::new(verify(bytes)?.1).take(MAX_CONTENT_BYTES));
    let line = content.split(b'\n').nth(index).ok_or_else(|| damaged(&"it ends early"))?;
    serde_json::from_slice(&line.map_err(|cause| damaged(&cause))?).map_err(|cause| damaged(&cause))
}
