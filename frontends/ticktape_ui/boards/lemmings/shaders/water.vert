attribute vec3 a_place;
attribute float a_depth;

uniform vec2 rising;

varying vec3 v_to_eye;
varying vec3 v_spot;  // x, y and depth.
varying vec4 v_fog;

void main() {
    vec3 place = a_place - vec3(0.0, 0.0, 2.0 * (1.0 - rising.x));
    v_to_eye = eye - place;
    v_spot = vec3(place.xy, a_depth);
    v_fog = fog_at(place);
    gl_Position = projected(place);
}
