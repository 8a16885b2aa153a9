// What a material's functions work on. model.glsl fills them in.

#include "frame.glsl"

// In the world, after skinning.
struct Vertex {
    vec3 position;
    vec3 normal;
    vec4 color;
    vec2 uv;
    vec2 uv2;
    vec3 local; // its position in the model, at rest
};

struct Surface {
    vec3 color; // linear
    float alpha;
    vec3 normal; // in the world, on the side that shows
    float roughness;
    float metallic;
    vec3 emission;
    float occlusion;
    vec3 position;
    vec3 local;
    vec2 uv;
    vec2 uv2;
};
