// Descent's own pictures, which are tiles on the sheets of an atlas.

@group(1) @binding(8) var sheets: texture_2d_array<f32>;

// As in `assets/descent/atlas.rs`, in texels.
const TILE_SIDE = 64.0;
const TILE_MARGIN = 4.0;
const TILES_ACROSS = 8u;
const SHEET_SIDE = 576.0;
// Descent's pictures were painted for a screen that showed them at full brightness.
const PICTURE_GAIN = 1.9;

// How a picture's coordinates change from one pixel to the next, in texels.
struct Footprint {
    across: vec2f,
    down: vec2f,
}

fn footprint(uv: vec2f) -> Footprint {
    return Footprint(dpdx(uv) * TILE_SIDE, dpdy(uv) * TILE_SIDE);
}

// In sRGB, times its cover.
fn tile_at(tile: u32, uv: vec2f, size: Footprint) -> vec4f {
    let texel = fract(uv) * TILE_SIDE;
    // A crisp picture is blended only within a pixel of the edges between its texels.
    let edge = round(texel);
    let width = clamp(abs(size.across) + abs(size.down), vec2f(max(globals.smoothing, 0.001)), vec2f(1.0));
    let shown = edge + clamp((texel - edge) / width, vec2f(-0.5), vec2f(0.5));
    let cell = vec2f(vec2u(tile, tile / TILES_ACROSS) % TILES_ACROSS);
    let point = (cell * (TILE_SIDE + 2.0 * TILE_MARGIN) + TILE_MARGIN + shown) / SHEET_SIDE;
    let sheet = tile / (TILES_ACROSS * TILES_ACROSS);
    if QUALITY <= LOW {
        let longest = max(dot(size.across, size.across), dot(size.down, size.down));
        return textureSampleLevel(sheets, tiling, point, sheet, 0.5 * log2(longest + 1e-6) - 0.5);
    }
    // A wider footprint would reach into the next tile.
    let reach = vec2f(length(size.across), length(size.down));
    let scale = min(vec2f(1.0), 2.0 * TILE_MARGIN / (reach + 1e-6)) / SHEET_SIDE;
    return textureSampleGrad(sheets, tiling, point, sheet, size.across * scale.x, size.down * scale.y);
}
