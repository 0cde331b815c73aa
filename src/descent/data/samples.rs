//! Sounds: one channel of unsigned bytes, which the first game's shareware packs.

use super::super::bytes::{Fault, Reader, Record};

pub const HEADER_SIZE: usize = 20;
/// The most samples in all the sounds of one file.
const MAX_SAMPLES_IN_FILE: usize = 64 << 20;

/// The steps of IMA ADPCM.
const STEPS: [i32; 89] = [
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66,
    73, 80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449,
    494, 544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272,
    2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493,
    10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];

#[derive(Debug)]
pub struct Sample {
    pub name: String,
    /// Values a second.
    pub rate: u32,
    /// Silence is 128.
    pub values: Vec<u8>,
}

impl Sample {
    pub const USUAL_RATE: u32 = 11_025;
}

/// A sample for each header. `data` is where their offsets count from.
pub fn read_all<'a>(
    headers: impl Iterator<Item = Record<'a>>,
    rate: u32,
    data: &Reader,
) -> Vec<Result<Sample, Fault>> {
    let mut budget = MAX_SAMPLES_IN_FILE;
    let read = |header: Record| {
        let name = header.name(0, 8);
        let mut file = data.at(header.i32(16).saturating_add(data.offset() as i32), "a sound")?;
        let length = header.index32(8).filter(|&length| length <= budget);
        let length = length.ok_or_else(|| file.fault(format!("{name} is past the limits")))?;
        let is_packed = length > 1 && header.index32(12) == Some(length.div_ceil(2));
        let values = if is_packed {
            unpack(file.take(length.div_ceil(2))?).take(length).collect()
        } else {
            file.take(length)?.to_vec()
        };
        budget -= length;
        Ok(Sample { name, rate, values })
    };
    headers.map(read).collect()
}

/// A count, the headers and the data, as Descent II has them.
pub fn read_list(file: &mut Reader, rate: u32) -> Result<Vec<Result<Sample, Fault>>, Fault> {
    let headers = file.counted("sounds", HEADER_SIZE, super::MAX_RECORDS)?;
    Ok(read_all(headers, rate, file))
}

fn unpack(bytes: &[u8]) -> impl Iterator<Item = u8> {
    let (mut value, mut index) = (0, 0_usize);
    bytes.iter().flat_map(|byte| [byte & 15, byte >> 4]).map(move |code| {
        let step = STEPS[index];
        let parts = [(4, step), (2, step / 2), (1, step / 4)];
        let change = parts.iter().filter(|(bit, _)| code & bit != 0).map(|(_, part)| part);
        let change = step / 8 + change.sum::<i32>();
        value = (value + if code & 8 == 0 { change } else { -change }).clamp(-32_768, 32_767);
        let shift = [-1, -1, -1, -1, 2, 4, 6, 8][usize::from(code & 7)];
        index = index.saturating_add_signed(shift).min(STEPS.len() - 1);
        ((value >> 8) + 128) as u8
    })
}
