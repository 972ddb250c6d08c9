// A dome around the eye, at the far end of the depth range.

attribute vec3 a_direction;
attribute vec2 a_skyline;

varying vec3 v_direction;
varying vec3 v_colour;
varying vec2 v_skyline;  // The heights of a far and a near range of mountains.

void main() {
    v_direction = a_direction;
    v_skyline = a_skyline;
    v_colour = sky_colour(a_direction);
    vec4 place = lens * vec4(a_direction, 0.0);
    gl_Position = vec4(place.xy, place.w * 0.9999, place.w);
}
