// Walls and doors that show Descent's own pictures, under our light.
//
// They have no relief and no glow, so two of a `Wall`'s values hold other things: `glow_picture` the
// tiles and flags of `PatchInstance`, and `colour_flow` the overlay's turn, as the rows of a matrix.

const UNLIT_BASE = 4u;
const UNLIT_OVERLAY = 8u;
const SOLID_BASE = 16u;

@vertex
fn pictured_vertex(@location(4) grid: vec3f, instance: Instance) -> Wall {
    var wall = placed(vec3f(grid.xy, 0.0), instance);
    wall.uv += vec4f(fract(row(instance.number, STAIN).xy * globals.seconds), 0.0, 0.0);
    wall.glow_picture = vec4f(instance.tiles);
    let turns = instance.tiles.w & 3u;
    let turn = vec2f(f32(turns == 0u) - f32(turns == 2u), f32(turns == 1u) - f32(turns == 3u));
    wall.colour_flow = vec4f(turn.x, -turn.y, turn.y, turn.x);
    return wall;
}

struct Painted {
    // In sRGB.
    colour: vec3f,
    // How much of it is at full brightness, whatever the light.
    unlit: f32,
    cover: f32,
}

fn overlay_uv(wall: Wall, uv: vec2f) -> vec2f {
    return vec2f(dot(wall.colour_flow.xy, uv), dot(wall.colour_flow.zw, uv));
}

fn painted(wall: Wall, uv: vec2f) -> Painted {
    let tiles = vec4u(wall.glow_picture);
    let size = footprint(uv);
    let under = tile_at(tiles.x, uv, size);
    let over = tile_at(tiles.y, overlay_uv(wall, uv), Footprint(overlay_uv(wall, size.across), overlay_uv(wall, size.down)));
    let flags = vec3f((tiles.www & vec3u(UNLIT_BASE, UNLIT_OVERLAY, SOLID_BASE)) != vec3u(0u));
    let unlit = mix(flags.x, flags.y, over.a) * (1.0 - f32(tiles.w >> DARKNESS_SHIFT) / 255.0);
    return Painted(under.rgb * (1.0 - over.a) + over.rgb, unlit, mix(max(under.a, flags.z), 1.0, over.a));
}

// The same with its holes. Its cover is under a half where there is nothing to draw.
fn pierced(wall: Wall) -> Painted {
    let uv = slid(wall);
    var picture = painted(wall, uv);
    let cut = tile_at(u32(wall.glow_picture.z), overlay_uv(wall, uv), footprint(overlay_uv(wall, uv))).a;
    picture.colour /= max(picture.cover, 0.01);
    picture.cover *= (1.0 - cut) * f32(is_there(wall));
    return picture;
}

fn under_our_light(wall: Wall, picture: Painted) -> vec4f {
    let offset = wall.offset_drift.xyz;
    let distance = length(offset);
    let to_eye = offset / -distance;
    let normal = wall.normal_light.xyz;
    var surface = Material(picture.colour * picture.colour, vec3f(0.0), vec2f(0.0), 1.0);
    if QUALITY > PLAIN {
        scorch_all(wall, picture.colour.g - 0.35, &surface);
    }

    let stored = textureSampleLevel(lightmap, smoothing, wall.uv.zw, 0, 0.0).rgb;
    let baked = stored * stored * BRIGHTEST * globals.lamplight * wall.normal_light.w;
    let facing = max(dot(normal, to_eye), 0.0);
    var moving = wall.stain_metal.rgb;
    if QUALITY > LOW {
        moving = moving_light(wall.lists.x, Spot(offset, normal, to_eye, 1.0)).diffuse;
    }
    var lamplight = baked;
    if QUALITY > PLAIN {
        lamplight *= unshaded(wall, normalize(wall.to_light_inside.xyz));
    }
    let light = mix(lamplight + moving + own_light(facing, distance), baked * 0.5 + 0.3 + 0.4 * facing, globals.fullbright);
    let colour = surface.colour * mix(light * PICTURE_GAIN, vec3f(1.1), picture.unlit) + surface.glow;
    return vec4f(expose(mix(globals.haze + baked * HAZE_LIGHT, colour, clearness(distance))), 1.0);
}

@fragment
fn pictured_solid(wall: Wall) -> @location(0) vec4f {
    return under_our_light(wall, painted(wall, wall.uv.xy));
}

@fragment
fn pictured_masked(wall: Wall) -> @location(0) vec4f {
    let picture = pierced(wall);
    let colour = under_our_light(wall, picture);
    if picture.cover < 0.45 {
        discard;
    }
    return colour;
}

// The rest are for `Shading::Flat`, whose target does not encode.
@fragment
fn pictured_flat_solid(wall: Wall) -> @location(0) vec4f {
    return vec4f(painted(wall, wall.uv.xy).colour, 1.0);
}

@fragment
fn pictured_flat_masked(wall: Wall) -> @location(0) vec4f {
    let picture = pierced(wall);
    if picture.cover < 0.45 {
        discard;
    }
    return vec4f(picture.colour, 1.0);
}

// A surface of ours.
@fragment
fn flat_colour(wall: Wall) -> @location(0) vec4f {
    let uv = slid(wall);
    let texel = textureSample(surfaces, tiling, uv, wall.numbers.x);
    let cover = textureSample(finishes, tiling, uv, wall.numbers.x).x;
    let paint = mix(wall.colour_flow.rgb * texel.x * texel.x, texel.rgb * texel.rgb, wall.glow_picture.w);
    if !is_covered(wall, uv, cover) {
        discard;
    }
    return vec4f(encode(min(paint + wall.glow_picture.rgb * texel.y * texel.y, vec3f(1.0))), 1.0);
}
