/* Effects and their textures, loaded by name, and the tables that particles are drawn from. */
#include "view/vfx/state.h"

#include <string.h>

#include <swarf/image.h>

#include "asset/content/audit.h"
#include "asset/cooked.h"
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

/* vfx_particle.glsl repeats the layout of the styles and the atlas. */
enum {
    STYLE_TEXELS = sizeof(style_row) / sizeof(sw_vec4),
    MAX_STYLES = 1024,
    ATLAS_CELLS = 8, /* along a side */
    CELL_PIXELS = 128,
};

void sw_vfx_library_start(sw_vfx *vfx)
{
    vfx->entries = sw_names_create_caseless(vfx->arena);
    vfx->textures = sw_names_create(vfx->arena);
    vfx->styles = SW_ARRAY(vfx->arena, sw_vfx_style, MAX_STYLES);
    if (vfx->desc.gfx) {
        int side = ATLAS_CELLS * CELL_PIXELS;
        sw_gfx_texture_desc atlas = {"particle atlas", side, side};
        sw_gfx_texture_desc styles = {"particle styles", STYLE_TEXELS, MAX_STYLES, SW_GFX_RGBA32F};
        vfx->atlas = sw_gfx_texture_create(vfx->arena, vfx->desc.gfx, &atlas);
        vfx->style_table = sw_gfx_texture_create(vfx->arena, vfx->desc.gfx, &styles);
    }
}

static void write_cell(sw_vfx *vfx, int cell, sw_image image)
{
    const int side = CELL_PIXELS;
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
    sw_gfx_rect area = {cell % ATLAS_CELLS * side, cell / ATLAS_CELLS * side, side, side};
    sw_gfx_texture_write(vfx->atlas, area, fitted.pixels);
    sw_arena_destroy(scratch);
}

static sw_gfx_texture *make_tiling(sw_vfx *vfx, sw_arena *arena, const char *name,
                                   const sw_image *image)
{
    sw_gfx_texture_desc desc = {.label = name,
                                .width = image->width,
                                .height = image->height,
                                .pixels = image->pixels,
                                .repeat = true,
                                .mipmaps = !sw_gfx_describe(vfx->desc.gfx).software};
    return sw_gfx_texture_create(arena, vfx->desc.gfx, &desc);
}

/* Gets an image ready for a mesh, or for particles. Returns NULL on failure. */
static sw_vfx_texture *load_texture(sw_vfx *vfx, const char *name, bool for_mesh, sw_error *error)
{
    const sw_image *image = sw_content_image(sw_content_peek(vfx->desc.content), name, error);
    if (!image) {
        return NULL;
    }
    sw_vfx_texture *texture = sw_names_get(vfx->textures, name);
    if (!texture) {
        texture = SW_NEW(vfx->arena, sw_vfx_texture);
        *texture = (sw_vfx_texture){sw_names_set(vfx->textures, name, texture), .cell = -1};
    }
    if (vfx->desc.gfx && for_mesh && !texture->tiling) {
        texture->tiling = make_tiling(vfx, vfx->arena, texture->name, image);
    }
    if (vfx->desc.gfx && !for_mesh && texture->cell < 0) {
        if (vfx->cell_count == ATLAS_CELLS * ATLAS_CELLS) {
            sw_error_set(error, "%s: particles can use at most %d different textures", name,
                         vfx->cell_count);
            return NULL;
        }
        texture->cell = vfx->cell_count++;
        write_cell(vfx, texture->cell, *image);
    }
    return texture;
}

static bool load_layers(sw_vfx *vfx, sw_vfx_layers layers, sw_error *error)
{
    vfx->batch_count++;
    for (int i = 0; i < layers.count; i++) {
        layers.items[i].loaded = load_texture(vfx, layers.items[i].texture, true, error);
        if (!layers.items[i].loaded) {
            return false;
        }
    }
    return true;
}

static bool load_meshes(sw_vfx *vfx, sw_vfx_mesh *meshes, int count, sw_error *error)
{
    for (int i = 0; i < count; i++) {
        meshes[i].batch = vfx->batch_count;
        if (!load_layers(vfx, meshes[i].layers, error)) {
            return false;
        }
    }
    return true;
}

static bool load_textures(sw_vfx *vfx, sw_vfx_effect *effect, sw_error *error)
{
    for (int i = 0; i < effect->emitters.count; i++) {
        if (!load_texture(vfx, effect->emitters.items[i].texture, false, error)) {
            return false;
        }
    }
    for (int i = 0; i < effect->trails.count; i++) {
        if (!load_layers(vfx, effect->trails.items[i].layers, error)) {
            return false;
        }
    }
    return load_meshes(vfx, effect->decals.items, effect->decals.count, error) &&
           load_meshes(vfx, effect->meshes.items, effect->meshes.count, error);
}

static void write_style(sw_vfx *vfx, const sw_vfx_emitter *emitter)
{
    const sw_vfx_texture *texture = sw_names_get(vfx->textures, emitter->texture);
    sw_vfx_style *style = &vfx->styles[emitter->style];
    *style = (sw_vfx_style){.blown = emitter->blown, .box = emitter->deviation};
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
    sw_gfx_texture_write(vfx->style_table, (sw_gfx_rect){0, emitter->style, STYLE_TEXELS, 1}, &row);
}

/* A new version takes over the rows of the old, so that live particles change with the file. */
static bool assign_styles(sw_vfx *vfx, sw_vfx_effect *effect, const sw_vfx_effect *old,
                          sw_error *error)
{
    int kept = old ? old->emitters.count : 0;
    if (vfx->style_count + effect->emitters.count - kept > MAX_STYLES) {
        return sw_error_set(error, "all effects together can have at most %d emitters", MAX_STYLES);
    }
    for (int i = 0; i < effect->emitters.count; i++) {
        sw_vfx_emitter *emitter = &effect->emitters.items[i];
        emitter->style = old && i < kept ? old->emitters.items[i].style : vfx->style_count++;
        write_style(vfx, emitter);
    }
    return true;
}

static bool load_entry(sw_vfx *vfx, sw_vfx_entry *entry, sw_error *error)
{
    sw_arena *arena = sw_arena_create(vfx->arena);
    sw_vfx_effect *effect =
        sw_content_json(vfx->desc.content, arena, entry->file, &sw_vfx_effect_schema, NULL, error);
    if (effect && load_textures(vfx, effect, error) &&
        assign_styles(vfx, effect, entry->effect, error)) {
        entry->effect = effect;
        return true;
    }
    if (effect) {
        sw_error_prefix(error, "%s", sw_content_path(vfx->desc.content, entry->file, NULL));
    }
    sw_arena_destroy(arena);
    return false;
}

sw_vfx_entry *sw_vfx_library_find(sw_vfx *vfx, const char *name)
{
    sw_vfx_entry *entry = sw_names_get(vfx->entries, name);
    if (!entry) {
        entry = SW_NEW(vfx->arena, sw_vfx_entry);
        entry->file = sw_arena_format(vfx->arena, "effects/%s.json", name);
        sw_names_set(vfx->entries, name, entry);
        sw_error error = {0};
        if (!load_entry(vfx, entry, &error)) {
            sw_error_warn("%s", error.message);
        }
    }
    return entry;
}

static void reload_texture(sw_vfx *vfx, sw_vfx_texture *texture)
{
    const sw_image *image =
        sw_content_image(sw_content_peek(vfx->desc.content), texture->name, NULL);
    if (image && texture->tiling) {
        sw_arena_destroy(texture->reloaded);
        texture->reloaded = sw_arena_create(vfx->arena);
        texture->tiling = make_tiling(vfx, texture->reloaded, texture->name, image);
    }
    if (image && texture->cell >= 0) {
        write_cell(vfx, texture->cell, *image);
    }
}

bool sw_vfx_reload(sw_vfx *vfx, sw_content_changes changes, sw_error *error)
{
    for (int i = 0; i < sw_names_count(vfx->textures); i++) {
        if (sw_content_changed(changes, sw_names_name(vfx->textures, i))) {
            reload_texture(vfx, sw_names_value(vfx->textures, i));
        }
    }
    /* What they were cut out of may be about to go. */
    for (int i = 0; i < SW_VFX_MAX_DECALS && changes.count > 0; i++) {
        vfx->decals[i].mesh = vfx->decals[i].asset ? NULL : vfx->decals[i].mesh;
    }
    bool good = true;
    for (int i = 0; i < sw_names_count(vfx->entries) && changes.count > 0; i++) {
        sw_vfx_entry *entry = sw_names_value(vfx->entries, i);
        sw_error problem = {0};
        if (sw_content_changed(changes, entry->file)) {
            if (!load_entry(vfx, entry, &problem)) {
                good = sw_error_add(error, "%s", problem.message);
            }
        } else if (!entry->effect) {
            /* What changed may be a texture or a model that it lacked. */
            load_entry(vfx, entry, NULL);
        }
    }
    return good;
}

void sw_vfx_preload(sw_vfx *vfx, sw_renderer *renderer)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_texts files = sw_content_list(vfx->desc.content, scratch, "effects", ".json");
    for (int file = 0; file < files.count; file++) {
        const char *name = sw_cooked_stem(scratch, files.items[file]) + strlen("effects/");
        const sw_vfx_effect *effect = sw_vfx_library_find(vfx, name)->effect;
        for (int i = 0; effect && renderer && i < effect->debris.count; i++) {
            sw_texts models = effect->debris.items[i].models;
            for (int k = 0; k < models.count; k++) {
                sw_renderer_preload(renderer, models.items[k]);
            }
        }
    }
    sw_arena_destroy(scratch);
}
