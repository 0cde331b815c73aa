// Descent's own models and sprites. A vertex is blended between its places in four poses.

const ENGINE = 2.0;

// As in `PosedVertex`.
struct PosedVertex {
    @location(0) rest_u: vec4f,
    @location(1) alert_v: vec4f,
    @location(2) firing_tile: vec4f,
    @location(3) flinch_frames: vec4f,
    @location(4) middle_rate: vec4f,
    @location(5) colour_glow: vec4f,
}

struct Plate {
    @builtin(position) pixel: vec4f,
    @location(0) offset: vec3f,
    @location(1) uv: vec2f,
    // With how much of it is at full brightness.
    @location(2) @interpolate(flat) colour_unlit: vec4f,
    @location(3) @interpolate(flat) light_flash: vec4f,
    @location(4) @interpolate(flat) to_light_damage: vec4f,
    @location(5) @interpolate(flat) clip_lights_tile: vec3u,
}

@vertex
fn posed_vertex(vertex: PosedVertex, instance: Instance) -> Plate {
    let roused = instance.to_light_roused.w * 2.0;
    var point = mix(vertex.rest_u.xyz, vertex.alert_v.xyz, min(roused, 1.0));
    point = mix(point, vertex.firing_tile.xyz, max(roused - 1.0, 0.0));
    point = mix(point, vertex.flinch_frames.xyz, instance.light_flash.w);

    // In a wreck, each part tumbles away from the middle, and burns up.
    let burst = instance.position_burst.w;
    let middle = vertex.middle_rate.xyz;
    let whim = sin(middle.yzx * 37.0 + middle.zxy * 91.0 + 1.0);
    let tumble = vec4f(normalize(whim + 0.01) * sin(burst * 4.5), cos(burst * 4.5));
    let left = 1.0 - burst;
    let part = rotate(tumble, point - middle) * (1.0 - smoothstep(0.3, 1.0, burst));
    point = middle + (middle * 3.2 + whim * 1.3) * (1.0 - left * left * left) + part;

    var plate: Plate;
    plate.offset = instance.position_burst.xyz - globals.eye + rotate(instance.orientation, point * instance.scale_damage.xyz);
    plate.pixel = project(plate.offset);
    plate.uv = vec2f(vertex.rest_u.w, vertex.alert_v.w);
    let glow = vertex.colour_glow.w;
    plate.colour_unlit = vec4f(vertex.colour_glow.rgb, select(glow, 0.4 + 0.6 * min(roused, 1.0), glow == ENGINE));
    plate.light_flash = vec4f(instance.light_flash.rgb * globals.lamplight, instance.light_flash.w);
    plate.to_light_damage = vec4f(instance.to_light_roused.xyz, instance.scale_damage.w);
    let frame = u32(max(instance.eye_phase.w, 0.0) * vertex.middle_rate.w) % u32(vertex.flinch_frames.w);
    plate.clip_lights_tile = vec3u(instance.clip_lights_tint.xy, u32(vertex.firing_tile.w) + frame);
    return plate;
}

@fragment
fn posed(plate: Plate) -> @location(0) vec4f {
    let tile = plate.clip_lights_tile.z;
    let texel = select(tile_at(tile, plate.uv, footprint(plate.uv)), vec4f(plate.colour_unlit.rgb, 1.0), tile == 0u);
    let picture = texel.rgb / max(texel.a, 0.01);
    let distance = length(plate.offset);
    let to_eye = plate.offset / -distance;
    let facet = normalize(cross(dpdy(plate.offset), dpdx(plate.offset)));
    let normal = select(facet, -facet, dot(facet, to_eye) < 0.0);
    let facing = dot(normal, to_eye);

    // As ours do, it has a light of its own from over the viewer's shoulder.
    let baked = plate.light_flash.rgb * (0.55 + 0.45 * dot(normal, plate.to_light_damage.xyz));
    let own = 0.06 + 0.22 * facing + 0.2 * max(dot(normal, globals.up), 0.0);
    let moving = moving_light(plate.clip_lights_tile.y, Spot(plate.offset, normal, to_eye, 1.0)).diffuse;
    let light = (baked + own + moving * 0.55) * PICTURE_GAIN * (1.0 - 0.45 * plate.to_light_damage.w);
    let seen = picture * picture * mix(light, vec3f(1.1), plate.colour_unlit.w);
    let flash = vec3f(1.0, 0.55, 0.25) * plate.light_flash.w * (0.08 + picture * 0.5);
    let colour = expose(mix(globals.haze, seen, clearness(distance)) + flash);
    if texel.a < 0.45 || !in_windows(plate.clip_lights_tile.x, plate.pixel.xy) {
        discard;
    }
    return vec4f(colour, 1.0);
}
