#include "view/render/maps.h"

typedef struct copies {
    const sw_gfx_texture *textures[2]; /* as it is stored, and decoded from sRGB */
    bool tried[2];
    float cutoff; /* of the first material that it cuts out, or zero */
} copies;

struct sw_maps {
    sw_arena *arena;
    sw_gfx *gfx;
    const sw_model *model;
    copies *items;
};

sw_maps *sw_maps_create(sw_arena *arena, sw_gfx *gfx, const sw_model *model)
{
    sw_maps *maps = SW_NEW(arena, sw_maps);
    *maps = (sw_maps){arena, gfx, model, SW_ARRAY(arena, copies, model->texture_count)};
    for (int i = model->material_count - 1; i >= 0; i--) {
        const sw_model_material *material = &model->materials[i];
        int index = material->maps[SW_MAP_COLOR].texture;
        if (index >= 0 && material->alpha == SW_ALPHA_MASK && material->color.w > 0 &&
            !model->textures[index].no_mipmaps) {
            maps->items[index].cutoff = material->alpha_cutoff / material->color.w;
        }
    }
    /* One that is blended too needs its true alpha. */
    for (int i = 0; i < model->material_count; i++) {
        int index = model->materials[i].maps[SW_MAP_COLOR].texture;
        if (index >= 0 && model->materials[i].alpha == SW_ALPHA_BLEND) {
            maps->items[index].cutoff = 0;
        }
    }
    return maps;
}

static const sw_gfx_texture *upload(const sw_maps *maps, int index, bool decoded)
{
    static const sw_gfx_wrap wraps[] = {[SW_WRAP_REPEAT] = SW_GFX_REPEAT,
                                        [SW_WRAP_CLAMP] = SW_GFX_CLAMP,
                                        [SW_WRAP_MIRROR] = SW_GFX_MIRROR};
    const sw_model_texture *texture = &maps->model->textures[index];
    sw_gfx_texture_desc desc = {
        .label = texture->name,
        .width = texture->image.width,
        .height = texture->image.height,
        .format = decoded ? SW_GFX_SRGB8 : SW_GFX_RGBA8,
        .pixels = texture->image.pixels,
        .mipmaps = !texture->no_mipmaps,
        .nearest = texture->nearest,
        .wrap = {wraps[texture->wrap[0]], wraps[texture->wrap[1]]},
        .nearest_reduced = texture->nearest_reduced,
        .cutoff = maps->items[index].cutoff,
    };
    return sw_gfx_texture_create(maps->arena, maps->gfx, &desc);
}

const sw_gfx_texture *sw_maps_get(sw_maps *maps, const sw_model_material *material,
                                  sw_model_map_kind kind, bool linear)
{
    int index = material->maps[kind].texture;
    if (index < 0) {
        return NULL;
    }
    bool decoded = linear && (kind == SW_MAP_COLOR || kind == SW_MAP_EMISSIVE);
    copies *item = &maps->items[index];
    if (!item->tried[decoded]) {
        item->tried[decoded] = true;
        item->textures[decoded] = upload(maps, index, decoded);
    }
    return item->textures[decoded];
}

sw_vec2 sw_maps_cutout_size(const sw_maps *maps, const sw_model_material *material)
{
    int index = material->maps[SW_MAP_COLOR].texture;
    if (index < 0 || maps->items[index].cutoff == 0) {
        return glms_vec2_zero();
    }
    const sw_image *image = &maps->model->textures[index].image;
    return (sw_vec2){{(float)image->width, (float)image->height}};
}
