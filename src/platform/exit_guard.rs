//! Keeps the process alive while it saves after a termination signal.

use std::sync::atomic::{AtomicUsize, Ordering};

static GUARD_COUNT: AtomicUsize = AtomicUsize::new(0);

/// While one exists, the timeout that follows a termination signal does not run.
pub struct ExitGuard(());

impl ExitGuard {
    pub fn acquire() -> Self {
        GUARD_COUNT.fetch_add(1, Ordering::Relaxed);
        Self(())
    }

    pub fn is_any_held() -> bool {
        GUARD_COUNT.load(Ordering::Relaxed) > 0
    }
}

impl Drop for ExitGuard {
    fn drop(&mut self) {
        GUARD_COUNT.fetch_sub(1, Ordering::Relaxed);
    }
}
