// Every lit surface. The cheap path lights vertices and leaves pixels the light map, the texture
// and the first few lamps; the full path lights pixels.
//
// FULL          the full path
// GLOSSY        highlights, and on the full path reflections of the probe
// SHADOWED      reads the shadow map (full path only)
// LIGHT_MAPPED, TEXTURED, GLOW_MAPPED, MASKED   what the material has
// LAMPS         how many lamps may reach it, of which PIXEL_LAMPS are worked out for each pixel

#include "frame.glsl"
#include "lighting.glsl"

uniform vec4 material_color;
uniform vec4 material_emissive; // a: 1 if it is unlit
uniform vec4 material_finish;   // roughness, metallic, alpha cutoff, 1 if alpha is blended

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

// Centroid sampling stops thin triangles from reading beyond their light map under multisampling.
centroid VARYING vec4 albedo;   // a: opacity
centroid VARYING vec4 diffuse;  // a: the sun's share, times N.L on the cheap path
centroid VARYING vec4 added;    // a: depth into the fog
centroid VARYING vec4 uv;
VARYING vec4 tint;
VARYING vec3 world_position;
centroid VARYING vec3 world_normal;

vec3 reflectance(vec3 color)
{
    return mix(vec3(0.05), color, material_finish.y);
}

#ifdef VERTEX
#include "vertex.glsl"

invariant gl_Position;

void main()
{
    vec3 position;
    vec3 normal;
    vertex_place(position, normal);
    gl_Position = view_projection * vec4(position, 1.0);
    world_position = position;
    world_normal = normal;
    uv = vertex_uv;
    tint = instance_tint;

    albedo = material_color * vertex_color;
    albedo.a = instance_glow.a * mix(1.0, albedo.a, material_finish.w);
#ifdef MASKED
    albedo.a = material_color.a * vertex_color.a;
#endif
#ifndef TEXTURED
    albedo.rgb = mix(albedo.rgb, tint.rgb, tint.a);
#endif

    vec3 to_eye = normalize(camera_position.xyz - position);
    vec3 light = vec3(0.0);
    vec3 glow = instance_glow.rgb * (0.55 + 0.45 * abs(dot(normal, to_eye)));
    float sun = 1.0;
#ifndef LIGHT_MAPPED
    light = lighting_ambient(normal, to_eye, instance_floor.rgb, instance_pose.w);
    glow += lighting_rim(normal, to_eye) * (albedo.rgb * 0.7 + 0.3) * instance_pose.w;
    sun = instance_floor.a;
#endif
    for (int i = PIXEL_LAMPS; i < LAMPS; i++) {
        vec3 direction;
        light += lighting_lamp(i, position, normal, direction);
    }
#ifndef FULL
    sun *= max(dot(normal, sun_direction.xyz), 0.0);
#ifdef GLOSSY
    float highlight = lighting_highlight(normal, to_eye, sun_direction.xyz, material_finish.x);
    glow += reflectance(albedo.rgb) * sun_color.rgb * (sun * highlight * lighting_detail(position));
#endif
#endif
#ifndef GLOW_MAPPED
    glow += material_emissive.rgb;
#endif
    diffuse = vec4(light, sun);
    added = vec4(glow, frame_fog_depth(position));
}
#endif

#ifdef FRAGMENT
uniform sampler2D color_map;
uniform sampler2D glow_map;
uniform sampler2D light_map;
uniform samplerCube probe;
uniform sampler2DShadow shadow_map;
uniform mat4 shadow_matrix;
uniform float shadow_texel; // in metres

out vec4 pixel;

#ifdef SHADOWED
float sun_reaches(vec3 normal)
{
    vec3 at = (shadow_matrix * vec4(world_position + normal * shadow_texel * 1.5, 1.0)).xyz;
    vec2 reach = 0.6 / vec2(textureSize(shadow_map, 0));
    float sum = texture(shadow_map, at + vec3(reach.x, reach.y, 0.0)) +
                texture(shadow_map, at + vec3(-reach.x, reach.y, 0.0)) +
                texture(shadow_map, at + vec3(reach.x, -reach.y, 0.0)) +
                texture(shadow_map, at + vec3(-reach.x, -reach.y, 0.0));
    vec2 out_by = abs(at.xy - 0.5);
    return mix(1.0, sum * 0.25, clamp((0.5 - max(out_by.x, out_by.y)) * 20.0, 0.0, 1.0));
}
#endif

// The probe's picture, added by the share that a surface reflects at this angle.
vec3 reflection(vec3 normal, vec3 to_eye, vec3 color)
{
    float roughness = material_finish.x;
    vec3 direction = frame_cube_direction(reflect(-to_eye, normal));
    vec3 seen = frame_untone(textureLod(probe, direction, roughness * 5.0).rgb);
    float grazing = 1.0 - abs(dot(normal, to_eye));
    grazing *= grazing;
    float polish = (1.0 - roughness) * (1.0 - roughness);
    vec3 share = mix(reflectance(color), vec3(1.0), grazing * grazing * polish * 0.8);
    return seen * seen * share / exposure.x;
}

void main()
{
    vec4 color = albedo;
#ifdef TEXTURED
    vec4 texel = texture(color_map, uv.xy);
    color.rgb = mix(color.rgb * frame_linear(texel.rgb), tint.rgb, tint.a);
#ifdef MASKED
    color.a *= texel.a;
#else
    color.a *= mix(1.0, texel.a, material_finish.w);
#endif
#endif
#ifdef MASKED
    if (color.a < material_finish.z) {
        discard;
    }
#endif

    vec3 light = diffuse.rgb;
    vec3 glow = added.rgb;
    float sun = diffuse.a;
#ifdef LIGHT_MAPPED
    vec4 baked = texture(light_map, uv.zw);
    light += baked.rgb * baked.rgb * 4.0;
    sun *= baked.a;
#endif
#ifdef GLOW_MAPPED
    glow += material_emissive.rgb * frame_linear(texture(glow_map, uv.xy).rgb);
#endif

    vec3 normal = world_normal;
#ifdef FULL
    normal = normalize(normal);
    vec3 to_eye = normalize(camera_position.xyz - world_position);
    float detail = lighting_detail(world_position);
    sun *= max(dot(normal, sun_direction.xyz), 0.0);
#ifdef SHADOWED
    sun *= mix(1.0, sun_reaches(normal), detail);
#endif
    vec3 gloss = sun_color.rgb * sun *
                 lighting_highlight(normal, to_eye, sun_direction.xyz, material_finish.x);
#endif
    for (int i = 0; i < PIXEL_LAMPS; i++) {
        vec3 direction;
        vec3 lamp = lighting_lamp(i, world_position, normal, direction);
        light += lamp;
#ifdef FULL
        gloss += lamp * lighting_highlight(normal, to_eye, direction, material_finish.x);
#endif
    }
#if defined(FULL) && defined(GLOSSY)
    glow += (gloss * reflectance(color.rgb) + reflection(normal, to_eye, color.rgb)) * detail;
    light *= 1.0 - 0.6 * material_finish.y * detail;
#endif

    light = mix(light + sun_color.rgb * sun, vec3(1.0), material_emissive.a);
    vec3 lit = mix(color.rgb * light + glow, fog_color.rgb, frame_fog_share(added.a));
    pixel = vec4(frame_encode(lit), color.a);
}
#endif
