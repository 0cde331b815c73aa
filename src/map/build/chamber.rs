//! Chambers: rooms of any shape that can be turned, and set at the end of a tunnel.

use std::ops::Range;

use glam::{Affine3A, Quat, Vec3, vec3};
use winze_world::math::{self, mean};
use winze_world::{FaceId, SectorId};

use super::{BuildError, CavernPlan, Lining, Outline, Tunnel, prism, rounded};
use crate::{COORDINATE_LIMIT, Map};

/// The length of the sector that narrows a wall to a tunnel, in units.
pub const MOUTH: f32 = 14.0;
/// From a tunnel's end to the wall of a chamber that is set there.
const APPROACH: f32 = 52.0;
/// The length of each sector of a tunnel that finds its own way.
const STEP: f32 = 19.0;

/// What a [`Chamber`] is to be like.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Shape {
    /// One box of this size.
    Block(Vec3),
    /// A cavern, or a hewn hall.
    Cavern(CavernPlan),
    /// Eight sides, through rings from the bottom up. Each is a height and a radius.
    Tower(Vec<[f32; 2]>),
}

/// A room that has been dug. Spots in it run from -1 to 1 along its own axes, with -z ahead.
#[derive(Clone, Debug)]
pub struct Chamber {
    sectors: Range<SectorId>,
    /// From a spot to the world.
    frame: Affine3A,
    /// Each sector's spot.
    cells: Vec<Vec3>,
    /// Each outer face, its spot, and the way out through it in the chamber's axes.
    walls: Vec<(FaceId, Vec3, Vec3)>,
}

impl Chamber {
    /// Its sectors' numbers.
    pub fn sectors(&self) -> Range<SectorId> {
        self.sectors.clone()
    }

    /// Where a spot is in the world.
    pub fn point(&self, spot: impl Into<Vec3>) -> Vec3 {
        self.frame.transform_point3(spot.into())
    }

    /// The sector nearest to a spot.
    pub fn sector(&self, spot: impl Into<Vec3>) -> SectorId {
        let spot = spot.into();
        let nearest =
            self.sectors().zip(&self.cells).min_by_key(|(_, cell)| cell.distance(spot).to_bits());
        nearest.map_or(self.sectors.start, |(sector, _)| sector)
    }

    /// The outer face nearest to a spot, on the side along which that is furthest out.
    pub fn wall(&self, spot: impl Into<Vec3>) -> FaceId {
        let spot = spot.into();
        let side = Vec3::AXES[spot.abs().max_position()] * spot.signum();
        let misfit = |&&(_, at, out): &&(FaceId, Vec3, Vec3)| {
            (at.distance(spot) + 1.001 - out.dot(side)).to_bits()
        };
        self.walls
            .iter()
            .min_by_key(misfit)
            .map_or(FaceId { sector: self.sectors.start, face: 0 }, |wall| wall.0)
    }

    /// Every outer face.
    pub fn walls(&self) -> impl Iterator<Item = FaceId> + '_ {
        self.walls.iter().map(|wall| wall.0)
    }
}

impl Map {
    /// Adds a closed chamber round `centre`, turned `degrees` to the left.
    pub fn chamber(
        &mut self,
        centre: Vec3,
        degrees: f32,
        shape: &Shape,
        lining: Lining,
    ) -> Result<Chamber, BuildError> {
        self.placed_chamber(shape, lining, math::rotation(Vec3::Y * degrees.to_radians()), |_| {
            centre
        })
    }

    /// `centre` is given the chamber as it lies round the origin.
    fn placed_chamber(
        &mut self,
        shape: &Shape,
        lining: Lining,
        turn: Quat,
        centre: impl FnOnce((&Self, &Chamber)) -> Vec3,
    ) -> Result<Chamber, BuildError> {
        self.atomically(|map| {
            let (first_vertex, first) = (map.vertices.len(), map.sectors.len() as SectorId);
            match shape {
                Shape::Block(size) => {
                    _ = map.room(Vec3::ZERO, &Outline::rectangle(size.x, size.y), size.z, lining)?
                }
                Shape::Cavern(plan) => _ = map.cavern(Vec3::ZERO, plan, lining)?,
                Shape::Tower(rings) => map.tower(rings, lining)?,
            }
            let sectors = first..map.sectors.len() as SectorId;
            if sectors.is_empty() {
                return Err(BuildError::NotConvex(first));
            }
            let half = map.vertices[first_vertex..]
                .iter()
                .fold(Vec3::ZERO, |half, vertex| half.max(vertex.abs()));
            let rock = sectors
                .clone()
                .flat_map(|sector| map.faces(sector))
                .filter(|(_, face)| face.link.is_none());
            let walls =
                rock.map(|(id, face)| (id, mean(&map.corners(face)) / half, -map.normal(face)));
            let mut chamber = Chamber {
                frame: Affine3A::from_scale_rotation_translation(half, turn, Vec3::ZERO),
                cells: sectors.clone().map(|sector| map.centre(sector).at / half).collect(),
                // A pillar has a side that looks inward for each that looks out.
                walls: walls.filter(|(_, at, out)| at.dot(*out) > 0.62).collect(),
                sectors,
            };
            let centre = centre((map, &chamber));
            if centre.abs().max_element() + half.length() > COORDINATE_LIMIT {
                return Err(BuildError::BeyondLimits(first));
            }
            chamber.frame.translation = centre.into();
            for vertex in map.vertices[first_vertex..].iter_mut() {
                *vertex = rounded(centre + turn * *vertex);
            }
            Ok(chamber)
        })
    }

    fn tower(&mut self, rings: &[[f32; 2]], lining: Lining) -> Result<(), BuildError> {
        let middle =
            rings.first().zip(rings.last()).map_or(0.0, |(low, high)| low[0].midpoint(high[0]));
        let mut ring = |&[height, radius]: &[f32; 2]| {
            self.add_vertices(
                Outline::regular(8, radius)
                    .corners()
                    .iter()
                    .map(|c| vec3(c.x, height - middle, c.y)),
            )
        };
        let rings: Vec<Vec<u32>> = rings.iter().map(&mut ring).collect();
        for (storey, pair) in rings.windows(2).enumerate() {
            let sector = self.add_sector(prism(&pair[0], &pair[1]), lining, Vec3::Y)?;
            if storey > 0 {
                self.link(FaceId { sector: sector - 1, face: 1 }, FaceId { sector, face: 0 });
            }
        }
        Ok(())
    }
}

impl Tunnel<'_> {
    /// Curves round to any face of rock, and widens into it.
    pub fn lead_to(&mut self, target: FaceId) -> Result<&mut Self, BuildError> {
        self.map.check_face(target).map_err(BuildError::BadId)?;
        let (before, outline, lining) =
            (self.map.checkpoint(&[target]), self.outline(), self.lining);
        let mouth = self.map.dig(target, lining)?.reshape(&outline, MOUTH)?.end();
        self.join(mouth, self.steps_to(mouth))
            .map(drop)
            .inspect_err(|_| self.map.go_back(before))?;
        Ok(self)
    }

    /// As many as suit the length of a curve to `target`.
    pub(super) fn steps_to(&self, target: FaceId) -> usize {
        let face = self.map.face(target);
        let (way, distance) =
            (mean(&self.map.corners(face)) - self.centre()).normalize_and_length();
        let turning =
            2.0 - way.dot(self.orientation() * Vec3::NEG_Z) - way.dot(self.map.normal(face));
        let steps =
            (distance * (1.0 + 0.3 * turning) / STEP + turning * 2.0).round().clamp(1.0, 200.0);
        steps as usize
    }

    /// Ends in a new chamber, which it enters at the spot `entry`. The chamber faces the way that
    /// the tunnel heads.
    pub fn open_into(
        &mut self,
        shape: &Shape,
        lining: Lining,
        entry: impl Into<Vec3>,
    ) -> Result<Chamber, BuildError> {
        let (before, orientation, entry) =
            (self.map.checkpoint(&[]), self.orientation(), entry.into());
        let (heading, end) = (orientation * Vec3::NEG_Z, self.centre());
        let level = if heading.y.abs() < 0.95 { heading } else { orientation * Vec3::Y };
        let turn = math::facing(level.with_y(0.0), Vec3::Y);
        let chamber = self.map.placed_chamber(shape, lining, turn, |(map, chamber)| {
            let wall = map.face(chamber.wall(entry));
            let inward = turn * map.normal(wall);
            end + heading * (APPROACH - MOUTH) / 2.0 + inward * (APPROACH + MOUTH) / 2.0
                - turn * mean(&map.corners(wall))
        })?;
        self.lead_to(chamber.wall(entry)).map(drop).inspect_err(|_| self.map.go_back(before))?;
        Ok(chamber)
    }
}
