//! Sight for many lines at once, which is how robots see.

use super::sphere_flood::{MAX_LINES, SphereFlood};
use super::wavefront::bits;
use super::{Gates, Place, World};

/// How much looking has been done.
#[derive(Clone, Copy, Debug, Default)]
pub struct SightCounts {
    /// The sight lines that were queried.
    pub lines: u32,
    /// The bounding spheres that were tested.
    pub spheres: u32,
    /// The lines that the spheres have ruled out.
    pub ruled_out: u32,
    /// The lines that were walked through portals.
    pub walks: u32,
}

/// Working memory for answering many sight lines together, which is quicker than one by one and
/// gives the same answers. Reusing one saves allocating.
#[derive(Clone, Debug, Default)]
pub struct SightBatch {
    /// The work done by this batch's queries.
    pub counts: SightCounts,
    flood: SphereFlood,
    answers: Vec<bool>,
}

impl SightBatch {
    /// [`World::sight_exact`] for each pair of an eye and a target.
    pub fn exact(&mut self, world: &World, lines: &[[Place; 2]], gates: &Gates) -> &[bool] {
        self.answers.resize(lines.len(), false);
        world.walk_lines(lines, gates, &mut self.answers);
        &self.answers
    }

    /// [`World::sight_robot`] for each eye: the spheres rule lines out, and the rest are walked.
    pub fn robots(
        &mut self,
        world: &World,
        eyes: &[Place],
        target: Place,
        gates: &Gates,
    ) -> &[bool] {
        self.answers.clear();
        self.answers.resize(eyes.len(), false);
        for (first, eyes) in (0..).step_by(MAX_LINES).zip(eyes.chunks(MAX_LINES)) {
            let chained = self.chained(world, eyes, target, gates);
            let (mut lines, mut clear) = ([[target; 2]; MAX_LINES], [false; MAX_LINES]);
            for (line, eye) in lines.iter_mut().zip(bits(chained)) {
                line[0] = eyes[eye];
            }
            let count = chained.count_ones() as usize;
            world.walk_lines(&lines[..count], gates, &mut clear[..count]);
            for (eye, is_clear) in bits(chained).zip(clear) {
                self.answers[first + eye] = is_clear;
            }
            self.counts.walks = self.counts.walks.wrapping_add(count as u32);
        }
        &self.answers
    }

    /// [`World::sight_spheres`] for each eye.
    pub fn spheres(
        &mut self,
        world: &World,
        eyes: &[Place],
        target: Place,
        gates: &Gates,
    ) -> &[bool] {
        self.answers.clear();
        for eyes in eyes.chunks(MAX_LINES) {
            let chained = self.chained(world, eyes, target, gates);
            self.answers.extend((0..eyes.len()).map(|eye| chained >> eye & 1 == 1));
        }
        &self.answers
    }

    fn chained(&mut self, world: &World, eyes: &[Place], target: Place, gates: &Gates) -> u64 {
        let (chained, counts) = (self.flood.run(world, gates, eyes, target), &mut self.counts);
        // Only a tick resets the counts.
        counts.lines = counts.lines.wrapping_add(eyes.len() as u32);
        counts.spheres = counts.spheres.wrapping_add(self.flood.spheres);
        counts.ruled_out = counts.ruled_out.wrapping_add(eyes.len() as u32 - chained.count_ones());
        chained
    }
}
