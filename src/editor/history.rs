//! Undo and redo, without limit.

use std::mem::{swap, take};

use glam::Vec3;
use winze_map::{Lamp, Map, Prop, Sector, Thing};

/// A change is what turns the document into its neighbour, and then into itself again.
pub struct History<C> {
    /// The entries to undo and to redo.
    stacks: [Vec<Entry<C>>; 2],
    /// Names the document's present state. No two states share one.
    pub revision: u64,
    last_revision: u64,
}

struct Entry<C> {
    change: C,
    /// A noun phrase that follows "Undone:" and "Redone:".
    label: String,
    /// The revision that `change` leads to.
    revision: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryStep {
    Undo,
    Redo,
}

impl<C> Default for History<C> {
    fn default() -> Self {
        Self { stacks: Default::default(), revision: 0, last_revision: 0 }
    }
}

impl<C> History<C> {
    pub fn record(&mut self, change: C, label: &str) {
        self.record_in_revision(change, label);
        self.touch();
    }

    /// Records a change to another file than the document's, which keeps its revision.
    pub fn record_in_revision(&mut self, change: C, label: &str) {
        self.stacks[HistoryStep::Redo as usize].clear();
        let entry = Entry { change, label: label.into(), revision: self.revision };
        self.stacks[HistoryStep::Undo as usize].push(entry);
    }

    /// Whether `revision` is the current one or an ancestor of it.
    pub fn includes_revision(&self, revision: u64) -> bool {
        let ancestors = &self.stacks[HistoryStep::Undo as usize];
        self.revision == revision || ancestors.iter().any(|entry| entry.revision == revision)
    }

    /// Lets `rewrite` modify each change. It may drop, by returning false, only one that was
    /// recorded with [`record_in_revision`](Self::record_in_revision).
    pub fn rewrite_changes(&mut self, mut rewrite: impl FnMut(&mut C) -> bool) {
        for stack in &mut self.stacks {
            stack.retain_mut(|entry| rewrite(&mut entry.change));
        }
    }

    pub fn steps_to_undo(&self) -> usize {
        self.stacks[HistoryStep::Undo as usize].len()
    }

    /// The last change has gone on, as a brush stroke does.
    pub fn touch(&mut self) {
        self.last_revision += 1;
        self.revision = self.last_revision;
    }

    /// Returns the label of the change, or `None` if the stack for `direction` is empty.
    pub fn step(
        &mut self,
        direction: HistoryStep,
        exchange: impl FnOnce(&mut C),
    ) -> Option<String> {
        let mut entry = self.stacks[direction as usize].pop()?;
        exchange(&mut entry.change);
        swap(&mut entry.revision, &mut self.revision);
        let label = entry.label.clone();
        self.stacks[1 - direction as usize].push(entry);
        Some(label)
    }
}

/// Only what differs between two lists.
struct Difference<T> {
    shared: usize,
    changed: Vec<(usize, T)>,
    tail: Vec<T>,
}

impl<T: PartialEq> Difference<T> {
    fn of(mut old: Vec<T>, new: &[T]) -> Self {
        let shared = old.len().min(new.len());
        let tail = old.split_off(shared);
        let mut changed: Vec<_> =
            old.into_iter().enumerate().filter(|(index, item)| *item != new[*index]).collect();
        changed.shrink_to_fit();
        Self { shared, changed, tail }
    }

    fn exchange(&mut self, list: &mut Vec<T>) {
        for (index, item) in &mut self.changed {
            swap(item, &mut list[*index]);
        }
        let tail = list.split_off(self.shared);
        list.extend(std::mem::replace(&mut self.tail, tail));
    }
}

pub struct MapChange {
    vertices: Difference<Vec3>,
    sectors: Difference<Sector>,
    things: Difference<Thing>,
    lamps: Difference<Lamp>,
    props: Difference<Prop>,
    /// All else, which is small.
    rest: Map,
}

impl MapChange {
    pub fn of(mut old: Map, new: &Map) -> Self {
        Self {
            vertices: Difference::of(take(&mut old.vertices), &new.vertices),
            sectors: Difference::of(take(&mut old.sectors), &new.sectors),
            things: Difference::of(take(&mut old.things), &new.things),
            lamps: Difference::of(take(&mut old.lamps), &new.lamps),
            props: Difference::of(take(&mut old.props), &new.props),
            rest: old,
        }
    }

    /// The map on the other side of the change, without its geometry and objects.
    pub fn settings_mut(&mut self) -> &mut Map {
        &mut self.rest
    }

    pub fn exchange(&mut self, map: &mut Map) {
        swap(&mut self.rest, map);
        let old = &mut self.rest;
        (map.vertices, map.sectors) = (take(&mut old.vertices), take(&mut old.sectors));
        (map.things, map.lamps) = (take(&mut old.things), take(&mut old.lamps));
        map.props = take(&mut old.props);
        self.props.exchange(&mut map.props);
        self.vertices.exchange(&mut map.vertices);
        self.sectors.exchange(&mut map.sectors);
        self.things.exchange(&mut map.things);
        self.lamps.exchange(&mut map.lamps);
    }
}
