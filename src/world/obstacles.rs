//! Convex solids that stand inside sectors. Bodies and shots meet their triangles as they do rock's,
//! and a line is tested against their planes once the walk has found it clear of rock.

use glam::Vec3;

use super::{CollisionMask, Contact, Gates, Place, SectorId, Span, World, shape};
use crate::math::{Plane, Sphere, Triangle, area_vector, nearest_on_segment};

/// What obstacles stop. Sound goes round them.
pub(super) const STOPPED: CollisionMask = CollisionMask::all().difference(CollisionMask::SOUND);

/// Its normals point out of it.
#[derive(Debug)]
pub(super) struct Obstacle {
    bounds: Sphere,
    /// The foot's comes first.
    planes: Vec<Plane>,
    triangles: Vec<Triangle>,
}

impl Obstacle {
    /// Both rings run anticlockwise seen from above.
    fn new([foot, top]: [Vec<Vec3>; 2]) -> Self {
        let sides = (0..foot.len()).map(|corner| {
            let next = (corner + 1) % foot.len();
            vec![foot[corner], foot[next], top[next], top[corner]]
        });
        let underside = foot.iter().rev().copied().collect();
        let faces: Vec<Vec<Vec3>> = [underside, top.clone()].into_iter().chain(sides).collect();
        let plane =
            |face: &Vec<Vec3>| Plane::through(face[0], area_vector(face).normalize_or_zero());
        Self {
            bounds: Sphere::around(&[foot, top].concat()),
            planes: faces.iter().map(plane).collect(),
            triangles: faces.iter().flat_map(|face| shape::fan(face, 0)).collect(),
        }
    }

    /// Its triangles; or none, if a sphere that moves from `start` to `end` passes it well clear.
    fn triangles_near(&self, start: Vec3, end: Vec3, radius: f32) -> &[Triangle] {
        let is_outside = |plane: &Plane| plane.height(start).min(plane.height(end)) > radius;
        let is_far = self.is_far_from(start, end, radius) || self.planes.iter().any(is_outside);
        if is_far { &[] } else { &self.triangles }
    }

    fn is_far_from(&self, start: Vec3, end: Vec3, radius: f32) -> bool {
        let (centre, reach) = (self.bounds.centre, self.bounds.radius + radius);
        nearest_on_segment(centre, start, end).distance_squared(centre) > reach * reach
    }

    /// A line that starts inside is let out.
    fn is_entered(&self, start: Vec3, end: Vec3) -> bool {
        if self.is_far_from(start, end, 0.0) {
            return false;
        }
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        for plane in &self.planes {
            let (from, to) = (plane.height(start), plane.height(end));
            match (from > 0.0, to > 0.0) {
                (true, true) => return false,
                (true, false) => enters = enters.max(from / (from - to)),
                (false, true) => leaves = leaves.min(from / (from - to)),
                (false, false) => {}
            }
        }
        enters > 0.0 && enters < leaves
    }

    /// The nearest way out for a point that is inside. It is never through the foot, into the rock.
    fn way_out(&self, point: Vec3) -> Option<Contact> {
        let depth = |plane: &&Plane| (-plane.height(point)).to_bits();
        let is_inside = self.planes.iter().all(|plane| plane.height(point) < 0.0);
        let plane = self.planes[1..].iter().min_by_key(depth).filter(|_| is_inside)?;
        let point = point - plane.normal * plane.height(point);
        Some(Contact { fraction: 0.0, point, normal: plane.normal, face: None })
    }
}

impl World {
    /// Each is the rings round its foot and its top, and the sectors that it may reach into.
    pub fn set_obstacles(&mut self, obstacles: Vec<([Vec<Vec3>; 2], Vec<SectorId>)>) {
        let mut pairs = Vec::new();
        for (number, (rings, sectors)) in (0..).zip(obstacles) {
            self.obstacles.push(Obstacle::new(rings));
            pairs.extend(sectors.into_iter().map(|sector| (sector, number)));
        }
        pairs.sort_unstable();
        for run in pairs.chunk_by(|a, b| a.0 == b.0) {
            let numbers = run.iter().map(|&(_, number)| number);
            self.sectors[run[0].0 as usize].obstacles = Span::append(&mut self.reaching, numbers);
        }
    }

    /// Whether any obstacle reaches into `sector`.
    #[inline]
    pub fn has_obstacles(&self, sector: SectorId) -> bool {
        !self.sector(sector).obstacles.range().is_empty()
    }

    fn obstacles_in(&self, sector: SectorId) -> impl Iterator<Item = &Obstacle> {
        let numbers = self.reaching[self.sector(sector).obstacles.range()].iter();
        numbers.map(|&number| &self.obstacles[number as usize])
    }

    /// The triangles of a sector's obstacles that a moving sphere may touch.
    pub(super) fn obstacle_triangles(
        &self,
        sector: SectorId,
        [start, end]: [Vec3; 2],
        radius: f32,
    ) -> impl Iterator<Item = &Triangle> {
        self.obstacles_in(sector).flat_map(move |own| own.triangles_near(start, end, radius))
    }

    pub(super) fn way_out_of_obstacle(&self, place: Place) -> Option<Contact> {
        self.obstacles_in(place.sector).find_map(|obstacle| obstacle.way_out(place.at))
    }

    /// Whether a sphere can go straight between two points of a sector, as far as its obstacles go.
    pub fn passes_obstacles(&self, sector: SectorId, line: [Vec3; 2], radius: f32) -> bool {
        self.obstacle_triangles(sector, line, radius)
            .all(|triangle| triangle.sweep(line[0], line[1] - line[0], radius).is_none())
    }

    /// For a line that is clear of rock.
    #[inline(never)]
    pub(super) fn meets_obstacle(&self, from: Place, to: Vec3) -> bool {
        let mut is_met = false;
        self.trace_visiting(from, to, &Gates::default(), CollisionMask::empty(), |sector| {
            is_met |= self.obstacles_in(sector).any(|obstacle| obstacle.is_entered(from.at, to));
        });
        is_met
    }
}
