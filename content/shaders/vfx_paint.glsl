// How particles and effect meshes colour their textures. A texel's alpha is how dense the stuff is
// there, and its colour runs from the paint's edge colour (black) to its main colour (white).

#if defined(PAINT_BLENDS) && defined(VERTEX)
#define PAINT centroid out
#elif defined(PAINT_BLENDS)
#define PAINT centroid in
#elif defined(VERTEX)
#define PAINT flat out
#else
#define PAINT flat in
#endif

PAINT vec4 paint_edge;   // as frame_root gives it; a: 1 if it hides what is behind, 0 if it adds
PAINT vec4 paint_change; // from the edge colour to the main one; a: opacity
PAINT vec2 paint_mask;   // the gain and the bias that turn density into cover

#ifdef VERTEX

uniform float flash;

// Fades what faces the camera before it can fill the screen.
float paint_clear_view(float radius, float depth)
{
    return 1.0 - smoothstep(0.6, 1.25, radius / (max(depth, 0.001) * camera_up.w));
}

// The arguments are those of sw_vfx_shade.
void paint(vec4 color, vec4 edge, vec4 mask, vec3 position)
{
    vec3 lamp = mix(vec3(1.0), 1.2 * ambient_sky.rgb + 0.5 * sun_color.rgb + 0.12, mask.z);
    float fog = frame_fog(position);
    float solid = 1.0 - edge.a;
    vec3 haze = fog_color.rgb * solid;
    vec3 dark = frame_root(mix(edge.rgb * lamp, haze, fog));
    vec3 bright = frame_root(mix(color.rgb * lamp, haze, fog));
    float opacity = color.a * mix(1.0, flash, mask.w);
    paint_edge = vec4(dark, solid);
    paint_change = vec4(bright - dark, opacity);
    paint_mask = vec2(mask.y, -mask.x * mask.y);
}

#else

vec4 painted(vec4 texel, float fade)
{
    float cover = clamp(texel.a * paint_mask.x + paint_mask.y, 0.0, 1.0) * fade;
    return frame_blend(paint_edge.rgb + paint_change.rgb * texel.rgb, cover * paint_change.a,
                       paint_edge.a);
}

#endif
