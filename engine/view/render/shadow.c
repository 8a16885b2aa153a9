/* Shadows of what moves: the sun's shadow map near the camera, and blobs on the floor. Those of a
 * level are in its light map. */
#include "view/render/renderer.h"

#include <cglm/struct/cam.h>

enum {
    MAX_BLOBS = 8192
};

static const float MAP_RADIUS = 0.5f; /* of the full surface path's distance */
static const float MAP_AHEAD = 0.75f; /* of that radius, from the camera to the map's centre */
static const float MAP_DEPTH = 120;   /* metres either side of the centre */
static const float SHADOW_LENGTH = 3; /* in radii of its caster */
static const float BLOB_HEIGHT = 9;   /* metres above the floor at which a blob has faded */
static const float BLOB_DARKNESS = 0.48f;
static const float BLOB_BESIDE_MAP = 0.7f; /* of that darkness, when the map has the sun's part */
static const float BLOB_STRETCH = 0.7f;    /* under a low sun */
static const float FOOT_SLACK = 0.25f;     /* metres from the grid's floor that count as on it */

static const sw_gfx_state map_state = {.depth = SW_GFX_DEPTH_WRITE, .depth_bias = 2};

/* The layout matches blob.glsl. */
typedef struct blob {
    sw_vec3 center;
    float radius;
    sw_vec2 slope;
    float stretch, darkness;
} blob;

struct sw_shadows {
    sw_arena *map_arena;
    sw_gfx_target *target;
    int size;
    sw_gfx_buffer *buffer;
    sw_gfx_geometry *geometry;
    blob blobs[MAX_BLOBS];
};

sw_shadows *sw_shadows_create(sw_arena *arena, sw_gfx *gfx)
{
    sw_shadows *shadows = SW_NEW(arena, sw_shadows);
    shadows->map_arena = sw_arena_create(arena);
    shadows->buffer = sw_gfx_buffer_create(arena, gfx, &(sw_gfx_buffer_desc){.size = sizeof(blob)});
    sw_gfx_geometry_desc desc = {
        .streams = {{shadows->buffer, sizeof(blob), .per_instance = true}},
        .attributes = {{SW_GFX_FLOAT4}, {SW_GFX_FLOAT4, offsetof(blob, slope)}},
    };
    shadows->geometry = sw_gfx_geometry_create(arena, gfx, &desc);
    return shadows;
}

bool sw_shadows_may_show(const sw_eye *eye, sw_vec3 center, float radius)
{
    return eye->shadowed &&
           glms_vec3_distance(center, eye->camera.position) < eye->detail_distance + radius &&
           sw_eye_sees_sphere(eye, center, radius * (1 + SHADOW_LENGTH));
}

void sw_shadows_add_blob(sw_renderer *renderer, sw_vec3 position, float radius,
                         const sw_floor_spot *floor, float opacity)
{
    sw_shadows *shadows = renderer->shadows;
    float height = position.y - floor->height;
    float nearness = 1 - fmaxf(height, 0) / BLOB_HEIGHT;
    if (radius <= 0 || nearness <= 0 ||
        renderer->blob_count >= sw_int_min(renderer->preset->blobs, MAX_BLOBS)) {
        return;
    }
    bool mapped = renderer->preset->shadow_size > 0;
    float low_sun = 1 - fabsf(renderer->look->sun_direction.y);
    /* Feet know the floor's height better than the grid does. */
    float lift = height * glm_clamp_zo(2 - fabsf(height) / FOOT_SLACK);
    shadows->blobs[renderer->blob_count++] = (blob){
        .center = sw_v3(position.x, floor->height + lift, position.z),
        .radius = radius * (1.6f - 0.35f * nearness),
        .slope = floor->slope,
        .stretch = mapped ? 0 : BLOB_STRETCH * low_sun * floor->sun,
        .darkness = BLOB_DARKNESS * (mapped ? BLOB_BESIDE_MAP : 1) * nearness * nearness * opacity,
    };
}

static void draw_blobs(sw_renderer *renderer, const blob *blobs, int count)
{
    sw_shadows *shadows = renderer->shadows;
    sw_gfx_buffer_write(shadows->buffer, blobs, sizeof(blob) * (size_t)count);
    sw_gfx_call call = {
        .shader = sw_gfx_shader_get(renderer->gfx, "shaders/blob.glsl", NULL),
        .geometry = shadows->geometry,
        .state = {.blend = SW_GFX_MULTIPLY, .depth = SW_GFX_DEPTH_TEST},
        .primitive = SW_GFX_TRIANGLE_STRIP,
        .count = 4,
        .instances = count,
    };
    sw_gfx_draw(renderer->gfx, &call);
}

void sw_shadows_draw_blobs(sw_renderer *renderer)
{
    if (renderer->blob_count > 0) {
        draw_blobs(renderer, renderer->shadows->blobs, renderer->blob_count);
    }
}

static void fit_target(sw_renderer *renderer)
{
    sw_shadows *shadows = renderer->shadows;
    int size = renderer->preset->shadow_size;
    if (shadows->size != size) {
        sw_arena_reset(shadows->map_arena);
        sw_gfx_target_desc desc = {"shadow map", size, size, SW_GFX_DEPTH};
        shadows->target = sw_gfx_target_create(shadows->map_arena, renderer->gfx, &desc);
        renderer->shadow_map.texture = sw_gfx_target_texture(shadows->target);
        shadows->size = size;
    }
}

/* The map moves in whole texels, or the shadows' edges would crawl as the camera does. */
static sw_mat4 sun_projection(sw_vec3 towards_sun, sw_vec3 center, float radius, float texel)
{
    sw_mat4 view = glms_look_anyup(glms_vec3_zero(), glms_vec3_negate(towards_sun));
    sw_vec3 at = glms_mat4_mulv3(view, center, 1);
    at.x = roundf(at.x / texel) * texel;
    at.y = roundf(at.y / texel) * texel;
    return glms_mat4_mul(glms_ortho(at.x - radius, at.x + radius, at.y - radius, at.y + radius,
                                    -at.z - MAP_DEPTH, -at.z + MAP_DEPTH),
                         view);
}

void sw_shadows_draw_map(sw_renderer *renderer, const sw_eye *eye)
{
    sw_shadows *shadows = renderer->shadows;
    fit_target(renderer);
    if (!shadows->target) {
        return;
    }
    float radius = eye->detail_distance * MAP_RADIUS;
    renderer->shadow_map.texel = 2 * radius / (float)shadows->size;
    sw_mat4 projection =
        sun_projection(renderer->look->sun_direction,
                       sw_vec3_along(eye->camera.position, eye->forward, radius * MAP_AHEAD),
                       radius, renderer->shadow_map.texel);
    sw_vec3 half = glms_vec3_broadcast(0.5f);
    renderer->shadow_map.matrix =
        glms_mat4_mul(sw_mat4_compose(half, glms_quat_identity(), half), projection);

    sw_gfx_begin_pass(renderer->gfx, &(sw_gfx_pass){shadows->target, .clear_depth = true});
    sw_shape_style style = {map_state, &projection};
    for (int i = 0; i < renderer->queue.batch_count; i++) {
        const sw_batch *batch = &renderer->queue.batches[i];
        if (batch->casts_shadow &&
            sw_bounds_distance(batch->bounds, eye->camera.position) < eye->detail_distance) {
            sw_surfaces_draw_shape(renderer, batch, &style);
        }
    }
}

void sw_shadows_warm(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch)
{
    draw_blobs(renderer, &(blob){0}, 1);
    if (eye->shadowed && renderer->shadows->target) {
        sw_mat4 to_one_point = {.m33 = 1};
        sw_gfx_begin_pass(renderer->gfx, &(sw_gfx_pass){renderer->shadows->target});
        sw_surfaces_draw_shape(renderer, batch, &(sw_shape_style){map_state, &to_one_point});
    }
}
