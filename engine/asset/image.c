#include <swarf/image.h>

#include <stdlib.h>
#include <string.h>

#include <stb_image.h>
#include <stb_image_write.h>
#include <webp/decode.h>

#include <swarf/math.h>

#include "asset/formats.h"

enum {
    CHANNELS = 4
};

sw_image sw_image_create(sw_arena *arena, int width, int height)
{
    SW_ASSERT(width > 0 && height > 0);
    return (sw_image){width, height,
                      sw_arena_allocate(arena, (size_t)width * (size_t)height, CHANNELS)};
}

static bool decode_webp(sw_arena *arena, sw_bytes bytes, const char *label, sw_image *out,
                        sw_error *error)
{
    sw_image image = {0};
    image.pixels = WebPDecodeRGBA(bytes.data, bytes.size, &image.width, &image.height);
    if (!image.pixels) {
        return sw_error_set(error, "%s: is a damaged or animated WebP image", label);
    }
    sw_arena_defer(arena, WebPFree, image.pixels);
    *out = image;
    return true;
}

bool sw_image_decode(sw_arena *arena, sw_bytes bytes, const char *label, sw_image *out,
                     sw_error *error)
{
    int width = 0;
    int height = 0;
    int channels = 0;
    bool webp = bytes.size >= strlen("RIFF") && memcmp(bytes.data, "RIFF", strlen("RIFF")) == 0;
    if (bytes.size > SW_IMAGE_MAX_FILE ||
        !(webp ? WebPGetInfo(bytes.data, bytes.size, &width, &height)
               : stbi_info_from_memory(bytes.data, (int)bytes.size, &width, &height, &channels))) {
        return sw_error_set(error, "%s: is not a PNG, JPEG, WebP, TGA, BMP, GIF or PSD image",
                            label);
    }
    /* A bitmap that is stored from the top down reports a negative height. */
    if (width < 1 || height == 0 || width > SW_IMAGE_MAX_SIDE ||
        llabs(height) > SW_IMAGE_MAX_SIDE) {
        return sw_error_set(error, "%s: is %d x %lld pixels; a side must have 1 to %d", label,
                            width, llabs(height), SW_IMAGE_MAX_SIDE);
    }
    if (webp) {
        return decode_webp(arena, bytes, label, out, error);
    }
    uint8_t *pixels =
        stbi_load_from_memory(bytes.data, (int)bytes.size, &width, &height, &channels, CHANNELS);
    if (!pixels) {
        const char *reason = stbi_failure_reason();
        return sw_error_set(error, "%s: is a damaged image (%s)", label, reason ? reason : "cut");
    }
    sw_arena_defer(arena, stbi_image_free, pixels);
    *out = (sw_image){width, height, pixels};
    return true;
}

bool sw_image_load(sw_arena *arena, const char *path, sw_image *out, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_bytes bytes = {0};
    bool ok = sw_file_read(scratch, path, SW_IMAGE_MAX_FILE, &bytes, error) &&
              sw_image_decode(arena, bytes, path, out, error);
    sw_arena_destroy(scratch);
    return ok;
}

typedef struct saving {
    const char *path;
    sw_error *error;
    bool ok;
} saving;

/* stb hands over a PNG file in one piece. */
static void save_bytes(void *context, void *data, int size)
{
    saving *save = context;
    save->ok = sw_file_write(save->path, data, (size_t)size, save->error);
}

bool sw_image_save(const sw_image *image, const char *path, sw_error *error)
{
    saving save = {.path = path, .error = error};
    if (!stbi_write_png_to_func(save_bytes, &save, image->width, image->height, CHANNELS,
                                image->pixels, image->width * CHANNELS)) {
        return sw_error_set(error, "cannot write %s: out of memory", path);
    }
    return save.ok;
}

sw_image sw_image_halve(sw_arena *arena, const sw_image *image)
{
    sw_image half =
        sw_image_create(arena, sw_int_max(image->width / 2, 1), sw_int_max(image->height / 2, 1));
    for (int y = 0; y < half.height; y++) {
        int below = sw_int_min(2 * y + 1, image->height - 1);
        for (int x = 0; x < half.width; x++) {
            int right = sw_int_min(2 * x + 1, image->width - 1);
            for (int channel = 0; channel < CHANNELS; channel++) {
                int sum = sw_image_pixel(image, 2 * x, 2 * y)[channel] +
                          sw_image_pixel(image, right, 2 * y)[channel] +
                          sw_image_pixel(image, 2 * x, below)[channel] +
                          sw_image_pixel(image, right, below)[channel];
                sw_image_pixel(&half, x, y)[channel] = (uint8_t)((sum + 2) / 4);
            }
        }
    }
    return half;
}
