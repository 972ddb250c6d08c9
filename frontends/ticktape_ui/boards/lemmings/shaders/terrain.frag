uniform sampler2D noise_map;

varying vec4 v_colour;
varying vec4 v_haze;
varying vec4 v_spot;

void main() {
    vec4 noise = texture2D(noise_map, v_spot.xy);
    vec3 colour = v_colour.rgb * (0.84 + 0.32 * noise.a) + v_haze.rgb;
    float crack = clamp(1.5 * min(v_haze.a, 1.0) - 34.0 * abs(noise.b - 0.5), 0.0, 1.0);
    colour = mix(colour, vec3(1.0, 0.2 + 0.5 * crack, 0.06), crack);
    float ring = max(1.0 - 36.0 * abs(dot(v_spot.zw, v_spot.zw) - 1.0), 0.0);
    gl_FragColor = vec4(mix(colour, vec3(1.0, 0.8, 0.25), ring * v_colour.a), 1.0);
}
