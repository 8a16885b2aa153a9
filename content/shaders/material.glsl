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

#ifdef MATERIAL_SCREEN
// A pixel of the finished picture.
struct Screen {
    vec2 uv;     // from the bottom left corner
    vec2 center; // the uv of the event that set the effect off, or else of the middle
    vec2 offset; // from there, in heights of the picture
    float amount;
    float progress; // from 0 to 1 through a cue's seconds
};

uniform sampler2D screen_picture;

// Returns the picture's colour as the display shows it.
vec3 picture(vec2 uv)
{
    return textureLod(screen_picture, uv, 0.0).rgb;
}
#endif
