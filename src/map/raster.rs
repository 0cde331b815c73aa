//! Decodes PNG and JPEG files at their own resolution.

use std::io::Cursor;

use glam::UVec2;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::limits;

const JPEG_SIGNATURE: [u8; 3] = [0xff, 0xd8, 0xff];

pub struct Raster {
    /// The width and height in which `samples` are stored.
    stored_size: UVec2,
    /// 1 to 4: grey, grey and alpha, RGB, or RGBA.
    channel_count: usize,
    samples: Vec<u8>,
    /// The Exif orientation, from 1 (as stored) to 8. From 5 on, the axes are swapped.
    orientation: u16,
}

impl Raster {
    /// Detects the format from the signature of `bytes`. An error follows the file's name.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        if bytes.starts_with(&JPEG_SIGNATURE) { decode_jpeg(bytes) } else { decode_png(bytes) }
    }

    /// The width and height as displayed.
    pub fn get_size(&self) -> [usize; 2] {
        let [width, height] = self.stored_size.as_usizevec2().to_array();
        if self.orientation >= 5 { [height, width] } else { [width, height] }
    }

    /// Returns the RGBA colour that is displayed at column `x` and row `y`.
    pub fn get_pixel(&self, x: usize, y: usize) -> [u8; 4] {
        let [width, height] = self.stored_size.as_usizevec2().to_array();
        let (x, y) = if self.orientation >= 5 { (y, x) } else { (x, y) };
        let x = if matches!(self.orientation, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
        let y = if matches!(self.orientation, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
        match self.samples[(y * width + x) * self.channel_count..][..self.channel_count] {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [red, green, blue] => [red, green, blue, 255],
            ref grey => [grey[0], grey[0], grey[0], *grey.get(1).unwrap_or(&255)],
        }
    }
}

fn check_size(size: UVec2) -> Result<(), String> {
    if size.min_element() == 0 || size.max_element() > limits::PICTURE_SIDE {
        let limit = limits::PICTURE_SIDE;
        return Err(format!("is {}x{}, and the limit is {limit} pixels per side", size.x, size.y));
    }
    Ok(())
}

fn decode_png(bytes: &[u8]) -> Result<Raster, String> {
    let format_error = |error| format!("is not a valid PNG or JPEG file ({error})");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    check_size(decoder.read_header_info().map_err(format_error)?.size().into())?;
    let mut reader = decoder.read_info().map_err(format_error)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let info = reader.next_frame(&mut samples).map_err(format_error)?;
    let stored_size = UVec2::new(info.width, info.height);
    Ok(Raster { stored_size, channel_count: info.color_type.samples(), samples, orientation: 1 })
}

fn decode_jpeg(bytes: &[u8]) -> Result<Raster, String> {
    let format_error = |error| format!("is not a valid JPEG file ({error})");
    // The default options give RGB. `check_size` reports an oversized image.
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(format_error)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let stored_size = UVec2::new(width as u32, height as u32);
    check_size(stored_size)?;
    let samples = decoder.decode().map_err(format_error)?;
    let channel_count = samples.len() / (width * height);
    if !(1..=4).contains(&channel_count) {
        return Err(format!("has {channel_count} colour channels, expected 1 to 4"));
    }
    let orientation = decoder.exif().and_then(|exif| read_orientation(exif)).unwrap_or(1);
    Ok(Raster { stored_size, channel_count, samples, orientation })
}

/// Reads the orientation tag from the first directory of `exif`, which starts at the TIFF header.
fn read_orientation(exif: &[u8]) -> Option<u16> {
    const ORIENTATION_TAG: u16 = 0x112;
    const ENTRY_LENGTH: usize = 12;
    let is_little_endian = exif.starts_with(b"II");
    let read_u16 = |offset: usize| {
        let value = u16::from_be_bytes(*exif.get(offset..)?.first_chunk()?);
        Some(if is_little_endian { value.swap_bytes() } else { value })
    };
    // Exif data is under 64 KiB, so the low half of the 32-bit offset is enough.
    let directory = usize::from(read_u16(if is_little_endian { 4 } else { 6 })?);
    let entry = (0..usize::from(read_u16(directory)?))
        .map(|index| directory + 2 + index * ENTRY_LENGTH)
        .find(|&entry| read_u16(entry) == Some(ORIENTATION_TAG))?;
    read_u16(entry + 8).filter(|orientation| (1..=8).contains(orientation))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 32x16 pixels: the left half is RGB 200, 40, 40, and the right half is 40, 40, 200.
    const JPEG: &[u8] = include_bytes!("../../tests/samples/red-blue.jpg");

    fn add_orientation(orientation: u8) -> Vec<u8> {
        let header = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        [&JPEG[..2], header, &[orientation, 0, 0, 0, 0, 0, 0], &JPEG[2..]].concat()
    }

    #[test]
    fn each_exif_orientation_maps_all_four_corners() {
        let expected_rows =
            [b"abcd", b"badc", b"dcba", b"cdab", b"acbd", b"cadb", b"dbca", b"bdac"];
        for (orientation, expected) in (1..).zip(expected_rows) {
            let (stored_size, samples) = (UVec2::splat(2), b"abcd".to_vec());
            let raster = Raster { stored_size, channel_count: 1, samples, orientation };
            let pixels = [0, 1, 2, 3].map(|index| raster.get_pixel(index % 2, index / 2)[0]);
            assert_eq!(&pixels, expected, "orientation {orientation}");
        }
    }

    #[test]
    fn decodes_jpeg_in_its_exif_orientation() {
        let (red, blue) = ([200, 40, 40, 255], [40, 40, 200, 255]);
        for (bytes, expected_size, expected_corner) in [
            (JPEG.to_vec(), [32, 16], red),
            (add_orientation(3), [32, 16], blue),
            (add_orientation(6), [16, 32], red),
            (add_orientation(8), [16, 32], blue),
        ] {
            let raster = Raster::decode(&bytes).unwrap();
            let corner = raster.get_pixel(0, 0);
            assert_eq!(raster.get_size(), expected_size);
            assert!((0..4).all(|index| corner[index].abs_diff(expected_corner[index]) <= 3));
        }
    }

    #[test]
    fn rejects_oversized_jpeg_and_survives_truncation() {
        let mut oversized = JPEG.to_vec();
        let frame_header = JPEG.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
        oversized[frame_header + 7..][..2].copy_from_slice(&60_000_u16.to_be_bytes());
        assert_eq!(
            Raster::decode(&oversized).err().unwrap(),
            "is 60000x16, and the limit is 4096 pixels per side"
        );
        assert!(Raster::decode(&JPEG[..frame_header]).is_err());
        (0..JPEG.len()).for_each(|length| _ = Raster::decode(&JPEG[..length]));
    }
}
