//! An arena's props. None is solid, and none that a soldier could touch stands more than a unit out
//! from its wall or floor, so cover is where it seems to be.

use glam::{IVec2, Vec3, vec3};
use winze_world::math::Rng;

use super::{Cell, Layout, SIDES};
use crate::PropKind::{self, *};
use crate::tuning::{ARENA_HEIGHT, CELL};
use crate::{Colour, Pose, Prop};

/// In cells: from one line of trusses, cables or rails to the next.
const OVERHEAD_SPACING: i32 = 4;
const TRACK_SPACING: i32 = 7;
/// Of the pipes and walkways on the outer walls, in units. It is well over a soldier's head.
const PIPE_HEIGHT: f32 = 25.5;
const WALKWAY_HEIGHT: f32 = 22.0;

impl Layout {
    pub(super) fn dress(&self, cell: IVec2, props: &mut Vec<Prop>) {
        let mut rng = Rng::new(cell.x as u64, cell.y as u64);
        self.dress_roof_and_floor(cell, &mut rng, props);
        for side in SIDES {
            match self.cell(cell + side) {
                Some(Cell::Floor { .. }) => {}
                Some(Cell::Obstacle(number)) => self.clad(cell, side, number, props),
                None => self.dress_outer_wall(cell, side, &mut rng, props),
            }
        }
    }

    /// On the wall at one side of a cell.
    fn on_wall(&self, kind: PropKind, cell: IVec2, side: IVec2, height: f32) -> Prop {
        let place = self.place(cell.as_vec2() + 0.5 + side.as_vec2() * 0.49, height);
        Prop::new(kind, Pose::new(place, Vec3::Y, vec3(-side.x as f32, 0.0, -side.y as f32) + 0.0))
    }

    fn clad(&self, cell: IVec2, side: IVec2, obstacle: u32, props: &mut Vec<Prop>) {
        let (fittings, mut rng) = (self.theme.fittings(), Rng::new(obstacle.into(), 0));
        let is_column = self.is_column(&self.obstacles[obstacle as usize]);
        let kinds = if is_column { fittings.columns } else { fittings.walls };
        let (kind, paint) = (kinds[rng.below(kinds.len())], fittings.paints[rng.below(3)]);
        let front = self.on_wall(kind, cell, side, ARENA_HEIGHT / 2.0);
        props.push(match kind {
            Stack => front.with_colour(Colour(paint)),
            // A furnace has plain walls between its doors.
            Furnace if (cell.x + cell.y) % 2 == 0 => {
                Prop { kind: Pipes, ..front }.with_size(vec3(9.0, 1.0, ARENA_HEIGHT))
            }
            // Bare rock or ice has a fringe of them, over a soldier's head.
            Stalactites => {
                let place =
                    self.place(cell.as_vec2() + 0.5 + side.as_vec2() * 0.45, ARENA_HEIGHT - 0.1);
                let fringe = Prop::new(kind, Pose::new(place, front.pose.up, Vec3::NEG_Y));
                fringe.with_size(vec3(CELL, 12.0, 5.0)).with_colour(fittings.stone)
            }
            _ => front,
        });
    }

    fn dress_outer_wall(&self, cell: IVec2, side: IVec2, rng: &mut Rng, props: &mut Vec<Prop>) {
        let (fittings, step) = (self.theme.fittings(), cell.dot(side.perp().abs()));
        if side.x == 0 {
            let pipes = self.on_wall(Pipes, cell, side, PIPE_HEIGHT);
            props.push(
                Prop { pose: Pose { forward: Vec3::X, ..pipes.pose }, ..pipes }
                    .with_size(vec3(6.0, 3.0, CELL)),
            );
        } else if step % 2 == 0 {
            props.push(self.on_wall(Catwalk, cell, side, WALKWAY_HEIGHT).with_size(vec3(
                2.0 * CELL,
                6.0,
                11.0,
            )));
        }
        if step % 4 == 3 {
            let kind = fittings.outer[rng.below(fittings.outer.len())];
            let prop = self.on_wall(
                kind,
                cell,
                side,
                if kind == Ladder { ARENA_HEIGHT / 2.0 } else { 10.0 },
            );
            let size =
                if kind == Ladder { vec3(5.0, 1.0, ARENA_HEIGHT) } else { vec3(9.0, 1.0, 9.0) };
            props.push(prop.with_size(size));
        }
    }

    fn dress_roof_and_floor(&self, cell: IVec2, rng: &mut Rng, props: &mut Vec<Prop>) {
        let (fittings, middle) = (self.theme.fittings(), cell.as_vec2() + 0.5);
        let overhead = |kind, forward| {
            Prop::new(kind, Pose::new(self.place(middle, ARENA_HEIGHT - 0.1), forward, Vec3::NEG_Y))
        };
        let underfoot =
            |kind, forward| Prop::new(kind, Pose::new(self.place(middle, 0.1), forward, Vec3::Y));
        let one_cell_long = |prop: Prop| prop.with_size(prop.size.with_z(CELL));
        if cell.y % OVERHEAD_SPACING == 0 {
            props.push(one_cell_long(overhead(fittings.across, Vec3::X)));
        } else if cell.x % OVERHEAD_SPACING == 0 {
            props.push(one_cell_long(overhead(fittings.along, Vec3::Z)));
        } else if rng.chance(0.12) && !self.has_lamp(cell) {
            let prop = overhead(fittings.hanging, rng.direction().with_y(0.0));
            let prop = Prop { colour: prop.kind.is_stone().then_some(fittings.stone), ..prop };
            props.push(prop.with_size(prop.size.min(Vec3::splat(9.5))));
        }
        if fittings.has_tracks && cell.y % TRACK_SPACING == 3 {
            props.push(underfoot(Rails, Vec3::X).with_size(vec3(9.0, 0.7, CELL)));
        } else if rng.chance(fittings.litter) {
            let rubble =
                underfoot(Rubble, rng.direction().with_y(0.0)).with_size(vec3(5.0, 0.9, 5.0));
            props.push(rubble.with_colour(fittings.stone));
        }
    }
}
