// Effect meshes: a grid bent into a shape, with LAYERS textures scrolled over it and
// multiplied together. u runs round a shape or along a beam; v runs outwards, along or across.

#include "frame.glsl"
#include "vfx_paint.glsl"

#ifdef VERTEX

const int QUAD = 0, DISC = 1, RING = 2, ARC = 3, SPHERE = 4, CYLINDER = 5, CONE = 6, BEAM = 7;
const float PI = 3.14159265;
const float LEAST_BEAM_PIXELS = 2.0;
const vec2 CORNERS[6] = vec2[6](vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(0, 1));

layout(location = 0) in vec4 place; // w: seconds since it began
layout(location = 1) in vec4 rotation;
layout(location = 2) in vec4 measures; // size, start, end, seed
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 edge;
layout(location = 5) in vec4 mask;

uniform int shape;
uniform vec2 grid;
uniform vec4 form;           // inner, angle, rim, 1 if it faces the camera
uniform vec4 layers[LAYERS]; // tiles, scroll
uniform vec3 per_metre;

out vec2 places[LAYERS];
centroid out float fade; // multisampling would carry it past 0 and 1 on a thin triangle

vec3 rotate(vec3 v)
{
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

vec3 bend(vec2 uv, out vec3 normal)
{
    vec2 around = vec2(cos(2.0 * PI * uv.x), sin(2.0 * PI * uv.x));
    float size = measures.x;
    normal = vec3(0.0, 0.0, 1.0);
    if (shape == QUAD) {
        return vec3(vec2(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y) * size, 0.0);
    }
    if (shape == DISC || shape == RING) {
        return vec3(around * size * mix(shape == RING ? form.x : 0.0, 1.0, uv.y), 0.0);
    }
    if (shape == ARC) {
        float angle = (uv.x - 0.5) * form.y;
        normal = vec3(0.0, 1.0, 0.0);
        return vec3(sin(angle), 0.0, cos(angle)) * size * mix(form.x, 1.0, uv.y);
    }
    if (shape == SPHERE) {
        normal = vec3(around * sin(PI * uv.y), -cos(PI * uv.y));
        return normal * vec3(size, size, measures.z);
    }
    if (shape == BEAM) {
        return vec3(0.0, 0.0, mix(measures.y, measures.z, uv.x));
    }
    normal = vec3(around, 0.0);
    return vec3(around * size * (shape == CONE ? uv.y : 1.0), mix(measures.y, measures.z, uv.y));
}

void main()
{
    int cell = gl_VertexID / 6;
    int columns = int(grid.x);
    vec2 uv = (vec2(cell % columns, cell / columns) + CORNERS[gl_VertexID % 6]) / grid;
    vec3 normal;
    vec3 position = place.xyz + rotate(bend(uv, normal));
    vec3 ray = position - camera_position.xyz;
    float range = max(length(ray), 0.001);
    float facing = abs(dot(rotate(normal), ray)) / range;
    fade = mix(1.0, form.z > 0.0 ? 1.0 - facing * facing : facing * facing, abs(form.z));

    if (shape == BEAM) {
        vec3 across = cross(rotate(normal), ray);
        float least = LEAST_BEAM_PIXELS * 2.0 * range * camera_up.w * viewport.w;
        position += across / max(length(across), 0.0001) * max(measures.x, least) * (2.0 * uv.y - 1.0);
    }
    if (form.w > 0.0) {
        float depth = max(dot(place.xyz - camera_position.xyz, camera_forward.xyz), 0.001);
        fade *= paint_clear_view(measures.x, depth);
        position = mix(position, camera_position.xyz, min(0.6 * measures.x / depth, 0.5));
    } else {
        // The larger a shape, the farther off its wall must have faded before it meets the camera.
        float near = shape >= SPHERE && shape != BEAM ? 0.3 + 0.3 * measures.x : 0.3;
        fade *= smoothstep(near, 2.5 * near, range);
    }

    for (int i = 0; i < LAYERS; i++) {
        vec2 metres = mix(vec2(1.0), vec2(abs(measures.z - measures.y), 1.0), per_metre[i]);
        vec2 drift = layers[i].zw * (place.w + 10.0 * measures.w);
        places[i] = uv * metres * layers[i].xy - fract(drift);
    }
    paint(color, edge, mask, position);
    gl_Position = view_projection * vec4(position, 1.0);
}

#endif
#ifdef FRAGMENT

uniform sampler2D first, second, third;

in vec2 places[LAYERS];
centroid in float fade;
out vec4 result;

void main()
{
    vec4 texel = texture(first, places[0]);
#if LAYERS > 1
    texel *= texture(second, places[1]);
#endif
#if LAYERS > 2
    texel *= texture(third, places[2]);
#endif
    result = painted(texel, fade);
}

#endif
