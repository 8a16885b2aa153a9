/* The targets that the world is drawn into, and the way from them to the screen. */
#include "view/render/renderer.h"

enum {
    MAX_BLOOM_LEVELS = 6,
    BLOOM_SHRINK = 4, /* from the picture to the first level */
};

static const float BLOOM_STRENGTH = 0.16f;
static const float BLOOM_SPREAD = 0.8f; /* each wider level's weight against the one before */

/* The governor leaves a picture at least this many pixels. */
static const float FEWEST_PIXELS = 640 * 360;

/* With no bloom, the world goes straight to the window, because even a plain copy would cost a CPU
 * rasteriser a seventh of its frame. A smaller picture is drawn in the window's corner and then
 * stretched: in a target, whose pixel format differs, every program would be compiled again. */
struct sw_post {
    sw_arena *arena; /* of the targets */
    const sw_preset *preset;
    int step;          /* among the preset's scales */
    int width, height; /* of the output */
    bool direct;
    sw_gfx_target *corners[SW_PRESET_SCALES]; /* NULL where the picture has the window's size */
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

static sw_gfx_target_desc describe_picture(const sw_post *post, int step)
{
    const sw_preset *preset = post->preset;
    float pixels = (float)post->width * (float)post->height;
    float largest = preset->max_pixels ? fminf(sqrtf((float)preset->max_pixels / pixels), 1) : 1;
    float scale = fmaxf(largest * preset->scales[step], fminf(sqrtf(FEWEST_PIXELS / pixels), 1));
    return (sw_gfx_target_desc){"world", sw_int_max((int)lroundf((float)post->width * scale), 1),
                                sw_int_max((int)lroundf((float)post->height * scale), 1)};
}

static void stretch_corner(sw_gfx *gfx, sw_gfx_target *corner)
{
    if (corner) {
        sw_gfx_copy_corner(gfx, corner);
        sw_gfx_copy(gfx, corner, NULL);
    }
}

static void make_corners(sw_post *post, sw_gfx *gfx)
{
    for (int step = 0; step < SW_PRESET_SCALES; step++) {
        sw_gfx_target_desc desc = describe_picture(post, step);
        if (desc.width < post->width || desc.height < post->height) {
            post->corners[step] = sw_gfx_target_create(post->arena, gfx, &desc);
        }
    }
    /* Copying takes programs too. */
    stretch_corner(gfx, post->corners[SW_PRESET_SCALES - 1]);
}

static void make_targets(sw_post *post, sw_gfx *gfx)
{
    const sw_preset *preset = post->preset;
    sw_gfx_target_desc desc = describe_picture(post, post->step);
    desc.format = preset->bloom_levels > 0 ? SW_GFX_RGBA16F : SW_GFX_RGBA8;
    desc.depth = true;
    desc.samples = preset->samples;
    post->world = sw_gfx_target_create(post->arena, gfx, &desc);
    desc.depth = false;
    desc.samples = 1;
    post->resolved =
        preset->samples > 1 ? sw_gfx_target_create(post->arena, gfx, &desc) : post->world;
    for (int i = 0; i < preset->bloom_levels; i++) {
        int shrink = i == 0 ? BLOOM_SHRINK : 2;
        desc.width = (desc.width + shrink - 1) / shrink;
        desc.height = (desc.height + shrink - 1) / shrink;
        post->bloom[i] = sw_gfx_target_create(post->arena, gfx, &desc);
    }
}

sw_gfx_pass sw_post_begin(sw_renderer *renderer, sw_gfx_target *output)
{
    sw_post *post = renderer->post;
    sw_gfx_rect area = sw_gfx_target_area(renderer->gfx, output);
    bool direct = !output && renderer->preset->bloom_levels == 0;
    int step = output ? 0 : sw_governor_step(&renderer->governor);
    if (post->preset != renderer->preset || post->width != area.width ||
        post->height != area.height || post->direct != direct || (!direct && post->step != step)) {
        sw_arena_reset(post->arena);
        *post = (sw_post){post->arena, renderer->preset, step, area.width, area.height, direct};
        (direct ? make_corners : make_targets)(post, renderer->gfx);
    }
    if (!direct) {
        return (sw_gfx_pass){post->world, sw_gfx_target_area(renderer->gfx, post->world)};
    }
    post->step = step;
    sw_gfx_rect picture = sw_gfx_target_area(renderer->gfx, post->corners[post->step]);
    picture.y = area.height - picture.height;
    return (sw_gfx_pass){NULL, picture};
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
        .uniforms = {{"strength", &strength}, {"vignette", &renderer->look->vignette}},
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
    stretch_corner(renderer->gfx, post->corners[post->step]);
    sw_gfx_begin_pass(renderer->gfx, &(sw_gfx_pass){.target = output});
}
