//! The instruments, which sound one note each.

use winze_scene::assets::sounds::signal::{Filter, Noise, Pair, STEP, Tone, decay, panned};
use winze_world::math::smoothstep;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    Pad,
    Bell,
    Bass,
    Pluck,
    Kick,
    Tom,
    Snare,
    Hat,
}

pub struct Note {
    instrument: Instrument,
    hertz: f32,
    gains: Pair,
    /// In seconds.
    length: f32,
    samples: u32,
    tones: [Tone; 2],
    filter: Filter,
    noise: Noise,
}

impl Note {
    /// `pitch` is in semitones from the A at 55 Hz.
    pub fn new(instrument: Instrument, pitch: i32, length: f32, level: f32, pan: f32) -> Self {
        Self {
            instrument,
            hertz: 55.0 * (pitch as f32 / 12.0).exp2(),
            gains: panned(pan) * level,
            length,
            samples: 0,
            tones: Default::default(),
            filter: Filter::default(),
            noise: Noise::new(pan.to_bits().into()),
        }
    }

    pub fn is_over(&self) -> bool {
        self.samples as f32 * STEP >= self.length
    }

    pub fn next(&mut self) -> Pair {
        let (t, [a, b], hertz) = (self.samples as f32 * STEP, &mut self.tones, self.hertz);
        let along = t / self.length;
        self.samples += 1;
        let sample = match self.instrument {
            Instrument::Pad => {
                let swell = smoothstep(0.0, 0.4, along) * smoothstep(1.0, 0.5, along);
                self.filter
                    .below(a.saw(hertz * 0.997) + b.saw(hertz * 1.003), 220.0 + 620.0 * swell)
                    * swell
            }
            Instrument::Bell => {
                a.at(hertz * (1.0 + b.at(hertz * 3.5) * 2.0 * decay(t, 0.25)))
                    * (1.0 - along).powi(4)
            }
            Instrument::Bass => {
                self.filter.split(a.saw(hertz), 130.0 + 900.0 * decay(t, 0.06), 0.7).0
                    + b.at(hertz) * 0.7
            }
            Instrument::Pluck => {
                self.filter
                    .split(
                        a.saw(hertz) - b.saw(hertz * 1.005),
                        500.0 + 3000.0 * decay(t, 0.05),
                        0.6,
                    )
                    .0
                    * (1.0 - along)
            }
            Instrument::Kick => a.at(44.0 + 130.0 * decay(t, 0.022)) * decay(t, 0.11),
            Instrument::Tom => {
                (a.at(hertz * (1.0 + 0.6 * decay(t, 0.03)))
                    + self.noise.below(700.0) * decay(t, 0.02))
                    * decay(t, 0.12)
            }
            Instrument::Snare => {
                (self.noise.near(2300.0) * 1.6 + a.at(190.0) * decay(t, 0.03)) * decay(t, 0.06)
            }
            Instrument::Hat => self.noise.near(11_000.0) * decay(t, self.length * 0.25) * 2.0,
        };
        self.gains * sample * (t * 400.0).min(1.0) * ((self.length - t) * 40.0).clamp(0.0, 1.0)
    }
}
