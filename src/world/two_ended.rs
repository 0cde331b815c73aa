//! The quick way to tell whether a line is clear: walk it from both ends at once.
//!
//! Each step of a walk must wait for the one before it, but the processor can overlap two walks,
//! and they meet, or one of them finds rock, in about half the steps. Both pass every gate, and
//! look back at them only when they meet: most lines end in rock, and then no gate matters.

use glam::{Vec3, Vec4};

use super::hull::Line;
use super::{CollisionMask, Face, FaceId, Gates, Place, SectorId, World};

/// A longer line is left to the walk from one end.
pub(super) const MAX_STEPS: usize = 8;

/// A place in one vector register, with its sector's bits in the fourth lane. Passed field by
/// field, it would stall the processor's first load for a tenth of the whole walk.
#[derive(Clone, Copy)]
pub(super) struct End(Vec4);

impl End {
    #[inline(always)]
    pub fn at(place: Place) -> Self {
        Self(place.at.extend(f32::from_bits(place.sector)))
    }

    #[inline(always)]
    fn split(self) -> (SectorId, Vec3) {
        (self.0.w.to_bits(), self.0.truncate())
    }
}

pub(super) struct Query<'a> {
    pub world: &'a World,
    pub ends: [End; 2],
    pub gates: &'a Gates,
    /// By reference, because the query is passed in whole words, and one byte of a word stalls too.
    pub mask: &'a CollisionMask,
}

/// The walk is compiled once for each width of vector.
impl pulp::WithSimd for Query<'_> {
    /// `None` where planes alone cannot tell.
    type Output = Option<bool>;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Option<bool> {
        if size_of::<S::f32s>() > size_of::<f32>() { self.walk() } else { self.walk_narrowly() }
    }
}

impl Query<'_> {
    /// Kept out of line, or every caller would pay for saving the registers that it needs.
    #[inline(never)]
    fn walk_narrowly(self) -> Option<bool> {
        self.walk()
    }

    #[inline(always)]
    fn walk(self) -> Option<bool> {
        let ((mut front, start), (mut back, end)) = (self.ends[0].split(), self.ends[1].split());
        let forward = Line { origin: start, motion: end - start };
        let backward = Line { origin: end, motion: start - end };
        // The sectors passed, and the plane by which each was left.
        let (mut trail, mut gated) = ([[(0, 0); 2]; MAX_STEPS], false);
        for step in 0..MAX_STEPS {
            let ahead = self.world.hulls.quick_crossing(front, forward);
            let behind = self.world.hulls.quick_crossing(back, backward);
            if u32::from(ahead.meets_rock()) + u32::from(behind.meets_rock()) > 0 {
                return Some(false);
            }
            let (Some(next), Some(previous)) = (ahead.leads_to(), behind.leads_to()) else {
                let within_one = front == back && ahead.t.min(behind.t) >= 1.0;
                return within_one.then(|| self.passes_gates(&[], front))?;
            };
            trail[step] = [(front, ahead.plane as u32), (back, behind.plane as u32)];
            gated |= ahead.beyond.is_gated() | behind.beyond.is_gated();
            if (next == previous) | (next == back) | (front == back) {
                return if gated {
                    self.passes_gates(trail[..=step].as_flattened(), next)
                } else {
                    Some(true)
                };
            }
            (front, back) = (next, previous);
        }
        None
    }

    /// `middle` is the sector where the walks met.
    #[inline(always)]
    fn passes_gates(&self, trail: &[(SectorId, u32)], middle: SectorId) -> Option<bool> {
        let world = self.world;
        let stops = |face: &Face, mask| face.gate.is_some_and(|gate| self.gates.stops(gate, mask));
        let is_shut = |face: &Face| stops(face, *self.mask | CollisionMask::ONE_WAY);
        // A folded gate stands inside the hull, so a line can meet it, or leave without meeting it.
        let has_shut_fold = |sector| {
            world.sector(sector).folded_gate
                && world.faces(sector).iter().any(|face| face.folded && is_shut(face))
        };
        if world.sector(middle).irregular || has_shut_fold(middle) {
            return None;
        }
        for &(sector, plane) in trail.iter().filter(|&&(sector, _)| world.sector(sector).gated) {
            if has_shut_fold(sector) {
                return None;
            }
            let face =
                world.face(FaceId { sector, face: world.hulls.face(sector, plane as usize) });
            if is_shut(face) {
                // Half of the trail runs backward, and so meets a one-way gate's other side.
                return stops(face, *self.mask).then_some(false);
            }
        }
        Some(true)
    }
}
