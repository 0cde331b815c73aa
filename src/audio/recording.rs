//! Writes the mix to a WAV file, a tick at a time.

use std::io;
use std::path::Path;

use winze_map::tuning::TICK;
use winze_platform::storage;
use winze_scene::assets::Assets;
use winze_scene::assets::sounds::signal::RATE;
use winze_scene::{Ambience, Cue, Volumes};

use super::mixer::{BLOCK, Mixer};

/// A WAV file counts its bytes in 32 bits.
const MAX_SAMPLES: u32 = u32::MAX / 2 - RATE;

pub struct Recording {
    mixer: Mixer,
    file: hound::WavWriter<storage::Writer>,
}

fn io_error(error: hound::Error) -> io::Error {
    if let hound::Error::IoError(cause) = error { cause } else { io::Error::other(error) }
}

impl Recording {
    pub fn create(path: &Path, seed: u64, volumes: Volumes) -> io::Result<Self> {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        Ok(Self {
            file: hound::WavWriter::new(storage::create(path)?, format).map_err(io_error)?,
            mixer: Mixer::new(seed, volumes),
        })
    }

    /// The sounds that cues name from now on, and the music, if it is not our own.
    pub fn use_sounds(&mut self, assets: &Assets, music: Option<std::sync::Arc<[u8]>>) {
        self.mixer.use_music(music);
        self.mixer.sounds = assets.sounds.clone();
    }

    pub fn add_tick(
        &mut self,
        cues: impl Iterator<Item = Cue>,
        ambience: Ambience,
    ) -> io::Result<()> {
        if self.file.len() > MAX_SAMPLES {
            return Err(io::Error::other("a WAV file holds at most six hours"));
        }

        for cue in cues {
            self.mixer.play(cue);
        }
        self.mixer.ambience = ambience;
        let blocks = (0..(TICK * RATE as f32) as usize / BLOCK).flat_map(|_| self.mixer.mix());
        let mut samples = blocks.flat_map(|pair| pair.to_array());
        samples
            .try_for_each(|sample| self.file.write_sample((sample * f32::from(i16::MAX)) as i16))
            .map_err(io_error)
    }

    pub fn finish(self) -> io::Result<()> {
        self.file.finalize().map_err(io_error)
    }
}
