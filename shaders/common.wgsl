// What every shader shares. The renderer puts this in front of each of the others, after two
// constants: QUALITY, which is one of the four below, and ENCODE, which is true if the target does not
// encode sRGB by itself.
//
// No shader may branch on a global alone: lavapipe then compiles it anew in every frame.

const PLAIN = 0;
const LOW = 1;
const MEDIUM = 2;
const HIGH = 3;

// A light; or a scorch mark, whose colour is how it still glows.
struct Light {
    position: vec3f,
    range: f32,
    colour: vec3f,
    // How dark a scorch mark is.
    soot: f32,
}

struct Globals {
    // From an offset from the eye to (x * depth, y * depth, depth), for the screen point x, y.
    projection: mat3x3f,
    eye: vec3f,
    near: f32,
    size: vec2f,
    seconds: f32,
    // How far outside its window a pixel's centre may lie, on a screen 2 high.
    clip_margin: f32,
    // 1 from the bird's eye.
    fullbright: f32,
    // The share of its full height that rock bulges by.
    bulge: f32,
    // The target's size, where `size` is the scene's.
    window: vec2f,
    haze: vec3f,
    exposure: f32,
    // Multiplies the baked light.
    lamplight: f32,
    // 1 over the distance at which the dark hides half of what no lamp lights; 0 in most mines.
    gloom: f32,
    // 1 if Descent's pictures are blurred from close by, and 0 if they are crisp.
    smoothing: f32,
    // 1 where distance hides nothing.
    clarity: f32,
    // The viewer's own: its offset from the eye, its power, and its like of `projection`.
    headlight: vec3f,
    headlight_power: f32,
    beam: mat3x3f,
    // The way that the top of the picture lies.
    up: vec3f,
    lights: array<Light, 63>,
    scorches: array<Light, 63>,
    // Spheres that stand for what moves, and cast soft shadows.
    casters: array<vec4f, 63>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var clip_lines: texture_2d<f32>;

// Tables are textures, because WebGL2 has no storage buffers.
const TABLE_WIDTH = 2048u;

fn table_cell(index: u32) -> vec2u {
    return vec2u(index % TABLE_WIDTH, index / TABLE_WIDTH);
}

// Depth is near / distance: 1 at the near plane and 0 at infinity, where floats are densest.
fn project(offset: vec3f) -> vec4f {
    let view = globals.projection * offset;
    return vec4f(view.xy, globals.near, view.z);
}

// Whether a pixel lies in any window of the list that starts at `first`. 0 is no list.
fn in_windows(first: u32, pixel: vec2f) -> bool {
    let point = vec3f((pixel / globals.size * 2.0 - 1.0) * vec2f(1.0, -1.0), 1.0);
    var found = first == 0u;
    var index = first;
    var inside = true;
    while index != 0u {
        let line = textureLoad(clip_lines, table_cell(index), 0);
        inside = inside && dot(line.xyz, point) >= -globals.clip_margin;
        index += 1u;
        if line.w > 0.5 {
            found = inside;
            inside = true;
            if found || line.w > 1.5 {
                index = 0u;
            }
        }
    }
    return found;
}

// From -1 to 1, with features about 3 across. It never repeats.
fn ripple(point: vec3f) -> f32 {
    let bent = point + sin(point.yzx * 1.37 + point.zxy * 0.61) * 1.1;
    return dot(sin(bent), cos(bent.zxy * 1.13)) * 0.6;
}

// What the eye makes of no light at all. It is not black, so that a screen does not seem to be off.
const DARKNESS = vec3f(0.0042, 0.005, 0.0085);

// The share of something that is lost in the dark, by the baked light on it.
fn lost_in_gloom(distance: f32, baked: vec3f) -> f32 {
    let depth = distance * globals.gloom;
    return (1.0 - 1.0 / (1.0 + depth * depth * depth * depth)) * (1.0 - smoothstep(0.16, 0.5, max(baked.r, max(baked.g, baked.b))));
}

fn clearness(distance: f32) -> f32 {
    return max(1.0 / (1.0 + distance / 700.0 + distance * distance / 70000.0), globals.clarity);
}

fn encode(colour: vec3f) -> vec3f {
    if ENCODE && QUALITY == PLAIN {
        // Within two steps of 255, and with no `pow`.
        return max(sqrt(max(colour, vec3f(0.0))) * 1.22 - colour * 0.198 - 0.022, vec3f(0.0));
    }
    if ENCODE {
        return select(1.055 * pow(colour, vec3f(1.0 / 2.4)) - 0.055, colour * 12.92, colour < vec3f(0.0031308));
    }
    return colour;
}

// A film's curve: a soft toe, and a shoulder on which what is very bright also pales.
fn tone(light: vec3f) -> vec3f {
    let exposed = light * globals.exposure;
    let x = exposed + max(exposed.r + exposed.g + exposed.b - 1.5, 0.0) * 0.035;
    return min(x * (2.3 * x + 0.17) / (x * (2.25 * x + 0.88) + 0.16), vec3f(1.0));
}

// What the scene's shaders write. At low quality that is the finished pixel; otherwise it is light,
// which `post.wgsl` finishes.
fn expose(light: vec3f) -> vec3f {
    if QUALITY <= LOW {
        return encode(tone(light));
    }
    return clamp(light, vec3f(0.0), vec3f(24.0));
}
