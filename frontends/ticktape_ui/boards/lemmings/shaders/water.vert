attribute vec3 a_place;
attribute float a_depth;

uniform vec2 ebb;  // How far it has risen with a new section, and how far a sluice has drained it.

varying vec3 v_to_eye;
varying vec3 v_spot;  // x, y and depth.
varying vec4 v_fog;

void main() {
    vec3 place = a_place - vec3(0.0, 0.0, 2.0 * (1.0 - ebb.x) + ebb.y);
    v_to_eye = EYE - place;
    v_spot = vec3(place.xy, a_depth - ebb.y);
    v_fog = fog_at(place);
    gl_Position = projected(place);
}
