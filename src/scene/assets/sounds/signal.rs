//! The parts that all sounds are made of.

use std::f32::consts::TAU;

use winze_world::math::{Rng, smoothstep};

/// Samples a second.
pub const RATE: u32 = 48_000;
/// The length of one sample, in seconds.
pub const STEP: f32 = 1.0 / RATE as f32;

/// A left and a right sample.
pub type Pair = glam::Vec2;

/// A wave whose frequency may change at any moment.
#[derive(Clone, Copy, Default)]
pub struct Tone(f32);

impl Tone {
    pub fn at(&mut self, hertz: f32) -> f32 {
        self.0 = (self.0 + hertz * STEP).rem_euclid(1.0);
        // Two parabolas, corrected: within 0.1% of a sine, and several times as quick.
        let x = 1.0 - 2.0 * self.0;
        let rough = 4.0 * x * (1.0 - x.abs());
        rough * (0.775 + 0.225 * rough.abs())
    }

    /// A sawtooth, with its step rounded off so that it does not alias.
    pub fn saw(&mut self, hertz: f32) -> f32 {
        let step = hertz * STEP;
        self.0 = (self.0 + step).fract();
        let near = |distance: f32| (1.0 - distance / step).max(0.0).powi(2);
        2.0 * self.0 - 1.0 + near(self.0) - near(1.0 - self.0)
    }
}

/// A state-variable filter.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    low: f32,
    band: f32,
}

impl Filter {
    /// Gives what is below `hertz`, and what is near it. `damping` is 1.4 for no ringing.
    pub fn split(&mut self, input: f32, hertz: f32, damping: f32) -> (f32, f32) {
        let gain = hertz * STEP * TAU / 2.0;
        let band = (self.band + gain * (input - self.low)) / (1.0 + gain * (gain + damping));
        let low = self.low + gain * band;
        // The offset keeps a silent filter clear of denormal numbers, which are slow.
        (self.band, self.low) = (2.0 * band - self.band + 1e-18, 2.0 * low - self.low);
        (low, band)
    }

    pub fn below(&mut self, input: f32, hertz: f32) -> f32 {
        self.split(input, hertz, 1.4).0
    }
}

/// Filtered noise, about as loud whatever its frequency.
pub struct Noise(Rng, Filter);

impl Noise {
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed, 0), Filter::default())
    }

    pub fn below(&mut self, hertz: f32) -> f32 {
        self.1.below(self.0.between(-1.0, 1.0), hertz) * (4000.0 / hertz).sqrt()
    }

    pub fn near(&mut self, hertz: f32) -> f32 {
        self.1.split(self.0.between(-1.0, 1.0), hertz, 0.35).1 * (1500.0 / hertz).sqrt()
    }

    /// Sharp ticks near a frequency, `rate` of them a second.
    pub fn crackle(&mut self, rate: f32, hertz: f32) -> f32 {
        let tick = if self.0.chance(rate * STEP) { self.0.between(-1.0, 1.0) } else { 0.0 };
        self.1.split(tick, hertz, 0.25).1 * 9000.0 / hertz
    }
}

/// Falls from 1 by a factor of e in every `time` seconds after 0, and is 0 before.
pub fn decay(t: f32, time: f32) -> f32 {
    if t < 0.0 || t > time * 16.0 { 0.0 } else { (-t / time).exp() }
}

/// A plucked note that starts at `t = 0`.
pub fn chime(t: f32, hertz: f32, time: f32) -> f32 {
    match decay(t, time) {
        0.0 => 0.0,
        level => ((t * hertz * TAU).sin() + 0.3 * (t * hertz * 2.0 * TAU).sin()) * level,
    }
}

/// Left and right, with the same power wherever the sound is.
pub fn panned(pan: f32) -> Pair {
    Pair::new(1.0 - pan, 1.0 + pan).map(|fraction| (fraction.max(0.0) / 2.0).sqrt())
}

/// Mono samples that peak at 1, and start and end at 0.
pub fn render(seconds: f32, mut signal: impl FnMut(f32) -> f32) -> Vec<f32> {
    let times = (0..(seconds * RATE as f32) as u32).map(|index| index as f32 * STEP);
    // Waves that bend each other can leave a steady offset, which would only use up headroom.
    let mut offset = 0.0;
    let faded = times.map(|t| {
        let sample = signal(t);
        offset += (sample - offset) * 20.0 * TAU * STEP;
        (sample - offset) * smoothstep(0.0, 0.002, t) * smoothstep(0.0, seconds * 0.2, seconds - t)
    });
    let samples: Vec<f32> = faded.collect();
    let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
    samples.into_iter().map(|sample| sample / peak).collect()
}
