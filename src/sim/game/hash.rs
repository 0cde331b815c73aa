//! The digest of a state, which is the same on every processor.

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

/// Tells builds apart that would not play alike. It covers the tuning, and the pinned hashes stand for the code.
pub fn simulation_id() -> u64 {
    static ID: std::sync::LazyLock<u64> = std::sync::LazyLock::new(|| {
        let pins = Vec::from_iter(include_str!("pins.txt").lines());
        of(&(winze_map::tuning::described(), pins))
    });
    *ID
}

pub fn of(state: &impl Serialize) -> u64 {
    postcard::serialize_with_flavor(state, Digest(Xxh3::new())).expect("the state is plain data")
}

struct Digest(Xxh3);

impl Flavor for Digest {
    type Output = u64;

    /// `min` and `max` may give either zero, so the two must hash alike. Each number comes here by
    /// itself, and no integer is written as these four bytes.
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        let is_negative_zero = bytes == (-0.0_f32).to_le_bytes();
        self.0.update(if is_negative_zero { &[0; 4] } else { bytes });
        Ok(())
    }

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0.digest())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_zeros_hash_alike_and_the_least_other_number_does_not() {
        let [zero, negative, least] =
            [0.0, -0.0, f32::from_bits(1)].map(|x| of(&glam::vec3(1.0, x, 2.0)));
        assert!(zero == negative && zero != least);
    }
}
