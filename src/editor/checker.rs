//! Runs the checker beside the editor, so that a large mine does not hold up a frame.

use std::sync::Arc;

use winze_map::{Level, Problem, ProblemKind, Report};
use winze_platform::jobs::{self, Job};

#[derive(Default)]
pub struct Checker {
    /// The result of the last check that has finished.
    pub report: Option<Report>,
    checked: Option<(Arc<Level>, bool)>,
    running: Option<Job<Report>>,
}

impl Checker {
    /// `has_secret` is whether its mission has a secret level for it to lead to.
    pub fn follow(&mut self, level: &Arc<Level>, has_secret: bool) {
        if let Some(finished) = self.running.take_if(|running| running.is_finished()) {
            self.report = finished.join();
        }
        if self.running.is_none()
            && !self
                .checked
                .as_ref()
                .is_some_and(|own| Arc::ptr_eq(&own.0, level) && own.1 == has_secret)
        {
            let (level, _) = self.checked.insert((Arc::clone(level), has_secret)).clone();
            self.running = Some(jobs::spawn(async move || {
                level.prepare_waypoints().await;
                check(&level, has_secret)
            }));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }
}

/// The report of `winze check`, with the cause of an unfinishable mine first.
pub fn check(level: &Level, has_secret: bool) -> Report {
    let mut report = level.check();
    if has_secret && !level.has_way_to_secret() {
        let message =
            "the mission has a secret level after this one, and no secret exit is within reach";
        report.problems.push(Problem::warning(ProblemKind::Unreachable, message));
    }
    // It often causes the other warnings.
    report.problems.sort_by_key(|problem| problem.kind != ProblemKind::Unfinishable);
    report
}
