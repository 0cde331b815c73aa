// Robots, ships, pickups and props: meshes of worn metal and stone, one instance for each in view.

// The last layer of `Finish` that has a sheen, and the one that an instance may have its own for.
const LAST_METAL = 1u;
const STONE = 2u;

struct Vertex {
    // With the texture's layer, 8 if it is tinted, and as a fraction how far it is between the probes.
    @location(0) position_code: vec4f,
    @location(1) normal_exposure: vec4f,
    @location(2) colour_glow: vec4f,
    // How far it is from each of its triangle's edges.
    @location(3) edges_u: vec4f,
    @location(4) tangent_v: vec4f,
    // A moving part turns about an axis through its pivot, by `motion`: a spin, a sway and its
    // phase, and a turn as the model is roused.
    @location(5) pivot: vec3f,
    @location(6) axis: vec3f,
    @location(7) motion: vec4f,
}

// As in `ModelInstance`.
struct Instance {
    @location(8) position_burst: vec4f,
    @location(9) orientation: vec4f,
    @location(10) scale_damage: vec4f,
    @location(11) light_flash: vec4f,
    @location(12) far_light_emphasis: vec4f,
    @location(13) eye_phase: vec4f,
    @location(14) to_light_roused: vec4f,
    @location(15) clip_lights_tint: vec3u,
}

// Lighting values use `centroid`, as those of `Wall` do.
struct Facet {
    @builtin(position) pixel: vec4f,
    @location(0) offset_u: vec4f,
    @location(1) edges_v: vec4f,
    @location(2) @interpolate(perspective, centroid) normal: vec3f,
    // The static light on it.
    @location(3) @interpolate(perspective, centroid) light: vec3f,
    // At low quality, the light that moves.
    @location(9) @interpolate(perspective, centroid) moving: vec3f,
    @location(4) @interpolate(flat) tangent_damage: vec4f,
    // With how much it is lit and outlined beyond what is there.
    @location(5) @interpolate(flat) colour_emphasis: vec4f,
    // With how much of the light comes from that one side.
    @location(6) @interpolate(flat) to_light: vec4f,
    @location(7) @interpolate(flat) glow_flash: vec4f,
    @location(8) @interpolate(flat) clip_lights_layer: vec3u,
    // The colour of its outline, which is partly its eye's.
    @location(10) @interpolate(flat) rim: vec3f,
}

struct Posed {
    // From the eye.
    offset: vec3f,
    // From the mesh's axes to the world's.
    turn: vec4f,
}

fn rotate(turn: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v);
}

fn pose(vertex: Vertex, instance: Instance) -> Posed {
    let phase = instance.eye_phase.w;
    var angle = vertex.motion.x * phase + vertex.motion.y * sin(phase * 2.6 + vertex.motion.z) + vertex.motion.w * instance.to_light_roused.w;
    var axis = vertex.axis;
    var pivot = vertex.pivot;
    var part = vertex.position_code.xyz - pivot;
    let burst = instance.position_burst.w;
    if burst > 0.0 {
        // Each part tumbles away from the middle, and burns up.
        let whim = sin(pivot.yzx * 37.0 + pivot.zxy * 91.0 + 1.0);
        let left = 1.0 - burst;
        axis = normalize(whim + 0.01);
        angle = burst * 9.0;
        pivot += (pivot * 3.2 + whim * 1.3) * (1.0 - left * left * left);
        part *= 1.0 - smoothstep(0.3, 1.0, burst);
    }
    let joint = vec4f(axis * sin(angle * 0.5), select(1.0, cos(angle * 0.5), dot(axis, axis) > 0.5));
    let whole = instance.orientation;
    let offset = rotate(whole, (pivot + rotate(joint, part)) * instance.scale_damage.xyz);
    let turn = vec4f(whole.w * joint.xyz + joint.w * whole.xyz + cross(whole.xyz, joint.xyz), whole.w * joint.w - dot(whole.xyz, joint.xyz));
    return Posed(instance.position_burst.xyz - globals.eye + offset, turn);
}

// From the headlight, for its shadow map.
@vertex
fn shadow_vertex(vertex: Vertex, instance: Instance) -> @builtin(position) vec4f {
    let view = globals.beam * (pose(vertex, instance).offset - globals.headlight);
    return vec4f(view.xy, BEAM_NEAR, view.z);
}

fn placed(vertex: Vertex, instance: Instance) -> Facet {
    let posed = pose(vertex, instance);
    let code = u32(vertex.position_code.w);
    let stretch = instance.scale_damage.xyz / instance.scale_damage.y;
    let encoded = vec3f((vec3u(instance.clip_lights_tint.z) >> vec3u(0u, 8u, 16u)) & vec3u(255u)) / 255.0;
    let baked = mix(instance.light_flash.rgb, instance.far_light_emphasis.rgb, fract(vertex.position_code.w));
    let lost = lost_in_gloom(length(posed.offset), baked);
    let way = instance.to_light_roused.xyz + vec3f(0.002, 0.005, 0.001);

    let is_own_stone = (code & 7u) == STONE && instance.clip_lights_tint.z >> 24u != 0u;
    let coarseness = select(1.0, 0.3 * instance.scale_damage.y, is_own_stone);

    var facet: Facet;
    facet.pixel = project(posed.offset);
    facet.offset_u = vec4f(posed.offset, vertex.edges_u.w * length(vertex.tangent_v.xyz * stretch) * coarseness);
    facet.edges_v = vec4f(vertex.edges_u.xyz, vertex.tangent_v.w * coarseness);
    facet.normal = rotate(posed.turn, vertex.normal_exposure.xyz / stretch);
    facet.light = baked * vertex.normal_exposure.w * globals.lamplight * (1.0 - lost);
    facet.tangent_damage = vec4f(rotate(posed.turn, vertex.tangent_v.xyz), instance.scale_damage.w);
    facet.colour_emphasis = vec4f(
        vertex.colour_glow.rgb * select(vec3f(1.0), encoded * encoded, code >= 8u),
        max(instance.far_light_emphasis.w * vertex.normal_exposure.w * (1.0 - lost), globals.fullbright),
    );
    facet.rim = (vec3f(0.1, 0.14, 0.2) + min(instance.eye_phase.rgb, vec3f(1.0)) * 0.14) * facet.colour_emphasis.w * facet.colour_emphasis.w * (1.0 - globals.fullbright);
    facet.to_light = vec4f(normalize(way), length(way));
    facet.glow_flash = vec4f(instance.eye_phase.rgb * vertex.colour_glow.w * 0.8 + DARKNESS * lost, instance.light_flash.w);
    facet.clip_lights_layer = vec3u(instance.clip_lights_tint.xy, select(code & 7u, instance.clip_lights_tint.z >> 24u, is_own_stone));
    if QUALITY <= LOW {
        facet.moving = moving_light(instance.clip_lights_tint.y, Spot(posed.offset, normalize(facet.normal), -normalize(posed.offset), 1.0)).diffuse;
    }
    return facet;
}

@vertex
fn vertex(vertex: Vertex, instance: Instance) -> Facet {
    return placed(vertex, instance);
}

fn key_light(facet: Facet, normal: vec3f) -> vec3f {
    return facet.light * max(dot(normal, facet.to_light.xyz) * 0.85 + 0.15, 0.0) * facet.to_light.w * 1.1;
}

fn fill_light(facet: Facet, normal: vec3f) -> vec3f {
    return facet.light * (0.42 - 0.3 * facet.to_light.w) * (1.0 + 0.35 * normal.y);
}

// What moves has a light of its own, from over the viewer's shoulder.
fn emphasis_light(facet: Facet, normal: vec3f, facing: f32) -> vec3f {
    return vec3f(1.0, 0.96, 0.9) * max(0.2 * facing + 0.5 * dot(normal, globals.up), 0.0) * facet.colour_emphasis.w;
}

fn shade(facet: Facet) -> vec4f {
    let uv = vec2f(facet.offset_u.w, facet.edges_v.w);
    let layer = facet.clip_lights_layer.z;
    var texel = textureSample(surfaces, tiling, uv, layer);
    if QUALITY > LOW {
        // Close to, it has a finer grain, and grime.
        let fine = textureSample(surfaces, tiling, uv * 3.3, select(layer, GRIT, layer <= LAST_METAL));
        texel = vec4f(texel.x * (0.5 + 0.72 * fine.x), texel.y, texel.zw + (fine.zw - 0.5) * 0.3);
    }
    let pixel = length(fwidth(uv)) * 2.5;
    // Paint wears through to rust, and along a plate's rim to bright metal.
    let from_edge = min(facet.edges_v.x, min(facet.edges_v.y, facet.edges_v.z));
    let rim = (1.0 - smoothstep(0.004, 0.018 + pixel, from_edge + (texel.x - 0.7) * 0.05)) * 0.03 / (0.03 + pixel);
    var colour = mix(facet.colour_emphasis.rgb, vec3f(0.13, 0.065, 0.035), texel.y * select(0.0, 0.75, layer <= LAST_METAL)) * texel.x * texel.x;
    colour = mix(colour, vec3f(0.16) + facet.colour_emphasis.rgb * 0.3, rim * 0.75);
    // Crystal glows through its flaws and along its edges.
    var glow = facet.glow_flash.rgb * select(1.0, 0.1 + 3.5 * texel.x * texel.x * texel.x * texel.x + 2.0 * rim, layer == STONE);
    let damage = facet.tangent_damage.w;
    // Damage chars it, and makes its seams and chips glow.
    colour *= 1.0 - 0.75 * damage;
    glow += vec3f(1.3, 0.2, 0.02) * max(damage * (texel.y + 0.75 - texel.x + rim * 0.5) - 0.15, 0.0);

    let offset = facet.offset_u.xyz;
    let distance = length(offset);
    let slope = texel.zw * 2.0 - 1.0;
    let tangent = facet.tangent_damage.xyz;
    let bare = normalize(facet.normal);
    let normal = normalize(bare + tangent * slope.x + cross(bare, tangent) * slope.y);
    let spot = Spot(offset, normal, offset / -distance, select(0.85, 0.5 + 0.3 * texel.y, layer <= LAST_METAL));
    var moving = Lit(facet.moving, vec3f(0.0));
    if QUALITY > LOW {
        moving = moving_light(facet.clip_lights_layer.y, spot);
    }
    let facing = max(dot(normal, spot.to_eye), 0.0);
    let key = key_light(facet, normal);
    let fill = fill_light(facet, normal);
    let overhead = dot(normal, globals.up);
    let grazing = (1.0 - facing) * (1.0 - facing);
    let own = emphasis_light(facet, normal, facing);
    // It also has a cold one from behind.
    let outline = facet.rim * max(0.5 + overhead * 0.5, 0.0) * (grazing * grazing * 0.7 + rim * (0.25 + grazing));
    var seen = colour * (key + fill + own + moving.diffuse * 0.55 + own_light(facing, distance)) + outline;
    if QUALITY > LOW {
        let sheen = select(vec3f(0.008), 0.012 + colour * 0.2, layer <= LAST_METAL);
        seen += (key * glint(spot, facet.to_light.xyz) + moving.glint * 0.5 + own * grazing) * sheen;
    }
    let flash = vec3f(1.0, 0.55, 0.25) * facet.glow_flash.w * (colour * 0.8 + 0.25 * grazing + 0.5 * rim);
    let hazed = mix(globals.haze + facet.light * HAZE_LIGHT, seen, clearness(distance));
    return vec4f(expose(hazed + glow * (0.5 + 0.7 * facing) + flash), 1.0);
}

// With no discard, the GPU can test depth before it shades.
@fragment
fn whole(facet: Facet) -> @location(0) vec4f {
    return shade(facet);
}

@fragment
fn clipped(facet: Facet) -> @location(0) vec4f {
    let colour = shade(facet);
    if !in_windows(facet.clip_lights_layer.x, facet.pixel.xy) {
        discard;
    }
    return colour;
}
