//! Finds what the mouse is on.

use egui::Pos2;
use glam::Vec2;
use winze_map::Level;
use winze_world::math::{self, Sphere};
use winze_world::{FaceId, SectorId};

use super::cutaway::Cutaway;
use super::orbit::Lens;
use crate::pick::{Mode, Pick};

const FAR: f32 = 2e6;
/// How near the mouse must be to a corner, an edge or an object, in points.
const REACH: f32 = 16.0;

pub fn distance_to_line(at: Pos2, ends: [Pos2; 2]) -> f32 {
    let [at, start, end] = [at, ends[0], ends[1]].map(|point| Vec2::new(point.x, point.y));
    if start == end {
        at.distance(start)
    } else {
        math::nearest_on_line(at, start, end).distance(at)
    }
}

fn sectors_near(
    level: &Level,
    lens: &Lens,
    at: Pos2,
    cutaway: &Cutaway,
) -> impl Iterator<Item = SectorId> {
    let (world, eye, ray) = (level.world(), lens.camera.place.at, lens.ray(at));
    world.sector_ids().filter(move |&sector| {
        let Sphere { centre, radius } = world.sector(sector).bounds;
        cutaway.shows(level, sector)
            && math::nearest_on_segment(centre, eye, eye + ray * FAR).distance(centre)
                <= radius + REACH * lens.units_per_point(centre)
    })
}

/// The faces that the line of sight meets, the nearest first, and whether it sees their inner side.
fn faces_met(level: &Level, lens: &Lens, at: Pos2, cutaway: &Cutaway) -> Vec<(FaceId, bool)> {
    let (world, eye, ray) = (level.world(), lens.camera.place.at, lens.ray(at));
    let near = sectors_near(level, lens, at, cutaway);
    let meeting = |(id, face)| {
        world.surface(face).iter().find_map(|triangle| {
            let distance = -triangle.height(eye) / triangle.normal.dot(ray);
            (distance > 0.0 && triangle.inset(eye + ray * distance) >= -1e-3)
                .then(|| (distance, id, triangle.height(eye) > 0.0))
        })
    };
    let mut met: Vec<_> =
        near.flat_map(|sector| world.numbered_faces(sector)).filter_map(meeting).collect();
    met.sort_by(|a, b| a.0.total_cmp(&b.0));
    met.into_iter().map(|(_, id, is_inner)| (id, is_inner)).collect()
}

/// `map` is the level's own, but for how its vertices are numbered.
pub fn pick_at(
    level: &Level,
    map: &winze_map::Map,
    mode: Mode,
    lens: &Lens,
    at: Pos2,
    cutaway: &Cutaway,
) -> Option<Pick> {
    let met = faces_met(level, lens, at, cutaway);
    let inner = || met.iter().filter(|(_, is_inner)| *is_inner).map(|&(id, _)| id);
    let wall = inner().find(|&id| map.face(id).link.is_none() || map.face(id).barrier.is_some());
    let nearest = |picks: Vec<(Pick, f32)>| {
        picks
            .into_iter()
            .filter(|pick| pick.1 < REACH)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|pick| pick.0)
    };
    let edges = || {
        sectors_near(level, lens, at, cutaway).flat_map(|sector| Pick::Sector(sector).edges(map))
    };
    let corner = |vertex: u32| map.vertices[vertex as usize];
    match mode {
        Mode::Wall => wall.map(Pick::Face),
        Mode::Portal => inner().find(|&id| map.face(id).link.is_some()).map(Pick::Face),
        Mode::Sector => wall.map(|id| Pick::Sector(id.sector)),
        Mode::Edge => nearest(
            edges()
                .filter_map(|(a, b)| {
                    Some((
                        Pick::Edge(a.min(b), a.max(b)),
                        distance_to_line(at, lens.line(corner(a), corner(b))?),
                    ))
                })
                .collect(),
        ),
        Mode::Vertex => nearest(
            edges()
                .filter_map(|(a, _)| Some((Pick::Vertex(a), lens.point(corner(a))?.distance(at))))
                .collect(),
        ),
        Mode::Object | Mode::Prop => {
            let shown = cutaway.shown(level, map, mode.all(map)).into_iter();
            nearest(
                shown
                    .filter_map(|pick| Some((pick, lens.point(pick.centre(map))?.distance(at))))
                    .collect(),
            )
        }
    }
}
