// The outside: a low sun over a plain and three ranges of hills, with a gas giant above. It depends
// only on the direction of sight, so it lies far beyond any face that shows it.

const SUN = vec3f(-0.55, 0.13, -0.825);
const GIANT = vec3f(0.42, 0.42, -0.804);

// The sine of the height of a range's ridge, in a direction round the horizon.
fn ridge(around: vec2f, range: f32) -> f32 {
    let point = vec3f(around * (4.0 + range * 2.0), range * 7.0);
    let peaks = 0.6 - abs(ripple(point)) + 0.22 * ripple(point * 3.7) + 0.07 * ripple(point * 13.0);
    return 0.075 - range * 0.05 + peaks * 0.075;
}

fn sky_towards(sight: vec3f) -> vec3f {
    let sunward = max(dot(sight, SUN), 0.0);
    let low = pow(1.0 - abs(sight.y), 4.0);
    let dusk = mix(vec3f(0.5, 0.3, 0.24), vec3f(1.5, 0.6, 0.16), sunward * sunward);
    var colour = mix(vec3f(0.1, 0.24, 0.48), dusk, low) + vec3f(9.0, 5.5, 2.5) * pow(sunward, 900.0);

    let across = (sight - GIANT * dot(sight, GIANT)) / 0.2;
    if dot(across, across) < 1.0 && dot(sight, GIANT) > 0.0 {
        let normal = across - GIANT * sqrt(1.0 - dot(across, across));
        let bands = 0.75 + 0.25 * sin(across.y * 14.0 + across.x * 4.0 + ripple(across * 5.0));
        colour += vec3f(0.6, 0.42, 0.28) * bands * smoothstep(-0.75, 0.6, dot(normal, SUN));
    }
    let overhead = sight.xz / (abs(sight.y) + 0.18);
    let cloud = ripple(vec3f(overhead * vec2f(1.5, 3.4), globals.seconds * 0.02)) + 0.4 * ripple(vec3f(overhead * 8.0, 3.0));
    colour = mix(colour, dusk * 0.7 + 0.22, smoothstep(0.1, 1.0, cloud) * 0.7);

    let around = normalize(sight.xz + 1e-5);
    let grain = 1.0 + 0.2 * ripple(vec3f(overhead * 9.0, sight.y * 70.0));
    for (var range = 0.0; range < 3.0; range += 1.0) {
        let below = ridge(around, range) - sight.y;
        let mist = (0.42 - range * 0.17) * (1.0 + min(below * 5.0, 0.6));
        colour = mix(colour, mix(vec3f(0.05, 0.04, 0.05) * grain, dusk * 0.6, mist), smoothstep(0.0, 0.003, below));
    }
    return colour;
}

@fragment
fn sky(wall: Wall) -> @location(0) vec4f {
    if !is_there(wall) {
        discard;
    }
    return vec4f(expose(sky_towards(normalize(wall.offset_drift.xyz))), 1.0);
}

struct Backdrop {
    @builtin(position) pixel: vec4f,
    @location(0) sight: vec3f,
}

// One triangle over the whole screen, behind everything.
@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> Backdrop {
    let point = vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0;
    let rows = transpose(globals.projection);
    let sight = rows[0] * point.x / dot(rows[0], rows[0]) + rows[1] * point.y / dot(rows[1], rows[1]) + rows[2];
    return Backdrop(vec4f(point, 0.0, 1.0), sight);
}

@fragment
fn backdrop(far: Backdrop) -> @location(0) vec4f {
    return vec4f(expose(sky_towards(normalize(far.sight)) * 0.6), 1.0);
}
