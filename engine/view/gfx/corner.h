/* For the renderer, which draws a small picture in the window's corner and then stretches it. */
#ifndef SWARF_VIEW_GFX_CORNER_H
#define SWARF_VIEW_GFX_CORNER_H

#include <swarf/gfx.h>

/* Fills a target with as much of the window's bottom left corner as it has room for. */
void sw_gfx_copy_corner(sw_gfx *gfx, sw_gfx_target *to);

#endif
