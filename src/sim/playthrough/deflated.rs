//! Data that is packed small, for a replay or a guest.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;
use winze_platform::{jobs, storage};

/// The size of the largest output of [`inflate`].
const MAX_INFLATED_BYTES: u64 = 256 << 20;
/// The bytes that are packed between checkpoints.
const SLICE: usize = 32 << 10;

pub async fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::new(4));
    for slice in bytes.chunks(SLICE) {
        jobs::checkpoint().await;
        packer.write_all(slice).expect("it is written to memory");
    }
    packer.finish().expect("it is written to memory")
}

pub fn inflate(packed: &[u8]) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = DeflateDecoder::new(packed).take(MAX_INFLATED_BYTES + 1).read_to_end(&mut bytes);
    match read.map_err(|cause| cause.to_string())? as u64 {
        ..=MAX_INFLATED_BYTES => Ok(bytes),
        _ => Err(format!("it unpacks to more than {} MiB", MAX_INFLATED_BYTES >> 20)),
    }
}

/// Serialises and compresses `value`, unless [`to_value`] would reject its size. `subject` names it in
/// the error message.
pub async fn try_from_value(subject: &str, value: &impl Serialize) -> io::Result<Vec<u8>> {
    let json = serde_json::to_vec(value)?;
    storage::check_size(subject, json.len() as u64, MAX_INFLATED_BYTES)?;
    Ok(deflate(&json).await)
}

pub fn to_value<T: DeserializeOwned>(packed: &[u8]) -> Result<T, String> {
    serde_json::from_slice(&inflate(packed)?)
        .map_err(|cause| winze_map::printable(&cause.to_string()))
}
