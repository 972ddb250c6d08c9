varying vec3 v_colour;

void main() {
    float shade = dot(v_colour, vec3(0.333));
    vec3 pale = mix(vec3(0.62, 0.6, 0.95), vec3(1.0), shade);
    // Night is when the ground is snow, on which a pale ghost cannot be seen.
    gl_FragColor = vec4(pale * mix(vec3(1.0), vec3(0.3, 0.1, 0.55), NIGHT), 0.42);
}
