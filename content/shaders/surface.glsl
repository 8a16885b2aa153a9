// Every lit surface. The cheap path does all that it can for each vertex, and leaves pixels the
// light map, the texture and the tone curve. The full path lights each pixel.
//
// FULL          the full path
// GLOSSY        highlights, and on the full path reflections of the probe
// SHADOWED      reads the shadow map (full path only)
// TONED         applies the tone curve itself
// LIGHT_MAPPED, TEXTURED, GLOW_MAPPED, MASKED, SEE_THROUGH   what the material has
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

// Exposure and fog are already in `albedo` and `added`. Centroid sampling stops thin triangles
// from reading beyond their light map under multisampling.
centroid VARYING vec4 albedo;  // a: opacity
centroid VARYING vec4 diffuse; // a: the sun's share, times N.L on the cheap path
centroid VARYING vec4 added;   // a: what exposure and fog make of further light
centroid VARYING vec4 uv;
#ifdef FULL
VARYING vec3 world_position;
centroid VARYING vec3 world_normal;
#endif

// `color` and the result are scaled by `scale`.
vec3 reflectance(vec3 color, float scale)
{
    return mix(vec3(0.05 * scale), color, material_finish.y);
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
    uv = vertex_uv;

    vec4 color = material_color * vertex_color;
#ifndef MASKED
    color.a = instance_glow.a * mix(1.0, color.a, material_finish.w);
#endif
    vec3 to_eye = normalize(camera_position.xyz - position);
    vec3 light = vec3(0.0);
    // Stronger at the edges, so that a glowing thing keeps its form.
    float edge = 1.0 - abs(dot(normal, to_eye));
    vec3 glow = instance_glow.rgb * (0.55 + edge * edge * 1.2);
    float sun = 1.0 - material_emissive.a;
#ifndef LIGHT_MAPPED
    light = lighting_ambient(normal, to_eye, instance_floor.rgb, instance_pose.w);
    glow += lighting_rim(normal, to_eye) * (color.rgb * 0.7 + 0.3) * instance_pose.w;
    sun *= instance_floor.a;
#endif
    for (int i = PIXEL_LAMPS; i < LAMPS; i++) {
        vec3 direction;
        light += lighting_lamp(i, position, normal, direction);
    }
    light = mix(light, vec3(1.0), material_emissive.a);
#ifdef FADING
    light *= vertex_crowd_shade();
    sun *= vertex_crowd_shade();
#endif
    float sunlit = sun * max(dot(normal, sun_direction.xyz), 0.0);

#ifdef TEXTURED
    // The tint must cover the texture too, so its share is lit here.
    vec3 on_tint = light + sun_color.rgb * sunlit;
#ifdef LIGHT_MAPPED
    on_tint += ambient_sky.rgb;
#endif
    glow += instance_tint.rgb * instance_tint.a * on_tint;
    color.rgb *= 1.0 - instance_tint.a;
#else
    // Mixed as the eye sees colours; in linear light a faint tint would turn dark paint milky.
    color.rgb = mix(sqrt(color.rgb), sqrt(instance_tint.rgb), instance_tint.a);
    color.rgb *= color.rgb;
#endif

#ifdef FULL
    world_position = position;
    world_normal = normal;
#else
    sun = sunlit;
#ifdef GLOSSY
    float highlight = lighting_highlight(normal, to_eye, sun_direction.xyz, material_finish.x);
    highlight *= sun * lighting_detail(position);
    glow += reflectance(color.rgb, 1.0) * sun_color.rgb * highlight;
#endif
#endif
#ifndef GLOW_MAPPED
    glow += material_emissive.rgb;
#endif
#if !defined(FULL) && !defined(LIGHT_MAPPED)
    light += sun_color.rgb * sun;
    sun = 0.0;
#endif

    float fog = frame_fog(position);
    float scale = exposure.x * (1.0 - fog);
    albedo = vec4(color.rgb * scale, color.a);
    diffuse = vec4(light, sun);
    added = vec4(glow * scale + fog_color.rgb * (fog * exposure.x), scale);
}
#endif

#ifdef FRAGMENT
uniform sampler2D color_map;
uniform sampler2D glow_map;
uniform sampler2D light_map;
uniform samplerCube probe;
uniform vec4 probe_place[3]; // where it was captured, with w = 1 if it has a room; the room's corners
uniform sampler2DShadow shadow_map;
uniform mat4 shadow_matrix;
uniform float shadow_texel; // in metres

out vec4 pixel;

#ifdef FULL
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

// Returns the direction in which the probe saw the place where a ray leaves its room, so that a
// sign's reflection lies under the sign wherever the camera is.
vec3 towards_wall(vec3 ray)
{
    vec3 from = clamp(world_position, probe_place[1].xyz, probe_place[2].xyz);
    vec3 walls = mix(probe_place[1].xyz, probe_place[2].xyz, step(0.0, ray));
    vec3 distances = abs(walls - from) / max(abs(ray), 1e-5);
    vec3 met = from + ray * min(distances.x, min(distances.y, distances.z));
    return mix(ray, met - probe_place[0].xyz, probe_place[0].w);
}

// The probe's picture, times the share that a surface reflects at this angle.
vec3 reflection(vec3 normal, vec3 to_eye, vec3 head_on)
{
    float roughness = material_finish.x;
    vec3 direction = frame_cube_direction(towards_wall(reflect(-to_eye, normal)));
    vec3 seen = frame_untone(textureLod(probe, direction, roughness * 5.0).rgb);
    float grazing = 1.0 - abs(dot(normal, to_eye));
    grazing *= grazing;
    float polish = (1.0 - roughness) * (1.0 - roughness);
    // The smoothest surfaces look wet: they start to mirror at steeper angles.
    float wetness = 1.0 - smoothstep(0.05, 0.12, roughness);
    float share = mix(grazing * grazing, 0.15 + 0.7 * grazing, wetness) * polish * 0.8;
    return seen * seen * mix(head_on, vec3(added.a), share) / exposure.x;
}

void light_pixel(vec3 color, float sun, inout vec3 light, inout vec3 glow)
{
    vec3 normal = normalize(world_normal);
    vec3 to_eye = normalize(camera_position.xyz - world_position);
    float detail = lighting_detail(world_position);
    float facing = max(dot(normal, sun_direction.xyz), 0.0);
#ifdef SHADOWED
    float shadow = (1.0 - sun_reaches(normal)) * detail;
    // What hides the sun hides some sky too; without that, shadows vanish under a low sun.
    light *= 1.0 - 0.3 * shadow * min(sun * facing * 6.0, 1.0);
    sun *= 1.0 - shadow;
#endif
    vec3 sunlight = sun_color.rgb * (sun * facing);
    vec3 gloss =
        sunlight * lighting_highlight(normal, to_eye, sun_direction.xyz, material_finish.x);
    light += sunlight;
    for (int i = 0; i < PIXEL_LAMPS; i++) {
        vec3 direction;
        vec3 lamp = lighting_lamp(i, world_position, normal, direction);
        light += lamp;
        gloss += lamp * lighting_highlight(normal, to_eye, direction, material_finish.x);
    }
#ifdef GLOSSY
    vec3 head_on = reflectance(color, added.a);
    glow += (gloss * head_on + reflection(normal, to_eye, head_on)) * detail;
    light *= 1.0 - 0.6 * material_finish.y * detail;
#endif
}
#endif

void main()
{
    vec4 color = albedo;
#ifdef TEXTURED
    vec4 texel = texture(color_map, uv.xy);
    color.rgb *= frame_linear(texel.rgb);
#ifdef SEE_THROUGH
    color.a *= texel.a;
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
    glow += material_emissive.rgb * frame_linear(texture(glow_map, uv.xy).rgb) * added.a;
#endif
#if defined(FULL)
    light_pixel(color.rgb, sun, light, glow);
#elif defined(LIGHT_MAPPED)
    light += sun_color.rgb * sun;
#endif

    vec3 root = sqrt(abs(color.rgb * light + glow));
#ifdef TONED
    root = frame_tone(root);
#endif
    pixel = vec4(root, color.a);
}
#endif
