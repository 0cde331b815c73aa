//! The two-ended walk for many lines. Each pass moves every line that is left by one sector from
//! each end, with no branch, so that no step waits for the one before it and none is mispredicted.

use super::hull::Line;
use super::two_ended::MAX_STEPS;
use super::{CollisionMask, Gates, Place, SectorId, World};

/// So few lines stay in the processor's nearest cache.
const WAVE: usize = 64;

#[derive(Clone, Copy, Default)]
struct Walker {
    forward: Line,
    backward: Line,
    front: SectorId,
    back: SectorId,
}

/// Masks with a bit for each line. A line that is in neither has met a gate, or a sector whose
/// planes cannot tell, or is very long.
#[derive(Default)]
struct Verdicts {
    blocked: u64,
    clear: u64,
}

struct Wave<'a> {
    world: &'a World,
    lines: &'a [[Place; 2]],
}

impl pulp::WithSimd for Wave<'_> {
    type Output = Verdicts;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Verdicts {
        let (mut walkers, mut live) = ([Walker::default(); WAVE], [0_u8; WAVE]);
        for (number, [from, to]) in self.lines.iter().enumerate() {
            walkers[number] = Walker {
                forward: Line { origin: from.at, motion: to.at - from.at },
                backward: Line { origin: to.at, motion: from.at - to.at },
                front: from.sector,
                back: to.sector,
            };
            live[number] = number as u8;
        }
        let (mut count, mut gated, mut verdicts) = (self.lines.len(), 0, Verdicts::default());
        let hulls = &self.world.hulls;
        for _ in 0..MAX_STEPS {
            let mut kept = 0;
            for slot in 0..count {
                let number = live[slot % WAVE];
                let walker = &mut walkers[usize::from(number) % WAVE];
                let (front, back) = (walker.front, walker.back);
                let ahead = hulls.quick_crossing(front, walker.forward);
                let behind = hulls.quick_crossing(back, walker.backward);
                let (next, previous) = (ahead.beyond.number(), behind.beyond.number());
                let goes_on = ahead.goes_on() & behind.goes_on();
                let has_met = (next == previous) | (next == back) | (front == back);

                verdicts.blocked |= u64::from(ahead.meets_rock() | behind.meets_rock()) << number;
                verdicts.clear |= u64::from(goes_on & has_met) << number;
                gated |= u64::from(ahead.beyond.is_gated() | behind.beyond.is_gated()) << number;
                (walker.front, walker.back, live[kept % WAVE]) = (next, previous, number);
                kept += usize::from(goes_on & !has_met);
            }
            count = kept;
        }
        Verdicts { clear: verdicts.clear & !gated, ..verdicts }
    }
}

/// The numbers of the bits that are set.
pub(super) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

impl World {
    /// Sets the answer of [`sight_exact`](Self::sight_exact) for each line.
    pub(super) fn walk_lines(&self, lines: &[[Place; 2]], gates: &Gates, answers: &mut [bool]) {
        for (lines, answers) in lines.chunks(WAVE).zip(answers.chunks_mut(WAVE)) {
            let Verdicts { blocked, clear } =
                self.hulls.instructions.dispatch(Wave { world: self, lines });
            answers.fill(false);
            for number in bits(clear) {
                let [from, to] = lines[number];
                answers[number] = self.obstacles.is_empty() || !self.meets_obstacle(from, to.at);
            }
            for number in bits(!(blocked | clear) & u64::MAX >> (WAVE - lines.len())) {
                let [from, to] = lines[number];
                answers[number] = self.line_is_clear(from, to, gates, CollisionMask::SIGHT);
            }
        }
    }
}
