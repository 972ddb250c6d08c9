// Put before every vertex shader: the camera, the lights and the fog.

uniform mat4 lens;  // Rotation and perspective. The eye is taken off first, for precision.
uniform vec3 eye;
uniform vec2 fog_range;
uniform vec4 lava;  // The middle of its front, and the strength of its glow.

vec4 projected(vec3 place) {
    return lens * vec4(place - eye, 1.0);
}

// The colour that a place fades to, and how far it has.
vec4 fog_at(vec3 place) {
    float amount = smoothstep(fog_range.x, fog_range.y, distance(place, eye));
    vec3 direction = normalize(place - eye);
    return vec4(sky_colour(direction) * far_land(direction.z), amount * (0.6 + 0.4 * amount));
}

float glow_at(vec3 place) {
    vec3 to_lava = lava.xyz - place;
    float falloff = 1.0 + dot(to_lava, to_lava) / 150.0;
    return lava.w / (falloff * falloff);
}

// Strong ambient light from the sky, a weak sun, and the lava as a point light.
vec3 light_on(vec3 place, vec3 normal) {
    vec3 ambient = mix(vec3(0.46, 0.44, 0.48), vec3(0.72, 0.75, 0.80), 0.5 + 0.5 * normal.z);
    float glow = glow_at(place) * (0.45 + 0.55 * max(dot(normal, normalize(lava.xyz - place)), 0.0));
    vec3 daylight = ambient + SUNLIGHT * max(dot(normal, SUN), 0.0);
    return daylight * (1.0 - 0.45 * min(glow, 1.0)) + LAVA_LIGHT * glow;
}

float highlight_on(vec3 place, vec3 normal) {
    return pow(max(dot(normal, normalize(SUN + normalize(eye - place))), 0.0), 24.0);
}
