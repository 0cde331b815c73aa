//! Where a robot shoots. It goes by how it has seen the ship move, so a pilot who changes his course
//! once the shot has left is always missed.

use glam::Vec3;
use serde::Serialize;
use winze_map::tuning::{FLOCK, ShotTuning, TICK};

use super::{Belief, Context, Mind};

/// It notes the ship's velocity once in this many ticks, and remembers this many.
const SAMPLE_TICKS: u64 = 8;
pub(super) const MAX_SAMPLES: usize = 112;
/// The shortest round that it looks for, and the fewest and most samples that it compares.
const SHORTEST_PERIOD: usize = 4;
const LEAST_OVERLAP: usize = 6;
const MOST_OVERLAP: usize = 24;
/// Two stretches are alike if their squared difference is below this fraction of their squared speed.
const LIKENESS: f32 = 0.06;
/// Hits push a ship about, so each sample counts as this many units a second faster.
const JOSTLE: f32 = 30.0;
/// A ship is in a steady turn if its speed has changed by less than this fraction in this many samples.
const STEADY_SPEED: f32 = 0.1;
const TURN_SAMPLES: usize = 4;
/// It aims ahead by no more than a ship flies in this many seconds: along a line, and along a round.
const LONGEST_LEAD: f32 = 1.5;
const LONGEST_FORECAST: f32 = 3.0;
/// A shot starts this many units out from the middle of its robot.
const MUZZLE: f32 = 3.5;

/// How the ship has moved since it came into view, the oldest first.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Track {
    pub velocities: Vec<Vec3>,
}

impl Track {
    pub fn clear(&mut self) {
        self.velocities.clear();
    }

    pub fn note(&mut self, sighting: &Belief) {
        if sighting.tick.is_multiple_of(SAMPLE_TICKS) {
            if self.velocities.len() >= MAX_SAMPLES {
                self.velocities.remove(0);
            }
            self.velocities.reserve_exact(MAX_SAMPLES - self.velocities.len());
            self.velocities.push(sighting.velocity);
        }
    }

    /// How many samples ago the ship last did what it is doing now, if it ever did.
    fn period(&self) -> Option<usize> {
        let samples = &self.velocities;
        let misfit = |period: usize| {
            let pairs = samples.iter().rev().zip(samples.iter().rev().skip(period));
            let (difference, energy) =
                pairs.take(MOST_OVERLAP).fold((0.0, 0.0), |(difference, energy), (now, then)| {
                    (
                        difference + now.distance_squared(*then),
                        energy + now.length_squared() + JOSTLE * JOSTLE,
                    )
                });
            difference / energy
        };
        let periods = SHORTEST_PERIOD..=samples.len().checked_sub(LEAST_OVERLAP)?;
        periods
            .min_by_key(|&period| misfit(period).to_bits())
            .filter(|&best| misfit(best) < LIKENESS)
    }

    /// The ship's velocity in each coming tick, if it goes round again.
    fn repeated(&self, tick: u64) -> Option<impl Iterator<Item = Vec3>> {
        let round = &self.velocities[self.velocities.len() - self.period()?..];
        let sample = move |index: u64| round[(index as usize + round.len() - 1) % round.len()];
        Some((tick % SAMPLE_TICKS + 1..).map(move |since| {
            let (index, fraction) =
                (since / SAMPLE_TICKS, (since % SAMPLE_TICKS) as f32 / SAMPLE_TICKS as f32);
            sample(index).lerp(sample(index + 1), fraction)
        }))
    }

    /// The same, if it holds its present speed and rate of turn.
    fn turning(&self, now: Vec3) -> Option<impl Iterator<Item = Vec3>> {
        let &[earlier, .., later] = self.velocities.last_chunk::<{ TURN_SAMPLES + 1 }>()?;
        let turn = earlier.try_normalize()?.cross(later.try_normalize()?)
            / (TURN_SAMPLES as u64 * SAMPLE_TICKS) as f32;
        let is_steady = (earlier.length() - now.length()).abs() < now.length() * STEADY_SPEED;
        is_steady.then(|| {
            std::iter::successors(Some(now), move |&velocity| Some(velocity + turn.cross(velocity)))
        })
    }
}

/// The offset at which a shot of this speed meets a ship that flies with these velocities.
fn intercept(mut offset: Vec3, velocities: impl Iterator<Item = Vec3>, speed: f32) -> Option<Vec3> {
    (1..=(LONGEST_FORECAST / TICK) as u32).zip(velocities).find_map(|(ticks, velocity)| {
        offset += velocity * TICK;
        (offset.length() <= speed * ticks as f32 * TICK + MUZZLE).then_some(offset)
    })
}

impl Mind {
    /// The velocity for a shot.
    pub(super) fn aim(&mut self, context: &Context, target: &Belief, weapon: &ShotTuning) -> Vec3 {
        let (offset, difficulty) = (target.at - context.senses.place.at, context.difficulty);
        // A pack's bolts are no slower than a ship that is passing or running.
        let closing = target.velocity.project_onto_normalized(offset.normalize_or_zero());
        let running =
            if closing.dot(offset) < 0.0 { target.velocity - closing } else { target.velocity };
        let is_hurried = self.is_in_pack() && weapon.homing == 0.0;
        let hurry = if is_hurried {
            (running.length() * FLOCK.overtaking - weapon.speed).max(0.0)
        } else {
            0.0
        };
        let speed = weapon.speed + hurry * difficulty.lead;

        let forecast = || match self.track.repeated(target.tick) {
            Some(velocities) => intercept(offset, velocities, speed),
            None => intercept(offset, self.track.turning(target.velocity)?, speed),
        };
        let foreseen =
            (self.is_in_pack() && self.rng.chance(difficulty.foresight)).then(forecast).flatten();
        let aim = foreseen.unwrap_or_else(|| {
            let flight = target.velocity * (offset.length() / speed).min(LONGEST_LEAD);
            // A pack shares out the places that the ship could turn to.
            let spread = if self.is_in_pack() { FLOCK.spread * difficulty.lead } else { 0.0 };
            offset + flight * difficulty.lead + self.rng.in_ball() * flight.length() * spread
        });
        (aim.normalize_or(context.senses.forward) + self.rng.in_ball() * difficulty.scatter)
            .normalize_or_zero()
            * speed
    }
}
