//! Makes an ordinary map of an arena, with one sector for each cell of floor.

use glam::{IVec2, Vec3};

use super::{Cell, Layout, Obstacle, SIDES, cells_between};
use crate::tuning::{ARENA_HEIGHT, CELL};
use crate::{Colour, Face, Lamp, Map, Material, Pose, Problem, Sector, Surface};

/// From one lamp overhead to the next, in cells.
const LAMP_SPACING: i32 = 5;
const LAMP_POWER: f32 = 1.2;
const LAMP_RANGE: f32 = 54.0;
/// From one light on an outer wall to the next, in cells.
const BEACON_SPACING: i32 = 4;
/// Each outer wall has lights of its own colour, to tell a player which way he faces. They are in
/// the order of `SIDES`.
const BEACONS: [u32; 4] = [0x40_a0ff, 0xff_8830, 0x50_ffb0, 0xff_f0d8];

impl Layout {
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    pub(crate) fn to_map(&self) -> Map {
        let mut map = Map::new(&self.title);
        let lattice = cells_between(IVec2::ZERO, self.size + 1);
        map.vertices = lattice
            .flat_map(|point| {
                [0.0, ARENA_HEIGHT].map(|height| Self::in_world(point.as_vec2(), height))
            })
            .collect();
        for cell in self.floor() {
            let lamp = self.has_lamp(cell).then_some(self.theme.palette().lamp);
            map.sectors.push(Sector { faces: self.faces(cell, lamp), ..Sector::default() });
            self.dress(cell, &mut map.props);
            let place = self.place(cell.as_vec2() + 0.5, ARENA_HEIGHT - CELL * 0.7);
            map.lamps.extend(
                lamp.map(|colour| Lamp::new(place, Colour(colour), LAMP_POWER, LAMP_RANGE)),
            );
        }
        let start = self.place(self.starts()[0], ARENA_HEIGHT / 2.0);
        map.start = Some(Pose::new(start, Vec3::NEG_Z, Vec3::Y));
        map
    }

    /// Each block of cells has a lamp over the floor that is nearest to its middle.
    pub(super) fn has_lamp(&self, cell: IVec2) -> bool {
        let blocks = ((self.size + LAMP_SPACING / 2) / LAMP_SPACING).max(IVec2::ONE);
        let block = cell * blocks / self.size;
        let [low, high] = [block, block + 1].map(|block| (block * self.size + blocks - 1) / blocks);
        let floor = cells_between(low, high).filter(|&other| self.is_floor(other));
        floor.min_by_key(|&other| (other * 2 + 1 - low - high).length_squared()) == Some(cell)
    }

    /// Small, square and by itself.
    pub(super) fn is_column(&self, obstacle: &Obstacle) -> bool {
        let [low, _, high, _] = obstacle.corners(1.0).map(|corner| corner.as_ivec2());
        obstacle.half.x == obstacle.half.y
            && obstacle.half.x < 2.0
            && cells_between(low, high)
                .filter_map(|cell| self.obstacle_at(cell))
                .all(|other| other == obstacle)
    }

    fn faces(&self, cell: IVec2, lamp: Option<u32>) -> Vec<Face> {
        let palette = self.theme.palette();
        let foot = |x: i32, y: i32| 2 * ((cell.y + y) * (self.size.x + 1) + cell.x + x) as u32;
        let [north_west, north_east, south_east, south_west] =
            [foot(0, 0), foot(1, 0), foot(1, 1), foot(0, 1)];
        let face = |corners: [u32; 4], surface, decal| Face {
            corners: corners.into(),
            surface,
            decal,
            ..Face::default()
        };

        // Each side's left and right foot, seen from inside.
        let feet = [
            [south_west, north_west],
            [north_east, south_east],
            [north_west, north_east],
            [south_east, south_west],
        ];
        let sides =
            SIDES.into_iter().zip(feet).zip(BEACONS).map(|((side, [left, right]), beacon)| {
                let corners = [left, right, right + 1, left + 1];
                match self.cell(cell + side) {
                    Some(Cell::Floor { sector, .. }) => {
                        Face { link: Some(sector), ..face(corners, Surface::default(), None) }
                    }
                    Some(Cell::Obstacle(number)) => face(
                        corners,
                        if self.is_column(&self.obstacles[number as usize]) {
                            palette.column
                        } else {
                            palette.wall
                        },
                        None,
                    ),
                    None => {
                        let lit = cell.dot(side.perp().abs()) % BEACON_SPACING == 1;
                        face(corners, palette.outer, lit.then(|| Material::Lamp.tinted(beacon)))
                    }
                }
            });
        let floor = [south_west, south_east, north_east, north_west];
        let ceiling = [north_west, north_east, south_east, south_west].map(|foot| foot + 1);
        let fitting = lamp.map(|colour| Material::Lamp.tinted(colour));
        let is_skylight = lamp.is_some()
            && self.theme.fittings().has_skylights
            && (cell.x / LAMP_SPACING + cell.y / LAMP_SPACING) % 2 == 0;
        let roof = if is_skylight {
            face(ceiling, Material::Daylight.into(), None)
        } else {
            face(ceiling, palette.ceiling, fitting)
        };
        sides.chain([face(floor, palette.floor, None), roof]).collect()
    }
}
