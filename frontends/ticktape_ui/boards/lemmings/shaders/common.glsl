// Put before every shader. Lengths are metres: x across the track, y along it, z up.

const vec3 SUN = vec3(-0.46, 0.56, 0.69);
const vec3 SUNLIGHT = vec3(0.50, 0.44, 0.32);
const vec3 LAVA_LIGHT = vec3(1.0, 0.33, 0.07);

vec3 sky_colour(vec3 direction) {
    vec3 haze = mix(vec3(0.72, 0.85, 0.95), vec3(1.0, 0.94, 0.82),
                    smoothstep(0.25, 0.85, dot(direction, SUN)));
    vec3 clear = mix(haze, vec3(0.30, 0.56, 0.90), smoothstep(-0.06, 0.27, direction.z));
    vec3 smoke = mix(vec3(0.78, 0.33, 0.16), vec3(0.23, 0.16, 0.21),
                     smoothstep(-0.1, 0.35, direction.z));
    return mix(clear, smoke, smoothstep(0.0, 0.9, -direction.y));
}

// Land that is lost in fog still stands a little darker than the sky, except at the horizon.
vec3 far_land(float elevation) {
    return mix(vec3(1.0), vec3(0.72, 0.80, 0.84), smoothstep(-0.08, 0.07, elevation));
}
