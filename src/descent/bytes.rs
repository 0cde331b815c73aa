//! Little-endian fields, read with the place of each fault kept.

use glam::Vec3;

#[derive(Clone, Debug, thiserror::Error)]
#[error("byte {offset}, in {part}: {cause}")]
pub struct Fault {
    offset: usize,
    part: &'static str,
    cause: String,
}

#[derive(Clone)]
pub struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
    /// The part of the file being read, for messages.
    part: &'static str,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], part: &'static str) -> Self {
        Self { bytes, offset: 0, part }
    }

    /// A reader for another part of the same file.
    pub fn at(&self, offset: i32, part: &'static str) -> Result<Self, Fault> {
        match usize::try_from(offset) {
            Ok(offset) if offset <= self.bytes.len() => Ok(Self { offset, part, ..*self }),
            _ => Err(self.fault(format!(
                "{part} should start at byte {offset}, but the file has {} bytes",
                self.bytes.len()
            ))),
        }
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault { offset: self.offset, part: self.part, cause: cause.into() }
    }

    pub fn remaining(&self) -> usize {
        self.bytes.len() - self.offset
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        if length > self.remaining() {
            let missing = length - self.remaining();
            return Err(self.fault(format!("the file is cut short, by at least {missing} bytes")));
        }
        self.offset += length;
        Ok(&self.bytes[self.offset - length..self.offset])
    }

    pub fn skip(&mut self, length: usize) -> Result<(), Fault> {
        self.take(length).map(drop)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub fn u8(&mut self) -> Result<u8, Fault> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, Fault> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Result<i16, Fault> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn i32(&mut self) -> Result<i32, Fault> {
        self.array().map(i32::from_le_bytes)
    }

    /// A number with 16 bits after the point.
    pub fn fixed(&mut self) -> Result<f32, Fault> {
        self.i32().map(|raw| raw as f32 / 65536.0)
    }

    /// A position or direction, turned right-handed.
    pub fn vector(&mut self) -> Result<Vec3, Fault> {
        // Subtracting from zero, unlike negating, makes no negative zeros.
        Ok(Vec3::new(self.fixed()?, self.fixed()?, 0.0 - self.fixed()?))
    }

    /// A count of records of at least `size` bytes, which the rest of the file has room for.
    pub fn count(&mut self, what: &str, size: usize) -> Result<usize, Fault> {
        let count = self.i32()?;
        self.room_for(count, what, size)
    }

    pub fn room_for(&self, count: i32, what: &str, size: usize) -> Result<usize, Fault> {
        let fitting = usize::try_from(count).ok().filter(|&count| count <= self.remaining() / size);
        fitting
            .ok_or_else(|| self.fault(format!("{count} {what} cannot fit in the rest of the file")))
    }

    pub fn record(&mut self, size: usize) -> Result<Record<'a>, Fault> {
        self.take(size).map(Record)
    }

    /// `count` records of `size` bytes.
    pub fn records(
        &mut self,
        count: usize,
        size: usize,
    ) -> Result<impl Iterator<Item = Record<'a>> + use<'a>, Fault> {
        Ok(self.take(count.saturating_mul(size))?.chunks_exact(size).map(Record))
    }

    /// A count that is at most `most`, and then that many records.
    pub fn counted(
        &mut self,
        what: &str,
        size: usize,
        most: usize,
    ) -> Result<impl Iterator<Item = Record<'a>> + use<'a>, Fault> {
        let count = self.count_up_to(what, size, most)?;
        self.records(count, size)
    }

    pub fn count_up_to(&mut self, what: &str, size: usize, most: usize) -> Result<usize, Fault> {
        match self.count(what, size)? {
            count if count <= most => Ok(count),
            count => Err(self.fault(format!("there are {count} {what}, and the limit is {most}"))),
        }
    }

    pub fn signature(&mut self, wanted: &str) -> Result<(), Fault> {
        let start = self.clone();
        match self.take(wanted.len())? == wanted.as_bytes() {
            true => Ok(()),
            false => Err(start.fault(format!("it should start with {wanted}"))),
        }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Text in a field of fixed length, up to its first zero.
    pub fn name(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        let field = self.take(length)?;
        Ok(field.split(|&byte| byte == 0).next().unwrap_or_default())
    }

    /// Text up to a line feed or a zero.
    pub fn line(&mut self) -> Result<String, Fault> {
        let rest = &self.bytes[self.offset..];
        let length = rest.iter().take_while(|&&byte| byte != 0 && byte != b'\n').count();
        Ok(winze_map::decode(self.name(length + 1)?).trim().to_owned())
    }
}

/// A record whose length has been checked. Its fields are read by their offsets.
#[derive(Clone, Copy)]
pub struct Record<'a>(&'a [u8]);

impl<'a> Record<'a> {
    fn array<const N: usize>(self, at: usize) -> [u8; N] {
        std::array::from_fn(|index| self.0[at + index])
    }

    /// The rest of it, so that the same fields can be read at several places.
    pub fn after(self, at: usize) -> Self {
        Self(&self.0[at..])
    }

    pub fn u8(self, at: usize) -> u8 {
        self.0[at]
    }

    pub fn u16(self, at: usize) -> u16 {
        u16::from_le_bytes(self.array(at))
    }

    pub fn i16(self, at: usize) -> i16 {
        i16::from_le_bytes(self.array(at))
    }

    pub fn i32(self, at: usize) -> i32 {
        i32::from_le_bytes(self.array(at))
    }

    pub fn fixed(self, at: usize) -> f32 {
        self.i32(at) as f32 / 65536.0
    }

    /// Turned right-handed.
    pub fn vector(self, at: usize) -> Vec3 {
        Vec3::new(self.fixed(at), self.fixed(at + 4), 0.0 - self.fixed(at + 8))
    }

    /// A figure for each difficulty.
    pub fn five(self, at: usize) -> [f32; 5] {
        std::array::from_fn(|index| self.fixed(at + 4 * index))
    }

    /// A number in another table, for which a negative one means none.
    pub fn index16(self, at: usize) -> Option<usize> {
        self.i16(at).try_into().ok()
    }

    pub fn index32(self, at: usize) -> Option<usize> {
        self.i32(at).try_into().ok()
    }

    /// In lower case.
    pub fn name(self, at: usize, length: usize) -> String {
        let name = self.0[at..at + length].split(|&byte| byte == 0).next().unwrap_or_default();
        winze_map::printable(&String::from_utf8_lossy(name).to_ascii_lowercase())
    }
}
