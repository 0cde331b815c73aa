//! What the whole mix passes through: the room's echo, and a limiter.

use winze_scene::assets::sounds::signal::{Pair, RATE};

/// Prime numbers of samples, so that their echoes never fall together.
const DELAYS: [usize; 8] = [1031, 1327, 1709, 2143, 2579, 3067, 3571, 4231];
const LONGEST_SLAP: usize = RATE as usize / 5;
/// The loudest that the mix ever gets.
const CEILING: f32 = 0.92;

struct Line {
    samples: Vec<f32>,
    position: usize,
}

impl Line {
    fn new(length: usize) -> Self {
        Self { samples: vec![0.0; length], position: 0 }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.position]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.position] = sample;
        self.position = if self.position + 1 == self.samples.len() { 0 } else { self.position + 1 };
    }
}

/// A network of delay lines that feed each other. A hall also answers once from its far wall.
pub struct Echo {
    lines: [Line; 8],
    dulled: [f32; 8],
    slap: Line,
    feedback: [f32; 8],
    /// 0 in a tunnel, and 1 in the largest hall.
    size: f32,
}

impl Echo {
    pub fn new() -> Self {
        Self {
            lines: DELAYS.map(Line::new),
            dulled: [0.0; 8],
            slap: Line::new(LONGEST_SLAP),
            feedback: [0.0; 8],
            size: 0.0,
        }
    }

    /// Moves a step towards a room whose walls are this many units away.
    pub fn approach(&mut self, room: f32) {
        self.size += (((room - 12.0) / 40.0).clamp(0.0, 1.0) - self.size) * 0.01;
        let seconds = 0.45 + 3.0 * self.size;
        self.feedback = DELAYS.map(|delay| 0.001_f32.powf(delay as f32 / RATE as f32 / seconds));
    }

    pub fn answer(&mut self, input: f32) -> Pair {
        let slap = self.slap.oldest() * self.size * 0.35;
        self.slap.push(input);
        for (dulled, line) in self.dulled.iter_mut().zip(&self.lines) {
            *dulled += (line.oldest() - *dulled) * 0.45 + 1e-18;
        }
        // A Householder reflection mixes the lines without adding energy.
        let shared = self.dulled.iter().sum::<f32>() / 4.0;
        for ((line, dulled), feedback) in self.lines.iter_mut().zip(self.dulled).zip(self.feedback)
        {
            line.push((dulled - shared) * feedback + input + slap);
        }
        let [a, b, c, d, e, f, g, h] = self.dulled;
        Pair::new(a - c + e - g, b - d + f - h) * (0.1 + 0.06 * self.size) + slap * 0.4
    }
}

/// Holds the mix back by one block, so as to have turned it down by the time that a peak comes.
pub struct Limiter<const BLOCK: usize> {
    held: [Pair; BLOCK],
    gain: f32,
}

impl<const BLOCK: usize> Limiter<BLOCK> {
    pub fn new() -> Self {
        Self { held: [Pair::ZERO; BLOCK], gain: 1.0 }
    }

    pub fn pass(&mut self, next: [Pair; BLOCK]) -> [Pair; BLOCK] {
        let peak = self
            .held
            .iter()
            .chain(&next)
            .fold(CEILING, |peak, pair| peak.max(pair.abs().max_element()));
        let wanted = (CEILING / peak).min(self.gain * 1.008);
        let before = std::mem::replace(&mut self.gain, wanted);
        let held = std::mem::replace(&mut self.held, next);
        std::array::from_fn(|index| {
            held[index] * (before + (wanted - before) * index as f32 / BLOCK as f32)
        })
    }
}
