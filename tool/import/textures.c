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
    bool is_placeholder;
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
    const char *name = request->texture.name;
    const char *path = file.data ? name : find_image(from, name);
    if (!path) {
        return sw_error_set(error, "%s: was not found; put it beside the model", name);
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

static bool decode_or_drop(source *from, const texture_request *request, picture *out)
{
    sw_error error = {0};
    bool decoded = decode(from, request, out, &error);
    if (!decoded) {
        source_warn(from, "a material does without the texture %s", error.message);
    }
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

static void fit(source *from, picture *whole)
{
    whole->full_width = whole->image.width;
    whole->full_height = whole->image.height;
    while (whole->image.width > LONGEST_SIDE || whole->image.height > LONGEST_SIDE) {
        halve(from, whole);
    }
}

static void tell_of_cut(const source *from, const char *name, const picture *cut)
{
    const char *fact =
        sw_arena_format(from->arena, "the texture %s is cut from %d x %d to %d x %d pixels", name,
                        cut->full_width, cut->full_height, cut->image.width, cut->image.height);
    if (cut->crowded) {
        source_warn(from, "%s, because a model's textures may take %d MB together", fact,
                    MOST_BYTES >> 20);
    } else if (cut->image.width < cut->full_width || cut->image.height < cut->full_height) {
        source_note(from, "%s, because a side may have %d", fact, LONGEST_SIDE);
    }
}

/* Takes over a picture that has been decoded or made. */
static picture *keep(source *from, const char *name, picture loaded)
{
    fit(from, &loaded);
    picture *kept = sw_arena_copy(from->arena, &loaded, sizeof loaded);
    sw_names_set(from->images, name, kept);
    return kept;
}

/* Checks would make no sense as normals or as roughness, so such a map is dropped instead. */
static picture *load(source *from, const texture_request *request)
{
    picture loaded = {sw_arena_create(from->arena)};
    if (request->texture.is_data) {
        return decode_or_drop(from, request, &loaded) ? keep(from, request->texture.name, loaded)
                                                      : NULL;
    }
    sw_error error = {0};
    if (!decode(from, request, &loaded, &error)) {
        source_warn(from, "a placeholder stands in for the texture %s", error.message);
        loaded.image = placeholder(loaded.arena);
        loaded.is_placeholder = true;
    }
    return keep(from, request->texture.name, loaded);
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

static bool are_alike(const sw_model_texture *a, const sw_model_texture *b)
{
    return a->image.pixels == b->image.pixels && a->is_data == b->is_data &&
           a->nearest == b->nearest && a->nearest_reduced == b->nearest_reduced &&
           a->no_mipmaps == b->no_mipmaps && a->wrap[0] == b->wrap[0] && a->wrap[1] == b->wrap[1];
}

int textures_add(source *from, const texture_request *request)
{
    sw_model_texture texture = request->texture;
    picture *shown = sw_names_get(from->images, texture.name);
    if (!shown && texture.image.pixels) {
        picture made = {sw_arena_create(from->arena), texture.image};
        made.image.pixels = sw_arena_copy(made.arena, made.image.pixels, image_size(&made.image));
        shown = keep(from, texture.name, made);
    }
    shown = shown ? shown : load(from, request);
    if (!shown || (shown->is_placeholder && texture.is_data)) {
        return -1;
    }
    texture.image = shown->image;
    for (int i = 0; i < from->texture_count; i++) {
        if (are_alike(&from->textures[i], &texture)) {
            return i;
        }
    }
    texture.name = sw_arena_text(from->arena, texture.name);
    SW_APPEND(from->arena, from->textures, from->texture_count, from->texture_capacity, texture);
    from->texture_bytes += image_size(&shown->image);
    make_room(from);
    return from->texture_count - 1;
}

bool textures_exists(source *from, const texture_request *request)
{
    const char *name = request->texture.name;
    if (name && !request->bytes.data && !find_image(from, name)) {
        source_warn(
            from, "a material does without the texture %s: was not found; put it beside the model",
            name);
        return false;
    }
    return name != NULL;
}

bool textures_has(const source *from, const char *name)
{
    return sw_names_get(from->images, name) != NULL;
}

sw_image textures_read(source *from, sw_arena *arena, const texture_request *request)
{
    const picture *known = sw_names_get(from->images, request->texture.name);
    if (known && !known->is_placeholder) {
        return known->image;
    }
    picture loaded = {sw_arena_create(from->arena)};
    if (!request->texture.name || !decode_or_drop(from, request, &loaded)) {
        return (sw_image){0};
    }
    fit(from, &loaded);
    tell_of_cut(from, request->texture.name, &loaded);
    sw_image image = loaded.image;
    image.pixels = sw_arena_copy(arena, image.pixels, image_size(&image));
    sw_arena_destroy(loaded.arena);
    return image;
}

sw_bytes textures_file(const source *from, const sw_model_texture *texture)
{
    const picture *shown = sw_names_get(from->images, texture->name);
    return shown->file;
}

void textures_tell_of_cuts(const source *from)
{
    for (int i = 0; i < sw_names_count(from->images); i++) {
        tell_of_cut(from, sw_names_name(from->images, i), sw_names_value(from->images, i));
    }
}
