// Gouraud shading: light and fog are settled at the vertices.

attribute vec3 a_place;
attribute vec3 a_normal;
attribute vec2 a_over;   // Height over the plain, and over the valley floor.
attribute vec4 a_paint;  // Colour and gloss.
attribute vec3 a_plain;  // Its colour before it rose.

uniform vec2 rising;  // How far a new section has risen from the plain, and a shift in height.

varying vec4 v_colour;  // With how plainly the reach of a tap is drawn.
varying vec4 v_haze;    // With how far the lava has cracked the ground.
varying vec4 v_spot;    // In the noise, and from the flock in reaches.

void main() {
    float risen = rising.x;
    vec3 place = a_place + vec3(0.0, 0.0, rising.y - a_over.x * (1.0 - risen));
    float shaped = max(risen, step(16.5, abs(place.x)));
    vec3 normal = normalize(mix(vec3(0.0, 0.0, 1.0), a_normal, shaped));
    float glow = glow_at(place);
    vec3 colour = mix(a_plain, a_paint.rgb, shaped) * light_on(normal, glow);

    vec4 fog = fog_at(place);
    vec3 shine = a_paint.a * risen * highlight_on(place, normal) + 0.14 * LAVA_LIGHT * glow;
    v_colour = vec4(colour * (1.0 - fog.a), REACH_SHOWN * clamp(0.4 + 0.1 * (place.y - HEART.y), 0.0, 1.0));
    v_haze = vec4(mix(shine, fog.rgb, fog.a), 1.0 - (place.y - LAVA.y) / CRACKS_REACH);
    v_spot = vec4((place.xy + 0.6 * place.z) / 14.0, (place.xy - HEART) / REACH);
    gl_Position = projected(place);
}
