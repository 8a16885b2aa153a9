// The probe of a draw. On the full path its five largest mipmaps are the surroundings in linear
// light, blurred for ever rougher surfaces by prefilter.glsl.

uniform samplerCube probe;
// Where it was captured, with w = 1 if it has a room; the room's corners, with w = 1 if there is a
// probe at all.
uniform vec4 probe_place[3];

const float ROUGHEST_LEVEL = 4.0;

float probe_known()
{
    return probe_place[1].w;
}

// Returns the direction in which the probe saw the place where a ray leaves its room, so that a
// sign's reflection lies under the sign wherever the camera is.
vec3 probe_direction(vec3 position, vec3 ray)
{
    vec3 from = clamp(position, probe_place[1].xyz, probe_place[2].xyz);
    vec3 walls = mix(probe_place[1].xyz, probe_place[2].xyz, step(0.0, ray));
    vec3 distances = abs(walls - from) / max(abs(ray), 1e-5);
    vec3 met = from + ray * min(distances.x, min(distances.y, distances.z));
    return frame_cube_direction(mix(ray, met - probe_place[0].xyz, probe_place[0].w));
}

// What a surface mirrors along a ray.
vec3 environment_along(vec3 position, vec3 ray, float roughness)
{
    float level = ROUGHEST_LEVEL * pow(roughness, 2.0 / 3.0);
    return textureLod(probe, probe_direction(position, ray), level).rgb;
}

// The light on a matt surface: at a roughness of 1, the blur is the cosine.
vec3 environment_around(vec3 normal)
{
    return textureLod(probe, frame_cube_direction(normal), ROUGHEST_LEVEL).rgb;
}
