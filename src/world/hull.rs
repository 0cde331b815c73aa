//! Each sector's planes, laid out so that one vector instruction works on up to sixteen of them.
//!
//! The loops over lanes have no branches, and the compiler makes vector code of them. They round
//! alike at every width, so a game has one hash on every processor.

use glam::Vec3;

use super::{SectorId, Span};
use crate::math::Plane;

const LANES: usize = 16;
/// A line's `t` at a plane carries the plane's lane in these low bits, so that finding the least
/// also finds whose it is.
const LANE_BITS: i32 = LANES as i32 - 1;
/// A line that nears a plane more slowly runs along it. This keeps every `t` finite.
const LEAST_RATE: f32 = 1e-20;

/// What lies beyond a plane: a sector's number, perhaps flagged, or one of two values above any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Beyond(u32);

impl Beyond {
    pub const ROCK: Self = Self(u32::MAX);
    /// These planes cannot tell.
    pub const UNSURE: Self = Self(u32::MAX - 1);
    const GATED: u32 = 1 << 30;

    pub fn open(sector: SectorId) -> Self {
        Self(sector)
    }

    /// The same, flagged if a gate may stand in the way.
    pub fn gated_if(self, gated: bool) -> Self {
        Self(self.0 | if gated { Self::GATED } else { 0 })
    }

    /// Also true of the two special values.
    #[inline(always)]
    pub fn is_gated(self) -> bool {
        self.0 & Self::GATED != 0
    }

    /// The sector's number. It means nothing for the two special values.
    #[inline(always)]
    pub fn number(self) -> SectorId {
        self.0 & !Self::GATED
    }

    /// The sector, whatever the gate.
    #[inline(always)]
    pub fn sector(self) -> Option<SectorId> {
        (self.0 < Self::UNSURE.0).then_some(self.number())
    }
}

/// Sixteen planes. Unused lanes are planes that no line ever leaves through: always testing all is
/// quicker than a loop whose length the processor cannot foresee.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
struct Block {
    normal: [[f32; LANES]; 3],
    offset: [f32; LANES],
    beyond: [Beyond; LANES],
}

#[derive(Debug, Default)]
pub(super) struct Hulls {
    /// Each sector's first sixteen planes.
    first: Vec<Block>,

    /// Each sector's run in `further`.
    spans: Vec<Span>,
    further: Vec<Block>,
    /// For each sector, the run in `faces` that has the face of each of its planes.
    face_spans: Vec<Span>,
    faces: Vec<u8>,
    /// The widest vector instructions that this processor has.
    pub instructions: pulp::Arch,
}

/// The points `origin + t * motion`.
#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    pub origin: Vec3,
    pub motion: Vec3,
}

/// Where a line passes a plane outward. A `t` of 1 or more means that it ends first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub t: f32,
    /// Which of the sector's planes it is.
    pub plane: usize,
    pub beyond: Beyond,
}

impl Crossing {
    #[inline(always)]
    pub fn meets_rock(&self) -> bool {
        (self.t < 1.0) & (self.beyond == Beyond::ROCK)
    }

    #[inline(always)]
    pub fn goes_on(&self) -> bool {
        (self.t < 1.0) & (self.beyond.0 < Beyond::UNSURE.0)
    }

    #[inline(always)]
    pub fn leads_to(&self) -> Option<SectorId> {
        self.beyond.sector().filter(|_| self.t < 1.0)
    }
}

impl Block {
    fn new(planes: &[(Plane, u32, Beyond)]) -> Self {
        let unused = (Plane { normal: Vec3::ZERO, offset: f32::MIN }, 0, Beyond::ROCK);
        let lanes: [_; LANES] =
            std::array::from_fn(|lane| planes.get(lane).copied().unwrap_or(unused));
        Self {
            normal: [0, 1, 2].map(|axis| lanes.map(|(plane, ..)| plane.normal[axis])),
            offset: lanes.map(|(plane, ..)| plane.offset),
            beyond: lanes.map(|(.., beyond)| beyond),
        }
    }

    #[inline(always)]
    fn dot(&self, lane: usize, vector: Vec3) -> f32 {
        self.normal[0][lane] * vector.x
            + self.normal[1][lane] * vector.y
            + self.normal[2][lane] * vector.z
    }

    #[inline(always)]
    fn first_crossing(&self, line: Line) -> Crossing {
        // As integers, floats that are not negative keep their order, and the rest come before them.
        let mut least = i32::MAX;
        for lane in 0..LANES {
            let rate = self.dot(lane, line.motion);
            let t = (self.offset[lane] - self.dot(lane, line.origin)) / rate;
            let t = if rate < -LEAST_RATE { t } else { 2.0 };
            least = least.min(t.to_bits().cast_signed() & !LANE_BITS | lane as i32);
        }
        let plane = (least & LANE_BITS) as usize;
        Crossing { t: f32::from_bits(least.cast_unsigned()), plane, beyond: self.beyond[plane] }
    }
}

struct FirstCrossing<'a> {
    hulls: &'a Hulls,
    sector: SectorId,
    line: Line,
}

impl pulp::WithSimd for FirstCrossing<'_> {
    type Output = Crossing;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Crossing {
        let mut first = Crossing { t: 1.0, plane: 0, beyond: Beyond::ROCK };
        for (index, block) in self.hulls.blocks(self.sector).enumerate() {
            let crossing = block.first_crossing(self.line);
            if crossing.t < first.t {
                first = Crossing { plane: index * LANES + crossing.plane, ..crossing };
            }
        }
        first
    }
}

impl Hulls {
    /// Adds the next sector, from its planes, each with its face and what is beyond that face.
    pub fn add(&mut self, planes: &[(Plane, u32, Beyond)], irregular: bool) {
        let mut first = Block::new(planes);
        if irregular || planes.len() > LANES {
            first.beyond = [Beyond::UNSURE; LANES];
        }
        self.first.push(first);

        self.spans
            .push(Span::append(&mut self.further, planes.chunks(LANES).skip(1).map(Block::new)));
        self.face_spans
            .push(Span::append(&mut self.faces, planes.iter().map(|&(_, face, _)| face as u8)));
    }

    pub fn append(&mut self, other: Self) {
        self.spans.extend(other.spans.iter().map(|span| span.after(self.further.len())));
        self.face_spans.extend(other.face_spans.iter().map(|span| span.after(self.faces.len())));
        self.first.extend(other.first);
        self.further.extend(other.further);
        self.faces.extend(other.faces);
    }

    /// Flags each plane that leads into a sector whose own planes are not the whole story.
    pub fn flag_ways_into(&mut self, needs_care: impl Fn(SectorId) -> bool) {
        for beyond in self.first.iter_mut().flat_map(|block| &mut block.beyond) {
            *beyond = beyond.gated_if(beyond.sector().is_some_and(&needs_care));
        }
    }

    fn blocks(&self, sector: SectorId) -> impl Iterator<Item = &Block> {
        std::iter::once(&self.first[sector as usize])
            .chain(&self.further[self.spans[sector as usize].range()])
    }

    #[inline(always)]
    pub fn face(&self, sector: SectorId, plane: usize) -> u32 {
        self.faces[self.face_spans[sector as usize].range()]
            .get(plane)
            .map_or(0, |&face| face.into())
    }

    /// The first of the sector's first sixteen planes that the line passes outward.
    #[inline(always)]
    pub fn quick_crossing(&self, sector: SectorId, line: Line) -> Crossing {
        self.first[sector as usize].first_crossing(line)
    }

    /// The first of all the sector's planes that the line passes outward.
    pub fn first_crossing(&self, sector: SectorId, line: Line) -> Crossing {
        self.instructions.dispatch(FirstCrossing { hulls: self, sector, line })
    }

    /// How far inside the nearest plane a point is; negative outside the hull.
    pub fn depth(&self, sector: SectorId, point: Vec3) -> f32 {
        let heights = self.blocks(sector).flat_map(|block| {
            (0..LANES).map(move |lane| block.dot(lane, point) - block.offset[lane])
        });
        // A sector with no planes at all has collapsed, and holds nothing.
        Some(heights.fold(f32::MAX, f32::min)).filter(|&depth| depth < f32::MAX).unwrap_or(f32::MIN)
    }
}
