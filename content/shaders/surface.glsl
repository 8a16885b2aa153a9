// Lit surfaces on the full path: glTF's metallic-roughness model for each pixel, in linear light.
// A light of 1 shows a matt surface in its own colour, so the specification's terms are times pi.
//
// LIGHT_MAPPED  it has baked light
// SHADOWED      reads the shadow map
// GLASS         lets light through, in two draws
// The rest are model.glsl's.

#define PER_PIXEL
#define LINEAR

#include "model.glsl"
#include "lighting.glsl"

// Centroid sampling stops thin triangles from reading beyond their light map under multisampling.
flat VARYING vec4 actor_tint;
flat VARYING vec4 actor_glow;   // a: opacity
flat VARYING vec4 actor_floor;  // a: the sun's share
centroid VARYING vec4 light_uv; // then 1 on an actor, and the shade within a crowd

#ifdef VERTEX
invariant gl_Position;

void main()
{
    Vertex placed = material_vertex();
    gl_Position = view_projection * vec4(placed.position, 1.0);
    actor_tint = instance_tint;
    actor_glow = instance_glow;
    actor_floor = instance_floor;
    light_uv = vec4(vertex_uv.zw, instance_pose.w, 1.0);
#ifdef FADING
    light_uv.w = vertex_crowd_shade();
#endif
}
#endif

#ifdef FRAGMENT
#include "environment.glsl"
#include "lamps.glsl"
#ifdef SHADOWED
#include "shadow.glsl" // WebGL refuses a draw whose shadow sampler has no depth texture
#endif

const float PAINT_REFLECTS = 0.04;
const float VEIL = 0.3;
const float SMOOTHEST = 0.0525; // a smoother highlight would fall between the pixels
const float BRIGHTEST = 200.0;
const float MOST_GAIN = 6.0; // of a dark probe; the rest of the light is reflected evenly

uniform sampler2D light_map;
uniform sampler2D reflectance_map;
out vec4 pixel;

// A surface as the light needs it.
struct Point {
    vec3 normal;
    vec3 to_eye;
    float facing; // between those two
    float roughness;
    vec3 diffuse;
    vec3 reflects; // head on
    float veil;
};

// What paint reflects evenly lies over its colour as a pale veil. The neutral tone curve takes that
// off for a light of 1. The film curve serves dim scenes too, so for it that is done here, by the
// light that there is. Highlights and reflections rise above it.
vec3 unveil(Point point, vec3 reflected, vec3 light)
{
    return reflected * reflected / (reflected + light * point.veil + 1e-9);
}

// What a light in one direction sends to the eye. With `wrap`, it reaches a little round a corner.
vec3 direct_light(Point point, vec3 to_light, float wrap)
{
    vec3 halfway = normalize(to_light + point.to_eye + 1e-6);
    float lit = dot(point.normal, to_light);
    float wrapped = max(mix(lit, 1.0, wrap), 0.0);
    lit = max(lit, 0.0);

    float width = pow(point.roughness, 4.0);
    float along = max(dot(point.normal, halfway), 0.0);
    float spread = along * along * (width - 1.0) + 1.0;
    float distribution = width / (spread * spread);
    float hidden = lit * sqrt(mix(point.facing * point.facing, 1.0, width)) +
                   point.facing * sqrt(mix(lit * lit, 1.0, width));
    float grazing = pow(clamp(1.0 - dot(point.to_eye, halfway), 1e-4, 1.0), 5.0);
    vec3 reflected = mix(point.reflects, vec3(1.0), grazing) * (distribution * 0.5 / hidden * lit);
    return point.diffuse * ((1.0 - PAINT_REFLECTS) * (1.0 - grazing) * wrapped) +
           unveil(point, reflected, vec3(lit));
}

vec3 lamp_light(Point point)
{
    vec3 sum = vec3(0.0);
    uvec4 reaching = lamps_at(world_position);
    while (reaching != uvec4(0u)) {
        int lamp = lamps_take(reaching) * 3;
        vec3 direction;
        vec3 light = lighting_reach(lamps[lamp], lamps[lamp + 1], lamps[lamp + 2], world_position,
                                    direction);
        sum += light * direct_light(point, direction, LAMP_WRAP);
    }
    return sum;
}

// A light map has no direction, so a normal map shows in it as if it came from where the probe is
// brightest, and a little from above.
float baked_relief(vec3 normal, vec3 plane, vec3 around)
{
    const vec3 LEAN = vec3(0.45, 0.7, 0.3);
    vec3 pretend = plane + LEAN - plane * dot(plane, LEAN);
    float ratio = (frame_brightness(around) + 1e-4) /
                  (frame_brightness(environment_around(plane)) + 1e-4);
    return 0.3 + 0.7 * clamp(dot(normal, pretend) * ratio, 0.2, 2.0);
}

// The probe was captured somewhere else, where the light is `around` and not `here`. All but a
// mirror has its reflection brought to the light here, so that metal is lit as the paint beside it.
vec3 reflected_light(Point point, vec3 around, vec3 here)
{
    vec3 ray = mix(reflect(-point.to_eye, point.normal), point.normal, pow(point.roughness, 4.0));
    vec3 seen = environment_along(world_position, ray, point.roughness);
    vec3 gain = min(here / (around + 1e-5), MOST_GAIN);
    vec3 adjusted = seen * gain + (here - around * gain);
    return mix(here, mix(seen, adjusted, smoothstep(0.05, 0.35, point.roughness)), probe_known());
}

// The split sum, with what a rough surface scatters more than once. `here` lights its diffuse part
// and `fill` is only reflected. `enters` is the share that is not reflected off paint.
vec3 image_light(Point point, vec3 around, vec3 here, float fill, out float enters)
{
    vec2 sums = textureLod(reflectance_map, vec2(point.facing, point.roughness), 0.0).rg;
#ifndef GLASS
    float grazing = (1.0 - point.facing) * (1.0 - point.facing);
    float wet = max(0.11 + 0.5 * grazing - sums.y, 0.0) * lighting_wetness(point.roughness);
    sums += vec2(-wet, wet);
#endif
    vec3 once = point.reflects * sums.x + sums.y;
    float lost = 1.0 - sums.x - sums.y;
    vec3 average = mix(point.reflects, vec3(1.0), 1.0 / 21.0);
    vec3 again = once * average * lost / (1.0 - average * lost);
    enters = 1.0 - PAINT_REFLECTS * sums.x - sums.y;
    return unveil(point, reflected_light(point, around, here + fill) * once, here + fill) +
           here * (again + point.diffuse * enters);
}

// Returns 0 deep in a baked shadow, which is kept: what cast it may not be drawn. Near its ragged
// edge, and in the sun, it is 1.
float baked_sun_nearby()
{
#ifdef LIGHT_MAPPED
    vec2 texel = 1.0 / vec2(textureSize(light_map, 0));
    float sun = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1) * 1.5 - 0.75;
        sun += textureLod(light_map, light_uv.xy + corner * texel, 0.0).a;
    }
#else
    float sun = actor_floor.a;
#endif
    return min(sun * 4.0, 1.0);
}

// `plane` is the normal without its map.
vec3 all_light(Point point, vec3 plane, float occlusion, out float enters)
{
    float actor = light_uv.z;
    vec3 around = environment_around(point.normal);
#ifdef LIGHT_MAPPED
    vec4 baked = texture(light_map, light_uv.xy);
    vec3 here = baked.rgb * baked.rgb * 4.0;
    float sun = baked.a;
    float fill = 0.0;
#if defined(NORMAL_MAPPED) || defined(MATERIAL_SURFACE)
    here *= baked_relief(point.normal, plane, around);
#endif
#else
    vec3 here = lighting_ambient(point.normal, actor_floor.rgb, actor);
    float sun = actor_floor.a;
    float fill = lighting_fill(here) * actor;
    here = mix(here, around, ambient_sky.a * probe_known());
#endif
#ifdef SHADOWED
    sun = shadow_sun(world_position, plane, baked_sun_nearby(), sun);
#endif
    vec3 sum = image_light(point, around, here, fill * 0.4, enters);
    sum += direct_light(point, normalize(lighting_to_fill(point.to_eye)), 0.0) * fill;
    return sum * occlusion + direct_light(point, sun_direction.xyz, 0.0) * sun_color.rgb * sun +
           lamp_light(point);
}

void main()
{
    vec3 plane = normalize(world_normal) * material_side();
    // Where the normal turns quickly, one pixel sees many, as it does of a rougher surface.
    vec3 turn = max(abs(dFdx(plane)), abs(dFdy(plane)));
    Surface made = material_surface();
    vec3 color = material_tint(made.color, actor_tint);
    float metallic = clamp(made.metallic, 0.0, 1.0);
    vec3 paint = color * (1.0 - metallic);

    Point point;
    point.normal = made.normal;
    point.to_eye = normalize(camera_position.xyz - world_position);
    point.facing = clamp(abs(dot(point.normal, point.to_eye)), 1e-3, 1.0);
    point.roughness = min(max(made.roughness, SMOOTHEST) + max(turn.x, max(turn.y, turn.z)), 1.0);
    point.diffuse = paint * (1.0 - material_strengths.z);
    point.reflects = mix(vec3(PAINT_REFLECTS), color, metallic);
    point.veil = VEIL * point.roughness * (1.0 - metallic) * (1.0 - exposure.z);

    float enters;
    vec3 light = all_light(point, plane, made.occlusion, enters);
    light = mix(light, color, material_emissive.a) * light_uv.w + made.emission;
    light += lighting_glow(actor_glow.rgb, plane, point.to_eye);
#ifndef LIGHT_MAPPED
    light += lighting_rim(color, point.normal, point.to_eye) * light_uv.z;
#endif
    float fog = frame_fog(world_position);
    pixel = vec4(min(mix(light, fog_color.rgb, fog) * exposure.x, BRIGHTEST),
                 made.alpha * actor_glow.a);
#ifdef GLASS
    vec3 passes = paint * (material_strengths.z * enters * (1.0 - fog));
    pixel.rgb = mix(pixel.rgb * pixel.a, mix(vec3(1.0), passes, pixel.a), glass_pass);
#endif
}
#endif
