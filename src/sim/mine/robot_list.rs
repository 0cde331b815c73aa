//! The list of robots, which knows those that a tick can leave out.
//!
//! A robot is *resting* when a tick would change nothing about it. Any mutable access wakes it, so
//! no system has to remember to. Waking one too many changes no result.

use std::ops::{Deref, Index, IndexMut};

use serde::Serialize;

use super::Robot;

/// In order of their ids. Borrowing `robots[index]` mutably wakes that robot.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub struct Robots {
    all: Vec<Robot>,
    /// A bit for each robot. Those past its end are awake.
    #[serde(skip)]
    resting: Vec<u64>,
    #[serde(skip)]
    is_rearranged: bool,
}

impl Robots {
    /// The index of the first robot from `from` on that is awake.
    pub fn next_awake(&self, mut from: usize) -> Option<usize> {
        while let Some(word) = self.resting.get(from / 64) {
            match !word >> (from % 64) {
                0 => from = (from + 1).next_multiple_of(64),
                awake => {
                    from += awake.trailing_zeros() as usize;
                    break;
                }
            }
        }
        (from < self.all.len()).then_some(from)
    }

    /// Each with its index.
    pub fn awake(&self) -> impl Iterator<Item = (usize, &Robot)> + Clone {
        std::iter::successors(self.next_awake(0), |index| self.next_awake(index + 1))
            .map(|index| (index, &self.all[index]))
    }

    pub(super) fn for_each_awake(&mut self, mut visit: impl FnMut(usize, &mut Robot)) {
        let mut from = 0;
        while let Some(index) = self.next_awake(from) {
            visit(index, &mut self.all[index]);
            from = index + 1;
        }
    }

    pub(super) fn is_resting(&self, index: usize) -> bool {
        self.resting.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    fn set_resting(&mut self, index: usize, is_resting: bool) {
        if let Some(word) = self.resting.get_mut(index / 64) {
            *word = *word & !(1 << (index % 64)) | u64::from(is_resting) << (index % 64);
        }
    }

    pub(super) fn wake(&mut self, index: usize) {
        self.set_resting(index, false);
    }

    /// Wakes every robot, and returns the list for any change. The next tick visits all of them.
    pub fn wake_all(&mut self) -> &mut Vec<Robot> {
        self.resting.clear();
        self.is_rearranged = true;
        &mut self.all
    }

    pub(super) fn rest_if(&mut self, is_at_rest: impl Fn(&Robot) -> bool) {
        self.resting.resize(self.all.len().div_ceil(64), 0);
        let mut from = 0;
        while let Some(index) = self.next_awake(from) {
            self.set_resting(index, is_at_rest(&self.all[index]));
            from = index + 1;
        }
    }

    pub(super) fn pair_mut(&mut self, indices: [usize; 2]) -> Option<[&mut Robot; 2]> {
        indices.into_iter().for_each(|index| self.wake(index));
        self.all.get_disjoint_mut(indices).ok()
    }

    pub(super) fn push(&mut self, robot: Robot) {
        self.all.push(robot);
    }

    pub(super) fn remove(&mut self, index: usize) -> Robot {
        for later in index..self.all.len() {
            self.set_resting(later, self.is_resting(later + 1));
        }
        self.all.remove(index)
    }

    /// Whether the whole list may have changed since this was last asked.
    pub(super) fn take_rearranged(&mut self) -> bool {
        std::mem::take(&mut self.is_rearranged)
    }
}

impl Deref for Robots {
    type Target = Vec<Robot>;

    fn deref(&self) -> &Vec<Robot> {
        &self.all
    }
}

impl Index<usize> for Robots {
    type Output = Robot;

    fn index(&self, index: usize) -> &Robot {
        &self.all[index]
    }
}

impl IndexMut<usize> for Robots {
    fn index_mut(&mut self, index: usize) -> &mut Robot {
        self.wake(index);
        &mut self.all[index]
    }
}
