// Lit surfaces on the cheap path. It does all that it can for each vertex, and leaves pixels the
// light map, the colour map and the tone curve.
//
// POLISHED      the sun for each pixel, and with GLOSSY reflections of the probe
// GLOSSY        highlights
// LIGHT_MAPPED  it has baked light
// GLASS         lets light through, in two draws
// The rest are model.glsl's.

#include "model.glsl"
#include "lighting.glsl"

// Exposure and fog are already in `lit_albedo` and `added`.
VARYING vec4 lit_albedo;  // a: the material's alpha if it is cut out, otherwise its opacity
VARYING vec4 lit_diffuse; // a: the sun's share, times N.L unless it is polished
VARYING vec4 added;       // a: what exposure and fog make of further light
VARYING vec4 uv;          // on the colour map and on the light map
#ifdef TWO_SIDED
VARYING vec4 lit_behind;
#endif
#ifdef GLOW_MAPPED
VARYING vec2 glow_uv;
#endif
#if defined(MASKED) || defined(PER_PIXEL)
flat VARYING vec4 actor_tint;
flat VARYING float actor_opacity;
#endif

// A GGX highlight without its shadowing term, before the surface's reflectance.
float sun_highlight(vec3 normal, vec3 to_eye, float roughness)
{
    float along = max(dot(normal, normalize(to_eye + sun_direction.xyz)), 0.0);
    float width = roughness * roughness * roughness * roughness + 0.002;
    float spread = along * along * (width - 1.0) + 1.0;
    return min(0.5 * width / (spread * spread), 40.0);
}

// Highlights and reflections fade out by the distance at which nothing is polished.
float detail_at(vec3 position)
{
    return clamp((1.0 - distance(position, camera_position.xyz) * fog_range.z) * 4.0, 0.0, 1.0);
}

#ifdef VERTEX
invariant gl_Position;

// Returns the light on one side of a vertex without the sun, and the sun's share.
vec4 light_on(vec3 position, vec3 normal, vec3 to_eye)
{
    vec4 light = vec4(0.0, 0.0, 0.0, 1.0);
#ifndef LIGHT_MAPPED
    light = vec4(lighting_filled(normal, to_eye, instance_floor.rgb, instance_pose.w),
                 instance_floor.a);
#endif
    for (int i = 0; i < MAX_LIGHTS; i++) {
        light.rgb += lighting_lamp(i, position, normal);
    }
    light = mix(light, vec4(1.0, 1.0, 1.0, 0.0), material_emissive.a);
#ifdef FADING
    light *= vertex_crowd_shade();
#endif
    return light;
}

// Does as much of the sun's part as a vertex can.
vec4 with_sun(vec4 light, vec3 normal)
{
#ifndef POLISHED
    light.a *= max(dot(normal, sun_direction.xyz), 0.0);
#ifndef LIGHT_MAPPED
    light = vec4(light.rgb + sun_color.rgb * light.a, 0.0);
#endif
#endif
    return light;
}

void main()
{
    Vertex placed = material_vertex();
    vec3 position = placed.position;
    vec3 normal = placed.normal;
    vec4 color = placed.color;
    gl_Position = view_projection * vec4(position, 1.0);
    uv = vec4(material_uv(COLOR_MAP, vec4(placed.uv, placed.uv2)), vertex_uv.zw);
#if defined(MASKED) || defined(PER_PIXEL)
    actor_tint = instance_tint;
    actor_opacity = instance_glow.a;
#else
    color.a *= instance_glow.a;
#endif

    vec3 to_eye = normalize(camera_position.xyz - position);
    vec4 light = light_on(position, normal, to_eye);
    lit_diffuse = with_sun(light, normal);
#ifdef TWO_SIDED
    lit_behind = with_sun(light_on(position, -normal, to_eye), -normal);
#endif
    vec3 sunlight = sun_color.rgb * (light.a * max(dot(normal, sun_direction.xyz), 0.0));
    vec3 glow = lighting_glow(instance_glow.rgb, normal, to_eye);
#ifndef LIGHT_MAPPED
    glow += lighting_rim(color.rgb, normal, to_eye) * instance_pose.w;
#endif

#if defined(TEXTURED) && !defined(PER_PIXEL)
    // The tint must cover the texture too, so its share is lit here.
    vec3 on_tint = light.rgb + sunlight;
#ifdef LIGHT_MAPPED
    on_tint += ambient_sky.rgb;
#endif
    glow += instance_tint.rgb * instance_tint.a * on_tint;
    color.rgb *= 1.0 - instance_tint.a;
#else
    color.rgb = material_tint(color.rgb, instance_tint);
#endif
#if defined(GLOSSY) && !defined(POLISHED)
    glow += mix(vec3(0.05), color.rgb, material_finish.y) * sunlight *
            (sun_highlight(normal, to_eye, material_finish.x) * detail_at(position));
#endif
#ifdef GLOW_MAPPED
    glow_uv = material_uv(GLOW_MAP, vec4(placed.uv, placed.uv2));
#elif !defined(PER_PIXEL)
    glow += material_emissive.rgb;
#endif

    float fog = frame_fog(position);
    float scale = exposure.x * (1.0 - fog);
    lit_albedo = vec4(color.rgb * scale, color.a);
    added = vec4(glow * scale + fog_color.rgb * (fog * exposure.x), scale);
}
#endif

#ifdef FRAGMENT
#include "environment.glsl"

uniform sampler2D light_map;
out vec4 pixel;

// Returns the surface with exposure and fog in its colour and in the emission that `added` lacks.
Surface read_surface()
{
#ifdef PER_PIXEL
    Surface made = material_surface();
    made.color = material_tint(made.color, actor_tint) * added.a;
    made.emission *= added.a;
    made.alpha *= actor_opacity;
#else
    Surface made;
    made.color = lit_albedo.rgb;
    made.alpha = lit_albedo.a;
    made.roughness = material_finish.x;
    made.metallic = material_finish.y;
    made.emission = vec3(0.0);
#ifdef TEXTURED
    vec4 texel = material_texel(uv.xy);
    made.color *= texel.rgb;
    made.alpha *= texel.a;
#endif
#ifdef GLOW_MAPPED
    vec3 glow = frame_linear(texture(model_glow_map, glow_uv).rgb);
    made.emission = material_emissive.rgb * glow * added.a;
#endif
#ifdef MASKED
    made.alpha = material_cut(made.alpha) * actor_opacity;
#endif
#ifdef POLISHED
    made.normal = normalize(world_normal) * material_side();
#endif
#endif
    return made;
}

#ifdef POLISHED
// The probe's picture, times the share that a surface reflects at this angle.
vec3 probe_reflection(Surface made, vec3 to_eye, vec3 head_on)
{
    vec3 direction = probe_direction(world_position, reflect(-to_eye, made.normal));
    vec3 seen = frame_untone(textureLod(probe, direction, made.roughness * 5.0).rgb);
    float grazing = 1.0 - abs(dot(made.normal, to_eye));
    grazing *= grazing;
    float polish = (1.0 - made.roughness) * (1.0 - made.roughness);
    float share = grazing * grazing;
#ifndef GLASS
    share = mix(share, 0.15 + 0.7 * grazing, lighting_wetness(made.roughness));
#endif
    return seen * seen * mix(head_on, vec3(added.a), share * polish * 0.8) / exposure.x;
}

void polish_pixel(Surface made, float sun, inout vec3 light, inout vec3 glow)
{
    vec3 sunlight = sun_color.rgb * (sun * max(dot(made.normal, sun_direction.xyz), 0.0));
    light += sunlight;
#ifdef GLOSSY
    vec3 to_eye = normalize(camera_position.xyz - world_position);
    float detail = detail_at(world_position);
    vec3 head_on = mix(vec3(0.05 * added.a), made.color, made.metallic);
    vec3 gloss = sunlight * sun_highlight(made.normal, to_eye, made.roughness);
    glow += (gloss * head_on + probe_reflection(made, to_eye, head_on)) * detail;
    light *= 1.0 - 0.6 * made.metallic * detail;
#endif
}
#endif

void main()
{
    Surface made = read_surface();
    vec3 glow = added.rgb + made.emission;
    vec4 light = lit_diffuse;
#ifdef TWO_SIDED
    light = material_side() > 0.0 ? lit_diffuse : lit_behind;
#endif
#ifdef LIGHT_MAPPED
    vec4 baked = texture(light_map, uv.zw);
    light.rgb += baked.rgb * baked.rgb * 4.0;
    light.a *= baked.a;
#endif
#if defined(POLISHED)
    polish_pixel(made, light.a, light.rgb, glow);
#elif defined(LIGHT_MAPPED)
    light.rgb += sun_color.rgb * light.a;
#endif
#ifdef GLASS
    float clear = material_strengths.z * (1.0 - made.metallic);
    light.rgb *= 1.0 - clear;
#endif
    pixel = vec4(frame_tone(sqrt(abs(made.color * light.rgb + glow))), made.alpha);
#ifdef GLASS
    // Encoded colours do not add up as light does, so what glass adds also covers a little.
    vec3 passes = sqrt(made.color * clear / exposure.x) * (1.0 - pixel.rgb);
    pixel.rgb = mix(pixel.rgb * pixel.a, mix(vec3(1.0), passes, pixel.a), glass_pass);
#endif
}
#endif
