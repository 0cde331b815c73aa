use std::sync::atomic::{AtomicU32, Ordering};

/// How far a level's preparation has got, for another thread to watch.
#[derive(Debug, Default)]
pub struct Progress(AtomicU32);

#[derive(Clone, Copy, Debug)]
pub enum LoadStage {
    Lighting,
    Painting,
}

/// The fraction of the whole at which each stage begins, and what it takes. Reading comes before.
const SPANS: [(f32, f32); 2] = [(0.1, 0.55), (0.65, 0.35)];

impl Progress {
    pub(super) fn report(&self, stage: LoadStage, done: usize, of: usize) {
        let (start, length) = SPANS[stage as usize];
        self.0.store((start + length * done as f32 / of as f32).to_bits(), Ordering::Relaxed);
    }

    /// From 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }

    pub fn activity(&self) -> &'static str {
        let begun = SPANS.iter().filter(|(start, _)| self.fraction() >= *start).count();
        ["READING THE MAP", "LIGHTING THE LAMPS", "PAINTING THE WALLS"][begun]
    }
}
