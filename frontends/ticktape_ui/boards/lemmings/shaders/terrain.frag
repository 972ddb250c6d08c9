uniform sampler2D texture0;

varying vec3 v_colour;
varying vec3 v_haze;
varying vec2 v_grain;

void main() {
    gl_FragColor = vec4(v_colour * (0.84 + 0.32 * texture2D(texture0, v_grain).a) + v_haze, 1.0);
}
