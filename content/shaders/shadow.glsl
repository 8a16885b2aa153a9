// The sun's shadow map: four cascades, two by two in one texture, each wider than the last.

const int CASCADES = 4;

uniform sampler2DShadow shadow_map;
uniform mat4 shadow_matrix;             // to metres across the sun's view, and the map's depth
uniform vec4 shadow_cascades[CASCADES]; // centre, radius (zero if it is not drawn), metres a texel

float shadow_in_cascade(int index, vec3 seen, vec3 lift)
{
    vec4 cascade = shadow_cascades[index];
    seen += lift * cascade.w;
    vec2 at = ((seen.xy - cascade.xy) / cascade.z + 1.0) * 0.25 + vec2(index & 1, index >> 1) * 0.5;
    float texel = cascade.w / cascade.z * 0.25;
    float sum = 0.0;
    for (int i = 0; i < 9; i++) {
        sum += textureLod(shadow_map, vec3(at + vec2(i % 3 - 1, i / 3 - 1) * texel, seen.z), 0.0);
    }
    return sum / 9.0;
}

// Returns the share of the sun that reaches a point, up to `most`, by the finest cascade that holds
// it. Each gives way to the next near its edge, and the last to `beyond`.
float shadow_sun(vec3 position, vec3 normal, float most, float beyond)
{
    vec3 seen = (shadow_matrix * vec4(position, 1.0)).xyz;
    // Off the surface by as many texels as the filter reaches, so that it does not shade itself.
    float facing = dot(normal, sun_direction.xyz);
    vec3 lift = mat3(shadow_matrix) * normal * (0.7 + 1.8 * sqrt(max(1.0 - facing * facing, 0.0)));
    float sum = 0.0;
    float left = 1.0;
    int index = 0;
    for (int i = 0; i < CASCADES; i++) {
        vec2 off = abs(seen.xy - shadow_cascades[i].xy);
        index += int(index == i && max(off.x, off.y) >= shadow_cascades[i].z * 0.98);
    }
    for (; index < CASCADES && left > 0.0; index++) {
        vec2 off = abs(seen.xy - shadow_cascades[index].xy) / shadow_cascades[index].z;
        float share = left * clamp((0.98 - max(off.x, off.y)) * 8.0, 0.0, 1.0);
        sum += share * shadow_in_cascade(index, seen, lift);
        left -= share;
    }
    return sum * most + left * beyond;
}
