/* Pictures in memory, and reading and writing them. */
#ifndef SWARF_IMAGE_H
#define SWARF_IMAGE_H

#include <swarf/file.h>

SW_BEGIN

enum {
    SW_IMAGE_MAX_SIDE = 8192,
    SW_IMAGE_MAX_FILE = 256 << 20 /* bytes */
};

/* Four bytes a pixel: red, green, blue, and alpha that is not multiplied in. The first row is the
 * top one, where the texture coordinate v is 0. */
typedef struct sw_image {
    int width, height;
    uint8_t *pixels;
} sw_image;

/* Returns a transparent black image. */
sw_image sw_image_create(sw_arena *arena, int width, int height);

/* Reads a PNG, JPEG, WebP, TGA, BMP, GIF or PSD file. */
bool sw_image_load(sw_arena *arena, const char *path, sw_image *out, sw_error *error);

/* Writes a PNG file as sw_file_write does. */
bool sw_image_save(const sw_image *image, const char *path, sw_error *error);

/* Returns the four bytes of the pixel at a place inside the image. */
static inline uint8_t *sw_image_pixel(const sw_image *image, int x, int y)
{
    return image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
}

SW_END

#endif
