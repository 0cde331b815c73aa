//! The kinds of rock. Their large forms are the facets' business, so these are only their skins.

use glam::{IVec2, Vec2, vec2};
use winze_world::math::smoothstep;

use super::Texel;
use super::noise::{Shard, cloud, hash, smooth, warped};

/// Sheets that have flaked off in steps, which lie level on a wall.
pub fn slate(uv: Vec2) -> Texel {
    let ragged = warped(uv, 40, 0.007);
    let (slab, chip) =
        (Shard::at(ragged * vec2(1.0, 3.0), 4, 1), Shard::at(ragged * vec2(1.0, 2.0), 13, 3));
    let sheets =
        (smooth(ragged, IVec2::new(3, 11), 5) + 0.2 * chip.random(1) + 0.3 * slab.random(3)) * 5.0;
    let (step, grain) = (sheets.floor() + smoothstep(0.75, 1.0, sheets.fract()), cloud(uv, 36, 2));
    let shade =
        0.54 + 0.14 * cloud(uv, 3, 6) + 0.07 * hash(IVec2::splat(sheets as i32), 4) + 0.2 * grain;
    let height = step * 0.0012 + chip.tilt() * 0.003 + grain * 0.0028 + cloud(uv, 9, 7) * 0.012;
    Texel::new(shade, height)
        .finished(0.3 + 0.5 * cloud(uv, 5, 8), smoothstep(0.5, 0.85, cloud(uv, 4, 9)))
}

/// Beds of sandstone, hard and soft, each broken into blocks.
pub fn strata(uv: Vec2) -> Texel {
    const BEDS: i32 = 9;
    let ragged = warped(warped(uv, 11, 0.035), 37, 0.012);
    let level = (ragged.y
        + smooth(uv, IVec2::new(3, 2), 11) * 0.07
        + smooth(vec2(0.0, ragged.y), IVec2::new(1, 9), 12) * 0.06)
        * BEDS as f32;
    let (bed, within) = ((level.floor() as i32).rem_euclid(BEDS), level.rem_euclid(1.0));
    let random = |seed| hash(IVec2::new(0, bed), seed);
    let along = (ragged.x + random(1) + within * (random(2) - 0.5) * 0.16) * 3.0;
    let block = hash(IVec2::new((along.floor() as i32).rem_euclid(3), bed), 13);
    let joint = smoothstep(0.014, 0.0, 0.5 - (along.rem_euclid(1.0) - 0.5).abs())
        * f32::from(random(3) > 0.65);
    let parting =
        smoothstep(0.12, 0.0, within) * smoothstep(0.25, 0.7, smooth(uv, IVec2::new(5, BEDS), 14));
    let (lamina, grain) = (smooth(ragged, IVec2::new(6, 150), 15), cloud(uv, 40, 16));
    let shade = 0.5 + 0.14 * random(4) + 0.06 * block + 0.05 * lamina + 0.23 * grain;
    let height = (random(5) * 0.005 + block * 0.004)
        * smoothstep(0.0, 0.14, within.min(1.0 - within))
        + lamina * 0.0004
        + cloud(uv, 14, 18) * 0.006
        + grain * 0.004;
    Texel::new(shade * (1.0 - 0.25 * parting.max(joint)), height - joint * 0.003)
        .finished(0.5, smoothstep(0.35, 0.9, random(6) * 0.6 + cloud(uv, 4, 17) * 0.5))
}

/// Cooled lava: ropy, pitted with bubbles, and here and there cracked down to a height of 0.
pub fn basalt(uv: Vec2) -> Texel {
    let ragged = warped(warped(uv, 7, 0.05), 36, 0.008);
    let (block, bubble) = (Shard::at(ragged, 9, 21), Shard::at(uv, 56, 23));
    let gape = 0.7 * smoothstep(0.62, 0.85, smooth(uv, IVec2::splat(5), 22));
    let (whole, grain) = (1.0 - gape * smoothstep(0.05, 0.0, block.border), cloud(uv, 30, 24));
    let rope = 1.0 - (2.0 * smooth(ragged, IVec2::new(6, 14), 26) - 1.0).abs();
    let pit =
        smoothstep(0.3 * bubble.random(0) * block.random(5) + 0.01, 0.0, bubble.offset.length());
    let shade = (0.5 + 0.14 * cloud(uv, 4, 27) + 0.06 * rope + 0.22 * grain)
        * (0.8 + 0.2 * whole)
        * (1.0 - 0.4 * pit);
    let height =
        whole * (0.005 + rope * 0.004 + cloud(uv, 10, 28) * 0.007 + grain * 0.003) - pit * 0.0015;
    Texel::new(shade, height).finished(0.35 + 0.4 * rope, smoothstep(0.5, 0.9, cloud(uv, 5, 25)))
}

/// Coarse and speckled, with threads of quartz, and lichen in the damp.
pub fn granite(uv: Vec2) -> Texel {
    let (crystal, ragged) = (Shard::at(uv, 110, 31), warped(uv, 24, 0.02));
    let thread =
        smoothstep(0.014, 0.0, (cloud(uv, 3, 34) - 0.5).abs()) * smooth(uv, IVec2::splat(4), 35);
    let (lump, damp) = (cloud(uv, 12, 36), smoothstep(0.45, 0.7, cloud(uv, 7, 37)));
    let shade = 0.5 + 0.07 * crystal.random(0) + 0.26 * lump + 0.2 * thread;
    let height = lump * 0.009
        + (smooth(ragged, IVec2::new(3, 8), 33) * 4.0).floor() * 0.0016
        + crystal.random(1) * 0.0005;
    Texel::new(shade, height).finished(0.3 + 0.5 * crystal.random(2), damp * 0.8)
}
