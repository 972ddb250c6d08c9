uniform sampler2D noise_map;

varying vec3 v_colour;
varying vec3 v_haze;
varying vec2 v_grain;

void main() {
    gl_FragColor = vec4(v_colour * (0.84 + 0.32 * texture2D(noise_map, v_grain).a) + v_haze, 1.0);
}
