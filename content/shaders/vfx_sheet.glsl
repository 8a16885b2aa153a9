// Triangles that the processor has placed, with LAYERS textures scrolled over them and multiplied.
//
// TRAIL  a ribbon: u runs from its head to its tail and v across, and its paint changes on the way
// ROUND  a disc or a ring that is cast onto surfaces; with neither, a quad that is

#ifdef TRAIL
#define PAINT_BLENDS
#endif

#include "frame.glsl"
#include "vfx_paint.glsl"

uniform vec4 layers[LAYERS]; // tiles, scroll

#ifdef VERTEX

const float PULL = 0.02; // metres; a coarse level of detail strays from the surface that was cut

layout(location = 0) in vec4 place;
layout(location = 1) in vec4 spot;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 edge;
layout(location = 4) in vec4 mask;

uniform vec3 per_metre;

centroid out vec3 inside;
out vec2 places[LAYERS];

void main()
{
    inside = spot.xyz;
    for (int i = 0; i < LAYERS; i++) {
#if defined(TRAIL)
        vec2 uv = vec2(mix(spot.x, spot.z, per_metre[i]), spot.y);
#elif defined(ROUND)
        vec2 uv = vec2(0.0);
#else
        vec2 uv = spot.xy * vec2(0.5, -0.5) + 0.5;
#endif
        places[i] = uv * layers[i].xy - fract(layers[i].zw * (place.w + 10.0 * spot.w));
    }
    paint(color, edge, mask, place.xyz);
    gl_Position = view_projection * vec4(frame_pull(place.xyz, PULL), 1.0);
}

#endif
#ifdef FRAGMENT

uniform sampler2D first, second, third;
uniform float inner;

centroid in vec3 inside;
in vec2 places[LAYERS];
out vec4 result;

void main()
{
#if defined(TRAIL)
    float fade = 1.0;
#else
    float fade = clamp(3.0 - 3.0 * abs(inside.z), 0.0, 1.0);
#endif
#if defined(ROUND)
    float outwards = (length(inside.xy) - inner) / (1.0 - inner);
    vec2 uv = vec2(atan(inside.y, inside.x) / 6.2831853, outwards);
    fade *= step(abs(outwards - 0.5), 0.5);
    // The angle's jump would choose the coarsest mipmap.
#define LAYER(map, i) textureLod(map, uv * layers[i].xy + places[i], 0.0)
#else
#define LAYER(map, i) texture(map, places[i])
#endif
#if !defined(TRAIL) && !defined(ROUND)
    fade *= step(max(abs(inside.x), abs(inside.y)), 1.0);
#endif

    vec4 texel = LAYER(first, 0);
#if LAYERS > 1
    texel *= LAYER(second, 1);
#endif
#if LAYERS > 2
    texel *= LAYER(third, 2);
#endif
    result = painted(texel, fade);
}

#endif
