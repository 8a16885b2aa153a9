/* Blob shadows on the floor: all that `low` has of actors, and elsewhere the shade under them. */
#include "view/render/renderer.h"

enum {
    MAX_BLOBS = 8192
};

static const float BLOB_HEIGHT = 9; /* metres above the floor at which a blob has faded */
static const float BLOB_DARKNESS = 0.48f;
static const float BLOB_BESIDE_MAP = 0.7f; /* of that darkness, when the map has the sun's part */
static const float BLOB_STRETCH = 0.7f;    /* under a low sun */
static const float FOOT_SLACK = 0.25f;     /* metres from the grid's floor that count as on it */

/* The layout matches blob.glsl. */
typedef struct blob {
    sw_vec3 center;
    float radius;
    sw_vec2 slope;
    float stretch, darkness;
} blob;

struct sw_shadows {
    sw_gfx_buffer *buffer;
    sw_gfx_geometry *geometry;
    blob blobs[MAX_BLOBS];
};

sw_shadows *sw_shadows_create(sw_arena *arena, sw_gfx *gfx)
{
    sw_shadows *shadows = SW_NEW(arena, sw_shadows);
    shadows->buffer = sw_gfx_buffer_create(arena, gfx, &(sw_gfx_buffer_desc){.size = sizeof(blob)});
    sw_gfx_geometry_desc desc = {
        .streams = {{shadows->buffer, sizeof(blob), .per_instance = true}},
        .attributes = {{SW_GFX_FLOAT4}, {SW_GFX_FLOAT4, offsetof(blob, slope)}},
    };
    shadows->geometry = sw_gfx_geometry_create(arena, gfx, &desc);
    return shadows;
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

void sw_shadows_warm(sw_renderer *renderer)
{
    draw_blobs(renderer, &(blob){0}, 1);
}
