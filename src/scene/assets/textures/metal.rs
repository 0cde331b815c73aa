//! What the miners built. In a tunnel, v runs along it.

use glam::{IVec2, Vec2, vec2};
use winze_world::math::smoothstep;

use super::Texel;
use super::noise::{cloud, hash, in_box, inside, repeat, smooth};

/// A surface after years underground: streaked, scratched, and rusting from its blemishes.
pub fn worn(uv: Vec2, shade: f32, height: f32) -> Texel {
    let (streaks, blotches, grain) =
        (smooth(uv, IVec2::new(48, 3), 81), cloud(uv, 4, 82), cloud(uv, 44, 83));
    let rust = smoothstep(
        0.62,
        0.86,
        (1.0 - blotches) * 0.75 + grain * 0.25 + streaks * 0.12 + (0.7 - shade).max(0.0) * 0.4,
    );
    let lines = smooth(Vec2::new(uv.x + uv.y, uv.x - uv.y), IVec2::new(5, 130), 84);
    let scratch = smoothstep(0.93, 0.98, lines) * smoothstep(0.5, 0.7, blotches);
    let dirt = 0.74
        + 0.22 * smoothstep(0.25, 0.7, blotches)
        + 0.08 * (streaks - 0.5)
        + 0.1 * (grain - 0.5);
    Texel::new(shade * (dirt + 0.2 * scratch), height + rust * grain * 0.0012 + blotches * 0.0015)
        .finished(0.62 - 0.3 * blotches + 0.2 * (streaks - 0.5) - 0.3 * scratch, rust)
}

fn dome(point: Vec2, radius: f32) -> f32 {
    (1.0 - point.length_squared() / (radius * radius)).max(0.0)
}

/// Two by two riveted plates.
pub fn plating(uv: Vec2) -> Texel {
    let (plate, local) = ((uv * 2.0).as_ivec2(), vec2(repeat(uv.x, 2.0), repeat(uv.y, 2.0)));
    let bevel = smoothstep(0.004, 0.03, in_box(local, Vec2::splat(0.5)));
    let rivet = dome(local.abs() - 0.41, 0.028);
    let (mut shade, mut height) =
        ((0.76 + 0.14 * hash(plate, 1)) * (0.35 + 0.65 * bevel), bevel * 0.008 + rivet * 0.008);
    if plate.x == plate.y {
        let half_size = if plate.x == 0 { vec2(0.3, 0.2) } else { vec2(0.12, 0.3) };
        let hatch = smoothstep(0.0, 0.025, in_box(local, half_size));
        let slots = hatch * inside(repeat(local.y, 12.0) * 0.04) * plate.x as f32;
        shade *= 1.0 - 0.14 * hatch - 0.35 * slots;
        height -= hatch * 0.006;
    }
    worn(uv, shade, height)
}

pub fn concrete(uv: Vec2) -> Texel {
    let local = vec2(repeat(uv.x, 1.0), repeat(uv.y, 2.0) / 2.0);
    let joint = smoothstep(0.002, 0.012, in_box(local, vec2(0.5, 0.25)));
    let tie = dome(vec2(local.x.abs() - 0.3, local.y.abs() - 0.13), 0.016);
    let grain = cloud(uv, 24, 91);
    let shade = (0.72 + 0.08 * hash((uv * vec2(1.0, 2.0)).as_ivec2(), 2) + 0.14 * grain)
        * (0.5 + 0.5 * joint)
        * (1.0 - 0.6 * tie);
    worn(uv, shade, joint * 0.005 + grain * 0.003 - tie * 0.006)
}

/// Tread plate.
pub fn floor(uv: Vec2) -> Texel {
    let plate = in_box(vec2(repeat(uv.x, 2.0), repeat(uv.y, 2.0)), Vec2::splat(0.5));
    let (cell, local) = ((uv * 16.0).as_ivec2(), vec2(repeat(uv.x, 16.0), repeat(uv.y, 16.0)));
    let slant = if (cell.x + cell.y) % 2 == 0 { 1.0 } else { -1.0 };
    let tread = dome(vec2(local.x + local.y * slant, (local.x - local.y * slant) * 3.0), 0.62)
        * inside(plate - 0.06);
    let bevel = smoothstep(0.005, 0.03, plate);
    worn(uv, (0.68 + 0.22 * tread) * (0.35 + 0.65 * bevel), bevel * 0.007 + tread * 0.005)
}

/// Arches across the tunnel, with corrugated sheet between.
pub fn ribs(uv: Vec2) -> Texel {
    let from_rib = 1.0 - 2.0 * repeat(uv.y, 1.0).abs();
    let rib = 1.0 - smoothstep(0.11, 0.16, from_rib);
    let bolt = dome(vec2(repeat(uv.x, 6.0) / 6.0, from_rib / 2.0), 0.018);
    let corrugation = smoothstep(0.1, 0.4, repeat(uv.x, 12.0).abs());
    let sheet = (0.58 + 0.03 * corrugation) * (0.75 + 0.25 * smoothstep(0.14, 0.3, from_rib));
    worn(
        uv,
        sheet + (0.74 - sheet) * rib,
        rib * 0.03 + bolt * 0.008 + corrugation * 0.0022 * (1.0 - rib),
    )
}

/// Pipes along the tunnel, held by clamps.
pub fn pipes(uv: Vec2) -> Texel {
    let across = repeat(uv.x, 2.0) + 0.5;
    let pipes = [(0.2, 0.17, 0.9), (0.5, 0.09, 0.62), (0.68, 0.06, 1.0), (0.87, 0.1, 0.75)];
    let clamp = inside(0.02 - repeat(uv.y, 2.0).abs() / 2.0);
    let on_pipe = pipes.into_iter().find_map(|(centre, radius, shade): (f32, f32, f32)| {
        let round = (1.0 - ((across - centre) / radius).powi(2)).max(0.0).sqrt();
        (round > 0.0).then_some((shade * (0.5 + 0.5 * round), round * radius * 0.4))
    });
    let (shade, height) = on_pipe.unwrap_or((0.25, 0.0));
    worn(uv, shade + (0.55 - shade) * clamp, height + clamp * 0.006)
}

pub fn circuit(uv: Vec2) -> Texel {
    let (cell, local) = ((uv * 8.0).as_ivec2(), vec2(repeat(uv.x, 8.0), repeat(uv.y, 8.0)));
    let wired = |cell: IVec2, seed| hash(cell.rem_euclid(IVec2::splat(8)), seed) < 0.45;
    let across = wired(cell - IVec2::X * i32::from(local.x < 0.0), 3) && local.y.abs() < 0.035;
    let along = wired(cell - IVec2::Y * i32::from(local.y < 0.0), 4) && local.x.abs() < 0.035;
    let pad = (hash(cell, 5) < 0.2)
        .then(|| in_box(local, Vec2::splat(0.17)))
        .filter(|&depth| depth > 0.0);
    let pulse = 0.25 + 0.6 * cloud(uv, 4, 6).powi(2);
    match pad {
        Some(depth) => Texel::new(0.35, 0.012).glowing(f32::from(depth > 0.1) * 0.9),
        None if across || along => Texel::new(0.3, 0.004).glowing(pulse),
        None => plating(uv),
    }
}

/// Two leaves that meet in the middle, with a light down each.
pub fn door(uv: Vec2) -> Texel {
    let centred = uv - 0.5;
    let (x, y) = (centred.x.abs(), centred.y.abs());
    let seam = smoothstep(0.003, 0.014, x);
    let frame = 1.0 - smoothstep(0.05, 0.065, in_box(centred, Vec2::splat(0.5)));
    let recess = smoothstep(
        0.0,
        0.015,
        in_box(vec2(x - 0.28, y - 0.2), vec2(0.11, 0.15)).min((0.64 - x - y) * 0.7),
    );
    let band = inside(0.07 - x);
    let stripe = inside(repeat(x + centred.y, 9.0) * 0.1);
    let light = inside(in_box(vec2(x - 0.11, centred.y), vec2(0.012, 0.3)));
    let shade =
        (0.8 - 0.26 * recess - 0.25 * frame) * (1.0 - 0.72 * band * stripe) * (0.2 + 0.8 * seam);
    worn(uv, shade, seam * 0.008 + frame * 0.012 - recess * 0.012 + band * 0.005).glowing(light)
}

pub fn grate(uv: Vec2) -> Texel {
    let from_bar = 0.5 - vec2(repeat(uv.x, 2.0), repeat(uv.y, 2.0)).abs().max_element();
    let bar = worn(uv, 0.8, dome(vec2(from_bar, 0.0), 0.11) * 0.03);
    Texel { cover: inside(0.1 - from_bar), ..bar }
}
