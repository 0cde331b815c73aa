// Rock, doors and decals. Each instance is one patch, whose corners come from a table on the GPU.
// A patch of rock is drawn as a grid, whose points bulge into the room and break it into facets.

@group(1) @binding(0) var patches: texture_2d<f32>;
// The baked light, and then the way that it comes from.
@group(1) @binding(1) var lightmap: texture_2d_array<f32>;
// Cover, roughness, height and stain.
@group(1) @binding(3) var finishes: texture_2d_array<f32>;
@group(1) @binding(5) var smoothing: sampler;

// The rows of a patch, as in `Patch`.
const PATCH_ROWS = 16u;
const CORNERS = 0u;
const BULGES = 4u;
const NORMAL = 8u;
const STAIN = 9u;
const TANGENT = 10u;
const COLOUR = 11u;
const GLOW = 12u;
const TILE = 13u;
const EXTENT = 14u;
const RELIEF = 15u;
// As in `PatchInstance`.
const DARKNESS_SHIFT = 8u;
const BRIGHTEST = 4.0;
const PARALLAX_STEPS = 10;
// How far from what casts it a shadow has faded out, in units.
const SHADOW_REACH = 34.0;

struct Instance {
    @location(0) number: u32,
    @location(1) clip: u32,
    // The lights, two lists of scorch marks, and the shadows' casters.
    @location(2) lists: vec4u,
    @location(3) openness: f32,
    @location(5) dimming: vec4f,
    @location(6) tiles: vec4u,
}

// With multisampling, a pixel's centre may lie outside the triangle. Lighting values use `centroid`, because
// extrapolating them gives negative or very bright light. Values whose derivatives are taken cannot use it.
struct Wall {
    @builtin(position) pixel: vec4f,
    // From the eye; and a slow variation over the mine, from -1 to 1, which hides the tiling.
    @location(0) offset_drift: vec4f,
    // The texture's coordinates, then the lightmap's.
    @location(1) uv: vec4f,
    // With how far it is from the edge of a patch of rock, where what glows in that fades out.
    @location(2) @interpolate(perspective, centroid) to_light_inside: vec4f,
    // The normal that the light was baked for, with the share of that light whose lamps are on.
    @location(3) @interpolate(perspective, centroid) normal_light: vec4f,
    @location(4) @interpolate(flat) tangent_gloss: vec4f,
    @location(5) @interpolate(flat) colour_flow: vec4f,
    // With 1 for a mapper's picture, whose texture is plain colour.
    @location(6) @interpolate(flat) glow_picture: vec4f,
    // With how much of it is metal. At low quality: the moving light, and how the newest scorch mark glows.
    @location(7) @interpolate(perspective, centroid) stain_metal: vec4f,
    // The texture's layer, the windows and the sector.
    @location(8) @interpolate(flat) numbers: vec3u,
    // At low quality it holds the bits of the first caster instead.
    @location(9) @interpolate(flat) lists: vec4u,
    // The u at which a door parts, how far each leaf has slid, and how the texture repeats: see `Patch`.
    // Then the depth of the texture's relief, or 0 for rock, which has real relief.
    @location(10) @interpolate(flat) parting: vec4f,
    // The lie of the rock's large forms, with how bright it is for standing out of them.
    @location(11) @interpolate(perspective, centroid) form_tone: vec4f,
    // Low quality has no loops, but two casters and two scorch marks: each an offset from the eye and
    // a radius. With these, it has all 15 values that WebGL2 passes on.
    @location(12) @interpolate(flat) second_caster: vec4f,
    @location(13) @interpolate(flat) first_scorch: vec4f,
    @location(14) @interpolate(flat) second_scorch: vec4f,
}

fn row(number: u32, index: u32) -> vec4f {
    return textureLoad(patches, table_cell(number * PATCH_ROWS + index), 0);
}

// Interpolates four rows over the triangles 0 1 2 and 0 2 3.
fn across(number: u32, first: u32, at: vec2f) -> vec4f {
    let high = max(at.x, at.y);
    let low = min(at.x, at.y);
    let side = row(number, first + select(3u, 1u, at.x >= at.y));
    return row(number, first) * (1.0 - high) + side * (high - low) + row(number, first + 2u) * low;
}

// From 0 to 1: great swells, cut into beds that lie nearly level.
fn rock_height(point: vec3f) -> f32 {
    let swell = ripple(point * 0.085);
    let bed = sin(point.y * 0.42 + swell * 2.6);
    return clamp(0.5 + 0.34 * swell + 0.26 * ripple(point * vec3f(0.21, 0.33, 0.21)) + 0.22 * bed, 0.0, 1.0);
}

// It depends only on the point and on what neighbouring patches share, so that they stay joined.
// It is never into the rock, where it would uncover what the portals have hidden.
fn bulged(point: vec3f, bulge: vec3f, height: f32) -> vec3f {
    let jitter = sin(point.yzx * 1.71 + point.zxy * 2.93) * length(bulge) * 0.45;
    let way = bulge * inverseSqrt(dot(bulge, bulge) + 1e-6);
    return point + bulge * height + (jitter - way * dot(jitter, way)) * (0.3 + 0.7 * height);
}

// A list's first two entries, which are its highest. The second is 0 if there is only one.
fn first_two(list: u32) -> vec2u {
    var pair = vec2u(0u);
    for (var place = 0u; place < 5u; place++) {
        let entry = (list >> (place * 6u)) & 63u;
        pair = select(pair, vec2u(entry, pair.x), entry != 0u);
    }
    return pair;
}

// A sphere as it is seen from the eye, or for entry 0 one that is far out of reach.
fn seen(sphere: vec4f, entry: u32) -> vec4f {
    return select(vec4f(1e5, 1e5, 1e5, 1.0), vec4f(sphere.xyz - globals.eye, sphere.w), entry != 0u);
}

// Does for one vertex what the better qualities do for each pixel.
fn look_up_lists(wall: ptr<function, Wall>, lists: vec4u) {
    let offset = (*wall).offset_drift.xyz;
    let moving = moving_light(lists.x, Spot(offset, normalize((*wall).form_tone.xyz), -normalize(offset), 1.0));
    let casters = first_two(lists.w);
    let marks = first_two(lists.y);
    let first = globals.scorches[max(marks.x, 1u) - 1u];
    let second = globals.scorches[max(marks.y, 1u) - 1u];
    (*wall).stain_metal = vec4f(moving.diffuse, max(first.colour.r, first.colour.g));
    (*wall).lists = bitcast<vec4u>(seen(globals.casters[max(casters.x, 1u) - 1u], casters.x));
    (*wall).second_caster = seen(globals.casters[max(casters.y, 1u) - 1u], casters.y);
    (*wall).first_scorch = seen(vec4f(first.position, first.range * first.soot + 0.01), marks.x);
    (*wall).second_scorch = seen(vec4f(second.position, second.range * second.soot + 0.01), marks.y);
}

// `grid` is the point on the patch, from 0 to 1 both ways, and 1 if it may bulge.
fn placed(grid: vec3f, instance: Instance) -> Wall {
    let number = instance.number;
    let position = across(number, CORNERS, grid.xy);
    let bulge = across(number, BULGES, grid.xy);
    let normal = row(number, NORMAL);
    let colour = row(number, COLOUR);
    let glow = row(number, GLOW);
    let tile = row(number, TILE);
    let extent = row(number, EXTENT);
    let relief = row(number, RELIEF);

    var point = position.xyz;
    var inside = 1.0;
    // As in `Patch::rounded_normal`.
    let rounded = normalize(bulge.xyz + normal.xyz * 0.6);
    var form = vec4f(rounded, 1.0);
    if grid.z > 0.5 {
        let inward = min(grid.xy, 1.0 - grid.xy);
        inside = min(min(inward.x, inward.y) * 6.0, 1.0);
        let swelling = max(relief.y * min(min(inward.x, inward.y) * 4.0, 1.0) - dot(bulge.xyz, normal.xyz), 0.0);
        let height = rock_height(point);
        let rise = vec3f(rock_height(point + vec3f(1.5, 0.0, 0.0)), rock_height(point + vec3f(0.0, 1.5, 0.0)), rock_height(point + vec3f(0.0, 0.0, 1.5))) - height;
        form = vec4f(rounded - (rise - rounded * dot(rise, rounded)) * 2.2, 0.45 + 0.9 * height);
        point = bulged(point, (bulge.xyz + normal.xyz * swelling * step(0.01, min(inward.x, inward.y) * relief.y)) * globals.bulge, clamp(height + 0.25 * sin(dot(point, vec3f(1.7, 2.9, 2.3))), 0.0, 1.0));
    }

    var wall: Wall;
    wall.offset_drift = vec4f(point - globals.eye, ripple(position.xyz * 0.06));
    // A decal is drawn a little nearer along the same line of sight.
    wall.pixel = project(wall.offset_drift.xyz * (1.0 - glow.w * 0.001));
    let uv = vec2f(position.w, bulge.w - fract(colour.w * globals.seconds));
    wall.uv = vec4f(uv, mix(tile.xy, tile.zw, grid.xy) / vec2f(textureDimensions(lightmap)));
    wall.to_light_inside = vec4f(textureSampleLevel(lightmap, smoothing, wall.uv.zw, 1, 0.0).xyz * 2.0 - 1.0, inside);
    let dimming = mix(instance.dimming.xw, instance.dimming.yz, grid.x);
    wall.normal_light = vec4f(rounded, 1.0 - mix(dimming.x, dimming.y, grid.y));
    wall.form_tone = form;
    wall.tangent_gloss = row(number, TANGENT);
    wall.colour_flow = colour;
    wall.glow_picture = vec4f(glow.rgb * (1.0 - f32(instance.tiles.w >> DARKNESS_SHIFT) / 255.0), relief.z);
    wall.stain_metal = row(number, STAIN);
    wall.numbers = vec3u(u32(normal.w), instance.clip, u32(extent.w));
    wall.lists = instance.lists;
    wall.parting = vec4f(extent.x + extent.y * 0.5, extent.y * 0.5 * instance.openness, extent.z, relief.x);
    if QUALITY <= LOW {
        look_up_lists(&wall, instance.lists);
    }
    return wall;
}

@vertex
fn vertex(@location(4) grid: vec3f, instance: Instance) -> Wall {
    return placed(grid, instance);
}

// Where the line of sight meets the texture's relief.
fn parallax(wall: Wall, uv: vec2f) -> vec2f {
    let level = max(0.0, log2(max(length(dpdx(uv)), length(dpdy(uv))) * f32(textureDimensions(finishes).x)));
    let sight = normalize(wall.offset_drift.xyz);
    let normal = wall.normal_light.xyz;
    let along = vec2f(dot(sight, wall.tangent_gloss.xyz), dot(sight, cross(normal, wall.tangent_gloss.xyz)));
    let reach = along / (0.25 - min(dot(sight, normal), 0.0)) * wall.parting.w * (1.0 - smoothstep(2.5, 4.5, level));
    var depth = 0.0;
    var above = 1.0 - textureSampleLevel(finishes, tiling, uv, wall.numbers.x, level).z;
    for (var step = 1; step <= PARALLAX_STEPS && above > 0.0 && dot(reach, reach) > 0.0; step++) {
        let next = f32(step) / f32(PARALLAX_STEPS);
        let gap = 1.0 - textureSampleLevel(finishes, tiling, uv + reach * next, wall.numbers.x, level).z - next;
        depth = mix(depth, next, min(above / max(above - gap, 1e-4), 1.0));
        above = gap;
    }
    return uv + reach * depth;
}

struct Material {
    colour: vec3f,
    glow: vec3f,
    slope: vec2f,
    roughness: f32,
}

fn material(wall: Wall, uv: vec2f, texel: vec4f) -> Material {
    let drift = wall.offset_drift.w;
    let repeats = floor(wall.parting.z);
    var shade = texel.x * texel.x * (1.0 + 0.22 * drift * repeats) * wall.form_tone.w;
    var glow = texel.y * texel.y;
    var slope = texel.zw * 2.0 - 1.0;
    var colour = wall.colour_flow.rgb;
    var roughness = 1.0 - 0.62 * wall.tangent_gloss.w;
    let is_natural = f32(wall.parting.w == 0.0) * repeats;
    if QUALITY > LOW {
        // The same texture again, larger and askew, never falls on itself in the same way twice.
        let place = globals.eye + wall.offset_drift.xyz;
        let broad_uv = vec2f(dot(place, vec3f(0.0071, 0.0023, -0.0049)), dot(place, vec3f(0.0031, 0.0083, 0.0052)))
            + wall.colour_flow.w * globals.seconds * vec2f(0.45, 0.2);
        let broad = textureSample(finishes, tiling, broad_uv, wall.numbers.x).w;
        let fine = textureSample(surfaces, tiling, uv * select(3.0, 5.0, is_natural > 0.5), select(GRIT, wall.numbers.x, is_natural > 0.5));
        let finish = textureSample(finishes, tiling, uv, wall.numbers.x);
        let stain = clamp(finish.w * (0.75 + 0.9 * drift) + (broad - 0.3) * 0.6 * is_natural, 0.0, 1.0);
        colour = mix(colour, wall.stain_metal.rgb, stain);
        roughness = clamp(roughness + (finish.y - 0.5) * 0.7 + stain * 0.3, 0.16, 1.0);
        let grain = f32(wall.colour_flow.w == 0.0);
        shade *= mix(1.0, 0.3 + fine.x, grain);
        slope += (fine.zw * 2.0 - 1.0) * 0.45 * grain;
        glow *= mix(1.0, 0.45 + 1.6 * broad, is_natural);
    }
    glow *= mix(1.0, clamp(0.85 + drift, 0.1, 1.4), is_natural);
    let is_picture = wall.glow_picture.w;
    let paint = colour * mix(vec3f(shade), texel.rgb * texel.rgb, is_picture);
    return Material(paint, wall.glow_picture.rgb * glow * wall.to_light_inside.w, slope * (1.0 - is_picture), roughness);
}

// `mark` is its offset from the eye, and its radius.
fn burn(mark: vec4f, glow: vec3f, soot: f32, offset: vec3f, grain: f32, surface: ptr<function, Material>) {
    let left = clamp(1.0 - length(mark.xyz - offset) / mark.w, 0.0, 1.0);
    (*surface).colour *= 1.0 - smoothstep(0.0, 0.55, left * (1.0 + 2.0 * grain)) * soot;
    (*surface).glow += glow * smoothstep(0.45, 1.0, left * (1.0 + 1.6 * grain));
}

fn scorch(list: u32, offset: vec3f, grain: f32, surface: ptr<function, Material>) {
    for (var rest = list; rest != 0u; rest >>= 6u) {
        let mark = globals.scorches[(rest & 63u) - 1u];
        burn(vec4f(mark.position - globals.eye, mark.range), mark.colour, mark.soot, offset, grain, surface);
    }
}

fn scorch_all(wall: Wall, grain: f32, surface: ptr<function, Material>) {
    let offset = wall.offset_drift.xyz;
    if QUALITY <= LOW {
        burn(wall.first_scorch, vec3f(1.0, 0.25, 0.03) * wall.stain_metal.w, 0.7, offset, grain, surface);
        burn(wall.second_scorch, vec3f(0.0), 0.7, offset, grain, surface);
    } else {
        scorch(wall.lists.y, offset, grain, surface);
        scorch(wall.lists.z, offset, grain, surface);
    }
}

// How much of the baked light gets past a sphere that stands for something that moves.
fn past(caster: vec4f, offset: vec3f, to_light: vec3f) -> f32 {
    let way = caster.xyz - offset;
    let along = max(dot(way, to_light), 0.0);
    let width = caster.w * 1.25 + along * 0.08;
    let cover = clamp(2.0 - 2.0 * (dot(way, way) - along * along) / (width * width), 0.0, 1.0);
    return 1.0 - 0.75 * cover * cover * clamp(2.0 - 2.0 * along / SHADOW_REACH, 0.0, 1.0);
}

fn unshaded(wall: Wall, to_light: vec3f) -> f32 {
    let offset = wall.offset_drift.xyz;
    if QUALITY <= LOW {
        return past(bitcast<vec4f>(wall.lists), offset, to_light) * past(wall.second_caster, offset, to_light);
    }
    var left = 1.0;
    for (var rest = wall.lists.w; rest != 0u; rest >>= 6u) {
        left *= past(globals.casters[(rest & 63u) - 1u] - vec4f(globals.eye, 0.0), offset, to_light);
    }
    return left;
}

fn shade(wall: Wall, uv: vec2f, texel: vec4f) -> vec4f {
    var surface = material(wall, uv, texel);
    let offset = wall.offset_drift.xyz;
    let facet = normalize(cross(dpdy(offset), dpdx(offset)));
    let distance = length(offset);
    let to_eye = offset / -distance;
    let tangent = wall.tangent_gloss.xyz;
    let slope = tangent * surface.slope.x + cross(wall.normal_light.xyz, tangent) * surface.slope.y;
    // Rock is shaded both by its large forms and by its facets, each of which has its own tone.
    let outward = select(facet, -facet, dot(facet, to_eye) < 0.0);
    let is_rock = wall.parting.w == 0.0;
    let tilt = select(vec3f(0.0), outward - wall.normal_light.xyz, is_rock);
    let normal = normalize(select(outward, wall.form_tone.xyz, is_rock) + tilt * 1.8 + slope * select(1.0, 0.8, is_rock));
    surface.colour *= 1.0 + clamp(dot(tilt, vec3f(0.8, 1.7, 0.6)), -0.35, 0.3);
    scorch_all(wall, surface.slope.x + surface.slope.y, &surface);

    let stored = textureSampleLevel(lightmap, smoothing, wall.uv.zw, 0, 0.0).rgb;
    let baked = stored * stored * BRIGHTEST * globals.lamplight * wall.normal_light.w;
    var way = wall.to_light_inside.xyz;
    if QUALITY > LOW {
        way = textureSampleLevel(lightmap, smoothing, wall.uv.zw, 1, 0.0).xyz * 2.0 - 1.0;
    }
    let to_light = normalize(way);
    // The lightmap holds the light on a smooth wall. Relief turns parts to it and parts away.
    let turned = (max(dot(normal, to_light), 0.0) + 0.1) / (max(dot(wall.normal_light.xyz, to_light), 0.25) + 0.1);
    let lost = lost_in_gloom(distance, baked);
    let lamplight = baked * clamp(turned, 0.3, 1.9) * (1.0 - lost) * unshaded(wall, to_light);

    let spot = Spot(offset, normal, to_eye, surface.roughness);
    let facing = max(dot(normal, to_eye), 0.0);
    var moving = Lit(wall.stain_metal.rgb * (0.7 + 0.5 * facing), vec3f(0.0));
    if QUALITY > LOW {
        moving = moving_light(wall.lists.x, spot);
    }
    let light = mix(lamplight + moving.diffuse + own_light(facing, distance), baked * 0.5 + 0.3 + 0.6 * facing, globals.fullbright);
    var colour = surface.colour * light + surface.glow + DARKNESS * lost;
    if QUALITY > LOW {
        let grazing = (1.0 - facing) * (1.0 - facing) * (1.0 - facing);
        let reflectance = mix(vec3f(0.012), surface.colour * 0.3, wall.stain_metal.w) * (1.0 + 2.0 * grazing);
        colour += (lamplight * glint(spot, to_light) * dot(way, way) + moving.glint) * reflectance * texel.x * (1.0 - globals.fullbright);
    }
    // The air before a lit wall is lit too.
    return vec4f(expose(mix(globals.haze + baked * HAZE_LIGHT * (1.0 - lost), colour, clearness(distance))), 1.0);
}

// A door's leaves carry their texture with them as they slide apart.
fn slid(wall: Wall) -> vec2f {
    return vec2f(wall.uv.x - sign(wall.uv.x - wall.parting.x) * wall.parting.y, wall.uv.y);
}

fn is_there(wall: Wall) -> bool {
    return abs(wall.uv.x - wall.parting.x) >= wall.parting.y && in_windows(wall.numbers.y, wall.pixel.xy);
}

fn is_covered(wall: Wall, uv: vec2f, cover: f32) -> bool {
    let on_texture = all(abs(uv - 0.5) < vec2f(0.501) + step(vec2f(0.9, 0.4), vec2f(wall.parting.z)) * 1e6);
    return cover >= 0.35 && on_texture && is_there(wall);
}

// With no discard, the GPU can test depth before it shades.
@fragment
fn solid(wall: Wall) -> @location(0) vec4f {
    var uv = wall.uv.xy;
    if QUALITY > LOW {
        // What flows is seen through ripples, or through the heat above it.
        let place = (globals.eye + wall.offset_drift.xyz) * 0.5;
        uv += sin(place.xz + place.yy + globals.seconds * vec2f(2.3, 1.9)) * min(wall.colour_flow.w, 0.0022);
    }
    if QUALITY == HIGH {
        uv = parallax(wall, uv);
    }
    return shade(wall, uv, textureSample(surfaces, tiling, uv, wall.numbers.x));
}

@fragment
fn masked(wall: Wall) -> @location(0) vec4f {
    let uv = slid(wall);
    let cover = textureSample(finishes, tiling, uv, wall.numbers.x).x;
    let colour = shade(wall, uv, textureSample(surfaces, tiling, uv, wall.numbers.x));
    if !is_covered(wall, uv, cover) {
        discard;
    }
    return colour;
}

@fragment
fn additive(wall: Wall) -> @location(0) vec4f {
    let uv = slid(wall);
    let drift = vec2f(sin(globals.seconds * 0.7) * 0.2, fract(globals.seconds * wall.colour_flow.w) * 2.0);
    let first = textureSample(surfaces, tiling, uv, wall.numbers.x).y;
    let second = textureSample(surfaces, tiling, uv + drift, wall.numbers.x).y;
    if !is_there(wall) {
        discard;
    }
    let glow = first * (0.4 * first + second);
    return vec4f(expose(wall.glow_picture.rgb * glow * clearness(length(wall.offset_drift.xyz))), 0.0);
}

@fragment
fn ids(wall: Wall) -> @location(0) vec4f {
    if !is_there(wall) {
        discard;
    }
    let id = vec3u(wall.numbers.z + 1u) >> vec3u(16u, 8u, 0u);
    return vec4f(vec3f(id & vec3u(255u)) / 255.0, 1.0);
}
