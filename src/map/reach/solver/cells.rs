//! Cells: the parts of a sector that solid props separate. Most sectors are a single cell.

use std::collections::BTreeMap;

use glam::Vec3;
use winze_world::{FaceId, Place, SectorId};

use crate::Level;
use crate::reach::waypoints::passes_props;

/// A sector's first cell has the sector's own id. Further cells are numbered after the last sector.
pub type CellId = u32;

/// At most this many positions in one sector are tested for being cut off from its portals.
const MAX_POSITIONS: usize = 8;

/// The cells of a sector that has several.
struct Split {
    portals: Vec<(FaceId, CellId)>,
    /// Sample positions of the ship.
    points: Vec<(Vec3, CellId)>,
}

pub struct Cells<'a> {
    level: &'a Level,
    splits: BTreeMap<SectorId, Split>,
    /// The sector of each cell.
    pub sectors: Vec<SectorId>,
}

impl<'a> Cells<'a> {
    /// Splits the sectors in which props separate portals from each other or from `positions`.
    pub fn new(level: &'a Level, positions: impl Iterator<Item = Place>) -> Self {
        let (world, waypoints) = (level.world(), level.waypoints());
        let mut candidates = BTreeMap::<SectorId, Vec<Vec3>>::from_iter(
            waypoints.list_separated_portals().map(|portal| (portal.sector, Vec::new())),
        );
        for position in positions.filter(|position| world.has_obstacles(position.sector)) {
            candidates.entry(position.sector).or_default().push(position.at);
        }
        let mut cells =
            Self { level, splits: BTreeMap::new(), sectors: world.sector_ids().collect() };
        for (sector, mut positions) in candidates {
            positions.truncate(MAX_POSITIONS);
            cells.split_sector(sector, &positions);
        }
        cells
    }

    fn split_sector(&mut self, sector: SectorId, positions: &[Vec3]) {
        let (world, waypoints) = (self.level.world(), self.level.waypoints());
        let (portals, mut points): (Vec<FaceId>, Vec<Vec3>) = (world.numbered_faces(sector))
            .filter_map(|(face, _)| Some((face, waypoints.get_any_point(face)?)))
            .unzip();
        points.extend(positions);
        let given_count = points.len();
        let Some(parts) = waypoints.group_points(world, sector, &mut points) else { return };
        let mut part_cells = BTreeMap::from([(parts[0], sector)]);
        for (index, &part) in parts[..given_count].iter().enumerate() {
            // A position that no sample connects to is more likely cramped than enclosed.
            let is_lone =
                index >= portals.len() && parts.iter().filter(|&&other| other == part).count() == 1;
            if !is_lone {
                part_cells.entry(part).or_insert_with(|| {
                    self.sectors.push(sector);
                    self.sectors.len() as CellId - 1
                });
            }
        }
        if part_cells.len() > 1 {
            let get_cell = |part: &usize| part_cells.get(part).copied();
            let portals = portals.into_iter().zip(parts.iter().filter_map(get_cell)).collect();
            let points = points.into_iter().zip(&parts);
            let points =
                points.filter_map(|(point, part)| Some((point, get_cell(part)?))).collect();
            self.splits.insert(sector, Split { portals, points });
        }
    }

    pub fn is_single_cell(&self, sector: SectorId) -> bool {
        !self.splits.contains_key(&sector)
    }

    /// The cell that the ship leaves by `face`.
    pub fn get_face_cell(&self, face: FaceId) -> CellId {
        let portals = self.splits.get(&face.sector).map_or(&[][..], |split| &split.portals);
        portals.iter().find(|(portal, _)| *portal == face).map_or(face.sector, |&(_, cell)| cell)
    }

    pub fn find_position_cell(&self, position: Place) -> CellId {
        let Place { sector, at } = position;
        let points = self.splits.get(&sector).map_or(&[][..], |split| &split.points);
        let is_connected = |point: Vec3| passes_props(self.level.world(), sector, [at, point]);
        points.iter().find(|(point, _)| is_connected(*point)).map_or(sector, |&(_, cell)| cell)
    }
}
