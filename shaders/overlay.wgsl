// The HUD and the menus: lines with round ends, rectangles and glyphs.

@group(1) @binding(0) var atlas: texture_2d<f32>;

// A radius of -1 stands for a rectangle, and this one for a glyph.
const GLYPH = -2.0;

struct Instance {
    @location(0) ends: vec4f,
    @location(1) radius: f32,
    @location(2) colour: vec4f,
    @location(3) texel: vec2f,
}

struct Stroke {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat) ends: vec4f,
    @location(1) @interpolate(flat) radius: f32,
    @location(2) @interpolate(flat) colour: vec4f,
    @location(3) @interpolate(flat) texel: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Stroke {
    let corner = (0x320210u >> (index * 4u)) & 3u;
    let far = vec2<bool>(corner == 1u || corner == 2u, corner >= 2u);
    let start = instance.ends.xy;
    let end = instance.ends.zw;
    var pixel = select(start, end, far);
    if instance.radius >= 0.0 {
        let along = normalize(end - start + vec2f(1e-3, 0.0)) * (instance.radius + 1.0);
        let signs = select(vec2f(-1.0), vec2f(1.0), far);
        pixel = select(start, end, far.x) + along * signs.x + vec2f(-along.y, along.x) * signs.y;
    }
    let position = vec4f((pixel / globals.window * 2.0 - 1.0) * vec2f(1.0, -1.0), 1.0, 1.0);
    return Stroke(position, instance.ends, instance.radius, instance.colour, instance.texel);
}

@fragment
fn fragment(stroke: Stroke) -> @location(0) vec4f {
    let offset = stroke.pixel.xy - stroke.ends.xy;
    let line = stroke.ends.zw - stroke.ends.xy;
    let distance = length(offset - line * clamp(dot(offset, line) / (dot(line, line) + 1e-6), 0.0, 1.0));
    var cover = select(clamp(stroke.radius + 0.5 - distance, 0.0, 1.0), 1.0, stroke.radius < 0.0);
    if stroke.radius == GLYPH {
        cover = textureLoad(atlas, vec2i(stroke.texel + offset), 0).r;
    }
    let alpha = stroke.colour.a * cover;
    return vec4f(encode(stroke.colour.rgb) * alpha, alpha);
}
