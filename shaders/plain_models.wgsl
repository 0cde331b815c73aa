// Models at plain quality: lit at the vertices, with bright rims in place of a texture.

struct PlainFacet {
    @builtin(position) pixel: vec4f,
    @location(0) colour: vec3f,
    // How far it is from each of its triangle's edges, in widths of a rim.
    @location(1) edges: vec3f,
    @location(2) @interpolate(flat) clip: u32,
}

@vertex
fn plain_vertex(vertex: Vertex, instance: Instance) -> PlainFacet {
    let facet = placed(vertex, instance);
    let offset = facet.offset_u.xyz;
    let distance = length(offset);
    let normal = normalize(facet.normal);
    let facing = max(dot(normal, offset) / -distance, 0.0);
    let grazing = (1.0 - facing) * (1.0 - facing);
    let damage = facet.tangent_damage.w;
    let paint = facet.colour_emphasis.rgb * 0.55 * (1.0 - 0.75 * damage);
    let light = key_light(facet, normal) + fill_light(facet, normal) + emphasis_light(facet, normal, facing);
    let seen = paint * (light + facet.moving * 0.55 + own_light(facing, distance)) + facet.rim * grazing * grazing * 0.5;
    let glow = facet.glow_flash.rgb + vec3f(1.3, 0.2, 0.02) * max(damage * 0.3 - 0.15, 0.0);
    let flash = vec3f(1.0, 0.55, 0.25) * facet.glow_flash.w * (paint * 0.8 + 0.25 * grazing);
    let hazed = mix(globals.haze + facet.light * HAZE_LIGHT, seen, clearness(distance));
    let colour = expose(hazed + glow * (0.5 + 0.7 * facing) + flash);
    return PlainFacet(facet.pixel, colour, facet.edges_v.xyz * 45.0, facet.clip_lights_layer.x);
}

fn plain_shade(facet: PlainFacet) -> vec4f {
    let from_edge = min(min(facet.edges.x, facet.edges.y), min(facet.edges.z, 1.0));
    return vec4f(facet.colour * (1.6 - 0.6 * from_edge), 1.0);
}

@fragment
fn plain_whole(facet: PlainFacet) -> @location(0) vec4f {
    return plain_shade(facet);
}

@fragment
fn plain_clipped(facet: PlainFacet) -> @location(0) vec4f {
    if !in_windows(facet.clip, facet.pixel.xy) {
        discard;
    }
    return plain_shade(facet);
}
