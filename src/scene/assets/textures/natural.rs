//! Ice, what glows in rock, and what flows.

use glam::{IVec2, Vec2};
use winze_world::math::smoothstep;

use super::Texel;
use super::noise::{Shard, cloud, smooth, warped};
use super::rocks::{basalt, slate};

pub fn ice(uv: Vec2) -> Texel {
    let (sheet, craze) = (Shard::at(uv, 4, 11), Shard::at(warped(uv, 8, 0.03), 9, 13));
    let flaw = smoothstep(0.45, 0.75, smooth(uv, IVec2::splat(4), 16));
    let crack = (smoothstep(0.015, 0.0, sheet.border) * 0.6
        + smoothstep(0.02, 0.0, craze.border) * 0.4)
        * flaw;
    let (rime, runnel) = (
        smoothstep(0.45, 0.8, cloud(uv, 6, 14)),
        smooth(warped(uv, 6, 0.04), IVec2::new(22, 3), 17),
    );
    let shade = 0.42
        + 0.16 * sheet.random(0)
        + 0.08 * craze.random(0)
        + 0.1 * runnel
        + 0.3 * crack
        + 0.08 * rime;
    let height = runnel * 0.002 + sheet.tilt() * 0.005 + craze.tilt() * 0.001 - crack * 0.001;
    Texel::new(shade, height + rime * cloud(uv, 50, 15) * 0.003)
        .finished(0.4 + 0.5 * rime, crack.max(rime * 0.15))
}

pub fn ore(uv: Vec2) -> Texel {
    let vein = Shard::at(warped(uv, 10, 0.05), 3, 21);
    let richness = smoothstep(0.42, 0.75, smooth(uv, IVec2::splat(4), 22));
    let crystal = Shard::at(uv, 30, 23);
    let nearness = 1.0 - smoothstep(0.0, 0.02 + 0.1 * richness, vein.border);
    let glint = f32::from(u8::from(crystal.random(0) < nearness * richness))
        * smoothstep(0.0, 0.15, crystal.border);
    let seam = (1.0 - smoothstep(0.0, 0.014, vein.border)) * (0.15 + richness) * 0.6;
    slate(uv).glowing(seam.max(glint * (0.45 + 0.55 * crystal.random(3))))
}

/// Loose boulders with light behind them, which tells that they will give way.
pub fn rubble(uv: Vec2) -> Texel {
    let stone = Shard::at(warped(uv, 10, 0.02), 6, 31);
    let bulge = smoothstep(0.0, 0.22, stone.border);
    let shade = (0.6 + 0.25 * stone.random(0) + 0.15 * cloud(uv, 20, 32)) * (0.35 + 0.65 * bulge);
    Texel::new(shade, bulge * 0.022 + stone.tilt() * 0.02 * bulge)
        .glowing(1.0 - smoothstep(0.0, 0.03, stone.border))
}

pub fn lava(uv: Vec2) -> Texel {
    let stirred = warped(warped(uv, 4, 0.12), 13, 0.025);
    let (raft, flake) = (Shard::at(stirred, 7, 41), Shard::at(stirred, 23, 44));
    let heat = smoothstep(0.3, 0.75, cloud(stirred, 3, 42));
    let crust = smoothstep(0.01, 0.05 + 0.45 * heat * heat * heat, raft.border);
    let cracks = smoothstep(0.1, 0.0, flake.border) * (0.05 + 0.4 * heat * heat);
    let molten = (0.5 + 0.3 * heat + 0.3 * cloud(stirred, 24, 43)) * (1.0 - crust);
    Texel::new(0.4 + 0.3 * flake.random(0), crust * 0.008 + flake.tilt() * 0.004 * crust)
        .glowing(molten + (cracks + 0.12 * heat) * crust)
        .finished(0.7, heat * 0.7)
}

pub fn embers(uv: Vec2) -> Texel {
    let rock = basalt(uv);
    let heat = smoothstep(0.4, 0.8, cloud(uv, 3, 51));
    rock.glowing(smoothstep(0.009, 0.003, rock.height) * (0.4 + 0.6 * heat))
}

pub fn water(uv: Vec2) -> Texel {
    let (stirred, swell) = (warped(uv, 9, 0.07), cloud(uv, 6, 62));
    let caustic = |cells, seed| {
        smoothstep(0.09, 0.0, (smooth(stirred, IVec2::splat(cells), seed) - 0.5).abs()).powi(2)
    };
    Texel::new(0.35 + 0.25 * swell, smooth(stirred, IVec2::new(14, 30), 65) * 0.007 + swell * 0.02)
        .glowing(0.2 + 0.3 * swell + 0.3 * swell * (caustic(19, 61) + caustic(29, 64)))
        .finished(0.1, swell * 0.6)
}

/// It is drawn as the sky, so this shows only where it is a decal.
pub fn daylight(_: Vec2) -> Texel {
    Texel::new(1.0, 0.0).glowing(0.7)
}
