//! Pixels that have been drawn, and their PNG file.

use std::io::Cursor;

use glam::UVec2;

/// The most bytes that a picture from a file may unpack to.
const LARGEST_UNPACKED: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub size: UVec2,
    /// Red, green and blue in sRGB, from the top left.
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn to_png(&self) -> std::io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }

    /// Reads what [`to_png`](Self::to_png) writes, up to 2048 pixels each way.
    pub fn from_png(bytes: &[u8]) -> Option<Self> {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
        let length = reader.output_buffer_size().filter(|&length| length <= LARGEST_UNPACKED)?;
        let mut samples = vec![0; length];
        let info = reader.next_frame(&mut samples).ok()?;
        let size = UVec2::new(info.width, info.height);
        let is_ours =
            (info.color_type, info.bit_depth) == (png::ColorType::Rgb, png::BitDepth::Eight);
        (is_ours && size.max_element() <= 2048)
            .then(|| Self { size, pixels: samples.as_chunks().0.to_vec() })
    }
}
