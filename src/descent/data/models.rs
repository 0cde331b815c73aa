//! Polygon models: POF files, the headers in the tables, and the code that lists their polygons.

use glam::{Quat, Vec2, Vec3};
use smallvec::SmallVec;

use super::super::bytes::{Fault, Reader, Record};
use super::POSES;

pub const HEADER_SIZE: usize = 734;
pub const MAX_PARTS: usize = 10;
/// Nothing in the code keeps it from calling itself, so its depth and its work are limited.
const MAX_DEPTH: usize = 200;
const MAX_POINTS: usize = 4096;
/// Points, corners and instructions, in one model and in all those of one file.
const MAX_WORK: usize = 100_000;
pub const MAX_WORK_IN_FILE: usize = 4_000_000;

/// Pitch, bank and heading. 65,536 is a whole turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Angles(pub [i16; 3]);

impl Angles {
    pub fn read(record: Record) -> Self {
        Self([0, 2, 4].map(|at| record.i16(at)))
    }

    /// In our right-handed space, where pitch and heading turn the other way.
    pub fn rotation(self) -> Quat {
        let [pitch, bank, heading] =
            self.0.map(|angle| f32::from(angle) * std::f32::consts::TAU / 65536.0);
        Quat::from_euler(glam::EulerRot::YXZ, -heading, -pitch, bank)
    }
}

/// It faces -z, with +y up.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub radius: f32,
    /// The body is the first.
    pub parts: Vec<Part>,
    pub polygons: Vec<Polygon>,
    /// Those of a POF file. The tables keep them with the robot.
    pub poses: [[Angles; MAX_PARTS]; POSES],
    pub first_skin: usize,
    /// The model of its wreck.
    pub dead: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Part {
    pub parent: Option<usize>,
    pub offset: Vec3,
}

#[derive(Clone, Debug)]
pub struct Polygon {
    pub part: usize,
    /// Anticlockwise from outside, each with its place on the texture.
    pub corners: SmallVec<[(Vec3, Vec2); 4]>,
    pub paint: Paint,
    pub is_engine: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// Five bits each of red, green and blue; in the full first game's tables, an index into the palette.
    Colour(u16),
    /// One of the model's textures.
    Skin(usize),
}

impl Model {
    /// Where a point of a part is when the parts are turned so.
    pub fn posed(&self, angles: &[Angles; MAX_PARTS], part: usize, point: Vec3) -> Vec3 {
        let chain = std::iter::successors(Some(part), |&part| self.parts[part].parent);
        // A damaged model's parents may run in a ring.
        chain
            .take(MAX_PARTS)
            .filter(|&part| part != 0)
            .fold(point, |point, part| angles[part].rotation() * point + self.parts[part].offset)
    }

    /// `header` is one of the tables', and `file` is at its code.
    pub fn of_header(header: Record, file: &Reader, budget: &mut usize) -> Result<Self, Fault> {
        let first_skin = header.u16(731).into();
        let mut model = Self { radius: header.fixed(726), first_skin, ..Self::default() };
        model.run_code(file, code_length(header), budget)?;
        Ok(model)
    }

    pub fn read_pof(bytes: &[u8], budget: &mut usize) -> Result<Self, Fault> {
        let (mut file, mut model) = (Reader::new(bytes, "the model"), Self::default());
        file.signature("PSPO")?;
        file.skip(2)?;
        let mut part_count = 0;
        while file.remaining() > 0 {
            let (tag, length) = (file.take(4)?, file.count("bytes of a chunk", 1)?);
            let mut chunk = file.clone();
            file.skip(length)?;
            match tag {
                b"OHDR" => {
                    part_count = chunk.count_up_to("parts", 1, MAX_PARTS)?;
                    model.radius = chunk.fixed()?;
                }
                b"ANIM" => {
                    chunk.skip(2)?;
                    for (index, angles) in chunk.records(part_count * POSES, 6)?.enumerate() {
                        model.poses[index % POSES][index / POSES] = Angles::read(angles);
                    }
                }
                b"IDTA" => model.run_code(&chunk, length, budget)?,
                _ => {}
            }
        }
        if model.polygons.is_empty() { Err(file.fault("it has no polygons")) } else { Ok(model) }
    }

    fn run_code(&mut self, file: &Reader, length: usize, budget: &mut usize) -> Result<(), Fault> {
        file.clone().skip(length)?;
        let allowed = MAX_WORK.min(*budget);
        self.parts.resize(self.parts.len().max(1), Part::default());
        let code = file.offset()..file.offset() + length;
        let mut machine = Machine {
            model: self,
            code,
            points: Vec::new(),
            is_glowing: false,
            work_left: allowed,
        };
        let ran = machine.run(file.clone(), 0, 0);
        *budget -= allowed - machine.work_left;
        ran
    }
}

pub fn code_length(header: Record) -> usize {
    header.index32(4).unwrap_or(usize::MAX)
}

struct Machine<'a> {
    model: &'a mut Model,
    code: std::ops::Range<usize>,
    points: Vec<Vec3>,
    /// The next textured polygon is an engine.
    is_glowing: bool,
    work_left: usize,
}

impl Machine<'_> {
    fn spend(&mut self, work: usize, file: &Reader) -> Result<(), Fault> {
        let left = self.work_left.checked_sub(work);
        self.work_left = left.ok_or_else(|| file.fault("a model is past the limits"))?;
        Ok(())
    }

    fn run(&mut self, mut file: Reader, part: usize, depth: usize) -> Result<(), Fault> {
        loop {
            if depth > MAX_DEPTH || !self.code.contains(&file.offset()) {
                return Err(file.fault("a model's code runs in a ring, or past its end"));
            }
            self.spend(1, &file)?;
            let start = file.clone();
            let called =
                |offset: i16| start.at(start.offset() as i32 + i32::from(offset), "a model");
            match file.u16()? {
                0 => return Ok(()),
                1 => {
                    let count = file.u16()?;
                    self.read_points(&mut file, 0, count.into())?;
                }
                opcode @ (2 | 3) => self.read_polygon(&mut file, part, opcode == 3)?,
                // The games sort polygons for want of a depth buffer, and so both branches are drawn.
                4 => {
                    let sort = file.record(30)?;
                    for at in [26, 28] {
                        self.run(called(sort.i16(at))?, part, depth + 1)?;
                    }
                }
                // A rod, which no model of the games has.
                5 => file.skip(34)?,
                6 => {
                    let call = file.record(18)?;
                    let child = usize::from(call.u16(0));
                    if child >= MAX_PARTS {
                        return Err(start.fault(format!("a model has no part {child}")));
                    }
                    let parts = &mut self.model.parts;
                    parts.resize(parts.len().max(child + 1), Part::default());
                    parts[child] = Part { parent: Some(part), offset: call.vector(2) };
                    self.run(called(call.i16(14))?, child, depth + 1)?;
                }
                7 => {
                    let head = file.record(6)?;
                    self.read_points(&mut file, head.u16(2).into(), head.u16(0).into())?;
                }
                8 => self.is_glowing = file.u16()? == 0,
                other => return Err(start.fault(format!("{other} is no instruction of a model"))),
            }
        }
    }

    fn read_points(&mut self, file: &mut Reader, first: usize, count: usize) -> Result<(), Fault> {
        if first + count > MAX_POINTS {
            return Err(file.fault(format!("a model may have at most {MAX_POINTS} points")));
        }
        self.spend(count, file)?;
        self.points.resize(self.points.len().max(first + count), Vec3::ZERO);
        for (point, record) in self.points[first..].iter_mut().zip(file.records(count, 12)?) {
            *point = record.vector(0);
        }
        Ok(())
    }

    fn read_polygon(
        &mut self,
        file: &mut Reader,
        part: usize,
        is_textured: bool,
    ) -> Result<(), Fault> {
        let head = file.record(28)?;
        let count = usize::from(head.u16(0));
        self.spend(count, file)?;
        // An even count of corners is padded to an odd one.
        let numbers = file.records(count | 1, 2)?.take(count);
        let mut uvs = file.records(if is_textured { count } else { 0 }, 12)?;
        let corner = |number: Record| {
            let uv = uvs.next().map_or(Vec2::ZERO, |uv| Vec2::new(uv.fixed(0), uv.fixed(4)));
            Some((*self.points.get(usize::from(number.u16(0)))?, uv))
        };
        let corners: Option<SmallVec<_>> = numbers.map(corner).collect();
        let mut corners =
            corners.ok_or_else(|| file.fault("a polygon names a point that is not there"))?;
        corners.reverse();
        let paint = if is_textured {
            Paint::Skin(head.u16(26).into())
        } else {
            Paint::Colour(head.u16(26))
        };
        let is_engine = is_textured && std::mem::take(&mut self.is_glowing);
        self.model.polygons.push(Polygon { part, corners, paint, is_engine });
        Ok(())
    }
}
