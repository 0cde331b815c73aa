// Bolts, sparks, flames and smoke: glows along a line, added to the picture.

// As in `SpriteKind`.
const GLOW = 0u;
const RING = 1u;
const SMOKE = 3u;
const FIREBALL = 4u;
const SHAFT = 5u;

// The angle of each of a ring's twelve arcs.
const ARC = 0.52359878;

struct Instance {
    @location(0) start_radius: vec4f,
    @location(1) end_shape: vec4f,
    @location(2) colour: vec4f,
    @location(3) clip_kind: vec2u,
}

struct Glow {
    @builtin(position) pixel: vec4f,
    @location(0) offset: vec3f,
    @location(1) @interpolate(flat) start_radius: vec4f,
    @location(2) @interpolate(flat) end_shape: vec4f,
    @location(3) @interpolate(flat) colour: vec4f,
    @location(4) @interpolate(flat) clip_kind: vec2u,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Glow {
    let start = instance.start_radius.xyz - globals.eye;
    let end = instance.end_shape.xyz - globals.eye;
    let radius = instance.start_radius.w;
    let corner = (0x320210u >> (index * 4u)) & 3u;
    let at_end = corner == 1u || corner == 2u;

    // Each end is widened square to its own line of sight, so a bolt seen end-on is still round.
    let tip = select(start, end, at_end);
    let sight = normalize(tip);
    let side = normalize(cross(start + vec3f(0.0003, 0.0011, 0.0007) * length(start), end));
    let along = cross(side, sight) * select(-1.0, 1.0, at_end);
    // Drawn nearer than it is, a glow is not sliced by the wall that it lights.
    let nearer = 1.0 - min(radius * 0.6 / length(tip), 0.5);

    var glow: Glow;
    glow.offset = (tip + (along + side * select(-1.0, 1.0, corner >= 2u)) * radius) * nearer;
    glow.start_radius = vec4f(start, radius);
    glow.end_shape = vec4f(end, instance.end_shape.w);
    // What is about to pass through the eye fades, or it would fill the screen.
    glow.colour = instance.colour * clearness(length(end)) * smoothstep(0.5, 2.5, length(end) / radius);
    glow.clip_kind = instance.clip_kind;
    let kind = instance.clip_kind.y;
    if kind == RING {
        // An arc of a ring: the quad hugs its band.
        let angle = (instance.end_shape.w + select(0.0, 1.0, at_end)) * ARC;
        let reach = select(1.0 / cos(ARC * 0.5), 0.9, corner >= 2u) * radius;
        glow.offset = (tip + (cross(side, sight) * cos(angle) + side * sin(angle)) * reach) * nearer;
        glow.start_radius *= nearer;
    }
    let is_faded = dot(glow.colour, vec4f(1.0)) < 0.01 || (kind == SHAFT && QUALITY <= LOW);
    glow.pixel = select(project(glow.offset), vec4f(0.0, 0.0, -1.0, 1.0), is_faded);
    return glow;
}

// From -0.5 to 0.5.
fn billow(point: vec3f, shape: f32) -> f32 {
    let coarse = sin(point * 3.1 + shape * vec3f(1.0, 1.7, 2.3));
    let fine = sin(point.yzx * 7.3 + coarse * 1.9 + shape * 3.0);
    var sum = dot(coarse, vec3f(0.11)) + dot(fine, vec3f(0.07));
    if QUALITY > LOW {
        sum += dot(sin(point.zxy * 17.0 + fine * 2.2), vec3f(0.045));
    }
    return sum;
}

// Seen along a pixel's line of sight: from the nearest point of a sprite's line, in radii; and how far
// along the line that is.
fn from_line(glow: Glow, sight: vec3f) -> vec4f {
    let start = glow.start_radius.xyz - sight * dot(sight, glow.start_radius.xyz);
    let line = glow.end_shape.xyz - sight * dot(sight, glow.end_shape.xyz) - start;
    let along = clamp(-dot(start, line) / (dot(line, line) + 1e-6), 0.0, 1.0);
    return vec4f((start + line * along) / glow.start_radius.w, along);
}

// Glows, rings and shafts. They are drawn apart from the billows, because a software adapter works
// through every branch of a shader in every pixel.
fn smooth_light(glow: Glow) -> vec4f {
    let nearest = from_line(glow, normalize(glow.offset));
    let kind = glow.clip_kind.y;
    let on_ring = (glow.offset - glow.start_radius.xyz) / glow.start_radius.w;
    let left = max(1.0 - length(select(nearest.xyz, on_ring, kind == RING)), 0.0);
    let core = smoothstep(0.72, 1.0, left) * max(dot(glow.colour.rgb, vec3f(0.3)) - 0.25, 0.0);
    let ring = max(1.0 - abs(left - 0.05) / 0.035, 0.0);
    var light = select(glow.colour.rgb * ring * ring, glow.colour.rgb * left * left * left + core, kind == GLOW);
    if QUALITY > LOW {
        // A shaft widens from its lamp.
        let across = nearest.xyz / (0.4 + 0.6 * nearest.w);
        let rays = 1.0 + 0.3 * sin(dot(across, vec3f(9.0, 5.0, 7.0)) + globals.seconds * 0.4 + glow.end_shape.w);
        let shaft = smoothstep(0.0, 0.7, 1.0 - length(across)) * (1.0 - nearest.w) * (1.0 - nearest.w) * rays;
        light = select(light, glow.colour.rgb * shaft, kind == SHAFT);
    }
    return vec4f(expose(light), 0.0);
}

// Flames, smoke and fireballs, which are all round.
fn billowing_light(glow: Glow) -> vec4f {
    let sight = normalize(glow.offset);
    let nearest = (glow.start_radius.xyz - sight * dot(sight, glow.start_radius.xyz)) / glow.start_radius.w;
    let left = max(1.0 - length(nearest), 0.0);
    // The noise lies on a ball, and turns over as the shape grows.
    let puffs = billow(nearest * 1.5 - sight * sqrt(left * (2.0 - left)) * 0.8, glow.end_shape.w);
    let depth = left * (1.0 + 2.4 * puffs);
    let body = smoothstep(0.08, 0.55, depth);
    // A flame is hottest, and so yellowest, where it is thickest. Smoke is lit on its billows.
    let flame = vec3f(1.0, 0.3 + 0.9 * depth, 0.15 + depth * depth) * body * body * (0.4 + 1.3 * depth);
    let light = glow.colour.rgb * select(flame, vec3f(body * (0.6 + depth + 2.0 * abs(puffs))), glow.clip_kind.y == SMOKE);
    // A fireball's red is its heat. As that falls, soot closes over it from the rim and the creases.
    let heat = max(glow.colour.r * (0.45 + depth + 2.4 * min(abs(puffs), 0.25)) - 0.42, 0.0);
    let fire = vec3f(1.7 * heat, 0.45 * heat + 0.5 * heat * heat, 0.12 * heat * heat) * heat * 1.6 + 0.012;
    let is_fireball = glow.clip_kind.y == FIREBALL;
    let cover = glow.colour.a * body;
    return vec4f(expose(select(light, fire, is_fireball)) * select(1.0, cover, is_fireball), cover);
}

@fragment
fn glows(glow: Glow) -> @location(0) vec4f {
    return smooth_light(glow);
}

@fragment
fn billows(glow: Glow) -> @location(0) vec4f {
    return billowing_light(glow);
}

@fragment
fn clipped_glows(glow: Glow) -> @location(0) vec4f {
    return smooth_light(glow) * f32(in_windows(glow.clip_kind.x, glow.pixel.xy));
}

@fragment
fn clipped_billows(glow: Glow) -> @location(0) vec4f {
    return billowing_light(glow) * f32(in_windows(glow.clip_kind.x, glow.pixel.xy));
}
