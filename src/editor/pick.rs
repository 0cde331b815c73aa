//! The parts of a mine that can be selected.

use std::collections::BTreeSet;

use glam::Vec3;
use strum::{EnumIter, IntoStaticStr};
use winze_map::{Map, Pose, names, text};
use winze_world::math::{mean, polygon};
use winze_world::{FaceId, Place, SectorId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Sector(SectorId),
    Face(FaceId),
    /// The lower vertex first.
    Edge(u32, u32),
    Vertex(u32),
    Thing(usize),
    Lamp(usize),
    Prop(usize),
    Start,
    CoopStart(usize),
    DogfightStart(usize),
    /// Where the ship comes back in from a secret level.
    SecretReturn,
}

/// What a click picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
pub enum Mode {
    Wall,
    Portal,
    Sector,
    Edge,
    Vertex,
    Object,
    Prop,
}

impl Mode {
    pub fn all(self, map: &Map) -> Vec<Pick> {
        let faces = map.all_faces();
        match self {
            Self::Wall | Self::Portal => faces
                .filter(|(id, face)| {
                    face.link.map_or(self == Self::Wall, |beyond| {
                        self == Self::Portal && beyond > id.sector
                    })
                })
                .map(|(id, _)| Pick::Face(id))
                .collect(),
            Self::Sector => (0..map.sectors.len() as SectorId).map(Pick::Sector).collect(),
            Self::Edge => {
                let edges: BTreeSet<_> = faces
                    .flat_map(|(_, face)| polygon::edges(&face.corners))
                    .filter(|(a, b)| a < b)
                    .collect();
                edges.into_iter().map(|(a, b)| Pick::Edge(a, b)).collect()
            }
            Self::Vertex => BTreeSet::from_iter(faces.flat_map(|(_, face)| face.corners.clone()))
                .into_iter()
                .map(Pick::Vertex)
                .collect(),
            Self::Prop => (0..map.props.len()).map(Pick::Prop).collect(),
            Self::Object => {
                let (things, lamps) =
                    ((0..map.things.len()).map(Pick::Thing), (0..map.lamps.len()).map(Pick::Lamp));
                let starts = (map.start.map(|_| Pick::Start).into_iter())
                    .chain((0..map.coop_starts.len()).map(Pick::CoopStart))
                    .chain((0..map.dogfight_starts.len()).map(Pick::DogfightStart))
                    .chain(map.secret_return.map(|_| Pick::SecretReturn));
                things.chain(lamps).chain(starts).collect()
            }
        }
    }
}

impl Pick {
    pub fn exists(self, map: &Map) -> bool {
        match self {
            Self::Sector(sector) => (sector as usize) < map.sectors.len(),
            Self::Face(face) => map.has_face(face),
            Self::Edge(_, vertex) | Self::Vertex(vertex) => (vertex as usize) < map.vertices.len(),
            _ => self.place(map).is_some(),
        }
    }

    /// Where an object is, and which way it faces.
    pub fn pose(self, map: &Map) -> Option<Pose> {
        match self {
            Self::Thing(index) => Some(map.things.get(index)?.pose),
            Self::Prop(index) => Some(map.props.get(index)?.pose),
            Self::Start => map.start,
            Self::CoopStart(index) => map.coop_starts.get(index).copied(),
            Self::DogfightStart(index) => map.dogfight_starts.get(index).copied(),
            Self::SecretReturn => map.secret_return,
            _ => None,
        }
    }

    pub fn pose_mut(self, map: &mut Map) -> Option<&mut Pose> {
        match self {
            Self::Thing(index) => Some(&mut map.things.get_mut(index)?.pose),
            Self::Prop(index) => Some(&mut map.props.get_mut(index)?.pose),
            Self::Start => map.start.as_mut(),
            Self::CoopStart(index) => map.coop_starts.get_mut(index),
            Self::DogfightStart(index) => map.dogfight_starts.get_mut(index),
            Self::SecretReturn => map.secret_return.as_mut(),
            _ => None,
        }
    }

    /// Where an object or a lamp is.
    pub fn place(self, map: &Map) -> Option<Place> {
        match self {
            Self::Lamp(index) => Some(map.lamps.get(index)?.place),
            _ => Some(self.pose(map)?.place),
        }
    }

    /// A sector by its number, a face as `12/3`, or `object 4`, `lamp 4` or `prop 4`.
    pub fn named(map: &Map, text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        let (word, number) = lower.rsplit_once(char::is_whitespace).unwrap_or(("sector", &lower));
        let pick = match word.trim() {
            "sector" | "face" if number.contains('/') => Self::Face(text::face_id(number)?),
            "sector" => Self::Sector(text::whole(number)?),
            "object" => Self::Thing(text::whole(number)? as usize),
            "lamp" => Self::Lamp(text::whole(number)? as usize),
            "prop" => Self::Prop(text::whole(number)? as usize),
            other => {
                return Err(names::not_one_of(
                    other,
                    &["sector", "face", "object", "lamp", "prop"],
                ));
            }
        };
        if pick.exists(map) { Ok(pick) } else { Err(format!("there is no {}", pick.name())) }
    }

    pub fn name(self) -> String {
        match self {
            Self::Sector(sector) => format!("sector {sector}"),
            Self::Face(FaceId { sector, face }) => format!("face {sector}/{face}"),
            Self::Edge(a, b) => format!("edge from vertex {a} to {b}"),
            Self::Vertex(vertex) => format!("vertex {vertex}"),
            Self::Thing(index) => format!("object {index}"),
            Self::Lamp(index) => format!("lamp {index}"),
            Self::Prop(index) => format!("prop {index}"),
            Self::Start => "start".into(),
            Self::CoopStart(_) => "co-op start".into(),
            Self::DogfightStart(_) => "dogfight start".into(),
            Self::SecretReturn => "secret return".into(),
        }
    }

    pub fn sector(self, map: &Map) -> Option<SectorId> {
        match self {
            Self::Sector(sector) | Self::Face(FaceId { sector, .. }) => Some(sector),
            _ => self.place(map).map(|place| place.sector),
        }
    }

    /// A face itself, or all of a sector's.
    pub fn faces(self, map: &Map) -> Vec<FaceId> {
        match self {
            Self::Sector(sector) => map.faces(sector).map(|(id, _)| id).collect(),
            Self::Face(face) => vec![face],
            _ => Vec::new(),
        }
    }

    pub fn edges(self, map: &Map) -> Vec<(u32, u32)> {
        match self {
            Self::Edge(a, b) => vec![(a, b)],
            Self::Vertex(vertex) => vec![(vertex, vertex)],
            _ => self
                .faces(map)
                .into_iter()
                .flat_map(|face| polygon::edges(&map.face(face).corners))
                .collect(),
        }
    }

    pub fn centre(self, map: &Map) -> Vec3 {
        let ends = || {
            self.edges(map)
                .into_iter()
                .flat_map(|(a, b)| [a, b])
                .map(|vertex| map.vertices[vertex as usize])
        };
        self.place(map).map_or_else(|| mean(&ends().collect::<Vec<_>>()), |place| place.at)
    }
}

pub fn centre(map: &Map, picks: &[Pick]) -> Option<Vec3> {
    (!picks.is_empty())
        .then(|| mean(&picks.iter().map(|pick| pick.centre(map)).collect::<Vec<_>>()))
}

pub fn vertices(map: &Map, picks: &[Pick]) -> BTreeSet<u32> {
    picks.iter().flat_map(|pick| pick.edges(map)).flat_map(|(a, b)| [a, b]).collect()
}

/// The sectors that the picks are, or are in.
pub fn sectors(map: &Map, picks: &[Pick]) -> BTreeSet<SectorId> {
    picks.iter().filter_map(|pick| pick.sector(map)).collect()
}

/// The faces that were picked as such.
pub fn faces(picks: &[Pick]) -> Vec<FaceId> {
    picks
        .iter()
        .filter_map(|pick| if let Pick::Face(face) = pick { Some(*face) } else { None })
        .collect()
}
