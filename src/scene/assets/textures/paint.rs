//! Turns a pattern into a texture at every size.

use glam::Vec2;
use winze_map::pictures::Image;
use winze_platform::jobs;

use super::Texel;

/// A material's texture. Each list has every size from the largest down to one texel, row by row
/// from v = 0.
pub struct Painted {
    /// Shade, glow, and the normal's u and v; and then cover, roughness, height and stain.
    pub texels: [Vec<[u8; 4]>; 2],
    /// From its lowest point to its highest, as a fraction of its width.
    pub depth: f32,
}

/// How far, as a fraction of the width, a point is compared with its surroundings to find edges and hollows.
const SURROUNDINGS: usize = 128;

/// The depth of a picture, which has no relief. The shader divides by it.
const FLAT: f32 = 1e-6;

pub async fn paint(pattern: fn(Vec2) -> Texel, size: usize) -> Painted {
    let uv = |index: usize| {
        (Vec2::new((index % size) as f32, (index / size) as f32) + 0.5) / size as f32
    };
    let row = |y: usize| y * size..(y + 1) * size;
    let rows = jobs::map(0..size, |y| Vec::from_iter(row(y).map(|index| pattern(uv(index)))));
    let texels = rows.await.concat();
    let heights = || texels.iter().map(|texel| texel.height);
    let (low, high) = (heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max));
    let height = |x: usize, y: usize| texels[(y & (size - 1)) * size + (x & (size - 1))].height;
    let channels = |index: usize| {
        let texel = texels[index];
        let (x, y, far) = (index % size + size, index / size + size, size / SURROUNDINGS);
        let fall =
            Vec2::new(height(x - 1, y) - height(x + 1, y), height(x, y - 1) - height(x, y + 1));
        let normal = (fall * size as f32 / 2.0).extend(1.0).normalize() * 0.5 + 0.5;
        // Edges are rubbed bright, and dirt gathers in hollows.
        let around =
            (height(x - far, y) + height(x + far, y) + height(x, y - far) + height(x, y + far))
                / 4.0;
        let proud = ((texel.height - around) * 420.0).clamp(-1.0, 1.0);
        [
            texel.shade * (1.0 + 0.2 * proud),
            texel.glow,
            normal.x,
            normal.y,
            texel.cover,
            texel.roughness - 0.2 * proud,
            1.0 - (high - texel.height) / (high - low).max(1e-6),
            texel.stain * (1.0 - proud),
        ]
        .map(|value| value.clamp(0.0, 1.0))
    };

    let rows = jobs::map(0..size, |y| Vec::from_iter(row(y).map(channels)));
    at_every_size(rows.await.concat(), size, high - low).await
}

/// Its red, green and blue take the place of the shade, the glow and the normal's u.
pub async fn paint_picture(image: &Image, size: usize) -> Painted {
    let texel = |pixel: &[u8; 4]| {
        let [red, green, blue, cover] = pixel.map(|value| f32::from(value) / 255.0);
        [red, green, blue, 0.5, cover, 0.5, 1.0, 0.0]
    };
    let level: Vec<_> = image.pixels.chunks(Image::SIDE).rev().flatten().map(texel).collect();
    at_every_size(if size < Image::SIDE { halved(&level, Image::SIDE) } else { level }, size, FLAT)
        .await
}

async fn at_every_size(mut level: Vec<[f32; 8]>, size: usize, depth: f32) -> Painted {
    let mut painted = Painted { texels: Default::default(), depth };
    for size in (0..=size.ilog2()).rev().map(|power| 1 << power) {
        for (half, texels) in painted.texels.iter_mut().enumerate() {
            jobs::checkpoint().await;
            texels.extend(
                level.iter().map(|texel| {
                    std::array::from_fn(|c| (texel[half * 4 + c] * 255.0 + 0.5) as u8)
                }),
            );
        }
        level = halved(&level, size);
    }
    painted
}

fn halved(level: &[[f32; 8]], size: usize) -> Vec<[f32; 8]> {
    let half = size / 2;
    let average = |index: usize| {
        let first = index / half * 2 * size + index % half * 2;
        let four = [0, 1, size, size + 1].map(|step| level[first + step]);
        std::array::from_fn(|c| (four[0][c] + four[1][c] + four[2][c] + four[3][c]) / 4.0)
    };
    (0..half * half).map(average).collect()
}
