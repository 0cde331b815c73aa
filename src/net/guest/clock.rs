//! Keeps a guest just far enough ahead of the host that his commands arrive in time.

use std::collections::VecDeque;

use winze_map::tuning::TICK;

use crate::protocol::{Echo, SEND_INTERVAL};

/// The samples that are kept, of which the worst two are taken for accidents.
const SAMPLES: usize = 64;
const FEWEST_SAMPLES: usize = 3;
/// A command waits for its datagram, which may be lost, and then for the next. In seconds.
const MARGIN: f64 = (2.0 * SEND_INTERVAL as f64 - 0.5) * TICK as f64;
/// The most by which the game is sped up, and slowed, to trim the clock.
const HURRY: f64 = 0.1;
const DAWDLE: f64 = 0.03;
/// A clock that is further off than this is set at once, in seconds.
const LARGEST_TRIM: f64 = 0.3;

#[derive(Default)]
pub struct Clock {
    /// For each datagram, the host's time at its arrival less the guest's at its sending.
    samples: VecDeque<f64>,
    /// What is added to the guest's time to give that of the tick that he should be at.
    lead: Option<f64>,
    /// The longest recent time between two frames.
    frame: f64,
    now: f64,
}

impl Clock {
    pub fn hear(&mut self, echo: Echo) {
        let sample = (echo.arrived_at as f64 - echo.sent_at as f64) / 1e3;
        // No datagram is that much faster than all the others, so the host has stalled.
        if self.samples.iter().all(|&earlier| sample < earlier - 0.1) {
            self.samples.clear();
        } else if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(sample);
    }

    pub fn advance(&mut self, now: f64) {
        let seconds = now - std::mem::replace(&mut self.now, now);
        self.frame *= (1.0 - seconds).max(0.0);
        // A longer frame is a load, not a frame rate.
        if seconds < 2.0 * LARGEST_TRIM {
            self.frame = self.frame.max(seconds);
        }
        if self.samples.len() < FEWEST_SAMPLES {
            return;
        }
        let mut samples = Vec::from(self.samples.clone());
        let rank = samples.len() - 1 - 2 * samples.len() / SAMPLES;
        let wanted = *samples.select_nth_unstable_by(rank, f64::total_cmp).1 + MARGIN + self.frame;
        let lead = self.lead.filter(|lead| (wanted - lead).abs() < LARGEST_TRIM).unwrap_or(wanted);
        self.lead = Some(wanted.clamp(lead - DAWDLE * seconds, lead + HURRY * seconds));
    }

    /// For a new level: what loading it has cost is no guide.
    pub fn restart(&mut self) {
        self.lead = None;
    }

    /// The tick that is due, and how far it is to the next. `None` until the host has been heard from.
    pub fn ticks(&self) -> Option<f64> {
        self.lead.map(|lead| (self.now + lead) / f64::from(TICK))
    }
}
