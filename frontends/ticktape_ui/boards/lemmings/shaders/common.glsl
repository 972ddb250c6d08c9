// Put before every shader. Lengths are metres: x across the track, y along it, z up.

uniform vec4 world[13];  // One array is cheaper to send than many values.

#define EYE world[0].xyz
#define SECONDS world[0].w
#define LAVA world[1].xyz
#define LAVA_GLOW world[1].w
#define FOG_RANGE world[2].xy
#define CRACKS_REACH world[2].z
#define REACH_SHOWN world[2].w
#define HEART world[3].xy
#define REACH world[3].z
#define SUN world[4].xyz
#define SUNLIGHT world[5].rgb
#define SKYLIGHT world[6].rgb
#define HAZE world[7].rgb
#define SUN_HAZE world[8].rgb
#define ZENITH world[9].rgb
#define CLOUD world[10].rgb
#define WATER world[11].rgb
#define NIGHT world[12].x
#define VOLCANOES world[12].y
#define CLOUDINESS world[12].z

const vec3 LAVA_LIGHT = vec3(1.0, 0.33, 0.07);

// Land that is lost in fog still stands a little darker than the sky, except at the horizon.
vec3 far_land(float elevation) {
    return mix(vec3(1.0), vec3(0.72, 0.80, 0.84), smoothstep(-0.08, 0.07, elevation));
}
