//! What models are made of. In these, a texel's glow is how far its paint has worn through.

use glam::{IVec2, Vec2, vec2};
use strum::EnumIter;
use winze_world::math::smoothstep;

use super::Texel;
use super::noise::{cloud, hash, inside, repeat, smooth};
use super::rocks::slate;

/// Each is also the number of its layer among a level's textures, which `shaders/models.wgsl` knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Finish {
    Metal,
    Stripes,
    Stone,
    Timber,
    Cloth,
    /// Laid finely over whatever is seen from close by.
    Grit,
}

impl Finish {
    pub(super) fn pattern(self) -> fn(Vec2) -> Texel {
        match self {
            Self::Metal => metal,
            Self::Stripes => stripes,
            Self::Stone => slate,
            Self::Timber => timber,
            Self::Cloth => cloth,
            Self::Grit => grit,
        }
    }
}

/// Riveted plates of unlike sizes: scratched, dented, and chipped along their seams.
fn metal(uv: Vec2) -> Texel {
    let row = (uv.y * 3.0) as i32;
    let along = uv.x + hash(IVec2::new(0, row), 1);
    let from_seam =
        vec2((0.5 - repeat(along, 2.0).abs()) / 2.0, (0.5 - repeat(uv.y, 3.0).abs()) / 3.0);
    let seam = smoothstep(0.007, 0.002, from_seam.min_element());
    let rivet =
        smoothstep(0.009, 0.004, vec2(repeat(along, 14.0) / 14.0, from_seam.y - 0.025).length());
    let (blotch, grain) = (cloud(uv, 5, 2), cloud(uv, 28, 3));
    let lines = smooth(vec2(uv.x + uv.y, uv.x - uv.y), IVec2::new(7, 90), 4);
    let scratch = smoothstep(0.9, 0.97, lines) * smoothstep(0.45, 0.65, blotch);
    let near_seam = smoothstep(0.04, 0.0, from_seam.min_element());
    let chipped = smoothstep(0.66, 0.72, grain * 0.45 + (1.0 - blotch) * 0.55 + near_seam * 0.1);
    let streak = smoothstep(0.62, 0.95, smooth(uv, IVec2::new(40, 3), 18)) * (1.0 - blotch);
    let plate = hash(IVec2::new((along * 2.0) as i32 % 2, row), 5);
    let shade = (0.6 + 0.1 * plate + 0.22 * blotch + 0.2 * scratch) * (1.0 - 0.55 * seam);
    Texel::new(shade, rivet * 0.004 - seam * 0.003 + blotch * 0.006 - chipped * 0.0006)
        .glowing(chipped.max(streak))
}

/// Specks, pits and scratches.
fn grit(uv: Vec2) -> Texel {
    let (speck, dirt) = (smooth(uv, IVec2::splat(110), 13), cloud(uv, 7, 14));
    let pit = smoothstep(0.78, 0.86, smooth(uv, IVec2::splat(46), 15) * 0.75 + dirt * 0.3);
    let slanted = |slant: f32, seed| {
        smoothstep(0.93, 0.98, smooth(vec2(uv.x + uv.y * slant, uv.y), IVec2::new(120, 4), seed))
    };
    let scratch = slanted(1.0, 16).max(slanted(-2.0, 17));
    Texel::new(
        (0.58 + 0.12 * speck + 0.14 * dirt + 0.16 * scratch) * (1.0 - 0.12 * pit),
        speck * 0.0005 - pit * 0.0004,
    )
}

fn stripes(uv: Vec2) -> Texel {
    let texel = metal(uv);
    Texel { shade: texel.shade * (0.2 + 0.95 * inside(repeat(uv.x + uv.y, 5.0) * 0.1)), ..texel }
}

fn timber(uv: Vec2) -> Texel {
    let bent = uv + Vec2::Y * smooth(uv, IVec2::new(3, 5), 6) * 0.03;
    let (fibre, split) = (smooth(bent, IVec2::new(3, 70), 7), smooth(bent, IVec2::new(2, 23), 8));
    let crack = smoothstep(0.8, 0.9, split);
    Texel::new(
        (0.48 + 0.22 * fibre + 0.2 * cloud(uv, 4, 9)) * (1.0 - 0.55 * crack),
        fibre * 0.002 - crack * 0.004,
    )
}

/// Coarse weave, in folds.
fn cloth(uv: Vec2) -> Texel {
    let weave = (repeat(uv.x, 64.0) * repeat(uv.y, 64.0)).abs() * 4.0;
    let fold = smooth(uv + cloud(uv, 3, 10) * 0.2, IVec2::new(12, 4), 11);
    Texel::new(0.58 + 0.1 * weave + 0.2 * cloud(uv, 6, 12), fold * 0.03 + weave * 0.0008)
}
