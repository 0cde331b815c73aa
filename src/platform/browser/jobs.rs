//! A job runs on the page's one thread, a slice at a time.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use super::page;
use crate::clock::Instant;
use crate::jobs::block_on;

/// Short enough to leave most of a frame to the game.
const SLICE: Duration = Duration::from_millis(6);

thread_local! {
    /// `None` outside a job.
    static SLICE_END: Cell<Option<Instant>> = const { Cell::new(None) };
    /// How long the job that has just stopped wants to sleep.
    static SLEEP: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// The work stops if this is dropped.
pub struct Job<T>(Rc<RefCell<State<T>>>);

enum State<T> {
    Running(Pin<Box<dyn Future<Output = T>>>),
    Finished(T),
}

pub fn spawn<T: 'static>(work: impl AsyncFnOnce() -> T + Send + 'static) -> Job<T> {
    let state = Rc::new(RefCell::new(State::Running(Box::pin(async move { work().await }))));
    let wanted = Rc::downgrade(&state);
    run_in_slices(move || wanted.upgrade().is_none_or(|state| state.borrow_mut().run_slice()));
    Job(state)
}

pub fn spawn_detached(work: impl AsyncFnOnce() + Send + 'static) {
    let mut state = State::Running(Box::pin(async move { work().await }));
    run_in_slices(move || state.run_slice());
}

/// `slice` gives true when no more is to be done.
fn run_in_slices(mut slice: impl FnMut() -> bool + 'static) {
    wasm_bindgen_futures::spawn_local(async move {
        loop {
            page::next_task(SLEEP.take().as_millis() as u32).await;
            if slice() {
                return;
            }
        }
    });
}

impl<T> State<T> {
    /// True once it has finished.
    fn run_slice(&mut self) -> bool {
        if let Self::Running(work) = self {
            SLICE_END.set(Some(Instant::now() + SLICE));
            let polled = work.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            SLICE_END.set(None);
            if let Poll::Ready(result) = polled {
                *self = Self::Finished(result);
            }
        }
        matches!(self, Self::Finished(_))
    }
}

impl<T> Job<T> {
    pub fn is_finished(&self) -> bool {
        matches!(*self.0.borrow(), State::Finished(_))
    }

    /// Does what is left of the work at once.
    pub fn join(self) -> Option<T> {
        Some(match Rc::into_inner(self.0)?.into_inner() {
            State::Running(work) => block_on(work),
            State::Finished(result) => result,
        })
    }
}

/// Lets the page draw and take input, if the slice is used up.
pub async fn checkpoint() {
    if SLICE_END.get().is_some_and(|end| Instant::now() >= end) {
        sleep(Duration::ZERO).await;
    }
}

pub async fn sleep(time: Duration) {
    SLEEP.set(time);
    let mut has_stopped = false;
    poll_fn(|context| {
        // `block_on` must poll again at once, because the page's thread cannot be parked.
        context.waker().wake_by_ref();
        let result = if has_stopped { Poll::Ready(()) } else { Poll::Pending };
        has_stopped = true;
        result
    })
    .await
}

/// Does the work for each item, with a checkpoint after it.
pub async fn map<Item, R: Send>(
    items: impl IntoIterator<Item = Item>,
    work: impl Fn(Item) -> R + Send + Sync,
) -> Vec<R> {
    let mut results = Vec::new();
    for item in items {
        results.push(work(item));
        checkpoint().await;
    }
    results
}
