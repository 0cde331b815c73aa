// Walls at plain quality. A software adapter pays for each texture that a pixel reads and each value
// that it is handed, so all the light is found at the vertices, and a pixel reads one texture.

struct PlainWall {
    @builtin(position) pixel: vec4f,
    // The texture's coordinates, and how its slopes turn it to the light.
    @location(0) uv_relief: vec4f,
    // The colour that a white texel has, and what the air adds.
    @location(1) lit: vec3f,
    @location(2) air: vec3f,
    @location(3) @interpolate(flat) glow_picture: vec4f,
    // The texture's layer, and the windows.
    @location(4) @interpolate(flat) numbers: vec2u,
    @location(5) @interpolate(flat) parting: vec3f,
}

@vertex
fn plain_vertex(@location(4) grid: vec3f, instance: Instance) -> PlainWall {
    let wall = placed(grid, instance);
    let offset = wall.offset_drift.xyz;
    let distance = length(offset);
    let normal = normalize(wall.form_tone.xyz);
    let facing = max(dot(normal, offset) / -distance, 0.0);

    let stored = textureSampleLevel(lightmap, smoothing, wall.uv.zw, 0, 0.0).rgb;
    let baked = stored * stored * BRIGHTEST * globals.lamplight * wall.normal_light.w;
    let to_light = normalize(wall.to_light_inside.xyz);
    let turned = (max(dot(normal, to_light), 0.0) + 0.1) / (max(dot(wall.normal_light.xyz, to_light), 0.25) + 0.1);
    let lost = lost_in_gloom(distance, baked);
    let lamplight = baked * clamp(turned, 0.3, 1.7) * (1.0 - lost) * 0.9;
    let moving = wall.stain_metal.rgb * (0.7 + 0.5 * facing);
    let light = mix(lamplight + moving + own_light(facing, distance), baked * 0.5 + 0.3 + 0.6 * facing, globals.fullbright);
    let clear = clearness(distance);
    let tangent = wall.tangent_gloss.xyz;
    let relief = vec2f(dot(tangent, to_light), dot(cross(wall.normal_light.xyz, tangent), to_light));

    var plain: PlainWall;
    plain.pixel = wall.pixel;
    plain.uv_relief = vec4f(wall.uv.xy, relief * 2.6 * (1.0 - wall.glow_picture.w));
    plain.lit = wall.colour_flow.rgb * wall.form_tone.w * (1.0 + 0.22 * wall.offset_drift.w * floor(wall.parting.z)) * light * clear;
    plain.air = mix(globals.haze + baked * HAZE_LIGHT * (1.0 - lost), DARKNESS * lost, clear);
    plain.glow_picture = vec4f(wall.glow_picture.rgb * select(1.0, 0.7, grid.z > 0.5) * clear, wall.glow_picture.w);
    plain.numbers = wall.numbers.xy;
    plain.parting = wall.parting.xyz;
    return plain;
}

fn plain_shade(wall: PlainWall, uv: vec2f) -> vec4f {
    let texel = textureSample(surfaces, tiling, uv, wall.numbers.x);
    let squared = texel.rgb * texel.rgb;
    let shade = squared.x * max(1.0 + dot(texel.zw - 0.5, wall.uv_relief.zw), 0.3);
    let paint = mix(vec3f(shade), squared, wall.glow_picture.w);
    return vec4f(expose(wall.lit * paint + wall.glow_picture.rgb * squared.y + wall.air), 1.0);
}

@fragment
fn plain_solid(wall: PlainWall) -> @location(0) vec4f {
    return plain_shade(wall, wall.uv_relief.xy);
}

@fragment
fn plain_masked(wall: PlainWall) -> @location(0) vec4f {
    var whole: Wall;
    whole.pixel = wall.pixel;
    whole.uv = wall.uv_relief;
    whole.numbers = vec3u(wall.numbers, 0u);
    whole.parting = vec4f(wall.parting, 0.0);
    let uv = slid(whole);
    let cover = textureSample(finishes, tiling, uv, wall.numbers.x).x;
    let colour = plain_shade(wall, uv);
    if !is_covered(whole, uv, cover) {
        discard;
    }
    return colour;
}
