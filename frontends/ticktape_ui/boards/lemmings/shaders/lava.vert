// The terrain's own mesh, swollen behind the front and sunk out of sight ahead of it.

attribute vec3 a_place;
attribute vec2 a_over;

varying vec3 v_spot;  // x, y and heat.
varying vec4 v_fog;

void main() {
    float lobes = 0.55 * sin(a_place.x * 0.8 + SECONDS * 0.7) + 0.3 * sin(a_place.x * 1.3 - SECONDS);
    float behind = LAVA.y + 1.0 + lobes - a_place.y;
    float flooded = smoothstep(-0.6, 2.4, behind) * (1.0 - smoothstep(14.0, 22.0, abs(a_place.x) - 6.0));
    float swell = 0.12 * sin(a_place.y * 1.3 + a_place.x * 0.6 - SECONDS * 2.0);
    float filling = max(-a_over.y, 0.0) * smoothstep(0.5, 5.0, behind);
    vec3 place = a_place + vec3(0.0, 0.0, flooded * (1.25 + swell + filling) - 0.35);
    v_spot = vec3(place.x, place.y - 0.8 * LAVA.y, 1.0 - smoothstep(0.5, 6.0, behind));
    v_fog = fog_at(place);
    place.z -= 300.0 * step(behind, -3.5);  // Out of the picture, it costs no pixels.
    gl_Position = projected(place);
}
