//! Digs a tunnel onward from a face, one sector at a time.

use glam::{Affine3A, Quat, Vec2, Vec3};
use winze_world::math::{self, mean};
use winze_world::{FaceId, SectorId};

use super::{BuildError, Lining, Outline, ends, prism};
use crate::{Barrier, Map, Surface};

/// The end of a tunnel being dug. Directions given to it are its own: it heads along -z, with +x
/// to its right and +y to its roof.
#[derive(Debug)]
pub struct Tunnel<'map> {
    pub(super) map: &'map mut Map,
    pub(super) end: FaceId,
    up: Vec3,
    pub(super) lining: Lining,
    dug: Vec<Dug>,
    /// What the next portal gets.
    barrier: Option<(Barrier, Surface)>,
    exit: bool,
}

/// A sector of the tunnel, and which way the tunnel faced in it.
#[derive(Clone, Copy, Debug)]
struct Dug {
    sector: SectorId,
    orientation: Quat,
}

/// One sector to add: its faces, near end first and far end second, and where its roof is.
pub(super) struct Section {
    pub loops: Vec<Vec<u32>>,
    pub up: Vec3,
}

impl Map {
    /// Starts a tunnel in a face of rock. Its roof is as near +y as can be; a vertical one's is -z.
    pub fn dig(&mut self, from: FaceId, lining: Lining) -> Result<Tunnel<'_>, BuildError> {
        self.check_face(from).map_err(BuildError::BadId)?;
        if self.face(from).link.is_some() {
            return Err(BuildError::AlreadyPortal(from));
        }
        let vertical = self.normal(self.face(from)).y.abs() > 0.8;
        let up = if vertical { Vec3::NEG_Z } else { Vec3::Y };
        Ok(Tunnel { map: self, end: from, up, lining, dug: Vec::new(), barrier: None, exit: false })
    }
}

impl Tunnel<'_> {
    /// The face at the end, which is rock until the tunnel goes on.
    pub fn end(&self) -> FaceId {
        self.end
    }

    /// The map being dug in.
    pub fn map(&mut self) -> &mut Map {
        self.map
    }

    /// Each sector dug so far, with the rotation from the tunnel's directions there to the world's.
    pub fn sectors(&self) -> impl DoubleEndedIterator<Item = (SectorId, Quat)> + '_ {
        self.dug.iter().map(|dug| (dug.sector, dug.orientation))
    }

    /// Changes the surfaces of what is dug from here on.
    pub fn line(&mut self, lining: Lining) -> &mut Self {
        self.lining = lining;
        self
    }

    /// Puts a door or wall in the next portal.
    pub fn bar(&mut self, barrier: impl Into<Barrier>, surface: impl Into<Surface>) -> &mut Self {
        self.barrier = Some((barrier.into(), surface.into()));
        self
    }

    /// Makes the next portal the mine's exit.
    pub fn exit(&mut self) -> &mut Self {
        self.exit = true;
        self
    }

    /// Goes straight on for `length` units, in `steps` sectors. It flattens a folded end.
    pub fn extrude(&mut self, length: f32, steps: usize) -> Result<&mut Self, BuildError> {
        self.twist(0.0, length, steps)
    }

    /// Goes straight on while rolling clockwise by `degrees`.
    pub fn twist(
        &mut self,
        degrees: f32,
        length: f32,
        steps: usize,
    ) -> Result<&mut Self, BuildError> {
        let forward = self.orientation() * Vec3::NEG_Z;
        self.screw(self.centre(), forward, degrees, length, steps)
    }

    /// Curves `towards` one side by `degrees`, with its middle on a circle of `radius`.
    pub fn bend(
        &mut self,
        towards: Vec3,
        degrees: f32,
        radius: f32,
        steps: usize,
    ) -> Result<&mut Self, BuildError> {
        self.corkscrew(towards, degrees, radius, 0.0, steps)
    }

    /// Bends, and meanwhile moves `drift` units along the axis that it turns about: upward for a
    /// bend to the left.
    pub fn corkscrew(
        &mut self,
        towards: Vec3,
        degrees: f32,
        radius: f32,
        drift: f32,
        steps: usize,
    ) -> Result<&mut Self, BuildError> {
        let inward = self.orientation() * towards.with_z(0.0).normalize_or(Vec3::X);
        let axis = (self.orientation() * Vec3::NEG_Z).cross(inward);
        self.screw(self.centre() + inward * radius, axis, degrees, drift, steps)
    }

    /// Goes straight on for `length` units, changing to another cross-section.
    pub fn reshape(&mut self, outline: &Outline, length: f32) -> Result<&mut Self, BuildError> {
        let (orientation, centre, near) = (self.orientation(), self.centre(), self.ring());
        let flat = self.outline();
        self.advance(None, |map| {
            let far = map.add_vertices(
                outline.corners().iter().map(|c| centre + orientation * c.extend(-length)),
            );
            let sides = wrap((&near, flat.corners()), (&far, outline.corners()));
            vec![Section {
                loops: ends(&near, &far).into_iter().chain(sides).collect(),
                up: orientation * Vec3::Y,
            }]
        })
    }

    fn screw(
        &mut self,
        pivot: Vec3,
        axis: Vec3,
        degrees: f32,
        advance: f32,
        steps: usize,
    ) -> Result<&mut Self, BuildError> {
        let (orientation, centre, mut near) = (self.orientation(), self.centre(), self.ring());
        let flattened: Vec<Vec3> = self
            .corners()
            .iter()
            .map(|&c| centre + (c - centre).reject_from(orientation * Vec3::Z))
            .collect();
        self.advance(None, |map| {
            let section = |step: usize| {
                let fraction = step as f32 / steps as f32;
                let turn = math::rotation(axis * degrees.to_radians() * fraction);
                let motion =
                    Affine3A::from_rotation_translation(turn, pivot + axis * advance * fraction);
                let far =
                    map.add_vertices(flattened.iter().map(|&c| motion.transform_point3(c - pivot)));
                let loops = prism(&std::mem::replace(&mut near, far.clone()), &far);
                Section { loops, up: turn * orientation * Vec3::Y }
            };
            (1..=steps).map(section).collect()
        })
    }

    /// Adds the sections that `plan` makes, and links the last to `onto` if that is given.
    pub(super) fn advance(
        &mut self,
        onto: Option<FaceId>,
        plan: impl FnOnce(&mut Map) -> Vec<Section>,
    ) -> Result<&mut Self, BuildError> {
        if let Some(taken) = [Some(self.end), onto]
            .into_iter()
            .flatten()
            .find(|&id| self.map.face(id).link.is_some())
        {
            return Err(BuildError::AlreadyPortal(taken));
        }
        let lining = self.lining;
        let added: Vec<(SectorId, Vec3)> = self.map.atomically(|map| {
            let sections = plan(map).into_iter();
            sections
                .map(|section| Ok((map.add_sector(section.loops, lining, section.up)?, section.up)))
                .collect()
        })?;
        for (sector, up) in added {
            self.break_through(FaceId { sector, face: 0 });
            (self.end, self.up) = (FaceId { sector, face: 1 }, up);
            self.dug.push(Dug { sector, orientation: self.orientation() });
        }
        if let Some(onto) = onto {
            self.break_through(onto);
        }
        Ok(self)
    }

    fn break_through(&mut self, beyond: FaceId) {
        self.map.link(self.end, beyond);
        if let Some((barrier, surface)) = self.barrier.take() {
            self.map.bar(self.end, barrier, surface);
        }
        if std::mem::take(&mut self.exit) {
            self.map.make_exit(self.end);
        }
    }

    /// The cross-section at the end.
    pub(super) fn outline(&self) -> Outline {
        let (to_own, centre) = (self.orientation().inverse(), self.centre());
        Outline(
            self.corners().iter().map(|&corner| (to_own * (corner - centre)).truncate()).collect(),
        )
    }

    pub(super) fn ring(&self) -> Vec<u32> {
        self.map.face(self.end).corners.to_vec()
    }

    pub(super) fn corners(&self) -> Vec<Vec3> {
        self.map.corners(self.map.face(self.end)).to_vec()
    }

    pub fn centre(&self) -> Vec3 {
        mean(&self.corners())
    }

    pub fn orientation(&self) -> Quat {
        math::facing(-self.map.normal(self.map.face(self.end)), self.up)
    }
}

/// The sides of the convex hull of two parallel rings, each given as vertices and flat positions.
/// Going round both, whichever edge has turned less comes next; edges that agree share a face.
fn wrap(near: (&[u32], &[Vec2]), far: (&[u32], &[Vec2])) -> Vec<Vec<u32>> {
    const AGREEING: f32 = 0.15;
    let edges = |(ring, flat): (&[u32], &[Vec2])| {
        let mut edges: Vec<(f32, u32, u32)> = (0..ring.len())
            .map(|i| {
                let next = (i + 1) % ring.len();
                // Angles are counted from a direction that no usual outline has an edge near.
                let along = Vec2::new(0.924, 0.383).rotate(flat[next] - flat[i]);
                (libm::atan2f(along.y, along.x), ring[i], ring[next])
            })
            .collect();
        // They stay in the ring's order, which sorting would lose where two lie in one line.
        let rise = |at: usize| edges[at].0 - edges[(at + ring.len() - 1) % ring.len()].0;
        let first = (0..ring.len()).min_by(|&a, &b| rise(a).total_cmp(&rise(b))).unwrap_or(0);
        edges.rotate_left(first);
        edges
    };
    let (near, far) = (edges(near), edges(far));
    let (mut i, mut j, mut sides) = (0, 0, Vec::new());
    while i < near.len() || j < far.len() {
        let angle =
            |edges: &[(f32, u32, u32)], at: usize| edges.get(at).map_or(f32::MAX, |edge| edge.0);
        let ((_, a, a_next), (_, b, b_next)) = (near[i % near.len()], far[j % far.len()]);
        let lead = angle(&near, i) - angle(&far, j);
        let (step_near, step_far) = (lead < AGREEING, lead > -AGREEING);
        let side = [Some(a), step_near.then_some(a_next), step_far.then_some(b_next), Some(b)];
        sides.push(side.into_iter().flatten().collect());
        (i, j) = (i + usize::from(step_near), j + usize::from(step_far));
    }
    sides
}
