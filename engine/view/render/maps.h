/* A model's textures on the device. Each is uploaded when a draw first reads it, so the cheap path
 * pays for none that only the full path uses. */
#ifndef SWARF_VIEW_RENDER_MAPS_H
#define SWARF_VIEW_RENDER_MAPS_H

#include <swarf/gfx.h>
#include <swarf/model.h>

typedef struct sw_maps sw_maps;

/* Returns whether what is behind a material shows through it. */
static inline bool sw_material_blends(const sw_model_material *material)
{
    return material->alpha == SW_ALPHA_BLEND || material->transmission > 0;
}

/* Uploads nothing yet. The model must last as long as the arena. */
sw_maps *sw_maps_create(sw_arena *arena, sw_gfx *gfx, const sw_model *model);

/* Returns a material's map, or NULL if it has none. With `linear`, colours are read as light. */
const sw_gfx_texture *sw_maps_get(sw_maps *maps, const sw_model_material *material,
                                  sw_model_map_kind kind, bool linear);

/* Returns the size of a material's colour map if its mipmaps hold coverage, and otherwise zero. */
sw_vec2 sw_maps_cutout_size(const sw_maps *maps, const sw_model_material *material);

#endif
