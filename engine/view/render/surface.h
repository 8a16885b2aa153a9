/* Draws batches, picking each mesh's program. */
#ifndef SWARF_VIEW_RENDER_SURFACE_H
#define SWARF_VIEW_RENDER_SURFACE_H

#include "view/render/renderer.h"

typedef struct sw_surfaces sw_surfaces;

typedef enum sw_surface_part {
    SW_SURFACE_SOLID,
    SW_SURFACE_BLENDED, /* see-through materials, and all of a faded actor */
} sw_surface_part;

/* How to draw a batch in one flat colour. */
typedef struct sw_shape_style {
    sw_gfx_state state;
    const sw_mat4 *matrix;
    sw_vec2 shift; /* pixels */
    float pull;    /* metres towards the camera */
    float opacity;
} sw_shape_style;

/* Makes the table of programs. */
sw_surfaces *sw_surfaces_create(sw_arena *arena);

/* Draws one part of each batch of a layer, lit. */
void sw_surfaces_draw(sw_renderer *renderer, const sw_eye *eye, sw_queue_layer layer,
                      sw_surface_part part);

/* Draws a batch's shape. */
void sw_surfaces_draw_shape(sw_renderer *renderer, const sw_batch *batch,
                            const sw_shape_style *style);

/* Draws a triangle with each lit program and state that a batch may come to need. */
void sw_surfaces_warm(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch);

#endif
