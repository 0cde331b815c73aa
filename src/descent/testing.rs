//! Writes small levels of either game, byte by byte, for tests.

use std::collections::HashMap;

/// Sides, named for a ship at the start, which looks along the file's +z.
pub const LEFT: usize = 0;
pub const RIGHT: usize = 2;
pub const FLOOR: usize = 3;
pub const AHEAD: usize = 4;
pub const BEHIND: usize = 5;

pub const BLASTABLE: u8 = 1;
pub const DOOR: u8 = 2;
pub const ILLUSION: u8 = 3;
pub const OPEN: u8 = 4;
pub const CLOSED: u8 = 5;
pub const LOCKED: u8 = 8;

pub const ROBOT: u8 = 2;
pub const POWERUP: u8 = 7;
pub const REACTOR: u8 = 9;

/// A segment and one of its sides.
pub type Side = (usize, usize);

pub fn ints(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn shorts(values: &[i16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn fixes(values: &[f32]) -> Vec<u8> {
    ints(&Vec::from_iter(values.iter().map(|value| (value * 65536.0) as i32)))
}

/// A record of zeros, but for these fields.
pub fn record(size: usize, fields: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![0; size];
    for &(at, field) in fields {
        bytes[at..at + field.len()].copy_from_slice(field);
    }
    bytes
}

pub fn hog(members: &[(&str, &[u8])]) -> Vec<u8> {
    let member = |&(name, content): &(&str, &[u8])| {
        [&record(13, &[(0, name.as_bytes())]), &ints(&[content.len() as i32]), content].concat()
    };
    [b"DHF".to_vec(), members.iter().flat_map(member).collect()].concat()
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[derive(Clone, Copy)]
pub struct Wall {
    pub kind: u8,
    pub flags: u8,
    pub strength: f32,
    pub animation: u8,
    pub key: u8,
    pub textures: [i16; 2],
}

impl Wall {
    /// A door shuts by itself.
    pub fn of(kind: u8) -> Self {
        Self {
            kind,
            flags: 16,
            strength: 100.0,
            animation: u8::from(kind == DOOR),
            key: 1,
            textures: [1, 0],
        }
    }

    pub fn showing(self, base: i16, overlay: i16) -> Self {
        Self { textures: [base, overlay], ..self }
    }

    pub fn locked() -> Self {
        Self { flags: 16 | LOCKED, ..Self::of(DOOR) }
    }
}

/// Cubes of 20 units on a grid, each open to those beside it. The ship starts in the first.
#[derive(Clone, Default)]
pub struct LevelFile {
    is_descent_2: bool,
    cells: Vec<[i32; 2]>,
    /// How far along x each row of cubes begins, from z = 0 on.
    pub leans: Vec<f32>,
    walls: Vec<(Side, Wall, u8)>,
    textures: HashMap<Side, [i16; 2]>,
    objects: Vec<Vec<u8>>,
    triggers: Vec<Vec<u8>>,
    reactor_opens: Vec<Side>,
    generators: Vec<(usize, u64)>,
    flickers: Vec<Vec<u8>>,
    pub secret_return: i32,
}

fn targets(sides: &[Side]) -> Vec<u8> {
    let [segments, sides] = [0, 1].map(|part| {
        shorts(&Vec::from_iter(sides.iter().map(|&(segment, side)| [segment, side][part] as i16)))
    });
    record(40, &[(0, &segments), (20, &sides)])
}

impl LevelFile {
    /// `game` is 1 or 2.
    pub fn corridor(game: u8, length: i32) -> Self {
        Self::of_cells(game, &Vec::from_iter((0..length).map(|z| [0, z])))
    }

    pub fn of_cells(game: u8, cells: &[[i32; 2]]) -> Self {
        Self { is_descent_2: game == 2, cells: cells.into(), ..Self::default() }.with(4, 0, 0)
    }

    fn neighbour(&self, (segment, side): Side) -> Option<Side> {
        let [x, z] = self.cells[segment];
        let (cell, back) = match side {
            LEFT => ([x - 1, z], RIGHT),
            RIGHT => ([x + 1, z], LEFT),
            AHEAD => ([x, z + 1], BEHIND),
            BEHIND => ([x, z - 1], AHEAD),
            _ => return None,
        };
        Some((self.cells.iter().position(|&own| own == cell)?, back))
    }

    /// On both faces of a portal, or on rock.
    pub fn wall(self, side: Side, wall: Wall) -> Self {
        self.walls(side, wall, wall)
    }

    pub fn walls(mut self, side: Side, front: Wall, back: Wall) -> Self {
        for (side, wall) in
            [(side, front)].into_iter().chain(self.neighbour(side).map(|own| (own, back)))
        {
            self.walls.push((side, wall, 255));
            self.textures.insert(side, wall.textures);
        }
        self
    }

    pub fn painted(mut self, side: Side, base: i16, overlay: i16) -> Self {
        self.textures.insert(side, [base, overlay]);
        self
    }

    /// `action` is Descent II's number, or the first game's bits. An open wall carries it, unless there is another.
    pub fn trigger(mut self, side: Side, action: u16, flags: u8, sides: &[Side]) -> Self {
        if self.walls.iter().all(|own| own.0 != side) {
            self = self.wall(side, Wall::of(OPEN));
        }
        let (number, count) = (self.triggers.len() as u8, sides.len() as u8);
        self.walls.iter_mut().filter(|own| own.0 == side).for_each(|own| own.2 = number);
        let head = match self.is_descent_2 {
            true => record(12, &[(0, &[action as u8, flags, count])]),
            false => record(14, &[(1, &action.to_le_bytes()), (12, &[count])]),
        };
        self.triggers.push([head, targets(sides)].concat());
        self
    }

    pub fn exit(self, side: Side) -> Self {
        let action = if self.is_descent_2 { 3 } else { 8 };
        self.trigger(side, action, 0, &[])
    }

    pub fn secret_exit(self, side: Side) -> Self {
        let action = if self.is_descent_2 { 4 } else { 256 };
        self.trigger(side, action, 0, &[])
    }

    pub fn opened_by_reactor(mut self, side: Side) -> Self {
        self.reactor_opens.push(side);
        self
    }

    pub fn generator(mut self, segment: usize, robots: &[u8]) -> Self {
        self.generators.push((segment, robots.iter().map(|id| 1 << id).sum()));
        self
    }

    pub fn flickering(mut self, (segment, side): Side, pattern: i32, seconds: f32) -> Self {
        let head = shorts(&[segment as i16, side as i16]);
        self.flickers.push([head, ints(&[pattern, 0]), fixes(&[seconds])].concat());
        self
    }

    /// An object in the middle of a segment.
    pub fn with(self, kind: u8, id: u8, segment: usize) -> Self {
        self.holding(kind, id, segment, [0; 3])
    }

    /// `drops` is a type, an id and a count.
    pub fn holding(mut self, kind: u8, id: u8, segment: usize, drops: [u8; 3]) -> Self {
        let [x, z] = self.cells[segment].map(|along| along as f32 * 20.0);
        // Robots face the start.
        let ahead = if kind == ROBOT { -1.0 } else { 1.0 };
        let pose = fixes(&[x, 0.0, z, ahead, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, ahead]);
        let fields =
            [(0, &[kind, id][..]), (6, &shorts(&[segment as i16])), (8, &pose), (76, &drops)];
        self.objects.push(record(79, &fields));
        self
    }

    fn mine(&self) -> Vec<u8> {
        let count = self.cells.len() as i16;
        let mut bytes = [vec![0], shorts(&[8 * count, count])].concat();
        for &[x, z] in &self.cells {
            for far in [0, 1] {
                let lean = self
                    .leans
                    .get((z + far) as usize)
                    .or(self.leans.last())
                    .copied()
                    .unwrap_or(0.0);
                for [across, up] in [[10.0, 10.0], [10.0, -10.0], [-10.0, -10.0], [-10.0, 10.0]] {
                    bytes.extend(fixes(&[
                        x as f32 * 20.0 + across + lean,
                        up,
                        (z + far) as f32 * 20.0 - 10.0,
                    ]));
                }
            }
        }
        let kind =
            |segment| [4 * u8::from(self.generators.iter().any(|own| own.0 == segment)), 0, 0, 0];
        for segment in 0..self.cells.len() {
            let children = [0, 1, 2, 3, 4, 5].map(|side| self.neighbour((segment, side)));
            let walls = [0, 1, 2, 3, 4, 5]
                .map(|side| self.walls.iter().position(|own| own.0 == (segment, side)));
            bytes.push(0x7f);
            bytes.extend(shorts(&children.map(|child| child.map_or(-1, |child| child.0 as i16))));
            bytes.extend(shorts(
                &[0, 1, 2, 3, 4, 5, 6, 7].map(|corner| corner + 8 * segment as i16),
            ));
            if !self.is_descent_2 {
                bytes.extend([&kind(segment)[..], &shorts(&[4096])].concat());
            }
            bytes.push(0x3f);
            bytes.extend(walls.map(|wall| wall.map_or(255, |wall| wall as u8)));
            for side in (0..6).filter(|&side| children[side].is_none() || walls[side].is_some()) {
                let [base, overlay] =
                    self.textures.get(&(segment, side)).copied().unwrap_or([1, 0]);
                bytes.extend(shorts(&[base | i16::MIN, overlay]));
                for [u, v] in [[0, 0], [0, 2048], [2048, 2048], [2048, 0]] {
                    bytes.extend(shorts(&[u, v, i16::MAX]));
                }
            }
        }
        for segment in (0..self.cells.len()).filter(|_| self.is_descent_2) {
            bytes.extend([&kind(segment)[..], &fixes(&[1.0])].concat());
        }
        bytes
    }

    pub fn bytes(&self) -> Vec<u8> {
        let settings = match self.is_descent_2 {
            true => [
                b"groupa.256\n".to_vec(),
                ints(&[30, -1, self.flickers.len() as i32]),
                self.flickers.concat(),
                record(40, &[(0, &ints(&[self.secret_return]))]),
            ]
            .concat(),
            false => ints(&[0]),
        };
        let wall = |&(_, wall, trigger): &(Side, Wall, u8)| {
            let tail = [wall.kind, wall.flags, 0, trigger, wall.animation, wall.key];
            record(24, &[(8, &fixes(&[wall.strength])), (16, &tail)])
        };
        let size = if self.is_descent_2 { 20 } else { 16 };
        let generator =
            |own: &(usize, u64)| record(size, &[(0, &own.1.to_le_bytes()[..size - 12])]);
        let opened =
            [shorts(&[self.reactor_opens.len() as i16]), targets(&self.reactor_opens)].concat();
        let tables = [
            self.objects.clone(),
            self.walls.iter().map(wall).collect(),
            Vec::new(),
            self.triggers.clone(),
            Vec::new(),
            vec![opened],
            self.generators.iter().map(generator).collect(),
        ];

        let (mine, mine_at) = (self.mine(), 16 + settings.len());
        let (version, game_version, header_size) =
            if self.is_descent_2 { (7, 31, 143) } else { (1, 25, 119) };
        let mut header = record(35, &[(0, &shorts(&[0x6705, game_version]))]);
        let mut offset = mine_at + mine.len() + header_size + 1;
        for table in &tables {
            header.extend(ints(&[offset as i32, table.len() as i32, 0]));
            offset += table.concat().len();
        }
        header.resize(header_size + 1, 0);
        let start =
            [b"LVLP".to_vec(), ints(&[version, mine_at as i32, (mine_at + mine.len()) as i32])];
        [start.concat(), settings, mine, header, tables.concat().concat()].concat()
    }
}
