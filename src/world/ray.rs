//! Follows a line from sector to sector.

use glam::Vec3;
use smallvec::{SmallVec, smallvec};

use super::hull::{Beyond, Crossing, Line};
use super::obstacles::STOPPED;
use super::two_ended::{End, Query};
use super::{CollisionMask, Face, FaceId, Gates, Place, SectorId, World};

/// How far outside a hull or a triangle, in units, rounding may put a point that belongs to it.
const SLACK: f32 = 0.005;

/// How far a line got.
#[derive(Clone, Copy, Debug)]
pub struct Trace {
    /// The sector that it ended or was stopped in.
    pub sector: SectorId,
    /// The fraction of the line that was travelled, up to 1.
    pub fraction: f32,
    /// The face of that sector that stopped it.
    pub stopped_by: Option<u32>,
}

/// Where a line leaves a sector. A `t` of 1 or more means that it ends first.
#[derive(Clone, Copy, Debug)]
struct Exit {
    t: f32,
    face: u32,
    beyond: Beyond,
}

impl World {
    /// Follows the line from `from` to `to` until it ends, or meets rock or a gate that stops
    /// `mask`. It passes through obstacles.
    #[inline]
    pub fn trace(&self, from: Place, to: Vec3, gates: &Gates, mask: CollisionMask) -> Trace {
        self.trace_visiting(from, to, gates, mask, |_| ())
    }

    /// The same, telling `visit` of each sector on the way.
    #[inline(always)]
    pub fn trace_visiting(
        &self,
        from: Place,
        to: Vec3,
        gates: &Gates,
        mask: CollisionMask,
        mut visit: impl FnMut(SectorId),
    ) -> Trace {
        let line = Line { origin: from.at, motion: to - from.at };
        let (mut sector, mut entered) = (from.sector, 0.0);
        for _ in 0..self.most_steps() {
            visit(sector);
            let exit = self.exit(sector, line, entered, gates, mask);
            let Some(beyond) = exit.beyond.sector().filter(|_| exit.t < 1.0) else {
                return Trace {
                    sector,
                    fraction: exit.t.clamp(0.0, 1.0),
                    stopped_by: (exit.t < 1.0).then_some(exit.face),
                };
            };
            (sector, entered) = (beyond, exit.t);
        }
        Trace { sector, fraction: entered.max(0.0), stopped_by: Some(0) }
    }

    /// A line passes through a convex sector once. Only rounding along an edge can exceed that.
    fn most_steps(&self) -> usize {
        self.sectors.len() + 8
    }

    /// Where a line leaves a sector that it entered at `t = entered`.
    #[inline(always)]
    fn exit(
        &self,
        id: SectorId,
        line: Line,
        entered: f32,
        gates: &Gates,
        mask: CollisionMask,
    ) -> Exit {
        let (sector, start, motion) =
            (self.sector(id), Place { sector: id, at: line.origin }, line.motion);
        let mut exit = if sector.irregular {
            self.exit_by_triangles(start, motion, entered).unwrap_or(Exit {
                t: 1.0,
                face: 0,
                beyond: Beyond::ROCK,
            })
        } else {
            let Crossing { t, plane, beyond } = self.hulls.first_crossing(id, line);
            Exit { t, face: self.hulls.face(id, plane), beyond }
        };
        if sector.irregular || (exit.beyond != Beyond::ROCK && exit.beyond.is_gated()) {
            let passage = self.face(FaceId { sector: id, face: exit.face }).passage(gates, mask);
            exit.beyond = passage.map_or(Beyond::ROCK, Beyond::open);
        }
        if !sector.folded_gate {
            return exit;
        }
        // A folded gate stands inside the hull, so a line can meet it without leaving.
        let shut = |face: &Face| face.folded && face.is_shut(gates, mask);
        for (id, face) in self.numbered_faces(start.sector).filter(|(_, face)| shut(face)) {
            for (t, inset) in
                self.surface(face).iter().filter_map(|triangle| triangle.crossing(start.at, motion))
            {
                if inset >= 0.0 && (0.0..exit.t).contains(&t) {
                    exit = Exit { t, face: id.face, beyond: Beyond::ROCK };
                }
            }
        }
        exit
    }

    /// The first triangle that the line passes outward after entering; failing that, the one that
    /// it misses most narrowly.
    fn exit_by_triangles(&self, start: Place, motion: Vec3, entered: f32) -> Option<Exit> {
        let length = motion.length();
        let mut best: Option<((f32, f32), Exit)> = None;
        for (id, face) in self.numbered_faces(start.sector) {
            for (t, inset) in self.hull(face).iter().filter_map(|t| t.crossing(start.at, motion)) {
                let early = (entered - t) * length - SLACK;
                let rank = ((-inset).max(0.0) + early.clamp(0.0, SLACK), t);
                if best.is_none_or(|(best_rank, _)| rank < best_rank) {
                    best = Some((rank, Exit { t, face: id.face, beyond: face.beyond() }));
                }
            }
        }
        best.map(|(_, exit)| exit)
    }

    /// Where a point ends up when it moves straight to `to`. Rock stops it; gates do not.
    #[inline]
    pub fn move_through_portals(&self, from: Place, to: Vec3) -> Place {
        let trace = self.trace(from, to, &Gates::default(), CollisionMask::empty());
        let at = if trace.stopped_by.is_some() { from.at.lerp(to, trace.fraction) } else { to };
        Place { sector: trace.sector, at }
    }

    /// Whether `mask` can go straight from one place to the other.
    #[inline(always)]
    pub fn line_is_clear(
        &self,
        from: Place,
        to: Place,
        gates: &Gates,
        mask: CollisionMask,
    ) -> bool {
        let query = Query { world: self, ends: [from, to].map(End::at), gates, mask: &mask };
        let misses_rock = self
            .hulls
            .instructions
            .dispatch(query)
            .unwrap_or_else(|| self.ends_at(from, to, gates, mask));
        let heeds_obstacles = !self.obstacles.is_empty() && mask.intersects(STOPPED);
        misses_rock && !(heeds_obstacles && self.meets_obstacle(from, to.at))
    }

    /// The same question, walked from one end with every care.
    #[inline(never)]
    fn ends_at(&self, from: Place, to: Place, gates: &Gates, mask: CollisionMask) -> bool {
        let trace = self.trace(from, to.at, gates, mask);
        trace.stopped_by.is_none()
            && (trace.sector == to.sector || self.is_also_in(to, trace.sector, gates, mask))
    }

    /// Whether `place` can as well be said to be in `sector`: it lies on the portals between the
    /// two, or in their slivers. In an overlapping room that is merely at the same spot, it cannot.
    #[cold]
    fn is_also_in(
        &self,
        place: Place,
        sector: SectorId,
        gates: &Gates,
        mask: CollisionMask,
    ) -> bool {
        let mut holders: SmallVec<[SectorId; 8]> = smallvec![sector];
        let mut next = 0;
        while let Some(&holder) = holders.get(next) {
            next += 1;
            for beyond in self.neighbours(holder, gates, mask) {
                if beyond == place.sector {
                    return true;
                }
                if !holders.contains(&beyond) && self.holds(beyond, place.at) {
                    holders.push(beyond);
                }
            }
        }
        false
    }

    /// Whether a point lies in a sector's hull.
    pub fn holds(&self, sector: SectorId, point: Vec3) -> bool {
        if self.hulls.depth(sector, point) >= -SLACK {
            return true;
        }
        // A concave sector's planes cut parts of it off, but a line from inside gets there.
        self.sector(sector).irregular && {
            let centre = self.centre(sector);
            let exit = self.exit_by_triangles(centre, point - centre.at, 0.0);
            exit.is_some_and(|exit| exit.t >= 1.0)
        }
    }

    /// The gates whose surface a point crosses as it moves from `from` to `to`, each as the side
    /// that it came from.
    pub fn gates_crossed(&self, from: Place, to: Vec3) -> SmallVec<[FaceId; 2]> {
        let motion = to - from.at;
        let near = self.sectors_touched(
            from,
            motion.length() + SLACK,
            &Gates::default(),
            CollisionMask::empty(),
        );
        let mut crossed = SmallVec::new();
        for (id, face) in near.iter().flat_map(|&sector| self.numbered_faces(sector)) {
            let crosses = face.gate.is_some()
                && self.surface(face).iter().any(|triangle| {
                    triangle.height(from.at) >= 0.0
                        && triangle.height(to) < 0.0
                        && triangle
                            .crossing(from.at, motion)
                            .is_some_and(|(_, inset)| inset > -SLACK)
                });
            if crosses {
                crossed.push(id);
            }
        }
        crossed
    }
}
