/* Billboards around the small, bright, glowing parts of scenery. On a preset with no bloom they
 * are what makes a lamp look lit. */
#ifndef SWARF_VIEW_RENDER_HALO_H
#define SWARF_VIEW_RENDER_HALO_H

#include <swarf/gfx.h>
#include <swarf/model.h>

typedef struct sw_halos {
    sw_gfx_geometry *geometry;
    int count;
} sw_halos;

/* Finds a model's lamps. */
sw_halos sw_halos_create(sw_arena *arena, sw_gfx *gfx, const sw_model *model);

/* Adds the halos of a model at `matrix` to the present pass. */
void sw_halos_draw(sw_gfx *gfx, sw_halos halos, const sw_mat4 *matrix, float strength);

#endif
