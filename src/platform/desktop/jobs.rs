//! A job is a thread.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use rayon::prelude::*;

use crate::jobs::block_on;

/// It runs on if this is dropped.
pub struct Job<T>(JoinHandle<T>);

pub fn spawn<T: Send + 'static>(work: impl AsyncFnOnce() -> T + Send + 'static) -> Job<T> {
    Job(thread::spawn(move || block_on(work())))
}

pub fn spawn_detached(work: impl AsyncFnOnce() + Send + 'static) {
    spawn(work);
}

impl<T> Job<T> {
    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits for the result. `None` if the work panicked.
    pub fn join(self) -> Option<T> {
        self.0.join().ok()
    }
}

/// A thread need not give way to frames.
pub async fn checkpoint() {}

pub async fn sleep(time: Duration) {
    thread::sleep(time);
}

/// Does the work for each item, on every core, and gives the results in order.
pub async fn map<Item, R: Send>(
    items: impl IntoParallelIterator<Item = Item>,
    work: impl Fn(Item) -> R + Send + Sync,
) -> Vec<R> {
    items.into_par_iter().map(work).collect()
}
