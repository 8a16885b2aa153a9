// What a surface is made of, before any light: a glTF material, and then a user's functions. Every
// shader that draws a model starts from material_vertex and material_surface.
//
// TEXTURED, GLOW_MAPPED, NORMAL_MAPPED, FINISH_MAPPED   its maps; the last is occlusion too
// SEE_THROUGH       its alpha counts
// MASKED            what is under the cutoff is cut out
// TWO_SIDED         its back shows
// PER_PIXEL         material_surface is wanted
// LINEAR            the device decodes its colour maps
// MATERIAL_VERTEX   a material's glue comes before this, with user_vertex
// MATERIAL_SURFACE  the same, with user_surface
//
// A user's textures and functions share these shaders' global names, so those avoid plain words.

#include "material.glsl"

// The order of sw_model_map_kind.
const int COLOR_MAP = 0, GLOW_MAP = 1, NORMAL_MAP = 2, FINISH_MAP = 3, OCCLUSION_MAP = 4;

uniform vec4 material_color;
uniform vec4 material_emissive;  // a: 1 if it is unlit
uniform vec4 material_finish;    // roughness, metallic, alpha cutoff, 1 if alpha is blended
uniform vec4 material_strengths; // of normals, occlusion and transmission; -1 if mirrored
uniform vec4 material_maps[10];  // two rows of a transform for each; the first's w is the UV set

#ifdef VERTEX
#define VARYING out
#include "vertex.glsl"
#else
#define VARYING in
#endif

#if defined(MATERIAL_SURFACE) && !defined(PER_PIXEL)
#define PER_PIXEL
#endif
#if defined(PER_PIXEL) || defined(POLISHED)
VARYING vec3 world_position;
centroid VARYING vec3 world_normal;
#endif
#ifdef PER_PIXEL
centroid VARYING vec4 surface_paint;
VARYING vec4 surface_uv;
VARYING vec3 surface_local;
#endif
#ifdef NORMAL_MAPPED
VARYING vec4 world_tangent;
#endif

// Returns where on one of the material's maps a vertex's two pairs of coordinates lie.
vec2 material_uv(int map, vec4 both)
{
    vec4 first = material_maps[map * 2];
    vec3 at = vec3(mix(both.xy, both.zw, first.w), 1.0);
    return vec2(dot(first.xyz, at), dot(material_maps[map * 2 + 1].xyz, at));
}

// Mixed as the eye sees colours; in linear light a faint tint would turn dark paint milky.
vec3 material_tint(vec3 color, vec4 tint)
{
    color = mix(sqrt(max(color, 0.0)), sqrt(tint.rgb), tint.a);
    return color * color;
}

#ifdef VERTEX
Vertex material_vertex()
{
    Vertex made;
    vec3 tangent;
    vertex_place(made.position, made.normal, tangent);
    made.color = material_color * vertex_color;
#ifndef SEE_THROUGH
    made.color.a = 1.0;
#endif
    made.uv = vertex_uv.xy;
    made.uv2 = vertex_uv.zw;
    made.local = vertex_position;
#if defined(MATERIAL_VERTEX) || defined(MATERIAL_SURFACE)
    parameters_load();
#endif
#ifdef MATERIAL_VERTEX
    user_vertex(made);
    made.normal = normalize(made.normal);
#endif

#if defined(PER_PIXEL) || defined(POLISHED)
    world_position = made.position;
    world_normal = made.normal;
#endif
#ifdef PER_PIXEL
    surface_paint = made.color;
    surface_uv = vec4(made.uv, made.uv2);
    surface_local = made.local;
#endif
#ifdef NORMAL_MAPPED
    world_tangent = vec4(tangent * abs(vertex_tangent.w), vertex_tangent.w * material_strengths.w);
#endif
    return made;
}
#endif

#ifdef FRAGMENT
uniform sampler2D model_color_map, model_glow_map, model_normal_map;
uniform sampler2D model_finish_map, model_occlusion_map;
uniform vec2 cutout_size; // of a colour map whose mipmaps hold coverage, or zero

#ifdef LINEAR
#define material_decode(color) (color)
#else
#define material_decode(color) frame_linear(color)
#endif

// Returns 1 on the front of a triangle and -1 on its back.
float material_side()
{
#ifdef TWO_SIDED
    return gl_FrontFacing ? material_strengths.w : -material_strengths.w;
#else
    return 1.0;
#endif
}

// Returns the colour map's linear colour, and its alpha if that counts.
vec4 material_texel(vec2 at)
{
    vec4 texel = texture(model_color_map, at);
#ifndef SEE_THROUGH
    texel.a = 1.0;
#elif defined(MASKED)
    // From afar, a texel says what share of it is solid, and that share of its pixels is kept.
    // The map's scale is in the noise so that layers of leaves keep different ones.
    vec2 across = dFdx(at) * cutout_size;
    vec2 up = dFdy(at) * cutout_size;
    float texels = max(dot(across, across), dot(up, up));
    if (texels > 4.0) {
        float noise = fract(frame_noise(gl_FragCoord.xy) + log2(texels) * 3.0);
        texel.a = step(0.01 + 0.98 * noise, texel.a);
    }
#endif
    return vec4(material_decode(texel.rgb), texel.a);
}

// Drops the pixel if it is cut out, and otherwise returns how opaque it is.
float material_cut(float alpha)
{
#ifdef MASKED
    if (alpha < material_finish.z) {
        discard;
    }
#endif
    return mix(1.0, alpha, material_finish.w);
}

#ifdef NORMAL_MAPPED
// Bends the front's normal. Where the model has no tangents, they follow from how the map's
// coordinates change over the triangle. A map's green points up its picture, against v.
vec3 material_bend(vec3 normal)
{
    vec2 at = material_uv(NORMAL_MAP, surface_uv);
    vec3 bent = texture(model_normal_map, at).xyz * 2.0 - 1.0;
    mat2 change = mat2(dFdx(at), dFdy(at));
    vec3 across = dFdx(world_position) * sign(determinant(change));
    vec3 up = dFdy(world_position) * sign(determinant(change));
    vec3 along_u = across * change[1].y - up * change[0].y;
    vec3 along_v = up * change[0].x - across * change[1].x;

    bool given = dot(world_tangent.xyz, world_tangent.xyz) > 0.0;
    vec3 tangent = given ? world_tangent.xyz : along_u;
    tangent -= normal * dot(normal, tangent);
    tangent *= inversesqrt(dot(tangent, tangent) + 1e-36);
    vec3 bitangent = cross(normal, tangent);
    bitangent *= sign(given ? world_tangent.w : -dot(bitangent, along_v));
    return normalize((tangent * bent.x + bitangent * bent.y) * material_strengths.x +
                     normal * max(bent.z, 1e-3));
}
#endif

#ifdef PER_PIXEL
// Returns the surface at this pixel, unless it is cut out.
Surface material_surface()
{
    Surface made = Surface(surface_paint.rgb, surface_paint.a, normalize(world_normal),
                           material_finish.x, material_finish.y, material_emissive.rgb, 1.0,
                           world_position, surface_local, surface_uv.xy, surface_uv.zw);
#ifdef TEXTURED
    vec4 texel = material_texel(material_uv(COLOR_MAP, surface_uv));
    made.color *= texel.rgb;
    made.alpha *= texel.a;
#endif
#ifdef GLOW_MAPPED
    vec3 glow = texture(model_glow_map, material_uv(GLOW_MAP, surface_uv)).rgb;
    made.emission *= material_decode(glow);
#endif
#ifdef FINISH_MAPPED
    vec3 finish = texture(model_finish_map, material_uv(FINISH_MAP, surface_uv)).rgb;
    made.roughness *= finish.g;
    made.metallic *= finish.b;
    float open = texture(model_occlusion_map, material_uv(OCCLUSION_MAP, surface_uv)).r;
    made.occlusion = mix(1.0, open, material_strengths.y);
#endif
#ifdef NORMAL_MAPPED
    made.normal = material_bend(made.normal);
#endif
    made.normal *= material_side();
#ifdef MATERIAL_SURFACE
    parameters_load();
    user_surface(made);
    made.normal = normalize(made.normal);
#endif
    made.alpha = material_cut(made.alpha);
    return made;
}
#endif

uniform float glass_pass; // 1 while glass multiplies what is behind it, 0 while it adds to that
#endif
