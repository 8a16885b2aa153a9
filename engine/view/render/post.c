#include "view/render/post.h"

#include "view/render/governor.h"

enum {
    MAX_BLOOM_LEVELS = 6,
    BLOOM_SHRINK = 4, /* from the picture to the first level */
};

static const float BLOOM_STRENGTH = 0.16f;
static const float BLOOM_SPREAD = 0.8f; /* each wider level's weight against the one before */

/* The governor leaves a picture at least this many pixels. */
static const float FEWEST_PIXELS = 640 * 360;

struct sw_post {
    sw_arena *arena; /* of the targets */
    sw_governor governor;
    const sw_preset *preset;
    int width, height; /* of the world's target; a width of zero draws to the window */
    sw_gfx_target *world;
    sw_gfx_target *resolved;
    sw_gfx_target *bloom[MAX_BLOOM_LEVELS];
};

sw_post *sw_post_create(sw_arena *arena)
{
    sw_post *post = SW_NEW(arena, sw_post);
    post->arena = sw_arena_create(arena);
    return post;
}

static void make_targets(sw_post *post, sw_gfx *gfx)
{
    const sw_preset *preset = post->preset;
    if (post->width == 0) {
        return;
    }
    sw_gfx_target_desc desc = {
        .label = "world",
        .width = post->width,
        .height = post->height,
        .format = preset->bloom_levels > 0 ? SW_GFX_RGBA16F : SW_GFX_RGBA8,
        .depth = true,
        .samples = preset->samples,
    };
    post->world = sw_gfx_target_create(gfx, post->arena, &desc);
    desc.depth = false;
    desc.samples = 1;
    post->resolved =
        preset->samples > 1 ? sw_gfx_target_create(gfx, post->arena, &desc) : post->world;
    for (int i = 0; i < preset->bloom_levels; i++) {
        int shrink = i == 0 ? BLOOM_SHRINK : 2;
        desc.width = (desc.width + shrink - 1) / shrink;
        desc.height = (desc.height + shrink - 1) / shrink;
        post->bloom[i] = sw_gfx_target_create(gfx, post->arena, &desc);
    }
}

static float choose_scale(sw_renderer *renderer, sw_gfx_rect area)
{
    if (renderer->preset->max_pixels == 0) {
        return 1;
    }
    sw_governor *governor = &renderer->post->governor;
    sw_governor_note(governor, renderer->seconds);
    float pixels = (float)area.width * (float)area.height;
    float largest = fminf(sqrtf((float)renderer->preset->max_pixels / pixels), 1);
    return fmaxf(largest * sw_governor_scale(governor), fminf(sqrtf(FEWEST_PIXELS / pixels), 1));
}

sw_gfx_target *sw_post_begin(sw_renderer *renderer, sw_gfx_target *output)
{
    sw_post *post = renderer->post;
    sw_gfx_rect area = sw_gfx_target_area(renderer->gfx, output);
    float scale = choose_scale(renderer, area);
    int width = sw_int_max((int)lroundf((float)area.width * scale), 1);
    int height = sw_int_max((int)lroundf((float)area.height * scale), 1);
    if (!output && scale == 1 && renderer->preset->bloom_levels == 0) {
        /* Even a plain copy would cost a CPU rasteriser a seventh of its frame. */
        width = 0;
    }
    if (post->preset != renderer->preset || post->width != width || post->height != height) {
        sw_arena_reset(post->arena);
        *post = (sw_post){post->arena, post->governor, renderer->preset, width, height};
        make_targets(post, renderer->gfx);
    }
    return post->world;
}

static void filter(const sw_renderer *renderer, const char *step, const sw_gfx_target *from,
                   sw_gfx_target *to, float strength, sw_gfx_blend blend)
{
    const sw_gfx_target *bloom = renderer->post->bloom[0];
    sw_gfx_begin_pass(renderer->gfx, &(sw_gfx_pass){.target = to});
    sw_gfx_call call = {
        .shader = sw_gfx_shader_get(renderer->gfx, "shaders/post.glsl", step),
        .geometry = renderer->no_vertices,
        .state = {.blend = blend},
        .count = 3,
        .textures = {{"source", sw_gfx_target_texture(from)},
                     {"bloom", sw_gfx_target_texture(bloom)}},
        .uniforms = {{"strength", &strength}},
    };
    sw_gfx_draw(renderer->gfx, &call);
}

void sw_post_finish(sw_renderer *renderer, sw_gfx_target *output)
{
    sw_post *post = renderer->post;
    int levels = post->preset->bloom_levels;
    if (post->resolved != post->world) {
        sw_gfx_copy(renderer->gfx, post->world, post->resolved);
    }
    if (post->resolved && levels > 0) {
        filter(renderer, "EXTRACT", post->resolved, post->bloom[0], 1, SW_GFX_OPAQUE);
        for (int i = 1; i < levels; i++) {
            filter(renderer, "BLUR", post->bloom[i - 1], post->bloom[i], 1, SW_GFX_OPAQUE);
        }
        for (int i = levels - 1; i > 0; i--) {
            filter(renderer, "BLUR", post->bloom[i], post->bloom[i - 1], BLOOM_SPREAD, SW_GFX_ADD);
        }
        filter(renderer, "RESOLVE", post->resolved, output, BLOOM_STRENGTH * renderer->look->bloom,
               SW_GFX_OPAQUE);
    } else if (post->resolved) {
        sw_gfx_copy(renderer->gfx, post->resolved, output);
    }
    sw_gfx_begin_pass(renderer->gfx, &(sw_gfx_pass){.target = output});
}
