/* The sky of a look. */
#ifndef SWARF_VIEW_RENDER_SKY_H
#define SWARF_VIEW_RENDER_SKY_H

#include "view/render/renderer.h"

typedef struct sw_sky sw_sky;

/* Makes the stars and the noise that clouds are cut from. */
sw_sky *sw_sky_create(sw_arena *arena, sw_gfx *gfx);

/* Fills whatever the present pass has left at the far plane. */
void sw_sky_draw(sw_renderer *renderer);

#endif
