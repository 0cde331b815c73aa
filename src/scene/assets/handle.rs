//! Tables of assets, and the small typed numbers that stand for their entries.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Index;
use std::sync::Arc;

/// Stands for one entry of a [`Table`].
pub struct Handle<T> {
    index: u16,
    kind: PhantomData<fn() -> T>,
}

/// A clone shares the entries, so every level's table starts cheaply from the built-in one.
pub struct Table<T>(Vec<Arc<T>>);

impl<T> Handle<T> {
    pub(super) fn at(index: usize) -> Self {
        Self { index: index as u16, kind: PhantomData }
    }
}

impl<T> Table<T> {
    pub fn add(&mut self, asset: T) -> Handle<T> {
        self.0.push(Arc::new(asset));
        Handle::at(self.0.len() - 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Handle<T>, &T)> {
        self.0.iter().enumerate().map(|(index, asset)| (Handle::at(index), &**asset))
    }
}

impl<T> Index<Handle<T>> for Table<T> {
    type Output = T;

    fn index(&self, handle: Handle<T>) -> &T {
        &self.0[usize::from(handle.index)]
    }
}

impl<T> FromIterator<T> for Table<T> {
    fn from_iter<I: IntoIterator<Item = T>>(assets: I) -> Self {
        Self(assets.into_iter().map(Arc::new).collect())
    }
}

// Deriving the rest would demand the same traits of `T`.

impl<T> Clone for Table<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{}", self.index)
    }
}
