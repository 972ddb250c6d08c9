varying vec4 v_colour;
varying vec3 v_corner;

void main() {
    float out_from_middle = length(v_corner.xy);
    float disc = 1.0 - smoothstep(0.35, 1.0, out_from_middle);
    float ring = 1.0 - smoothstep(0.05, 0.1, abs(out_from_middle - 0.88));
    gl_FragColor = vec4(v_colour.rgb, v_colour.a * mix(disc, ring, v_corner.z));
}
