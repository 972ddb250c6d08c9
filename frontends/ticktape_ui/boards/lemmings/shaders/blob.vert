// Soft discs and rings: shadows and markers that lie on the ground, and puffs that face the eye.

attribute vec2 a_corner;
attribute float a_copy;

uniform vec4 poses[108];  // Place and radius; slope in x and y, facing, hollow; colour.

varying vec4 v_colour;
varying vec3 v_corner;

void main() {
    int row = 3 * int(a_copy);
    vec4 spot = poses[row], form = poses[row + 1];
    vec3 to_eye = normalize(EYE - spot.xyz);
    vec3 right = normalize(vec3(-to_eye.y, to_eye.x, 0.0) + 0.0001);
    vec3 facing = right * a_corner.x + cross(to_eye, right) * a_corner.y;
    vec3 lying = vec3(a_corner, dot(a_corner, form.xy));
    vec3 place = spot.xyz + spot.w * mix(lying, facing, form.z);
    // Drawn a little nearer than it is, a disc stays whole on uneven ground.
    place += normalize(EYE - place) * (0.06 + 0.3 * spot.w);

    v_colour = poses[row + 2];
    v_colour.a *= 1.0 - fog_at(place).a;
    v_corner = vec3(a_corner, form.w);
    gl_Position = projected(place);
}
