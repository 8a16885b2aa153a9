/* The materials that are loaded, by name. */
#include "view/render/material.h"

#include <stdio.h>

#include "asset/content/audit.h"
#include "core/text.h"

static bool load_textures(const sw_materials *materials, sw_arena *arena, sw_material_file *file,
                          sw_error *error)
{
    for (int i = 0; i < file->textures.count; i++) {
        sw_material_texture *texture = &file->textures.items[i];
        const sw_image *image =
            sw_content_image(sw_content_peek(materials->content), texture->image, error);
        if (!image) {
            return false;
        }
        sw_gfx_texture_desc desc = {.label = texture->image,
                                    .width = image->width,
                                    .height = image->height,
                                    .pixels = image->pixels,
                                    .mipmaps = true,
                                    .nearest = texture->nearest,
                                    .repeat = !texture->clamp};
        texture->loaded = sw_gfx_texture_create(arena, materials->gfx, &desc);
    }
    return true;
}

static bool load(sw_materials *materials, sw_material *material, sw_error *error)
{
    sw_content *content = materials->content;
    sw_arena *arena = sw_arena_create(materials->arena);
    sw_material_file *file =
        sw_content_json(content, arena, material->name, &sw_material_schema, NULL, error);
    if (!file || !load_textures(materials, arena, file, error)) {
        sw_arena_destroy(arena);
        return false;
    }
    sw_material_make_glue(materials->gfx, material->glue,
                          sw_content_path(content, material->name, NULL), file);
    sw_arena_destroy(material->arena);
    material->arena = arena;
    material->file = file;
    return true;
}

static sw_material *add_material(sw_materials *materials, const char *file)
{
    sw_material *material = SW_NEW(materials->arena, sw_material);
    material->name = sw_names_set(materials->entries, file, material);
    material->number = sw_names_count(materials->entries);
    material->glue = sw_arena_format(materials->arena, "glue/%d", material->number);
    material->defines = sw_arena_format(materials->arena, "PRELUDE=%s", material->glue);
    return material;
}

/* All are read, because any may say that it replaces one of a model's. */
bool sw_materials_reload(sw_materials *materials, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_texts files = sw_content_list(materials->content, scratch, "materials", ".json");
    bool good = true;
    for (int i = 0; i < files.count; i++) {
        sw_material *material = sw_names_get(materials->entries, files.items[i]);
        sw_error problem = {0};
        if (!load(materials, material ? material : add_material(materials, files.items[i]),
                  &problem)) {
            good = sw_error_add(error, "%s", problem.message);
        }
    }
    sw_arena_destroy(scratch);
    materials->revision++;
    return good;
}

sw_materials *sw_materials_create(sw_arena *arena, sw_gfx *gfx, sw_content *content)
{
    sw_materials *materials = SW_NEW(arena, sw_materials);
    *materials = (sw_materials){arena, gfx, content, sw_names_create_caseless(arena)};
    return materials;
}

sw_material *sw_materials_find(sw_materials *materials, const char *name)
{
    if (!name) {
        return NULL;
    }
    char file[SW_OS_PATH];
    snprintf(file, sizeof file, "%s%s.json",
             sw_starts_with(name, SW_MATERIAL_FOLDER) ? "" : SW_MATERIAL_FOLDER, name);
    sw_material *material = sw_names_get(materials->entries, file);
    if (!material) {
        sw_error error = {0};
        material = add_material(materials, file);
        if (!load(materials, material, &error)) {
            sw_error_warn("%s", error.message);
        }
    }
    return material->file ? material : NULL;
}

sw_material *sw_materials_find_as(sw_materials *materials, const char *name, bool screen)
{
    sw_material *material = sw_materials_find(materials, name);
    if (!material || (material->file->screen != NULL) == screen) {
        return material;
    }
    if (!material->warned) {
        sw_error_warn("%s: %s", material->name,
                      screen ? "has no \"screen\", so it is no screen effect"
                             : "is a screen effect, which cannot be put on an actor");
        material->warned = true;
    }
    return NULL;
}

sw_material *sw_materials_for(const sw_materials *materials, const sw_model *model, int index)
{
    sw_material *found = NULL;
    for (int i = 0; i < sw_names_count(materials->entries); i++) {
        sw_material *material = sw_names_value(materials->entries, i);
        /* One that is meant for this model comes before one for all. */
        if (material->file && sw_material_replaces(material->file, model, index) &&
            (!found || material->file->models.count > 0)) {
            found = material;
        }
    }
    return found;
}

void sw_material_doubt(sw_material *material, const sw_actor_value *values, int count)
{
    const sw_material_file *file = material->file;
    for (int i = 0; i < count && !material->warned; i++) {
        if (values[i].kind == SW_VALUE_PARAMETER &&
            sw_names_find(values[i].name, SW_ITEMS(file->parameters)) < 0) {
            const char *nearest = sw_names_nearest(values[i].name, SW_ITEMS(file->parameters));
            sw_error_warn("%s: has no parameter \"%s\"%s%s", material->name, values[i].name,
                          nearest ? "; the nearest is " : "", nearest ? nearest : "");
            material->warned = true;
        }
    }
}

void sw_material_draw(sw_gfx *gfx, const sw_material *material, const float *numbers,
                      sw_vec3 origin, sw_gfx_call *call)
{
    const sw_material_file *file = material->file;
    for (int i = 0; i < file->textures.count; i++) {
        const sw_material_texture *texture = &file->textures.items[i];
        call->textures[SW_GFX_MAX_TEXTURES - 1 - i] =
            (sw_gfx_sampler){texture->name, texture->loaded};
    }
    sw_vec4 with_stride = glms_vec4(origin, numbers ? (float)file->rows : 0);
    sw_gfx_uniform *last = &call->uniforms[SW_GFX_MAX_UNIFORMS - 2];
    last[0] = (sw_gfx_uniform){"parameter_origin", &with_stride};
    last[1] = (sw_gfx_uniform){"parameter_table", numbers ? numbers : file->numbers,
                               file->rows * (numbers ? call->instances : 1)};
    sw_gfx_draw(gfx, call);
    last[0].data = NULL;
}
