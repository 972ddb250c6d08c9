// The terrain's own mesh, swollen behind the front and sunk out of sight ahead of it.

attribute vec3 a_place;
attribute vec3 a_normal;
attribute vec4 a_land;
attribute vec2 a_cover;

uniform float seconds;

varying vec3 v_spot;  // x, y and heat.
varying vec4 v_fog;

void main() {
    float lobes = 0.55 * sin(a_place.x * 0.8 + seconds * 0.7) + 0.35 * sin(a_place.x * 1.9 - seconds);
    float behind = lava.y + 1.0 + lobes - a_place.y;
    float flooded = smoothstep(-0.4, 2.4, behind) * (1.0 - smoothstep(14.0, 22.0, abs(a_place.x) - 6.0));
    float swell = 0.12 * sin(a_place.y * 1.3 + a_place.x * 0.6 - seconds * 2.0);
    float filling = max(-a_land.y, 0.0) * smoothstep(0.5, 5.0, behind);
    vec3 place = a_place + vec3(0.0, 0.0, flooded * (1.25 + swell + filling) - 0.35);
    v_spot = vec3(place.x, place.y - 0.8 * lava.y, 1.0 - smoothstep(0.5, 7.0, behind));
    v_fog = fog_at(place);
    gl_Position = projected(place);
}
