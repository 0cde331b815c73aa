//! Arenas made from a seed.

use glam::IVec2;
use strum::IntoEnumIterator;
use winze_world::math::Rng;

use super::{Layout, Theme, cells_between, index, is_within};

/// Nothing stands this near to a start, in cells.
const START_ROOM: i32 = 1;

impl Layout {
    /// An arena that is the same from both ends, with starts that cannot see each other.
    pub fn random(seed: u64) -> Self {
        let mut rng = Rng::new(seed, 0);
        let theme = Theme::iter().nth(rng.below(Theme::iter().len())).unwrap_or_default();
        loop {
            let layout = scatter(&mut rng);
            let [player, opponent] = layout.starts();
            let is_whole = layout.floor().all(|cell| layout.are_linked(player, cell.as_vec2()));
            if is_whole && !layout.is_in_sight(player, opponent) {
                return Self { title: format!("Random {seed}"), theme, ..layout };
            }
        }
    }
}

fn scatter(rng: &mut Rng) -> Layout {
    let mut roll = |low: i32, high: i32| low + rng.below((high - low + 1) as usize) as i32;
    let size = IVec2::new(roll(18, 26), roll(15, 21));
    let opposite = |cell: IVec2| size - 1 - cell;
    let start = IVec2::new(1, roll(1, size.y - 2));
    let starts = [start, opposite(start)];
    // In hundredths: the floor that is covered, and the obstacles that are walls or that may touch.
    let (cover, walls, touching) = (roll(10, 15), roll(25, 75), roll(0, 25));

    let mut solid = vec![false; size.element_product() as usize];
    for _ in 0..400 {
        let extent = match (roll(0, 99) < walls, roll(0, 3)) {
            (true, 0 | 1) => IVec2::new(roll(2, 5), 1),
            (true, _) => IVec2::new(1, roll(2, 5)),
            (false, 0) => IVec2::splat(2),
            (false, _) => IVec2::ONE,
        };
        let low = IVec2::new(roll(0, size.x - extent.x), roll(0, size.y - extent.y));
        let gap = if roll(0, 99) < touching { 0 } else { 2 };
        let is_taken = |cell: IVec2| !is_within(size, cell) || solid[index(size, cell)];
        let is_by_start = |cell: IVec2| {
            starts.iter().any(|&start| (cell - start).abs().max_element() <= START_ROOM)
        };
        if cells_between(low - gap, low + extent + gap).any(is_taken)
            || cells_between(low, low + extent).any(is_by_start)
        {
            continue;
        }
        for cell in cells_between(low, low + extent) {
            solid[index(size, cell)] = true;
            solid[index(size, opposite(cell))] = true;
        }
        if solid.iter().filter(|&&solid| solid).count() * 100 >= cover as usize * solid.len() {
            break;
        }
    }
    Layout::new(size, &solid, starts)
}
