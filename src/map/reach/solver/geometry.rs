//! Local geometric queries: lines between two locations, and short paths.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashSet;
use winze_world::{CollisionMask, FaceId, GateId, Place, SectorId};

use crate::Level;

/// A line of fire is followed through at most this many gates that may be shut.
const MAX_GATES_ON_LINE: usize = 8;
/// A folded portal may pass a line from this far behind its mean plane, as a cosine.
const MIN_PORTAL_COSINE: f32 = -0.25;

/// The gated faces that the line from `from` to `to` leaves by, in order. `None` if rock, a prop or
/// a gate that never opens stops `mask` on it.
pub fn find_gates_on_line(
    level: &Level,
    from: Place,
    to: Place,
    mask: CollisionMask,
) -> Option<Vec<FaceId>> {
    let (world, gates) = (level.world(), &level.waypoints().gates);
    if !world.line_is_clear(from, to, gates, mask) {
        return None;
    }
    let (mut faces, mut previous_sector) = (Vec::new(), None);
    world.trace_visiting(from, to.at, gates, mask, |sector| {
        let portal = (previous_sector.replace(sector))
            .and_then(|previous| level.find_portal([previous, sector], [from.at, to.at]));
        faces.extend(portal.filter(|&portal| world.face(portal).gate.is_some()));
    });
    Some(faces)
}

/// A superset of the sectors that have a line of fire to `target` no longer than `range`.
pub fn list_facing_sectors(
    level: &Level,
    target: Place,
    range: f32,
    may_be_shut: impl Fn(GateId) -> bool,
) -> Vec<SectorId> {
    let (world, gates) = (level.world(), &level.waypoints().gates);
    let (mut sectors, mut visited) = (Vec::new(), FxHashSet::from_iter([target.sector]));
    let mut queue = VecDeque::from([(target.sector, 0)]);
    while let Some((sector, gate_count)) = queue.pop_front() {
        sectors.push(sector);
        for face in world.faces(sector) {
            let (direction, distance) = (target.at - face.centre).normalize_and_length();
            let gate_count = gate_count + usize::from(face.gate.is_some_and(&may_be_shut));
            if let Some(neighbour) = face.passage(gates, CollisionMask::SHOTS)
                && distance <= range
                && direction.dot(face.normal) > MIN_PORTAL_COSINE
                && gate_count <= MAX_GATES_ON_LINE
                && visited.insert(neighbour)
            {
                queue.push_back((neighbour, gate_count));
            }
        }
    }
    sectors
}

#[derive(Clone)]
pub struct Path {
    /// Where it enters its last sector.
    pub end: Place,
    pub length: f32,
    /// The gated faces that it leaves by, in order.
    pub gated_faces: Vec<FaceId>,
    /// Whether the last of `gated_faces` leads into its last sector.
    pub ends_at_gate: bool,
}

impl Path {
    pub fn new(start: Place) -> Self {
        Self { end: start, length: 0.0, gated_faces: Vec::new(), ends_at_gate: false }
    }

    /// Returns the path extended through `portal`, or `None` if that is rock.
    pub fn extend_through(&self, level: &Level, portal: FaceId) -> Option<Self> {
        let face = level.world().face(portal);
        let point = level.waypoints().point(portal).unwrap_or(face.centre);
        let added_face = face.gate.map(|_| portal);
        Some(Self {
            end: Place { sector: face.link?.sector, at: point },
            length: self.length + self.end.at.distance(point),
            gated_faces: self.gated_faces.iter().copied().chain(added_face).collect(),
            ends_at_gate: added_face.is_some(),
        })
    }
}

/// The shortest path to each sector within `range` of `start`. The first is the empty path.
pub fn find_paths(
    level: &Level,
    start: Place,
    range: f32,
    can_cross: impl Fn(FaceId) -> bool,
) -> Vec<Path> {
    let (mut paths, mut candidates) = (Vec::new(), vec![Path::new(start)]);
    let (mut heap, mut visited) = (BinaryHeap::from([Reverse((0, 0))]), FxHashSet::default());
    while let Some(Reverse((_, index))) = heap.pop() {
        let path: Path = Path::clone(&candidates[index]);
        if !visited.insert(path.end.sector) {
            continue;
        }
        for (portal, _) in level.world().numbered_faces(path.end.sector) {
            if let Some(extended) = path.extend_through(level, portal)
                && extended.length <= range
                && !visited.contains(&extended.end.sector)
                && can_cross(portal)
            {
                heap.push(Reverse((extended.length.to_bits(), candidates.len())));
                candidates.push(extended);
            }
        }
        paths.push(path);
    }
    paths
}
