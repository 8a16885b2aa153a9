#include "import/textures.h"

#include <string.h>

#include "asset/formats.h"

enum {
    LONGEST_SIDE = 2048,    /* larger images are halved until they fit */
    MOST_BYTES = 256 << 20, /* of a model's textures together */
    PLACEHOLDER_SIDE = 64,
    PLACEHOLDER_SQUARE = 8
};

/* A decoded image, which several textures may share. */
typedef struct picture {
    sw_arena *arena; /* holds the pixels alone, so that halving frees memory */
    sw_image image;
    sw_bytes file; /* what it was decoded from; empty once it has been halved */
    int full_width, full_height;
    bool crowded; /* it was halved to make room */
} picture;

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
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".tga", ".webp"};
    const char *path = source_find(from, name);
    for (int i = 0; i < SW_COUNT(endings) && !path; i++) {
        const char *stem = sw_cooked_stem(from->arena, name);
        path = source_find(from, sw_arena_format(from->arena, "%s%s", stem, endings[i]));
    }
    return path;
}

static size_t image_size(const sw_image *image)
{
    return 4 * (size_t)image->width * (size_t)image->height;
}

static bool decode(source *from, const texture_request *request, picture *out, sw_error *error)
{
    sw_bytes file = request->bytes;
    const char *path = file.data ? request->name : find_image(from, request->name);
    if (!path) {
        return sw_error_set(error, "%s: was not found; put it beside the model", request->name);
    }
    sw_arena *scratch = sw_arena_create(NULL);
    bool decoded = (file.data || sw_file_read(scratch, path, SW_IMAGE_MAX_FILE, &file, error)) &&
                   sw_image_decode(out->arena, file, path, &out->image, error);
    /* One that is hardly compressed is not worth its memory. */
    if (decoded && file.size < image_size(&out->image) / 2) {
        out->file = (sw_bytes){sw_arena_copy(out->arena, file.data, file.size), file.size};
    }
    sw_arena_destroy(scratch);
    return decoded;
}

static void halve(source *from, picture *large)
{
    sw_arena *arena = sw_arena_create(from->arena);
    sw_image half = sw_image_halve(arena, &large->image);
    for (int i = 0; i < from->texture_count; i++) {
        if (from->textures[i].image.pixels == large->image.pixels) {
            from->textures[i].image = half;
            from->texture_bytes -= image_size(&large->image) - image_size(&half);
        }
    }
    sw_arena_destroy(large->arena);
    large->arena = arena;
    large->image = half;
    large->file = (sw_bytes){0};
}

static picture *load(source *from, const texture_request *request)
{
    picture *loaded = SW_NEW(from->arena, picture);
    loaded->arena = sw_arena_create(from->arena);
    sw_error error = {0};
    if (!decode(from, request, loaded, &error)) {
        source_warn(from, "a placeholder stands in for the texture %s", error.message);
        loaded->image = placeholder(loaded->arena);
    }
    loaded->full_width = loaded->image.width;
    loaded->full_height = loaded->image.height;
    while (loaded->image.width > LONGEST_SIDE || loaded->image.height > LONGEST_SIDE) {
        halve(from, loaded);
    }
    return loaded;
}

/* The largest are halved first, so no texture loses much more than another, whatever their order.
 */
static void make_room(source *from)
{
    while (from->texture_bytes > MOST_BYTES) {
        picture *largest = sw_names_value(from->images, 0);
        for (int i = 1; i < sw_names_count(from->images); i++) {
            picture *other = sw_names_value(from->images, i);
            largest = image_size(&other->image) >= image_size(&largest->image) ? other : largest;
        }
        halve(from, largest);
        largest->crowded = true;
    }
}

int textures_add(source *from, const texture_request *request)
{
    sw_model_wrap wrap = request->clamp ? SW_WRAP_CLAMP : SW_WRAP_REPEAT;
    picture *shown = sw_names_get(from->images, request->name);
    if (!shown) {
        shown = load(from, request);
        sw_names_set(from->images, request->name, shown);
    }
    for (int i = 0; i < from->texture_count; i++) {
        const sw_model_texture *known = &from->textures[i];
        if (known->image.pixels == shown->image.pixels && known->nearest == request->nearest &&
            known->wrap[0] == wrap) {
            return i;
        }
    }
    from->textures = sw_arena_grow(from->arena, from->textures, from->texture_count,
                                   &from->texture_capacity, sizeof *from->textures);
    from->textures[from->texture_count++] =
        (sw_model_texture){sw_arena_text(from->arena, request->name), shown->image,
                           .nearest = request->nearest, .wrap = {wrap, wrap}};
    from->texture_bytes += image_size(&shown->image);
    make_room(from);
    return from->texture_count - 1;
}

sw_bytes textures_file(const source *from, const sw_model_texture *texture)
{
    const picture *shown = sw_names_get(from->images, texture->name);
    return shown->file;
}

void textures_tell_of_cuts(const source *from)
{
    for (int i = 0; i < sw_names_count(from->images); i++) {
        const picture *cut = sw_names_value(from->images, i);
        const char *fact =
            sw_arena_format(from->arena, "the texture %s is cut from %d x %d to %d x %d pixels",
                            sw_names_name(from->images, i), cut->full_width, cut->full_height,
                            cut->image.width, cut->image.height);
        if (cut->crowded) {
            source_warn(from, "%s, because a model's textures may take %d MB together", fact,
                        MOST_BYTES >> 20);
        } else if (cut->image.width < cut->full_width || cut->image.height < cut->full_height) {
            source_note(from, "%s, because a side may have %d", fact, LONGEST_SIDE);
        }
    }
}

sw_vec4 textures_mean(source *from, const texture_request *request)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_vec4 mean = glms_vec4_one();
    picture loaded = {scratch};
    sw_error error = {0};
    if (!decode(from, request, &loaded, &error)) {
        source_warn(from, "white stands in for the texture %s", error.message);
    } else {
        sw_image image = loaded.image;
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
