// Phong shading: each pixel has its own normal, from two sheets of ripples that drift apart.

uniform sampler2D noise_map;

varying vec3 v_to_eye;
varying vec3 v_spot;
varying vec4 v_fog;

void main() {
    vec3 broad = texture2D(noise_map, v_spot.xy / vec2(24.0, 17.0) + SECONDS * vec2(0.04, 0.008)).rgb;
    vec3 fine = texture2D(noise_map, v_spot.yx / 10.0 + SECONDS * vec2(-0.02, 0.07)).rgb;
    vec3 normal = normalize(vec3(broad.rg + fine.gr - 1.0, 1.7));
    vec3 to_eye = normalize(v_to_eye);

    float deep = smoothstep(0.0, 1.7, v_spot.z);
    vec3 colour = WATER + (1.0 - deep) * vec3(0.2, 0.4, 0.12) * (1.0 - 0.5 * NIGHT);
    colour *= 0.72 + 0.42 * max(dot(normal, SUN), 0.0);
    float grazing = pow(1.0 - max(dot(normal, to_eye), 0.0), 3.0);
    colour = mix(colour, HAZE, 0.6 * grazing);
    colour += 1.3 * SUNLIGHT * pow(max(dot(reflect(-SUN, normal), to_eye), 0.0), 60.0);

    float foam = 1.0 - smoothstep(0.04, 0.2, v_spot.z + 0.5 * (fine.b - 0.5));
    colour = mix(colour, vec3(0.96), 0.75 * foam);
    gl_FragColor = vec4(mix(colour, v_fog.rgb, v_fog.a), 0.72 + 0.24 * deep);
}
