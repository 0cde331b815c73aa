//! Keeps something open that may fail at any time, as a graphics device does.

use std::time::Duration;

use winze_platform::clock::Instant;

/// A driver that is being reset needs about this long.
const FAULT_WAIT: Duration = Duration::from_millis(700);
/// So many failures with too few good frames between them mean that trying again is of no use.
const MAX_FAILURES: u32 = 3;
const FRAMES_TO_TRUST: u32 = 300;

pub struct Recovering<T> {
    pub open: Option<T>,
    failures: u32,
    good_frames: u32,
    not_before: Option<Instant>,
}

impl<T> Default for Recovering<T> {
    fn default() -> Self {
        Self { open: None, failures: 0, good_frames: 0, not_before: None }
    }
}

impl<T> Recovering<T> {
    /// After a failure, the time before which it is not to be tried again, if that is still to come.
    pub fn waits_until(&self, now: Instant) -> Option<Instant> {
        self.not_before.filter(|&time| now < time)
    }

    /// Does `work`, opening the thing first if need be. A failure closes it and gives `None`; only
    /// one that keeps coming is an error. While it waits after one, it does nothing and gives `None`.
    pub fn attempt<R, E>(
        &mut self,
        now: impl Fn() -> Instant,
        open: impl FnOnce() -> Result<T, E>,
        work: impl FnOnce(&mut T) -> Result<R, E>,
    ) -> Result<Option<R>, E> {
        if self.waits_until(now()).is_some() {
            return Ok(None);
        }
        let opened = self.open.take().map_or_else(open, Ok);
        match opened.and_then(|mut thing| Ok((work(&mut thing)?, thing))) {
            Ok((result, thing)) => {
                (self.open, self.good_frames) = (Some(thing), self.good_frames.saturating_add(1));
                Ok(Some(result))
            }
            Err(error) => {
                self.failures =
                    if self.good_frames >= FRAMES_TO_TRUST { 1 } else { self.failures + 1 };
                (self.good_frames, self.not_before) = (0, Some(now() + FAULT_WAIT));
                if self.failures > MAX_FAILURES { Err(error) } else { Ok(None) }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_now_and_then_opens_anew_and_one_that_stays_is_given_up_on() {
        let (mut screen, mut openings) = (Recovering::default(), 0);
        let mut now = Instant::now();
        let mut frame = |works: bool| {
            now += FAULT_WAIT;
            let open = || {
                openings += 1;
                Ok(())
            };
            screen.attempt(|| now, open, |()| works.then_some(()).ok_or("lost"))
        };
        for _ in 0..10 {
            (0..FRAMES_TO_TRUST).for_each(|_| assert_eq!(frame(true), Ok(Some(()))));
            assert_eq!(frame(false), Ok(None));
        }
        assert_eq!([(); 3].map(|()| frame(false)), [Ok(None), Ok(None), Err("lost")]);
        assert_eq!(openings, 13);
    }

    #[test]
    fn frames_that_come_during_the_wait_use_up_no_try() {
        let (mut screen, start) = (Recovering::default(), Instant::now());
        let mut frame = |after: Duration| {
            let open = || if after < FAULT_WAIT { Err("resetting") } else { Ok(()) };
            screen.attempt(|| start + after, open, |()| Ok(()))
        };
        assert!((0..100).all(|tick| frame(Duration::from_millis(tick)) == Ok(None)));
        assert_eq!(frame(FAULT_WAIT), Ok(Some(())));
    }
}
