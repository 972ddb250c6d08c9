// Gouraud shading: colour by height and slope, light and fog are all settled at the vertices.

attribute vec3 a_place;
attribute vec3 a_normal;
attribute vec4 a_land;   // Height over the plain, over the valley floor and over water; shade.
attribute vec2 a_cover;  // Mud, ice.

uniform vec2 rising;  // How far a new section has risen from the plain, and a shift in height.
uniform float colour_blind;

varying vec3 v_colour;
varying vec3 v_haze;
varying vec2 v_grain;

vec3 colour_of(vec3 place, float height, float slope) {
    float patches = sin(place.x * 0.31 + 2.0 * sin(place.y * 0.17)) * sin(place.y * 0.23 + place.x * 0.1);
    vec3 colour = mix(vec3(0.27, 0.56, 0.22), vec3(0.44, 0.67, 0.24), 0.5 + 0.5 * patches);
    colour = mix(colour, vec3(0.62, 0.66, 0.29), 0.8 * smoothstep(0.8, 6.0, height + patches));
    // Meadow gives way to heath, and heath to tundra, every few hundred metres.
    float climate = place.y / 95.0;
    float heath = smoothstep(0.45, 0.95, sin(climate - 0.9));
    float cold = smoothstep(0.2, 0.9, sin(climate - 2.9));
    vec3 heather = mix(vec3(0.42, 0.52, 0.27), vec3(0.50, 0.38, 0.52), smoothstep(0.0, 0.7, patches));
    colour = mix(colour, heather, 0.85 * heath);
    colour = mix(colour, vec3(0.42, 0.60, 0.52) + 0.07 * patches, 0.9 * cold);
    // Orange lemmings on green grass are one colour to many eyes. On dark slate they are not.
    colour = mix(colour, colour.g * vec3(0.52, 0.58, 0.60), colour_blind);
    vec3 rock = mix(vec3(0.80, 0.62, 0.45), vec3(0.62, 0.60, 0.64), smoothstep(1.0, 11.0, height));
    rock *= 0.9 + 0.12 * sin(place.z * 2.1 + 2.0 * sin(place.x * 0.9));
    float bare = smoothstep(0.17, 0.30, slope) + smoothstep(9.0, 14.0, height + 2.0 * patches);
    colour = mix(colour, rock, min(bare, 1.0));
    float snow = smoothstep(15.0, 18.0, height + 2.5 * patches - 5.0 * slope + 11.0 * cold);
    colour = mix(colour, vec3(0.97, 0.98, 1.0), snow);
    return mix(colour, vec3(0.09, 0.10, 0.22), smoothstep(1.8, 6.0, -height));
}

void main() {
    float risen = rising.x;
    vec3 place = a_place + vec3(0.0, 0.0, rising.y - a_land.x * (1.0 - risen));
    float shaped = max(risen, step(16.5, abs(place.x)));
    vec3 normal = normalize(mix(vec3(0.0, 0.0, 1.0), a_normal, shaped));

    vec3 colour = colour_of(place, a_land.y * shaped, 1.0 - normal.z);
    colour = mix(colour, vec3(0.84, 0.76, 0.53), risen * (1.0 - smoothstep(0.1, 0.42, a_land.z)));
    colour = mix(colour, vec3(0.33, 0.21, 0.12), risen * a_cover.x);
    colour = mix(colour, vec3(0.60, 0.77, 0.88) + 0.04 * sin(place.x + 0.7 * place.y), risen * a_cover.y);
    colour *= light_on(place, normal) * mix(1.0, a_land.w, shaped);

    vec4 fog = fog_at(place);
    float gloss = 0.3 * a_cover.x + 0.12 * a_cover.y;
    v_colour = colour * (1.0 - fog.a);
    vec3 shine = gloss * risen * highlight_on(place, normal) + 0.2 * LAVA_LIGHT * glow_at(place);
    v_haze = mix(shine, fog.rgb, fog.a);
    v_grain = (place.xy + 0.6 * place.z) / 9.0;
    gl_Position = projected(place);
}
