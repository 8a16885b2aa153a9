/* A texture's smaller copies. llvmpipe's own glGenerateMipmap compiles programs for each new shape
 * of texture, which would take a quarter of the launch. */
#include "view/gfx/device.h"

#include "asset/formats.h"

enum {
    STEPS = 4096, /* of light, enough to tell the darkest bytes apart */
};

/* Between a byte and the light that it stands for. */
typedef struct curve {
    int light[256];
    uint8_t byte[STEPS];
} curve;

static void make_curve(curve *table, bool srgb)
{
    int step = 0;
    for (int byte = 0; byte < 256; byte++) {
        float value = (float)byte / 255;
        float light = srgb ? sw_color_linear((sw_color){value}).x : value;
        table->light[byte] = (int)lroundf(light * (STEPS - 1));
        for (; byte > 0 && step * 2 < table->light[byte - 1] + table->light[byte]; step++) {
            table->byte[step] = (uint8_t)(byte - 1);
        }
    }
    for (; step < STEPS; step++) {
        table->byte[step] = 255;
    }
}

/* Alphas from `solid` up count as 255 and the rest as nothing, unless `solid` is zero. With
 * `cut_out`, what is cut away lends no colour. */
static sw_image halve(sw_arena *arena, const sw_image *image, const curve *table, bool cut_out,
                      float solid)
{
    sw_image half =
        sw_image_create(arena, sw_int_max(image->width / 2, 1), sw_int_max(image->height / 2, 1));
    for (int i = 0; i < half.width * half.height; i++) {
        int sums[4] = {0};
        int weights = 0;
        for (int corner = 0; corner < 4; corner++) {
            int x = sw_int_min(i % half.width * 2 + corner % 2, image->width - 1);
            int y = sw_int_min(i / half.width * 2 + corner / 2, image->height - 1);
            const uint8_t *pixel =
                image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
            int alpha = solid > 0 ? ((float)pixel[3] >= solid) * 255 : pixel[3];
            int weight = cut_out ? alpha + 1 : 1;
            for (int channel = 0; channel < 3; channel++) {
                sums[channel] += table->light[pixel[channel]] * weight;
            }
            sums[3] += alpha;
            weights += weight;
        }
        uint8_t *pixel = half.pixels + (size_t)i * 4;
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = table->byte[sums[channel] / weights];
        }
        pixel[3] = (uint8_t)((sums[3] + 2) / 4);
    }
    return half;
}

void sw_gfx_upload_mipmaps(GLenum face, GLint format, sw_image image, float cutoff)
{
    bool plain = format == GL_RGBA8 && cutoff == 0;
    curve table;
    if (!plain) {
        make_curve(&table, format != GL_RGBA8);
    }
    sw_arena *scratch = sw_arena_create(NULL);
    for (int level = 1; image.width > 1 || image.height > 1; level++) {
        image = plain ? sw_image_halve(scratch, &image)
                      : halve(scratch, &image, &table, cutoff > 0, level == 1 ? cutoff * 255 : 0);
        sw_gl.TexImage2D(face, level, format, image.width, image.height, 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, image.pixels);
    }
    sw_arena_destroy(scratch);
}
