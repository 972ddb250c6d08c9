// Plates of crust, with bright cracks between them that widen towards the front.

uniform sampler2D noise_map;

varying vec3 v_spot;
varying vec4 v_fog;

void main() {
    vec4 noise = texture2D(noise_map, v_spot.xy / 10.0);
    float crack = 1.0 - smoothstep(0.0, 0.13 + 0.3 * v_spot.z, abs(noise.b - 0.5));
    float heat = crack * (0.72 + 0.3 * v_spot.z) + 0.45 * (noise.a - 0.5) + 0.12 * v_spot.z;
    vec3 colour = mix(vec3(0.15, 0.05, 0.06), vec3(0.86, 0.16, 0.03), smoothstep(0.0, 0.45, heat));
    colour = mix(colour, vec3(1.0, 0.56, 0.07), smoothstep(0.4, 0.8, heat));
    colour = mix(colour, vec3(1.0, 0.92, 0.48), smoothstep(0.85, 1.2, heat));
    gl_FragColor = vec4(mix(colour, v_fog.rgb, v_fog.a), 1.0);
}
