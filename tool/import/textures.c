#include "import/textures.h"

#include <string.h>

enum {
    LONGEST_SIDE = 2048, /* larger images are halved until they fit */
    MOST_BYTES = 256 << 20,
    SMALL_SIDE = 256, /* past half of MOST_BYTES, further images shrink to this */
    PLACEHOLDER_SIDE = 64,
    PLACEHOLDER_SQUARE = 8
};

static sw_image placeholder(sw_arena *arena)
{
    static const uint8_t colors[2][4] = {{255, 0, 255, 255}, {48, 48, 48, 255}};
    sw_image image = sw_image_create(arena, PLACEHOLDER_SIDE, PLACEHOLDER_SIDE);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            int square = x / PLACEHOLDER_SQUARE + y / PLACEHOLDER_SQUARE;
            memcpy(sw_image_pixel(&image, x, y), colors[square % 2], sizeof colors[0]);
        }
    }
    return image;
}

/* Authors often paint in one format and ship another under the same name. */
static const char *find_image(source *from, const char *name)
{
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".tga"};
    const char *path = source_find(from, name);
    for (int i = 0; i < SW_COUNT(endings) && !path; i++) {
        const char *stem = sw_cooked_stem(from->arena, name);
        path = source_find(from, sw_arena_format(from->arena, "%s%s", stem, endings[i]));
    }
    return path;
}

static bool decode(source *from, sw_arena *arena, const texture_request *request, sw_image *image,
                   sw_error *error)
{
    if (request->bytes.data) {
        return sw_image_decode(arena, request->bytes, request->name, image, error);
    }
    const char *path = find_image(from, request->name);
    return path ? sw_image_load(arena, path, image, error)
                : sw_error_set(error, "%s: was not found; put it beside the model", request->name);
}

static size_t image_size(const sw_image *image)
{
    return 4 * (size_t)image->width * (size_t)image->height;
}

static sw_image *load(source *from, const texture_request *request)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_error error = {0};
    sw_image image;
    if (!decode(from, scratch, request, &image, &error)) {
        source_warn(from, "a placeholder stands in for the texture %s", error.message);
        image = placeholder(scratch);
    }
    int longest = from->texture_bytes > MOST_BYTES / 2 ? SMALL_SIDE : LONGEST_SIDE;
    while (image.width > longest || image.height > longest) {
        image = sw_image_halve(scratch, &image);
    }
    image.pixels = sw_arena_copy(from->arena, image.pixels, image_size(&image));
    sw_arena_destroy(scratch);
    return sw_arena_copy(from->arena, &image, sizeof image);
}

int textures_add(source *from, const texture_request *request)
{
    sw_image *image = sw_names_get(from->images, request->name);
    if (!image) {
        image = load(from, request);
        sw_names_set(from->images, request->name, image);
    }
    for (int i = 0; i < from->texture_count; i++) {
        const sw_model_texture *known = &from->textures[i];
        if (known->image.pixels == image->pixels && known->nearest == request->nearest &&
            known->clamp == request->clamp) {
            return i;
        }
    }
    from->texture_bytes += image_size(image);
    source_limit(from, (int64_t)from->texture_bytes, MOST_BYTES, "or more bytes of textures");
    from->textures = sw_arena_grow(from->arena, from->textures, from->texture_count,
                                   &from->texture_capacity, sizeof *from->textures);
    from->textures[from->texture_count] = (sw_model_texture){
        sw_arena_text(from->arena, request->name), *image, request->nearest, request->clamp};
    return from->texture_count++;
}

sw_vec4 textures_mean(source *from, const texture_request *request)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_vec4 mean = glms_vec4_one();
    sw_image image;
    if (decode(from, scratch, request, &image, NULL)) {
        while (image.width > 1 || image.height > 1) {
            image = sw_image_halve(scratch, &image);
        }
        for (int channel = 0; channel < 4; channel++) {
            mean.raw[channel] = (float)image.pixels[channel] / UINT8_MAX;
        }
    }
    sw_arena_destroy(scratch);
    return mean;
}

bool textures_has_holes(const sw_image *image)
{
    for (size_t alpha = 3; alpha < image_size(image); alpha += 4) {
        if (image->pixels[alpha] < UINT8_MAX / 2) {
            return true;
        }
    }
    return false;
}
