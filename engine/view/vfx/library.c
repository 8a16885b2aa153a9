#include "view/vfx/library.h"

#include <string.h>

#include <swarf/image.h>

#include "asset/content/audit.h"
#include "asset/formats.h"

/* One row of the style table, as vfx_particle.glsl reads it. */
typedef struct style_row {
    sw_vec4 color[SW_VFX_STYLE_STEPS];
    sw_vec4 edge[SW_VFX_STYLE_STEPS];
    sw_vec4 form[SW_VFX_STYLE_STEPS]; /* size, erode */
    sw_vec4 look;                     /* cell, sharpness, lit, flash */
    sw_vec4 motion;                   /* turn, spin over a life, tumble, stretch */
    sw_vec4 air;                      /* sway, twinkle, near */
} style_row;

enum {
    STYLE_TEXELS = sizeof(style_row) / sizeof(sw_vec4)
};

sw_vfx_library sw_vfx_library_create(sw_arena *arena, sw_gfx *gfx, sw_content *content)
{
    sw_vfx_library library = {
        .arena = arena,
        .gfx = gfx,
        .content = content,
        .entries = sw_names_create_caseless(arena),
        .textures = sw_names_create(arena),
        .styles = SW_ARRAY(arena, sw_vfx_style, SW_VFX_MAX_STYLES),
    };
    if (gfx) {
        int side = SW_VFX_ATLAS_CELLS * SW_VFX_CELL_PIXELS;
        sw_gfx_texture_desc atlas = {.label = "particle atlas", .width = side, .height = side};
        sw_gfx_texture_desc styles = {.label = "particle styles",
                                      .width = STYLE_TEXELS,
                                      .height = SW_VFX_MAX_STYLES,
                                      .format = SW_GFX_RGBA32F,
                                      .nearest = true};
        library.atlas = sw_gfx_texture_create(arena, gfx, &atlas);
        library.style_table = sw_gfx_texture_create(arena, gfx, &styles);
    }
    return library;
}

static void write_cell(sw_vfx_library *library, int cell, sw_image image)
{
    const int side = SW_VFX_CELL_PIXELS;
    sw_arena *scratch = sw_arena_create(NULL);
    while (image.width >= 2 * side && image.height >= 2 * side) {
        image = sw_image_halve(scratch, &image);
    }
    sw_image fitted = sw_image_create(scratch, side, side);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            memcpy(sw_image_pixel(&fitted, x, y),
                   sw_image_pixel(&image, x * image.width / side, y * image.height / side), 4);
        }
    }
    sw_gfx_rect area = {cell % SW_VFX_ATLAS_CELLS * side, cell / SW_VFX_ATLAS_CELLS * side, side,
                        side};
    sw_gfx_texture_write(library->atlas, area, fitted.pixels);
    sw_arena_destroy(scratch);
}

static sw_gfx_texture *make_tiling(sw_vfx_library *library, sw_arena *arena, const char *name,
                                   const sw_image *image)
{
    sw_gfx_texture_desc desc = {.label = name,
                                .width = image->width,
                                .height = image->height,
                                .pixels = image->pixels,
                                .repeat = true,
                                .mipmaps = !sw_gfx_describe(library->gfx).software};
    return sw_gfx_texture_create(arena, library->gfx, &desc);
}

/* Gets an image ready for a mesh, or for particles. Returns NULL on failure. */
static sw_vfx_texture *load_texture(sw_vfx_library *library, const char *name, bool for_mesh,
                                    sw_error *error)
{
    const sw_image *image = sw_content_image(sw_content_peek(library->content), name, error);
    if (!image) {
        return NULL;
    }
    sw_vfx_texture *texture = sw_names_get(library->textures, name);
    if (!texture) {
        texture = SW_NEW(library->arena, sw_vfx_texture);
        *texture = (sw_vfx_texture){sw_names_set(library->textures, name, texture), .cell = -1};
    }
    if (library->gfx && for_mesh && !texture->tiling) {
        texture->tiling = make_tiling(library, library->arena, texture->name, image);
    }
    if (library->gfx && !for_mesh && texture->cell < 0) {
        if (library->cell_count == SW_VFX_ATLAS_CELLS * SW_VFX_ATLAS_CELLS) {
            sw_error_set(error, "%s: particles can use at most %d different textures", name,
                         library->cell_count);
            return NULL;
        }
        texture->cell = library->cell_count++;
        write_cell(library, texture->cell, *image);
    }
    return texture;
}

static bool load_layers(sw_vfx_library *library, sw_vfx_mesh *meshes, int count, sw_error *error)
{
    for (int i = 0; i < count; i++) {
        meshes[i].batch = library->batch_count++;
        for (int k = 0; k < meshes[i].layers.count; k++) {
            sw_vfx_layer *layer = &meshes[i].layers.items[k];
            layer->loaded = load_texture(library, layer->texture, true, error);
            if (!layer->loaded) {
                return false;
            }
        }
    }
    return true;
}

static bool load_textures(sw_vfx_library *library, sw_vfx_effect *effect, sw_error *error)
{
    for (int i = 0; i < effect->emitters.count; i++) {
        if (!load_texture(library, effect->emitters.items[i].texture, false, error)) {
            return false;
        }
    }
    return load_layers(library, effect->decals.items, effect->decals.count, error) &&
           load_layers(library, effect->meshes.items, effect->meshes.count, error);
}

static void write_style(sw_vfx_library *library, const sw_vfx_emitter *emitter)
{
    const sw_vfx_texture *texture = sw_names_get(library->textures, emitter->texture);
    sw_vfx_style *style = &library->styles[emitter->style];
    *style = (sw_vfx_style){.largest = emitter->largest,
                            .stretch = emitter->stretch,
                            .blown = emitter->blown,
                            .box = emitter->deviation};
    float life = (emitter->life.x + emitter->life.y) / 2;
    style_row row = {
        .motion = {{emitter->turn, emitter->spin * life, emitter->tumble, emitter->stretch}},
        .air = {{emitter->sway, emitter->twinkle, emitter->near}},
    };
    for (int step = 0; step < SW_VFX_STYLE_STEPS; step++) {
        float share = (float)step / (SW_VFX_STYLE_STEPS - 1);
        sw_vfx_shade shade = sw_vfx_paint_at(&emitter->paint, share);
        style->size[step] = sw_vfx_curve_at(emitter->size, share, 1);
        row.color[step] = shade.color;
        row.edge[step] = shade.edge;
        row.form[step] = (sw_vec4){{style->size[step], shade.mask.x}};
        row.look = shade.mask;
    }
    row.look.x = (float)texture->cell;
    if (library->gfx) {
        sw_gfx_rect area = {0, emitter->style, STYLE_TEXELS, 1};
        sw_gfx_texture_write(library->style_table, area, &row);
    }
}

/* A new version takes over the rows of the old, so that live particles change with the file. */
static bool assign_styles(sw_vfx_library *library, sw_vfx_effect *effect, const sw_vfx_effect *old,
                          sw_error *error)
{
    int kept = old ? old->emitters.count : 0;
    if (library->style_count + effect->emitters.count - kept > SW_VFX_MAX_STYLES) {
        return sw_error_set(error, "all effects together can have at most %d emitters",
                            SW_VFX_MAX_STYLES);
    }
    for (int i = 0; i < effect->emitters.count; i++) {
        sw_vfx_emitter *emitter = &effect->emitters.items[i];
        emitter->style = old && i < kept ? old->emitters.items[i].style : library->style_count++;
        write_style(library, emitter);
    }
    return true;
}

static bool load_entry(sw_vfx_library *library, sw_vfx_entry *entry, sw_error *error)
{
    const char *path = sw_content_path(library->content, entry->file, error);
    if (!path) {
        return false;
    }
    sw_arena *arena = sw_arena_create(library->arena);
    sw_vfx_effect *effect = sw_vfx_effect_load(arena, path, library->content, error);
    if (effect && load_textures(library, effect, error) &&
        assign_styles(library, effect, entry->effect, error)) {
        entry->effect = effect;
        return true;
    }
    if (effect) {
        sw_error_prefix(error, "%s", path);
    }
    sw_arena_destroy(arena);
    return false;
}

sw_vfx_entry *sw_vfx_library_find(sw_vfx_library *library, const char *name)
{
    sw_vfx_entry *entry = sw_names_get(library->entries, name);
    if (!entry) {
        entry = SW_NEW(library->arena, sw_vfx_entry);
        entry->file = sw_arena_format(library->arena, "effects/%s.json", name);
        sw_names_set(library->entries, name, entry);
        sw_error error = {0};
        if (!load_entry(library, entry, &error)) {
            sw_error_warn("%s", error.message);
        }
    }
    return entry;
}

static void reload_texture(sw_vfx_library *library, sw_vfx_texture *texture)
{
    const sw_image *image =
        sw_content_image(sw_content_peek(library->content), texture->name, NULL);
    if (image && texture->tiling) {
        sw_arena_destroy(texture->reloaded);
        texture->reloaded = sw_arena_create(library->arena);
        texture->tiling = make_tiling(library, texture->reloaded, texture->name, image);
    }
    if (image && texture->cell >= 0) {
        write_cell(library, texture->cell, *image);
    }
}

bool sw_vfx_library_reload(sw_vfx_library *library, sw_content_changes changes, sw_error *error)
{
    for (int i = 0; i < sw_names_count(library->textures); i++) {
        if (sw_content_changed(changes, sw_names_name(library->textures, i))) {
            reload_texture(library, sw_names_value(library->textures, i));
        }
    }
    bool good = true;
    for (int i = 0; i < sw_names_count(library->entries) && changes.count > 0; i++) {
        sw_vfx_entry *entry = sw_names_value(library->entries, i);
        sw_error problem = {0};
        if (sw_content_changed(changes, entry->file)) {
            if (!load_entry(library, entry, &problem)) {
                good = sw_error_add(error, "%s", problem.message);
            }
        } else if (!entry->effect) {
            /* What changed may be a texture or a model that it lacked. */
            load_entry(library, entry, NULL);
        }
    }
    return good;
}
