// What walls and models share: the level's textures, and the light that moves.

// Shade, glow, and the normal's u and v.
@group(1) @binding(2) var surfaces: texture_2d_array<f32>;
@group(1) @binding(4) var tiling: sampler;
@group(1) @binding(6) var shadow_map: texture_depth_2d;
@group(1) @binding(7) var shadow_test: sampler_comparison;

// The layer of `Finish::Grit`.
const GRIT = 5u;
// The headlight's near plane, in units.
const BEAM_NEAR = 1.0;
// How much of the light on a surface also lights the air before it.
const HAZE_LIGHT = 0.018;

// A point that is being lit.
struct Spot {
    offset: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    // From 0, polished, to 1.
    roughness: f32,
}

struct Lit {
    diffuse: vec3f,
    glint: vec3f,
}

// The GGX distribution, scaled so that a rough surface gives about 1.
fn glint(spot: Spot, to_light: vec3f) -> f32 {
    let aligned = max(dot(spot.normal, normalize(to_light + spot.to_eye)), 0.0);
    let width = spot.roughness * spot.roughness * spot.roughness * spot.roughness + 0.002;
    let spread = aligned * aligned * (width - 1.0) + 1.0;
    return width / (spread * spread);
}

// How much of the headlight gets past the robots and props.
fn unshadowed(view: vec3f) -> f32 {
    let uv = view.xy / view.z * vec2f(0.5, -0.5) + 0.5;
    let depth = BEAM_NEAR / (view.z * 0.985 - 0.3);
    let step = vec2f(0.0012, -0.0012);
    let taps = vec4f(
        textureSampleCompareLevel(shadow_map, shadow_test, uv + step.xx, depth),
        textureSampleCompareLevel(shadow_map, shadow_test, uv + step.xy, depth),
        textureSampleCompareLevel(shadow_map, shadow_test, uv + step.yx, depth),
        textureSampleCompareLevel(shadow_map, shadow_test, uv + step.yy, depth),
    );
    return dot(taps, vec4f(0.25));
}

// It is so near the eye that it lights only what the eye sees, and so never shines through rock.
fn headlight(spot: Spot) -> vec3f {
    let along = spot.offset - globals.headlight;
    let view = globals.beam * along;
    let cone = max(1.0 - dot(view.xy, view.xy) / (view.z * view.z), 0.0) * step(2.0, view.z);
    var light = cone * (0.35 + cone * cone) * max(0.15 - 0.85 * dot(spot.normal, normalize(along)), 0.0) / (1.0 + view.z * view.z / 3600.0);
    light *= globals.headlight_power;
    if QUALITY == HIGH && light > 0.0 {
        light *= unshadowed(view);
    }
    return vec3f(0.9, 0.95, 1.0) * light;
}

// The ship's own faint lamp, which keeps what is near from being lost in black.
fn own_light(facing: f32, distance: f32) -> vec3f {
    return vec3f(0.075, 0.09, 0.115) * (0.1 + facing * facing) / (1.0 + distance * distance / 2500.0);
}

// The light of the headlight, and of shots and blasts. `list` holds 1 + each light's number in six
// bits. At low quality it is found for each vertex: a software adapter is slow at a loop in each pixel.
fn moving_light(list: u32, spot: Spot) -> Lit {
    var lit = Lit(headlight(spot), vec3f(0.0));
    for (var rest = list; rest != 0u; rest >>= 6u) {
        let light = globals.lights[(rest & 63u) - 1u];
        let offset = light.position - globals.eye - spot.offset;
        let nearness = inverseSqrt(dot(offset, offset) + 0.001);
        let left = max(1.0 - 1.0 / (nearness * light.range), 0.0);
        let arriving = light.colour * left * left * clamp(dot(spot.normal, offset) * nearness * 0.92 + 0.08, 0.0, 1.0);
        lit.diffuse += arriving;
        if QUALITY > LOW {
            lit.glint += arriving * glint(spot, offset * nearness);
        }
    }
    return lit;
}
