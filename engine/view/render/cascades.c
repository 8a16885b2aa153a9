/* The sun's shadow map, as shadow.glsl reads it. Scenery casts into it too: a light map's texels
 * are a hand wide, so the sun's share that it holds serves only beyond the map's reach. */
#include "view/render/renderer.h"

#include <cglm/struct/cam.h>

static const float GROWTH = 3;        /* from one cascade's radius to the next's */
static const float AHEAD = 0.75f;     /* of its radius, from the camera to its centre */
static const float DEPTH = 400;       /* metres either side of the camera */
static const float HIGHEST = 12;      /* metres above the ground that a caster is taken to fly */
static const float LOWEST_SUN = 0.2f; /* the sine of its height, for the length of shadows */

static const sw_gfx_state map_state = {.depth = SW_GFX_DEPTH_WRITE, .depth_bias = 1.5f};

bool sw_cascades_prepare(sw_renderer *renderer)
{
    sw_shadow_map *map = &renderer->shadow_map;
    int size = sw_int_min(renderer->preset->shadow_size,
                          sw_gfx_describe(renderer->gfx).max_texture_size / 2);
    if (size == 0 || glms_vec3_max(renderer->look->sun) <= 0) {
        return false;
    }
    if (map->size != size) {
        sw_arena_reset(map->arena);
        sw_gfx_target_desc desc = {"shadow map", 2 * size, 2 * size, SW_GFX_DEPTH};
        map->target = sw_gfx_target_create(map->arena, renderer->gfx, &desc);
    }
    *map = (sw_shadow_map){map->arena, map->target, size};
    return map->target != NULL;
}

bool sw_cascades_may_show(const sw_renderer *renderer, const sw_eye *eye, sw_vec3 center,
                          float radius)
{
    float reach = renderer->preset->shadow_radius * (1 + AHEAD) + radius;
    if (!eye->shadowed || eye->level_only ||
        glms_vec3_distance(center, eye->camera.position) > reach) {
        return false;
    }
    sw_vec3 sun = renderer->look->sun_direction;
    sw_vec3 end = sw_vec3_along(center, sun, -(radius + HIGHEST) / fmaxf(sun.y, LOWEST_SUN));
    for (int i = 0; i < SW_EYE_PLANES; i++) {
        if (glms_vec4_dot(eye->planes[i], glms_vec4(center, 1)) < -radius &&
            glms_vec4_dot(eye->planes[i], glms_vec4(end, 1)) < -radius) {
            return false;
        }
    }
    return true;
}

/* A cascade moves in whole texels, or the shadows' edges would crawl as the camera does. */
static sw_vec4 place_cascade(sw_vec3 center, float radius, int size)
{
    float texel = 2 * radius / (float)size;
    return (sw_vec4){
        {roundf(center.x / texel) * texel, roundf(center.y / texel) * texel, radius, texel}};
}

static void draw_casters(sw_renderer *renderer, const sw_mat4 *projection, bool with_crowds)
{
    sw_shape_style style = {map_state, projection, .from_sun = true};
    for (int i = 0; i < renderer->queue.batch_count; i++) {
        const sw_batch *batch = &renderer->queue.batches[i];
        if (batch->casts_shadow && (with_crowds || !batch->fading)) {
            sw_surfaces_draw_shape(renderer, batch, &style);
        }
    }
}

void sw_cascades_draw(sw_renderer *renderer, const sw_eye *eye)
{
    sw_shadow_map *map = &renderer->shadow_map;
    sw_mat4 view =
        glms_look_anyup(glms_vec3_zero(), glms_vec3_negate(renderer->look->sun_direction));
    sw_vec3 camera = glms_mat4_mulv3(view, eye->camera.position, 1);
    sw_vec3 forward = glms_mat4_mulv3(view, eye->forward, 0);
    float near = -camera.z - DEPTH;
    sw_mat4 to_depth = sw_mat4_compose(sw_v3(0, 0, -near / (2 * DEPTH)), glms_quat_identity(),
                                       sw_v3(1, 1, -1 / (2 * DEPTH)));
    map->matrix = glms_mat4_mul(to_depth, view);
    for (int i = 0; i < SW_CASCADES; i++) {
        float radius = renderer->preset->shadow_radius / powf(GROWTH, (float)(SW_CASCADES - 1 - i));
        sw_vec4 at =
            place_cascade(sw_vec3_along(camera, forward, radius * AHEAD), radius, map->size);
        map->cascades[i] = at;
        sw_mat4 projection = glms_mat4_mul(glms_ortho(at.x - radius, at.x + radius, at.y - radius,
                                                      at.y + radius, near, near + 2 * DEPTH),
                                           view);
        sw_gfx_rect quarter = {i % 2 * map->size, (1 - i / 2) * map->size, map->size, map->size};
        sw_gfx_begin_pass(renderer->gfx,
                          &(sw_gfx_pass){map->target, quarter, .clear_depth = i == 0});
        /* In the widest, a member of a crowd would be a few texels. */
        draw_casters(renderer, &projection, i < SW_CASCADES - 1);
    }
}

void sw_cascades_warm(sw_renderer *renderer, const sw_batch *batch)
{
    sw_mat4 to_one_point = {.m33 = 1};
    sw_gfx_begin_pass(renderer->gfx, &(sw_gfx_pass){renderer->shadow_map.target});
    sw_surfaces_draw_shape(renderer, batch,
                           &(sw_shape_style){map_state, &to_one_point, .from_sun = true});
}
