// Finishes the scene's light into pixels: bloom, the tone curve, and smoothing where there was no
// multisampling. It also shows a save's picture.

@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var second: texture_2d<f32>;
@group(1) @binding(2) var third: texture_2d<f32>;
@group(1) @binding(3) var fourth: texture_2d<f32>;
@group(1) @binding(4) var smoothing: sampler;

const BLOOM = 0.16;

struct Corner {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2f(vec2u(index & 2u, (index & 1u) * 2u));
    return Corner(vec4f((uv * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0), uv);
}

fn at(picture: texture_2d<f32>, uv: vec2f) -> vec3f {
    return textureSampleLevel(picture, smoothing, uv, 0.0).rgb;
}

// The mean of four points, `reach` texels off along the diagonals.
fn around(picture: texture_2d<f32>, uv: vec2f, reach: f32) -> vec3f {
    let step = reach / vec2f(textureDimensions(picture));
    let other = vec2f(step.x, -step.y);
    return (at(picture, uv + step) + at(picture, uv - step) + at(picture, uv + other) + at(picture, uv - other)) * 0.25;
}

// The texture is in sRGB only if the target is, so its values pass through as they are.
@fragment
fn copy(corner: Corner) -> @location(0) vec4f {
    return vec4f(at(source, corner.uv), 1.0);
}

// What is bright, at a quarter of the size.
@fragment
fn gather(corner: Corner) -> @location(0) vec4f {
    let light = around(source, corner.uv, 1.0);
    let peak = max(light.r, max(light.g, light.b));
    return vec4f(light * smoothstep(0.15, 1.4, peak), 1.0);
}

@fragment
fn halve(corner: Corner) -> @location(0) vec4f {
    return vec4f(at(source, corner.uv) * 0.2 + around(source, corner.uv, 1.3) * 0.8, 1.0);
}

@fragment
fn merge(corner: Corner) -> @location(0) vec4f {
    let near = around(source, corner.uv, 0.9) + around(second, corner.uv, 0.7);
    return vec4f(near + around(third, corner.uv, 0.7) + around(fourth, corner.uv, 0.7) * 1.3, 1.0);
}

fn brightness(uv: vec2f) -> f32 {
    let light = dot(at(source, uv), vec3f(0.3, 0.55, 0.15));
    return sqrt(light / (light + 0.3));
}

// Blurs along an edge, and not across it.
fn smoothed(uv: vec2f) -> vec3f {
    let texel = 1.0 / vec2f(textureDimensions(source));
    let corners = vec4f(
        brightness(uv - texel * 0.5), brightness(uv + texel * vec2f(0.5, -0.5)),
        brightness(uv + texel * vec2f(-0.5, 0.5)), brightness(uv + texel * 0.5),
    );
    let along = vec2f(dot(corners, vec4f(-1.0, -1.0, 1.0, 1.0)), dot(corners, vec4f(1.0, -1.0, 1.0, -1.0)));
    let reach = clamp(along / (min(abs(along.x), abs(along.y)) + 0.05), vec2f(-2.5), vec2f(2.5));
    let step = reach * texel * 0.3 * smoothstep(0.06, 0.16, length(along));
    return (at(source, uv + step) + at(source, uv - step)) * 0.5;
}

@fragment
fn finish(corner: Corner) -> @location(0) vec4f {
    var light: vec3f;
    if QUALITY == MEDIUM {
        light = smoothed(corner.uv);
    } else {
        light = at(source, corner.uv);
    }
    let from_middle = corner.uv - 0.5;
    let vignette = 1.0 - 0.75 * dot(from_middle, from_middle) * (1.0 - globals.fullbright);
    let colour = tone((light + at(second, corner.uv) * BLOOM) * vignette);
    // Half a step of noise, as the eye sees it, breaks up the bands of a dark gradient.
    let noise = fract(52.9829189 * fract(dot(corner.pixel.xy, vec2f(0.06711056, 0.00583715)))) - 0.5;
    return vec4f(encode(max(colour + noise * sqrt(colour) * 0.007, vec3f(0.0))), 1.0);
}
