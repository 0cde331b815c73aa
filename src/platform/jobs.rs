//! Work that runs beside the main loop: on threads on a desktop, and in slices between frames in a
//! browser. Long work is `async` only so that it can be cut into slices, at each [`checkpoint`].

/// Runs a future to completion on this thread, without yielding at its checkpoints.
pub use pollster::block_on;
/// Iterators that share their work among the cores. In a browser they cannot be interrupted.
pub use rayon::prelude as parallel;

pub use super::system::jobs::{Job, checkpoint, map, sleep, spawn, spawn_detached};
