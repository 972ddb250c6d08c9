varying vec3 v_colour;

void main() {
    float shade = dot(v_colour, vec3(0.333));
    gl_FragColor = vec4(mix(vec3(0.62, 0.6, 0.95), vec3(1.0), shade), 0.42);
}
