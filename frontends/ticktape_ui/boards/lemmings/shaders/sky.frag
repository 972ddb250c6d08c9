uniform sampler2D noise_map;
uniform float seconds;

varying vec3 v_direction;
varying vec3 v_colour;
varying vec2 v_skyline;

void main() {
    vec2 overhead = v_direction.xy / (abs(v_direction.z) + 0.22);
    vec4 noise = texture2D(noise_map, overhead * 0.09 + seconds * vec2(0.003, 0.0));
    float cloud = smoothstep(0.52, 0.74, 0.8 * noise.b + 0.2 * noise.a);
    cloud *= smoothstep(0.03, 0.16, v_direction.z);
    vec3 lit = mix(vec3(0.36, 0.25, 0.27), vec3(1.0), smoothstep(-0.7, 0.1, v_direction.y));
    vec3 colour = mix(v_colour, lit, 0.8 * cloud);

    float height = v_direction.z;
    vec2 inside = smoothstep(0.0, 0.002, v_skyline - height);
    float snow = smoothstep(0.082, 0.088, height + 0.07 * (noise.a - 0.5));
    vec3 far = mix(v_colour * vec3(0.86, 0.89, 0.96), lit, 0.8 * snow);
    colour = mix(colour, mix(v_colour, far, smoothstep(0.0, 0.07, height)), inside.x);
    colour = mix(colour, v_colour * far_land(height), inside.y);
    gl_FragColor = vec4(colour, 1.0);
}
