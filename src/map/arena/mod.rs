//! Arenas: the `.arena` format, the grid with its obstacles, and the sectors that it becomes.
//!
//! Positions are in cells: x runs to the right and y down the file, and the first cell's centre is
//! at 0.5, 0.5. In the world, x is x and y is z.

mod dressing;
mod lines;
mod obstacle;
mod random;
mod sectors;
mod text;
mod theme;

use glam::{IVec2, Vec2, Vec3};
use winze_world::{Place, SectorId};

use crate::Problem;
use crate::tuning::CELL;

pub use obstacle::Obstacle;
pub use text::has_grid;
pub(crate) use text::uncommented;
pub use theme::Theme;

/// How far out from an obstacle's corner a way-point lies along each axis, in cells. Above a
/// soldier's radius and below half a cell, it leaves open every gap that he fits through.
pub const BERTH: f32 = 0.4;
const SIDES: [IVec2; 4] = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cell {
    /// Two floor cells have one `region` if a soldier can walk from one to the other.
    Floor {
        sector: SectorId,
        region: u32,
    },
    Obstacle(u32),
}

/// An arena: a closed room on a grid, with obstacles and two starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    title: String,
    theme: Theme,
    size: IVec2,
    /// Row by row.
    cells: Vec<Cell>,
    obstacles: Vec<Obstacle>,
    /// The way-points at corners that jut into the floor, from the top of the grid down.
    corners: Vec<Vec2>,
    /// The player's and the opponent's.
    starts: [IVec2; 2],
    warnings: Vec<Problem>,
}

impl Layout {
    /// `solid` says of each cell, row by row, whether it holds an obstacle.
    fn new(size: IVec2, solid: &[bool], starts: [IVec2; 2]) -> Self {
        let obstacles = obstacle::split(size, solid);
        let mut layout = Self {
            title: String::new(),
            theme: Theme::default(),
            size,
            cells: vec![Cell::Obstacle(0); solid.len()],
            obstacles: Vec::new(),
            corners: Vec::new(),
            starts,
            warnings: Vec::new(),
        };
        for (number, obstacle) in (0..).zip(&obstacles) {
            for cell in obstacle.cells() {
                layout.cells[index(size, cell)] = Cell::Obstacle(number);
            }
        }
        layout.obstacles = obstacles;
        let regions = regions(size, solid);
        for (sector, index) in (0..).zip((0..solid.len()).filter(|&index| !solid[index])) {
            layout.cells[index] = Cell::Floor { sector, region: regions[index] };
        }
        let corners = layout.obstacles.iter().flat_map(|obstacle| obstacle.corners(BERTH));
        layout.corners = corners.filter(|&corner| layout.juts(corner)).collect();
        layout.corners.sort_by_key(|corner| corner.y.to_bits());
        layout
    }

    /// Whether only one of the four cells that meet nearest to a point is not floor.
    fn juts(&self, point: Vec2) -> bool {
        let lattice = point.round().as_ivec2();
        cells_between(lattice - 1, lattice + 1).filter(|&cell| self.is_floor(cell)).count() == 3
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn theme(&self) -> Theme {
        self.theme
    }

    pub fn corners(&self) -> &[Vec2] {
        &self.corners
    }

    pub fn or_titled(mut self, title: &str) -> Self {
        if self.title.is_empty() {
            title.clone_into(&mut self.title);
        }
        self
    }

    /// The grid's width and height, in cells.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Whether a cell is on the grid and holds no obstacle.
    pub fn is_floor(&self, cell: IVec2) -> bool {
        matches!(self.cell(cell), Some(Cell::Floor { .. }))
    }

    #[inline]
    fn cell(&self, cell: IVec2) -> Option<Cell> {
        is_within(self.size, cell).then(|| self.cells[index(self.size, cell)])
    }

    pub fn floor(&self) -> impl Iterator<Item = IVec2> + '_ {
        cells_between(IVec2::ZERO, self.size).filter(|&cell| self.is_floor(cell))
    }

    /// The floor within `reach` of a cell along each axis.
    pub fn floor_around(&self, middle: IVec2, reach: i32) -> impl Iterator<Item = IVec2> + '_ {
        cells_between((middle - reach).max(IVec2::ZERO), (middle + reach + 1).min(self.size))
            .filter(|&cell| self.is_floor(cell))
    }

    pub fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }

    #[inline]
    pub fn obstacle_at(&self, cell: IVec2) -> Option<&Obstacle> {
        match self.cell(cell)? {
            Cell::Obstacle(number) => Some(&self.obstacles[number as usize]),
            Cell::Floor { .. } => None,
        }
    }

    /// The obstacles in a point's cell and the eight round it; one may come several times.
    pub fn obstacles_around(&self, point: Vec2) -> impl Iterator<Item = &Obstacle> {
        let cell = point.as_ivec2();
        cells_between(cell - 1, cell + 2).filter_map(|cell| self.obstacle_at(cell))
    }

    /// Where the player and the opponent start.
    pub fn starts(&self) -> [Vec2; 2] {
        self.starts.map(|cell| cell.as_vec2() + 0.5)
    }

    /// Whether both points are on the floor, and a soldier can walk between their cells.
    pub fn are_linked(&self, a: Vec2, b: Vec2) -> bool {
        match [a, b].map(|point| self.cell(point.as_ivec2())) {
            [Some(Cell::Floor { region: a, .. }), Some(Cell::Floor { region: b, .. })] => a == b,
            _ => false,
        }
    }

    /// The place `height` units above a point of the floor.
    pub fn place(&self, point: Vec2, height: f32) -> Place {
        let sector = match self.cell(point.as_ivec2()) {
            Some(Cell::Floor { sector, .. }) => sector,
            _ => 0,
        };
        Place { sector, at: Self::in_world(point, height) }
    }

    pub fn in_world(point: Vec2, height: f32) -> Vec3 {
        Vec3::new(point.x * CELL, height, point.y * CELL)
    }
}

#[inline]
fn is_within(size: IVec2, cell: IVec2) -> bool {
    cell.as_uvec2().cmplt(size.as_uvec2()).all()
}

#[inline]
fn index(size: IVec2, cell: IVec2) -> usize {
    (cell.y * size.x + cell.x) as usize
}

/// Row by row, from `low` up to but not including `high`.
fn cells_between(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| IVec2::new(x, y)))
}

/// For each floor cell, a number that it shares with those that can be walked to. A soldier fits
/// between any two cells that share a side, and never between two that share only a corner.
fn regions(size: IVec2, solid: &[bool]) -> Vec<u32> {
    let mut regions = vec![0; solid.len()];
    for (region, seed) in (1..).zip(cells_between(IVec2::ZERO, size)) {
        let mut pending = vec![seed];
        while let Some(cell) = pending.pop() {
            if is_within(size, cell) && !solid[index(size, cell)] && regions[index(size, cell)] == 0
            {
                regions[index(size, cell)] = region;
                pending.extend(SIDES.map(|side| cell + side));
            }
        }
    }
    regions
}

#[cfg(test)]
mod tests;
