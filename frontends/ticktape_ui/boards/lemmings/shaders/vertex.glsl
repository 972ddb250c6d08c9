// Put before every vertex shader: the camera, the lights and the fog.

uniform mat4 lens;  // Rotation and perspective. The eye is taken off first, for precision.

vec4 projected(vec3 place) {
    return lens * vec4(place - EYE, 1.0);
}

vec3 sky_colour(vec3 direction) {
    vec3 haze = mix(HAZE, SUN_HAZE, smoothstep(0.25, 0.85, dot(direction, SUN)));
    vec3 clear = mix(haze, ZENITH, smoothstep(-0.06, 0.24, direction.z));
    vec3 smoke = mix(vec3(0.78, 0.33, 0.16), vec3(0.23, 0.16, 0.21),
                     clamp(0.22 + 2.2 * direction.z, 0.0, 1.0));
    return mix(clear, smoke, smoothstep(0.0, 0.9, -direction.y));
}

// The colour that a place fades to, and how far it has.
vec4 fog_at(vec3 place) {
    float away = distance(place, EYE);
    float amount = smoothstep(FOG_RANGE.x, FOG_RANGE.y, away);
    vec3 direction = (place - EYE) / away;
    return vec4(sky_colour(direction) * far_land(direction.z), amount * (0.6 + 0.4 * amount));
}

// The front is a line of light across the valley.
float glow_at(vec3 place) {
    vec3 to_lava = (LAVA - place) * vec3(0.4, 1.0, 1.0);
    float falloff = 1.0 + dot(to_lava, to_lava) / 70.0;
    return LAVA_GLOW / (falloff * falloff);
}

// Strong ambient light from the sky, a weak sun, and the lava's glow from behind.
vec3 light_on(vec3 normal, float glow) {
    vec3 daylight = SKYLIGHT * (0.8 + 0.2 * normal.z) + SUNLIGHT * max(dot(normal, SUN), 0.0);
    glow *= 0.6 - 0.4 * normal.y;
    return daylight * (1.0 - vec3(0.5, 0.55, 0.95) * min(glow, 1.0)) + LAVA_LIGHT * glow;
}

float highlight_on(vec3 place, vec3 normal) {
    return pow(max(dot(normal, normalize(SUN + normalize(EYE - place))), 0.0), 24.0);
}
