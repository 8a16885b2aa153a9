/* What the view and its canvases need of flat drawing, beyond the drawing itself. */
#ifndef SWARF_VIEW_DRAW_DRAW_H
#define SWARF_VIEW_DRAW_DRAW_H

#include <swarf/draw.h>

/* Loads the shaders and the fonts: fonts/regular.ttf and fonts/bold.ttf in the content, or else
 * Play as installed. Returns NULL if one is missing. */
sw_draw *sw_draw_create(sw_arena *arena, sw_gfx *gfx, sw_content *content, sw_error *error);

#define SW_FALLBACK_FONTS "fonts/fallback/"

typedef struct sw_faces sw_faces;

/* Opens the two main fonts, and with `all` the fallbacks too, which otherwise wait until they are
 * needed. Returns NULL with every problem added to `error`. Needs no device. */
sw_faces *sw_faces_open(sw_arena *arena, sw_content *content, bool all, sw_error *error);

/* Returns the number of the face that is to show a letter, or -1 if none has it. */
int sw_faces_find(sw_faces *faces, uint32_t letter, bool bold);

/* Returns whether a content name is that of a fallback font. */
bool sw_font_is_fallback(const char *name);

typedef struct sw_text_fit {
    sw_vec2 size;
    bool wrapped; /* a line was too long */
    bool broken;  /* so was a word */
} sw_text_fit;

/* Does what sw_draw_measure does, and tells how the text took its `wrap`. */
sw_text_fit sw_draw_fit(sw_draw *draw, const sw_text *text);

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
