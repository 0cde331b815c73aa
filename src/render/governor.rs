//! Chooses the quality and the render scale from how long frames take.
//!
//! Each change of quality compiles shaders, which stops the picture for a moment. So a rung that has
//! been too slow is not tried again, and a better one is taken only at a break in play.

use winze_scene::Quality;

/// From the best picture to the fastest, each with its render scale.
const LADDER: [(Quality, f32); 6] = [
    (Quality::High, 1.0),
    (Quality::Medium, 1.0),
    (Quality::Low, 1.0),
    (Quality::Plain, 1.0),
    (Quality::Plain, 0.7),
    (Quality::Plain, 0.5),
];
/// A rung is too slow if the median frame takes longer than this, in seconds.
const SLOW: f32 = 1.0 / 40.0;
/// A better one is tried if frames take less than this. Each costs about twice the next.
const FAST: f32 = 1.0 / 100.0;
/// Vsync hides what time is to spare, so then a frame that keeps up with a 60 Hz screen is enough.
const FAST_WITH_VSYNC: f32 = 1.0 / 57.0;
/// Each verdict is on at least so many frames and seconds.
const LEAST_FRAMES: usize = 9;
const LEAST_SECONDS: f32 = 2.0;
/// Where no rung is fast enough, it takes the best that is within this many times of the fastest.
const AS_GOOD: f32 = 1.2;

pub struct Governor {
    rung: usize,
    /// There has been time to spare since the last break.
    may_climb: bool,
    /// The seconds of each frame since the last verdict.
    frames: Vec<f32>,
    /// The median frame of each rung that has been too slow.
    too_slow: [Option<f32>; LADDER.len()],
}

impl Governor {
    pub fn new(start: Quality) -> Self {
        let rung = LADDER.iter().position(|&(quality, _)| quality == start).unwrap_or(0);
        Self { rung, may_climb: false, frames: Vec::new(), too_slow: [None; LADDER.len()] }
    }

    /// The quality, and what the render scale is multiplied by.
    pub fn choice(&self) -> (Quality, f32) {
        LADDER[self.rung]
    }

    /// For a window of another size, of which it knows nothing yet.
    pub fn forget(&mut self) {
        self.frames.clear();
        self.too_slow = [None; LADDER.len()];
    }

    /// `seconds` is what one frame of play took, without any wait for the frame cap.
    pub fn note(&mut self, seconds: f32, has_vsync: bool) {
        let is_settled = self.too_slow[LADDER.len() - 1].is_some();
        self.frames.extend((!is_settled).then_some(seconds));
        if self.frames.len() < LEAST_FRAMES {
            return;
        }
        // One long frame, as when a level is sent, is no share of the time that a verdict needs.
        let middle = self.frames.len() / 2;
        let median = *self.frames.select_nth_unstable_by(middle, f32::total_cmp).1;
        if median.max(1e-3) * (self.frames.len() as f32) < LEAST_SECONDS {
            return;
        }
        self.frames.clear();
        self.may_climb = median < if has_vsync { FAST_WITH_VSYNC } else { FAST };
        if median > SLOW {
            self.too_slow[self.rung] = Some(median);
            self.rung = if self.rung + 1 < LADDER.len() { self.rung + 1 } else { self.least_bad() };
        }
    }

    /// For a frame of a menu or a load.
    pub fn note_break(&mut self) {
        if std::mem::take(&mut self.may_climb)
            && self.rung > 0
            && self.too_slow[self.rung - 1].is_none()
        {
            self.rung -= 1;
            self.frames.clear();
        }
    }

    /// A worse picture gains nothing where the screen or the processor sets the pace.
    fn least_bad(&self) -> usize {
        let fastest = self.too_slow.iter().flatten().copied().fold(f32::MAX, f32::min);
        let is_as_good = |time: &Option<f32>| time.is_some_and(|time| time <= fastest * AS_GOOD);
        self.too_slow.iter().position(is_as_good).unwrap_or(self.rung)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where it ends on a machine with these milliseconds for each rung, and after how many changes.
    fn settle(start: Quality, costs: [f32; 6], refresh: Option<f32>) -> ((Quality, f32), usize) {
        let (mut governor, mut changes) = (Governor::new(start), 0);
        for frame in 0..20_000 {
            let cost = if frame % 50 == 0 { 900.0 } else { costs[governor.rung] };
            let shown = refresh.map_or(cost, |refresh| (cost / refresh).ceil() * refresh);
            let before = governor.rung;
            governor.note(shown / 1e3, refresh.is_some());
            assert!(
                governor.rung >= before || governor.too_slow[5].is_some(),
                "it has climbed in play"
            );
            if frame % 3000 == 0 {
                governor.note_break();
            }
            changes += usize::from(governor.rung != before);
        }
        (governor.choice(), changes)
    }

    #[test]
    fn it_ends_on_the_best_rung_that_is_fast_enough_and_stays_there() {
        use Quality::*;
        let (weak, strong) = ([200.0, 90.0, 40.0, 14.0, 9.0, 7.0], [4.0, 2.0, 1.0, 1.0, 1.0, 1.0]);
        assert_eq!(settle(High, weak, None), ((Plain, 1.0), 3));
        assert_eq!(settle(Plain, weak, None), ((Plain, 1.0), 0));
        assert_eq!(settle(Plain, weak, Some(16.7)), ((Plain, 1.0), 2));
        assert_eq!(settle(Medium, strong, Some(16.7)), ((High, 1.0), 1));
        assert_eq!(settle(Plain, weak.map(|cost| cost * 2.0), None), ((Plain, 0.7), 1));
    }

    #[test]
    fn it_gives_up_no_picture_for_nothing() {
        assert_eq!(settle(Quality::High, [4.0; 6], Some(33.3)).0, (Quality::High, 1.0));
        let costs = [900.0, 400.0, 200.0, 60.0, 58.0, 52.0];
        assert_eq!(settle(Quality::Low, costs, None).0, (Quality::Plain, 1.0));
    }
}
