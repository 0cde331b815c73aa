//! A mission's own music, decoded as it plays, over and over.

use std::io::Cursor;
use std::sync::Arc;

use rodio::Decoder;
use rodio::source::UniformSourceIterator;
use winze_scene::assets::sounds::signal::Pair;

use super::playback::{RATE, STEREO};

/// Recorded music is mastered far louder than ours, and would drown the robots.
const GAIN: f32 = 0.35;

pub struct Track {
    file: Arc<[u8]>,
    samples: UniformSourceIterator<Decoder<Cursor<Arc<[u8]>>>>,
}

impl Track {
    /// `None` if the file is not Ogg Vorbis.
    pub fn open(file: Arc<[u8]>) -> Option<Self> {
        let decoder = Decoder::new_vorbis(Cursor::new(Arc::clone(&file))).ok()?;
        Some(Self { file, samples: UniformSourceIterator::new(decoder, STEREO, RATE) })
    }

    fn next_pair(&mut self) -> Option<Pair> {
        let pair = Pair::new(self.samples.next()?, self.samples.next()?);
        // A damaged file may hold any number, and one that is none would stay in the echo for good.
        Some(if pair.is_finite() { pair.clamp(-Pair::ONE, Pair::ONE) * GAIN } else { Pair::ZERO })
    }
}

impl Iterator for Track {
    type Item = Pair;

    /// It ends only if the file has no sound in it.
    fn next(&mut self) -> Option<Pair> {
        self.next_pair().or_else(|| {
            *self = Self::open(Arc::clone(&self.file))?;
            self.next_pair()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A second of 440 Hz, at 22,050 samples a second and in one channel.
    const TONE: &[u8] = include_bytes!("../../tests/samples/tone.ogg");

    #[test]
    fn it_keeps_its_pitch_and_begins_again_at_its_end() {
        let left = Vec::from_iter(
            Track::open(TONE.into()).unwrap().take(3 * RATE.get() as usize).map(|pair| pair.x),
        );
        let waves = left.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!(waves.abs_diff(3 * 440) < 15, "{waves}");
    }

    #[test]
    fn a_file_that_is_cut_short_or_damaged_anywhere_plays_or_is_refused() {
        let mut played = 0;
        for at in (0..TONE.len()).step_by(37) {
            let mut damaged = TONE.to_vec();
            damaged[at] ^= 0x55;
            for track in [&damaged[..], &TONE[..at]]
                .into_iter()
                .filter_map(|bytes| Track::open(bytes.into()))
            {
                assert!(track.take(2000).all(|pair| pair.abs().max_element() <= GAIN));
                played += 1;
            }
        }
        assert!(played > 0);
    }
}
