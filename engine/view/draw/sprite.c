/* Textures by name, and the sprites and meters that are made of them. */
#include "view/draw/batch.h"

#include "view/devices.h"

#include <stdio.h>
#include <string.h>

#include <swarf/content.h>

/* Bilinear filtering alone serves up to this many texels a pixel. */
#define SHARP_SHRINKING 1.8f

/* A sprite of more pixels than this is drawn without the cells of it that are clear. Blending
 * nothing costs a CPU rasteriser as much as blending something. */
#define LARGE_SPRITE (256.0f * 256)

enum {
    CELLS = 32, /* along each side of a picture */
    FAINTEST_ALPHA = 2
};

typedef struct picture {
    const char *file;
    sw_arena *arena; /* of a reloaded image and its textures; NULL until there is one */
    const sw_image *image;
    sw_gfx_texture *textures[SW_SAMPLING_COUNT];
    uint32_t covered[CELLS]; /* a bit for each cell that is not clear, by rows */
    bool reported;
} picture;

/* Filtering spreads a texel as far as its neighbours. */
static void find_cover(picture *out)
{
    const sw_image *image = out->image;
    memset(out->covered, 0, sizeof out->covered);
    for (int y = 0; image && y < image->height; y++) {
        const uint8_t *texels = sw_image_pixel(image, 0, y);
        uint32_t row = 0;
        for (int cell = 0; cell < CELLS; cell++) {
            int x = sw_int_max(cell * image->width / CELLS - 1, 0);
            int end = sw_int_min((cell + 1) * image->width / CELLS + 2, image->width);
            while (x < end && texels[4 * x + 3] < FAINTEST_ALPHA) {
                x++;
            }
            row |= (uint32_t)(x < end) << cell;
        }
        int last = sw_int_min((y + 2) * CELLS / image->height, CELLS - 1);
        for (int cell = sw_int_max(y - 1, 0) * CELLS / image->height; cell <= last; cell++) {
            out->covered[cell] |= row;
        }
    }
}

static picture *find_picture(sw_draw *draw, const char *name)
{
    picture *found = sw_names_get(draw->pictures, name);
    if (!found) {
        found = SW_NEW(draw->arena, picture);
        found->file = sw_arena_format(draw->arena, "%s.png", name);
        sw_names_set(draw->pictures, name, found);
    }
    const sw_image *image = sw_content_image(sw_content_peek(draw->content), found->file, NULL);
    if (!image && !found->reported) {
        sw_error error = {0};
        sw_content_image(draw->content, found->file, &error);
        sw_error_warn("%s", error.message);
        found->reported = true;
    }
    if (image != found->image) {
        if (found->image) {
            sw_arena_destroy(found->arena);
            found->arena = sw_arena_create(draw->arena);
        }
        sw_content *holder =
            found->arena ? sw_content_track(draw->content, found->arena) : draw->content;
        found->image = sw_content_image(holder, found->file, NULL);
        memset((void *)found->textures, 0, sizeof found->textures);
        find_cover(found);
    }
    return found;
}

static const sw_gfx_texture *upload(sw_draw *draw, picture *source, sw_sampling sampling)
{
    if (source->image && !source->textures[sampling]) {
        sw_gfx_texture_desc desc = {.label = source->file,
                                    .width = source->image->width,
                                    .height = source->image->height,
                                    .pixels = source->image->pixels,
                                    .mipmaps = sampling == SW_SAMPLE_SHRUNK,
                                    .repeat = sampling == SW_SAMPLE_REPEATED};
        source->textures[sampling] =
            sw_gfx_texture_create(source->arena ? source->arena : draw->arena, draw->gfx, &desc);
    }
    return source->textures[sampling];
}

/* Returns a texture by content name, or NULL. */
static const sw_gfx_texture *texture_named(sw_draw *draw, const char *name, sw_sampling sampling)
{
    return name ? upload(draw, find_picture(draw, name), sampling) : NULL;
}

sw_vec2 sw_draw_texture_size(sw_draw *draw, const char *texture)
{
    const sw_image *image = find_picture(draw, texture)->image;
    return image ? (sw_vec2){{(float)image->width, (float)image->height}} : glms_vec2_zero();
}

static const sw_gfx_texture *sprite_texture(sw_draw *draw, picture *source, const sw_sprite *sprite)
{
    if (!source || !source->image) {
        return NULL;
    }
    float width = (float)source->image->width;
    float shrinking =
        sprite->border > 0
            ? width * sprite->slice / sprite->border
            : fminf(width / sprite->rect.width, (float)source->image->height / sprite->rect.height);
    return upload(draw, source,
                  shrinking > SHARP_SHRINKING ? SW_SAMPLE_SHRUNK : SW_SAMPLE_ENLARGED);
}

static void add_covered(sw_draw *draw, const sw_quad *whole, const uint32_t *covered)
{
    sw_rect rect = whole->rect;
    for (int row = 0; row < CELLS; row++) {
        int first = 0;
        for (int end = 0; end <= CELLS; end++) {
            if (end < CELLS && (covered[row] >> end & 1)) {
                continue;
            }
            sw_quad run = *whole;
            run.uv = (sw_rect){(float)first / CELLS, (float)row / CELLS,
                               (float)(end - first) / CELLS, 1.0f / CELLS};
            /* Inner edges lie on whole pixels, so that neighbours meet exactly. */
            float top = row == 0 ? rect.y : roundf(rect.y + rect.height * run.uv.y);
            float bottom = rect.y + rect.height * (run.uv.y + run.uv.height);
            bottom = row == CELLS - 1 ? bottom : roundf(bottom);
            run.rect = (sw_rect){rect.x + rect.width * run.uv.x, top, rect.width * run.uv.width,
                                 bottom - top};
            run.uv.y = (top - rect.y) / rect.height;
            run.uv.height = run.rect.height / rect.height;
            sw_batch_add(draw, &run);
            first = end + 1;
        }
    }
}

void sw_draw_sprite(sw_draw *draw, const sw_sprite *sprite)
{
    if (!(sprite->rect.width > 0 && sprite->rect.height > 0)) {
        return;
    }
    picture *source = sprite->texture ? find_picture(draw, sprite->texture) : NULL;
    const sw_gfx_texture *texture = sprite_texture(draw, source, sprite);
    sw_batch_select(draw, texture ? draw->textured : draw->plain, texture);
    sw_quad quad = {sprite->rect,
                    {0, 0, 1, 1},
                    sw_color_or_white(sprite->color),
                    sprite->rotation,
                    sprite->brightening};
    if (texture && sprite->border > 0) {
        sw_batch_add_sliced(draw, &quad, sprite->slice, sprite->border);
    } else if (texture && sprite->rotation == 0 &&
               sprite->rect.width * sprite->rect.height > LARGE_SPRITE) {
        add_covered(draw, &quad, source->covered);
    } else {
        sw_batch_add(draw, &quad);
    }
}

static sw_vec4 layer_motion(const sw_meter_layer *layer, float seconds)
{
    return (sw_vec4){{sw_float_or(layer->scale.x, 1), sw_float_or(layer->scale.y, 1),
                      fmodf(-layer->scroll.x * seconds, 1), fmodf(-layer->scroll.y * seconds, 1)}};
}

/* Gives the call the meter's textures, and the variant of the shader that reads just those. */
static void bind_meter(sw_draw *draw, const sw_meter *meter, sw_gfx_call *call)
{
    static const char *const layer_names[] = {"layer0", "layer1", "layer2", "layer3"};
    static const char *const mask_names[] = {"mask0", "mask1"};
    sw_gfx_sampler *next = call->textures;
    int layers = 0;
    int masks = 0;
    for (; layers < SW_MAX_METER_LAYERS && meter->layers[layers].texture; layers++) {
        const char *name = meter->layers[layers].texture;
        *next++ =
            (sw_gfx_sampler){layer_names[layers], texture_named(draw, name, SW_SAMPLE_REPEATED)};
    }
    for (; masks < SW_MAX_METER_MASKS && meter->masks[masks]; masks++) {
        const char *name = meter->masks[masks];
        *next++ = (sw_gfx_sampler){mask_names[masks], texture_named(draw, name, SW_SAMPLE_SHRUNK)};
    }
    *next = (sw_gfx_sampler){"wave", texture_named(draw, meter->wave.texture, SW_SAMPLE_REPEATED)};
    char defines[64];
    snprintf(defines, sizeof defines, "LAYERS=%d MASKS=%d%s%s", layers, masks,
             meter->wave.texture ? " WAVE" : "", meter->fill == SW_FILL_RADIAL ? " RADIAL" : "");
    call->shader = sw_gfx_shader_get(draw->gfx, "shaders/meter.glsl", defines);
}

void sw_draw_meter(sw_draw *draw, const sw_meter *meter)
{
    if (!(meter->level > 0 && meter->rect.width > 0 && meter->rect.height > 0)) {
        return;
    }
    static const sw_vec4 axes[] = {
        [SW_FILL_RIGHT] = {{1, 0, 0}}, [SW_FILL_LEFT] = {{-1, 0, 1}},  [SW_FILL_UP] = {{0, -1, 1}},
        [SW_FILL_DOWN] = {{0, 1, 0}},  [SW_FILL_RADIAL] = {{0, 1, 0}},
    };
    sw_vec4 axis = axes[meter->fill];
    axis.w = 1 / (axis.x != 0 ? meter->rect.width : meter->rect.height);
    axis.w /= meter->fill == SW_FILL_RADIAL ? SW_PI : 1;
    float wave_height = fmaxf(meter->wave_height, axis.w);
    /* A full meter shows no surface. */
    float level = meter->level >= 1 ? 1 + wave_height / 2 : meter->level;
    sw_vec4 surface = {
        {level, wave_height, fmaxf(meter->glow_depth, axis.w), sw_float_or(meter->gain, 1)}};
    sw_vec4 motion[SW_MAX_METER_LAYERS + 1];
    for (int i = 0; i < SW_MAX_METER_LAYERS; i++) {
        motion[i] = layer_motion(&meter->layers[i], meter->seconds);
    }
    motion[SW_MAX_METER_LAYERS] = layer_motion(&meter->wave, meter->seconds);

    sw_gfx_call call = {.uniforms = {[1] = {"motion", motion, SW_COUNT(motion)},
                                     {"axis", &axis},
                                     {"surface", &surface},
                                     {"glow", &meter->glow}}};
    bind_meter(draw, meter, &call);
    sw_draw_end(draw);
    sw_batch_add(draw, &(sw_quad){meter->rect, {0, 0, 1, 1}, sw_color_or_white(meter->color)});
    sw_batch_send(draw, &call);
}

static void rehearse(sw_draw *draw, sw_gfx_shader *shader, const sw_gfx_texture *texture)
{
    sw_batch_select(draw, shader, texture);
    sw_batch_add_empty(draw);
}

void sw_draw_preload(sw_draw *draw, const char *texture)
{
    if (texture) {
        rehearse(draw, draw->textured, texture_named(draw, texture, SW_SAMPLE_ENLARGED));
        rehearse(draw, draw->textured, texture_named(draw, texture, SW_SAMPLE_SHRUNK));
    } else {
        rehearse(draw, draw->plain, NULL);
        rehearse(draw, draw->glyphs, draw->atlas);
    }
    /* Each upload between draws queues a batch of work, for which llvmpipe keeps 9 MB for good. */
    sw_gfx_finish(draw->gfx);
}

void sw_draw_preload_meter(sw_draw *draw, const sw_meter *meter)
{
    sw_gfx_call call = {0};
    bind_meter(draw, meter, &call);
    sw_draw_end(draw);
    sw_batch_add_empty(draw);
    sw_batch_send(draw, &call);
}
