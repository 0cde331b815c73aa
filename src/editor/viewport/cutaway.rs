//! Which sectors the view leaves out.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use winze_map::{Level, Map};
use winze_world::SectorId;

use crate::pick::Pick;

pub struct Cutaway {
    /// What is higher than this is cut away.
    pub ceiling: f32,
    /// For each sector. Those that have been dug since are past its end, and are shown.
    pub hidden: Vec<bool>,
    /// The level whose sector ids index `hidden`.
    level: Option<Arc<Level>>,
}

impl Default for Cutaway {
    fn default() -> Self {
        Self { ceiling: f32::INFINITY, hidden: Vec::new(), level: None }
    }
}

impl Cutaway {
    /// Keeps the same sectors hidden when an edit or an undo has renumbered them in `level`.
    pub fn follow_level(&mut self, level: &Arc<Level>) {
        let Some(previous) = self.level.replace(Arc::clone(level)) else { return };
        if self.hidden.is_empty() || previous.map().sector_count() == level.map().sector_count() {
            return;
        }
        let list_centres = |level: &Level| {
            let world = level.world();
            Vec::from_iter(
                world.sector_ids().map(|id| world.centre(id).at.to_array().map(f32::to_bits)),
            )
        };
        let mut ids_by_centre = HashMap::<_, VecDeque<usize>>::new();
        for (id, centre) in list_centres(&previous).into_iter().enumerate() {
            ids_by_centre.entry(centre).or_default().push_back(id);
        }
        let previous_ids = Vec::from_iter(
            list_centres(level).iter().map(|centre| ids_by_centre.get_mut(centre)?.pop_front()),
        );
        // Splitting a sector moves the centres of its neighbours, which keep their ids.
        let unmatched_ids = HashSet::<usize>::from_iter(ids_by_centre.into_values().flatten());
        let is_hidden = |(id, previous_id): (usize, Option<usize>)| {
            let previous_id = previous_id.or(unmatched_ids.get(&id).copied());
            previous_id.is_some_and(|previous_id| self.hidden.get(previous_id) == Some(&true))
        };
        self.hidden = previous_ids.into_iter().enumerate().map(is_hidden).collect();
    }

    pub fn shows(&self, level: &Level, sector: SectorId) -> bool {
        self.hidden.get(sector as usize) != Some(&true)
            && level.world().centre(sector).at.y <= self.ceiling
    }

    /// Those of `picks` that are in view. A corner is if any sector that has it is.
    pub fn shown(&self, level: &Level, map: &Map, mut picks: Vec<Pick>) -> Vec<Pick> {
        let mut is_shown = Vec::new();
        if picks.iter().any(|pick| pick.sector(map).is_none()) {
            is_shown.resize(map.vertices.len(), false);
            for (_, face) in map.all_faces().filter(|(id, _)| self.shows(level, id.sector)) {
                face.corners.iter().for_each(|&vertex| is_shown[vertex as usize] = true);
            }
        }
        picks.retain(|&pick| match pick {
            Pick::Vertex(vertex) => is_shown[vertex as usize],
            Pick::Edge(a, b) => is_shown[a as usize] && is_shown[b as usize],
            _ => pick.sector(map).is_some_and(|sector| self.shows(level, sector)),
        });
        picks
    }

    /// Hides the sectors for which `is_hidden` holds, beside those that are hidden already.
    pub fn hide(&mut self, map: &Map, is_hidden: impl Fn(SectorId) -> bool) {
        self.hidden.resize(map.sectors.len(), false);
        (0..).zip(&mut self.hidden).for_each(|(sector, own)| *own |= is_hidden(sector));
    }
}
