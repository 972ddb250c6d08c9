uniform sampler2D noise_map;

varying vec3 v_direction;
varying vec3 v_colour;
varying vec2 v_skyline;

vec3 stars_and_aurora(vec3 direction, float wisps) {
    float star = step(0.93, texture2D(noise_map, direction.xz * 2.3).a);
    float sway = sin(direction.x * 9.0 + SECONDS * 0.3) + 0.5 * sin(direction.x * 23.0 - SECONDS * 0.5);
    float up = (direction.z - 0.085 - 0.014 * sway) / 0.09;
    float curtain = smoothstep(0.0, 0.12, up) * (1.0 - smoothstep(0.1, 1.0, up));
    curtain *= 0.35 + 0.7 * wisps + 0.07 * sin(direction.x * 150.0 + 6.0 * sway);
    return 0.8 * star + curtain * mix(vec3(0.1, 0.85, 0.45), vec3(0.5, 0.25, 0.8), up);
}

void main() {
    vec2 overhead = v_direction.xy / (abs(v_direction.z) + 0.22);
    vec4 noise = texture2D(noise_map, overhead * 0.09 + SECONDS * vec2(0.003, 0.0));
    float height = v_direction.z;
    vec3 colour = v_colour;
    if (NIGHT > 0.0) colour += NIGHT * stars_and_aurora(v_direction, noise.b);
    float disc = 1.0 - smoothstep(0.04, 0.043, distance(v_direction, vec3(0.17, 0.98, 0.085)));
    colour = mix(colour, vec3(1.0, 0.88, 0.6), disc * VOLCANOES);
    float cloud = smoothstep(0.52, 0.74, 0.8 * noise.b + 0.2 * noise.a) * smoothstep(0.03, 0.16, height);
    vec3 lit = mix(vec3(0.36, 0.25, 0.27), CLOUD, smoothstep(-0.7, 0.1, v_direction.y));
    colour = mix(colour, lit, CLOUDINESS * cloud);

    vec2 skyline = min(v_skyline, 0.2 - 0.122 * VOLCANOES);
    vec2 inside = smoothstep(0.0, 0.002, skyline - height);
    float cap = smoothstep(0.064, 0.07, height + 0.06 * (noise.a - 0.5));
    vec3 slopes = v_colour * mix(vec3(0.86, 0.89, 0.96), vec3(0.5), VOLCANOES);
    vec3 far = mix(slopes, mix(lit, vec3(1.0, 0.4, 0.1), VOLCANOES), 0.8 * cap);
    colour = mix(colour, mix(v_colour, far, smoothstep(0.0, 0.055, height)), inside.x);
    colour = mix(colour, v_colour * far_land(height), inside.y);
    gl_FragColor = vec4(colour, 1.0);
}
