// Every object, with ambient, diffuse and specular terms. A mesh holds many copies of a model,
// and each copy reads its pose from three rows of `poses`.

attribute vec3 a_place;
attribute vec3 a_normal;
attribute vec4 a_paint;  // Colour and gloss.
attribute vec3 a_sway;   // Where a stride takes this vertex.
attribute float a_copy;

uniform vec4 poses[108];  // Place and size; yaw, pitch, roll and stride; tint and glow.

varying vec3 v_colour;

vec3 turned(vec3 v, vec3 c, vec3 s) {
    v.xz = vec2(c.z * v.x + s.z * v.z, c.z * v.z - s.z * v.x);
    v.yz = vec2(c.y * v.y - s.y * v.z, s.y * v.y + c.y * v.z);
    v.xy = vec2(c.x * v.x + s.x * v.y, c.x * v.y - s.x * v.x);
    return v;
}

void main() {
    int row = 3 * int(a_copy);
    vec4 spot = poses[row], angles = poses[row + 1], tint = poses[row + 2];
    vec3 c = cos(angles.xyz), s = sin(angles.xyz);
    vec3 place = spot.xyz + spot.w * turned(a_place + angles.w * a_sway, c, s);
    vec3 normal = turned(a_normal, c, s);

    vec3 colour = a_paint.rgb * tint.rgb * light_on(normal, glow_at(place));
    colour *= mix(vec3(0.3, 0.12, 0.1), vec3(1.0), smoothstep(-3.0, 0.0, place.y - LAVA.y));  // Charred.
    colour += a_paint.a * highlight_on(place, normal) + tint.a * vec3(1.0, 0.82, 0.35);
    vec4 fog = fog_at(place);
    v_colour = mix(colour, fog.rgb, fog.a);
    gl_Position = projected(place);
}
