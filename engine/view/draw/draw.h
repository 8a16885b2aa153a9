/* What the view and its canvases need of flat drawing, beyond the drawing itself. */
#ifndef SWARF_VIEW_DRAW_DRAW_H
#define SWARF_VIEW_DRAW_DRAW_H

#include <swarf/draw.h>

/* Loads the shaders and the fonts: fonts/regular.ttf and fonts/bold.ttf in the content, or else
 * Play as installed. Returns NULL if one is missing. */
sw_draw *sw_draw_create(sw_arena *arena, sw_gfx *gfx, sw_content *content, sw_error *error);

/* Adds the problems of both faces to `error`. Needs no device. */
bool sw_fonts_check(sw_content *content, sw_error *error);

/* Loads a texture and has the driver compile for it, so that it does not hitch when it first shows.
 * NULL stands for plain rectangles and text. Call it between begin and end; nothing shows. */
void sw_draw_preload(sw_draw *draw, const char *texture);

/* Does the same for a meter, whatever its place and level. */
void sw_draw_preload_meter(sw_draw *draw, const sw_meter *meter);

/* Returns a texture's size in texels, or zero if it is missing. */
sw_vec2 sw_draw_texture_size(sw_draw *draw, const char *texture);

/* Returns whether a point is in a rectangle. */
bool sw_rect_contains(sw_rect rect, sw_vec2 point);

/* Returns what two rectangles share, which may have no width or height. */
sw_rect sw_rect_intersect(sw_rect a, sw_rect b);

#endif
