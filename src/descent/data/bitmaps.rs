//! Palettes, and the bitmaps of PIG and POG files.

use super::super::bytes::{Fault, Reader, Record};

/// The index through which what lies behind is seen; and, in an overlay, the one that cuts the base too.
pub const HOLE: u8 = 255;
pub const CUT: u8 = 254;

/// The most pixels in a bitmap, and in all those of one file.
const MAX_PIXELS: usize = 1 << 20;
const MAX_PIXELS_IN_FILE: usize = 64 << 20;

const HAS_HOLES: u8 = 1;
const CUTS: u8 = 2;
const UNLIT: u8 = 4;
const PACKED: u8 = 8;
const LONG_ROWS: u8 = 32;
/// A packed byte from this up is a run's length, which is 0 at a row's end.
const RUN: u8 = 0xe0;

/// Red, green and blue, from 0 to 255.
#[derive(Debug)]
pub struct Palette(pub [[u8; 3]; 256]);

impl Palette {
    pub fn read(bytes: &[u8]) -> Result<Self, Fault> {
        let colours = Reader::new(bytes, "the palette").record(768)?;
        let channel = |at| ((u16::from(colours.u8(at) & 63) * 255 + 31) / 63) as u8;
        Ok(Self(std::array::from_fn(|index| [0, 1, 2].map(|part| channel(3 * index + part)))))
    }
}

#[derive(Debug)]
pub struct Bitmap {
    /// In lower case. A frame of an animation ends in `#` and its number.
    pub name: String,
    pub width: usize,
    pub height: usize,
    pub flags: u8,
    /// Indices into the palette, row by row from the top. There is at least one.
    pub pixels: Vec<u8>,
}

impl Bitmap {
    pub fn has_holes(&self) -> bool {
        self.flags & HAS_HOLES != 0
    }

    /// Whether, as an overlay, it may have holes through both layers.
    pub fn cuts(&self) -> bool {
        self.flags & CUTS != 0
    }

    pub fn is_unlit(&self) -> bool {
        self.flags & UNLIT != 0
    }
}

#[derive(Clone, Copy)]
pub enum HeaderKind {
    Descent1 = 17,
    Descent2 = 18,
}

/// A bitmap for each header. `data` is where their offsets count from.
pub fn read_all<'a>(
    headers: impl Iterator<Item = Record<'a>>,
    kind: HeaderKind,
    data: &Reader,
) -> Vec<Result<Bitmap, Fault>> {
    let mut budget = MAX_PIXELS_IN_FILE;
    headers.map(|header| read(header, kind, data, &mut budget)).collect()
}

fn read(
    header: Record,
    kind: HeaderKind,
    data: &Reader,
    budget: &mut usize,
) -> Result<Bitmap, Fault> {
    let (frame, mut name) = (header.u8(8), header.name(0, 8));
    if frame & 0x40 != 0 {
        name = format!("{name}#{}", frame & 0x3f);
    }
    let (high_bits, rest) = match kind {
        HeaderKind::Descent1 => (frame >> 7, header.after(11)),
        HeaderKind::Descent2 => (header.u8(11), header.after(12)),
    };
    let width = usize::from(header.u8(9)) | usize::from(high_bits & 15) << 8;
    let height = usize::from(header.u8(10)) | usize::from(high_bits >> 4) << 8;
    let (flags, size) = (rest.u8(0), width * height);
    let mut file = data.at(rest.i32(2).saturating_add(data.offset() as i32), "a bitmap")?;
    if size == 0 || size > MAX_PIXELS.min(*budget) {
        return Err(file.fault(format!("{name} is {width} by {height}, which is past the limits")));
    }
    *budget -= size;
    let pixels = if flags & PACKED == 0 {
        file.take(size)?.to_vec()
    } else {
        file.skip(4 + height * if flags & LONG_ROWS == 0 { 1 } else { 2 })?;
        unpack(&mut file, &name, width, height)?
    };
    Ok(Bitmap { name, width, height, flags, pixels })
}

fn unpack(file: &mut Reader, name: &str, width: usize, height: usize) -> Result<Vec<u8>, Fault> {
    let mut pixels = Vec::with_capacity(width * height);
    for row in 1..=height {
        while pixels.len() <= row * width {
            match file.u8()? {
                RUN => break,
                run if run > RUN => {
                    pixels.resize(pixels.len() + usize::from(run - RUN), file.u8()?)
                }
                pixel => pixels.push(pixel),
            }
        }
        if pixels.len() != row * width {
            return Err(file.fault(format!("row {row} of {name} is not {width} pixels long")));
        }
    }
    Ok(pixels)
}

/// The bitmaps of Descent II's PIG.
pub fn read_pig(bytes: &[u8]) -> Result<Vec<Result<Bitmap, Fault>>, Fault> {
    let mut file = Reader::new(bytes, "the list of bitmaps");
    file.signature("PPIG")?;
    file.skip(4)?;
    let headers = file.counted("bitmaps", HeaderKind::Descent2 as usize, super::MAX_RECORDS)?;
    Ok(read_all(headers, HeaderKind::Descent2, &file))
}

/// A bitmap, with the number of the one that it replaces.
type Replacement = (usize, Result<Bitmap, Fault>);

pub fn read_pog(bytes: &[u8]) -> Result<Vec<Replacement>, Fault> {
    let mut file = Reader::new(bytes, "the list of bitmaps");
    file.signature("DPOG")?;
    file.skip(4)?;
    let count = file.count_up_to("bitmaps", 20, super::MAX_RECORDS)?;
    let numbers = file.records(count, 2)?.map(|number| usize::from(number.u16(0)));
    let headers = file.records(count, HeaderKind::Descent2 as usize)?;
    Ok(numbers.zip(read_all(headers, HeaderKind::Descent2, &file)).collect())
}
