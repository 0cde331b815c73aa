//! Decals, and the glows that hang in portals.

use glam::{IVec2, Vec2, vec2};
use winze_world::math::{nearest_on_segment, smoothstep};

use super::Texel;
use super::metal::worn;
use super::noise::{Shard, cloud, hash, in_box, inside, repeat, smooth};

/// A raised casing `depth` inside its own edge, with `face` set into it.
fn cased(depth: f32, rim: f32, face: Texel) -> Texel {
    if depth < -0.004 {
        return Texel::HOLE;
    }
    let height = smoothstep(0.0, 0.02, depth) * 0.02 - smoothstep(rim - 0.015, rim, depth) * 0.012;
    let texel =
        if depth < rim { Texel::new(0.35 + 0.4 * smoothstep(0.0, 0.02, depth), 0.0) } else { face };
    Texel { height: height + texel.height, cover: inside(depth), ..texel }
}

fn chamfered(point: Vec2, half_size: Vec2, chamfer: f32) -> f32 {
    in_box(point, half_size)
        .min((half_size.element_sum() - chamfer - point.abs().element_sum()) * 0.707)
}

pub fn lamp(uv: Vec2) -> Texel {
    let centred = uv - 0.5;
    let depth = chamfered(centred, vec2(0.27, 0.4), 0.09);
    let guard = inside(0.008 - (0.5 - repeat(centred.y + 0.1, 5.0).abs()) / 5.0);
    let glow = (0.55 + 0.45 * smoothstep(0.05, 0.2, depth)) * (1.0 - guard);
    cased(depth, 0.055, Texel::new(0.6 - 0.35 * guard, 0.0).glowing(glow))
}

pub fn strip(uv: Vec2) -> Texel {
    let depth = in_box(uv - 0.5, vec2(0.11, 0.47));
    let gap = inside(0.008 - (0.5 - repeat(uv.y, 4.0).abs()) / 4.0);
    cased(depth, 0.045, Texel::new(0.4, 0.0).glowing(1.0 - gap))
}

pub fn vent(uv: Vec2) -> Texel {
    let slat = repeat(uv.y, 12.0) + 0.5;
    cased(
        chamfered(uv - 0.5, Vec2::splat(0.4), 0.08),
        0.05,
        Texel::new(0.12 + 0.6 * slat * slat, slat * 0.012),
    )
}

/// A warning band down the middle.
pub fn hazard(uv: Vec2) -> Texel {
    let stripe = inside(repeat(uv.x + uv.y, 6.0) * 0.1);
    let band = worn(uv, 0.16 + 0.8 * stripe, 0.0);
    Texel { cover: inside(0.09 - (uv.x - 0.5).abs()), ..band }
}

pub fn screen(uv: Vec2) -> Texel {
    let row = (uv.y * 22.0) as i32;
    let worded = hash(IVec2::new((uv.x * 30.0) as i32, row), 6) > 0.25
        && uv.x < 0.25 + 0.22 * hash(IVec2::new(0, row), 7);
    let text =
        worded && uv.x > 0.17 && (0.32..0.68).contains(&uv.y) && repeat(uv.y, 22.0).abs() < 0.22;
    let trace = uv.x > 0.53
        && (uv.y - 0.34 - 0.32 * smooth(vec2(uv.x, 0.0), IVec2::new(20, 1), 8)).abs() < 0.012;
    let glow = if text || trace { 0.95 } else { 0.22 };
    cased(chamfered(uv - 0.5, vec2(0.42, 0.28), 0.04), 0.05, Texel::new(0.15, 0.0).glowing(glow))
}

pub fn switch(uv: Vec2) -> Texel {
    let radius = (uv - 0.5).length();
    let glow = inside(0.13 - radius).max(inside(0.015 - (radius - 0.21).abs()) * 0.7);
    cased(chamfered(uv - 0.5, Vec2::splat(0.36), 0.16), 0.06, Texel::new(0.3, 0.0).glowing(glow))
}

/// Chevrons that point along v.
pub fn arrow(uv: Vec2) -> Texel {
    let x = (uv.x - 0.5).abs();
    let along = uv.y + x * 0.9;
    let depth = (0.05 - (along - 0.5).abs().min((along - 0.76).abs())).min(0.26 - x);
    Texel { cover: inside(depth + 0.015), ..Texel::new(0.4, 0.0).glowing(inside(depth)) }
}

pub fn exit(uv: Vec2) -> Texel {
    /// The strokes of the word, on a grid 15 wide and 6 high.
    const STROKES: [[f32; 4]; 9] = [
        [0., 0., 0., 6.],
        [0., 0., 3., 0.],
        [0., 3., 2.5, 3.],
        [0., 6., 3., 6.],
        [4.8, 0., 8.2, 6.],
        [4.8, 6., 8.2, 0.],
        [10., 0., 10., 6.],
        [11.8, 6., 15., 6.],
        [13.4, 0., 13.4, 6.],
    ];
    let point = ((uv - 0.5) * 22.0 + vec2(7.5, 3.0)).extend(0.0);
    let distance = |[a, b, c, d]: [f32; 4]| {
        nearest_on_segment(point, vec2(a, b).extend(0.0), vec2(c, d).extend(0.0)).distance(point)
    };
    let letter = inside((0.5 - STROKES.map(distance).into_iter().fold(f32::MAX, f32::min)) / 22.0);
    cased(
        chamfered(uv - 0.5, vec2(0.47, 0.25), 0.05),
        0.04,
        Texel::new(0.3, 0.0).glowing(0.14 + 0.86 * letter),
    )
}

pub fn force_field(uv: Vec2) -> Texel {
    let web = 1.0 - smoothstep(0.0, 0.07, Shard::at(uv, 5, 101).border);
    Texel::new(0.5, 0.0).glowing(0.25 + 0.2 * cloud(uv, 4, 102) + 0.5 * web)
}

pub fn sparks(uv: Vec2) -> Texel {
    let mote = Shard::at(uv, 9, 111);
    Texel::new(0.5, 0.0).glowing(
        0.1 + 0.9 * (1.0 - smoothstep(0.0, 0.05 + 0.1 * mote.random(0), mote.offset.length())),
    )
}
